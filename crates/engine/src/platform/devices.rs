//! Turns winit's events of the keyboard, the mouse and the touch screen into ours.

use super::keys;
use crate::draw::view::{Display, View};
use crate::input::{self, Event, FINGERS, Key, Queue, one_line};
use glam::{Vec2, vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};
use winit::window::Window;

const BROWSER: bool = cfg!(target_arch = "wasm32");
/// What is scrolled for one line of a wheel, in points. A browser reports a notch as 100 to 120,
/// and elsewhere only a touchpad scrolls by distance.
const POINTS_A_LINE: f32 = if BROWSER { 100.0 } else { 40.0 };

pub(super) struct Devices {
    pub modifiers: ModifiersState,
    /// While the pointer is locked, only its raw motion counts.
    pub locked: bool,
    /// Where the mouse is, as winit gave it, so that it can be mapped again when the view changes.
    mouse: Option<PhysicalPosition<f64>>,
    /// Whether a finger has been the pointer since.
    touched: bool,
    /// winit's name for the finger in each slot.
    fingers: [Option<u64>; FINGERS],
    /// winit's pixels in a point, and those of the picture in one of winit's. The two kinds differ
    /// when a window is larger than a texture can be.
    scale_factor: f32,
    stretch: Vec2,
    #[cfg(target_arch = "wasm32")]
    page: Option<super::page_screen::PageScreen>,
}

pub(super) fn key_of(event: &KeyEvent) -> Option<Key> {
    match (event.physical_key, &event.logical_key) {
        (PhysicalKey::Code(code), _) => keys::from_keyboard(code),
        // The keys of a phone's keyboard have no place.
        (_, keyboard::Key::Named(NamedKey::Enter)) => Some(Key::Enter),
        (_, keyboard::Key::Named(NamedKey::Backspace)) => Some(Key::Backspace),
        _ => None,
    }
}

/// What the layout prints on a key. winit does not count AltGr among the modifiers, so where it can,
/// it is asked for the key without them.
#[cfg(not(target_arch = "wasm32"))]
fn printed_on(event: &KeyEvent) -> keyboard::Key {
    winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(
        event,
    )
}

#[cfg(target_arch = "wasm32")]
fn printed_on(event: &KeyEvent) -> keyboard::Key {
    event.logical_key.clone()
}

/// Types what was pasted or composed, as one line.
pub(super) fn push_text(queue: &mut Queue, text: &str) {
    for character in one_line(text) {
        queue.push(Event::Text(character));
    }
}

impl Devices {
    pub fn new(_queue: &mut Queue) -> Self {
        #[cfg(target_arch = "wasm32")]
        _queue.push(Event::Finger(super::page_screen::is_touch_screen()));
        Self {
            modifiers: ModifiersState::default(),
            locked: false,
            mouse: None,
            touched: false,
            fingers: [None; FINGERS],
            scale_factor: 1.0,
            stretch: Vec2::ONE,
            #[cfg(target_arch = "wasm32")]
            page: super::page_screen::PageScreen::new(),
        }
    }

    /// The window's size in the pixels in which winit gives places.
    ///
    /// In a page, winit has the size from a resize observer, and works out places from the pixel
    /// ratio. A browser that emulates a phone changes the ratio alone, and the two then disagree.
    pub fn true_size(&self, _window: &Window, reported: PhysicalSize<u32>) -> PhysicalSize<u32> {
        #[cfg(target_arch = "wasm32")]
        if let Some(page) = &self.page {
            let size = page.measure().0 * _window.scale_factor() as f32;
            // Where they agree, only the observer knows how the browser has rounded.
            if !size.abs_diff_eq(vec2(reported.width as f32, reported.height as f32), 2.0) {
                return PhysicalSize::new(size.x.round() as u32, size.y.round() as u32);
            }
        }
        reported
    }

    /// Tells the game of the screen, for a window of this size. Then the mouse is somewhere else.
    pub fn resized(&mut self, window: &Window, size: Vec2, view: View, queue: &mut Queue) {
        self.scale_factor = window.scale_factor() as f32;
        self.stretch = view.pixels.as_vec2() / size;
        self.report_screen(view, queue);
        if !self.touched {
            self.point(view, queue);
        }
    }

    /// Call it in each frame, since a page's safe area changes with no event.
    pub fn report_screen(&self, view: View, queue: &mut Queue) {
        // A finger that comes down puts a phone's keyboard away. What it is on must not move yet.
        if self.has_fingers() && BROWSER {
            return;
        }
        let ratio = self.scale_factor * self.stretch;
        let display = Display::plain(ratio.max_element());
        #[cfg(target_arch = "wasm32")]
        let display = self.page.as_ref().map_or(display, |page| {
            let points = page.measure().1;
            let safe = crate::Rect { min: points.min * ratio, max: points.max * ratio };
            Display { safe, has_keyboard: true, ..display }
        });
        queue.push(Event::Screen(view.screen(display)));
    }

    pub fn translate(&mut self, event: WindowEvent, view: View, queue: &mut Queue) {
        match event {
            // A key that was already down when the focus came is no press.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key(&event, queue)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // X11 moves the mouse along with the first finger.
            WindowEvent::CursorMoved { position, .. } if !self.locked && !self.has_fingers() => {
                self.mouse = Some(position);
                self.point(view, queue);
            }
            WindowEvent::CursorLeft { .. } if !self.locked && !self.has_fingers() => {
                self.mouse = None;
                queue.push(Event::PointerLeft);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.point(view, queue);
                if let Some(key) = keys::from_mouse(button) {
                    queue.push(Event::Key { player: 0, key, down: state.is_pressed() });
                }
            }
            WindowEvent::MouseWheel { delta, .. } => queue.push(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(by) => {
                    vec2(by.x as f32, by.y as f32) / (self.scale_factor * POINTS_A_LINE)
                }
            })),
            WindowEvent::Touch(touch) => self.touch(touch, view, queue),
            WindowEvent::Focused(focused) => {
                if !focused {
                    self.fingers = [None; FINGERS];
                }
                queue.push(Event::Focus(focused));
            }
            WindowEvent::DroppedFile(path) => {
                queue.push(Event::Dropped(path.to_string_lossy().into()))
            }
            _ => {}
        }
    }

    fn point(&mut self, view: View, queue: &mut Queue) {
        if let Some(position) = self.mouse {
            self.touched = false;
            queue.push(Event::Pointer(self.to_logical(position, view)));
        }
    }

    fn to_logical(&self, position: PhysicalPosition<f64>, view: View) -> Vec2 {
        view.to_logical(vec2(position.x as f32, position.y as f32) * self.stretch)
    }

    fn has_fingers(&self) -> bool {
        self.fingers.iter().any(Option::is_some)
    }

    /// An eleventh finger finds no slot, and is left out.
    fn touch(&mut self, touch: Touch, view: View, queue: &mut Queue) {
        let slot_of = |id| self.fingers.iter().position(|&finger| finger == id);
        let free = if touch.phase == TouchPhase::Started { slot_of(None) } else { None };
        let Some(slot) = slot_of(Some(touch.id)).or(free) else { return };
        let (phase, stays) = match touch.phase {
            TouchPhase::Started => (input::TouchPhase::Down, true),
            TouchPhase::Moved => (input::TouchPhase::Move, true),
            TouchPhase::Ended => (input::TouchPhase::Up, false),
            TouchPhase::Cancelled => (input::TouchPhase::Cancel, false),
        };
        self.fingers[slot] = stays.then_some(touch.id);
        self.touched = true;
        let position = self.to_logical(touch.location, view);
        queue.push(Event::Touch { finger: slot as u8, phase, position });
    }

    /// One key event can give three of ours: what is printed on the key, its press, and its text.
    fn key(&self, event: &KeyEvent, queue: &mut Queue) {
        let down = event.state.is_pressed();
        if let Some(key) = key_of(event)
            && !event.repeat
        {
            if down
                && key.follows_layout()
                && self.modifiers.is_empty()
                // A browser tells only what was typed, which AltGr changes.
                && !(BROWSER && queue.is_held(Key::AltRight))
                && let keyboard::Key::Character(printed) = printed_on(event)
                && let Ok(label) = printed.to_uppercase().parse()
            {
                queue.push(Event::Label(key, label));
            }
            queue.push(Event::Key { player: 0, key, down });
            // A browser on a Mac tells of no key but a modifier that comes up while Command is down.
            if BROWSER && !down && matches!(key, Key::SuperLeft | Key::SuperRight) {
                queue.release_keys(|key| !(Key::ShiftLeft..=Key::SuperRight).contains(&key));
            }
        }
        // Windows reports AltGr as Ctrl with Alt.
        let shortcut = self.modifiers.super_key()
            || (self.modifiers.control_key() && !self.modifiers.alt_key());
        if down
            && !shortcut
            && let Some(text) = &event.text
        {
            for character in text.chars().filter(|character| !character.is_control()) {
                queue.push(Event::Text(character));
            }
        }
    }
}
