//! Menus on a phone.

use super::page::{Page, Play, Test, Values};
use engine::prelude::*;

fn phone(width: u32, height: u32, rows: fn(&mut Ui, &mut Values)) -> Test {
    let config = Config::new("Page").portrait(540.0, 800.0).scale(Scale::Expand);
    let mut test = Harness::<Page>::new(config, &[]).unwrap();
    test.game.rows = rows;
    test.phone(width, height).ticks(10);
    test
}

fn everything(ui: &mut Ui, values: &mut Values) {
    ui.heading("Settings");
    ui.text_field("Name", &mut values.text, 12);
    ui.slider("Count", &mut values.number, 0..=10, 1);
    let pressed = ui.button("Erase");
    if ui.confirm(pressed, "Erase everything?") {
        values.log.push("Erased".into());
    }
    ui.bindings(&[("Jump", "jump")]);
    ui.settings();
    for row in 0..20 {
        values.button(ui, &format!("Row {row}"));
    }
    if ui.back() {
        values.log.push("Back".into());
    }
}

/// Taps a row, and waits for longer than a double tap takes.
fn tap<'a>(test: &'a mut Test, label: &str) -> &'a mut Test {
    test.tap_at(test.row(label).center()).ticks(40)
}

#[test]
fn every_target_has_44_points_inside_the_safe_area() {
    for (width, height) in [(390, 844), (844, 390), (320, 568), (568, 320)] {
        let mut test = phone(width, height, everything);
        tap(&mut test, "Erase");
        let (safe, point) = (test.context().safe_area(), test.context().units_per_point());
        let menu = &test.game.menu;
        for rect in menu.rows().map(|row| row.1).chain(menu.back_button()) {
            assert!(rect.size().min_element() > 43.99 * point, "{rect:?} at {width} by {height}");
        }
        for rect in [menu.panel(), test.row("Yes"), test.row("No")] {
            assert!(safe.contains(rect.min) && safe.contains(rect.max));
        }
    }
}

#[test]
fn a_flung_list_runs_on_and_a_finger_that_catches_it_presses_nothing() {
    let mut test = phone(390, 844, everything);
    let start = test.row("Row 0").center();
    test.drag(start, start - vec2(0.0, 100.0), 6).ticks(8);
    assert!(test.row("Row 0").center().y < start.y - 140.0);
    test.tap_at(start).ticks(40);
    let rest = test.row("Row 0");
    assert_eq!((test.ticks(40).row("Row 0"), test.game.values.log.len()), (rest, 0));
    assert_eq!(tap(&mut test, "Row 2").game.values.log, ["Row 2"]);
}

#[test]
fn a_drag_along_the_list_leaves_a_slider_alone_and_one_across_moves_it() {
    let mut test = phone(844, 390, everything);
    let count = test.row("Count").center() + vec2(40.0, 0.0);
    test.drag(count, count + vec2(30.0, 90.0), 10).ticks(40);
    assert_eq!(test.game.values.number, 0);
    assert_eq!(test.drag(count, count + vec2(400.0, 90.0), 10).game.values.number, 10);
}

#[test]
fn a_button_is_pressed_by_lifting_and_not_by_sliding_off_or_a_cancelled_touch() {
    let mut test = phone(390, 844, |ui, values| values.button(ui, "Quit"));
    let quit = test.row("Quit").center();
    test.drag(quit, quit + vec2(0.0, 200.0), 5).touch(0, quit).ticks(2).cancel_touch(0).ticks(2);
    // A thumb that rests beside the panel is in nobody's way.
    test.touch(0, Vec2::ONE).ticks(1).touch(1, quit).ticks(60);
    assert!(test.game.values.log.is_empty());
    assert_eq!(test.lift(1).ticks(1).game.values.log, ["Quit"]);
}

#[test]
fn a_dialogue_a_binding_and_the_page_are_left_without_a_key() {
    let mut test = phone(390, 844, everything);
    test.game.menu.theme.prompts = false;
    for label in ["Erase", "No", "Erase", "Yes", "Jump"] {
        tap(&mut test, label);
    }
    assert!(test.game.menu.capturing());
    assert!(!tap(&mut test, "Jump").game.menu.capturing());
    assert_eq!(test.context().keys("jump"), [Key::Space, Key::Up, Key::PadA]);
    test.tap_at(test.game.menu.back_button().unwrap().center());
    assert_eq!(test.game.values.log, ["Erased", "Back"]);
}

#[test]
fn a_phone_types_with_its_own_keyboard_and_another_touch_screen_with_the_board() {
    let mut test = phone(390, 844, everything);
    let field = test.row("Name");
    tap(&mut test, "Name").type_text("Kimm").tap(Key::Backspace);
    assert_eq!((&*test.game.values.text, test.row("Name")), ("Kim", field));
    assert!(test.context().input.using_touch());

    let field = test.resize(960, 540).ticks(2).row("Name");
    assert!(tap(&mut test, "Name").row("Name").height() > 4.0 * field.height());
}

#[test]
fn the_first_tap_on_a_laptop_presses_what_was_under_it() {
    let mut test = super::page::page(|ui, values| {
        for row in 0..9 {
            values.button(ui, &format!("Row {row}"));
        }
    });
    assert_eq!(tap(&mut test, "Row 8").game.values.log, ["Row 8"]);
}
