//! Input methods and the clipboard, in a page.
//!
//! A browser offers neither to a canvas. So while the game wants text, an unseen `<input>` at the
//! caret has the focus. It hands plain keys on to the canvas, and what is pasted or composed in it
//! comes here.

use super::devices::push_text;
use super::page::canvas;
use crate::base::rect::Rect;
use crate::input::{Event, Queue};
use js_sys::{Function, Reflect};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{EventTarget, HtmlCanvasElement, HtmlElement, HtmlInputElement, KeyboardEvent};
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::window::Window;

/// What a key has for a code when an input method has taken it.
const TAKEN: u32 = 229;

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
}

impl TextEntry {
    pub fn follow(&mut self, window: &Window, caret: Option<Rect>, queue: &mut Queue) {
        if caret.is_some() && self.field.is_none() {
            self.field = Field::new();
        }
        let Some(Field { input, canvas, arrived }) = &self.field else { return };
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(caret) = caret
        {
            let page = canvas.get_bounding_client_rect();
            let left = page.left() + f64::from(caret.min.x) / window.scale_factor();
            let top = page.top() + f64::from(caret.min.y) / window.scale_factor();
            // A phone zooms in on a field whose text is smaller than 16.
            let style = format!(
                "position:fixed;left:{left}px;top:{top}px;width:1px;border:0;padding:0;opacity:0;\
                 font-size:16px;pointer-events:none"
            );
            _ = input.set_attribute("style", &style);
        }
        // The focus is only ever taken from the other of the two, and never from the rest of the page.
        let (from, to): (&HtmlElement, &HtmlElement) =
            if caret.is_some() { (canvas, input) } else { (input, canvas) };
        if from.matches(":focus").unwrap_or(false) {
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
        for (name, value) in [("autocomplete", "off"), ("spellcheck", "false"), ("tabindex", "-1")]
        {
            _ = input.set_attribute(name, value);
        }
        canvas.after_with_node_1(&input).ok()?;
        let this = Self { input, canvas, arrived: Rc::default() };
        this.pass_on_keys();
        this.pass_on_focus();
        this.collect_text();
        Some(this)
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
            let (input, arrived) = (self.input.clone(), Rc::clone(&self.arrived));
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

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

/// The listener comes before winit's, and stays as long as the page does.
fn listen(target: &EventTarget, kind: &str, listener: impl Fn(web_sys::Event) + 'static) {
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(listener).into_js_value();
    _ = target.add_event_listener_with_callback_and_bool(kind, listener.unchecked_ref(), true);
}
