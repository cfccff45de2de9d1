use super::*;

#[test]
fn each_kind_of_damage_gives_an_error_that_names_it() {
    let (file, rest) = everything();
    let file = file
        .floats("SCALAR", &[1., 0.])
        .floats("SCALAR", &[0., f32::NAN])
        .bytes("VEC4", &[2; 16])
        .floats("SCALAR", &[0., 1., 2.]);
    let json = file.json(&rest);
    let mut test = easel();
    for (from, to, words) in [
        (r#""JOINTS_0":3"#, r#""JOINTS_0":4"#, "accessor 4 has the wrong type"),
        (r#""WEIGHTS_0":4"#, r#""WEIGHTS_0":1"#, "accessor 1 has the wrong type"),
        (r#""WEIGHTS_0":4"#, r#""WEIGHTS_0":8"#, "attributes differ in length"),
        (r#","WEIGHTS_0":4"#, "", "joints without weights"),
        (r#""JOINTS_0":3"#, r#""JOINTS_0":14"#, "follows joint 2 of a skin that has 2"),
        (r#""joints":[1,2]"#, r#""joints":[1,2,3]"#, "fewer matrices than joints"),
        (r#""joints":[1,2]"#, r#""joints":[1,9]"#, "joints[1]"),
        (r#""inverseBindMatrices":5"#, r#""inverseBindMatrices":0"#, "wrong type"),
        (r#""children":[3]"#, r#""children":[3,1]"#, "inside itself"),
        (r#""children":[3]"#, r#""children":[3,2]"#, "inside itself"),
        ("[0,20,0]", "[0,1e39,0]", "node 2 holds a number that is not finite"),
        (r#"{"POSITION":6}"#, r#"{"POSITION":10}"#, "attributes differ in length"),
        (r#""input":7,"output":8"#, r#""input":12,"output":8"#, "out of order"),
        (
            r#""input":7,"output":8"#,
            r#""input":13,"output":8"#,
            "accessor 13 holds a number that is not",
        ),
        (r#""input":7,"output":8"#, r#""input":15,"output":8"#, "times and values differ"),
        (r#""input":7,"output":8"#, r#""input":7,"output":10"#, "wrong type"),
        (r#""node":2"#, r#""node":4"#, "animation 0 moves a node that is not there"),
        (r#""rotation""#, r#""spin""#, "animation 0 has a path other than"),
        (r#""count":4"#, r#""count":4000000000"#, "too many elements"),
        (r#""count":4"#, r#""count":400"#, "does not fit its buffer view"),
        ("[2,2]", "[2,1e39]", "material 0 holds a number that is not finite"),
        (
            r#""nodes""#,
            r#""extensionsRequired":["KHR_draco"],"nodes""#,
            "KHR_draco is not supported",
        ),
    ] {
        assert!(json.contains(from), "{from}");
        let error = file.try_load(&mut test, &json.replacen(from, to, 1)).unwrap_err();
        assert!(error.file().is_some() && error.to_string().contains(words), "{to}: {error}");
    }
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
