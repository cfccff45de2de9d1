//! Text fields: the caret, the selection, the clipboard and input methods.

use super::page::*;
use engine::Key::*;
use engine::prelude::*;

fn field(ui: &mut Ui, values: &mut Values) {
    if ui.text_field("Note", &mut values.text, 40) {
        values.log.push(values.text.clone());
    }
    values.button(ui, "Send");
}

fn text(test: &mut Test) -> &str {
    &test.game.values.text
}

#[test]
fn the_caret_moves_and_deletes_by_graphemes_and_words() {
    let mut test = page(field);
    test.type_text("one e\u{301}🇯🇵 three");
    assert_eq!(
        text(test.chord(ControlLeft, Left).taps(&[Left, Left]).type_text("2")),
        "one e\u{301}2🇯🇵 three"
    );
    assert_eq!(text(test.taps(&[Delete, Backspace, Backspace])), "one  three");
    assert_eq!(text(test.tap(Home).type_text("[").tap(End).type_text("]")), "[one  three]");
    assert_eq!(text(test.chord(ControlLeft, Backspace)), "[one  ");
    assert_eq!(
        text(test.tap(Home).taps(&[Down, Up]).type_text("!")),
        "[one  !",
        "it comes back to the end"
    );
    test.game.values.text = "אב".into();
    assert_eq!(text(test.tap(Right).type_text("ג")), "אגב", "the arrows point the way it goes");
}

#[test]
fn keys_and_the_pointer_select() {
    let mut test = page(field);
    test.type_text("red fox").chord(ShiftLeft, Left).chord(ShiftLeft, Left);
    assert_eq!(text(test.type_text("ig")), "red fig");
    assert_eq!(text(test.chord(ControlLeft, A).tap(Left).type_text("a")), "ared fig");
    assert_eq!(text(test.chord(SuperLeft, A).type_text("MMMM")), "MMMM");
    // The well starts 1.7 ems past the label, and its text 0.4 ems into that.
    let width =
        |test: &mut Test, text| test.context().assets.measure(text, Font::REGULAR, 20.0, None).x;
    let (start, letter) =
        (test.row("Note").min.x + width(&mut test, "Note") + 42.0, width(&mut test, "M"));
    test.click_row("Note");
    let y = test.row("Note").min.y + 19.0;
    test.point(vec2(start + letter, y)).press(MouseLeft).ticks(1);
    test.point(vec2(start + 2.8 * letter, y)).ticks(1).release(MouseLeft).ticks(1);
    assert_eq!(text(test.type_text("i")), "MiM");
}

#[test]
fn the_game_may_change_the_text_under_the_caret() {
    let mut test = page(field);
    for (seed, new) in (0..200).zip(["", "é語😀", "مرحبا abc", "a"].into_iter().cycle()) {
        test.game.values.text = new.into();
        test.chord(ShiftLeft, [Left, Right, Home][seed as usize % 3]).monkey(seed, 6);
        assert_eq!(test.draw(), []);
    }
}
