//! 3D, checked against the formula in the manual.

use crate::support::*;
use engine::{Harness, prelude::*};

pub const CLAY: Color = Color::rgb(200, 120, 60);
const LAMP: Color = Color::rgb(180, 200, 220);

pub fn linear(color: Color) -> Vec3 {
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    Vec3::from([color.r, color.g, color.b].map(|c| decode(f32::from(c) / 255.0)))
}

pub fn srgb(light: Vec3) -> Color {
    let encode =
        |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    let [r, g, b] = light.to_array().map(|c| (encode(c) * 255.0).round() as u8);
    Color::rgb(r, g, b)
}

/// What a light of strength 1 adds, seen from along z.
fn shade(normal: Vec3, to_light: Vec3, gloss: f32) -> Vec3 {
    linear(CLAY) * normal.dot(to_light)
        + gloss * normal.dot((to_light + Vec3::Z).normalize()).powi(48)
}

/// Looks down the z axis, one unit to a pixel, with the origin in the middle of pixel (50, 50).
pub fn view(test: &mut Harness<Sketch>, draw: impl Fn(&mut Scene3d) + 'static) -> Image {
    paint(test, move |frame| {
        let at = vec3(-0.5, 0.5, 0.0);
        frame.scene(
            frame.view(),
            &Camera3d::orthographic(at + Vec3::Z * 200.0, at, 100.0),
            |scene| {
                scene.ambient(Color::BLACK);
                scene.sun(Vec3::NEG_Z, Color::BLACK);
                draw(scene);
            },
        );
    })
}

pub fn wall(scene: &mut Scene3d, gloss: f32, emission: f32) {
    scene
        .mesh(Mesh::CUBE, Vec3::NEG_Z * 50.0)
        .scale(Vec3::splat(100.0))
        .color(CLAY)
        .gloss(gloss)
        .emission(emission);
}

#[test]
fn a_clipped_scene_with_smooth_edges_keeps_the_background_around_it() {
    let image = paint(&mut easel_with(&["--quality", "high"]), |frame| {
        frame.clear(Color::BLUE);
        frame.clip(Rect::new(0.0, 0.0, 20.0, 20.0), |frame| {
            let camera = Camera3d::orthographic(Vec3::Z * 2.0, Vec3::ZERO, 1.0);
            frame.scene(frame.view(), &camera, |scene| {
                _ = scene.mesh(Mesh::CUBE, Vec3::ZERO).unlit()
            });
        });
    });
    assert_eq!([image.pixel(10, 10), image.pixel(50, 50)], [Color::WHITE, Color::BLUE]);
}

#[test]
fn each_light_follows_the_formula() {
    for quality in ["low", "high"] {
        let mut test = easel_with(&["--quality", quality]);
        let mut check = |wanted: Vec3, draw: fn(&mut Scene3d)| {
            assert_near(view(&mut test, draw).pixel(50, 50), srgb(wanted), 2)
        };
        check(linear(CLAY) * (linear(LAMP) + 0.25), |scene| {
            scene.ambient(LAMP);
            wall(scene, 0.0, 0.25);
        });
        check(linear(LAMP) * shade(Vec3::Z, vec3(0.4, 0.0, 1.0).normalize(), 0.8), |scene| {
            scene.sun(vec3(-0.4, 0.0, -1.0), LAMP);
            wall(scene, 0.8, 0.0);
        });
        let lamp = |at: Vec3| {
            linear(LAMP)
                * (1.0 - at.length_squared() / 1e4).powi(2)
                * shade(Vec3::Z, at.normalize(), 0.4)
        };
        check(lamp(vec3(30.0, 0.0, 40.0)) + lamp(vec3(0.0, -60.0, 20.0)), |scene| {
            scene.light(vec3(30.0, 0.0, 40.0), LAMP, 100.0);
            scene.light(vec3(0.0, -60.0, 20.0), LAMP, 100.0);
            scene.light(vec3(0.0, 0.0, -20.0), LAMP, 100.0);
            wall(scene, 0.4, 0.0);
        });
    }
}

#[test]
fn normals_stay_right_under_uneven_and_mirrored_scale() {
    let mut test = easel();
    let slope = [vec3(-1.0, -1.0, 1.0), vec3(1.0, -1.0, -1.0), vec3(0.0, 1.0, 0.0)]
        .map(|at| Vertex::new(at * 10.0, Color::WHITE));
    let mesh = test.context().add(Model::new(slope.into(), vec![0, 1, 2]).unwrap());
    let to_sun = vec3(0.3, 0.0, 1.0).normalize();
    for stretch in [3.0, -3.0] {
        let image = view(&mut test, move |scene| {
            scene.sun(-to_sun, Color::WHITE);
            scene.mesh(mesh, Vec3::ZERO).scale(vec3(stretch, 1.0, 1.0)).color(CLAY).gloss(0.0);
        });
        assert_near(
            image.pixel(50, 50),
            srgb(shade(vec3(1.0 / stretch, 0.0, 1.0).normalize(), to_sun, 0.0)),
            2,
        );
    }
}

#[test]
fn the_sun_casts_a_shadow_and_leaves_the_rest_clean() {
    for quality in ["low", "high"] {
        let image = view(&mut easel_with(&["--quality", quality]), |scene| {
            scene.sun(vec3(1.0, 0.0, -1.0), Color::WHITE);
            scene.shadows(Vec3::ZERO, 80.0);
            wall(scene, 0.0, 0.0);
            scene.mesh(Mesh::CUBE, vec3(-30.0, 0.0, 30.0)).scale(vec3(20.0, 20.0, 1.0));
        });
        assert_near(image.pixel(50, 50), Color::BLACK, 0);
        let lit = srgb(shade(Vec3::Z, vec3(-1.0, 0.0, 1.0).normalize(), 0.0));
        (0..2700)
            .for_each(|index| assert_near(image.pixel(5 + index % 90, 5 + index / 90), lit, 2));
    }
}

#[test]
fn depth_and_transparency_do_not_depend_on_the_order_of_drawing() {
    let mut test = easel();
    let mut panes = [
        (0.0, Color::RED),
        (-10.0, Color::WHITE),
        (10.0, Color::LIME.alpha(0.5)),
        (20.0, Color::BLUE.alpha(0.5)),
    ];
    for _ in 0..4 {
        panes.rotate_left(1);
        let image = view(&mut test, move |scene| {
            for (z, color) in panes {
                scene
                    .mesh(Mesh::CUBE, Vec3::Z * z)
                    .scale(vec3(50.0, 50.0, 1.0))
                    .color(color)
                    .unlit();
            }
        });
        assert_near(image.pixel(50, 50), Color::rgb(63, 64, 128), 2);
    }
}

#[test]
fn a_scene_lies_between_2d_drawing_in_place_and_within_its_clip() {
    for quality in ["low", "high"] {
        let image = paint(&mut easel_with(&["--quality", quality]), |frame| {
            frame.rect(Rect::new(0.0, 0.0, 100.0, 100.0)).color(Color::RED);
            frame.clip(Rect::new(0.0, 0.0, 100.0, 70.0), |frame| {
                frame.scene(
                    Rect::new(40.0, 20.0, 60.0, 60.0),
                    &Camera3d::orthographic(Vec3::Z * 9.0, Vec3::ZERO, 6.0),
                    |scene| {
                        scene
                            .line(vec3(1.0, -9.0, 0.0), vec3(1.0, 9.0, 0.0), 2.0)
                            .color(Color::LIME);
                    },
                );
            });
            frame.rect(Rect::new(70.0, 20.0, 10.0, 10.0)).color(Color::BLUE);
        });
        assert_eq!(ink(&image), 20.0 * 50.0 - 100.0, "{quality}");
        assert_eq!(
            [50, 75, 85].map(|x| image.pixel(x, 25)),
            [Color::RED, Color::BLUE, Color::LIME]
        );
    }
}

#[test]
fn high_quality_smooths_edges_and_cubes_share_one_draw_call() {
    for (quality, smooth) in [("low", false), ("high", true)] {
        let mut test = easel_with(&["--quality", quality]);
        let image = view(&mut test, |scene| {
            for index in 0..1000 {
                scene
                    .mesh(Mesh::CUBE, Vec3::NEG_Z * index as f32 * 0.01)
                    .scale(Vec3::splat(9.0))
                    .rotate(Quat::from_rotation_z(0.3))
                    .unlit();
            }
        });
        assert_eq!(image.pixels().iter().any(|pixel| (1..255).contains(&pixel.g)), smooth);
        assert_eq!(test.stats().draw_calls, 1);
    }
}

#[test]
fn a_texture_covers_a_mesh_and_a_ray_finds_what_is_drawn() {
    let mut test = easel();
    let texture = test.context().add(Image::new(16, 16, CLAY));
    let (camera, at) =
        (Camera3d::perspective(vec3(3.0, 4.0, 9.0), Vec3::ZERO, 0.8), vec3(2.0, 1.0, -1.0));
    let image = paint(&mut test, move |frame| {
        frame.scene(frame.view(), &camera, |scene| {
            _ = scene.mesh(Mesh::CUBE, at).texture(texture).unlit()
        })
    });
    let mut wrong = 0;
    for (x, y) in (0..10_000).map(|index| (index % 100, index / 100)) {
        let ray = camera.ray(vec2(x as f32, y as f32) + 0.5, Rect::new(0.0, 0.0, 100.0, 100.0));
        wrong +=
            usize::from(ray.cuboid(at - 0.5, at + 0.5).is_some() != (image.pixel(x, y) == CLAY));
    }
    assert!(wrong <= 2 && ink(&image) > 50.0, "{wrong}");
}

/// A white texture changes no colour, but takes the mesh off the short way that one of a single colour has.
#[test]
fn an_unlit_mesh_looks_the_same_with_a_white_texture_and_without() {
    let mut test = easel();
    let white = test.context().add(Image::new(1, 1, Color::WHITE));
    let faint = Color { a: 128, ..CLAY };
    for (color, additive) in [(CLAY, false), (faint, false), (CLAY, true), (faint, true)] {
        let [plain, textured] = [None, Some(white)].map(|texture| {
            view(&mut test, move |scene| {
                scene
                    .mesh(Mesh::CUBE, Vec3::NEG_Z * 50.0)
                    .scale(Vec3::splat(40.0))
                    .color(Color::BLUE)
                    .unlit();
                let mut front = scene
                    .mesh(Mesh::CUBE, Vec3::ZERO)
                    .scale(Vec3::splat(20.0))
                    .color(color)
                    .unlit();
                if additive {
                    front = front.additive();
                }
                if let Some(texture) = texture {
                    front.texture(texture);
                }
            })
        });
        assert_ne!(plain.pixel(50, 50), Color::BLUE);
        for (&found, &wanted) in plain.pixels().iter().zip(textured.pixels()) {
            assert_near(found, wanted, 1);
        }
    }
}
