//! Gamepads, through gilrs.

use crate::base::error::warn;
use crate::input::{Event, Key, PLAYERS, Queue, RIGHT_STICK, Rumble, STICK, TRIGGERS};
use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder, ff};

pub(super) struct Pads {
    gilrs: Gilrs,
    slots: PadSlots<GamepadId>,
    /// An effect plays for as long as it is held.
    rumbles: [Option<ff::Effect>; PLAYERS],
}

impl Pads {
    pub fn open(queue: &mut Queue) -> Option<Self> {
        // The stock filters would add a dead zone to the game's own.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        let gilrs =
            gilrs.inspect_err(|why| warn(format_args!("gamepads will not work: {why}"))).ok()?;
        let mut slots = PadSlots([None; PLAYERS]);
        for (id, _) in gilrs.gamepads() {
            slots.connect(id);
        }
        // The empty slots too, since a resumed run may have had pads in them.
        for (player, slot) in (0..).zip(slots.0) {
            queue.push(Event::Pad { player, connected: slot.is_some() });
        }
        Some(Self { gilrs, slots, rumbles: Default::default() })
    }

    pub fn poll(&mut self, queue: &mut Queue, focused: bool) {
        use gilrs::ev::filter::{Filter, axis_dpad_to_button};
        while let Some(event) =
            self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)
        {
            self.gilrs.update(&event);
            let translated = match event.event {
                EventType::Connected => self
                    .slots
                    .connect(event.id)
                    .map(|player| Event::Pad { player, connected: true }),
                EventType::Disconnected => self
                    .slots
                    .disconnect(event.id)
                    .map(|player| Event::Pad { player, connected: false }),
                // Unlike keys, a pad reports to every program, whichever has the focus.
                _ if !focused => None,
                other => self
                    .slots
                    .player(event.id)
                    .and_then(|player| translate(player, other, &self.gilrs.gamepad(event.id))),
            };
            if let Some(event) = translated {
                queue.push(event);
            }
        }
    }

    pub fn rumble(&mut self, &Rumble { player, strength, seconds }: &Rumble) {
        let Some(&Some((id, true))) = self.slots.0.get(player) else { return };
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        let length = ff::Ticks::from_ms((seconds.min(10.0) * 1e3) as u32);
        // gilrs plays on for two of its 50 ms ticks after `Repeat::For`, so those are made silent.
        let with_delay = ff::Ticks::from_ms(100);
        let scheduling = ff::Replay { play_for: length, with_delay, ..Default::default() };
        let mut builder = ff::EffectBuilder::new();
        for kind in
            [ff::BaseEffectType::Strong { magnitude }, ff::BaseEffectType::Weak { magnitude }]
        {
            builder.add_effect(ff::BaseEffect { kind, scheduling, ..Default::default() });
        }
        // Many pads cannot rumble, which is no fault.
        let effect =
            builder.repeat(ff::Repeat::For(length)).gamepads(&[id]).finish(&mut self.gilrs);
        self.rumbles[player] = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

/// Each player's pad, and whether it is plugged in. A pad that comes back gets its old place.
struct PadSlots<T>([Option<(T, bool)>; PLAYERS]);

impl<T: Copy + PartialEq> PadSlots<T> {
    fn player(&self, id: T) -> Option<u8> {
        self.0
            .iter()
            .position(|slot| slot.is_some_and(|slot| slot.0 == id))
            .map(|index| index as u8)
    }

    fn connect(&mut self, id: T) -> Option<u8> {
        let vacant = || {
            self.0.iter().position(|slot| slot.is_none_or(|slot| !slot.1)).map(|index| index as u8)
        };
        let player = self.player(id).or_else(vacant)?;
        self.0[usize::from(player)] = Some((id, true));
        Some(player)
    }

    fn disconnect(&mut self, id: T) -> Option<u8> {
        let player = self.player(id)?;
        self.0[usize::from(player)] = Some((id, false));
        Some(player)
    }
}

/// Whether the triggers are the two Z axes, as on an Xbox-like pad that gilrs has no mapping for.
/// A pad with no other right stick has that stick there.
fn has_z_triggers(pad: &Gamepad) -> bool {
    pad.button_code(Button::LeftTrigger2).is_none() && pad.axis_code(Axis::RightStickX).is_some()
}

fn translate(player: u8, event: EventType, pad: &Gamepad) -> Option<Event> {
    // An axis runs from -1 to 1, and a trigger from 0.
    let pull = |value: f32| (value + 1.0) / 2.0;
    let (channel, value) = match event {
        EventType::ButtonPressed(button, _) => {
            return key(button).map(|key| Event::Key { player, key, down: true });
        }
        EventType::ButtonReleased(button, _) => {
            return key(button).map(|key| Event::Key { player, key, down: false });
        }
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => (TRIGGERS, value),
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => (TRIGGERS + 1, value),
        EventType::AxisChanged(Axis::LeftZ, value, _) if has_z_triggers(pad) => {
            (TRIGGERS, pull(value))
        }
        EventType::AxisChanged(Axis::RightZ, value, _) if has_z_triggers(pad) => {
            (TRIGGERS + 1, pull(value))
        }
        // gilrs has y up, and we have it down.
        EventType::AxisChanged(Axis::LeftStickX, value, _) => (STICK, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => (STICK + 1, -value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => (RIGHT_STICK, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => (RIGHT_STICK + 1, -value),
        _ => return None,
    };
    Some(Event::analog(player, channel, value))
}

fn key(button: Button) -> Option<Key> {
    Some(match button {
        Button::South => Key::PadA,
        Button::East => Key::PadB,
        Button::West => Key::PadX,
        Button::North => Key::PadY,
        Button::LeftTrigger => Key::PadLeftBumper,
        Button::RightTrigger => Key::PadRightBumper,
        Button::Select => Key::PadBack,
        Button::Start => Key::PadStart,
        Button::LeftThumb => Key::PadLeftThumb,
        Button::RightThumb => Key::PadRightThumb,
        Button::DPadLeft => Key::PadLeft,
        Button::DPadRight => Key::PadRight,
        Button::DPadUp => Key::PadUp,
        Button::DPadDown => Key::PadDown,
        _ => return None,
    })
}

#[test]
fn a_pad_keeps_its_slot_while_others_come_and_go() {
    let mut slots = PadSlots([None; PLAYERS]);
    assert_eq!(
        ['a', 'b', 'a', 'c'].map(|pad| slots.connect(pad)),
        [Some(0), Some(1), Some(0), Some(2)]
    );
    assert_eq!(['a', 'b'].map(|pad| slots.disconnect(pad)), [Some(0), Some(1)]);
    assert_eq!(
        ['b', 'd', 'e', 'f'].map(|pad| slots.connect(pad)),
        [Some(1), Some(0), Some(3), None]
    );
}
