//! The towers of Hanoi, to play by mouse or to watch. It shows meshes, picking and tweens.
//!
//! ```sh
//! cargo run --example hanoi -- --disks 7 --watch
//! cargo run --example hanoi -- --disks 64 --print | head
//! ```

mod models;
mod puzzle;
mod stage;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use puzzle::{GOAL, Move, Peg, Puzzle};
use stage::Stage;

/// The most disks on screen, and for `--print`.
const MOST_SHOWN: usize = 10;
const MOST_PRINTED: usize = 10_000;
/// An action for each peg.
const PEGS: [&str; 3] = ["peg A", "peg B", "peg C"];

#[derive(Clone)]
struct Hanoi {
    puzzle: Puzzle,
    /// The peg whose top disk is lifted, and the peg that the player points at.
    held: Option<Peg>,
    pointed: Option<Peg>,
    watching: bool,
    speed: u32,
    /// Whether the puzzle is solved and its last disk has landed.
    finished: bool,
    stage: Stage,
    menu: Menu,
    refusal: Sound,
    fanfare: Sound,
}

impl Hanoi {
    fn steer(&mut self, cx: &mut Context) {
        let mut disks = self.puzzle.disks();
        let (undo, restart) = self.menu.update(cx, "controls", |ui| {
            ui.place(Rect::new(ui.cx.view().max.x - 232.0, 12.0, 220.0, 200.0), 0.0);
            let again = ui.toggle("Watch it solved", &mut self.watching) && self.finished;
            let resized = ui.slider("Disks", &mut disks, 1..=MOST_SHOWN, 1);
            ui.slider("Speed", &mut self.speed, 1..=10, 1);
            (ui.button("Undo"), ui.button("Start again") || resized || again)
        });
        if restart {
            self.puzzle = Puzzle::new(disks);
            self.stage.set_out(cx, &self.puzzle);
        } else if undo {
            self.puzzle.undo();
            self.watching = false;
        }
        if restart || undo || self.watching {
            self.held = None;
        }
    }

    /// A disk moves by a click on each peg, by a drag from one to the other, or by their keys.
    fn play(&mut self, cx: &mut Context) {
        let pointer = cx.input.pointer();
        if cx.input.device() == Device::Mouse && !self.menu.panel().contains(pointer) {
            self.pointed = self.stage.pick(pointer, cx.view());
        }
        let dropped =
            cx.input.released(Key::MouseLeft) && self.held.is_some() && self.held != self.pointed;
        let clicked = if dropped || cx.input.pressed(Key::MouseLeft) { self.pointed } else { None };
        let Some(peg) = clicked.or(PEGS.iter().position(|&action| cx.input.pressed(action))) else {
            if cx.input.pressed(Key::Escape) || cx.input.pressed(Key::MouseLeft) {
                self.held = None;
            }
            return;
        };
        // The first choice lifts a disk, and the second puts it down if the rules allow that.
        if let Some(from) = self.held.take() {
            if from != peg && self.puzzle.play(Move { from, to: peg }).is_none() {
                cx.audio.play(self.refusal);
            }
        } else if self.puzzle.top(peg).is_some() {
            self.held = Some(peg);
        }
    }

    fn status(&self) -> &'static str {
        match self.held {
            _ if self.finished && self.puzzle.moves() == self.fewest() => {
                "Solved, in the fewest moves there are."
            }
            _ if self.finished => "Solved. It can be done in fewer moves.",
            _ if self.watching => {
                "Clear the smaller disks away, move the largest, and bring them after it."
            }
            Some(_) => "Put it on an empty peg, or on a larger disk.",
            None => "Move the tower to C. Click or drag a disk, or press [peg A] [peg B] [peg C]",
        }
    }

    /// Moving n disks takes two moves of n − 1 disks and one more, which comes to 2ⁿ − 1.
    fn fewest(&self) -> usize {
        (1 << self.puzzle.disks()) - 1
    }
}

impl Game for Hanoi {
    fn load(cx: &mut Context) -> Result<Self> {
        let most = if cx.flag("print") { MOST_PRINTED } else { MOST_SHOWN };
        let asked = cx.option::<i64>("disks")?.unwrap_or(5);
        let Some(mut disks) = usize::try_from(asked).ok().filter(|&disks| disks <= most) else {
            return Err(Error::usage(format_args!("--disks is from 0 to {most}, not {asked}")));
        };
        if cx.flag("print") {
            cx.print_and_quit(|out| {
                for step in Puzzle::new(disks).solution() {
                    writeln!(out, "{step}")?;
                }
                Ok(())
            })?;
            disks = 0;
        }
        cx.bind(PEGS[0], &[Key::Digit1, Key::PadX]);
        cx.bind(PEGS[1], &[Key::Digit2, Key::PadY]);
        cx.bind(PEGS[2], &[Key::Digit3, Key::PadB]);

        let bell = Synth::sine(440.0).volume(0.2).fm(2.0, 1.2).envelope(0.002, 0.9, 0.0, 0.0);
        let mut theme = Theme::default();
        theme.size = 14.0;
        theme.prompts = false;
        theme.accent = stage::ACCENT;
        theme.panel = Color::hex(0x0b1220).alpha(0.6);
        let puzzle = Puzzle::new(disks);
        Ok(Self {
            stage: Stage::new(cx, &puzzle),
            puzzle,
            held: None,
            pointed: None,
            watching: cx.flag("watch"),
            speed: 2,
            finished: false,
            menu: Menu::new(theme),
            refusal: cx.add(Synth::triangle(150.0).volume(0.4).slide(100.0, 0.15)),
            fanfare: cx.add(Song::new(150.0, 4).track(bell, "G4 C5 D5 G5 . D5 C5+E5+G5:4")?),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        self.steer(cx);
        self.pointed = None;
        if !self.watching {
            self.play(cx);
        } else if self.stage.is_still()
            && let Some(step) = self.puzzle.solution().next()
        {
            self.puzzle.play(step);
        }
        let pace = if self.watching { 0.5 * math::pow(0.68, self.speed as f32) } else { 0.12 };
        self.stage.update(cx, &self.puzzle, self.held, self.pointed, pace);

        let finished = self.puzzle.is_solved() && (self.finished || self.stage.is_still());
        if finished && !self.finished {
            self.watching = false;
            self.stage.celebrate(cx, GOAL);
            cx.audio.play(self.fanfare);
        }
        self.finished = finished;
    }

    fn draw(&self, frame: &mut Frame) {
        self.stage.draw(frame);
        let view = frame.view();
        let dim = Color::hex(0xb4c4dc);
        frame.text("Towers of Hanoi", vec2(24.0, 16.0)).font(Font::BOLD).size(30.0);
        let moves = self.puzzle.moves();
        let fewest = self.fewest();
        frame
            .text(format_args!("Move {moves}  ·  best possible {fewest}"), vec2(24.0, 56.0))
            .size(18.0)
            .color(dim);
        let color = if self.finished { stage::ACCENT } else { Color::WHITE };
        frame
            .prompt(self.status(), vec2(view.center().x, view.max.y - 44.0))
            .centered()
            .size(17.0)
            .color(color);
        let hint = frame.text(
            "Drag with the right button to look around.",
            vec2(view.center().x, view.max.y - 18.0),
        );
        hint.centered().size(13.0).color(dim.alpha(0.7));
        self.menu.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.puzzle.pegs(), self.puzzle.moves(), self.held, self.watching));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("moves", self.puzzle.moves());
        summary.add("solved", self.puzzle.is_solved());
    }
}

fn config() -> Config {
    Config::new("Towers of Hanoi")
        .size(960.0, 540.0)
        .scale(Scale::Expand)
        .snapshots::<Hanoi>()
        .option("disks", "N", "How many disks: up to 10, or 10000 with --print")
        .flag("watch", "Start by watching the solution")
        .flag("print", "Print the moves from A to C, one a line, and exit")
}

fn main() -> ExitCode {
    engine::run::<Hanoi>(config())
}
