//! A glTF file's materials, textures and samplers.

use glam::{Affine2, Vec2, Vec3, Vec4, vec2};
use gltf::json::Value;
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::texture::{MagFilter, MinFilter, Sampler, Texture, WrappingMode};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Importer;

use crate::base::error::Result;
use crate::content::material::{
    Alpha, EMISSION_MAP, MAPS, METAL_MAP, Map, Material, MipmapMode, Sampling, Wrap,
};
use crate::content::{Image, model::Part};

/// So many blended primitives get a part each, which is sorted by itself. Further ones share.
const SORTED_PARTS: usize = 256;

#[derive(Default)]
pub(super) struct Materials {
    /// The materials that have been read. The key is a material's number, which the default one
    /// lacks, and whether its vertices have alpha.
    read: BTreeMap<(Option<usize>, bool), Surface>,
    /// Materials that differ only in base colour share a part, and so a draw call.
    parts: BTreeMap<Vec<u32>, usize>,
    images: BTreeMap<usize, Option<Arc<Image>>>,
    /// The images that are not solid all over.
    have_alpha: BTreeSet<usize>,
    /// Whether the images have reached a limit, so that no more are read.
    full: bool,
    sorted_parts: usize,
}

/// A material, and what it asks of the vertices.
#[derive(Clone)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub part: usize,
    pub color: Vec4,
    /// The sets of texture coordinates that go in the vertex and in its extra.
    pub uv_sets: [Option<u32>; 2],
}

impl Importer<'_, '_> {
    /// Base colour comes first, and must fit the limits. The other maps share the room that is left.
    pub(super) fn read_color_maps<'m>(
        &mut self,
        meshes: impl Iterator<Item = gltf::Mesh<'m>>,
    ) -> Result<()> {
        let mut seen = BTreeSet::new();
        for mesh in meshes {
            if !seen.insert(mesh.index()) {
                continue;
            }
            for primitive in mesh.primitives() {
                let has_triangles = matches!(
                    primitive.mode(),
                    Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
                );
                let map = primitive.material().pbr_metallic_roughness().base_color_texture();
                if has_triangles && let Some(map) = map {
                    self.image(map.texture().source().index())?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn surface(&mut self, given: &gltf::Material, vertex_alpha: bool) -> Surface {
        let mut surface = match self.materials.read.get(&(given.index(), vertex_alpha)) {
            Some(surface) => surface.clone(),
            None => self.read_surface(given, vertex_alpha),
        };
        if surface.material.alpha == Alpha::Blend && self.materials.sorted_parts < SORTED_PARTS {
            self.materials.sorted_parts += 1;
            surface.part = self.part_for(&surface.material);
        }
        surface
    }

    fn part_for(&mut self, material: &Arc<Material>) -> usize {
        self.model.add_part(Part { material: Some(material.clone()), ..Part::default() })
    }

    fn read_surface(&mut self, given: &gltf::Material, vertex_alpha: bool) -> Surface {
        let file = self.file;
        let json = given.index().map_or(&Value::Null, |index| &file.json["materials"][index]);
        let mut uv_sets = [None; 2];
        // All that tells one material from another, as numbers.
        let mut identity = Vec::new();
        let maps = self.read_maps(given, json, &mut uv_sets, &mut identity);
        let material = Arc::new(self.read_material(given, json, maps, vertex_alpha));

        let Material { metallic, roughness, normal_scale, occlusion_strength, .. } = *material;
        let cutoff = given.alpha_cutoff().unwrap_or(0.5);
        let mode = match material.alpha {
            Alpha::Opaque => 0,
            Alpha::Mask(_) => 1,
            Alpha::Blend => 2,
        };
        identity.extend(
            [cutoff, metallic, roughness, normal_scale, occlusion_strength].map(f32::to_bits),
        );
        identity.extend(material.emission.to_array().map(f32::to_bits));
        identity.extend([mode, material.two_sided.into(), material.unlit.into()]);
        let known = self.materials.parts.get(&identity).copied();
        let part = known.unwrap_or_else(|| self.part_for(&material));
        self.materials.parts.insert(identity, part);

        let color = given.pbr_metallic_roughness().base_color_factor().into();
        let surface = Surface { material, part, color, uv_sets };
        self.materials.read.insert((given.index(), vertex_alpha), surface.clone());
        surface
    }

    /// Reads a material's textures. It notes the sets of texture coordinates that they need, and adds
    /// to `identity` what tells them from others.
    fn read_maps(
        &mut self,
        given: &gltf::Material,
        json: &Value,
        uv_sets: &mut [Option<u32>; 2],
        identity: &mut Vec<u32>,
    ) -> [Option<Map>; MAPS] {
        let file = self.file;
        let pbr = given.pbr_metallic_roughness();
        let info = |info: gltf::texture::Info<'_>| (info.texture().index(), info.tex_coord());
        let textures: [_; MAPS] = [
            (pbr.base_color_texture().map(info), &json["pbrMetallicRoughness"]["baseColorTexture"]),
            (
                given.normal_texture().map(|it| (it.texture().index(), it.tex_coord())),
                &json["normalTexture"],
            ),
            (
                pbr.metallic_roughness_texture().map(info),
                &json["pbrMetallicRoughness"]["metallicRoughnessTexture"],
            ),
            (given.emissive_texture().map(info), &json["emissiveTexture"]),
            (
                given.occlusion_texture().map(|it| (it.texture().index(), it.tex_coord())),
                &json["occlusionTexture"],
            ),
        ];
        let mut maps: [Option<Map>; MAPS] = Default::default();
        for (slot, (texture, json)) in textures.into_iter().enumerate() {
            let Some((index, set)) = texture else { continue };
            let texture = file.document.textures().nth(index).expect("the crate checked it");
            maps[slot] = self.map(&texture, set, json, uv_sets);
            if let Some(map) = &mut maps[slot] {
                if !map.transform.is_finite() {
                    self.leave_out_infinite(given);
                    map.transform = Affine2::IDENTITY;
                }
                let sampler = texture.sampler().index().map_or(u32::MAX, |index| index as u32);
                identity.extend([slot as u32, texture.source().index() as u32, sampler]);
                identity.push(map.second_uv.into());
                identity.extend(map.transform.to_cols_array().map(f32::to_bits));
            }
        }

        maps
    }

    fn read_material(
        &mut self,
        given: &gltf::Material,
        json: &Value,
        maps: [Option<Map>; MAPS],
        vertex_alpha: bool,
    ) -> Material {
        let pbr = given.pbr_metallic_roughness();
        // A number such as 1e39 is valid JSON, but too large for an `f32`.
        let mut finite = |number: f32, default: f32| {
            if number.is_finite() {
                return number;
            }
            self.leave_out_infinite(given);
            default
        };
        let cutoff = finite(given.alpha_cutoff().unwrap_or(0.5), 0.5);
        let normal_scale = finite(given.normal_texture().map_or(1.0, |it| it.scale()), 1.0);
        let occlusion_strength =
            finite(given.occlusion_texture().map_or(1.0, |it| it.strength()), 1.0);
        let strength = &json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"];
        let strength = finite(number(strength, 1.0), 1.0);
        let mut emission = Vec3::from(given.emissive_factor().map(|it| finite(it * strength, 0.0)));

        // A factor is multiplied by its map, and is mostly 1 if there is one. Where that map could
        // not be read, the factor alone would make all of the surface glow, or turn it to metal.
        if given.emissive_texture().is_some() && maps[EMISSION_MAP].is_none() {
            emission = Vec3::ZERO;
        }
        let mut metallic = pbr.metallic_factor().clamp(0.0, 1.0);
        if pbr.metallic_roughness_texture().is_some() && maps[METAL_MAP].is_none() {
            metallic = 0.0;
        }

        // Exporters often ask for blending where all is solid. That is drawn as solid instead, so
        // that it hides its own far side and casts a shadow.
        let image = pbr.base_color_texture().map(|it| it.texture().source().index());
        let see_through = vertex_alpha
            || pbr.base_color_factor()[3] < 1.0
            || image.is_some_and(|image| self.materials.have_alpha.contains(&image));
        let alpha = match given.alpha_mode() {
            AlphaMode::Mask if cutoff > 0.0 => Alpha::Mask(cutoff),
            AlphaMode::Blend if see_through => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        Material {
            alpha,
            two_sided: given.double_sided(),
            unlit: json["extensions"]["KHR_materials_unlit"].is_object(),
            metallic,
            roughness: pbr.roughness_factor().clamp(0.0, 1.0),
            emission: emission.max(Vec3::ZERO),
            normal_scale,
            occlusion_strength,
            maps,
        }
    }

    fn leave_out_infinite(&mut self, material: &gltf::Material) {
        let index = material.index().unwrap_or_default();
        self.leave_out(format!("the numbers of material {index} that are not finite"));
    }

    /// A texture that cannot be read is left out, with a word in the warning.
    fn map(
        &mut self,
        texture: &Texture,
        set: u32,
        json: &Value,
        uv_sets: &mut [Option<u32>; 2],
    ) -> Option<Map> {
        let extension = &json["extensions"]["KHR_texture_transform"];
        let set = extension["texCoord"].as_u64().map_or(set, |set| set as u32);
        let Some(slot) = uv_sets.iter().position(|taken| taken.is_none_or(|taken| taken == set))
        else {
            self.leave_out("maps that need a third set of texture coordinates");
            return None;
        };
        uv_sets[slot] = Some(set);
        let pair = |name: &str, default| {
            vec2(number(&extension[name][0], default), number(&extension[name][1], default))
        };
        // The file's angle is counter-clockwise in a picture whose v runs down.
        let angle = -number(&extension["rotation"], 0.0);
        let offset: Vec2 = pair("offset", 0.0);
        self.image_if_it_fits(texture.source().index()).map(|image| Map {
            image,
            sampling: sampling(&texture.sampler()),
            transform: Affine2::from_scale_angle_translation(pair("scale", 1.0), angle, offset),
            second_uv: slot == 1,
        })
    }

    fn image_if_it_fits(&mut self, index: usize) -> Option<Arc<Image>> {
        if self.materials.full {
            return self.materials.images.get(&index).cloned().flatten();
        }
        self.image(index).unwrap_or_else(|error| {
            self.materials.full = true;
            self.leave_out(format!("some normal, metal, emission or occlusion maps ({error})"));
            None
        })
    }

    fn image(&mut self, index: usize) -> Result<Option<Arc<Image>>> {
        if let Some(image) = self.materials.images.get(&index) {
            return Ok(image.clone());
        }
        let bytes = self.file.image(index, self.model.sibling);
        self.model.count_file(&bytes)?;
        let image = match bytes.and_then(|bytes| Image::decode(&bytes)) {
            Ok(image) => {
                if image.pixels().iter().any(|pixel| pixel.a < 255) {
                    self.materials.have_alpha.insert(index);
                }
                Some(self.model.keep(image)?)
            }
            Err(error) => {
                self.leave_out(format!("the texture in image {index} ({error})"));
                None
            }
        };
        self.materials.images.insert(index, image.clone());
        Ok(image)
    }
}

fn number(json: &Value, default: f32) -> f32 {
    json.as_f64().map_or(default, |number| number as f32)
}

fn sampling(sampler: &Sampler) -> Sampling {
    let (nearest_minified, mipmaps) = match sampler.min_filter() {
        Some(MinFilter::Nearest) => (true, MipmapMode::None),
        Some(MinFilter::Linear) => (false, MipmapMode::None),
        Some(MinFilter::NearestMipmapNearest) => (true, MipmapMode::Nearest),
        Some(MinFilter::LinearMipmapNearest) => (false, MipmapMode::Nearest),
        Some(MinFilter::NearestMipmapLinear) => (true, MipmapMode::Linear),
        Some(MinFilter::LinearMipmapLinear) | None => (false, MipmapMode::Linear),
    };
    let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    });
    let nearest_magnified = sampler.mag_filter() == Some(MagFilter::Nearest);
    Sampling { nearest_magnified, nearest_minified, mipmaps, wrap }
}
