use std::sync::Arc;

use super::*;
use crate::audio::{Bus, Command, Listener};
use glam::{Vec2, Vec3};

#[test]
fn an_end_is_counted_in_ticks() {
    let mut audio = Audio::new(60);
    let second = audio.add(sine(8000, 100));
    let voices = [
        audio.play(second).voice(),
        audio.play(second).pitch(2.0).voice(),
        audio.play(second).looping().voice(),
        audio.play(second).looping().voice(),
    ];
    audio.fade_out(voices[3], 0.25);
    let mut ticks = [0; 4];
    for _ in 0..100 {
        (0..4).for_each(|i| ticks[i] += u32::from(audio.playing(voices[i])));
        audio.end_tick();
    }
    assert_eq!(ticks, [60, 30, 100, 15]);
    assert_eq!(
        audio.drain().filter_map(|command| command.started()).collect::<Vec<_>>(),
        [second; 4]
    );
}

#[test]
fn ten_thousand_unheard_sounds_leave_no_list_and_spare_the_loops() {
    let mut rig = Rig::new();
    let samples = sine(8000, 100);
    let sound = rig.audio.add(samples.clone());
    let loops = [rig.audio.music(sound).voice(), rig.audio.play(sound).looping().voice()];
    let effects: Vec<_> = (0..10_000).map(|_| rig.audio.play(sound).voice()).collect();
    assert!(loops.iter().chain(&effects[10_000 - 62..]).all(|&voice| rig.audio.playing(voice)));
    assert!(!rig.audio.playing(effects[10_000 - 63]));
    rig.audio.drain().for_each(|command| rig.mixer.apply(command));
    assert_eq!(Arc::strong_count(&samples.source), 2 + 64);

    // A game that outruns the mixer counts each of these as over before the next.
    for _ in 0..1000 {
        rig.audio.play(sound).pitch(16.0);
        (0..4).for_each(|_| rig.audio.end_tick());
        rig.audio.drain().for_each(|command| rig.mixer.apply(command));
    }
    assert_eq!(Arc::strong_count(&samples.source), 2 + 64);
}

#[test]
fn a_limit_keeps_the_newest_of_a_sound_and_spares_the_others() {
    let mut rig = Rig::new();
    let [alarm, shot] = [200, 1000].map(|frequency| rig.audio.add(sine(RATE, frequency)));
    let ringing = rig.audio.play(alarm).volume(0.5).voice();
    rig.listen(1);
    let shots: Vec<_> =
        (0..70).map(|_| rig.audio.play(shot).limit(3).volume(0.1).voice()).collect();
    let playing = shots.iter().copied().filter(|&voice| rig.audio.playing(voice));
    assert_eq!(playing.collect::<Vec<_>>(), shots[67..]);
    assert!(rig.audio.playing(ringing));

    // The mixer agrees, also when it is told afresh, as after a rewind.
    let mut rewound = Rig { audio: rig.audio.clone(), mixer: Mixer::new(RATE) };
    rewound.audio.drain().for_each(drop);
    rewound.audio.resync();
    for rig in [&mut rig, &mut rewound] {
        let heard = rig.listen(7);
        let levels = [200.0, 1000.0].map(|it| (level(&heard[800..], 0, it, RATE) * 100.0).round());
        assert_eq!(levels, [25.0, 15.0]);
    }
}

#[test]
fn with_every_voice_in_use_a_limited_sound_takes_only_its_own() {
    let mut rig = Rig::new();
    let [alarm, shot] = [200, 1000].map(|frequency| rig.audio.add(sine(RATE, frequency)));
    let ringing = rig.audio.play(alarm).volume(0.5).voice();
    let quiet: Vec<_> = (0..60).map(|_| rig.audio.play(alarm).volume(0.0).voice()).collect();
    rig.listen(1);
    let shots: Vec<_> = (0..9).map(|_| rig.audio.play(shot).volume(0.1).limit(3).voice()).collect();
    assert!(quiet.iter().chain([&ringing]).all(|&voice| rig.audio.playing(voice)));
    let playing = shots.iter().copied().filter(|&voice| rig.audio.playing(voice));
    assert_eq!(playing.collect::<Vec<_>>(), shots[6..]);
    let heard = rig.listen(7);
    let levels = [200.0, 1000.0].map(|it| (level(&heard[800..], 0, it, RATE) * 100.0).round());
    assert_eq!(levels, [25.0, 15.0]);

    // Under its limit, the sound needs the room, and the oldest voice of all goes.
    rig.audio.play(shot).limit(4);
    assert!(!rig.audio.playing(ringing) && rig.audio.playing(quiet[0]));
}

#[test]
fn a_limit_never_stops_its_own_voice_and_lets_later_options_join_its_start() {
    let mut audio = Audio::new(60);
    let sound = audio.add(sine(8000, 100));
    let old = audio.play(sound).voice();
    audio.drain().for_each(drop);
    let new = audio.play(sound).limit(0).pitch(2.0).fade_in(0.1).voice();
    audio.change(old).limit(1);
    assert!(!audio.playing(old) && audio.playing(new));
    let commands: Vec<_> = audio.drain().collect();
    assert!(matches!(commands[..], [Command::Stop { .. }, Command::Start { .. }]), "{commands:?}");
}

#[test]
fn freeing_stops_a_sound_and_returns_its_memory() {
    let mut rig = Rig::new();
    let samples = sine(8000, 100);
    let data = Arc::downgrade(&samples.source);
    let sound = rig.audio.add(samples);
    let voice = rig.audio.music(sound).voice();
    rig.listen(1);
    rig.audio.free(sound);
    rig.listen(1);
    assert!(data.upgrade().is_none() && !rig.audio.playing(voice));

    rig.audio.add(sine(8000, 100));
    let stale = rig.audio.play(sound).looping().voice();
    rig.audio.change(voice).volume(2.0);
    rig.audio.replace(sound, sine(8000, 200));
    assert!(!rig.audio.playing(stale) && rig.audio.drain().count() == 0);
}

#[test]
fn restating_restores_volumes_and_what_has_not_ended() {
    let mut rig = Rig::new();
    let [old, theme, hit] = [200, 400, 1000].map(|frequency| rig.audio.add(sine(RATE, frequency)));
    rig.audio.music(old);
    rig.listen(1);
    rig.audio.music(theme);
    rig.audio.play(hit);
    rig.audio.set_volume(Bus::MUSIC, 0.5);
    (0..60).for_each(|_| rig.audio.end_tick());
    rig.audio.drain().for_each(drop);
    rig.audio.resync();
    for command in rig.audio.drain() {
        assert_eq!(command.started(), None);
        rig.mixer.apply(command);
    }
    let heard = rig.listen(7);
    let levels = [200.0, 400.0, 1000.0]
        .map(|frequency| (level(&heard[800..], 0, frequency, RATE) * 100.0).round());
    assert_eq!(levels, [0.0, 25.0, 0.0]);
}

#[test]
fn reloading_changes_a_playing_loop() {
    let mut rig = Rig::new();
    let theme = rig.audio.add(sine(RATE, 200));
    rig.audio.music(theme);
    rig.listen(1);
    rig.audio.replace(theme, sine(RATE, 400));
    let heard = rig.listen(7);
    assert!(
        level(&heard[800..], 0, 400.0, RATE) > 0.49 && level(&heard[800..], 0, 200.0, RATE) < 0.001
    );
}

pub(super) const ODD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-44, 1e-9, 0.5];

#[test]
fn no_argument_panics_or_spoils_the_mix() {
    let mut rig = Rig::new();
    let shapes = [(0, 0, 9), (u32::MAX, 2, 9), (RATE, u32::MAX, 9), (RATE, 3, 9), (RATE, 1, 0)];
    for (rate, channels, count) in shapes {
        let sound = rig.audio.add(Samples::new(rate, channels, ODD[..count].to_vec()));
        for odd in ODD {
            let voice = rig.audio.play(sound).looping().volume(odd).pitch(odd).pan(odd).voice();
            rig.audio
                .music(sound)
                .fade_in(odd)
                .intro(sound)
                .seek(odd)
                .at(Vec2::splat(odd))
                .reach(odd);
            rig.audio
                .change(voice)
                .loop_seconds(f64::from(odd)..)
                .loop_frames(..odd as u64)
                .seek(odd);
            rig.audio.bus(Bus::MUSIC).volume(odd).low_pass(odd).fade(odd).duck(Bus::EFFECTS, odd);
            let listener = Listener::new_3d(Vec3::splat(odd), Vec3::splat(odd));
            rig.audio.listen([listener.range(odd, odd).pan(odd), Listener::new(Vec2::ZERO)]);
            rig.audio.set_volume(Bus::MASTER, odd);
            assert!(peak(&rig.listen(1)) < 1.0);
            rig.audio.fade_out(voice, odd);
            rig.audio.stop_music(odd);
            assert!(peak(&rig.listen(1)) < 1.0);
        }
        rig.audio.free(sound);
    }
    rig.listen(300);
    let tone = rig.audio.add(sine(RATE, 400));
    rig.audio.play(tone);
    assert!((peak(&rig.listen(6)) - 0.25).abs() < 0.001);
}
