//! Translated and mirrored menus.

use super::page::*;
use crate::fonts::system_font;
use engine::Key::*;
use engine::{Language, prelude::*};

fn stock(ui: &mut Ui, _: &mut Values) {
    let mut scores = Scores::highest(&ui.cx.saves, "best");
    ui.bindings(&[("", "jump")]);
    ui.enter_score(&mut scores, 5);
    ui.scores(&scores, None, |_| "");
    ui.settings();
    ui.back();
}

/// With every word translated to nothing, and a font whose letters alone are red, no red is left.
#[test]
fn every_word_that_the_engine_shows_can_be_translated() {
    let mut test = page_in(480.0, 800.0, stock);
    let letters: String = ('A'..='Z').chain('a'..='z').chain(['%']).collect();
    let cells =
        Image::from_fn(53 * 4, 8, |x, _| if x % 4 == 0 { Color::CLEAR } else { Color::RED });
    let font = test.context().add(engine::Typeface::grid(&cells, 4, 8, &letters).unwrap());
    (test.game.menu.theme.font, test.game.menu.theme.heading_font) = (font, font);
    let has_red =
        |test: &mut Test| test.image().unwrap().pixels().iter().any(|it| it.r > 80 && it.g < 50);
    assert!(has_red(test.ticks(1)));

    let keys = ["Enter", "Escape", "Space", "Up", "Digit1", "PadA", "PadB", "PadX", "PadStart"];
    let words = Language::WORDS.iter().map(|word| word.to_string());
    let words = words.chain(keys.map(|key| format!("Key::{key}")));
    test.context().set_language(Language::new(words.map(|word| (word, ""))));
    for key in [
        Enter, Digit1, PadA, PadA, Down, Enter, Escape, Down, PadA, PadUp, Escape, Down, Enter,
        Down, Down, Down, Down, Down, Down, Right, Right,
    ] {
        assert!(
            !has_red(test.tap(key)),
            "after {key:?} on {:?}",
            test.game.menu.rows().collect::<Vec<_>>()
        );
    }
}

#[test]
fn values_are_filled_in_once_and_in_any_order() {
    let language = Language::new([("{a} hits {b}", "{b} wird von {a} getroffen {?")]);
    let line = language.fill("{a} hits {b}", [("a", &"{b}"), ("b", &7)]).to_string();
    assert_eq!(line, "7 wird von {b} getroffen {?");
}

#[test]
fn a_mirrored_menu_is_worked_as_it_is_seen() {
    let mut test = page(|ui, values| {
        ui.slider("Count", &mut values.number, 0..=10, 1);
        ui.columns(2, |ui| ["First", "Second"].map(|label| values.button(ui, label)));
        values.page += u32::from(ui.back());
    });
    test.context().set_language(Language::default().right_to_left());
    assert_eq!(test.taps(&[Left, Left, Right]).game.values.number, 1, "a slider grows to the left");
    assert!(test.row("First").min.x > test.row("Second").min.x);
    assert_eq!(test.taps(&[Down, Left]).focused(), "Second");
    assert_eq!(test.click_row("First").game.values.log, ["First"]);
    let (count, panel) = (test.row("Count"), test.game.menu.panel());
    assert_eq!(test.click(count.center().with_x(count.min.x + 80.0)).game.values.number, 10);
    assert_eq!(test.click(vec2(panel.min.x + 50.0, panel.max.y - 22.0)).game.values.page, 1);
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn an_arabic_menu_looks_right() {
    let mut test = page_in(520.0, 560.0, |ui, values| {
        ui.heading("الإعدادات");
        ui.settings();
        ui.binding("القفز", "jump");
        ui.text_field("الاسم", &mut values.text, 12);
        ui.scores(&Scores::highest(&ui.cx.saves, "best"), Some(0), |points| points);
        ui.back();
    });
    let cx = test.context();
    let arabic = system_font(cx, "truetype/noto/NotoSansArabic-Regular.ttf");
    cx.assets.set_fallback(Font::REGULAR, arabic);
    let mut scores = Scores::highest(&cx.saves, "best");
    scores.add(&mut cx.saves, "ليلى", 900);
    scores.add(&mut cx.saves, "Ada", 450);
    cx.settings.music = 0.4;
    let words = [
        ("Volume", "الصوت"),
        ("Music", "الموسيقى"),
        ("Effects", "المؤثرات"),
        ("Fullscreen", "ملء الشاشة"),
        ("Reduced motion", "تقليل الحركة"),
        ("Quality", "الجودة"),
        ("Automatic", "تلقائي"),
        ("Adjust", "تعديل"),
        ("Back", "رجوع"),
        ("Key::Space", "مسافة"),
        ("Key::Up", "أعلى"),
    ];
    cx.set_language(Language::new(words).right_to_left());
    test.game.values.text = "سمير 7".into();
    test.tap(Down).ticks(30).assert_frame("tests/golden/menu-arabic.png");
}

#[test]
fn the_title_is_translated() {
    let config = Config::new("Comet").title("Comet II");
    let mut test = Test::new(config, &[]).unwrap();
    assert_eq!(test.context().title(), "Comet II");
    test.context().set_language(Language::new([("Comet II", "Komet II")]));
    assert_eq!(test.context().title(), "Komet II");
}

#[test]
fn the_stock_screens_say_when_saving_fails() {
    let mut test = page(|ui, _| ui.settings());
    test.context()
        .set_language(Language::new([("Progress is not being saved", "Nichts wird gespeichert")]));
    assert_eq!(test.ticks(1).game.menu.notice(), None);
    test.context().saves.set("diary", "x".repeat(2 << 20));
    assert_eq!(test.ticks(1000).game.menu.notice(), Some("Nichts wird gespeichert"));
}
