use super::*;
use engine::Harness;
use std::f32::consts::TAU;
use std::fmt::Write;

/// A file in a folder of its own, which goes when it does.
struct Scratch(PathBuf);

impl Scratch {
    fn new(test: &str, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder =
            std::env::temp_dir().join(format!("carom-viewer-{}-{test}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(name), bytes).unwrap();
        Self(folder.join(name))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(self.0.parent().unwrap());
    }
}

fn open(path: &Path) -> Result<Harness<Viewer>> {
    Harness::new(config(), &[path.to_str().unwrap(), "--size", "480x270", "--quality", "high"])
}

/// A trefoil knot of 120 rings of 12 quads, as an OBJ file with a colour at each vertex.
fn knot(scale: f32, offset: f32) -> String {
    let curve = |t: f32| {
        let round = Vec2::from_angle(2.0 * t) * (2.0 + math::cos(3.0 * t));
        round.extend(math::sin(3.0 * t))
    };
    let (mut vertices, mut faces) = (String::new(), String::new());
    for (ring, step) in (0..120 * 12).map(|i| (i / 12, i % 12)) {
        let t = ring as f32 / 120.0 * TAU;
        let along = (curve(t + 0.01) - curve(t)).normalize();
        let out = Quat::from_axis_angle(along, step as f32 / 12.0 * TAU) * along.cross(Vec3::Z);
        let Vec3 { x, y, z } = (curve(t) + out.normalize() * 0.55 + offset) * scale;
        let Color { r, g, b, .. } = Color::hsv(t / TAU, 0.65, 1.0);
        let [r, g, b] = [r, g, b].map(|channel| f32::from(channel) / 255.0);
        writeln!(vertices, "v {x} {y} {z} {r} {g} {b}\nvn {} {} {}", out.x, out.y, out.z).unwrap();
        let corner = |(i, j)| (ring + i) % 120 * 12 + (step + j) % 12 + 1;
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(corner);
        writeln!(faces, "f {a}//{a} {b}//{b} {c}//{c} {d}//{d}").unwrap();
    }
    vertices + &faces
}

#[test]
fn a_model_is_framed_alike_whatever_its_size_and_place() -> Result<()> {
    for (scale, offset) in [(1.0, 0.0), (1e-4, -50.0), (1e5, 300.0)] {
        let mut test = open(&Scratch::new("framed", "knot.obj", knot(scale, offset)).0)?;
        assert!(test.summary().ends_with(" triangles=2880"));
        test.assert_frame("tests/golden/viewer.png");
    }
    Ok(())
}

#[test]
fn a_drag_orbits_the_wheel_zooms_and_enter_resets() -> Result<()> {
    let file = Scratch::new("orbit", "knot.obj", knot(1.0, 0.0));
    let mut test = open(&file.0)?;
    let first = test.image()?;
    assert!(test.point(vec2(300.0, 300.0)).ticks(2).image()? == first);
    let turned = test.press(Key::MouseLeft).ticks(1).point(vec2(400.0, 250.0)).ticks(1).image()?;
    assert_eq!(test.game.pose.get().offset, vec2(100.0, -50.0));
    assert!(turned != first && test.wheel(Vec2::Y).ticks(1).image()? != turned);
    assert!(test.tap(Key::Enter).image()? == first);
    test.monkey(1, 500).assert_replays();
    Ok(())
}

#[test]
fn a_dropped_picture_shows_and_stays_when_a_damaged_file_follows() -> Result<()> {
    let png = Image::new(30, 20, Color::ORANGE).encode()?;
    let (good, bad) =
        (Scratch::new("good", "A.PNG", &png), Scratch::new("bad", "cut.png", &png[..50]));
    let mut test = Harness::<Viewer>::new(config(), &["--size", "480x270"])?;
    assert_eq!(test.drop_file(&good.0).ticks(1).image()?.pixel(240, 135), Color::ORANGE);
    assert_eq!(test.drop_file(&bad.0).ticks(1).image()?.pixel(240, 135), Color::ORANGE);
    assert!(test.summary().ends_with(" width=30 height=20"));
    assert!(test.game.refusal.as_ref().is_some_and(|error| error.to_string().contains("cut.png")));
    assert!(open(&bad.0).is_err_and(|error| error.to_string().contains("cut.png")));
    test.monkey(2, 500).assert_replays();
    Ok(())
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn every_outside_file_gives_its_summary_and_shows() -> Result<()> {
    let folder = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA names the data folder");
    let folder = Path::new(&folder).join("formats");
    let mut test = Harness::<Viewer>::new(config(), &["--size", "160x90"])?;
    for format in ["png", "obj", "gltf"] {
        let table = std::fs::read_to_string(folder.join(format!("expected-{format}.tsv"))).unwrap();
        let rows: Vec<Vec<_>> =
            table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
        assert!(rows.len() > 9);
        for row in rows {
            let expected = match format {
                "png" => format!(" width={} height={}", row[1], row[2]),
                "obj" => format!(" triangles={}", row[3]),
                _ => format!(" triangles={}", row[2]),
            };
            test.drop_file(folder.join(row[0])).ticks(1).image()?;
            assert_eq!(test.game.refusal, None);
            assert!(test.summary().ends_with(&expected), "{}: {}", row[0], test.summary());
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs fonts and hb-shape, which tests/run installs"]
fn a_fonts_glyphs_are_printed_as_harfbuzz_lists_them() -> Result<()> {
    let (font, text) = ("/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf", "السلام عليكم");
    let mut test = Harness::<Viewer>::new(config(), &[font, "--text", text, "--print"])?;
    let code_points: Vec<_> = text.chars().map(|it| format!("{:x}", u32::from(it))).collect();
    let mut shape = std::process::Command::new("hb-shape");
    shape.args([
        "--no-glyph-names",
        "--no-positions",
        "--no-clusters",
        font,
        "-u",
        &code_points.join(","),
    ]);
    let listed =
        String::from_utf8(shape.output()?.stdout)?.replace(['[', ']'], "").replace('|', ",");
    assert_eq!(test.printed(), format!("glyphs={listed}"));
    assert_eq!(test.draw(), []);
    Ok(())
}

/// The bytes that `--export` writes.
fn export(file: &str, out: &str, arguments: &[&str]) -> Result<Vec<u8>> {
    let out = Scratch::new(&format!("export-{out}"), out, "");
    let all = [&[file, "--export", out.0.to_str().unwrap()], arguments].concat();
    assert!(Harness::<Viewer>::new(config(), &all)?.has_quit());
    Ok(std::fs::read(&out.0)?)
}

#[test]
fn a_frame_a_map_and_a_sound_export_at_their_own_size() -> Result<()> {
    let fox = Image::decode(&std::fs::read("assets/platformer/fox.png")?)?;
    let frame = Image::decode(&export("assets/platformer/fox.json", "a.png", &["--frame", "9"])?)?;
    assert!(frame == Image::from_fn(32, 24, |x, y| fox.pixel(32 + x, 24 + y)));
    let map =
        Image::decode(&export("assets/platformer/level.tmx", "b.png", &["--level", "level"])?)?;
    assert_eq!(
        (map.width(), map.height(), map.pixel(0, 0).a, map.pixel(8, 376).a),
        (2944, 384, 0, 255)
    );
    let sound = Samples::decode(export("crates/engine/tests/fixtures/tone.mp3", "c.wav", &[])?)?;
    assert_eq!(sound.duration(), 5000.0 / 22_050.0);
    for (file, arguments, words) in [
        ("fox.json", &["--frame", "20"][..], "0 to 19"),
        ("level.tmx", &["--level", "cave"], "there are [\"level\"]"),
        ("fox.png", &[], "ends in .png"),
    ] {
        let error = export(&format!("assets/platformer/{file}"), "d.wav", arguments).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    Ok(())
}

#[test]
fn every_kind_of_file_shows() -> Result<()> {
    let mut test = Harness::<Viewer>::new(config(), &["--size", "160x90"])?;
    let mut before = test.image()?;
    for file in [
        "assets/platformer/level.tmx",
        "assets/platformer/tiles.tsx",
        "assets/platformer/things.json",
        "assets/plastic/plastic.wgsl",
        "assets/triangle/fill.wgsl",
        "crates/engine/tests/fixtures/corner.jpg",
        "crates/engine/tests/fixtures/tone.mp3",
    ] {
        let image = test.drop_file(file).ticks(1).tap(Key::Tab).image()?;
        assert_eq!((&test.game.refusal.clone(), test.draw()), (&None, vec![]), "{file}");
        assert!(std::mem::replace(&mut before, image) != before, "{file}");
    }
    test.assert_replays();
    Ok(())
}

/// The six numbers that `--print` gives for a model.
fn bounds(path: &Path, more: &[&str]) -> Result<Vec<f32>> {
    let arguments = [&[path.to_str().unwrap(), "--print"], more].concat();
    let printed = Harness::<Viewer>::new(config(), &arguments)?.printed();
    let (min, max) = printed.strip_prefix("min=").unwrap().split_once(" max=").unwrap();
    let numbers = min.split(',').chain(max.strip_suffix('\n').unwrap().split(','));
    Ok(numbers.map(|number| number.parse().unwrap()).collect())
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_animated_models_print_the_bounds_that_three_js_gives() -> Result<()> {
    let folder = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA names the data folder");
    let folder = Path::new(&folder).join("content/gltf-animated");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 100);
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let moment = ["--clip", row[1], "--time", row[4]];
        let found = bounds(&folder.join(row[0]), if row[1] == "-1" { &[] } else { &moment })?;
        let wanted: Vec<f32> = row[6..12].iter().map(|cell| cell.parse().unwrap()).collect();
        let size = (Vec3::from_slice(&wanted[3..]) - Vec3::from_slice(&wanted)).max_element();
        let agree = found.iter().zip(&wanted).all(|(a, b)| (a - b).abs() <= size * 2e-4);
        assert!(agree && found.len() == 6, "{found:?} in {row:?}");
    }
    Ok(())
}

#[test]
fn a_model_plays_each_clip_in_turn_and_prints_its_bounds() -> Result<()> {
    let path = Path::new("assets/islands/mushroom.glb");
    assert_eq!(bounds(path, &[])?[4], 0.92);
    let squashed = bounds(path, &["--clip", "0", "--time", "0.04"])?;
    assert!(squashed[4] < 0.6 && squashed == bounds(path, &["--clip", "hit", "--time", "0.04"])?);
    assert_eq!(bounds(path, &["--time", "99"])?, bounds(path, &[])?);
    let error = bounds(path, &["--clip", "1"]).unwrap_err().to_string();
    assert!(error.ends_with("there is no clip 1; the model has 1 clip\n    0 hit"), "{error}");

    let mut test = open(path)?;
    assert!(test.ticks(1).image()? != test.ticks(4).image()?);
    assert!(test.tap(Key::Tab).image()? == test.ticks(4).image()?);
    assert!(test.tap(Key::Tab).image()? != test.ticks(4).image()?);
    Ok(())
}
