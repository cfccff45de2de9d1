//! The crypt's plan.

use engine::prelude::*;

/// `#` is a wall, `*` a brazier and `u` an urn. The explorers start at `1` and `2`.
const PLAN: [&[u8; 26]; 16] = [
    b"##########################",
    b"#u.......####..........uu#",
    b"#........####...#....#...#",
    b"#..#..#..................#",
    b"#....*.............*.....#",
    b"#.1......####............#",
    b"#..#..#..####...#....#...#",
    b"#........####.2.........u#",
    b"#uu......#######..########",
    b"####..##########..########",
    b"#.........u###...........#",
    b"#..........###..#..u..#..#",
    b"#...#..*...........*.....#",
    b"#..........###..#.....#..#",
    b"#u.........###u..........#",
    b"##########################",
];
pub const TILE: f32 = 16.0;
pub const BOUNDS: Rect = Rect::new(0.0, 0.0, 26.0 * TILE, 16.0 * TILE);
/// The height of a wall's front, which shows where there is floor below it.
pub const FRONT: f32 = 8.0;

pub fn cells() -> impl Iterator<Item = IVec2> {
    (0..16).flat_map(|row| (0..26).map(move |column| ivec2(column, row)))
}

fn letter(cell: IVec2) -> u8 {
    let row = PLAN.get(cell.y as usize);
    row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or(b'#')
}

pub fn is_wall(cell: IVec2) -> bool {
    letter(cell) == b'#'
}

/// Where the things of one kind stand.
pub fn find(wanted: u8) -> impl Iterator<Item = Vec2> {
    let cells = cells().filter(move |&cell| letter(cell) == wanted);
    cells.map(|cell| cell.as_vec2() * TILE + vec2(8.0, 12.0))
}

/// What casts shadows: each wall but for its front, which the light may reach.
pub fn obstacles() -> impl Iterator<Item = Rect> {
    cells().filter(|&cell| is_wall(cell)).map(|cell| {
        let height = if is_wall(cell + IVec2::Y) { TILE } else { TILE - FRONT };
        Rect::at(cell.as_vec2() * TILE, vec2(TILE, height))
    })
}

/// Takes a step, one axis at a time, so that a wall in the way turns it aside.
pub fn walk(mut feet: Vec2, step: Vec2) -> Vec2 {
    let corners = [vec2(-4.0, -4.0), vec2(4.0, -4.0), vec2(-4.0, 0.0), vec2(4.0, 0.0)];
    for step in [step.with_y(0.0), step.with_x(0.0)] {
        let blocked = |&corner: &Vec2| is_wall(((feet + step + corner) / TILE).floor().as_ivec2());
        if !corners.iter().any(blocked) {
            feet += step;
        }
    }
    feet
}
