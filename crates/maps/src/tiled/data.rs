//! A tile layer's cells, in each encoding.
//!
//! A cell is a *gid*: a tile's id in the map, with its flips in the top bits, as in a [`Tile`].

use crate::map::Palette;
use crate::node::Node;
use crate::reader::Reader;
use crate::{Layer, Tile};
use base64::Engine;
use engine::Result;
use engine::glam::{IVec2, ivec2};
use std::io::Read;

/// The most columns or rows, and the farthest that a chunk may start from the origin.
const MAX_SIDE: i32 = 1 << 20;

pub(super) fn size(node: &Node) -> Result<IVec2> {
    let side = |name| match node.need(name)? {
        side @ 0..=MAX_SIDE => Ok(side),
        _ => Err(node.error(format_args!("`{name}` must be from 0 to {MAX_SIDE}"))),
    };
    Ok(ivec2(side("width")?, side("height")?))
}

pub(super) fn read(
    reader: &mut Reader,
    node: &Node,
    palette: &Palette,
    layer: &mut Layer,
) -> Result<()> {
    // XML says how the data is encoded on an element inside the layer, and JSON on the layer itself.
    let Some(holder) = (if node.is_xml() { node.child("data") } else { Some(node.clone()) }) else {
        return Ok(());
    };

    // An infinite map has chunks, each with its corner and size. Any other has one block of data.
    let mut parts = Vec::new();
    for chunk in holder.all("chunk", "chunks") {
        let corner = ivec2(chunk.need("x")?, chunk.need("y")?);
        if corner.min_element() < -MAX_SIDE || corner.max_element() > MAX_SIDE {
            return Err(
                chunk.error(format_args!("a chunk must start within {MAX_SIDE} cells of 0"))
            );
        }
        parts.push((corner, size(&chunk)?, chunk));
    }
    let empty = if holder.is_xml() {
        holder.content().trim().is_empty() && holder.child("tile").is_none()
    } else {
        holder.child("data").is_none()
    };
    if parts.is_empty() && !empty {
        parts.push((IVec2::ZERO, size(node)?, holder.clone()));
    }

    for (corner, size, part) in parts {
        let count = (size.x as usize).saturating_mul(size.y as usize);
        reader.count_cells(&part, count)?;
        let data = if part.is_xml() { Some(part.clone()) } else { part.child("data") };
        let data = data.ok_or_else(|| part.error("`data` is missing"))?;
        let mut gids = decode(&holder, &data, count)?;
        if gids.len() != count {
            let found = if gids.len() > count { "more".into() } else { gids.len().to_string() };
            let IVec2 { x, y } = size;
            return Err(
                data.error(format_args!("{x}x{y} cells need {count} tiles, but there are {found}"))
            );
        }

        for (y, row) in (0..).zip(gids.chunks_mut(size.x.max(1) as usize)) {
            for (x, gid) in (0..).zip(row.iter_mut()) {
                let id = Tile(*gid).id();
                if id == 0 {
                    // An empty cell may still have flips.
                    *gid = 0;
                    continue;
                }
                layer.note(Tile(*gid));
                if palette.look(id).is_none() {
                    reader.warn_of_tile(&data, id, corner + ivec2(x, y));
                }
            }
            let before = layer.tiles.chunks();
            layer.tiles.set_run(corner + ivec2(0, y), row);
            reader.count_chunks(&part, layer.tiles.chunks() - before)?;
        }
    }
    Ok(())
}

/// The numbers in `data`. It stops one past `count`, however many there are.
fn decode(holder: &Node, data: &Node, count: usize) -> Result<Vec<u32>> {
    match holder.text("encoding").as_deref() {
        Some("base64") => {
            let text = if data.is_xml() {
                data.content().into()
            } else {
                data.scalar().unwrap_or_default()
            };
            let mut letters = text.as_bytes().to_vec();
            letters.retain(|letter| !letter.is_ascii_whitespace() && *letter != b'=');
            let packed = base64::engine::general_purpose::STANDARD_NO_PAD.decode(letters);
            let packed =
                packed.map_err(|why| data.error(format_args!("the base64 is damaged: {why}")))?;
            let bytes = inflate(holder, &packed, 4 * count as u64 + 4)
                .map_err(|why| data.error(format_args!("the tiles do not inflate: {why}")))?;
            Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
        }
        None if data.is_xml() => {
            let tiles = data.all("tile", "").take(count + 1);
            tiles.map(|tile| Ok(tile.parse("gid")?.unwrap_or(0))).collect()
        }
        None | Some("csv") => {
            let text =
                data.content().trim_matches(|c: char| c.is_whitespace() || "[],".contains(c));
            let mut gids = Vec::new();
            for word in text.split_terminator(',').take(count + 1).map(str::trim) {
                // A few exporters write the flags as a negative number.
                let Ok(gid) = word.parse().or_else(|_| word.parse::<i32>().map(i32::cast_unsigned))
                else {
                    let number = gids.len() + 1;
                    let message = format!("tile {number} is `{word:.20}`, which is no number");
                    return Err(data.error(message));
                };
                gids.push(gid);
            }
            Ok(gids)
        }
        Some(_) => Err(holder.refuse("encoding")),
    }
}

/// At most `limit` bytes of what `packed` holds.
fn inflate(holder: &Node, packed: &[u8], limit: u64) -> Result<Vec<u8>> {
    let stream: Box<dyn Read> = match holder.text("compression").as_deref() {
        None | Some("") => Box::new(packed),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(packed)?),
        Some(other) => {
            return Err(engine::Error::new(format_args!("`{other:.20}` is no known compression")));
        }
    };
    let mut bytes = Vec::new();
    stream.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
