//! Maps in a running game: changes, snapshots, saves in the editor, and replays.

use crate::support::*;
use engine::{Harness, prelude::*};
use maps::{Map, Tile};

#[test]
fn a_snapshot_of_a_large_map_shares_all_but_what_changes() {
    let mut map = Desk::new("snapshot").map("1");
    let layer = map.layer_mut("ground").unwrap();
    for index in 0..128 * 128 {
        layer.set_tile(ivec2(index % 128, index / 128) * 32, Tile::new(1));
    }
    let cell = IVec2::splat(2048);
    let mut snapshot = None;
    let memory = allocation_counter::measure(|| {
        snapshot = Some(map.clone());
        map.layer_mut("ground").unwrap().set_tile(cell, Tile::new(2));
    });
    assert!(memory.bytes_total < 20_000, "{memory:?}");
    let tiles = [snapshot.unwrap(), map].map(|map| map.layer("ground").unwrap().tile(cell));
    assert_eq!(tiles, [1, 2].map(|id| Some(Tile::new(id))));
}

#[derive(Clone)]
struct Cave(Map);

impl Cave {
    fn state(&self) -> (u32, &str) {
        let tile = self.0.layer("ground").unwrap().tile(IVec2::ZERO).unwrap();
        (tile.id(), &self.0.tilesets().next().unwrap().1.name)
    }
}

impl Game for Cave {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.load("a.tmx").map(Self)
    }

    fn update(&mut self, cx: &mut Context) {
        if !cx.input.held(Key::P)
            && let Some(map) = cx.reload("a.tmx")
        {
            self.0 = map;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.state());
    }
}

#[test]
fn saves_of_a_map_and_its_tile_set_survive_a_pause_a_rewind_and_a_resume() {
    let desk = Desk::new("saves");
    // Each save has another length, in case the file system's clock is coarse.
    let save_map = |id: usize| {
        let ground = layer(&format!("encoding=\"csv\">{id},0,0,0,0,0{}", " ".repeat(id)));
        desk.save("a.tmx", tmx("", &format!(r#"<tileset firstgid="1" source="t.tsx"/>{ground}"#)));
    };
    let save_set = |name: &str| desk.save("t.tsx", TILESET.replace("\"t\"", &format!("{name:?}")));
    save_map(1);
    save_set("a");
    let run = desk.folder.join("run");
    let arguments = ["--assets", desk.folder.to_str().unwrap(), "--resume", run.to_str().unwrap()];
    let start =
        || Harness::<Cave>::new(Config::new("Cave").snapshots::<Cave>(), &arguments).unwrap();
    let mut test = start();
    let source = test.game.0.tile_source(Tile::new(1));

    save_set("bb");
    assert_eq!(test.ticks(100).press(Key::P).ticks(1).reload().ticks(100).game.state(), (1, "a"));
    assert_eq!(test.release(Key::P).ticks(100).game.state(), (1, "bb"));
    desk.save("a.tmx", "<map");
    assert_eq!((test.reload().draw().len(), test.game.state()), (1, (1, "bb")));
    save_map(2);
    assert_eq!((test.reload().draw().len(), test.game.state()), (0, (2, "bb")));
    assert_eq!(test.game.0.tile_source(Tile::new(1)), source);

    // What is on disk is taken up again after going back to before it was saved.
    assert_eq!(test.rewind(250).game.state(), (1, "a"));
    assert_eq!(test.ticks(1).assert_replays().game.state(), (2, "bb"));
    // A recording is written out once a second.
    test.ticks(60);
    drop(test);
    save_set("ccc");
    let mut test = start();
    assert_eq!(test.game.state(), (2, "bb"));
    assert_eq!(test.ticks(1).game.state(), (2, "ccc"));
    std::fs::remove_file(desk.folder.join("a.tmx")).unwrap();
    test.assert_replays();
}
