//! For each number of a row, the product of all the others, without division.

/// The products of the numbers on either side of one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Others {
    pub before: i64,
    pub after: i64,
}

impl Others {
    pub fn product(self) -> i64 {
        self.before * self.after
    }
}

/// One pass forward and one back. Nothing is divided, so a zero is a number like any other.
pub fn others(numbers: &[i64]) -> Vec<Others> {
    let mut all = vec![Others { before: 1, after: 1 }; numbers.len()];
    for i in 1..numbers.len() {
        all[i].before = all[i - 1].before * numbers[i - 1];
    }
    for i in (1..numbers.len()).rev() {
        all[i - 1].after = all[i].after * numbers[i];
    }
    all
}
