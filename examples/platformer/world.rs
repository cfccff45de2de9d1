//! The rules: a level in play. It is `Clone`, so a copy can look ahead.

use crate::hero::{Controls, GRAVITY, Hero};
use crate::level::{Kind, Level, TILE, Thing};
use engine::{Checksum, State, math};
use physics::{Character, ColliderId, Scene, Shape, Vec2, vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The scene's layers.
const SOLID: u32 = 1;
const PROPS: u32 = 2;

const RAFT_WIDTH: f32 = 48.0;
/// A raft's speed in the middle of its track.
const RAFT_SPEED: f32 = 70.0;
pub const BEETLE_SIZE: Vec2 = vec2(12.0, 10.0);
const BEETLE_SPEED: f32 = 28.0;
const SPRING_SPEED: f32 = 500.0;
const STOMP_SPEED: f32 = 260.0;
const RESPAWN_TICKS: u32 = 45;

/// Something to be seen and heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Jumped,
    Landed,
    Collected,
    Sprang,
    Stomped,
    Lit,
    Hurt,
    Splashed,
    Respawned,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// The hero comes back at this tick.
    Down(u32),
    /// The hero got home at this tick.
    Won(u32),
}

/// Something that stays in its place and acts when touched.
#[derive(Clone)]
pub struct Prop {
    pub kind: Kind,
    pub foot: Vec2,
    /// The last tick at which it acted.
    pub touched: Option<u32>,
}

#[derive(Clone)]
pub struct Raft {
    pub id: ColliderId,
    track: [Vec2; 2],
}

impl Raft {
    /// The middle of its top at a time in seconds. It slows down towards each end.
    fn position(&self, time: f32) -> Vec2 {
        let [from, to] = self.track;
        // It is at length × (1 − cos ωt) / 2, so its top speed is length × ω / 2. That gives ω.
        let angle = time * 2.0 * RAFT_SPEED / from.distance(to).max(TILE);
        from.lerp(to, 0.5 - 0.5 * math::cos(angle))
    }
}

#[derive(Clone)]
pub struct World {
    pub level: Arc<Level>,
    pub scene: Scene,
    pub hero: Hero,
    pub props: BTreeMap<ColliderId, Prop>,
    pub rafts: Vec<Raft>,
    pub beetles: Vec<Character>,
    pub phase: Phase,
    pub ticks: u32,
    pub gems: usize,
    pub falls: u32,
    /// What happened in the last tick, and where.
    pub events: Vec<(Event, Vec2)>,
    checkpoint: Vec2,
}

impl World {
    pub fn new(level: Arc<Level>) -> Self {
        let checkpoint = level.start;
        let mut world = Self {
            level: level.clone(),
            scene: Scene::new(),
            hero: Hero::new(checkpoint),
            props: BTreeMap::new(),
            rafts: Vec::new(),
            beetles: Vec::new(),
            phase: Phase::Playing,
            ticks: 0,
            gems: 0,
            falls: 0,
            events: Vec::new(),
            checkpoint,
        };
        // Unseen walls at both ends reach far above the level, so that nobody jumps out.
        let size = level.bounds().size();
        let walls = [0.0, size.x].map(|x| [vec2(x, -20.0 * TILE), vec2(x, size.y)]);
        for &solid in &level.solids {
            world.scene.add(solid);
        }
        for [from, to] in walls {
            world.scene.add(Shape::new_segment(from, to));
        }
        for &thing in &level.things {
            world.add(thing);
        }
        world
    }

    fn add(&mut self, Thing { kind, place, end }: Thing) {
        let mut ledge = |width: f32| {
            let shape = Shape::new_segment(Vec2::X * -width / 2.0, Vec2::X * width / 2.0);
            self.scene.add(shape.at(place).one_way(Vec2::NEG_Y))
        };
        // What helps is easy to touch, and what hurts is smaller than it looks.
        let size = match kind {
            Kind::Gem => vec2(16.0, 16.0),
            Kind::Spikes => vec2(8.0, 6.0),
            Kind::Spring => vec2(12.0, 8.0),
            Kind::Lantern => vec2(16.0, 160.0),
            Kind::Home => vec2(2.0, 24.0),
            Kind::Plank => {
                ledge(TILE);
                return;
            }
            Kind::Raft => {
                self.rafts.push(Raft { id: ledge(RAFT_WIDTH), track: [place, end] });
                return;
            }
            Kind::Beetle => {
                let mut beetle =
                    Character::new(Shape::new_rect(BEETLE_SIZE), place - Vec2::Y * 6.0, GRAVITY);
                beetle.velocity.x = -BEETLE_SPEED;
                self.beetles.push(beetle);
                return;
            }
            Kind::Start => return,
        };
        let sensor = Shape::new_rect(size).at(place - Vec2::Y * size.y / 2.0);
        let id = self.scene.add(sensor.sensor().layers(PROPS));
        self.props.insert(id, Prop { kind, foot: place, touched: None });
    }

    pub fn update(&mut self, controls: Controls, dt: f32) {
        self.events.clear();
        self.ticks += 1;
        // Platforms move first, and characters are then swept against that motion.
        for raft in &self.rafts {
            self.scene.set_target_position(raft.id, raft.position(self.ticks as f32 * dt));
        }
        self.scene.step();
        for beetle in &mut self.beetles {
            patrol(beetle, &self.scene, dt);
        }

        match self.phase {
            Phase::Playing => self.play(controls, dt),
            Phase::Down(until) if self.ticks >= until => {
                self.hero = Hero::new(self.checkpoint);
                self.phase = Phase::Playing;
                self.events.push((Event::Respawned, self.checkpoint));
            }
            Phase::Down(_) => {}
            Phase::Won(_) => _ = self.hero.update(Controls::default(), &self.scene, dt),
        }
    }

    fn play(&mut self, controls: Controls, dt: f32) {
        let before = self.hero.feet();
        let falling = self.hero.body.velocity.y > 100.0;
        if self.hero.update(controls, &self.scene, dt) {
            self.events.push((Event::Jumped, before));
        } else if falling && self.hero.body.ground.is_some() {
            self.events.push((Event::Landed, self.hero.feet()));
        }

        let Character { shape, position, crushed, .. } = self.hero.body;
        for id in self.scene.overlap_shape(&shape, position, PROPS) {
            self.touch(id);
        }

        // Two boxes overlap when, on each axis, their centres are nearer than half their sizes
        // together. A hero who came from above the beetle's middle stomps it.
        let reach = (crate::hero::SIZE + BEETLE_SIZE) / 2.0 - 1.0;
        let meets = |beetle: &Character| (beetle.position - position).abs().cmplt(reach).all();
        if let Some(index) = self.beetles.iter().position(meets) {
            if before.y < self.beetles[index].position.y {
                self.events.push((Event::Stomped, self.beetles.remove(index).position));
                self.hero.launch(STOMP_SPEED);
            } else {
                self.fall(Event::Hurt);
            }
        }
        if self.level.is_wet(position) {
            self.fall(Event::Splashed);
        } else if crushed || position.y > self.level.bounds().max.y + TILE {
            self.fall(Event::Hurt);
        }
    }

    fn touch(&mut self, id: ColliderId) {
        let Some(prop) = self.props.get_mut(&id) else { return };
        let event = match prop.kind {
            Kind::Spikes => return self.fall(Event::Hurt),
            Kind::Spring if self.hero.body.velocity.y >= 0.0 => {
                self.hero.launch(SPRING_SPEED);
                Event::Sprang
            }
            Kind::Gem if prop.touched.is_none() => {
                self.gems += 1;
                Event::Collected
            }
            Kind::Lantern if prop.touched.is_none() => {
                self.checkpoint = prop.foot;
                Event::Lit
            }
            Kind::Home => {
                self.phase = Phase::Won(self.ticks);
                Event::Won
            }
            _ => return,
        };
        prop.touched = Some(self.ticks);
        self.events.push((event, prop.foot));
    }

    fn fall(&mut self, how: Event) {
        if self.phase == Phase::Playing {
            self.phase = Phase::Down(self.ticks + RESPAWN_TICKS);
            self.falls += 1;
            self.events.push((how, self.hero.body.position));
        }
    }

    /// Ticks on the clock, which stops at home.
    pub fn clock(&self) -> u32 {
        if let Phase::Won(at) = self.phase { at } else { self.ticks }
    }

    pub fn all_gems(&self) -> usize {
        self.props.values().filter(|prop| prop.kind == Kind::Gem).count()
    }
}

/// Walks a beetle, which turns round at walls and at ledges.
fn patrol(beetle: &mut Character, scene: &Scene, dt: f32) {
    let way = beetle.velocity.x.signum();
    scene.move_and_slide(beetle, dt);
    let nose = beetle.position + Vec2::X * way * BEETLE_SIZE.x / 2.0;
    let ledge = beetle.ground.is_some() && scene.raycast(nose, Vec2::Y * 20.0, SOLID).is_none();
    beetle.velocity.x = BEETLE_SPEED * if ledge || beetle.wall.is_some() { -way } else { way };
}

impl State for World {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.clock(), self.gems, self.falls, self.checkpoint));
        for body in self.beetles.iter().chain([&self.hero.body]) {
            sum.add(&(body.position, body.velocity));
        }
    }
}
