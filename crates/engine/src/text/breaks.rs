//! Where a line may end, by Unicode's line breaking algorithm: <https://unicode.org/reports/tr14/>.

use super::clusters::Cluster;

/// How good a place the start of a cluster is for a new line. A line ends at the last of the best
/// places that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    /// Within a syllable.
    Worst,
    /// Within a word that is longer than the line.
    Forced,
    /// Before a syllable of Thai or Lao. They have no spaces between words, and finding the words
    /// would take a dictionary.
    Syllable,
    Allowed,
}

/// Rates each cluster of the paragraph that starts at byte `offset`. A `plain` paragraph breaks
/// only at spaces, as it does without spans.
pub(super) fn rate(paragraph: &str, offset: usize, plain: bool, clusters: &mut [Cluster]) {
    let mut allowed = unicode_linebreak::linebreaks(paragraph).map(|(at, _)| at).peekable();
    for cluster in clusters {
        let at = cluster.bytes.start - offset;
        let before = paragraph[..at].chars().next_back().unwrap_or_default();
        let after = paragraph[at..].chars().next().unwrap_or_default();
        let is_allowed = if plain {
            before == ' '
        } else {
            // Both lists are in order, so skip the breaks that lie before this cluster.
            while allowed.next_if(|&place| place < at).is_some() {}
            allowed.peek() == Some(&at)
        };
        cluster.start_break = if is_allowed {
            Break::Allowed
        } else if leads_syllable(before) || ends_syllable(after) {
            Break::Worst
        } else if leads_syllable(after) {
            Break::Syllable
        } else {
            Break::Forced
        };
    }
}

/// The Thai and Lao vowels that are written before their consonant.
fn leads_syllable(character: char) -> bool {
    matches!(character, '\u{e40}'..='\u{e44}' | '\u{ec0}'..='\u{ec4}')
}

/// The vowels that are written after their consonant, and the signs for shortening and repeating a word.
fn ends_syllable(character: char) -> bool {
    matches!(character, '\u{e2f}'..='\u{e33}' | '\u{e45}' | '\u{e46}' | '\u{eb0}'..='\u{eb3}' | '\u{ec6}')
}
