//! The scopes that change where and how things are drawn. Each is a change to the draw state that
//! lasts for one closure, by way of `Frame::scope`.

use super::canvas::Backing;
use super::layer::TextureSource;
use super::quad::{Quad, feature, flag, pack};
use super::state::DrawState;
use super::view::{Scale, View};
use super::{Camera, Filter, Frame};
use crate::assets::{Param, shader::Stage};
use crate::base::{color::Color, handle::Effect, rect::Rect};
use glam::Affine2;

/// The longest side of the picture of [`Frame::pixelated`], which is the least that WebGL2 allows.
const PICTURE_SIDE: f32 = 2048.0;

/// How what is drawn combines with what is there, in [`Frame::blend`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BlendMode {
    /// Covers it, as paint does.
    #[default]
    Normal,
    /// Adds light to it, as fire and sparks do.
    Add,
    /// Darkens it, as tinted glass does. White changes nothing.
    Multiply,
    /// Lightens it, more gently than adding. Black changes nothing.
    Screen,
    /// Takes its place, opacity and all. Edges are hard.
    Replace,
    /// Rubs it out, as far as what is drawn is opaque. On the screen that leaves black.
    Erase,
}

impl Frame<'_> {
    /// Draws with a further transform.
    pub fn transform(&mut self, transform: Affine2, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.apply(transform), draw);
    }

    /// Draws in world units, as `camera` sees them.
    pub fn camera(&mut self, camera: &Camera, draw: impl FnOnce(&mut Frame)) {
        self.transform(camera.transform(self.view()), draw);
    }

    /// Draws the world as `camera` sees it, centred in `rect` and only there. Inside,
    /// [`view`](Self::view) has the size of `rect`. Give the same `rect` to [`Camera::to_world`] to
    /// find what the pointer is over.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame, cameras: [Camera; 2], world: fn(&mut Frame)) {
    /// frame.viewport(Rect::new(0.0, 0.0, 480.0, 540.0), &cameras[0], world);
    /// frame.viewport(Rect::new(480.0, 0.0, 480.0, 540.0), &cameras[1], world);
    /// # }
    /// ```
    pub fn viewport(&mut self, rect: Rect, camera: &Camera, draw: impl FnOnce(&mut Frame)) {
        self.canvas.viewports += 1;
        let number = self.canvas.viewports;
        let enter = |state: &mut DrawState| {
            state.area = state.bounds(rect).within(state.area);
            state.clip = state.area.within(state.clip);
            state.view = rect.size();
            state.viewport = number;
            state.apply(camera.transform(rect));
        };
        self.scope(enter, draw);
    }

    /// Draws only inside `rect` or, under a rotation, inside the upright box around it.
    /// [`mask`](Self::mask) follows a rotation.
    pub fn clip(&mut self, rect: Rect, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.clip = state.bounds(rect).within(state.clip), draw);
    }

    /// Shows what `draw` draws only where `shape` draws, and as strongly as that is opaque. `shape`
    /// can draw anything, and is not itself seen.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame, portrait: Texture) {
    /// frame.mask(
    ///     |frame| _ = frame.circle(vec2(64.0, 64.0), 60.0),
    ///     |frame| _ = frame.sprite(portrait, Vec2::ZERO),
    /// );
    /// # }
    /// ```
    pub fn mask(&mut self, shape: impl FnOnce(&mut Frame), draw: impl FnOnce(&mut Frame)) {
        let view = self.render_target().view;
        let index = self.canvas.add_target(Backing::Transient, view, Some(Color::CLEAR));
        // The shape is still under any outer mask, so nested masks multiply.
        let into_mask = |state: &mut DrawState| {
            state.key = (index, 0);
            state.sort_key = None;
            state.effect = None;
            state.blend = BlendMode::Normal;
        };
        self.scope(into_mask, shape);
        self.scope(|state| state.mask = Some(index as u32), draw);
    }

    /// Draws on another layer. Higher layers cover lower ones, and drawing starts on layer 0.
    pub fn layer(&mut self, layer: i32, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.key.1 = layer.into(), draw);
    }

    /// Draws in the order of `key`, such as the y of a figure's feet: higher keys cover lower ones,
    /// and equal ones keep their order. One sprite can use [`SpriteDraw::sort_key`] instead.
    ///
    /// All that has a key in a layer takes the place of the first thing that had one. So a floor
    /// that was drawn before stays beneath, and whatever has no key and comes later lies on top.
    /// Each viewport sorts by itself, and nothing is moved past [`lights`](Self::lights) or
    /// [`post`](Self::post).
    ///
    /// [`SpriteDraw::sort_key`]: crate::SpriteDraw::sort_key
    pub fn sort_key(&mut self, key: f32, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.sort_key = Some(key), draw);
    }

    /// Draws by adding light to what is there, as fire and sparks do.
    pub fn additive(&mut self, draw: impl FnOnce(&mut Frame)) {
        self.blend(BlendMode::Add, draw);
    }

    /// Draws in a blend mode.
    pub fn blend(&mut self, mode: BlendMode, draw: impl FnOnce(&mut Frame)) {
        self.scope(|state| state.blend = mode, draw);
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
    /// it. Several calls make a chain. In a clip, a mask or a viewport, only that part changes.
    pub fn post(&mut self, effect: Effect) {
        if self.shader(effect, Stage::Quads).is_none() {
            return;
        }
        // A pass over the whole picture starts from a clear one. Any other starts from a copy.
        let replaces = self.state.clip != self.render_target().view.area;
        let enter = |state: &mut DrawState| {
            let replaces = replaces && state.mask.is_none();
            state.blend = if replaces { BlendMode::Replace } else { BlendMode::Normal };
            state.effect = Some(effect);
            state.sort_key = None;
        };
        self.scope(enter, |frame| frame.overlay_picture(TextureSource::Screen, frame.state.area));
    }

    /// Draws pixel art: each unit becomes one square pixel, however far a camera enlarges it.
    /// Shapes have hard edges, and sprites start with [`Filter::Nearest`].
    ///
    /// Call it inside the camera or the viewport. What it draws becomes one picture, which the
    /// camera then moves smoothly. Its layers, lights and blend modes reach no further than that.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame, camera: &Camera, world: fn(&mut Frame)) {
    /// frame.camera(camera, |frame| frame.pixelated(world));
    /// frame.text("Sharp", vec2(4.0, 4.0)).size(8.0);
    /// # }
    /// ```
    pub fn pixelated(&mut self, draw: impl FnOnce(&mut Frame)) {
        let seen = self.visible();
        let corner = seen.min.floor() - 1.0;
        // The picture has a pixel to spare on each side, and up to one more lies before `seen.min`.
        // Rounding up keeps the size, and so the texture, the same while the camera moves.
        let size = ((seen.size() + 3.5) / 16.0).ceil() * 16.0;
        let as_pixel_art = |state: &mut DrawState| {
            state.pixelated = true;
            state.filter = Filter::Nearest;
        };
        if !(size.min_element() > 0.0 && size.max_element() <= PICTURE_SIDE && size.is_finite()) {
            // With so many units in view, each is about a pixel of the screen anyway.
            return self.scope(as_pixel_art, draw);
        }

        // Draw into a picture that has one pixel for each unit.
        let view = View::whole(size, Scale::Letterbox, size.as_uvec2());
        let index = self.canvas.add_target(Backing::Transient, view, Some(Color::CLEAR));
        let enter = |state: &mut DrawState| {
            *state = DrawState { view: state.view, ..DrawState::new(index, &view, state.filter) };
            state.apply(Affine2::from_translation(-corner));
            // The pixels at the edges are seen in part.
            state.shown = seen.shift(-corner).grow(1.0);
            as_pixel_art(state);
        };
        self.scope(enter, draw);

        // Show that as one sprite, which the camera enlarges.
        let transform = self.state.transform;
        let x = transform.matrix2.x_axis * size.x / 2.0;
        let y = transform.matrix2.y_axis * size.y / 2.0;
        // Starting on a whole pixel of the screen keeps the picture's pixels alike in size.
        let center = transform.transform_point2(corner).round() + x + y;
        let data = [0, pack(view.pixels)];
        let quad = Quad { center, x, y, color: Color::WHITE, data, flags: flag::NEAREST };
        let features = feature::SPRITES | feature::NEAREST;
        self.push_picture(TextureSource::Transient(index as u32), quad, features);
    }

    /// Lays part of a picture that is as large as the render target over the same pixels of that.
    pub(super) fn overlay_picture(&mut self, source: TextureSource, pixels: Rect) {
        let data = [pixels.min, pixels.max].map(|corner| pack(corner.as_uvec2()));
        self.push_picture(source, Quad { data, ..Quad::over(pixels) }, feature::SPRITES);
    }

    /// Shows a picture that the renderer makes just before it is needed, in a batch of its own.
    pub(super) fn push_picture(&mut self, source: TextureSource, quad: Quad, features: u16) {
        if self.sees(quad.center, quad.x, quad.y) {
            self.canvas.layer.close();
            self.canvas.layer.use_image(source);
            self.push(quad, features);
            self.canvas.layer.close();
        }
    }
}
