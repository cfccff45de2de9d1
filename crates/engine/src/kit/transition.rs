//! Changes of screen.

use super::{Ease, Smooth};
use crate::{Checksum, Color, Context, Frame, Rect, State};

/// How a [`Transition`] covers the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wipe {
    /// Evenly.
    #[default]
    Fade,
    /// With a curtain that crosses from left to right.
    Curtain,
    /// With a circle that closes on the middle, and opens from it.
    Iris,
}

/// Which screen, level or room is showing, and the cover that hides a change of it.
///
/// With [`go`](Self::go), the old screen is covered before the new one is uncovered. A game that
/// changes its screens at once calls only [`follow`](Self::follow), and its rules stay as they are.
/// With reduced motion, every wipe is a fade.
///
/// ```
/// # use engine::prelude::*;
/// use engine::{Transition, Wipe};
/// # fn f(cx: &mut Context, frame: &mut Frame, load_level: fn(u32)) {
/// let mut level = Transition::new(1).wipe(Wipe::Iris);
/// level.go(2);
/// if level.tick(cx) {
///     load_level(level.get());
/// }
/// level.draw(frame); // in `draw`
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transition<S> {
    screen: S,
    /// The screen to change to, while the view is being covered.
    next: Option<S>,
    /// From 0, when nothing is covered, to 1.
    cover: Smooth<f32>,
    seconds: f32,
    wipe: Wipe,
    color: Color,
    reduced_motion: bool,
}

impl<S: Copy + PartialEq> Transition<S> {
    /// Shows `screen`. A change fades to black, and back, in 0.3 seconds each way.
    pub const fn new(screen: S) -> Self {
        Self {
            screen,
            next: None,
            cover: Smooth::new(0.0),
            seconds: 0.3,
            wipe: Wipe::Fade,
            color: Color::BLACK,
            reduced_motion: false,
        }
    }

    /// Sets how it covers the view.
    #[must_use]
    pub const fn wipe(self, wipe: Wipe) -> Self {
        Self { wipe, ..self }
    }

    /// Sets the colour of the cover.
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets how long it takes to cover the view, and again to uncover it.
    #[must_use]
    pub const fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// The screen that is showing.
    pub fn get(&self) -> S {
        self.screen
    }

    /// Whether any of the view is covered, or about to be.
    pub fn running(&self) -> bool {
        self.next.is_some() || self.cover.get() > 0.0
    }

    /// Starts to cover the view, to change to `screen`. That may be the same one, as in a restart.
    pub fn go(&mut self, screen: S) {
        self.next = Some(screen);
    }

    /// Moves it on by one tick. True in the tick in which the view is covered and the screen
    /// changes.
    pub fn tick(&mut self, cx: &Context) -> bool {
        self.reduced_motion = cx.settings.reduced_motion;
        // The step is a little too long, so that rounding never adds a tick to a whole number of
        // them. A tick has no length at a speed of 0, and 0 / 0 would be no number.
        let step = cx.dt / self.seconds.max(cx.dt).max(f32::MIN_POSITIVE) * 1.0001;
        let step = if self.next.is_some() { step } else { -step };
        self.cover.set(cx, (self.cover.get() + step).clamp(0.0, 1.0));
        if self.cover.get() != 1.0 {
            return false;
        }
        let Some(next) = self.next.take() else { return false };
        self.screen = next;
        // No frame may show the new screen through a cover that is still closing.
        self.cover.teleport(1.0);
        true
    }

    /// Takes the place of [`tick`](Self::tick) in a game that keeps its own `screen`. When that
    /// has changed, the view is covered at once, and then uncovered.
    pub fn follow(&mut self, cx: &Context, screen: S) {
        if screen != self.screen {
            self.screen = screen;
            self.next = None;
            self.cover.teleport(1.0);
        }
        self.tick(cx);
    }

    /// Draws the cover, over every layer.
    pub fn draw(&self, frame: &mut Frame) {
        let cover = Ease::InOut.at(self.cover.at(frame));
        if cover == 0.0 {
            return;
        }
        let view = frame.view();
        let wipe = if self.reduced_motion || cover == 1.0 { Wipe::Fade } else { self.wipe };
        frame.layer(i32::MAX, |frame| match wipe {
            Wipe::Fade => _ = frame.rect(view).color(self.color.alpha(cover)),
            Wipe::Curtain => {
                let width = view.width() * cover;
                let left = if self.next.is_some() { 0.0 } else { view.width() - width };
                frame.rect(Rect::new(left, 0.0, width, view.height())).color(self.color);
            }
            Wipe::Iris => {
                // A ring whose outside lies beyond the view's corners.
                let corner = view.size().length() / 2.0;
                let ring = frame.circle(view.center(), 2.0 * corner);
                ring.outline(corner * (1.0 + cover)).color(self.color);
            }
        });
    }
}

impl<S: State> State for Transition<S> {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(&self.screen, &self.next, &self.cover));
    }
}
