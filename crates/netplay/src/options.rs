//! Adding online play to a game's [`Config`].

use crate::reports::SERVICE;
use crate::service::Netplay;
use crate::transport::Scope;
use engine::Config;
use std::time::Duration;

/// Gives a game the flags and the service that [`Online`](crate::Online) needs, with the default
/// [`Options`].
pub fn configure(config: Config) -> Config {
    Options::default().configure(config)
}

/// Where a game meets others. By default it names no server, so it contacts none.
///
/// ```
/// let options = netplay::Options::default().port(41000).signalling("wss://example.org");
/// let config = options.configure(engine::Config::new("Duel"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the servers are a browser's"))]
pub struct Options {
    pub(crate) port: u16,
    pub(crate) timeout: Duration,
    pub(crate) signalling: Option<String>,
    pub(crate) ice_servers: Vec<String>,
    pub(crate) ice_login: Option<(String, String)>,
    pub(crate) scope: Scope,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            port: 47_800,
            timeout: Duration::from_secs(20),
            signalling: None,
            ice_servers: Vec::new(),
            ice_login: None,
            scope: Scope::World,
        }
    }
}

impl Options {
    /// Sets the UDP port of an address that names none. It starts at 47800. If it is taken, a host
    /// from the menu tries the next three, and the search of the local network asks all four.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Sets how long a silent player is waited for. It starts at 20 seconds. The waits
    /// before a match are in proportion.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Names the `matchbox_server` through which browsers find each other, as `wss://example.org`.
    pub fn signalling(self, url: &str) -> Self {
        Self { signalling: Some(url.into()), ..self }
    }

    /// Adds a STUN or TURN server, as `stun:example.org:3478`. Browsers on different networks need one.
    pub fn ice_server(mut self, url: &str) -> Self {
        self.ice_servers.push(url.into());
        self
    }

    /// Sets the user name and the password for the TURN servers. Every player can read them.
    pub fn ice_login(self, user: &str, password: &str) -> Self {
        Self { ice_login: Some((user.into(), password.into())), ..self }
    }

    /// Keeps the game to this machine, as `CAROM_NETWORK=loopback` does. It also gives a game in a
    /// [`Harness`](engine::Harness) real sockets, which it otherwise never has.
    pub fn loopback(self) -> Self {
        Self { scope: Scope::Loopback, ..self }
    }

    /// Adds the flags and the service. It takes the place of an earlier call.
    pub fn configure(self, config: Config) -> Config {
        config
            .option("host", "ADDRESS", "Host an online match at a port, or an address and a port")
            .option("join", "ADDRESS", "Join the match that is hosted there")
            .option("spectate", "ADDRESS", "Watch it")
            .option("players", "N", "With --host, start when there are N players")
            .option("name", "NAME", "What the other players see")
            .option(
                "input-delay",
                "N",
                "Delay your input by N ticks, from 0 to 10, whatever the ping",
            )
            .option("signalling", "URL", "In a browser, the matchbox_server to meet through")
            .option("ice-server", "URL", "In a browser, a STUN server")
            .service(SERVICE, move |run| Netplay::new(run, self.clone()))
    }
}
