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
                    Error::new(format!("cannot play `{word:.40}`: {remedy}")).at(
                        text,
                        line + 1,
                        column,
                    )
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
    let volume = volume.parse().ok().filter(|it| (0.0..=1.0).contains(it));
    let volume = volume.ok_or("end with a volume from 0 to 1, as in C4:2@0.5")?;
    let steps = steps
        .parse()
        .ok()
        .filter(|&it| it > 0)
        .ok_or("write a whole number of steps, as in C4:2")?;
    if steps > MAX_STEPS - track.steps {
        return Err("a track has at most 65,536 steps");
    }
    if what == "-" {
        track.notes[*sounding..].iter_mut().for_each(|note| note.steps += steps);
    } else {
        *sounding = track.notes.len();
        for name in what.split('+').filter(|_| what != ".") {
            if track.notes.len() - *sounding == MAX_CHORD {
                return Err("a chord has at most 8 notes");
            }
            let frequency = match name {
                "x" | "X" => None,
                _ => Some(
                    frequency(name)
                        .ok_or("write a note such as C4, F#3 or Bb5, or `x`, `-` or `.`")?,
                ),
            };
            track.notes.push(Note { step: track.steps, steps, frequency, volume });
        }
    }
    track.steps += steps;
    Ok(())
}

/// Equal temperament, with A4 at 440 Hz.
fn frequency(name: &str) -> Option<f32> {
    let mut chars = name.chars();
    let letter = chars.next()?.to_ascii_uppercase();
    let semitone = "C D EF G A B".find(letter)? as i32;
    let octave = chars.next_back()?.to_digit(10)? as i32;
    let accidental = match chars.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "B" | "♭" => -1,
        _ => return None,
    };
    Some(440.0 * libm::exp2f((12 * (octave - 4) + semitone + accidental - 9) as f32 / 12.0))
}
