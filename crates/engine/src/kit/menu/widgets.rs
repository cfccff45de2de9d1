//! Rows side by side, grids, tabs, pictures, and widgets of the game's own.

use super::{Kind, Mode, Ui};
use crate::{Key, Rect, Texture};
use glam::{IVec2, Vec2};
use std::fmt::{Display, Write};

/// What the player does to a [`Ui::widget`] in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Response {
    /// Whether it has the focus. Nothing else is set unless it has.
    pub focused: bool,
    /// Whether Enter, Space or the pad's A went down.
    pub confirmed: bool,
    /// Whether Esc or the pad's B went down.
    pub cancelled: bool,
    /// Whether the mouse or a finger went down on it. In a list that scrolls, a finger counts when
    /// it lifts or moves sideways.
    pub clicked: bool,
    /// A step by the arrows or the pad, as on screen. Up and down also move the focus, unless
    /// [`Ui::hold_focus`] is called.
    pub nudge: IVec2,
    /// From a click on it until the release: where the pointer is, with (0, 0) at its top left
    /// and (1, 1) at its bottom right.
    pub drag: Option<Vec2>,
}

impl Ui<'_> {
    /// Sets the rows that `declare` adds side by side, so many to a line. More rows make a grid.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn f(ui: &mut Ui, bag: &[(&str, Texture, u32)]) {
    /// ui.columns(5, |ui| {
    ///     for &(name, picture, count) in bag {
    ///         if ui.slot(name) { /* use it */ }
    ///         ui.icon(picture, None);
    ///         ui.show(count);
    ///     }
    /// });
    /// # }
    /// ```
    pub fn columns<R>(&mut self, count: usize, declare: impl FnOnce(&mut Self) -> R) -> R {
        self.end_line();
        let outer = std::mem::replace(&mut self.columns, count.max(1));
        let answer = declare(self);
        self.end_line();
        self.columns = outer;
        answer
    }

    /// Unless `enabled`, the rows that `declare` adds are faint, and the focus passes them by.
    /// A row that has the focus already keeps it until the player moves on, and does nothing.
    pub fn enabled<R>(&mut self, enabled: bool, declare: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.disabled;
        self.disabled |= !enabled;
        let answer = declare(self);
        self.disabled = outer;
        answer
    }

    /// A square button for a grid. It shows its [`icon`](Self::icon), and in its corner what
    /// [`show`](Self::show) gives it. Its name is its first [`hint`](Self::hint).
    pub fn slot(&mut self, name: impl Display) -> bool {
        let pressed = self.add(Kind::Slot, &name).chosen();
        self.hint(name);
        self.play(self.theme.confirm_sound, pressed)
    }

    /// Gives the row before a picture: a texture, or the `source` part of it in pixels.
    pub fn icon(&mut self, texture: Texture, source: Option<Rect>) {
        let whole = Rect::at(Vec2::ZERO, self.cx.assets.size(texture));
        if let Some(row) = self.last_row() {
            row.picture = Some((texture, source.unwrap_or(whole)));
        }
    }

    /// A row that is only a picture, as large as fits in `height`.
    pub fn picture(&mut self, texture: Texture, source: Option<Rect>, height: f32) {
        self.add(Kind::Picture(height.max(0.0)), "");
        self.icon(texture, source);
    }

    /// A tab for each of `options`, which are as for [`choice`](Self::choice). The pad's bumpers,
    /// Page Up and Page Down turn them wherever the focus is. Its label is the open tab's name.
    pub fn tabs<T: PartialEq>(
        &mut self,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl Display), IntoIter: Clone>,
    ) -> bool {
        let intent = self.add(Kind::Tabs(0), "");
        let options = options.into_iter();
        let count = options.clone().count().max(1) as isize;
        let before = options.clone().position(|(option, _)| option == *value);
        let input = self.cx.input.of(self.menu.player);
        let row = &mut self.menu.rows[self.count - 1];

        // The arrows turn the tabs while they have the focus, and the page keys wherever it is.
        let mut way = intent.nudge.x as isize + isize::from(intent.confirm);
        if self.intent.live && !self.busy && !row.disabled {
            let turn = |back, on| isize::from(input.pressed(on)) - isize::from(input.pressed(back));
            let bumpers = turn(Key::PadLeftBumper, Key::PadRightBumper);
            way += turn(Key::PageUp, Key::PageDown)
                + if self.menu.mirrored { -bumpers } else { bumpers };
        }
        let open = match intent.click {
            Some(at) => {
                let along = (at.x - row.rect.min.x) / row.rect.width();
                ((along * count as f32) as isize).min(count - 1)
            }
            None => (before.unwrap_or(0) as isize + way).rem_euclid(count),
        } as usize;

        row.kind = Kind::Tabs(open);
        for (index, (option, name)) in options.enumerate() {
            _ = writeln!(row.value, "{name}");
            if index == open {
                *value = option;
                _ = write!(row.label, "{name}");
            }
        }
        let turned = !row.value.is_empty() && before != Some(open);
        self.play(self.theme.move_sound, turned)
    }

    /// A row of the game's own, which takes the focus and a drag.
    /// [`Menu::draw_with`](super::Menu::draw_with) draws it.
    pub fn widget(&mut self, label: impl Display, height: f32) -> Response {
        let intent = self.add(Kind::Widget(height.max(0.0)), label);
        let focused = self.last_has_focus();
        let menu = &mut *self.menu;
        if intent.click.is_some() {
            menu.mode = Mode::Slide;
        }
        let rect = menu.mirror(menu.on_screen(menu.rows[self.count - 1].rect));
        let dragged = intent.live && menu.mode == Mode::Slide;
        Response {
            focused,
            confirmed: intent.confirm,
            cancelled: intent.back,
            clicked: intent.click.is_some(),
            nudge: intent.nudge * IVec2::new(if menu.mirrored { -1 } else { 1 }, 1),
            drag: dragged.then(|| (menu.pointer.position - rect.min) / rect.size()),
        }
    }

    /// In this tick, no key moves the focus, and a later call of [`back`](Self::back) is false. A
    /// widget calls it while it needs those keys.
    pub fn hold_focus(&mut self) {
        self.busy = true;
    }
}
