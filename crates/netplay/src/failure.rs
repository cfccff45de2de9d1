//! Why there is no match, in words for the player.

use engine::Language;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// Why a match did not begin, or ended before its time.
// Replays hold these by their place in the list, so new ones go last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Failure {
    /// This text is not an address.
    BadAddress(String),
    /// No computer has this name.
    UnknownHost(String),
    /// Nobody hosts at this address, or a firewall is in the way.
    NoAnswer(String),
    /// Another program has this port.
    PortInUse(u16),
    /// The system gives no socket, for this reason.
    Socket(String),
    /// The host plays the game of this name.
    OtherGame(String),
    /// The host has another version of the game.
    OtherVersion {
        /// The host's.
        theirs: String,
        /// This build's.
        ours: String,
    },
    /// Every seat is taken.
    Full,
    /// The player of this name has left.
    Left(String),
    /// The player of this name was silent for too long.
    Lost(String),
    /// This machine was silent for too long, and the others went on without it.
    Dropped,
    /// The machines' states differ.
    Desync {
        /// The first tick of the match after which they do. With 0 they differ from the start.
        tick: u32,
        /// Where this machine's replay is kept.
        replay: Option<String>,
    },
    /// The game was rewound or resumed into the middle of a match.
    Rewound,
    /// A browser needs a signalling server, and none is configured.
    NoSignalling,
    /// The signalling server at this address cannot be reached.
    Signalling(String),
    /// The host has the same version, but gives its rules other [data](crate::Online::with_data).
    OtherData,
}

impl Failure {
    /// The cause and the remedy, in the player's language.
    pub fn explain(&self, words: &Language) -> String {
        let with = |english, value: &dyn Display| words.fill(english, [("it", value)]).to_string();
        let plain = |english| words.get(english).to_string();
        let who =
            |name: &str| if name.is_empty() { plain("The other player") } else { name.into() };
        match self {
            Self::BadAddress(text) => {
                with("\"{it}\" is not an address. Copy the one that the host's screen shows.", text)
            }
            Self::UnknownHost(name) => {
                with("No computer is called \"{it}\". Check the address.", name)
            }
            Self::NoAnswer(address) => with(
                "No answer from {it}. Check the address, and that the host is waiting and not behind a firewall.",
                address,
            ),
            Self::PortInUse(port) => {
                with("Port {it} is in use. Close the program that has it, or choose another.", port)
            }
            Self::Socket(why) => with("The network cannot be used: {it}.", why),
            Self::OtherGame(game) => with("The host is playing another game, {it}.", game),
            Self::OtherVersion { theirs, ours } => {
                let english = "The host has another version, {theirs}, and you have {ours}. You both need the same.";
                words.fill(english, [("theirs", theirs), ("ours", ours)]).to_string()
            }
            Self::OtherData => plain(
                "The host's game has other data, such as levels or characters. You both need the same files.",
            ),
            Self::Full => plain("The match is full."),
            Self::Left(name) => with("{it} has left.", &who(name)),
            Self::Lost(name) => with("The connection to {it} was lost.", &who(name)),
            Self::Dropped => plain("You were silent for too long, and lost your place."),
            Self::Desync { tick, replay } => {
                let cause = with("The games went out of step (a desync) at tick {it}.", tick);
                match replay {
                    Some(path) => [cause, with("The replay is saved as {it}", path)].join(" "),
                    None => cause,
                }
            }
            Self::Rewound => plain("A match cannot go on after a rewind or a restart."),
            Self::NoSignalling => plain(
                "Playing in a browser needs a signalling server, and this page names none. Add --signalling and its address.",
            ),
            Self::Signalling(url) => with("The signalling server at {it} does not answer.", url),
        }
    }

    /// A word for the summary.
    pub(crate) fn keyword(&self) -> &'static str {
        match self {
            Self::BadAddress(_) => "bad-address",
            Self::UnknownHost(_) => "unknown-host",
            Self::NoAnswer(_) => "no-answer",
            Self::PortInUse(_) => "port-in-use",
            Self::Socket(_) => "no-socket",
            Self::OtherGame(_) => "other-game",
            Self::OtherVersion { .. } => "other-version",
            Self::OtherData => "other-data",
            Self::Full => "full",
            Self::Left(_) => "left",
            Self::Lost(_) => "lost",
            Self::Dropped => "dropped",
            Self::Desync { .. } => "desync",
            Self::Rewound => "rewound",
            Self::NoSignalling | Self::Signalling(_) => "no-signalling",
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explain(&Language::default()))
    }
}
