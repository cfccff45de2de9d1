//! Foes sleep until a hero comes near, and then follow the flow field. Their bodies do the pushing.

use super::world::Walker;
use super::{Event, World};
use engine::Timer;
use engine::glam::Vec2;
use serde::{Deserialize, Serialize};

/// Distances along the way to the nearest hero, in cells.
const WAKE_WITHIN: f64 = 8.0;
const GIVE_UP_BEYOND: f64 = 26.0;
const RADIUS: f32 = 5.0;
/// From a foe's middle to a hero's. The two bodies touch at 10.
const BITE_REACH: f32 = 11.0;
/// In pixels a second, and in pixels a second gained in each second.
const KNOCKBACK: f32 = 190.0;
const ACCELERATION: f32 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Breed {
    Slime,
    Bat,
    Skeleton,
}

impl Breed {
    pub const ALL: [Self; 3] = [Self::Slime, Self::Bat, Self::Skeleton];

    pub fn name(self) -> &'static str {
        ["slime", "bat", "skeleton"][self as usize]
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Foe {
    /// Its place in the level's list of sleepers.
    pub number: usize,
    pub breed: Breed,
    pub walker: Walker,
    pub health: u32,
    pub awake: bool,
    pub faces_left: bool,
    /// Runs after a blow. A foe that reels does not bite.
    pub reeling: Timer,
    speed: f32,
}

impl Foe {
    pub(super) fn new(bodies: &mut physics::World, number: usize, bed: (Breed, Vec2)) -> Self {
        let (breed, position) = bed;
        // Skeletons are the heaviest, so they shoulder their way to the front of a crowd.
        let (health, speed, density) = match breed {
            Breed::Slime => (2, 30.0, 1.0),
            Breed::Bat => (1, 58.0, 0.4),
            Breed::Skeleton => (3, 42.0, 3.0),
        };
        let walker = Walker::new(bodies, position, RADIUS, density);
        let reeling = Timer::new(0.0);
        Self { number, breed, walker, health, awake: false, faces_left: false, reeling, speed }
    }
}

impl World {
    pub(super) fn move_foes(&mut self, dt: f32) {
        // A fight is loud, and wakes those farther off.
        let fighting = self.foes.iter().any(|foe| foe.reeling.left() > 0.0);
        let earshot = if fighting { 1.6 * WAKE_WITHIN } else { WAKE_WITHIN };
        for index in 0..self.foes.len() {
            let position = self.foes[index].walker.position;
            let distance = self.flow_field.cost(self.cell(position));
            let heading = self.heading(position);

            let foe = &mut self.foes[index];
            foe.reeling.advance(dt);
            if !foe.awake && distance.is_some_and(|cells| cells < earshot) {
                foe.awake = true;
                self.events.push(Event::Woke(position));
            } else if distance.is_some_and(|cells| cells > GIVE_UP_BEYOND) {
                foe.awake = false;
            }
            let hunting = foe.awake && !foe.reeling.running();
            let wanted = if hunting { heading * foe.speed } else { Vec2::ZERO };
            foe.walker.steer(&mut self.bodies, wanted, ACCELERATION * dt);
            if hunting {
                if heading.x.abs() > 0.3 {
                    foe.faces_left = heading.x < 0.0;
                }
                self.bite_heroes(position, BITE_REACH);
            }
        }
    }

    /// The offset from a place to each foe that is awake and in sight of it.
    pub(super) fn hunters(&self, from: Vec2) -> impl Iterator<Item = Vec2> {
        let places = self.foes.iter().filter(|foe| foe.awake).map(|foe| foe.walker.position);
        let seen = places
            .filter(move |&place| self.floor.line_of_sight(self.cell(from), self.cell(place)));
        seen.map(move |place| place - from)
    }

    /// The way from a place to the nearest hero.
    fn heading(&self, from: Vec2) -> Vec2 {
        let standing = self.heroes.iter().filter(|hero| hero.health > 0);
        let ways = standing.map(|hero| hero.walker.position - from);
        let Some(straight) = ways.min_by(|a, b| a.length().total_cmp(&b.length())) else {
            return Vec2::ZERO;
        };
        let cell = self.cell(from);
        // The field knows only cells, so the last stretch is in a straight line.
        let way = match self.flow_field.next_cell(cell) {
            Some(next) if straight.length() > 20.0 => self.level.map.grid.center(next) - from,
            _ => straight,
        };
        way.normalize_or_zero()
    }

    /// Harms each foe that is not behind a wall, and whose offset from `origin` is in reach.
    pub(super) fn strike_foes(
        &mut self,
        origin: Vec2,
        damage: u32,
        reaches: impl Fn(Vec2) -> bool,
    ) {
        let grid = &self.level.map.grid;
        for foe in &mut self.foes {
            let position = foe.walker.position;
            let offset = position - origin;
            if reaches(offset)
                && self.floor.line_of_sight(grid.cell_at(origin), grid.cell_at(position))
            {
                foe.health = foe.health.saturating_sub(damage);
                foe.awake = true;
                foe.reeling = Timer::new(0.25);
                foe.walker.shove(&mut self.bodies, offset.normalize_or_zero() * KNOCKBACK);
                self.events.push(Event::Struck(position));
            }
        }
        for foe in self.foes.extract_if(.., |foe| foe.health == 0) {
            self.bodies.remove(foe.walker.id);
            self.quest.slain.insert(foe.number);
            self.events.push(Event::Slain(foe.breed, foe.walker.position));
        }
    }
}
