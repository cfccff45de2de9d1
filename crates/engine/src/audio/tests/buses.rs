//! Buses and places.

use super::*;
use crate::audio::{Bus, Listener};
use glam::{Vec2, Vec3, vec2};

/// The height of some frequencies over the next tenth of a second, in percent of a `sine`'s.
fn levels<const N: usize>(rig: &mut Rig, frequencies: [u32; N]) -> [u32; N] {
    let heard = rig.listen(6);
    frequencies.map(|it| (level(&heard, 0, it.into(), RATE) * 200.0).round() as u32)
}

#[test]
fn volumes_multiply_up_the_tree_and_a_new_bus_does_not_fade() {
    let mut rig = Rig::new();
    let outer = rig.audio.add_bus("outer", Bus::MUSIC).unwrap();
    let inner = rig.audio.add_bus("inner", outer).unwrap();
    for (frequency, bus) in [(200, inner), (400, outer), (600, Bus::EFFECTS)] {
        let tone = rig.audio.add(sine(RATE, frequency));
        rig.audio.play(tone).looping().bus(bus);
    }
    rig.audio.bus(inner).volume(0.5).fade(5.0);
    rig.audio.bus(outer).volume(0.8);
    rig.audio.set_volume(Bus::MUSIC, 0.5);
    rig.audio.stop_music(0.0);
    assert_eq!(levels(&mut rig, [200, 400, 600]), [20, 40, 100]);

    // Asking again on every tick does not hold a fade up.
    for _ in 0..27 {
        rig.audio.bus(outer).volume(0.0).fade(1.0);
        rig.listen(1);
    }
    assert_eq!(levels(&mut rig, [200, 400, 600]), [10, 20, 100]);
}

#[test]
fn a_name_gives_one_bus_and_the_limit_an_error() {
    let mut audio = Audio::new(60);
    let bus = audio.add_bus("", Bus::EFFECTS).unwrap();
    assert_eq!(audio.add_bus("", Bus::EFFECTS), Ok(bus));
    assert!(audio.add_bus("", Bus::MUSIC).unwrap_err().to_string().contains("another parent"));
    let last = (0..60).fold(bus, |parent, i| audio.add_bus(&i.to_string(), parent).unwrap());
    assert!(audio.add_bus("more", bus).unwrap_err().to_string().contains("limit of 64"));

    let mut other = Rig::new();
    let tone = other.audio.add(sine(RATE, 200));
    other.audio.play(tone).bus(last);
    other.audio.bus(last).volume(0.0).paused(true);
    other.audio.bus(Bus::EFFECTS).duck(last, 0.0);
    assert_eq!(levels(&mut other, [200]), [100]);
}

#[test]
fn a_low_pass_muffles_its_bus_alone_and_comes_and_goes_cleanly() {
    let mut rig = Rig::new();
    let cave = rig.audio.add_bus("cave", Bus::EFFECTS).unwrap();
    for (frequency, bus) in [(100, cave), (500, cave), (2000, cave), (3000, Bus::MUSIC)] {
        let tone = rig.audio.add(sine(RATE, frequency));
        rig.audio.play(tone).looping().volume(0.4).bus(bus);
    }
    let mut plain = Rig { audio: rig.audio.clone(), mixer: Mixer::new(RATE) };
    let mut after = |bus, hertz| {
        rig.audio.bus(bus).low_pass(hertz);
        rig.listen(6);
        levels(&mut rig, [100, 500, 2000, 3000])
    };
    assert_eq!(after(cave, 500.0), [40, 28, 2, 40]);
    assert_eq!(after(Bus::EFFECTS, 500.0), [40, 20, 0, 40]);
    assert_eq!(after(Bus::MASTER, 3000.0), [40, 20, 0, 28]);
    for bus in [cave, Bus::EFFECTS, Bus::MASTER] {
        after(bus, f32::INFINITY);
    }
    plain.listen(72);
    assert!(rig.listen(2) == plain.listen(2));
}

#[test]
fn no_change_to_a_bus_clicks() {
    for rate in [16_000, RATE] {
        let mut rig = Rig { audio: Audio::new(60), mixer: Mixer::new(rate) };
        let other = rig.audio.add_bus("other", Bus::EFFECTS).unwrap();
        let hum = rig.audio.add(sine(RATE, 70));
        let voice = rig.audio.music(hum).voice();
        let mut heard = rig.listen(3);
        let steady = jump(&heard);
        for change in 0..8 {
            match change {
                0 => _ = rig.audio.bus(Bus::MUSIC).low_pass(20.0),
                1 => _ = rig.audio.bus(Bus::MUSIC).low_pass(f32::INFINITY),
                2 => _ = rig.audio.bus(Bus::MUSIC).volume(0.0),
                3 => _ = rig.audio.bus(Bus::MUSIC).volume(1.0).duck(other, 0.0),
                4 => _ = rig.audio.play(hum).volume(0.0).bus(other),
                5 => _ = rig.audio.bus(other).low_pass(100.0),
                6 => _ = rig.audio.change(voice).bus(other),
                _ => _ = rig.audio.bus(other).paused(true),
            }
            heard.extend(rig.listen(5));
            assert!(jump(&heard) < 1.5 * steady, "change {change}: {}", jump(&heard) / steady);
        }
    }
}

#[test]
fn ducking_lasts_while_the_trigger_sounds_and_spares_the_trigger() {
    let mut rig = Rig::new();
    let speech = rig.audio.add_bus("speech", Bus::EFFECTS).unwrap();
    let wind = rig.audio.add_bus("wind", Bus::EFFECTS).unwrap();
    let [theme, gust, line, hit] = [200, 400, 600, 800].map(|it| rig.audio.add(sine(RATE, it)));
    rig.audio.music(theme).volume(0.5);
    rig.audio.play(gust).volume(0.5).looping().bus(wind);
    rig.audio.bus(Bus::MASTER).duck(speech, 0.4);
    rig.audio.bus(wind).duck(Bus::EFFECTS, 0.6);
    let after = |rig: &mut Rig, ticks| {
        rig.listen(ticks);
        levels(rig, [200, 400, 600])
    };
    assert_eq!(after(&mut rig, 10), [50, 50, 0]);
    let voice = rig.audio.play(line).volume(0.5).bus(speech).voice();
    assert_eq!(after(&mut rig, 7), [20, 20, 50]);
    rig.audio.pause(voice);
    assert_eq!(after(&mut rig, 12), [35, 35, 0]);
    assert_eq!(after(&mut rig, 14), [50, 50, 0]);
    rig.audio.play(hit).volume(0.5);
    assert_eq!(after(&mut rig, 7), [50, 30, 0]);
}

/// The left and right gains of a voice at `place`, in percent.
fn heard_at(listeners: &[Listener], place: Vec3, reach: f32) -> [u32; 2] {
    let mut rig = Rig::new();
    let flat = rig.audio.add(Samples::new(RATE, 1, vec![0.5; 100]));
    rig.audio.play(flat).at_3d(place).reach(reach);
    rig.audio.listen(listeners.iter().copied());
    rig.listen(1)[0].map(|side| (side * 200.0).round() as u32)
}

#[test]
fn a_place_sets_volume_and_pan_from_the_first_frame() {
    let one = [Listener::new(vec2(1000.0, 0.0)).range(30.0, 130.0)];
    let at = |x, y| heard_at(&one, Vec3::new(x, y, 0.0), 1.0);
    assert_eq!(at(1000.0, 0.0), [100, 100]);
    assert_eq!(at(1000.0, 80.0), [25, 25]);
    assert_eq!(at(1040.0, 0.0), [16, 81]);
    assert_eq!(at(960.0, 0.0), [81, 16]);
    assert_eq!(at(1000.0, -130.0), [0, 0]);
    assert_eq!(at(f32::INFINITY, 0.0), [0, 0]);
    assert_eq!(heard_at(&one, Vec3::new(1000.0, 160.0, 0.0), 2.0), [25, 25]);
    assert_eq!(heard_at(&[], Vec3::splat(1e6), 1.0), [100, 100]);
    for (forward, louder) in [(Vec3::NEG_Z, 1), (Vec3::Z, 0)] {
        let sides = heard_at(&[Listener::new_3d(Vec3::ZERO, forward)], Vec3::X * 10.0, 1.0);
        assert!(sides[louder] > 60 && sides[1 - louder] < 5, "{sides:?}");
    }
}

#[test]
fn a_turned_listener_hears_on_the_right_what_a_turned_camera_shows_there() {
    for rotation in [0.0, 1.0, 3.0, -2.0] {
        let mut camera = crate::Camera::new(Vec2::ZERO);
        camera.rotation = rotation;
        let view = crate::Rect::new(0.0, 0.0, 200.0, 200.0);
        let place = camera.to_world(vec2(140.0, 100.0), view).extend(0.0);
        let listener = Listener::new(Vec2::ZERO).range(30.0, 130.0).rotate(rotation);
        assert_eq!(heard_at(&[listener], place, 1.0), [16, 81], "{rotation}");
        assert_eq!(listener.rotate(f32::NAN), listener);
    }
}

#[test]
fn two_listeners_share_a_sound_without_doubling_it_or_jumping() {
    let left = Listener::new(Vec2::ZERO).range(30.0, 130.0);
    let place = Vec3::new(40.0, 0.0, 0.0);
    assert_eq!(heard_at(&[left, left], place, 1.0), heard_at(&[left], place, 1.0));

    let both = [left.pan(-0.5), Listener::new(vec2(150.0, 0.0)).range(30.0, 130.0).pan(0.5)];
    assert_eq!(heard_at(&both, Vec3::ZERO, 1.0), [100, 50]);
    assert_eq!(heard_at(&both, Vec3::X * 150.0, 1.0), [50, 100]);
    let mut rig = Rig::new();
    let flat = rig.audio.add(Samples::new(RATE, 1, vec![0.5]));
    let voice = rig.audio.play(flat).looping().voice();
    rig.audio.listen(both);
    let mut heard = Vec::new();
    for x in -70..145 {
        rig.audio.change(voice).at(vec2(2.0 * x as f32, 0.0));
        heard.extend(rig.listen(1));
    }
    assert!(jump(&heard) < 2e-4 && peak(&heard) > 0.49);
}
