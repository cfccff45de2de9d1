//! Inputs as bits.

/// An input that fits in 64 bits. It is given for integers, `bool`, arrays of up to eight bytes, and
/// for `f32` as an axis from -1 to 1.
///
/// ```
/// #[derive(Clone, Copy)]
/// struct Controls { steer: f32, brake: bool }
///
/// impl netplay::Pack for Controls {
///     fn pack(self) -> u64 {
///         self.steer.pack() | self.brake.pack() << 8
///     }
///     fn unpack(bits: u64) -> Self {
///         Self { steer: f32::unpack(bits), brake: bool::unpack(bits >> 8) }
///     }
/// }
/// ```
pub trait Pack: Copy {
    /// The input as bits. A `bool` takes the lowest bit and an `f32` the lowest byte, so that fields
    /// can be shifted and joined.
    fn pack(self) -> u64;

    /// The input again. Zero must mean that nothing is pressed. The bits come from another machine,
    /// so any others must also give an input that the rules can take.
    fn unpack(bits: u64) -> Self;
}

macro_rules! integers {
    ($($type:ty as $unsigned:ty),*) => {$(
        impl Pack for $type {
            fn pack(self) -> u64 {
                u64::from(self as $unsigned)
            }

            fn unpack(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
integers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, i8 as u8, i16 as u16, i32 as u32);

impl Pack for bool {
    fn pack(self) -> u64 {
        self.into()
    }

    fn unpack(bits: u64) -> Self {
        bits & 1 == 1
    }
}

/// In the lowest byte, with the steps in which the engine reads a stick.
impl Pack for f32 {
    fn pack(self) -> u64 {
        ((self.clamp(-1.0, 1.0) * 127.0).round() as i8).pack()
    }

    fn unpack(bits: u64) -> Self {
        (f32::from(i8::unpack(bits)) / 127.0).max(-1.0)
    }
}

impl<const N: usize> Pack for [u8; N] {
    fn pack(self) -> u64 {
        const { assert!(N <= 8, "an input has at most eight bytes") };
        let mut bytes = [0; 8];
        bytes[..N].copy_from_slice(&self);
        u64::from_le_bytes(bytes)
    }

    fn unpack(bits: u64) -> Self {
        std::array::from_fn(|index| bits.to_le_bytes()[index])
    }
}

impl<const N: usize> Pack for [i8; N] {
    fn pack(self) -> u64 {
        self.map(i8::cast_unsigned).pack()
    }

    fn unpack(bits: u64) -> Self {
        <[u8; N]>::unpack(bits).map(u8::cast_signed)
    }
}

#[test]
fn inputs_come_back_and_any_bits_make_an_axis() {
    assert_eq!(i16::unpack((-2_i16).pack()), -2);
    assert_eq!((-2_i16).pack(), 0xfffe);
    assert_eq!(<[i8; 3]>::unpack([-1_i8, 0, 7].pack()), [-1, 0, 7]);
    assert_eq!([-9.0, f32::NAN, 1.0].map(|axis| f32::unpack(axis.pack())), [-1.0, 0.0, 1.0]);
    assert!((0..1024).all(|bits| f32::unpack(bits).abs() <= 1.0));
}
