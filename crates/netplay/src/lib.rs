//! Online play for Carom: rollback matches for two to four players and their spectators, over UDP
//! or, in a browser, WebRTC.
//!
//! A game gives its [`Rules`]: a `Clone` state and a small input for each player. [`Online`] does
//! the rest, from the lobby to the rematch, and [`Match`] plays the same rules offline.
//!
//! ```no_run
//! use engine::prelude::*;
//! use netplay::{Online, Rules, Tick};
//!
//! /// A tug of war: how far the rope has been pulled to the right.
//! #[derive(Clone)]
//! struct Rope(i32);
//!
//! impl Rules for Rope {
//!     type Input = bool;
//!     type Event = ();
//!     fn start(_players: usize, _rng: &mut Rng) -> Self {
//!         Self(0)
//!     }
//!     fn tick(&mut self, tick: Tick<bool>) -> Vec<()> {
//!         self.0 += i32::from(tick.inputs[1]) - i32::from(tick.inputs[0]);
//!         Vec::new()
//!     }
//!     fn winner(&self) -> Option<usize> {
//!         (self.0.abs() >= 400).then_some(usize::from(self.0 > 0))
//!     }
//! }
//!
//! impl State for Rope {
//!     fn feed(&self, sum: &mut Checksum) {
//!         sum.add(&self.0);
//!     }
//! }
//!
//! struct Tug(Online<Rope>);
//!
//! impl Game for Tug {
//!     fn load(cx: &mut Context) -> Result<Self> {
//!         Ok(Self(Online::new(cx)?))
//!     }
//!     fn update(&mut self, cx: &mut Context) {
//!         self.0.open();
//!         self.0.update(cx, cx.input.held(Key::Space));
//!     }
//!     fn draw(&self, frame: &mut Frame) {
//!         if let Some(rope) = self.0.state() {
//!             frame.circle(vec2(480.0 + rope.0 as f32, 270.0), 20.0);
//!         }
//!         self.0.draw(frame);
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     engine::run::<Tug>(netplay::configure(Config::new("Tug")))
//! }
//! ```

// Inside the simulation, and so recorded, rewound and replayed:
mod online;
mod pack;
mod rules;
mod words;

// What passes between the two:
mod encoding;
mod failure;
mod options;
mod reports;

// Outside it, with the clock and the socket:
mod packet;
mod rollback;
mod service;
mod session;
mod system;
mod transport;

#[cfg(test)]
mod hostile;
// The tests' game names this crate as any game would.
#[cfg(test)]
extern crate self as netplay;

pub use failure::Failure;
pub use online::{Online, Phase};
pub use options::{Options, configure};
pub use pack::Pack;
pub use rules::{Match, Rules, Tick, assert_rolls_back, assert_rolls_back_with_data};
pub use transport::{Link, Network};
pub use words::WORDS;
