//! Fourteen sorts to watch and hear, alone or racing. It shows batching, synthesis and menus.
//!
//! ```sh
//! cargo run --example sorting -- --sort tree-swap --against all --data nearly
//! cargo run --example sorting -- --items 1000 --print
//! ```

mod data;
mod race;
mod sorts;
#[cfg(test)]
mod tests;
mod view;

use data::Order;
use engine::prelude::*;
use race::Race;
use sorts::SORTS;
use view::Chart;

/// The most items on screen, and in the table of `--print`.
const MOST_SHOWN: usize = 512;
const MOST_PRINTED: usize = 5000;
/// The pitches of a pentatonic scale, in which any notes sound well together.
const SCALE: [f32; 5] = [1.0, 9.0 / 8.0, 5.0 / 4.0, 3.0 / 2.0, 5.0 / 3.0];

#[derive(Clone, Copy, PartialEq)]
enum Rival {
    Nobody,
    All,
    Sort(usize),
}

/// What there is to choose. Sorts are places in [`SORTS`].
#[derive(Clone, Copy, PartialEq)]
struct Setup {
    sort: usize,
    rival: Rival,
    order: Order,
    items: usize,
    /// Picks the data, so that another sort can be tried on the same.
    seed: u64,
}

impl Setup {
    fn from_flags(cx: &mut Context) -> Result<Self> {
        let ids = SORTS.map(|sort| sort.id);
        let rival = match one_of(cx, "against", &[&["nobody", "all"], &ids[..]].concat())? {
            Some(0) => Rival::Nobody,
            Some(1) => Rival::All,
            Some(index) => Rival::Sort(index - 2),
            None => ids.iter().position(|&id| id == "quick").map_or(Rival::Nobody, Rival::Sort),
        };
        let sort = one_of(cx, "sort", &ids)?.unwrap_or(SORTS.len() - 1);
        let order = Order::ALL[one_of(cx, "data", &Order::IDS)?.unwrap_or(0)];
        let (usual, most) = if cx.flag("print") { (1000, MOST_PRINTED) } else { (64, MOST_SHOWN) };
        let items = cx.option("items")?.unwrap_or(usual);
        if items > most {
            return Err(Error::usage(format_args!("--items is at most {most}, not {items}")));
        }
        Ok(Self { sort, rival, order, items, seed: cx.rng.bits() })
    }

    fn race(self) -> Race {
        let keys = self.order.keys(self.items, &mut Rng::new(self.seed));
        match self.rival {
            Rival::Nobody => Race::new(keys, [self.sort]),
            Rival::Sort(rival) => Race::new(keys, [self.sort, rival]),
            Rival::All => Race::new(keys, 0..SORTS.len()),
        }
    }
}

/// Which of `words` an option is, if it was given.
fn one_of(cx: &Context, option: &str, words: &[&str]) -> Result<Option<usize>> {
    let Some(given) = cx.option::<String>(option)? else { return Ok(None) };
    let unknown =
        || Error::usage(format_args!("--{option} is one of {}, not `{given}`", words.join(", ")));
    words.iter().position(|word| word.eq_ignore_ascii_case(&given)).map(Some).ok_or_else(unknown)
}

struct Sorting {
    setup: Setup,
    race: Race,
    /// One for each of the race's lanes.
    charts: Vec<Chart>,
    /// Each lane does 2 to this power of comparisons and writes in a second.
    speed: u32,
    paused: bool,
    menu: Menu,
    note: Sound,
    chime: Sound,
}

impl Sorting {
    fn restart(&mut self) {
        self.race = self.setup.race();
        self.charts = self.race.lanes.iter().map(|_| Chart::new(self.setup.items)).collect();
    }

    /// Runs the menu, and gives the work that each lane is to do in this tick.
    fn steer(&mut self, cx: &mut Context) -> f64 {
        let before = self.setup;
        let setup = &mut self.setup;
        let step = self.menu.update(cx, "setup", |ui| {
            ui.place(view::sidebar(ui.cx.view()), 0.0);
            ui.heading("Sorting");
            let sorts = || SORTS.iter().map(|sort| sort.name).enumerate();
            let rivals = [(Rival::Nobody, "Nobody"), (Rival::All, "Everybody")];
            let rivals =
                rivals.into_iter().chain(sorts().map(|(sort, name)| (Rival::Sort(sort), name)));
            ui.choice("Sort", &mut setup.sort, sorts());
            ui.choice("Against", &mut setup.rival, rivals);
            ui.choice("Data", &mut setup.order, Order::ALL.into_iter().zip(Order::NAMES));
            ui.slider("Items", &mut setup.items, 8..=MOST_SHOWN, 8);
            ui.slider("Speed", &mut self.speed, 1..=16, 1);
            ui.show(1 << self.speed);
            ui.hint("Comparisons and writes in a second.");
            let mut volume = ui.cx.settings.volume;
            ui.slider("Volume", &mut volume, 0.0..=1.0, 0.1);
            ui.show(format_args!("{:.0}%", volume * 100.0));
            ui.cx.settings.volume = volume;
            ui.toggle("Pause", &mut self.paused);
            let step = ui.button("One step");
            if ui.button("Start again") {
                setup.seed = ui.cx.rng.bits();
                self.paused = false;
            }
            step
        });
        if self.setup != before {
            self.restart();
        }
        if step {
            self.paused = true;
            1.0
        } else if self.paused {
            0.0
        } else {
            f64::from(1 << self.speed) * f64::from(cx.dt)
        }
    }

    /// Plays an item's note: the greater, the higher, over three octaves.
    fn sound(&self, cx: &mut Context, key: u32, lane: usize) {
        let degree = key as usize * 3 * SCALE.len() / self.setup.items;
        let pitch = SCALE[degree % SCALE.len()] * (1 << (degree / SCALE.len())) as f32;
        let pan = (2 * lane + 1) as f32 / self.charts.len() as f32 - 1.0;
        cx.audio.play(self.note).pitch(pitch).pan(pan * 0.6);
    }
}

impl Game for Sorting {
    fn load(cx: &mut Context) -> Result<Self> {
        let mut setup = Setup::from_flags(cx)?;
        if cx.flag("print") {
            cx.print_and_quit(|out| data::write_table(out, setup.items, &Rng::new(setup.seed)))?;
            setup.items = 0;
        }
        let note = Synth::triangle(196.0).volume(0.16).envelope(0.004, 0.22, 0.0, 0.0);
        let bell =
            |pitch| Synth::sine(pitch).volume(0.14).fm(2.0, 1.0).envelope(0.002, 0.8, 0.0, 0.0);
        let mut game = Self {
            setup,
            race: Race::new(Vec::new(), []),
            charts: Vec::new(),
            speed: 6,
            paused: false,
            menu: Menu::new(view::theme()),
            note: cx.add(note),
            chime: cx.add(bell(784.0).layer(bell(1176.0).delay(0.09))),
        };
        game.restart();
        Ok(game)
    }

    fn update(&mut self, cx: &mut Context) {
        let work = self.steer(cx);
        let running = self.race.running();
        let mut heard = vec![None; self.charts.len()];
        self.race.advance(work, |lane, step| {
            if let Some(item) = self.charts[lane].mark(step) {
                heard[lane] = Some(item);
            }
        });
        for (chart, lane) in self.charts.iter_mut().zip(&self.race.lanes) {
            chart.update(cx, lane, self.paused);
        }

        // One note a tick is plenty, so the lanes that did something take turns.
        let heard: Vec<_> =
            (0..).zip(heard).filter_map(|(lane, item)| Some((lane, item?))).collect();
        if let Some(&(lane, item)) = cx.cosmetic_rng.pick(&heard) {
            self.sound(cx, self.race.keys[item], lane);
        }
        if self.race.running() < running {
            cx.audio.play(self.chime);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        view::draw(frame, &self.race, &self.charts, &SORTS[self.setup.sort]);
        self.menu.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.race.keys, self.speed, self.paused, &self.menu));
        for lane in &self.race.lanes {
            sum.add(&(&lane.cells, lane.counts.comparisons, lane.counts.writes));
        }
    }

    fn summary(&self, summary: &mut Summary) {
        let counts = self.race.lanes[0].counts;
        summary.add("comparisons", counts.comparisons);
        summary.add("writes", counts.writes);
        summary.add("running", self.race.running());
    }
}

fn config() -> Config {
    Config::new("Sorting")
        .size(960.0, 540.0)
        .scale(Scale::Expand)
        .option("sort", "NAME", "The sort to watch, named as --print names it")
        .option("against", "NAME", "The sort that it races, or all, or nobody")
        .option("data", "ORDER", "random, nearly, sorted or reversed")
        .option("items", "N", "How many to sort: up to 512, or 5000 with --print")
        .flag("print", "Print each sort's mean comparisons, and exit")
}

fn main() -> ExitCode {
    engine::run::<Sorting>(config())
}
