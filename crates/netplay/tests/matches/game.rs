//! A small game to play the matches: runners on a line collect coins that come and go.

use engine::prelude::*;
use netplay::{Link, Network, Online, Phase, Rules, Tick};
use std::cell::Cell;

pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 2;
pub const JUMP: u8 = 4;
pub const RESIGN: u8 = 8;

/// A round trip of 120 ms, and every fault that a link can have.
pub const BAD: Link =
    Link { delay: 55, jitter: 10, loss: 0.1, reordering: 0.02, duplicates: 0.05, seed: 1 };

thread_local! {
    /// A tick in which the rules go wrong. It is what rules must never have: state outside the state.
    pub static LEAK: Cell<Option<u32>> = const { Cell::new(None) };
    /// How often `update` has run.
    pub static UPDATES: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    /// With the number of the player's jump.
    Jump(usize, u32),
    Coin(usize),
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Race {
    pub places: Vec<i32>,
    pub scores: Vec<u32>,
    pub jumps: Vec<u32>,
    pub coins: Vec<i32>,
    /// For how many ticks each player has been gone.
    pub absences: Vec<u32>,
    pub ticks: u32,
    held: Vec<u8>,
    loser: Option<usize>,
}

impl Rules for Race {
    type Input = u8;
    type Event = Event;
    const PLAYERS: std::ops::RangeInclusive<usize> = 2..=4;

    fn start(players: usize, rng: &mut Rng) -> Self {
        Self {
            places: vec![i32::from(LEAK.get() == Some(0)); players],
            scores: vec![0; players],
            jumps: vec![0; players],
            coins: vec![rng.range(-20..20)],
            absences: vec![0; players],
            held: vec![0; players],
            ..Self::default()
        }
    }

    fn tick(&mut self, tick: Tick<u8>) -> Vec<Event> {
        let mut events = Vec::new();
        self.ticks = tick.number;
        self.scores[0] += u32::from(LEAK.get() == Some(tick.number));
        for (seat, &input) in tick.inputs.iter().enumerate() {
            let step = i32::from(input & RIGHT != 0) - i32::from(input & LEFT != 0);
            self.places[seat] = (self.places[seat] + step).clamp(-20, 20);
            self.absences[seat] += u32::from(tick.has_left(seat));
            if input & !self.held[seat] & JUMP != 0 {
                self.jumps[seat] += 1;
                events.push(Event::Jump(seat, self.jumps[seat]));
            }
            self.held[seat] = input;
            if let Some(coin) = self.coins.iter().position(|&coin| coin == self.places[seat]) {
                self.coins.remove(coin);
                self.scores[seat] += 1;
                events.push(Event::Coin(seat));
            }
            if input & RESIGN != 0 {
                self.loser = Some(seat);
            }
        }
        if self.coins.len() < 8 && tick.rng.chance(0.2) {
            self.coins.push(tick.rng.range(-20..20));
        }
        events
    }

    fn winner(&self) -> Option<usize> {
        self.loser.map(|seat| (seat + 1) % self.places.len())
    }
}

impl State for Race {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(&self.places, &self.scores, &self.jumps, &self.coins));
        sum.add(&(&self.absences, &self.held, self.loser));
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runners {
    pub online: Online<Race>,
    pub is_bot: bool,
    /// Every event that was given, and every one that was confirmed.
    pub heard: Vec<Event>,
    pub confirmed: Vec<Event>,
    pub jump_sound: Sound,
    bot_input: u8,
}

impl Game for Runners {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space]);
        let jump_sound = cx.add(Synth::sine(440.0));
        let music = cx.add(Song::new(120.0, 2).track(Synth::sine(220.0), "A3 . C4 .")?);
        cx.audio.music(music);
        Ok(Self {
            online: Online::new(cx)?,
            is_bot: cx.flag("autoplay"),
            heard: Vec::new(),
            confirmed: Vec::new(),
            jump_sound,
            bot_input: 0,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        UPDATES.set(UPDATES.get() + 1);
        if !self.online.is_open() {
            if cx.input.pressed(Key::Enter) {
                self.online.open();
            }
            return;
        }
        if cx.cosmetic_rng.chance(0.15) {
            self.bot_input = cx.cosmetic_rng.range(0..8);
        }
        let mut input = if self.is_bot { self.bot_input } else { 0 };
        input |= if cx.input.held("jump") { JUMP } else { 0 };
        input |= if cx.input.held(Key::R) { RESIGN } else { 0 };

        LEAK.set(cx.option("leak").unwrap());
        for event in self.online.update(cx, input) {
            if matches!(event, Event::Jump(..)) {
                cx.audio.play(self.jump_sound);
            }
            self.heard.push(event);
        }
        self.confirmed.extend(self.online.confirmed_events());
    }

    fn draw(&self, frame: &mut Frame) {
        self.online.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.online).add(&self.heard.len());
    }

    fn summary(&self, summary: &mut Summary) {
        self.online.summary(summary);
    }
}

pub type Peer = Harness<Runners>;

pub fn config() -> Config {
    let config = Config::new("Runners").version("1.0").snapshots::<Runners>();
    netplay::configure(config.flag("autoplay", "").option("leak", "TICK", ""))
}

pub fn start(config: Config, flags: &str) -> Peer {
    Harness::new(config, &flags.split_whitespace().collect::<Vec<_>>()).unwrap()
}

pub fn peer(network: &Network, flags: &str) -> Peer {
    start(network.connect(config()), flags)
}

/// The ticks that the match has been played for.
pub fn ticks_of(game: &Runners) -> u32 {
    game.online.confirmed().map_or(0, |race| race.ticks)
}

/// Two bots, Ann and Bo, whose match is under way.
pub fn pair(link: Link) -> (Network, Peer, Peer) {
    pair_with(link, "--autoplay", "--autoplay")
}

pub fn pair_with(link: Link, host_flags: &str, guest_flags: &str) -> (Network, Peer, Peer) {
    let network = Network::new(link);
    let mut host = peer(&network, &format!("--host 7000 --name Ann --seed 1 {host_flags}"));
    let mut guest = peer(&network, &format!("--join 7000 --name Bo --seed 2 {guest_flags}"));
    network.until(&mut [&mut host, &mut guest], 1200, |game| ticks_of(game) > 10);
    assert_eq!([&host, &guest].map(|it| it.game.online.phase()), [Phase::Playing; 2]);
    (network, host, guest)
}

/// A value of the summary.
pub fn value(peer: &Peer, key: &str) -> String {
    let summary = peer.summary();
    let found = summary.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    found.unwrap_or_else(|| panic!("no {key} in {summary}")).into()
}

pub fn number(peer: &Peer, key: &str) -> u32 {
    value(peer, key).parse().unwrap()
}

/// Checks that all have confirmed the same events, as far as each has come, and at least `count`.
#[track_caller]
pub fn assert_agree(peers: &[&Peer], count: usize) {
    let shortest = peers.iter().map(|it| it.game.confirmed.len()).min().unwrap();
    assert!(shortest >= count, "only {shortest} events were compared");
    for peer in peers {
        assert_eq!(peer.game.confirmed[..shortest], peers[0].game.confirmed[..shortest]);
        assert_eq!(number(peer, "desyncs"), 0);
    }
}
