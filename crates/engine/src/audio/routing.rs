//! The mixer's side of buses.
//!
//! A bus's volume goes into the gain of each of its voices, which makes its changes smooth. Only a
//! bus with a filter sums its voices apart, so the others cost next to nothing.

use std::f32::consts::SQRT_2;

use super::Bus;
use super::bus::BusState;
use super::channel::{BLOCK, Block, SILENCE, add, glide};
use super::filter::{Filter, Tuning};

/// The buses, by [`Bus::index`].
pub(super) struct Routing(Vec<Strip>);

struct Strip {
    state: BusState,
    players_volume: f32,
    /// Its volume times those of the buses above it.
    volume: f32,
    /// The bus into whose block its voices go: the nearest with a filter, or else the master.
    outlet: usize,
    block: Block,
    low_pass: Option<LowPass>,
}

impl Strip {
    fn new() -> Self {
        let state = BusState::new(Bus::MASTER);
        Self { state, players_volume: 1.0, volume: 1.0, outlet: 0, block: SILENCE, low_pass: None }
    }
}

impl Routing {
    pub fn new() -> Self {
        Self(Bus::BUILT_IN.map(|_| Strip::new()).into())
    }

    pub fn set_players_volume(&mut self, bus: Bus, volume: f32) {
        self.0[bus.index()].players_volume = volume;
    }

    /// With `at_once`, the filter does not glide to its cutoff.
    pub fn set(&mut self, bus: Bus, state: BusState, at_once: bool) {
        self.0.resize_with(self.0.len().max(bus.index() + 1), Strip::new);
        let strip = &mut self.0[bus.index()];
        strip.state = state;
        if at_once && state.muffling.value() > 0.0 {
            strip.low_pass.get_or_insert_default().muffling = state.muffling.value();
        }
    }

    pub fn begin_block(&mut self, rate: u32) {
        let seconds = BLOCK as f64 / f64::from(rate);
        for index in 0..self.0.len() {
            let (above, rest) = self.0.split_at_mut(index);
            let strip = &mut rest[0];
            let parent = above.get(strip.state.parent.index());
            strip.state.advance(seconds);
            strip.volume = strip.state.volume.value() * strip.players_volume;
            // However many buses amplify, the mixer's sums stay finite.
            strip.volume = (strip.volume * parent.map_or(1.0, |it| it.volume)).min(1e6);

            if strip.state.muffling.value() > 0.0 {
                strip.low_pass.get_or_insert_default();
            } else {
                strip.low_pass.take_if(|it| it.muffling == 0.0);
            }
            if strip.low_pass.is_some() {
                strip.outlet = index;
            } else {
                strip.outlet = parent.map_or(0, |it| it.outlet);
            }
        }
    }

    /// The block to which a voice on `bus` adds itself, and the volume at which it does.
    pub fn input(&mut self, bus: Bus) -> (&mut Block, f32) {
        let strip = self.0.get(bus.index()).unwrap_or(&self.0[0]);
        let volume = strip.volume * strip.state.duck.value();
        let outlet = strip.outlet;
        (&mut self.0[outlet].block, volume)
    }

    /// Runs the filters, children before parents, and gives the sum of everything.
    pub fn end_block(&mut self, rate: u32) -> Block {
        for index in (0..self.0.len()).rev() {
            let (above, rest) = self.0.split_at_mut(index);
            let strip = &mut rest[0];
            let Some(low_pass) = &mut strip.low_pass else { continue };
            low_pass.run(&mut strip.block, strip.state.muffling.value(), rate);
            if let Some(parent) = above.get(strip.state.parent.index()) {
                let outlet = parent.outlet;
                add(&mut above[outlet].block, &strip.block, [1.0; 2], [1.0; 2]);
                strip.block = SILENCE;
            }
        }
        std::mem::replace(&mut self.0[0].block, SILENCE)
    }
}

/// A Butterworth filter that can come, go and sweep without a click.
#[derive(Default)]
struct LowPass {
    /// Octaves, on the way to those of the bus.
    muffling: f32,
    sides: [Filter; 2],
}

impl LowPass {
    fn run(&mut self, block: &mut Block, muffling: f32, rate: u32) {
        /// Octaves a block. The whole range takes 50 ms at 48 kHz; a faster sweep is heard as a tick.
        const FASTEST: f32 = 0.25;
        let before = self.muffling;
        self.muffling = glide(before, muffling).clamp(before - FASTEST, before + FASTEST);
        let [from, to] = [before, self.muffling].map(|it| Tuning::gain(BusState::cutoff(it), rate));
        for (i, frame) in block.iter_mut().enumerate() {
            let along = i as f32 / BLOCK as f32;
            let tuning = Tuning::new(from + (to - from) * along, SQRT_2);
            // Over the first quarter of an octave, the filtered sound takes the place of the plain.
            let wet = (4.0 * (before + (self.muffling - before) * along)).min(1.0);
            for (sample, filter) in frame.iter_mut().zip(&mut self.sides) {
                // The tiny constant keeps a silent filter out of the slow subnormal numbers.
                let (low, _) = filter.step(*sample + 1e-20, tuning);
                *sample += (low - *sample) * wet;
            }
        }
    }
}
