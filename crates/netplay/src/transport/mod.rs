//! Ways to carry packets: UDP, WebRTC, and a simulated network for tests. None promises delivery.

mod endpoint;
#[cfg_attr(target_arch = "wasm32", path = "webrtc.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "udp.rs")]
mod real;
mod simulated;

pub use simulated::{Link, Network};

use crate::reports::Opening;
use crate::{Failure, Options};
use std::net::SocketAddr;
use std::time::Duration;

/// The most packets that are read at once, so that a flood cannot hold up a tick.
const MAX_AT_ONCE: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Socket(SocketAddr),
    /// The number that the signalling server gave to a browser.
    #[cfg(target_arch = "wasm32")]
    Peer(matchbox_socket::PeerId),
}

/// How far a game's packets may go.
#[derive(Clone, Debug)]
pub enum Scope {
    World,
    Loopback,
    Simulated(Network),
}

pub trait Transport: Send {
    /// The time since some moment. It never goes back.
    fn now(&self) -> Duration;
    fn send(&mut self, to: Address, bytes: &[u8]);
    fn receive(&mut self) -> Vec<(Address, Vec<u8>)>;
    /// Where a host may be, as far as is known yet.
    fn targets(&self) -> Vec<Address>;
    /// What a host gives the others, so that they can join.
    fn invitation(&self) -> String;

    /// What has gone wrong since it was opened.
    fn failure(&self) -> Option<Failure> {
        None
    }

    /// Whether the other end is known to have gone without a goodbye.
    fn has_closed(&self, _address: Address) -> bool {
        false
    }

    fn end_frame(&mut self) {}
}

pub fn open(
    opening: &Opening,
    options: &Options,
    tick_rate: u32,
) -> Result<Box<dyn Transport>, Failure> {
    Ok(match &options.scope {
        Scope::Simulated(network) => Box::new(network.open(opening, options.port, tick_rate)?),
        Scope::World | Scope::Loopback => Box::new(real::open(opening, options)?),
    })
}
