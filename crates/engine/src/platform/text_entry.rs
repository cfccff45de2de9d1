//! Input methods and the clipboard, on a desktop.

use super::devices::push_text;
use crate::base::rect::Rect;
use crate::draw::view::View;
use crate::input::{Event, Input, Queue};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, KeyEvent, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey};
use winit::window::Window;

#[derive(Default)]
pub(super) struct TextEntry {
    /// Where the caret is, in pixels, while the game wants text.
    caret: Option<Rect>,
    /// Opened at its first use. On X11 what was copied lasts only as long as this does.
    #[cfg(feature = "clipboard")]
    clipboard: Option<arboard::Clipboard>,
}

impl TextEntry {
    /// An input method swallows keys, so it is on only while there is a caret.
    pub fn follow(&mut self, window: &Window, caret: Option<Rect>, queue: &mut Queue) {
        let before = std::mem::replace(&mut self.caret, caret);
        if before.is_some() != caret.is_some() {
            window.set_ime_allowed(caret.is_some());
            queue.push(Event::Composing(String::new()));
        }
        if before != caret
            && let Some(caret) = caret
        {
            let corner = PhysicalPosition::new(caret.min.x, caret.min.y);
            window.set_ime_cursor_area(corner, PhysicalSize::new(caret.width(), caret.height()));
        }
    }

    /// A desktop's touch screen gets a menu's board of letters.
    pub fn offer_keyboard(&mut self, _: &Window, _: &Input, _: View) {}

    pub fn event(&mut self, event: &WindowEvent, modifiers: ModifiersState, queue: &mut Queue) {
        match event {
            WindowEvent::Ime(Ime::Preedit(text, _)) => queue.push(Event::Composing(text.clone())),
            WindowEvent::Ime(Ime::Commit(text)) => push_text(queue, text),
            WindowEvent::Ime(Ime::Disabled) => queue.push(Event::Composing(String::new())),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if self.caret.is_some() && is_paste(event, modifiers) =>
            {
                push_text(queue, &self.paste());
            }
            _ => {}
        }
    }
}

#[cfg(feature = "clipboard")]
impl TextEntry {
    pub fn copy(&mut self, text: &str) {
        if let Some(Err(why)) = self.clipboard().map(|clipboard| clipboard.set_text(text)) {
            crate::base::error::warn(format_args!("the text was not copied: {why}"));
        }
    }

    /// A clipboard that holds no text gives none.
    fn paste(&mut self) -> String {
        self.clipboard().and_then(|clipboard| clipboard.get_text().ok()).unwrap_or_default()
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            match arboard::Clipboard::new() {
                Ok(clipboard) => self.clipboard = Some(clipboard),
                Err(why) => crate::base::error::warn(format_args!("there is no clipboard: {why}")),
            }
        }
        self.clipboard.as_mut()
    }
}

#[cfg(not(feature = "clipboard"))]
impl TextEntry {
    pub fn copy(&mut self, _: &str) {}

    fn paste(&mut self) -> String {
        String::new()
    }
}

/// Ctrl or Command with V, or Shift with Insert.
fn is_paste(event: &KeyEvent, modifiers: ModifiersState) -> bool {
    let shortcut = (modifiers.control_key() || modifiers.super_key()) && !modifiers.alt_key();
    let pastes = match &event.logical_key {
        Key::Character(letter) if letter.is_ascii() => shortcut && letter.eq_ignore_ascii_case("v"),
        // On a keyboard of another alphabet, it is the key that is V on a US one.
        Key::Character(_) => shortcut && event.physical_key == KeyCode::KeyV,
        Key::Named(NamedKey::Insert) => modifiers.shift_key(),
        _ => false,
    };
    pastes && event.state.is_pressed()
}
