//! The map and what was found on it.

use crate::Paths;
use engine::prelude::*;
use maps::{Moves, PathGrid};

const NIGHT: Color = Color::hex(0x141a2b);
const FLOOR: Color = Color::hex(0x36466b);
const DIM: Color = Color::hex(0xaab6d3);
const START: Color = Color::hex(0x5fe0a0);
const GOAL: Color = Color::hex(0xff6b81);
/// What the start can see is lit for so many cells.
const SIGHT: i32 = 20;

pub fn picture(grid: &PathGrid) -> Image {
    let size = grid.size().as_uvec2();
    let color =
        |x, y| if grid.cost(ivec2(x as i32, y as i32)) > 0 { FLOOR } else { Color::hex(0x1e2740) };
    Image::from_fn(size.x, size.y, color)
}

/// From cells to the view.
pub fn placement(view: Rect, grid: &PathGrid) -> Affine2 {
    let size = grid.size().as_vec2();
    let scale = ((view.size() - vec2(40.0, 110.0)).max(Vec2::ONE) / size).min_element();
    Affine2::from_scale_angle_translation(
        Vec2::splat(scale),
        0.0,
        view.center() - size * scale / 2.0,
    )
}

pub fn draw(frame: &mut Frame, paths: &Paths) {
    let view = frame.view();
    let placement = placement(view, &paths.grid);
    let scale = placement.matrix2.x_axis.x;
    let middle = |cell: IVec2| placement.transform_point2(cell.as_vec2() + 0.5);
    let [start, goal] = paths.ends;
    frame.clear(NIGHT);
    frame.transform(placement, |frame| {
        let filter = if scale >= 2.0 { Filter::Nearest } else { Filter::Linear };
        frame.sprite(paths.picture, Vec2::ZERO).filter(filter);
        draw_sight(frame, &paths.grid, start);
    });
    for &walker in paths.crowd.iter().flat_map(|crowd| &crowd.1) {
        frame.circle(placement.transform_point2(walker), 2.0).color(Color::hex(0x9ad8ff));
    }
    let found = match &paths.route {
        Some(route) => {
            let points: Vec<_> = route.cells.iter().map(|&cell| middle(cell)).collect();
            frame.polyline(&points).width(2.5).color(Color::GOLD);
            format!("Length {:.2}, found by expanding {} cells", route.cost, route.expanded)
        }
        None => "There is no path".into(),
    };
    for (cell, color) in [(start, START), (goal, GOAL)] {
        frame.circle(middle(cell), 7.5).color(NIGHT);
        frame.circle(middle(cell), 5.5).color(color);
    }

    frame.text(found, vec2(20.0, 28.0)).origin(vec2(0.0, 0.5)).size(20.0).font(Font::BOLD);
    let moves = if paths.moves == Moves::Four { "Four neighbours" } else { "Eight neighbours" };
    frame.text(moves, vec2(view.max.x - 20.0, 28.0)).origin(vec2(1.0, 0.5)).size(16.0).color(DIM);
    let help = "Click: goal    Right click: start    [next] Next search    [crowd] Crowd    [moves] Neighbours";
    frame
        .prompt(help, vec2(view.center().x, view.max.y - 28.0))
        .origin(Vec2::splat(0.5))
        .size(16.0)
        .color(DIM);
}

fn draw_sight(frame: &mut Frame, grid: &PathGrid, eye: IVec2) {
    let offsets = (-SIGHT..=SIGHT).flat_map(|y| (-SIGHT..=SIGHT).map(move |x| ivec2(x, y)));
    for offset in offsets {
        let cell = eye + offset;
        let light = 1.0 - offset.as_vec2().length() / SIGHT as f32;
        if light > 0.0 && grid.cost(cell) > 0 && grid.line_of_sight(eye, cell) {
            frame.rect(Rect::at(cell.as_vec2(), Vec2::ONE)).color(START.alpha(0.4 * light));
        }
    }
}
