//! From layers to `physics`.

use crate::support::*;
use engine::prelude::*;
use maps::{Grid, LayerKind, Map, Orientation, Piece, Solid, Stagger, Tile};
use physics::{ALL_LAYERS, Collider, Scene};

fn segments(colliders: &[Collider]) -> Vec<[i32; 4]> {
    let ends = |collider: &Collider| {
        let &[a, b] = collider.shape.points() else { panic!("{collider:?}") };
        [a.x, a.y, b.x, b.y].map(|x| x as i32)
    };
    let mut all: Vec<_> = colliders.iter().map(ends).collect();
    all.sort();
    all
}

/// The y at which a ray down from above the map meets something.
fn ground(colliders: &[Collider], x: f32) -> Option<f32> {
    let mut scene = Scene::new();
    colliders.iter().for_each(|&collider| _ = scene.insert(collider).unwrap());
    let hit = scene.raycast(vec2(x, -100.0), Vec2::Y * 300.0, ALL_LAYERS);
    hit.map(|hit| (hit.point.y * 10.0).round() / 10.0)
}

#[test]
fn solid_tiles_make_one_outline_with_its_holes() {
    let mut map = Desk::new("outline").map("111 1.1 121");
    map.layer_mut("ground").unwrap().offset = vec2(100.0, 0.0);
    let outer = [[100, 0, 124, 0], [100, 24, 100, 0], [124, 0, 124, 24], [124, 24, 100, 24]];
    let inner = [[108, 8, 108, 16], [108, 16, 116, 16], [116, 8, 108, 8], [116, 16, 116, 8]];
    let mut all = [outer, inner].concat();
    all.sort();
    assert_eq!(segments(&map.colliders("ground").unwrap()), all);
    assert!(map.colliders("floor").unwrap_err().to_string().contains(r#"it has ["ground"]"#));
}

#[test]
fn tile_shapes_flip_and_merge_and_planks_are_one_way() {
    let tiles = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/>
<tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-4 8,0"/></object></objectgroup></tile>
<tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
<tile id="3"><properties><property name="solid" type="bool" value="false"/></properties></tile></tileset>"#;
    let text = tmx("", &[tiles, &layer(r#"encoding="csv">3,3,4, 2,1,2147483650"#)].concat());
    let map: Map = Desk::new("shapes").open("a.tmx", text).unwrap();
    let (one_way, solid): (Vec<_>, Vec<_>) = map
        .colliders("ground")
        .unwrap()
        .into_iter()
        .partition(|it| it.one_way == Some(Vec2::NEG_Y));
    assert_eq!(segments(&one_way), [[0, 0, 16, 0]]);
    // Only the half of the block's side that the slope leaves bare is a wall.
    let wanted = [
        [0, 16, 8, 12],
        [8, 8, 16, 8],
        [8, 12, 8, 8],
        [16, 8, 16, 12],
        [16, 12, 24, 16],
        [24, 16, 0, 16],
    ];
    assert_eq!(segments(&solid), wanted);
}

#[test]
fn a_rule_makes_slopes_of_an_int_grid() {
    let mut map = Desk::new("slopes").map("...");
    let layer = map.add_layer("walls", LayerKind::IntGrid);
    for (x, y, value) in [(0, 1, 2), (1, 1, 1), (1, 0, 2), (2, 1, 3)] {
        layer.set_value(ivec2(x, y), value);
    }
    let rule = |piece: Piece| match piece {
        Piece::Value(_, 1) => Solid::Yes,
        Piece::Value(_, 2) => Solid::Slope(0.0, 1.0),
        _ => Solid::No,
    };
    let triangle = [[0, 16, 16, 0], [16, 0, 16, 16], [16, 16, 0, 16]];
    assert_eq!(segments(&map.colliders_by("walls", rule).unwrap()), triangle);
}

#[test]
fn objects_keep_their_shapes_and_are_tagged() {
    let objects = r#"<group name="all" offsety="1"><objectgroup name="things">
<object x="0" y="10" width="10" height="4"/><object x="5" y="5"><point/></object>
<object x="20" y="10" width="10" height="10"><ellipse/></object>
<object x="44" y="10" width="10" height="4" rotation="90"/>
<object x="60" y="0"><polygon points="0,0 10,10 20,0 20,20 0,20"/></object>
<object x="100" y="0"><polyline points="0,0 10,10"/></object>
<object x="120" y="6" width="20" height="6"><capsule/></object>
<object gid="1" x="150" y="30" width="16" height="16"/>
<object name="zone" x="180" y="0" width="9" height="9"><properties><property name="sensor" type="bool" value="true"/></properties></object>
</objectgroup></group>"#;
    let map: Map =
        Desk::new("objects").open("a.tmx", tmx("", &[TILESET, objects].concat())).unwrap();
    let colliders = map.colliders("all").unwrap();
    for (x, y) in [
        (5.0, 11.0),
        (25.0, 11.0),
        (42.0, 11.0),
        (69.0, 10.0),
        (104.0, 5.0),
        (130.0, 7.0),
        (160.0, 15.0),
    ] {
        assert_eq!(ground(&colliders, x), Some(y), "at {x}");
    }
    assert_eq!([ground(&colliders, 46.0), ground(&colliders, 185.0)], [None; 2]);
    let sensor = colliders.iter().find(|collider| collider.sensor).unwrap();
    assert_eq!(map.objects().nth(sensor.tag as usize - 1).unwrap().name, "zone");
}

#[test]
fn cells_of_every_orientation_tile_the_plane() {
    use {Orientation::*, Stagger::*};
    let staggers = [OddRows, EvenRows, OddColumns, EvenColumns];
    let plain = [Orthogonal, Isometric, Oblique(vec2(6.0, -2.0))];
    let all = plain
        .into_iter()
        .chain(staggers.map(Staggered))
        .chain(staggers.map(|it| Hexagonal(it, 8.0)));
    for orientation in all {
        let mut map = Map::new(Grid::new(orientation, vec2(24.0, 16.0)), IVec2::splat(4));
        let grid = map.grid;
        let layer = map.add_layer("ground", LayerKind::Tiles);
        let mut area = 0.0;
        for cell in (0..16).map(|index| ivec2(index % 4, index / 4) - 2) {
            layer.set_tile(cell, Tile::new(1));
            let corners = grid.corners(cell);
            for (index, corner) in corners.iter().enumerate() {
                assert_eq!(
                    grid.cell_at(corner.lerp(grid.center(cell), 0.05)),
                    cell,
                    "{orientation:?}"
                );
                area += corner.perp_dot(corners[(index + 1) % corners.len()]);
            }
        }
        let outline = map.colliders("ground").unwrap();
        let enclosed: f32 =
            outline.iter().map(|it| it.shape.points()[0].perp_dot(it.shape.points()[1])).sum();
        assert!(area > 0.0 && enclosed == area && outline.len() <= 30, "{orientation:?}");
    }
}

#[test]
fn a_concave_or_oval_sensor_has_an_inside() {
    let objects = r#"<objectgroup name="water">
<object x="0" y="0"><polygon points="0,0 10,10 20,0 20,20 0,20"/></object>
<object x="40" y="0" width="40" height="20"><ellipse/></object></objectgroup>"#;
    let map: Map = Desk::new("sensors").open("a.tmx", tmx("", objects)).unwrap();
    let sensors = map.colliders_by("water", |_| Solid::Sensor).unwrap();
    let tag_at = |point: Vec2| {
        let holds = |it: &&Collider| it.shape.distance(point - it.position) <= 0.0;
        sensors.iter().find(holds).map(|it| it.tag)
    };
    let points = [vec2(9.0, 15.0), vec2(10.0, 3.0), vec2(61.0, 11.0), vec2(41.0, 1.0)];
    assert_eq!(points.map(tag_at), [Some(1), None, Some(2), None]);
    assert!(sensors.iter().all(|it| it.sensor));
}
