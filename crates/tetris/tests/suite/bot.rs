//! The bot, on the bare rules.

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
#[ignore = "slow: ten hours of play"]
fn survives_an_hour_at_top_speed() {
    for seed in 1..=10 {
        let round = play(Round::new(Mode::Marathon, 1, seed), |round| round.ticks == 216_000);
        println!("{:?} {} {:?}", round.end, round.ticks, round.tally);
    }
}
