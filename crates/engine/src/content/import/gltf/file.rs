//! Opens a glTF or GLB file, and checks what the gltf crate would otherwise trust and panic on.

use base64::Engine;
use gltf::buffer::{Source, View};
use gltf::json::validation::Checked;
use gltf::json::{Value, validation};
use gltf::{Document, Glb, json};
use std::borrow::Cow;
use std::cell::Cell;

use crate::base::error::{Error, Result};
use crate::content::check_limit;
use crate::content::import::{Sibling, assembly::Assembly};

/// The most objects, arrays and elements in the JSON. Each costs up to hundreds of bytes.
const JSON_VALUES: usize = 1_000_000;
const GLB_HEADER: usize = 12;

pub(super) const QUANTIZATION: &str = "KHR_mesh_quantization";
/// The extensions that are honoured.
pub(super) const EXTENSIONS: [&str; 4] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_texture_transform",
    QUANTIZATION,
];

pub(super) struct File {
    pub document: Document,
    /// The same JSON, for the names and extensions that the document leaves out.
    pub json: Value,
    /// Kept out of the document and not validated, since a damaged one spoils nothing else.
    pub animations: Vec<json::Animation>,
    pub buffers: Vec<Vec<u8>>,
    /// How many numbers accessors have given so far.
    pub numbers_read: Cell<usize>,
}

impl File {
    pub fn open(bytes: &[u8], model: &mut Assembly) -> Result<Self> {
        // A GLB file wraps the JSON and one buffer. Any other is the JSON alone.
        let mut blob = None;
        let mut text = Cow::Borrowed(bytes);
        if bytes.starts_with(b"glTF") {
            let glb = open_glb(bytes)?;
            blob = glb.bin;
            text = glb.json;
        }
        let (mut root, json) = parse(&text)?;
        let animations = std::mem::take(&mut root.animations);
        let document = validate(root)?;
        let mut buffers = Vec::new();
        for buffer in document.buffers() {
            let data = match buffer.source() {
                Source::Bin => {
                    blob.take().map(Vec::from).ok_or_else(|| damaged("a buffer has no data"))
                }
                Source::Uri(uri) => fetch(uri, model.sibling),
            };
            model.count_file(&data)?;
            buffers.push(data?);
        }
        Ok(Self { document, json, animations, buffers, numbers_read: Cell::new(0) })
    }

    pub fn view(&self, view: &View) -> Result<&[u8]> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        rest.and_then(|rest| rest.get(..view.length()))
            .ok_or_else(|| damaged(format!("buffer view {} runs past its buffer", view.index())))
    }

    /// The bytes of an image's file.
    pub fn image(&self, index: usize, sibling: Sibling) -> Result<Vec<u8>> {
        let image = &self.document.as_json().images[index];
        let view = image.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        match (view, &image.uri) {
            (Some(view), _) => self.view(&view).map(Vec::from),
            (None, Some(uri)) => fetch(uri, sibling),
            (None, None) => Err(damaged("an image has no data")),
        }
    }

    /// The name of one of the file's `nodes`, `animations` and so on, which may be empty.
    pub fn name(&self, list: &str, index: usize) -> &str {
        self.json[list][index]["name"].as_str().unwrap_or_default()
    }
}

/// The crate trusts the length in the header, so that is checked first.
fn open_glb(bytes: &[u8]) -> Result<Glb<'_>> {
    if let Some(&[a, b, c, d]) = bytes.get(8..GLB_HEADER)
        && let Some(whole) = bytes.get(..u32::from_le_bytes([a, b, c, d]) as usize)
        && whole.len() >= GLB_HEADER
    {
        return Glb::from_slice(whole).map_err(damaged);
    }
    Err(damaged("it is truncated"))
}

/// Reads the JSON twice: into the crate's types, and as plain values for what those leave out.
fn parse(text: &[u8]) -> Result<(json::Root, Value)> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let values = text.iter().filter(|byte| matches!(byte, b'{' | b'[' | b',')).count();
    check_limit(values, JSON_VALUES, "JSON values")?;
    let not_gltf = |cause| Error::new(format!("this is not glTF 2.0 in UTF-8: {cause}"));
    // If this fails, the second reading says why.
    let mut json: Value = json::deserialize::from_slice(text).unwrap_or_default();
    let root = if drop_channels_without_nodes(&mut json) {
        json::Root::from_slice(json.to_string().as_bytes())
    } else {
        json::Root::from_slice(text)
    };
    let mut root = root.map_err(not_gltf)?;
    let required = std::mem::take(&mut root.extensions_required);
    if let Some(extension) = required.iter().find(|name| !EXTENSIONS.contains(&name.as_str())) {
        return Err(Error::new(format!("{extension:.60} is not supported; export without it")));
    }
    root.extensions_used.extend(required);
    // What is not used need not be valid, such as the attribute `_BATCHID`.
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.attributes.retain(|name, _| *name != Checked::Invalid);
        if primitive.attributes.values().any(|index| index.value() >= root.accessors.len()) {
            return Err(damaged("a mesh's accessor index is out of range"));
        }
    }
    Ok((root, json))
}

/// A channel may aim at something other than a node, by an extension. The crate refuses that.
fn drop_channels_without_nodes(json: &mut Value) -> bool {
    let mut dropped = false;
    let Some(Value::Array(animations)) = json.get_mut("animations") else { return false };
    for animation in animations {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            let count = channels.len();
            channels.retain(|channel| !channel["target"]["node"].is_null());
            dropped |= channels.len() < count;
        }
    }
    dropped
}

/// An accessor with no data is all zeros, as for a morph target that leaves a primitive alone. The
/// crate calls that an error, so it is overruled there.
fn validate(root: json::Root) -> Result<Document> {
    let mut allowed = std::collections::BTreeSet::new();
    for (index, accessor) in root.accessors.iter().enumerate() {
        if accessor.buffer_view.is_none() && accessor.sparse.is_none() {
            allowed.insert(format!("accessors[{index}].bufferView"));
        }
    }
    // Validation consumes the root, so a copy is kept if it may be needed.
    let spare = if allowed.is_empty() { None } else { Some(root.clone()) };
    let mut cause = match Document::from_json(root) {
        Ok(document) => return Ok(document),
        Err(cause) => cause,
    };
    if let (gltf::Error::Validation(faults), Some(root)) = (&mut cause, spare) {
        faults.retain(|(path, fault)| {
            *fault != validation::Error::Missing || !allowed.contains(path.as_str())
        });
        if faults.is_empty() {
            return Ok(Document::from_json_without_validation(root));
        }
    }
    Err(damaged(format!("{:.200}", cause.to_string())))
}

/// The bytes in a `data:` URI, or in the file that any other names.
fn fetch(uri: &str, sibling: Sibling) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, text) =
            data.split_once(";base64,").ok_or_else(|| damaged("data is not in base64"))?;
        return base64::prelude::BASE64_STANDARD.decode(text).map_err(damaged);
    }
    // In a URI, `%20` stands for the byte 0x20, and so on.
    sibling(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the glTF file is damaged ({cause}); export it again"))
}
