//! What the engine draws over a game: errors, notices, and the debugger's state.

use super::timeline_bar::Bar;
use super::{Debugger, meter::Meter};
use crate::base::{color::Color, rect::Rect};
use crate::draw::{Frame, view::View};
use crate::input::language::{Language, NOT_SAVING, SAVES_DAMAGED};
use crate::saves::Notice;
use crate::simulation::Context;
use glam::{Vec2, vec2};

const MARGIN: f32 = 10.0;
pub(super) const TEXT: f32 = 15.0;
pub(super) const SHADE: Color = Color::rgba(12, 14, 22, 220);
/// Frames in the graph, and its height, which stands for two frames at 60 Hz.
const GRAPH: (usize, f32) = (120, 50.0);

#[derive(Clone, Copy, Default)]
pub(super) struct Overlay<'a> {
    pub notice: Option<&'a Notice>,
    pub debugger: Option<&'a Debugger>,
    pub bar: Option<Bar>,
}

impl Overlay<'_> {
    pub fn draw(&self, frame: &mut Frame, view: &View, cx: &Context, meter: &Meter) {
        let errors: Vec<_> =
            cx.reloader.errors().chain(frame.problems()).map(ToString::to_string).collect();
        let debugger = self.debugger.filter(|debugger| debugger.shows_status());
        if errors.is_empty() && self.notice.is_none() && self.bar.is_none() && debugger.is_none() {
            return;
        }
        frame.overlay(|frame, mut room| {
            if let Some(debugger) = debugger {
                status(frame, cx, debugger, meter);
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

fn status(frame: &mut Frame, cx: &Context, debugger: &Debugger, meter: &Meter) {
    let (width, line) = (GRAPH.0 as f32 * 2.0, TEXT * 1.4);
    let height = if debugger.overlay { 3.0 * line + GRAPH.1 + 6.0 } else { line };
    let corner = Vec2::splat(MARGIN * 1.6);
    frame.rect(Rect::at(corner, vec2(width, height)).grow(8.0)).rounded(6.0).color(SHADE);
    let paused = if debugger.paused { "   paused" } else { "" };
    frame
        .text(format_args!("tick {}   {}×{paused}", cx.ticks(), debugger.speed()), corner)
        .size(TEXT);
    if !debugger.overlay {
        return;
    }
    let stats = meter.last();
    let (frame_ms, cpu_ms, calls) = (stats.frame_ms, stats.cpu_ms, stats.draw_calls);
    frame
        .text(
            format_args!("frame {frame_ms:.1} ms   cpu {cpu_ms:.2} ms\n{calls} draw calls"),
            corner + vec2(0.0, line),
        )
        .size(TEXT);
    let floor = corner.y + height;
    for (age, stats) in meter.history.iter().rev().take(GRAPH.0).enumerate() {
        let late = if stats.frame_ms > 20.0 { Color::ORANGE } else { Color::hex(0x58c878) };
        for (milliseconds, color) in [(stats.frame_ms, late), (stats.cpu_ms, Color::WHITE)] {
            let bar = (milliseconds * 0.03).min(1.0) * GRAPH.1;
            frame
                .rect(Rect::new(corner.x + width - 2.0 * (age + 1) as f32, floor - bar, 2.0, bar))
                .color(color);
        }
    }
    frame
        .rect(Rect::new(corner.x, floor - GRAPH.1 / 2.0, width, 1.0))
        .color(Color::WHITE.alpha(0.5));
}
