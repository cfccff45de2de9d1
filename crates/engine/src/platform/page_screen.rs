//! What a page knows of the screen: the canvas's size, the safe area, and whether it is a phone's.

use super::page::canvas;
use crate::base::rect::Rect;
use glam::{Vec2, vec2};
use js_sys::{Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlCanvasElement};

/// Only CSS can read the safe area, so an unseen element is stretched over it and measured.
const PROBE: &str = "position:fixed;visibility:hidden;pointer-events:none;\
    top:env(safe-area-inset-top,0);right:env(safe-area-inset-right,0);\
    bottom:env(safe-area-inset-bottom,0);left:env(safe-area-inset-left,0)";

pub(super) struct PageScreen {
    canvas: HtmlCanvasElement,
    probe: Element,
}

impl PageScreen {
    pub fn new() -> Option<Self> {
        let canvas = canvas()?;
        let probe = canvas.owner_document()?.create_element("div").ok()?;
        probe.set_attribute("style", PROBE).ok()?;
        canvas.after_with_node_1(&probe).ok()?;
        Some(Self { canvas, probe })
    }

    /// The canvas's size, and the part of it that nothing hides, in pixels of CSS.
    pub fn measure(&self) -> (Vec2, Rect) {
        let canvas = bounds(&self.canvas);
        let mut safe = bounds(&self.probe);
        if let Some(top) = self.top_of_keyboard() {
            safe.max.y = safe.max.y.min(top);
        }
        (canvas.size(), safe.shift(-canvas.min))
    }

    /// A phone's keyboard lies over the page, and shrinks only its visual viewport.
    fn top_of_keyboard(&self) -> Option<f32> {
        let focused = self.canvas.owner_document()?.active_element()?;
        let viewport = property(&web_sys::window()?.into(), "visualViewport");
        let [top, height] = ["offsetTop", "height"].map(|name| property(&viewport, name).as_f64());
        (focused.tag_name() == "INPUT").then_some((top? + height?) as f32)
    }
}

/// Whether a finger is the usual way to point, as on a phone or a tablet.
pub(super) fn is_touch_screen() -> bool {
    let Some(window) = web_sys::window() else { return false };
    let match_media = property(&window, "matchMedia").dyn_into::<Function>();
    let answer = match_media.and_then(|it| it.call1(&window, &"(pointer: coarse)".into()));
    answer.is_ok_and(|answer| property(&answer, "matches").is_truthy())
}

pub(super) fn bounds(element: &Element) -> Rect {
    let rect = element.get_bounding_client_rect();
    let corner = vec2(rect.left() as f32, rect.top() as f32);
    Rect::at(corner, vec2(rect.width() as f32, rect.height() as f32))
}

pub(super) fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or(JsValue::UNDEFINED)
}
