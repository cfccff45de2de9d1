//! Reflection: reads what an effect declares from naga's parsed form of it, and refuses what the
//! renderer could not bind.

use super::params::{EFFECT_TEXTURES, Slot, TEXTURE};
use wgpu::naga::{
    self, AddressSpace, ImageClass, ImageDimension, ResourceBinding, Scalar, Span, TypeInner,
    VectorSize,
};

/// The most that an effect's parameters may take up, in bytes.
const BLOCK_BYTES: u32 = 1024;
const SAMPLERS: usize = 4;
const LAST_BINDING: u32 = 15;
const NEEDS_BINDING: &str = "needs `@group(1)` and a `@binding` of its own, from 0 to 15";

/// The bindings of an effect's own group.
#[derive(Clone, Default)]
pub(crate) struct Interface {
    pub slots: Vec<Slot>,
    /// The binding of the parameters, and their size.
    pub block: Option<(u32, u32)>,
    pub textures: Vec<u32>,
    pub samplers: Vec<u32>,
    /// Where the parameters' struct is declared.
    pub block_span: Span,
}

/// A problem and its place.
pub(super) type Fault = (String, Span);

/// Looks at the globals in the first `length` bytes of the source, which are the effect's own.
pub(super) fn reflect(module: &naga::Module, length: usize) -> Result<Interface, Fault> {
    let mut interface = Interface::default();
    let mut taken = Vec::new();
    for (handle, global) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        let is_own = span.to_range().is_some_and(|at| at.start < length);
        if !is_own || global.space == AddressSpace::Private {
            continue;
        }
        let name = global.name.clone().unwrap_or_default();
        let refuse = |problem: &str| Err((format!("`{name}` {problem}"), span));

        // The other groups are the engine's.
        let Some(ResourceBinding { group: 1, binding: binding @ ..=LAST_BINDING }) = global.binding
        else {
            return refuse(NEEDS_BINDING);
        };
        if taken.contains(&binding) {
            return refuse(NEEDS_BINDING);
        }
        taken.push(binding);

        match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Uniform, _) if interface.block.is_some() => {
                return refuse("is a second uniform; put all parameters in one struct");
            }
            (AddressSpace::Uniform, TypeInner::Struct { members, span: size @ ..=BLOCK_BYTES }) => {
                interface.block = Some((binding, *size));
                interface.block_span = module.types.get_span(global.ty);
                for member in members {
                    let name = member.name.clone().unwrap_or_default();
                    let Some(kind) = spelling(&module.types[member.ty].inner) else {
                        let kinds = "f32, i32, u32, vec2f, vec3f, vec4f or mat4x4f";
                        return Err((
                            format!("the parameter `{name}` must be {kinds}"),
                            interface.block_span,
                        ));
                    };
                    interface.slots.push(Slot { name, kind, at: member.offset as usize });
                }
            }
            (AddressSpace::Uniform, _) => return refuse("must be a struct of at most 1024 bytes"),
            (_, TypeInner::Sampler { comparison: false })
                if interface.samplers.len() < SAMPLERS =>
            {
                interface.samplers.push(binding);
            }
            (
                _,
                TypeInner::Image {
                    dim: ImageDimension::D2,
                    arrayed: false,
                    class: ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: false },
                },
            ) if interface.textures.len() < EFFECT_TEXTURES => {
                interface.slots.push(Slot { name, kind: TEXTURE, at: interface.textures.len() });
                interface.textures.push(binding);
            }
            _ => {
                return refuse(
                    "cannot be bound: an effect may have one uniform struct, four `texture_2d<f32>` and four `sampler`",
                );
            }
        }
    }
    Ok(interface)
}

/// The WGSL name of a type that a parameter may have.
fn spelling(kind: &TypeInner) -> Option<&'static str> {
    use VectorSize::{Bi, Quad, Tri};
    Some(match *kind {
        TypeInner::Scalar(Scalar::F32) => "f32",
        TypeInner::Scalar(Scalar::I32) => "i32",
        TypeInner::Scalar(Scalar::U32) => "u32",
        TypeInner::Vector { size: Bi, scalar: Scalar::F32 } => "vec2f",
        TypeInner::Vector { size: Tri, scalar: Scalar::F32 } => "vec3f",
        TypeInner::Vector { size: Quad, scalar: Scalar::F32 } => "vec4f",
        TypeInner::Matrix { columns: Quad, rows: Quad, scalar: Scalar::F32 } => "mat4x4f",
        _ => return None,
    })
}

/// OpenGL joins a texture to one sampler, so an effect that uses two would fail only there.
pub(super) fn check_sampling(
    module: &naga::Module,
    info: &naga::valid::ModuleInfo,
) -> Result<(), Fault> {
    let mut pairs = Vec::new();
    for entry in 0..module.entry_points.len() {
        pairs.extend(&info.get_entry_point(entry).sampling_set);
    }
    for pair in &pairs {
        if pairs.iter().any(|other| other.image == pair.image && other.sampler != pair.sampler) {
            let problem = "a texture may be read with only one sampler".into();
            return Err((problem, module.global_variables.get_span(pair.image)));
        }
    }
    Ok(())
}
