//! Running, jumping and collecting. Nothing here draws or makes a sound.

use engine::{Character3d, MeshCollider, Ray, prelude::*};

/// In metres and seconds.
pub const RUN_SPEED: f32 = 7.0;
const GRAVITY: f32 = 28.0;
const JUMP_SPEED: f32 = 10.0;
const SPRING_SPEED: f32 = 20.0;
/// A jump still counts this long after leaving a ledge, and when pressed this long before landing.
const GRACE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jump,
    Flip,
    Land,
    Fell,
    Coin,
    Flag,
    Mushroom,
    Star,
}

/// Something that sets off an event when it is touched.
#[derive(Clone)]
pub struct Item {
    pub kind: Event,
    pub at: Vec3,
    /// The time at which it last did.
    pub touched: Option<f32>,
}

#[derive(Default)]
pub struct Controls {
    pub run: Vec3,
    pub jump: bool,
    pub hold: bool,
}

#[derive(Clone)]
pub struct World {
    pub solid: MeshCollider,
    pub items: Vec<Item>,
    pub hero: Character3d,
    /// How the hero last left the ground.
    pub leap: Event,
    pub seconds: f32,
    /// What happened in the last tick, and where.
    pub events: Vec<(Event, Vec3)>,
    /// The item after the last that the hero was near.
    next: usize,
    /// The hero and `next`, as they were at the last flag.
    checkpoint: (Character3d, usize),
    grounded_at: f32,
    pressed_at: f32,
}

impl World {
    pub fn new(level: &Model) -> Result<Self> {
        let rest = level.rest_pose();
        let place = |bone| level.bone_matrix(&rest, bone).transform_point3(Vec3::ZERO);
        let kinds = [
            ("coin", Event::Coin),
            ("flag", Event::Flag),
            ("mushroom", Event::Mushroom),
            ("star", Event::Star),
        ];
        let items = level.bones().enumerate().filter_map(|(bone, name)| {
            let (_, kind) = kinds.into_iter().find(|(prefix, _)| name.starts_with(prefix))?;
            Some(Item { kind, at: place(bone), touched: None })
        });
        let hero = Character3d::new(place(level.bone("hero")?) + Vec3::Y * 0.4, 0.4);
        Ok(Self {
            solid: MeshCollider::new(level),
            items: items.collect(),
            hero,
            leap: Event::Jump,
            seconds: 0.0,
            events: Vec::new(),
            next: 0,
            checkpoint: (hero, 0),
            grounded_at: 0.0,
            pressed_at: -1.0,
        })
    }

    /// How many items of a kind have been touched, and how many there are.
    pub fn count(&self, kind: Event) -> (usize, usize) {
        let all = self.items.iter().filter(|item| item.kind == kind);
        (all.clone().filter(|item| item.touched.is_some()).count(), all.count())
    }

    pub fn won_at(&self) -> Option<f32> {
        self.items.iter().find(|item| item.kind == Event::Star)?.touched
    }

    pub fn update(&mut self, controls: &Controls, dt: f32) {
        self.events.clear();
        self.seconds += dt;
        if controls.jump {
            self.pressed_at = self.seconds;
        }
        if self.seconds - self.pressed_at < GRACE && self.seconds - self.grounded_at < GRACE {
            self.take_off(Event::Jump, JUMP_SPEED);
        } else if controls.jump && self.leap != Event::Flip && self.hero.velocity.y < JUMP_SPEED {
            self.take_off(Event::Flip, JUMP_SPEED);
        }

        let hero = &mut self.hero;
        // Letting go cuts a jump short.
        let cut = self.leap == Event::Jump && hero.velocity.y > 0.0 && !controls.hold;
        let upwards = hero.velocity.y - GRAVITY * dt * if cut { 2.5 } else { 1.0 };
        let grip = if hero.ground.is_some() { 60.0 } else { 35.0 };
        let along = hero.velocity.with_y(0.0).move_towards(controls.run * RUN_SPEED, grip * dt);
        hero.velocity = along.with_y(upwards.max(-25.0));
        self.solid.slide(hero, dt);
        if hero.ground.is_some() {
            self.events.extend((upwards < -7.0).then_some((Event::Land, hero.feet())));
            self.grounded_at = self.seconds;
            self.leap = Event::Jump;
        } else if hero.position.y < self.checkpoint.0.position.y - 14.0 {
            (self.hero, self.next) = self.checkpoint;
            self.events.push((Event::Fell, self.hero.position));
        }
        (0..self.items.len()).for_each(|index| self.touch(index));
    }

    fn take_off(&mut self, leap: Event, speed: f32) {
        self.hero.velocity.y = speed;
        self.leap = leap;
        self.grounded_at = -1.0;
        self.pressed_at = -1.0;
        self.events.push((leap, self.hero.feet()));
    }

    fn touch(&mut self, index: usize) {
        let Item { kind, at, touched } = self.items[index];
        if at.distance(self.hero.position) > if kind == Event::Flag { 2.2 } else { 1.15 } {
            return;
        }
        if index == self.next {
            self.next += 1;
        }
        if kind == Event::Flag {
            self.checkpoint = (Character3d::new(at + vec3(-0.6, 0.4, 0.0), 0.4), index + 1);
        }
        if kind == Event::Mushroom && self.hero.velocity.y <= 0.0 {
            self.take_off(kind, SPRING_SPEED);
        } else if kind != Event::Mushroom && touched.is_none() {
            self.events.push((kind, at));
        } else {
            return;
        }
        self.items[index].touched = Some(self.seconds);
    }

    /// Makes for each item in turn, and jumps at walls and drops.
    pub fn bot(&self) -> Controls {
        let Some(goal) = self.items.get(self.next) else { return Controls::default() };
        let (hero, way) = (&self.hero, goal.at - self.hero.position);
        let run = way.with_y(0.0).clamp_length_max(1.0);
        let below = |origin| Ray { origin, direction: Vec3::NEG_Y }.mesh(&self.solid);
        let over_a_drop = |origin| below(origin).is_none_or(|hit| hit.distance > 1.5);
        let jump = match hero.ground {
            Some(_) => {
                over_a_drop(hero.position + run * 0.4)
                    || hero.wall.is_some()
                    || (way.y > 1.2 && way.length() < 4.5)
            }
            None => hero.velocity.y < -2.0 && way.y > -0.3 && over_a_drop(hero.position),
        };
        Controls { run, jump, hold: true }
    }
}
