//! Reading a line word by word, so that an error can point at the word at fault.

use engine::{Error, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A cursor in one line of a text.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    source: &'a str,
    /// Counted from 1.
    number: usize,
    line: &'a str,
    /// What was taken last, and all that follows it.
    taken: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    /// The lines of `source` that are not blank.
    pub fn lines(source: &'a str) -> impl Iterator<Item = Self> {
        let lines =
            source.lines().zip(1..).map(move |(line, number)| Self::new(source, number, line));
        lines.filter(Self::has_more)
    }

    /// The place just past the last line.
    pub fn end(source: &'a str) -> Self {
        Self::new(source, source.lines().count() + 1, "")
    }

    fn new(source: &'a str, number: usize, line: &'a str) -> Self {
        Self { source, number, line: line.trim_end(), taken: "", rest: line.trim() }
    }

    pub fn is_comment(&self) -> bool {
        self.rest.starts_with('#')
    }

    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// The next character, even if it is a space.
    pub fn character(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.take(next.len_utf8());
        Some(next)
    }

    /// The next word, which is empty at the end of the line.
    pub fn word(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.take(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()))
    }

    /// All that is left, which is from 1 to `most` characters.
    pub fn rest(&mut self, most: usize) -> Result<&'a str> {
        self.rest = self.rest.trim_start();
        let text = self.take(self.rest.len());
        if !(1..=most).contains(&text.chars().count()) {
            return Err(self.expected(format_args!("text of 1 to {most} characters")));
        }
        Ok(text)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        if let Ok(number) = self.word().parse()
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (low, high) = range.into_inner();
        Err(self.expected(format_args!("a whole number from {low} to {high}")))
    }

    /// The value that the next word names, in either case.
    pub fn choice<T: Copy, const N: usize>(&mut self, named: &[(&str, T); N]) -> Result<T> {
        let word = self.word();
        for &(name, value) in named {
            if name.eq_ignore_ascii_case(word) {
                return Ok(value);
            }
        }
        let names = named.map(|(name, _)| name).join(", ");
        Err(self.expected(format_args!("one of {names}")))
    }

    /// Fails unless the whole line has been taken.
    pub fn finish(mut self) -> Result<()> {
        if self.word().is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// An error that sets `what` against what was taken last.
    pub fn expected(&self, what: impl Display) -> Error {
        match self.taken {
            "" => self.error(format_args!("expected {what}, found nothing")),
            found => self.error(format_args!("expected {what}, found `{found:.40}`")),
        }
    }

    /// The error for a word that format 1 does not have.
    pub fn needs_version_2(&self) -> Error {
        let word = self.taken;
        self.error(format_args!(
            "expected the file to begin with `breakout level 2` to use `{word}`"
        ))
    }

    /// An error that points at what was taken last.
    pub fn error(&self, message: impl Display) -> Error {
        let before = &self.line[..self.line.len() - self.rest.len() - self.taken.len()];
        Error::new(message).at(self.source, self.number, before.chars().count() + 1)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        (self.taken, self.rest) = self.rest.split_at(bytes);
        self.taken
    }
}
