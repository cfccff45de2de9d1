use super::*;
use crate::audio::Bus;

#[test]
fn a_left_click_is_on_the_left_from_the_first_frame() {
    for rate in [22_050, RATE] {
        let mut rig = Rig::new();
        let click = rig.audio.add(Samples::new(rate, 2, vec![0.9, 0.0]));
        rig.audio.play(click);
        let heard = rig.listen(1);
        assert_eq!(heard[0], [0.9, 0.0]);
        assert!(heard.iter().all(|frame| frame[1] == 0.0));
        assert_eq!(peak(&heard[8..]), 0.0);
    }
}

#[test]
fn a_resampled_loop_has_no_seam_and_no_drift_in_100_seconds() {
    let mut rig = Rig::new();
    let tone = rig.audio.add(sine(22_050, 441));
    rig.audio.play(tone).looping();
    rig.listen(60);
    let second: Vec<f32> = (0..RATE as usize).map(|i| wave(441, i, RATE)).collect();
    for _ in 1..100 {
        for (frame, wanted) in rig.listen(60).iter().zip(&second) {
            assert!(
                (frame[0] - wanted).abs() < 2e-4 && frame[0] == frame[1],
                "{frame:?} for {wanted}"
            );
        }
    }
}

#[test]
fn changes_in_mid_wave_act_at_once_without_a_click() {
    let changes: [fn(&mut Audio, super::super::Voice); 6] = [
        |audio, voice| audio.stop(voice),
        |audio, voice| _ = audio.change(voice).volume(0.0),
        |audio, voice| _ = audio.change(voice).pan(1.0),
        |audio, _| audio.set_volume(Bus::EFFECTS, 0.0),
        |audio, _| audio.set_volume(Bus::MASTER, 0.0),
        |audio, _| audio.set_volume(Bus::MUSIC, 0.0),
    ];
    for (i, change) in changes.into_iter().enumerate() {
        let mut rig = Rig::new();
        let high = rig.audio.add(Samples::new(RATE, 2, vec![0.8, 0.0]));
        let voice = rig.audio.play(high).looping().voice();
        let mut heard = rig.listen(1);
        change(&mut rig.audio, voice);
        heard.extend(rig.listen(2));
        assert!(jump(&heard) < 0.005, "change {i}");
        let wanted = if i == 5 { 0.8 } else { 0.0 };
        assert!((peak(&heard[2000..]) - wanted).abs() < 0.01, "change {i}");
    }
}

#[test]
fn sixty_four_loud_voices_neither_clip_nor_distort() {
    let mut rig = Rig::new();
    let tone = rig.audio.add(sine(44_100, 100));
    for _ in 0..64 {
        rig.audio.play(tone);
    }
    let heard = rig.listen(40);
    assert!(peak(&heard) < 0.981);
    let steady = &heard[4800..28_800];
    assert!(level(steady, 0, 100.0, RATE) > 0.95 && level(steady, 0, 300.0, RATE) < 0.001);
    rig.listen(120);
    rig.audio.play(tone);
    assert!((peak(&rig.listen(10)) - 0.5).abs() < 0.001, "the limiter lets go");
}

#[test]
fn pitch_changes_while_playing() {
    let mut rig = Rig::new();
    let tone = rig.audio.add(sine(44_100, 400));
    let voice = rig.audio.play(tone).looping().voice();
    let mut heard = rig.listen(7);
    rig.audio.change(voice).pitch(1.5);
    heard.extend(rig.listen(7));
    assert!(level(&heard[6400..], 0, 600.0, RATE) > 0.49 && jump(&heard) < 0.04);
}

#[test]
fn music_cross_fades_and_does_not_restart() {
    let mut rig = Rig::new();
    let [old, new] = [300, 500].map(|frequency| rig.audio.add(sine(RATE, frequency)));
    let voice = rig.audio.music(old).voice();
    rig.listen(10);
    assert_eq!(rig.audio.music(old).voice(), voice);
    assert_eq!(rig.audio.drain().count(), 0);
    rig.audio.music(new);
    let heard = rig.listen(72);
    let levels = |at: usize| {
        [300.0, 500.0].map(|frequency| level(&heard[at..at + 4800], 0, frequency, RATE))
    };
    assert!(levels(21_600).iter().all(|level| (0.35..0.4).contains(level)));
    assert!(levels(52_800)[0] < 0.001 && levels(52_800)[1] > 0.49 && !rig.audio.playing(voice));
    rig.audio.stop_music(0.5);
    let heard = rig.listen(32);
    assert!(peak(&heard[11_000..13_000]) > 0.3 && peak(&heard[24_400..]) == 0.0);
}

#[test]
fn a_new_device_gets_the_music_at_its_pitch_and_no_stale_effects() {
    let mut rig = Rig::new();
    let [theme, hit] = [400, 1000].map(|frequency| rig.audio.add(sine(22_050, frequency)));
    rig.audio.music(theme);
    rig.audio.play(hit);
    rig.listen(5);
    rig.mixer.keep_loops();
    rig.mixer.set_rate(32_000);
    let heard = rig.listen(5);
    assert!(
        level(&heard[800..], 0, 400.0, 32_000) > 0.49
            && level(&heard[800..], 0, 1000.0, 32_000) < 0.001
    );
}
