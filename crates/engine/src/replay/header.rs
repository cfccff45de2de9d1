//! All that a run starts from.

use super::bytes::{Bytes, put_bytes, put_text};
use crate::base::checksum::Checksum;
use std::sync::Arc;

/// The only engine that wrote format 1, whose header does not name one.
const FIRST_ENGINE: &str = "0.1.0";
const MOST_FLAGS: usize = 1024;
/// More than the saved data and a command line can take. They are copied several times.
const TEXT_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Header {
    pub game: String,
    pub version: String,
    pub engine: String,
    pub seed: u64,
    /// Format 1 does not say.
    pub tick_rate: Option<u32>,
    /// The game's own flags, as names and values.
    pub flags: Vec<(String, String)>,
    /// The saved data, as its file holds it.
    pub saves: String,
    /// Whether its checksums tell -0 from 0, as those of a run that began under 0.1.0 do.
    pub signed_zeros: bool,
    /// Where the run went on from after a rebuild. The steps up to there were played under other
    /// rules, and are kept only in case the state no longer decodes.
    pub start: Option<SavedState>,
}

/// The simulation after a tick, as serde encoded it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedState {
    pub tick: u64,
    pub bytes: Arc<[u8]>,
}

impl Header {
    /// A hash that tells this run from others, however often it is resumed.
    pub fn run(&self) -> u64 {
        Checksum::default().add(&(&self.game, self.seed, &self.flags, &self.saves)).value()
    }

    /// Each field is a name and a value. A reader skips names that it does not know, so a later
    /// engine can add some.
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let mut field = |name: &str, value: &[u8]| {
            put_bytes(&mut out, name.as_bytes());
            put_bytes(&mut out, value);
        };
        field("game", self.game.as_bytes());
        field("version", self.version.as_bytes());
        field("engine", self.engine.as_bytes());
        field("seed", &self.seed.to_le_bytes());
        field("saves", self.saves.as_bytes());
        if let Some(rate) = self.tick_rate {
            field("tick_rate", &rate.to_le_bytes());
        }
        if !self.signed_zeros {
            field("unsigned_zeros", &[]);
        }
        for (name, value) in &self.flags {
            let mut flag = Vec::new();
            put_text(&mut flag, name);
            put_text(&mut flag, value);
            field("flag", &flag);
        }
        if let Some(start) = &self.start {
            field("start", &[&start.tick.to_le_bytes(), &*start.bytes].concat());
        }
        out
    }

    pub(super) fn decode(bytes: &[u8], format: u16) -> Option<Self> {
        if format == 1 {
            return Self::decode_format_1(bytes);
        }
        let mut header = Self { signed_zeros: true, ..Self::default() };
        let mut bytes = Bytes(bytes);
        let mut room = TEXT_BYTES;
        while !bytes.0.is_empty() {
            let name = bytes.bytes()?;
            let mut value = Bytes(bytes.bytes()?);
            if name != b"start" {
                room = room.checked_sub(value.0.len())?;
            }
            let text = || str::from_utf8(value.0).ok().map(String::from);
            match name {
                b"game" => header.game = text()?,
                b"version" => header.version = text()?,
                b"engine" => header.engine = text()?,
                b"saves" => header.saves = text()?,
                b"seed" => header.seed = u64::from_le_bytes(value.array()?),
                b"tick_rate" => header.tick_rate = Some(u32::from_le_bytes(value.array()?)),
                b"unsigned_zeros" => header.signed_zeros = false,
                b"flag" if header.flags.len() == MOST_FLAGS => return None,
                b"flag" => header.flags.push((value.text()?, value.text()?)),
                b"start" => {
                    let tick = u64::from_le_bytes(value.array()?);
                    header.start = Some(SavedState { tick, bytes: value.0.into() });
                }
                _ => {}
            }
        }
        Some(header)
    }

    fn decode_format_1(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > TEXT_BYTES {
            return None;
        }
        let mut bytes = Bytes(bytes);
        let mut header =
            Self { engine: FIRST_ENGINE.into(), signed_zeros: true, ..Self::default() };
        header.game = bytes.text()?;
        header.version = bytes.text()?;
        header.seed = u64::from_le_bytes(bytes.array()?);
        header.saves = bytes.text()?;
        while !bytes.0.is_empty() && header.flags.len() < MOST_FLAGS {
            header.flags.push((bytes.text()?, bytes.text()?));
        }
        bytes.0.is_empty().then_some(header)
    }
}
