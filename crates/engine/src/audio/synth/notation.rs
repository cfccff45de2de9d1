//! Reads the text of a song's track.

use crate::base::error::{Error, Result};

const MAX_STEPS: u32 = 65_536;
const MAX_CHORD: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub step: u32,
    pub steps: u32,
    /// `None` plays the instrument as it was made.
    pub frequency: Option<f32>,
    pub volume: f32,
}

/// A track's notes in order, and its length.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub notes: Vec<Note>,
    pub steps: u32,
}

pub(super) fn parse(text: &str) -> Result<Notes> {
    let mut track = Notes::default();
    // Where the notes that a `-` would lengthen begin.
    let mut sounding = 0;
    for (line, words) in text.lines().enumerate() {
        let mut column = 1;
        for word in words.split(|c: char| c.is_whitespace() || matches!(c, '|' | '\u{feff}')) {
            if !word.is_empty() {
                add(&mut track, &mut sounding, word).map_err(|remedy| {
                    let error = Error::new(format!("cannot play `{word:.40}`: {remedy}"));
                    error.at(text, line + 1, column)
                })?;
            }
            column += word.chars().count() + 1;
        }
    }
    if track.steps == 0 {
        return Err(Error::new(
            "the track is empty; write notes such as `C4 E4 G4`, or `.` for a rest",
        ));
    }
    Ok(track)
}

/// A word is `what`, then perhaps `:steps`, then perhaps `@volume`.
fn add(track: &mut Notes, sounding: &mut usize, word: &str) -> Result<(), &'static str> {
    let (word, volume) = word.split_once('@').unwrap_or((word, "1"));
    let (what, steps) = word.split_once(':').unwrap_or((word, "1"));
    let Ok(volume @ 0.0..=1.0) = volume.parse::<f32>() else {
        return Err("end with a volume from 0 to 1, as in C4:2@0.5");
    };
    let Ok(steps @ 1..) = steps.parse::<u32>() else {
        return Err("write a whole number of steps, as in C4:2");
    };
    if steps > MAX_STEPS - track.steps {
        return Err("a track has at most 65,536 steps");
    }
    match what {
        "-" => {
            for note in &mut track.notes[*sounding..] {
                note.steps += steps;
            }
        }
        "." => *sounding = track.notes.len(),
        chord => {
            *sounding = track.notes.len();
            for (index, name) in chord.split('+').enumerate() {
                if index == MAX_CHORD {
                    return Err("a chord has at most 8 notes");
                }
                let frequency = frequency(name);
                if frequency.is_none() && !name.eq_ignore_ascii_case("x") {
                    return Err("write a note such as C4, F#3 or Bb5, or `x`, `-` or `.`");
                }
                track.notes.push(Note { step: track.steps, steps, frequency, volume });
            }
        }
    }
    track.steps += steps;
    Ok(())
}

/// The frequency of a note such as `F#3`. In equal temperament an octave doubles the frequency in
/// twelve equal ratios, so a note n semitones above A4 is at 440 × 2^(n/12) Hz.
fn frequency(name: &str) -> Option<f32> {
    let mut chars = name.chars();
    let letter = chars.next()?.to_ascii_uppercase();
    // This is a keyboard's octave, with a space for each black key. A is key 9.
    let semitone = "C D EF G A B".find(letter)? as i32;
    let octave = chars.next_back()?.to_digit(10)? as i32;
    let accidental = match chars.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "B" | "♭" => -1,
        _ => return None,
    };
    let above_a4 = 12 * (octave - 4) + semitone + accidental - 9;
    Some(440.0 * libm::exp2f(above_a4 as f32 / 12.0))
}
