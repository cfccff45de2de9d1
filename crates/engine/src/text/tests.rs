//! Layout, checked against the first release, HarfBuzz and Unicode's own test files.

#[cfg(feature = "shaping")]
mod scripts;
mod unicode;

use super::{Placed, Span, TextStyle, Typeface, plain};
use crate::assets::Assets;
use crate::base::{handle::Font, rng::Rng};
use glam::{Vec2, vec2};

const NEEDS_PACKAGES: &str = "`tests/run` installs the fonts and Unicode's data";

fn add_font(assets: &mut Assets, path: &str) -> Font {
    let bytes = std::fs::read(format!("/usr/share/fonts/{path}")).expect(NEEDS_PACKAGES);
    Font(assets.fonts.insert(Typeface::new(bytes).unwrap()))
}

fn measure(text: &str, wrap: Option<f32>) -> Vec2 {
    Assets::new().measure(text, Font::REGULAR, 20.0, wrap)
}

/// The characters of each line, from left to right.
fn lines(assets: &Assets, text: &str, font: Font, ems: Option<f32>) -> Vec<String> {
    let layout = assets.layout(text, TextStyle::new(font, 1.0, ems), &[]);
    let cells = layout.lines.iter().map(|line| &layout.cells[line.cells.clone()]);
    cells.map(|cells| cells.iter().map(|cell| &text[cell.bytes.clone()]).collect()).collect()
}

/// Words of Latin, Greek and Cyrillic, with signs, tabs and runs of spaces.
fn sample(rng: &mut Rng) -> String {
    let blocks = [
        0x20..0x7f,
        0x41..0x5b,
        0x61..0x7b,
        0xa0..0x250,
        0x386..0x3cf,
        0x400..0x460,
        0x2010..0x2027,
    ];
    let mut text = String::new();
    for _ in 0..rng.range(0..12) {
        let block = &blocks[rng.range(0..blocks.len())];
        let word = (0..rng.range(1..9)).filter_map(|_| char::from_u32(rng.range(block.clone())));
        text.extend(word.filter(|&character| character != '\u{ad}'));
        text += [" ", " ", " ", "  ", "\t", "\r\n", "-", ""][rng.range(0..8)];
    }
    text
}

/// FNV-1a over every glyph, position and size of many texts.
fn fingerprint(assets: &Assets, font: Font) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut feed = |glyph: u16, at: Vec2| {
        for word in [glyph.into(), at.x.to_bits(), at.y.to_bits()] {
            hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        }
    };
    let mut rng = Rng::new(18);
    for _ in 0..300 {
        let text = sample(&mut rng);
        let wrap = rng.chance(0.6).then(|| rng.range(0.0..400.0));
        let style = TextStyle::new(font, rng.range(5.0..60.0), wrap);
        let align = [0.0, 0.5, 1.0][rng.range(0..3)];
        plain::lay_out(assets, &text, style, align, |it| feed(it.glyph, it.position * style.size));
        feed(0, assets.measure(&text, font, style.size, wrap));
    }
    hash
}

/// The numbers are those of the first release, which read fonts with ttf-parser.
#[test]
fn latin_greek_and_cyrillic_measure_as_they_always_did() {
    let mut assets = Assets::new();
    let italic = Font(assets.fonts.insert(Typeface::new(notosans::ITALIC_TTF).unwrap()));
    let found = [Font::REGULAR, Font::BOLD, italic].map(|font| fingerprint(&assets, font));
    assert_eq!(found, [0xe97a_7123_647c_90df, 0xd5c9_298e_6870_7e22, 0xb812_0127_a2a8_5820]);
}

#[test]
fn spans_of_colour_change_no_break_or_width() {
    let (assets, mut rng) = (Assets::new(), Rng::new(3));
    for _ in 0..300 {
        let text = sample(&mut rng).replace(['\r', '\t'], "");
        let style = TextStyle::new(Font::REGULAR, 20.0, Some(rng.range(120.0..400.0)));
        let span = |end| Span { end, font: Font::REGULAR, scale: 1.0, object: None };
        let spans = [span(text.floor_char_boundary(text.len() / 2)), span(text.len())];
        let (found, wanted) =
            (assets.layout(&text, style, &spans).size * 20.0, assets.text_size(&text, style));
        assert!(
            found.abs_diff_eq(wanted, 1e-3),
            "{text:?} in {:?}: {found} for {wanted}",
            style.wrap
        );
    }
}

#[test]
fn pairs_are_kerned() {
    // As fontTools reads them from the font's `GPOS` table, in 2,048ths of an em.
    for (pair, units) in [("AV", -40.0), ("To", -70.0), ("LT", -20.0)] {
        let [both, left, right] = [pair, &pair[..1], &pair[1..]].map(|s| measure(s, None).x);
        assert!((both - left - right - units * 20.0 / 2048.0).abs() < 1e-3, "{pair}");
    }
}

#[test]
fn lines_break_at_spaces_and_else_within_a_word() {
    let (two, line) = (measure("carom shot", None), measure("", None).y);
    assert_eq!(measure("carom shot carom shot", Some(two.x)), vec2(two.x, line * 2.0));
    assert_eq!(measure("carom shot\r\ncarom", None), vec2(two.x, line * 2.0));
    assert!((measure("wwww", Some(0.0)).y - line * 4.0).abs() < 1e-3);
}

#[test]
fn a_loop_of_fallbacks_ends_in_the_missing_glyph_and_one_warning() {
    let mut assets = Assets::new();
    assets.set_fallback(Font::REGULAR, Font::BOLD);
    assets.set_fallback(Font::BOLD, Font::REGULAR);
    assert_eq!(assets.glyphs("語語", Font::REGULAR), [(Font::REGULAR, 0); 2]);
    let mut glyphs = Vec::new();
    let style = TextStyle::new(Font::REGULAR, 1.0, None);
    plain::lay_out(&assets, "\u{e000}\u{e000}", style, 0.0, |it: Placed| glyphs.push(it.glyph));
    assert_eq!(glyphs, [0, 0]);
    assets.text_cache.clone().report_missing('語');
    assert_eq!(assets.text_cache.missing(), ['語', '\u{e000}']);
}

#[test]
fn characters_that_should_not_show_never_do() {
    let assets = Assets::new();
    let wanted = (assets.glyphs("xy", Font::REGULAR), measure("xy", None));
    for hidden in "\u{ad}\u{34f}\u{200b}\u{200c}\u{200d}\u{200e}\u{202a}\u{2060}\u{2066}\u{3164}\u{fe0f}\u{feff}\u{e0041}\0\u{7f}".chars() {
        for text in [format!("{hidden}xy"), format!("x{hidden}y"), format!("xy{hidden}")] {
            assert_eq!((assets.glyphs(&text, Font::REGULAR), measure(&text, None)), wanted, "{text:?}");
        }
    }
    assert_eq!(assets.text_cache.missing(), []);
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break() {
    let line = measure("", None).y;
    let broken = measure("Donau\u{ad}dampf", Some(80.0));
    assert!(broken.abs_diff_eq(vec2(measure("Donau-", None).x, 2.0 * line), 0.01), "{broken}");
}

#[test]
fn any_text_is_laid_out_with_each_character_once() {
    let (assets, mut rng) = (Assets::new(), Rng::new(9));
    let pieces: Vec<_> = "a W 1(\t\r\n\u{ad}\u{308}\u{200d}\u{202e}\u{2067}\u{2029}\u{85}\u{1c}אبक्िเก語。😀🇫\u{fe0f}\u{fffc}".chars().collect();
    for _ in 0..1500 {
        let text: String =
            (0..rng.range(0..14)).map(|_| pieces[rng.range(0..pieces.len())]).collect();
        let layout = assets.layout(&text, TextStyle::new(Font::REGULAR, 1.0, Some(4.0)), &[]);
        assert!(layout.size.is_finite() && layout.size.y > 0.0, "{text:?}");
        for (at, _) in text.char_indices().filter(|(_, it)| !it.is_whitespace()) {
            let cells = layout.cells.iter().filter(|cell| cell.bytes.contains(&at));
            assert_eq!(cells.count(), 1, "byte {at} of {text:?}");
        }
    }
}
