//! What the engine draws over a game: errors, notices, and the debugger's state.

use super::timeline_bar::Bar;
use super::{Debugger, meter::Meter, profiler::Profiler};
use crate::base::{color::Color, rect::Rect};
use crate::draw::{Frame, view::View};
use crate::input::language::{Language, NOT_SAVING, SAVES_DAMAGED};
use crate::saves::Notice;
use crate::simulation::Context;
use glam::{Vec2, vec2};
use std::fmt::Display;

const MARGIN: f32 = 10.0;
pub(super) const TEXT: f32 = 15.0;
pub(super) const SHADE: Color = Color::rgba(12, 14, 22, 220);
const DIM: Color = Color::hex(0xa8b0c4);
const GREEN: Color = Color::hex(0x58c878);
/// Frames in the graph, and its height, which stands for two frames at 60 Hz.
const GRAPH: (usize, f32) = (140, 50.0);
const WIDTH: f32 = GRAPH.0 as f32 * 2.0;
/// The size of the profile's text, the height of one of its rows, and the gap above a table.
const SMALL: f32 = 13.0;
const ROW: f32 = 17.0;
const GAP: f32 = 8.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Overlay<'a> {
    pub notice: Option<&'a Notice>,
    pub debugger: Option<&'a Debugger>,
    pub bar: Option<Bar>,
}

impl Overlay<'_> {
    pub fn draw(
        &self,
        frame: &mut Frame,
        view: &View,
        cx: &Context,
        meter: &Meter,
        profiler: Option<&Profiler>,
    ) {
        let errors: Vec<_> =
            cx.reloader.errors().chain(frame.problems()).map(ToString::to_string).collect();
        let debugger = self.debugger.filter(|debugger| debugger.shows_status());
        if errors.is_empty() && self.notice.is_none() && self.bar.is_none() && debugger.is_none() {
            return;
        }
        frame.overlay(|frame, mut room| {
            if let Some(debugger) = debugger {
                let profiler = profiler.filter(|_| debugger.overlay);
                status(frame, room, cx, debugger, profiler.map(|profiler| (meter, profiler)));
            }
            // These are stacked from the bottom up.
            if let Some(bar) = &self.bar {
                room.y -= bar.draw(frame, view);
            }
            if !errors.is_empty() {
                room.y -= banner(frame, room, &errors.join("\n"), Color::hex(0x8c1020));
            }
            if let Some(notice) = self.notice {
                banner(frame, room, &notice_text(notice, &cx.input.language), Color::hex(0x7a4a00));
            }
        });
    }
}

pub(super) fn notice_text(notice: &Notice, language: &Language) -> String {
    match notice {
        Notice::Damaged => language.get(SAVES_DAMAGED).into(),
        Notice::NotSaving(why) => format!("{}: {why}", language.get(NOT_SAVING)),
    }
}

/// The size of what [`Frame::overlay`] draws in, and the pixels in one of its units.
pub(super) fn room_of(view: &View) -> (Vec2, f32) {
    let scale = view.overlay_scale();
    (view.area.size() / scale, scale)
}

/// Gives its height.
fn banner(frame: &mut Frame, room: Vec2, text: &str, color: Color) -> f32 {
    let width = room.x - 2.0 * MARGIN;
    let height = frame.text(text, Vec2::ZERO).size(TEXT).wrap(width).measure().y + 2.0 * MARGIN;
    let top = (room.y - height).max(0.0);
    frame.rect(Rect::new(0.0, top, room.x, height)).color(color);
    frame.text(text, vec2(MARGIN, top + MARGIN)).size(TEXT).wrap(width);
    height
}

fn status(
    frame: &mut Frame,
    room: Vec2,
    cx: &Context,
    debugger: &Debugger,
    costs: Option<(&Meter, &Profiler)>,
) {
    let line = TEXT * 1.4;
    let graph_end = if costs.is_some() { 2.0 * line + GRAPH.1 + 4.0 } else { line };
    // Each table has one row more than its list: the GPU's, and a heading.
    let table = |rows: usize| (rows + 1) as f32 * ROW + GAP;
    let [times, splits] =
        costs.map_or([0.0; 2], |(_, it)| [table(it.rows.len()), table(it.splits.len())]);
    let corner = Vec2::splat(MARGIN * 1.6);
    let panel = |frame: &mut Frame, corner: Vec2, height: f32| {
        frame.rect(Rect::at(corner, vec2(WIDTH, height)).grow(GAP)).rounded(6.0).color(SHADE);
    };
    // In a low window, the batches get a panel beside the times.
    let is_tall = 2.0 * corner.y + graph_end + times + splits <= room.y;
    panel(frame, corner, graph_end + times + if is_tall { splits } else { 0.0 });
    let paused = if debugger.paused { "   paused" } else { "" };
    frame
        .text(format_args!("tick {}   {}×{paused}", cx.ticks(), debugger.speed()), corner)
        .size(TEXT);
    let Some((meter, profiler)) = costs else { return };
    let stats = meter.last();
    let (frame_ms, calls) = (stats.frame_ms, stats.draw_calls);
    frame
        .text(format_args!("frame {frame_ms:.1} ms   {calls} draw calls"), corner + vec2(0.0, line))
        .size(TEXT);
    graph(frame, corner + vec2(0.0, graph_end), meter);
    time_table(frame, corner + vec2(0.0, graph_end + GAP), profiler);
    let mut at = corner + vec2(0.0, graph_end + times + GAP);
    if !is_tall {
        at = corner + vec2(WIDTH + 3.0 * GAP, 0.0);
        panel(frame, at, splits - GAP);
    }
    split_table(frame, at, profiler);
}

/// `floor` is its bottom left corner.
fn graph(frame: &mut Frame, floor: Vec2, meter: &Meter) {
    for (age, stats) in meter.history.iter().rev().take(GRAPH.0).enumerate() {
        let late = if stats.frame_ms > 20.0 { Color::ORANGE } else { GREEN };
        let x = floor.x + WIDTH - 2.0 * (age + 1) as f32;
        for (milliseconds, color) in [(stats.frame_ms, late), (stats.cpu_ms, Color::WHITE)] {
            let height = (milliseconds * 0.03).min(1.0) * GRAPH.1;
            bar(frame, Rect::new(x, floor.y - height, 2.0, height), color);
        }
    }
    bar(frame, Rect::new(floor.x, floor.y - GRAPH.1 / 2.0, WIDTH, 1.0), Color::WHITE.alpha(0.5));
}

fn time_table(frame: &mut Frame, mut at: Vec2, profiler: &Profiler) {
    let gpu_ms = profiler.gpu_ms.unwrap_or_default();
    let longest = profiler.rows.iter().fold(gpu_ms, |most, row| most.max(row.milliseconds));
    let rows = profiler.rows.iter().map(|row| (row.name, row.depth, Some(row.milliseconds)));
    for (name, depth, milliseconds) in rows.chain([("GPU", 0, profiler.gpu_ms)]) {
        let color = if depth == 0 { Color::WHITE } else { DIM };
        let length = WIDTH * milliseconds.unwrap_or_default() / longest;
        bar(frame, Rect::new(at.x, at.y + 1.0, length, ROW - 1.0), GREEN.alpha(0.3));
        cell(frame, &name, at + vec2(depth as f32 * 12.0, 0.0), 0.0, color);
        let right = at + vec2(WIDTH, 0.0);
        match milliseconds {
            Some(time) => cell(frame, &format_args!("{time:.2} ms"), right, 1.0, color),
            None => cell(frame, &"not timed", right, 1.0, DIM),
        }
        if (name, depth) == ("upload", 0) {
            let kilobytes = profiler.upload_bytes.div_ceil(1000);
            cell(frame, &format_args!("{kilobytes} kB"), right - vec2(80.0, 0.0), 1.0, DIM);
        }
        at.y += ROW;
    }
}

fn split_table(frame: &mut Frame, mut at: Vec2, profiler: &Profiler) {
    cell(frame, &"batches, and why each began", at, 0.0, DIM);
    cell(frame, &"quads", at + vec2(WIDTH, 0.0), 1.0, DIM);
    for split in &profiler.splits {
        at.y += ROW;
        cell(frame, &split.batches, at + vec2(26.0, 0.0), 1.0, Color::WHITE);
        cell(frame, &split.reason, at + vec2(34.0, 0.0), 0.0, Color::WHITE);
        cell(frame, &split.quads, at + vec2(WIDTH, 0.0), 1.0, Color::WHITE);
    }
}

/// `across` is 0 for text that starts at `at`, and 1 for text that ends there.
#[inline(never)]
fn cell(frame: &mut Frame, text: &dyn Display, at: Vec2, across: f32, color: Color) {
    frame.text(text, at).size(SMALL).origin(vec2(across, 0.0)).color(color);
}

/// A drawing call is inlined, so one copy of it keeps every game smaller.
#[inline(never)]
fn bar(frame: &mut Frame, rect: Rect, color: Color) {
    frame.rect(rect).color(color);
}
