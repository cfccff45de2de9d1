//! What passes between [`Online`](crate::Online), inside the simulation, and the service outside it.
//!
//! Replays hold the reports, so their form is a stored format: add variants last, and change nothing.

use crate::Failure;
use crate::encoding::{decode, encode, list};
use serde::{Deserialize, Serialize};

/// The name under which the engine knows the service.
pub const SERVICE: &str = "netplay";
pub const MAX_PLAYERS: usize = 4;
/// The longest input delay, in ticks.
pub const MAX_DELAY: u8 = 10;
/// Each answer starts with it.
const FORMAT: u8 = 1;

/// Everybody's input for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub inputs: [u64; MAX_PLAYERS],
    /// A bit for each seat whose player has left.
    pub absent: u8,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Open(Opening),
    Turn(Turn),
    Leave,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Opening {
    pub purpose: Purpose,
    /// As the player wrote it.
    pub address: String,
    pub name: String,
    pub seats: u8,
    pub seed: u64,
    pub data_checksum: u64,
    pub signalling: Option<String>,
    pub ice_server: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    Host,
    Join,
    Spectate,
    Search,
}

/// What the game says in each of its ticks.
#[derive(Default, Serialize, Deserialize)]
pub struct Turn {
    /// The engine's tick.
    pub run_tick: u64,
    pub input: u64,
    /// `None` to have it set from the ping.
    pub delay: Option<u8>,
    pub wants_rematch: bool,
    /// Of the states that were confirmed since the last turn.
    pub checksums: Vec<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    Status(Status),
    /// In milliseconds.
    Ping(u16),
    /// A match or a rematch starts.
    Begin {
        players: u8,
        seed: u64,
    },
    /// From here on, an input takes effect after this many ticks.
    Delay(u8),
    /// The turn's input has been sent.
    InputTaken,
    /// Forget this many predicted ticks.
    RollBack(u8),
    Advance(Row),
    /// This many more ticks are final.
    Confirm(u8),
    /// The match should have advanced, and has not.
    Stall,
    /// A spectator hurries through these ticks, and should not hear them.
    CatchingUp,
    /// Every player has this checksum after this tick.
    Agreed {
        tick: u32,
        checksum: u64,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub failure: Option<Failure>,
    /// The address or the link that the host gives to the others.
    pub invitation: String,
    /// By seat. It is empty until a guest has been let in.
    #[serde(deserialize_with = "list")]
    pub names: Vec<String>,
    pub seats: u8,
    pub seat: Option<u8>,
    pub spectators: u8,
    /// A bit for each seat.
    pub absent: u8,
    pub rematch: u8,
    pub waiting_for: Option<u8>,
    /// Seconds until the one who is waited for is given up.
    pub seconds_to_timeout: Option<u16>,
    /// Whether the host has turned away somebody with another game, version or data.
    pub turned_away: bool,
    #[serde(deserialize_with = "list")]
    pub found: Vec<Found>,
}

/// A match on the local network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub address: String,
    pub listing: Listing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub host: String,
    pub players: u8,
    pub seats: u8,
    pub is_same_version: bool,
}

#[derive(Serialize, Deserialize)]
struct Answer(u8, #[serde(deserialize_with = "list")] Vec<Report>);

pub fn encode_answer(reports: Vec<Report>) -> Vec<u8> {
    encode(&Answer(FORMAT, reports))
}

/// An answer that makes no sense, as from a damaged replay, reports nothing.
pub fn decode_answer(bytes: &[u8]) -> Vec<Report> {
    match decode(bytes) {
        Some(Answer(FORMAT, reports)) => reports,
        _ => Vec::new(),
    }
}
