//! The JSON that Aseprite and TexturePacker export: as a hash, as an array, or as Phaser's list of
//! textures.
//!
//! A packer saves room by *trimming* each frame's clear border, and by turning some frames on their
//! sides. [`picture`] undoes both into a new texture, so that drawing needs to know of neither.

use super::layout::{Cell, Layout, Tag};
use super::{Slice, SliceTrack};
use crate::base::error::{Error, Result};
use crate::base::{color::Color, rect::Rect};
use crate::content::{Image, SIDE, check_limit};
use glam::{UVec2, Vec2, uvec2, vec2};
use serde_json::{Value, value::RawValue};
use std::collections::BTreeMap;

const JSON_BYTES: usize = 16 << 20;
const FRAMES: usize = 65_535;
const PICTURES: usize = 64;
/// How long a frame shows if its file does not say. It is Aseprite's default too.
const MILLISECONDS: u32 = 100;

/// A frame as the packer left it.
struct Packed {
    name: String,
    json: Value,
    pixels: Pixels,
}

/// Where a frame's pixels come from. Frames that agree in all of this share a place in the texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pixels {
    picture: usize,
    corner: [u32; 2],
    /// The size of what is left after trimming, when it is upright.
    trimmed: [u32; 2],
    /// Where that lies in the whole frame.
    offset: [u32; 2],
    /// The size of the whole frame.
    size: [u32; 2],
    /// Whether it was given a quarter turn clockwise.
    turned: bool,
}

struct File<'a> {
    text: &'a str,
    root: Value,
    pictures: Vec<String>,
    frames: Vec<Packed>,
}

pub(super) fn layout(bytes: &[u8]) -> Result<Layout> {
    let file = File::read(bytes)?;
    let corners = file.repack()?.map(|(corners, _)| corners);
    let cell = |frame: &Packed| {
        let corner = corners.as_ref().map_or(frame.pixels.corner.into(), |all| all[&frame.pixels]);
        Cell {
            name: frame.name.clone(),
            source: Rect::at(corner.as_vec2(), UVec2::from(frame.pixels.size).as_vec2()),
            pivot: point(&frame.json["pivot"]).or(point(&frame.json["anchor"])),
            milliseconds: frame.json["duration"].as_f64().map_or(MILLISECONDS, |ms| ms as u32),
        }
    };
    let mut layout = Layout::new(file.frames.iter().map(cell).collect());
    let meta = &file.root["meta"];
    read_tags(meta, &mut layout)?;
    read_animations(&file, &mut layout)?;
    if layout.tags.is_empty() && meta["frameTags"].is_null() {
        layout.tags = numbered_runs(&file.frames);
    }
    read_slices(&file, &mut layout)?;
    if list(&meta["related_multi_packs"]).next().is_some() {
        layout.warnings.push("the related packs are not loaded with it; load each one".into());
    }
    Ok(layout)
}

pub(super) fn picture(
    bytes: &[u8],
    sibling: &mut dyn FnMut(&str) -> Result<Image>,
) -> Result<Image> {
    let file = File::read(bytes)?;
    let Some((corners, size)) = file.repack()? else {
        let image = sibling(&file.pictures[0])?;
        file.check_bounds(0, &image)?;
        return Ok(image);
    };
    let mut whole = Image::new(size.x, size.y, Color::CLEAR);
    for (index, name) in file.pictures.iter().enumerate() {
        let image = sibling(name)?;
        file.check_bounds(index, &image)?;
        for (pixels, &corner) in &corners {
            if pixels.picture == index {
                pixels.copy(&image, &mut whole, corner);
            }
        }
    }
    Ok(whole)
}

impl<'a> File<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        check_limit(bytes.len(), JSON_BYTES, "bytes")?;
        let text = crate::files::text(bytes)?;
        let root: Value = serde_json::from_str(text).map_err(|why| {
            Error::new(format!("the JSON is damaged: {why}")).at(text, why.line(), why.column())
        })?;
        let mut file = Self { text, root, pictures: Vec::new(), frames: Vec::new() };
        let parts = members(text);
        if let Some((_, textures)) = parts.iter().find(|part| part.0 == "textures") {
            for (index, (_, texture)) in members(textures).into_iter().enumerate() {
                let image = file.root["textures"][index]["image"].clone();
                file.add_frames(&image, members(texture))?;
            }
        } else {
            let image = file.root["meta"]["image"].clone();
            file.add_frames(&image, parts)?;
        }
        if file.frames.is_empty() {
            return Err(Error::new("the sprite sheet has no frames"));
        }
        Ok(file)
    }

    fn add_frames(&mut self, image: &Value, parts: Vec<(String, &str)>) -> Result<()> {
        let frames = parts.into_iter().find(|part| part.0 == "frames");
        let (Some(image), Some((_, frames))) = (image.as_str(), frames) else {
            return Err(Error::new(
                "a sprite sheet needs `frames` and an `image`; export it as JSON, with its picture",
            ));
        };
        for (key, text) in members(frames) {
            let json: Value = serde_json::from_str(text)?;
            let name = json["filename"].as_str().map_or(key, String::from);
            let Some(pixels) = Pixels::read(&json, self.pictures.len()) else {
                let message =
                    format!("the frame {name:?} needs an `x`, `y`, `w` and `h` from 0 to {SIDE}");
                return Err(self.locate(Error::new(message), text));
            };
            self.frames.push(Packed { name, json, pixels });
            check_limit(self.frames.len(), FRAMES, "frames")?;
        }
        self.pictures.push(portable(image).into());
        check_limit(self.pictures.len(), PICTURES, "pictures")
    }

    /// Points `error` at `part`, which is a part of the text.
    fn locate(&self, error: Error, part: &str) -> Error {
        let before = &self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()];
        let column = before.chars().rev().take_while(|&c| c != '\n').count();
        error.at(self.text, before.matches('\n').count() + 1, column + 1)
    }

    fn check_bounds(&self, picture: usize, image: &Image) -> Result<()> {
        for Packed { name, pixels, .. } in &self.frames {
            let [width, height] = pixels.trimmed;
            let size = if pixels.turned { uvec2(height, width) } else { uvec2(width, height) };
            let end = UVec2::from(pixels.corner) + size;
            if pixels.picture == picture && (end.x > image.width() || end.y > image.height()) {
                return Err(Error::new(format!(
                    "the frame {name:?} lies outside {}; export the two together",
                    self.pictures[picture]
                )));
            }
        }
        Ok(())
    }

    /// Each frame's corner in a new texture, and that texture's size. It is `None` if the frames are
    /// whole and upright in one picture already.
    fn repack(&self) -> Result<Option<(BTreeMap<Pixels, UVec2>, UVec2)>> {
        let mut all: Vec<_> = self.frames.iter().map(|frame| frame.pixels).collect();
        if self.pictures.len() == 1 && all.iter().all(|it| !it.turned && it.trimmed == it.size) {
            return Ok(None);
        }
        // This is shelf packing: frames go in rows, tallest first, on a texture that is about square.
        all.sort_by_key(|pixels| (std::cmp::Reverse(pixels.size[1]), *pixels));
        all.dedup();
        let area: u64 = all.iter().map(|it| u64::from(it.size[0] * it.size[1])).sum();
        let width = (area.isqrt().min(SIDE.into()) as u32).next_power_of_two();
        let mut corners = BTreeMap::new();
        let mut next = UVec2::ZERO;
        let mut size = UVec2::ZERO;
        for pixels in all {
            if next.x + pixels.size[0] > width {
                next = uvec2(0, size.y);
            }
            corners.insert(pixels, next);
            size = size.max(next + UVec2::from(pixels.size));
            next.x += pixels.size[0];
        }
        if size.y > SIDE {
            return Err(Error::new(format!(
                "before trimming, the frames take over {SIDE}x{SIDE} pixels; split the sheet"
            )));
        }
        Ok(Some((corners, size)))
    }
}

impl Pixels {
    /// Copies them from the packer's picture into the whole, upright frame that starts at `corner`.
    fn copy(&self, packed: &Image, whole: &mut Image, corner: UVec2) {
        let [width, height] = self.trimmed;
        let to = corner + UVec2::from(self.offset);
        for y in 0..height {
            for x in 0..width {
                // A quarter turn clockwise has made the top row into the right-hand column.
                let from = if self.turned { uvec2(height - 1 - y, x) } else { uvec2(x, y) };
                let from = from + UVec2::from(self.corner);
                whole.set_pixel(to.x + x, to.y + y, packed.pixel(from.x, from.y));
            }
        }
    }

    fn read(json: &Value, picture: usize) -> Option<Self> {
        let pair = |object: &Value, names: [&str; 2]| {
            let [a, b] = names.map(|name| object[name].as_f64());
            let pair = vec2(a? as f32, b? as f32).round();
            let is_in_range = pair.min_element() >= 0.0 && pair.max_element() <= SIDE as f32;
            if is_in_range { Some(pair.as_uvec2()) } else { None }
        };
        let optional = |name: &str, names| match &json[name] {
            Value::Null => Some(UVec2::ZERO),
            object => pair(object, names),
        };
        let trimmed = pair(&json["frame"], ["w", "h"])?;
        let offset = optional("spriteSourceSize", ["x", "y"])?;
        // Aseprite's inner padding makes a frame larger than its source.
        let size = optional("sourceSize", ["w", "h"])?.max(offset + trimmed).max(UVec2::ONE);
        if size.max_element() > SIDE {
            return None;
        }
        Some(Self {
            picture,
            corner: pair(&json["frame"], ["x", "y"])?.into(),
            trimmed: trimmed.into(),
            offset: offset.into(),
            size: size.into(),
            turned: json["rotated"] == true,
        })
    }
}

/// Older versions of Aseprite name the picture by its whole path on the artist's computer.
fn portable(name: &str) -> &str {
    match name.as_bytes() {
        [b'/' | b'\\', ..] | [_, b':', ..] => name.rsplit(['/', '\\']).next().unwrap_or(name),
        _ => name,
    }
}

fn read_tags(meta: &Value, layout: &mut Layout) -> Result<()> {
    let mut steps = 0;
    for tag in list(&meta["frameTags"]) {
        let name = tag["name"].as_str().unwrap_or_default();
        let refuse = |what| Error::new(format!("the tag {name:?} has no valid `{what}`"));
        let index = |key| tag[key].as_u64().map(|it| it as usize).ok_or_else(|| refuse(key));
        let directions = ["forward", "reverse", "pingpong", "pingpong_reverse"];
        let direction = tag["direction"].as_str().unwrap_or("forward");
        let direction = directions.iter().position(|&it| it == direction);
        let direction = direction.ok_or_else(|| refuse("direction"))? as u8;
        // Aseprite writes this number as text.
        let repeats = match &tag["repeat"] {
            Value::Null => Ok(0),
            Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        };
        let repeats = repeats.map_err(|_| refuse("repeat"))?;
        let range = [index("from")?, index("to")?];
        layout.add_tag(name.into(), range, direction, repeats, &mut steps)?;
    }
    Ok(())
}

/// TexturePacker's lists of frames, by name.
fn read_animations(file: &File, layout: &mut Layout) -> Result<()> {
    let Some((_, animations)) = members(file.text).into_iter().find(|it| it.0 == "animations")
    else {
        return Ok(());
    };
    let indices: BTreeMap<_, _> = file.frames.iter().map(|frame| &*frame.name).zip(0..).collect();
    for (name, text) in members(animations) {
        let names: Vec<String> = serde_json::from_str(text).unwrap_or_default();
        let frames: Vec<usize> =
            names.iter().filter_map(|it| indices.get(&**it).copied()).collect();
        if frames.is_empty() || frames.len() < names.len() {
            layout.warnings.push(format!("the animation {name:?} lacks frames in this sheet"));
        }
        if !frames.is_empty() {
            layout.tags.push(Tag { name, frames, ping_pong: false, repeats: 0 });
        }
    }
    check_limit(layout.tags.iter().map(|tag| tag.frames.len()).sum(), 1 << 20, "frames in the tags")
}

/// Makes the clip `walk` of `walk_1.png`, `walk_2.png` and so on, as TexturePacker does.
fn numbered_runs(frames: &[Packed]) -> Vec<Tag> {
    // For each name, the number and the index of each of its frames.
    let mut runs: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (index, frame) in frames.iter().enumerate() {
        let stem = match frame.name.rsplit_once('.') {
            Some((stem, extension)) if extension.parse::<u64>().is_err() => stem,
            _ => &frame.name,
        };
        let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = stem[name.len()..].parse() {
            let name = name.trim_end_matches(['_', '-', ' ', '/', '.']);
            let name = if name.is_empty() { "all" } else { name };
            runs.entry(name).or_default().push((number, index));
        }
    }
    // Clips are in the order in which the file first has them, and their frames in order of number.
    let mut runs: Vec<_> = runs.into_iter().collect();
    runs.sort_by_key(|(_, run)| run[0].1);
    let tag = |(name, mut run): (&str, Vec<(u64, usize)>)| {
        run.sort();
        let frames = run.into_iter().map(|(_, index)| index).collect();
        Tag { name: name.into(), frames, ping_pong: false, repeats: 0 }
    };
    runs.into_iter().map(tag).collect()
}

fn read_slices(file: &File, layout: &mut Layout) -> Result<()> {
    for slice in list(&file.root["meta"]["slices"]) {
        let name = slice["name"].as_str().unwrap_or_default();
        let key = |key: &Value| {
            let bounds = rect(&key["bounds"])?;
            let center = rect(&key["center"]).map(|center| center.shift(bounds.min));
            let pivot = point(&key["pivot"]).map(|pivot| pivot + bounds.min);
            Some((key["frame"].as_u64()? as usize, Slice { bounds, center, pivot }))
        };
        let keys = list(&slice["keys"]).map(key).collect::<Option<_>>().ok_or_else(|| {
            Error::new(format!("a key of the slice {name:?} has no valid `frame` or `bounds`"))
        })?;
        layout.add_slice(SliceTrack { name: name.into(), keys });
    }
    // TexturePacker's nine-slices belong to one frame each.
    for (index, frame) in file.frames.iter().enumerate() {
        let bounds = Rect::at(Vec2::ZERO, UVec2::from(frame.pixels.size).as_vec2());
        let side = |name: &str| Some(frame.json["borders"][name].as_f64()? as f32);
        let inside_borders = || {
            let min = vec2(side("left")?, side("top")?);
            Some(Rect { min, max: bounds.max - vec2(side("right")?, side("bottom")?) })
        };
        if let Some(center) = rect(&frame.json["scale9Borders"]).or_else(inside_borders) {
            let shown = Slice { bounds, center: Some(center), pivot: None };
            let keys =
                vec![(index, shown), (index + 1, Slice { bounds: Rect::default(), ..shown })];
            layout.add_slice(SliceTrack { name: frame.name.clone(), keys });
        }
    }
    Ok(())
}

/// The members of an object or an array, as text and in the file's order, which `Value` forgets.
fn members(text: &str) -> Vec<(String, &str)> {
    let mut members: Vec<_> = match serde_json::from_str::<BTreeMap<String, &RawValue>>(text) {
        Ok(object) => object.into_iter().map(|(key, value)| (key, value.get())).collect(),
        Err(_) => {
            let array: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            array.into_iter().map(|value| (String::new(), value.get())).collect()
        }
    };
    // Each is a slice of `text`, so its address is its place in the file.
    members.sort_by_key(|member| member.1.as_ptr());
    members
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn point(value: &Value) -> Option<Vec2> {
    Some(vec2(value["x"].as_f64()? as f32, value["y"].as_f64()? as f32))
}

fn rect(value: &Value) -> Option<Rect> {
    Some(Rect::at(point(value)?, vec2(value["w"].as_f64()? as f32, value["h"].as_f64()? as f32)))
}
