use super::*;
use crate::scenes::{CLAY, linear, srgb, view, wall};

const FAINT: Color = Color::rgba(255, 255, 255, 64);
const TEXTURED: &str = r#""pbrMetallicRoughness":{"baseColorTexture":{"index":0}}"#;
const UNLIT: &str = r#""extensions":{"KHR_materials_unlit":{}}"#;

/// The square in one material. Each image is a texture, with the one sampler.
fn dressed(test: &mut Harness<Sketch>, file: &Gltf, material: &str, sampler: &str) -> Mesh {
    file.load(test, &dress(file, material, sampler))
}

fn dress(file: &Gltf, material: &str, sampler: &str) -> String {
    let textures =
        (0..file.images.len()).map(|index| format!(r#"{{"source":{index},"sampler":0}}"#));
    format!(
        r#""nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5,"material":0}}]}}],
        "materials":[{{{material}}}],"samplers":[{{{sampler}}}],"textures":[{}]"#,
        textures.collect::<Vec<_>>().join(",")
    )
}

fn unlit(test: &mut Harness<Sketch>, mesh: Mesh) -> Image {
    view(test, move |scene| _ = scene.mesh(mesh, Vec3::ZERO).unlit())
}

#[test]
fn each_alpha_mode_does_as_the_specification_says() {
    let mut test = easel();
    let clear_red = Color::rgba(255, 0, 0, 0);
    for (mode, texel, wanted) in [
        (r#""OPAQUE""#, FAINT, Color::WHITE),
        (r#""OPAQUE""#, clear_red, Color::RED),
        (r#""BLEND""#, FAINT, Color::rgb(64, 64, 64)),
        (r#""MASK","alphaCutoff":0.1"#, FAINT, Color::WHITE),
        (r#""MASK","alphaCutoff":0"#, clear_red, Color::RED),
        (r#""MASK""#, FAINT, Color::BLACK),
        (r#""MASK","alphaCutoff":0.9"#, Color::WHITE.alpha(0.8), Color::BLACK),
        (r#""MASK","alphaCutoff":1"#, Color::WHITE, Color::WHITE),
    ] {
        let material = format!(r#""alphaMode":{mode},{TEXTURED}"#);
        let mesh = dressed(&mut test, &Gltf::square().image(&[texel]), &material, "");
        assert_near(unlit(&mut test, mesh).pixel(50, 50), wanted, 1);
    }
    for (alpha, wanted) in [(0.75, Color::WHITE), (0.7, Color::BLACK)] {
        let material = format!(
            r#""alphaMode":"MASK","alphaCutoff":0.75,"pbrMetallicRoughness":{{"baseColorFactor":[1,1,1,{alpha}]}}"#
        );
        let mesh = dressed(&mut test, &Gltf::square(), &material, "");
        assert_eq!(unlit(&mut test, mesh).pixel(50, 50), wanted);
    }
}

#[test]
fn the_options_of_a_draw_call_still_apply_to_a_file() {
    let mut test = easel();
    let file = Gltf::square().image(&[FAINT]);
    let solid = dressed(&mut test, &file, TEXTURED, "");
    let masked = dressed(
        &mut test,
        &file,
        &format!(r#""alphaMode":"MASK","alphaCutoff":0.2,{TEXTURED}"#),
        "",
    );
    let [blue, holes] =
        [Color::BLUE, FAINT].map(|color| test.context().add(Image::new(1, 1, color)));
    let image = view(&mut test, move |scene| {
        let at = |column: f32| vec3(column * 20.0 - 40.0, 0.0, 0.0);
        let small = Vec3::splat(0.2);
        scene.mesh(solid, at(0.0)).scale(small).unlit().transparent();
        scene.mesh(solid, at(1.0)).scale(small).unlit().color(Color::WHITE.alpha(0.5));
        scene.mesh(masked, at(2.0)).scale(small).unlit().color(Color::WHITE.alpha(0.5));
        scene.mesh(solid, at(3.0)).scale(small).unlit().texture(blue);
        scene.mesh(solid, at(4.0)).scale(small).unlit().texture(holes);
    });
    let wanted = [Color::rgb(64, 64, 64), Color::GRAY, Color::GRAY, Color::BLUE, Color::BLACK];
    for (column, wanted) in (0..).zip(wanted) {
        assert_near(image.pixel(10 + column * 20, 50), wanted, 1);
    }
}

#[test]
fn the_panes_of_one_model_are_sorted_and_its_solid_parts_stay_solid() {
    let mut test = easel();
    let mut panes = [(0, 0), (1, 10), (2, 20), (3, -10)];
    for _ in 0..4 {
        panes.rotate_left(1);
        let nodes = panes
            .map(|(mesh, z)| format!(r#"{{"mesh":{mesh},"translation":[0,0,{z}]}}"#))
            .join(",");
        let mesh = |index| {
            format!(
                r#"{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5,"material":{index}}}]}}"#
            )
        };
        let material = |color| {
            format!(
                r#"{{"alphaMode":"BLEND","pbrMetallicRoughness":{{"baseColorFactor":[{color}]}}}}"#
            )
        };
        let meshes = [0, 1, 2, 3].map(mesh).join(",");
        let materials = ["1,0,0,1", "0,1,0,0.5", "0,0,1,0.5", "1,1,1,1"].map(material).join(",");
        let rest = format!(r#""nodes":[{nodes}],"meshes":[{meshes}],"materials":[{materials}]"#);
        let mesh = Gltf::square().load(&mut test, &rest);
        assert_near(unlit(&mut test, mesh).pixel(50, 50), Color::rgb(63, 64, 128), 2);
    }
}

#[test]
fn samplers_filter_and_wrap() {
    let mut test = easel();
    let file = Gltf::square().image(&[Color::RED, Color::BLUE]);
    let twice = r#""pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[2,1]}}}}"#;
    let (r, b) = (Color::RED, Color::BLUE);
    for (wrap, wanted) in [(10497, [r, b, r, b]), (33648, [r, b, b, r]), (33071, [r, b, b, b])] {
        let mesh = dressed(&mut test, &file, twice, &format!(r#""magFilter":9728,"wrapS":{wrap}"#));
        let image = unlit(&mut test, mesh);
        assert_eq!([39, 42, 52, 62].map(|x| image.pixel(x, 50)), wanted);
    }
    let smooth = dressed(&mut test, &file, TEXTURED, "");
    assert_near(unlit(&mut test, smooth).pixel(50, 50), Color::rgb(128, 0, 128), 2);

    // Far away, only a sampler with mipmaps mixes the stripes.
    let stripes = Gltf::square().image(&[Color::BLACK, Color::WHITE].repeat(151));
    for (filter, mixed) in [(9728, false), (9987, true)] {
        let mesh = dressed(&mut test, &stripes, TEXTURED, &format!(r#""minFilter":{filter}"#));
        let image = unlit(&mut test, mesh);
        assert!((35..65).all(|x| (1..255).contains(&image.pixel(x, 50).g) == mixed));
    }
}

#[test]
fn a_texture_transform_moves_turns_and_scales() {
    let mut test = easel();
    let cells = [Color::RED, Color::LIME, Color::BLUE, Color::WHITE];
    let file = Gltf::square().picture(&Image::from_fn(2, 2, |x, y| cells[(x + y * 2) as usize]));
    // What shows at the top left, and at the top right. A turn takes u to -v.
    for (transform, wanted) in [
        (r#""offset":[0.5,0.5],"scale":[0.5,0.5]"#, [3, 3]),
        (r#""offset":[0,1],"scale":[1,-1]"#, [2, 3]),
        (r#""offset":[0,1],"rotation":1.5707963"#, [2, 0]),
    ] {
        let material = format!(
            r#""pbrMetallicRoughness":{{"baseColorTexture":{{"index":0,"extensions":{{"KHR_texture_transform":{{{transform}}}}}}}}}"#
        );
        let rest = dress(&file, &material, r#""magFilter":9728"#);
        let mesh = file
            .load(&mut test, &format!(r#""extensionsRequired":["KHR_texture_transform"],{rest}"#));
        let image = unlit(&mut test, mesh);
        assert_eq!([40, 60].map(|x| image.pixel(x, 40)), wanted.map(|cell| cells[cell]));
    }
}

#[test]
fn only_a_double_sided_material_shows_its_back_and_that_is_lit() {
    let mut test = easel();
    for (sided, wanted) in [(false, Color::BLACK), (true, Color::WHITE)] {
        let mesh = dressed(&mut test, &Gltf::square(), &format!(r#""doubleSided":{sided}"#), "");
        let image = view(&mut test, move |scene| {
            scene.sun(Vec3::NEG_Z, Color::WHITE);
            scene
                .mesh(mesh, Vec3::ZERO)
                .rotate(Quat::from_rotation_y(std::f32::consts::PI))
                .gloss(0.0);
        });
        assert_near(image.pixel(50, 50), wanted, 1);
    }
}

#[test]
fn unlit_and_emissive_materials_show_in_the_dark_and_occlusion_dims_the_ambient_light() {
    let mut test = easel();
    let file = Gltf::square().image(&[CLAY]).floats("VEC2", &[0.5; 8]);
    let strong = r#""extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}"#;
    for (material, ambient, wanted) in [
        (format!("{TEXTURED},{UNLIT}"), Color::BLACK, CLAY),
        (r#""emissiveFactor":[1,1,1],"emissiveTexture":{"index":0}"#.into(), Color::BLACK, CLAY),
        (
            format!(r#""emissiveFactor":[0.1,0,0.2],{strong}"#),
            Color::BLACK,
            srgb(vec3(0.4, 0.0, 0.8)),
        ),
        (
            r#""occlusionTexture":{"index":0}"#.into(),
            Color::WHITE,
            srgb(Vec3::splat(200.0 / 255.0)),
        ),
    ] {
        let mesh = dressed(&mut test, &file, &material, "");
        let image = view(&mut test, move |scene| {
            scene.ambient(ambient);
            scene.mesh(mesh, Vec3::ZERO);
        });
        assert_near(image.pixel(50, 50), wanted, 1);
    }
}

#[test]
fn a_map_can_go_by_the_second_set_of_coordinates() {
    let mut test = easel();
    let file = Gltf::square().floats("VEC2", &[0.75; 8]).image(&[Color::RED, Color::BLUE]);
    let material = format!(
        r#"{TEXTURED},"emissiveFactor":[1,1,1],"emissiveTexture":{{"index":0,"texCoord":1}}"#
    );
    let rest = dress(&file, &material, r#""magFilter":9728"#)
        .replace(SQUARE, &format!(r#"{SQUARE},"TEXCOORD_1":3"#));
    let mesh = file.load(&mut test, &rest);
    let image = view(&mut test, move |scene| {
        scene.ambient(Color::WHITE);
        scene.mesh(mesh, Vec3::ZERO);
    });
    assert_eq!([40, 60].map(|x| image.pixel(x, 50)), [Color::MAGENTA, Color::BLUE]);
}

#[test]
fn a_normal_map_leans_the_surface_with_or_without_tangents() {
    let mut test = easel();
    let leaning = vec3(0.48, 0.6, 0.64);
    let [r, g, b] = (leaning * 127.5 + 128.0).to_array().map(|part| part as u8);
    let file =
        Gltf::square().floats("VEC4", &[1., 0., 0., 1.].repeat(4)).image(&[Color::rgb(r, g, b)]);
    let plain = dress(&file, r#""normalTexture":{"index":0},"doubleSided":true"#, "");
    let to_sun = vec3(0.2, 0.5, 0.8).normalize();
    for rest in [plain.replace(SQUARE, &format!(r#"{SQUARE},"TANGENT":3"#)), plain] {
        let mesh = file.load(&mut test, &rest);
        // As it is, mirrored, turned, and seen from behind.
        for (transform, normal) in [
            (Mat4::IDENTITY, leaning),
            (Mat4::from_scale(vec3(-1.0, 1.0, 1.0)), leaning * vec3(-1.0, 1.0, 1.0)),
            (Mat4::from_rotation_z(1.0), Quat::from_rotation_z(1.0) * leaning),
            (Mat4::from_rotation_y(std::f32::consts::PI), leaning * vec3(1.0, -1.0, 1.0)),
        ] {
            let image = view(&mut test, move |scene| {
                scene.sun(-to_sun, Color::WHITE);
                scene.mesh(mesh, Vec3::ZERO).transform(transform).gloss(0.0);
            });
            assert_near(image.pixel(50, 50), srgb(Vec3::splat(normal.dot(to_sun))), 2);
        }
    }
}

#[test]
fn metal_is_plastic_without_a_sky_light_and_mirrors_the_sky_with_one() {
    let mut test = easel();
    let [r, g, b] = linear(CLAY).to_array();
    let file = Gltf::square().image(&[Color::rgb(0, 255, 0)]);
    let mut made_of = |more: &str| {
        let material =
            format!(r#""pbrMetallicRoughness":{{"baseColorFactor":[{r},{g},{b},1],{more}}}"#);
        dressed(&mut test, &file, &material, "")
    };
    let mirror = made_of(r#""roughnessFactor":0"#);
    let matt = made_of(r#""metallicFactor":0"#);
    let matt_by_map = made_of(r#""metallicRoughnessTexture":{"index":0}"#);

    // Other engines show such metal black.
    let mut lit = |mesh: Mesh| {
        view(&mut test, move |scene| {
            scene.ambient(Color::GRAY);
            scene.sun(vec3(-0.3, 0.0, -1.0), Color::GRAY);
            scene
                .mesh(mesh, Vec3::ZERO)
                .scale(Vec3::splat(if mesh == Mesh::CUBE { 9.0 } else { 1.0 }))
                .color(if mesh == Mesh::CUBE { CLAY } else { Color::WHITE });
        })
        .pixel(50, 50)
    };
    assert_near(lit(mirror), lit(Mesh::CUBE), 1);

    // Tilted back by half a right angle, a mirror shows the zenith, and matt paint some of the ground.
    let mut under_sky = |mesh: Mesh, [zenith, ground]: [Color; 2]| {
        view(&mut test, move |scene| {
            scene.sky_light(zenith, ground, ground);
            scene
                .mesh(mesh, Vec3::ZERO)
                .rotate(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_4));
        })
        .pixel(50, 50)
    };
    assert_near(under_sky(mirror, [Color::WHITE, Color::BLACK]), CLAY, 4);
    assert!(under_sky(mirror, [Color::BLACK, Color::WHITE]).r < 30);
    let paint = under_sky(matt, [Color::BLACK, Color::WHITE]);
    assert!((100..160).contains(&paint.r));
    assert_eq!(under_sky(matt_by_map, [Color::BLACK, Color::WHITE]), paint);
    // Under an even sky nothing gains light, or loses much.
    assert_near(under_sky(matt, [Color::WHITE; 2]), srgb(linear(CLAY) * 0.96 + 0.04), 2);
}

#[test]
fn a_leaf_casts_the_shadow_of_a_leaf() {
    let mut test = easel();
    let half = [Color::WHITE, Color::CLEAR];
    let file = Gltf::square().image(&half);
    let nearest = r#""magFilter":9728"#;
    let masked = dressed(&mut test, &file, &format!(r#""alphaMode":"MASK",{TEXTURED}"#), nearest);
    let blended = dressed(&mut test, &file, &format!(r#""alphaMode":"BLEND",{TEXTURED}"#), nearest);
    let opaque = dressed(&mut test, &file, TEXTURED, nearest);
    let cx = test.context();
    let texture = cx.add(Image::from_fn(2, 1, |x, _| half[x as usize]));
    let plane = cx.add(Model::plane(Vec2::splat(40.0)));
    let cutter = "fn fragment(in: Surface) -> vec4f { return vec4f(1, 1, 1, 1 - in.uv.x); }";
    let cutter = cx.add(Shader::new("cutter", cutter).unwrap());
    for (way, has_hole) in [true, true, true, true, false].into_iter().enumerate() {
        let image = view(&mut test, move |scene| {
            scene.sun(vec3(0.0, -1.0, -1.0), Color::WHITE);
            scene.shadows(Vec3::ZERO, 90.0);
            wall(scene, 0.0, 0.0);
            let (at, upright) =
                (vec3(0.0, 45.0, 45.0), Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
            match way {
                0 => scene.mesh(masked, at),
                1 => scene.mesh(plane, at).rotate(upright).texture(texture),
                2 => scene.mesh(plane, at).rotate(upright).effect(cutter),
                3 => scene.mesh(blended, at),
                _ => scene.mesh(opaque, at),
            };
        });
        let is_lit = |x| image.pixel(x, 50) == image.pixel(10, 50);
        assert_eq!([is_lit(40), is_lit(60)], [false, has_hole], "{way}");
    }
}

#[test]
fn an_effect_can_tell_that_a_call_or_a_material_is_unlit() {
    let mut test = easel();
    let source = "fn vertex(in: Vertex) -> Vertex { var out = in; out.color.g = f32(is_unlit()); return out; }
        fn fragment(in: Surface) -> vec4f { return vec4f(f32(is_unlit()), in.color.g, 1, 1); }";
    let effect = test.context().add(Shader::new("tell", source).unwrap());
    let mesh = dressed(&mut test, &Gltf::square(), UNLIT, "");
    let image = view(&mut test, move |scene| {
        scene.mesh(Mesh::CUBE, Vec3::X * -40.0).scale(Vec3::splat(9.0)).effect(effect);
        scene.mesh(Mesh::CUBE, Vec3::X * 40.0).scale(Vec3::splat(9.0)).effect(effect).unlit();
        scene.mesh(mesh, Vec3::ZERO).effect(effect);
    });
    assert_eq!([10, 50, 90].map(|x| image.pixel(x, 50)), [Color::BLUE, Color::WHITE, Color::WHITE]);
    let own = "const is_unlit = 1.0; fn fragment(in: Surface) -> vec4f { return vec4f(is_unlit); }";
    assert!(Shader::new("own", own).is_ok());
}

#[test]
fn what_is_left_out_is_named_in_one_warning() {
    let (file, rest) = everything();
    let known = r#""extensionsUsed":["KHR_texture_transform","KHR_materials_unlit"]"#;
    assert_eq!(file.model(&format!("{known},{rest}")).warning(), None);
    let model = Gltf::square().floats("SCALAR", &[0.0]).model(&format!(
        r#""extensionsUsed":["KHR_materials_sheen","KHR_animation_pointer"],"nodes":[{{"mesh":0,"camera":0}}],
        "cameras":[{{"type":"perspective","perspective":{{"yfov":1,"znear":1}}}}],
        "meshes":[{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5}},{{"attributes":{{{SQUARE},"_ID":3}},"mode":1,"targets":[{{"TEXCOORD_0":2}}]}}]}}],
        "animations":[{{"samplers":[{{"input":3,"output":3}}],"channels":[{{"sampler":0,"target":{{"path":"pointer"}}}}]}}]"#
    ));
    assert_eq!(
        model.warning().unwrap(),
        "the model is shown without KHR_animation_pointer; KHR_materials_sheen; cameras; lines; \
         the attribute _ID; the morphing of TEXCOORD_0"
    );
}
