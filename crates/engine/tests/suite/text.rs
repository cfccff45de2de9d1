//! Text.

use crate::support::*;
use engine::{Align, RichText, Typeface, prelude::*};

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

#[test]
fn a_ninth_page_of_glyphs_is_reported() {
    let mut test = easel();
    // With four pages full, glyphs are small. Outlines of many widths still fill the others.
    let mut errors = |variants: u32| {
        test.game.0 = Box::new(move |frame| {
            let bar = "\u{2014}";
            for variant in 0..variants {
                let size = if variant < 2000 {
                    320.0 - (variant / 64) as f32
                } else {
                    24.0 - (variant / 64 % 64) as f32 / 4.0
                };
                let width = 48.0 + (variant % 64) as f32 / 4.0;
                frame.text(bar, vec2(50.0, 50.0)).centered().size(size).outline(width, Color::RED);
            }
        });
        test.draw()
    };
    assert_eq!(errors(10), []);
    assert!(matches!(&errors(3000)[..], [error] if error.to_string().contains("eight pages")));
}

#[test]
fn large_text_has_the_size_that_it_is_given() {
    let mut test = easel_with(&["--size", "400x400"]);
    let mut height = |pixels: f32| {
        let draw = move |frame: &mut Frame| {
            _ = frame.text("H", vec2(50.0, 50.0)).centered().size(pixels / 4.0)
        };
        bounds(&paint(&mut test, draw)).height()
    };
    let per_pixel = height(300.0) / 300.0;
    for pixels in [320.0, 330.0, 350.0, 360.0] {
        assert!((height(pixels) - per_pixel * pixels).abs() < 2.5, "{pixels}");
    }
}

#[test]
fn an_outline_and_a_shadow_reach_as_far_as_they_say() {
    let mut test = easel();
    let mut reach = |width: f32, offset: Vec2| {
        bounds(&paint(&mut test, move |frame| {
            let text = frame.text("HO", vec2(20.0, 20.0)).size(32.0);
            text.outline(width, Color::WHITE).shadow(offset, Color::WHITE);
        }))
    };
    let plain = reach(0.0, Vec2::ZERO);
    assert_eq!(reach(3.0, Vec2::ZERO), plain.grow(3.0));
    assert_eq!(
        reach(2.0, vec2(4.0, 5.0)),
        Rect { min: plain.min - 2.0, max: plain.max + vec2(6.0, 7.0) }
    );
    // No outline covers the letter beside it, and none shows through letters that fade.
    let mut white = |color: Color, width: f32| {
        ink(&paint(&mut test, move |frame| {
            frame.text("Will", vec2(9.0, 9.0)).size(32.0).color(color).outline(width, Color::BLACK);
        }))
    };
    assert_eq!(white(Color::WHITE, 6.0), white(Color::WHITE, 0.0));
    let hollow = paint(&mut test, |frame| {
        frame
            .text("I", vec2(50.0, 50.0))
            .centered()
            .size(90.0)
            .color(Color::CLEAR)
            .outline(2.0, Color::WHITE);
    });
    assert!(hollow.pixel(50, 50) == Color::BLACK && ink(&hollow) > 200.0);
}

#[test]
fn revealing_adds_a_grapheme_at_a_time_and_moves_nothing() {
    let mut test = easel();
    let line =
        RichText::new().text("an e\u{301}l").color(Color::CYAN).text("an unbroken").size(16.0);
    assert_eq!(line.graphemes(), 16);
    let mut shown = |count: usize| {
        let line = line.clone();
        paint(&mut test, move |frame| {
            _ = frame.rich_text(&line, vec2(50.0, 50.0)).centered().wrap(90.0).reveal(count)
        })
    };
    let (mut before, mut growths) = (shown(0), 0);
    assert_eq!(ink(&before), 0.0);
    for count in 1..=17 {
        let now = shown(count);
        assert!(now.pixels().iter().zip(before.pixels()).all(|(now, before)| now.g >= before.g));
        growths += usize::from(now != before);
        before = now;
    }
    assert_eq!(growths, 14, "each but the two spaces");
}

#[test]
fn lines_are_aligned_spaced_and_shrunk_to_fit() {
    let mut test = easel();
    for (align, x) in [(Align::Start, 17.0), (Align::Center, 50.0), (Align::End, 83.0)] {
        let ink = bounds(&paint(&mut test, move |frame| {
            _ = frame.text("H", vec2(10.0, 0.0)).wrap(80.0).align(align)
        }));
        assert!((ink.center().x - x).abs() < 1.5, "{align:?}: {ink:?}");
    }
    paint(&mut test, |frame| {
        assert_eq!(frame.text("a\nb\nc", Vec2::ZERO).line_height(2.0).measure().y, 120.0);
        let (story, room) = ("The quick brown fox jumps over the lazy dog", vec2(90.0, 40.0));
        assert!((frame.text(story, Vec2::ZERO).fit(room).measure().x - 90.0).abs() < 0.01);
        let wrapped = frame.text(story, Vec2::ZERO).wrap(90.0).fit(room).measure();
        assert!(wrapped.cmple(room).all() && wrapped.cmpgt(room * 0.65).all(), "{wrapped}");
        assert_eq!(
            frame.text("ok", Vec2::ZERO).fit(room).measure(),
            frame.text("ok", Vec2::ZERO).measure()
        );
    });
}

#[test]
fn a_span_is_never_markup_and_a_steady_frame_allocates_nothing() {
    let mut test = easel();
    let name = "[confirm] {red} <b>";
    let cx = test.context();
    let measured =
        RichText::new().text(name).measure(&cx.assets, &cx.input, Font::REGULAR, 20.0, None);
    assert_eq!(measured, cx.assets.measure(name, Font::REGULAR, 20.0, None));
    let coin = cx.add(Image::new(4, 4, Color::GOLD));
    let line = RichText::new().text("A\u{308}").picture(coin).key("confirm").text("שלום").size(9.0);
    test.game.0 = Box::new(move |frame| {
        frame
            .rich_text(&line, Vec2::ZERO)
            .wrap(60.0)
            .fit(vec2(60.0, 30.0))
            .outline(1.0, Color::RED);
        frame.text("مرحبا e\u{301}", Vec2::ZERO).reveal(6);
    });
    (0..3).for_each(|_| drop(test.draw()));
    assert_eq!(allocation_counter::measure(|| drop(test.draw())).count_total, 0);
}

#[test]
fn lines_that_wrap_at_no_width_are_aligned_within_the_widest() {
    let [endless, unwrapped] = [Some(f32::INFINITY), None].map(|width| {
        paint(&mut easel(), move |frame| {
            let text = frame.text("Hi\nthere", Vec2::ZERO).align(engine::Align::Center);
            _ = width.map(|width| text.wrap(width));
        })
    });
    assert!(endless == unwrapped && ink(&endless) > 0.0);
}

#[test]
fn a_prompt_in_rich_text_has_keys_where_its_brackets_are() {
    let by_hand = RichText::new().text("Press ").key("confirm").text(" or [ to go on");
    assert_eq!(RichText::new().prompt("Press [confirm] or [ to go on"), by_hand);
}
