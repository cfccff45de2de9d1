//! One tick of a menu: what the player asks for, and the rows that the game declares.

use super::binding::Rebinding;
use super::dialog::Question;
use super::editor::Editor;
use super::{Cell, Kind, Menu, Mode, Row, Theme};
use crate::input::TARGET;
use crate::kit::ui_actions::DIRECTIONS;
use crate::{Context, Device, Input, Key, Rect, Sound};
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
    /// Whether the pointer went down, and not as the second half of a double click.
    pub pressed: bool,
    /// Whether "Done" was clicked in the footer.
    pub done: bool,
    /// Where the row was clicked, in the list's coordinates.
    pub click: Option<Vec2>,
}

impl Intent {
    pub fn chosen(self) -> bool {
        self.confirm || self.click.is_some()
    }
}

/// How long a notice shows.
const NOTICE_SECONDS: f32 = 6.0;

/// Declares the rows of a [`Menu`], from the top down.
///
/// A row that holds a value changes it in place, and is true in a tick in which it did.
pub struct Ui<'a> {
    /// The context, which the menu has borrowed.
    pub cx: &'a mut Context,
    /// The theme of this page. It starts as the menu's in each tick.
    pub theme: Theme,
    pub(super) menu: &'a mut Menu,
    pub(super) intent: Intent,
    /// Rows so far. Those beyond are the last tick's, kept for their buffers and places.
    pub(super) count: usize,
    /// Rows to a line, and where the next one goes.
    pub(super) columns: usize,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) disabled: bool,
    focus_found: bool,
    /// Whether this is the first tick of the page, and whether the menu is to fade in.
    opened: bool,
    fades: bool,
    /// Whether a row was busy when the tick began, so that the list has no say in it.
    pub(super) busy: bool,
    /// Calls of [`Ui::confirm`] so far, and the one to which the player has just said yes.
    pub(super) questions: usize,
    pub(super) confirmed: Option<Question>,
    pub(super) dialog_declared: bool,
    pub(super) rebinding: Option<Rebinding>,
    place: Option<(Rect, f32)>,
}

impl<'a> Ui<'a> {
    /// Before the rows are declared: opens the page if it is new, and reads what the player wants.
    pub(super) fn begin(menu: &'a mut Menu, cx: &'a mut Context, page: u64) -> Self {
        let tick = cx.input.tick;
        let last = menu.tick.replace(tick);
        let hidden = last.is_none_or(|last| last + 1 < tick);
        let opened = hidden || page != menu.page;
        if !hidden {
            // The player aimed at the panel of the last tick, even if the page turns now.
            cx.input.give_presses_to_menu(&|point| menu.lies_over(point));
        }
        if opened {
            if std::mem::take(&mut menu.has_reserved) {
                // The game has left the page that asked for a name, so it does not want the score.
                cx.saves.drop_reserved_score();
            }
            menu.open(page, hidden);
        }
        menu.mirrored = cx.input.language.is_right_to_left();

        // The press that brings a menu up must not also work it, and nor must a press count twice
        // in a menu that is declared twice in one tick.
        let fades = hidden && cx.ticks() > 1;
        let is_first_call = last != Some(tick);
        let mut intent = Intent { live: !fades && is_first_call, ..Intent::default() };
        if is_first_call {
            intent.pressed = menu.follow_pointer(cx, intent.live, opened) && intent.live;
            menu.changed_under_pointer |= opened;
        }
        let input = &cx.input;
        // While an input method composes, the keys are its own.
        if intent.live && !input.is_composing() {
            menu.read_keys(input, &mut intent);
        }

        let theme =
            if input.first_release { menu.theme } else { menu.theme.fitted(cx.view().height()) };
        let mut ui = Self {
            theme,
            intent,
            count: 0,
            columns: 1,
            line: 0,
            column: 0,
            disabled: false,
            focus_found: false,
            opened,
            fades,
            busy: menu.mode != Mode::Browse,
            questions: 0,
            confirmed: None,
            dialog_declared: false,
            rebinding: None,
            place: None,
            cx,
            menu,
        };

        // The rows are still those of the last tick, which is what the player saw and clicked on.
        if ui.menu.dialog.is_some() {
            ui.answer_dialog();
        } else if intent.live && !opened {
            let before = ui.menu.focus;
            ui.menu.point(&ui.cx.input, &mut ui.intent);
            ui.focus_moved_from(before);
        }
        ui.menu.title.clear();
        ui.menu.warning.clear();
        ui.menu.can_go_back = false;
        ui
    }

    /// After the rows are declared: lays them out, and moves the focus and the scroll.
    pub(super) fn end(mut self) {
        self.tell_of_rebinding();
        self.settle_look();

        // What the game did not declare again is gone.
        let menu = &mut *self.menu;
        menu.rows.truncate(self.count);
        if !self.focus_found {
            menu.focus = menu.rows.iter().rposition(Row::takes_focus).unwrap_or(0);
        }
        if !self.dialog_declared {
            menu.dialog = None;
        }
        menu.release_lost_row();

        let list_height = menu.list.height();
        menu.lay_out(self.cx, self.place);
        let list_resized = menu.list.height() != list_height;

        let focus_before = menu.focus;
        self.move_focus_by_keys();
        self.keep_focus_in_sight(focus_before, list_resized);
        self.menu.animate(self.cx, self.opened, self.fades);
        self.focus_moved_from(focus_before);
        self.menu.offer_fields(self.cx);
        self.menu.follow_caret(self.cx);
    }

    /// Takes this page's theme, and enlarges it if the player uses touch.
    fn settle_look(&mut self) {
        let menu = &mut *self.menu;
        let input = &self.cx.input;
        menu.look = self.theme;
        menu.pixelated = self.cx.assets.is_pixel_font(self.theme.font) && !input.first_release;
        // The rows do not change their size under a finger that is about to press one.
        if menu.pointer.grip.is_none() || self.opened {
            let has_touch = input.of(menu.player).using_touch();
            menu.touch_target = has_touch.then(|| TARGET * input.units_per_point());
        }
        if menu.touch_target.is_some() {
            menu.look = menu.look.legible(input.units_per_point(), menu.pixelated);
        }
    }

    fn move_focus_by_keys(&mut self) {
        let menu = &mut *self.menu;
        let input = &self.cx.input;
        if !self.intent.live || self.busy || menu.mode != Mode::Browse || menu.dialog.is_some() {
            return;
        }
        let mut tab = 0;
        if input.of(menu.player).pressed(Key::Tab) {
            let shift = input.held(Key::ShiftLeft) || input.held(Key::ShiftRight);
            tab = if shift { -1 } else { 1 };
        }
        menu.step(self.intent.nudge, tab);
    }

    fn keep_focus_in_sight(&mut self, focus_before: usize, list_resized: bool) {
        let menu = &mut *self.menu;
        let on_board = matches!(menu.mode, Mode::OnScreenKeyboard(_));
        let by_pointer =
            self.cx.input.of(menu.player).device() == Device::Mouse || menu.pointer.is_finger;
        // The player has come back to a page, whose focus is further down than its first row.
        let restored = self.opened && menu.rows[..menu.focus].iter().any(Row::takes_focus);
        // A phone's keyboard has come up or gone.
        let field_moved = menu.touch_target.is_some() && menu.typing() && list_resized;
        if menu.focus != focus_before || restored || (on_board && !by_pointer) {
            menu.reveal(1.5);
        } else if (on_board && !self.busy) || field_moved {
            // What is under a pointer moves no more than it must.
            menu.reveal(0.0);
        }
    }

    fn focus_moved_from(&mut self, before: usize) {
        if self.play(self.theme.move_sound, self.menu.focus != before) {
            self.menu.editor = Editor::default();
        }
    }

    /// Tells the player something for a few seconds, beside the panel. No row moves for it.
    pub fn notify(&mut self, text: impl Display) {
        rewrite(&mut self.menu.notice, text);
        self.menu.notice_seconds = NOTICE_SECONDS;
    }

    /// Puts the panel in `area`, as wide as that and no taller. `align` is 0 for the area's top,
    /// 0.5 for its middle and 1 for its bottom. Otherwise a panel is in the middle of the view.
    /// A panel that would stick out of the view is moved into it.
    pub fn place(&mut self, area: Rect, align: f32) {
        self.place = Some((area, align));
    }

    /// Whether the player asks to leave the page: by Esc, the pad's B, or the button for it, which
    /// the panel offers if this is called.
    pub fn back(&mut self) -> bool {
        self.menu.can_go_back = true;
        let back = self.intent.back && !self.busy;
        self.play(self.theme.move_sound, back)
    }

    /// Explains the row before. The text shows beneath the list while that row has the focus
    /// or, if it is disabled, while the pointer is on it.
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
        let had_focus = index == self.menu.focus && (row.takes_focus() || row.keeps_focus);
        row.kind = kind;
        rewrite(&mut row.label, label);
        row.value.clear();
        row.hint.clear();
        row.keys.clear();
        row.picture = None;
        row.disabled = self.disabled;
        row.cell = Cell { line: self.line, column: self.column, columns: self.columns };
        let takes_focus = row.takes_focus();
        // Were a disabled row to pass the focus on, a second Enter would press its neighbour.
        row.keeps_focus = had_focus && row.disabled && kind.takes_focus();
        self.focus_found |= row.keeps_focus;
        self.column += 1;
        if self.column == self.columns {
            self.end_line();
        }

        // If the row that had the focus is gone, the next one that can take it does.
        if self.focus_found || index < self.menu.focus || !takes_focus {
            return Intent::default();
        }
        self.focus_found = true;
        self.menu.focus = index;
        self.menu.release_lost_row();
        self.intent
    }

    pub(super) fn end_line(&mut self) {
        if self.column > 0 {
            self.line += 1;
            self.column = 0;
        }
    }

    /// Whether the row that was added last has the focus.
    pub(super) fn last_has_focus(&self) -> bool {
        let is_last = self.focus_found && self.menu.focus + 1 == self.count;
        is_last && self.menu.focused_row().is_some() && self.menu.dialog.is_none()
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
        if happened && let Some(sound) = sound {
            self.cx.audio.play(sound);
        }
        happened
    }
}

impl Menu {
    /// Notes in `intent` what the keys and the pad ask for.
    fn read_keys(&mut self, input: &Input, intent: &mut Intent) {
        let typing = self.typing() && self.dialog.is_none();
        let player = input.of(self.player);
        self.armed |= DIRECTIONS.iter().flat_map(|way| way.1).any(|key| player.pressed(key));
        // In a text field, W, A, S and D are letters.
        intent.nudge = player.nudge_by(|key| self.armed && !(typing && key.follows_layout()));
        if self.mirrored {
            intent.nudge.x = -intent.nudge.x;
        }

        // A player who types has all of a shared keyboard. Enter then confirms for either half, and
        // Backspace deletes, though it is "back" for the right one.
        let types_alone = typing && self.player.is_some();
        let enters = types_alone && player.can_type() && input.pressed(Key::Enter);
        let deletes = types_alone && player.pressed(Key::Backspace);
        intent.confirm = player.confirmed() || enters;
        intent.back = player.cancelled() && !deletes;
    }
}

/// Replaces a text and keeps its buffer, so that a menu allocates nothing from tick to tick.
pub(super) fn rewrite(buffer: &mut String, text: impl Display) {
    buffer.clear();
    _ = write!(buffer, "{text}");
}
