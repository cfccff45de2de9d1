//! The states that a rollback can return to, and the events that have been given out.

use crate::reports::Row;
use crate::rollback::WINDOW;
use crate::{Match, Rules};
use std::collections::VecDeque;

/// More unconfirmed ticks than the service ever asks for. A damaged replay might.
const MAX_PREDICTED: usize = 64;

/// The last state whose inputs are all known, and the predicted ones that follow it.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct History<R, E> {
    pub confirmed: Match<R>,
    /// The state after each later tick, with that tick's events.
    predicted: VecDeque<(Match<R>, Vec<E>)>,
    /// How many rows of inputs lead up to the present. Unlike the match's ticks, this goes on
    /// counting after the match is over.
    pub rows: u32,
    /// Events that were given out for ticks since rolled back, each with the row up to which it may
    /// come again. A wrong guess often only moves an event by a tick or two.
    given: Vec<(u32, E)>,
}

impl<R, E: Clone + PartialEq> History<R, E> {
    pub fn new(start: Match<R>) -> Self {
        Self { confirmed: start, predicted: VecDeque::new(), rows: 0, given: Vec::new() }
    }

    pub fn present(&self) -> &Match<R> {
        self.predicted.back().map_or(&self.confirmed, |(state, _)| state)
    }

    /// Forgets the last `count` predicted ticks, but remembers which events they gave.
    pub fn roll_back(&mut self, count: usize) {
        let count = count.min(self.predicted.len());
        let until = self.rows + WINDOW as u32;
        for (_, events) in self.predicted.drain(self.predicted.len() - count..) {
            self.given.extend(events.into_iter().map(|event| (until, event)));
        }
        self.rows -= count as u32;
    }

    /// Simulates a tick, and adds those of its events that are new to `fresh`.
    pub fn advance<D>(&mut self, row: Row, data: &D, fresh: &mut Vec<E>)
    where
        R: Rules<D, Event = E>,
    {
        if self.predicted.len() == MAX_PREDICTED {
            return;
        }
        let mut next = self.present().clone();
        let events = next.play(row, data);
        self.rows += 1;
        self.given.retain(|&(until, _)| self.rows <= until);
        for event in &events {
            match self.given.iter().position(|(_, given)| given == event) {
                Some(index) => _ = self.given.remove(index),
                None => fresh.push(event.clone()),
            }
        }
        self.predicted.push_back((next, events));
    }

    /// Makes the oldest predicted tick final, and gives its events.
    pub fn confirm(&mut self) -> Option<Vec<E>> {
        let (state, events) = self.predicted.pop_front()?;
        self.confirmed = state;
        Some(events)
    }
}
