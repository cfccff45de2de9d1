//! The one error type, and warnings.

use std::fmt::{self, Display};

/// The result of anything that reads outside data.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and in which file and where, when that is known.
///
/// It prints as `file:line:column: message`, followed by the source line. `?` makes one from any
/// other error.
///
/// ```
/// let error = engine::Error::new("expected a number").in_file("level.txt").at("rows\nsize x", 2, 6);
/// assert!(error.to_string().starts_with("level.txt:2:6: expected a number"));
/// ```
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Error {
    message: String,
    file: Option<String>,
    place: Option<Place>,
    usage: bool,
}

#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
}

/// Characters of a source line that an error quotes.
const EXCERPT: usize = 160;

impl Error {
    /// An error that says what is wrong and, if it can, how to mend it.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), file: None, place: None, usage: false }
    }

    /// A mistake on the command line. The game exits with status 2, where other errors give 1.
    pub fn usage(message: impl Display) -> Self {
        Self { usage: true, ..Self::new(message) }
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn exit_status(&self) -> u8 {
        if self.usage { 2 } else { 1 }
    }

    /// Names the file at fault, unless the error names one already.
    #[must_use]
    pub fn in_file(mut self, file: impl Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Points at a place in `source`, whose line it quotes. Lines and columns count from 1.
    #[must_use]
    pub fn at(mut self, source: &str, line: usize, column: usize) -> Self {
        let text = source.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let excerpt =
            text.trim_end().chars().take(EXCERPT).map(|c| if c == '\t' { ' ' } else { c });
        self.place = Some(Place { line, column, excerpt: excerpt.collect() });
        self
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line and the column, counted from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, &self.place) {
            (Some(file), Some(at)) => write!(f, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(at)) => write!(f, "{}:{}: ", at.line, at.column)?,
            (None, None) => {}
        }
        f.write_str(&self.message)?;
        match &self.place {
            Some(at) if !at.excerpt.is_empty() => write!(f, "\n    {}", at.excerpt),
            _ => Ok(()),
        }
    }
}

// `unwrap` shows the readable form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

// This lets `?` take any error, at the price that this type cannot be a `std::error::Error` itself.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl From<Error> for Box<dyn std::error::Error + Send + Sync> {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

/// Tells the player about something that the game survives.
pub(crate) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// Writes a line to standard error, or to a browser's console.
pub(crate) fn say(message: impl Display) {
    #[cfg(not(target_arch = "wasm32"))]
    // `eprintln!` panics when the reader has gone, but only it is captured in tests.
    if cfg!(test) {
        eprintln!("{message}");
    } else {
        _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{message}\n"));
    }
    #[cfg(target_arch = "wasm32")]
    web_sys::console::warn_1(&message.to_string().into());
}
