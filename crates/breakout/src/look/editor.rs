//! The editor: its marks on the table, and its buttons round it.

use super::icons::{self, outline};
use super::layout::to_picture;
use super::{BRASS, ICE, IVORY, MUTED, NIGHT, PANEL, Viewport};
use crate::editor::{Button, Editor, EditorLayout, stamp};
use crate::game::Screen;
use crate::rules::{COLORS, Design, MAP, Motion, from_cells};
use engine::prelude::*;

const ALARM: Color = Color::hex(0xff6a70);
const GO: Color = Color::hex(0x2f9e58);

/// Draws the grid, the paths of what moves, the chosen piece and the cursor, in the picture's units.
pub fn marks(frame: &mut Frame, editor: &Editor, screen: Screen) {
    let mut rule = |from: IVec2, to: IVec2, color: Color, width: f32| {
        let [from, to] = [from, to].map(|corner| to_picture(from_cells(corner.as_vec2())));
        frame.line(from, to).width(width).color(color);
    };
    for x in 1..MAP.x {
        let (color, width) = if x != MAP.x / 2 {
            (IVORY.alpha(0.08), 1.0)
        } else if editor.mirror {
            (BRASS, 2.0)
        } else {
            (IVORY.alpha(0.25), 1.0)
        };
        rule(ivec2(x, 0), ivec2(x, MAP.y), color, width);
    }
    for y in 1..=MAP.y {
        rule(ivec2(0, y), ivec2(MAP.x, y), IVORY.alpha(if y == MAP.y { 0.4 } else { 0.08 }), 1.0);
    }

    let level = editor.level();
    for (design, centre) in &level.pieces {
        path(frame, design, *centre, ICE.alpha(0.4));
    }
    if screen == Screen::Editing && editor.on_table {
        cursor(frame, editor);
    } else if screen == Screen::PieceOptions && editor.chosen.is_none() {
        // The piece whose options are being set is not on the table yet, so it floats over it.
        let brush = &editor.brush;
        let centre = from_cells(MAP.as_vec2() / 2.0);
        frame.rect(frame.visible()).color(NIGHT.alpha(0.6));
        frame.polygon(&corners(brush, centre)).color(brush.color);
        frame.polygon(&corners(brush, centre)).outline(2.0).color(IVORY);
        path(frame, brush, centre, ICE);
    }
    if let Some(index) = editor.chosen.and_then(|(cell, _)| level.index_of(cell)) {
        let (design, centre) = &level.pieces[index];
        frame.polygon(&corners(design, *centre)).outline(6.0).color(NIGHT);
        frame.polygon(&corners(design, *centre)).outline(3.0).color(Color::WHITE);
    }
}

/// Shows what a press would do: the piece that it would place, take hold of or erase.
fn cursor(frame: &mut Frame, editor: &Editor) {
    let (cell, fits) = editor.landing();
    let on_piece = editor.level().nearest(editor.cursor, 0.0).is_some();
    if editor.is_busy() {
        // The level itself shows what is happening.
    } else if (editor.erasing || on_piece || !fits)
        && let Some(index) = editor.pointed()
    {
        let (design, centre) = &editor.level().pieces[index];
        let color = if editor.erasing { ALARM } else { BRASS };
        frame.polygon(&corners(design, *centre)).outline(3.0).color(color);
    } else if !editor.erasing {
        let brush = editor.fitted(cell);
        let mut previews = vec![(brush, cell)];
        if editor.mirror && fits {
            previews.push((brush.mirrored(), editor.twin_cell(cell)));
        }
        for (design, cell) in previews {
            let corners = corners(&design, design.centre_at(cell));
            if fits {
                frame.polygon(&corners).color(design.color.alpha(0.6));
            }
            frame.polygon(&corners).outline(2.0).color(if fits { IVORY } else { ALARM });
            path(frame, &design, design.centre_at(cell), ICE.alpha(0.7));
        }
    }
    if editor.by_keys {
        frame.circle(to_picture(editor.cursor), 6.0).color(NIGHT);
        frame.circle(to_picture(editor.cursor), 4.0).color(if editor.erasing {
            ALARM
        } else {
            BRASS
        });
    }
}

fn corners(design: &Design, centre: Vec2) -> Vec<Vec2> {
    outline(design).into_iter().map(|corner| to_picture(centre + corner)).collect()
}

/// Draws where a piece will go.
fn path(frame: &mut Frame, design: &Design, centre: Vec2, color: Color) {
    // An arc about `pivot` that ends in an arrowhead.
    let mut sweep = |pivot: Vec2, arm: Vec2, angle: f32| {
        let at = |share: f32| to_picture(pivot + Vec2::from_angle(angle * share).rotate(arm));
        for step in 0..24 {
            let [from, to] = [step, step + 1].map(|step| at(step as f32 / 24.0));
            frame.line(from, to).width(1.5).color(color);
        }
        arrowhead(frame, at(0.98), at(1.0), color);
    };
    if let Some(hinge) = design.hinge() {
        let arm = -hinge - hinge.normalize() * design.reach();
        sweep(centre + hinge, arm, 0.6);
        sweep(centre + hinge, arm, -0.6);
    } else if let Motion::Turns(rate) = design.motion {
        sweep(centre, Vec2::from_angle(design.angle) * design.reach(), 5.6 * rate.signum() as f32);
    } else if design.motion.travel() != Vec2::ZERO {
        let end = centre + design.motion.travel();
        frame.line(to_picture(centre), to_picture(end)).width(1.5).color(color);
        arrowhead(frame, to_picture(centre), to_picture(end), color);
        frame.polygon(&corners(design, end)).outline(1.0).color(color.alpha(0.6));
    }
}

fn arrowhead(frame: &mut Frame, from: Vec2, tip: Vec2, color: Color) {
    let back = (from - tip).normalize_or_zero() * 9.0;
    frame
        .triangle([tip, tip + back + back.perp() * 0.5, tip + back - back.perp() * 0.5])
        .color(color);
}

/// Draws the buttons, the level's name and a line of advice.
pub fn editor_panels(frame: &mut Frame, layout: &EditorLayout, editor: &Editor, unsaved: bool) {
    let EditorLayout { view, canvas, title, text, .. } = *layout;
    // A magnified table reaches past the canvas, so all four sides of that are painted over.
    for cover in [
        Rect::from_corners(view.min, view.max.with_y(canvas.min.y)),
        Rect::from_corners(view.min.with_y(canvas.max.y), view.max),
        Rect::from_corners(view.min, view.max.with_x(canvas.min.x)),
        Rect::from_corners(view.min.with_x(canvas.max.x), view.max),
    ] {
        frame.rect(cover).color(NIGHT);
    }
    for (index, &(which, rect)) in layout.buttons.iter().enumerate() {
        button(frame, editor, which, rect.grow(-2.5), editor.focus == Some(index));
    }

    let (state, color) = match editor.draft.slot() {
        _ if unsaved => ("Not saved! See Share, in the menu", ALARM),
        Some(_) => ("Saved", MUTED),
        None => ("Saves as you go", MUTED),
    };
    let middle = |x: f32| vec2(x, title.center().y);
    let room = title.width() - frame.text(state, Vec2::ZERO).size(text).measure().x - 3.0 * text;
    frame.text(state, middle(title.max.x - text)).size(text).origin(vec2(1.0, 0.5)).color(color);
    let name = frame.text(&editor.level().name, middle(title.min.x + text)).size(text * 1.1);
    name.font(Font::BOLD).fit(vec2(room, title.height())).origin(vec2(0.0, 0.5)).color(IVORY);
    status(frame, layout, editor);
}

fn button(frame: &mut Frame, editor: &Editor, button: Button, rect: Rect, focused: bool) {
    let on = match button {
        Button::Mirror => editor.mirror,
        Button::Eraser => editor.erasing,
        Button::Stamp(index) => !editor.erasing && editor.stamp == Some(index),
        Button::Color(index) => !editor.erasing && editor.brush.color == COLORS[index].1,
        _ => false,
    };
    let able = match button {
        Button::Undo => editor.draft.can_undo(),
        Button::Redo => editor.draft.can_redo(),
        Button::Play => editor.level().has_bricks(),
        _ => true,
    };

    let mut back = if button == Button::Play && able { GO } else { PANEL.mix(IVORY, 0.05) };
    if on {
        back = back.mix(BRASS, 0.22);
    }
    if focused {
        back = back.mix(IVORY, 0.2);
    }
    frame.rect(rect).rounded(8.0).color(back);
    if on || (focused && editor.by_keys) {
        let color = if focused && editor.by_keys { Color::WHITE } else { BRASS };
        frame.rect(rect).rounded(8.0).outline(2.5).color(color);
    }

    // Its picture, with its name underneath.
    let side = rect.size().min_element();
    let centre = rect.center() - vec2(0.0, side * 0.13);
    let half = side * 0.25;
    let ink = if able { IVORY } else { MUTED.alpha(0.45) };
    match button {
        Button::Color(index) => {
            frame.rect(rect.grow(-side * 0.18)).rounded(5.0).color(COLORS[index].1);
            return;
        }
        Button::Stamp(_) if on => icons::piece(frame, &editor.brush, centre, half),
        Button::Stamp(index) => icons::piece(frame, &stamp(index), centre, half),
        Button::Options => icons::piece(frame, &editor.brush, centre, half),
        _ => icons::tool(frame, button, centre, half * 0.9, ink),
    }
    let label = frame.text(button.name(), rect.center() + vec2(0.0, side * 0.32));
    label.size((side * 0.235).max(10.0)).centered().color(ink);
}

fn status(frame: &mut Frame, layout: &EditorLayout, editor: &Editor) {
    let at = layout.status.center();
    let size = layout.text;
    let device = frame.input().device();
    let plain = |frame: &mut Frame, text: &str, color| {
        let text = frame.text(text, at).size(size).wrap(layout.status.width() - size);
        text.align(engine::Align::Center).fit(layout.status.size()).centered().color(color);
    };
    if !editor.message.is_empty() {
        return plain(frame, &editor.message, BRASS);
    }
    if Viewport::of_frame(frame).touch {
        let advice = match editor.chosen {
            _ if editor.erasing => "Tap or drag over pieces to erase them.",
            Some(_) => "Drag it to move it, or change it with the buttons.",
            None => "Tap or drag to draw. Tap a piece to change it. Pinch to zoom.",
        };
        return plain(frame, advice, MUTED);
    }
    let line = match editor.focus.and_then(|index| layout.buttons.get(index)) {
        Some((button, _)) => {
            let [tip, on_keyboard, on_pad] = button.tip();
            format!("{tip}  {}", if device == Device::Pad { on_pad } else { on_keyboard })
        }
        None => advice(editor, device).into(),
    };
    frame.prompt(&line, at).size(size.min(layout.status.width() / 42.0)).centered().color(MUTED);
}

fn advice(editor: &Editor, device: Device) -> &'static str {
    let chosen = editor.chosen.is_some();
    match device {
        Device::Pad if chosen => "Hold [A] to move it   [Y] Options   [RS] Turn   [X] Erase",
        Device::Pad => {
            "[A] Draw or choose   [X] Erase   [LB] [RB] Piece   [LS] Buttons   [Start] Play"
        }
        _ if editor.by_keys && chosen => {
            "Hold [Enter] to move it   [O] Options   [R] Turn   [X] Erase"
        }
        _ if editor.by_keys => {
            "[Enter] Draw or choose   [X] Erase   [Q] [E] Piece   [Tab] Buttons   [P] Play"
        }
        _ if editor.erasing => "Click or drag over pieces to erase them.",
        _ if chosen => "Drag it to move it, or change it with the buttons.   [Delete] Remove",
        _ => "Click or drag to draw. Click a piece to move or change it. Right-click erases.",
    }
}
