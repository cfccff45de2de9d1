//! The draw calls of a 3D scene: plain meshes, glTF models, billboards and the sky.

use super::Renderer;
use super::bindings::MaterialBinding;
use super::buffers::Part;
use super::meshes3d::{Uploaded, UploadedPart};
use super::pipelines::{Geometry, PipelineKey, PipelineKind};
use super::renderer::FrameData;
use crate::content::material::{Alpha, COLOR_MAP, Material, NORMAL_MAP, Sampling};
use crate::draw::layer::TextureSource;
use crate::draw::scene3d_list::{BatchKey, Group, Kind, SceneList, Sky};
use wgpu::{RenderPass, TextureView};

/// The bits of `CAROM_FEATURES` in `shaders/meshes3d.wgsl`.
mod feature {
    pub const TEXTURED: u16 = 1;
    pub const SHADOWED: u16 = 2;
    pub const POINT_LIGHTS: u16 = 4;
    pub const BLENDED: u16 = 8;
    pub const LIT: u16 = 16;
    pub const HIGH_QUALITY: u16 = 32;
    pub const FOG: u16 = 64;
    pub const SKY_LIGHT: u16 = 128;
    /// It is drawn into the shadow map.
    pub const CASTING: u16 = 256;
    pub const POSED: u16 = 512;
    pub const NORMAL_MAP: u16 = 1024;
    pub const OTHER_MAPS: u16 = 2048;
    /// It is cut at its material's cutoff.
    pub const MASKED: u16 = 4096;
    /// Unless it is blended, it is cut where the final alpha is below a half.
    pub const CUT: u16 = 8192;
    /// The colour map is not premultiplied.
    pub const STRAIGHT: u16 = 16384;
    /// The colour map's alpha does not count.
    pub const OPAQUE: u16 = 32768;
}

fn bit(feature: u16, on: bool) -> u16 {
    if on { feature } else { 0 }
}

/// One of a scene's two passes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Shadow,
    Picture { samples: u32 },
}

/// What one draw call needs of a pipeline.
struct Call {
    key: BatchKey,
    stage: Stage,
    geometry: Geometry,
    features: u16,
}

impl Renderer {
    /// Draws all of a scene's groups that belong in one of its passes.
    pub(super) fn groups(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        index: u16,
        stage: Stage,
    ) {
        let scene = &frame.canvas.scenes()[usize::from(index)];
        let part = Part::Scene(usize::from(index));
        // The sky comes after the solid meshes, so that it is shaded only where it shows.
        let mut sky = scene.sky;
        let mut end = 0;
        for group in scene.groups() {
            let key = group.key;
            // The groups lie one after another in the scene's part of the buffer.
            let [instances, extras] = group.bytes().map(|bytes| {
                let start = end;
                end += bytes.len();
                start..end
            });
            if stage == Stage::Shadow && !key.casts_shadow() {
                continue;
            }
            if key.blended {
                self.sky(pass, frame, sky.take(), stage);
            }
            // The slots are those of `MODEL_BUFFERS` and `BILLBOARD_BUFFERS` in pipelines.rs.
            let Some(instances) = self.buffers.slice::<u8>(part, instances) else { continue };
            pass.set_vertex_buffer(0, instances);
            if key.kind != Kind::Plain {
                let Some(extras) = self.buffers.slice::<u8>(part, extras) else { continue };
                let slot = if matches!(key.kind, Kind::Model { .. }) { 2 } else { 1 };
                pass.set_vertex_buffer(slot, extras);
            }
            let features = scene_features(scene, key, stage, self.gpu.tuning.specializes);
            match key.kind {
                Kind::Plain | Kind::Model { .. } => self.mesh(pass, frame, group, stage, features),
                _ => self.billboards(pass, frame, group, stage, features),
            }
        }
        self.sky(pass, frame, sky, stage);
    }

    fn mesh(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        group: &Group,
        stage: Stage,
        features: u16,
    ) {
        let key = group.key;
        let Some((model, mesh)) =
            self.meshes.get(&self.gpu, &mut self.textures, frame.assets, key.mesh)
        else {
            return;
        };
        let (only, posed, by_texture) = match key.kind {
            Kind::Model { part, posed, by_texture, .. } => (part, posed, by_texture),
            _ => (None, false, false),
        };
        let vertices = if posed { &mesh.bound } else { &mesh.at_rest };
        pass.set_vertex_buffer(1, vertices.main.slice(..));
        if let Some(extras) = &vertices.extras {
            pass.set_vertex_buffer(3, extras.slice(..));
        }
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        let cover = key.texture.and_then(|it| self.textures.standalone(it, frame.assets, true));

        // Each part is a draw call. One that blends is drawn only by the group that names it.
        let chosen = only.map_or(0..model.parts.len(), |part| part as usize..part as usize + 1);
        for (part, uploaded) in model.parts[chosen.clone()].iter().zip(&mesh.parts[chosen]) {
            let texture = cover.as_ref().or(uploaded.maps[COLOR_MAP].as_ref());
            let mut call = Call { key, stage, geometry: Geometry::Mesh, features };
            call.features |= bit(feature::TEXTURED, texture.is_some());
            if let Some(material) = &part.material {
                if material.alpha == Alpha::Blend && only.is_none() {
                    continue;
                }
                call.geometry = Geometry::Model;
                call.key.two_sided |= material.two_sided;
                call.features |= bit(feature::POSED, posed);
                call.features |= material_features(material, cover.is_some(), by_texture);
                self.bind_material(pass, &mesh, uploaded, material, texture);
            } else {
                call.features |= bit(feature::CUT, texture.is_some());
                if mesh.is_white && call.features & !feature::BLENDED == 0 {
                    call.geometry = Geometry::Silhouette;
                }
                self.bind_image(pass, texture);
            }
            self.bind_call(pass, frame, call);
            pass.draw_indexed(part.indices.clone(), 0, 0..group.instances.len() as u32);
            self.draw_calls += 1;
        }
    }

    fn billboards(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        group: &Group,
        stage: Stage,
        features: u16,
    ) {
        let key = group.key;
        let image = match key.kind {
            Kind::Glyphs(page) => self.textures.page(TextureSource::Glyphs(page), frame.assets),
            Kind::ColorGlyphs(page) => {
                self.textures.page(TextureSource::ColorGlyphs(page), frame.assets)
            }
            _ => key.texture.and_then(|it| self.textures.standalone(it, frame.assets, true)),
        };
        self.bind_image(pass, image.as_ref());
        let features = features | feature::CUT;
        self.bind_call(pass, frame, Call { key, stage, geometry: Geometry::Billboard, features });
        pass.draw(0..4, 0..group.instances.len() as u32);
        self.draw_calls += 1;
    }

    fn sky(&mut self, pass: &mut RenderPass, frame: FrameData, sky: Option<Sky>, stage: Stage) {
        let (Some(sky), Stage::Picture { samples }) = (sky, stage) else { return };
        let mut picture = None;
        if let Sky::Picture(texture) = sky {
            picture = self.textures.standalone(texture, frame.assets, true);
            if picture.is_none() {
                return;
            }
        }
        self.bind_image(pass, picture.as_ref());
        let features = bit(feature::TEXTURED, picture.is_some());
        let kind = PipelineKind::Sky { samples };
        let key = PipelineKey { kind, effect: None, features, format: self.gpu.format };
        self.bind_pipeline(pass, frame, key, None, None);
        pass.draw(0..4, 0..1);
        self.draw_calls += 1;
    }

    fn bind_call(&mut self, pass: &mut RenderPass, frame: FrameData, call: Call) {
        let Call { key, stage, geometry, mut features } = call;
        let BatchKey { mirrored, two_sided, blended, .. } = key;
        let kind = match stage {
            Stage::Picture { samples } => {
                PipelineKind::Mesh { geometry, mirrored, two_sided, blended, samples }
            }
            Stage::Shadow => {
                // Only what may have holes runs its fragment shader for the shadow map.
                let has_holes = features & (feature::CUT | feature::MASKED) != 0;
                features &= !(feature::NORMAL_MAP | feature::OTHER_MAPS);
                PipelineKind::Shadow { geometry, has_holes }
            }
        };
        let pipeline = PipelineKey { kind, effect: None, features, format: self.gpu.format };
        self.bind_pipeline(pass, frame, pipeline, key.effect, None);
    }

    fn bind_image(&mut self, pass: &mut RenderPass, image: Option<&TextureView>) {
        let white = &self.textures.white;
        let images = [image.unwrap_or(white), white, white, white].map(TextureView::clone);
        pass.set_bind_group(2, &self.bindings.images(images), &[]);
    }

    fn bind_material(
        &mut self,
        pass: &mut RenderPass,
        mesh: &Uploaded,
        part: &UploadedPart,
        material: &Material,
        color: Option<&TextureView>,
    ) {
        let mut maps = part.maps.each_ref().map(Option::as_ref);
        maps[COLOR_MAP] = color;
        let binding = MaterialBinding {
            maps: maps.map(|map| map.unwrap_or(&self.textures.white).clone()),
            samplings: material
                .maps
                .each_ref()
                .map(|map| map.as_ref().map_or(Sampling::default(), |it| it.sampling)),
            block: part.block.clone().expect("a part with a material has a block"),
            deltas: mesh.deltas.clone(),
        };
        pass.set_bind_group(2, &self.bindings.material(binding), &[]);
    }
}

fn scene_features(scene: &SceneList, key: BatchKey, stage: Stage, specializes: bool) -> u16 {
    let cut = bit(feature::CUT, key.effect.is_some());
    if stage == Stage::Shadow {
        return cut | feature::CASTING;
    }
    let lit = key.lit || key.effect.is_some();
    let shadowed = lit && scene.shadow.is_some();
    cut | bit(feature::BLENDED, key.blended)
        | bit(feature::LIT, lit)
        | bit(feature::SHADOWED, shadowed)
        | bit(feature::HIGH_QUALITY, shadowed && scene.high_quality)
        // Only a software driver pays for a loop over no lights.
        | bit(feature::POINT_LIGHTS, lit && (scene.globals.light_count > 0 || !specializes))
        | bit(feature::FOG, scene.has_fog)
        | bit(feature::SKY_LIGHT, lit && scene.has_sky_light)
}

/// `covered` is whether the call gave a texture of its own, and `by_texture` whether it asked for
/// blending by the texture's alpha. Either overrules the file.
fn material_features(material: &Material, covered: bool, by_texture: bool) -> u16 {
    let opaque = material.alpha == Alpha::Opaque;
    bit(feature::NORMAL_MAP, material.maps[NORMAL_MAP].is_some())
        | bit(feature::OTHER_MAPS, material.maps[NORMAL_MAP + 1..].iter().any(Option::is_some))
        | bit(feature::MASKED, matches!(material.alpha, Alpha::Mask(_)) && !by_texture)
        | bit(feature::CUT, (opaque && covered) || material.alpha == Alpha::Blend)
        | bit(feature::STRAIGHT, opaque && !covered)
        | bit(feature::OPAQUE, opaque && !covered && !by_texture)
}
