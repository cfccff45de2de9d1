//! A 3D scene as plain data: its camera, its lights, and instances grouped into draw calls.

use super::layer::Layer;
use super::stream::{Bytes, Outlet, Stream};
use crate::base::color::Color;
use crate::base::handle::{Mesh, Texture};
use crate::base::map::FastMap;
use crate::content::Pose;
use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};
use std::hash::{Hash, Hasher};

pub(crate) const LIGHTS: usize = 64;
/// The vectors in a row of a texture that holds a list. It is the most that WebGL2 promises.
pub(crate) const LIST_WIDTH: usize = 2048;
/// The most vectors in a scene's poses.
pub(super) const PALETTE: usize = LIST_WIDTH * LIST_WIDTH;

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
    /// The renderer fills it in.
    pub time: f32,
    pub light_count: u32,
    pub ambient: Vec4,
    pub to_sun: Vec4,
    pub sun_color: Vec4,
    /// Position and range, then colour.
    pub lights: [[Vec4; 2]; LIGHTS],
    /// Each has a zenith, a horizon and a ground.
    pub sky: [Vec4; 3],
    pub sky_light: [Vec4; 3],
    pub fog_color: Vec4,
    pub fog_range: Vec4,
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
    pub material: Material,
}

/// How an instance takes the light. The shader reads each byte as a number from 0 to 1.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Material {
    /// In 64ths.
    pub emission: u8,
    /// A billboard has its [`BillboardLook`] here.
    pub gloss: u8,
    /// [`UNLIT`](Self::UNLIT), or else from 255 for no metal to 128 for all metal.
    pub lighting: u8,
    /// 255 if it adds its light to what is behind it, and otherwise 0.
    pub additive: u8,
}

impl Material {
    pub const UNLIT: u8 = 0;
}

impl Instance {
    /// No length in the mesh is multiplied by more than this, which is the matrix's Frobenius norm.
    #[inline]
    pub fn stretch(&self) -> f32 {
        let [x, y, z] = self.axes;
        (x.length_squared() + y.length_squared() + z.length_squared()).sqrt()
    }

    /// Whether its numbers, and their squares, are finite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        (self.stretch() + self.origin.length_squared()).is_finite()
    }

    /// Whether the determinant is negative, so that its triangles wind the other way.
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        let [x, y, z] = self.axes;
        x.dot(y.cross(z)) < 0.0
    }
}

#[derive(Clone, Copy)]
pub(super) enum BillboardLook {
    Smooth = 0,
    Glyph = 1,
    Dot = 2,
    Blocks = 3,
    ColorGlyph = 4,
}

/// What a group draws. All but plain meshes have an extra vector for each instance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Plain,
    /// A glTF model. The extra says where its pose is in the palette.
    Model {
        /// One of those that blend, or else all the others.
        part: Option<u32>,
        posed: bool,
        /// Whether the call asked for blending by the texture's alpha, whatever the material says.
        by_texture: bool,
        casts_shadow: bool,
    },
    /// For these three, the extra is the rectangle of the texture or the page that is shown.
    Billboard,
    Glyphs(u16),
    ColorGlyphs(u16),
}

#[derive(Clone, Copy, Hash)]
pub(crate) enum Sky {
    Gradient,
    Picture(Texture),
}

/// What instances must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BatchKey {
    pub kind: Kind,
    pub mesh: Mesh,
    pub texture: Option<Texture>,
    /// An index into the canvas's effect uses.
    pub effect: Option<u32>,
    pub mirrored: bool,
    pub two_sided: bool,
    pub blended: bool,
    pub lit: bool,
}

impl BatchKey {
    #[inline]
    pub fn of(mesh: Mesh) -> Self {
        Self {
            kind: Kind::Plain,
            mesh,
            texture: None,
            effect: None,
            mirrored: false,
            two_sided: false,
            blended: false,
            lit: true,
        }
    }

    pub fn casts_shadow(&self) -> bool {
        match self.kind {
            Kind::Model { casts_shadow, .. } => casts_shadow,
            _ => self.lit && !self.blended,
        }
    }
}

/// Instances that are drawn together.
pub(crate) struct Group {
    pub key: BatchKey,
    pub instances: Stream<Instance>,
    extras: Vec<Vec4>,
}

impl Group {
    /// Its instances, then their extras.
    pub fn bytes(&self) -> [Bytes<'_>; 2] {
        [self.instances.bytes(), Bytes::of(&self.extras)]
    }

    fn push(&mut self, item: &Item) {
        self.instances.push(item.instance);
        if item.key.kind != Kind::Plain {
            self.extras.push(item.extra);
        }
    }
}

/// An instance that is not yet in a group.
#[derive(Clone, Copy)]
struct Item {
    key: BatchKey,
    instance: Instance,
    extra: Vec4,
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
    pub sky: Option<Sky>,
    pub has_sky_light: bool,
    pub has_fog: bool,
    /// The joint matrices and morph weights of all its poses.
    pub palette: Vec<Vec4>,
    /// Groups beyond `count` are spare buffers.
    groups: Vec<Group>,
    count: usize,
    /// The group that was last added to, which the next mesh most likely belongs in too.
    latest: usize,
    by_key: FastMap<BatchKey, usize>,
    /// What is blended waits for the scene's end, to be sorted. `order` has each one's depth and index.
    blended: Vec<Item>,
    order: Vec<(f32, usize)>,
    /// What is out of the picture waits with its sphere, and is kept if it may cast a shadow into it.
    unseen: Vec<(Item, Vec4)>,
    /// Memory that drawing calls use again.
    pub(super) pose: Pose,
    pub(super) bones: Vec<Affine3A>,
    pub(super) text: String,
    pub(super) glyphs: Layer,
}

impl SceneList {
    pub fn reset(&mut self) {
        self.count = 0;
        self.latest = usize::MAX;
        self.shadow = None;
        self.sky = None;
        self.has_sky_light = false;
        self.has_fog = false;
        self.palette.clear();
        self.by_key.clear();
    }

    /// The solid ones, then the blended ones from back to front.
    pub fn groups(&self) -> &[Group] {
        &self.groups[..self.count]
    }

    /// Whether a plain mesh with no effect belongs in the group that was last added to.
    #[inline(always)]
    pub fn latest_takes(&self, key: &BatchKey) -> bool {
        let flags = |key: &BatchKey| [key.mirrored, key.two_sided, key.blended, key.lit];
        let Some(Group { key: latest, .. }) = self.groups.get(self.latest) else { return false };
        matches!(latest.kind, Kind::Plain)
            && latest.effect.is_none()
            && latest.mesh == key.mesh
            && latest.texture == key.texture
            && flags(latest) == flags(key)
    }

    #[inline(always)]
    pub fn add_to_latest(&mut self, instance: Instance) {
        if let Some(group) = self.groups.get_mut(self.latest) {
            group.instances.push(instance);
        }
    }

    /// In a very long group, sends the latest handful of instances on towards the GPU.
    #[inline(always)]
    pub fn send_if_due(&mut self, outlet: &mut Outlet) {
        if let Some(group) = self.groups.get_mut(self.latest)
            && group.instances.is_due()
        {
            group.instances.send(outlet);
        }
    }

    /// If it is blended, it is sorted by the depth of `anchor`.
    pub fn add(&mut self, key: BatchKey, instance: Instance, extra: Vec4, anchor: Vec3) {
        let item = Item { key, instance, extra };
        if key.blended {
            self.order.push((self.globals.view.transform_point3(anchor).z, self.blended.len()));
            return self.blended.push(item);
        }
        if self.groups.get(self.latest).is_none_or(|group| group.key != key) {
            if let Some(&index) = self.by_key.get(&key) {
                self.latest = index;
            } else {
                self.latest = self.open(key);
                self.by_key.insert(key, self.latest);
            }
        }
        self.groups[self.latest].push(&item);
    }

    /// Adds what can matter only by its shadow. `sphere` has the centre and the radius.
    pub fn add_unseen(&mut self, key: BatchKey, instance: Instance, extra: Vec4, sphere: Vec4) {
        self.unseen.push((Item { key, instance, extra }, sphere));
    }

    /// Puts all that was waiting into groups.
    pub fn finish(&mut self) {
        if let Some((center, radius)) = self.shadow {
            self.aim_shadow(center, radius);
            for index in 0..self.unseen.len() {
                let (item, sphere) = self.unseen[index];
                let at = self.globals.shadow.transform_point3(sphere.truncate());
                // The map reaches from -1 to 1 across, and has no end towards the sun.
                if at.x.abs().max(at.y.abs()).max(at.z * 2.0 - 1.0) < 1.0 + sphere.w / radius {
                    self.add(item.key, item.instance, item.extra, Vec3::ZERO);
                }
            }
        }
        self.unseen.clear();
        self.sort_blended();
    }

    /// Starts a group, and gives its index.
    fn open(&mut self, key: BatchKey) -> usize {
        match self.groups.get_mut(self.count) {
            Some(group) => {
                group.key = key;
                group.instances.clear();
                group.extras.clear();
            }
            None => {
                self.groups.push(Group { key, instances: Stream::default(), extras: Vec::new() })
            }
        }
        self.count += 1;
        self.count - 1
    }

    /// The camera looks along -z, so the least z is the furthest, and is drawn first.
    fn sort_blended(&mut self) {
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for index in 0..self.order.len() {
            let item = self.blended[self.order[index].1];
            if self.groups().last().is_none_or(|group| group.key != item.key) {
                self.open(item.key);
            }
            self.groups[self.count - 1].push(&item);
        }
        self.order.clear();
        self.blended.clear();
    }

    /// The side of the shadow map, in texels.
    pub fn shadow_side(&self) -> u32 {
        if self.high_quality { 2048 } else { 1024 }
    }

    pub fn bytes(&self) -> usize {
        self.groups().iter().flat_map(Group::bytes).map(Bytes::len).sum()
    }
}

impl Hash for SceneList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.size, self.high_quality, bytemuck::bytes_of(&self.globals)).hash(hasher);
        (self.sky, self.has_sky_light, self.has_fog).hash(hasher);
        bytemuck::cast_slice::<_, u8>(&self.palette).hash(hasher);
        for group in self.groups() {
            (group.key, group.bytes()).hash(hasher);
        }
    }
}
