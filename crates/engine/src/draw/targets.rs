//! Drawing into a game's own render targets: in every frame, once, or once for each tick.

use super::Frame;
use super::canvas::Backing;
use super::state::DrawState;
use super::static_batch::hash_of;
use super::view::{Scale, View};
use crate::assets::{Assets, Pixels};
use crate::base::error::Error;
use crate::base::{color::Color, handle::Texture, map::FastMap, rect::Rect};
use glam::{UVec2, Vec2};
use std::hash::Hash;
use std::ops::Range;
use std::panic::Location;

impl Pixels {
    /// Its size when the view has `screen` pixels. A target with no size follows the screen.
    pub(crate) fn size_on(&self, screen: UVec2) -> UVec2 {
        if self.follows_screen() { screen } else { self.size() }
    }

    pub(super) fn follows_screen(&self) -> bool {
        matches!(self, Self::Target(size) if *size == UVec2::ZERO)
    }
}

impl Frame<'_> {
    /// Draws into a [`Target`](crate::Target), in its pixels. Targets are drawn before the screen, in
    /// the order in which these calls end, and none can be drawn into itself.
    pub fn target(&mut self, target: Texture, draw: impl FnOnce(&mut Frame)) {
        if let Some(view) = self.view_of(target) {
            self.draw_into(target, view, None, draw);
        }
    }

    /// Draws into a target what then stays there, such as a level's floor.
    ///
    /// `draw` runs the first time. It runs again, on a cleared target, when `version` changes or
    /// the picture is lost: after a rewind, on another GPU, or when the target is resized.
    #[track_caller]
    pub fn paint_once(
        &mut self,
        target: Texture,
        version: impl Hash,
        draw: impl FnOnce(&mut Frame),
    ) {
        self.paint(target, Some(hash_of(version)), 1, Location::caller(), |frame, _| draw(frame));
    }

    /// Adds to a target once for each tick, as decals do.
    ///
    /// `draw` is given the ticks that this call has yet to paint, and does not run if there are
    /// none. There may be many, and they start from 0 again, on a cleared target, whenever
    /// [`paint_once`](Self::paint_once) would run again. So keep what is to be painted, with its tick.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame, floor: Texture, stains: &[(u64, Vec2)]) {
    /// frame.paint_ticks(floor, |frame, ticks| {
    ///     for (_, position) in stains.iter().filter(|(tick, _)| ticks.contains(tick)) {
    ///         frame.circle(*position, 6.0).color(Color::RED.alpha(0.4));
    ///     }
    /// });
    /// frame.sprite(floor, Vec2::ZERO);
    /// # }
    /// ```
    #[track_caller]
    pub fn paint_ticks(&mut self, target: Texture, draw: impl FnOnce(&mut Frame, Range<u64>)) {
        self.paint(target, None, self.ticks() + 1, Location::caller(), draw);
    }

    /// Has `draw` paint the ticks before `until` that `caller` has not. To paint once is to paint tick 0.
    fn paint(
        &mut self,
        target: Texture,
        version: Option<u64>,
        until: u64,
        caller: Caller,
        draw: impl FnOnce(&mut Frame, Range<u64>),
    ) {
        let Some(view) = self.view_of(target) else { return };
        let paint = &mut self.canvas.paint;
        let Some(texture) = TextureId::of(target, self.assets, paint.screen) else { return };
        let blank = paint.open(target, texture, version);
        let ticks = paint.advance(target, caller, until);
        if !ticks.is_empty() {
            let background = blank.then_some(Color::CLEAR);
            self.draw_into(target, view, background, |frame| draw(frame, ticks));
        }
    }

    fn view_of(&mut self, target: Texture) -> Option<View> {
        let pixels = &self.assets.textures.get(target.0)?.value;
        match pixels {
            Pixels::Target(_) if pixels.follows_screen() => {
                let screen = self.canvas.targets[0].view;
                let area = Rect::at(Vec2::ZERO, screen.area.size());
                Some(View { area, pixels: area.max.as_uvec2(), ..screen })
            }
            Pixels::Target(size) => Some(View::whole(size.as_vec2(), Scale::Letterbox, *size)),
            Pixels::Image(_) => {
                self.canvas.complain(Error::new("`Frame::target` needs a `Target`, not an image"));
                None
            }
        }
    }

    fn draw_into(
        &mut self,
        target: Texture,
        view: View,
        background: Option<Color>,
        draw: impl FnOnce(&mut Frame),
    ) {
        if cfg!(debug_assertions) {
            self.canvas.warn_if_shown_between_fills(target);
        }
        let index = self.canvas.add_target(Backing::Texture(target), view, background);
        let fresh = DrawState::new(index, &view, self.info.filter);
        self.scope(|state| *state = fresh, draw);
        self.canvas.order.push(index);
    }
}

/// The place in a game's code that paints. Each keeps its own count of ticks, so two parts of a game
/// can paint one target, and a world that is drawn in two viewports paints it only once.
type Caller = &'static Location<'static>;

/// The renderer makes a new, clear texture when either of these changes.
#[derive(Clone, Copy, PartialEq)]
struct TextureId {
    revision: u64,
    size: UVec2,
}

impl TextureId {
    fn of(target: Texture, assets: &Assets, screen: UVec2) -> Option<Self> {
        let pixels = assets.textures.get(target.0)?;
        Some(Self { revision: pixels.revision, size: pixels.value.size_on(screen) })
    }
}

/// What has been painted into each target, and by whom.
#[derive(Default)]
struct Ledger {
    /// The texture that holds each target's paint, and the game's version of that paint.
    targets: FastMap<Texture, (TextureId, Option<u64>)>,
    /// The first tick that each caller has yet to paint.
    callers: FastMap<(Texture, Caller), u64>,
}

impl Ledger {
    /// Unlike `clone_from`, it keeps the maps' memory.
    fn copy(&mut self, other: &Self) {
        self.targets.clear();
        self.targets.extend(&other.targets);
        self.callers.clear();
        self.callers.extend(&other.callers);
    }
}

/// What has been painted. A recorded frame may never be rendered, so its paint counts only once it is.
#[derive(Default)]
pub(super) struct Paint {
    rendered: Ledger,
    recorded: Ledger,
    /// Whether the two differ.
    pending: bool,
    screen: UVec2,
    ticks: u64,
}

impl Paint {
    pub fn begin_frame(&mut self, assets: &Assets, screen: UVec2, ticks: u64) {
        // After a rewind, the paint belongs to a time that has not come yet.
        if ticks < self.ticks {
            *self = Self::default();
        }
        self.screen = screen;
        self.ticks = ticks;

        // Forget the targets that were freed, replaced or resized.
        let Ledger { targets, callers } = &mut self.rendered;
        let before = targets.len();
        targets.retain(|target, (old, _)| TextureId::of(*target, assets, screen) == Some(*old));
        if targets.len() < before {
            callers.retain(|(target, _), _| targets.contains_key(target));
            self.pending = true;
        }

        // What the last frame recorded but never rendered has to be painted again.
        if std::mem::take(&mut self.pending) {
            self.recorded.copy(&self.rendered);
        }
    }

    pub fn mark_rendered(&mut self) {
        if std::mem::take(&mut self.pending) {
            self.rendered.copy(&self.recorded);
        }
    }

    /// Tells whether the target has to start from blank.
    fn open(&mut self, target: Texture, texture: TextureId, version: Option<u64>) -> bool {
        let Ledger { targets, callers } = &mut self.recorded;
        let old = targets.get(&target).map(|(_, version)| *version);
        if old.is_some_and(|old| version.is_none() || version == old) {
            return false;
        }
        if old.is_some() {
            callers.retain(|(painted, _), _| *painted != target);
        }
        targets.insert(target, (texture, version));
        self.pending = true;
        true
    }

    /// Gives the ticks before `until` that `caller` has yet to paint.
    fn advance(&mut self, target: Texture, caller: Caller, until: u64) -> Range<u64> {
        let next = self.recorded.callers.entry((target, caller)).or_default();
        let ticks = *next..until;
        *next = until;
        self.pending |= !ticks.is_empty();
        ticks
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;
    use crate::draw::{Canvas, FrameInfo};

    /// Whether there is a warning after each letter fills the target or shows it.
    fn warns(calls: &str) -> bool {
        let mut assets = Assets::new();
        let pixels = assets.versioned(Pixels::Target(UVec2::ONE));
        let target = Texture(assets.textures.insert(pixels.into()));
        let mut canvas = Canvas::default();
        let view = View::whole(Vec2::ONE, Scale::Letterbox, UVec2::ONE);
        let input = crate::input::Input::default();
        Frame::record(&mut canvas, (&assets, &input), view, FrameInfo::default(), |frame| {
            for call in calls.chars() {
                match call {
                    'f' => frame.target(target, |frame| frame.clear(Color::RED)),
                    _ => _ = frame.sprite(target, Vec2::ZERO),
                }
            }
        });
        canvas.warned_of_refill
    }

    #[test]
    fn only_showing_a_target_between_two_fills_is_warned_of() {
        assert_eq!(
            ["fsfs", "sfsf", "ffs", "sff", "fss"].map(warns),
            [true, true, false, false, false]
        );
    }
}
