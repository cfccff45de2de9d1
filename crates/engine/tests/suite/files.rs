//! Loading, and loading again.

use crate::support::*;
use engine::{Harness, prelude::*};
use std::path::Path;

/// Saves as many editors do, by renaming. The lengths differ, in case the file system's clock is coarse.
fn save(path: &Path, bytes: impl AsRef<[u8]>) {
    let draft = path.with_extension("draft");
    std::fs::write(&draft, bytes).unwrap();
    std::fs::rename(draft, path).unwrap();
}

fn fill(color: &str) -> String {
    format!("// A plain colour.\nfn fragment(in: Pixel) -> vec4f {{ return vec4f({color}); }}")
}

#[test]
fn a_broken_save_keeps_the_last_good_effect_and_shows_its_error_until_it_is_mended() {
    let folder = scratch("effect");
    let path = folder.join("fill.wgsl");
    save(&path, fill("1, 0, 0, 1"));
    let mut test = easel_with(&["--assets", folder.to_str().unwrap(), "--size", "400x400"]);
    let effect = test.context().load("fill.wgsl").unwrap();
    let image = paint(&mut test, move |frame| {
        frame.effect(effect, |frame| _ = frame.rect(Rect::new(0.0, 0.0, 100.0, 100.0)))
    });
    assert_eq!((image.pixel(5, 5), image.pixel(1, 398)), (Color::RED, Color::RED));

    save(&path, fill("oops"));
    let (errors, image) = (test.reload().draw(), test.image().unwrap());
    assert_eq!((errors[0].file(), errors[0].place()), (path.to_str(), Some((2, 48))));
    assert!(image.pixel(5, 5) == Color::RED && image.pixel(1, 398) != Color::RED);

    save(&path, format!("\u{feff}{}", fill("0, 0, 1, 1").replace('\n', "\r\n")));
    assert_eq!((test.reload().draw(), test.image().unwrap().pixel(1, 398)), (vec![], Color::BLUE));
}

#[test]
fn images_and_models_follow_their_files_and_a_models_materials() {
    let folder = scratch("assets");
    save(&folder.join("a.png"), Image::new(9, 9, Color::RED).encode().unwrap());
    save(&folder.join("a.obj"), "mtllib a.mtl\nusemtl a\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    save(&folder.join("a.mtl"), "newmtl a\nKd 1 0 0\n");
    let mut test = easel_with(&["--assets", folder.to_str().unwrap()]);
    let (texture, mesh) =
        (test.context().load("a.png").unwrap(), test.context().load("a.obj").unwrap());
    let colors = |image: Image| [image.pixel(5, 5), image.pixel(50, 50)];
    let image = paint(&mut test, move |frame| {
        frame.scene(
            frame.view(),
            &Camera3d::perspective(Vec3::Z * 5.0, Vec3::ZERO, 1.0),
            |scene| _ = scene.mesh(mesh, Vec3::ZERO).unlit(),
        );
        frame.sprite(texture, Vec2::ZERO);
    });
    assert_eq!(colors(image), [Color::RED; 2]);
    save(&folder.join("a.png"), Image::new(30, 30, Color::BLUE).encode().unwrap());
    save(&folder.join("a.mtl"), "newmtl a\nKd 0 0 1.0\n");
    assert_eq!(colors(test.reload().image().unwrap()), [Color::BLUE; 2]);
}

#[test]
fn a_bad_or_oversized_file_gives_its_name_and_the_cause() {
    let folder = scratch("bad");
    let png = Image::new(64, 64, Color::RED).encode().unwrap();
    save(&folder.join("cut.png"), &png[..png.len() / 2]);
    save(&folder.join("range.obj"), "v 0 0 0\nf 1 2 3\n");
    save(&folder.join("wide.wgsl"), [0xff, 0xfe, b'f', 0]);
    std::fs::File::create(folder.join("huge.obj")).unwrap().set_len(1 << 32).unwrap();
    let mut test = easel_with(&["--assets", folder.to_str().unwrap()]);
    let cx = test.context();
    let errors = [
        (cx.load::<Texture>("cut.png").err(), "cut.png", "PNG"),
        (cx.load::<Mesh>("range.obj").err(), "range.obj", "vertex"),
        (cx.load::<Effect>("wide.wgsl").err(), "wide.wgsl", "UTF-8"),
        (cx.load::<Sound>("cut.png").err(), "cut.png", "WAV"),
        (cx.load::<Font>("none.ttf").err(), "none.ttf", "cannot be read"),
        (cx.load::<Texture>("huge.obj").err(), "huge.obj", "limit of 64 MiB"),
        (cx.load::<Mesh>("huge.obj").err(), "huge.obj", "limit of 64 MiB"),
        (cx.load::<Font>("huge.obj").err(), "huge.obj", "limit of 64 MiB"),
        (cx.load::<Sound>("huge.obj").err(), "huge.obj", "limit of 256 MiB"),
        (cx.load::<Effect>("huge.obj").err(), "huge.obj", "limit of 256 KiB"),
        (cx.read("huge.obj", |_| Ok(())).err(), "huge.obj", "limit of 16 MiB"),
    ];
    std::fs::remove_file(folder.join("huge.obj")).unwrap();
    for (error, file, cause) in errors {
        let error = error.expect(file);
        assert!(
            error.file().unwrap().ends_with(file) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

struct Level(u32);

fn parse(text: &str) -> Result<u32> {
    text.trim().parse().map_err(|_| Error::new("expected a number").at(text, 1, 1))
}

impl Game for Level {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.read("level.txt", parse).map(Self)
    }

    fn update(&mut self, cx: &mut Context) {
        self.0 = cx.reread("level.txt", parse).unwrap_or(self.0);
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[test]
fn a_replay_holds_the_data_files_and_their_reloads() {
    let folder = scratch("level");
    let path = folder.join("level.txt");
    save(&path, "\u{feff}1\r\n");
    let mut test =
        Harness::<Level>::new(Config::new("Level"), &["--assets", folder.to_str().unwrap()])
            .unwrap();
    for (text, number, errors) in [("22", 22, 0), ("many", 22, 1), ("333", 333, 0)] {
        save(&path, text);
        assert_eq!((test.ticks(70).reload().game.0, test.draw().len()), (number, errors));
    }
    std::fs::remove_file(path).unwrap();
    test.assert_replays();
}

#[test]
fn a_resumed_run_gets_a_data_file_that_has_changed_since() {
    let folder = scratch("resumed");
    let (level, run) = (folder.join("level.txt"), folder.join("run"));
    let arguments = ["--assets", folder.to_str().unwrap(), "--resume", run.to_str().unwrap()];
    let resume = || Harness::<Level>::new(Config::new("Level"), &arguments).unwrap();
    save(&level, "1");
    resume().ticks(60);
    save(&level, "22");
    let mut test = resume();
    assert_eq!((test.context().ticks(), test.game.0), (60, 1));
    assert_eq!(test.ticks(1).assert_replays().game.0, 22);
}

#[test]
fn embedded_assets_load_by_name() {
    static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/assets");
    let config =
        Config::new("Embedded").assets(engine::assets!("$CARGO_MANIFEST_DIR/src/assets/effects"));
    let mut test = Harness::<Sketch>::new(config, &[]).unwrap();
    // What a dev build finds on disk, a shipped one must find too.
    let config = Config::new("Shipped").assets(engine::Folder::__new(&FILES, None));
    let mut shipped = Harness::<Sketch>::new(config, &[]).unwrap();
    for name in ["effects/crt.wgsl", "./effects/crt.wgsl", "effects/../effects//crt.wgsl"] {
        shipped.context().load::<Effect>(name).unwrap();
    }
    assert!(shipped.context().load::<Effect>("../../effects/crt.wgsl").is_err());
    assert!(test.context().load::<Effect>("crt.wgsl").is_ok());
    assert!(
        test.context()
            .load::<Effect>("none.wgsl")
            .unwrap_err()
            .file()
            .unwrap()
            .ends_with("none.wgsl")
    );
}

#[test]
fn a_file_that_changes_between_two_reads_of_one_tick_still_replays() {
    struct Twice([u32; 2]);
    impl Game for Twice {
        fn load(cx: &mut Context) -> Result<Self> {
            let path = scratch("twice").join("level.txt");
            let mut read = |text| {
                save(&path, text);
                cx.read(&path, parse)
            };
            Ok(Self([read("1")?, read("2")?]))
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, _: &mut Frame) {}
        fn checksum(&self, sum: &mut Checksum) {
            sum.add(&self.0);
        }
    }
    Harness::<Twice>::new(Config::new("Twice"), &[]).unwrap().assert_replays();
}

#[test]
fn mending_a_data_file_clears_its_error_even_if_the_game_has_moved_on() {
    struct Brief;
    impl Game for Brief {
        fn load(cx: &mut Context) -> Result<Self> {
            cx.read("level.txt", parse).map(|_| Self)
        }
        fn update(&mut self, cx: &mut Context) {
            if cx.ticks() == 1 {
                cx.reread("level.txt", parse);
            }
        }
        fn draw(&self, _: &mut Frame) {}
    }
    let folder = scratch("mended");
    save(&folder.join("level.txt"), "1");
    let arguments = ["--assets", folder.to_str().unwrap()];
    let mut test = Harness::<Brief>::new(Config::new("Brief"), &arguments).unwrap();
    for (text, errors) in [("many", 1), ("22", 0)] {
        save(&folder.join("level.txt"), text);
        assert_eq!(test.reload().draw().len(), errors);
    }
}
