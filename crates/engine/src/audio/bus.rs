//! The game's side of buses: their tree, their settings, and which of them are ducked. To *duck* a
//! bus is to turn it down while another one sounds, as music makes way for speech.
//!
//! [`Buses::end_tick`] sends each bus that has changed to the mixer, whose side is `routing.rs`.

use super::control::LONGEST_FADE;

use super::{Audio, Command, within};
use crate::base::error::{Error, Result};

/// The most buses, counting the three that are built in.
const MAX_BUSES: usize = 64;
/// Hertz. A filter with a cutoff this high is switched off.
const OPEN: f32 = 20_000.0;
/// Seconds in which a bus ducks: soon enough to clear the first word of a line.
const DUCK_ATTACK: f32 = 0.08;
/// Seconds in which it comes back: slowly enough not to swell between two lines.
const DUCK_RELEASE: f32 = 0.5;

/// A group of voices that share a volume, a low-pass filter, ducking and a pause.
///
/// Each bus plays into a parent, and so obeys the player's volume for that parent.
///
/// ```
/// # use engine::prelude::*;
/// use engine::Bus;
///
/// # fn f(cx: &mut Context, line: Sound, under_water: bool) -> Result<()> {
/// let speech = cx.audio.add_bus("speech", Bus::EFFECTS)?;
/// cx.audio.bus(Bus::MUSIC).duck(speech, 0.3);
/// cx.audio.play(line).bus(speech);
/// cx.audio.bus(Bus::MASTER).fade(0.3).low_pass(if under_water { 600.0 } else { f32::INFINITY });
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Bus(Which);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Which {
    Master,
    Music,
    Effects,
    Added(u8),
}

impl Bus {
    /// Everything.
    pub const MASTER: Self = Self(Which::Master);
    /// Where [`Audio::music`] plays. It obeys `cx.settings.music`.
    pub const MUSIC: Self = Self(Which::Music);
    /// Where [`Audio::play`] plays. It obeys `cx.settings.effects`.
    pub const EFFECTS: Self = Self(Which::Effects);

    pub(super) const BUILT_IN: [Self; 3] = [Self::MASTER, Self::MUSIC, Self::EFFECTS];

    /// A parent's index is lower than its children's.
    pub(super) fn index(self) -> usize {
        match self.0 {
            Which::Master => 0,
            Which::Music => 1,
            Which::Effects => 2,
            Which::Added(index) => index.into(),
        }
    }

    fn at(index: usize) -> Self {
        Self::BUILT_IN.get(index).copied().unwrap_or(Self(Which::Added(index as u8)))
    }
}

/// The options of a bus, from [`Audio::bus`]. They hold until they are set again, and may be set on
/// every tick.
pub struct BusControl<'a> {
    pub(super) audio: &'a mut Audio,
    pub(super) bus: Bus,
}

impl BusControl<'_> {
    /// Multiplies the amplitude, by 0 to 16, on top of the player's volumes. The default is 1.
    pub fn volume(self, volume: f32) -> Self {
        self.edit(|it| it.volume = within(volume, 0.0, 16.0, it.volume))
    }

    /// Muffles what is above a frequency, by 12 dB an octave. The lowest is 20 Hz. At 20,000 or
    /// more, such as `f32::INFINITY`, there is no filter.
    pub fn low_pass(self, hertz: f32) -> Self {
        self.edit(|it| it.cutoff = within(hertz, 20.0, OPEN, it.cutoff))
    }

    /// How long changes of `volume` and `low_pass` take, from this tick on. The default is 0, which
    /// is as fast as they can be without a click.
    pub fn fade(self, seconds: f32) -> Self {
        self.edit(|it| it.fade = within(seconds, 0.0, LONGEST_FADE, it.fade))
    }

    /// Turns this bus down to `volume`, from 0 to 1, while any voice plays on `trigger`. A volume of
    /// 1 ends the rule. Where several rules apply, the lowest volume counts.
    ///
    /// If one of the two buses is inside the other, the inner one is left out of the outer: speech
    /// can duck all other effects.
    pub fn duck(self, trigger: Bus, volume: f32) -> Self {
        if volume.is_nan() {
            return self;
        }
        self.edit(|it| {
            it.ducks.retain(|(other, _)| *other != trigger);
            if volume < 1.0 {
                it.ducks.push((trigger, volume.max(0.0)));
            }
        })
    }

    /// Holds every voice on this bus and on those inside it, also voices that start later.
    pub fn paused(self, paused: bool) -> Self {
        let this = self.edit(|it| it.paused = paused);
        this.audio.follow_pauses();
        this
    }

    fn edit(self, edit: impl FnOnce(&mut Node)) -> Self {
        if let Some(node) = self.audio.buses.0.get_mut(self.bus.index()) {
            edit(node);
        }
        self
    }
}

/// All that a mixer knows of a bus.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BusState {
    pub(super) parent: Bus,
    pub(super) volume: Ramp,
    /// Octaves from [`OPEN`] down to the cutoff, so that a sweep sounds even. 0 is no filter.
    pub(super) muffling: Ramp,
    /// The volume that ducking leaves to this bus's own voices. Its children do not inherit it,
    /// since a rule may spare them.
    pub(super) duck: Ramp,
}

impl BusState {
    pub(super) fn new(parent: Bus) -> Self {
        Self { parent, volume: Ramp::new(1.0), muffling: Ramp::new(0.0), duck: Ramp::new(1.0) }
    }

    /// The cutoff in hertz for some octaves of `muffling`.
    pub(super) fn cutoff(muffling: f32) -> f32 {
        OPEN * libm::exp2f(-muffling)
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.volume.advance(seconds);
        self.muffling.advance(seconds);
        self.duck.advance(seconds);
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Node {
    name: String,
    volume: f32,
    cutoff: f32,
    fade: f32,
    paused: bool,
    /// The buses that duck this one, each with the volume to which it ducks this bus.
    ducks: Vec<(Bus, f32)>,
    /// A bus starts with the settings of its first tick, and does not fade to them.
    is_new: bool,
    state: BusState,
}

impl Node {
    fn new(name: &str, parent: Bus) -> Self {
        Self {
            name: name.into(),
            volume: 1.0,
            cutoff: OPEN,
            fade: 0.0,
            paused: false,
            ducks: Vec::new(),
            is_new: true,
            state: BusState::new(parent),
        }
    }
}

/// The tree of buses, by [`Bus::index`].
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Buses(Vec<Node>);

impl Buses {
    pub fn new() -> Self {
        Self(Bus::BUILT_IN.map(|_| Node::new("", Bus::MASTER)).into())
    }

    pub fn add(&mut self, name: &str, parent: Bus) -> Result<Bus> {
        let mut added = self.0.iter().enumerate().skip(Bus::BUILT_IN.len());
        if let Some((index, node)) = added.find(|(_, node)| node.name == name) {
            if node.state.parent != parent {
                return Err(Error::new(format!(
                    "there is a bus `{name}` with another parent; give this one another name"
                )));
            }
            return Ok(Bus::at(index));
        }
        if !self.has(parent) {
            return Err(Error::new(format!("the parent of the bus `{name}` is not of this run")));
        }
        if self.0.len() == MAX_BUSES {
            return Err(Error::new(format!(
                "the bus `{name}` is over the limit of {MAX_BUSES} buses; let sounds share a bus"
            )));
        }
        self.0.push(Node::new(name, parent));
        Ok(Bus::at(self.0.len() - 1))
    }

    pub fn has(&self, bus: Bus) -> bool {
        bus.index() < self.0.len()
    }

    pub fn is_paused(&self, bus: Bus) -> bool {
        self.path(bus).any(|index| self.0[index].paused)
    }

    /// Starts the fades that this tick has asked for, tells the mixer, and lets `seconds` pass.
    /// `sounding` has the bus of each voice that is not paused.
    pub fn end_tick(
        &mut self,
        sounding: impl Iterator<Item = Bus> + Clone,
        seconds: f64,
        commands: &mut Vec<Command>,
    ) {
        let ducked = self.ducked_volumes(sounding);
        for (index, node) in self.0.iter_mut().enumerate() {
            let before = node.state;
            let is_new = std::mem::take(&mut node.is_new);
            let fade = if is_new { 0.0 } else { node.fade };
            node.state.volume.aim(node.volume, fade);
            node.state.muffling.aim(libm::log2f(OPEN / node.cutoff), fade);
            let is_falling = ducked[index] < node.state.duck.value();
            node.state.duck.aim(ducked[index], if is_falling { DUCK_ATTACK } else { DUCK_RELEASE });

            // A mixer has the built-in buses from the start.
            if node.state != before || is_new && index >= Bus::BUILT_IN.len() {
                commands.push(Command::Bus { bus: Bus::at(index), state: node.state });
            }
            node.state.advance(seconds);
        }
    }

    /// The commands that give a mixer every bus as it is now.
    pub fn restate(&self) -> impl Iterator<Item = Command> {
        let nodes = self.0.iter().enumerate();
        nodes.map(|(index, node)| Command::Bus { bus: Bus::at(index), state: node.state })
    }

    /// Takes the buses of a checkpoint, and keeps any more that a newer build's `load` has added.
    #[cfg(feature = "serde")]
    pub fn restore(&mut self, saved: Self) {
        let loaded = std::mem::replace(self, saved);
        for node in loaded.0.iter().skip(Bus::BUILT_IN.len()) {
            let parent = &loaded.0[node.state.parent.index()];
            // A bus of the game's own may have another index in the checkpoint, so it goes by name.
            let mut new_parent = node.state.parent;
            if new_parent.index() >= Bus::BUILT_IN.len()
                && let Some(index) = self.0.iter().rposition(|it| it.name == parent.name)
            {
                new_parent = Bus::at(index);
            }
            _ = self.add(&node.name, new_parent);
        }
    }

    /// For each bus, the volume that the ducking rules now leave to its voices.
    fn ducked_volumes(&self, sounding: impl Iterator<Item = Bus> + Clone) -> [f32; MAX_BUSES] {
        let mut volumes = [1.0_f32; MAX_BUSES];
        for (index, node) in self.0.iter().enumerate() {
            let ducked = Bus::at(index);
            for &(trigger, volume) in &node.ducks {
                // A trigger that lies inside the ducked bus must not turn itself down.
                let is_spared =
                    |bus| self.is_inside(bus, trigger) && self.is_inside(trigger, ducked);
                let is_ducked = |bus| self.is_inside(bus, ducked) && !is_spared(bus);
                // Nor does a ducked voice trigger the rule, if its bus lies inside the trigger.
                let triggers = |bus| self.is_inside(bus, trigger) && !is_ducked(bus);
                if !sounding.clone().any(triggers) {
                    continue;
                }
                for (index, lowest) in volumes[..self.0.len()].iter_mut().enumerate() {
                    if is_ducked(Bus::at(index)) {
                        *lowest = lowest.min(volume);
                    }
                }
            }
        }
        volumes
    }

    /// A bus counts as inside itself.
    fn is_inside(&self, bus: Bus, outer: Bus) -> bool {
        self.path(bus).any(|index| index == outer.index())
    }

    /// The indices from `bus` up to the master.
    fn path(&self, bus: Bus) -> impl Iterator<Item = usize> {
        let first = if self.has(bus) { Some(bus.index()) } else { None };
        std::iter::successors(first, |&index| {
            // The master is its own parent, and every other bus comes after its parent.
            let parent = self.0[index].state.parent.index();
            if parent < index { Some(parent) } else { None }
        })
    }
}

/// A number that moves to a target in a straight line. The game advances its copy by ticks and a
/// mixer its own by blocks, so one command serves for a whole fade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ramp {
    /// A long fade's steps are too small for `f32`.
    value: f64,
    target: f32,
    seconds_left: f64,
}

impl Ramp {
    pub fn new(value: f32) -> Self {
        Self { value: value.into(), target: value, seconds_left: 0.0 }
    }

    pub fn value(&self) -> f32 {
        self.value as f32
    }

    /// Sets out for `target`, unless it is bound there already.
    pub fn aim(&mut self, target: f32, seconds: f32) {
        if target != self.target {
            self.target = target;
            self.seconds_left = seconds.into();
            self.advance(0.0);
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        if seconds >= self.seconds_left {
            *self = Self::new(self.target);
        } else {
            self.value += (f64::from(self.target) - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        }
    }
}
