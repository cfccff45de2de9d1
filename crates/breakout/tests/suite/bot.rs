//! The bot plays what is shipped.

use crate::{campaign, shipped};
use breakout::rules::{Bot, Event, Mode, Phase, Run, SECOND};
use std::rc::Rc;

/// Plays until the level is cleared, and gives the number of lightning strikes.
fn clear(run: &mut Run) -> usize {
    let (mut bot, mut strikes) = (Bot::default(), 0);
    while run.phase != Phase::Cleared {
        run.tick(bot.play(run));
        strikes += run.events.iter().filter(|event| matches!(event, Event::Lightning(_))).count();
        assert!(!run.is_over(), "the bot lost {}", run.level().name);
        assert!(run.ticks < 240 * SECOND, "{} took four minutes", run.level().name);
    }
    strikes
}

#[test]
fn the_bot_clears_every_level_with_little_help_from_lightning() {
    let levels: Rc<[_]> = campaign().into();
    assert!(levels.len() >= 24);
    for number in 1..=levels.len() as u32 {
        for seed in 1..=3 {
            let mut run = Run::new(Mode::Arcade, levels.clone(), number, seed);
            let strikes = clear(&mut run);
            println!(
                "level {number}: {} s, {} lives, {strikes} strikes",
                run.ticks / SECOND,
                run.lives
            );
            assert_eq!(run.board.bricks(), 0);
            assert!(strikes <= 4, "lightning struck {strikes} times in level {number}");
        }
    }
}

#[test]
fn the_bot_wins_a_whole_game() {
    let levels = campaign();
    let (count, mut bot) = (levels.len() as u32, Bot::default());
    let mut run = Run::new(Mode::Arcade, levels.into(), 1, 9);
    while !run.is_over() {
        run.tick(bot.play(&run));
    }
    assert_eq!((run.phase, run.number), (Phase::Won, count));
}

#[test]
fn a_classic_wall_is_worth_448_and_another_follows() {
    let mut run = Run::new(Mode::Classic, Rc::new([shipped("classic")]), 1, 1);
    assert_eq!((run.board.bricks(), run.lives), (8 * 14, 3));
    let rows: Vec<_> = run.level().pieces.chunks(14).map(|row| row[0].0.points).collect();
    assert_eq!(rows, [7, 7, 5, 5, 3, 3, 1, 1]);
    clear(&mut run);
    assert_eq!(run.score, 448);
    (0..3 * SECOND).for_each(|_| run.tick(Default::default()));
    assert_eq!((run.number, run.board.bricks(), run.score), (2, 112, 448));
}
