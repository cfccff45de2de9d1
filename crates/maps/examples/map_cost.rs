//! What four full layers of 16-pixel tiles add to a frame's CPU time at 1280×720, upload included.
//!
//! `cargo run --release -p maps --example map_cost`

use engine::{Harness, prelude::*};
use maps::{Grid, LayerKind, Map, Orientation, Tile, Tileset};

const FRAMES: usize = 41;

struct Scroll(Map);

impl Game for Scroll {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self(Map::new(Grid::new(Orientation::Orthogonal, Vec2::splat(16.0)), IVec2::ZERO)))
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let drift = Vec2::from_angle(frame.time()) * 300.0;
        frame
            .camera(&Camera::new(self.0.bounds().center() + drift), |frame| _ = self.0.draw(frame));
        // With this, the frame without a map has a draw call too.
        frame.rect(Rect::new(0.0, 0.0, 4.0, 4.0));
    }
}

fn main() -> Result<()> {
    let mut test = Harness::<Scroll>::new(Config::new("Scroll").size(1280.0, 720.0), &[])?;
    let empty = test.game.0.clone();
    let cx = test.context();
    let texture = cx.add(Image::from_fn(256, 256, |x, y| Color::rgba(x as u8, y as u8, 0, 128)));
    let maps = [0, 128, 4096].map(|side| {
        let mut map = empty.clone();
        map.size = IVec2::splat(side);
        map.add_tileset(Tileset::new(&cx.assets, texture, Vec2::splat(16.0), 0.0, 0.0));
        for _ in 0..4 {
            let layer = map.add_layer("tiles", LayerKind::Tiles);
            for index in 0..side * side {
                layer.set_tile(ivec2(index % side, index / side), Tile::new(cx.rng.range(1..257)));
            }
        }
        map
    });
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..FRAMES {
        for (map, times) in maps.iter().zip(&mut times) {
            test.game.0 = map.clone();
            // The frame before decides what is in the cache, so it is of the same map.
            test.ticks(1).image()?;
            test.ticks(1).image()?;
            times.push([test.stats().record_ms, test.stats().cpu_ms]);
        }
    }
    for (map, times) in maps.iter().zip(&mut times) {
        let [record, cpu] = [0, 1].map(|part| {
            times.sort_by(|a, b| a[part].total_cmp(&b[part]));
            times[FRAMES / 2][part]
        });
        println!("{0}×{0} cells: {record:.3} ms in `draw`, {cpu:.3} ms in all", map.size.x);
    }
    Ok(())
}
