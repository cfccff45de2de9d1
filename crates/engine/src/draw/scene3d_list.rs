//! A 3D scene as plain data: its camera, its lights, and instances grouped into draw calls.

use crate::base::color::Color;
use crate::base::handle::{Mesh, Texture};
use crate::base::map::FastMap;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use std::hash::{Hash, Hasher};

pub(crate) const LIGHTS: usize = 64;

/// `CaromScene` in `render/shaders/common.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Globals {
    pub view: Mat4,
    pub projection: Mat4,
    pub view_projection: Mat4,
    pub shadow: Mat4,
    pub eye: Vec4,
    pub resolution: Vec2,
    pub time: f32,
    pub light_count: u32,
    pub ambient: Vec4,
    pub to_sun: Vec4,
    pub sun_color: Vec4,
    /// Position and range, then colour.
    pub lights: [[Vec4; 2]; LIGHTS],
}

impl Default for Globals {
    fn default() -> Self {
        let zero: Self = bytemuck::Zeroable::zeroed();
        let same = Mat4::IDENTITY;
        Self { view: same, projection: same, view_projection: same, shadow: same, ..zero }
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub axes: [Vec3; 3],
    pub origin: Vec3,
    pub color: Color,
    /// Emission times 64, gloss, whether it is lit, whether it adds.
    pub material: [u8; 4],
}

/// What instances must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BatchKey {
    pub mesh: Mesh,
    pub texture: Option<Texture>,
    /// An index into the canvas's effect uses.
    pub effect: Option<u32>,
    pub mirrored: bool,
    pub two_sided: bool,
    pub blended: bool,
    pub lit: bool,
}

pub(crate) struct Group {
    pub key: BatchKey,
    pub instances: Vec<Instance>,
}

#[derive(Default)]
pub(crate) struct SceneList {
    pub size: UVec2,
    /// Its corner on the screen, if it lies there pixel for pixel and so needs no picture of its own.
    pub corner: Option<UVec2>,
    pub high_quality: bool,
    pub globals: Globals,
    /// The centre and radius of what receives shadows.
    pub shadow: Option<(Vec3, f32)>,
    /// Groups beyond `count` are spare buffers.
    groups: Vec<Group>,
    count: usize,
    latest: usize,
    by_key: FastMap<BatchKey, usize>,
    /// With depth and the order of drawing, until they are sorted into groups.
    blended: Vec<(f32, usize, BatchKey, Instance)>,
}

impl SceneList {
    pub fn reset(&mut self) {
        (self.count, self.latest, self.shadow) = (0, usize::MAX, None);
        self.by_key.clear();
    }

    /// The solid ones, then the blended ones from back to front.
    pub fn groups(&self) -> &[Group] {
        &self.groups[..self.count]
    }

    #[inline]
    pub fn add(&mut self, key: BatchKey, instance: Instance) {
        match self.groups.get_mut(self.latest) {
            Some(group) if group.key == key => group.instances.push(instance),
            _ => self.add_to_another(key, instance),
        }
    }

    fn add_to_another(&mut self, key: BatchKey, instance: Instance) {
        if key.blended {
            let depth = self.globals.view.transform_point3(instance.origin).z;
            return self.blended.push((depth, self.blended.len(), key, instance));
        }
        self.latest = self.by_key.get(&key).copied().unwrap_or_else(|| {
            self.by_key.insert(key, self.count);
            self.open(key)
        });
        self.groups[self.latest].instances.push(instance);
    }

    fn open(&mut self, key: BatchKey) -> usize {
        match self.groups.get_mut(self.count) {
            Some(group) => {
                group.key = key;
                group.instances.clear();
            }
            None => self.groups.push(Group { key, instances: Vec::new() }),
        }
        self.count += 1;
        self.count - 1
    }

    pub fn sort_blended(&mut self) {
        self.blended.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for index in 0..self.blended.len() {
            let (_, _, key, instance) = self.blended[index];
            if self.groups().last().is_none_or(|group| group.key != key) {
                self.open(key);
            }
            self.groups[self.count - 1].instances.push(instance);
        }
        self.blended.clear();
    }

    /// The side of the shadow map, in texels.
    pub fn shadow_side(&self) -> u32 {
        if self.high_quality { 2048 } else { 1024 }
    }

    pub fn bytes(&self) -> usize {
        self.groups().iter().map(|group| size_of_val(&*group.instances)).sum()
    }
}

impl Hash for SceneList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.size, self.high_quality, bytemuck::bytes_of(&Globals { time: 0.0, ..self.globals }))
            .hash(hasher);
        for group in self.groups() {
            (group.key, bytemuck::cast_slice::<_, u8>(&group.instances)).hash(hasher);
        }
    }
}
