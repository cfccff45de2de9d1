//! What the player has chosen, by flags or in the lobby.

use crate::Rules;
use crate::encoding::{NAME_LENGTH, plain_line};
use crate::reports::{MAX_DELAY, MAX_PLAYERS, Opening, Purpose};
use engine::{Context, Error, Result};
use std::ops::RangeInclusive;

pub const NAME_KEY: &str = "netplay.name";
pub const ADDRESS_KEY: &str = "netplay.address";
pub const DELAY_KEY: &str = "netplay.input_delay";

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Form {
    pub name: String,
    /// The one to join.
    pub address: String,
    pub seats: usize,
    /// `None` to have it set from the ping.
    pub delay: Option<u8>,
    signalling: Option<String>,
    ice_server: Option<String>,
}

/// How many can play these rules online.
pub fn seats<R: Rules<D>, D>() -> RangeInclusive<usize> {
    let [fewest, most] = [*R::PLAYERS.start(), *R::PLAYERS.end()];
    fewest.clamp(2, MAX_PLAYERS)..=most.clamp(2, MAX_PLAYERS)
}

impl Form {
    /// From the flags, and where they are silent from the saves.
    pub fn load(cx: &Context, seats: RangeInclusive<usize>) -> Result<Self> {
        let name: Option<String> = cx.option("name")?.or(cx.saves.get(NAME_KEY));
        let delay = within(cx, "input-delay", 0..=MAX_DELAY.into())?.map(|delay| delay as u8);
        Ok(Self {
            name: plain_line(&name.unwrap_or_default(), NAME_LENGTH),
            address: cx.saves.get(ADDRESS_KEY).unwrap_or_default(),
            seats: within(cx, "players", seats.clone())?.unwrap_or(*seats.start()),
            delay: delay.or(cx.saves.get(DELAY_KEY).filter(|&saved| saved <= MAX_DELAY)),
            signalling: cx.option("signalling")?,
            ice_server: cx.option("ice-server")?,
        })
    }

    pub fn opening(
        &self,
        purpose: Purpose,
        address: &str,
        seed: u64,
        data_checksum: u64,
    ) -> Opening {
        Opening {
            purpose,
            address: address.into(),
            name: self.name.clone(),
            seats: self.seats as u8,
            seed,
            data_checksum,
            signalling: self.signalling.clone(),
            ice_server: self.ice_server.clone(),
        }
    }
}

/// What the command line asks for, and at which address.
pub fn asked(cx: &Context) -> Result<Option<(Purpose, String)>> {
    let flags = [("host", Purpose::Host), ("join", Purpose::Join), ("spectate", Purpose::Spectate)];
    let mut asked = None;
    for (flag, purpose) in flags {
        if let Some(address) = cx.option(flag)?
            && asked.replace((purpose, address)).is_some()
        {
            return Err(Error::usage("give only one of --host, --join and --spectate; try --help"));
        }
    }
    Ok(asked)
}

fn within(cx: &Context, flag: &str, range: RangeInclusive<usize>) -> Result<Option<usize>> {
    match cx.option(flag)? {
        Some(number) if !range.contains(&number) => Err(Error::usage(format_args!(
            "--{flag} takes a number from {} to {}, not {number}; try --help",
            range.start(),
            range.end()
        ))),
        number => Ok(number),
    }
}
