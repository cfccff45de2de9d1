//! A question over the page, which has all the input until it is answered.

use super::layout::PADDING;
use super::ui::{Intent, rewrite};
use super::{Theme, Ui};
use crate::{Assets, Key, Rect};
use glam::{IVec2, Vec2, vec2};
use std::fmt::Display;

/// The width of its panel, in ems.
const WIDTH: f32 = 17.0;
const YES: usize = 0;
const NO: usize = 1;

/// Which call of [`Ui::confirm`] asks: how many such calls and how many rows come before it.
pub(super) type Question = (usize, usize);

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Dialog {
    question: Question,
    pub panel: Rect,
    pub text: (String, Rect),
    pub answers: [(String, Rect); 2],
    pub focus: usize,
}

impl Dialog {
    pub fn rows(&self) -> impl Iterator<Item = (&str, Rect)> {
        [&self.text].into_iter().chain(&self.answers).map(|(label, rect)| (&**label, *rect))
    }

    pub fn focused(&self) -> &str {
        &self.answers[self.focus].0
    }

    pub fn lay_out(
        &mut self,
        assets: &Assets,
        look: Theme,
        row_height: f32,
        center: Vec2,
        view: Rect,
    ) {
        let em = look.size;
        let width = (WIDTH * em).min(view.width() - em) - 2.0 * PADDING * em;
        let text_height = assets.measure(&self.text.0, look.font, em, Some(width)).y + 1.4 * em;
        let size = vec2(width, text_height + row_height);
        // Over a panel at the edge of the view, it moves in to be seen whole.
        let margin = size / 2.0 + PADDING * em;
        let inner = Rect::centered(center.min(view.max - margin).max(view.min + margin), size);
        self.panel = inner.grow(PADDING * em);
        self.text.1 = Rect::at(inner.min, vec2(width, text_height));
        for (index, (_, rect)) in self.answers.iter_mut().enumerate() {
            let corner = inner.min + vec2(index as f32 * width / 2.0, text_height);
            *rect = Rect::at(corner, vec2(width / 2.0, row_height));
        }
    }
}

impl Ui<'_> {
    /// Puts `question` to the player if `ask` is true, and is true in the tick in which the answer
    /// is yes. Call it in every tick of the page, as a row is.
    ///
    /// ```
    /// # fn f(ui: &mut engine::Ui) {
    /// let pressed = ui.button("Quit");
    /// if ui.confirm(pressed, "Quit without saving?") {
    ///     ui.cx.quit();
    /// }
    /// # }
    /// ```
    pub fn confirm(&mut self, ask: bool, question: impl Display) -> bool {
        let this = (self.questions, self.count);
        self.questions += 1;
        if self.confirmed == Some(this) {
            return true;
        }
        if ask && self.menu.dialog.is_none() {
            let answers = ["Yes", "No"]
                .map(|word| (self.cx.input.language.get(word).into(), Rect::default()));
            // The focus starts on "No", so that one press too many loses nothing.
            self.menu.dialog =
                Some(Dialog { question: this, answers, focus: NO, ..Dialog::default() });
            self.menu.changed_under_pointer = true;
        }
        if let Some(dialog) = self.menu.dialog.as_mut().filter(|dialog| dialog.question == this) {
            rewrite(&mut dialog.text.0, question);
            self.dialog_declared = true;
        }
        false
    }

    /// Gives this tick's input to the dialogue, and leaves none for the rows.
    pub(super) fn answer_dialog(&mut self) {
        let intent = std::mem::take(&mut self.intent);
        self.busy = true;
        let input = self.cx.input.of(self.menu.player);
        let pointer = self.menu.mirror_point(self.menu.pointer.position);
        let Some(dialog) = &mut self.menu.dialog else { return };
        let Intent { live: true, nudge, confirm, back, pressed, .. } = intent else { return };

        // The keys and the pointer move the focus.
        let before = dialog.focus;
        if nudge.x != 0 {
            dialog.focus = if nudge.x < 0 { YES } else { NO };
        } else if nudge != IVec2::ZERO || input.pressed(Key::Tab) {
            dialog.focus = if before == YES { NO } else { YES };
        }
        let pointed = dialog.answers.iter().position(|(_, rect)| rect.contains(pointer));
        if pressed || self.menu.pointer.moved {
            dialog.focus = pointed.unwrap_or(dialog.focus);
        }

        // Either answer closes it, and so does going back.
        let moved = dialog.focus != before;
        let chosen = confirm || (pressed && pointed.is_some());
        if chosen && !back && dialog.focus == YES {
            self.confirmed = Some(dialog.question);
        }
        if chosen || back {
            self.menu.dialog = None;
            self.menu.changed_under_pointer = true;
            self.menu.armed = false;
        }
        self.play(self.theme.move_sound, !chosen && (moved || back));
        self.play(self.theme.confirm_sound, chosen);
    }
}
