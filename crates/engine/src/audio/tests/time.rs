//! Position, pause and seek, and what a mixer that has missed some ticks takes up.

use super::loops::noise;
use super::*;
use crate::audio::{Bus, Listener};
use glam::{Vec2, vec2};

/// Frames after which a start in mid-sound is at its full volume, with the mixer's latency.
const SETTLED: usize = 800;

#[test]
fn position_follows_ticks_pitch_intro_and_loop() {
    let mut audio = Audio::new(60);
    let [intro, second] = [1, 2].map(|_| audio.add(sine(8000, 100)));
    let voices = [
        audio.play(second).voice(),
        audio.play(second).pitch(0.5).voice(),
        audio.play(second).loop_seconds(0.25..0.75).voice(),
        audio.music(second).intro(intro).voice(),
        audio.play(second).intro(intro).voice(),
        audio.play(second).seek(10.25).looping().voice(),
    ];
    let mut after = |ticks| {
        (0..ticks).for_each(|_| audio.end_tick());
        voices.map(|voice| audio.position(voice).unwrap_or(-1.0))
    };
    assert_eq!(after(0), [0.0, 0.0, 0.0, 0.0, 0.0, 0.25]);
    assert_eq!(after(30), [0.5, 0.25, 0.5, 0.5, 0.5, 0.75]);
    assert_eq!(after(60), [-1.0, 0.75, 0.5, 1.5, 1.5, 0.75]);
    assert_eq!(after(45), [-1.0, -1.0, 0.25, 1.25, -1.0, 0.5]);
    assert_eq!(after(60 * 600), [-1.0, -1.0, 0.25, 1.25, -1.0, 0.5]);
}

#[test]
fn a_pause_holds_a_voice_and_a_seek_moves_it() {
    let mut rig = Rig::new();
    let samples = Samples::new(RATE, 1, noise(48_000, 1));
    let source = read(&samples, 48_000, false);
    let sound = rig.audio.add(samples);
    let voice = rig.audio.play(sound).voice();
    rig.listen(4);
    rig.audio.pause(voice);
    assert_eq!(peak(&rig.listen(100)[SETTLED..]), 0.0);
    assert!(rig.audio.playing(voice) && rig.audio.paused(voice));

    // The mixer has one block ready, so a command acts a block late.
    rig.audio.resume(voice);
    assert!(rig.listen(4)[SETTLED..] == source[3200 + SETTLED - 64..6400 - 64]);
    rig.audio.change(voice).seek(0.5);
    assert!(rig.listen(4)[SETTLED..] == source[24_000 + SETTLED - 64..27_200 - 64]);

    rig.audio.pause(voice);
    rig.audio.change(voice).seek(0.25);
    assert_eq!(peak(&rig.listen(4)[SETTLED..]), 0.0);
    assert_eq!(rig.audio.position(voice), Some(0.25));
    rig.audio.resume(voice);
    rig.audio.change(voice).seek(5.0);
    assert_eq!(peak(&rig.listen(1)), 0.0);
    assert!(!rig.audio.playing(voice));
}

#[test]
fn pausing_seeking_and_new_loop_points_do_not_click() {
    let mut rig = Rig::new();
    let hum = rig.audio.add(sine(44_100, 50));
    let voice = rig.audio.music(hum).seek(0.005).voice();
    let mut heard = rig.listen(3);
    for change in 0..4 {
        match change {
            0 => rig.audio.pause(voice),
            1 => rig.audio.resume(voice),
            2 => _ = rig.audio.change(voice).seek(0.513),
            _ => _ = rig.audio.change(voice).loop_seconds(0.1..0.2),
        }
        heard.extend(rig.listen(2));
    }
    assert!(jump(&heard) < 0.008, "{}", jump(&heard));
}

#[test]
fn a_paused_bus_holds_its_voices_and_those_that_come_later() {
    let mut rig = Rig::new();
    let world = rig.audio.add_bus("world", Bus::EFFECTS).unwrap();
    let steps = rig.audio.add_bus("steps", world).unwrap();
    let [low, high] = [200, 400].map(|frequency| rig.audio.add(sine(RATE, frequency)));
    let first = rig.audio.play(low).volume(0.5).bus(steps).voice();
    rig.listen(6);
    rig.audio.bus(world).paused(true);
    let [late, kept] = [0; 2].map(|_| rig.audio.play(low).volume(0.0).bus(world).voice());
    rig.audio.pause(kept);
    rig.audio.play(high);
    let heard = rig.listen(7);
    assert!(level(&heard[800..], 0, 200.0, RATE) < 0.001 && peak(&heard[800..]) > 0.49);
    assert_eq!([first, late].map(|it| rig.audio.position(it)), [Some(0.1), Some(0.0)]);
    rig.audio.bus(world).paused(false);
    assert!(level(&rig.listen(7)[800..], 0, 200.0, RATE) > 0.24);
    assert_eq!([first, late, kept].map(|it| rig.audio.paused(it)), [false, false, true]);
}

/// A mix in which all that can change is changing.
fn busy(audio: &mut Audio) {
    let [old, intro, theme, hum, line] = [300, 400, 500, 700, 900].map(|frequency| {
        audio.add(Samples::new(
            44_100,
            1,
            (0..30_000).map(|i| wave(frequency, i, 44_100) / 4.0).collect(),
        ))
    });
    let speech = audio.add_bus("speech", Bus::EFFECTS).unwrap();
    audio.music(old);
    audio.music(theme).intro(intro).loop_frames(1000..9000);
    audio.listen([Listener::new(Vec2::ZERO)]);
    audio.play(hum).pitch(1.3).loop_frames(500..7000).at(vec2(300.0, 0.0));
    audio.play(line).bus(speech);
    let held = audio.play(line).looping().voice();
    audio.pause(held);
    audio.bus(Bus::MUSIC).duck(speech, 0.4);
    audio.set_volume(Bus::EFFECTS, 0.7);
}

#[test]
fn a_mixer_that_missed_ticks_goes_on_as_one_that_heard_them() {
    for ticks in [2, 20, 44, 80] {
        let mut rig = Rig::new();
        busy(&mut rig.audio);
        rig.listen(2);
        rig.audio.bus(Bus::MUSIC).fade(2.0).low_pass(300.0).volume(0.5);
        rig.listen(ticks);

        let mut late = Rig { audio: rig.audio.clone(), mixer: Mixer::new(RATE) };
        #[cfg(feature = "serde")]
        {
            late.audio = Audio::new(60);
            busy(&mut late.audio);
            late.audio.drain().for_each(drop);
            let saved = rmp_serde::to_vec_named(&rig.audio.save_voices()).unwrap();
            late.audio.restore_voices(rmp_serde::from_slice(&saved).unwrap());
        }
        late.audio.resync();
        let [wanted, heard] = [rig.listen(20), late.listen(20)];
        assert!(peak(&wanted[SETTLED..]) > 0.03);
        assert!(difference(&heard[SETTLED..], &wanted[SETTLED..]) < 0.002, "after {ticks} ticks");
    }
}

#[test]
fn a_song_goes_on_with_its_held_notes_and_echoes() {
    let song = Samples::from(super::synthesis::band());
    let wanted = read(&song, 100_000, true);
    for start in [1234, 90_001] {
        let mut heard = vec![[0.0; 2]; 9000];
        song.source.clone().open(start as u64).fill(&mut heard, None);
        assert!(difference(&heard, &wanted[start..][..9000]) < 0.02, "from {start}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_checkpoint_keeps_the_time_at_another_tick_rate() {
    let [mut old, mut new] = [60, 120].map(Audio::new);
    let [sound, _] = [&mut old, &mut new].map(|audio| audio.add(sine(8000, 100)));
    let voice = old.music(sound).voice();
    (0..30).for_each(|_| old.end_tick());
    let added = new.add_bus("added", Bus::MUSIC).unwrap();
    new.restore_voices(old.save_voices());
    assert_eq!(new.position(voice), Some(0.5));
    new.bus(added).paused(true);
    new.change(voice).bus(added);
    assert!(new.paused(voice));
}

#[cfg(feature = "serde")]
#[test]
fn a_checkpoint_from_before_buses_keeps_its_music() {
    let saved = b"\x92\x91\x85\xa5voice\x01\xa5sound\x92\0\0\xa8settings\x86\xa3bus\xa5Music\
        \xa6volume\x01\xa5pitch\x01\xa3pan\0\xa7looping\xc3\xa7fade_in\0\xa4left\0\xa6fading\xc0\x01";
    let mut audio = Audio::new(60);
    let sound = audio.add(sine(8000, 100));
    audio.restore_voices(rmp_serde::from_slice(saved).unwrap());
    audio.music(sound);
    assert_eq!(audio.drain().count(), 0);
}
