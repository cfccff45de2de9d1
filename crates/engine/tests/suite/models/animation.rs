use super::*;
use crate::scenes::{view, wall};
use engine::{Animator, Pose};
use std::f32::consts::FRAC_PI_2;

/// The square on one node, with an animation whose samplers and channels are given.
fn moving(file: &Gltf, samplers: &str, paths: &[&str]) -> Model {
    let channel =
        |(index, path)| format!(r#"{{"sampler":{index},"target":{{"node":0,"path":"{path}"}}}}"#);
    let channels = paths.iter().enumerate().map(channel).collect::<Vec<_>>().join(",");
    file.model(&format!(
        r#""nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5}}]}}],
        "animations":[{{"samplers":[{samplers}],"channels":[{channels}]}}]"#
    ))
}

#[track_caller]
fn assert_close(found: Vec3, wanted: Vec3) {
    assert!(found.abs_diff_eq(wanted, 1e-3), "found {found}, wanted {wanted}");
}

fn differences(a: &Image, b: &Image) -> usize {
    let pairs = a.pixels().iter().zip(b.pixels());
    pairs.filter(|(a, b)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)) > 3).count()
}

#[test]
fn each_interpolation_follows_the_specification() {
    // The keys are 2 and 10, at 1 and 3 seconds. The spline leaves at 4 a second and arrives at -2.
    let along_x = |numbers: &[f32]| Vec::from_iter(numbers.iter().flat_map(|&x| [x, 0.0, 0.0]));
    let file = Gltf::square()
        .floats("SCALAR", &[1., 3.])
        .floats("VEC3", &along_x(&[2., 10.]))
        .floats("VEC3", &along_x(&[99., 2., 4., -2., 10., 99.]));
    for (mode, output, wanted) in [("STEP", 4, 2.0), ("LINEAR", 4, 4.0), ("CUBICSPLINE", 5, 4.5625)]
    {
        let sampler = format!(r#"{{"input":3,"output":{output},"interpolation":"{mode}"}}"#);
        let model = moving(&file, &sampler, &["translation"]);
        let clip = &model.clips()[0];
        let x = |seconds| clip.once(seconds).bones[0].translation.x;
        assert_eq!(
            [-1.0, 0.5, 1.5, 3.0, 9.0, f32::NAN].map(x),
            [2.0, 2.0, wanted, 10.0, 10.0, 2.0]
        );
        assert_eq!(
            (clip.duration(), clip.at(4.5), clip.at(-1.5)),
            (3.0, clip.once(1.5), clip.once(1.5))
        );
    }
}

#[test]
fn rotations_turn_evenly_and_the_short_way_round() {
    for (angle, sign) in [(0.01, 1.0), (0.6, 1.0), (0.6, -1.0), (2.8, 1.0), (2.8, -1.0)] {
        let keys = [Quat::IDENTITY, Quat::from_rotation_y(angle) * sign];
        let file =
            Gltf::square().floats("SCALAR", &[0., 1.]).floats("VEC4", bytemuck::cast_slice(&keys));
        let model = moving(&file, r#"{"input":3,"output":4}"#, &["rotation"]);
        let clip = &model.clips()[0];
        for t in [0.1, 0.25, 0.8] {
            for pose in [clip.once(t), clip.once(0.0).blend(&clip.once(1.0), t)] {
                let error =
                    pose.bones[0].rotation * Vec3::X - Quat::from_rotation_y(angle * t) * Vec3::X;
                assert!(error.length() < 2e-6, "{angle} {t} {error}");
            }
        }
    }
}

#[test]
fn a_short_channel_waits_for_a_long_one_instead_of_looping_apart() {
    let file = Gltf::square()
        .floats("SCALAR", &[0., 1.])
        .floats("SCALAR", &[0., 4.])
        .floats("VEC3", &[1., 1., 1., 5., 5., 5.]);
    let samplers = r#"{"input":3,"output":5},{"input":4,"output":5}"#;
    let model = moving(&file, samplers, &["translation", "scale"]);
    for seconds in [2.5, 6.5] {
        let bone = model.clips()[0].at(seconds).bones[0];
        assert_eq!((bone.translation.x, bone.scale.x), (5.0, 3.5));
    }
}

#[test]
fn a_skin_goes_by_its_joints_and_not_by_its_own_node() {
    let (file, rest) = everything();
    let model = file.model(&rest);
    assert_close(model.bounds().0, vec3(-20.0, -20.0, 0.0));
    assert_close(model.bounds().1, vec3(20.0, 32.0, 0.0));
    let bent = model.clip("bend").unwrap().once(1.0);
    assert_close(model.posed(&bent).bounds().0, vec3(-35.0, -20.0, 0.0));
    assert_close(model.posed(&bent).bounds().1, vec3(20.0, 40.0, 0.0));
    let hat = model.bone_matrix(&bent, model.bone("hat").unwrap());
    assert_close(hat.transform_point3(Vec3::ZERO), vec3(-8.0, 20.0, 0.0));
    assert_eq!(bent.weights[model.morph("flare").unwrap()], 1.0);
    assert_eq!(
        model.clip("Bend").unwrap_err().to_string(),
        "the model has no clip `Bend`; it has `bend`, `leave`, `other`"
    );
}

#[test]
fn weights_count_as_parts_of_their_sum() {
    for weights in [[0.25, 0.75], [0.1, 0.3], [2.0, 6.0]] {
        let file = Gltf::square()
            .bytes("VEC4", &[0, 1, 77, 77].repeat(4))
            .floats("VEC4", &[weights[0], weights[1], 0., 0.].repeat(4));
        let mut test = easel();
        let mesh = file.load(&mut test, &format!(
            r#""nodes":[{{"mesh":0,"skin":0}},{{}},{{"translation":[40,0,0]}}],"scenes":[{{"nodes":[0]}}],"skins":[{{"joints":[1,2]}}],
            "meshes":[{{"primitives":[{{"attributes":{{{SQUARE},"JOINTS_0":3,"WEIGHTS_0":4}},"mode":5}}]}}]"#
        ));
        assert_close(test.context().assets.model(mesh).unwrap().bounds().0, vec3(10.0, -20.0, 0.0));
        let image = view(&mut test, move |scene| {
            _ = scene.mesh(mesh, Vec3::X * -0.5).pose(&Pose::default()).unlit()
        });
        assert_eq!([59, 60].map(|x| image.pixel(x, 50)), [Color::BLACK, Color::WHITE]);
    }
}

#[test]
fn the_gpu_and_its_shadow_agree_with_the_cpu() {
    let (file, rest) = everything();
    let mut test = easel();
    let mesh = file.load(&mut test, &rest);
    let model = test.context().assets.model(mesh).unwrap().clone();
    let mut pose = model.clip("bend").unwrap().once(0.4);
    pose.bones[model.bone("root").unwrap()].rotation = Quat::from_rotation_y(0.7);
    let still = test.context().add(model.posed(&pose));
    let [at_rest, on_cpu, on_gpu] =
        [(mesh, None), (still, None), (mesh, Some(pose))].map(|(mesh, pose)| {
            view(&mut test, move |scene| {
                scene.sun(vec3(0.6, 0.0, -1.0), Color::WHITE);
                scene.shadows(Vec3::ZERO, 90.0);
                wall(scene, 0.0, 0.0);
                let draw = scene.mesh(mesh, vec3(-10.0, 0.0, 40.0));
                pose.iter().fold(draw, |draw, pose| draw.pose(pose));
            })
        });
    assert!(differences(&at_rest, &on_cpu) > 500);
    assert!(differences(&on_gpu, &on_cpu) < 10, "{}", differences(&on_gpu, &on_cpu));
}

#[test]
fn culling_follows_the_pose() {
    let (file, rest) = everything();
    let mut test = easel();
    let mesh = file.load(&mut test, &rest);
    let image = view(&mut test, move |scene| {
        _ = scene.mesh(mesh, Vec3::X * -180.0).play("leave", 0.9).unlit()
    });
    assert_eq!(image.pixel(50, 50), Color::WHITE);
    view(&mut test, move |scene| _ = scene.mesh(mesh, Vec3::ZERO).play("leave", 0.9));
    assert_eq!(test.stats().draw_calls, 0);

    // A morph target alone brings this corner into view.
    let mut pose = test.context().assets.model(mesh).unwrap().rest_pose();
    pose.weights[0] = 20.0;
    let image =
        view(&mut test, move |scene| _ = scene.mesh(mesh, Vec3::X * 250.0).pose(&pose).unlit());
    assert_eq!(image.pixel(60, 68), Color::WHITE);
}

#[test]
fn a_crowd_shares_its_draw_calls_and_each_has_its_own_pose() {
    let (file, rest) = everything();
    let mut test = easel();
    let mesh = file.load(&mut test, &rest);
    // Their poses fill several rows of the palette. The last has slid into the middle.
    let image = view(&mut test, move |scene| {
        for _ in 0..700 {
            scene.mesh(mesh, vec3(-60.0, 0.0, 0.0)).play("leave", 0.0).unlit().color(Color::RED);
        }
        scene.mesh(mesh, vec3(-60.0, 0.0, 0.0)).play("leave", 0.3).unlit();
    });
    assert_eq!([5, 20, 50].map(|x| image.pixel(x, 50)), [Color::RED, Color::BLACK, Color::WHITE]);
    assert_eq!(test.stats().draw_calls, 2);
}

#[test]
fn a_node_of_a_file_without_clips_can_be_posed_by_hand() {
    let mut test = easel();
    let mesh = Gltf::square().load(&mut test, &format!(
        r#""nodes":[{{"name":"door","mesh":0,"translation":[20,0,0],"scale":[-1,0.25,1]}}],"meshes":[{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5}}]}}]"#
    ));
    let mut pose = test.context().assets.model(mesh).unwrap().rest_pose();
    pose.bones[0].rotation = Quat::from_rotation_z(FRAC_PI_2);
    let image = view(&mut test, move |scene| _ = scene.mesh(mesh, Vec3::ZERO).pose(&pose).unlit());
    assert_eq!([image.pixel(70, 35), image.pixel(55, 50)], [Color::WHITE, Color::BLACK]);
}

#[test]
fn a_wrong_name_or_a_pose_that_does_not_fit_does_no_harm() {
    let (file, rest) = everything();
    let mut test = easel();
    let mesh = file.load(&mut test, &rest);
    let image =
        view(&mut test, move |scene| _ = scene.mesh(mesh, Vec3::ZERO).play("dance", 0.0).unlit());
    assert!(ink(&image) > 500.0 && test.draw()[0].to_string().contains("no clip `dance`"));
    for number in ODD {
        let mut pose = test.context().assets.model(mesh).unwrap().rest_pose();
        pose.bones.truncate(2);
        pose.bones[1].scale = Vec3::splat(number);
        pose.weights = vec![number; 9];
        view(&mut test, move |scene| {
            scene.shadows(Vec3::ZERO, 50.0);
            scene.mesh(mesh, Vec3::ZERO).pose(&pose);
            scene.mesh(mesh, Vec3::ZERO).play("bend", number);
            scene.mesh(Mesh::CUBE, Vec3::ZERO).pose(&pose);
        });
        assert_eq!(test.draw(), []);
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Dancer {
    animator: Animator,
    pose: Pose,
}

impl Game for Dancer {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            animator: Animator::new(cx.load("dancer.glb")?).fade(0.5),
            pose: Pose::default(),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.held(Key::Space) {
            self.animator.play(cx, "bend").once();
        } else {
            self.animator.play(cx, "leave").speed(0.5);
        }
        self.animator.tick(cx);
        self.pose = self.animator.get(&cx.assets);
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.animator).add(&self.pose);
    }
}

#[test]
fn an_animator_fades_between_clips_and_survives_rewinds_and_reloads() {
    let (file, rest) = everything();
    let folder = scratch("dancer");
    let save =
        |rest: &str| std::fs::write(folder.join("dancer.glb"), file.glb(&file.json(rest))).unwrap();
    save(&rest);
    let config = Config::new("Dancer").snapshots::<Dancer>();
    let mut test = Harness::<Dancer>::new(config, &["--assets", folder.to_str().unwrap()]).unwrap();
    assert_close(test.ticks(30).game.pose.bones[1].translation, Vec3::X * 50.0);
    // Half way through the fade, the old clip has got to 75 and the new one to a quarter.
    let pose = test.press(Key::Space).ticks(15).game.pose.clone();
    assert_close(pose.bones[1].translation.with_y(pose.weights[0]), vec3(37.5, 0.125, 0.0));
    let finished =
        |test: &mut Harness<Dancer>| test.game.animator.clone().finished(&test.context().assets);
    assert!(!finished(&mut test) && finished(test.ticks(50)));
    assert_eq!((test.game.pose.weights[0], test.game.pose.bones[1].translation), (1.0, Vec3::ZERO));
    test.monkey(1, 200).assert_replays().assert_rewinds();

    save(&rest.replace(r#""translation":[0,8,0]"#, r#""translation":[0,11.5,0]"#));
    assert_eq!(test.reload().ticks(1).game.pose.bones[3].translation.y, 11.5);
}

#[test]
fn a_pose_has_the_same_bits_everywhere() {
    let (file, rest) = everything();
    let model = file.model(&rest);
    let at = |clip, seconds| model.clip(clip).unwrap().at(seconds);
    let pose = at("bend", 0.9).blend(&at("other", 0.3), 0.3).blend(&at("bend", 0.7), 0.6);
    assert_eq!(Checksum::default().add(&pose).value(), 9_795_629_888_626_797_708);
    #[cfg(feature = "serde")]
    {
        let mut test = easel();
        test.context().save_slot("pose", &pose).unwrap();
        assert_eq!(test.context().load_slot::<Pose>("pose").unwrap(), Some(pose));
    }
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_models_take_the_poses_that_three_js_gives() {
    let folder = crate::formats::outside("gltf-animated");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 100);
    let mut test = easel();
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let mesh = test.context().load(folder.join(row[0])).unwrap();
        let model = test.context().assets.model(mesh).unwrap().clone();
        let number = |column: usize| row[column].parse::<f32>().unwrap();
        let vector = |column| vec3(number(column), number(column + 1), number(column + 2));
        let mut pose = model.rest_pose();
        if let Ok(index) = row[1].parse::<usize>() {
            let clip = &model.clips()[index];
            assert!(clip.name() == row[2] && (clip.duration() - number(3)).abs() < 1e-4, "{row:?}");
            pose = clip.at(number(4));
        }
        let posed = model.posed(&pose);
        let (min, max) = posed.bounds();
        let size = (max - min).max_element();
        let agrees = |found: Vec3, column| found.abs_diff_eq(vector(column), size * 2e-4);
        assert!(agrees(min, 6) && agrees(max, 9), "{min} {max} {row:?}");
        // Working out normals appends copies of vertices.
        let given = &posed.vertices()[..number(5) as usize];
        let mean = given.iter().map(|vertex| vertex.position).sum::<Vec3>() / number(5);
        assert!(agrees(mean, 12), "{mean} {row:?}");

        let still = test.context().add(posed);
        let turn = Mat4::from_rotation_x(0.4) * Mat4::from_rotation_y(0.6);
        let fit = turn
            * Mat4::from_scale(Vec3::splat(70.0 / size))
            * Mat4::from_translation(-min.midpoint(max));
        let [on_cpu, on_gpu] = [still, mesh].map(|mesh| {
            let pose = pose.clone();
            view(&mut test, move |scene| {
                scene.ambient(Color::GRAY);
                scene.sun(vec3(-1.0, -1.0, -1.0), Color::WHITE);
                scene.mesh(mesh, Vec3::ZERO).pose(&pose).transform(fit).two_sided();
            })
        });
        assert!(ink(&on_cpu) > 10.0 && differences(&on_cpu, &on_gpu) < 20, "{row:?}");
    }
}
