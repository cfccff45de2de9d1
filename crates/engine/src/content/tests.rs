use glam::{Vec2, Vec3, vec2, vec3};

use super::*;

#[cfg(all(feature = "png", feature = "obj"))]
mod files;

fn faces(model: &Model) -> impl Iterator<Item = ([Vertex; 3], Vec3)> {
    model.indices.as_chunks().0.iter().map(|triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| model.vertices[index as usize]);
        ([a, b, c], (b.position - a.position).cross(c.position - a.position) / 2.0)
    })
}

fn shapes(size: f32) -> [Model; 8] {
    let ell = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]
        .map(|[x, y]| vec2(x as f32, y as f32) * size);
    [
        Model::cuboid(vec3(1.0, 2.0, 3.0) * size),
        Model::rounded_cuboid(Vec3::splat(2.0 * size), size / 2.0),
        Model::sphere(size),
        Model::cylinder(size, 2.0 * size),
        Model::torus(2.0 * size, size),
        Model::plane(Vec2::splat(size)),
        Model::extrude(&ell, size),
        Model::extrude(&ell.map(|at| vec2(at.y, at.x)), size),
    ]
}

#[test]
fn shapes_face_outwards_and_have_their_volumes() {
    for (model, volume) in shapes(1.0).iter().zip([6.0, 6.88, 4.19, 6.29, 9.87, 0.0, 3.0, 3.0]) {
        let found: f32 =
            faces(model).map(|(corners, area)| corners[0].position.dot(area) / 3.0).sum();
        assert!((found - volume).abs() <= 0.02 * volume, "{found} is not {volume}");
        assert!(
            faces(model).all(|(corners, area)| corners
                .iter()
                .all(|v| v.normal.dot(area.normalize()) > 0.95))
        );
    }
}

#[test]
fn wild_sizes_give_finite_shapes() {
    for model in [f32::NAN, -1.0, 0.0, 1e-42, f32::MAX, f32::INFINITY].into_iter().flat_map(shapes)
    {
        Model::new(model.vertices, model.indices).unwrap();
    }
    assert_eq!(Model::extrude(&[], 1.0).triangles(), 0);
}

#[cfg(feature = "gif")]
#[test]
fn a_gif_holds_only_what_changed() {
    use crate::base::color::Color;
    let path = std::env::temp_dir().join(format!("carom-{}.gif", std::process::id()));
    let mut image = Image::from_fn(256, 64, |x, y| Color::rgb(x as u8, 4 * y as u8, 9));
    let mut capture = GifCapture::create(&path).unwrap();
    (0..2).for_each(|_| capture.add(&image, 3).unwrap());
    image.set_pixel(5, 6, Color::GOLD);
    capture.add(&image, 2).and_then(|()| capture.finish()).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(&bytes[..]).unwrap().into_iter().map(|f| f.unwrap()).collect();
    assert_eq!((frames.len(), frames[0].delay, frames[1].left, frames[1].top), (2, 6, 5, 6));
    assert_eq!(*frames[1].buffer, [255, 215, 0, 255]);
    let mut reds = frames[0].buffer.iter().step_by(4).enumerate();
    assert!(reds.all(|(at, red)| red.abs_diff(at as u8) <= 16));
}

#[test]
fn concave_and_warped_quads_are_cut_whole() {
    let mut dart = [vec2(0.0, 0.0), vec2(2.0, 1.0), vec2(0.0, 2.0), vec2(1.0, 1.0)];
    for _ in 0..4 {
        dart.rotate_left(1);
        assert_eq!(
            faces(&Model::extrude(&dart, 0.0)).map(|(_, area)| area.length()).sum::<f32>(),
            2.0
        );
    }
    for heights in 0..625 {
        let y = |digit| (heights / 5u32.pow(digit) % 5) as f32;
        let quad = [
            vec3(0.0, y(0), 0.0),
            vec3(1.0, y(1), 0.0),
            vec3(1.0, y(2), 1.0),
            vec3(0.0, y(3), 1.0),
        ];
        assert_eq!(polygon::triangulate(&quad).len(), 6);
    }
}
