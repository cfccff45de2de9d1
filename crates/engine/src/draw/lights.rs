//! 2D lights and their shadows, as plain data. `render/shaders/lights.wgsl` draws them.

use super::frame::options;
use super::layer::TextureSource;
use super::state::{DrawState, bounds};
use super::stroke::distance_to_segment;
use super::{BlendMode, Frame};
use crate::base::{color::Color, rect::Rect};
use glam::{Vec2, vec2};
use std::f32::consts::PI;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// A cone fades out over this share of its angle, on each side.
const CONE_FADE: f32 = 0.3;

/// In pixels.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Light {
    pub center: Vec2,
    pub radius: f32,
    /// The radius of the lamp itself.
    pub softness: f32,
    pub direction: Vec2,
    /// The cosines of the angles from `direction` at which a cone is dark, and at which it is full.
    pub cone: [f32; 2],
    pub color: Color,
}

impl Light {
    pub fn bounds(&self) -> Rect {
        Rect::at(self.center, Vec2::ZERO).grow(self.radius)
    }
}

/// What one call of [`Frame::lights`] multiplies the picture by.
pub(crate) struct LightMap {
    pub ambient: Color,
    /// Indices into [`LightList::lights`].
    pub lights: Range<usize>,
}

/// The lights of a frame.
#[derive(Default)]
pub(crate) struct LightList {
    pub maps: Vec<LightMap>,
    /// Each light, once for each corner of a quad, since the GPU takes it as four vertices.
    pub lights: Vec<[Light; 4]>,
    /// For each light, the walls that are level with it. The GPU leaves out those too far to the side.
    pub walls_near: Vec<Range<usize>>,
    /// Each map's are sorted from the top down, and each has its upper end first.
    pub walls: Vec<[Vec2; 2]>,
    /// For each wall of the latest map, the lowest point of it and all before it.
    lowest: Vec<f32>,
}

impl LightList {
    pub(super) fn clear(&mut self) {
        self.maps.clear();
        self.lights.clear();
        self.walls_near.clear();
        self.walls.clear();
    }

    /// Finds each new light's walls, without comparing every light with every wall.
    fn finish_map(&mut self, ambient: Color, first_light: usize, first_wall: usize) {
        let lights = &mut self.lights[first_light..];

        // Drop the new walls that no light reaches.
        let lit = bounds(lights.iter().flat_map(|[light, ..]| light.bounds().corners()));
        let mut index = 0;
        self.walls.retain(|wall| {
            index += 1;
            index <= first_wall || bounds(*wall).overlaps(lit)
        });

        // Sorted by their tops, the walls that start below a light come last. Those that end above
        // it are not in order, but the lowest point so far is, so both can be found by halving.
        let walls = &mut self.walls[first_wall..];
        walls.sort_unstable_by(|a, b| a[0].y.total_cmp(&b[0].y));
        self.lowest.clear();
        let mut lowest = f32::NEG_INFINITY;
        for wall in &*walls {
            lowest = lowest.max(wall[1].y);
            self.lowest.push(lowest);
        }
        let level_with = |y: f32, reach: f32| {
            let start = self.lowest.partition_point(|&lowest| lowest < y - reach);
            start..walls.partition_point(|wall| wall[0].y <= y + reach).max(start)
        };

        for corners in lights {
            let mut light = corners[0];
            // A lamp that reached through a wall would shine on the far side, so it shrinks to fit.
            for wall in &walls[level_with(light.center.y, light.softness)] {
                if bounds(*wall).grow(light.softness).contains(light.center) {
                    let room = distance_to_segment(light.center, *wall) * 0.99;
                    light.softness = light.softness.min(room).max(1e-3);
                }
            }
            *corners = [light; 4];
            let near = level_with(light.center.y, light.radius);
            self.walls_near.push(first_wall + near.start..first_wall + near.end);
        }
        self.maps.push(LightMap { ambient, lights: first_light..self.lights.len() });
    }
}

impl Hash for LightList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for map in &self.maps {
            (map.ambient, &map.lights).hash(hasher);
        }
        bytemuck::cast_slice::<_, u8>(&self.lights).hash(hasher);
        bytemuck::cast_slice::<_, u8>(&self.walls).hash(hasher);
    }
}

impl Frame<'_> {
    /// Lights all that is drawn so far, on this layer and those below. Each pixel is multiplied by
    /// `ambient` plus the lights that reach it, so in full white light it looks as it was drawn.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame, hero: Vec2, facing: Vec2, pillar: &[Vec2]) {
    /// frame.lights(Color::hex(0x202840), |lights| {
    ///     lights.point(vec2(300.0, 200.0), 250.0).color(Color::ORANGE);
    ///     lights.point(hero, 400.0).cone(facing, 0.9);
    ///     lights.segment(vec2(100.0, 50.0), vec2(100.0, 300.0));
    ///     lights.polygon(pillar);
    /// });
    /// # }
    /// ```
    pub fn lights(&mut self, ambient: Color, add: impl FnOnce(&mut Lights)) {
        self.canvas.shaders.lights = include_str!("../render/shaders/lights.wgsl");
        let list = &mut self.canvas.lights;
        let index = list.maps.len() as u32;
        let first_light = list.lights.len();
        let first_wall = list.walls.len();
        add(&mut Lights { list, state: &self.state });
        list.finish_map(Color { a: 255, ..ambient }, first_light, first_wall);
        let multiply = |state: &mut DrawState| {
            state.blend = BlendMode::Multiply;
            state.effect = None;
            state.sort_key = None;
        };
        let source = TextureSource::LightMap(index);
        self.scope(multiply, |frame| frame.overlay_picture(source, frame.state.clip));
    }
}

/// The lights of [`Frame::lights`] and what casts their shadows, which can come in any order.
pub struct Lights<'f> {
    list: &'f mut LightList,
    state: &'f DrawState,
}

impl<'f> Lights<'f> {
    /// Adds a white light that fades to nothing at `radius`.
    pub fn point(&mut self, position: Vec2, radius: f32) -> LightDraw<'_, 'f> {
        let softness = radius / 32.0;
        LightDraw { lights: self, position, radius, softness, cone: None, color: Color::WHITE }
    }

    /// Adds a wall, which stops light from either side.
    #[inline]
    pub fn segment(&mut self, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|end| self.state.transform.transform_point2(end));
        if (from.abs() + to.abs()).cmplt(Vec2::splat(1e15)).all() && from != to {
            self.list.walls.push(if from.y < to.y { [from, to] } else { [to, from] });
        }
    }

    /// Adds a wall along each edge of a polygon. No light gets into it, or out of it.
    pub fn polygon(&mut self, points: &[Vec2]) {
        for (index, &from) in points.iter().enumerate() {
            self.segment(from, points[(index + 1) % points.len()]);
        }
    }

    /// The same for a rectangle.
    pub fn rect(&mut self, rect: Rect) {
        self.polygon(&rect.corners());
    }
}

/// The options of [`Lights::point`].
pub struct LightDraw<'l, 'f> {
    lights: &'l mut Lights<'f>,
    position: Vec2,
    radius: f32,
    softness: f32,
    cone: Option<(Vec2, f32)>,
    color: Color,
}

impl LightDraw<'_, '_> {
    options! {
        /// Sets the colour. Its opacity is its strength.
        fn color(self, color: Color) { self.color = color; }
        /// Shines along `direction`, in a fan `spread` radians wide, instead of all round.
        fn cone(self, direction: Vec2, spread: f32) { self.cone = Some((direction, spread)); }
        /// Sets the radius of the lamp itself: the larger it is, the softer are its shadows. It
        /// starts at 1/32 of the light's radius.
        fn softness(self, radius: f32) { self.softness = radius; }
    }
}

impl Drop for LightDraw<'_, '_> {
    fn drop(&mut self) {
        let state = self.lights.state;
        // A light stays round, so under a stretch it takes the geometric mean of the two scales.
        let scale = state.scale * state.aspect.sqrt();
        let mut light = Light {
            center: state.transform.transform_point2(self.position),
            radius: self.radius * scale,
            // Half a pixel smooths the edges of the hardest shadow.
            softness: (self.softness * scale).max(0.5),
            direction: vec2(1.0, 0.0),
            // No cosine is this low, so it is full all round.
            cone: [-3.0, -2.0],
            color: self.color,
        };
        if let Some((direction, spread)) = self.cone {
            light.direction = (state.transform.matrix2 * direction).normalize_or_zero();
            if light.direction == Vec2::ZERO || spread.is_nan() || spread <= 0.0 {
                return;
            }
            if spread < 2.0 * PI {
                light.cone = [spread / 2.0, spread / 2.0 * (1.0 - CONE_FADE)].map(f32::cos);
            }
        }
        if light.radius > 0.0 && light.radius < 1e15 && light.bounds().overlaps(state.clip) {
            light.softness = light.softness.min(light.radius);
            self.lights.list.lights.push([light; 4]);
        }
    }
}
