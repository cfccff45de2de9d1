//! Times the scopes that a game marks. Only the overlay reads the result, so no clock reaches the
//! game.

use super::Instant;

/// A game with more scopes than this has the rest run untimed.
const MOST_SCOPES: usize = 64;

pub(crate) struct Scope {
    pub name: &'static str,
    /// The index of the scope that it lies in, which comes before it.
    pub parent: Option<usize>,
    pub milliseconds: f32,
}

/// The time spent in each scope since the list was last taken.
#[derive(Default)]
pub(crate) struct Profile {
    pub is_on: bool,
    pub scopes: Vec<Scope>,
    /// The innermost scope that is under way.
    open: Option<usize>,
}

impl Profile {
    /// Pass what it gives to [`leave`](Self::leave).
    #[inline]
    pub fn enter(&mut self, name: &'static str) -> Option<Instant> {
        if self.is_on { self.start(name) } else { None }
    }

    #[cold]
    fn start(&mut self, name: &'static str) -> Option<Instant> {
        let parent = self.open;
        let known = self.scopes.iter().position(|it| it.name == name && it.parent == parent);
        if known.is_none() {
            if self.scopes.len() == MOST_SCOPES {
                return None;
            }
            self.scopes.push(Scope { name, parent, milliseconds: 0.0 });
        }
        self.open = Some(known.unwrap_or(self.scopes.len() - 1));
        Some(Instant::now())
    }

    #[inline]
    pub fn leave(&mut self, start: Option<Instant>) {
        if let Some(start) = start
            && let Some(scope) = self.open.and_then(|index| self.scopes.get_mut(index))
        {
            scope.milliseconds += milliseconds(start);
            self.open = scope.parent;
        }
    }
}

pub(crate) fn milliseconds(since: Instant) -> f32 {
    since.elapsed().as_secs_f32() * 1e3
}
