//! The bot, on the bare rules and under `--autoplay`.

use crate::start;
use engine::Key;
use tetris::Screen;
use tetris::bot::Bot;
use tetris::rules::{End, Handling, Mode, Round};

fn play(mut round: Round, done: impl Fn(&Round) -> bool) -> Round {
    let mut bot = Bot::default();
    while round.end.is_none() && !done(&round) {
        round.tick(bot.buttons(&round), Handling::default());
    }
    round
}

#[test]
fn a_sprint_ends_at_40_lines() {
    let round = play(Round::new(Mode::Sprint, 1, 1), |_| false);
    assert_eq!(round.end, Some(End::Finished));
    assert!((40..44).contains(&round.tally.lines));
    assert!(round.tally.tetrises > 0);
}

#[test]
fn an_ultra_ends_at_two_minutes() {
    let round = play(Round::new(Mode::Ultra, 1, 1), |_| false);
    assert_eq!((round.end, round.ticks), (Some(End::Finished), 7200));
}

#[test]
#[ignore = "slow: three hours of play"]
fn survives_an_hour_at_top_speed() {
    for seed in 1..=3 {
        let round = play(Round::new(Mode::Marathon, 1, seed), |round| round.ticks == 216_000);
        assert_eq!(round.end, None, "seed {seed}");
    }
}

#[test]
fn autoplay_reaches_150_lines_on_ten_seeds() {
    for seed in 1..=10 {
        start(&["--autoplay", "--seed", &seed.to_string()])
            .until(60_000, |game| game.round.tally.lines >= 150);
    }
}

#[test]
fn autoplay_starts_at_once_and_enters_no_score() {
    let mut test = start(&["--autoplay", "--mode", "sprint"]);
    test.focus(false).ticks(120);
    assert!(test.game.round.tally.pieces > 0);
    test.focus(true).until(10_000, |game| game.screen == Screen::Results).ticks(2);
    assert_eq!(test.game.round.end, Some(End::Finished));
    assert_eq!(test.game.menu.focused(), Some("Play again"));
    assert_eq!(test.tap(Key::Enter).context().saves.get::<String>("sprint.1"), None);
}
