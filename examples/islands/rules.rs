//! Running, jumping and collecting. Nothing here draws or makes a sound.

use engine::{Character3d, MeshCollider, Ray, prelude::*};

/// In metres and seconds.
pub const RUN_SPEED: f32 = 7.0;
const GRAVITY: f32 = 28.0;
/// A jump still counts as one from the ground this long after running off a ledge.
const GRACE: f32 = 0.1;

/// A node of the level that is a `coin`, a `mushroom` or the `star`.
#[derive(Clone)]
pub struct Item {
    pub kind: &'static str,
    pub at: Vec3,
    pub touched_at: Option<f32>,
}

#[derive(Clone)]
pub struct World {
    pub solid: MeshCollider,
    /// In the order of the way, which ends at the star.
    pub items: Vec<Item>,
    pub hero: Character3d,
    /// How the hero last took off: by a `jump`, a `flip` in the air or a `mushroom`.
    pub leap: &'static str,
    pub seconds: f32,
    /// The leaps and the kinds of item of the last tick.
    pub events: Vec<&'static str>,
    /// The item that the way leads to now.
    next: usize,
    /// The hero and `next` when she last stood by a coin. A fall leads back there.
    safe: (Character3d, usize),
    grounded_at: f32,
}

impl World {
    pub fn new(level: &Model) -> Result<Self> {
        let place = |bone| level.bone_matrix(&level.rest_pose(), bone).w_axis.truncate();
        let items = level.bones().enumerate().filter_map(|(bone, name)| {
            let kind = ["coin", "mushroom", "star"].into_iter().find(|it| name.starts_with(it))?;
            Some(Item { kind, at: place(bone), touched_at: None })
        });
        let hero = Character3d::new(place(level.bone("hero")?) + Vec3::Y * 0.4, 0.4);
        Ok(Self {
            solid: MeshCollider::new(level),
            items: items.collect(),
            hero,
            leap: "jump",
            seconds: 0.0,
            events: Vec::new(),
            next: 0,
            safe: (hero, 0),
            grounded_at: 0.0,
        })
    }

    /// How many have been taken, and how many there were.
    pub fn coins(&self) -> (usize, usize) {
        let all = self.items.iter().filter(|item| item.kind == "coin");
        (all.clone().filter(|item| item.touched_at.is_some()).count(), all.count())
    }

    pub fn won_at(&self) -> Option<f32> {
        self.items.iter().find(|item| item.kind == "star")?.touched_at
    }

    /// `jump` is whether the button was pressed in this tick, and `hold` whether it is down.
    pub fn update(&mut self, run: Vec3, jump: bool, hold: bool, dt: f32) {
        self.events.clear();
        self.seconds += dt;
        if jump && self.leap != "flip" && self.hero.velocity.y < 10.0 {
            self.take_off(if self.seconds - self.grounded_at < GRACE { "jump" } else { "flip" });
        }
        let hero = &mut self.hero;
        // Letting go cuts a jump short.
        let weight = if self.leap == "jump" && hero.velocity.y > 0.0 && !hold { 2.5 } else { 1.0 };
        let along = hero.velocity.with_y(0.0).move_towards(run * RUN_SPEED, 45.0 * dt);
        hero.velocity = along.with_y(hero.velocity.y - GRAVITY * weight * dt);
        self.solid.slide(hero, dt);
        if hero.ground.is_some() {
            self.grounded_at = self.seconds;
            self.leap = "jump";
            // If she has fallen beneath the next item, the way to it starts at the one before.
            if self.items.get(self.next).is_some_and(|item| item.at.y > hero.position.y + 2.4) {
                self.next = self.next.saturating_sub(1);
            }
        } else if hero.position.y < self.safe.0.position.y - 14.0 {
            (self.hero, self.next) = self.safe;
            self.hero.velocity = Vec3::ZERO;
            self.events.push("fall");
        }
        for index in 0..self.items.len() {
            if self.items[index].at.distance(self.hero.position) < 1.15 {
                self.touch(index);
            }
        }
    }

    fn take_off(&mut self, leap: &'static str) {
        self.hero.velocity.y = if leap == "mushroom" { 20.0 } else { 10.0 };
        self.leap = leap;
        self.grounded_at = -1.0;
        self.events.push(leap);
    }

    fn touch(&mut self, index: usize) {
        if index == self.next {
            self.next += 1;
        }
        if self.hero.ground.is_some() && self.items[index].kind == "coin" {
            self.safe = (self.hero, self.next);
        }
        match self.items[index] {
            Item { kind: "mushroom", .. } if self.hero.velocity.y <= 0.0 => {
                self.take_off("mushroom")
            }
            Item { kind: kind @ ("coin" | "star"), touched_at: None, .. } => self.events.push(kind),
            _ => return,
        }
        self.items[index].touched_at = Some(self.seconds);
    }

    /// Runs for each item in turn, and says whether to jump: at walls, drops and ledges.
    pub fn bot(&self) -> (Vec3, bool) {
        let Some(goal) = self.items.get(self.next) else { return (Vec3::ZERO, false) };
        let Character3d { position, velocity, ground, wall, .. } = self.hero;
        let way = goal.at - position;
        let run = way.with_y(0.0).clamp_length_max(1.0);
        let ahead = position + run * if ground.is_some() { 0.4 } else { 0.0 };
        let below = Ray { origin: ahead, direction: Vec3::NEG_Y }.mesh(&self.solid);
        let drop = below.is_none_or(|hit| hit.distance > 1.5);
        match ground {
            Some(_) => (run, drop || wall.is_some() || (way.y > 1.2 && way.length() < 4.5)),
            None => (run, drop && velocity.y < -2.0 && way.y > -0.3),
        }
    }
}
