//! WebRTC, through matchbox. Browsers meet in a room of a signalling server, and from then on their
//! packets go straight to each other. An address is the name of a room.

use super::endpoint::bad_address;
use super::{Address, MAX_AT_ONCE, Transport};
use crate::encoding::plain_line;
use crate::reports::{Opening, Purpose};
use crate::system::{Instant, random};
use crate::{Failure, Options};
use matchbox_socket::{RtcIceServerConfig, WebRtcSocket};
use std::time::Duration;
use wasm_bindgen::{JsCast, closure::Closure};

/// None of them can be mistaken for another when a code is read out.
const CODE_LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const CODE_LENGTH: usize = 6;
const MAX_ROOM_BYTES: usize = 64;
/// matchbox panics if a channel opens after its socket has gone, so a socket outlives its use by
/// as long as a browser tries to connect.
const LINGER_MILLISECONDS: i32 = 45_000;

pub struct WebRtc {
    opened: Instant,
    /// `None` only while it is dropped.
    socket: Option<WebRtcSocket>,
    server: String,
    link: String,
    has_failed: bool,
}

pub fn open(opening: &Opening, options: &Options) -> Result<WebRtc, Failure> {
    let server = opening.signalling.as_ref().or(options.signalling.as_ref());
    let server = server.ok_or(Failure::NoSignalling)?.trim().trim_end_matches('/');
    if !server.starts_with("ws://") && !server.starts_with("wss://") {
        return Err(Failure::Signalling(plain_line(server, 80)));
    }
    let room = room_of(opening)?;

    // matchbox's default names Google's servers, so every field is given here.
    let mut urls = options.ice_servers.clone();
    if let Some(url) = &opening.ice_server {
        if !is_stun_url(url) {
            return Err(bad_address(url));
        }
        urls.push(url.clone());
    }
    let (username, credential) = options.ice_login.clone().unzip();
    let (socket, messages) = WebRtcSocket::builder(format!("{server}/{room}"))
        .ice_server(RtcIceServerConfig { urls, username, credential })
        .reconnect_attempts(Some(1))
        .add_unreliable_channel()
        .build();
    // When this ends the socket's channels close, which `receive` notices.
    wasm_bindgen_futures::spawn_local(async move { _ = messages.await });
    Ok(WebRtc {
        opened: Instant::now(),
        socket: Some(socket),
        server: plain_line(server, 80),
        link: link_to(&room, opening).unwrap_or(room),
        has_failed: false,
    })
}

/// A browser throws at any other form, which matchbox turns into a panic.
fn is_stun_url(url: &str) -> bool {
    let Some(server) = url.strip_prefix("stun:") else { return false };
    let (name, port) = server.split_once(':').unwrap_or((server, "3478"));
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    !name.is_empty() && is_plain && port.parse::<std::num::NonZeroU16>().is_ok()
}

/// The code that was typed or that a pasted link holds, or a new one for a host who gave none.
fn room_of(opening: &Opening) -> Result<String, Failure> {
    let text = opening.address.trim();
    if text.is_empty() && opening.purpose == Purpose::Host {
        let letter = |_| char::from(CODE_LETTERS[(random() % CODE_LETTERS.len() as u64) as usize]);
        return Ok((0..CODE_LENGTH).map(letter).collect());
    }
    let room = match text.split_once("--join+") {
        Some((_, rest)) => rest.split(['+', '&']).next().unwrap_or_default(),
        None => text,
    };
    let is_plain = room.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain && (1..=MAX_ROOM_BYTES).contains(&room.len()) {
        Ok(room.to_ascii_lowercase())
    } else {
        Err(bad_address(text))
    }
}

/// This page's address, with the flags that join the room.
fn link_to(room: &str, opening: &Opening) -> Option<String> {
    let mut arguments = format!("--join {room}");
    for (flag, value) in [("signalling", &opening.signalling), ("ice-server", &opening.ice_server)]
    {
        if let Some(value) = value {
            arguments += &format!(" --{flag} {value}");
        }
    }
    let url = web_sys::Url::new(&web_sys::window()?.location().href().ok()?).ok()?;
    url.search_params().set("args", &arguments);
    url.set_hash("");
    Some(url.href())
}

impl Transport for WebRtc {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn send(&mut self, to: Address, bytes: &[u8]) {
        if let (Address::Peer(peer), Some(socket)) = (to, &mut self.socket) {
            _ = socket.channel_mut(0).try_send(bytes.to_vec().into(), peer);
        }
    }

    fn receive(&mut self) -> Vec<(Address, Vec<u8>)> {
        let Some(socket) = &mut self.socket else { return Vec::new() };
        self.has_failed |= socket.try_update_peers().is_err();
        let packets = socket.channel_mut(0).receive();
        // A hidden tab looks only once a second. The newest packets say the most.
        let newest = &packets[packets.len().saturating_sub(MAX_AT_ONCE)..];
        newest.iter().map(|(peer, bytes)| (Address::Peer(*peer), bytes.to_vec())).collect()
    }

    fn targets(&self) -> Vec<Address> {
        self.socket.iter().flat_map(WebRtcSocket::connected_peers).map(Address::Peer).collect()
    }

    fn invitation(&self) -> String {
        self.link.clone()
    }

    fn failure(&self) -> Option<Failure> {
        self.has_failed.then(|| Failure::Signalling(self.server.clone()))
    }

    fn has_closed(&self, address: Address) -> bool {
        let mut closed = self.socket.iter().flat_map(WebRtcSocket::disconnected_peers);
        closed.any(|&peer| Address::Peer(peer) == address)
    }
}

impl Drop for WebRtc {
    fn drop(&mut self) {
        let socket = self.socket.take();
        let close = Closure::once_into_js(move || drop(socket));
        if let Some(window) = web_sys::window() {
            _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(
                close.unchecked_ref(),
                LINGER_MILLISECONDS,
            );
        }
    }
}
