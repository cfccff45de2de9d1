//! How the hero runs and jumps. Distances are in pixels, and times in seconds unless they say ticks.

use engine::glam::FloatExt;
use physics::{Character, Scene, Shape, Vec2, vec2};

pub const SIZE: Vec2 = vec2(10.0, 18.0);
pub const RUN_SPEED: f32 = 130.0;
pub const GRAVITY: Vec2 = vec2(0.0, 900.0);
/// A jump at speed v rises by v² / 2g, which makes this a little over three and a half tiles.
const JUMP_SPEED: f32 = 325.0;
/// The share of a jump's speed that is left when its key comes up.
const JUMP_CUT: f32 = 0.45;
/// A fall that is quicker than the rise feels less floaty.
const FALL_GRAVITY: f32 = 1.3;
const FALL_SPEED: f32 = 380.0;
/// How fast the speed of a run can change, in pixels a second squared.
const GROUND_GRIP: f32 = 1100.0;
const AIR_GRIP: f32 = 750.0;
/// A jump still counts so many ticks after leaving a ledge, or before landing.
pub const GRACE_TICKS: u8 = 6;

/// What the player is asking for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// From -1 to 1.
    pub run: f32,
    /// Whether the jump key is held.
    pub jump: bool,
    /// Whether it went down in this tick.
    pub jump_pressed: bool,
    pub down: bool,
}

#[derive(Clone)]
pub struct Hero {
    pub body: Character,
    pub faces_left: bool,
    /// How far it has run, which turns the run cycle.
    pub stride: f32,
    /// The ticks left in which it may still jump after running off a ledge: "coyote time".
    coyote_ticks: u8,
    /// The ticks left for which a press of the jump key waits for the ground: a "jump buffer".
    buffered_ticks: u8,
    /// Whether it is rising from a jump that can still be cut short.
    jumping: bool,
}

impl Hero {
    pub fn new(feet: Vec2) -> Self {
        // The pixel to spare puts it on top of a plank, not in it.
        let body =
            Character::new(Shape::new_rect(SIZE), feet - Vec2::Y * (SIZE.y / 2.0 + 1.0), GRAVITY);
        Self {
            body,
            faces_left: false,
            stride: 0.0,
            coyote_ticks: 0,
            buffered_ticks: 0,
            jumping: false,
        }
    }

    pub fn feet(&self) -> Vec2 {
        self.body.position + Vec2::Y * SIZE.y / 2.0
    }

    /// Throws it upwards, as a spring does.
    pub fn launch(&mut self, speed: f32) {
        self.body.velocity.y = -speed;
        self.coyote_ticks = 0;
        self.jumping = false;
    }

    /// Moves it for one tick. Returns whether it jumped.
    pub fn update(&mut self, controls: Controls, scene: &Scene, dt: f32) -> bool {
        let grip = if self.body.ground.is_some() { GROUND_GRIP } else { AIR_GRIP };
        self.body.velocity.x =
            self.body.velocity.x.move_towards(controls.run * RUN_SPEED, grip * dt);
        if controls.run != 0.0 {
            self.faces_left = controls.run < 0.0;
        }

        // It jumps when a recent press meets recent ground.
        self.buffered_ticks = self.buffered_ticks.saturating_sub(1);
        if controls.jump_pressed {
            self.buffered_ticks = GRACE_TICKS;
        }
        let jumps = self.buffered_ticks > 0 && self.coyote_ticks > 0;
        if jumps {
            self.launch(JUMP_SPEED);
            self.buffered_ticks = 0;
            self.jumping = true;
        }

        // Letting go of the key on the way up cuts the jump short.
        let falling = self.body.velocity.y >= 0.0;
        if falling {
            self.jumping = false;
        }
        if self.jumping && !controls.jump {
            self.body.velocity.y *= JUMP_CUT;
            self.jumping = false;
        }
        self.body.gravity = GRAVITY * if falling { FALL_GRAVITY } else { 1.0 };
        self.body.velocity.y = self.body.velocity.y.min(FALL_SPEED);
        self.body.drop_through = controls.down;

        scene.move_and_slide(&mut self.body, dt);
        self.coyote_ticks = self.coyote_ticks.saturating_sub(1);
        if self.body.ground.is_some() {
            self.coyote_ticks = GRACE_TICKS;
        }
        self.stride += self.body.velocity.x.abs() * dt;
        jumps
    }
}
