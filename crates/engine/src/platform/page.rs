//! The web page around a game: its address, its canvas and its files.
//!
//! The game draws into `<canvas id="carom">`, and tells the page how it is doing with the events
//! `carom:running`, `carom:ended` and `carom:failed` on that canvas.

use crate::base::error::{Error, Result};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{CustomEvent, CustomEventInit, HtmlCanvasElement, KeyboardEvent};
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

pub(super) fn canvas() -> Option<HtmlCanvasElement> {
    web_sys::window()?.document()?.get_element_by_id("carom")?.dyn_into().ok()
}

/// Sends the event `carom:{state}`.
pub(crate) fn announce(state: &str, detail: &str) {
    let init = CustomEventInit::new();
    init.set_detail(&detail.into());
    let event = CustomEvent::new_with_event_init_dict(&format!("carom:{state}"), &init);
    if let (Some(canvas), Ok(event)) = (canvas(), event) {
        _ = canvas.dispatch_event(&event);
    }
}

/// Makes the page's canvas the window. Its size is the page's to decide.
pub(super) fn attach_canvas(
    attributes: WindowAttributes,
    debugging: bool,
) -> Result<WindowAttributes> {
    let canvas = canvas().ok_or_else(|| Error::new("the page has no <canvas id=\"carom\">"))?;
    // winit cancels every key that reaches it, which is what keeps the page from scrolling.
    let spare = Closure::<dyn Fn(KeyboardEvent)>::new(move |event: KeyboardEvent| {
        if belongs_to_browser(&event, debugging) {
            event.stop_immediate_propagation();
        }
    });
    let spare = spare.into_js_value();
    _ = canvas.add_event_listener_with_callback_and_bool("keydown", spare.unchecked_ref(), true);
    Ok(attributes.with_canvas(Some(canvas)))
}

/// Reloading, zooming, the address bar, full screen and the developer tools.
fn belongs_to_browser(event: &KeyboardEvent, debugging: bool) -> bool {
    match &*event.key().to_lowercase() {
        "f5" => !debugging,
        "f11" | "f12" => true,
        "r" | "l" | "+" | "=" | "-" | "0" if event.ctrl_key() => true,
        // These come from a text field, which selects, copies and cuts with them.
        "a" | "c" | "x" if !event.is_trusted() => false,
        key => event.meta_key() && key != "meta",
    }
}
