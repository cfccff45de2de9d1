//! A grid of letters, and the search for every word in it.

use engine::Rng;
use std::collections::BTreeMap;

pub const SHORTEST: usize = 3;
const LONGEST_SIDE: usize = 100;
/// Letters about as often as English words have them.
const VOWELS: &[u8] = b"aaaaeeeeeeiiiooou";
const CONSONANTS: &[u8] = b"bbcccddddffgghhhjkllllmmmnnnnnpppqrrrrrrssssssttttttvwwxyyz";

/// Each word, with the cells that spell it.
pub type Words = BTreeMap<String, Vec<usize>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// Row by row, in lower case. Each is one letter, or "qu".
    pub cells: Vec<String>,
    pub width: usize,
}

impl Board {
    /// Reads rows such as `dgfk/ozac`. Both `qu` and a lone `q` are the cell Qu.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase().replace("qu", "q");
        if let Some(bad) = text.chars().find(|&c| c != '/' && !c.is_ascii_lowercase()) {
            return Err(format!("{bad:?} is not a letter from a to z; write rows as abc/def"));
        }
        let rows: Vec<_> = text.split('/').collect();
        let width = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let length = rows[row].len();
            let row = row + 1;
            return Err(format!(
                "row {row} has {length} cells and row 1 has {width}; Qu is one cell"
            ));
        }
        if width == 0 || width.max(rows.len()) > LONGEST_SIDE {
            return Err(format!("each side must have from 1 to {LONGEST_SIDE} cells"));
        }
        Ok(Self { cells: rows.concat().bytes().map(cell).collect(), width })
    }

    /// Four by four, with six vowels.
    pub fn random(rng: &mut Rng) -> Self {
        let pools = [VOWELS; 6].into_iter().chain([CONSONANTS; 10]);
        let mut cells: Vec<_> = pools.map(|pool| cell(pool[rng.range(0..pool.len())])).collect();
        rng.shuffle(&mut cells);
        Self { cells, width: 4 }
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The cells around a cell, diagonals included.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let near = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
        let rows = near(cell / self.width, self.height());
        let columns = near(cell % self.width, self.width);
        let block =
            rows.flat_map(move |row| columns.clone().map(move |column| row * self.width + column));
        block.filter(move |&other| other != cell)
    }

    pub fn spell(&self, path: &[usize]) -> String {
        path.iter().map(|&cell| &*self.cells[cell]).collect()
    }

    /// Those of the lower-case `words` that a path spells without using a cell twice.
    pub fn solve(&self, words: &[String]) -> Words {
        // A word for which the board lacks the letters need not enter the trie.
        let letters = self.cells.concat();
        let stock: [usize; 128] =
            std::array::from_fn(|code| letters.matches(code as u8 as char).count());
        let stocked =
            |word: &str| word.chars().all(|c| word.matches(c).count() <= stock[c as usize]);
        let mut trie = Trie::default();
        for word in words {
            if stocked(word) {
                trie.insert(word);
            }
        }

        let mut found = Words::new();
        for cell in 0..self.cells.len() {
            self.search(&mut trie, cell, &mut Vec::new(), &mut found);
        }
        found
    }

    /// Extends `path` by `cell`, depth first, for as long as some word begins that way.
    fn search(&self, trie: &mut Trie, cell: usize, path: &mut Vec<usize>, found: &mut Words) {
        if path.contains(&cell) {
            return;
        }
        let letter = self.cells[cell].as_bytes()[0];
        let Some(node) = trie.next.get_mut(&letter) else { return };
        path.push(cell);
        if node.ends_word {
            // A word is found only once, however many paths spell it.
            node.ends_word = false;
            found.insert(self.spell(path), path.clone());
        }
        for next in self.neighbours(cell) {
            self.search(node, next, path, found);
        }
        path.pop();
        // A branch whose words are all found is never walked again.
        if node.next.is_empty() {
            trie.next.remove(&letter);
        }
    }
}

fn cell(letter: u8) -> String {
    if letter == b'q' { "qu".into() } else { char::from(letter).into() }
}

/// Words by their cells, in which `q` stands for Qu.
#[derive(Default)]
struct Trie {
    next: BTreeMap<u8, Trie>,
    ends_word: bool,
}

impl Trie {
    fn insert(&mut self, word: &str) {
        // No cell spells a q without its u.
        if word.matches('q').count() == word.matches("qu").count() {
            let mut node = self;
            for letter in word.replace("qu", "q").bytes() {
                node = node.next.entry(letter).or_default();
            }
            node.ends_word = true;
        }
    }
}

/// The playable words of a list, in lower case: those of 3 to 32 letters from a to z.
pub fn playable<'a>(list: impl Iterator<Item = &'a str>) -> Vec<String> {
    let plain = |word: &&str| word.bytes().all(|letter| letter.is_ascii_alphabetic());
    list.filter(|word| (SHORTEST..=32).contains(&word.len()))
        .filter(plain)
        .map(str::to_lowercase)
        .collect()
}
