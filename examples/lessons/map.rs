//! Loads a map from the Tiled editor, scrolls along it, and changes its tiles.
//!
//! Controls: the arrows scroll, and a click digs or lays a tile.
//! Needs: the folder `assets/platformer`, and the `maps` crate.

use engine::prelude::*;
use maps::{Map, Tile};

/// The number of a grassy tile in the map's first tile set.
const GRASS: u32 = 16;

pub struct Tour {
    map: Map,
    camera: Smooth<Camera>,
}

impl Game for Tour {
    fn load(cx: &mut Context) -> Result<Self> {
        // This also loads the tile sets and pictures that the file names. LDtk's files work too.
        let map: Map = cx.load("level.tmx")?;
        Ok(Self { map, camera: Smooth::new(Camera::new(vec2(340.0, 270.0))) })
    }

    fn update(&mut self, cx: &mut Context) {
        // In a dev build, each save in the editor shows at once.
        if let Some(map) = cx.reload("level.tmx") {
            self.map = map;
        }
        self.camera.edit(cx, |camera| {
            camera.center += (vec2(20.0, 0.0) + cx.input.direction() * 300.0) * cx.dt;
            camera.confine(self.map.bounds(), cx.view());
        });

        // The pointer goes through the camera into the world, and through the grid to a cell.
        let pointer = self.camera.get().to_world(cx.input.pointer(), cx.view());
        let cell = self.map.grid.cell_at(pointer);
        if cx.input.pressed(Key::MouseLeft)
            && let Ok(ground) = self.map.layer_mut("ground")
        {
            let is_empty = ground.tile(cell).is_none();
            ground.set_tile(cell, if is_empty { Some(Tile::new(GRASS)) } else { None });
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x5a62b8), Color::hex(0xffd2a0));
        // Only the cells in view are looked at, so a large map costs no more than a small one.
        frame.camera(&self.camera.at(frame), |frame| _ = self.map.draw(frame));
        let help = "[<][>] Scroll    Click to dig or to build";
        frame.prompt(help, vec2(160.0, 170.0)).size(8.0).centered();
    }
}

pub fn config() -> Config {
    let assets = engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer");
    Config::new("Map").assets(assets).size(320.0, 180.0).scale(Scale::Integer).window(960, 540)
}

fn main() -> ExitCode {
    engine::run::<Tour>(config())
}
