//! The table and what stands on it, in 3D. The field is the plane z = 0, and z is up from it.

use super::legend::badge;
use super::{BRASS, FIRE, IVORY, Moment, NIGHT};
use crate::rules::{Ball, Capsule, FIELD, Form, Kind, Motion, Paddle, Piece, Power};
use engine::{MeshDraw, prelude::*};
use std::f32::consts::{PI, TAU};

/// The height of the models of pieces.
const TOP: f32 = 14.0;
/// From one link of a cord to the next.
const LINK: f32 = 7.0;
/// Capsules float this high, clear of the pieces.
pub const CAPSULE_Z: f32 = 20.0;
/// A loose piece of this mass or more has its ring filled in.
const HEAVY: u32 = 10;
/// The way that the light falls.
const SUN: Vec3 = vec3(0.42, -0.5, -0.76);

/// A scene, and how things cast shadows in it.
struct Stage<'s, 'f, 'a> {
    scene: &'s mut Scene3d<'f, 'a>,
    /// Without a GPU, lighting each pixel of the cloth costs more than all the rest. So on low
    /// quality it is unlit, and a shadow is a copy of its model in this colour, pressed flat.
    shade: Option<Color>,
}

impl<'f, 'a> Stage<'_, 'f, 'a> {
    /// Draws a model that casts a shadow.
    fn stand(&mut self, mesh: Mesh, place: Mat4) -> MeshDraw<'_, 'f, 'a> {
        if let Some(shade) = self.shade {
            // A planar shadow: a point at height z slides along the sun's rays to the cloth, which
            // moves it sideways by z × SUN.xy / -SUN.z. It stays 0.2 above the cloth, with a
            // hundredth of its height, so that nothing fights for the same depth.
            let slant = vec4(SUN.x / -SUN.z, SUN.y / -SUN.z, 0.01, 0.0);
            let flat = Mat4::from_cols(Vec4::X, Vec4::Y, slant, vec4(0.0, 0.0, 0.2, 1.0));
            self.scene.mesh(mesh, Vec3::ZERO).transform(flat * place).color(shade).unlit();
        }
        self.scene.mesh(mesh, Vec3::ZERO).transform(place)
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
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
    disc: Mesh,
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
            disc: load("disc")?,
            spark: load("spark")?,
            gem: load("gem")?,
            shard: load("shard")?,
        })
    }

    /// `high_quality` has shadows fall on everything, and gives the first few balls a light.
    pub fn draw(&self, scene: &mut Scene3d, moment: Moment, high_quality: bool) {
        let Moment { run, lag, .. } = moment;
        let cloth = run.level().cloth;
        scene.ambient(Color::hex(0x9094a8));
        scene.sun(SUN, Color::hex(0xfff6e4));
        if high_quality {
            scene.shadows(vec3(0.0, FIELD.y / 2.0, 0.0), 470.0);
        }
        let mut stage = Stage { scene, shade: (!high_quality).then(|| cloth.mix(NIGHT, 0.68)) };

        for piece in run.board.pieces() {
            self.piece(&mut stage, moment, piece);
        }
        self.paddle(&mut stage, moment);
        for (index, ball) in run.balls.iter().enumerate() {
            let at = ball.body.position.lerp(ball.before, lag).extend(Ball::RADIUS);
            let color = if run.has(Power::Pierce) { FIRE } else { Color::WHITE };
            stage
                .stand(self.ball, Mat4::from_translation(at))
                .color(color)
                .gloss(1.0)
                .emission(0.35);
            if high_quality && index < 3 {
                stage.scene.light(at.with_z(40.0), color.mix(NIGHT, 0.15), 130.0);
            }
        }
        for capsule in &run.capsules {
            let mesh = if capsule.power == Power::Shrink { self.hazard } else { self.capsule };
            let at = (capsule.position - Capsule::STEP * lag).extend(CAPSULE_Z);
            let color = badge(capsule.power).color;
            stage.stand(mesh, Mat4::from_translation(at)).color(color).gloss(0.2).emission(0.3);
        }
        scene.mesh(self.rail, Vec3::ZERO).color(BRASS).gloss(0.3);
        // The cloth comes last, so that no time goes into the parts of it that are covered.
        let cloth = scene.mesh(self.cloth, Vec3::ZERO).color(cloth).gloss(0.0);
        if !high_quality {
            cloth.unlit();
        }
    }

    fn piece(&self, stage: &mut Stage, moment: Moment, piece: &Piece) {
        let design = piece.design;
        // When a level begins its pieces rise out of the cloth, from the top row down.
        let risen = if moment.reduced_motion {
            1.0
        } else {
            moment.seconds() * 5.0 - (FIELD.y - piece.position.y) / 200.0
        };
        if risen <= 0.05 {
            return;
        }
        let height = Ease::Back.at(risen.min(1.0)) * if design.breaks() { 1.0 } else { 1.25 };
        let at = piece.position.lerp(piece.before, moment.lag).extend(0.0);
        // An angle wraps round, so this is the short way from the last one.
        let turned = (piece.angle - piece.angle_before + PI).rem_euclid(TAU) - PI;
        let place = Mat4::from_scale_rotation_translation(
            vec3(design.size, design.size, height),
            Quat::from_rotation_z(piece.angle - turned * moment.lag),
            at,
        );

        let darkened = design.color.mix(NIGHT, damage(piece) * 0.3);
        let color = darkened.mix(Color::WHITE, moment.flash(piece) * 0.7);
        let gloss = if design.breaks() { 0.35 } else { 1.0 };
        stage.stand(self.forms[design.form as usize], place).color(color).gloss(gloss);
        self.mounting(stage, piece, at.truncate(), height);

        self.marks(stage, moment, piece, place, color);
    }

    /// Draws the signs on a piece's face that tell what it does. Its body has `place` and `color`.
    fn marks(&self, stage: &mut Stage, moment: Moment, piece: &Piece, place: Mat4, color: Color) {
        let design = piece.design;
        // Each mark lies a little above the one before.
        let face = face(design.form);
        let mut z = TOP;
        let mut mark = |mesh, x: f32, half: Vec2, color, emission| {
            z += 0.1;
            let at = (face.center() + vec2(x, 0.0)).extend(z);
            let mark = stage.scene.mesh(mesh, at).scale(half.extend(3.0)).transform(place);
            mark.color(color).gloss(0.3).emission(emission);
        };
        let half = face.size() / 2.0;
        let dark = design.color.mix(NIGHT, 0.75);
        let round = Vec2::splat(half.y);

        if damage(piece) > 0.0 {
            let stage = ((damage(piece) * 4.0) as usize).clamp(1, 3);
            mark(self.cracks[stage - 1], 0.0, half * 1.15, dark, 0.0);
        }
        if design.is_loose()
            && let Some(mass) = design.mass
        {
            mark(if mass >= HEAVY { self.disc } else { self.ring }, 0.0, round, dark, 0.0);
        }
        if design.kind == Kind::Explosive {
            let throb = 0.7 + 0.3 * moment.wave(1.5, piece.position.x / 40.0);
            mark(self.spark, 0.0, round * 1.1, FIRE, throb);
        } else if let Some(power) = design.holds {
            let gem = round.min(Vec2::splat(12.0 / design.size));
            mark(self.disc, 0.0, gem * 1.1, dark, 0.0);
            mark(self.gem, 0.0, gem, badge(power).color, 0.4);
        }
        if design.breaks() {
            // A stud for each hit that it will survive.
            let studs = piece.hits - 1;
            let radius = (4.8 / design.size).min(half.x / studs as f32).min(half.y);
            for stud in 0..studs {
                let x = ((2 * stud + 1) as f32 - studs as f32) * radius;
                mark(self.stud, x, Vec2::splat(radius), IVORY, 0.1);
            }
        } else if design.kind == Kind::Bumper {
            // A cap that lights up, in a white ring.
            let cap = if design.form == Form::Circle { round * 1.1 } else { round };
            mark(self.disc, 0.0, cap, dark, 0.0);
            mark(self.ring, 0.0, cap, IVORY, 0.4);
            mark(self.stud, 0.0, cap * 0.62, color, 0.4 + moment.flash(piece));
        } else {
            // Steel has a rivet at either end, and the two are one on a short piece.
            for side in [-1.0, 1.0] {
                mark(self.disc, side * (half.x - half.y), Vec2::splat(2.6), dark, 0.0);
            }
        }
    }

    /// Draws what holds a piece that is seen `at`: its axle, hinge or cord.
    fn mounting(&self, stage: &mut Stage, piece: &Piece, at: Vec2, height: f32) {
        let design = &piece.design;
        let mut pin = |at: Vec2| {
            let radius = 4.0 + 1.5 * design.size;
            let pin = stage.scene.mesh(self.stud, at.extend(TOP * height + 0.8));
            pin.scale(vec3(radius, radius, 6.0)).color(BRASS).gloss(0.6).emission(0.2);
        };
        if let Some(hinge) = piece.hinge() {
            pin(hinge);
        } else if matches!(design.motion, Motion::Turns(_)) && !design.breaks() {
            pin(at);
        }
        if let Some([upper, lower]) = piece.cord {
            // The cord's end follows the piece to where it is drawn, between two ticks.
            let lower = lower + at - piece.position;
            let links = (upper.distance(lower) / LINK).round().clamp(1.0, 60.0);
            let turn = Quat::from_rotation_z((lower - upper).to_angle());
            for link in 0..links as u32 {
                let at = upper.lerp(lower, (link as f32 + 0.5) / links).extend(TOP * height * 0.7);
                // Every other link of a chain is seen edge on.
                let width = if link % 2 == 0 { 3.6 } else { 1.6 };
                let mesh = if link % 2 == 0 { self.ring } else { self.disc };
                let link = stage.scene.mesh(mesh, at).scale(vec3(LINK * 0.75, width, 1.0));
                link.rotate(turn).color(BRASS).emission(0.5);
            }
        }
    }

    fn paddle(&self, stage: &mut Stage, moment: Moment) {
        let run = moment.run;
        let centre = vec3(moment.paddle_x(), Paddle::Y, 0.0);
        let reach = run.paddle.width / 2.0 - Paddle::RADIUS;
        let tint = |power, plain| if run.has(power) { badge(power).color } else { plain };
        let stretched = |at, x| Mat4::from_translation(at) * Mat4::from_scale(vec3(x, 1.0, 1.0));
        stage
            .stand(self.paddle, stretched(centre, reach))
            .color(tint(Power::Catch, IVORY))
            .emission(0.1);
        for side in [-1.0, 1.0] {
            let tip = centre + Vec3::X * reach * side;
            let color = tint(Power::Shrink, tint(Power::Wide, BRASS));
            stage.stand(self.tip, stretched(tip, side)).color(color).emission(0.15);
            if run.has(Power::Laser) {
                stage.scene.mesh(self.cannon, tip).color(badge(Power::Laser).color).emission(0.3);
            }
        }
    }
}

/// The share of its hit points that a piece has lost.
fn damage(piece: &Piece) -> f32 {
    (piece.design.hits - piece.hits) as f32 / piece.design.hits as f32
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
