//! Sums the voices into stereo.
#![cfg_attr(not(feature = "audio"), allow(dead_code, reason = "its users are optional"))]

use super::channel::{BLOCK, Block, Channel, add, glide};
use super::command::VOICES;
use super::limiter::Limiter;
use super::{Bus, Command, Stereo};

/// Each voice may have a predecessor that is still fading out.
const CHANNELS: usize = 2 * VOICES;
const SILENCE: Block = [[0.0; 2]; BLOCK];

pub(crate) struct Mixer {
    rate: u32,
    /// Oldest first.
    channels: Vec<Channel>,
    volumes: [f32; 3],
    /// The master volume, on the way to its setting.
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
            volumes: [1.0; 3],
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
            Command::Start { voice, samples, settings, .. } => {
                self.make_room();
                self.channels.push(Channel::new(voice, samples, settings));
            }
            Command::Change { voice, settings } => {
                self.channels
                    .iter_mut()
                    .filter(|it| it.voice == voice)
                    .for_each(|it| it.settings = settings);
            }
            Command::Stop { voice, fade } => {
                self.channels.retain_mut(|it| it.voice != voice || it.stop(fade))
            }
            Command::StopAll => self.channels.retain_mut(|it| it.stop(0.0)),
            Command::Volume { bus, volume } => {
                self.volumes[bus as usize] = volume;
                if !self.channels.iter().any(Channel::begun) {
                    self.master = self.volumes[Bus::Master as usize];
                }
            }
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
        let master = glide(self.master, self.volumes[Bus::Master as usize]);
        self.ready = SILENCE;
        add(&mut self.ready, &block, [from * self.master; 2], [to * master; 2]);
        (self.master, self.ahead, self.given) = (master, Some(next), 0);
    }

    fn sum(&mut self) -> Block {
        let mut block = SILENCE;
        self.channels.retain_mut(|it| {
            it.mix(&mut block, self.rate, self.volumes[it.settings.bus as usize], &mut self.window)
        });
        block
    }
}
