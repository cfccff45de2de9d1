//! In a browser, a path is an address relative to the page.

use std::io;
use std::path::Path;
use web_sys::XmlHttpRequest;

/// The whole file, or `None` if it is longer than `limit` bytes.
///
/// A game reads a file within one tick, so the request is synchronous. Such a request yields only
/// text, and in the character set `x-user-defined` each character's low byte is the file's.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let send = || {
        let request = XmlHttpRequest::new()?;
        request.open_with_async("GET", &path.to_string_lossy(), false)?;
        request.override_mime_type("text/plain; charset=x-user-defined")?;
        request.send()?;
        Ok((request.status()?, request.response_text()?.unwrap_or_default()))
    };
    match send() {
        Ok((200, text)) => {
            let bytes: Vec<_> = text.chars().map(|character| character as u8).collect();
            Ok((bytes.len() <= limit).then_some(bytes))
        }
        Ok((status, _)) => Err(io::Error::other(format!("the server answered {status}"))),
        Err::<_, wasm_bindgen::JsValue>(_) => Err(io::Error::other("the request failed")),
    }
}
