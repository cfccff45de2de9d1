use super::*;
use crate::driver::pacer::Pacer;
use glam::{Vec2, vec2};
use std::time::Duration;

#[derive(Default)]
struct Rig {
    queue: Queue,
    input: Input,
}

impl Rig {
    fn key(&mut self, key: Key, down: bool) -> &mut Self {
        self.send(Event::Key { player: 0, key, down })
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.queue.push(event);
        self
    }

    fn tick(&mut self) -> &Input {
        let mut events = Vec::new();
        self.queue.take(&mut events);
        self.input.advance(&events);
        &self.input
    }

    /// Presses and releases of `key` in the next `ticks` ticks.
    fn count(&mut self, key: Key, ticks: u32) -> (u32, u32) {
        (0..ticks).fold((0, 0), |(down, up), _| {
            let input = self.tick();
            (down + u32::from(input.pressed(key)), up + u32::from(input.released(key)))
        })
    }

    fn bind(&mut self, name: &str, keys: &[Key]) {
        self.input.actions.bind(name, keys, keys.into());
    }
}

#[test]
fn every_tap_within_a_frame_gets_a_tick_of_its_own() {
    let mut rig = Rig::default();
    for _ in 0..3 {
        rig.key(Key::Z, true).key(Key::Z, false);
    }
    assert!(rig.tick().held(Key::Z));
    assert_eq!(rig.count(Key::Z, 9), (2, 2));
}

#[test]
fn key_repeat_is_one_press() {
    let mut rig = Rig::default();
    assert_eq!(rig.key(Key::Z, true).count(Key::Z, 3), (1, 0));
    assert_eq!(rig.key(Key::Z, true).key(Key::Z, true).count(Key::Z, 3), (0, 0));
    assert_eq!(rig.key(Key::Z, false).count(Key::Z, 3), (0, 1));
}

#[test]
fn losing_focus_releases_everything() {
    let mut rig = Rig::default();
    rig.key(Key::W, true).send(Event::analog(0, STICK, 1.0)).tick();
    let input = rig.send(Event::Focus(false)).tick();
    assert!(input.released(Key::W) && input.released(Key::StickRight));
    assert_eq!(input.direction(), Vec2::ZERO);
    assert_eq!(rig.send(Event::Focus(true)).key(Key::W, false).count(Key::W, 3), (0, 0));
}

#[test]
fn unplugging_a_pad_leaves_it_neutral_and_the_keyboard_alone() {
    let mut rig = Rig::default();
    rig.send(Event::Pad { player: 0, connected: true })
        .key(Key::Space, true)
        .key(Key::PadA, true)
        .tick();
    let input = rig.send(Event::Pad { player: 0, connected: false }).tick();
    assert!(input.unplugged() && input.released(Key::PadA) && input.held(Key::Space));
    assert_eq!(input.device(), Device::Keyboard);
}

#[test]
fn a_click_is_seen_where_it_happened() {
    let mut rig = Rig::default();
    rig.send(Event::Pointer(Vec2::ONE)).key(Key::MouseLeft, true).send(Event::Pointer(Vec2::ZERO));
    assert_eq!(rig.tick().pointer(), Vec2::ONE);
    assert_eq!(rig.tick().motion(), Vec2::NEG_ONE);
}

#[test]
fn repeat_counts_ticks() {
    let mut rig = Rig::default();
    rig.key(Key::Left, true);
    let fired: Vec<_> = (0..16).filter(|_| rig.tick().repeated(Key::Left, 10, 2)).collect();
    assert_eq!(fired, [0, 10, 12, 14]);
}

#[test]
fn the_dead_zone_is_round_and_keeps_the_angle() {
    let mut rig = Rig::default();
    let mut lean = |to: Vec2| {
        rig.send(Event::analog(0, STICK, to.x))
            .send(Event::analog(0, STICK + 1, to.y))
            .tick()
            .direction()
    };
    assert_eq!(lean(vec2(0.13, 0.13)), Vec2::ZERO);
    let out = lean(vec2(0.98, 0.1));
    assert!((out.y / out.x - 0.102).abs() < 0.01 && out.length() > 0.97, "{out}");
}

#[test]
fn actions_and_axes_tell_players_apart() {
    let mut rig = Rig::default();
    rig.bind("left", &[Key::A, Key::StickLeft]);
    rig.bind("right", &[Key::D, Key::StickRight]);
    rig.input.actions.bind_axis(["steer", "left", "right"]);
    let input = rig.key(Key::D, true).send(Event::analog(2, STICK, -1.0)).tick();
    assert_eq!([0, 1, 2].map(|p| input.value(Player(p, "steer"))), [1.0, 0.0, -1.0]);
    assert!(input.pressed("left") && !input.pressed(Player(0, "left")));
}

#[test]
fn labels_follow_the_layout_and_the_device() {
    let mut rig = Rig::default();
    rig.bind("up", &[Key::W, Key::PadUp]);
    let input = rig.send(Event::Label(Key::W, 'Z')).key(Key::W, true).send(Event::Text('z')).tick();
    assert_eq!((input.pressed("up"), input.text(), input.label("up")), (true, "z", "Z"));
    assert_eq!(rig.key(Key::PadA, true).tick().label("up"), "D-pad up");
}

#[test]
fn rebinding_to_a_taken_key_swaps() {
    let mut rig = Rig::default();
    rig.bind("jump", &[Key::Z, Key::PadA]);
    rig.bind("fire", &[Key::X, Key::PadB]);
    rig.input.actions.rebind("jump", Key::X);
    assert_eq!(rig.input.actions.keys("jump"), [Key::X, Key::PadA]);
    assert_eq!(rig.input.actions.keys("fire"), [Key::PadB, Key::Z]);
}

#[test]
fn a_stick_counts_again_when_it_leans_as_it_did_before_the_focus_left() {
    let (mut rig, lean) = (Rig::default(), Event::analog(0, STICK, 1.0));
    rig.send(lean.clone()).send(Event::Focus(false)).send(Event::Focus(true)).tick();
    rig.queue.resync();
    assert_eq!(rig.tick().direction(), Vec2::ZERO);
    assert_eq!(rig.send(lean).tick().direction(), Vec2::X);
}

#[test]
fn a_tap_is_one_press_and_one_release_at_any_frame_rate() {
    for (hertz, frames_down) in [(20, 0), (20, 1), (60, 1), (240, 0), (240, 1), (240, 9)] {
        let (mut rig, mut pacer, mut seen) = (Rig::default(), Pacer::new(60), (0, 0));
        for frame in 0..hertz {
            rig.key(Key::A, (3..=3 + frames_down).contains(&frame));
            rig.key(Key::A, (3..3 + frames_down).contains(&frame));
            let (down, up) = rig.count(Key::A, pacer.advance(Duration::from_secs(1) / hertz, 1.0));
            seen = (seen.0 + down, seen.1 + up);
        }
        assert_eq!(seen, (1, 1), "{hertz} Hz, down for {frames_down} frames");
    }
}

#[test]
fn an_axis_is_down_while_either_of_its_actions_is() {
    let mut rig = Rig::default();
    rig.bind("left", &[Key::A]);
    rig.bind("right", &[Key::D]);
    rig.input.actions.bind_axis(["run", "left", "right"]);
    let state = |input: &Input| [input.pressed("run"), input.held("run"), input.released("run")];
    assert_eq!(state(rig.tick()), [false, false, false]);
    assert_eq!(state(rig.key(Key::A, true).tick()), [true, true, false]);
    assert_eq!(state(rig.key(Key::D, true).key(Key::A, false).tick()), [true, true, false]);
    assert_eq!(state(rig.tick()), [false, true, false]);
    assert!(!rig.input.held(Player(1, "run")));
    assert_eq!(state(rig.key(Key::D, false).tick()), [false, false, true]);
    assert_eq!(rig.input.label("run"), "D");

    // An action of the same name goes first.
    rig.bind("run", &[Key::ShiftLeft]);
    assert_eq!(state(rig.key(Key::A, true).tick()), [false, false, false]);
}

#[test]
fn nothing_hovers_once_the_mouse_has_left_or_the_finger_has_lifted() {
    let mut rig = Rig::default();
    let place = vec2(50.0, 60.0);
    assert_eq!(rig.send(Event::View(Vec2::splat(200.0))).tick().hover(), None);
    assert_eq!(rig.send(Event::Pointer(place)).tick().hover(), Some(place));
    let input = rig.send(Event::PointerLeft).tick();
    assert_eq!((input.hover(), input.pointer()), (None, place));
    assert_eq!(rig.send(Event::Pointer(place)).tick().hover(), Some(place));
    assert_eq!(rig.send(Event::Pointer(-place)).tick().hover(), None);

    let finger = |phase| Event::Touch { finger: 0, phase, position: place };
    assert_eq!(rig.send(finger(TouchPhase::Down)).tick().hover(), Some(place));
    assert_eq!(rig.send(finger(TouchPhase::Up)).tick().hover(), None);
    rig.send(finger(TouchPhase::Down)).tick();
    assert_eq!(rig.send(Event::Focus(false)).tick().hover(), None);
}

#[test]
fn after_a_rewind_the_mouse_hovers_only_if_it_is_in_the_window_now() {
    let mut rig = Rig::default();
    let place = vec2(50.0, 60.0);
    let hovering = rig.send(Event::View(Vec2::splat(200.0))).send(Event::Pointer(place)).tick();
    let hovering = hovering.clone();
    let away = rig.send(Event::PointerLeft).tick().clone();

    rig.input = hovering;
    rig.queue.resync();
    assert_eq!(rig.tick().hover(), None);

    rig.send(Event::Pointer(place)).tick();
    rig.input = away;
    rig.queue.resync();
    assert_eq!(rig.tick().hover(), Some(place));
}

#[test]
fn a_label_for_nobody_names_a_key_that_works_on_a_split_keyboard() {
    let mut rig = Rig::default();
    rig.bind("light", &[Key::F]);
    rig.bind("heavy", &[Key::G]);
    rig.input.assign(1, &[Controller::RightKeys]);
    rig.input.actions.rebind_on(Controller::LeftKeys, "light", Key::G);
    assert_eq!(rig.input.label("light"), "G");
    for last_used in [Key::PadA, Key::L, Key::G] {
        assert_eq!(rig.key(last_used, true).tick().label("light"), "G");
    }
    assert!(rig.input.held("light"));
    rig.input.reset_players();
    assert_eq!(rig.input.label("light"), "F");
}

#[test]
fn reserved_keys_stay_with_their_actions() {
    use Key::{PadLeft, PadStart, PadX, StickLeft};
    for pad in [None, Some(Controller::Pad(1))] {
        let mut rig = Rig::default();
        rig.bind("left", &[StickLeft, PadLeft]);
        rig.bind("fire", &[PadX]);
        rig.bind("pause", &[PadStart]);
        let actions = &mut rig.input.actions;
        actions.reserved = vec![StickLeft, PadStart];
        for (action, key) in [("left", PadX), ("fire", PadStart)] {
            match pad {
                Some(pad) => actions.rebind_on(pad, action, key),
                None => actions.rebind(action, key),
            }
        }
        let keys = |name| actions.get(name).keys_on(Controller::Pad(1));
        assert_eq!(keys("left"), [PadX, StickLeft]);
        assert_eq!(keys("fire"), [PadLeft]);
        assert_eq!(keys("pause"), [PadStart]);
    }
}
