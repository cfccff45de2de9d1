//! The scene `map`, for Carom and raylib: four full layers of tiles under a camera that circles.

/// The side of a tile, in pixels.
pub const TILE: i32 = 16;
pub const LAYERS: i32 = 4;
/// The tile sheet is a square of this many tiles a side.
pub const SHEET_COLUMNS: i32 = 16;
pub const SHEET_SIDE: i32 = SHEET_COLUMNS * TILE;

/// The sheet as RGBA. It is half clear, so that every layer shows.
pub fn sheet_pixels() -> Vec<u8> {
    let pixel = |index| [(index % SHEET_SIDE) as u8, (index / SHEET_SIDE) as u8, 0, 128];
    (0..SHEET_SIDE * SHEET_SIDE).flat_map(pixel).collect()
}

/// Which tile of the sheet a cell holds, from 0. Neighbours differ, and so do layers.
pub fn tile(x: i32, y: i32, layer: i32) -> i32 {
    (x * 7 + y * 13 + layer * 29) % (SHEET_COLUMNS * SHEET_COLUMNS)
}

/// The whole pixel that the camera looks at, over a map of `side` cells a side.
pub fn camera(side: usize, seconds: f32) -> [f32; 2] {
    let middle = side as f32 * TILE as f32 / 2.0;
    [seconds.cos(), seconds.sin()].map(|way| (middle + way * 300.0).floor())
}
