//! "Paper Lanterns", in two arrangements. A step is a sixteenth note.

use engine::{Result, Song, Synth};

/// A bass note, its fifth, and four notes above them.
type Chord = [&'static str; 6];

const D_MINOR: Chord = ["D2", "A2", "A3", "D4", "F4", "A4"];
const B_FLAT: Chord = ["Bb1", "F2", "Bb3", "D4", "F4", "A4"];
const F_MAJOR: Chord = ["F2", "C3", "A3", "C4", "F4", "G4"];
const C_MAJOR: Chord = ["C2", "G2", "G3", "C4", "E4", "G4"];
const G_MINOR: Chord = ["G1", "D2", "Bb3", "D4", "F4", "G4"];
const A_MINOR: Chord = ["A1", "E2", "A3", "C4", "E4", "G4"];
const A_SEVENTH: Chord = ["A1", "E2", "A3", "C#4", "E4", "G4"];

const VERSE_CHORDS: [Chord; 8] =
    [D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, G_MINOR, A_MINOR];
const VERSE: &str = "
    A4:3 D5:3 E5:2 F5:4 E5:2 D5:2 | F5:3 D5:3 A4:2 D5:6 .:2
    C5:3 F5:3 G5:2 A5:4 G5:2 F5:2 | G5:3 E5:3 C5:2 E5:6 .:2
    A4:3 D5:3 E5:2 F5:4 A5:2 C6:2 | D6:3 A5:3 F5:2 A5:6 G5:2
    F5:3 G5:3 F5:2 D5:4 C5:2 D5:2 | E5:6 C5:2 A4:6 .:2 ";

const CHORUS_CHORDS: [Chord; 8] =
    [B_FLAT, C_MAJOR, A_MINOR, D_MINOR, G_MINOR, B_FLAT, C_MAJOR, A_SEVENTH];
const CHORUS: &str = "
    D5:6 F5:2 Bb5:4 A5:4           | G5:6 E5:2 G5:4 C6:4
    C6:3 A5:3 E5:2 G5:4 A5:2 G5:2  | F5:6 E5:2 D5:6 .:2
    Bb4:3 D5:3 F5:2 G5:4 A5:2 Bb5:2 | D6:6 C6:2 Bb5:4 A5:4
    G5:6 F5:2 G5:4 C6:4            | A5:6 G5:2 E5:4 C#5:4 ";

/// Over the verse's chords, between two rounds of the tune.
const INTERLUDE: &str = "
    .:4 A5:2 F5:2 D5:8 | .:4 A5:2 F5:2 D6:8 | .:4 C6:2 A5:2 F5:8 | .:4 G5:2 E5:2 C5:8
    .:4 D5:2 F5:2 A5:8 | .:4 F5:2 A5:2 D6:8 | .:4 Bb5:2 G5:2 D5:8 | E5:4 G5:4 A5:8 ";

/// Eight bars of silence.
const REST: &str = " .:128 ";

/// A bar for each chord, in which `0` to `5` after a `$` stand for its notes.
fn accompany(sections: &[[Chord; 8]], bar: &str) -> String {
    let mut notes = String::new();
    for chord in sections.as_flattened() {
        let mut filled = format!("{bar} | ");
        for (index, note) in chord.iter().enumerate() {
            filled = filled.replace(&format!("${index}"), note);
        }
        notes += &filled;
    }
    notes
}

fn pad() -> Synth {
    Synth::saw(440.0).volume(0.022).envelope(0.4, 0.6, 0.7, 0.6).detune(0.14).low_pass(1000.0)
}

fn bell(echo: f32) -> Synth {
    Synth::sine(440.0).volume(0.1).fm(2.0, 1.2).envelope(0.003, 1.1, 0.0, 0.4).echo(echo, 0.3)
}

fn harp() -> Synth {
    Synth::triangle(440.0).volume(0.055).envelope(0.003, 0.35, 0.0, 0.15).pan(-0.3)
}

/// Slow and bare, for the menus.
pub fn lullaby() -> Result<Song> {
    let form = [VERSE_CHORDS, CHORUS_CHORDS];
    let bass = Synth::triangle(440.0).volume(0.1).envelope(0.05, 1.0, 0.5, 0.4);
    Song::new(75.0, 4)
        .track(bell(0.6), &[VERSE, CHORUS].concat())?
        .track(harp(), &accompany(&form, "$2:2 $3:2 $4:2 $5:4 $4:2 $3:4"))?
        .track(pad(), &accompany(&form, "$2+$3+$4:16"))?
        .track(bass, &accompany(&form, "$0:16"))
}

/// With drums, for a round.
pub fn theme(tempo: f32) -> Result<Song> {
    let form = [VERSE_CHORDS, VERSE_CHORDS, CHORUS_CHORDS, VERSE_CHORDS, CHORUS_CHORDS];
    // A beat is 60 / tempo seconds, and a dotted eighth is three quarters of one.
    let dotted_eighth = 45.0 / tempo;
    let reed = Synth::pulse(440.0, 0.35).volume(0.055).envelope(0.015, 0.3, 0.55, 0.12);
    let reed = reed.low_pass(2400.0).vibrato(0.1, 5.5).echo(dotted_eighth, 0.25);
    let bass = Synth::saw(440.0).volume(0.14).envelope(0.004, 0.25, 0.5, 0.05).low_pass(900.0);
    let drum =
        |synth: Synth, volume, seconds| synth.volume(volume).envelope(0.001, seconds, 0.0, 0.0);
    let kick = drum(Synth::sine(130.0).slide(46.0, 0.07), 0.24, 0.2);
    let snare = drum(Synth::noise().high_pass(1200.0).low_pass(6000.0), 0.1, 0.13);
    let shaker = drum(Synth::noise().high_pass(7500.0).pan(0.3), 0.04, 0.05);
    let backbeat = ".:4 x .:7 x .:3 | ".repeat(7) + ".:4 x .:5 x@0.4 . x . x@0.5 x@0.7 | ";
    Song::new(tempo, 4)
        .track(bell(dotted_eighth), &[VERSE, REST, REST, INTERLUDE, CHORUS].concat())?
        .track(reed, &[REST, VERSE, CHORUS, REST, CHORUS].concat())?
        .track(harp(), &accompany(&form, "$2 . $4 $3 . $5 $4 . $2 . $4 $3 . $5 $4 $3"))?
        .track(pad(), &accompany(&form, "$2+$3+$4:16"))?
        .track(bass.sweep(260.0, 0.18), &accompany(&form, "$0:3 $0:2 . $1:2 $0:3 $0:2 . $1:2"))?
        .track(kick, "x .:5 x@0.7 . x .:7")?
        .track(snare, &[REST, &backbeat, &backbeat, REST, &backbeat].concat())?
        .track(shaker, "x@0.5 x@0.25 x x@0.25")
}
