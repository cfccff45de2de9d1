//! Scripts that need shaping.

use super::*;
use std::process::Command;

const ARABIC: &str = "truetype/noto/NotoSansArabic-Regular.ttf";
const HEBREW: &str = "truetype/noto/NotoSansHebrew-Regular.ttf";
const THAI: &str = "truetype/noto/NotoSansThai-Regular.ttf";
const JAPANESE: &str = "truetype/vlgothic/VL-Gothic-Regular.ttf";
const EMOJI: &str = "truetype/noto/NotoColorEmoji.ttf";

/// What `hb-shape` makes of a text: each glyph, and its place in the font's units.
fn harfbuzz(path: &str, text: &str) -> Vec<(u16, Vec2)> {
    let mut command = Command::new("hb-shape");
    command.args([
        "--no-glyph-names",
        "--no-clusters",
        "--no-advances",
        "--remove-default-ignorables",
    ]);
    let code_points: Vec<_> = text.chars().map(|it| format!("{:x}", u32::from(it))).collect();
    command.arg(format!("/usr/share/fonts/{path}")).args(["-u", &code_points.join(",")]);
    let output = String::from_utf8(command.output().expect(NEEDS_PACKAGES).stdout).unwrap();
    let glyph = |item: &str| {
        let numbers: Vec<f32> =
            item.split(['@', ',']).map(|it| it.parse().unwrap()).chain([0.0; 2]).collect();
        (numbers[0] as u16, vec2(numbers[1], -numbers[2]))
    };
    output.trim().trim_matches(['[', ']']).split('|').map(glyph).collect()
}

#[test]
#[ignore = "needs fonts and hb-shape, which tests/run installs"]
fn glyphs_and_their_places_are_those_of_harfbuzz() {
    let mut assets = Assets::new();
    for (path, text) in [
        (ARABIC, "السَّلَامُ عَلَيْكُمْ"),
        (ARABIC, "لا إله، می\u{200c}خواهم"),
        (HEBREW, "בְּרֵאשִׁית בָּרָא"),
        ("truetype/noto/NotoSansDevanagari-Regular.ttf", "हिन्दी क्षत्रिय कर्म द्वि"),
        ("truetype/noto/NotoSansTamil-Regular.ttf", "கொடுக்கும்"),
        (THAI, "น้ำที่ปู่ญี่ปุ่น"),
        (JAPANESE, "か\u{3099}ぎを回復した。"),
        (EMOJI, "👨\u{200d}👩\u{200d}👧🇯🇵👍🏽"),
        ("truetype/dejavu/DejaVuSans.ttf", "A\u{308}q\u{323}\u{307}"),
    ] {
        let font = add_font(&mut assets, path);
        let typeface = assets.typeface(font);
        let em = f32::from(typeface.opentype().unwrap().units_per_em());
        let layout = assets.layout(text, TextStyle::new(font, 1.0, None), &[]);
        let found = layout
            .glyphs
            .iter()
            .map(|it| (it.glyph, ((it.position - vec2(0.0, typeface.ascent)) * em).round()));
        assert_eq!(found.collect::<Vec<_>>(), harfbuzz(path, text), "{text}");
    }
    assert_eq!(assets.text_cache.missing(), []);
}

#[test]
#[ignore = "needs fonts and hb-shape, which tests/run installs"]
fn a_mixed_line_takes_each_script_from_its_font_and_mirrors_brackets() {
    let mut assets = Assets::new();
    let [arabic, hebrew] = [ARABIC, HEBREW].map(|path| add_font(&mut assets, path));
    assets.set_fallback(Font::REGULAR, arabic);
    assets.set_fallback(arabic, hebrew);
    let of = |font, path, text| {
        harfbuzz(path, text).into_iter().map(|it| (font, it.0)).collect::<Vec<_>>()
    };
    let latin = |text| assets.glyphs(text, Font::BOLD);
    let wanted =
        [latin("(HP 12) "), of(hebrew, HEBREW, "שלום"), latin(" "), of(arabic, ARABIC, "مرحبا")];
    assert_eq!(assets.glyphs("مرحبا שלום (HP 12)", Font::BOLD), wanted.concat());
    assert_eq!(lines(&assets, "אב גד abc הו", Font::REGULAR, Some(3.0)), ["דג בא", "וה abc"]);
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn japanese_and_thai_break_as_their_readers_expect() {
    let mut assets = Assets::new();
    let [japanese, thai] = [JAPANESE, THAI].map(|path| add_font(&mut assets, path));
    let text = "HP 10 を回復した。「やった！」と言った。";
    assert_eq!(
        lines(&assets, text, japanese, Some(7.0)),
        ["HP 10 を回復し", "た。「やっ", "た！」と言っ", "た。"]
    );
    let text = "ฉันไปโรงเรียนแล้วก็กลับมาทำการบ้าน";
    for width in [2.5, 3.0, 4.0, 5.5] {
        let lines = lines(&assets, text, thai, Some(width));
        assert!(lines.len() > 2 && lines.concat() == text);
        assert!(
            lines
                .iter()
                .all(|line| !line.ends_with(['เ', 'แ', 'โ', 'ไ'])
                    && !line.starts_with(['า', 'ำ', 'ั']))
        );
        assert!(assets.measure(text, thai, 1.0, Some(width)).x <= width + 1e-3);
    }
}

#[test]
fn an_accent_joins_its_letter() {
    let assets = Assets::new();
    assert_eq!(assets.glyphs("A\u{308} fit", Font::REGULAR), assets.glyphs("Ä fit", Font::REGULAR));
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn latin_has_ligatures_only_by_choice() {
    let mut assets = Assets::new();
    let apart = add_font(&mut assets, "truetype/dejavu/DejaVuSans.ttf");
    let joined = Font(assets.fonts.insert(assets.typeface(apart).ligatures()));
    for text in ["fit", "fit\u{30c}"] {
        assert_eq!([apart, joined].map(|font| assets.glyphs(text, font).len()), [3, 2]);
    }
    assert_eq!(lines(&assets, "well-known fit", joined, Some(5.2)), ["well-", "known fit"]);
}
