//! glTF models: their animation, their materials, and files that are damaged.

mod animation;
mod damage;
mod materials;

use crate::support::*;
use engine::{Harness, prelude::*};
use std::path::PathBuf;

/// A glTF file in the making. Accessors are numbered in the order in which they are added.
#[derive(Clone, Default)]
pub struct Gltf {
    data: Vec<u8>,
    views: Vec<String>,
    accessors: Vec<String>,
    images: Vec<String>,
}

/// The attributes of [`Gltf::square`].
const SQUARE: &str = r#""POSITION":0,"NORMAL":1,"TEXCOORD_0":2"#;

impl Gltf {
    /// Has a square, 40 wide and facing z, as a strip in accessors 0 to 2.
    fn square() -> Self {
        Self::default()
            .floats("VEC3", &[-20., 20., 0., -20., -20., 0., 20., 20., 0., 20., -20., 0.])
            .floats("VEC3", &[0., 0., 1.].repeat(4))
            .floats("VEC2", &[0., 0., 0., 1., 1., 0., 1., 1.])
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let (offset, length) = (self.data.len(), bytes.len());
        self.views.push(format!(r#"{{"buffer":0,"byteOffset":{offset},"byteLength":{length}}}"#));
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(mut self, shape: &str, kind: u32, numbers: usize, bytes: &[u8]) -> Self {
        let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let count = numbers / widths.iter().find(|it| it.0 == shape).unwrap().1;
        let view = self.view(bytes);
        self.accessors.push(format!(
            r#"{{"bufferView":{view},"componentType":{kind},"count":{count},"type":"{shape}","min":[0,0,0],"max":[0,0,0]}}"#
        ));
        self
    }

    fn floats(self, shape: &str, numbers: &[f32]) -> Self {
        self.accessor(shape, 5126, numbers.len(), bytemuck::cast_slice(numbers))
    }

    fn bytes(self, shape: &str, numbers: &[u8]) -> Self {
        self.accessor(shape, 5121, numbers.len(), numbers)
    }

    /// Adds an image of one row.
    fn image(self, pixels: &[Color]) -> Self {
        self.picture(&Image::from_fn(pixels.len() as u32, 1, |x, _| pixels[x as usize]))
    }

    fn picture(mut self, image: &Image) -> Self {
        let view = self.view(&image.encode().unwrap());
        self.images.push(format!(r#"{{"bufferView":{view},"mimeType":"image/png"}}"#));
        self
    }

    /// `rest` has the nodes, the meshes and so on.
    fn json(&self, rest: &str) -> String {
        let [views, accessors, images] =
            [&self.views, &self.accessors, &self.images].map(|it| it.join(","));
        let length = self.data.len();
        format!(
            r#"{{"asset":{{"version":"2.0"}},{rest},"buffers":[{{"byteLength":{length}}}],"bufferViews":[{views}],"accessors":[{accessors}],"images":[{images}]}}"#
        )
    }

    fn glb(&self, json: &str) -> Vec<u8> {
        let mut json = json.as_bytes().to_vec();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |length: usize| (length as u32).to_le_bytes();
        let total = 28 + json.len() + self.data.len();
        let header = [*b"glTF", word(2), word(total), word(json.len()), *b"JSON"].concat();
        [&header[..], &json, &word(self.data.len()), b"BIN\0", &self.data].concat()
    }

    fn try_load(&self, test: &mut Harness<Sketch>, json: &str) -> Result<Mesh> {
        let path = own_file();
        std::fs::write(&path, self.glb(json)).unwrap();
        test.context().load(path)
    }

    fn load(&self, test: &mut Harness<Sketch>, rest: &str) -> Mesh {
        self.try_load(test, &self.json(rest)).unwrap()
    }

    fn model(&self, rest: &str) -> Model {
        let mut test = easel();
        let mesh = self.load(&mut test, rest);
        test.context().assets.model(mesh).unwrap().clone()
    }
}

/// A new name each time, since loading a name again replaces the earlier mesh.
fn own_file() -> PathBuf {
    use std::sync::atomic::{AtomicU32, Ordering};
    static FOLDER: std::sync::OnceLock<PathBuf> = std::sync::OnceLock::new();
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let folder = FOLDER.get_or_init(|| scratch("models"));
    folder.join(format!("{}.glb", COUNT.fetch_add(1, Ordering::Relaxed)))
}

/// A file with a skin, a morph target, a rigid node, all three interpolations and a full material.
///
/// The square's top corners follow the bone `tip`, and its bottom ones `root`.
fn everything() -> (Gltf, String) {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y * 20.0)];
    let file = Gltf::square()
        .bytes("VEC4", &[1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0])
        .floats("VEC4", &[1., 0., 0., 0.].repeat(4))
        .floats("MAT4", bytemuck::cast_slice(&binds))
        .floats("VEC3", &[0., 0., 0., -15., 0., 0., 0., 0., 0., 0., 0., 0.])
        .floats("SCALAR", &[0., 1.])
        .floats("VEC4", &[0., 0., 0., 1., 0., 0., half, half])
        .floats("SCALAR", &[0., 1.])
        .floats("VEC3", &[0., 0., 0., 200., 0., 0.])
        .floats("VEC3", &[1.; 18])
        .image(&[Color::WHITE]);
    let rest = format!(
        r#""nodes":[{{"mesh":0,"skin":0,"translation":[500,0,0]}},{{"name":"root","children":[2]}},
{{"name":"tip","translation":[0,20,0],"children":[3]}},{{"name":"hat","mesh":1,"translation":[0,8,0],"scale":[0.2,0.2,0.2]}}],
"skins":[{{"joints":[1,2],"inverseBindMatrices":5}}],
"meshes":[{{"primitives":[{{"attributes":{{{SQUARE},"JOINTS_0":3,"WEIGHTS_0":4}},"mode":5,"targets":[{{"POSITION":6}}]}}],"extras":{{"targetNames":["flare"]}}}},
{{"primitives":[{{"attributes":{{{SQUARE}}},"mode":5,"material":0}}]}}],
"materials":[{{"alphaMode":"MASK","alphaCutoff":0.3,"pbrMetallicRoughness":{{"baseColorTexture":{{"index":0,"extensions":{{"KHR_texture_transform":{{"scale":[2,2]}}}}}}}},"occlusionTexture":{{"index":0,"texCoord":1}}}}],
"textures":[{{"source":0,"sampler":0}}],"samplers":[{{"magFilter":9728,"wrapS":33071}}],
"animations":[
{{"name":"bend","samplers":[{{"input":7,"output":8}},{{"input":7,"output":9}}],
"channels":[{{"sampler":0,"target":{{"node":2,"path":"rotation"}}}},{{"sampler":1,"target":{{"node":0,"path":"weights"}}}}]}},
{{"name":"leave","samplers":[{{"input":7,"output":10}}],"channels":[{{"sampler":0,"target":{{"node":1,"path":"translation"}}}}]}},
{{"name":"other","samplers":[{{"input":7,"output":10,"interpolation":"STEP"}},{{"input":7,"output":11,"interpolation":"CUBICSPLINE"}}],
"channels":[{{"sampler":0,"target":{{"node":3,"path":"translation"}}}},{{"sampler":1,"target":{{"node":2,"path":"scale"}}}}]}}]"#
    );
    (file, rest)
}
