//! Draws a race. Every bar, node, edge and letter is a call of its own; the engine batches them.

use crate::race::{Lane, Race};
use crate::sorts::{Counts, Item, Sort, Step, Store};
use engine::glam::FloatExt;
use engine::prelude::*;

const BACKGROUND: Color = Color::hex(0x0c0f1d);
const PANEL: Color = Color::hex(0x171c30);
const DIM: Color = Color::hex(0x8f9ac0);
const COMPARED: Color = Color::WHITE;
const WRITTEN: Color = Color::hex(0x6dffb0);
/// From the least key to the greatest.
const SPECTRUM: [u32; 5] = [0x35d0e8, 0x5a7dff, 0xb558f0, 0xff5c8d, 0xffb648];
const GAP: f32 = 10.0;

pub fn theme() -> Theme {
    let mut theme = Theme::default();
    theme.size = 15.0;
    theme.panel = PANEL;
    theme.prompts = false;
    theme
}

pub fn sidebar(view: Rect) -> Rect {
    Rect::new(GAP, GAP, 280.0, view.size().y - 2.0 * GAP)
}

/// How an item looks, beyond what the race says of it.
#[derive(Clone, Default)]
struct Look {
    /// 1 when it was just compared or written, and fading to 0.
    compared: f32,
    written: f32,
    /// From 0 at the top of the tree to 1 at the bottom.
    depth: Option<Smooth<f32>>,
}

/// What is remembered of a lane only to draw it.
pub struct Chart {
    looks: Vec<Look>,
    /// Seconds since it finished.
    finished: f32,
    /// Whether a step was marked in this tick.
    stepped: bool,
}

impl Chart {
    pub fn new(items: usize) -> Self {
        Self { looks: vec![Look::default(); items], finished: 0.0, stepped: false }
    }

    /// Lights up the items of a step, and gives one of them.
    pub fn mark(&mut self, step: Step) -> Option<Item> {
        self.stepped = true;
        match step {
            Step::Compare(a, b) => {
                self.looks[a].compared = 1.0;
                self.looks[b].compared = 1.0;
                Some(a)
            }
            Step::Write { item, .. } | Step::Hang { item, .. } => {
                self.looks[item].written = 1.0;
                Some(item)
            }
            Step::Vacate { .. } => None,
        }
    }

    pub fn update(&mut self, cx: &Context, lane: &Lane, paused: bool) {
        // In a pause, the last steps stay lit.
        let fade = if std::mem::take(&mut self.stepped) || !paused { 0.72 } else { 1.0 };
        let depths: Vec<_> = (0..self.looks.len()).map(|item| lane.depth(item)).collect();
        let deepest = depths.iter().flatten().fold(8, |deepest, &depth| depth.max(deepest));
        for (look, depth) in self.looks.iter_mut().zip(depths) {
            look.compared *= fade;
            look.written *= fade;
            look.depth = depth.map(|depth| {
                let target = depth as f32 / deepest as f32;
                let mut shown = look.depth.unwrap_or(Smooth::new(target));
                shown.set(cx, shown.get().lerp(target, 0.2));
                shown
            });
        }
        if lane.place.is_some() {
            self.finished += cx.dt;
        }
    }

    fn color(&self, item: Item, keys: &[u32]) -> Color {
        let share = keys[item] as f32 / keys.len() as f32;
        let along = share * (SPECTRUM.len() - 1) as f32;
        let [low, high] = [0, 1].map(|next| Color::hex(SPECTRUM[along as usize + next]));
        // A gleam runs along the finished array.
        let gleam = 1.0 - (self.finished * 1.6 - 0.15 - share).abs() / 0.15;
        let look = &self.looks[item];
        low.mix(high, along.fract())
            .mix(COMPARED, look.compared.max(gleam))
            .mix(WRITTEN, look.written)
    }

    fn draw(&self, frame: &mut Frame, area: Rect, lane: &Lane, keys: &[u32]) {
        frame.rect(area).rounded(8.0).color(PANEL);
        let em = (area.size().x / 15.5).min(18.0);
        let body = heading(frame, area.grow(-0.7 * em), lane, em);
        let (array, queue) = lane.cells.split_at(keys.len());
        // Once it has finished, the array takes all the room.
        let split = body.min.y + body.size().y * 0.55 * (1.0 - Ease::InOut.at(self.finished * 2.0));
        let upper = Rect { max: body.max.with_y(split - 0.4 * em), ..body };
        let lower = Rect { min: body.min.with_y(split), ..body };
        match lane.sort.store {
            Store::Nothing => return self.bars(frame, body, array, keys),
            Store::Queue => self.bars(frame, upper, queue, keys),
            Store::Tree => self.tree(frame, upper, lane, keys),
        }
        // Where the array is empty, a ghost of the input lies beneath its node.
        for item in (0..keys.len()).filter(|&cell| array[cell].is_none()) {
            frame
                .rect(bar(lower, item, keys[item], keys.len()))
                .color(self.color(item, keys).alpha(0.35));
        }
        self.bars(frame, lower, array, keys);
    }

    fn bars(&self, frame: &mut Frame, area: Rect, cells: &[Option<Item>], keys: &[u32]) {
        for (cell, &item) in cells.iter().enumerate() {
            if let Some(item) = item {
                frame.rect(bar(area, cell, keys[item], keys.len())).color(self.color(item, keys));
            }
        }
    }

    /// The index runs across, and the depth down.
    fn tree(&self, frame: &mut Frame, area: Rect, lane: &Lane, keys: &[u32]) {
        let pitch = area.size().x / keys.len() as f32;
        let radius = (pitch * 0.7).clamp(1.1, 7.0).min(area.size().y / 20.0);
        let node = |frame: &Frame, item: Item| {
            let down = radius + self.looks[item].depth?.at(frame) * (area.size().y - 2.0 * radius);
            Some(area.min + vec2((item as f32 + 0.5) * pitch, down))
        };
        for item in 0..keys.len() {
            let parent = lane.parent(item).and_then(|parent| node(frame, parent));
            if let Some((from, to)) = parent.zip(node(frame, item)) {
                frame.line(from, to).width(radius * 0.45).color(self.color(item, keys).alpha(0.6));
            }
        }
        for item in 0..keys.len() {
            if let Some(center) = node(frame, item) {
                frame.circle(center, radius).color(self.color(item, keys));
            }
        }
    }
}

fn bar(area: Rect, cell: usize, key: u32, len: usize) -> Rect {
    let unit = area.size() / len as f32;
    let gap = if unit.x >= 4.0 { unit.x * 0.2 } else { 0.0 };
    let height = unit.y * (key + 1) as f32;
    Rect::new(
        area.min.x + unit.x * cell as f32 + gap / 2.0,
        area.max.y - height,
        unit.x - gap,
        height,
    )
}

/// Draws a lane's name, counts and progress at the top of `area`, and gives the rest of it.
fn heading(frame: &mut Frame, area: Rect, lane: &Lane, em: f32) -> Rect {
    let right = area.min.with_x(area.max.x);
    frame.text(lane.sort.name, area.min).font(Font::BOLD).size(em);
    if let Some(place) = lane.place {
        let suffix = ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th");
        let text = frame.text(format_args!("{place}{suffix}"), right).font(Font::BOLD).size(em);
        text.origin(Vec2::X).color(if place == 1 { Color::GOLD } else { DIM });
    }
    let Counts { comparisons, writes } = lane.counts;
    let row = Vec2::Y * 1.3 * em;
    let size = 0.75 * em;
    frame.text(format_args!("{comparisons} comparisons"), area.min + row).size(size).color(DIM);
    let text = frame.text(format_args!("{writes} writes"), right + row).size(size);
    text.origin(Vec2::X).color(WRITTEN.mix(DIM, 0.5));

    let track = Rect::at(area.min + Vec2::Y * 2.45 * em, vec2(area.size().x, 2.0));
    let done = lane.counts.total() as f32 / lane.work.max(1) as f32;
    frame.rect(track).color(DIM.alpha(0.15));
    frame.rect(Rect::at(track.min, track.size() * vec2(done, 1.0))).color(DIM.alpha(0.7));
    Rect { min: area.min + Vec2::Y * 3.0 * em, ..area }
}

pub fn draw(frame: &mut Frame, race: &Race, charts: &[Chart], chosen: &Sort) {
    frame.clear(BACKGROUND);
    let view = frame.view();
    let side = sidebar(view);
    let note = Rect { min: side.min.with_y(side.max.y - 150.0), ..side }.grow(-18.0);
    frame.text(chosen.name, note.min + Vec2::Y * 20.0).font(Font::BOLD).size(16.0);
    frame.text(chosen.about, note.min + Vec2::Y * 46.0).size(15.0).wrap(note.size().x).color(DIM);

    let room = Rect { min: vec2(side.max.x, 0.0), max: view.max }.grow(-GAP / 2.0);
    let columns = charts.len().min(3);
    let size = room.size() / vec2(columns as f32, charts.len().div_ceil(columns) as f32);
    for (index, (chart, lane)) in charts.iter().zip(&race.lanes).enumerate() {
        let corner = room.min + size * vec2((index % columns) as f32, (index / columns) as f32);
        let area = Rect::at(corner, size).grow(-GAP / 2.0);
        chart.draw(frame, area, lane, &race.keys);
        if columns > 2 && lane.sort.id == chosen.id {
            frame.rect(area).rounded(8.0).outline(1.5).color(theme().accent);
        }
    }
}
