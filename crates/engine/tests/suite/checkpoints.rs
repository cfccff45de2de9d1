//! What a checkpoint brings back beside the game, and what it leaves to the new build's `load`.
#![cfg(feature = "serde")]

use crate::support::scratch;
use engine::{Harness, Job, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::path::Path;

fn resume<G: Game + Serialize + DeserializeOwned>(run: &Path, tick_rate: u32) -> Harness<G> {
    let config = Config::new("Kept").tick_rate(tick_rate).checkpoints::<G>();
    Harness::new(config, &["--resume", run.to_str().unwrap()]).unwrap()
}

#[derive(Default, Serialize, Deserialize)]
struct Worker {
    #[serde(skip)]
    job: Option<Job<u32>>,
    done: u32,
}

impl Game for Worker {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.ticks() % 100 == 10 {
            self.job = Some(cx.spawn(|_| 1));
        }
        self.done += self.job.as_mut().and_then(|job| job.take(cx)).unwrap_or(0);
        if cx.ticks() == 5 {
            cx.saves.set("large", "x".repeat(1 << 20));
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.done);
    }
}

#[test]
fn jobs_end_when_they_did_and_a_refused_save_is_still_known() {
    let run = scratch("kept-jobs").join("run");
    resume::<Worker>(&run, 60).ticks(660);
    assert!(run.with_file_name("run.checkpoints/600.checkpoint").exists());
    let mut test = resume::<Worker>(&run, 60);
    assert_eq!(test.game.done, 7);
    assert!(test.context().saves.error().is_some());
    assert_eq!(test.ticks(100).assert_replays().game.done, 8);
}

/// The next build has other names for the actions of an axis.
#[derive(Serialize, Deserialize)]
struct Walker<const NEXT_BUILD: bool>(Vec2);

impl<const NEXT_BUILD: bool> Game for Walker<NEXT_BUILD> {
    fn load(cx: &mut Context) -> Result<Self> {
        let [left, right] = if NEXT_BUILD { ["west", "east"] } else { ["left", "right"] };
        for (action, key) in [(left, Key::A), (right, Key::D), ("up", Key::W), ("down", Key::S)] {
            cx.bind(action, &[key]);
        }
        cx.bind_axis("run", left, right);
        Ok(Self(Vec2::ZERO))
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.ticks() == 1 {
            cx.bind_axis("climb", "up", "down");
        }
        self.0 += vec2(cx.input.value("run"), cx.input.value("climb"));
    }

    fn draw(&self, _: &mut Frame) {}
}

#[test]
fn the_next_build_has_its_own_axes_and_tick_rate() {
    let run = scratch("kept-axes").join("run");
    resume::<Walker<false>>(&run, 60).ticks(600);
    let mut test = resume::<Walker<true>>(&run, 30);
    assert_eq!(test.press(Key::D).press(Key::S).ticks(3).game.0, vec2(3.0, 3.0));
    assert_eq!(test.context().dt, 1.0 / 30.0);
}

#[test]
fn a_watched_run_that_is_cut_keeps_its_original_beside_an_older_one() {
    let run = scratch("kept-original").join("run");
    resume::<Walker<false>>(&run, 60).ticks(120);
    let original = std::fs::read(&run).unwrap();
    std::fs::write(run.with_extension("orig"), "older").unwrap();
    let arguments = ["--resume", run.to_str().unwrap(), "--watched", "--resume-at", "60"];
    Harness::<Walker<false>>::new(Config::new("Kept"), &arguments).unwrap();
    assert_eq!(std::fs::read(run.with_extension("orig2")).unwrap(), original);
}
