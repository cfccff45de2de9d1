//! Merges each frame's cels into one picture. A cel is what one layer holds in one frame.

use super::blend::{MODES, blend, multiply};
use super::file::{Bytes, File, Frame, chunk};
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::content::check_limit;
use glam::{IVec2, ivec2};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The most bytes that the cels and tile sets may inflate to, together.
const INFLATED_BYTES: usize = 256 << 20;
/// The most pixels that may be blended, over all layers and frames.
const BLENDED_PIXELS: usize = 1 << 28;
/// The most groups within groups.
const DEPTH: usize = 32;

struct Layer {
    /// Whether it and all the groups around it show.
    visible: bool,
    background: bool,
    /// The groups around it, outermost first.
    groups: Vec<usize>,
    mode: u16,
    opacity: u8,
    tileset: u32,
}

struct Tileset {
    tile_size: IVec2,
    /// The tiles, one below another.
    pixels: Vec<u8>,
}

#[derive(Clone)]
struct Cel {
    layer: usize,
    position: IVec2,
    opacity: u8,
    z_index: i16,
    /// In pixels, or in tiles for a tilemap.
    size: IVec2,
    data: Rc<Vec<u8>>,
    /// For a tilemap, the bits of an entry that hold the tile's number and its x, y and diagonal flips.
    masks: Option<[u32; 4]>,
}

pub(super) struct Painter<'a> {
    file: &'a File<'a>,
    layers: Vec<Layer>,
    tilesets: BTreeMap<u32, Tileset>,
    palette: [Color; 256],
    has_new_palette: bool,
    /// The cels of each frame so far, by layer, for later cels to link to.
    cels: Vec<BTreeMap<usize, Cel>>,
    /// The bytes inflated and the pixels blended so far, which count against the limits.
    inflated: usize,
    blended: usize,
    pub warnings: BTreeSet<String>,
}

impl<'a> Painter<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        let mut warnings = BTreeSet::new();
        if !file.square_pixels {
            warnings.insert("pixels that are not square are drawn square".into());
        }
        Self {
            file,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            palette: [Color::CLEAR; 256],
            has_new_palette: false,
            cels: Vec::new(),
            inflated: 0,
            blended: 0,
            warnings,
        }
    }

    /// The pixels of the next frame.
    pub fn paint(&mut self, frame: &Frame) -> Result<Vec<Color>> {
        let mut cels = BTreeMap::new();
        for &(kind, mut data) in &frame.chunks {
            let data = &mut data;
            match kind {
                chunk::LAYER => self.read_layer(data)?,
                chunk::CEL => {
                    if let Some(cel) = self.read_cel(data)? {
                        cels.insert(cel.layer, cel);
                    }
                }
                chunk::TILESET => self.read_tileset(data)?,
                chunk::PALETTE => self.read_palette(data)?,
                chunk::OLD_PALETTE => self.read_old_palette(data, 255)?,
                chunk::OLDEST_PALETTE => self.read_old_palette(data, 63)?,
                // 0 is no profile, and 1 is sRGB.
                chunk::COLOR_PROFILE if data.u16()? > 1 => {
                    self.warnings.insert("the colour profile is taken to be sRGB".into());
                }
                chunk::COLOR_PROFILE | chunk::TAGS | chunk::SLICE => {}
                _ if chunk::FOR_THE_EDITOR.contains(&kind) => {}
                _ => _ = self.warnings.insert("a chunk of an unknown kind is left out".into()),
            }
        }
        let shown: Vec<_> = cels.values().filter(|cel| self.layers[cel.layer].visible).collect();
        let pixels = self.merge(shown, 0)?;
        self.cels.push(cels);
        Ok(pixels)
    }

    /// Merges cels that are in the order of their layers, and have their first `depth` groups in common.
    fn merge(&mut self, cels: Vec<&Cel>, depth: usize) -> Result<Vec<Color>> {
        let area = self.file.size.element_product() as usize;
        self.count_blending(area)?;
        let mut canvas = vec![Color::CLEAR; area];
        let group = |cel: &Cel| {
            let groups = &self.layers[cel.layer].groups;
            if self.file.groups_are_merged { groups.get(depth).copied() } else { None }
        };
        // Each part is a lone cel, or all that a group holds.
        let parts = cels.chunk_by(|a, b| group(a).is_some() && group(a) == group(b));
        let mut parts: Vec<_> = parts.map(|part| (group(part[0]), part)).collect();
        // A z-index moves a cel by so many layers, and settles a tie.
        parts.sort_by_key(|&(group, part)| match group {
            Some(group) => (group as i64, 0),
            None => (part[0].layer as i64 + i64::from(part[0].z_index), part[0].z_index),
        });
        for (group, part) in parts {
            if let Some(group) = group {
                let merged = self.merge(part.to_vec(), depth + 1)?;
                let Layer { mode, opacity, .. } = self.layers[group];
                for (below, above) in canvas.iter_mut().zip(merged) {
                    *below = blend(mode, *below, above, opacity);
                }
            } else {
                self.paint_cel(&mut canvas, part[0])?;
            }
        }
        Ok(canvas)
    }

    fn paint_cel(&mut self, canvas: &mut [Color], cel: &Cel) -> Result<()> {
        let canvas_size = self.file.size.as_ivec2();
        let tileset_id = self.layers[cel.layer].tileset;
        // A tilemap's size counts tiles, and any other cel's counts pixels.
        let mut unit = IVec2::ONE;
        if cel.masks.is_some() {
            let Some(tileset) = self.tilesets.get(&tileset_id) else {
                return Err(Error::new("a tilemap's tile set is not in the file; embed it"));
            };
            unit = tileset.tile_size;
        }
        // A cel may lie partly off the canvas.
        let min = cel.position.max(IVec2::ZERO);
        let max = cel.position.saturating_add(cel.size.saturating_mul(unit)).min(canvas_size);
        self.count_blending((max - min).max(IVec2::ZERO).element_product() as usize)?;

        let layer = &self.layers[cel.layer];
        let tiles = cel.masks.zip(self.tilesets.get(&tileset_id));
        let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        for y in min.y..max.y {
            for x in min.x..max.x {
                let at = ivec2(x, y) - cel.position;
                let above = match tiles {
                    Some((masks, tileset)) => self.tile_pixel(cel, masks, tileset, at),
                    None => self.pixel(&cel.data, index(at, cel.size), layer.background),
                };
                let below = &mut canvas[index(ivec2(x, y), canvas_size)];
                *below = blend(layer.mode, *below, above, opacity);
            }
        }
        Ok(())
    }

    /// The pixel at a place in a tilemap.
    fn tile_pixel(&self, cel: &Cel, masks: [u32; 4], tileset: &Tileset, at: IVec2) -> Color {
        let [number, flip_x, flip_y, diagonal] = masks;
        let size = tileset.tile_size;
        let entry = u32::from_le_bytes(cel.data.as_chunks().0[index(at / size, cel.size)]);
        let mut at = at % size;
        if entry & flip_x != 0 {
            at.x = size.x - 1 - at.x;
        }
        if entry & flip_y != 0 {
            at.y = size.y - 1 - at.y;
        }
        if entry & diagonal != 0 {
            at = ivec2(at.y, at.x);
        }
        let area = size.x as usize * size.y as usize;
        let start = ((entry & number) as usize).saturating_mul(area);
        if start >= tileset.pixels.len() || at.cmpge(size).any() {
            return Color::CLEAR;
        }
        self.pixel(&tileset.pixels, start + index(at, size), false)
    }

    /// Reads a pixel as RGBA, as grey and alpha, or as an entry of the palette.
    fn pixel(&self, data: &[u8], index: usize, background: bool) -> Color {
        let bytes = self.file.pixel_bytes;
        match data.get(index * bytes..(index + 1) * bytes) {
            Some(&[r, g, b, a]) => Color::rgba(r, g, b, a),
            Some(&[gray, a]) => Color::rgba(gray, gray, gray, a),
            Some(&[entry]) if background || entry != self.file.transparent_index => {
                self.palette[usize::from(entry)]
            }
            _ => Color::CLEAR,
        }
    }

    fn count_blending(&mut self, pixels: usize) -> Result<()> {
        self.blended += pixels;
        check_limit(self.blended, BLENDED_PIXELS, "pixels in the layers of all frames")
    }

    fn read_layer(&mut self, data: &mut Bytes) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILEMAP: u16 = 2;
        let flags = data.u16()?;
        let kind = data.u16()?;
        let depth = usize::from(data.u16()?);
        check_limit(depth, DEPTH, "groups within groups")?;
        data.take(4)?;
        let mode = data.u16()?;
        let opacity = data.u8()?;
        data.take(3)?;
        let name = data.text()?;
        if mode >= MODES {
            self.warnings.insert(format!("the layer {name:?} has an unknown blend mode"));
        }
        // A layer is inside the one before it, or inside one of that one's groups.
        let mut groups = self.layers.last().map_or(Vec::new(), |last| last.groups.clone());
        groups.extend(self.layers.len().checked_sub(1));
        groups.truncate(depth);
        let background = flags & BACKGROUND != 0;
        self.layers.push(Layer {
            visible: flags & (VISIBLE | REFERENCE) == VISIBLE
                && groups.last().is_none_or(|&group| self.layers[group].visible),
            background,
            groups,
            mode,
            opacity: if self.file.layers_have_opacity && !background { opacity } else { 255 },
            tileset: if kind == TILEMAP { data.u32()? } else { 0 },
        });
        Ok(())
    }

    /// Gives `None` for a cel on a hidden layer, which is not worth inflating.
    fn read_cel(&mut self, data: &mut Bytes) -> Result<Option<Cel>> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const COMPRESSED: u16 = 2;
        const TILEMAP: u16 = 3;
        let layer = usize::from(data.u16()?);
        let position = ivec2((data.u16()? as i16).into(), (data.u16()? as i16).into());
        let opacity = data.u8()?;
        let kind = data.u16()?;
        let z_index = data.u16()? as i16;
        data.take(5)?;
        match self.layers.get(layer) {
            None => return Err(data.damaged("a cel is on a layer that does not exist")),
            Some(layer) if !layer.visible => return Ok(None),
            Some(_) => {}
        }
        if kind == LINKED {
            let linked = self.cels.get(usize::from(data.u16()?)).and_then(|cels| cels.get(&layer));
            let linked = linked.ok_or_else(|| data.damaged("a cel links to no earlier one"))?;
            return Ok(Some(Cel { position, opacity, z_index, ..linked.clone() }));
        }
        let size = ivec2(data.u16()?.into(), data.u16()?.into());
        let area = size.x as usize * size.y as usize;
        let length = area.saturating_mul(self.file.pixel_bytes);
        let mut masks = None;
        let bytes = match kind {
            RAW => data.take(length)?.to_vec(),
            // Aseprite writes no stream at all for a cel without an image.
            COMPRESSED if area == 0 => Vec::new(),
            COMPRESSED => self.inflate(data, length)?,
            TILEMAP if data.u16()? == 32 => {
                masks = Some([data.u32()?, data.u32()?, data.u32()?, data.u32()?]);
                data.take(10)?;
                self.inflate(data, area.saturating_mul(4))?
            }
            _ => return Err(data.damaged("a cel is of an unknown kind")),
        };
        Ok(Some(Cel { layer, position, opacity, z_index, size, data: bytes.into(), masks }))
    }

    fn read_tileset(&mut self, data: &mut Bytes) -> Result<()> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        let id = data.u32()?;
        let flags = data.u32()?;
        let count = data.u32()? as usize;
        let tile_size = ivec2(data.u16()?.into(), data.u16()?.into());
        if tile_size.min_element() == 0 {
            return Err(data.damaged("a tile set's tiles have no size"));
        }
        data.take(16)?;
        data.text()?;
        if flags & LINKED != 0 {
            data.take(8)?;
        }
        if flags & EMBEDDED != 0 {
            data.take(4)?;
            let factors = [tile_size.x as usize, tile_size.y as usize, self.file.pixel_bytes];
            let pixels =
                self.inflate(data, factors.into_iter().fold(count, usize::saturating_mul))?;
            self.tilesets.insert(id, Tileset { tile_size, pixels });
        }
        Ok(())
    }

    fn read_palette(&mut self, data: &mut Bytes) -> Result<()> {
        const NAMED: u16 = 1;
        self.has_new_palette = true;
        data.take(4)?;
        let entries = data.u32()?..=data.u32()?;
        data.take(8)?;
        for entry in entries.take_while(|&entry| entry < 256) {
            let flags = data.u16()?;
            self.palette[entry as usize] =
                Color::rgba(data.u8()?, data.u8()?, data.u8()?, data.u8()?);
            if flags & NAMED != 0 {
                data.text()?;
            }
        }
        Ok(())
    }

    /// Its channels run from 0 to `full`. Files that have both kinds of palette mean the new one.
    fn read_old_palette(&mut self, data: &mut Bytes, full: u16) -> Result<()> {
        if self.has_new_palette {
            return Ok(());
        }
        let mut entry = 0;
        for _ in 0..data.u16()? {
            entry += usize::from(data.u8()?);
            // 0 stands for 256.
            let count = usize::from(data.u8()?.wrapping_sub(1)) + 1;
            for &rgb in data.take(3 * count)?.as_chunks::<3>().0 {
                let [r, g, b] = rgb.map(|it| ((u16::from(it) * 255 + full / 2) / full) as u8);
                if let Some(color) = self.palette.get_mut(entry) {
                    *color = Color::rgb(r, g, b);
                }
                entry += 1;
            }
        }
        Ok(())
    }

    fn inflate(&mut self, data: &Bytes, length: usize) -> Result<Vec<u8>> {
        self.inflated = self.inflated.saturating_add(length);
        check_limit(self.inflated, INFLATED_BYTES, "bytes of pixels")?;
        // The spare byte lets the inflater reach the end of a stream that has just the right length.
        match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(data.rest, length + 1) {
            Ok(bytes) if bytes.len() == length => Ok(bytes),
            _ => Err(data.damaged("compressed pixels do not inflate to their stated size")),
        }
    }
}

fn index(at: IVec2, size: IVec2) -> usize {
    at.y as usize * size.x as usize + at.x as usize
}
