//! The draw state that scopes change, and how a quad gets from a drawing call into a layer.
//!
//! Transforms are applied here on the CPU, so every quad is in pixels, and a change of camera does
//! not end a batch. Start at `Frame::scope`, and then read `prepare` and `commit`.

use super::layer::{BatchState, SortKey};
use super::quad::{Extra, Quad, feature, flag};
use super::recording::Space;
use super::view::View;
use super::{BlendMode, Filter, Frame};
use crate::assets::{Shader, shader::Stage};
use crate::base::error::Error;
use crate::base::{color::Color, handle::Effect, rect::Rect};
use glam::{Affine2, Vec2};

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
    /// The size of the view or the viewport, in logical units.
    pub view: Vec2,
    /// The pixels of the view or the viewport, and those of them that may be drawn.
    pub area: Rect,
    pub clip: Rect,
    /// The pixels that will be shown. A picture of pixel art has more, to keep its size steady.
    pub shown: Rect,
    /// An index into the canvas's render targets, then the layer's number.
    pub key: (usize, i64),
    pub sort_key: Option<f32>,
    /// The number of the viewport, since each sorts by itself.
    pub viewport: u32,
    pub effect: Option<Effect>,
    pub blend: BlendMode,
    /// An index into the canvas's render targets.
    pub mask: Option<u32>,
    /// The filter that a sprite starts with.
    pub filter: Filter,
    /// Whether this is pixel art.
    pub pixelated: bool,
    /// The space of the static batch that is being recorded.
    pub recording: Option<Space>,
    /// Half the width, in pixels, below which a plain rectangle gets smooth edges.
    pub thinnest_flat: f32,

    // `Frame::set_state` works out the rest from the above, so that no drawing call has to.
    /// What every quad gets, and what a sprite starts with.
    pub flags: u32,
    pub sprite_flags: u32,
    pub sprite_features: u16,
    /// What lies wholly outside this box is not drawn.
    pub visible_center: Vec2,
    pub visible_half: Vec2,
    /// Whether the effect moves vertices.
    pub moves_vertices: bool,
}

impl DrawState {
    pub fn new(target: usize, view: &View, filter: Filter) -> Self {
        let mut state = Self {
            transform: Affine2::IDENTITY,
            scale: 1.0,
            aspect: 1.0,
            upright: true,
            uniform: true,
            view: view.size,
            area: view.area,
            clip: view.area,
            shown: view.area,
            key: (target, 0),
            sort_key: None,
            viewport: 0,
            effect: None,
            blend: BlendMode::Normal,
            mask: None,
            filter,
            pixelated: false,
            recording: None,
            thinnest_flat: 0.5,
            flags: 0,
            sprite_flags: 0,
            sprite_features: 0,
            visible_center: view.area.center(),
            visible_half: view.area.size() / 2.0,
            moves_vertices: false,
        };
        let scale = Vec2::splat(view.scale);
        state.apply(Affine2::from_scale_angle_translation(scale, 0.0, view.area.min));
        state
    }

    /// Adds a transform, which acts before those that are there.
    pub fn apply(&mut self, transform: Affine2) {
        self.transform *= transform;
        let x = self.transform.matrix2.x_axis;
        let y = self.transform.matrix2.y_axis;
        self.scale = x.length();
        self.aspect = y.length() / self.scale;
        self.upright = x.y == 0.0 && y.x == 0.0;
        // A circle stays round if the axes are equally long and square to each other. An error of
        // 1e-4 is a tenth of a pixel in a thousand.
        let equally_long = (self.aspect - 1.0).abs() < 1e-4;
        let square = x.dot(y).abs() < 1e-4 * x.length_squared();
        self.uniform = equally_long && square;
    }

    /// The pixels in which a quad may be seen, and `margin` more all round.
    pub fn visible(&self, margin: f32) -> Rect {
        let half = self.visible_half + margin;
        Rect { min: self.visible_center - half, max: self.visible_center + half }
    }

    /// Whether it draws upright on the screen, with ordinary blending and no effect or mask.
    pub fn is_plain(&self) -> bool {
        self.upright && self.key.0 == 0 && self.blends_plainly() && self.mask.is_none()
    }

    /// Whether a solid colour simply covers what is beneath it.
    pub fn blends_plainly(&self) -> bool {
        self.blend == BlendMode::Normal && self.effect.is_none()
    }

    /// Whether each pixel is wholly in a shape or wholly out. A pixel cannot be partly replaced.
    pub fn has_hard_edges(&self) -> bool {
        self.pixelated || self.blend == BlendMode::Replace
    }

    /// The whole pixels that hold `rect`. It is first cut down to where its corners stay finite.
    pub fn bounds(&self, rect: Rect) -> Rect {
        let sane = Rect { min: rect.min, max: rect.max.max(rect.min) }
            .within(Rect::centered(Vec2::ZERO, Vec2::splat(1e18)));
        bounds(sane.corners().map(|corner| self.transform.transform_point2(corner).round()))
    }

    pub fn sorted_by(&self, key: Option<f32>) -> Option<SortKey> {
        key.map(|value| SortKey { viewport: self.viewport, value })
    }
}

/// The upright box around some points.
pub(super) fn bounds(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let empty = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    let extend = |rect: Rect, point| Rect { min: rect.min.min(point), max: rect.max.max(point) };
    points.into_iter().fold(empty, extend)
}

/// A quad that has only to be added to the layer, if it is `seen`.
#[derive(Clone, Copy, Default)]
#[must_use]
pub(super) struct PreparedQuad {
    pub quad: Quad,
    pub features: u16,
    pub seen: bool,
}

impl<'a> Frame<'a> {
    /// Runs `draw` under a changed state, and then puts the old one back. Every scope is made of this.
    pub(super) fn scope(
        &mut self,
        change: impl FnOnce(&mut DrawState),
        draw: impl FnOnce(&mut Frame),
    ) {
        let outer = self.state;
        change(&mut self.state);
        self.set_state(self.state);
        draw(self);
        self.set_state(outer);
    }

    pub(super) fn set_state(&mut self, mut state: DrawState) {
        let mut effect = None;
        state.moves_vertices = false;
        if let Some(handle) = state.effect
            && let Some(shader) = self.shader(handle, Stage::Quads)
        {
            effect = Some(self.canvas.snapshot(handle, shader));
            state.moves_vertices = shader.moves_vertices();
        }

        // Smooth edges reach less than a pixel past a quad, but an effect may move it from anywhere.
        let margin = if state.moves_vertices { 1e6 } else { 1.0 };
        state.visible_center = state.clip.center();
        state.visible_half = state.clip.size() / 2.0 + margin;
        state.sprite_flags = state.filter.flag() | if state.upright { 0 } else { flag::FRINGE };
        let texel = Vec2::new(state.scale, state.scale * state.aspect);
        state.sprite_features = feature::of_sprite(state.sprite_flags, Vec2::ONE, texel * texel);

        // Adding is ordinary blending with an alpha of zero, so the two share a draw call.
        let adds = state.blend == BlendMode::Add;
        state.flags = if adds { flag::ADD } else { 0 };
        let blend = if adds { BlendMode::Normal } else { state.blend };

        // The layer starts a new batch if the GPU's state has to change.
        let corner = state.clip.min.as_uvec2();
        let size = state.clip.size().as_uvec2();
        let clip = [corner.x, corner.y, size.x, size.y];
        let hard = state.has_hard_edges();
        self.canvas.switch(state.key);
        self.canvas.layer.set_state(BatchState { clip, effect, blend, mask: state.mask, hard });
        self.canvas.layer.set_sort_key(state.sorted_by(state.sort_key));
        self.state = state;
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

    /// Whether a parallelogram, in pixels, is finite and may be seen. Its square must be finite too,
    /// for the shader, and a float ends a little above the square of 1e18.
    #[inline(always)]
    pub(super) fn sees(&self, center: Vec2, x: Vec2, y: Vec2) -> bool {
        let half_extent = x.abs() + y.abs();
        // Two boxes overlap if their centres are nearer than the sum of their half sizes.
        let gap = (center - self.state.visible_center).abs() - half_extent;
        let allowed = self.state.visible_half;
        // Every comparison with a NaN fails.
        gap.x < allowed.x && gap.y < allowed.y && half_extent.x + half_extent.y < 1e18
    }

    /// The quad as the draw state has it, unless it is out of sight.
    #[inline(always)]
    pub(super) fn prepare(&self, quad: Quad, features: u16) -> PreparedQuad {
        let seen = self.sees(quad.center, quad.x, quad.y);
        PreparedQuad { quad: Quad { flags: quad.flags | self.state.flags, ..quad }, features, seen }
    }

    /// Adds a prepared quad to the layer.
    #[inline(always)]
    pub(super) fn commit(&mut self, prepared: PreparedQuad) {
        if prepared.seen {
            self.send_if_due();
            self.canvas.layer.push(prepared.quad, prepared.features);
        }
    }

    /// In a very long layer, sends the latest handful of quads on towards the GPU.
    #[inline(always)]
    pub(super) fn send_if_due(&mut self) {
        let canvas = &mut *self.canvas;
        if canvas.layer.quads.is_due() {
            canvas.layer.quads.send(&mut canvas.outlet);
        }
    }

    /// Adds a quad that is known to be in sight.
    #[inline(always)]
    pub(super) fn push(&mut self, quad: Quad, features: u16) {
        let quad = Quad { flags: quad.flags | self.state.flags, ..quad };
        self.commit(PreparedQuad { quad, features, seen: true });
    }

    #[inline]
    pub(super) fn push_with(&mut self, quad: Quad, features: u16, extra: Option<Extra>) {
        let quad = Quad { flags: quad.flags | self.state.flags, ..quad };
        match extra {
            Some(extra) => self.canvas.layer.push_with(quad, features, extra),
            None => self.canvas.layer.push(quad, features),
        }
    }

    /// Fills a rectangle of pixels with a colour.
    pub(super) fn cover(&mut self, pixels: Rect, color: Color) {
        self.push(Quad { color, flags: flag::FLAT, ..Quad::over(pixels) }, feature::FLATS);
    }
}
