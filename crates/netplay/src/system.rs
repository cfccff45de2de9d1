//! The few things beside sockets that differ between a process and a web page.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

#[cfg(not(target_arch = "wasm32"))]
pub use std::time::Instant;
#[cfg(target_arch = "wasm32")]
pub use web_time::Instant;

/// A number that others cannot guess.
pub fn random() -> u64 {
    // In a browser the hasher's keys are fixed.
    #[cfg(target_arch = "wasm32")]
    let salt = js_sys::Math::random().to_bits();
    #[cfg(not(target_arch = "wasm32"))]
    let salt = 0_u64;
    RandomState::new().hash_one(salt)
}

/// Writes a line to standard error, which may be a closed pipe.
#[cfg(not(target_arch = "wasm32"))]
pub fn say(line: &str) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{line}");
}

#[cfg(target_arch = "wasm32")]
pub fn say(line: &str) {
    web_sys::console::info_1(&line.into());
}

#[cfg(not(target_arch = "wasm32"))]
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| std::fs::write(path, bytes)).map_err(|why| why.to_string())
}

/// A page has no files, so it offers a download.
#[cfg(target_arch = "wasm32")]
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    use wasm_bindgen::JsCast;
    let download = || {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        let blob = web_sys::Blob::new_with_u8_array_sequence(&parts).ok()?;
        let link = web_sys::window()?.document()?.create_element("a").ok()?;
        let link: web_sys::HtmlAnchorElement = link.dyn_into().ok()?;
        link.set_href(&web_sys::Url::create_object_url_with_blob(&blob).ok()?);
        link.set_download(&path.to_string_lossy());
        link.click();
        Some(())
    };
    download().ok_or_else(|| "the browser refuses the download".into())
}
