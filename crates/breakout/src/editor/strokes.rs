//! What the cursor does to the level, from a press to its release.

use super::Editor;
use crate::rules::{CELL, Design, MAP, Motion};
use engine::prelude::*;

/// A press this near a piece, in field units, takes hold of it if there is no room for a new one.
const GRASP: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Stroke {
    /// It lays pieces side by side with the first, whose cell this is.
    Draw(IVec2),
    /// It moves the chosen piece, whose centre is this far from the cursor.
    Carry(Vec2),
    Erase,
    /// The pointer went down on the button with this index.
    Press(usize),
}

/// The cell for a piece that is meant to be at `centre`, kept within the map.
fn snap(design: &Design, centre: Vec2) -> IVec2 {
    // A turned piece may fit where its unturned outline would not.
    let extent = if design.angle == 0.0 { design.cells().as_ivec2() } else { IVec2::ONE };
    // There is a row's room between the map and the fence.
    let last = (MAP + IVec2::Y - extent).min(MAP - 1);
    design.cell_at(centre).clamp(IVec2::ZERO, last)
}

impl Editor {
    /// The cell in which a press would put the brush, and whether it has room there.
    pub fn landing(&self) -> (IVec2, bool) {
        let cell = snap(&self.brush, self.cursor);
        (cell, self.level().fault(&self.fitted(cell), cell).is_none())
    }

    /// The brush as it would go in `cell`: a piece that would slide out of the field goes the other way.
    pub fn fitted(&self, cell: IVec2) -> Design {
        let Motion::Slides(right, up, period) = self.brush.motion else { return self.brush };
        let other = Design { motion: Motion::Slides(-right, -up, period), ..self.brush };
        let fits = |design| self.level().fault(design, cell).is_none();
        if self.stroke.is_none() && !fits(&self.brush) && fits(&other) { other } else { self.brush }
    }

    /// The index of the piece that a press would take hold of or erase.
    pub fn pointed(&self) -> Option<usize> {
        self.level().nearest(self.cursor, GRASP)
    }

    /// Whether a press is under way.
    pub fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }

    pub(super) fn begin_stroke(&mut self, erase: bool) {
        self.message.clear();
        self.chosen = None;
        let (cell, fits) = self.landing();
        let on_piece = self.level().nearest(self.cursor, 0.0).is_some();
        if erase {
            self.stroke = Some(Stroke::Erase);
        } else if (on_piece || !fits)
            && let Some(index) = self.pointed()
        {
            let (design, centre) = self.level().pieces[index];
            self.brush = design;
            self.stamp = None;
            self.chosen = Some((design.cell_at(centre), centre));
            self.stroke = Some(Stroke::Carry(centre - self.cursor));
        } else {
            self.brush = self.fitted(cell);
            if let Err(fault) = self.draw_at(cell) {
                self.say(format_args!("No room: {fault}."));
            }
            self.stroke = Some(Stroke::Draw(cell));
        }
        self.continue_stroke(self.cursor);
    }

    /// Follows the cursor from where it was, in steps short enough to skip no cell.
    pub(super) fn continue_stroke(&mut self, from: Vec2) {
        let steps = (from.distance(self.cursor) / (CELL / 2.0)).ceil().clamp(1.0, 100.0);
        for step in 1..=steps as u32 {
            let at = from.lerp(self.cursor, step as f32 / steps);
            match self.stroke {
                Some(Stroke::Draw(first)) => {
                    // The cell is the nearest that is a whole number of pieces from the first.
                    let pitch = self.pitch();
                    let offset = (at - self.brush.centre_at(first)) * vec2(1.0, -1.0) / CELL;
                    let cell = first + ((offset / pitch).round() * pitch).as_ivec2();
                    if cell != first {
                        // What is in the way of a sweep of the hand is passed over in silence.
                        _ = self.draw_at(cell);
                    }
                }
                Some(Stroke::Carry(grip)) => self.carry(at + grip),
                Some(Stroke::Erase) => {
                    self.erase_at(at);
                    if self.mirror {
                        self.erase_at(at.with_x(-at.x));
                    }
                }
                Some(Stroke::Press(_)) | None => {}
            }
        }
    }

    /// The cells from one piece of a stroke to the next.
    fn pitch(&self) -> Vec2 {
        let cells = self.brush.cells();
        match self.brush.motion {
            // A chain needs some cord between its links.
            Motion::Hangs => cells + 1.0,
            _ if self.brush.degrees().abs() % 180 == 90 => vec2(cells.y, cells.x),
            _ => cells,
        }
    }

    fn draw_at(&mut self, cell: IVec2) -> Result<(), &'static str> {
        let brush = self.brush;
        self.draft.edit().place(brush, cell)?;
        if self.mirror {
            // Near the middle the twin would lie on the piece itself, and is left out.
            let twin = self.twin_cell(cell);
            _ = self.draft.edit().place(brush.mirrored(), twin);
        }
        Ok(())
    }

    /// The cell of the brush's likeness in the mirror.
    pub fn twin_cell(&self, cell: IVec2) -> IVec2 {
        cell.with_x(MAP.x - cell.x - self.brush.cells().x as i32)
    }

    fn erase_at(&mut self, point: Vec2) {
        if let Some(index) = self.level().nearest(point, GRASP) {
            self.draft.edit().pieces.remove(index);
        }
    }

    /// Removes the chosen piece, and says whether there was one.
    pub(super) fn erase_chosen(&mut self) -> bool {
        let Some((cell, _)) = self.chosen.take() else { return false };
        let Some(index) = self.level().index_of(cell) else { return false };
        self.draft.edit().pieces.remove(index);
        true
    }

    fn carry(&mut self, centre: Vec2) {
        let Some((from, _)) = self.chosen else { return };
        let brush = self.brush;
        let to = snap(&self.brush, centre);
        if to != from && self.draft.edit().replace(from, brush, to).is_ok() {
            self.chosen = Some((to, brush.centre_at(to)));
        }
    }

    /// Changes the brush, and the chosen piece with it if that has room. The brush changes either
    /// way, so that a player can step past a size or an angle that does not fit.
    pub(super) fn set_brush(&mut self, brush: Design) {
        self.brush = brush;
        self.erasing = false;
        self.message.clear();
        let Some((from, centre)) = self.chosen else { return };
        let nearest = snap(&brush, centre);
        let mut faults = Vec::new();
        for step in [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y] {
            match self.draft.edit().replace(from, brush, nearest + step) {
                Ok(()) => {
                    self.chosen = Some((nearest + step, centre));
                    return;
                }
                Err(fault) => faults.push(fault),
            }
        }
        self.say(format_args!("The piece stays as it was: {}.", faults[0]));
    }
}
