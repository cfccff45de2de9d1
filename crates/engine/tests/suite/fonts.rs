//! Kinds of font: pixel, bitmap, variable and colour.

use crate::support::*;
use engine::{Align, Harness, RichText, Typeface, prelude::*};
use std::path::Path;

pub fn system_font(cx: &mut Context, path: &str) -> Font {
    cx.load(Path::new("/usr/share/fonts").join(path)).expect("`tests/run` installs the fonts")
}

/// "A" and "B" in cells of 4 by 6, white on `background`.
fn letters(background: Color) -> Image {
    let rows = [".#..##..", "#.#.#.#.", "###.##..", "#.#.#.#.", "#.#.##..", "........"];
    Image::from_fn(8, 6, |x, y| {
        if rows[y as usize].as_bytes()[x as usize] == b'#' { Color::WHITE } else { background }
    })
}

const BMFONT: &str = "info face=\"Two Letters\" size=-6 bold=0 padding=0,0,0,0
common lineHeight=6 base=5 scaleW=8 scaleH=6 pages=1 packed=0
page id=0 file=\"two letters.png\"
chars count=2
char id=65 x=0 y=0 width=3 height=5 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
char id=66 x=4 y=0 width=3 height=5 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
kerning first=66 second=66 amount=-1
";

fn binary_bmfont() -> Vec<u8> {
    let block =
        |kind: u8, data: &[u8]| [&[kind][..], &(data.len() as u32).to_le_bytes(), data].concat();
    let glyph = |id: u8, x: u8| [id, 0, 0, 0, x, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, 0, 4, 0, 0, 15];
    [
        b"BMF\x03".to_vec(),
        block(1, b"\xfa\xff\0\0\x64\0\x01\0\0\0\0\0\0\0Two\0"),
        block(2, &[6, 0, 5, 0, 8, 0, 6, 0, 1, 0, 0, 0, 0, 0, 0]),
        block(3, b"two letters.png\0"),
        block(4, &[glyph(65, 0), glyph(66, 4)].concat()),
        block(5, &[66, 0, 0, 0, 66, 0, 0, 0, 0xff, 0xff]),
    ]
    .concat()
}

/// Draws text in all the ways that could blur it.
#[track_caller]
fn assert_no_grey(load: impl Fn(&mut Context) -> Font, size: f32) {
    let config = Config::new("Pixels").size(101.0, 101.0).scale(Scale::Integer);
    for window in ["101x101", "330x330"] {
        let mut test = Harness::<Sketch>::new(config.clone(), &["--size", window]).unwrap();
        let font = load(test.context());
        let image = paint(&mut test, move |frame| {
            frame.text("ABBA", vec2(8.3, 0.4)).font(font).size(size);
            frame.text("BAB\nAB", frame.view().center()).font(font).size(size).centered();
            let text = frame.text("AB", vec2(3.5, 70.5)).font(font).size(size);
            text.outline(1.0, Color::WHITE).shadow(Vec2::ONE, Color::WHITE);
            let turned = Affine2::from_angle_translation(0.4, vec2(70.0, 60.0));
            frame.transform(turned, |frame| _ = frame.text("AB", Vec2::ZERO).font(font).size(size));
        });
        let greys = image.pixels().iter().filter(|pixel| ![0, 255].contains(&pixel.g)).count();
        assert!(greys == 0 && ink(&image) > 80.0, "{greys} grey pixels in {window}");
    }
}

#[test]
fn a_grid_font_is_its_picture_whatever_the_background() {
    let mut test = easel();
    for background in [Color::CLEAR, Color::BLACK, Color::MAGENTA] {
        let font = test.context().add(Typeface::grid(&letters(background), 4, 6, "AB").unwrap());
        assert_eq!(test.context().assets.measure("AB A\nB", font, 6.0, None), vec2(16.0, 12.0));
        let image = paint(&mut test, move |frame| {
            _ = frame.text("AB", vec2(0.3, 0.0)).font(font).size(12.0)
        });
        assert_eq!(
            Image::from_fn(8, 6, |x, y| image.pixel(x * 2 + 1, y * 2)),
            letters(Color::BLACK)
        );
    }
    assert_no_grey(|cx| cx.add(Typeface::grid(&letters(Color::CLEAR), 4, 6, "AB").unwrap()), 6.0);
    for (width, characters) in [(4, "ABC"), (0, "A"), (4, "")] {
        let error = Typeface::grid(&letters(Color::CLEAR), width, 6, characters).unwrap_err();
        assert!(error.to_string().contains("cells"));
    }
}

#[test]
fn a_painted_font_keeps_its_colours() {
    let mut test = easel();
    let picture = Image::from_fn(4, 4, |x, _| {
        [Color::RED, Color::CYAN, Color::CLEAR, Color::CLEAR][x as usize]
    });
    let font = test.context().add(Typeface::grid(&picture, 4, 4, "A").unwrap());
    let image = paint(&mut test, move |frame| {
        _ = frame.text("A", Vec2::ZERO).font(font).size(8.0).color(Color::YELLOW)
    });
    assert_eq!([0, 2, 4].map(|x| image.pixel(x, 3)), [Color::RED, Color::LIME, Color::BLACK]);
}

#[test]
fn bmfont_reads_alike_as_text_xml_and_binary() {
    let folder = scratch("bmfont");
    std::fs::write(folder.join("two letters.png"), letters(Color::CLEAR).encode().unwrap())
        .unwrap();
    let mut test = easel();
    let load = |test: &mut Harness<Sketch>, bytes: &[u8]| {
        std::fs::write(folder.join("font.fnt"), bytes).unwrap();
        test.context().load::<Font>(&folder.join("font.fnt"))
    };
    let xml = r#"<?xml version="1.0"?><font><info size="6"/><common lineHeight="6" base="5"/>
        <pages><page id="0" file="two letters.png"/></pages><chars count="2">
        <char id="65" x="0" y="0" width="3" height="5" xoffset="0" yoffset="0" xadvance="4"/>
        <char id='66' x='4' y='0' width='3' height='5' xoffset='0' yoffset='0' xadvance='4.0'/>
        </chars><kernings><kerning first="66" second="66" amount="-1" /></kernings></font>"#;
    let windows = format!("\u{feff}\r\n{}", BMFONT.replace('\n', "  \r\n\r\n"));
    for bytes in [BMFONT.as_bytes(), windows.as_bytes(), xml.as_bytes(), &binary_bmfont()] {
        let font = load(&mut test, bytes).unwrap();
        assert!((test.context().assets.measure("ABB", font, 6.0, None).x - 11.0).abs() < 1e-4);
        let image =
            paint(&mut test, move |frame| _ = frame.text("AB", Vec2::ZERO).font(font).size(6.0));
        assert_eq!(Image::from_fn(8, 6, |x, y| image.pixel(x, y)), letters(Color::BLACK));
    }
    for (from, to, message) in [
        ("x=4", "x=7", "outside its picture"),
        ("x=4", "x=four", "font.fnt:6:1: `x` must be a number"),
        ("two letters", "gone", "gone.png"),
        ("lineHeight=6", "", "lineHeight"),
        ("page id=0", "page id=1", "page 0"),
    ] {
        let error = load(&mut test, BMFONT.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    // Any one wrong byte gives an error or a font that draws.
    for original in [BMFONT.as_bytes().to_vec(), binary_bmfont()] {
        for (at, byte) in (0..original.len()).flat_map(|at| [(at, b'9'), (at, b'-'), (at, 0xff)]) {
            let mut bytes = original.clone();
            bytes[at] = byte;
            if let Ok(font) = load(&mut test, &bytes) {
                test.game.0 =
                    Box::new(move |frame| _ = frame.text("ABB", Vec2::ZERO).font(font).size(6.0));
                assert_eq!(test.draw(), []);
                test.context().free(font);
            }
        }
    }
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn pixel_fonts_in_font_files_have_no_grey_pixel() {
    assert_no_grey(|cx| system_font(cx, "truetype/proggy/ProggyTiny.ttf"), 16.0);
    for size in [12.0, 14.0, 17.0] {
        assert_no_grey(|cx| system_font(cx, "opentype/terminus/terminus-normal.otb"), size);
    }
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn a_variable_font_has_weights() {
    let mut test = easel();
    let regular = system_font(test.context(), "truetype/inter-vf/Inter-roman.var.ttf");
    let [thin, normal, black] = [100.0, 400.0, 900.0].map(|weight| {
        let cx = test.context();
        let font = cx.add(cx.assets.typeface(regular).weight(weight));
        let width = cx.assets.measure("mill", font, 30.0, None).x;
        (
            ink(&paint(&mut test, move |frame| {
                _ = frame.text("mill", Vec2::ZERO).font(font).size(30.0)
            })),
            width,
        )
    });
    assert!(
        thin.0 * 2.0 < normal.0
            && normal.0 * 1.5 < black.0
            && thin.1 < normal.1
            && normal.1 < black.1
    );
    assert_eq!(normal.1, test.context().assets.measure("mill", regular, 30.0, None).x);
}

/// The built-in italic font with a `COLR` table, and a palette of red and blue.
fn with_colors(colr: &[u16]) -> Typeface {
    let mut bytes = notosans::ITALIC_TTF.to_vec();
    let cpal = [0, 2, 1, 2, 0, 14, 0, 0x0000, 0xffff, 0xff00, 0x00ff];
    // The tables are listed in the order of their tags, so these two replace the first two.
    for (entry, tag, words) in [(12, b"COLR", colr), (28, b"CPAL", &cpal)] {
        let place = [bytes.len() as u32, words.len() as u32 * 2].map(u32::to_be_bytes);
        bytes[entry..entry + 16].copy_from_slice([*tag, [0; 4], place[0], place[1]].as_flattened());
        bytes.extend(words.iter().flat_map(|word| word.to_be_bytes()));
    }
    Typeface::new(bytes).unwrap()
}

#[test]
fn layered_glyphs_have_their_colours_and_gradients() {
    let mut test = easel();
    let cx = test.context();
    let italic = cx.add(Typeface::new(notosans::ITALIC_TTF).unwrap());
    let [letter, ring, dash] =
        ["A", "O", "\u{2014}"].map(|text| cx.assets.glyphs(text, italic)[0].1);
    // Version 0: a red ring under a blue dash.
    let layered = cx.add(with_colors(&[0, 1, 0, 14, 0, 20, 2, letter, 0, 2, ring, 0, dash, 1]));
    // Version 1: the dash, filled from red at x = 0 to blue at x = 2,000.
    let header = [1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0];
    let paints = [0, 1, letter, 0, 10, 0x0a00, 6, dash, 0x0400, 16, 0, 0, 2000, 0, 0, 2000];
    let stops = [0x0000, 0x0200, 0x0000, 0x0040, 0x0040, 0x0000, 0x0140, 0x0000];
    let shaded = cx.add(with_colors(&[&header[..], &paints, &stops].concat()));

    let mut draw = |font| {
        paint(&mut test, move |frame| {
            _ = frame.text("A", Vec2::ZERO).font(font).size(70.0).color(Color::LIME)
        })
    };
    let image = draw(layered);
    let count = |color| image.pixels().iter().filter(|&&pixel| pixel == color).count();
    assert!(count(Color::RED) > 400 && count(Color::BLUE) > 150 && ink(&image) == 0.0);
    let image = draw(shaded);
    let [left, right] = [10, 58].map(|x| image.pixel(x, 56));
    assert!(left.r > 200 && left.b < 55 && right.r < 55 && right.b > 200, "{left:?} {right:?}");
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn text_in_many_scripts_and_styles_looks_right() {
    let mut test = Harness::<Sketch>::new(Config::new("Specimen").size(480.0, 400.0), &[]).unwrap();
    let cx = test.context();
    let mut last = Font::REGULAR;
    let noto = [
        "SansArabic-Regular",
        "SansHebrew-Regular",
        "SansDevanagari-Regular",
        "SansThai-Regular",
        "ColorEmoji",
    ];
    let paths = noto.map(|name| format!("truetype/noto/Noto{name}.ttf"));
    for path in paths.iter().map(|path| &**path).chain(["truetype/vlgothic/VL-Gothic-Regular.ttf"])
    {
        let font = system_font(cx, path);
        cx.assets.set_fallback(std::mem::replace(&mut last, font), font);
    }
    let terminus = system_font(cx, "opentype/terminus/terminus-normal.otb");
    let proggy = system_font(cx, "truetype/proggy/ProggyTiny.ttf");
    let coin = cx.add(Image::from_fn(16, 16, |x, y| {
        Color::GOLD.alpha(8.0 - vec2(x as f32, y as f32).distance(Vec2::splat(7.5)))
    }));
    let line = RichText::new()
        .text("Mara")
        .color(Color::GOLD)
        .font(Font::BOLD)
        .text(", that is ")
        .text("five")
        .size(30.0);
    let line = line
        .text(" ")
        .picture(coin)
        .text(". Press ")
        .key("confirm")
        .text(" to pay, or ")
        .key("back")
        .text(" to run.");
    test.game.0 = Box::new(move |frame| {
        frame.clear(Color::hex(0x30405f));
        frame
            .text("السَّلَامُ عَلَيْكُمْ (HP 12) שָׁלוֹם עולם, وسطر ثانٍ يبدأ من اليمين", vec2(10.0, 4.0))
            .wrap(460.0)
            .size(24.0)
            .align(Align::Start);
        frame.text("हिन्दी क्षत्रिय  น้ำที่ญี่ปุ่น  A\u{308}  回復した。", vec2(10.0, 76.0)).size(24.0);
        frame
            .text("👨\u{200d}👩\u{200d}👧 🇯🇵 👍🏽 ❤\u{fe0f} go", vec2(10.0, 116.0))
            .size(28.0)
            .outline(2.0, Color::BLACK);
        frame.rich_text(&line, vec2(10.0, 160.0)).wrap(400.0);
        let title =
            frame.text("Outline", vec2(10.0, 236.0)).size(48.0).font(Font::BOLD).color(Color::GOLD);
        title.outline(3.0, Color::hex(0x602000)).shadow(vec2(0.0, 4.0), Color::BLACK);
        frame
            .text("Hollow", vec2(240.0, 236.0))
            .size(48.0)
            .font(Font::BOLD)
            .color(Color::CLEAR)
            .outline(1.5, Color::WHITE);
        frame.text("Terminus 16, Привет", vec2(10.3, 310.0)).font(terminus).size(16.0);
        frame.text("Terminus 32", vec2(240.0, 304.0)).font(terminus).size(32.0);
        frame.prompt("[confirm] Proggy at 16", vec2(10.3, 350.0)).font(proggy).size(16.0);
        frame
            .text("Proggy 32", vec2(240.0, 345.0))
            .font(proggy)
            .size(32.0)
            .outline(2.0, Color::BLACK);
    });
    test.assert_frame("tests/golden/scripts.png");
}
