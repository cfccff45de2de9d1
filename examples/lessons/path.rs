//! Finds the shortest path across a grid with A*, and walks along it.
//!
//! Controls: click a cell to go there.
//! Needs: the `maps` crate.

use engine::prelude::*;
use maps::{Moves, PathGrid};

const CELLS: IVec2 = ivec2(24, 12);
const SIDE: f32 = 40.0;

pub struct Maze {
    grid: PathGrid,
    /// The cells that are left to walk. The first is where the walker stands.
    route: Vec<IVec2>,
    step: Timer,
}

fn center(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * SIDE
}

impl Game for Maze {
    fn load(cx: &mut Context) -> Result<Self> {
        // Each cell has a cost to cross. A cost of 0 is a wall, and the first column has none.
        let cost = |cell: IVec2| if cell.x > 0 && cx.rng.chance(0.28) { 0 } else { 1 };
        let grid = PathGrid::new(CELLS, cost);
        Ok(Self { grid, route: vec![ivec2(0, 6)], step: Timer::every(0.25) })
    }

    fn update(&mut self, cx: &mut Context) {
        if self.step.tick(cx) && self.route.len() > 1 {
            self.route.remove(0);
        }
        let goal = if cx.input.pressed(Key::MouseLeft) {
            (cx.input.pointer() / SIDE).as_ivec2()
        } else if self.route.len() == 1 {
            // With nowhere to go, it picks a cell at the far side.
            let x = if self.route[0].x < CELLS.x / 2 { CELLS.x - 1 } else { 0 };
            ivec2(x, cx.rng.range(0..CELLS.y))
        } else {
            return;
        };
        // There is no path to a wall, or to a cell that walls shut in.
        if let Some(route) = self.grid.path(self.route[0], goal, Moves::Eight) {
            self.route = route.cells;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x12142a));
        for index in 0..CELLS.x * CELLS.y {
            let cell = ivec2(index % CELLS.x, index / CELLS.x);
            let color = Color::hex(if self.grid.cost(cell) == 0 { 0x6a64b8 } else { 0x1e2240 });
            frame.rect(Rect::centered(center(cell), Vec2::splat(36.0))).rounded(7.0).color(color);
        }
        let points: Vec<Vec2> = self.route.iter().map(|&cell| center(cell)).collect();
        frame.polyline(&points).width(8.0).join(Join::Round).color(Color::hex(0x4ecdc4));
        frame.circle(points[points.len() - 1], 13.0).color(Color::hex(0xff6b6b));
        frame.circle(points[0], 16.0).color(Color::hex(0xffc857));
        frame.text("Click a cell to go there", vec2(480.0, 508.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Path")
}

fn main() -> ExitCode {
    engine::run::<Maze>(config())
}
