//! Plays for `--autoplay`: it fights what is near, and else walks to the nearest thing of use.

use super::heroes::SWORD_REACH;
use super::{BLAST_RADIUS, Controls, EMBERS, Item, Kind, Thing, World};
use engine::glam::Vec2;
use maps::Moves;

/// So many foes are worth a bomb.
const CROWD: usize = 8;

pub fn controls(world: &World, number: usize) -> Controls {
    let hero = &world.heroes[number];
    let position = hero.walker.position;
    let item = if hero.health <= 2 { Some(Item::Potion) } else { None };

    // Fight the nearest foe, if any is close.
    let mut offsets: Vec<Vec2> = world.hunters(position).collect();
    offsets.retain(|offset| offset.length() < 1.5 * BLAST_RADIUS);
    if let Some(nearest) = offsets.iter().min_by(|a, b| a.length().total_cmp(&b.length())) {
        let is_crowded = offsets.len() >= CROWD && world.bombs.is_empty();
        let bomb = if is_crowded { Some(Item::Bomb) } else { None };
        return Controls {
            // A small step turns the hero, and lets the foe do the walking.
            way: nearest.normalize_or_zero() * 0.1,
            swing: nearest.length() < SWORD_REACH,
            act: false,
            item: item.or(bomb),
        };
    }

    // Otherwise take the first step of the shortest path to anything of use.
    let errands = world.level.things.iter().filter(|thing| is_of_use(world, thing));
    let routes = errands.filter_map(|thing| {
        let route = world.floor.path(world.cell(position), world.cell(thing.front()), Moves::Eight);
        route.map(|route| (thing, route))
    });
    let Some((thing, route)) = routes.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost)) else {
        return Controls { item, ..Controls::default() };
    };
    let next = route.cells.get(1).map_or(thing.front(), |&cell| world.level.map.grid.center(cell));
    let act = world.in_reach(number).is_some_and(|near| near.id == thing.id);
    Controls { way: (next - position).normalize_or_zero(), swing: false, act, item }
}

fn is_of_use(world: &World, thing: &Thing) -> bool {
    let possible = match thing.kind {
        Kind::Keeper | Kind::Shrine | Kind::Chest(..) => true,
        Kind::Door => world.quest.count(Item::Key) > 0,
        Kind::Hearth => world.quest.count(Item::Ember) >= EMBERS,
        Kind::Torch => false,
    };
    possible && !world.is_used(thing)
}
