//! Drag across neighbouring letters to spell words against the clock, then see every word.
//!
//! It shows text, the pointer, and files: `cx.read` puts what it read into the replay.

mod board;
mod round;
#[cfg(test)]
mod tests;
mod view;

use board::Board;
use engine::prelude::*;
use round::{Round, Verdict};
use std::path::{Path, PathBuf};

const SYSTEM_WORDS: &str = "/usr/share/dict/words";
const BUILT_IN_WORDS: &str = include_str!("words.txt");

struct Boggle {
    words: Vec<String>,
    /// The board of `--board`, which every round then has.
    given: Option<Board>,
    round: Round,
    /// The last word tried.
    verdict: Option<(String, Verdict)>,
    /// The first row of the word list that is in sight.
    scroll: f32,
    blip: Sound,
}

fn read_words(cx: &mut Context) -> Result<Vec<String>> {
    if let Some(path) = cx.option::<PathBuf>("words")? {
        return cx.read(&path, |text| match board::playable(text.split_whitespace()) {
            words if words.is_empty() => {
                Err(Error::new("holds no word of three or more letters from a to z"))
            }
            words => Ok(words),
        });
    }
    // The system's list marks names with a capital.
    let common = |text: &str| {
        board::playable(text.split_whitespace().filter(|word| !word.contains(char::is_uppercase)))
    };
    Ok(cx
        .read(Path::new(SYSTEM_WORDS), |text| Ok(common(text)))
        .unwrap_or_else(|_| common(BUILT_IN_WORDS)))
}

/// A round on the given board, or else on the richest of a few random ones.
fn deal(given: Option<&Board>, words: &[String], rng: &mut Rng) -> Round {
    if let Some(board) = given {
        return Round::new(board.clone(), words);
    }
    let mut best = Round::new(Board::random(rng), words);
    for _ in 0..3 {
        let other = Round::new(Board::random(rng), words);
        if other.all.len() > best.all.len() {
            best = other;
        }
    }
    best
}

impl Boggle {
    fn play(&mut self, cx: &mut Context) {
        let round = &mut self.round;
        let length = round.path.len();
        if cx.input.held(Key::MouseLeft) {
            if let Some(cell) = view::cell_at(&round.board, cx.input.pointer(), length == 0) {
                round.trace(cell);
            }
            if round.path.len() != length {
                cx.audio.play(self.blip).pitch(1.0 + round.path.len() as f32 / 8.0).volume(0.5);
            }
        } else if length > 0 {
            self.verdict = round.submit();
            let new = matches!(self.verdict, Some((_, Verdict::New)));
            cx.audio.play(self.blip).pitch(if new { 2.5 } else { 0.5 });
        }
        // The clock waits while the player is in another window.
        if cx.input.confirmed() || cx.focused() && round.clock.tick(cx) {
            round.clock = Timer::default();
            round.path.clear();
            self.verdict = None;
        }
    }
}

impl Game for Boggle {
    fn load(cx: &mut Context) -> Result<Self> {
        let given = cx.option::<String>("board")?.map(|rows| Board::parse(&rows)).transpose();
        let given = given.map_err(|why| Error::usage(format_args!("--board: {why}")))?;
        let words = read_words(cx)?;
        let round = deal(given.as_ref(), &words, &mut cx.rng);
        if cx.flag("print") {
            cx.print_and_quit(|out| {
                for word in round.all.keys() {
                    writeln!(out, "{word}")?;
                }
                Ok(())
            })?;
        }
        let blip = cx.add(Synth::triangle(392.0).envelope(0.002, 0.16, 0.0, 0.0));
        Ok(Self { words, given, round, verdict: None, scroll: 0.0, blip })
    }

    fn update(&mut self, cx: &mut Context) {
        if self.round.clock.running() {
            self.play(cx);
        } else if cx.input.confirmed() {
            self.round = deal(self.given.as_ref(), &self.words, &mut cx.rng);
        }
        let moved = cx.input.nudge().y as f32 - cx.input.wheel().y;
        self.scroll = (self.scroll + moved).clamp(0.0, view::hidden_rows(&self.round));
    }

    fn draw(&self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        let Round { board, found, path, clock, .. } = &self.round;
        sum.add(&(&board.cells, found, path, clock));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("score", self.round.score());
        summary.add("words", self.round.all.len());
    }
}

fn config() -> Config {
    Config::new("Boggle")
        .option("board", "ROWS", "The letters, such as dgfk/ozac/bwke/bwke; q or qu is the cell Qu")
        .option("words", "FILE", "A list of words in any case, instead of the system's")
        .flag("print", "Print every word on the board")
}

fn main() -> ExitCode {
    engine::run::<Boggle>(config())
}
