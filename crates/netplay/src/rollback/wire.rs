//! GGRS's messages, in a form that can be checked before it gets them.
//!
//! GGRS trusts its peers. Its run-length decoder allocates whatever a packet claims and reads past
//! the end of one that is cut, and an input for a far frame fails an assertion. Its own message type
//! has private fields, so these types mirror the part of it that is used.

use super::WINDOW;
use crate::encoding::{decode, encode, list};
use crate::reports::MAX_DELAY;
use serde::{Deserialize, Serialize};

/// Each input in a packet is a length of two bytes and a `u64`.
const INPUT_BYTES: usize = 10;
/// How far apart the frames of two honest peers can be. One predicts up to `WINDOW` frames past the
/// other's last input, and the inputs of both are sent ahead by their delay.
const MAX_FRAME_GAP: i64 = WINDOW as i64 + 2 * MAX_DELAY as i64 + 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub magic: u16,
    pub body: Body,
}

/// The rest of GGRS's kinds serve its ping, time sync and desync detection, and are not sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input(Input),
    InputAck(i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// For each player, whether they are disconnected, and their last frame.
    #[serde(deserialize_with = "list")]
    pub statuses: Vec<(bool, i32)>,
    pub disconnect_requested: bool,
    pub start_frame: i32,
    pub ack_frame: i32,
    #[serde(deserialize_with = "list")]
    pub runs: Vec<u8>,
}

impl Input {
    /// Drops from an input of our own the frames up to `acknowledged`, but never the last.
    ///
    /// Each frame is stored as its difference from the one before, so the peer needs the frame before
    /// the first. It may no longer have that, but it does have the one that it last acknowledged.
    pub fn forget_up_to(&mut self, acknowledged: i32) {
        if acknowledged < self.start_frame {
            return;
        }
        let bytes = bitfield_rle::decode(&self.runs).expect("GGRS has just encoded them");
        let count = (acknowledged - self.start_frame) as usize + 1;
        if count < bytes.len() / INPUT_BYTES {
            self.runs = bitfield_rle::encode(&bytes[count * INPUT_BYTES..]);
            self.start_frame = acknowledged + 1;
        }
    }
}

impl Message {
    pub fn from_ggrs(message: &ggrs::Message) -> Option<Self> {
        decode(&encode(message))
    }

    /// Gives it to GGRS's type, unless no honest peer could have sent it to a session at `frame`.
    pub fn to_ggrs(&self, frame: i32) -> Option<ggrs::Message> {
        if let Body::Input(input) = &self.body {
            let count = decoded_length(&input.runs)?.div_ceil(INPUT_BYTES) as i64;
            let end = i64::from(input.start_frame) + count;
            // A peer that sends inputs and acknowledges none would fill GGRS's queue.
            let acknowledges = i64::from(input.ack_frame) >= end - MAX_FRAME_GAP;
            let disconnects = input.disconnect_requested || input.statuses.iter().any(|it| it.0);
            if end > i64::from(frame) + MAX_FRAME_GAP || !acknowledges || disconnects {
                return None;
            }
        }
        decode(&encode(self))
    }
}

/// The length that the `bitfield-rle` crate would decode `runs` to, if that is safe.
///
/// Each run starts with a LEB128 number. If that is odd, the run is `number >> 2` equal bytes.
/// Otherwise `number >> 1` bytes follow as they are.
fn decoded_length(mut runs: &[u8]) -> Option<usize> {
    let mut length = 0;
    while let Some(&low) = runs.split_off_first() {
        let mut number = usize::from(low & 0x7f);
        // Two bytes hold the longest honest run.
        if low >= 0x80 {
            let high = *runs.split_off_first().filter(|&&high| high < 0x80)?;
            number |= usize::from(high) << 7;
        }
        if number % 2 == 1 {
            length += number >> 2;
        } else {
            length += runs.split_off(..number >> 1)?.len();
        }
    }
    (length <= 2 * MAX_FRAME_GAP as usize * INPUT_BYTES).then_some(length)
}
