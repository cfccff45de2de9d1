//! Unicode's test files, as Debian's `unicode-data` has them.

use super::super::breaks::Break;
use super::super::clusters::Paragraph;
use super::*;

/// The lines of a file, without comments.
fn cases(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("/usr/share/unicode/{name}")).expect(NEEDS_PACKAGES);
    let lines = text.lines().filter_map(|line| line.split('#').next());
    lines.filter(|line| !line.trim().is_empty()).map(String::from).collect()
}

fn character(hex: &str) -> Option<char> {
    char::from_u32(u32::from_str_radix(hex, 16).ok()?)
}

/// The text of a case such as `÷ 0020 × 0308 ÷`, and the bytes within it that have a `÷`.
fn breaks(case: &str) -> (String, Vec<usize>) {
    let (mut text, mut breaks) = (String::new(), Vec::new());
    for word in case.split_whitespace() {
        match word {
            "÷" => breaks.push(text.len()),
            _ => text.extend(character(word)),
        }
    }
    breaks.retain(|&at| at > 0 && at < text.len());
    (text, breaks)
}

#[test]
#[ignore = "needs Unicode's data, which tests/run installs"]
fn lines_are_in_the_order_of_the_bidirectional_algorithm() {
    let (assets, mut checked) = (Assets::new(), 0);
    // The file has 90,000 cases, most of them alike but for their brackets.
    for (_, case) in
        cases("BidiCharacterTest.txt").iter().enumerate().filter(|(i, _)| *i < 200 || i % 23 == 0)
    {
        let fields: Vec<_> = case.split(';').collect();
        // A mark at the start sets the direction of the paragraph.
        let mark = ["\u{200e}", "\u{200f}", ""][fields[1].parse::<usize>().unwrap()];
        let text: String = mark.chars().chain(fields[0].split(' ').filter_map(character)).collect();
        let starts: Vec<_> =
            text.char_indices().map(|(at, _)| at).filter(|&at| at >= mark.len()).collect();
        let layout = assets.layout(&text, TextStyle::new(Font::REGULAR, 1.0, None), &[]);
        let found: Vec<_> = layout.cells.iter().map(|cell| cell.bytes.start).collect();
        let wanted: Vec<_> =
            fields[4].split_whitespace().map(|i| starts[i.parse::<usize>().unwrap()]).collect();
        // The file leaves out controls, and a cell holds the marks of its letter.
        let shared = |a: &[usize], b: &[usize]| {
            a.iter().copied().filter(|at| b.contains(at)).collect::<Vec<_>>()
        };
        assert_eq!(shared(&found, &wanted), shared(&wanted, &found), "{case}");
        checked += shared(&found, &wanted).len();
    }
    assert!(checked > 20_000, "{checked}");
}

#[test]
#[ignore = "needs Unicode's data, which tests/run installs"]
fn lines_may_break_where_unicode_says() {
    let (assets, cases) = (Assets::new(), cases("auxiliary/LineBreakTest.txt"));
    let mut wrong = Vec::new();
    for case in &cases {
        let (text, mut wanted) = breaks(case);
        let span = Span { end: text.len(), font: Font::REGULAR, scale: 1.0, object: None };
        let mut clusters = Paragraph::new(&assets, &text, 0..text.len(), &[span]).clusters;
        super::super::breaks::rate(&text, 0, false, &mut clusters);
        // No line breaks within a grapheme.
        wanted.retain(|&at| clusters.iter().any(|cluster| cluster.bytes.start == at));
        let allowed = clusters.iter().filter(|cluster| cluster.start_break == Break::Allowed);
        let found: Vec<_> = allowed.map(|cluster| cluster.bytes.start).collect();
        assert!(found.iter().all(|at| wanted.contains(at)), "a wrong break in {case}");
        if found != wanted {
            wrong.push(case);
        }
    }
    // The crate misses a few: the file tailors the rules for numbers, and breaks between a Latin
    // letter and a wide bracket.
    assert!(cases.len() > 7000 && wrong.len() <= 58, "{wrong:#?}");
}

#[test]
#[ignore = "needs Unicode's data, which tests/run installs"]
fn a_caret_stops_between_graphemes() {
    let (assets, cases) = (Assets::new(), cases("auxiliary/GraphemeBreakTest.txt"));
    let mut wrong = Vec::new();
    // A line feed has no cell, and U+2701 is no longer an emoji as it was in Unicode 15.
    for case in cases.iter().filter(|case| !case.contains("000A") && !case.contains("2701")) {
        let (text, wanted) = breaks(case);
        let layout = assets.layout(&text, TextStyle::new(Font::REGULAR, 1.0, None), &[]);
        let mut found: Vec<_> =
            layout.cells.iter().map(|cell| cell.bytes.start).filter(|&at| at > 0).collect();
        found.sort_unstable();
        if found != wanted {
            wrong.push(case);
        }
    }
    assert!(cases.len() > 600 && wrong.is_empty(), "{wrong:#?}");
}
