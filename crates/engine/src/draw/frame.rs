//! [`Frame`], which is what `draw` is given. `Frame::record` runs one frame's drawing from start to
//! end. The drawing calls are methods of it too, each in the file for what it draws.

use super::atlas::Placement;
use super::canvas::{Backing, Canvas, RenderTarget};
use super::state::{DrawState, bounds};
use super::view::View;
use super::{BlendMode, Filter};
use crate::assets::Assets;
use crate::base::error::Error;
use crate::base::{color::Color, handle::Texture, rect::Rect};
use crate::input::Input;
use glam::Vec2;

/// The layers beneath and above all of a game's own.
const BACKGROUND: i64 = i64::MIN;
const CLIPPED_BACKGROUND: i64 = i64::MIN + 1;
pub(super) const OVERLAY: i64 = i64::MAX;

/// How much to spend on looks. Only `draw` can see it, so it cannot change the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Quality {
    /// 3D has hard edges and coarse shadows. This is the default on a software driver.
    Low,
    /// 3D has smooth edges and fine shadows.
    #[default]
    High,
}

impl Quality {
    /// What flags and saves call it.
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Low { "low" } else { "high" }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        [Self::Low, Self::High]
            .into_iter()
            .find(|quality| quality.name().eq_ignore_ascii_case(name))
    }
}

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// From the end of the frame before to the end of this one.
    pub frame_ms: f32,
    /// In the game's `draw`.
    pub record_ms: f32,
    /// From the start of `draw` up to the queue submit.
    pub cpu_ms: f32,
    /// Draw calls sent to the GPU.
    pub draw_calls: u32,
}

/// What the driver tells a frame, for the game to ask about.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameInfo {
    /// The number of the last tick.
    pub ticks: u64,
    pub fraction: f32,
    pub time: f32,
    pub quality: Quality,
    pub stats: Stats,
    pub filter: Filter,
    /// Changes whenever files are reloaded.
    pub reloads: u64,
}

/// One picture being drawn.
///
/// Each drawing call returns a value on which options can be chained, and draws at the end of the
/// statement. Later calls cover earlier ones. Arguments that make no sense, such as a NaN or a freed
/// texture, draw nothing.
///
/// ```
/// # use engine::prelude::*;
/// # fn draw(frame: &mut Frame, camera: &Camera, ship: Texture) {
/// frame.clear(Color::hex(0x101828));
/// frame.camera(camera, |frame| {
///     frame.circle(vec2(0.0, 0.0), 40.0).color(Color::GOLD).outline(4.0);
///     frame.sprite(ship, vec2(90.0, 0.0)).centered().rotate(0.5);
/// });
/// frame.text(format_args!("Score {}", 120), vec2(16.0, 12.0)).size(24.0);
/// # }
/// ```
pub struct Frame<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) assets: &'a Assets,
    pub(super) state: DrawState,
    pub(super) info: FrameInfo,
    input: &'a Input,
}

impl<'a> Frame<'a> {
    /// Fills `canvas` with what `draw` draws.
    pub(crate) fn record(
        canvas: &mut Canvas,
        (assets, input): (&Assets, &Input),
        view: View,
        info: FrameInfo,
        draw: impl FnOnce(&mut Frame),
    ) {
        canvas.begin(assets, view, &info);
        let state = DrawState::new(0, &view, info.filter);
        let mut frame = Frame { canvas, assets, input, info, state };
        frame.set_state(state);
        draw(&mut frame);
        if !view.fills() {
            // The bars are black, so the background is a quad beneath every layer.
            let color = frame.canvas.targets[0].background.unwrap_or_default();
            frame.set_state(DrawState { key: (0, BACKGROUND), ..state });
            frame.cover(view.area, color);
        }
        frame.canvas.finish();
    }

    /// The same frame, drawing somewhere else. It needs a state before it is used.
    pub(super) fn on_canvas<'c>(&self, canvas: &'c mut Canvas) -> Frame<'c>
    where
        'a: 'c,
    {
        Frame { canvas, ..*self }
    }

    /// The whole view, in logical units, with its corner at zero. In a target or a viewport, it has
    /// the size of that.
    pub fn view(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.state.view)
    }

    /// The upright box around all that can be seen, in the units that are being drawn in. Under a
    /// camera, that is the part of the world that is worth drawing.
    pub fn visible(&self) -> Rect {
        if self.spoil_recording() {
            return Rect::default();
        }
        let from_pixels = self.state.transform.inverse();
        let pixels = self.state.clip.within(self.state.shown);
        let seen = bounds(pixels.corners().map(|at| from_pixels.transform_point2(at)));
        if seen.size().is_finite() { seen } else { Rect::default() }
    }

    /// How far this frame lies between the tick before the last and the last, from 0 to 1.
    /// [`Smooth`](crate::Smooth) uses it.
    pub fn fraction(&self) -> f32 {
        self.info.fraction
    }

    /// The number of the last tick, as [`Context::ticks`](crate::Context::ticks) gave it.
    pub fn ticks(&self) -> u64 {
        self.info.ticks
    }

    /// Seconds of game time, which moves on between ticks.
    pub fn time(&self) -> f32 {
        self.info.time
    }

    /// The player's choice, or what suits the GPU. Leave out costly looks when it is low.
    pub fn quality(&self) -> Quality {
        self.info.quality
    }

    /// What the frame before this one cost.
    pub fn stats(&self) -> Stats {
        self.info.stats
    }

    /// Runs `draw`, and shows how long that takes in the overlay of F3, as
    /// [`Context::profile`](crate::Context::profile) does in `update`.
    #[inline]
    pub fn profile<R>(&mut self, name: &'static str, draw: impl FnOnce(&mut Self) -> R) -> R {
        let start = self.canvas.profile.enter(name);
        let result = draw(self);
        self.canvas.profile.leave(start);
        result
    }

    /// For the sizes of textures and text.
    pub fn assets(&self) -> &'a Assets {
        self.assets
    }

    /// The last tick's input, for prompts and cursors.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// Sets the colour behind all else. The screen's starts black in each frame. A target that is not
    /// cleared keeps what was drawn into it before. In a clip, a mask or a viewport, it sets the
    /// colour behind only that part.
    pub fn clear(&mut self, color: Color) {
        let target = &mut self.canvas.targets[self.state.key.0];
        let color =
            if target.backing == Backing::Screen { Color { a: 255, ..color } } else { color };
        if self.state.clip == target.view.area && self.state.mask.is_none() {
            target.background = Some(color);
            return;
        }
        let beneath = |state: &mut DrawState| {
            state.key.1 = CLIPPED_BACKGROUND;
            state.sort_key = None;
            state.effect = None;
            state.blend = if color.a == 255 { BlendMode::Normal } else { BlendMode::Replace };
        };
        self.scope(beneath, |frame| frame.cover(frame.state.clip, color));
    }

    /// Draws over every layer of the game, in pixels of the view scaled by `scale`.
    pub(crate) fn overlay(&mut self, draw: impl FnOnce(&mut Frame, Vec2)) {
        let area = self.render_target().view.area;
        let scale = self.render_target().view.overlay_scale();
        let view = View { scale, ..self.render_target().view };
        let above = DrawState { key: (0, OVERLAY), ..DrawState::new(0, &view, self.info.filter) };
        self.scope(|state| *state = above, |frame| draw(frame, area.size() / scale));
    }

    pub(crate) fn problems(&self) -> &[Error] {
        &self.canvas.problems
    }

    pub(super) fn render_target(&self) -> &RenderTarget {
        &self.canvas.targets[self.state.key.0]
    }

    /// Where a texture's pixels are.
    #[inline(always)]
    pub(super) fn locate(&mut self, texture: Texture) -> &Placement {
        self.canvas.atlas.locate(self.assets, texture, &mut self.canvas.problems)
    }
}

/// Chainable setters on a drawing call, which draws when it is dropped. Each ends by calling the
/// method `rebuild`, if the list starts with `then rebuild;`.
///
/// The compiler inlines a drop only if it is short, and one that it does not inline reads the call's
/// options back from memory, at twice the cost. So the calls that games make by the thousand do
/// their arithmetic in `rebuild`. It is inlined, and all but its last run is optimised away.
macro_rules! options {
    (then rebuild; $($(#[$doc:meta])* fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $body:block)*) => {
        options! {$($(#[$doc])* fn $name($this $(, $argument: $type)*) { $body $this.rebuild(); })*}
    };
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(mut $this $(, $argument: $type)*) -> Self {
            $body
            $this
        }
    )*};
}
pub(super) use options;
