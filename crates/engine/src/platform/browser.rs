//! What a window has in a page and not on a desktop, and what some browsers lack.

use super::page::{announce, canvas};
use crate::files::address;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

/// The words of `?args=`. Other parameters belong to the host, and are left alone.
pub(crate) fn arguments() -> Vec<String> {
    let query = web_sys::window().and_then(|window| window.location().search().ok());
    let query = query.unwrap_or_default();
    let mut pairs = query.trim_start_matches('?').split('&');
    let value = pairs.find_map(|pair| pair.strip_prefix("args="));
    let decode = |piece: &str| {
        let parsed = UrlSearchParams::new_with_str(&format!("piece={piece}"));
        parsed.ok().and_then(|parsed| parsed.get("piece")).unwrap_or_default()
    };
    address::arguments(value.unwrap_or_default(), decode)
}

/// Hands the page a `data:` address of the icon.
pub(super) fn announce_icon(png: &[u8]) {
    let latin1: String = png.iter().copied().map(char::from).collect();
    if let Some(base64) = web_sys::window().and_then(|window| window.btoa(&latin1).ok()) {
        announce("icon", &format!("data:image/png;base64,{base64}"));
    }
}

pub(super) fn can_lock_pointer() -> bool {
    canvas().is_some_and(|canvas| {
        has_method(&canvas, "requestPointerLock")
            && canvas.owner_document().is_some_and(|it| has_method(&it, "exitPointerLock"))
    })
}

/// An iPhone has neither of the two, and winit calls one without looking.
pub(super) fn can_fill_screen() -> bool {
    let methods = ["requestFullscreen", "webkitRequestFullscreen"];
    canvas().is_some_and(|canvas| methods.iter().any(|method| has_method(&canvas, method)))
}

fn has_method(object: &JsValue, name: &str) -> bool {
    js_sys::Reflect::get(object, &name.into()).is_ok_and(|found| found.is_function())
}
