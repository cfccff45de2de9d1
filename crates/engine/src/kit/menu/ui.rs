//! One tick of a menu: what the player asks for, and the rows that the game declares.

use super::{Kind, Menu, Mode, Row, Theme};
use crate::kit::ui_actions::DIRECTIONS;
use crate::{Context, Device, Key, Rect, Sound};
use glam::{IVec2, Vec2};
use std::fmt::{Display, Write};

/// What the player asks of the row that has the focus.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    /// False in a tick whose presses were meant for something else.
    pub live: bool,
    pub nudge: IVec2,
    pub confirm: bool,
    pub back: bool,
    /// Where the row was clicked, in the list's coordinates.
    pub click: Option<Vec2>,
}

/// Declares the rows of a [`Menu`], from the top down.
///
/// A row that holds a value changes it in place, and is true in a tick in which it did.
pub struct Ui<'a> {
    /// The context, which the menu has borrowed.
    pub cx: &'a mut Context,
    /// The theme of this page. It starts as the menu's in each tick.
    pub theme: Theme,
    pub(super) menu: &'a mut Menu,
    intent: Intent,
    /// Rows so far. Those beyond are the last tick's, kept for their buffers and places.
    count: usize,
    focus_found: bool,
    /// Whether this is the first tick of the page, and whether the menu is to fade in.
    opened: bool,
    fades: bool,
    /// Whether a row was busy when the tick began, so that the list has no say in it.
    busy: bool,
    place: Option<(Rect, f32)>,
}

impl<'a> Ui<'a> {
    pub(super) fn begin(menu: &'a mut Menu, cx: &'a mut Context, page: u64) -> Self {
        let (input, tick) = (&cx.input, cx.input.tick);
        let last = menu.tick.replace(tick);
        let hidden = last.is_none_or(|last| last + 1 < tick);
        let opened = hidden || page != menu.page;
        if opened {
            menu.open(page, hidden);
        }
        // The press that brings a menu up must not also work it.
        let fades = hidden && cx.ticks() > 1;
        let mut intent = Intent { live: !fades && last != Some(tick), ..Intent::default() };
        if intent.live {
            let typing = menu.typing();
            menu.armed |= DIRECTIONS.iter().flat_map(|way| way.1).any(|key| input.pressed(key));
            intent.nudge = input.nudge_by(|key| menu.armed && !(typing && key.follows_layout()));
            intent.confirm = input.confirmed();
            intent.back = input.cancelled();
        }
        let (theme, busy, place) = (menu.theme, menu.mode != Mode::Browse, None);
        let mut ui = Self {
            cx,
            theme,
            menu,
            intent,
            count: 0,
            focus_found: false,
            opened,
            fades,
            busy,
            place,
        };
        if intent.live && !opened {
            let before = ui.menu.focus;
            ui.menu.point(&ui.cx.input, &mut ui.intent);
            ui.play(theme.move_sound, ui.menu.focus != before);
        }
        ui.menu.title.clear();
        ui.menu.can_go_back = false;
        ui
    }

    pub(super) fn end(mut self) {
        let menu = &mut *self.menu;
        menu.look = self.theme;
        menu.rows.truncate(self.count);
        if !self.focus_found {
            menu.focus = menu.rows.iter().rposition(|row| row.kind.takes_focus()).unwrap_or(0);
        }
        menu.release_lost_row();
        menu.lay_out(self.cx, self.place);
        let before = menu.focus;
        if self.intent.live && !self.busy && menu.mode == Mode::Browse {
            let input = &self.cx.input;
            let shift = input.held(Key::ShiftLeft) || input.held(Key::ShiftRight);
            let tab = i32::from(input.pressed(Key::Tab)) * if shift { -1 } else { 1 };
            menu.step(self.intent.nudge.y + tab);
        }
        let (moved, keyboard_open) =
            (menu.focus != before, matches!(menu.mode, Mode::OnScreenKeyboard(_)));
        let restored = self.opened && menu.rows[..menu.focus].iter().any(|r| r.kind.takes_focus());
        if moved || restored || keyboard_open && self.cx.input.device() != Device::Mouse {
            menu.reveal();
        }
        menu.animate(self.cx, self.opened, self.fades);
        self.play(self.theme.move_sound, moved);
    }

    /// Puts the panel in `area`, as wide as that and no taller. `align` is 0 for the area's top,
    /// 0.5 for its middle and 1 for its bottom. Otherwise a panel is in the middle of the view.
    pub fn place(&mut self, area: Rect, align: f32) {
        self.place = Some((area, align));
    }

    /// Whether the player asks to leave the page: by Esc, the pad's B, or a click on "Back", which
    /// the panel offers if this is called.
    pub fn back(&mut self) -> bool {
        self.menu.can_go_back = true;
        let back = self.intent.back && !self.busy;
        self.play(self.theme.move_sound, back)
    }

    /// Explains the row before. The text shows beneath the list while that row has the focus.
    pub fn hint(&mut self, text: impl Display) {
        if let Some(row) = self.last_row() {
            rewrite(&mut row.hint, text);
        }
    }

    /// Replaces the value that the row before shows, as to give a slider a unit.
    pub fn show(&mut self, value: impl Display) {
        if let Some(row) = self.last_row() {
            rewrite(&mut row.value, value);
        }
    }

    /// A heading. One that comes before all rows is the panel's own, and does not scroll.
    pub fn heading(&mut self, text: impl Display) {
        if self.count == 0 && self.menu.title.is_empty() {
            rewrite(&mut self.menu.title, text);
        } else {
            self.add(Kind::Heading, text);
        }
    }

    /// Adds a row. If it has the focus, gives what the player asks of it.
    pub(super) fn add(&mut self, kind: Kind, label: impl Display) -> Intent {
        let index = self.count;
        self.count += 1;
        if index == self.menu.rows.len() {
            self.menu.rows.push(Row::default());
        }
        let row = &mut self.menu.rows[index];
        row.kind = kind;
        rewrite(&mut row.label, label);
        row.value.clear();
        row.hint.clear();
        if self.focus_found || index < self.menu.focus || !kind.takes_focus() {
            return Intent::default();
        }
        (self.focus_found, self.menu.focus) = (true, index);
        self.menu.release_lost_row();
        self.intent
    }

    pub(super) fn last_row(&mut self) -> Option<&mut Row> {
        self.menu.rows[..self.count].last_mut()
    }

    /// Changes what the last row is, once its value is settled.
    pub(super) fn set_last_kind(&mut self, kind: Kind) {
        self.menu.rows[self.count - 1].kind = kind;
    }

    /// Plays `sound` if something `happened`, and passes that on.
    pub(super) fn play(&mut self, sound: Option<Sound>, happened: bool) -> bool {
        if let Some(sound) = sound.filter(|_| happened) {
            self.cx.audio.play(sound);
        }
        happened
    }
}

fn rewrite(buffer: &mut String, text: impl Display) {
    buffer.clear();
    _ = write!(buffer, "{text}");
}
