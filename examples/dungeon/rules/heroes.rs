//! What a hero can do: walk, swing, use what is in the bag, and use what stands near.

use super::world::Walker;
use super::{EMBERS, Event, Item, Kind, Thing, World};
use engine::Timer;
use engine::glam::Vec2;
use serde::{Deserialize, Serialize};

pub const HEARTS: u32 = 6;
pub const SWORD_REACH: f32 = 28.0;
/// In pixels a second, and in pixels a second gained in each second.
const SPEED: f32 = 82.0;
const ACCELERATION: f32 = 1100.0;
const SWING_SECONDS: f32 = 0.32;
const GRACE_SECONDS: f32 = 1.0;
const FALLEN_SECONDS: f32 = 2.0;
/// From a hero's middle to the edge of a thing.
const ARM_REACH: f32 = 13.0;

/// What a player, or the bot, asks of a hero in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub way: Vec2,
    pub swing: bool,
    /// Uses the thing that is in reach, in place of a swing.
    pub act: bool,
    pub item: Option<Item>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hero {
    pub walker: Walker,
    pub facing: Vec2,
    pub health: u32,
    /// Seconds since the last swing began.
    pub since_swing: f32,
    /// Runs after a bite, and keeps off the next. For a fallen hero it runs until the return.
    pub grace: Timer,
}

impl Hero {
    pub(super) fn new(bodies: &mut physics::World, position: Vec2) -> Self {
        Self {
            walker: Walker::new(bodies, position, 5.0, 6.0),
            facing: Vec2::X,
            health: HEARTS,
            since_swing: SWING_SECONDS,
            grace: Timer::new(0.0),
        }
    }
}

impl World {
    pub(super) fn control_hero(&mut self, number: usize, controls: Controls, dt: f32) {
        let hero = &mut self.heroes[number];
        hero.since_swing += dt;
        let grace_ended = hero.grace.advance(dt);
        if hero.health == 0 {
            hero.walker.steer(&mut self.bodies, Vec2::ZERO, ACCELERATION * dt);
            if grace_ended {
                self.revive(number);
            }
            return;
        }

        let way = controls.way.clamp_length_max(1.0);
        hero.facing = way.normalize_or(hero.facing);
        hero.walker.steer(&mut self.bodies, way * SPEED, ACCELERATION * dt);
        if let Some(item) = controls.item {
            self.use_item(number, item);
        }
        match self.in_reach(number).cloned() {
            Some(thing) if controls.act => self.use_thing(number, &thing),
            None if controls.swing => self.swing(number),
            _ => {}
        }
    }

    /// The thing that a hero could use now. While foes are upon them there is none, so that the
    /// one button always swings in a fight.
    pub fn in_reach(&self, number: usize) -> Option<&Thing> {
        let position = self.heroes[number].walker.position;
        if self.hunters(position).any(|offset| offset.length() < 2.0 * SWORD_REACH) {
            return None;
        }
        let near = self.level.things.iter().filter(|thing| {
            let usable = match thing.kind {
                Kind::Keeper | Kind::Shrine => true,
                Kind::Door | Kind::Chest(..) => !self.is_used(thing),
                Kind::Hearth => self.quest.count(Item::Ember) >= EMBERS,
                Kind::Torch => false,
            };
            usable && thing.area.grow(ARM_REACH).contains(position)
        });
        let distance = |thing: &Thing| thing.area.center().distance(position);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether taking this out of the bag would do anything.
    pub fn can_use(&self, number: usize, item: Item) -> bool {
        let health = self.heroes[number].health;
        let helps = item == Item::Bomb || (item == Item::Potion && health < HEARTS);
        helps && health > 0 && self.quest.count(item) > 0
    }

    fn use_item(&mut self, number: usize, item: Item) {
        if !self.can_use(number, item) {
            return;
        }
        self.quest.spend(item);
        let Hero { walker, facing, .. } = self.heroes[number];
        if item == Item::Bomb {
            // It starts inside the hero's circle, since farther out might be inside a wall.
            self.throw_bomb(walker.position + facing * 4.0, facing * 190.0);
        } else {
            self.heroes[number].health = HEARTS;
            self.events.push(Event::Healed(number));
        }
    }

    fn use_thing(&mut self, number: usize, thing: &Thing) {
        let event = match thing.kind {
            Kind::Keeper => Event::MetKeeper(!self.is_used(thing)),
            Kind::Chest(item, count) => {
                self.quest.bag[item as usize] += count;
                Event::Found(number, item, count)
            }
            Kind::Door => {
                if !self.quest.spend(Item::Key) {
                    self.events.push(Event::Rattled(number));
                    return;
                }
                self.open_door(thing);
                Event::Unlocked(number)
            }
            Kind::Shrine => {
                self.quest.shrine = Some(thing.id.clone());
                self.heroes[number].health = HEARTS;
                Event::Prayed(number)
            }
            Kind::Hearth => {
                self.quest.bag[Item::Ember as usize] -= EMBERS;
                self.quest.won = true;
                Event::Won
            }
            Kind::Torch => return,
        };
        self.quest.used.insert(thing.id.clone());
        self.events.push(event);
    }

    fn swing(&mut self, number: usize) {
        let Hero { walker, facing, since_swing, .. } = self.heroes[number];
        if since_swing < SWING_SECONDS {
            return;
        }
        self.heroes[number].since_swing = 0.0;
        self.events.push(Event::Swung(walker.position));
        // The dot product is how far ahead a foe is. A little behind the shoulders still counts.
        let in_arc = |offset: Vec2| offset.length() < SWORD_REACH && offset.dot(facing) > -4.0;
        self.strike_foes(walker.position, 1, in_arc);
    }

    pub(super) fn bite_heroes(&mut self, from: Vec2, reach: f32) {
        for (number, hero) in self.heroes.iter_mut().enumerate() {
            let away = hero.walker.position - from;
            if away.length() > reach || hero.health == 0 || hero.grace.running() {
                continue;
            }
            hero.health -= 1;
            hero.grace = Timer::new(if hero.health > 0 { GRACE_SECONDS } else { FALLEN_SECONDS });
            hero.walker.shove(&mut self.bodies, away.normalize_or_zero() * 170.0);
            self.events.push(Event::Hurt(number));
        }
    }

    fn revive(&mut self, number: usize) {
        self.bodies.remove(self.heroes[number].walker.id);
        let place = self.refuge(number);
        let hero = Hero::new(&mut self.bodies, place);
        self.heroes[number] = Hero { grace: Timer::new(FALLEN_SECONDS), ..hero };
        self.quest.falls += 1;
        self.events.push(Event::Healed(number));
    }
}
