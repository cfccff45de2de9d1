//! The window's events as ours.

use super::keys;
use crate::draw::view::View;
use crate::input::{Event, Key, Queue, one_line};
use glam::{Vec2, vec2};
use winit::event::{KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, ModifiersState, PhysicalKey};

/// What a touchpad scrolls for one line of a wheel.
const PIXELS_A_LINE: f32 = 40.0;

#[derive(Default)]
pub(super) struct Devices {
    pub modifiers: ModifiersState,
    /// While the pointer is locked, only its raw motion counts.
    pub locked: bool,
    /// In pixels, so that it can be mapped again when the view changes under it.
    pointer: Option<Vec2>,
    finger: Option<u64>,
}

pub(super) fn key_of(event: &KeyEvent) -> Option<Key> {
    match event.physical_key {
        PhysicalKey::Code(code) => keys::from_keyboard(code),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// Types what was pasted or composed, as one line.
pub(super) fn push_text(queue: &mut Queue, text: &str) {
    for character in one_line(text) {
        queue.push(Event::Text(character));
    }
}

impl Devices {
    pub fn translate(&mut self, event: WindowEvent, view: View, queue: &mut Queue) {
        let button = |key, down| Event::Key { player: 0, key, down };
        match event {
            // A key that was already down when the focus came is no press.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key(&event, queue)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } if !self.locked => {
                self.pointer = Some(vec2(position.x as f32, position.y as f32));
                self.point(view, queue);
            }
            WindowEvent::MouseInput { state, button: which, .. } => {
                queue.push(Event::Finger(false));
                keys::from_mouse(which)
                    .into_iter()
                    .for_each(|key| queue.push(button(key, state.is_pressed())));
            }
            WindowEvent::MouseWheel { delta, .. } => queue.push(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(by) => vec2(by.x as f32, by.y as f32) / PIXELS_A_LINE,
            })),
            WindowEvent::Touch(touch) if self.finger.is_none_or(|finger| finger == touch.id) => {
                let down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                self.finger = down.then_some(touch.id);
                queue.push(Event::Finger(true));
                self.pointer = Some(vec2(touch.location.x as f32, touch.location.y as f32));
                self.point(view, queue);
                queue.push(button(Key::MouseLeft, down));
            }
            WindowEvent::Focused(focused) => queue.push(Event::Focus(focused)),
            WindowEvent::DroppedFile(path) => {
                queue.push(Event::Dropped(path.to_string_lossy().into()))
            }
            _ => {}
        }
    }

    pub fn point(&self, view: View, queue: &mut Queue) {
        if let Some(pixel) = self.pointer {
            queue.push(Event::Pointer(view.to_logical(pixel)));
        }
    }

    fn key(&self, event: &KeyEvent, queue: &mut Queue) {
        let down = event.state.is_pressed();
        if let Some(key) = key_of(event).filter(|_| !event.repeat) {
            if down
                && key.follows_layout()
                && self.modifiers.is_empty()
                && let keyboard::Key::Character(printed) = &event.logical_key
                && let Ok(label) = printed.to_uppercase().parse()
            {
                queue.push(Event::Label(key, label));
            }
            queue.push(Event::Key { player: 0, key, down });
        }
        // Windows reports AltGr as Ctrl with Alt.
        let shortcut =
            self.modifiers.super_key() || self.modifiers.control_key() && !self.modifiers.alt_key();
        for character in
            event.text.iter().filter(|_| down && !shortcut).flat_map(|text| text.chars())
        {
            if !character.is_control() {
                queue.push(Event::Text(character));
            }
        }
    }
}
