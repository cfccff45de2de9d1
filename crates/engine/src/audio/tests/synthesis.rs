use super::voices::ODD;
use super::*;
use crate::audio::{Song, Synth};

fn steady(synth: Synth) -> Synth {
    synth.envelope(0.0, 0.0, 1.0, 0.0).hold(0.2).volume(0.5)
}

/// A tenth of a second, from after the start.
fn sample(synth: Synth) -> Vec<Stereo> {
    read(&steady(synth).into(), 9600, false)[2400..7200].to_vec()
}

pub(super) fn band() -> Song {
    let tracks = [
        (
            Synth::saw(440.0)
                .envelope(0.1, 0.5, 0.6, 0.4)
                .detune(0.15)
                .low_pass(1500.0)
                .volume(0.06),
            "A3+C4+E4:16 F3+A3+C4:16",
        ),
        (
            Synth::square(440.0).low_pass(4000.0).sweep(500.0, 0.2).echo(0.375, 0.4).volume(0.1),
            "A4 C5 E5 A5",
        ),
        (Synth::triangle(440.0), "A2:2 . A2"),
        (Synth::sine(150.0).slide(45.0, 0.08), "x:4"),
        (Synth::noise().high_pass(7000.0).volume(0.1), "x x@0.4"),
    ];
    tracks
        .into_iter()
        .fold(Song::new(120.0, 4), |song, (synth, notes)| song.track(synth, notes).unwrap())
}

#[test]
fn waves_have_their_harmonics_and_little_aliasing() {
    // The first and third terms of each Fourier series, for a height of 0.5.
    let waves = [
        (Synth::sine as fn(f32) -> Synth, [0.5, 0.0]),
        (Synth::triangle, [0.405, 0.045]),
        (Synth::square, [0.637, 0.212]),
        (Synth::saw, [std::f64::consts::FRAC_1_PI, 0.106]),
    ];
    for (wave, harmonics) in waves {
        let low = sample(wave(200.0));
        for (frequency, wanted) in [200.0, 600.0].into_iter().zip(harmonics) {
            assert!(
                (level(&low, 0, frequency, RATE) - wanted).abs() < 0.003,
                "{frequency} of {harmonics:?}"
            );
        }
        // The 15th harmonic folds to here. A naive saw has 0.021 of it, and a naive triangle 0.0018.
        assert!(level(&sample(wave(3100.0)), 0, 1500.0, RATE) < 0.0003, "{harmonics:?}");
    }
}

#[test]
fn options_shape_the_spectrum() {
    let at = |synth: Synth, frequency| level(&sample(synth), 0, frequency, RATE);
    assert!(at(Synth::sine(200.0).slide(800.0, 0.04), 800.0) > 0.49);
    assert!(at(Synth::sine(4000.0).low_pass(400.0), 4000.0) < 0.006);
    assert!(at(Synth::sine(4000.0).low_pass(400.0).sweep(20_000.0, 0.02), 4000.0) > 0.49);
    assert!(at(Synth::sine(400.0).low_pass(400.0).resonance(0.8), 400.0) > 1.0);
    assert!(at(Synth::sine(400.0).high_pass(4000.0), 400.0) < 0.006);
    assert!(at(Synth::sine(1000.0).fm(0.3, 1.0), 1300.0) > 0.2);
    assert!(at(Synth::sine(1000.0).vibrato(1.0, 50.0), 1050.0) > 0.2);
    assert!(at(Synth::sine(1000.0).detune(24.0), 500.0) > 0.3);
    assert!(at(Synth::sine(400.0).layer(steady(Synth::sine(700.0))), 700.0) > 0.49);
    assert_eq!(at(Synth::sine(400.0).pan(1.0), 400.0), 0.0);
}

#[test]
fn envelope_delay_and_echo_keep_their_times() {
    let samples = Samples::from(
        Synth::sine(1000.0).volume(1.0).envelope(0.1, 0.1, 0.5, 0.1).hold(0.1).delay(0.1),
    );
    assert_eq!(samples.duration(), 0.5);
    let heard = read(&samples, 24_048, false);
    for (millisecond, wanted) in
        [(50, 0.0), (150, 0.5), (199, 1.0), (350, 0.5), (450, 0.06), (499, 0.0)]
    {
        assert!(
            (peak(&heard[millisecond * 48..][..48]) - wanted).abs() < 0.03,
            "at {millisecond} ms"
        );
    }
    let heard = read(&steady(Synth::sine(200.0)).echo(0.3, 0.5).into(), 48_000, false);
    let repeats = [(16_800, 0), (16_800, 1), (31_200, 1)]
        .map(|(at, side)| level(&heard[at..at + 4800], side, 200.0, RATE));
    assert_eq!(repeats.map(|level| (level * 40.0).round()), [10.0, 0.0, 5.0]);
}

#[test]
fn a_song_plays_its_notes_and_repeats_short_tracks() {
    let song = Song::new(300.0, 1).track(steady(Synth::sine(1.0)), "A4 - | . A5+A3@0.5").unwrap();
    let samples = Samples::from(song.track(steady(Synth::sine(3000.0)), "x .").unwrap());
    assert_eq!(samples.duration(), 0.8);
    let steps = |looping| -> Vec<_> {
        let levels = |step: &[Stereo]| {
            [220.0, 440.0, 880.0, 3000.0]
                .map(|it| (level(&step[2400..7200], 0, it, RATE) * 100.0).round() as u32)
        };
        read(&samples, 8 * 9600, looping).chunks(9600).map(levels).collect()
    };
    let lap = [[0, 50, 0, 50], [0, 50, 0, 0], [0, 0, 0, 50], [25, 0, 25, 0]];
    assert_eq!(steps(true), [lap, lap].concat());
    assert_eq!(steps(false), [lap, [[0; 4]; 4]].concat());
}

#[test]
fn a_looping_song_sounds_like_one_written_twice() {
    let heard = |notes: &str| {
        let song = Song::new(240.0, 2)
            .track(Synth::saw(440.0).envelope(0.0, 0.1, 0.5, 0.3).echo(0.1, 0.5), notes);
        read(&song.unwrap().into(), 48_000, true)
    };
    let once = heard("C#4 Bb4:2 G4");
    assert!(peak(&once) > 0.1);
    assert!(once == heard("C#4 Bb4:2 G4 C#4 Bb4:2 G4"));
    assert!(
        once == heard("\u{feff}db4\t\r\n\r\n|a#4 -|g4@1  \r\n"),
        "spelling and spacing make no difference"
    );
}

#[test]
fn errors_name_the_word_and_its_place() {
    for word in [
        "H4",
        "C",
        "C44",
        "C4+",
        "C4:0",
        "C4:x",
        "C4@2",
        "C4@NaN",
        ".:70000",
        "é",
        "x+x+x+x+x+x+x+x+x",
    ] {
        let error =
            Song::new(120.0, 4).track(Synth::noise(), &format!("C4\nD4 | {word} E4")).unwrap_err();
        assert_eq!(error.place(), Some((2, 6)));
        assert!(error.to_string().contains(&format!("`{word}`")), "{error}");
    }
    assert!(
        Song::new(120.0, 4).track(Synth::noise(), " | ").unwrap_err().to_string().contains("empty")
    );
    let many = (0..65).try_fold(Song::new(120.0, 4), |song, _| song.track(Synth::noise(), "x"));
    assert!(many.unwrap_err().to_string().contains("at most 64"));
}

#[test]
fn no_argument_panics_or_gives_nan() {
    for odd in ODD {
        let shaped =
            Synth::pulse(odd, odd).slide(odd, odd).vibrato(odd, odd).detune(odd).fm(odd, odd);
        let shaped =
            shaped.low_pass(odd).sweep(odd, odd).resonance(odd).high_pass(odd).echo(odd, odd);
        let timed = Synth::triangle(odd)
            .envelope(odd, odd, odd, odd)
            .hold(odd)
            .delay(odd)
            .volume(odd)
            .pan(odd);
        for notes in ["- .", "C0 B9 x"] {
            let song = Song::new(odd, odd as u32)
                .track(shaped.clone().layer(timed.clone()), notes)
                .unwrap();
            assert!(peak(&read(&song.into(), 4800, true)) < 100.0);
        }
        assert!(Samples::from(shaped).duration() < 10.3);
    }
}
