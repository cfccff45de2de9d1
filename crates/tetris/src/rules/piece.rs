//! The seven pieces and how they turn, by the Super Rotation System.

use super::cells::{Patch, VISIBLE};
use engine::glam::{IVec2, ivec2};
use engine::{Checksum, Error, State};

/// One of the seven shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each looks like its letter")]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Kind {
    /// All seven.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// The rotation box in state 0, top row first.
    const fn picture(self) -> &'static [&'static str] {
        match self {
            Self::I => &["....", "####", "....", "...."],
            Self::O => &["##", "##"],
            Self::T => &[".#.", "###", "..."],
            Self::S => &[".##", "##.", "..."],
            Self::Z => &["##.", ".##", "..."],
            Self::J => &["#..", "###", "..."],
            Self::L => &["..#", "###", "..."],
        }
    }
}

impl TryFrom<char> for Kind {
    type Error = Error;

    fn try_from(letter: char) -> Result<Self, Error> {
        let index = "IOTSZJL".find(letter.to_ascii_uppercase());
        let wrong =
            || Error::new(format_args!("{letter:?} is not a piece: use I, O, T, S, Z, J or L"));
        index.map(|index| Self::ALL[index]).ok_or_else(wrong)
    }
}

/// Each kind in each state, sixteen bits to a row from the bottom.
///
/// The compiler works it out from the pictures. A constant cannot use `for`, hence the `while` loops.
static SHAPES: [[u64; 4]; 7] = {
    let mut shapes = [[0; 4]; 7];
    let mut kind = 0;
    while kind < 7 {
        let picture = Kind::ALL[kind].picture();
        let side = picture.len();
        let mut cell = 0;
        while cell < side * side {
            let mut x = cell % side;
            let mut y = cell / side;
            let mut state = 0;
            let filled = picture[side - 1 - y].as_bytes()[x] == b'#';
            while filled && state < 4 {
                shapes[kind][state] |= 1 << (16 * y + x);
                // A clockwise quarter turn of the box, with y up, takes its top edge to its right.
                (x, y) = (y, side - 1 - x);
                state += 1;
            }
            cell += 1;
        }
        kind += 1;
    }
    shapes
};

/// The wall kicks: the shifts to try on a clockwise turn from each state. The turn back negates them.
static KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
static I_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// A piece at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its shape.
    pub kind: Kind,
    /// Clockwise quarter turns, from 0 to 3.
    pub state: usize,
    /// The left column of its rotation box.
    pub x: i32,
    /// The bottom row of its rotation box.
    pub y: i32,
    /// If its last move was a turn, which of the five shifts that took, from 0.
    pub kick: Option<u8>,
}

impl Piece {
    /// A piece where it first appears: centred, just above the visible rows.
    pub fn new(kind: Kind) -> Self {
        let side = kind.picture().len() as i32;
        Self { kind, state: 0, x: 5 - (side + 1) / 2, y: VISIBLE + 2 - side, kick: None }
    }

    /// Its four cells, lowest first.
    pub fn cells(self) -> [IVec2; 4] {
        let mut shape = self.shape();
        std::array::from_fn(|_| {
            let bit = shape.trailing_zeros() as i32;
            // This clears the lowest bit that is set.
            shape &= shape - 1;
            ivec2(self.x + bit % 16, self.y + bit / 16)
        })
    }

    /// The row of its lowest cell.
    pub fn bottom(self) -> i32 {
        self.y + self.shape().trailing_zeros() as i32 / 16
    }

    #[inline]
    pub(super) fn patch(self) -> Patch {
        Patch::new(self.shape(), self.x, self.y)
    }

    #[inline]
    pub(super) fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, kick: None, ..self }
    }

    /// Where a turn puts it with the shift numbered `kick`.
    #[inline]
    pub(super) fn turned(self, clockwise: bool, kick: u8) -> Self {
        let state = (self.state + if clockwise { 1 } else { 3 }) % 4;
        let (row, sign) = if clockwise { (self.state, 1) } else { (state, -1) };
        let kicks = if self.kind == Kind::I { &I_KICKS } else { &KICKS };
        let (x, y) = kicks[row][usize::from(kick)];
        Self { state, kick: Some(kick), ..self.shifted(x * sign, y * sign) }
    }

    #[inline]
    fn shape(self) -> u64 {
        SHAPES[self.kind as usize][self.state]
    }
}

impl State for Kind {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

impl State for Piece {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.kind, self.state, self.x, self.y)).add(&self.kick);
    }
}
