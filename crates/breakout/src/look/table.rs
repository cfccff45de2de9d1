//! The table and what stands on it, in 3D. The field is the plane z = 0, and z is up from it.

use super::legend::badge;
use super::{BRASS, FIRE, IVORY, Moment, NIGHT};
use crate::rules::{Ball, Capsule, FIELD, Form, Kind, Paddle, Piece, Power};
use engine::prelude::*;

/// The height of the models of pieces.
const TOP: f32 = 14.0;
/// Ticks for which a piece that was struck stays lit.
const FLASH: f32 = 9.0;
/// Capsules float this high, clear of the pieces.
pub const CAPSULE_Z: f32 = 20.0;

pub struct Models {
    forms: Vec<Mesh>,
    cracks: Vec<Mesh>,
    cloth: Mesh,
    rail: Mesh,
    ball: Mesh,
    paddle: Mesh,
    tip: Mesh,
    cannon: Mesh,
    capsule: Mesh,
    hazard: Mesh,
    stud: Mesh,
    ring: Mesh,
    spark: Mesh,
    gem: Mesh,
    pub shard: Mesh,
}

impl Models {
    pub fn load(cx: &mut Context) -> Result<Self> {
        let mut load = |name: &str| cx.load(format!("models/{name}.obj"));
        Ok(Self {
            forms: Form::NAMED.iter().map(|(name, _)| load(name)).collect::<Result<_>>()?,
            cracks: ["crack1", "crack2", "crack3"]
                .into_iter()
                .map(&mut load)
                .collect::<Result<_>>()?,
            cloth: load("cloth")?,
            rail: load("rail")?,
            ball: load("ball")?,
            paddle: load("paddle")?,
            tip: load("paddle_tip")?,
            cannon: load("cannon")?,
            capsule: load("capsule")?,
            hazard: load("hazard")?,
            stud: load("stud")?,
            ring: load("ring")?,
            spark: load("spark")?,
            gem: load("gem")?,
            shard: load("shard")?,
        })
    }

    /// `fine` adds a light to each of the first few balls.
    pub fn draw(&self, scene: &mut Scene, moment: Moment, fine: bool) {
        let Moment { run, lag, .. } = moment;
        scene.ambient(Color::hex(0x9094a8));
        scene.sun(vec3(0.42, -0.5, -0.76), Color::hex(0xfff6e4));
        scene.shadows(vec3(0.0, FIELD.y / 2.0, 0.0), 470.0);

        for piece in run.board.pieces() {
            self.piece(scene, moment, piece);
        }
        self.paddle(scene, moment);
        for (index, ball) in run.balls.iter().enumerate() {
            let at = ball.body.position.lerp(ball.before, lag).extend(Ball::RADIUS);
            let color = if run.has(Power::Pierce) { FIRE } else { Color::WHITE };
            scene.mesh(self.ball, at).color(color).gloss(1.0).emission(0.35);
            if fine && index < 3 {
                scene.light(at.with_z(40.0), color.mix(NIGHT, 0.15), 130.0);
            }
        }
        for capsule in &run.capsules {
            let mesh = if capsule.power == Power::Shrink { self.hazard } else { self.capsule };
            let at = (capsule.position - Capsule::STEP * lag).extend(CAPSULE_Z);
            scene.mesh(mesh, at).color(badge(capsule.power).color).gloss(0.2).emission(0.3);
        }
        scene.mesh(self.rail, Vec3::ZERO).color(BRASS).gloss(0.3);
        // Last, so that no time goes into the parts that are covered.
        scene.mesh(self.cloth, Vec3::ZERO).color(run.level().cloth).gloss(0.0);
    }

    fn piece(&self, scene: &mut Scene, moment: Moment, piece: &Piece) {
        let design = piece.design;
        let since = piece.struck.map_or(FLASH, |then| (moment.run.ticks - then) as f32);
        let flash = if moment.calm { 0.0 } else { (1.0 - since / FLASH).max(0.0) };
        // When a level begins its pieces rise out of the cloth, from the top row down.
        let risen = if moment.calm {
            1.0
        } else {
            moment.seconds() * 5.0 - (FIELD.y - piece.position.y) / 200.0
        };
        if risen <= 0.05 {
            return;
        }
        let height = Ease::Back.at(risen.min(1.0)) * if design.breaks() { 1.0 } else { 1.25 };
        let at = piece.position.lerp(piece.before, moment.lag).extend(0.0);
        let place = Mat4::from_scale_rotation_translation(
            vec3(design.size, design.size, height),
            Quat::from_rotation_z(piece.angle),
            at,
        );

        let damage = (design.hits - piece.hits) as f32 / design.hits as f32;
        let color = design.color.mix(NIGHT, damage * 0.3).mix(Color::WHITE, flash * 0.7);
        let gloss = if design.breaks() { 0.35 } else { 1.0 };
        scene
            .mesh(self.forms[design.form as usize], Vec3::ZERO)
            .transform(place)
            .color(color)
            .gloss(gloss);

        // The marks on its face, each a little above the one before.
        let (face, mut z) = (face(design.form), TOP);
        let mut mark = |mesh, x: f32, half: Vec2, color, emission| {
            z += 0.1;
            let at = (face.center() + vec2(x, 0.0)).extend(z);
            let mark = scene.mesh(mesh, at).scale(half.extend(half.y.min(3.0))).transform(place);
            mark.color(color).gloss(0.3).emission(emission);
        };
        let (half, dark) = (face.size() / 2.0, design.color.mix(NIGHT, 0.75));
        let round = Vec2::splat(half.y);
        if damage > 0.0 {
            mark(self.cracks[((damage * 4.0) as usize).clamp(1, 3) - 1], 0.0, half, dark, 0.0);
        }
        if let Some(mass) = design.mass {
            // A heavy piece's ring is filled in, by more rings.
            for ring in 0..(1 + mass / 5).min(4) {
                mark(self.ring, 0.0, round * (1.0 - ring as f32 * 0.24), dark, 0.0);
            }
        }
        if design.kind == Kind::Explosive {
            let throb = 0.7 + 0.3 * moment.wave(1.5, piece.position.x / 40.0);
            mark(self.spark, 0.0, round * 1.1, FIRE, throb);
        } else if let Some(power) = design.holds {
            mark(self.gem, 0.0, round * 0.95, dark, 0.0);
            mark(self.gem, 0.0, round * 0.75, badge(power).color, 0.2);
        }
        // A stud for each hit that it will survive. Steel has a rivet at either end.
        let (studs, color) = if design.breaks() { (piece.hits - 1, IVORY) } else { (2, dark) };
        let radius = (3.2 / design.size).min(half.x / studs.max(1) as f32 * 0.85);
        let gap = if design.breaks() { radius * 2.5 } else { (half.x - radius * 1.3) * 2.0 };
        for stud in 0..studs {
            mark(
                self.stud,
                (stud as f32 - (studs - 1) as f32 / 2.0) * gap,
                Vec2::splat(radius),
                color,
                0.1,
            );
        }
    }

    fn paddle(&self, scene: &mut Scene, moment: Moment) {
        let run = moment.run;
        let (centre, reach) =
            (vec3(moment.paddle_x(), Paddle::Y, 0.0), run.paddle.width / 2.0 - Paddle::RADIUS);
        let tint = |power, plain| if run.has(power) { badge(power).color } else { plain };
        scene
            .mesh(self.paddle, centre)
            .scale(vec3(reach, 1.0, 1.0))
            .color(tint(Power::Catch, IVORY))
            .emission(0.1);
        for side in [-1.0, 1.0] {
            let tip = centre + Vec3::X * reach * side;
            let color = tint(Power::Shrink, tint(Power::Wide, BRASS));
            scene.mesh(self.tip, tip).scale(vec3(side, 1.0, 1.0)).color(color).emission(0.15);
            if run.has(Power::Laser) {
                scene.mesh(self.cannon, tip).color(badge(Power::Laser).color).emission(0.3);
            }
        }
    }
}

/// The part of a model's top on which marks fit.
fn face(form: Form) -> Rect {
    let (y, size) = match form {
        Form::Box => (0.0, vec2(40.0, 16.0)),
        Form::Square => (0.0, vec2(16.0, 16.0)),
        Form::Circle => (0.0, vec2(14.0, 14.0)),
        Form::Triangle => (-4.2, vec2(8.0, 7.6)),
        Form::Bar => (0.0, vec2(56.0, 8.0)),
    };
    Rect::centered(vec2(0.0, y), size)
}
