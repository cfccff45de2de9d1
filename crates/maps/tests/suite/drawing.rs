//! What the GPU shows.

use crate::support::*;
use engine::prelude::*;
use maps::{Grid, LayerKind, Map, Orientation, Stagger, Tile, Tileset};

#[test]
fn flips_follow_tileds_order() {
    let mut desk = Desk::new("flips");
    let mut map = desk.map("1");
    // Transposing and then mirroring left to right is a quarter turn clockwise.
    map.layer_mut("ground")
        .unwrap()
        .set_tile(IVec2::ZERO, Tile::new(2).transpose().flip(true, false));
    let image = desk.paint(move |frame| _ = map.draw(frame));
    assert_eq!(
        [(7, 0), (7, 7), (0, 0)].map(|(x, y)| image.pixel(x, y)),
        [texel(8, 0), texel(15, 0), texel(8, 7)]
    );
}

#[test]
fn any_part_of_any_map_is_drawn_as_its_picture_has_it() {
    use {Orientation::*, Stagger::*};
    let mut desk = Desk::new("parts");
    let mut rng = Rng::new(1);
    let kinds = [
        (Orthogonal, 8.0),
        (Orthogonal, 4.0),
        (Isometric, 4.0),
        (Staggered(EvenColumns), 4.0),
        (Oblique(vec2(3.0, 1.0)), 8.0),
    ];
    for (orientation, height) in kinds {
        let mut map = Map::new(Grid::new(orientation, vec2(8.0, height)), IVec2::splat(50));
        map.add_tileset(desk.tileset());
        let mut second = desk.tileset();
        second.info_mut(0).animation = vec![(2, 100), (3, 50)];
        map.add_tileset(second);
        for name in ["below", "above"] {
            let layer = map.add_layer(name, LayerKind::Tiles);
            for cell in (0..2500).map(|index| ivec2(index % 50, index / 50)) {
                let tile = Tile::new(rng.range(0..9)).flip(rng.chance(0.5), rng.chance(0.5));
                layer.set_tile(
                    cell,
                    rng.chance(0.6).then_some(if cell.x % 3 == 0 {
                        tile.transpose()
                    } else {
                        tile
                    }),
                );
            }
        }
        let above = map.layer_mut("above").unwrap();
        above.tint = Color::hex(0xff8040);
        above.opacity = 0.6;
        let whole = map.to_image(&desk.test.context().assets, 1).unwrap();
        let corner = (map.bounds().center() - map.bounds().min).as_uvec2() - 21;
        let wanted = Image::from_fn(96, 96, |x, y| {
            let pixel = whole.pixel(corner.x + x, corner.y + y);
            Color::BLACK.mix(Color { a: 255, ..pixel }, f32::from(pixel.a) / 255.0)
        });
        let camera = Camera::new(map.bounds().min + corner.as_vec2() + 48.0);
        let drawn =
            desk.paint(move |frame| frame.camera(&camera, |frame| _ = map.draw(frame).time(0.28)));
        assert_eq!(differing(&drawn, &wanted, 3), 0, "{orientation:?} {height}");
    }
}

#[test]
fn no_seam_shows_at_any_zoom_or_place() {
    let mut desk = Desk::new("seams");
    let cx = desk.test.context();
    let middle =
        |x: u32, y: u32| if (x / 16, y / 16) == (1, 1) { Color::LIME } else { Color::MAGENTA };
    let texture = cx.add(Image::from_fn(48, 48, middle));
    let mut map =
        Map::new(Grid::new(Orientation::Orthogonal, Vec2::splat(16.0)), IVec2::splat(4096));
    map.add_tileset(Tileset::new(&cx.assets, texture, Vec2::splat(16.0), 0.0, 0.0));
    let layer = map.add_layer("ground", LayerKind::Tiles);
    for cell in (0..10_000).map(|index| ivec2(index % 100, index / 100) - 50) {
        layer.set_tile(cell, Tile::new(5));
        layer.set_tile(cell + 4000, Tile::new(5).transpose());
    }
    let mut rng = Rng::new(1);
    for round in 0..48 {
        let map = map.clone();
        let mut camera =
            Camera::new(Vec2::splat([0.0, 64_000.0][round % 2] + rng.range(0..256) as f32 / 16.0));
        camera.zoom = [0.13, 0.5, 1.0, 1.37, 3.0, rng.range(0.2..6.0)][round / 2 % 6];
        camera.rotation = if round >= 36 { rng.range(0.0..6.0) } else { 0.0 };
        let filter = if rng.chance(0.5) { Filter::Linear } else { Filter::Nearest };
        let sorted = rng.chance(0.3);
        let image = desk.paint(move |frame| {
            frame.camera(&camera, |frame| {
                let draw = map.draw(frame).filter(filter);
                if sorted {
                    draw.sort_by_y();
                }
            })
        });
        let wrong = image.pixels().iter().filter(|&&pixel| pixel != Color::LIME).count();
        assert_eq!(wrong, 0, "{camera:?} {filter:?} {sorted}");
    }
}

#[test]
fn tiles_sort_by_y_among_sprites() {
    let mut desk = Desk::new("sorted");
    let map = desk.map("1 2 3");
    let image = desk.paint(move |frame| {
        frame.sort_key(20.0, |frame| _ = frame.rect(Rect::new(0.0, 0.0, 8.0, 24.0)));
        map.draw(frame).layer("ground").sort_by_y();
    });
    assert_eq!([0, 8, 16].map(|y| image.pixel(0, y)), [Color::WHITE, Color::WHITE, texel(16, 0)]);
}

#[test]
fn a_groups_parallax_offset_and_visibility_reach_its_layers() {
    let ground = layer(r#"encoding="csv">1,0,0,0,0,0"#)
        .replace("name", r#"parallaxx="0.5" offsety="2" name"#);
    let body = format!(
        r#"{TILESET}<group name="far" parallaxx="0.5" offsety="3">{ground}</group>{}"#,
        layer(r#"encoding="csv">0,0,0,0,0,4"#)
    );
    let mut desk = Desk::new("parallax");
    let mut map: Map = desk.open("a.tmx", tmx(r#"parallaxoriginx="8""#, &body)).unwrap();
    // The view's middle is 40 from the origin, and the layer follows it three quarters of the way.
    let drawn = map.clone();
    let image = desk.paint(move |frame| _ = drawn.draw(frame).layer("far"));
    assert_eq!(
        [(30, 5), (29, 5), (16, 8)].map(|(x, y)| image.pixel(x, y)),
        [texel(0, 0), Color::BLACK, Color::BLACK]
    );
    assert_eq!(map.layer_offset(map.layer("far/ground").unwrap()), vec2(0.0, 5.0));
    map.layer_mut("far").unwrap().visible = false;
    let image = desk.paint(move |frame| _ = map.draw(frame));
    assert_eq!([(30, 5), (16, 8)].map(|(x, y)| image.pixel(x, y)), [Color::BLACK, texel(24, 0)]);
}

#[test]
fn parallax_follows_the_same_camera_in_pixel_art() {
    let mut desk = Desk::new("pixel-parallax");
    let mut map = desk.map("12 34");
    map.parallax_origin = Vec2::splat(48.0);
    map.layer_mut("ground").unwrap().parallax = Vec2::ZERO;
    let image = desk.paint(move |frame| {
        frame.camera(&Camera::new(vec2(300.0, -70.0)), |frame| {
            frame.pixelated(|frame| _ = map.draw(frame));
        });
    });
    assert_eq!([image.pixel(0, 0), image.pixel(15, 15)], [texel(0, 0), texel(31, 7)]);
}

#[test]
fn a_layer_that_stays_on_the_gpu_follows_the_camera_its_edits_and_its_animation() {
    let mut desk = Desk::new("recorded");
    let mut rng = Rng::new(2);
    let mut map = Map::new(Grid::new(Orientation::Orthogonal, Vec2::splat(8.0)), IVec2::splat(70));
    let mut tileset = desk.tileset();
    tileset.info_mut(0).animation = vec![(2, 100), (3, 100)];
    map.add_tileset(tileset);
    for (name, parallax) in [("far", 0.5), ("near", 1.0)] {
        let layer = map.add_layer(name, LayerKind::Tiles);
        layer.parallax = Vec2::splat(parallax);
        for cell in (0..4900).map(|index| ivec2(index % 70, index / 70)) {
            let tile = Tile::new(rng.range(1..5)).flip(rng.chance(0.5), false);
            layer.set_tile(cell, rng.chance(0.7).then_some(tile));
        }
    }
    let mut camera = Camera::new(Vec2::splat(200.0));
    camera.zoom = 0.25;
    for step in 0..16 {
        let near = map.layer_mut("near").unwrap();
        match step % 4 {
            0 => camera.center += vec2(40.0, 24.0),
            1 => near.set_tile(ivec2(30, 30 + step), Tile::new(4).transpose()),
            2 => near.opacity -= 0.1,
            _ => {}
        }
        let time = ((step + 1) / 4) as f32 * 0.1 + 0.05;
        // Sorted tiles take the way that keeps nothing.
        let mut show = |sorted: bool| {
            let map = map.clone();
            desk.paint(move |frame| {
                frame.camera(&camera, |frame| {
                    for (number, name) in [(0, "far"), (1, "near")] {
                        frame.layer(number, |frame| {
                            let draw = map.draw(frame).layer(name).time(time);
                            if sorted {
                                draw.sort_by_y();
                            }
                        });
                    }
                });
            })
        };
        let wanted = show(true);
        assert!(show(false) == wanted && show(false) == wanted, "at step {step}");
    }
}
