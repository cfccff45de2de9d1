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
    test.type_text("quick")
        .press(ControlLeft)
        .ticks(1)
        .press(Backspace)
        .release(ControlLeft)
        .ticks(1);
    assert_eq!(
        text(test.release(Backspace).ticks(2).type_text("MMMM")),
        "MMMM",
        "a quick chord counts"
    );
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

#[test]
fn text_is_cut_copied_and_pasted_as_one_line() {
    let mut test = page(field);
    assert_eq!(text(test.paste("red\r\nfox\u{7}\n")), "red fox");
    test.press(ShiftLeft).chord(ControlLeft, Left).release(ShiftLeft).chord(ControlLeft, C);
    assert_eq!((test.copied(), &*test.game.values.text), (Some("fox"), "red fox"));
    assert_eq!(text(test.paste("hen").chord(ControlLeft, A).chord(ControlLeft, X)), "");
    assert_eq!(test.copied(), Some("red hen"));
    assert_eq!(text(test.paste(&"x".repeat(100_000))).len(), 40);
    assert_eq!(test.tap(Down).paste("secret").context().input.text(), "", "no field has the focus");
}

#[test]
fn an_input_method_has_the_keys_until_it_settles() {
    let mut test = page(field);
    test.type_text("ab").tap(Left).compose("に").compose("にほん");
    test.taps(&[Backspace, Left, Down, Enter]).press(Enter).compose("").release(Enter);
    assert_eq!(text(test.type_text("日本")), "a日本b");
    assert!(test.game.values.log.is_empty() && test.focused() == "Note");
    assert_eq!(test.tap(Enter).game.values.log, ["a日本b"]);
}

/// A game of one field, which a fresh copy can replay.
#[derive(Default)]
struct Note(Menu, String);

impl Game for Note {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, cx: &mut Context) {
        self.0.update(cx, (), |ui| ui.text_field("Note", &mut self.1, 40));
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.1);
    }
}

#[test]
fn editing_pasting_and_composing_replay() {
    let mut test = Harness::<Note>::new(Config::new("Note"), &[]).unwrap();
    test.ticks(1).paste("one two").tap(Left).compose("e").tap(Backspace).compose("").type_text("é");
    assert_eq!(test.assert_replays().game.1, "one twéo");
}

#[test]
fn a_selection_and_a_composition_look_right_and_a_long_text_follows_the_caret() {
    let mut test = page_in(300.0, 400.0, field);
    let strip = |test: &mut Test| {
        let (image, top) = (test.ticks(20).image().unwrap(), test.row("Note").min.y as u32);
        Image::from_fn(300, 40, |x, y| image.pixel(x, top + y))
    };
    test.type_text("The quick brown fox jumps")
        .press(ShiftLeft)
        .chord(ControlLeft, Left)
        .release(ShiftLeft);
    let selected = strip(&mut test);
    let at_start = strip(test.tap(Home).chord(ControlLeft, Right).compose("ory"));
    let accent = test.game.menu.theme.accent;
    // The well ends at 250, and the selection is a tint of the accent.
    let tinted = |image: &Image, x| image.pixel(x, 8).b > 150;
    assert!(tinted(&selected, 235) && !tinted(&selected, 160) && !tinted(&at_start, 235));
    let underline = (0..300).filter(|&x| at_start.pixel(x, 29).b.abs_diff(accent.b) < 40).count();
    assert!((25..45).contains(&underline), "{underline}");
}

/// The first release had no caret, and its default theme had one size.
#[test]
fn a_recording_of_the_first_release_types_as_it_did() {
    let path = "tests/fixtures/note-0.1.0.replay";
    let mut test =
        Harness::<Note>::new(Config::new("Note").size(320.0, 180.0), &["--replay", path]).unwrap();
    assert_eq!(test.ticks(1000).game.1, "abde");
}

#[test]
fn so_does_one_that_was_rewound_or_resumed_at_the_time() {
    // Either left a record with the tag 15, which here goes into the chunk after the header.
    let old = std::fs::read("tests/fixtures/note-0.1.0.replay").unwrap();
    let chunk_end =
        |at: usize| at + 12 + u32::from_le_bytes(old[at..at + 4].try_into().unwrap()) as usize;
    let start = chunk_end(10);
    let end = chunk_end(start);
    let payload = [&[15], &old[start + 8..end - 4]].concat();
    let length = payload.len() as u32;
    let check = Checksum::default().add(&payload[..]).value() as u32;
    let [length, inverse, check] = [length, !length, check].map(u32::to_le_bytes);
    let path = crate::support::scratch("rewound-note").join("run");
    std::fs::write(
        &path,
        [&old[..start], &length, &inverse, &payload, &check, &old[end..]].concat(),
    )
    .unwrap();
    let arguments = ["--replay", path.to_str().unwrap()];
    let mut test =
        Harness::<Note>::new(Config::new("Note").size(320.0, 180.0), &arguments).unwrap();
    assert_eq!(test.ticks(1000).game.1, "abde");
}

#[test]
fn a_name_that_was_saved_does_not_cost_the_next_round_its_reserved_score() {
    /// Asks for a name, plays on with no menu, and reserves the next score as its results show.
    struct Rounds(Menu, Scores);
    impl Game for Rounds {
        fn load(cx: &mut Context) -> Result<Self> {
            Ok(Self(Menu::default(), Scores::highest(&cx.saves, "top")))
        }
        fn update(&mut self, cx: &mut Context) {
            let Self(menu, scores) = self;
            if scores.entries().is_empty() {
                menu.update(cx, "name", |ui| ui.enter_score(scores, 10));
            } else if cx.ticks() == 50 {
                scores.reserve(&mut cx.saves, 20);
                menu.update(cx, "results", |ui| ui.label("Game over"));
            }
        }
        fn draw(&self, _: &mut Frame) {}
    }
    let mut test = Harness::<Rounds>::new(Config::new("Rounds"), &[]).unwrap();
    test.ticks(2).tap(Enter).ticks(60).restart();
    let values: Vec<_> = test.game.1.entries().iter().map(|score| score.value).collect();
    assert_eq!(values, [20, 10]);
}
