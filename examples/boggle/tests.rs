use super::*;
use engine::Harness;

/// The tests name a list, so that the system's makes no difference.
fn start(board: &str, more: &[&str]) -> Result<Harness<Boggle>> {
    let arguments = ["--words", "examples/boggle/words.txt", "--board", board];
    Harness::new(config(), &[&arguments, more].concat())
}

/// Adds what every path that goes on from `path` spells, with no trie to cut the search short.
fn brute_force(board: &Board, path: &mut Vec<usize>, spelt: &mut Vec<String>) {
    spelt.push(board.spell(path));
    let place = |cell: usize| ivec2((cell % board.width) as i32, (cell / board.width) as i32);
    for cell in 0..board.cells.len() {
        let near =
            path.last().is_none_or(|&last| (place(last) - place(cell)).abs().max_element() == 1);
        if near && !path.contains(&cell) {
            path.push(cell);
            brute_force(board, path, spelt);
            path.pop();
        }
    }
}

fn drag(test: &mut Harness<Boggle>, cells: &[usize]) {
    for &cell in cells {
        let middle = view::tile(&test.game.round.board, cell).center();
        test.point(middle).press(Key::MouseLeft).ticks(1);
    }
}

fn spell(test: &mut Harness<Boggle>, cells: &[usize]) -> Option<Verdict> {
    drag(test, cells);
    test.release(Key::MouseLeft).ticks(1).game.verdict.as_ref().map(|(_, verdict)| *verdict)
}

#[test]
fn the_search_agrees_with_brute_force() {
    let mut rng = Rng::new(1);
    let mut letters =
        |count| -> String { (0..count).map(|_| ["a", "b", "u", "qu"][rng.range(0..4)]).collect() };
    let mut words: Vec<_> =
        (0..3000).map(|index| letters(3 + index % 6)).chain(["qab".into()]).collect();
    words.sort();
    words.dedup();
    for (width, height) in [(1, 1), (6, 1), (1, 6), (2, 2), (4, 2), (2, 4), (3, 3)].repeat(3) {
        let board =
            Board::parse(&(0..height).map(|_| letters(width)).collect::<Vec<_>>().join("/"))
                .unwrap();
        let mut spelt = Vec::new();
        brute_force(&board, &mut Vec::new(), &mut spelt);
        spelt.sort();
        let expected = words.iter().filter(|word| spelt.binary_search(word).is_ok());
        assert!(board.solve(&words).keys().eq(expected), "{board:?}");
    }
}

#[test]
fn a_board_of_one_letter_is_searched_at_once() {
    let board = Board::parse(&["aaaaaaaa"; 8].join("/")).unwrap();
    assert_eq!(board.solve(&["a".repeat(20), "a".repeat(20) + "b"]).len(), 1);
}

#[test]
fn print_lists_the_words_sorted_in_lower_case() -> Result<()> {
    assert_eq!(start("QuI/TE", &["--print"])?.printed(), "quiet\nquit\nquite\ntie\n");
    assert_eq!(start("qi/te", &["--print"])?.printed(), "quiet\nquit\nquite\ntie\n");
    Ok(())
}

#[test]
fn a_list_keeps_only_what_can_be_played() {
    assert_eq!(
        board::playable("CAT\r\n\r\nat\r\ncat's\r\ncafé\r\nDog ".split_whitespace()),
        ["cat", "dog"]
    );
}

#[test]
fn a_bad_board_or_list_is_named() {
    let error =
        |board, more: &[&str]| start(board, more).err().expect("it should be refused").to_string();
    assert!(error("abc/de", &[]).contains("row 2 has 2 cells"));
    assert!(error("ab/c1", &[]).contains("'1'"));
    assert!(error("", &[]).contains("from 1 to 100"));
    assert!(error(&"a".repeat(101), &[]).contains("from 1 to 100"));
    let missing = Harness::<Boggle>::new(config(), &["--words", "no-such-list"]).err();
    assert_eq!(missing.as_ref().and_then(Error::file), Some("no-such-list"));
}

#[test]
fn dragging_spells_words_until_the_time_is_up() -> Result<()> {
    let mut test = start("stap/erni/qutle/aiod", &["--size", "480x270"])?;
    assert_eq!(spell(&mut test, &[0, 1, 2, 5]), Some(Verdict::New));
    assert_eq!(spell(&mut test, &[0, 1, 2, 5]), Some(Verdict::Again));
    assert_eq!(spell(&mut test, &[0, 1, 6]), Some(Verdict::Unknown));
    // A far cell and a used one are passed over, and going back undoes a letter.
    assert_eq!(spell(&mut test, &[5, 15, 2, 6, 5, 2, 7, 6]), Some(Verdict::New));
    assert_eq!(spell(&mut test, &[8, 13, 9]), Some(Verdict::New));
    assert_eq!(test.game.round.found, ["quit", "rain", "star"]);
    assert_eq!(test.game.round.score(), 6);

    test.focus(false).ticks(9000).focus(true);
    assert!(test.game.round.clock.running(), "the clock waits for the player");
    test.ticks(7200).wheel(vec2(0.0, -99.0)).point(vec2(660.0, 416.0)).ticks(1);
    test.assert_frame("tests/golden/boggle.png");
    assert_eq!(spell(&mut test, &[1, 2, 3]), None);
    assert!(test.tap(Key::Enter).game.round.found.is_empty());
    test.assert_replays();
    Ok(())
}

#[test]
fn random_play_breaks_nothing_and_replays() -> Result<()> {
    Harness::<Boggle>::new(config(), &["--words", "examples/boggle/words.txt"])?
        .monkey(1, 2000)
        .assert_replays();
    Ok(())
}
