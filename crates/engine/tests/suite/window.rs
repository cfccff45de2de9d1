//! What a game asks of its window and learns of its page, and checksums across platforms.

use crate::support::scratch;
use engine::{Harness, prelude::*};

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Host {
    link: Option<String>,
    #[cfg_attr(feature = "serde", serde(skip))]
    menu: Option<Menu>,
}

impl Game for Host {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.ticks() == 100 {
            cx.set_title("Level 2");
            self.link = cx.link(&["--level", "my level #2"]);
        }
        if let Some(menu) = &mut self.menu {
            menu.update(cx, "display", |ui| ui.display_settings());
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.link);
    }
}

#[test]
fn a_title_follows_a_rewind_with_or_without_snapshots() {
    for config in [Config::new("Host"), Config::new("Host").snapshots::<Host>()] {
        let mut test = Harness::<Host>::new(config, &[]).unwrap();
        assert_eq!(test.ticks(200).context().title(), "Level 2");
        assert_eq!(test.seek(99).context().title(), "Host");
        assert_eq!(test.seek(150).context().title(), "Level 2");
    }
}

#[test]
#[cfg(feature = "serde")]
fn a_title_comes_back_from_a_checkpoint() {
    let run = scratch("kept-title").join("run");
    let config = Config::new("Host").checkpoints::<Host>();
    let resume = || Harness::<Host>::new(config.clone(), &["--resume", run.to_str().unwrap()]);
    resume().unwrap().ticks(660);
    assert!(run.with_file_name("run.checkpoints/600.checkpoint").exists());
    assert_eq!(resume().unwrap().context().title(), "Level 2");
}

#[test]
fn a_link_needs_an_address_and_a_replay_keeps_the_one_that_it_had() {
    let plain = || Config::new("Host");
    assert_eq!(Harness::<Host>::new(plain(), &[]).unwrap().ticks(100).game.link, None);

    let run = scratch("linked").join("run");
    let run = run.to_str().unwrap();
    let hosted = plain().web_address("https://example.org/host/");
    let link = "https://example.org/host/?args=--level+%22my%20level%20%232%22";
    for (config, flag) in [(hosted, "--record"), (plain(), "--replay")] {
        let mut test = Harness::<Host>::new(config, &[flag, run]).unwrap();
        assert_eq!(test.ticks(130).game.link.as_deref(), Some(link));
    }
}

#[test]
fn the_players_vsync_and_frame_cap_outlast_the_games_own() {
    let mut test = Harness::<Host>::new(Config::new("Host").frame_cap(50), &[]).unwrap();
    let chosen = |test: &mut Harness<Host>| {
        let settings = test.context().settings;
        (settings.vsync, settings.frame_cap)
    };
    assert_eq!(chosen(&mut test), (true, Some(50)));
    test.game.menu = Some(Menu::default());
    test.ticks(2).tap(Key::Enter).tap(Key::Down).tap(Key::Left);
    assert_eq!(chosen(&mut test), (false, Some(30)));
    test.tap(Key::Left);
    assert_eq!(chosen(test.restart()), (false, None));
}

/// `tests/fixtures/zero-1.replay` is 120 ticks of it with -0, written out from the rules of format 1.
struct Zero<const NEGATIVE: bool>;

impl<const NEGATIVE: bool> Game for Zero<NEGATIVE> {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&if NEGATIVE { -0.0_f32 } else { 0.0 });
    }
}

fn zero<const NEGATIVE: bool>(
    flag: &str,
    run: &std::path::Path,
) -> Result<Harness<Zero<NEGATIVE>>> {
    Harness::new(Config::new("Zero"), &[flag, run.to_str().unwrap()])
}

#[test]
fn a_new_replay_matches_whichever_zero_a_processor_gives() {
    let run = scratch("zeros").join("run");
    let recorded = zero::<true>("--record", &run).unwrap().ticks(120).summary();
    assert_eq!(zero::<false>("--replay", &run).unwrap().ticks(120).summary(), recorded);
}

#[test]
fn an_old_replay_keeps_the_old_hash_even_after_it_is_resumed() {
    let run = scratch("old-zeros").join("run");
    std::fs::copy("tests/fixtures/zero-1.replay", &run).unwrap();
    assert!(zero::<false>("--replay", &run).is_err());
    zero::<true>("--resume", &run).unwrap().ticks(60);
    assert!(!run.with_extension("orig").exists());
    assert_eq!(zero::<true>("--replay", &run).unwrap().ticks(180).context().ticks(), 180);
    assert!(zero::<false>("--replay", &run).is_err());
}
