//! The keep, from its Tiled map.
//!
//! The layers `walls` and `props` are solid, and `rock` casts the shadows. Each object's class is
//! `start`, `nest` or a [`Kind`]. A chest has an `item` and a `count`, and a nest a `foe` and a `count`.

use super::{Breed, Item};
use engine::glam::{IVec2, Vec2, vec2};
use engine::{Error, Format, Loader, Rect, Result, Rng, Source};
use maps::{Map, Object, PathGrid};
use physics::{Collider, Scene, Shape};
use serde::{Deserialize, Serialize};

const MAX_FOES_IN_A_NEST: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Keeper,
    Hearth,
    Shrine,
    Door,
    Chest(Item, u32),
    Torch,
}

/// Something that stands in one place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing {
    /// Tiled's id, which stays the same when the map is edited. Saved games know it by this.
    pub id: String,
    pub kind: Kind,
    pub area: Rect,
    pub block: Collider,
}

impl Thing {
    /// The middle of its bottom edge.
    pub fn foot(&self) -> Vec2 {
        vec2(self.area.center().x, self.area.max.y)
    }

    /// Where a hero stands to use it.
    pub fn front(&self) -> Vec2 {
        self.foot() + vec2(0.0, 8.0)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Level {
    pub map: Map,
    pub start: Vec2,
    pub things: Vec<Thing>,
    pub sleepers: Vec<(Breed, Vec2)>,
    pub solids: Vec<Collider>,
    /// Where one can walk, but for the things.
    pub floor: PathGrid,
    pub shadows: Scene,
}

impl Format for Level {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let map: Map = loader.load(source)?;
        let floor = map.path_grid(&["walls", "props"])?;
        let mut start = None;
        let mut things = Vec::new();
        let mut sleepers = Vec::new();
        for object in map.objects() {
            let kind = match object.class.as_str() {
                "keeper" => Kind::Keeper,
                "hearth" => Kind::Hearth,
                "shrine" => Kind::Shrine,
                "door" => Kind::Door,
                "torch" => Kind::Torch,
                "chest" => {
                    Kind::Chest(one_of(object, "item", Item::ALL, Item::name)?, count(object))
                }
                "start" => {
                    start = Some(object.bounds().center());
                    continue;
                }
                "nest" => {
                    sleepers.extend(nest(object, &map, &floor)?);
                    continue;
                }
                other => return Err(fault(object, format!("has the unknown class {other:?}"))),
            };
            let area = object.bounds();
            let shape =
                Shape::rect(area.size()).map_err(|_| fault(object, "needs a size".into()))?;
            let block = Collider::new(shape).at(area.center());
            things.push(Thing { id: object.id.clone(), kind, area, block });
        }
        let start =
            start.ok_or_else(|| Error::new("the map needs an object of the class start"))?;

        let mut shadows = Scene::new();
        for collider in map.colliders("rock")? {
            shadows.insert(collider)?;
        }
        let solids = [map.colliders("walls")?, map.colliders("props")?].concat();
        Ok(Self { map, start, things, sleepers, solids, floor, shadows })
    }
}

/// The foes of a nest, each on an open cell of its own while there are enough.
fn nest(object: &Object, map: &Map, floor: &PathGrid) -> Result<Vec<(Breed, Vec2)>> {
    let breed = one_of(object, "foe", Breed::ALL, Breed::name)?;
    let mut cells: Vec<IVec2> = map.cells_in(object.bounds()).collect();
    cells.retain(|&cell| floor.cost(cell) > 0);
    // A generator of its own puts them in the same places in every run.
    let mut rng = Rng::new(cells.len() as u64);
    rng.shuffle(&mut cells);
    let beds = cells.iter().cycle().take(count(object) as usize);
    Ok(beds.map(|&cell| (breed, map.grid.center(cell) + rng.direction() * 2.0)).collect())
}

fn count(object: &Object) -> u32 {
    object.properties.int("count").unwrap_or(1).clamp(0, MAX_FOES_IN_A_NEST) as u32
}

/// The choice that a property names.
fn one_of<T: Copy, const N: usize>(
    object: &Object,
    property: &str,
    choices: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let text = object.properties.text(property).unwrap_or_default().trim();
    let found = choices.into_iter().find(|&choice| name(choice).eq_ignore_ascii_case(text));
    let names = choices.map(name).join(", ");
    found.ok_or_else(|| fault(object, format!("needs a property {property}, one of: {names}")))
}

fn fault(object: &Object, message: String) -> Error {
    Error::new(format!("object {} {message}", object.id))
}
