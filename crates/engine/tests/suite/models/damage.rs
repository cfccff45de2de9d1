use super::*;

/// Loads [`everything`] with one piece of its JSON replaced. Accessors 12 to 16 are spares.
fn load_changed(test: &mut Harness<Sketch>, from: &str, to: &str) -> Result<Model> {
    let (file, rest) = everything();
    let file = file
        .floats("SCALAR", &[1., 0.])
        .floats("SCALAR", &[0., f32::NAN])
        .bytes("VEC4", &[2; 16])
        .floats("SCALAR", &[0., 1., 2.])
        .floats("VEC3", &[f32::NAN; 12]);
    let json = file.json(&rest);
    assert!(json.contains(from), "{from}");
    let mesh = file.try_load(test, &json.replacen(from, to, 1))?;
    Ok(test.context().assets.model(mesh).unwrap().clone())
}

#[test]
fn each_kind_of_damage_gives_an_error_that_names_it() {
    let mut test = easel();
    for (from, to, words) in [
        (r#""joints":[1,2]"#, r#""joints":[1,9]"#, "joints[1]"),
        (r#""children":[3]"#, r#""children":[3,2]"#, "inside itself"),
        ("[0,20,0]", "[0,1e39,0]", "node 3, or one above it, holds a number that is not finite"),
        (r#""POSITION":0"#, r#""POSITION":16"#, "holds a number that is not finite"),
        (r#""NORMAL":1"#, r#""NORMAL":10"#, "attributes differ in length"),
        (r#""count":4"#, r#""count":4000000000"#, "too many elements"),
        (r#""count":4"#, r#""count":400"#, "does not fit its buffer view"),
        (
            r#""nodes""#,
            r#""extensionsRequired":["KHR_draco"],"nodes""#,
            "KHR_draco is not supported",
        ),
    ] {
        let error = load_changed(&mut test, from, to).unwrap_err();
        assert!(error.file().is_some() && error.to_string().contains(words), "{to}: {error}");
    }
}

#[test]
fn damaged_nodes_with_no_mesh_in_the_scene_are_warned_of() {
    let mesh = format!(r#""meshes":[{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5}}]}}]"#);
    for (scene, others, words) in [
        (
            r#""scenes":[{"nodes":[0]}],"#,
            r#"{"children":[2]},{"children":[1,3]},{"mesh":0}"#,
            "cycle",
        ),
        ("", r#"{"children":[1]}"#, "the parent of node 1"),
        ("", r#"{"scale":[1,1e39,1]}"#, "the transform of node 1"),
    ] {
        let model =
            Gltf::square().model(&format!(r#"{scene}"nodes":[{{"mesh":0}},{others}],{mesh}"#));
        assert!(model.warning().unwrap().contains(words), "{others}: {:?}", model.warning());
        assert_eq!((model.triangles(), model.bounds().1), (2, vec3(20.0, 20.0, 0.0)));
        // Following a bone's parents comes to an end.
        for bone in 0..model.bones().count() {
            assert_eq!(model.bone_matrix(&model.rest_pose(), bone), Mat4::IDENTITY);
        }
    }
}

#[test]
fn a_materials_infinite_numbers_are_warned_of_and_take_their_defaults() {
    let file = Gltf::square().image(&[Color::hex(0xda80da)]);
    let mut test = easel();
    let mut shade = |material: &str| {
        let mesh = file.load(&mut test, &format!(
            r#""nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5,"material":0}}]}}],
            "materials":[{{{material}}}],"textures":[{{"source":0}}]"#
        ));
        let warning = test.context().assets.model(mesh).unwrap().warning().map(String::from);
        let image = crate::scenes::view(&mut test, move |scene| {
            scene.sun(vec3(-1.0, 0.0, -1.0), Color::WHITE);
            scene.mesh(mesh, Vec3::ZERO);
        });
        (image.pixel(50, 50), warning)
    };
    for (material, default) in [
        (r#""emissiveFactor":[N,0,0]"#, "0"),
        (
            r#""emissiveFactor":[0.2,0,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":N}}"#,
            "1",
        ),
        (r#""alphaMode":"MASK","alphaCutoff":N"#, "0.5"),
        (r#""normalTexture":{"index":0,"scale":N}"#, "1"),
        (r#""occlusionTexture":{"index":0,"strength":N}"#, "1"),
        (
            r#""normalTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[1,N]}}}"#,
            "1",
        ),
    ] {
        let (wanted, warning) = shade(&material.replace('N', default));
        assert_eq!(warning, None);
        let (found, warning) = shade(&material.replace('N', "1e39"));
        assert!(warning.unwrap().contains("material 0 that are not finite"), "{material}");
        assert_eq!(found, wanted, "{material}");
    }
}

#[test]
fn a_damaged_clip_is_warned_of_and_moves_nothing_while_the_others_play() {
    let mut test = easel();
    let sampler = r#""input":7,"output":8"#;
    for (from, to, words) in [
        (sampler, r#""input":12,"output":8"#, "out of order"),
        (sampler, r#""input":13,"output":8"#, "accessor 13 holds a number that is not"),
        (sampler, r#""input":15,"output":8"#, "times and values differ"),
        (sampler, r#""input":7,"output":10"#, "wrong type"),
        (sampler, r#""input":99,"output":8"#, "no accessor 99"),
        (sampler, r#""input":7,"output":99"#, "no accessor 99"),
        (sampler, r#""input":7,"output":8,"interpolation":"CATMULLROMSPLINE""#, "interpolation"),
        (r#""sampler":1"#, r#""sampler":2"#, "a sampler that is not there"),
        (r#""node":2"#, r#""node":4"#, "a node that is not there"),
        (r#""rotation""#, r#""spin""#, "a path other than"),
    ] {
        let model = load_changed(&mut test, from, to).unwrap();
        let warning = model.warning().unwrap();
        assert!(warning.contains("animation 0") && warning.contains(words), "{to}: {warning}");
        assert_eq!(model.clip("bend").unwrap().at(0.5), model.rest_pose());
        assert_eq!(model.clips()[1].at(0.5).bones[1].translation.x, 100.0);
    }
}

#[test]
fn a_damaged_skin_or_morph_target_is_warned_of_and_leaves_the_model_still() {
    let mut test = easel();
    for (from, to, words) in [
        (r#""JOINTS_0":3"#, r#""JOINTS_0":4"#, "accessor 4 has the wrong type"),
        (r#""WEIGHTS_0":4"#, r#""WEIGHTS_0":1"#, "accessor 1 has the wrong type"),
        (r#""WEIGHTS_0":4"#, r#""WEIGHTS_0":8"#, "attributes differ in length"),
        (r#","WEIGHTS_0":4"#, "", "joints without weights"),
        (r#""JOINTS_0":3"#, r#""JOINTS_0":14"#, "follows joint 2 of a skin that has 2"),
        (r#""joints":[1,2]"#, r#""joints":[1,2,3]"#, "fewer matrices than joints"),
        (r#""inverseBindMatrices":5"#, r#""inverseBindMatrices":0"#, "wrong type"),
        (r#"{"POSITION":6}"#, r#"{"POSITION":10}"#, "attributes differ in length"),
        (r#"{"POSITION":6}"#, r#"{"NORMAL":16}"#, "not finite"),
    ] {
        let model = load_changed(&mut test, from, to).unwrap();
        assert!(model.warning().unwrap().contains(words), "{to}: {:?}", model.warning());
        // With no skin, the square goes where its own node is.
        assert_eq!((model.clips().len(), model.bounds().1), (0, vec3(520.0, 32.0, 0.0)));
    }
}

#[test]
fn normals_and_tangents_that_are_of_no_use_are_worked_out() {
    let file = Gltf::square()
        .floats("VEC3", &[f32::NAN; 12])
        .floats("VEC4", &[f32::NAN; 16])
        .floats("VEC4", &[0., 0., 0., 1.].repeat(4))
        .image(&[Color::hex(0xda80da)]);
    let mut test = easel();
    let mut shade = |attributes: &str| {
        let mesh = file.load(&mut test, &format!(
            r#""nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"TEXCOORD_0":2,{attributes}}},"mode":5,"material":0}}]}}],
            "materials":[{{"normalTexture":{{"index":0}}}}],"textures":[{{"source":0}}]"#
        ));
        let warned = test.context().assets.model(mesh).unwrap().warning().is_some();
        let image = crate::scenes::view(&mut test, move |scene| {
            scene.sun(Vec3::NEG_X, Color::WHITE);
            scene.mesh(mesh, Vec3::ZERO);
        });
        (image.pixel(50, 50), warned)
    };
    let (lit, _) = shade(r#""NORMAL":1"#);
    assert!(lit.r > 150, "{lit:?}");
    assert_eq!(shade(r#""NORMAL":3"#), (lit, false));
    assert_eq!(shade(r#""NORMAL":1,"TANGENT":4"#), (lit, false));
    assert_eq!(shade(r#""NORMAL":1,"TANGENT":5"#), (lit, false));
    assert_eq!(shade(r#""NORMAL":1,"TANGENT":1"#), (lit, true));
}

#[test]
fn other_maps_give_way_to_base_colour_at_the_limit_on_textures() {
    // 200 materials have a colour map and a normal map each, and the limit is 256 images.
    let mut file = Gltf::square();
    let (mut primitives, mut materials, mut textures) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..200 {
        let (color, normal) = (number * 2, number * 2 + 1);
        file = file.image(&[Color::RED]).image(&[Color::hex(0x8080ff)]);
        textures.push(format!(r#"{{"source":{color}}},{{"source":{normal}}}"#));
        materials.push(format!(
            r#"{{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":{color}}}}},"normalTexture":{{"index":{normal}}}}}"#
        ));
        primitives.push(format!(r#"{{"attributes":{{{SQUARE}}},"mode":5,"material":{number}}}"#));
    }
    let [primitives, materials, textures] =
        [primitives, materials, textures].map(|it| it.join(","));
    let model = file.model(&format!(
        r#""nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{primitives}]}}],"materials":[{materials}],"textures":[{textures}]"#
    ));
    assert_eq!(model.triangles(), 400);
    assert!(model.warning().unwrap().contains("some normal, metal"), "{:?}", model.warning());
}

#[test]
fn an_accessor_without_data_is_zeros_and_integers_may_be_positions() {
    let (mut file, rest) = everything();
    file.accessors[6] = r#"{"componentType":5126,"count":4,"type":"VEC3"}"#.into();
    let model = file.model(&rest);
    assert_eq!(model.posed(&model.clips()[0].once(1.0)).bounds().0.x.round(), -20.0);

    let model = Gltf::default().bytes("VEC3", &[0, 0, 0, 200, 0, 0, 0, 9, 0]).model(
        r#""extensionsRequired":["KHR_mesh_quantization"],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]"#,
    );
    assert_eq!(model.bounds().1, vec3(200.0, 9.0, 0.0));
}

/// Whatever loads can be posed and drawn.
fn use_fully(test: &mut Harness<Sketch>, mesh: Mesh) {
    let model = test.context().assets.model(mesh).unwrap().clone();
    for clip in model.clips() {
        let pose = clip.at(0.4);
        assert_eq!(model.posed(&pose).triangles(), model.triangles());
        model.bone_matrix(&pose, 3);
        test.game.0 = Box::new(move |frame| {
            let camera = Camera3d::perspective(Vec3::Z * 99.0, Vec3::ZERO, 1.0);
            frame
                .scene(frame.view(), &camera, |scene| _ = scene.mesh(mesh, Vec3::ZERO).pose(&pose));
        });
        assert_eq!(test.draw(), []);
    }
    test.context().free(mesh);
}

#[test]
fn fuzzed_json_and_data_load_or_fail() {
    let (mut file, rest) = everything();
    let json = file.json(&rest);
    let mut test = easel();
    let path = own_file();
    let mut loads = |bytes: Vec<u8>| {
        std::fs::write(&path, bytes).unwrap();
        test.context().load(&path).map(|mesh| use_fully(&mut test, mesh)).is_ok()
    };
    // Random bytes seldom leave JSON whole, so the damage is done to its numbers: each byte here
    // picks what takes the place of one digit.
    let digits: Vec<u8> = json.bytes().filter(u8::is_ascii_digit).collect();
    let others = ["0", "1", "2", "3", "7", "11", "255", "65536", "4294967295", "1e39", "-1", "0.5"];
    crate::fuzz::fuzz(&digits, 600, |picks| {
        let mut picks = picks.into_iter();
        let mut damaged = String::new();
        for letter in json.chars() {
            match letter.is_ascii_digit().then(|| picks.next()).flatten() {
                Some(pick) if pick != letter as u8 => {
                    damaged += others[usize::from(pick) % others.len()]
                }
                _ => damaged.push(letter),
            }
        }
        loads(file.glb(&damaged))
    });
    crate::fuzz::fuzz(&file.data.clone(), 300, |data| {
        file.data = data;
        loads(file.glb(&json))
    });
}
