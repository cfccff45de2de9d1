//! In a browser, a path is an address relative to the page.

use super::address::escape;
use std::io;
use std::path::Path;
use web_sys::XmlHttpRequest;

/// The whole file, or `None` if it is longer than `limit` bytes.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let name = path.to_string_lossy();
    let is_whole_address = name.starts_with("//") || name.contains("://");
    let bytes = if is_whole_address {
        // Another host would have to allow the header that passes the cache by.
        get(&name, true).or_else(|_| get(&name, false))?
    } else if name.contains(['%', '?']) {
        // It may be written as an address already, as `my%20level.txt` is.
        get(&escape(&name, "/"), true).or_else(|_| get(&name, true))?
    } else {
        get(&escape(&name.replace('\\', "/"), "/"), true)?
    };
    Ok((bytes.len() <= limit).then_some(bytes))
}

/// A game reads a file within one tick, so the request is synchronous.
fn get(address: &str, fresh: bool) -> io::Result<Vec<u8>> {
    let send = || {
        let request = XmlHttpRequest::new()?;
        request.open_with_async("GET", address, false)?;
        request.override_mime_type("text/plain; charset=x-user-defined")?;
        if fresh {
            request.set_request_header("Cache-Control", "no-cache")?;
        }
        request.send()?;
        Ok((request.status()?, request.response_text()?.unwrap_or_default()))
    };
    match send() {
        Ok((200, text)) => Ok(bytes_of(&text)),
        Ok((status, _)) => Err(io::Error::other(format!("the server answered {status}"))),
        Err::<_, wasm_bindgen::JsValue>(_) => Err(io::Error::other("the request failed")),
    }
}

/// A synchronous request yields only text. In the character set `x-user-defined`, bytes from 128 up
/// become U+F780 to U+F7FF, so each character's low byte is the file's. But a byte-order mark
/// overrides that set, and is dropped (WHATWG Encoding, "decode").
fn bytes_of(text: &str) -> Vec<u8> {
    if text.chars().all(|c| c.is_ascii() || ('\u{f780}'..='\u{f7ff}').contains(&c)) {
        text.chars().map(|character| character as u8).collect()
    } else {
        ["\u{feff}", text].concat().into_bytes()
    }
}
