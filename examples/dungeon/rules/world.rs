//! The state of play, and the order of a tick.

use super::{Breed, Controls, Foe, Hero, Item, Kind, Level, Quest, Thing};
use engine::glam::{IVec2, Vec2};
use engine::{Checksum, State, Timer};
use maps::{FlowField, Moves, PathGrid};
use physics::{Body, ColliderId, Shape};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

pub const BLAST_RADIUS: f32 = 52.0;
const BLAST_DAMAGE: u32 = 3;
const FUSE_SECONDS: f32 = 0.9;
/// Why looking up a walker's body cannot fail.
const ALIVE: &str = "a walker is dropped when its body is removed";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Swung(Vec2),
    Struck(Vec2),
    Slain(Breed, Vec2),
    Woke(Vec2),
    Exploded(Vec2),
    /// These name a hero.
    Hurt(usize),
    Healed(usize),
    Found(usize, Item, u32),
    Unlocked(usize),
    Rattled(usize),
    Prayed(usize),
    /// True if it is the first time.
    MetKeeper(bool),
    Won,
}

/// A round body that walks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Walker {
    pub id: ColliderId,
    pub position: Vec2,
    /// How far it went in the last tick.
    pub step: Vec2,
}

impl Walker {
    pub(super) fn new(
        bodies: &mut physics::World,
        position: Vec2,
        radius: f32,
        density: f32,
    ) -> Self {
        let circle = Shape::new_circle(radius).at(position);
        // With no friction a crowd slips round corners, and past itself.
        let body = Body::DYNAMIC.density(density).friction(0.0).fixed_rotation(true);
        Self { id: bodies.add(circle, body), position, step: Vec2::ZERO }
    }

    /// Changes its velocity towards the one wanted, by `most` at the most. So a shove wears off.
    pub(super) fn steer(&self, bodies: &mut physics::World, wanted: Vec2, most: f32) {
        let velocity = bodies.get(self.id).expect(ALIVE).velocity;
        // Leaving it alone lets the body sleep.
        if velocity != wanted {
            self.shove(bodies, velocity.move_towards(wanted, most));
        }
    }

    pub(super) fn shove(&self, bodies: &mut physics::World, velocity: Vec2) {
        bodies.modify(self.id, |_, body| body.velocity = velocity);
    }

    fn follow_body(&mut self, bodies: &physics::World) {
        let position = bodies.scene().get(self.id).expect(ALIVE).position;
        self.step = position - self.position;
        self.position = position;
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Bomb {
    pub walker: Walker,
    pub fuse: Timer,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub level: Rc<Level>,
    pub quest: Quest,
    pub heroes: Vec<Hero>,
    pub foes: Vec<Foe>,
    pub bombs: Vec<Bomb>,
    /// What has happened. The game clears it when it has shown and played it all.
    pub events: Vec<Event>,
    pub(super) bodies: physics::World,
    /// The bodies of the things that are in the way, by their ids.
    obstacles: BTreeMap<String, ColliderId>,
    pub(super) floor: PathGrid,
    /// Leads from everywhere to the nearest hero. One search serves all the foes.
    pub(super) flow_field: FlowField,
    /// The cells in which the heroes stood when the flow field was made.
    flow_goals: Vec<IVec2>,
}

impl World {
    pub fn new(level: Rc<Level>, quest: Quest, heroes: usize) -> Self {
        let mut bodies = physics::World::new(Vec2::ZERO);
        bodies.meter = level.map.grid.cell_size.x;
        for &solid in &level.solids {
            bodies.add(solid, Body::STATIC);
        }
        // Things block both the bodies and the paths, unless they are doors that stand open.
        let mut floor = level.floor.clone();
        let mut obstacles = BTreeMap::new();
        for thing in &level.things {
            let is_open_door = thing.kind == Kind::Door && quest.used.contains(&thing.id);
            if !is_open_door {
                let body = bodies.add(thing.block, Body::STATIC);
                obstacles.insert(thing.id.clone(), body);
                for cell in level.map.cells_in(thing.area) {
                    floor.set_cost(cell, 0);
                }
            }
        }
        // A saved game knows which foes are slain. The others start asleep in their nests.
        let living = (0..level.sleepers.len()).filter(|number| !quest.slain.contains(number));
        let foes = living.map(|number| Foe::new(&mut bodies, number, level.sleepers[number]));
        let mut world = Self {
            foes: foes.collect(),
            flow_field: floor.flow_field(&[], Moves::Eight),
            level,
            quest,
            heroes: Vec::new(),
            bombs: Vec::new(),
            events: Vec::new(),
            bodies,
            obstacles,
            floor,
            flow_goals: Vec::new(),
        };
        for number in 0..heroes {
            let place = world.refuge(number);
            world.heroes.push(Hero::new(&mut world.bodies, place));
        }
        world
    }

    /// One tick, with the controls of each hero.
    pub fn update(&mut self, controls: &[Controls], dt: f32) {
        if !self.quest.won {
            self.quest.seconds += f64::from(dt);
        }
        for (number, &controls) in controls.iter().enumerate() {
            self.control_hero(number, controls, dt);
        }
        self.update_flow_field();
        self.move_foes(dt);
        self.burn_fuses(dt);

        self.bodies.simulate(dt);
        let heroes = self.heroes.iter_mut().map(|hero| &mut hero.walker);
        let foes = self.foes.iter_mut().map(|foe| &mut foe.walker);
        let bombs = self.bombs.iter_mut().map(|bomb| &mut bomb.walker);
        for walker in heroes.chain(foes).chain(bombs) {
            walker.follow_body(&self.bodies);
        }
    }

    pub fn cell(&self, position: Vec2) -> IVec2 {
        self.level.map.grid.cell_at(position)
    }

    pub fn is_used(&self, thing: &Thing) -> bool {
        self.quest.used.contains(&thing.id)
    }

    /// Where a hero begins, and comes back after a fall: before the last shrine.
    pub(super) fn refuge(&self, hero: usize) -> Vec2 {
        let is_last = |thing: &&Thing| self.quest.shrine.as_ref() == Some(&thing.id);
        let middle = self.level.things.iter().find(is_last).map_or(self.level.start, Thing::front);
        middle + Vec2::X * (12.0 * hero as f32 - 6.0)
    }

    pub(super) fn open_door(&mut self, door: &Thing) {
        if let Some(body) = self.obstacles.remove(&door.id) {
            self.bodies.remove(body);
        }
        for cell in self.level.map.cells_in(door.area) {
            self.floor.set_cost(cell, 1);
        }
        // This has the flow field made anew, so that it leads through the door at once.
        self.flow_goals.clear();
    }

    pub(super) fn throw_bomb(&mut self, from: Vec2, velocity: Vec2) {
        let walker = Walker::new(&mut self.bodies, from, 3.0, 4.0);
        walker.shove(&mut self.bodies, velocity);
        self.bombs.push(Bomb { walker, fuse: Timer::new(FUSE_SECONDS) });
    }

    /// The search is made again only when a hero has come to another cell.
    fn update_flow_field(&mut self) {
        let standing = self.heroes.iter().filter(|hero| hero.health > 0);
        let goals: Vec<IVec2> = standing.map(|hero| self.cell(hero.walker.position)).collect();
        if goals != self.flow_goals {
            self.flow_field = self.floor.flow_field(&goals, Moves::Eight);
            self.flow_goals = goals;
        }
    }

    fn burn_fuses(&mut self, dt: f32) {
        for bomb in &self.bombs {
            bomb.walker.steer(&mut self.bodies, Vec2::ZERO, 260.0 * dt);
        }
        let spent: Vec<Bomb> = self.bombs.extract_if(.., |bomb| bomb.fuse.advance(dt)).collect();
        for Bomb { walker, .. } in spent {
            self.bodies.remove(walker.id);
            self.events.push(Event::Exploded(walker.position));
            self.strike_foes(walker.position, BLAST_DAMAGE, |offset| {
                offset.length() < BLAST_RADIUS
            });
        }
    }
}

impl State for World {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.bodies.portable_checksum()).add(&self.quest.bag).add(&self.quest.used.len());
        for hero in &self.heroes {
            sum.add(&(hero.health, hero.facing));
        }
        for foe in &self.foes {
            sum.add(&(foe.health, foe.awake));
        }
    }
}
