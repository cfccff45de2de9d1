//! What the machines send each other. Any packet may be lost, repeated or late, so each says how
//! things stand, and is sent until that changes.
//!
//! ```text
//! guest                     host
//!   │── Hello ───────────────▶│
//!   │◀─────────── Challenge ──│   a token that only this address can have seen
//!   │── Hello, with token ───▶│   the host checks the game, its version, its data and the seats
//!   │◀───── Host, or Refused ─│
//!   │◀═══ Host, Guest ═══════▶│   twenty a second: who plays, the plan, the ping, checksums
//!   │◀═══ Rollback ══════════▶│   one a tick: GGRS's own messages
//!   │◀─── Bye ───────────────▶│
//! ```

use crate::encoding::{decode, encode, list, plain_line};
use crate::reports::{Listing, Row};
use crate::rollback::Message;
use engine::{Checksum, RunInfo};
use serde::{Deserialize, Serialize};

/// What IPv6 always carries in one piece: its 1,280 bytes, less its header and UDP's.
pub const MAX_BYTES: usize = 1232;
/// A row takes up to 37 bytes.
pub const MAX_ROWS: usize = 24;
/// A checksum takes up to 9 bytes.
pub const MAX_CHECKSUMS: usize = 96;
/// Raise it when any packet changes. `Hello`, `Challenge` and `Refused` must stay as they are, so
/// that two versions can tell each other so.
const PROTOCOL: u8 = 1;
const MAGIC: &[u8] = b"CRM";
const CHECK_BYTES: usize = 4;
/// The most characters of a game's name or version.
const LABEL_LENGTH: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packet {
    /// Shows that it belongs to this connection. Before there is one, it is the asker's own number.
    pub token: u64,
    pub body: Body,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Body {
    Hello {
        nonce: u64,
        identity: Identity,
        name: String,
        spectates: bool,
    },
    Challenge(u64),
    /// If the identity is the guest's own, the match is full.
    Refused(Identity),
    /// To everybody on the local network. The padding makes it longer than the answer, so that
    /// nobody can use a host to multiply their traffic.
    Seek {
        identity: Identity,
        padding: String,
    },
    Here {
        host_id: u64,
        listing: Listing,
    },
    Host(HostBeat),
    Guest(GuestBeat),
    Rollback(Envelope),
    Rows(Rows),
    /// The rows let the others confirm as much as the one who leaves.
    Bye {
        ending: Ending,
        agreed: u32,
        rows: Option<Rows>,
    },
}

/// What two games must share to play together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub protocol: u8,
    pub game: String,
    pub version: String,
    pub tick_rate: u32,
    /// Of the data that the game gives its rules.
    pub data_checksum: u64,
}

/// What the host has decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Counts the match and its rematches.
    pub game: u32,
    pub seed: u64,
    pub players: u8,
    /// Counts the sessions of GGRS. There is a new one for each game, and when a player leaves.
    pub epoch: u32,
    /// A bit for each seat.
    pub absent: u8,
    /// The ticks that lie before this epoch. It is `None` while the host finds out who has
    /// confirmed the most.
    pub start: Option<u32>,
}

/// What both ends need for the ping, and to keep their clocks together.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pulse {
    /// By the sender's clock, in milliseconds.
    pub sent: u64,
    /// The last `sent` that the sender got, plus the time for which it has held it.
    pub echo: Option<u64>,
    /// The epoch and the tick that the sender shows, while it plays.
    pub present: Option<(u32, u32)>,
    /// How far ahead of the receiver the sender sees itself, in sixteenths of a tick.
    pub lead: i16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HostBeat {
    pub pulse: Pulse,
    /// A hash of the host's [`Identity`].
    pub identity: u64,
    #[serde(deserialize_with = "list")]
    pub names: Vec<String>,
    pub seats: u8,
    /// The receiver's.
    pub seat: Option<u8>,
    pub spectators: u8,
    pub plan: Option<Plan>,
    /// How many rows the host has confirmed, and how many of the receiver's checksums it has compared.
    pub rows: u32,
    pub compared: u32,
    pub agreed: u32,
    /// A bit for each seat.
    pub rematch: u8,
    pub waiting_for: Option<u8>,
    /// The host's worst ping to another player, whose packets take both legs.
    pub onward_ping: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GuestBeat {
    pub pulse: Pulse,
    /// That of the last plan that the guest got, or 0.
    pub epoch: u32,
    pub rows: u32,
    pub first_checksum: u32,
    #[serde(deserialize_with = "list")]
    pub checksums: Vec<u64>,
    pub wants_rematch: bool,
    /// Whether `--ticks` is about to end its run.
    pub is_closing: bool,
}

/// Guests reach each other through the host, so that only the host need be reachable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Envelope {
    pub epoch: u32,
    pub from: u8,
    pub to: u8,
    #[serde(deserialize_with = "list")]
    pub messages: Vec<Message>,
}

/// Confirmed inputs, for a spectator or for a player who lacks them when an epoch ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rows {
    pub game: u32,
    pub first: u32,
    #[serde(deserialize_with = "list")]
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// With the player's seat.
    Left(u8),
    Lost(u8),
    /// The receiver was given up.
    Dropped,
    /// With the tick.
    Desync(u32),
}

impl Identity {
    pub fn of(run: &RunInfo, data_checksum: u64) -> Self {
        Self {
            protocol: PROTOCOL,
            game: run.game.clone(),
            version: run.version.clone(),
            tick_rate: run.tick_rate,
            data_checksum,
        }
    }

    pub fn hash(&self) -> u64 {
        Checksum::default().add(&encode(self)).value()
    }

    /// How `self`, the host's, differs from `ours`.
    pub fn difference(&self, ours: &Self) -> Option<crate::Failure> {
        let describe = |it: &Self| {
            let version = plain_line(&it.version, LABEL_LENGTH);
            if self.version == ours.version {
                format!("{version} (protocol {}, {} ticks a second)", it.protocol, it.tick_rate)
            } else {
                version
            }
        };
        if self.game != ours.game {
            Some(crate::Failure::OtherGame(plain_line(&self.game, LABEL_LENGTH)))
        } else if (self.protocol, &self.version, self.tick_rate)
            != (ours.protocol, &ours.version, ours.tick_rate)
        {
            Some(crate::Failure::OtherVersion { theirs: describe(self), ours: describe(ours) })
        } else if self.data_checksum != ours.data_checksum {
            Some(crate::Failure::OtherData)
        } else {
            None
        }
    }
}

impl Packet {
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(&encode(self))
    }

    /// `None` for all that is too long, cut, damaged or another program's.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > MAX_BYTES {
            return None;
        }
        let (payload, check) = bytes.strip_prefix(MAGIC)?.split_last_chunk()?;
        if *check == check_of(payload) { decode(payload) } else { None }
    }
}

/// Puts the magic before a payload, and its check behind it.
pub fn seal(payload: &[u8]) -> Vec<u8> {
    [MAGIC, payload, &check_of(payload)].concat()
}

fn check_of(payload: &[u8]) -> [u8; CHECK_BYTES] {
    (Checksum::default().add(payload).value() as u32).to_le_bytes()
}
