//! The towers in 3D. The puzzle changes at once, and each disk then travels to where it belongs.

use crate::models;
use crate::puzzle::{GOAL, Move, NAMES, Peg, Puzzle};
use engine::glam::FloatExt;
use engine::prelude::*;

pub const ACCENT: Color = Color::hex(0xffc857);
/// From one peg to the next. The top of the board is at y = 0.
const SPACING: f32 = 3.5;
const BOARD: Vec3 = vec3(11.2, 0.5, 4.2);
const PEG_RADIUS: f32 = 0.13;
const PEG_HEIGHT: f32 = 2.7;
/// The height at which disks pass over the pegs.
const CLEARANCE: f32 = 3.3;

fn foot(peg: Peg) -> Vec3 {
    Vec3::X * (peg as f32 - 1.0) * SPACING
}

#[derive(Clone)]
struct Disk {
    mesh: Mesh,
    color: Color,
    position: Tween<Vec3>,
    /// The end of the leg that it is on.
    heading: Vec3,
    /// It leans into its flight.
    lean: Smooth<f32>,
    lit: bool,
}

impl Disk {
    /// Goes up, across and down to `place`, in `pace` seconds each. True when it lands.
    fn travel(&mut self, cx: &Context, place: Vec3, pace: f32) -> bool {
        let from = self.position.get();
        let (next, seconds, ease) = if from.x == place.x {
            (place, pace, if place.y < from.y { Ease::In } else { Ease::Out })
        } else if from.y == CLEARANCE {
            (place.with_y(CLEARANCE), pace * 1.4, Ease::InOut)
        } else {
            (from.with_y(CLEARANCE), pace, Ease::Out)
        };
        if self.heading != next {
            self.heading = next;
            self.position.go(next, seconds, ease);
        }
        let arrived = self.position.tick(cx);
        let lean = (from.x - self.position.get().x).clamp(-0.25, 0.25);
        self.lean.set(cx, self.lean.get().lerp(lean, 0.35));
        arrived && next.y < CLEARANCE
    }
}

#[derive(Clone)]
pub struct Stage {
    disks: Vec<Disk>,
    thickness: f32,
    still: bool,
    /// The camera's angles around the board and above it.
    orbit: Smooth<Vec2>,
    /// The peg that the player points at, and the colour that says whether it will do.
    target: Option<(Peg, Color)>,
    confetti: Particles,
    board: Mesh,
    peg: Mesh,
    tip: Mesh,
    ring: Mesh,
    wood: Texture,
    knock: Sound,
}

impl Stage {
    pub fn new(cx: &mut Context, puzzle: &Puzzle) -> Self {
        let confetti = Particles::new().squares().spin(9.0).size(9.0, 6.0).life(1.2..2.2);
        let tap = Synth::noise().volume(0.15).envelope(0.0, 0.02, 0.0, 0.0).low_pass(2500.0);
        let mut stage = Self {
            disks: Vec::new(),
            thickness: 0.0,
            still: true,
            orbit: Smooth::new(vec2(-0.14, 0.36)),
            target: None,
            confetti: confetti.speed(150.0..620.0).gravity(vec2(0.0, 420.0)).drag(1.8),
            board: cx.add(Model::rounded_cuboid(BOARD, 0.16)),
            peg: cx.add(Model::cylinder(PEG_RADIUS, PEG_HEIGHT)),
            tip: cx.add(Model::sphere(PEG_RADIUS)),
            ring: cx.add(Model::torus(1.64, 0.06)),
            wood: cx.add(models::wood()),
            knock: cx
                .add(Synth::sine(330.0).fm(2.7, 0.8).envelope(0.001, 0.14, 0.0, 0.0).layer(tap)),
        };
        stage.set_out(cx, puzzle);
        stage
    }

    /// Makes the disks of a new puzzle, in place of any that there were.
    pub fn set_out(&mut self, cx: &mut Context, puzzle: &Puzzle) {
        for disk in self.disks.drain(..) {
            cx.free(disk.mesh);
        }
        self.thickness = (2.4 / puzzle.disks() as f32).min(0.42);
        for disk in 0..puzzle.disks() {
            let size = (disk as f32 + 0.5) / puzzle.disks() as f32;
            let place = self.place(puzzle, disk);
            self.disks.push(Disk {
                mesh: cx.add(models::disk(PEG_RADIUS * 1.4, 0.45 + 1.15 * size, self.thickness)),
                color: Color::hsv(0.72 * size - 0.06, 0.78, 0.84),
                position: Tween::new(place),
                heading: place,
                lean: Smooth::new(0.0),
                lit: false,
            });
        }
    }

    fn place(&self, puzzle: &Puzzle, disk: usize) -> Vec3 {
        foot(puzzle.pegs()[disk]).with_y((puzzle.beneath(disk) as f32 + 0.5) * self.thickness)
    }

    /// Whether every disk lay in its place after the last tick.
    pub fn is_still(&self) -> bool {
        self.still
    }

    pub fn update(
        &mut self,
        cx: &mut Context,
        puzzle: &Puzzle,
        held: Option<Peg>,
        pointed: Option<Peg>,
        pace: f32,
    ) {
        if cx.input.held(Key::MouseRight) {
            let orbit = self.orbit.get() + cx.input.motion() * vec2(-0.005, 0.005);
            self.orbit.set(cx, orbit.clamp(vec2(-0.9, 0.3), vec2(0.9, 1.1)));
        }
        self.target = pointed.map(|to| {
            let refused =
                held.is_some_and(|from| from != to && puzzle.allows(Move { from, to }).is_none());
            (to, if refused { Color::hex(0xff4d5e) } else { Color::WHITE })
        });
        let chosen = held.or(pointed).and_then(|peg| puzzle.top(peg));
        self.still = true;
        for index in 0..self.disks.len() {
            // The disk that is held hovers over the peg that the player points at.
            let place = match held {
                Some(from) if chosen == Some(index) => {
                    foot(pointed.unwrap_or(from)).with_y(CLEARANCE)
                }
                _ => self.place(puzzle, index),
            };
            let disk = &mut self.disks[index];
            if disk.travel(cx, place, pace) {
                cx.audio
                    .play(self.knock)
                    .pitch(2.0 / (1.0 + index as f32 / 4.0))
                    .pan(place.x / 6.0);
            }
            disk.lit = chosen == Some(index);
            self.still &= disk.position.get() == place;
        }
        self.confetti.tick(cx);
    }

    pub fn celebrate(&mut self, cx: &Context, peg: Peg) {
        if cx.settings.reduced_motion {
            return;
        }
        let Some(top) = self.locate(peg, PEG_HEIGHT, cx.view()) else { return };
        for disk in &self.disks {
            self.confetti
                .burst(top, 160 / self.disks.len())
                .color(disk.color)
                .aim(Vec2::NEG_Y, 2.2);
        }
    }

    /// The peg under a point of the view: the nearest whose tower the ray through it meets.
    pub fn pick(&self, point: Vec2, view: Rect) -> Option<Peg> {
        let ray = camera(self.orbit.get(), view).ray(point, view);
        let low = vec3(-SPACING, -1.0, -2.0) / 2.0;
        let high = vec3(SPACING / 2.0, CLEARANCE + 0.5, 1.0);
        let hits =
            (0..3).filter_map(|peg| Some((peg, ray.cuboid(foot(peg) + low, foot(peg) + high)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(peg, _)| peg)
    }

    /// Where a point of a peg is in the view.
    pub fn locate(&self, peg: Peg, height: f32, view: Rect) -> Option<Vec2> {
        camera(self.orbit.get(), view).project(foot(peg).with_y(height), view)
    }

    pub fn draw(&self, frame: &mut Frame) {
        let view = frame.view();
        let quality = frame.quality();
        let camera = camera(self.orbit.at(frame), view);
        let poses: Vec<_> =
            self.disks.iter().map(|disk| (disk.position.at(frame), disk.lean.at(frame))).collect();
        frame.clear(Color::hex(0x172540));
        frame.scene(view, &camera, |scene| {
            scene.ambient(Color::hex(0x5a647c));
            scene.sun(vec3(0.55, -0.8, -0.5), Color::hex(0xd8ccb8));
            scene.shadows(Vec3::Y, 7.5);
            scene.light(vec3(2.0, 6.0, 4.0), Color::hex(0xffe6c8), 16.0);
            // A lit floor fills the whole picture, which is slow without a GPU.
            if quality == Quality::High {
                scene.light(vec3(0.0, 3.0, -5.0), Color::hex(0x70b0ff), 14.0);
                let floor = scene.mesh(Mesh::CUBE, Vec3::NEG_Y * (BOARD.y + 0.5));
                floor.scale(vec3(400.0, 1.0, 400.0)).color(Color::hex(0x1c2c48)).gloss(0.0);
            }
            scene.mesh(self.board, Vec3::NEG_Y * BOARD.y / 2.0).texture(self.wood).gloss(0.3);
            for peg in 0..3 {
                let metal = if peg == GOAL { ACCENT } else { Color::hex(0xdfe4ee) };
                scene.mesh(self.peg, foot(peg).with_y(PEG_HEIGHT / 2.0)).color(metal).gloss(1.0);
                scene.mesh(self.tip, foot(peg).with_y(PEG_HEIGHT)).color(metal).gloss(1.0);
                match self.target.filter(|target| target.0 == peg) {
                    Some((_, color)) => scene.mesh(self.ring, foot(peg)).color(color).unlit(),
                    None => {
                        scene.mesh(self.ring, foot(peg)).color(metal).scale(vec3(1.0, 0.3, 1.0))
                    }
                };
            }
            for (disk, (position, lean)) in self.disks.iter().zip(poses) {
                let mesh = scene.mesh(disk.mesh, position).rotate(Quat::from_rotation_z(lean));
                mesh.color(disk.color).gloss(0.8).emission(if disk.lit { 0.35 } else { 0.0 });
            }
        });
        for (peg, name) in NAMES.into_iter().enumerate() {
            if let Some(at) = camera.project(foot(peg) + vec3(0.0, -BOARD.y, BOARD.z) / 2.0, view) {
                frame
                    .text(name, at)
                    .font(Font::BOLD)
                    .size(22.0)
                    .centered()
                    .color(Color::hex(0xfff0d8));
            }
        }
        self.confetti.draw(frame);
    }
}

fn camera(orbit: Vec2, view: Rect) -> Camera3d {
    // A tall window stands further back, so that the board still fits across it.
    let distance = 14.2 * (16.0 / 9.0 * view.size().y / view.size().x).max(1.0);
    let turn = Quat::from_rotation_y(orbit.x) * Quat::from_rotation_x(-orbit.y);
    let target = Vec3::Y * 1.15;
    Camera3d::perspective(target + turn * Vec3::Z * distance, target, 0.56)
}
