//! Three tunes in D minor, for the band of a billiard hall after hours.

use super::{click, pluck};
use engine::prelude::*;

/// Plays a bar once over each chord or note of `changes`, which stands in for `$`.
fn over(changes: &str, bar: &str) -> String {
    changes.split_whitespace().map(|chord| bar.replace('$', chord) + " ").collect()
}

fn piano() -> Synth {
    Synth::sine(440.0).volume(0.045).fm(1.0, 1.6).envelope(0.004, 0.9, 0.25, 0.15).pan(-0.25)
}

fn vibes() -> Synth {
    Synth::sine(440.0)
        .volume(0.1)
        .fm(4.0, 0.7)
        .envelope(0.003, 0.8, 0.15, 0.3)
        .vibrato(0.06, 5.5)
        .pan(0.2)
}

fn bass() -> Synth {
    Synth::saw(110.0)
        .volume(0.15)
        .envelope(0.004, 0.25, 0.5, 0.05)
        .low_pass(900.0)
        .sweep(260.0, 0.15)
}

/// Adds a kick, a rim and a hi-hat.
fn drums(song: Song, [kick, rim, hat]: [&str; 3]) -> Result<Song> {
    song.track(pluck(Synth::sine(130.0), 0.28, 0.2).slide(46.0, 0.07), kick)?
        .track(pluck(Synth::noise(), 0.11, 0.12).high_pass(1200.0).low_pass(6000.0), rim)?
        .track(click(0.045, 7500.0).pan(0.35), hat)
}

/// The menus: slow and swung, with three steps to a beat.
pub fn lounge() -> Result<Song> {
    let chords =
        "F3+A3+C4+E4 F3+B3+E4 E3+G3+B3+D4 G3+B3+C4+E4 F3+A3+D4 F3+A3+Bb3+D4 G3+Bb3+D4 G3+C#4+F4";
    let walk =
        "D2:3 F2:3 A2:3 Ab2:3 | G2:3 B2:3 D3:3 B2:3 | C3:3 G2:3 E2:3 G2:3 | A2:3 E2:3 A2:3 B2:3
        Bb2:3 F2:3 D2:3 F2:3 | G2:3 Bb2:3 A2:3 F2:3 | E2:3 G2:3 Bb2:3 G2:3 | A2:3 G2:3 E2:3 C#2:3";
    let melody = ".:3 A4:2 C5 E5:5 D5:4 B4:2 A4 B4:6 | .:3 G4:2 B4 D5:5 C5:4 B4:2 G4 E4:6
        .:2 F4 A4:2 D5 F5:3 E5:2 D5 | A5:5 G5:4 D5:3 | .:2 Bb4 D5:2 G5 F5:3 D5:3 | E5:5 C#5 A4:6
        F5:2 E5 D5:2 A4:7 | .:3 E5:2 D5 B4:2 G4 A4:3 | E5:2 D5 B4:2 G4:7 | .:3 C5:2 B4 G4:2 E4 G4:3
        A4:5 D5:4 F5:3 | Bb4:5 D5:4 A5:3 | G5:2 E5 D5:2 Bb4 G4:3 Bb4:3 | A4:6 .:6";
    let song = Song::new(92.0, 3)
        .track(piano(), &over(chords, "$:5 $:4@0.7 .:3"))?
        .track(bass(), walk)?
        .track(vibes().echo(0.43, 0.25), melody)?;
    drums(song, ["x@0.5 .:11", ".:3 x@0.35 .:2", "x . . x . x@0.6"])
}

/// A strut, named for the spin on a cue ball.
pub fn english() -> Result<Song> {
    let chords = "F3+A3+C4+E4 F3+A3+C4+E4 F3+B3+D4 F3+B3+E4 F3+A3+D4 G3+C4+E4 F3+A3+C4+E4 G3+C4+E4";
    let melody = ".:2 A4 C5 D5:3 F5:3 E5:2 C5:2 D5:2 | .:6 A4:2 C5 . A4 G4 A4:4 | .:2 B4 D5 E5:3 G5:3 F5:2 D5:2 E5:2 | .:8 D5 . B4 A4 G4:4
        F5:3 D5:3 A5:4 G5:2 F5:2 D5:2 | E5:3 C5:3 G5:4 F5:2 E5:2 C5:2 | D5:3 E5:3 F5:2 A5:3 C6:3 A5:2 | G5:6 E5:2 A4:4 .:4
        .:64 | D5:6 F5:2 A5:8 | G5:6 E5:2 C5:8 | F5:3 E5:3 D5:2 A4:8 | C5:3 A4:3 G4:2 A4:4 .:4";
    let song = Song::new(112.0, 4)
        .track(piano(), &over(chords, ".:2 $:2 .:2 $ .:3 $:4@0.8 .:2"))?
        .track(
            bass(),
            &over("D2 D2 G2 G2 Bb1 C2 D2 A1", "$:2 . $@0.6 .:2 $:2 . $@0.5 $:2 .:2 $@0.7 ."),
        )?
        .track(vibes().echo(0.402, 0.25), melody)?;
    drums(song, ["x .:5 x@0.7 .:3 x .:5", ".:4 x .:7 x .:2 x@0.3", "x x@0.3 x@0.7 x@0.3"])
}

/// A chase.
pub fn long_rail() -> Result<Song> {
    let chords = "D3+A3+F4 D3+A3+F4 D3+Bb3+F4 E3+C4+G4 D3+Bb3+G4 D3+A3+F4 D3+Bb3+F4 E3+C#4+G4";
    let melody = "D5:6 A4:2 D5:2 E5:2 F5:4 | G5:2 F5:2 E5:2 F5:6 D5:4 | Bb4:6 D5:2 F5:4 A5:4 | G5:10 E5:2 C5:4
        D5:6 Bb4:2 D5:2 G5:2 Bb5:4 | A5:6 F5:2 D5:4 A4:4 | Bb4:4 D5:2 F5:4 E5:2 D5:4 | C#5:6 E5:2 A4:8 | .:128";
    let pad =
        Synth::saw(440.0).volume(0.022).envelope(0.25, 0.5, 0.7, 0.4).detune(0.14).low_pass(1300.0);
    let lead =
        Synth::pulse(440.0, 0.3).volume(0.05).envelope(0.01, 0.3, 0.6, 0.12).low_pass(2200.0);
    let song = Song::new(128.0, 4)
        .track(pad, &over(chords, "$:16"))?
        .track(
            piano(),
            &format!(".:128 {}", over(chords, "$:2 . $:2 . $:2 .:2 $:2@0.7 . $:3@0.8")),
        )?
        .track(
            bass(),
            &over(
                "D2 D2 Bb1 C2 G1 D2 Bb1 A1",
                "$ . $@0.6 $@0.8 $ . $@0.6 $@0.8 $ . $@0.6 $@0.8 $ . $:2",
            ),
        )?
        .track(lead.vibrato(0.1, 5.0).echo(0.352, 0.3), melody)?;
    drums(song, ["x . . .", ".:4 x .:3", "x@0.3 x@0.2 x x@0.3"])
}
