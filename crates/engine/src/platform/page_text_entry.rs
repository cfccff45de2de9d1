//! Input methods and the clipboard, in a page.
//!
//! A browser offers neither to a canvas. So while the game wants text, an unseen `<input>` at the
//! caret has the focus. It hands plain keys on to the canvas, and what is pasted or composed in it
//! comes here.
//!
//! A phone shows its keyboard only for an input that is focused while a tap is being handled. So the
//! game says beforehand where its fields are, and a tap on one focuses the input at once.

use super::devices::push_text;
use super::page::canvas;
use super::page_screen::{bounds, property};
use crate::base::rect::Rect;
use crate::draw::view::View;
use crate::input::{Event, Input, Queue};
use glam::{Vec2, vec2};
use js_sys::Function;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{EventTarget, HtmlCanvasElement, HtmlElement, HtmlInputElement, KeyboardEvent};
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::window::Window;

/// What a key has for a code when an input method has taken it.
const TAKEN: u32 = 229;
/// How far a finger may slip within a tap, in pixels of CSS.
const SLIP: f32 = 10.0;
/// The ticks that a game has to hear of a tap and to ask for text, before the keyboard is put away.
const TICKS_TO_ASK: u64 = 6;

#[derive(Default)]
pub(super) struct TextEntry {
    /// Where the caret is, in pixels, while the game wants text.
    caret: Option<Rect>,
    /// Made at its first use.
    field: Option<Field>,
}

struct Field {
    input: HtmlInputElement,
    canvas: HtmlCanvasElement,
    /// Texts since the last frame, each with whether it is still being composed.
    arrived: Rc<RefCell<Vec<(String, bool)>>>,
    taps: Rc<RefCell<Taps>>,
}

/// What the listeners need to know to answer a tap.
#[derive(Default)]
struct Taps {
    /// Whether the player uses touch, so that only a tap may bring up the keyboard.
    using_touch: bool,
    /// The game's text fields, in pixels of CSS from the canvas's corner.
    fields: Vec<Rect>,
    /// Where the last finger came down.
    start: Vec2,
    /// The game's last tick, and that until which the input keeps the focus unasked.
    tick: u64,
    kept_until: u64,
}

impl TextEntry {
    /// Notes where a tap is to bring up a phone's keyboard.
    pub fn offer_keyboard(&mut self, window: &Window, input: &Input, view: View) {
        let wants_text = input.entry.caret.is_some() || !input.entry.fields.is_empty();
        if wants_text && self.field.is_none() {
            self.field = Field::new();
        }
        let Some(field) = &self.field else { return };
        let mut taps = field.taps.borrow_mut();
        let ratio = window.scale_factor() as f32;
        let fields = input.entry.fields.iter().map(|&rect| view.to_pixels(rect));
        taps.fields.clear();
        taps.fields.extend(fields.map(|it| Rect { min: it.min / ratio, max: it.max / ratio }));
        taps.using_touch = input.using_touch();
        taps.tick = input.tick;
    }

    pub fn follow(&mut self, window: &Window, caret: Option<Rect>, queue: &mut Queue) {
        let Some(Field { input, canvas, arrived, taps }) = &self.field else { return };
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(caret) = caret
        {
            let page = canvas.get_bounding_client_rect();
            let left = page.left() + f64::from(caret.min.x) / window.scale_factor();
            let top = page.top() + f64::from(caret.min.y) / window.scale_factor();
            place(input, left, top);
        }
        // The focus is only ever taken from the other of the two, and never from the rest of the
        // page.
        let (from, to): (&HtmlElement, &HtmlElement) =
            if caret.is_some() { (canvas, input) } else { (input, canvas) };
        let Taps { using_touch, tick, kept_until, .. } = *taps.borrow();
        let waits = if caret.is_some() { using_touch } else { tick < kept_until };
        if !waits && from.matches(":focus").unwrap_or(false) {
            _ = to.focus();
        }
        for (text, composing) in arrived.take() {
            if composing {
                queue.push(Event::Composing(text));
            } else {
                queue.push(Event::Composing(String::new()));
                push_text(queue, &text);
            }
        }
    }

    pub fn event(&mut self, _: &WindowEvent, _: ModifiersState, _: &mut Queue) {}

    /// A page that is not secure has no clipboard to write to.
    pub fn copy(&mut self, text: &str) {
        let Some(window) = web_sys::window() else { return };
        let clipboard = property(&window.navigator(), "clipboard");
        if let Ok(write) = property(&clipboard, "writeText").dyn_into::<Function>() {
            _ = write.call1(&clipboard, &text.into());
        }
    }
}

impl Field {
    fn new() -> Option<Self> {
        let canvas = canvas()?;
        let input: HtmlInputElement =
            canvas.owner_document()?.create_element("input").ok()?.dyn_into().ok()?;
        let attributes = [
            ("autocomplete", "off"),
            ("autocorrect", "off"),
            ("autocapitalize", "off"),
            ("spellcheck", "false"),
            ("enterkeyhint", "done"),
            ("tabindex", "-1"),
        ];
        place(&input, 0.0, 0.0);
        for (name, value) in attributes {
            _ = input.set_attribute(name, value);
        }
        canvas.after_with_node_1(&input).ok()?;
        let this = Self { input, canvas, arrived: Rc::default(), taps: Rc::default() };
        this.pass_on_keys();
        this.pass_on_focus();
        this.collect_text();
        this.focus_on_tap();
        Some(this)
    }

    fn focus_on_tap(&self) {
        for kind in ["touchstart", "touchend"] {
            let input = self.input.clone();
            let canvas = self.canvas.clone();
            let taps = Rc::clone(&self.taps);
            listen(&self.canvas, kind, move |event| {
                let finger = property(&property(&event, "changedTouches"), "0");
                let [x, y] = ["clientX", "clientY"].map(|it| property(&finger, it).as_f64());
                let at =
                    vec2(x.unwrap_or(0.0) as f32, y.unwrap_or(0.0) as f32) - bounds(&canvas).min;
                let mut taps = taps.borrow_mut();
                if kind == "touchstart" {
                    taps.start = at;
                } else if taps.start.distance(at) <= SLIP
                    && taps.fields.iter().any(|field| field.contains(taps.start))
                {
                    taps.kept_until = taps.tick + TICKS_TO_ASK;
                    // Focusing calls other listeners.
                    drop(taps);
                    // The click that would follow would give the focus back to the canvas.
                    event.prevent_default();
                    _ = input.focus();
                }
            });
        }
    }

    fn pass_on_keys(&self) {
        for kind in ["keydown", "keyup"] {
            let canvas = self.canvas.clone();
            listen(&self.input, kind, move |event| {
                let event: KeyboardEvent = event.unchecked_into();
                // Some browsers send a key event with no key when they fill in a field.
                let key = property(&event, "key").as_string().unwrap_or_default();
                let composes = event.is_composing() || event.key_code() == TAKEN || key == "Dead";
                let shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
                let is_v =
                    key.eq_ignore_ascii_case("v") || !key.is_ascii() && event.code() == "KeyV";
                let pastes = shortcut && is_v || event.shift_key() && key == "Insert";
                if kind == "keydown" && (composes || pastes) {
                    return;
                }
                // The event serves as the list of properties of its copy.
                let send = |kind: &str| {
                    let copy = KeyboardEvent::new_with_keyboard_event_init_dict(
                        kind,
                        event.unchecked_ref(),
                    );
                    copy.and_then(|copy| canvas.dispatch_event(&copy)).unwrap_or(true)
                };
                if !send(kind) {
                    event.prevent_default();
                }
                // A Mac tells of no key that comes up while Command is down.
                if event.meta_key() && key != "Meta" {
                    send("keyup");
                }
            });
        }
    }

    /// To the game, the canvas and the input are one window.
    fn pass_on_focus(&self) {
        let input = JsValue::from(self.input.clone());
        listen(&self.canvas, "blur", move |event| {
            if property(&event, "relatedTarget") == input {
                event.stop_immediate_propagation();
            }
        });
        for kind in ["focus", "blur"] {
            let canvas = self.canvas.clone();
            listen(&self.input, kind, move |event| {
                if property(&event, "relatedTarget") != JsValue::from(canvas.clone()) {
                    _ = web_sys::FocusEvent::new(kind)
                        .and_then(|copy| canvas.dispatch_event(&copy));
                }
            });
        }
    }

    fn collect_text(&self) {
        for kind in ["input", "compositionend"] {
            let input = self.input.clone();
            let arrived = Rc::clone(&self.arrived);
            listen(&self.input, kind, move |event| {
                let composing = property(&event, "isComposing").is_truthy();
                arrived.borrow_mut().push((input.value(), composing));
                if !composing {
                    input.set_value("");
                }
            });
        }
    }
}

/// In pixels of CSS.
fn place(input: &HtmlInputElement, left: f64, top: f64) {
    // A phone zooms in on a field whose text is smaller than 16.
    let style = format!(
        "position:fixed;left:{left}px;top:{top}px;width:1px;border:0;padding:0;opacity:0;\
         font-size:16px;pointer-events:none"
    );
    _ = input.set_attribute("style", &style);
}

/// The listener comes before winit's, and stays as long as the page does.
fn listen(target: &EventTarget, kind: &str, listener: impl Fn(web_sys::Event) + 'static) {
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(listener).into_js_value();
    _ = target.add_event_listener_with_callback_and_bool(kind, listener.unchecked_ref(), true);
}
