//! Rows that are the same in every game.

use super::{Kind, Ui};
use crate::{Quality, Scores};
use std::fmt::Display;

/// Where the last name that was entered is saved.
const NAME_KEY: &str = "player.name";
const NAME_LENGTH: usize = 12;

impl Ui<'_> {
    /// The rows for [`Context::settings`](crate::Context::settings): three volumes, fullscreen,
    /// reduced motion and quality. The engine applies and saves them.
    pub fn settings(&mut self) {
        let mut settings = self.cx.settings;
        self.volume("Volume", &mut settings.volume);
        self.volume("Music", &mut settings.music);
        self.volume("Effects", &mut settings.effects);
        self.toggle("Fullscreen", &mut settings.fullscreen);
        self.toggle("Reduced motion", &mut settings.reduced_motion);
        let options =
            [(None, "Automatic"), (Some(Quality::Low), "Low"), (Some(Quality::High), "High")];
        self.choice("Quality", &mut settings.quality, options);
        self.cx.settings = settings;
    }

    /// A [`binding`](Self::binding) row for each label and action, and a button that gives every
    /// action its first keys back.
    #[track_caller]
    pub fn bindings(&mut self, actions: &[(&str, &str)]) {
        for (label, action) in actions {
            self.binding(label, action);
        }
        if self.button("Reset controls") {
            self.cx.reset_bindings();
        }
    }

    /// Asks for a name, starting from the last one entered, and adds `value` to `scores` under it.
    /// Gives its row in the tick in which it does; the game then leaves this page.
    ///
    /// A value that is not good enough gets only a button to go on, and then the row after the last.
    pub fn enter_score(&mut self, scores: &mut Scores, value: impl Into<i64>) -> Option<usize> {
        let value = value.into();
        if scores.rank(value).is_none() {
            return self.button("Continue").then_some(scores.entries().len());
        }
        let mut name =
            self.menu.name.take().or_else(|| self.cx.saves.get(NAME_KEY)).unwrap_or_default();
        let done = self.text_field("Name", &mut name, NAME_LENGTH) | self.button("Save");
        let name = self.menu.name.insert(name).trim();
        if !done {
            return None;
        }
        self.cx.saves.set(NAME_KEY, name);
        scores.add(&mut self.cx.saves, if name.is_empty() { "Player" } else { name }, value)
    }

    /// A table of scores, with one row `marked` if any. `format` writes a value: `|points| points`
    /// leaves it as it is.
    pub fn scores<D: Display>(
        &mut self,
        scores: &Scores,
        marked: Option<usize>,
        format: impl Fn(i64) -> D,
    ) {
        if scores.entries().is_empty() {
            self.label("No scores yet");
        }
        for (rank, score) in scores.entries().iter().enumerate() {
            // A figure space is as wide as a digit.
            let label = format_args!("{:\u{2007}>2}   {}", rank + 1, score.name);
            self.add(Kind::Value { marked: marked == Some(rank) }, label);
            self.show(format(score.value));
        }
    }

    fn volume(&mut self, label: &str, volume: &mut f32) {
        self.slider(label, volume, 0.0..=1.0, 0.05);
        self.show(format_args!("{:.0}%", *volume * 100.0));
    }
}
