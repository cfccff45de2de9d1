//! Searches on a grid: a shortest path, a flow field that leads a crowd, and line of sight. The map
//! is one of the Moving AI benchmarks', or a cave.
//!
//! ```sh
//! cargo run --example paths
//! cargo run --example paths -- maze.map --scenario maze.map.scen --print
//! ```

mod movingai;
#[cfg(test)]
mod tests;
mod view;

use engine::prelude::*;
use maps::{FlowField, Moves, PathGrid, Route};
use std::path::PathBuf;

const WALKERS: usize = 300;
/// A walker's speed, in widths of the map a second.
const SPEED: f32 = 0.12;

#[derive(Clone)]
struct Paths {
    grid: PathGrid,
    moves: Moves,
    /// The start and the goal.
    ends: [IVec2; 2],
    scenario: Vec<[IVec2; 2]>,
    /// How many of the scenario's searches have been shown.
    shown: usize,
    route: Option<Route>,
    /// While the crowd is out: the field that leads it, and where each walker is, in cells.
    crowd: Option<(FlowField, Vec<Vec2>)>,
    /// The walls, a pixel to a cell.
    picture: Texture,
}

impl Game for Paths {
    fn load(cx: &mut Context) -> Result<Self> {
        let grid = match cx.option::<PathBuf>("MAP")? {
            Some(path) => cx.read(path, movingai::map)?,
            None => cave(),
        };
        let moves = if cx.flag("four") { Moves::Four } else { Moves::Eight };
        let scenario = match cx.option::<PathBuf>("scenario")? {
            Some(path) => cx.read(path, |text| movingai::scenario(text, grid.size()))?,
            None if cx.flag("print") => return Err(Error::usage("--print needs a --scenario")),
            None => Vec::new(),
        };
        if cx.flag("print") {
            cx.print_and_quit(|out| {
                for &[from, to] in &scenario {
                    let route = grid.path(from, to, moves);
                    writeln!(out, "{:.8}", route.map_or(f64::INFINITY, |route| route.cost))?;
                }
                Ok(())
            })?;
        }
        cx.bind("next", &[Key::Space, Key::PadA]);
        cx.bind("crowd", &[Key::C, Key::PadX]);
        cx.bind("moves", &[Key::M, Key::PadY]);
        let picture = cx.add(view::picture(&grid));
        let ends = [IVec2::ZERO; 2];
        let mut paths =
            Self { grid, moves, ends, scenario, shown: 0, route: None, crowd: None, picture };
        paths.choose_ends(cx);
        paths.search();
        Ok(paths)
    }

    fn update(&mut self, cx: &mut Context) {
        let before = (self.ends, self.moves);
        let pointed =
            view::placement(cx.view(), &self.grid).inverse().transform_point2(cx.input.pointer());
        let cell = pointed.floor().as_ivec2();
        for (end, button) in self.ends.iter_mut().zip([Key::MouseRight, Key::MouseLeft]) {
            if cx.input.held(button) && self.grid.cost(cell) > 0 {
                *end = cell;
            }
        }
        if cx.input.pressed("next") {
            self.choose_ends(cx);
        }
        if cx.input.pressed("moves") {
            self.moves = if self.moves == Moves::Four { Moves::Eight } else { Moves::Four };
        }
        if before != (self.ends, self.moves) {
            self.search();
        }
        if cx.input.pressed("crowd") && self.crowd.is_some() {
            self.crowd = None;
        } else if cx.input.pressed("crowd") {
            let walkers = (0..WALKERS).map(|_| wander(&self.grid, &mut cx.rng)).collect();
            self.crowd = Some((self.grid.flow_field(&self.ends[1..], self.moves), walkers));
        }
        self.walk(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        view::draw(frame, self);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.ends, self.crowd.as_ref().map(|crowd| &crowd.1)));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("length", self.route.as_ref().map_or(f64::INFINITY, |route| route.cost));
    }
}

impl Paths {
    /// Takes the scenario's next search, or the longest of a few random ones.
    fn choose_ends(&mut self, cx: &mut Context) {
        if self.scenario.is_empty() {
            let mut tries = Vec::new();
            for _ in 0..20 {
                tries
                    .push([open_cell(&self.grid, &mut cx.rng), open_cell(&self.grid, &mut cx.rng)]);
            }
            let worth = |&[from, to]: &[IVec2; 2]| {
                (self.grid.connects(from, to), from.distance_squared(to))
            };
            self.ends = tries.into_iter().max_by_key(worth).unwrap_or_default();
        } else {
            self.ends = self.scenario[self.shown % self.scenario.len()];
            self.shown += 1;
        }
    }

    fn search(&mut self) {
        let [from, to] = self.ends;
        self.route = self.grid.path(from, to, self.moves);
        if let Some((field, _)) = &mut self.crowd {
            *field = self.grid.flow_field(&[to], self.moves);
        }
    }

    /// Each walker heads for the cell that the field names. One with nowhere to go starts afresh.
    fn walk(&mut self, cx: &mut Context) {
        let Some((field, walkers)) = &mut self.crowd else { return };
        let stride = (SPEED * self.grid.size().max_element() as f32 * cx.dt).min(1.0);
        for walker in walkers {
            *walker = match field.next_cell(walker.floor().as_ivec2()) {
                Some(next) => walker.move_towards(next.as_vec2() + 0.5, stride),
                None => wander(&self.grid, &mut cx.rng),
            };
        }
    }
}

/// A random open cell, unless the map is all but solid.
fn open_cell(grid: &PathGrid, rng: &mut Rng) -> IVec2 {
    let size = grid.size();
    let mut tries = (0..100).map(|_| ivec2(rng.range(0..size.x), rng.range(0..size.y)));
    tries.find(|&cell| grid.cost(cell) > 0).unwrap_or_default()
}

fn wander(grid: &PathGrid, rng: &mut Rng) -> Vec2 {
    open_cell(grid, rng).as_vec2() + vec2(rng.range(0.2..0.8), rng.range(0.2..0.8))
}

/// Noise, smoothed by letting each cell become what most of those around it are.
fn cave() -> PathGrid {
    let mut rng = Rng::new(3);
    let mut grid = PathGrid::new(ivec2(110, 52), |_| rng.chance(0.56).into());
    for _ in 0..4 {
        let around =
            |cell| (0..9).map(|step| grid.cost(cell + ivec2(step % 3, step / 3) - 1)).sum::<u8>();
        grid = PathGrid::new(grid.size(), |cell| (around(cell) >= 5).into());
    }
    grid
}

fn config() -> Config {
    Config::new("Paths")
        .scale(Scale::Expand)
        .argument("MAP", "A map of the Moving AI benchmarks")
        .option("scenario", "FILE", "Take starts and goals from this Moving AI scenario")
        .flag("print", "Print the length of each of the scenario's paths, and quit")
        .flag("four", "Take no diagonal steps")
        .snapshots::<Paths>()
}

fn main() -> ExitCode {
    engine::run::<Paths>(config())
}
