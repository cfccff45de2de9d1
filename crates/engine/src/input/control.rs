//! The things that one can ask [`Input`](super::Input) about.

use super::Key;

/// A [`Key`], the name of an action or an axis, or either of them for one [`Player`].
pub trait Control: Copy + sealed::Sealed {}

/// A control of one player, from 0 to 3. The keyboard and the mouse belong to player 0, until
/// [`Input::assign`](super::Input::assign) says otherwise.
///
/// ```
/// # use engine::prelude::*;
/// # fn update(cx: &mut Context) {
/// if cx.input.pressed(Player(1, "jump")) { /* the second pad */ }
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Player<C>(pub usize, pub C);

/// A control of one player or, with `None`, of anybody.
#[derive(Clone, Copy)]
pub(crate) struct Whose<C>(pub Option<usize>, pub C);

pub(super) mod sealed {
    pub enum Target<'a> {
        Key(super::Key),
        Name(&'a str),
    }

    pub trait Sealed {
        fn target(&self) -> Target<'_>;

        fn player(&self) -> Option<usize> {
            None
        }
    }
}
use sealed::{Sealed, Target};

impl Control for Key {}
impl Sealed for Key {
    fn target(&self) -> Target<'_> {
        Target::Key(*self)
    }
}

impl Control for &str {}
impl Sealed for &str {
    fn target(&self) -> Target<'_> {
        Target::Name(self)
    }
}

impl<C: Control> Control for Player<C> {}
impl<C: Control> Sealed for Player<C> {
    fn target(&self) -> Target<'_> {
        self.1.target()
    }

    fn player(&self) -> Option<usize> {
        Some(self.0)
    }
}

impl<C: Control> Control for Whose<C> {}
impl<C: Control> Sealed for Whose<C> {
    fn target(&self) -> Target<'_> {
        self.1.target()
    }

    fn player(&self) -> Option<usize> {
        self.0
    }
}
