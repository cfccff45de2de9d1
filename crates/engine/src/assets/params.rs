//! An effect's parameters and textures, set by name.

use crate::base::error::{Error, Result};
use crate::base::{color::Color, handle::Texture};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// The most textures that one effect may declare.
pub(crate) const EFFECT_TEXTURES: usize = 4;

/// A value for an effect: an `f32`, `i32`, `u32`, [`Vec2`], [`Vec3`], [`Vec4`], [`Mat4`], [`Color`]
/// or [`Texture`].
///
/// A colour fills a `vec3f` or a `vec4f`: as sRGB in a 2D effect, and as linear light in a mesh's.
#[derive(Clone, Copy, Debug)]
pub struct Param(Value);

/// Declares `Value` with a variant for each type, and lets each type convert into a [`Param`].
macro_rules! values {
    ($($variant:ident $type:ty),*) => {
        #[derive(Clone, Copy, Debug)]
        enum Value {
            $($variant($type),)*
        }

        impl Value {
            fn type_name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => stringify!($type),)*
                }
            }
        }

        $(impl From<$type> for Param {
            fn from(value: $type) -> Self {
                Self(Value::$variant(value))
            }
        })*
    };
}
values!(F32 f32, I32 i32, U32 u32, Vec2 Vec2, Vec3 Vec3, Vec4 Vec4, Mat4 Mat4, Color Color, Texture Texture);

/// A name that an effect declares.
#[derive(Clone)]
pub(crate) struct Slot {
    pub name: String,
    /// Its type, as WGSL spells it.
    pub kind: &'static str,
    /// The offset in the uniform block, or the texture's number.
    pub at: usize,
}

pub(crate) const TEXTURE: &str = "texture_2d<f32>";

/// All that an effect is given for one draw.
#[derive(Clone, Default)]
pub(crate) struct Values {
    /// The bytes of its uniform struct.
    pub block: Vec<u8>,
    pub textures: [Option<Texture>; EFFECT_TEXTURES],
}

impl Values {
    /// Writes the value to the slot with that name. With `linear`, a colour becomes linear light.
    pub fn set(
        &mut self,
        slots: &[Slot],
        linear: bool,
        name: &str,
        Param(value): Param,
    ) -> Result<()> {
        let refuse = |problem: String| {
            let all: Vec<_> =
                slots.iter().map(|slot| format!("{}: {}", slot.name, slot.kind)).collect();
            let all = if all.is_empty() { "none".into() } else { all.join(", ") };
            Err(Error::new(format_args!("{problem}; the effect has {all}")))
        };
        let Some(slot) = slots.iter().find(|slot| slot.name == name) else {
            return refuse(format!("no parameter is named `{name}`"));
        };
        let mut write = |words: &[f32]| {
            self.block[slot.at..][..size_of_val(words)]
                .copy_from_slice(bytemuck::cast_slice(words));
        };
        let channels =
            |color: Color| if linear { color.to_linear() } else { color.to_vec4() }.to_array();
        match (slot.kind, value) {
            ("f32", Value::F32(x)) => write(&[x]),
            // A plain integer literal is an `i32`, so one that is not negative may fill a `u32`.
            ("i32", Value::I32(n)) | ("u32", Value::I32(n @ 0..)) => write(&[bytemuck::cast(n)]),
            ("u32", Value::U32(n)) => write(&[bytemuck::cast(n)]),
            ("vec2f", Value::Vec2(v)) => write(&v.to_array()),
            ("vec3f", Value::Vec3(v)) => write(&v.to_array()),
            ("vec4f", Value::Vec4(v)) => write(&v.to_array()),
            ("vec3f", Value::Color(color)) => write(&channels(color)[..3]),
            ("vec4f", Value::Color(color)) => write(&channels(color)),
            ("mat4x4f", Value::Mat4(m)) => write(&m.to_cols_array()),
            (TEXTURE, Value::Texture(texture)) => self.textures[slot.at] = Some(texture),
            _ => {
                return refuse(format!(
                    "`{name}` cannot take a value of type {}",
                    value.type_name()
                ));
            }
        }
        Ok(())
    }
}
