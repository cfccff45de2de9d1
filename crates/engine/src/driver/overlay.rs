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
/// The graph has a bar 2 wide for each frame, and its height stands for two frames at 60 Hz.
const GRAPH_FRAMES: usize = 140;
const GRAPH_HEIGHT: f32 = 50.0;
const SHARE_A_MILLISECOND: f32 = 0.03;
/// A frame that takes longer than this, in milliseconds, has missed a refresh at 60 Hz.
const LATE_MS: f32 = 20.0;
const WIDTH: f32 = GRAPH_FRAMES as f32 * 2.0;
/// The size of the profile's text, the height of one of its rows, and the gap above a table.
const SMALL: f32 = 13.0;
const ROW: f32 = 17.0;
const GAP: f32 = 8.0;
/// Where the status starts, and the height of one of its lines.
const CORNER: Vec2 = Vec2::splat(MARGIN * 1.6);
const LINE: f32 = TEXT * 1.4;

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
                match profiler {
                    Some(profiler) if debugger.overlay => {
                        costs(frame, room, meter, profiler);
                    }
                    _ => panel(frame, CORNER, LINE),
                }
                status(frame, cx, debugger);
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

/// Draws a strip of text along the bottom of `room`, and gives its height.
fn banner(frame: &mut Frame, room: Vec2, text: &str, color: Color) -> f32 {
    let width = room.x - 2.0 * MARGIN;
    let height = frame.text(text, Vec2::ZERO).size(TEXT).wrap(width).measure().y + 2.0 * MARGIN;
    let top = (room.y - height).max(0.0);
    frame.rect(Rect::new(0.0, top, room.x, height)).color(color);
    frame.text(text, vec2(MARGIN, top + MARGIN)).size(TEXT).wrap(width);
    height
}

fn panel(frame: &mut Frame, corner: Vec2, height: f32) {
    frame.rect(Rect::at(corner, vec2(WIDTH, height)).grow(GAP)).rounded(6.0).color(SHADE);
}

/// The first line: the tick and the speed.
fn status(frame: &mut Frame, cx: &Context, debugger: &Debugger) {
    let paused = if debugger.paused { "   paused" } else { "" };
    let line = format_args!("tick {}   {}×{paused}", cx.ticks(), debugger.speed());
    frame.text(line, CORNER).size(TEXT);
}

/// What F3 shows beneath the status: a graph of frames, a table of times and one of batches.
fn costs(frame: &mut Frame, room: Vec2, meter: &Meter, profiler: &Profiler) {
    // Each table has one row more than its list: the GPU's, and a heading.
    let table_height = |rows: usize| (rows + 1) as f32 * ROW + GAP;
    let graph_end = 2.0 * LINE + GRAPH_HEIGHT + 4.0;
    let times_end = graph_end + table_height(profiler.rows.len());
    let splits_height = table_height(profiler.splits.len());

    // In a low window, the batches get a panel beside the times.
    let splits_corner;
    if 2.0 * CORNER.y + times_end + splits_height <= room.y {
        panel(frame, CORNER, times_end + splits_height);
        splits_corner = CORNER + vec2(0.0, times_end + GAP);
    } else {
        panel(frame, CORNER, times_end);
        splits_corner = CORNER + vec2(WIDTH + 3.0 * GAP, 0.0);
        panel(frame, splits_corner, splits_height - GAP);
    }

    let stats = meter.last();
    let line = format_args!("frame {:.1} ms   {} draw calls", stats.frame_ms, stats.draw_calls);
    frame.text(line, CORNER + vec2(0.0, LINE)).size(TEXT);
    graph(frame, CORNER + vec2(0.0, graph_end), meter);
    time_table(frame, CORNER + vec2(0.0, graph_end + GAP), profiler);
    split_table(frame, splits_corner, profiler);
}

/// `floor` is its bottom left corner.
fn graph(frame: &mut Frame, floor: Vec2, meter: &Meter) {
    for (age, stats) in meter.history.iter().rev().take(GRAPH_FRAMES).enumerate() {
        let late = if stats.frame_ms > LATE_MS { Color::ORANGE } else { GREEN };
        let x = floor.x + WIDTH - 2.0 * (age + 1) as f32;
        for (milliseconds, color) in [(stats.frame_ms, late), (stats.cpu_ms, Color::WHITE)] {
            let height = (milliseconds * SHARE_A_MILLISECOND).min(1.0) * GRAPH_HEIGHT;
            bar(frame, Rect::new(x, floor.y - height, 2.0, height), color);
        }
    }
    bar(
        frame,
        Rect::new(floor.x, floor.y - GRAPH_HEIGHT / 2.0, WIDTH, 1.0),
        Color::WHITE.alpha(0.5),
    );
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
