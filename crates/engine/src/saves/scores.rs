//! A high-score table, kept in the store.

use super::Saves;

/// One row of [`Scores`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Score {
    /// Who made it.
    pub name: String,
    /// Points, ticks, or whatever the game counts.
    pub value: i64,
}

/// The ten best results, saved under the keys `KEY.1` to `KEY.10`.
///
/// ```
/// fn game_over(saves: &mut engine::Saves, points: i64) {
///     let mut scores = engine::Scores::highest(saves, "marathon");
///     if let Some(rank) = scores.add(saves, "ACE", points) {
///         assert_eq!(scores.entries()[rank].value, points);
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scores {
    key: String,
    lowest_first: bool,
    entries: Vec<Score>,
}

const ROWS: usize = 10;
/// Where the last name that was entered is saved, and what stands for none.
pub(crate) const NAME_KEY: &str = "player.name";
pub(crate) const NO_NAME: &str = "Player";
/// Holds `highest VALUE KEY` or `lowest VALUE KEY` while a result waits for its name.
pub(super) const RESERVED_KEY: &str = "player.reserved-score";

impl Scores {
    /// Loads a table in which more is better.
    pub fn highest(saves: &Saves, key: &str) -> Self {
        Self::load(saves, key, false)
    }

    /// Loads a table in which less is better, such as one of times.
    pub fn lowest(saves: &Saves, key: &str) -> Self {
        Self::load(saves, key, true)
    }

    /// The rows, best first.
    pub fn entries(&self) -> &[Score] {
        &self.entries
    }

    /// The row that `value` would take, from 0, if it is good enough. In a tie the older row leads.
    pub fn rank(&self, value: i64) -> Option<usize> {
        let ahead =
            |row: &Score| if self.lowest_first { row.value <= value } else { row.value >= value };
        let rank = self.entries.partition_point(ahead);
        (rank < ROWS).then_some(rank)
    }

    /// Enters a result and saves the table. Gives its row, or `None` if it was not good enough.
    pub fn add(&mut self, saves: &mut Saves, name: &str, value: i64) -> Option<usize> {
        let reservation = self.reservation(value);
        let was_reserved = saves.reservation.take_if(|reserved| *reserved == reservation).is_some();
        if saves.get(RESERVED_KEY) == Some(reservation) {
            saves.drop_reserved_score();
        } else if was_reserved && let Some(row) = self.entered_elsewhere(saves, value) {
            saves.set(&self.row_key(row), format_args!("{value} {name}"));
            self.entries[row].name = name.into();
            return Some(row);
        }
        saves.enter(self, Score { name: name.to_owned(), value })
    }

    /// Saves a result that waits for its name. If the game ends before it is [added](Self::add),
    /// the next run enters it under the last name. One result can wait at a time.
    pub fn reserve(&self, saves: &mut Saves, value: i64) {
        if self.rank(value).is_some() {
            saves.set(RESERVED_KEY, self.reservation(value));
            saves.reservation = Some(self.reservation(value));
        }
    }

    /// Adds a result under the name that was last given to
    /// [`Ui::enter_score`](crate::Ui::enter_score).
    pub fn add_under_last_name(&mut self, saves: &mut Saves, value: i64) -> Option<usize> {
        let name = saves.get::<String>(NAME_KEY).filter(|name| !name.is_empty());
        self.add(saves, name.as_deref().unwrap_or(NO_NAME), value)
    }

    /// The table with the rows that other copies of the game have added, if there may be any.
    pub(crate) fn refreshed(&self, saves: &Saves) -> Option<Self> {
        saves.is_shared.then(|| Self::load(saves, &self.key, self.lowest_first))
    }

    /// A copy of the game that starts while a result waits for its name takes it for one left over,
    /// and enters it. Gives that row, which then needs only its name.
    fn entered_elsewhere(&mut self, saves: &Saves, value: i64) -> Option<usize> {
        *self = self.refreshed(saves)?;
        if saves.raw(RESERVED_KEY).is_some() {
            return None;
        }
        self.entries.iter().rposition(|row| row.value == value)
    }

    fn reservation(&self, value: i64) -> String {
        format!("{} {value} {}", if self.lowest_first { "lowest" } else { "highest" }, self.key)
    }

    /// Enters a result in the table as `saves` holds it now, and sets the rows there.
    pub(super) fn write(&mut self, saves: &mut Saves, score: &Score) -> Option<usize> {
        *self = Self::load(saves, &self.key, self.lowest_first);
        let rank = self.insert(&score.name, score.value)?;
        for row in 0..ROWS {
            let key = self.row_key(row);
            match self.entries.get(row) {
                Some(Score { name, value }) => saves.set(&key, format_args!("{value} {name}")),
                None => saves.remove(&key),
            }
        }
        Some(rank)
    }

    fn load(saves: &Saves, key: &str, lowest_first: bool) -> Self {
        let mut table = Self { key: key.to_owned(), lowest_first, entries: Vec::new() };
        for row in 0..ROWS {
            let text: String = saves.get(&table.row_key(row)).unwrap_or_default();
            let (value, name) = text.split_once(' ').unwrap_or((&text, ""));
            if let Ok(value) = value.parse() {
                table.insert(name, value);
            }
        }
        table
    }

    fn insert(&mut self, name: &str, value: i64) -> Option<usize> {
        let rank = self.rank(value)?;
        self.entries.insert(rank, Score { name: name.to_owned(), value });
        self.entries.truncate(ROWS);
        Some(rank)
    }

    pub(super) fn row_keys(&self) -> impl Iterator<Item = String> {
        (0..ROWS).map(|row| self.row_key(row))
    }

    fn row_key(&self, row: usize) -> String {
        format!("{}.{}", self.key, row + 1)
    }
}

impl Saves {
    pub(crate) fn drop_reserved_score(&mut self) {
        self.remove(RESERVED_KEY);
        self.reservation = None;
    }

    /// Enters the result that was waiting for its name when the last run ended.
    pub(crate) fn enter_reserved_score(&mut self) {
        if let Some((mut table, value)) = reserved_score(self) {
            table.add_under_last_name(self, value);
            self.drop_reserved_score();
        }
    }
}

/// The result that waits for its name, and the table that it is for.
pub(super) fn reserved_score(saves: &Saves) -> Option<(Scores, i64)> {
    let (order, rest) = saves.raw(RESERVED_KEY)?.split_once(' ')?;
    let (value, key) = rest.split_once(' ')?;
    let lowest_first = match order {
        "lowest" => true,
        "highest" => false,
        _ => return None,
    };
    Some((Scores::load(saves, key, lowest_first), value.parse().ok()?))
}
