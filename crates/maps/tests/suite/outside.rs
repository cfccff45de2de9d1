//! Other people's files, against the editors' own renderings.

use crate::support::*;
use engine::prelude::*;
use maps::{LayerKind, Levels, Map};
use std::path::{Path, PathBuf};

fn data(path: &str) -> PathBuf {
    let folder = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA names the data folder");
    Path::new(&folder).join("content").join(path)
}

fn image(path: &Path) -> Image {
    Image::decode(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_tiled_maps_look_as_in_tiled() {
    let mut desk = Desk::new("outside-tiled");
    let folders = ["made", "rs", "sticker-knight"].map(|name| data("tiled").join(name));
    let files =
        folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|it| it.unwrap().path());
    let mut faults = Vec::new();
    let mut compared = 0;
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "tmx")) {
        let map: Map = desk.test.context().load(&path).unwrap();
        assert_eq!(map.warnings(), []);
        if !path.with_extension("tmj").exists() {
            continue;
        }
        let json: Map = desk.test.context().load(path.with_extension("tmj")).unwrap();
        assert_eq!(json.warnings(), []);
        for (a, b) in map.layers().iter().zip(json.layers()) {
            assert!(a == b, "{a:?}\n{b:?}");
        }
        // tmxrasterizer smooths what is turned or scaled, and its version 1.8 reads no templates.
        let share = match &*map.name {
            "hex-rotated" => 0.05,
            "sandbox" => 0.015,
            "tiled_object_template" => 0.6,
            _ => 0.0,
        };
        for (frame, ending) in
            ["expected.png", "expected-150ms.png", "expected-375ms.png"].into_iter().enumerate()
        {
            if frame == 0 || map.name == "animated" {
                let picture = map.to_image(&desk.test.context().assets, frame).unwrap();
                let wrong = differing(&picture, &image(&path.with_extension(ending)), 3);
                if wrong as f32 > share * picture.pixels().len() as f32 {
                    faults.push(format!(
                        "{} {frame}: {wrong} of {}",
                        map.name,
                        picture.pixels().len()
                    ));
                }
                compared += 1;
            }
        }
    }
    assert_eq!((faults, compared), (vec![], 19));
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_ldtk_levels_look_and_count_as_in_ldtk() {
    let mut desk = Desk::new("outside-ldtk");
    let check = |desk: &mut Desk, map: &Map, path: String, levels| {
        let mut map = map.clone();
        for layer in map.layers_mut() {
            layer.visible &= matches!(layer.kind, LayerKind::Tiles | LayerKind::IntGrid);
        }
        assert_eq!(differing(&desk.picture(&map), &image(&data(&path)), levels), 0, "{path}");
    };
    let table = std::fs::read_to_string(data("ldtk/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 8);
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let levels: Levels =
            desk.test.context().load(data(&format!("ldtk/samples/{}.ldtk", row[0]))).unwrap();
        let map = levels.get(row[1]).unwrap();
        let visible = map.layers().iter().filter(|layer| layer.visible);
        let tiles: usize = visible.map(|layer| layer.tiles().count()).sum();
        let values: usize = map.layers().iter().map(|layer| layer.values().count()).sum();
        assert_eq!([tiles, map.objects().count(), values].map(|count| count.to_string()), row[6..]);
        check(&mut desk, map, format!("ldtk/samples/expected/{}.{}.png", row[0], row[1]), 3);
    }
    let levels: Levels = desk.test.context().load(data("ldtk/export/levelBgs.ldtk")).unwrap();
    assert_eq!((levels.all().len(), levels.all()[0].warnings().len()), (4, 2));
    for map in levels.all() {
        check(&mut desk, map, format!("ldtk/export/levelBgs/png/{}__Collisions.png", map.name), 0);
    }
    let levels: Levels =
        desk.test.context().load(data("ldtk/samples/SeparateLevelFiles.ldtk")).unwrap();
    assert_eq!(Vec::from_iter(levels.all().iter().map(|map| map.layers().len())), [1; 3]);
}
