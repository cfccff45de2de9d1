//! What a game gives, and a match of it on one machine.

use crate::Pack;
use crate::reports::{MAX_PLAYERS, Row};
use engine::{Checksum, Rng, State};
use std::ops::RangeInclusive;

/// The state of a match, and how it changes in a tick.
///
/// It is all that the players' machines must agree on. It never sees a
/// [`Context`](engine::Context), so no binding, setting, save or window size can reach it, and it
/// can neither sound nor save. A tick may be simulated many times, each time from a clone.
pub trait Rules: Clone + State {
    /// What one player does in one tick. One that has not arrived is taken to be like the last, so
    /// send which buttons are held, and find the presses in [`tick`](Self::tick).
    type Input: Pack;

    /// Something for the sound and the picture to answer. When a tick is simulated again, an event
    /// that equals one from before is not given again.
    type Event: Clone + PartialEq;

    /// How many can play, within two to four.
    const PLAYERS: RangeInclusive<usize> = 2..=2;

    /// The state before the first tick. `rng` gives the same numbers on every machine.
    fn start(players: usize, rng: &mut Rng) -> Self;

    /// Advances the state, and tells what happened.
    fn tick(&mut self, tick: Tick<Self::Input>) -> Vec<Self::Event>;

    /// The seat of the player who has won.
    fn winner(&self) -> Option<usize> {
        None
    }

    /// Whether the match has ended, after which it gets no more ticks. Write it if there are draws.
    fn is_over(&self) -> bool {
        self.winner().is_some()
    }
}

/// All that [`Rules::tick`] may depend on, beside the state.
#[derive(Debug)]
pub struct Tick<'a, I> {
    /// By seat. The host has seat 0.
    pub inputs: &'a [I],
    /// The match's random numbers, which are rolled back with the state.
    pub rng: &'a mut Rng,
    /// The length of a tick, in seconds.
    pub dt: f32,
    /// The number of this tick in the match, counted from 1.
    pub number: u32,
    absent: u8,
}

impl<I> Tick<'_, I> {
    /// Whether a player has left a match that goes on without them. Their input is then at rest.
    pub fn has_left(&self, seat: usize) -> bool {
        seat < MAX_PLAYERS && self.absent & 1 << seat != 0
    }
}

/// A match on one machine: against the computer, or side by side. [`Online`](crate::Online) keeps
/// one for each tick that may be rolled back to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Match<R> {
    /// The state after the last tick.
    pub state: R,
    rng: Rng,
    players: usize,
    dt: f32,
    ticks: u32,
}

impl<R: Rules> Match<R> {
    /// Starts a match whose ticks last `dt` seconds.
    ///
    /// # Panics
    /// If there are more than four players.
    #[track_caller]
    pub fn new(players: usize, seed: u64, dt: f32) -> Self {
        assert!(players <= MAX_PLAYERS, "a match has at most {MAX_PLAYERS} players");
        let mut rng = Rng::new(seed);
        Self { state: R::start(players, &mut rng), rng, players, dt, ticks: 0 }
    }

    /// Runs a tick, unless the match is over. The inputs are packed on the way, as they are online.
    ///
    /// # Panics
    /// If there is not one input for each player.
    #[track_caller]
    pub fn tick(&mut self, inputs: &[R::Input]) -> Vec<R::Event> {
        assert_eq!(inputs.len(), self.players, "each player needs one input");
        let mut row = Row::default();
        for (bits, input) in row.inputs.iter_mut().zip(inputs) {
            *bits = input.pack();
        }
        self.play(row)
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(crate) fn play(&mut self, row: Row) -> Vec<R::Event> {
        if self.state.is_over() {
            return Vec::new();
        }
        self.ticks += 1;
        self.state.tick(Tick {
            inputs: &row.inputs.map(R::Input::unpack)[..self.players],
            rng: &mut self.rng,
            dt: self.dt,
            number: self.ticks,
            absent: row.absent,
        })
    }

    pub(crate) fn checksum(&self) -> u64 {
        Checksum::default().add(self).value()
    }
}

impl<R: State> State for Match<R> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.state).add(&self.rng).add(&self.ticks);
    }
}

/// Plays a match in which every tick is first simulated with the wrong inputs and rolled back, and
/// compares it with one that never was. `input` gives a seat's input for the next tick.
///
/// # Panics
/// If the two differ, which means that a clone shares something or that the rules read something
/// beside their state. Also if the checksum never changes, since nothing is then compared.
#[track_caller]
pub fn assert_rolls_back<R: Rules>(
    players: usize,
    ticks: u32,
    mut input: impl FnMut(&R, usize) -> R::Input,
) {
    let start = || Match::<R>::new(players, 0, 1.0 / 60.0);
    let sum_of = |state: &R| Checksum::default().add(state).value();
    let mut straight = start();
    let mut rolled_back = start();
    let first = sum_of(&straight.state);
    let mut has_changed = false;
    let mut guess = vec![R::Input::unpack(0); players];
    for tick in 1..=ticks {
        let inputs: Vec<_> = (0..players).map(|seat| input(&straight.state, seat)).collect();
        let events = straight.tick(&inputs);

        let saved = rolled_back.clone();
        rolled_back.tick(&guess);
        rolled_back = saved;
        assert!(
            rolled_back.tick(&inputs) == events && rolled_back.checksum() == straight.checksum(),
            "tick {tick} goes another way after a rollback; the state's `Clone` leaves something \
             out or shares something, or the rules read something that is not in the state"
        );
        has_changed |= sum_of(&straight.state) != first;
        guess = inputs;
    }
    assert!(has_changed, "the state's checksum never changed, so nothing was compared");
}
