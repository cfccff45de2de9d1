//! Grids, rows side by side, tabs, pictures, disabled rows, and widgets of the game's own.

use super::page::*;
use crate::fonts::system_font;
use engine::Key::*;
use engine::prelude::*;

pub fn shop(ui: &mut Ui, values: &mut Values) {
    ui.heading("Shop");
    ui.tabs(&mut values.number, [(0, "Buy"), (1, "Sell"), (2, "Talk")]);
    ui.columns(6, |ui| {
        for item in 0..9 {
            if ui.enabled(item != 1, |ui| ui.slot(format_args!("Item {item}"))) {
                values.log.push(format!("Item {item}"));
            }
            if let Some(&sheet) = values.art.first() {
                ui.icon(sheet, Some(Rect::new((item % 3) as f32 * 8.0, 0.0, 8.0, 8.0)));
                ui.show(item * 3 + 1);
            }
        }
    });
    ui.columns(2, |ui| {
        values.button(ui, "Pay");
        ui.enabled(values.on, |ui| values.button(ui, "Haggle"));
    });
    ui.back();
}

#[test]
fn keys_and_pad_walk_a_grid_and_pass_what_is_disabled() {
    for [up, down, left, right, confirm] in
        [[Up, Down, Left, Right, Enter], [PadUp, PadDown, PadLeft, PadRight, PadA]]
    {
        let mut test = page(shop);
        let path = [
            down, right, down, right, up, right, right, right, right, down, left, down, right,
            down, up,
        ];
        let wanted = [
            "Item 0", "Item 2", "Item 8", "Item 8", "Item 2", "Item 3", "Item 4", "Item 5",
            "Item 5", "Item 8", "Item 7", "Pay", "Pay", "Buy", "Pay",
        ];
        assert_eq!(path.map(|key| test.tap(key).focused().to_owned()), wanted);
        test.game.values.on = true;
        assert_eq!(test.taps(&[right, confirm, up, confirm]).game.values.log, ["Haggle", "Item 8"]);
    }
}

#[test]
fn the_pointer_presses_slots_and_tabs_but_nothing_disabled() {
    let mut test = page(shop);
    for label in ["Item 1", "Item 7", "Haggle", "Pay"] {
        test.click_row(label);
    }
    assert_eq!(test.game.values.log, ["Item 7", "Pay"]);
    let tabs = test.row("Buy");
    assert_eq!(test.click(tabs.max - 5.0).game.values.number, 2);
    let turns = [Right, Down, PadRightBumper, PageUp, PadLeftBumper];
    assert_eq!(turns.map(|key| test.tap(key).game.values.number), [0, 0, 1, 0, 2]);
}

#[test]
fn a_slider_beside_a_button_leaves_both_in_reach() {
    let mut test = page(|ui, values| {
        ui.columns(2, |ui| {
            ui.slider("Count", &mut values.number, 0..=9, 1);
            ui.toggle("Gift", &mut values.on);
        });
        values.button(ui, "Send");
    });
    assert_eq!(
        [Right, Down, Left, Down, Down, Up].map(|key| test.tap(key).focused().to_owned()),
        ["Count", "Gift", "Count", "Gift", "Send", "Count"]
    );
    assert_eq!((test.game.values.number, test.game.values.on), (1, false));
}

#[test]
fn a_widget_of_the_games_own_takes_the_focus_the_keys_and_a_drag() {
    let mut test = page(|ui, values| {
        values.button(ui, "Before");
        let response = ui.widget("Map", 100.0);
        values.on = response.focused && !response.cancelled && values.on != response.confirmed;
        if values.on || response.cancelled {
            ui.hold_focus();
            values.point += response.nudge.as_vec2() * 0.25;
        }
        values.point = response.drag.unwrap_or(values.point);
        values.button(ui, "After");
        values.page += u32::from(ui.back());
    });
    test.taps(&[Down, Enter, Down, Down, Right]);
    assert_eq!((test.focused(), test.game.values.point), ("Map", vec2(0.25, 0.5)));
    assert_eq!(
        (test.taps(&[Escape, Down]).focused().to_owned(), test.game.values.page),
        ("After".into(), 0)
    );
    let map = test.row("Map");
    test.point(map.center()).press(MouseLeft).ticks(1).point(map.max + vec2(0.0, 20.0)).ticks(1);
    assert_eq!((test.focused(), test.game.values.point), ("Map", vec2(1.0, 1.2)));
    test.point(map.center()).ticks(1).release(MouseLeft).ticks(20);
    assert_eq!(test.image().unwrap().pixel(480, map.center().y as u32), Color::GOLD);
}

/// Three gems of 8 by 8.
fn gems() -> Image {
    Image::from_fn(24, 8, |x, y| {
        let from_middle = (vec2((x % 8) as f32, y as f32) - 3.5).abs().element_sum();
        let color = [0xf5455c, 0x5fd068, 0x4a9dff].map(Color::hex)[x as usize / 8];
        if from_middle > 4.0 {
            Color::CLEAR
        } else {
            color.mix(Color::WHITE, if y < 3 { 0.4 } else { 0.0 })
        }
    })
}

/// A box of 7 by 7 with a rim and cut corners.
fn frame_art(rim: Color, inside: Color) -> Image {
    Image::from_fn(7, 7, |x, y| match (x % 6, y % 6) {
        (0, 0) => Color::CLEAR,
        (0, _) | (_, 0) => rim,
        _ => inside,
    })
}

#[test]
fn the_default_theme_suits_320_by_180() {
    let mut test = page_in(320.0, 180.0, shop);
    let sheet = test.context().add(gems());
    test.game.values.art.push(sheet);
    test.taps(&[Down, Right])
        .resize(640, 360)
        .ticks(30)
        .assert_frame("tests/golden/menu-small.png");
    let view = test.context().view();
    assert!(
        test.game.menu.rows().all(|(_, rect)| view.contains(rect.min) && view.contains(rect.max))
    );
}

#[test]
#[ignore = "needs fonts, which tests/run installs"]
fn a_theme_takes_nine_slice_art_and_a_pixel_font() {
    let mut test = page_in(320.0, 180.0, |ui, values| {
        let Some(&sheet) = values.art.first() else { return };
        ui.heading("Camp");
        ui.picture(sheet, None, 16.0);
        ui.slider("Rest", &mut 3, 0..=8, 1);
        ui.toggle("Keep watch", &mut true);
        ui.columns(2, |ui| {
            values.button(ui, "Cook");
            ui.icon(sheet, Some(Rect::new(0.0, 0.0, 8.0, 8.0)));
            values.button(ui, "Leave");
        });
        ui.back();
    });
    let cx = test.context();
    let font = system_font(cx, "opentype/terminus/terminus-normal.otb");
    let [brown, cream] = [0x4a2f27, 0xf3dfb0].map(Color::hex);
    let art = [
        gems(),
        frame_art(cream, brown),
        frame_art(cream.mix(brown, 0.6), brown),
        frame_art(Color::GOLD, Color::GOLD.alpha(0.2)),
    ];
    let [sheet, panel, button, focus] = art.map(|image| cx.add(image));
    test.game.values.art.push(sheet);
    let theme = &mut test.game.menu.theme;
    (theme.size, theme.font, theme.heading_font) = (12.0, font, font);
    (theme.text, theme.accent) = (cream, Color::GOLD);
    [theme.panel_art, theme.button_art, theme.focus_art] =
        [panel, button, focus].map(|art| Some((art, 2)));
    test.resize(640, 360).ticks(30).assert_frame("tests/golden/menu-pixels.png");
}

#[test]
fn an_idle_grid_allocates_nothing_and_a_monkey_breaks_none() {
    let mut test = page(shop);
    (0..3).for_each(|_| drop(test.ticks(1).draw()));
    assert_eq!(allocation_counter::measure(|| drop(test.ticks(5).draw())).count_total, 0);
    for seed in 0..100 {
        assert_eq!(test.monkey(seed, 20).draw(), []);
    }
}

#[test]
fn a_finger_scrolls_by_dragging_presses_by_tapping_and_slides() {
    let mut test = page(|ui, values| {
        ui.slider("Count", &mut values.number, 0..=10, 1);
        (0..30).for_each(|row| values.button(ui, &format!("Row {row}")));
    });
    let swipe = |test: &mut Test, from: Vec2, by: Vec2| {
        test.touch(0, from).ticks(1);
        for step in 1..=5 {
            test.touch(0, from + by * step as f32 / 5.0).ticks(1);
        }
        test.ticks(30).lift(0).ticks(40);
    };
    let count = test.row("Count").center();
    swipe(&mut test, count, vec2(200.0, 0.0));
    let row = test.row("Row 8").center();
    swipe(&mut test, row, vec2(4.0, -150.0));
    assert_eq!(test.row("Row 8").center().y, row.y - 150.0);
    swipe(&mut test, row - vec2(0.0, 150.0), vec2(3.0, 3.0));
    assert_eq!(
        (test.game.values.number, &test.game.values.log[..]),
        (10, &["Row 8".to_owned()][..])
    );
}
