//! Finds the hosts on the local network.

use super::{Role, Shared};
use crate::encoding::{NAME_LENGTH, plain_line};
use crate::packet::{Body, Packet};
use crate::reports::{Found, Listing, Status};
use crate::system::random;
use crate::transport::Address;
use std::time::Duration;

/// More than the longest answer takes.
pub const PADDING: usize = 100;
const ASK_EVERY: Duration = Duration::from_secs(1);
/// A host that has missed three questions has gone.
const FORGET_AFTER: Duration = Duration::from_millis(3500);
const MAX_FOUND: usize = 16;

pub struct Search {
    nonce: u64,
    asked: Option<Duration>,
    hosts: Vec<Sighting>,
}

struct Sighting {
    /// A host answers at each of its addresses, and is listed at the first.
    host_id: u64,
    found: Found,
    seen: Duration,
}

impl Search {
    pub fn new() -> Self {
        Self { nonce: random(), asked: None, hosts: Vec::new() }
    }
}

impl Role for Search {
    fn receive(&mut self, shared: &mut Shared, from: Address, packet: Packet) {
        let (Body::Here { host_id, listing }, Address::Socket(address)) = (packet.body, from)
        else {
            return;
        };
        if packet.token != self.nonce {
            return;
        }
        let listing = Listing { host: plain_line(&listing.host, NAME_LENGTH), ..listing };
        if let Some(known) = self.hosts.iter_mut().find(|known| known.host_id == host_id) {
            known.found.listing = listing;
            known.seen = shared.now;
        } else if self.hosts.len() < MAX_FOUND {
            let found = Found { address: address.to_string(), listing };
            self.hosts.push(Sighting { host_id, found, seen: shared.now });
        }
    }

    fn decide(&mut self, shared: &mut Shared) {
        self.hosts.retain(|host| shared.now - host.seen < FORGET_AFTER);
    }

    fn beat(&mut self, shared: &mut Shared) {
        if shared.failure.is_some() || self.asked.is_some_and(|at| shared.now - at < ASK_EVERY) {
            return;
        }
        self.asked = Some(shared.now);
        for address in shared.transport.targets() {
            let identity = shared.identity.clone();
            let padding = " ".repeat(PADDING);
            shared.send(address, self.nonce, Body::Seek { identity, padding });
        }
    }

    fn describe(&self, _: &Shared) -> Status {
        let found = self.hosts.iter().map(|host| host.found.clone()).collect();
        Status { found, ..Status::default() }
    }
}
