//! Opens a glTF or GLB file, and checks what the gltf crate would otherwise trust and panic on.

use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Source, View};
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Glb, json};

use super::Sibling;
use super::assembly::Assembly;
use crate::base::error::{Error, Result};
use crate::content::model::VERTICES;
use crate::content::within;

/// The most objects, arrays and elements in the JSON. Each costs up to hundreds of bytes.
const JSON_VALUES: usize = 1_000_000;
const GLB_HEADER: usize = 12;

pub(super) struct File {
    pub document: Document,
    pub buffers: Vec<Vec<u8>>,
}

impl File {
    pub fn open(bytes: &[u8], model: &mut Assembly) -> Result<Self> {
        let (document, mut blob) = if bytes.starts_with(b"glTF") {
            let length = bytes.get(8..GLB_HEADER).and_then(|word| word.try_into().ok());
            let whole = length.and_then(|word| bytes.get(..u32::from_le_bytes(word) as usize));
            let whole = whole.filter(|whole| whole.len() >= GLB_HEADER);
            let glb = Glb::from_slice(whole.ok_or_else(|| damaged("it is truncated"))?)
                .map_err(damaged)?;
            (document(&glb.json)?, glb.bin)
        } else {
            (document(bytes)?, None)
        };
        let mut buffers = Vec::new();
        for buffer in document.buffers() {
            let data = match buffer.source() {
                Source::Bin => {
                    blob.take().map(Vec::from).ok_or_else(|| damaged("a buffer has no data"))
                }
                Source::Uri(uri) => fetch(uri, model.sibling),
            };
            model.count(&data)?;
            buffers.push(data?);
        }
        Ok(Self { document, buffers })
    }

    pub fn view(&self, view: &View) -> Result<&[u8]> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        rest.and_then(|rest| rest.get(..view.length()))
            .ok_or_else(|| damaged(format!("buffer view {} runs past its buffer", view.index())))
    }

    /// The bytes of an image's file.
    pub fn image(&self, index: usize, sibling: Sibling) -> Result<Vec<u8>> {
        let image = &self.document.as_json().images[index];
        match (
            image.buffer_view.and_then(|view| self.document.views().nth(view.value())),
            &image.uri,
        ) {
            (Some(view), _) => self.view(&view).map(Vec::from),
            (None, Some(uri)) => fetch(uri, sibling),
            (None, None) => Err(damaged("an image has no data")),
        }
    }

    /// Checks that an accessor has one of these shapes and types, and lies within its buffers.
    pub fn check(
        &self,
        accessor: &Accessor,
        shapes: &[Dimensions],
        types: &[DataType],
    ) -> Result<()> {
        let wrong = |cause| damaged(format!("accessor {} {cause}", accessor.index()));
        if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
            return Err(wrong("has the wrong type for its use"));
        }
        within(accessor.count(), VERTICES, "elements in an accessor")?;
        let span = |view: View, offset: usize, count: usize, size: usize| {
            let (stride, room) = (view.stride().unwrap_or(size), self.view(&view)?.len());
            let last = count.checked_sub(1).and_then(|steps| steps.checked_mul(stride));
            let end = last.and_then(|last| last.checked_add(offset)?.checked_add(size));
            let fits = stride >= size && end.is_some_and(|end| end <= room);
            if fits { Ok(()) } else { Err(wrong("does not fit its buffer view")) }
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            span(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())?;
            span(values.view(), values.offset(), sparse.count(), accessor.size())?;
        }
        accessor
            .view()
            .map_or(Ok(()), |view| span(view, accessor.offset(), accessor.count(), accessor.size()))
    }
}

fn document(text: &[u8]) -> Result<Document> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let values = text.iter().filter(|byte| matches!(byte, b'{' | b'[' | b',')).count();
    within(values, JSON_VALUES, "JSON values")?;
    let mut root = json::Root::from_slice(text)
        .map_err(|cause| Error::new(format!("this is not glTF 2.0 in UTF-8: {cause}")))?;
    if let Some(extension) = root.extensions_required.first() {
        return Err(Error::new(format!("{extension:.60} is not supported; export without it")));
    }
    // What is not used need not be valid: animations, and attributes such as `_BATCHID`.
    root.animations.clear();
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.attributes.retain(|name, _| *name != Checked::Invalid);
        if primitive.attributes.values().any(|index| index.value() >= root.accessors.len()) {
            return Err(damaged("a mesh's accessor index is out of range"));
        }
    }
    Document::from_json(root).map_err(|cause| damaged(format!("{:.200}", cause.to_string())))
}

/// The bytes in a `data:` URI, or in the file that any other names.
fn fetch(uri: &str, sibling: Sibling) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, text) =
            data.split_once(";base64,").ok_or_else(|| damaged("data is not in base64"))?;
        return base64::prelude::BASE64_STANDARD.decode(text).map_err(damaged);
    }
    let mut pieces = uri.split('%');
    let mut name = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => name.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => name.extend("%".bytes().chain(piece.bytes())),
        }
    }
    sibling(&String::from_utf8_lossy(&name))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the glTF file is damaged ({cause}); export it again"))
}
