//! LDtk's files.

use crate::support::*;
use engine::prelude::*;
use maps::{LayerKind, Levels, Map, Tile, Value};

pub const LEVEL: &str = r##"{"identifier":"Cave","iid":"c1","worldX":-1,"worldY":-1,"pxWid":24,"pxHei":16,
"__bgColor":"#102030","fieldInstances":[{"__identifier":"dark","__type":"Bool","__value":true}],"layerInstances":[
{"__identifier":"Things","__type":"Entities","__gridSize":4,"entityInstances":[
{"__identifier":"Door","iid":"d1","px":[12,16],"__pivot":[0.5,1],"width":8,"height":16,"__tags":["solid"],"fieldInstances":[
{"__identifier":"to","__type":"EntityRef","__value":{"entityIid":"d1"}},
{"__identifier":"way","__type":"Array<Point>","__value":[{"cx":1,"cy":2},null]},
{"__identifier":"key","__type":"LocalEnum.Key","__value":"Gold"},
{"__identifier":"icon","__type":"Tile","__value":{"tilesetUid":1,"x":8,"y":0,"w":16,"h":8}}]}]},
{"__identifier":"Walls","__type":"IntGrid","__gridSize":8,"__cWid":3,"__cHei":2,"layerDefUid":2,"__tilesetDefUid":1,
"intGridCsv":[0,0,2,1,1,0],"autoLayerTiles":[{"px":[4,0],"src":[0,0],"f":0},{"px":[8,0],"src":[8,0],"f":1},
{"px":[0,8],"src":[16,0],"f":0},{"px":[0,8],"src":[24,0],"f":2},{"px":[16,8],"src":[0,0],"f":0,"a":0.5},
{"px":[-8,40],"src":[0,0],"f":0}]}]}"##;

/// A project with some `levels` or `worlds`.
pub fn project(levels: &str) -> String {
    format!(
        r#"{{"defs":{{"layers":[{{"uid":2,"parallaxFactorX":0.25,"intGridValues":[{{"value":2,"identifier":"One_way"}}]}}],
"tilesets":[{{"uid":1,"relPath":"tiles.png","tileGridSize":8,"enumTags":[{{"enumValueId":"Ice","tileIds":[3]}}],
"customData":[{{"tileId":3,"data":"slick"}}]}}]}},{levels}}}"#
    )
}

#[test]
fn stacked_shifted_and_translucent_tiles_keep_their_order() {
    let mut desk = Desk::new("stacked");
    let mut map: Map = desk.open("a.ldtk", project(&format!("\"levels\":[{LEVEL}]"))).unwrap();
    let picture = desk.picture(&map);
    assert_eq!((picture.width(), picture.height()), (24, 16));
    let seen = [(3, 0), (4, 0), (8, 0), (0, 8), (16, 8)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(
        seen,
        [Color::CLEAR, texel(0, 0), texel(15, 0), texel(24, 7), texel(0, 0).alpha(0.5)]
    );

    let top = map.layer("Walls").unwrap().tile(ivec2(0, 1)).unwrap();
    let tags = &map.tile_info(top).unwrap().properties;
    assert_eq!(
        (top, tags.bool("Ice"), tags.text("data")),
        (Tile::new(4).flip(false, true), Some(true), Some("slick"))
    );
    map.layer_mut("Walls").unwrap().set_tile(ivec2(0, 1), None);
    assert_eq!(desk.picture(&map).pixel(0, 8), Color::CLEAR);
}

#[test]
fn entities_have_typed_fields_and_an_int_grid_makes_colliders() {
    let map: Map =
        Desk::new("fields").open("a.ldtk", project(&format!("\"levels\":[{LEVEL}]"))).unwrap();
    let kinds = Vec::from_iter(map.layers().iter().map(|layer| (layer.kind, layer.parallax.x)));
    assert_eq!(kinds, [(LayerKind::IntGrid, 0.75), (LayerKind::Objects, 1.0)]);
    assert_eq!(
        (map.size, map.background, map.properties.bool("dark")),
        (ivec2(3, 2), Some(Color::hex(0x102030)), Some(true))
    );
    let door = map.object("d1").unwrap();
    assert_eq!((&*door.class, door.bounds()), ("Door", Rect::new(8.0, 0.0, 8.0, 16.0)));
    let fields = &door.properties;
    assert_eq!(
        (fields.get("to"), fields.text("key")),
        (Some(&Value::Object("d1".into())), Some("Gold"))
    );
    assert_eq!(fields.get("way"), Some(&Value::List(vec![Value::Cell(ivec2(1, 2)), Value::Null])));
    let Some(&Value::Tile(icon)) = fields.get("icon") else { panic!("{fields:?}") };
    assert_eq!(map.tile_source(icon).unwrap().1, Rect::new(8.0, 0.0, 16.0, 8.0));
    let colliders = map.colliders("Walls").unwrap();
    assert_eq!(
        (colliders.len(), colliders.iter().filter(|it| it.one_way.is_some()).count()),
        (5, 1)
    );
}

#[test]
fn worlds_have_levels_in_files_of_their_own() {
    let mut desk = Desk::new("worlds");
    let separate = r#"{"externalRelPath":"game/Cave.ldtkl","layerInstances":null}"#;
    let hall = LEVEL.replace("Cave", "Hall").replace("c1", "h1");
    let worlds = format!(
        r#""levels":[],"worlds":[{{"identifier":"Up","worldLayout":"LinearHorizontal","levels":[{hall},{separate}]}},
{{"identifier":"Down","worldLayout":"Free","levels":[{}]}}]"#,
        hall.replace("h1", "h2")
    );
    desk.save("game/Cave.ldtkl", LEVEL);
    let levels: Levels = desk.open("game.ldtk", project(&worlds)).unwrap();
    let [cave, hall] = ["Cave", "Down/Hall"].map(|name| levels.get(name).unwrap());
    assert_eq!((cave.position, &*hall.id, hall.position), (vec2(24.0, 0.0), "h2", Vec2::NEG_ONE));
    let alone: Map = desk.test.context().load("game/Cave.ldtkl").unwrap();
    assert!(desk.picture(&alone) == desk.picture(hall));

    desk.save("game/Cave.ldtkl", LEVEL.replace("0,0,2,", ""));
    let error = desk.test.ticks(1).context().load::<Levels>("game.ldtk").unwrap_err();
    assert!(
        error.file().unwrap().ends_with("Cave.ldtkl") && error.place() == Some((10, 14)),
        "{error}"
    );
}

#[test]
fn a_level_finds_a_project_with_a_dot_in_its_name() {
    let mut desk = Desk::new("dotted");
    desk.save("v1.2.ldtk", project(r#""levels":[{"externalRelPath":"v1.2/Cave.ldtkl"}]"#));
    let asset: Map = desk.open("v1.2/Cave.ldtkl", LEVEL).unwrap();
    let file: Map = desk.test.context().load(desk.folder.join("v1.2/Cave.ldtkl")).unwrap();
    assert_eq!([asset.name, file.name], ["Cave"; 2]);
}
