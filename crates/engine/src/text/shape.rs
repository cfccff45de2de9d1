//! Shaping, by harfrust: letters that join, marks that stack, and ligatures.
//!
//! A shaper takes a run of characters and applies the font's own rules to it. The glyphs that it
//! gives may be more or fewer than the characters, and in another order.

use super::clusters::{Cluster, Paragraph, is_invisible};
use super::opentype;
use glam::vec2;
use harfrust::{Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShaperFont, Tag};

/// Adds a run of graphemes that share a font, a size and a direction.
pub(super) fn shape(
    paragraph: &mut Paragraph,
    font: &read_fonts::model::Font,
    ligatures: bool,
    text: &str,
    mut run: &[Cluster],
) {
    // The shaper takes one script at a time. Digits and punctuation go with the letters before them.
    let script_of = |grapheme: &Cluster| {
        let shared = [Script::COMMON, Script::INHERITED, Script::UNKNOWN];
        let characters = text[grapheme.bytes.clone()].chars();
        characters.map(|it| harfrust::unicode::script(it.into())).find(|it| !shared.contains(it))
    };
    while !run.is_empty() {
        let script = run.iter().find_map(script_of);
        let ends = |grapheme: &Cluster| script_of(grapheme).is_some_and(|it| Some(it) != script);
        let (same, rest) = run.split_at(run.iter().position(ends).unwrap_or(run.len()));
        let european =
            script.is_none_or(|it| [Script::LATIN, Script::GREEK, Script::CYRILLIC].contains(&it));
        // Plain text gets no ligatures, and a word that is shaped for its accent must look the same.
        let keeps_letters_apart = european && !ligatures && !opentype::has_colors(font);
        shape_script(paragraph, font, script, keeps_letters_apart, text, same);
        run = rest;
    }
}

fn shape_script(
    paragraph: &mut Paragraph,
    font: &read_fonts::model::Font,
    script: Option<Script>,
    keeps_letters_apart: bool,
    text: &str,
    run: &[Cluster],
) {
    let end = run[run.len() - 1].bytes.end;
    let right_to_left = run[0].level.is_rtl();
    let mut buffer = Buffer::new();
    // Each character is tagged with the index of its grapheme, and each glyph comes back with one.
    for (index, grapheme) in (0..).zip(run) {
        for character in text[grapheme.bytes.clone()].chars() {
            buffer.push(character.into(), index);
        }
    }
    // The text around the run decides whether its first and last letters join.
    buffer.set_pre_context(&text[..run[0].bytes.start]);
    buffer.set_post_context(&text[end..]);
    buffer.set_direction(if right_to_left {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    });
    buffer.set_script(script);
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    // These OpenType features are standard ligatures, contextual ones, and contextual alternates.
    let off = [b"liga", b"clig", b"calt"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
    let options = ShapeOptions::new().features(if keeps_letters_apart { &off } else { &[] });
    if harfrust::shape(&ShaperFont::new(font), &mut buffer, options).is_err() {
        paragraph.clusters.extend_from_slice(run);
        return;
    }
    add_clusters(paragraph, &buffer, f32::from(font.units_per_em()), text, run);
}

/// Gives each grapheme of a run the glyphs that were shaped for it. `em` is in the font's units.
fn add_clusters(paragraph: &mut Paragraph, buffer: &Buffer, em: f32, text: &str, run: &[Cluster]) {
    // Glyphs come from left to right. Clusters are kept in the order of the text.
    let glyphs: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
    let mut groups: Vec<_> = glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
    groups.sort_by_key(|group| group[0].0.cluster);

    let mut groups = groups.into_iter().peekable();
    let run_start = paragraph.clusters.len();
    for (index, grapheme) in (0..).zip(run) {
        let characters = &text[grapheme.bytes.clone()];
        let invisible = characters.chars().all(is_invisible);
        let mut cluster = grapheme.clone();
        let first = paragraph.glyphs.len();
        // When an invisible character is removed, its index may pass to the glyph after it.
        while !invisible && let Some(group) = groups.next_if(|group| group[0].0.cluster <= index) {
            for (info, position) in group {
                let offset = vec2(position.x_offset as f32, -position.y_offset as f32) / em;
                let id = u16::try_from(info.glyph_id).unwrap_or(0);
                paragraph.glyphs.push((id, offset + vec2(cluster.advance, 0.0)));
                cluster.advance += position.x_advance as f32 / em;
            }
        }
        cluster.glyphs = first..paragraph.glyphs.len();
        // A grapheme that shows, but got no glyph, has become a part of the ligature before it.
        match paragraph.clusters[run_start..].last_mut() {
            Some(ligature) if cluster.glyphs.is_empty() && !invisible => {
                ligature.bytes.end = cluster.bytes.end;
            }
            _ => paragraph.clusters.push(cluster),
        }
    }
}
