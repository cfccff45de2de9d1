//! Placement counts, against those of other programs.

use tetris::rules::{Field, Kind, perft};

pub fn queue(letters: &str) -> Vec<Kind> {
    letters.chars().map(|letter| letter.try_into().unwrap()).collect()
}

fn count(letters: &str, rows: &[&str]) -> u64 {
    perft(&Field::parse(rows).unwrap(), &queue(letters))
}

// The counts on an empty field are those published by trueharuu/rue.
#[test]
fn matches_the_published_counts_to_depth_4() {
    assert_eq!(
        ["I", "IO", "IOL", "IOLJ"].map(|queue| count(queue, &[])),
        [17, 153, 5_266, 188_374]
    );
}

#[test]
#[ignore = "slow: 70 million placements"]
fn matches_the_published_counts_at_depths_5_and_6() {
    assert_eq!(["IOLJS", "IOLJSZ"].map(|queue| count(queue, &[])), [3_497_187, 67_002_200]);
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn matches_the_counts_on_outside_boards_where_kicks_matter() {
    let folder = std::env::var("CAROM_TEST_DATA").expect("CAROM_TEST_DATA is set");
    let text = std::fs::read_to_string(format!("{folder}/tetris/perft-boards.txt")).unwrap();
    let (mut board, mut rows, mut checked) = ("", Vec::new(), 0);
    for (word, rest) in text.lines().filter_map(|line| line.split_once(' ')) {
        match word {
            "board" => (board, rows) = (rest, Vec::new()),
            "row" => rows.push(rest),
            "perft" => {
                for (queue, wanted) in rest.split(' ').map(|pair| pair.split_once('=').unwrap()) {
                    assert_eq!(count(queue, &rows).to_string(), wanted, "{queue} on {board}");
                    checked += 1;
                }
            }
            _ => {}
        }
    }
    assert_eq!(checked, text.lines().filter(|line| line.starts_with("perft")).count() * 7);
    assert!(checked > 0);
}

#[test]
fn a_blocked_spawn_has_no_placements() {
    assert_eq!(count("T", &["....#....."; 21]), 0);
    assert!(count("T", &["....#....."; 20]) > 0);
}

#[test]
fn pieces_climb_no_higher_than_the_ceiling() {
    let rows: Vec<_> = (0..40).map(|y| ["#.#....#.#", ".........."][y % 2]).collect();
    for letter in ["I", "T", "S", "J"] {
        assert!(count(letter, &rows) > 0);
    }
}

#[test]
fn bad_boards_and_pieces_are_named() {
    let error = |rows: &[&str]| Field::parse(rows).unwrap_err().to_string();
    assert!(error(&["###"]).contains("\"###\" is not a row"));
    assert!(error(&["#########x"]).contains("ten of # and ."));
    assert!(error(&[".........."; 41]).contains("40 rows, not 41"));
    assert!(Kind::try_from('Q').unwrap_err().to_string().contains("'Q' is not a piece"));
    assert_eq!(count("t", &[" #########.\r"]), count("T", &["#########."]));
}
