//! Rows that are the same in every game.

use super::ui::rewrite;
use super::{Kind, Ui};
use crate::input::language::NOT_SAVING;
use crate::saves::{NAME_KEY, NO_NAME};
use crate::{Quality, Scores};
use std::fmt::Display;

const NAME_LENGTH: usize = 12;
/// The refresh rates of common displays, and half of the commonest.
const FRAME_CAPS: [u32; 5] = [30, 60, 120, 144, 240];

impl Ui<'_> {
    /// The rows for [`Context::settings`](crate::Context::settings): three volumes, fullscreen,
    /// reduced motion and quality. The engine applies and saves them.
    pub fn settings(&mut self) {
        let mut settings = self.cx.settings;
        let language = self.cx.language();
        self.volume(language.get("Volume"), &mut settings.volume);
        self.volume(language.get("Music"), &mut settings.music);
        self.volume(language.get("Effects"), &mut settings.effects);
        self.toggle(language.get("Fullscreen"), &mut settings.fullscreen);
        self.toggle(language.get("Reduced motion"), &mut settings.reduced_motion);
        let options =
            [(None, "Automatic"), (Some(Quality::Low), "Low"), (Some(Quality::High), "High")];
        let options = options.map(|(quality, name)| (quality, language.get(name)));
        self.choice(language.get("Quality"), &mut settings.quality, options);
        self.cx.settings = settings;
        self.warn_if_unsaved();
    }

    /// Rows for [`Settings::vsync`](crate::Settings::vsync) and
    /// [`Settings::frame_cap`](crate::Settings::frame_cap). The engine applies and saves them.
    pub fn display_settings(&mut self) {
        let mut settings = self.cx.settings;
        let language = self.cx.language();
        self.toggle(language.get("Vsync"), &mut settings.vsync);

        // The game's own cap, or one written into the saves, need not be a common one.
        let mut caps = FRAME_CAPS.to_vec();
        caps.extend(self.cx.config.window_config.frame_cap.into_iter().chain(settings.frame_cap));
        caps.sort_unstable();
        caps.dedup();
        let none = (None, language.get("No cap").to_owned());
        let options = caps.iter().map(|&cap| (Some(cap), cap.to_string())).chain([none]);
        self.choice(language.get("Frame cap"), &mut settings.frame_cap, options);
        self.cx.settings = settings;
    }

    /// A [`binding`](Self::binding) row for each label and action, and a button that gives every
    /// action its first keys back. It asks before it drops any that the player chose.
    #[track_caller]
    pub fn bindings(&mut self, actions: &[(&str, &str)]) {
        for (label, action) in actions {
            self.binding(label, action);
        }
        let language = self.cx.language();
        let pressed = self.button(language.get("Reset controls"));
        let changed = self.cx.input.of(self.menu.player).has_rebound();
        let asks = changed && !self.cx.input.first_release;
        let confirmed = self.confirm(pressed && asks, language.get("Reset all controls?"));
        if confirmed || (pressed && !asks) {
            match self.menu.player {
                Some(player) => self.cx.reset_player_bindings(player),
                None => self.cx.reset_bindings(),
            }
        }
        self.warn_if_unsaved();
    }

    /// Asks for a name, starting from the last one entered, and adds `value` to `scores` under it.
    /// Gives its row in the tick in which it does; the game then leaves this page. Should the
    /// game end first, the score is [reserved](Scores::reserve).
    ///
    /// A value that is not good enough gets only a button to go on, and then the row after the last.
    pub fn enter_score(&mut self, scores: &mut Scores, value: impl Into<i64>) -> Option<usize> {
        let value = value.into();
        let language = self.cx.language();
        if let Some(refreshed) = scores.refreshed(&self.cx.saves) {
            *scores = refreshed;
        }
        if scores.rank(value).is_none() {
            return self.button(language.get("Continue")).then_some(scores.entries().len());
        }
        self.warn_if_unsaved();
        // There is no name yet only in the first tick of the page.
        if self.menu.name.is_none() {
            scores.reserve(&mut self.cx.saves, value);
            self.menu.has_reserved = true;
        }
        let mut name =
            self.menu.name.take().or_else(|| self.cx.saves.get(NAME_KEY)).unwrap_or_default();
        let done = self.text_field(language.get("Name"), &mut name, NAME_LENGTH);
        let done = self.button(language.get("Save")) || done;
        let name = self.menu.name.insert(name).trim();
        if !done {
            return None;
        }
        self.menu.has_reserved = false;
        self.cx.saves.set(NAME_KEY, name);
        scores.add(&mut self.cx.saves, if name.is_empty() { NO_NAME } else { name }, value)
    }

    /// A table of scores, with one row `marked` if any. `format` writes a value: `|points| points`
    /// leaves it as it is.
    pub fn scores<D: Display>(
        &mut self,
        scores: &Scores,
        marked: Option<usize>,
        format: impl Fn(i64) -> D,
    ) {
        let language = self.cx.language();
        self.warn_if_unsaved();
        let refreshed = scores.refreshed(&self.cx.saves);
        let scores = refreshed.as_ref().unwrap_or(scores);
        if scores.entries().is_empty() {
            self.label(language.get("No scores yet"));
        }
        for (rank, score) in scores.entries().iter().enumerate() {
            let name = if score.name == NO_NAME { language.get(NO_NAME) } else { &score.name };
            // Unicode's unseen right-to-left and left-to-right marks keep the rank on the menu's
            // side, whichever way the name is read.
            let mark = match (self.menu.mirrored, crate::text::is_right_to_left(name)) {
                (true, _) => "\u{200f}",
                (false, true) => "\u{200e}",
                (false, false) => "",
            };
            // A figure space is as wide as a digit.
            let label = format_args!("{mark}{:\u{2007}>2}   {mark}{name}", rank + 1);
            self.add(Kind::Value { marked: marked == Some(rank) }, label);
            self.show(format(score.value));
        }
    }

    fn warn_if_unsaved(&mut self) {
        if self.cx.saves.error().is_some() {
            rewrite(&mut self.menu.warning, self.cx.input.language.get(NOT_SAVING));
        }
    }

    fn volume(&mut self, label: &str, volume: &mut f32) {
        self.slider(label, volume, 0.0..=1.0, 0.05);
        self.show_percent(*volume * 100.0);
    }
}
