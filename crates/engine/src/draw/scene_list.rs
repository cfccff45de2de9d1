//! A 3D scene as plain data: its camera, its lights, and instances grouped into draw calls.

use crate::base::color::Color;
use crate::base::handle::{Mesh, Texture};
use crate::base::map::FastMap;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use std::hash::{Hash, Hasher};

pub(crate) const LIGHTS: usize = 8;

/// `CaromScene` in `assets/effects/common.wgsl`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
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
pub(crate) struct Look {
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
    pub look: Look,
    pub instances: Vec<Instance>,
}

#[derive(Default)]
pub(crate) struct SceneList {
    pub size: UVec2,
    /// Its corner on the screen, if it lies there pixel for pixel and so needs no picture of its own.
    pub corner: Option<UVec2>,
    pub fine: bool,
    pub globals: Globals,
    /// The centre and radius of what receives shadows.
    pub shadow: Option<(Vec3, f32)>,
    /// Groups beyond `count` are spare buffers.
    groups: Vec<Group>,
    count: usize,
    latest: usize,
    by_look: FastMap<Look, usize>,
    /// With depth and the order of drawing, until they are sorted into groups.
    blended: Vec<(f32, usize, Look, Instance)>,
}

impl SceneList {
    pub fn reset(&mut self) {
        (self.count, self.latest, self.shadow) = (0, usize::MAX, None);
        self.by_look.clear();
    }

    /// The solid ones, then the blended ones from back to front.
    pub fn groups(&self) -> &[Group] {
        &self.groups[..self.count]
    }

    #[inline]
    pub fn add(&mut self, look: Look, instance: Instance) {
        match self.groups.get_mut(self.latest) {
            Some(group) if group.look == look => group.instances.push(instance),
            _ => self.add_to_another(look, instance),
        }
    }

    fn add_to_another(&mut self, look: Look, instance: Instance) {
        if look.blended {
            let depth = self.globals.view.transform_point3(instance.origin).z;
            return self.blended.push((depth, self.blended.len(), look, instance));
        }
        self.latest = self.by_look.get(&look).copied().unwrap_or_else(|| {
            self.by_look.insert(look, self.count);
            self.open(look)
        });
        self.groups[self.latest].instances.push(instance);
    }

    fn open(&mut self, look: Look) -> usize {
        match self.groups.get_mut(self.count) {
            Some(group) => {
                group.look = look;
                group.instances.clear();
            }
            None => self.groups.push(Group { look, instances: Vec::new() }),
        }
        self.count += 1;
        self.count - 1
    }

    pub fn sort_blended(&mut self) {
        self.blended.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for index in 0..self.blended.len() {
            let (_, _, look, instance) = self.blended[index];
            if self.groups().last().is_none_or(|group| group.look != look) {
                self.open(look);
            }
            self.groups[self.count - 1].instances.push(instance);
        }
        self.blended.clear();
    }

    /// The side of the shadow map, in texels.
    pub fn shadow_side(&self) -> u32 {
        if self.fine { 2048 } else { 1024 }
    }

    pub fn bytes(&self) -> usize {
        self.groups().iter().map(|group| size_of_val(&*group.instances)).sum()
    }
}

impl Hash for SceneList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.size, self.fine, bytemuck::bytes_of(&Globals { time: 0.0, ..self.globals }))
            .hash(hasher);
        for group in self.groups() {
            (group.look, bytemuck::cast_slice::<_, u8>(&group.instances)).hash(hasher);
        }
    }
}
