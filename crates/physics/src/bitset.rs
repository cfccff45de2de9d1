//! A set of small numbers that is read in order, at a cost that follows its size.

/// A bit for each number, and above those a bit for each word that is not empty.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BitSet {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl BitSet {
    #[inline]
    pub fn insert(&mut self, number: u32) {
        let word = number as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
            self.summary.resize(word / 64 + 1, 0);
        }
        self.words[word] |= 1 << (number % 64);
        self.summary[word / 64] |= 1 << (word % 64);
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.words.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    /// Returns whether it was there.
    #[inline]
    pub fn remove(&mut self, number: u32) -> bool {
        let word = number as usize / 64;
        let bit = 1 << (number % 64);
        let Some(bits) = self.words.get_mut(word) else { return false };
        let present = *bits & bit != 0;
        *bits &= !bit;
        if *bits == 0 {
            self.summary[word / 64] &= !(1 << (word % 64));
        }
        present
    }

    /// The least member that is `from` or more. A loop over this may change the set as it goes.
    #[inline]
    pub fn next(&self, from: u32) -> Option<u32> {
        let word = from as usize / 64;
        let rest = self.words.get(word)? >> (from % 64);
        if rest != 0 { Some(from + rest.trailing_zeros()) } else { self.first_from_word(word + 1) }
    }

    /// The least member in `word` or a later one. The summary skips 64 empty words at a time.
    fn first_from_word(&self, mut word: usize) -> Option<u32> {
        loop {
            let rest = self.summary.get(word / 64)? >> (word % 64);
            if rest != 0 {
                word += rest.trailing_zeros() as usize;
                return Some(word as u32 * 64 + self.words[word].trailing_zeros());
            }
            word = (word / 64 + 1) * 64;
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(self.next(0), |&number| self.next(number + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_in_order_across_words_and_summaries() {
        let mut set = BitSet::default();
        for number in [70_000, 0, 63, 64, 4095, 4096, 9000] {
            set.insert(number);
        }
        assert!(set.remove(9000) && !set.remove(9000) && !set.remove(900_000));
        assert_eq!(set.iter().collect::<Vec<_>>(), [0, 63, 64, 4095, 4096, 70_000]);
    }
}
