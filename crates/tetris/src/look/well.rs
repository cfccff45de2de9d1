//! The well: the stack, the piece, and the light that events throw on them.

use super::callouts::{self, ControlsOf};
use super::effects::Effects;
use super::tiles::{self, tile};
use super::{AMBER, DANGER, NIGHT, PAPER, ground};
use crate::rules::{End, Event, Piece, Round, VISIBLE, WIDTH};
use engine::prelude::*;

pub const CELL: f32 = 26.0;
pub const WELL: Rect = Rect::centered(Vec2::ZERO, vec2(WIDTH as f32 * CELL, VISIBLE as f32 * CELL));
/// The rim turns red when the stack is higher than this.
pub const SAFE_HEIGHT: i32 = 15;

/// What a frame shows of one well.
pub struct WellShowing<'a> {
    pub round: &'a Round,
    pub rim: Color,
    /// Whether the stack is close to the top.
    pub danger: bool,
    pub ghost: bool,
    /// Whose controls to show in it, if any.
    pub help: Option<ControlsOf>,
}

pub fn cell_center(cell: IVec2) -> Vec2 {
    vec2(WELL.min.x + (cell.x as f32 + 0.5) * CELL, WELL.max.y - (cell.y as f32 + 0.5) * CELL)
}

fn cell_rect(cell: IVec2) -> Rect {
    Rect::centered(cell_center(cell), Vec2::splat(CELL))
}

pub fn draw(frame: &mut Frame, showing: &WellShowing, effects: &Effects, glow: Texture) {
    let round = showing.round;
    frame.transform(Affine2::from_translation(vec2(0.0, effects.dip.at(frame))), |frame| {
        back(frame, showing);
        if let Some(whose) = showing.help {
            callouts::controls(frame, whose);
        }
        if round.end.is_none() && showing.ghost {
            ghost(frame, round.ghost());
        }
        if effects.sunk.running() {
            // Garbage comes up through the floor.
            let above_the_floor = Rect { min: WELL.min * 2.0, ..WELL };
            frame.clip(above_the_floor, |frame| stack(frame, round, effects));
        } else {
            stack(frame, round, effects);
        }
        if !effects.reduced_motion {
            frame.additive(|frame| {
                for (event, age) in effects.recent.iter() {
                    shine(frame, event, age.at(frame));
                }
            });
        }
        if round.end.is_none() {
            falling(frame, round, glow);
        }
        effects.shards.draw(frame);
        frame.additive(|frame| effects.sparks.draw(frame));
    });
}

fn back(frame: &mut Frame, showing: &WellShowing) {
    let danger = showing.danger;
    ground(frame, WELL.grow(6.0), 0.95, (2.0, if danger { DANGER } else { showing.rim }));
    if danger {
        let top = Rect::at(WELL.min, vec2(WELL.size().x, 5.0 * CELL));
        frame.gradient(top, DANGER.alpha(0.25), DANGER.alpha(0.0));
    }
    let color = PAPER.alpha(0.055);
    for x in (1..WIDTH).map(|x| WELL.min.x + x as f32 * CELL) {
        frame.line(WELL.min.with_x(x), WELL.max.with_x(x)).color(color);
    }
    for y in (1..VISIBLE).map(|y| WELL.min.y + y as f32 * CELL) {
        frame.line(WELL.min.with_y(y), WELL.max.with_y(y)).color(color);
    }
}

fn stack(frame: &mut Frame, round: &Round, effects: &Effects) {
    // After a top-out the lights go out, from the floor up.
    let ended = effects.recent.iter().rfind(|(event, _)| matches!(event, Event::Ended(_)));
    let dark_rows = match round.end {
        Some(End::ToppedOut) => ended.map_or(f32::MAX, |(_, age)| age.at(frame) * 28.0),
        _ => 0.0,
    };
    // Garbage can push a stack far out of the well.
    for (y, row) in (0..round.field.height().min(VISIBLE + 2)).zip(&round.colors) {
        let lift = effects.lift(frame, y);
        let dark = (dark_rows - y as f32).clamp(0.0, 0.85);
        for (x, kind) in (0..WIDTH).zip(row) {
            if round.field.row(y) & (1 << x) == 0 {
                continue;
            }
            let color = tiles::dull(kind.map_or(tiles::STONE, tiles::color).mix(NIGHT, 0.1), dark);
            let center = cell_center(ivec2(x, y)) - vec2(0.0, lift);
            if let Some(kind) = *kind {
                tile(frame, kind, center, CELL, color);
            } else {
                tiles::blank(frame, center, CELL, color);
            }
        }
    }
}

fn ghost(frame: &mut Frame, piece: Piece) {
    let color = tiles::color(piece.kind);
    for rect in piece.cells().map(|cell| cell_rect(cell).grow(-1.5)) {
        frame.rect(rect).rounded(4.0).color(color.alpha(0.14));
        frame.rect(rect).rounded(4.0).outline(2.0).color(color.alpha(0.75));
    }
}

/// It is drawn where the rules have it, not on its way there, so a move shows at once.
fn falling(frame: &mut Frame, round: &Round, glow: Texture) {
    let piece = round.falling.piece;
    let color = tiles::color(piece.kind);
    let centers = piece.cells().map(cell_center);
    frame.additive(|frame| {
        for center in centers {
            frame
                .sprite(glow, center)
                .centered()
                .size(Vec2::splat(CELL * 3.2))
                .color(color.alpha(0.2));
        }
    });
    // It whitens as the lock delay runs out.
    let color = color.mix(PAPER, 0.55 * round.falling.lock_progress());
    for center in centers {
        tile(frame, piece.kind, center, CELL, color);
    }
}

/// The light that an event throws, `age` seconds after it.
fn shine(frame: &mut Frame, event: &Event, age: f32) {
    let fading = |seconds: f32| 1.0 - age / seconds;
    match *event {
        Event::Dropped(piece, rows) if age < 0.25 => {
            let cells = piece.cells();
            let color = tiles::color(piece.kind);
            // A trail rises from the top cell of each column.
            for cell in cells.iter().filter(|&&cell| !cells.contains(&(cell + IVec2::Y))) {
                let foot = cell_rect(*cell + IVec2::Y).grow(-1.0);
                let top = foot.max.y - rows as f32 * CELL * fading(0.5);
                let trail = Rect { min: foot.min.with_y(top), ..foot };
                frame.gradient(trail, color.alpha(0.0), color.alpha(0.4 * fading(0.25)));
            }
        }
        Event::Locked(piece, clear) => {
            if clear.rows == 0 && age < 0.2 {
                for cell in piece.cells() {
                    frame.rect(cell_rect(cell)).rounded(4.0).color(PAPER.alpha(0.5 * fading(0.2)));
                }
            }
            if clear.spin.is_some() && age < 0.5 {
                let center = cell_center(ivec2(piece.x, piece.y) + 1);
                let color = tiles::color(piece.kind);
                let ring = frame.circle(center, CELL * (1.0 + 2.2 * Ease::Out.at(age / 0.5)));
                ring.outline(8.0 * fading(0.5)).color(color);
            }
            if clear.rows == 4 && age < 0.6 {
                let spread = 6.0 + 22.0 * Ease::Out.at(age / 0.6);
                frame
                    .rect(WELL.grow(spread))
                    .rounded(4.0 + spread)
                    .outline(5.0)
                    .color(AMBER.alpha(fading(0.6)));
            }
        }
        Event::Cleared(y, _) if age < 0.25 => {
            let size = vec2(WELL.size().x + 160.0 * age, CELL * fading(0.25));
            let band = Rect::centered(cell_center(ivec2(0, y)).with_x(0.0), size);
            frame.rect(band).rounded(5.0).color(PAPER.mix(AMBER, age / 0.25));
        }
        _ => {}
    }
}
