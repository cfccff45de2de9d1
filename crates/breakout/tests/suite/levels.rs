//! The level format.

use crate::campaign;
use breakout::rules::{Design, Form, Kind, Level, Mode, Motion, Power, Run};
use engine::{Color, Rng};
use physics::vec2;

const FIXTURE: &str = include_str!("../fixtures/level-1.txt");

#[test]
fn version_1_reads_as_it_always_has() {
    let level = Level::parse(FIXTURE).unwrap();
    assert_eq!((&*level.name, &*level.hint), ("Powder Room", "Light the fuse."));
    assert_eq!(level.cloth, Color::hex(0x203050));
    assert_eq!(level.drops, [Power::Wide, Power::Wide, Power::Shrink]);
    assert_eq!(level.pieces.len(), 14);
    assert_eq!(level.pieces[0].1, vec2(-120.0, 564.0));
    let find =
        |form| level.pieces.iter().map(|piece| piece.0).find(|design| design.form == form).unwrap();
    assert!(matches!(find(Form::Box), Design { hits: 1, points: 10, mass: None, .. }));
    assert!(matches!(
        find(Form::Square),
        Design { hits: 3, points: 30, mass: Some(2), size: 2.0, .. }
    ));
    assert!(matches!(find(Form::Triangle), Design { points: 500, holds: Some(Power::Life), .. }));
    assert_eq!(find(Form::Circle).kind, Kind::Explosive);
    assert_eq!((find(Form::Bar).kind, find(Form::Bar).angle), (Kind::Solid, -30f32.to_radians()));
}
const FIXTURE_2: &str = include_str!("../fixtures/level-2.txt");

#[test]
fn version_2_reads_as_it_always_has() {
    let level = Level::parse(FIXTURE_2).unwrap();
    assert_eq!((level.version, level.serves, level.pieces.len()), (2, 2, 12));
    let seen = [0, 1, 5, 8, 10, 11].map(|index| level.pieces[index].0);
    assert_eq!(
        seen.map(|design| (design.motion, design.mass)),
        [
            (Motion::Hangs, Some(2)),
            (Motion::Slides(6, 0, 4), None),
            (Motion::Slides(-2, -3, 6), None),
            (Motion::Turns(-90), None),
            (Motion::HingedLeft, Some(1)),
            (Motion::HingedRight, Some(3)),
        ]
    );
    assert!(matches!(level.pieces[9].0, Design { kind: Kind::Bumper, points: 25, .. }));
}

#[test]
fn a_level_is_written_as_it_was_read() {
    let fixtures = [FIXTURE, FIXTURE_2].map(|text| Level::parse(text).unwrap());
    for level in campaign().into_iter().chain(fixtures) {
        assert_eq!(Level::parse(&level.to_string()).unwrap(), level);
    }
}

#[test]
fn a_mistake_with_a_moving_piece_is_explained() {
    let cases = [
        (
            1,
            "piece a box turns 5",
            2,
            13,
            "the file to begin with `breakout level 2` to use `turns`",
        ),
        (1, "serves 2", 2, 1, "the file to begin with `breakout level 2` to use `serves`"),
        (2, "serves 4", 2, 8, "a whole number from 1 to 3"),
        (2, "piece a box hangs turns 5", 2, 19, "only one way to move"),
        (2, "piece a box hinge up", 2, 19, "one of left, right"),
        (2, "piece a box slides 2 mass 3", 2, 27, "no mass"),
        (2, "piece a box slides 2 period 0", 2, 29, "a whole number from 2 to 20"),
        (2, "piece a box bumper hits 2", 2, 25, "no hits or holds"),
        (2, "piece a box slides -1\nmap\na", 4, 1, "room for `a`, but it would slide out"),
        (2, "piece a box rises -16", 2, 19, "a whole number from -15 to 15"),
        (2, "piece a bar turns 9\nmap\n..a", 4, 3, "room for `a`, but it would turn out"),
        (2, "piece a box bumper\nmap\na", 3, 1, "a piece in the map that is not solid"),
    ];
    for (version, text, line, column, expected) in cases {
        let error = Level::parse(&format!("breakout level {version}\n{text}")).unwrap_err();
        assert_eq!(error.place(), Some((line, column)), "{error}");
        assert!(error.to_string().contains(&format!("expected {expected}")), "{error}");
    }
}

#[test]
fn the_manual_shows_the_fixture() {
    let manual = include_str!("../../../../docs/breakout.md");
    assert!(manual.contains(FIXTURE) && manual.contains(FIXTURE_2));
}

#[test]
fn line_ends_spacing_and_case_change_nothing() {
    for fixture in [FIXTURE, FIXTURE_2] {
        let clean = Level::parse(fixture).unwrap();
        for ending in ["\r\n", "\r", "  \t\n", "\n\n", "\n  "] {
            assert_eq!(Level::parse(&fixture.replace('\n', ending)).unwrap(), clean, "{ending:?}");
        }
        assert_eq!(Level::parse(&fixture.to_uppercase()).unwrap().pieces, clean.pieces);
    }
}

#[test]
fn a_mistake_gives_its_line_its_column_and_what_was_expected() {
    let (wide, tall) =
        (format!("piece a box\nmap\n{}", ".".repeat(29)), format!("map{}", "\n.".repeat(17)));
    let edge = format!("piece a box\nmap\n{}a", ".".repeat(27));
    let cases = [
        ("nmae Oops", 2, 1, "name, hint, cloth, drops, piece or map, found `nmae`"),
        ("name", 2, 5, "text of 1 to 20 characters, found nothing"),
        ("cloth #12345", 2, 7, "a colour (red,"),
        ("cloth red wine", 2, 11, "the end of the line"),
        ("drops wide lazer", 2, 12, "one of multiball, wide"),
        ("piece ab box", 2, 7, "one letter, digit or sign"),
        ("piece a box\npiece A bar", 3, 7, "a symbol that no other piece has"),
        ("piece a blob", 2, 9, "one of box, square, circle, triangle, bar"),
        ("piece a box hits 6", 2, 18, "a whole number from 1 to 5, found `6`"),
        ("piece a box mass", 2, 17, "a whole number from 1 to 50, found nothing"),
        ("piece a box shiny", 2, 13, "solid, explosive, size"),
        ("piece a box solid explosive", 2, 19, "only one of"),
        ("piece a box hits 2 solid", 2, 20, "no hits, points or holds"),
        ("piece a box", 3, 1, "`map`"),
        ("piece a box\nmap\n  a-é", 4, 5, "`.`, `-` or the symbol of a `piece` line, found `é`"),
        ("piece a box\nmap\naa", 4, 2, "room for `a`, but it overlaps"),
        (&edge, 4, 28, "room for `a`, but it sticks out"),
        (&wide, 4, 29, "at most 28 cells"),
        (&tall, 19, 1, "at most 16 rows"),
        ("piece # box solid\nmap\n#-#-", 3, 1, "a piece in the map that is not solid"),
        ("piece a box\nmap", 3, 1, "a piece in the map that is not solid"),
    ];
    for (text, line, column, expected) in cases {
        let error = Level::parse(&format!("breakout level 1\n{text}")).unwrap_err();
        assert_eq!(error.place(), Some((line, column)), "{error}");
        assert!(error.to_string().contains(&format!("expected {expected}")), "{error}");
    }
}

#[test]
fn another_version_or_kind_of_file_is_refused() {
    let message = |text| Level::parse(text).unwrap_err().to_string();
    assert!(message("breakout level 3").starts_with("1:16: expected 1 or 2, the versions"));
    assert!(message("").starts_with("1:1: expected the file to begin with `breakout level 2`"));
}

#[test]
fn a_file_cut_short_anywhere_never_panics() {
    let read = (0..FIXTURE.len()).filter(|&end| Level::parse(&FIXTURE[..end]).is_ok()).count();
    assert!((1..FIXTURE.len()).contains(&read));
}

#[test]
fn a_mangled_level_is_refused_or_can_be_played() {
    let words =
        ["", " ", "\n", "-", "é", "0", "9", "nan", "1e9", "-1", "#", "a", " size ", " angle "];
    let mut rng = Rng::new(1);
    let levels = (0..3000).filter_map(|round| {
        let mut text = [FIXTURE, FIXTURE_2][round % 2].to_owned();
        let at = rng.range(0..text.len() - 2);
        text.replace_range(at..at + rng.range(0..3), rng.pick(&words).unwrap());
        Level::parse(&text).inspect_err(|error| assert!(error.place().is_some(), "{error}")).ok()
    });
    let played =
        levels.map(|level| Run::new(Mode::Classic, [level].into(), 1, 0).tick(Default::default()));
    assert!((100..2900).contains(&played.count()));
}

#[test]
fn the_shipped_levels_use_every_form_and_power() {
    let levels = campaign();
    let designs = || levels.iter().flat_map(|level| &level.pieces).map(|piece| piece.0);
    for (name, form) in Form::NAMED {
        assert!(designs().any(|design| design.form == form), "{name}");
    }
    for (name, power) in Power::NAMED {
        assert!(designs().any(|design| design.holds == Some(power)), "{name}");
    }
}
