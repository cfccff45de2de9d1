//! A network in memory, with a clock of its own, for tests.

use super::endpoint::{Endpoint, LOOPBACK, Machine, searched_ports};
use super::{Address, MAX_AT_ONCE, Scope, Transport};
use crate::reports::{Opening, Purpose, SERVICE};
use crate::service::Netplay;
use crate::{Failure, Options};
use engine::{Config, Game, Harness, Rng};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A packet that is reordered is held back by this much, which lets three ticks' packets pass it.
const HELD_BACK: Duration = Duration::from_millis(55);
/// What a socket that nobody reads can hold. The rest is lost, as it would be in a real one.
const MAX_WAITING: usize = 1024;
/// Ports that nobody asked for are given out from here.
const FIRST_FREE_PORT: u16 = 50_000;

/// How a simulated [`Network`] treats packets. The default delivers each at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// Milliseconds on the way, so half of the round trip.
    pub delay: u32,
    /// Up to this many milliseconds more, at random.
    pub jitter: u32,
    /// The share of packets that are lost, from 0 to 1.
    pub loss: f32,
    /// The share that are held back, so that later ones arrive first.
    pub reordering: f32,
    /// The share that arrive twice.
    pub duplicates: f32,
    /// Seeds the choice of packets.
    pub seed: u64,
}

/// Plays matches between copies of a game, each in its own [`Harness`], with no socket.
///
/// Its time passes by the tick and not by the clock, so a match takes as long as it takes to
/// compute. Every address is on the same machine, and only ports tell them apart.
///
/// ```no_run
/// # use engine::prelude::*;
/// # fn test<Duel: Game>(config: fn() -> Config) -> Result<()> {
/// use netplay::{Link, Network};
///
/// let network = Network::new(Link { delay: 60, loss: 0.1, ..Link::default() });
/// let mut host = Harness::<Duel>::new(network.connect(config()), &["--host", "7000"])?;
/// let mut guest = Harness::<Duel>::new(network.connect(config()), &["--join", "7000"])?;
/// network.ticks(&mut [&mut host, &mut guest], 3600);
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Network(Arc<Mutex<NetworkState>>);

#[derive(Debug)]
struct NetworkState {
    link: Link,
    rng: Rng,
    now: Duration,
    /// Whether a single game has it, whose frames then move the clock.
    is_alone: bool,
    /// For each open port, the packets on their way to it, in the order of their arrival.
    ports: BTreeMap<u16, Vec<InTransit>>,
    ports_given: u16,
    /// Every packet that was sent, with the ports that it went from and to.
    #[cfg(test)]
    seen: Vec<(u16, u16, Vec<u8>)>,
}

#[derive(Debug)]
struct InTransit {
    arrives: Duration,
    from: u16,
    bytes: Vec<u8>,
}

impl Network {
    /// A network that nobody is on yet.
    pub fn new(link: Link) -> Self {
        Self(Arc::new(Mutex::new(NetworkState {
            link,
            rng: Rng::new(link.seed),
            now: Duration::ZERO,
            is_alone: false,
            ports: BTreeMap::new(),
            ports_given: 0,
            #[cfg(test)]
            seen: Vec::new(),
        })))
    }

    /// Puts a game that has been [configured](crate::configure) on this network, with the default
    /// [`Options`].
    pub fn connect(&self, config: Config) -> Config {
        let options = Options { scope: Scope::Simulated(self.clone()), ..Options::default() };
        config.service(SERVICE, move |run| Netplay::new(run, options.clone()))
    }

    /// Changes how packets are treated from now on. A `loss` of 1 pulls the cable.
    pub fn set_link(&self, link: Link) {
        self.state().link = link;
    }

    /// Runs ticks in each of `games`. One that is left out is silent meanwhile, as if suspended.
    #[track_caller]
    pub fn ticks<G: Game>(&self, games: &mut [&mut Harness<G>], count: u64) {
        let dt = games.first_mut().map_or(0.0, |game| game.context().dt);
        for _ in 0..count {
            for game in games.iter_mut() {
                game.ticks(1);
            }
            self.state().now += Duration::from_secs_f32(dt);
        }
    }

    /// Runs ticks until `done` is true of each of `games`.
    ///
    /// # Panics
    /// If that takes more than `limit` of them.
    #[track_caller]
    pub fn until<G: Game>(
        &self,
        games: &mut [&mut Harness<G>],
        limit: u64,
        mut done: impl FnMut(&G) -> bool,
    ) {
        let mut ticks = 0;
        while !games.iter().all(|test| done(&test.game)) {
            if ticks == limit {
                let summaries: Vec<_> = games.iter().map(|test| test.summary()).collect();
                panic!("it did not happen within {limit} ticks: {summaries:#?}");
            }
            self.ticks(games, 1);
            ticks += 1;
        }
    }

    pub(crate) fn alone(self) -> Self {
        self.state().is_alone = true;
        self
    }

    pub(crate) fn open(
        &self,
        opening: &Opening,
        default_port: u16,
        tick_rate: u32,
    ) -> Result<Port, Failure> {
        let (wanted, targets) = match opening.purpose {
            Purpose::Host => (Endpoint::parse(&opening.address)?.ports(default_port), Vec::new()),
            Purpose::Search => (vec![0], searched_ports(default_port).collect()),
            Purpose::Join | Purpose::Spectate => match Endpoint::parse_target(&opening.address)? {
                Endpoint { machine: Machine::Name(name), .. } => {
                    return Err(Failure::UnknownHost(name));
                }
                Endpoint { port, .. } => (vec![0], vec![port.unwrap_or(default_port)]),
            },
        };
        let mut state = self.state();
        let free = wanted.iter().find(|port| !state.ports.contains_key(port));
        let mut number = *free.ok_or(Failure::PortInUse(wanted[0]))?;
        while number == 0 || state.ports.contains_key(&number) {
            number = FIRST_FREE_PORT + state.ports_given;
            state.ports_given = (state.ports_given + 1) % (u16::MAX - FIRST_FREE_PORT);
        }
        state.ports.insert(number, Vec::new());
        let tick = Duration::from_secs(1) / tick_rate;
        Ok(Port { network: self.clone(), number, targets, tick })
    }

    pub(crate) fn send(&self, from: u16, to: u16, bytes: &[u8]) {
        let state = &mut *self.state();
        let NetworkState { link, rng, now, ports, .. } = state;
        #[cfg(test)]
        state.seen.push((from, to, bytes.into()));
        let Some(queue) = ports.get_mut(&to) else { return };
        let copies = if rng.chance(link.duplicates) { 2 } else { 1 };
        for _ in 0..copies {
            let milliseconds = link.delay as f32 + rng.range(0.0..link.jitter as f32);
            let mut arrives = *now + Duration::from_secs_f32(milliseconds / 1000.0);
            if rng.chance(link.reordering) {
                arrives += HELD_BACK;
            }
            if !rng.chance(link.loss) && queue.len() < MAX_WAITING {
                let place = queue.partition_point(|packet| packet.arrives <= arrives);
                queue.insert(place, InTransit { arrives, from, bytes: bytes.into() });
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn take_seen(&self) -> Vec<(u16, u16, Vec<u8>)> {
        std::mem::take(&mut self.state().seen)
    }

    fn state(&self) -> MutexGuard<'_, NetworkState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a game on a [`Network`] has for a socket.
pub struct Port {
    network: Network,
    number: u16,
    targets: Vec<u16>,
    tick: Duration,
}

fn address_of(port: u16) -> SocketAddr {
    SocketAddr::new(LOOPBACK[0], port)
}

impl Transport for Port {
    fn now(&self) -> Duration {
        self.network.state().now
    }

    fn send(&mut self, to: Address, bytes: &[u8]) {
        match to {
            Address::Socket(to) => self.network.send(self.number, to.port(), bytes),
            #[cfg(target_arch = "wasm32")]
            Address::Peer(_) => {}
        }
    }

    fn receive(&mut self) -> Vec<(Address, Vec<u8>)> {
        let NetworkState { now, ports, .. } = &mut *self.network.state();
        let queue = ports.entry(self.number).or_default();
        let count = queue.partition_point(|packet| packet.arrives <= *now).min(MAX_AT_ONCE);
        let arrived = queue.drain(..count);
        arrived.map(|packet| (Address::Socket(address_of(packet.from)), packet.bytes)).collect()
    }

    fn targets(&self) -> Vec<Address> {
        self.targets.iter().map(|&port| Address::Socket(address_of(port))).collect()
    }

    fn invitation(&self) -> String {
        address_of(self.number).to_string()
    }

    fn end_frame(&mut self) {
        let mut state = self.network.state();
        if state.is_alone {
            state.now += self.tick;
        }
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.network.state().ports.remove(&self.number);
    }
}
