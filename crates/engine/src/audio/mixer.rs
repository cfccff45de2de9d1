//! The mixer, which sums the voices into stereo. It runs on the sound device's thread.
//!
//! [`Mixer::apply`] takes a command and [`Mixer::render`] gives sound. Read `next_block` for the
//! way that the sound takes: channels, buses, limiter, master volume.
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
    /// The player's master volume.
    volume: f32,
    /// The gain that is in use, which glides towards `volume`.
    master: f32,
    limiter: Limiter,
    /// The block after `ready`. It is summed early, so that the limiter can see what is coming.
    ahead: Option<Block>,
    /// The finished block that is being given out. A device may ask for any number of samples.
    ready: Block,
    /// How many samples of `ready` have been given out.
    given: usize,
    /// Scratch space for resampling, which all channels share.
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
                for channel in &mut self.channels {
                    if channel.voice == voice {
                        channel.change(settings);
                    }
                }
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

    /// While nothing has sounded, a sudden change cannot click, so it need not be gradual.
    fn is_silent(&self) -> bool {
        !self.channels.iter().any(Channel::begun)
    }

    /// Steals a voice if all are in use. `Audio` does so too, but it counts in ticks: in a game that
    /// runs faster than real time, voices that it takes to be over are still sounding here.
    fn make_room(&mut self) {
        let live = self.channels.iter().filter(|it| !it.stopping());
        if live.clone().count() >= VOICES
            && let Some(least) = live.min_by_key(|it| it.settings.priority())
        {
            self.apply(Command::Stop { voice: least.voice, fade: 0.0 });
        }
        // If even the voices that are fading out fill their room, the oldest of them is cut off.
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
        self.master = master;
        self.ahead = Some(next);
        self.given = 0;
    }

    /// Mixes the next block of every channel through its bus, and drops the channels that end.
    fn sum(&mut self) -> Block {
        self.routing.begin_block(self.rate);
        self.channels.retain_mut(|it| {
            let (block, volume) = self.routing.input(it.settings.bus);
            it.mix(block, self.rate, volume, &mut self.window)
        });
        self.routing.end_block(self.rate)
    }
}
