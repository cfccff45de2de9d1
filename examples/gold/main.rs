//! Pots of gold in a row. You and a perfect opponent take turns to take one from either end.
//!
//! It shows turn-based play: the rules move at once, and timers and tweens set the pace.

mod scene;
mod table;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use table::Table;

/// More than this cannot be told apart on screen.
const MOST_SHOWN: usize = 24;
const THINKING_SECONDS: f32 = 0.9;

struct Gold {
    table: Table,
    /// The pots of `--pots`, which every round then has.
    given: Option<Vec<u32>>,
    /// Each pot's middle, and its size as the third number.
    places: Vec<Tween<Vec3>>,
    /// The end that the player points at: 0 is the left.
    side: usize,
    /// The best line of play and its totals, while the hint is on.
    hint: Option<(Vec<usize>, [u64; 2])>,
    thinking: Timer,
    coins: Particles,
    clink: Sound,
}

impl Gold {
    fn deal(&mut self, cx: &mut Context) {
        let pots =
            self.given.clone().unwrap_or_else(|| (0..10).map(|_| cx.rng.range(1..21)).collect());
        self.places =
            (0..pots.len()).map(|pot| Tween::new(scene::in_row(pot, pots.len()))).collect();
        self.table = Table::new(pots);
        self.refresh_hint();
    }

    fn refresh_hint(&mut self) {
        if self.hint.is_some() {
            self.hint = Some(self.table.best_line());
        }
    }

    /// The pot that the player takes in this tick, if any.
    fn choose(&mut self, input: &Input, ends: [usize; 2]) -> Option<usize> {
        let under =
            ends.iter().position(|&pot| scene::touches(self.places[pot].get(), input.pointer()));
        let clicked = under.is_some() && input.pressed(Key::MouseLeft);
        self.side = match (input.nudge().x, under) {
            (-1, _) => 0,
            (1, _) => 1,
            (_, Some(side)) if clicked || input.motion() != Vec2::ZERO => side,
            _ => self.side,
        };
        if clicked || input.confirmed() { Some(ends[self.side]) } else { None }
    }

    fn take(&mut self, cx: &mut Context, pot: usize) {
        let player = self.table.player();
        let count = self.table.pots.len();
        let turn = (count - self.table.rest.len()) / 2;
        self.coins
            .burst(self.places[pot].get().truncate(), 24)
            .aim(Vec2::NEG_Y, 1.6)
            .color(scene::GOLD);
        self.places[pot].go(scene::in_hoard(player, turn, count), 0.5, Ease::InOut);
        cx.audio.play(self.clink).pitch([1.0, 0.75][player]);
        self.table.take(pot);
        self.refresh_hint();
        self.thinking = Timer::new(THINKING_SECONDS);
    }
}

impl Game for Gold {
    fn load(cx: &mut Context) -> Result<Self> {
        let given = cx.option::<String>("pots")?.map(|list| table::parse(&list)).transpose();
        let given = given.map_err(|why| Error::usage(format_args!("--pots: {why}")))?;
        if !cx.flag("print") && given.as_ref().is_some_and(|pots| pots.len() > MOST_SHOWN) {
            return Err(Error::usage(format_args!(
                "--pots: only {MOST_SHOWN} fit on screen; add --print"
            )));
        }
        cx.bind("hint", &[Key::H, Key::PadY]);
        let note = |frequency| Synth::sine(frequency).fm(2.0, 0.6).envelope(0.002, 0.3, 0.0, 0.0);
        let mut game = Self {
            table: Table::new(Vec::new()),
            given,
            places: Vec::new(),
            side: 0,
            hint: None,
            thinking: Timer::default(),
            coins: Particles::new().speed(150.0..380.0).size(11.0, 6.0).gravity(vec2(0.0, 900.0)),
            clink: cx.add(note(1320.0).layer(note(1760.0).delay(0.07))),
        };
        game.deal(cx);
        if cx.flag("print") {
            let [first, second] = game.table.best_line().1;
            cx.print_and_quit(|out| writeln!(out, "{first} {second}"))?;
        }
        Ok(game)
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed("hint") {
            self.hint = if self.hint.is_some() { None } else { Some(self.table.best_line()) };
        }
        let pot = match self.table.ends() {
            Some(ends) if self.table.player() == 0 => self.choose(&cx.input, ends),
            Some(_) if self.thinking.tick(cx) => self.table.best(),
            None if cx.input.confirmed() || cx.input.pressed(Key::MouseLeft) => {
                return self.deal(cx);
            }
            _ => None,
        };
        if let Some(pot) = pot {
            self.take(cx, pot);
        }
        for place in &mut self.places {
            place.tick(cx);
        }
        self.coins.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        scene::draw(self, frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.table.pots, self.table.rest.start, self.table.totals, self.thinking));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("you", self.table.totals[0]);
        summary.add("rival", self.table.totals[1]);
    }
}

fn config() -> Config {
    Config::new("Gold")
        .option("pots", "A,B,...", "The gold in each pot, from the left")
        .flag("print", "Print both players' totals under perfect play")
}

fn main() -> ExitCode {
    engine::run::<Gold>(config())
}
