//! The level editor, used as a player would use it.

use crate::screens::{KEYBOARD, PAD, Test, open};
use breakout::rules::{Design, Form, Kind, Level, Motion, Power, from_cells};
use breakout::{Breakout, Screen, config};
use engine::prelude::*;
use std::time::{Duration, Instant};

const SITE: &str = "https://example.org/breakout/";

/// From the title to an empty table.
fn begin(mut test: Test) -> Test {
    KEYBOARD.choose(&mut test, "Level editor", Screen::Shelf);
    KEYBOARD.choose(&mut test, "New level", Screen::Editing);
    test
}

fn new_level() -> Test {
    begin(open(&[]))
}

/// Where the middle of a cell shows.
pub fn cell(test: &mut Test, column: i32, row: i32) -> Vec2 {
    let game = test.game.clone();
    game.editor_point(test.context(), from_cells(ivec2(column, row).as_vec2() + 0.5))
}

pub fn button(test: &mut Test, name: &str) -> Vec2 {
    let buttons = Breakout::editor_buttons(test.context());
    buttons.iter().find(|button| button.0 == name).expect(name).1.center()
}

fn press(test: &mut Test, name: &str) {
    let at = button(test, name);
    test.click(at).ticks(1);
}

fn drag(test: &mut Test, key: Key, from: (i32, i32), to: (i32, i32)) {
    let (from, to) = (cell(test, from.0, from.1), cell(test, to.0, to.1));
    test.point(from).press(key).ticks(1).point(to).ticks(1).release(key).ticks(1);
}

fn click(test: &mut Test, column: i32, row: i32) {
    drag(test, Key::MouseLeft, (column, row), (column, row));
}

/// The cell of each piece.
pub fn cells(test: &Test) -> Vec<(i32, i32)> {
    test.game.draft().pieces.iter().map(|(design, at)| design.cell_at(*at).into()).collect()
}

fn saved(test: &mut Test, slot: u32) -> Option<Level> {
    let text: String = test.context().saves.get(&format!("level.{slot}"))?;
    Some(Level::parse_draft(&text).unwrap())
}

fn answer_yes(test: &mut Test) {
    test.tap(Key::Left).tap(Key::Enter).ticks(1);
}

#[test]
fn the_mouse_draws_moves_and_erases_and_each_stroke_is_undone_whole() {
    let mut test = new_level();
    assert_eq!(saved(&mut test, 1), None, "an empty table is not worth a place in the list");
    drag(&mut test, Key::MouseLeft, (3, 2), (10, 2));
    let row = [(3, 2), (5, 2), (7, 2), (9, 2)];
    assert_eq!(cells(&test), row);
    drag(&mut test, Key::MouseLeft, (5, 2), (6, 6));
    assert_eq!(cells(&test), [(3, 2), (7, 2), (9, 2), (6, 6)]);
    drag(&mut test, Key::MouseRight, (0, 2), (27, 2));
    assert_eq!(cells(&test), [(6, 6)]);

    press(&mut test, "Undo");
    test.press(Key::ControlLeft).tap(Key::Z);
    assert_eq!(cells(&test), row);
    test.tap(Key::Y).release(Key::ControlLeft).ticks(1);
    assert_eq!(cells(&test), [(3, 2), (7, 2), (9, 2), (6, 6)]);
    click(&mut test, 20, 9);
    press(&mut test, "Redo");
    assert_eq!(cells(&test).len(), 5, "a new stroke ends what could be redone");
    assert_eq!(saved(&mut test, 1).as_ref(), Some(test.game.draft()));
    test.assert_replays().assert_rewinds();
}

#[test]
fn the_mirror_draws_a_pair_of_gates_and_a_chosen_piece_takes_the_tools() {
    let mut test = new_level();
    press(&mut test, "Mirror");
    press(&mut test, "Gate");
    click(&mut test, 12, 8);
    let motions: Vec<_> = test.game.draft().pieces.iter().map(|piece| piece.0.motion).collect();
    assert_eq!(cells(&test), [(11, 8), (14, 8)]);
    assert_eq!(motions, [Motion::HingedLeft, Motion::HingedRight]);

    press(&mut test, "Mirror");
    press(&mut test, "Brick");
    click(&mut test, 4, 4);
    click(&mut test, 4, 4);
    for tool in ["blue", "Size", "Turn", "Turn"] {
        press(&mut test, tool);
    }
    assert_eq!(test.game.draft().pieces[0].0.to_string(), "box blue size 2 angle 30");
    assert_eq!(test.tap(Key::Delete).game.draft().pieces.len(), 2);
}

#[test]
fn play_starts_at_once_and_comes_back_to_the_level_as_it_was() {
    let mut test = new_level();
    press(&mut test, "Play");
    assert_eq!(test.game.screen, Screen::Editing, "nothing breaks yet");
    click(&mut test, 13, 12);
    press(&mut test, "Play");
    assert_eq!((test.game.screen, test.game.run.served), (Screen::Playing, false));
    assert_eq!(test.ticks(5).tap(Key::Escape).game.screen, Screen::Editing);

    test.tap(Key::P);
    for _ in 0..60 {
        if test.game.screen == Screen::Playing {
            test.tap(Key::Space).ticks(30);
        }
    }
    assert_eq!((test.game.screen, cells(&test)), (Screen::Editing, vec![(13, 12)]));
    assert!(Scores::highest(&test.context().saves, "arcade").entries().is_empty());
}

#[test]
fn a_pad_alone_draws_reaches_every_button_and_plays() {
    let mut test = open(&[]);
    PAD.choose(&mut test, "Level editor", Screen::Shelf);
    PAD.choose(&mut test, "New level", Screen::Editing);
    test.press(Key::PadA).ticks(1);
    (0..4).for_each(|_| _ = test.tap(Key::PadRight));
    test.release(Key::PadA).ticks(1);
    assert_eq!(cells(&test), [(13, 5), (15, 5), (17, 5)]);
    assert_eq!(cells(test.tap(Key::PadX)).len(), 2);
    assert_eq!(cells(test.tap(Key::PadLeftTrigger)).len(), 3);
    test.tap(Key::PadRightBumper).tap(Key::PadDown).tap(Key::PadA);
    assert_eq!(test.game.draft().pieces[3].0.form, Form::Square);

    // Past the bottom of the map lie the colours.
    (0..10).for_each(|_| _ = test.tap(Key::PadDown));
    test.tap(Key::PadA).tap(Key::PadUp).tap(Key::PadA);
    let pieces = &test.game.draft().pieces;
    assert_ne!(pieces[4].0.color, pieces[3].0.color);
    test.tap(Key::PadLeftThumb).tap(Key::PadLeftThumb).tap(Key::PadStart);
    assert_eq!((test.game.screen, test.game.run.board.bricks()), (Screen::Playing, 5));
    test.tap(Key::PadStart).tap(Key::PadB).ticks(1);
    PAD.choose(&mut test, "Save and leave", Screen::Shelf);
}

#[test]
fn the_options_reach_all_that_a_piece_line_holds() {
    let mut test = new_level();
    click(&mut test, 13, 7);
    click(&mut test, 13, 7);
    test.tap(Key::O).ticks(1);
    let rows = [
        ("Shape", 3),
        ("When hit", 1),
        ("Hits", 2),
        ("Holds", 8),
        ("Motion", 3),
        ("Cells up", 2),
        ("Round trip", 3),
        ("Size", 1),
        ("Angle", 2),
        ("Points", 2),
        ("Exact values", 1),
        ("Green", 1),
        ("Angle", 1),
    ];
    for (label, steps) in rows {
        KEYBOARD.focus(&mut test, label);
        (0..steps).for_each(|_| _ = test.tap(Key::Right));
    }
    test.tap(Key::Escape).ticks(1);
    assert_eq!(
        test.game.draft().pieces[0].0.to_string(),
        "triangle explosive #f5465c size 2 angle 11 hits 3 points 150 slides 4 rises 2 period 7 holds life"
    );
    press(&mut test, "Undo");
    assert_eq!(test.game.draft().pieces[0].0.to_string(), "box red");
}

#[test]
fn levels_are_listed_renamed_copied_and_deleted_and_outlast_a_restart() {
    let mut test = new_level();
    click(&mut test, 3, 3);
    // There is no step at which to save: the game just ends.
    test.restart().ticks(2);
    KEYBOARD.choose(&mut test, "Level editor", Screen::Shelf);
    KEYBOARD.choose(&mut test, "My level", Screen::Chosen);
    KEYBOARD.choose(&mut test, "Rename", Screen::Renaming);
    (0..8).for_each(|_| _ = test.tap(Key::Backspace));
    test.type_text(" [fire] <b>é\"#").tap(Key::Enter).ticks(1);
    KEYBOARD.choose(&mut test, "Make a copy", Screen::Chosen);
    assert_eq!(saved(&mut test, 1).unwrap().name, "[fire] <b>é\"#");
    assert_eq!(saved(&mut test, 2).unwrap().name, "[fire] <b>é\"# 2");

    KEYBOARD.choose(&mut test, "Delete", Screen::Chosen);
    assert!(saved(test.tap(Key::Enter), 2).is_some(), "the question starts on No");
    KEYBOARD.choose(&mut test, "Delete", Screen::Chosen);
    answer_yes(&mut test);
    assert_eq!((test.game.screen, saved(&mut test, 2)), (Screen::Shelf, None));
    assert_eq!(saved(test.restart(), 1).unwrap().pieces.len(), 1);
}

#[test]
fn a_copy_of_a_format_1_level_stays_so_until_it_needs_format_2() {
    let mut test = open(&[]);
    KEYBOARD.choose(&mut test, "Level editor", Screen::Shelf);
    KEYBOARD.choose(&mut test, "Start from an Arcade level", Screen::Templates);
    test.tap(Key::Enter).ticks(1);
    assert_eq!(saved(&mut test, 1), Some(crate::shipped("01")));
    press(&mut test, "Bumper");
    click(&mut test, 13, 14);
    assert_eq!(saved(&mut test, 1).unwrap().version, 2);
}

#[test]
fn work_that_cannot_be_saved_is_not_dropped_without_a_question() {
    let mut test = open(&[]);
    let mut filler = "x".repeat(1 << 20);
    while test.context().saves.get::<String>("filler").is_none() {
        filler.truncate(filler.len() - 50);
        test.context().saves.set("filler", &filler);
    }
    let mut test = begin(test);
    click(&mut test, 3, 3);
    assert!(!test.close().has_quit());
    test.ticks(2);
    KEYBOARD.choose(&mut test, "Go back", Screen::Editing);
    test.tap(Key::Escape).ticks(1);
    KEYBOARD.choose(&mut test, "Save and leave", Screen::LevelOptions);
    assert_eq!(test.game.menu.focused(), Some("No"));
    test.tap(Key::Escape).tap(Key::PadBack).ticks(1);
    assert_eq!((test.game.screen, cells(&test).len()), (Screen::Unsaved, 1));
    KEYBOARD.choose(&mut test, "Quit anyway", Screen::Unsaved);
    assert!(test.has_quit());
}

#[test]
fn a_damaged_level_is_kept_unless_the_player_deletes_it() {
    let mut test = open(&[]);
    test.context().saves.set("level.4", "breakout level 3\nname Later\nmap");
    KEYBOARD.choose(&mut test, "Level editor", Screen::Shelf);
    KEYBOARD.choose(&mut test, "Later", Screen::Shelf);
    assert!(test.tap(Key::Escape).context().saves.get::<String>("level.4").is_some());
    KEYBOARD.choose(&mut test, "Later", Screen::Shelf);
    answer_yes(&mut test);
    assert_eq!(test.context().saves.get::<String>("level.4"), None);
}

#[test]
fn a_level_leaves_as_a_file_and_a_dropped_file_joins_the_list() {
    let folder = format!("{}/editor-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    _ = std::fs::remove_dir_all(&folder);
    let mut test = begin(open(&["--data-dir", &folder]));
    click(&mut test, 3, 3);
    test.tap(Key::Escape).ticks(1);
    KEYBOARD.choose(&mut test, "Share", Screen::Sharing);
    KEYBOARD.choose(&mut test, "Copy as text", Screen::Sharing);
    let text = test.copied().unwrap().to_owned();
    KEYBOARD.choose(&mut test, "Save as a file", Screen::Sharing);
    let file = format!("{folder}/export-level-my-level.txt");
    test.restart().ticks(2);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);

    test.drop_file(&file).ticks(2);
    assert_eq!((test.game.screen, &*test.game.draft().name), (Screen::Chosen, "My level 2"));
    test.drop_file(format!("{folder}/saves.txt")).ticks(2);
    assert_eq!(test.game.screen, Screen::Problem);
    drop(test);
    std::fs::remove_dir_all(&folder).unwrap();
}

#[test]
fn two_copies_of_the_game_that_change_one_level_keep_both_versions() {
    let folder = format!("{}/two-editors-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    _ = std::fs::remove_dir_all(&folder);
    let wait_for = |test: &mut Test, slot, pieces| {
        let deadline = Instant::now() + Duration::from_secs(120);
        while saved(test, slot).is_none_or(|level| level.pieces.len() != pieces) {
            assert!(Instant::now() < deadline, "level {slot} never had {pieces} pieces");
            std::thread::sleep(Duration::from_millis(5));
            test.ticks(1);
        }
    };
    let mut first = begin(open(&["--data-dir", &folder]));
    let mut second = open(&["--data-dir", &folder]);
    click(&mut first, 3, 3);
    wait_for(&mut second, 1, 1);
    KEYBOARD.choose(&mut second, "Level editor", Screen::Shelf);
    KEYBOARD.choose(&mut second, "My level", Screen::Chosen);
    KEYBOARD.choose(&mut second, "Edit", Screen::Editing);

    // One that has only opened it follows the other.
    click(&mut first, 7, 3);
    wait_for(&mut second, 1, 2);
    click(&mut second, 11, 3);
    assert_eq!(cells(&second).len(), 3);
    wait_for(&mut first, 1, 3);
    assert_eq!(saved(&mut first, 2).as_ref(), Some(first.game.draft()));
    assert_eq!(cells(&first).len(), 2);
    drop((first, second));
    std::fs::remove_dir_all(&folder).unwrap();
}

#[test]
#[cfg(feature = "checkpoints")]
fn a_checkpoint_holds_the_editor_with_its_history() {
    let folder = format!("{}/resumed-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let mut test = begin(open(&["--resume", &format!("{folder}/run")]));
    press(&mut test, "Chain");
    drag(&mut test, Key::MouseLeft, (3, 2), (3, 6));
    click(&mut test, 9, 9);
    let (summary, tick) = (test.summary(), test.context().ticks());
    assert_eq!(test.restart().summary(), summary);
    assert!(std::path::Path::new(&format!("{folder}/run.checkpoints/{tick}.checkpoint")).exists());
    press(&mut test, "Undo");
    assert_eq!(cells(&test), [(3, 2), (3, 4), (3, 6)]);
    drop(test);
    std::fs::remove_dir_all(&folder).unwrap();
}

/// What a link of this release holds. Every later one must open it.
const LINK: &str = include_str!("../fixtures/link.txt");

#[test]
fn a_link_opens_its_level_and_the_player_can_keep_it() {
    let mut test = Test::new(config().web_address(SITE), &["--link", LINK.trim()]).unwrap();
    let mut level = Level::parse(include_str!("../fixtures/level-2.txt")).unwrap();
    level.name = "Zoë's <b>_~&#".into();
    assert_eq!((test.ticks(2).game.screen, test.game.run.level()), (Screen::Playing, &level));
    assert_eq!(saved(&mut test, 1), None);
    test.tap(Key::Escape).ticks(1);
    KEYBOARD.choose(&mut test, "Keep and edit", Screen::Editing);
    assert_eq!(saved(&mut test, 1), Some(level));

    test.tap(Key::Escape).ticks(1);
    KEYBOARD.choose(&mut test, "Share", Screen::Sharing);
    KEYBOARD.choose(&mut test, "Copy a link", Screen::Sharing);
    assert_eq!(test.copied().unwrap(), format!("{SITE}?args=--link+{}", LINK.trim()));
    test.assert_replays();
}

#[test]
fn a_bad_or_huge_link_is_explained_and_leads_to_the_title() {
    let (link, huge) = (LINK.trim(), "a".repeat(1 << 20));
    let newer = link.replace("level_2", "level_3");
    let cases = [
        (&link[..link.len() - 1], "cut short"),
        (&link[..link.len() - 20], "cut short"),
        ("", "cut short"),
        ("Zff~4", "damaged"),
        ("éZ~4", "damaged"),
        (&huge, "too long"),
        (&newer, "1:16: expected 1 or 2"),
    ];
    for (word, message) in cases {
        let mut test = open(&["--link", word]);
        assert_eq!(test.game.screen, Screen::Problem);
        assert!(test.game.menu.rows().any(|(label, _)| label.contains(message)), "{message}");
        KEYBOARD.choose(&mut test, "Done", Screen::Title);
    }
}

#[test]
fn whatever_is_placed_is_read_back_up_to_the_last_symbol() {
    let mut rng = Rng::new(4);
    for _ in 0..6 {
        let mut level = Level::default();
        let mut faults = Vec::new();
        for _ in 0..500 {
            let mut design = Design::new(rng.pick(&Form::NAMED).unwrap().1, Kind::Breakable);
            design.set_degrees(rng.range(-12..13) * 15);
            design.holds = rng.chance(0.2).then_some(Power::Wide);
            let motions = [Motion::Still, Motion::Hangs, Motion::Turns(7), Motion::Slides(0, 0, 2)];
            design.set_motion(*rng.pick(&motions).unwrap());
            faults.extend(level.place(design, ivec2(rng.range(-1..29), rng.range(-1..17))).err());
        }
        assert!(faults.iter().any(|fault| fault.contains("66 sorts")));
        assert_eq!(Level::parse(&level.to_string()).unwrap(), level);
    }
}

#[test]
fn a_monkey_in_the_editor_saves_only_what_can_be_read_and_replays() {
    for seed in 1..=3 {
        let mut test = new_level();
        click(&mut test, 3, 3);
        test.monkey(seed, 1500).assert_replays();
        assert!((1..100).filter_map(|slot| saved(&mut test, slot)).count() > 0);
    }
}
