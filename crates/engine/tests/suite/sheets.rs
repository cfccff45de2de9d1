//! Sprite sheets and their clips.

use crate::support::*;
use engine::{Harness, SheetFrame, SpriteSheet, prelude::*};

fn open(test: &mut Harness<Sketch>, folder: &str, file: impl AsRef<[u8]>) -> Result<SpriteSheet> {
    let folder = scratch(folder);
    std::fs::write(folder.join("a.png"), Image::from_fn(16, 8, texel).encode()?)?;
    std::fs::write(folder.join("sheet"), file)?;
    // Within one tick, a file has one content.
    test.ticks(1).context().load(folder.join("sheet"))
}

fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 16, y as u8 * 32, 99)
}

fn pixels(test: &mut Harness<Sketch>, frame: SheetFrame) -> Image {
    let whole = test.context().assets.image(frame.texture).unwrap();
    let [corner, size] = [frame.source.min, frame.source.size()].map(|it| it.as_uvec2());
    Image::from_fn(size.x, size.y, |x, y| whole.pixel(corner.x + x, corner.y + y))
}

/// Three frames of 100, 250 and 50 ms, whose names are out of order.
fn tagged(tag: &str) -> String {
    let frame =
        |name, ms| format!(r#""{name}":{{"frame":{{"x":0,"y":0,"w":4,"h":4}},"duration":{ms}}}"#);
    let frames = [frame("z", 100), frame("10", 250), frame("2", 50)].join(",");
    format!(
        r#"{{"frames":{{{frames}}},"meta":{{"image":"a.png","frameTags":[{{"name":"go","from":0,"to":2,{tag}}}]}}}}"#
    )
}

#[test]
fn a_clip_follows_its_direction_and_its_repeats() {
    let mut test = easel();
    for (tag, order, ends) in [
        (r#""direction":"forward""#, "012012012", false),
        (r#""direction":"reverse","repeat":"2""#, "210210", true),
        (r#""direction":"pingpong""#, "012101210", false),
        (r#""direction":"pingpong","repeat":"1""#, "012", true),
        (r#""direction":"pingpong","repeat":3"#, "0121012", true),
        (r#""direction":"pingpong_reverse","repeat":"2""#, "21012", true),
    ] {
        let clip = open(&mut test, "directions", tagged(tag)).unwrap().clip("go").unwrap();
        let mut start = 0;
        for index in order.bytes().map(|digit| usize::from(digit - b'0')) {
            let end = start + [100, 250, 50][index];
            assert_eq!(
                [start, end - 1].map(|ms| clip.at(ms as f32 / 1000.0).index),
                [index; 2],
                "{tag}"
            );
            assert!(!clip.finished((end - 1) as f32 / 1000.0));
            start = end;
        }
        let end = start as f32 / 1000.0;
        assert_eq!((clip.finished(end), clip.duration() == end), (ends, ends), "{tag}");
        assert!(!ends || clip.at(f32::INFINITY) == clip.at(end - 0.01));
        assert!(clip.at(f32::NAN) == clip.at(-1.0) && clip.once().finished(9.0));
    }
}

pub const PACKED: &str = r#"{"frames":[
{"filename":"run_10.png","frame":{"x":2,"y":1,"w":3,"h":5},"rotated":true,"trimmed":true,
"spriteSourceSize":{"x":4,"y":2,"w":3,"h":5},"sourceSize":{"w":8,"h":8},"pivot":{"x":0.25,"y":1}},
{"filename":"run_9.png","frame":{"x":8,"y":0,"w":8,"h":8},"scale9Borders":{"x":2,"y":2,"w":4,"h":4}}],
"meta":{"image":"a.png"}}"#;

#[test]
fn a_trimmed_and_turned_frame_is_made_whole_and_mirrors_about_its_pivot() {
    let mut test = easel();
    let sheet =
        open(&mut test, "packed", format!("\u{feff}{}", PACKED.replace('\n', "\r\n"))).unwrap();
    let turned = sheet.frame("run_10.png").unwrap();
    let image = pixels(&mut test, turned);
    // A turn clockwise took the top left pixel to the top right of the 5 by 3 in the picture.
    assert_eq!(
        [(4, 2), (6, 6), (3, 2)].map(|(x, y)| image.pixel(x, y)),
        [texel(6, 1), texel(2, 3), Color::CLEAR]
    );
    let image = paint(&mut test, move |frame| {
        turned.draw(frame, vec2(20.0, 20.0));
        turned.draw_facing(frame, vec2(50.0, 20.0), true);
    });
    assert_eq!([22, 47].map(|x| image.pixel(x, 14)), [texel(6, 1); 2]);

    let run = sheet.clip("run").unwrap();
    assert_eq!([0.0, 0.1].map(|time| run.at(time).index), [1, 0]);
    assert_eq!([0, 1].map(|frame| sheet.slices(frame).count()), [0, 1]);
    assert!(sheet.clip("walk").unwrap_err().to_string().contains(r#"it has ["run"]"#));
}

#[test]
fn a_picture_that_is_named_by_its_whole_path_lies_beside_the_sheet() {
    let mut test = easel();
    for path in [r"C:\\Users\\artist\\a.png", "/home/artist/a.png"] {
        let sheet = open(&mut test, "whole-path", PACKED.replace("a.png", path)).unwrap();
        assert_eq!(pixels(&mut test, sheet.frames()[1]).pixel(0, 0), texel(8, 0));
    }
}

#[test]
fn a_bad_sheet_names_its_fault() {
    let mut test = easel();
    for (from, to, words) in [
        (r#""x":8"#, r#""x":9"#, "\"run_9.png\" lies outside a.png"),
        (r#""w":8,"h":8},"sc"#, r#""w":-8,"h":8},"sc"#, "sheet:4:1: the frame \"run_9.png\""),
        ("a.png", "b.png", "b.png: cannot be read"),
        ("}}],", "}},", "JSON is damaged"),
    ] {
        let error = open(&mut test, "bad-sheet", PACKED.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

/// Builds Aseprite files.
pub mod aseprite {
    pub fn words(words: &[i32]) -> Vec<u8> {
        words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
    }

    fn sized(bytes: Vec<u8>) -> Vec<u8> {
        [&(bytes.len() as u32 + 4).to_le_bytes()[..], &bytes].concat()
    }

    /// A file of 2 by 1 pixels in RGBA, whose frames last 70 ms.
    pub fn file(flags: i32, frames: &[&[Vec<u8>]]) -> Vec<u8> {
        let mut file = words(&[0, 0, 0xa5e0, frames.len() as i32, 2, 1, 32, flags]);
        file.resize(128, 0);
        for chunks in frames {
            let header = words(&[0xf1fa, chunks.len() as i32, 70, 0, 0, 0]);
            file.extend(sized(
                header.into_iter().chain(chunks.iter().cloned().flat_map(sized)).collect(),
            ));
        }
        file
    }

    /// Kinds are 0 for an image, 1 for a group and 2 for a tilemap.
    pub fn layer(flags: i32, kind: i32, depth: i32, opacity: i32) -> Vec<u8> {
        words(&[0x2004, flags, kind, depth, 0, 0, 0, opacity, 0, 0, 0, 0])
    }

    pub fn cel(layer: i32, x: i32, z: i32, kind: i32, rest: &[u8]) -> Vec<u8> {
        [&words(&[0x2005, layer, x, 0])[..], &[255], &words(&[kind, z]), &[0; 5], rest].concat()
    }

    /// A cel of one row.
    pub fn row(layer: i32, x: i32, z: i32, pixels: &[[u8; 4]]) -> Vec<u8> {
        cel(
            layer,
            x,
            z,
            2,
            &[words(&[pixels.len() as i32, 1]), zlib(pixels.as_flattened())].concat(),
        )
    }

    pub fn zlib(bytes: &[u8]) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1)
    }

    /// Two frames, with a z-index, a link, a hidden group, a flipped tilemap, a tag and a slice.
    pub fn sample() -> Vec<u8> {
        let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
        let tiles = zlib(&[[0; 4], [0; 4], red, green].concat());
        let tileset =
            [words(&[0x2023, 0, 0, 6, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), tiles];
        let masks = words(&[1, 1, 32, -1, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
        let tag = [
            words(&[0x2018, 1, 0, 0, 0, 0, 0, 1]),
            vec![1],
            words(&[3, 0, 0, 0, 0, 0, 2]),
            b"go".into(),
        ];
        let slice = words(&[0x2022, 1, 0, 2, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0]);
        let first = [
            tileset.concat(),
            layer(1, 0, 0, 255),
            layer(1, 2, 0, 255),
            layer(0, 1, 0, 255),
            layer(1, 0, 1, 255),
            tag.concat(),
            slice,
            row(0, -1, 0, &[red, blue]),
            cel(1, 0, 0, 3, &[masks, zlib(&[1, 0, 0, 0x80])].concat()),
            row(3, 0, 0, &[blue, blue]),
        ];
        file(1, &[&first, &[cel(0, -1, 1, 1, &[0, 0]), cel(1, 0, 0, 1, &[0, 0])]])
    }
}

#[test]
fn an_aseprite_file_gives_its_frames_tags_and_slices() {
    let mut test = easel();
    let sheet = open(&mut test, "aseprite", aseprite::sample()).unwrap();
    let [first, second] = [0, 1].map(|index| pixels(&mut test, sheet.frames()[index]));
    assert_eq!(first.pixels(), [Color::LIME, Color::RED]);
    assert_eq!(second.pixels(), [Color::BLUE, Color::RED]);
    let clip = sheet.clip("go").unwrap();
    assert_eq!((clip.at(0.0).index, clip.duration()), (1, 0.42));
    assert_eq!(
        [0, 1].map(|frame| sheet.slice("", frame).map(|it| it.bounds)),
        [None, Some(Rect::new(1.0, 0.0, 1.0, 1.0))]
    );
    assert_eq!(sheet.frames()[1].pivot, vec2(0.5, 1.0));
}

#[test]
fn an_aseprite_cel_may_have_no_image() {
    use aseprite::*;
    let chunks = [layer(1, 0, 0, 255), cel(0, 0, 0, 2, &words(&[0, 0]))];
    assert_eq!(Image::decode(&file(1, &[&chunks])).unwrap().pixels(), [Color::CLEAR; 2]);
}

#[test]
fn an_aseprite_group_has_an_opacity_only_if_the_file_says_so() {
    use aseprite::*;
    let layers = [layer(1, 1, 0, 128), layer(1, 0, 1, 255), layer(1, 0, 1, 255)];
    let chunks =
        [&layers[..], &[row(1, 0, 0, &[[9, 0, 0, 255]]), row(2, 0, 0, &[[200, 0, 0, 255]])]]
            .concat();
    let pixels = [1, 3].map(|flags| Image::decode(&file(flags, &[&chunks])).unwrap().pixel(0, 0));
    assert_eq!(pixels, [255, 128].map(|alpha| Color::rgba(200, 0, 0, alpha)));
}

#[test]
fn an_aseprite_file_that_would_inflate_or_spread_too_far_is_refused() {
    use aseprite::*;
    let bomb = |size| cel(0, 0, 0, 2, &[words(&[size, size]), zlib(&vec![0; 8 << 20])].concat());
    let mut wide = file(1, &[&[], &[]]);
    wide[8..12].copy_from_slice(&words(&[8192, 8192]));
    for (file, words) in [
        (file(1, &[&[layer(1, 0, 0, 255), bomb(1)]]), "at byte 198"),
        (file(1, &[&[layer(1, 0, 0, 255), bomb(65_535)]]), "too many bytes"),
        (wide, "split the file"),
    ] {
        let memory = allocation_counter::measure(|| {
            let error = Image::decode(&file).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        });
        assert!(memory.bytes_max < 1 << 20);
    }
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_aseprite_files_match_their_exports() {
    let mut test = easel();
    let root = crate::formats::outside("aseprite");
    let folders = ["blend", "frames", "official"].map(|name| root.join(name));
    let files =
        folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|it| it.unwrap().path());
    let mut compared = 0;
    let mut faults = Vec::new();
    let differing = |a: &Image, b: &Image| {
        assert_eq!((a.width(), a.height()), (b.width(), b.height()));
        a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b && (a.a, b.a) != (0, 0)).count()
    };
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "aseprite")) {
        let sheet: SpriteSheet = test.context().load(&path).unwrap();
        for &frame in sheet.frames() {
            if let Ok(png) = std::fs::read(path.with_extension(format!("{}.png", frame.index))) {
                let wrong = differing(&pixels(&mut test, frame), &Image::decode(&png).unwrap());
                faults.extend((wrong > 0).then(|| format!("{}: {wrong}", path.display())));
                compared += 1;
            }
        }
    }
    assert_eq!((faults, compared), (vec![], 25));

    let [own, exported]: [SpriteSheet; 2] = ["aseprite", "json"].map(|ending| {
        test.context().load(root.join("sheets/16x16Deliveryman").with_extension(ending)).unwrap()
    });
    for name in ["idle", "walk"] {
        for time in (0..30).map(|step| step as f32 * 0.05) {
            let [a, b] = [&own, &exported]
                .map(|sheet| pixels(&mut test, sheet.clip(name).unwrap().at(time)));
            assert_eq!(differing(&a, &b), 0);
        }
    }
}
