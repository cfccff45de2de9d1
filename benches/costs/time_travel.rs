//! Measures rewinds after an hour of a game with ticks of 0.6 ms and 1 MB of state.

use engine::prelude::*;
use std::cell::Cell;
use std::time::{Duration, Instant};

const HOUR: u64 = 216_000;
const TICK: Duration = Duration::from_micros(600);

thread_local! {
    /// The time spent in `update`. The rest of a run is the engine's.
    static UPDATING: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// 200 enemies, each with 5,000 bytes of its own on the heap.
#[derive(Clone)]
struct Horde(Vec<Vec<u64>>);

impl Game for Horde {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self(vec![vec![1; 625]; 200]))
    }

    fn update(&mut self, cx: &mut Context) {
        let start = Instant::now();
        for enemy in &mut self.0 {
            enemy[cx.rng.range(0..625)] ^= cx.rng.bits();
        }
        while start.elapsed() < TICK {}
        UPDATING.set(UPDATING.get() + start.elapsed());
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0[0]);
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn run() -> Result<()> {
    let mut test = Harness::<Horde>::new(Config::new("Horde").snapshots::<Horde>(), &[])?;
    let mut run_ms = 0.0;
    let memory = allocation_counter::measure(|| run_ms = milliseconds(|| _ = test.ticks(HOUR)));
    let engine_percent = 100.0 - UPDATING.get().as_secs_f64() * 1e5 / run_ms;

    // Ten presses of F9 in a row, off the ticks that have a snapshot.
    test.ticks(59);
    let rewind_ms = (0..10).map(|_| milliseconds(|| _ = test.rewind(300))).fold(0.0, f64::max);
    let mut rng = Rng::new(1);
    let seek = |_| milliseconds(|| _ = test.seek(rng.range(0..HOUR)));
    let seek_ms = (0..40).map(seek).fold(0.0, f64::max);
    test.seek(HOUR / 2);
    let steps_back = || {
        for step in 1..=300 {
            test.seek(HOUR / 2 - step);
        }
    };
    let step_back_ms = milliseconds(steps_back) / 300.0;

    let mib = memory.bytes_max as f64 / f64::from(1 << 20);
    println!(
        "rewind_ms={rewind_ms:.0} seek_ms={seek_ms:.0} step_back_ms={step_back_ms:.1} \
         snapshots_mib={mib:.0} engine_percent={engine_percent:.2}"
    );
    Ok(())
}
