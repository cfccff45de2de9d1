//! The kinds of row, and how each answers the player.

use super::{Kind, Mode, Ui};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// What a slider can hold: `f32`, `f64` and the integers up to 64 bits.
pub trait Number: Copy {
    #[doc(hidden)]
    fn widen(self) -> f64;
    #[doc(hidden)]
    fn narrow(wide: f64) -> Self;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            fn widen(self) -> f64 {
                self as f64
            }

            fn narrow(wide: f64) -> Self {
                wide as Self
            }
        }
    )*};
}
numbers!(f32 f64 u8 u16 u32 u64 usize i8 i16 i32 i64);

impl Ui<'_> {
    /// Centred text, which wraps.
    pub fn label(&mut self, text: impl Display) {
        self.add(Kind::Label, text);
    }

    /// A name on the left and a value on the right, to be read only.
    pub fn value(&mut self, label: impl Display, value: impl Display) {
        self.add(Kind::Value { marked: false }, label);
        self.show(value);
    }

    /// A gap, or room for the game to draw in: [`Menu::rows`](super::Menu::rows) says where.
    pub fn space(&mut self, height: f32) {
        self.add(Kind::Space(height.max(0.0)), "");
    }

    /// A bar that is filled from 0 to 1.
    pub fn progress(&mut self, label: impl Display, done: f32) {
        let done = if done > 0.0 { done.min(1.0) } else { 0.0 };
        self.add(Kind::Progress(done), label);
        self.show_percent((done * 100.0).floor());
    }

    /// A button. True in the tick in which it is pressed.
    pub fn button(&mut self, label: impl Display) -> bool {
        let pressed = self.add(Kind::Button, label).chosen();
        self.play(self.theme.confirm_sound, pressed)
    }

    /// A switch.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let intent = self.add(Kind::Toggle(*on), label);
        // Beside other rows, left and right move the focus.
        let alone = self.columns == 1;
        let other_side = if *on { -1 } else { 1 };
        let flipped = intent.chosen() || (alone && intent.nudge.x == other_side);
        if flipped {
            *on = !*on;
        }
        self.set_last_kind(Kind::Toggle(*on));
        self.play(self.theme.confirm_sound, flipped)
    }

    /// A number that moves through `range` by `step`. The player can reach both ends, so the range
    /// is written `low..=high`.
    pub fn slider<T: Number>(
        &mut self,
        label: impl Display,
        value: &mut T,
        range: RangeInclusive<T>,
        step: T,
    ) -> bool {
        let intent = self.add(Kind::Slider(0.0), label);
        let [low, high, step, before] = [*range.start(), *range.end(), step, *value].map(T::widen);

        // A click on the track takes hold of the knob. It then follows the pointer, or else the
        // arrows.
        let menu = &mut *self.menu;
        let track = menu.focused_row().map(|row| menu.track(row.rect)).unwrap_or_default();
        if intent.click.is_some_and(|at| (at.x - track.center().x).abs() < menu.grip(track)) {
            menu.mode = Mode::Slide;
        }
        let wanted = if intent.live && menu.mode == Mode::Slide {
            let along = (menu.mirror_point(menu.pointer.position).x - menu.on_screen(track).min.x)
                / track.size().x;
            Some(low + (high - low) * f64::from(along))
        } else if intent.nudge.x != 0 {
            Some(before + step * f64::from(intent.nudge.x))
        } else {
            None
        };
        if let Some(wanted) = wanted {
            *value = T::narrow(snap(wanted, low, high, step));
        }

        let now = value.widen();
        let filled = if high > low { ((now - low) / (high - low)).clamp(0.0, 1.0) } else { 1.0 };
        self.set_last_kind(Kind::Slider(filled as f32));
        // Adding zero turns -0 into 0.
        self.show((now * 1000.0).round() / 1000.0 + 0.0);
        self.play(self.theme.move_sound, wanted.is_some() && now != before)
    }

    /// One of several `options`, each a value and its name: an array of pairs, or
    /// `names.iter().enumerate()`.
    pub fn choice<T: PartialEq>(
        &mut self,
        label: impl Display,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl Display), IntoIter: Clone>,
    ) -> bool {
        let intent = self.add(Kind::Choice, label);
        let mut options = options.into_iter();
        let way = match (intent.click, self.menu.focused_row()) {
            (Some(at), Some(row)) => {
                // A click on the left arrow goes back, and one anywhere else goes on.
                let control = self.menu.control(row.rect);
                let left = control.min.x - self.theme.size..control.center().x - self.theme.size;
                if left.contains(&at.x) { -1 } else { 1 }
            }
            _ if intent.confirm => 1,
            _ => intent.nudge.x as isize,
        };
        let count = options.clone().count().max(1) as isize;
        let before = options.clone().position(|(option, _)| option == *value);
        let after = match before {
            Some(index) => Some((index as isize + way).rem_euclid(count) as usize),
            // A value that is none of the options stays until the player changes it.
            None if way != 0 => Some(0),
            None => None,
        };
        let Some((option, name)) = after.and_then(|index| options.nth(index)) else { return false };
        *value = option;
        self.show(name);
        self.play(self.theme.move_sound, after != before)
    }

    pub(super) fn show_percent(&mut self, percent: f32) {
        let language = self.cx.language();
        self.show(language.fill("{number}%", [("number", &format_args!("{percent:.0}"))]));
    }
}

/// The nearest value that a slider can have.
fn snap(wanted: f64, low: f64, high: f64, step: f64) -> f64 {
    // An `f32` step of 0.05 is a little off, and 18 of them would not make 0.9. So a step that
    // divides the range evenly, to within an `f32`'s precision, is replaced by the exact one.
    let even = (high - low) / ((high - low) / step).round();
    let step = if (even / step - 1.0).abs() < 1e-7 { even } else { step };
    let snapped = if step > 0.0 { low + ((wanted - low) / step).round() * step } else { wanted };
    if wanted >= high { high } else { snapped.min(high).max(low) }
}
