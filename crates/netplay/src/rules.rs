//! What a game gives, and a match of it on one machine.

use crate::Pack;
use crate::reports::{MAX_PLAYERS, Row};
use engine::{Checksum, Rng, State};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The state of a match, and how it changes in a tick.
///
/// It is all that the players' machines must agree on. It never sees a
/// [`Context`](engine::Context), so no binding, setting, save or window size can reach it, and it
/// can neither sound nor save. A tick may be simulated many times, each time from a clone.
///
/// `D` is the game's data: what the rules read and never change, such as levels or a table of
/// moves. Give it to [`Online::with_data`](crate::Online::with_data) or [`Match::with_data`].
pub trait Rules<D = ()>: Clone + State {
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

    /// Follows [`start`](Self::start), for the part of the first state that comes from the data.
    fn set_up(&mut self, _data: &D, _rng: &mut Rng) {}

    /// Advances the state, and tells what happened.
    fn tick(&mut self, tick: Tick<Self::Input, D>) -> Vec<Self::Event>;

    /// The seat of the player who has won. That ends the match and its ticks, so give `None` until
    /// an ending, such as a slow knockout, has played.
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
pub struct Tick<'a, I, D = ()> {
    /// By seat. The host has seat 0.
    pub inputs: &'a [I],
    /// The game's data, which is the same on every machine.
    pub data: &'a D,
    /// The match's random numbers, which are rolled back with the state.
    pub rng: &'a mut Rng,
    /// The length of a tick, in seconds.
    pub dt: f32,
    /// The number of this tick in the match, counted from 1.
    pub number: u32,
    absent: u8,
}

impl<I, D> Tick<'_, I, D> {
    /// Whether a player has left a match that goes on without them. Their input is then at rest.
    pub fn has_left(&self, seat: usize) -> bool {
        seat < MAX_PLAYERS && self.absent & 1 << seat != 0
    }
}

/// A match on one machine: against the computer, or side by side. [`Online`](crate::Online) keeps
/// one for each tick that may be rolled back to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Match<R, D = ()> {
    /// The state after the last tick.
    pub state: R,
    /// Clones share it, since it never changes.
    data: Arc<D>,
    rng: Rng,
    players: usize,
    dt: f32,
    ticks: u32,
}

impl<R> Match<R> {
    /// Starts a match whose ticks last `dt` seconds.
    ///
    /// # Panics
    /// If there are more than four players.
    #[track_caller]
    pub fn new(players: usize, seed: u64, dt: f32) -> Self
    where
        R: Rules,
    {
        Self::start(players, seed, dt, &())
    }

    /// Starts a match that does not keep the data, but borrows it for each [`play`](Self::play).
    /// So `Online` has many states and one copy of the data, also in a checkpoint.
    #[track_caller]
    pub(crate) fn start<D>(players: usize, seed: u64, dt: f32, data: &D) -> Self
    where
        R: Rules<D>,
    {
        assert!(players <= MAX_PLAYERS, "a match has at most {MAX_PLAYERS} players");
        let mut rng = Rng::new(seed);
        let mut state = R::start(players, &mut rng);
        state.set_up(data, &mut rng);
        Self { state, data: Arc::new(()), rng, players, dt, ticks: 0 }
    }
}

impl<R: Rules<D>, D> Match<R, D> {
    /// As [`new`](Match::new), for rules that read the game's data.
    ///
    /// # Panics
    /// If there are more than four players.
    #[track_caller]
    pub fn with_data(players: usize, seed: u64, dt: f32, data: D) -> Self {
        let Match { state, rng, ticks, .. } = Match::<R>::start(players, seed, dt, &data);
        Self { state, data: Arc::new(data), rng, players, dt, ticks }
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
        let data = Arc::clone(&self.data);
        self.play::<D>(row, &data)
    }
}

impl<R: State, Kept> Match<R, Kept> {
    /// How many ticks have run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(crate) fn play<D>(&mut self, row: Row, data: &D) -> Vec<R::Event>
    where
        R: Rules<D>,
    {
        if self.state.is_over() {
            return Vec::new();
        }
        self.ticks += 1;
        self.state.tick(Tick {
            inputs: &row.inputs.map(R::Input::unpack)[..self.players],
            data,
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

impl<R: State, D> State for Match<R, D> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.state).add(&self.rng).add(&self.ticks);
    }
}

/// Plays a match in which every tick is first simulated with the wrong inputs and rolled back, and
/// compares it with one that never was. `input` is given the state and a seat, and gives that seat's
/// input for the next tick. For rules with data, use [`assert_rolls_back_with_data`].
///
/// # Panics
/// If the two differ, which means that a clone shares something or that the rules read something
/// beside their state. Also if the checksum never changes, since nothing is then compared.
#[track_caller]
pub fn assert_rolls_back<R: Rules>(
    players: usize,
    ticks: u32,
    input: impl FnMut(&R, usize) -> R::Input,
) {
    assert_rolls_back_with_data(players, ticks, (), input);
}

/// As [`assert_rolls_back`], for rules that read the game's data.
///
/// # Panics
/// As that does.
#[track_caller]
pub fn assert_rolls_back_with_data<R: Rules<D>, D: Clone>(
    players: usize,
    ticks: u32,
    data: D,
    mut input: impl FnMut(&R, usize) -> R::Input,
) {
    let start = || Match::<R, D>::with_data(players, 0, 1.0 / 60.0, data.clone());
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
