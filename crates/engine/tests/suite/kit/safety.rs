//! A slip of the hand loses nothing.

use super::page::*;
use engine::Key::*;
use engine::prelude::*;

fn controls(ui: &mut Ui, values: &mut Values) {
    ui.heading("Controls");
    ui.bindings(&[("Jump", "jump"), ("Fire", "fire")]);
    values.button(ui, "Done");
    if ui.back() {
        values.log.push("back".into());
    }
}

fn keys(test: &mut Test) -> [Vec<Key>; 2] {
    ["jump", "fire"].map(|action| test.context().keys(action).to_vec())
}

#[test]
fn a_new_page_ignores_the_second_half_of_a_double_click() {
    for gap in [0, 5, 20] {
        let mut test = page(|ui, values| values.page += u32::from(ui.button("Next")));
        let at = test.row("Next").center();
        assert_eq!(test.click(at).ticks(gap).click(at + 2.0).game.values.page, 1);
        assert_eq!(test.ticks(30).click(at).game.values.page, 2, "a later click is meant");
        assert_eq!(test.click(at + vec2(60.0, 0.0)).game.values.page, 3, "and so is one elsewhere");
    }
    let mut test = page(|ui, values| values.button(ui, "Buy"));
    let at = test.row("Buy").center();
    assert_eq!(test.click(at).click(at).game.values.log, ["Buy"; 2], "on one page, both count");
}

#[test]
fn a_reset_asks_first_and_starts_on_no() {
    let mut test = page(controls);
    let first = keys(&mut test);
    test.taps(&[Enter, J, Down, Down]);
    let chosen = keys(&mut test);
    for refusal in [Enter, Escape, PadB] {
        assert_eq!(test.tap(Enter).focused(), "No");
        assert!(test.game.menu.capturing());
        assert_eq!(keys(test.tap(refusal)), chosen);
    }
    test.click_row("Reset controls").click_row("Jump");
    test.tap(Escape).tap(Escape).game.values.log.clear();
    assert_eq!(keys(test.click_row("Reset controls").click_row("No")), chosen);
    assert_eq!(keys(test.click_row("Reset controls").click_row("Yes")), first);
    assert!(test.game.values.log.is_empty(), "the rows beneath got none of it");
    assert_eq!(test.click_row("Reset controls").focused(), "Reset controls", "nothing to lose");
}

#[test]
fn a_click_on_cancel_or_another_row_ends_the_wait_for_a_key() {
    let mut test = page(controls);
    let first = keys(&mut test);
    let cancel = test.game.menu.panel().max - vec2(50.0, 22.0);
    for at in [cancel, test.row("Done").center(), test.row("Fire").center()] {
        assert!(test.click_row("Jump").game.menu.capturing());
        assert!(!test.click(at).ticks(40).game.menu.capturing());
    }
    let jump = test.row("Jump").center();
    assert!(
        test.click(jump).click(jump).ticks(40).game.menu.capturing(),
        "a double click binds nothing"
    );
    assert_eq!((keys(&mut test), test.game.values.log.len()), (first, 0));
    assert_eq!(
        keys(test.click(jump)),
        [vec![MouseLeft, PadA], vec![X]],
        "a click can still be bound"
    );
}

#[test]
fn a_binding_keeps_its_other_keys_and_tells_of_each_change() {
    let mut test = page(controls);
    let first = keys(&mut test);
    assert_eq!(keys(test.taps(&[Enter, Space])), first);
    assert_eq!(test.game.menu.notice(), Some("Jump has Space"));
    let rows: Vec<_> = test.game.menu.rows().map(|row| row.1).collect();
    test.taps(&[Enter, X]);
    assert_eq!(test.game.menu.notice(), Some("Jump: X replaces Space, Up\nFire has lost X"));
    assert!(test.game.menu.rows().map(|row| row.1).eq(rows), "no row moves for a notice");
    test.taps(&[Down, Enter, X]);
    assert_eq!(test.game.menu.notice(), Some("Fire: X replaces Click\nJump: Click replaces X"));
    assert_eq!(test.ticks(400).game.menu.notice(), None);
}

fn naming(ui: &mut Ui, values: &mut Values) {
    if values.page == 0 {
        ui.heading("New record");
        (0..8).for_each(|line| ui.value("Line", line));
        let mut scores = Scores::lowest(&ui.cx.saves, "best times");
        values.page += u32::from(ui.enter_score(&mut scores, 42).is_some() || ui.back());
    }
}

fn table(test: &mut Test) -> Vec<(String, i64)> {
    let scores = Scores::lowest(&test.context().saves, "best times");
    scores.entries().iter().map(|score| (score.name.clone(), score.value)).collect()
}

#[test]
fn a_score_that_waits_for_its_name_outlives_the_game() {
    let mut test = page(naming);
    assert_eq!(table(test.type_text("Ad").restart().restart()), [("Player".into(), 42)]);
    let mut test = page(naming);
    assert_eq!(table(test.type_text("Ada").tap(Enter).restart()), [("Ada".into(), 42)]);
    test.context().saves.set("player.reserved-score", "lowest 7 best times");
    assert_eq!(table(test.restart()), [("Ada".into(), 7), ("Ada".into(), 42)]);
    assert_eq!(table(page(naming).tap(Escape).restart()), [], "the game let the player leave");
}

#[test]
fn in_a_low_view_what_is_seen_of_the_name_field_is_what_is_pressed() {
    for height in [400.0, 180.0] {
        let open = || {
            let mut test = page_in(height * 1.6, height, naming);
            test.point(test.game.menu.panel().center()).wheel(vec2(0.0, -99.0)).ticks(40);
            test.click_row("Name");
            test
        };
        let mut test = open();
        let (panel, field, em) =
            (test.game.menu.panel(), test.row("Name"), (height / 18.0).min(20.0));
        assert!(
            field.height() > 6.0 * em && field.max.y <= panel.max.y - 2.49 * em,
            "all of the board shows"
        );
        let footer = panel.max.y - 1.1 * em;
        test.click(field.min + field.size() * vec2(0.05, 0.28)).ticks(40);
        assert_eq!(
            table(test.click(vec2(panel.min.x + 4.0 * em, footer))),
            [("A".into(), 42)],
            "Done"
        );

        let mut test = open();
        test.click(vec2(panel.max.x - 3.0 * em, footer)).ticks(40);
        assert!(table(&mut test).is_empty() && test.game.values.page == 0, "Close");
        assert!(test.row("Name").height() < 2.0 * em);

        let mut test = open();
        test.wheel(vec2(0.0, -99.0)).ticks(40);
        assert_eq!(table(test.click_row("Save")).len(), 1, "the first click on Save");
    }
}
