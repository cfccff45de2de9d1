//! The mixer's side of buses.
//!
//! A bus's volume goes into the gain of each of its voices, which makes its changes smooth. Only a
//! bus with a filter sums its voices apart, so the others cost next to nothing.

use super::Bus;
use super::bus::BusState;
use super::channel::{BLOCK, Block, SILENCE, add, glide};
use super::filter::{BUTTERWORTH, Coefficients, Filter};

/// The buses, by [`Bus::index`].
pub(super) struct Routing(Vec<MixerBus>);

struct MixerBus {
    state: BusState,
    /// What the player has chosen in the settings. Only a built-in bus has one.
    players_volume: f32,
    /// Its volume times those of the buses above it.
    volume: f32,
    /// The bus into whose block its voices go: the nearest with a filter, or else the master.
    outlet: usize,
    /// The sum of this block so far, if it is an outlet.
    block: Block,
    low_pass: Option<LowPass>,
}

impl MixerBus {
    fn new() -> Self {
        let state = BusState::new(Bus::MASTER);
        Self { state, players_volume: 1.0, volume: 1.0, outlet: 0, block: SILENCE, low_pass: None }
    }
}

impl Routing {
    pub fn new() -> Self {
        Self(Bus::BUILT_IN.map(|_| MixerBus::new()).into())
    }

    pub fn set_players_volume(&mut self, bus: Bus, volume: f32) {
        self.0[bus.index()].players_volume = volume;
    }

    /// With `at_once`, the filter does not glide to its cutoff.
    pub fn set(&mut self, bus: Bus, state: BusState, at_once: bool) {
        self.0.resize_with(self.0.len().max(bus.index() + 1), MixerBus::new);
        let mixer_bus = &mut self.0[bus.index()];
        mixer_bus.state = state;
        if at_once && state.muffling.value() > 0.0 {
            mixer_bus.low_pass.get_or_insert_default().muffling = state.muffling.value();
        }
    }

    /// Moves the fades on, and finds each bus's volume and outlet, parents before children.
    pub fn begin_block(&mut self, rate: u32) {
        let seconds = BLOCK as f64 / f64::from(rate);
        for index in 0..self.0.len() {
            let (above, rest) = self.0.split_at_mut(index);
            let mixer_bus = &mut rest[0];
            let parent = above.get(mixer_bus.state.parent.index());
            mixer_bus.state.advance(seconds);
            mixer_bus.volume = mixer_bus.state.volume.value() * mixer_bus.players_volume;
            // However many buses amplify, the mixer's sums stay finite.
            mixer_bus.volume = (mixer_bus.volume * parent.map_or(1.0, |it| it.volume)).min(1e6);

            if mixer_bus.state.muffling.value() > 0.0 {
                mixer_bus.low_pass.get_or_insert_default();
            } else if mixer_bus.low_pass.as_ref().is_some_and(|it| it.muffling == 0.0) {
                // A filter leaves only when it has glided fully open.
                mixer_bus.low_pass = None;
            }
            if mixer_bus.low_pass.is_some() {
                mixer_bus.outlet = index;
            } else {
                mixer_bus.outlet = parent.map_or(0, |it| it.outlet);
            }
        }
    }

    /// The block to which a voice on `bus` adds itself, and the volume at which it does.
    pub fn input(&mut self, bus: Bus) -> (&mut Block, f32) {
        let mixer_bus = self.0.get(bus.index()).unwrap_or(&self.0[0]);
        let volume = mixer_bus.volume * mixer_bus.state.duck.value();
        let outlet = mixer_bus.outlet;
        (&mut self.0[outlet].block, volume)
    }

    /// Runs the filters, children before parents, and gives the sum of everything.
    pub fn end_block(&mut self, rate: u32) -> Block {
        for index in (0..self.0.len()).rev() {
            let (above, rest) = self.0.split_at_mut(index);
            let mixer_bus = &mut rest[0];
            let Some(low_pass) = &mut mixer_bus.low_pass else { continue };
            low_pass.run(&mut mixer_bus.block, mixer_bus.state.muffling.value(), rate);
            if let Some(parent) = above.get(mixer_bus.state.parent.index()) {
                let outlet = parent.outlet;
                add(&mut above[outlet].block, &mixer_bus.block, [1.0; 2], [1.0; 2]);
                mixer_bus.block = SILENCE;
            }
        }
        std::mem::replace(&mut self.0[0].block, SILENCE)
    }
}

/// A Butterworth filter that can come, go and sweep without a click.
#[derive(Default)]
struct LowPass {
    /// How many octaves the cutoff is below fully open. It glides towards the bus's setting.
    muffling: f32,
    sides: [Filter; 2],
}

impl LowPass {
    fn run(&mut self, block: &mut Block, muffling: f32, rate: u32) {
        /// Octaves a block. The whole range takes 50 ms at 48 kHz; a faster sweep is heard as a tick.
        const FASTEST: f32 = 0.25;
        let before = self.muffling;
        self.muffling = glide(before, muffling).clamp(before - FASTEST, before + FASTEST);
        // A tangent for each frame would be slow, so the gain moves in a straight line between two.
        let [from, to] =
            [before, self.muffling].map(|it| Coefficients::gain(BusState::cutoff(it), rate));
        for (i, frame) in block.iter_mut().enumerate() {
            let along = i as f32 / BLOCK as f32;
            let coefficients = Coefficients::new(from + (to - from) * along, BUTTERWORTH);
            // Over the first quarter of an octave, the filtered sound takes the place of the plain.
            let wet = (4.0 * (before + (self.muffling - before) * along)).min(1.0);
            for (sample, filter) in frame.iter_mut().zip(&mut self.sides) {
                // In silence the filter's state would decay into subnormal numbers, on which many
                // CPUs are very slow. The tiny constant keeps it above them.
                let (low, _) = filter.step(*sample + 1e-20, coefficients);
                *sample += (low - *sample) * wet;
            }
        }
    }
}
