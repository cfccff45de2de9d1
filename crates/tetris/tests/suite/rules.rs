//! Movement, timing, the bag and hold.

use crate::perft::queue;
use tetris::rules::Button::{self, *};
use tetris::rules::{Buttons, End, Field, Handling, Kind, Mode, Move, Piece, Round, rows_per_tick};

pub fn position(rows: &[&str], letters: &str) -> Round {
    Round::from_position(Field::parse(rows).unwrap(), &queue(letters), 1)
}

pub fn tap(round: &mut Round, buttons: &[Button]) {
    for &button in buttons {
        round.tick(Buttons::default().press(button), Handling::default());
    }
}

fn run(round: &mut Round, buttons: Buttons, ticks: u32) {
    (0..ticks).for_each(|_| round.tick(buttons, Handling::default()));
}

/// Soft-drops until the tick in which the piece touches down.
pub fn land(round: &mut Round) {
    while !round.field.grounds(round.falling.piece) {
        tap(round, &[SoftDrop]);
    }
}

fn cells(piece: Piece) -> [(i32, i32); 4] {
    piece.cells().map(Into::into)
}

#[test]
fn pieces_spawn_in_the_middle_and_drop_a_row() {
    let spawn = |kind| cells(Field::EMPTY.spawn(kind).unwrap());
    assert_eq!(spawn(Kind::I), [(3, 19), (4, 19), (5, 19), (6, 19)]);
    assert_eq!(spawn(Kind::O), [(4, 19), (5, 19), (4, 20), (5, 20)]);
    assert_eq!(spawn(Kind::T), [(3, 19), (4, 19), (5, 19), (4, 20)]);
    assert_eq!(spawn(Kind::S), [(3, 19), (4, 19), (4, 20), (5, 20)]);
    assert_eq!(spawn(Kind::Z), [(4, 19), (5, 19), (3, 20), (4, 20)]);
    assert_eq!(spawn(Kind::J), [(3, 19), (4, 19), (5, 19), (3, 20)]);
    assert_eq!(spawn(Kind::L), [(3, 19), (4, 19), (5, 19), (5, 20)]);
}

#[test]
fn turns_kick_off_the_walls_and_the_floor() {
    let turn = |kind, state, x, y, step| {
        let piece = Field::EMPTY.moved(Piece { kind, state, x, y, kick: None }, step);
        piece.map(|piece| (piece.state, piece.x, piece.y))
    };
    assert_eq!(turn(Kind::T, 1, -1, 5, Move::Clockwise), Some((2, 0, 5)));
    assert_eq!(turn(Kind::T, 0, 3, -1, Move::Clockwise), Some((1, 2, 0)));
    assert_eq!(turn(Kind::I, 1, -2, 5, Move::Anticlockwise), Some((0, 0, 5)));
    assert_eq!(turn(Kind::I, 3, 8, 5, Move::Clockwise), Some((0, 6, 5)));
    assert_eq!(turn(Kind::I, 0, 3, -2, Move::Clockwise), Some((1, 4, 0)));
    assert_eq!(turn(Kind::O, 0, 4, 5, Move::Clockwise), None);
}

#[test]
fn each_bag_has_all_seven_and_five_are_shown() {
    let (mut round, mut dealt) = (Round::new(Mode::Marathon, 1, 9), Vec::new());
    let first: Vec<_> = round.previews().collect();
    for _ in 0..70 {
        dealt.push(round.falling.piece.kind);
        assert_eq!(round.previews().count(), 5);
        round.field = Field::EMPTY;
        tap(&mut round, &[HardDrop]);
    }
    assert_eq!(dealt[1..6], first);
    assert!(dealt.chunks(7).all(|bag| Kind::ALL.iter().all(|kind| bag.contains(kind))));
    assert_ne!(dealt[..7], dealt[7..14]);
}

#[test]
fn hold_swaps_once_for_each_lock() {
    let mut round = position(&[], "TIO");
    tap(&mut round, &[Left, Clockwise, Hold, Hold]);
    assert_eq!((round.held, round.falling.piece.kind), (Some(Kind::T), Kind::I));
    tap(&mut round, &[HardDrop, Hold]);
    assert_eq!(round.held, Some(Kind::O));
    assert_eq!(Some(round.falling.piece), Field::EMPTY.spawn(Kind::T));
}

#[test]
fn gravity_follows_the_formula() {
    for (level, seconds) in [(1, 1.0), (5, 0.3552), (10, 0.06415), (15, 0.00706)] {
        assert!((rows_per_tick(level) * 60.0 * seconds - 1.0).abs() < 1e-3, "level {level}");
    }
    assert!(rows_per_tick(13) < 1.0 && rows_per_tick(14) > 1.0);
    assert_eq!(rows_per_tick(20), rows_per_tick(99));

    let mut round = position(&[], "T");
    run(&mut round, Buttons::default(), 59);
    assert_eq!(round.falling.piece.bottom(), 19);
    run(&mut round, Buttons::default(), 1);
    assert_eq!(round.falling.piece.bottom(), 18);
}

#[test]
fn drops_pay_one_a_row_soft_and_two_hard() {
    let mut round = position(&[], "T");
    tap(&mut round, &[SoftDrop]);
    run(&mut round, Buttons::default().hold(SoftDrop), 30);
    assert_eq!((round.falling.piece.bottom(), round.tally.score), (8, 11));
    assert_eq!(round.ghost().bottom(), 0);
    tap(&mut round, &[HardDrop]);
    assert_eq!((round.tally.pieces, round.tally.score), (1, 11 + 16));
}

#[test]
fn a_grounded_piece_locks_half_a_second_after_its_last_move() {
    for moves in [&[][..], &[Left, Right]] {
        let mut round = position(&[], "O");
        land(&mut round);
        for &button in moves {
            run(&mut round, Buttons::default(), 25);
            tap(&mut round, &[button]);
        }
        run(&mut round, Buttons::default(), 29);
        assert_eq!(round.tally.pieces, 0);
        run(&mut round, Buttons::default(), 1);
        assert_eq!(round.tally.pieces, 1);
    }
}

#[test]
fn fifteen_moves_spend_the_lock_delay_and_a_lower_row_renews_it() {
    let mut round = position(&["....######"], "O");
    land(&mut round);
    tap(&mut round, &[Right, Left].repeat(6));
    tap(&mut round, &[Left, Left]);
    land(&mut round);
    tap(&mut round, &[Left, Right].repeat(7));
    assert_eq!(round.tally.pieces, 0);
    tap(&mut round, &[Left]);
    assert_eq!(round.tally.pieces, 1);
}

#[test]
fn a_held_direction_repeats_and_stays_charged() {
    let (mut round, right) = (position(&[], "OO"), Buttons::default().hold(Right));
    tap(&mut round, &[Right]);
    let columns = [9, 1, 1, 1].map(|ticks| {
        run(&mut round, right, ticks);
        round.falling.piece.x
    });
    assert_eq!(columns, [5, 6, 6, 7]);
    run(&mut round, right.press(HardDrop), 1);
    run(&mut round, right, 4);
    assert_eq!(round.falling.piece.x, 6);
    run(&mut round, right.press(Left), 1);
    run(&mut round, right.hold(Left), 3);
    assert_eq!(round.falling.piece.x, 5, "the newer direction wins");
}

#[test]
fn a_repeat_of_zero_reaches_the_wall_at_once() {
    let mut round = position(&[], "O");
    let columns = [(); 4].map(|()| {
        round.tick(Buttons::default().hold(Left), Handling { delay: 3, repeat: 0 });
        round.falling.piece.x
    });
    assert_eq!(columns, [3, 3, 3, 0]);
}

#[test]
fn cells_keep_their_colour_when_rows_fall() {
    let mut round = position(&["###...####"], "T");
    tap(&mut round, &[HardDrop]);
    assert_eq!(round.field, Field::parse(&["....#....."]).unwrap());
    assert_eq!(round.colors[0][4], Some(Kind::T));
    assert_eq!(round.colors.as_flattened().iter().flatten().count(), 1);
}

#[test]
fn a_round_ends_by_a_blocked_spawn_or_a_lock_above_the_top() {
    let mut round = position(&["....##...."; 19], "OO");
    tap(&mut round, &[HardDrop]);
    assert_eq!(round.end, Some(End::ToppedOut));

    let mut round = position(&["######...."; 20], "OO");
    tap(&mut round, &[Left, Left, Left, Left, HardDrop]);
    assert_eq!(round.end, Some(End::ToppedOut));

    let mut round = position(&["######...."; 19], "OO");
    tap(&mut round, &[Left, Left, Left, Left, HardDrop]);
    assert_eq!(round.end, None);
}
