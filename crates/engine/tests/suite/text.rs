//! Text.

use crate::support::*;
use engine::{Typeface, prelude::*};

/// The box around all that is not black.
fn bounds(image: &Image) -> Rect {
    let lit = (0..image.width() * image.height())
        .map(|i| (i % image.width(), i / image.width()))
        .filter(|&(x, y)| image.pixel(x, y).g > 0);
    let empty = Rect { min: Vec2::MAX, max: Vec2::MIN };
    lit.map(|(x, y)| vec2(x as f32, y as f32))
        .fold(empty, |all, at| Rect { min: all.min.min(at), max: all.max.max(at + 1.0) })
}

#[test]
fn text_is_kerned_wrapped_and_measured_without_a_gpu() {
    let mut test = easel();
    let assets = &test.context().assets;
    let size = |text, wrap| assets.measure(text, Font::REGULAR, 20.0, wrap);
    assert!(size("AV", None).x < size("A", None).x + size("V", None).x - 0.3);
    assert_eq!(size("one two three", Some(80.0)), size("one two\nthree", None));
    assert_eq!(size("one\ntwo", None).y, size("one", None).y * 2.0);
    assert!(size("unbreakable", Some(40.0)).x <= 40.0);
}

#[test]
fn text_lies_where_its_origin_says() {
    let mut test = easel();
    let size = test.context().assets.measure("HH", Font::REGULAR, 20.0, None);
    for origin in [Vec2::ZERO, Vec2::splat(0.5), Vec2::ONE] {
        let ink = bounds(&paint(&mut test, move |frame| {
            _ = frame.text("HH", vec2(50.0, 50.0)).origin(origin)
        }));
        let cell = Rect::at(50.0 - size * origin, size);
        assert!(
            ink.center().distance(cell.center()) < 1.5 && (cell.size().x - ink.size().x) < 5.0,
            "{ink:?} in {cell:?}"
        );
    }
}

#[test]
fn text_is_as_sharp_under_a_zoom_as_at_that_size() {
    let mut test = easel();
    let large = paint(&mut test, |frame| _ = frame.text("Rg", Vec2::ZERO).size(64.0));
    let zoomed = paint(&mut test, |frame| {
        frame.transform(Affine2::from_scale(Vec2::splat(8.0)), |frame| {
            _ = frame.text("Rg", Vec2::ZERO).size(8.0)
        })
    });
    assert!(large.pixels() == zoomed.pixels() && ink(&large) > 500.0);
}

#[test]
fn a_missing_character_comes_from_the_fallback_or_shows_as_a_box() {
    let mut test = easel();
    assert!(ink(&paint(&mut test, |frame| _ = frame.text("語", Vec2::ZERO))) > 10.0);
    assert!(
        Typeface::new(b"not a font".to_vec()).is_err_and(|error| error.to_string().contains("TTF"))
    );
    // With its character map renamed, this font has no characters at all.
    let mut bytes = notosans::ITALIC_TTF.to_vec();
    let tag = bytes.windows(4).position(|tag| tag == b"cmap").unwrap();
    bytes[tag + 3] = b'q';
    let font = test.context().add(Typeface::new(bytes).unwrap());
    let mut weight =
        |font| ink(&paint(&mut test, move |frame| _ = frame.text("H", Vec2::ZERO).font(font)));
    let (regular, bold) = (weight(Font::REGULAR), weight(Font::BOLD));
    assert_eq!(weight(font), regular);
    test.context().assets.set_fallback(font, Font::BOLD);
    assert_eq!(ink(&test.image().unwrap()), bold);
}

#[test]
fn filling_the_glyph_pages_spoils_no_text() {
    let mut test = easel();
    let alone = paint(&mut test, |frame| _ = frame.text("Keep", Vec2::ZERO));
    for sizes in [8..200, 200..400, 8..9] {
        let image = paint(&mut test, move |frame| {
            frame.text("Keep", Vec2::ZERO);
            frame.clip(Rect::new(0.0, 50.0, 100.0, 50.0), |frame| {
                for (size, letter) in sizes
                    .clone()
                    .step_by(2)
                    .flat_map(|size| ["W", "M", "@", "Q"].map(|letter| (size, letter)))
                {
                    frame
                        .text(letter, vec2(50.0, 75.0))
                        .size(size as f32)
                        .centered()
                        .color(Color::RED);
                }
            });
        });
        assert!(image.pixels()[..5000] == alone.pixels()[..5000]);
    }
    let large = |test: &mut _| paint(test, |frame| _ = frame.text("g", Vec2::ZERO).size(70.0));
    assert!(large(&mut test).pixels() == large(&mut easel()).pixels(), "the pages stayed full");
}
