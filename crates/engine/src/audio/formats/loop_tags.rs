//! Loop points in a file's text tags. No standard defines them: LOOPSTART with LOOPLENGTH is RPG
//! Maker's custom, and other tools write LOOPEND, times, and their own spellings.

use crate::audio::samples::LoopRange;

/// The tags that matter, each with its name as it was written and its value.
#[derive(Default)]
pub(super) struct LoopTags {
    start: Option<(String, String)>,
    length: Option<(String, String)>,
    end: Option<(String, String)>,
}

impl LoopTags {
    /// Takes a tag if it is about a loop. Letter case and punctuation in its name do not count.
    pub fn add(&mut self, name: &[u8], value: &[u8]) {
        // Anything longer is no loop tag, or no number.
        let text =
            |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(40)]).into_owned();
        let name = text(name);
        let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let slot = match letters.to_ascii_uppercase().trim_start_matches("XIPHCUE") {
            "LOOPSTART" | "LOOPBEGIN" | "LOOPPOINT" => &mut self.start,
            "LOOPLENGTH" | "LOOPLEN" => &mut self.length,
            "LOOPEND" => &mut self.end,
            _ => return,
        };
        *slot = Some((name, text(value)));
    }

    /// The loop that the tags name, which may lie outside the sound.
    pub fn range(&self, rate: u32, warnings: &mut Vec<String>) -> Option<LoopRange> {
        let mut values = [None; 3];
        for (value, tag) in values.iter_mut().zip([&self.start, &self.length, &self.end]) {
            let Some((name, text)) = tag else { continue };
            *value = frames(text, rate);
            if value.is_none() {
                warnings.push(format!(
                    "the tag {name:?} is {text:?}, so the whole sound loops; \
                     write a number of samples, or a time such as 1:23.5"
                ));
                return None;
            }
        }
        if values == [None; 3] {
            return None;
        }
        let [start, length, end] = values;

        // Tools write 0 for a loop that runs to the end of the sound.
        let start = start.unwrap_or(0);
        let by_length = length.filter(|&it| it > 0).map(|it| start.saturating_add(it));
        let end = end.filter(|&it| it > 0);
        // Some count the last frame of the loop as its end, and some the frame after it.
        if let (Some(by_length), Some(end)) = (by_length, end)
            && by_length.abs_diff(end) > 1
        {
            warnings.push(format!(
                "LOOPLENGTH ends the loop at sample {by_length} and LOOPEND at {end}, \
                 so LOOPEND is ignored; remove one of them"
            ));
        }
        Some(LoopRange { start, end: by_length.or(end).unwrap_or(u64::MAX) })
    }
}

/// A whole number counts frames. With a point or a colon it is a time, such as 83.5 or 1:23.5.
fn frames(value: &str, rate: u32) -> Option<u64> {
    let value = value.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{feff}'));
    if let Ok(frames) = value.parse() {
        return Some(frames);
    }
    let mut seconds = 0.0;
    for part in value.split(':') {
        if !part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            return None;
        }
        seconds = seconds * 60.0 + part.parse::<f64>().ok()?;
    }
    Some((seconds * f64::from(rate)).round() as u64)
}
