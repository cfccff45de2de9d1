//! Sums the voices into stereo.
#![cfg_attr(not(feature = "audio"), allow(dead_code, reason = "its users are optional"))]

use super::channel::{BLOCK, Block, Channel, SILENCE, add, glide};
use super::command::VOICES;
use super::limiter::Limiter;
use super::routing::Routing;
use super::{Bus, Command, Stereo};

/// Each voice may have a predecessor that is still fading out.
const CHANNELS: usize = 2 * VOICES;

pub(crate) struct Mixer {
    rate: u32,
    /// Oldest first.
    channels: Vec<Channel>,
    routing: Routing,
    /// The player's master volume, and the gain that is on the way to it.
    volume: f32,
    master: f32,
    limiter: Limiter,
    /// The block after `ready`, before the limiter.
    ahead: Option<Block>,
    ready: Block,
    /// Samples of `ready` that have been given out.
    given: usize,
    window: Vec<Stereo>,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.max(1),
            channels: Vec::with_capacity(CHANNELS),
            routing: Routing::new(),
            volume: 1.0,
            master: 1.0,
            limiter: Limiter::new(),
            ahead: None,
            ready: SILENCE,
            given: 2 * BLOCK,
            window: Vec::new(),
        }
    }

    /// Takes little time whatever the command: all decoding happens in [`render`](Self::render).
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Start { voice, samples, settings, cue, .. } => {
                self.make_room();
                self.channels.push(Channel::new(voice, samples, settings, cue));
            }
            Command::Change { voice, settings } => {
                self.channels
                    .iter_mut()
                    .filter(|it| it.voice == voice)
                    .for_each(|it| it.change(settings));
            }
            Command::Stop { voice, fade } => {
                self.channels.retain_mut(|it| it.voice != voice || it.stop(fade))
            }
            Command::StopAll => self.channels.retain_mut(|it| it.stop(0.0)),
            Command::Volume { bus: Bus::MASTER, volume } => {
                self.volume = volume;
                if self.is_silent() {
                    self.master = volume;
                }
            }
            Command::Volume { bus, volume } => self.routing.set_players_volume(bus, volume),
            Command::Bus { bus, state } => self.routing.set(bus, state, self.is_silent()),
        }
    }

    /// Overwrites `stereo` with the next interleaved samples, all between -1 and 1.
    pub fn render(&mut self, mut stereo: &mut [f32]) {
        while !stereo.is_empty() {
            if self.given == 2 * BLOCK {
                self.next_block();
            }
            let ready = &self.ready.as_flattened()[self.given..];
            let count = ready.len().min(stereo.len());
            stereo[..count].copy_from_slice(&ready[..count]);
            self.given += count;
            stereo = &mut stereo[count..];
        }
    }

    /// Goes on at the same pitch on a device with another rate.
    pub(super) fn set_rate(&mut self, rate: u32) {
        self.rate = rate.max(1);
    }

    /// Keeps only the loops, for while there is no device: the rest would be late when one came.
    pub(super) fn keep_loops(&mut self) {
        self.channels.retain(|it| it.settings.looping && !it.stopping());
    }

    /// While it is, a change need not be gradual.
    fn is_silent(&self) -> bool {
        !self.channels.iter().any(Channel::begun)
    }

    /// `Audio` keeps to the limit in game time. A game that runs fast needs it kept here too.
    fn make_room(&mut self) {
        let live = self.channels.iter().filter(|it| !it.stopping());
        if live.clone().count() >= VOICES
            && let Some(least) = live.min_by_key(|it| it.settings.rank())
        {
            self.apply(Command::Stop { voice: least.voice, fade: 0.0 });
        }
        if self.channels.len() >= CHANNELS
            && let Some(oldest) = self.channels.iter().position(Channel::stopping)
        {
            self.channels.remove(oldest);
        }
    }

    fn next_block(&mut self) {
        let block = self.ahead.unwrap_or_else(|| self.sum());
        let next = self.sum();
        let (from, to) = self.limiter.gains(&block, &next, self.rate);
        // The master volume comes after the limiter, which would otherwise undo it in a loud mix.
        let master = glide(self.master, self.volume);
        self.ready = SILENCE;
        add(&mut self.ready, &block, [from * self.master; 2], [to * master; 2]);
        (self.master, self.ahead, self.given) = (master, Some(next), 0);
    }

    fn sum(&mut self) -> Block {
        self.routing.begin_block(self.rate);
        self.channels.retain_mut(|it| {
            let (block, volume) = self.routing.input(it.settings.bus);
            it.mix(block, self.rate, volume, &mut self.window)
        });
        self.routing.end_block(self.rate)
    }
}
