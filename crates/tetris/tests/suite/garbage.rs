//! The rules of a match: attacks, cancelling, rising garbage, rounds and inputs.

use crate::rules::position;
use engine::{Checksum, Rng};
use tetris::bot::{Bot, Strength};
use tetris::rules::Button::{self, *};
use tetris::rules::{Buttons, Event, Handling, Incoming, MatchEvent, MatchInput, Phase};
use tetris::rules::{Round, Spin, Tally, Versus, attack};

/// A match with its inputs, past its first countdown.
struct Table {
    versus: Versus,
    inputs: [MatchInput; 2],
    handlings: [Handling; 2],
}

impl Table {
    fn new(seed: u64) -> Self {
        let (inputs, handlings) = Default::default();
        let mut table = Self { versus: Versus::new(seed), inputs, handlings };
        table.wait_for(Phase::Playing);
        table
    }

    fn tick(&mut self, buttons: [Buttons; 2]) -> Vec<MatchEvent> {
        for player in [0, 1] {
            self.inputs[player].advance(buttons[player], self.handlings[player]);
        }
        self.versus.tick(self.inputs)
    }

    fn tap(&mut self, players: &[usize], button: Button) -> Vec<MatchEvent> {
        let none = Buttons::default();
        self.tick([0, 1].map(|n| if players.contains(&n) { none.press(button) } else { none }))
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick(Default::default());
        }
    }

    fn wait_for(&mut self, phase: Phase) {
        for _ in 0..1000 {
            if self.versus.phase == phase {
                return;
            }
            self.wait(1);
        }
        panic!("{:?} never became {phase:?}", self.versus.phase);
    }

    fn top_out(&mut self, players: &[usize]) {
        while self.versus.phase == Phase::Playing {
            self.tap(players, HardDrop);
        }
    }

    fn meters(&self) -> [u32; 2] {
        self.versus.sides.each_ref().map(|side| side.incoming.rows())
    }
}

/// A round in which a turn and a hard drop clear four rows, and leave one cell.
pub fn four_ready() -> Round {
    position(&["#.........", "#####.####", "#####.####", "#####.####", "#####.####"], "IOOO")
}

#[test]
fn each_clear_sends_its_rows() {
    let sent = |rows, spin| attack(Tally::new(1).lock(rows, spin, false));
    assert_eq!([0, 1, 2, 3, 4].map(|rows| sent(rows, None)), [0, 0, 1, 2, 4]);
    assert_eq!([0, 1, 2, 3].map(|rows| sent(rows, Some(Spin::Full))), [0, 2, 4, 6]);
    assert_eq!([0, 1, 2].map(|rows| sent(rows, Some(Spin::Mini))), [0, 0, 1]);
}

#[test]
fn combos_back_to_back_and_perfect_clears_send_more() {
    let mut tally = Tally::new(1);
    let combo = [(); 13].map(|()| attack(tally.lock(1, None, false)));
    assert_eq!(combo, [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);

    let mut tally = Tally::new(1);
    let locks = [(4, false), (0, false), (4, false), (0, false), (4, true)];
    assert_eq!(locks.map(|(rows, all)| attack(tally.lock(rows, None, all))), [4, 0, 5, 0, 15]);
}

#[test]
fn an_attack_waits_and_then_rises_with_one_hole() {
    let mut table = Table::new(1);
    table.versus.sides[0].round = four_ready();
    table.tap(&[0], Clockwise);
    assert!(table.tap(&[0], HardDrop).contains(&MatchEvent::Sent(0, 4, 0)));
    table.tap(&[1], HardDrop);
    assert_eq!(table.meters(), [0, 4], "it is too soon for it to rise");

    table.wait(Incoming::WAIT);
    let hole = table.versus.sides[1].incoming.batches().next().unwrap().hole;
    let floor = table.versus.sides[1].round.field.row(0);
    assert!(table.tap(&[1], HardDrop).contains(&MatchEvent::Well(1, Event::Raised(4))));
    let round = &table.versus.sides[1].round;
    assert!((0..4).all(|y| round.field.row(y) == 0x3ff & !(1 << hole)));
    assert_eq!((round.field.row(4), table.meters()), (floor, [0, 0]));
    assert!(round.colors[3] == [None; 10] && round.colors[4] != [None; 10]);
}

#[test]
fn a_clear_cancels_before_it_sends_and_lets_nothing_rise() {
    for (coming, meters) in [(1, [0, 3]), (4, [0, 0]), (7, [3, 0])] {
        let mut table = Table::new(1);
        table.versus.sides[0].round = four_ready();
        table.versus.sides[0].incoming.add(coming);
        table.wait(Incoming::WAIT);
        table.tap(&[0], Clockwise);
        assert!(table.tap(&[0], HardDrop).contains(&MatchEvent::Cancelled(0, coming.min(4))));
        let side = &table.versus.sides[0];
        assert_eq!((table.meters(), side.round.field.height(), side.attack), (meters, 1, 4));
    }
}

#[test]
fn attacks_grow_in_a_long_round() {
    for (seconds, rows) in [(119, 4), (120, 8), (180, 12)] {
        let mut table = Table::new(1);
        table.versus.sides[0].round = four_ready();
        table.versus.sides[0].round.ticks = seconds * 60;
        table.tap(&[0], Clockwise);
        table.tap(&[0], HardDrop);
        assert_eq!(table.meters(), [0, rows]);
    }
}

#[test]
fn attacks_of_one_tick_cross() {
    let mut table = Table::new(1);
    for side in &mut table.versus.sides {
        side.round = four_ready();
    }
    table.tap(&[0, 1], Clockwise);
    table.tap(&[0, 1], HardDrop);
    assert_eq!(table.meters(), [4, 4]);
}

#[test]
fn eight_rows_rise_at_a_time_until_they_knock_out() {
    let mut table = Table::new(1);
    table.versus.sides[1].incoming.add(50);
    table.wait(Incoming::WAIT);
    table.tap(&[1], HardDrop);
    assert_eq!(table.meters(), [0, 42]);
    table.tap(&[1], HardDrop);
    table.tap(&[1], HardDrop);
    assert_eq!(table.versus.phase, Phase::KnockOut(Some(0)));
}

#[test]
fn both_get_the_same_bags_and_each_round_has_new_ones() {
    let mut table = Table::new(7);
    let mut openings = Vec::new();
    for _ in 0..3 {
        table.wait_for(Phase::Playing);
        let [first, second] = table.versus.sides.each_ref().map(|side| side.round.clone());
        openings.push(first.previews().collect::<Vec<_>>());
        let [first, second] = [first, second].map(|mut round| {
            [(); 9].map(|()| {
                crate::rules::tap(&mut round, &[HardDrop]);
                round.previews().last()
            })
        });
        assert_eq!(first, second);
        table.top_out(&[0]);
    }
    assert!(openings[0] != openings[1] && openings[1] != openings[2]);
}

#[test]
fn the_first_to_three_wins_and_a_draw_counts_for_nobody() {
    let mut table = Table::new(3);
    for (losers, winner) in
        [(&[0][..], Some(1)), (&[0, 1], None), (&[1], Some(0)), (&[0], Some(1)), (&[0], Some(1))]
    {
        table.wait_for(Phase::Playing);
        table.top_out(losers);
        assert_eq!(table.versus.phase, Phase::KnockOut(winner));
    }
    table.wait_for(Phase::Over(1));
    assert_eq!(table.versus.sides.each_ref().map(|side| side.wins), [1, 3]);
}

#[test]
fn rates_count_only_the_time_in_play() {
    let mut table = Table::new(1);
    for _ in 0..5 {
        table.tap(&[0], HardDrop);
        table.wait(119);
    }
    assert_eq!(table.versus.per_minute(table.versus.sides[0].pieces), 30.0);
}

#[test]
fn each_player_has_the_handling_of_a_round_alone() {
    let mut table = Table::new(1);
    table.handlings = [Handling { delay: 3, repeat: 0 }, Handling { delay: 12, repeat: 5 }];
    let mut alone = table.versus.sides.each_ref().map(|side| side.round.clone());
    for tick in 0..30 {
        let none = Buttons::default();
        let buttons = if tick == 0 { none.press(Left) } else { none.hold(Left) };
        table.tick([buttons; 2]);
        for player in [0, 1] {
            alone[player].tick(buttons, table.handlings[player]);
            assert_eq!(table.versus.sides[player].round.falling.piece, alone[player].falling.piece);
        }
    }
}

#[test]
fn an_input_that_is_repeated_or_missing_presses_nothing() {
    let mut table = Table::new(1);
    table.tick([Buttons::default().press(HardDrop).drag(2, 1); 2]);
    let piece = table.versus.sides[0].round.falling.piece;
    for input in [table.inputs[0], table.inputs[0], MatchInput::default(), table.inputs[0]] {
        table.versus.tick([input; 2]);
        let side = &table.versus.sides[0];
        assert_eq!((side.pieces, side.round.falling.piece), (1, piece));
    }
}

#[test]
fn swapping_the_players_swaps_the_match() {
    let (mut table, mut swapped, mut rng) = (Table::new(5), Table::new(5), Rng::new(1));
    let all = [Left, Right, SoftDrop, HardDrop, Clockwise, Anticlockwise, Hold];
    for _ in 0..3000 {
        let [a, b] = [(); 2].map(|()| Buttons::default().press(*rng.pick(&all).unwrap()));
        table.tick([a, b]);
        swapped.tick([b, a]);
        let sum = |table: &Table, n: usize| Checksum::default().add(&table.versus.sides[n]).value();
        assert_eq!([sum(&table, 0), sum(&table, 1)], [sum(&swapped, 1), sum(&swapped, 0)]);
    }
}

/// Plays a match between two bots until `done`.
fn bots(strengths: [Strength; 2], seed: u64, done: impl Fn(&Versus) -> bool) -> Versus {
    let mut table = Table::new(seed);
    let mut bots = [0, 1].map(|player| Bot::new(strengths[player], seed + player as u64));
    while !done(&table.versus) {
        let playing = table.versus.phase == Phase::Playing;
        let buttons = [0, 1].map(|player| {
            let round = &table.versus.sides[player].round;
            if playing { bots[player].buttons(round) } else { Buttons::default() }
        });
        table.tick(buttons);
    }
    table.versus
}

#[test]
fn each_strength_is_faster_than_the_one_before() {
    for pair in Strength::ALL.windows(2) {
        let versus = bots([pair[0], pair[1]], 1, |versus| versus.played_ticks == 600);
        assert!(versus.sides[0].pieces < versus.sides[1].pieces, "{pair:?}");
    }
}

#[test]
#[ignore = "slow: twelve matches"]
fn each_strength_beats_the_one_before() {
    for pair in Strength::ALL.windows(2) {
        for seed in 1..=3 {
            let versus = bots([pair[0], pair[1]], seed, |it| matches!(it.phase, Phase::Over(_)));
            let figures = versus.sides.each_ref().map(|side| {
                (side.wins, versus.per_minute(side.pieces), versus.per_minute(side.attack))
            });
            println!("{pair:?}: {figures:.0?} in {} s", versus.played_ticks / 60);
            assert_eq!(versus.phase, Phase::Over(1), "{pair:?}");
        }
    }
}
