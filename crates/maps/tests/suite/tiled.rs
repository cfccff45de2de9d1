//! Tiled's files.

use crate::support::*;
use base64::Engine;
use engine::prelude::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use maps::{Figure, Levels, Map, Tile, Value};
use std::io::Read;

pub fn base64(mut bytes: impl Read) -> String {
    let mut all = Vec::new();
    bytes.read_to_end(&mut all).unwrap();
    base64::engine::general_purpose::STANDARD.encode(all)
}

pub fn zstd(bytes: impl Read) -> String {
    base64(
        &ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)[..],
    )
}

#[test]
fn every_encoding_gives_the_same_tiles_however_the_file_was_saved() {
    let gids = [1, 0, 0x8000_0002_u32, 0x6000_0003, 0, 4];
    let bytes = &gids.map(u32::to_le_bytes).concat()[..];
    let csv = gids.map(|gid| gid.to_string()).join(",\n");
    let packed = [
        ("", base64(bytes)),
        ("zlib", base64(ZlibEncoder::new(bytes, Compression::fast()))),
        ("gzip", base64(GzEncoder::new(bytes, Compression::fast()))),
        ("zstd", zstd(bytes)),
    ];
    let xml = |data: String| tmx("", &[TILESET, &layer(&data)].concat());
    let json = |data: String| {
        format!(
            r#"{{"width":3,"height":2,"tilewidth":8,"tileheight":8,
"tilesets":[{{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"tiles.png"}}],
"layers":[{{"type":"tilelayer","name":"ground","width":3,"height":2,{data}}}]}}"#
        )
    };
    let mut files =
        vec![xml(format!("encoding=\"csv\">\n{csv}\n")), json(format!("\"data\":[{csv}]"))];
    files.push(xml(format!(">{}", gids.map(|gid| format!("<tile gid=\"{gid}\"/>")).concat())));
    for (compression, text) in packed {
        files.push(xml(format!("encoding=\"base64\" compression=\"{compression}\">\n {text}\n")));
        let text = text.replace('/', "\\/");
        files.push(json(format!(
            r#""encoding":"base64","compression":"{compression}","data":"{text}""#
        )));
    }
    let wanted = [
        (ivec2(0, 0), Tile::new(1)),
        (ivec2(2, 0), Tile::new(2).flip(true, false)),
        (ivec2(0, 1), Tile::new(3).transpose().flip(false, true)),
        (ivec2(2, 1), Tile::new(4)),
    ];
    let mut desk = Desk::new("encodings");
    for file in files
        .iter()
        .flat_map(|file| [file.clone(), format!("\u{feff}\n{}", file.replace('\n', " \r\n"))])
    {
        let map: Map = desk.open("a.map", &file).unwrap();
        assert_eq!(Vec::from_iter(map.layer("ground").unwrap().tiles()), wanted, "{file}");
        assert_eq!(map.warnings(), []);
    }
}

#[test]
fn an_infinite_map_reaches_below_zero() {
    let chunks = r#"encoding="csv"><chunk x="-17" y="-1" width="2" height="1">1,2</chunk><chunk x="40" y="3" width="1" height="1">3</chunk>"#;
    let mut desk = Desk::new("infinite");
    let map: Map =
        desk.open("a.tmx", tmx(r#"infinite="1""#, &[TILESET, &layer(chunks)].concat())).unwrap();
    assert_eq!((map.first_cell, map.size), (ivec2(-32, -16), ivec2(80, 32)));
    assert_eq!(map.layer("ground").unwrap().tile(ivec2(-16, -1)), Some(Tile::new(2)));
    assert_eq!(desk.picture(&map).pixel(16 * 8, 15 * 8), texel(8, 0));
}

#[test]
fn objects_take_from_their_templates_and_tiles_in_the_files_order() {
    let mut desk = Desk::new("templates");
    let tile = r#"<tile id="2" type="chest"><properties><property name="weight" type="float" value="2.5"/></properties></tile>"#;
    desk.save("sets/t.tsx", format!(r#"<tileset tilewidth="8" tileheight="8"><image source="..\tiles.png"/>{tile}</tileset>"#));
    desk.save(
        "sets/box.tj",
        r#"{"type":"template","tileset":{"firstgid":7,"source":"t.tsx"},"object":{"gid":9,"name":"box","rotation":90,
"properties":[{"name":"gold","type":"int","value":1},{"name":"map","type":"file","value":"inside.tmx"},
{"name":"lock","type":"class","value":{"pins":3,"angle":0.5,"key":{"cut":"a"}}}]}}"#,
    );
    let body = r##"<tileset firstgid="20" source="../sets/t.tsx"/><objectgroup>
<object id="4" template="../sets/box.tj" x="3" y="9"><properties><property name="zest">two
lines</property><property name="gold" type="int" value="7"/><property name="door" type="object" value="5"/>
<property name="glow" type="color" value="#80ff0000"/><property name="unset" type="color" value=""/>
<property name="steps" type="list"><item type="bool" value="true"/><item value="x"/></property></properties></object>
<object id="5" class="sign" width="30" height="9"><text halign="right" bold="1">A &amp; B</text></object></objectgroup>"##;
    let map: Map = desk.open("maps/a.tmx", tmx("", body)).unwrap();
    let chest = map.object("4").unwrap();
    assert_eq!((&*chest.name, &*chest.class, chest.tile), ("box", "chest", Some(Tile::new(22))));
    assert_eq!((chest.bounds(), map.tilesets().count()), (Rect::new(3.0, 9.0, 8.0, 8.0), 1));
    let all = &chest.properties;
    let names = ["zest", "gold", "door", "glow", "unset", "steps", "map", "lock", "weight"];
    assert_eq!(Vec::from_iter(all.iter().map(|entry| entry.0)), names);
    assert_eq!(
        (all.text("zest"), all.int("gold"), all.float("weight")),
        (Some("two\nlines"), Some(7), Some(2.5))
    );
    assert_eq!(
        (all.color("glow"), all.get("unset")),
        (Some(Color::rgba(255, 0, 0, 128)), Some(&Value::Null))
    );
    assert_eq!(
        all.get("steps"),
        Some(&Value::List(vec![Value::Bool(true), Value::Text("x".into())]))
    );
    assert_eq!(all.get("map"), Some(&Value::File("sets/inside.tmx".into())));
    let Some(Value::Class(lock)) = all.get("lock") else { panic!("{all:?}") };
    assert_eq!(
        (lock.int("pins"), lock.float("angle"), lock.iter().count()),
        (Some(3), Some(0.5), 3)
    );
    let Some(Value::Object(door)) = all.get("door") else { panic!("{all:?}") };
    let Figure::Text(text) = &map.object(door).unwrap().figure else { panic!("{map:?}") };
    assert_eq!((&*text.text, text.bold, text.align), ("A & B", true, Vec2::X));
}

#[test]
fn image_layers_repeat_and_widen_the_picture_and_a_colour_may_be_clear() {
    let body = r#"<imagelayer offsetx="-3" offsety="20" repeatx="1"><image source="tiles.png" trans="2000c8"/></imagelayer>"#;
    let mut desk = Desk::new("image");
    let map: Map = desk.open("a.tmx", tmx("", body).replace("width=\"3\"", "width=\"9\"")).unwrap();
    let picture = desk.picture(&map);
    assert_eq!((picture.width(), picture.height()), (75, 36));
    assert_eq!([35, 36].map(|x| picture.pixel(x, 20)), [texel(3, 0), Color::CLEAR]);
}

#[test]
fn a_world_places_its_maps() {
    let mut desk = Desk::new("world");
    desk.save("a.tmx", tmx("", TILESET));
    desk.save("deep/b.tmx", tmx("", ""));
    let world = r#"{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"deep/b.tmx","x":24,"y":-8}],"type":"world"}"#;
    let levels: Levels = desk.open("all.world", world).unwrap();
    assert_eq!((levels.all().len(), levels.get("b").unwrap().position), (2, vec2(24.0, -8.0)));
    assert!(levels.get("c").unwrap_err().to_string().contains(r#"["a", "b"]"#));
}

#[test]
fn what_is_not_supported_is_named() {
    let body = format!(
        "{TILESET}\n{}\n<imagelayer mode=\"overlay\"><image source=\"gone.png\"/></imagelayer>\n<hologram/>",
        layer(r#"encoding="csv">0,0,0,0,9,9"#)
    );
    let map: Map = Desk::new("warnings").open("a.tmx", tmx("", &body)).unwrap();
    let wanted =
        [(1, "`hologram` of a map"), (3, "tile 9, at [1, 1]"), (4, "`overlay`"), (4, "gone.png")];
    assert_eq!(map.warnings().len(), wanted.len(), "{:?}", map.warnings());
    for (warning, (line, words)) in map.warnings().iter().zip(wanted) {
        assert!(
            warning.to_string().contains(words) && warning.place().unwrap().0 == line,
            "{warning}"
        );
        assert!(warning.file().unwrap().ends_with("a.tmx"));
    }
}

#[test]
fn a_bad_file_gets_an_error_that_names_it_and_the_place_and_costs_little() {
    let zeros = || std::io::repeat(0).take(30 << 20);
    let bomb = base64(ZlibEncoder::new(zeros(), Compression::fast()));
    let groups = format!("{}{}", "<group>".repeat(5000), "</group>".repeat(5000));
    let huge = r#"<layer width="99999" height="99999"><data encoding="csv">1</data></layer>"#;
    let cases = [
        (layer(r#"encoding="csv">1,2,3"#), "need 6 tiles, but there are 3"),
        (layer(r#"encoding="csv">1,x,3"#), "tile 2 is `x`"),
        (layer(r#"encoding="base64">!!"#), "base64 is damaged"),
        (layer(r#"encoding="base64" compression="lzma">AAAA"#), "`lzma`"),
        (layer(&format!(r#"encoding="base64" compression="zlib">{bomb}"#)), "there are more"),
        (
            layer(&format!(r#"encoding="base64" compression="zstd">{}"#, zstd(zeros()))),
            "there are more",
        ),
        (huge.into(), "too many cells"),
        (groups, "too many groups"),
        (r#"<layer opacity="NaN"/>"#.into(), "`opacity` cannot be `NaN`"),
        (TILESET.replace("tiles.png", "gone.png"), "gone.png"),
        (TILESET.replace("\"1\"", "\"99999999\""), "too many tiles"),
        ("<layer></group>".into(), "XML is damaged"),
    ];
    let mut desk = Desk::new("bad");
    for (body, words) in cases {
        desk.save("a.tmx", tmx("", &body));
        desk.test.ticks(1);
        let mut error = None;
        let memory =
            allocation_counter::measure(|| error = desk.test.context().load::<Map>("a.tmx").err());
        let error = error.expect(words);
        assert!(
            error.to_string().contains(words) && error.file().unwrap().ends_with("a.tmx"),
            "{error}"
        );
        assert!(error.place().unwrap().0 == 2 && memory.bytes_max < 8 << 20, "{error} {memory:?}");
    }
}

#[test]
fn references_in_a_circle_are_refused() {
    let mut desk = Desk::new("circle");
    desk.save(
        "a.tx",
        r#"<template><tileset firstgid="1" source="./t.tsx"/><object gid="1"/></template>"#,
    );
    desk.save("t.tsx", r#"<tileset><tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>"#);
    let map = desk.open::<Map>("a.tmx", tmx("", r#"<tileset firstgid="1" source="t.tsx"/>"#));
    let world = desk.open::<Map>("a.world", r#"{"maps":[{"fileName":"sub/../a.world"}]}"#);
    for (error, file) in [(map.unwrap_err(), "a.tx"), (world.unwrap_err(), "a.world")] {
        assert!(
            error.to_string().contains("circle") && error.file().unwrap().ends_with(file),
            "{error}"
        );
        assert!(error.place().is_some(), "{error}");
    }
}
