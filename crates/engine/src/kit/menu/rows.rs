//! The kinds of row, and how each answers the player.

use super::letters::Letters;
use super::ui::Intent;
use super::{Kind, Mode, Ui};
use crate::kit::ui_actions::REPEAT;
use crate::{Device, Key};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// How long a binding row waits. A pad has no key to spare for giving up.
const LISTEN_SECONDS: f32 = 5.0;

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

impl Intent {
    fn chosen(self) -> bool {
        self.confirm || self.click.is_some()
    }
}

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
        self.show(format_args!("{:.0}%", (done * 100.0).floor()));
    }

    /// A button. True in the tick in which it is pressed.
    pub fn button(&mut self, label: impl Display) -> bool {
        let pressed = self.add(Kind::Button, label).chosen();
        self.play(self.theme.confirm_sound, pressed)
    }

    /// A switch.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let intent = self.add(Kind::Toggle(*on), label);
        let flipped = intent.chosen() || intent.nudge.x == if *on { -1 } else { 1 };
        *on ^= flipped;
        self.set_last_kind(Kind::Toggle(*on));
        self.play(self.theme.confirm_sound, flipped)
    }

    /// A number that moves through `range` by `step`.
    pub fn slider<T: Number>(
        &mut self,
        label: impl Display,
        value: &mut T,
        range: RangeInclusive<T>,
        step: T,
    ) -> bool {
        let intent = self.add(Kind::Slider(0.0), label);
        let [low, high, step, before] = [*range.start(), *range.end(), step, *value].map(T::widen);
        let (menu, input) = (&mut *self.menu, &self.cx.input);
        let track = menu.focused_row().map(|row| menu.track(row.rect)).unwrap_or_default();
        if intent.click.is_some_and(|at| (at.x - track.center().x).abs() < menu.grip(track)) {
            menu.mode = Mode::Slide;
        }
        let wanted = if intent.live && menu.mode == Mode::Slide {
            let along = (input.pointer().x - menu.on_screen(track).min.x) / track.size().x;
            Some(low + (high - low) * f64::from(along))
        } else {
            (intent.nudge.x != 0).then(|| before + step * f64::from(intent.nudge.x))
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
                let control = self.menu.control(row.rect);
                let left = control.min.x - self.theme.size..control.center().x - self.theme.size;
                if left.contains(&at.x) { -1 } else { 1 }
            }
            _ if intent.confirm => 1,
            _ => intent.nudge.x as isize,
        };
        let count = options.clone().count().max(1) as isize;
        let before = options.clone().position(|(option, _)| option == *value);
        let after = before.map(|index| (index as isize + way).rem_euclid(count) as usize);
        let after = after.or((way != 0).then_some(0));
        let Some((option, name)) = after.and_then(|index| options.nth(index)) else { return false };
        *value = option;
        self.show(name);
        self.play(self.theme.move_sound, after != before)
    }

    /// A line of up to `limit` characters. It takes typing while it has the focus, and a pad or a
    /// click opens a board of letters. True in the tick in which the player says that it is done.
    pub fn text_field(&mut self, label: impl Display, text: &mut String, limit: usize) -> bool {
        let intent = self.add(Kind::Field, label);
        let (mut done, mut moved) = (false, false);
        if intent.live {
            let (menu, input) = (&mut *self.menu, &self.cx.input);
            let length = text.len();
            if [Key::Backspace, Key::PadX]
                .iter()
                .any(|&key| input.repeated(key, REPEAT.0, REPEAT.1))
            {
                text.pop();
            }
            input.text().chars().for_each(|character| append(text, character, limit));
            let by_pad = input.pressed(Key::PadA);
            done = intent.confirm && !by_pad && !input.pressed(Key::Space);
            if let Mode::OnScreenKeyboard(before) = menu.mode {
                let mut letters = before;
                let board = menu.focused_row().map(|row| menu.on_screen(menu.board(row.rect)));
                let pointed = letters.steer(input, intent.nudge, board.unwrap_or_default());
                done |= input.pressed(Key::PadStart);
                done |= (by_pad || pointed) && letters.press(text, limit);
                let leaves = done || intent.back || input.pressed(Key::MouseLeft) && !pointed;
                menu.mode = if leaves { Mode::Browse } else { Mode::OnScreenKeyboard(letters) };
                moved = letters != before;
            } else if by_pad || intent.click.is_some() {
                (menu.mode, moved) = (Mode::OnScreenKeyboard(Letters::default()), true);
            }
            moved |= text.len() != length;
        }
        self.show(&text);
        self.play(self.theme.move_sound, moved && !done);
        self.play(self.theme.confirm_sound, done)
    }

    /// The keys of an action. When chosen it waits five seconds for a key or a button, which it
    /// binds and saves. Esc leaves the action as it was.
    #[track_caller]
    pub fn binding(&mut self, label: impl Display, action: &str) -> bool {
        let intent = self.add(Kind::Binding([None; 2]), label);
        let mut pressed = None;
        if let (true, Mode::Listen(left)) = (intent.live, self.menu.mode) {
            let (input, left) = (&self.cx.input, left - self.cx.dt);
            pressed = input.any_pressed();
            let waits = pressed.is_none() && left > 0.0 && !input.interrupted();
            self.menu.mode = if waits { Mode::Listen(left) } else { Mode::Browse };
            self.menu.armed = false;
        } else if self.play(self.theme.move_sound, intent.chosen()) {
            self.menu.mode = Mode::Listen(LISTEN_SECONDS);
        }
        let bound = pressed.filter(|&key| key != Key::Escape);
        if let Some(key) = bound {
            self.cx.rebind(action, key);
        }
        let keys = self.cx.input.actions.keys(action);
        let first = |pad| keys.iter().copied().find(|key| (key.device() == Device::Pad) == pad);
        self.set_last_kind(Kind::Binding([false, true].map(first)));
        self.play(self.theme.confirm_sound, bound.is_some())
    }
}

/// The nearest value that a slider can have.
fn snap(wanted: f64, low: f64, high: f64, step: f64) -> f64 {
    // An `f32` step of 0.05 is a little off, and 18 of them would not make 0.9.
    let even = (high - low) / ((high - low) / step).round();
    let step = if (even / step - 1.0).abs() < 1e-7 { even } else { step };
    let snapped = if step > 0.0 { low + ((wanted - low) / step).round() * step } else { wanted };
    if wanted >= high { high } else { snapped.min(high).max(low) }
}

/// Types a character, unless the text is full or would start with a space.
pub(super) fn append(text: &mut String, character: char, limit: usize) {
    if text.chars().count() < limit && !(text.is_empty() && character == ' ') {
        text.push(character);
    }
}
