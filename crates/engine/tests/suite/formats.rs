//! Formats of a game's own, the names of files, JPEG and MP3.

use crate::support::*;
use engine::{Format, Harness, Loader, Source, prelude::*};
use std::path::Path;

fn save(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

fn png(side: u32, color: Color) -> Vec<u8> {
    Image::new(side, side, color).encode().unwrap()
}

/// Each word of the file is a number, a picture, a folder of such files, or one more such file.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Sum(u32, Vec<Texture>);

impl Format for Sum {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let mut sum = Self::default();
        for word in loader.text(source)?.split_whitespace() {
            let file = source.sibling(word);
            if let Ok(number) = word.parse::<u32>() {
                sum.0 += number;
            } else if file.extension() == "png" {
                sum.1.push(loader.load(file)?);
            } else {
                for file in if word.ends_with('/') { loader.list(file)? } else { vec![file] } {
                    sum.0 += loader.load::<Self>(file)?.0;
                }
            }
        }
        Ok(sum)
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Sums([Sum; 2]);

impl Game for Sums {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self([cx.load("a")?, cx.load("b")?]))
    }

    fn update(&mut self, cx: &mut Context) {
        self.0[0] = cx.reload("a").unwrap_or(self.0[0].clone());
        if cx.input.pressed(Key::B) {
            self.0[1] = cx.reload("b").unwrap_or(self.0[1].clone());
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&[self.0[0].0, self.0[1].0]);
    }
}

fn totals(test: &mut Harness<Sums>) -> [u32; 2] {
    [test.game.0[0].0, test.game.0[1].0]
}

#[test]
fn a_format_follows_its_references_and_folders_and_each_user_gets_the_reload() {
    let folder = scratch("sums");
    for (name, text) in
        [("a", "1 parts/"), ("b", "parts/x"), ("parts/x", "10"), ("parts/.hidden", "?")]
    {
        save(&folder, name, text);
    }
    let arguments = ["--assets", folder.to_str().unwrap()];
    let mut test = Harness::<Sums>::new(Config::new("Sums"), &arguments).unwrap();
    assert_eq!(totals(&mut test), [11, 10]);
    save(&folder, "parts/x", "200");
    assert_eq!(totals(test.reload().ticks(9)), [201, 10]);
    assert_eq!(totals(test.tap(Key::B)), [201, 200]);

    // A folder's time may be too coarse to show a change so soon.
    save(&folder, "parts/y", "3000");
    save(&folder, "a", "1  parts/");
    assert_eq!(totals(test.reload()), [3201, 200]);
    save(&folder, "parts/y", "../a");
    save(&folder, "parts/y", "../a ");
    assert!(test.reload().draw()[0].to_string().contains("parts/y: the references go in a circle"));
    save(&folder, "a", "5 late.png");
    assert!(test.reload().draw()[0].file().unwrap().ends_with("late.png"));
    save(&folder, "late.png", png(2, Color::RED));
    assert_eq!((test.reload().draw(), totals(&mut test)), (vec![], [5, 200]));
    let textures = test.game.0[0].1.clone();
    save(&folder, "a", "66 late.png");
    assert_eq!((totals(test.reload()), &test.game.0[0].1), ([66, 200], &textures));
}

#[cfg(feature = "serde")]
#[test]
fn a_waiting_reload_and_a_used_one_both_survive_a_checkpoint() {
    let folder = scratch("sums-resumed");
    for name in ["a", "b"] {
        save(&folder, name, "part");
    }
    save(&folder, "part", "1");
    let run = folder.join("run");
    let arguments = ["--assets", folder.to_str().unwrap(), "--resume", run.to_str().unwrap()];
    let resume =
        || Harness::<Sums>::new(Config::new("Sums").checkpoints::<Sums>(), &arguments).unwrap();
    let mut test = resume();
    save(&folder, "part", "22");
    assert_eq!(totals(test.reload().ticks(700)), [22, 1]);
    drop(test);
    let mut test = resume();
    assert_eq!(totals(test.ticks(1)), [22, 1]);
    assert_eq!(totals(test.tap(Key::B).assert_replays()), [22, 22]);
}

#[test]
fn one_name_is_decoded_once_and_its_handles_are_independent() {
    let folder = scratch("shared");
    save(&folder, "a.png", png(512, Color::RED));
    let mut test = easel_with(&["--assets", folder.to_str().unwrap()]);
    let cx = test.context();
    let first: Texture = cx.load("a.png").unwrap();
    cx.assets.image_mut(first).unwrap().set_pixel(0, 0, Color::BLUE);
    let mut others: Vec<Texture> = Vec::new();
    let memory = allocation_counter::measure(|| {
        others = ["a.png", "x/../a.png"].map(|it| cx.load(it).unwrap()).into()
    });
    assert!(memory.bytes_total < 200_000, "{memory:?}");
    cx.free(others[0]);
    let color = |cx: &Context, texture| cx.assets.image(texture).map(|image| image.pixel(0, 0));
    assert_eq!(
        [first, others[0], others[1]].map(|it| color(cx, it)),
        [Some(Color::BLUE), None, Some(Color::RED)]
    );

    save(&folder, "a.png", png(4, Color::LIME));
    let last = cx.load("a.png").unwrap();
    assert_eq!([others[1], last].map(|it| color(cx, it)), [Some(Color::LIME); 2]);
    save(&folder, "a.png", "broken");
    assert_eq!(test.reload().draw().len(), 1);
    assert!(test.context().load::<Texture>("a.png").is_err());
}

#[test]
fn a_name_means_the_same_on_disk_and_embedded() {
    static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/suite");
    let checkout = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite").to_string();
    let [dev, shipped] = [Some(checkout), None].map(|checkout| {
        let config = Config::new("Names").assets(engine::Folder::__new(&FILES, checkout));
        let mut test = Harness::<Sketch>::new(config, &[]).unwrap();
        let cx = test.context();
        for name in ["maps/../main.rs", "kit\\menus.rs", "./kit//menus.rs", "/main.rs"] {
            cx.read(name, |_| Ok(())).unwrap();
        }
        assert!(cx.list("gone").is_err());
        let lists = ["", "kit/", "maps/../kit"].map(|folder| cx.list(folder).unwrap());
        assert_eq!(test.draw(), []);
        lists
    });
    assert_eq!(dev, shipped);
    assert!(dev[0].contains(&"kit/".into()) && dev[1].contains(&"kit/menus.rs".into()));
}

#[test]
fn what_could_not_be_embedded_loads_with_a_warning() {
    let folder = scratch("unshippable");
    save(&folder, "art/a.png", png(1, Color::RED));
    save(&folder, "assets/Hero.png", png(1, Color::RED));
    let assets = folder.join("assets");
    let absolute = assets.join("Hero.png").display().to_string();
    let mut test = easel_with(&["--assets", assets.to_str().unwrap()]);
    for (count, name) in (1..).zip(["../art/a.png", "../assets/Hero.png", &absolute]) {
        test.context().load::<Texture>(name).unwrap();
        let warnings = test.draw();
        assert!(warnings.iter().all(|it| it.to_string().contains("players will not have")));
        assert!(warnings.len() == count && warnings.iter().any(|it| it.file() == Some(name)));
    }
    // Where the disk ignores letter case it is a warning, and elsewhere an error.
    let refusal = test.context().load::<Texture>("hero.png").err();
    assert!(refusal.into_iter().chain(test.draw()).any(|it| it.to_string().contains("`Hero.png`")));
}

pub const JPEG: &[u8] = include_bytes!("../fixtures/corner.jpg");
pub const MP3: &[u8] = include_bytes!("../fixtures/tone.mp3");

#[test]
fn a_format_whose_feature_is_off_gives_the_line_to_add() {
    let mut test = easel();
    let path = scratch("features").join("a.json");
    std::fs::write(&path, "{}").unwrap();
    for (error, on, feature) in [
        (Image::decode(&JPEG[..99]).err(), cfg!(feature = "jpeg"), "jpeg"),
        (Image::decode(b"\0\0\0\0\xe0\xa5").err(), cfg!(feature = "aseprite"), "aseprite"),
        (
            test.context().load::<engine::SpriteSheet>(&path).err(),
            cfg!(feature = "sheet-json"),
            "sheet-json",
        ),
        (Samples::decode(&MP3[..9]).err(), cfg!(feature = "mp3"), "mp3"),
    ] {
        let message = error.unwrap().to_string();
        assert_eq!(message.contains(&format!("`features = [\"{feature}\"]`")), !on, "{message}");
    }
}

#[cfg(feature = "jpeg")]
#[test]
fn a_jpeg_is_turned_upright_and_a_cut_one_is_refused() {
    // The file is 16 by 8, with red at its top left and green beneath that.
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0), (1, 1), (0, 1)];
    for (orientation, (right, bottom)) in (1..).zip(corners) {
        let tiff = match orientation % 3 {
            0 => [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation, 0, 0]]
                .concat(),
            _ => [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation, 0, 0, 0]]
                .concat(),
        };
        let file = [&JPEG[..2], b"\xff\xe1\0\x1eExif\0\0", &tiff, &JPEG[2..]].concat();
        let image = Image::decode(&file).unwrap();
        assert_eq!(image.width(), if orientation < 5 { 16 } else { 8 });
        assert_near(
            image.pixel(right * (image.width() - 1), bottom * (image.height() - 1)),
            Color::RED,
            12,
        );
    }
    assert!(Image::decode(&JPEG[..JPEG.len() - 12]).unwrap_err().to_string().contains("truncated"));
    let mut huge = JPEG.to_vec();
    let frame = huge.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    huge[frame + 5] = 0x40;
    assert!(Image::decode(&huge).unwrap_err().to_string().contains("limit is 8192"));
}

#[cfg(feature = "jpeg")]
#[test]
fn a_model_takes_a_jpeg_texture() {
    let folder = scratch("jpeg-model");
    save(&folder, "a.jpg", JPEG);
    save(&folder, "a.mtl", "newmtl a\nmap_Kd a.jpg\n");
    save(
        &folder,
        "a.obj",
        "mtllib a.mtl\nusemtl a\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0.8 0.5\nf 1/1 2/1 3/1\n",
    );
    let mut test = easel();
    let mesh = test.context().load(folder.join("a.obj")).unwrap();
    let camera = Camera3d::perspective(Vec3::Z * 5.0, Vec3::ZERO, 1.0);
    let image = paint(&mut test, move |frame| {
        frame.scene(frame.view(), &camera, |scene| _ = scene.mesh(mesh, Vec3::ZERO).unlit());
    });
    assert_near(image.pixel(50, 50), Color::BLUE, 12);
}

/// The rate, the channels and the samples of a sound.
#[cfg(feature = "mp3")]
fn pcm(samples: &Samples) -> (u32, u16, Vec<i16>) {
    let wav = samples.encode().unwrap();
    let (header, data) = wav.split_at(44);
    let levels = data.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
    (samples.rate(), header[22].into(), levels.collect())
}

#[cfg(feature = "mp3")]
#[test]
fn an_mp3_has_no_gap_at_either_end_whether_decoded_or_streamed() {
    let (rate, channels, samples) = pcm(&Samples::decode(MP3).unwrap());
    assert_eq!((rate, channels, samples.len()), (22_050, 1, 5000));
    for (index, &sample) in samples.iter().enumerate() {
        let wanted = 16_000.0 * math::sin(index as f32 / 50.0 * std::f32::consts::TAU);
        assert!((f32::from(sample) - wanted).abs() < 1500.0, "{index}: {sample}");
    }
    assert_eq!(pcm(&Samples::stream(MP3).unwrap()).2, samples);
    assert!(Samples::decode(&MP3[..MP3.len() / 2]).unwrap_err().to_string().contains("cut short"));
}

#[cfg(feature = "mp3")]
#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_mp3_files_have_mpg123s_length_and_loudness() {
    let folder = outside("audio");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 5);
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (rate, channels, samples) =
            pcm(&Samples::stream(std::fs::read(folder.join(row[0])).unwrap()).unwrap());
        let found = [rate as usize, channels.into(), samples.len() / usize::from(channels)];
        assert_eq!(found.map(|number| number.to_string()), [row[1], row[2], row[4]]);
        let power: f64 = samples.iter().map(|&sample| (f64::from(sample) / 32768.0).powi(2)).sum();
        assert!(
            ((power / samples.len() as f64).sqrt() - row[6].parse::<f64>().unwrap()).abs() < 2e-6
        );
    }
}

#[cfg(any(feature = "mp3", feature = "jpeg", feature = "aseprite", feature = "gltf"))]
pub fn outside(folder: &str) -> std::path::PathBuf {
    let data = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA names the data folder");
    Path::new(&data).join("content").join(folder)
}

#[cfg(feature = "jpeg")]
#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_jpeg_files_match_libjpeg() {
    let read = |path: &Path| Image::decode(&std::fs::read(path).unwrap());
    let folders = ["exif", "photo", "suite"].map(|name| outside("jpeg").join(name));
    let files =
        folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|it| it.unwrap().path());
    let mut compared = 0;
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "jpg")) {
        let name = path.display().to_string();
        if name.contains("arithmetic") || name.contains("x12_") {
            assert!(read(&path).unwrap_err().to_string().contains("8-bit JPEG"));
        } else if name.contains("dnl") {
            assert_eq!(read(&path).unwrap().height(), 32);
        } else {
            assert!(read(&path) == read(&path.with_extension("expected.png")), "{name}");
            compared += 1;
        }
    }
    assert_eq!(compared, 24);
}

#[cfg(feature = "mp3")]
#[test]
fn a_loop_tag_is_found_behind_the_optional_parts_of_an_id3_tag() {
    let plain: &[u8] = b"TXXX\0\0\0\x0e\0\0\0LOOPSTART\x00250";
    let with_length: &[u8] = b"TXXX\0\0\0\x12\0\x01\0\0\0\x0e\0LOOPSTART\x00250";
    let tags: [(u8, u8, &[u8], &[u8]); 3] = [
        (3, 0x40, b"\0\0\0\x0a\x80\0\0\0\0\0\x12\x34\x56\x78", plain),
        (4, 0x40, b"\0\0\0\x06\x01\0", plain),
        (4, 0, b"", with_length),
    ];
    for (version, flags, extended, frame) in tags {
        let length = (extended.len() + frame.len()) as u8;
        let header = [b'I', b'D', b'3', version, 0, flags, 0, 0, 0, length];
        let samples = engine::Samples::decode([&header, extended, frame, MP3].concat()).unwrap();
        assert_eq!(samples.loop_frames().map(|range| range.start), Some(250));
    }
}
