//! What `draw` is given, and the scopes that change how things are drawn.

use super::canvas::{Canvas, RenderTarget};
use super::layer::{BatchState, TextureSource};
use super::quad::{Quad, feature, flag};
use super::view::{Scale, View};
use super::{Camera, Filter};
use crate::assets::{Assets, Param, Pixels, Shader, shader::Stage};
use crate::base::error::Error;
use crate::base::handle::{Effect, Texture};
use crate::base::{color::Color, rect::Rect};
use crate::input::Input;
use glam::{Affine2, Vec2};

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

/// The circumstances of a frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameInfo {
    /// The number of the last tick.
    pub ticks: u64,
    pub fraction: f32,
    pub time: f32,
    pub quality: Quality,
    pub stats: Stats,
    pub filter: Filter,
}

/// The state that scopes change.
#[derive(Clone, Copy)]
pub(super) struct DrawState {
    /// From the caller's units to pixels.
    pub transform: Affine2,
    /// The transform's scale along x, and its scale along y over that.
    pub scale: f32,
    pub aspect: f32,
    /// Whether the transform keeps the axes as they are.
    pub upright: bool,
    /// Whether it keeps circles round.
    pub uniform: bool,
    pub flags: u32,
    /// Those that a sprite starts with.
    pub sprite_flags: u32,
    pub clip: Rect,
    /// What lies wholly outside this is not drawn.
    pub visible: Rect,
    key: (usize, i64),
    effect: Option<Effect>,
}

impl DrawState {
    fn new(target: usize, view: &View) -> Self {
        let mut state = Self {
            transform: Affine2::IDENTITY,
            scale: 1.0,
            aspect: 1.0,
            upright: true,
            uniform: true,
            flags: 0,
            sprite_flags: 0,
            clip: view.area,
            visible: view.area,
            key: (target, 0),
            effect: None,
        };
        state.apply(Affine2::from_scale_angle_translation(
            Vec2::splat(view.scale),
            0.0,
            view.area.min,
        ));
        state
    }

    fn apply(&mut self, transform: Affine2) {
        self.transform *= transform;
        let [x, y] = [self.transform.matrix2.x_axis, self.transform.matrix2.y_axis];
        self.scale = x.length();
        self.aspect = y.length() / self.scale;
        self.upright = x.y == 0.0 && y.x == 0.0;
        self.uniform =
            (self.aspect - 1.0).abs() < 1e-4 && x.dot(y).abs() < 1e-4 * x.length_squared();
    }

    /// Whether it draws upright on the screen, with ordinary blending and no effect.
    pub fn is_plain(&self) -> bool {
        self.upright && self.key.0 == 0 && self.flags == 0 && self.effect.is_none()
    }

    /// The pixels that hold `rect`.
    pub fn bounds(&self, rect: Rect) -> Rect {
        let sane = Rect { min: rect.min, max: rect.max.max(rect.min) }
            .within(Rect::centered(Vec2::ZERO, Vec2::splat(1e18)));
        let [a, b, c, d] =
            sane.corners().map(|corner| self.transform.transform_point2(corner).round());
        Rect { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) }
    }
}

/// A quad that has only to be added to the layer, if it is `seen`.
#[derive(Clone, Copy, Default)]
#[must_use]
pub(super) struct PreparedQuad {
    quad: Quad,
    features: u8,
    pub seen: bool,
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
        canvas.begin(assets, view, info.time);
        let mut frame = Frame { canvas, assets, input, info, state: DrawState::new(0, &view) };
        frame.set_state(frame.state);
        draw(&mut frame);
        if !view.fills() {
            // The bars are black, so the background is a quad beneath every layer.
            let color = frame.canvas.targets[0].background.unwrap_or_default();
            frame.set_state(DrawState { key: (0, i64::MIN), ..frame.state });
            frame.cover(view.area, color, [0; 2], flag::FLAT, feature::FLATS);
        }
        frame.canvas.finish();
    }

    /// The whole view, in logical units, with its corner at zero. In a target, that is the target.
    pub fn view(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.render_target().view.size)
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

    /// For the sizes of textures and text.
    pub fn assets(&self) -> &'a Assets {
        self.assets
    }

    /// The last tick's input, for prompts and cursors.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// Sets the colour behind all else. The screen's starts black in each frame. A target that is not
    /// cleared keeps what was drawn into it before.
    pub fn clear(&mut self, color: Color) {
        let target = &mut self.canvas.targets[self.state.key.0];
        target.background =
            Some(if target.texture.is_some() { color } else { Color { a: 255, ..color } });
    }

    /// Draws with a further transform.
    pub fn transform(&mut self, transform: Affine2, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.apply(transform), draw);
    }

    /// Draws in world units, as `camera` sees them.
    pub fn camera(&mut self, camera: &Camera, draw: impl FnOnce(&mut Frame)) {
        self.transform(camera.transform(self.view()), draw);
    }

    /// Draws only inside `rect` or, under a rotation, inside the upright box around it.
    pub fn clip(&mut self, rect: Rect, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.clip = state.bounds(rect).within(state.clip), draw);
    }

    /// Draws on another layer. Higher layers cover lower ones, and drawing starts on layer 0.
    pub fn layer(&mut self, layer: i32, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.key.1 = layer.into(), draw);
    }

    /// Draws by adding light to what is there, as fire and sparks do.
    pub fn additive(&mut self, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.flags |= flag::ADD, draw);
    }

    /// Draws sprites, shapes and text through an effect.
    pub fn effect(&mut self, effect: Effect, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.effect = Some(effect), draw);
    }

    /// Sets an effect's parameter or texture for what is drawn from here to the end of the frame.
    ///
    /// A wrong name or type is shown over the game and on standard error, with what the effect has.
    pub fn set(&mut self, effect: Effect, name: &str, value: impl Into<Param>) {
        if let Some(shader) = self.assets.effects.get(effect.0) {
            self.canvas.set(effect, &shader.value, name, value.into());
            self.set_state(self.state);
        }
    }

    /// Replaces all that is drawn so far, on this layer and those below, by what an effect makes of
    /// it. Several calls make a chain.
    pub fn post(&mut self, effect: Effect) {
        if self.shader(effect, Stage::Quads).is_none() {
            return;
        }
        let area = self.render_target().view.area;
        let texels = [area.min, area.max].map(|corner| corner.x as u32 | (corner.y as u32) << 16);
        self.scope(
            |state| (state.effect, state.clip, state.flags) = (Some(effect), area, 0),
            |frame| {
                frame.canvas.layer.close();
                frame.canvas.layer.use_image(TextureSource::Screen);
                frame.cover(area, Color::WHITE, texels, flag::SPRITE, feature::SPRITES);
                frame.canvas.layer.close();
            },
        );
    }

    /// Draws into a [`Target`](crate::Target), in its pixels. Targets are drawn before the screen, in
    /// the order in which these calls end, and none can be drawn into itself.
    pub fn target(&mut self, target: Texture, draw: impl FnOnce(&mut Frame)) {
        let size = match self.assets.textures.get(target.0).map(|pixels| &pixels.value) {
            Some(Pixels::Target(size)) => *size,
            Some(Pixels::Image(_)) => {
                return self
                    .canvas
                    .complain(Error::new("`Frame::target` needs a `Target`, not an image"));
            }
            None => return,
        };
        let (index, view) =
            (self.canvas.targets.len(), View::whole(size.as_vec2(), Scale::Letterbox, size));
        self.canvas.targets.push(RenderTarget { texture: Some(target), view, background: None });
        self.scope(|state| *state = DrawState::new(index, &view), draw);
        self.canvas.order.push(index);
    }

    /// Draws over every layer of the game, in pixels of the view scaled by `scale`.
    pub(crate) fn overlay(&mut self, draw: impl FnOnce(&mut Frame, Vec2)) {
        let area = self.render_target().view.area;
        let scale = self.render_target().view.overlay_scale();
        let view = View { scale, ..self.render_target().view };
        self.scope(
            |state| *state = DrawState { key: (0, i64::MAX), ..DrawState::new(0, &view) },
            |frame| draw(frame, area.size() / scale),
        );
    }

    pub(crate) fn problems(&self) -> &[Error] {
        &self.canvas.problems
    }

    fn render_target(&self) -> &RenderTarget {
        &self.canvas.targets[self.state.key.0]
    }

    fn scope(&mut self, change: impl FnOnce(&mut DrawState), draw: impl FnOnce(&mut Frame)) {
        let (outer, mut inner) = (self.state, self.state);
        change(&mut inner);
        self.set_state(inner);
        draw(self);
        self.set_state(outer);
    }

    fn set_state(&mut self, state: DrawState) {
        let shader =
            state.effect.and_then(|effect| Some((effect, self.shader(effect, Stage::Quads)?)));
        let moves_vertices = shader.is_some_and(|(_, shader)| shader.moves_vertices());
        let sprite_flags = self.info.filter.flag() | if state.upright { 0 } else { flag::FRINGE };
        self.state = DrawState {
            visible: state.clip.grow(if moves_vertices { 1e6 } else { 1.0 }),
            sprite_flags,
            ..state
        };
        let (corner, size) = (state.clip.min.as_uvec2(), state.clip.size().as_uvec2());
        let effect = shader.map(|(effect, shader)| self.canvas.snapshot(effect, shader));
        self.canvas.switch(state.key);
        self.canvas
            .layer
            .set_state(BatchState { clip: [corner.x, corner.y, size.x, size.y], effect });
    }

    /// The effect's shader, if it is there and made for `stage`.
    pub(super) fn shader(&mut self, effect: Effect, stage: Stage) -> Option<&'a Shader> {
        let shader = &self.assets.effects.get(effect.0)?.value;
        if shader.stage != stage {
            let wanted = if stage == Stage::Quads {
                "in 2D, so it must take a `Pixel`"
            } else {
                "on a mesh, so it must take a `Surface`"
            };
            self.canvas
                .complain(Error::new(format_args!("is used {wanted}")).in_file(&shader.name));
            return None;
        }
        Some(shader)
    }

    /// Whether a parallelogram, in pixels, is finite and may be seen.
    #[inline(always)]
    pub(super) fn sees(&self, center: Vec2, x: Vec2, y: Vec2) -> bool {
        let (half_extent, Rect { min, max }) = (x.abs() + y.abs(), self.state.visible);
        // Every comparison with a NaN fails.
        (center.x + half_extent.x > min.x)
            & (center.x - half_extent.x < max.x)
            & (center.y + half_extent.y > min.y)
            & (center.y - half_extent.y < max.y)
            & (half_extent.x + half_extent.y < 1e18)
    }

    /// The quad as the draw state has it, unless it is out of sight.
    #[inline(always)]
    pub(super) fn prepare(&self, quad: Quad, features: u8) -> PreparedQuad {
        let seen = self.sees(quad.center, quad.x, quad.y);
        PreparedQuad { quad: Quad { flags: quad.flags | self.state.flags, ..quad }, features, seen }
    }

    #[inline(always)]
    pub(super) fn commit(&mut self, prepared: PreparedQuad) {
        if prepared.seen {
            self.canvas.layer.push(prepared.quad, prepared.features);
        }
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad, features: u8) {
        self.canvas.layer.push(Quad { flags: quad.flags | self.state.flags, ..quad }, features);
    }

    /// Adds a quad over `pixels`.
    pub(super) fn cover(
        &mut self,
        pixels: Rect,
        color: Color,
        data: [u32; 2],
        flags: u32,
        features: u8,
    ) {
        let half = pixels.size() / 2.0;
        let (x, y) = (half.with_y(0.0), half.with_x(0.0));
        self.push(Quad { center: pixels.center(), x, y, color, data, flags }, features);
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
