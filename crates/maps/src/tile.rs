//! What a cell holds.

use engine::{Checksum, State};

/// One of a map's tiles, and the way in which it is flipped.
///
/// Tiles are numbered from 1 through all of the map's tile sets, as Tiled numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tile(pub(crate) u32);

impl Tile {
    // The flags are in the bits that Tiled's files use.
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const TRANSPOSED: u32 = 1 << 29;
    const HEX_TURN: u32 = 1 << 28;
    pub(crate) const ID: u32 = Self::HEX_TURN - 1;

    /// The tile with this number, as it is in its tile set.
    #[inline]
    pub const fn new(id: u32) -> Self {
        Self(id & Self::ID)
    }

    /// Its number.
    #[inline]
    pub const fn id(self) -> u32 {
        self.0 & Self::ID
    }

    /// Mirrored left to right, and top to bottom.
    #[must_use]
    #[inline]
    pub const fn flip(self, x: bool, y: bool) -> Self {
        Self(self.0 ^ if x { Self::FLIP_X } else { 0 } ^ if y { Self::FLIP_Y } else { 0 })
    }

    /// With its x and y swapped, which is done before any mirroring. On a hexagonal grid this turns
    /// it by 60° instead.
    #[must_use]
    #[inline]
    pub const fn transpose(self) -> Self {
        Self(self.0 ^ Self::TRANSPOSED)
    }

    /// Whether it is mirrored left to right, and top to bottom.
    #[inline]
    pub const fn flipped(self) -> (bool, bool) {
        (self.0 & Self::FLIP_X != 0, self.0 & Self::FLIP_Y != 0)
    }

    /// Whether its x and y are swapped.
    #[inline]
    pub const fn transposed(self) -> bool {
        self.0 & Self::TRANSPOSED != 0
    }

    /// By how many sixths of a turn it is turned on a hexagonal grid, after any mirroring.
    #[inline]
    pub(crate) const fn hex_turns(self) -> u32 {
        self.transposed() as u32 + if self.0 & Self::HEX_TURN != 0 { 2 } else { 0 }
    }

    /// Another tile, flipped as this one is.
    #[inline]
    pub(crate) const fn with_id(self, id: u32) -> Self {
        Self(self.0 & !Self::ID | id)
    }

    /// What a cell's bits stand for.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Option<Self> {
        if bits & Self::ID == 0 { None } else { Some(Self(bits)) }
    }
}

impl State for Tile {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}
