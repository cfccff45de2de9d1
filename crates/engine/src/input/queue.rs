//! Events that wait for a tick.
//!
//! Devices report at any time, and a frame may have no tick or several. [`Queue::push`] drops what
//! says nothing new, which keeps replays small, and [`Queue::take`] deals the rest out to the ticks.

use super::{Device, Event, FINGERS, Key, MOST_EVENTS, TouchPhase};
use glam::Vec2;
use std::collections::VecDeque;
use std::mem::discriminant;

/// Gives each event to exactly one tick, however frames and ticks interleave.
#[derive(Default)]
pub(crate) struct Queue {
    events: VecDeque<Event>,
    /// The keys that are down, each with its player.
    held: Vec<(u8, Key)>,
    /// Where each finger that is down is.
    fingers: [Option<Vec2>; FINGERS],
    /// Some events say how a thing stands, such as where the pointer is, and not that something
    /// happened. This has the latest about each such thing.
    latched: Vec<Event>,
}

impl Queue {
    /// Adds an event, unless it repeats what is known, as the system's key repeat does.
    pub fn push(&mut self, event: Event) {
        match event {
            Event::Key { player, key, down } => {
                if down == self.held.contains(&(player, key)) {
                    return;
                }
                if down {
                    self.held.push((player, key));
                } else {
                    self.held.retain(|&other| other != (player, key));
                }
            }
            Event::Focus(false) | Event::Release => {
                self.held.clear();
                self.fingers = Default::default();
                self.latched.retain(|condition| !matches!(condition, Event::Analog { .. }));
            }
            // Most runs never compose and have no finger, and their replays need not say so.
            Event::Composing(ref text)
                if text.is_empty()
                    && !self.latched.iter().any(|it| matches!(it, Event::Composing(_))) =>
            {
                return;
            }
            Event::Finger(false) if !self.latched.contains(&Event::Finger(true)) => return,
            // The mouse may come back at the very place where it left, and that is then news.
            Event::PointerLeft => self.latched.retain(|it| !matches!(it, Event::Pointer(_))),
            Event::Touch { finger, phase, position } => {
                return self.push_touch(finger, phase, position);
            }
            // A replay that held one would count as damaged.
            Event::Screen(screen) if !screen.makes_sense() => return,
            Event::Pointer(v) | Event::Motion(v) | Event::Wheel(v) if !v.is_finite() => return,
            Event::Pointer(_) => self.latched.retain(|it| *it != Event::PointerLeft),
            Event::Pad { player, connected: false } => {
                self.held.retain(|&(p, key)| p != player || key < Key::PadA);
                self.latched
                    .retain(|c| !matches!(c, Event::Analog { player: p, .. } if *p == player));
            }
            _ => {}
        }

        // An event that says how a thing stands is dropped if it stood so already.
        if let Some(subject) = subject(&event) {
            if self.latched.contains(&event) {
                return;
            }
            let same = |other: &Event| {
                discriminant(other) == discriminant(&event) && self::subject(other) == Some(subject)
            };
            self.latched.retain(|other| !same(other));
            self.latched.push(event.clone());
        }

        // A mouse can report a thousand times a second, and a tick needs only the outcome.
        match (self.events.back_mut(), &event) {
            (Some(Event::Pointer(last)), Event::Pointer(now))
            | (Some(Event::View(last)), Event::View(now)) => *last = *now,
            (Some(Event::Motion(sum)), Event::Motion(more))
            | (Some(Event::Wheel(sum)), Event::Wheel(more)) => {
                *sum = (*sum + *more).clamp(Vec2::MIN, Vec2::MAX)
            }
            _ => self.events.push_back(event),
        }
    }

    fn push_touch(&mut self, finger: u8, phase: TouchPhase, position: Vec2) {
        let place = &mut self.fingers[usize::from(finger)];
        let is_expected = place.is_none() == (phase == TouchPhase::Down);
        let stays = phase == TouchPhase::Move && *place == Some(position);
        if !is_expected || stays || !position.is_finite() {
            return;
        }
        *place = match phase {
            TouchPhase::Down | TouchPhase::Move => Some(position),
            TouchPhase::Up | TouchPhase::Cancel => None,
        };
        // The finger takes the pointer away, so the mouse must say again where it is.
        self.latched.retain(|it| !matches!(it, Event::Pointer(_) | Event::PointerLeft));

        // Fingers report in turns, and a tick needs only the last place of each.
        let event = Event::Touch { finger, phase, position };
        let is_move = |it: &&mut Event| matches!(it, Event::Touch { phase: TouchPhase::Move, .. });
        let mut moves = self.events.iter_mut().rev().take_while(is_move);
        match moves.find(|it| matches!(it, Event::Touch { finger: same, .. } if *same == finger)) {
            Some(earlier) if phase == TouchPhase::Move => *earlier = event,
            _ => self.events.push_back(event),
        }
    }

    /// Where a finger is, if it is down.
    pub fn finger(&self, finger: u8) -> Option<Vec2> {
        self.fingers[usize::from(finger)]
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&(0, key))
    }

    /// Lets go of some of the keys that are held on the keyboard.
    pub fn release_keys(&mut self, which: impl Fn(Key) -> bool) {
        for (player, key) in self.held.clone() {
            if key.device() == Device::Keyboard && which(key) {
                self.push(Event::Key { player, key, down: false });
            }
        }
    }

    /// Moves one tick's events into `tick`. They keep their order, so all that follows an event
    /// which must wait for the next tick waits too.
    pub fn take(&mut self, tick: &mut Vec<Event>) {
        // Half of the most that a tick may have is left for the files that it reads.
        while let Some(event) = self.events.front()
            && tick.len() < MOST_EVENTS / 2
            && !must_wait(event, tick)
        {
            tick.extend(self.events.pop_front());
        }
    }

    /// Drops what is waiting and states the devices afresh, for a game that a replay has driven.
    pub fn resync(&mut self) {
        self.held.clear();
        self.fingers = Default::default();
        self.events.clear();
        self.events.push_back(Event::Release);
        self.events.extend(self.latched.iter().cloned());
    }
}

/// Whether an event would hide from the game one that the tick has already.
fn must_wait(event: &Event, tick: &[Event]) -> bool {
    let mut earlier = tick.iter();
    match *event {
        // Two presses of one key would look like one.
        Event::Key { player, key, down: true } => earlier.any(
            |it| matches!(*it, Event::Key { player: p, key: k, .. } if p == player && k == key),
        ),
        // A click would seem to be where the pointer went after it.
        Event::Pointer(_) => {
            earlier.any(|it| matches!(it, Event::Key { key, .. } if key.device() == Device::Mouse))
        }
        // A new finger would take the pointer from where the last one lifted.
        Event::Touch { phase: TouchPhase::Down, .. } => earlier.any(|it| {
            matches!(it, Event::Touch { phase: TouchPhase::Up | TouchPhase::Cancel, .. })
        }),
        // A finger is seen for one tick where it came down.
        Event::Touch { finger, .. } => earlier.any(|it| {
            matches!(*it, Event::Touch { finger: f, phase: TouchPhase::Down, .. } if f == finger)
        }),
        _ => false,
    }
}

/// For an event that says how a thing stands: which thing, among those of its kind.
fn subject(event: &Event) -> Option<(u8, u8)> {
    match *event {
        Event::Analog { player, channel, .. } => Some((player, channel)),
        Event::Pad { player, .. } => Some((player, 0)),
        Event::Label(key, _) => Some((key as u8, 0)),
        Event::Pointer(_)
        | Event::PointerLeft
        | Event::View(_)
        | Event::Screen(_)
        | Event::Focus(_)
        | Event::Composing(_)
        | Event::Finger(_) => Some((0, 0)),
        _ => None,
    }
}
