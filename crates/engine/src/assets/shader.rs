//! Compiles an effect on the CPU, so that its errors are the same with or without a GPU.
//!
//! The user's source comes first and the engine's follows it, which WGSL allows. Lines and columns
//! are therefore the user's own. Start at [`Shader::compile`], and see [`link`] for the joining.

use super::params::{Param, Values};
use super::reflect::{self, Fault, Interface};
use crate::base::error::{Error, Result};
use wgpu::naga::{self, Span, valid};

/// The most that an effect's source may hold.
pub(crate) const SHADER_BYTES: usize = 256 << 10;
/// The most operators and brackets in one statement. Compilers recurse over an expression, and a
/// much longer one would overflow their stack.
const STATEMENT_SYMBOLS: usize = 1000;

const COMMON: &str = include_str!("../render/shaders/common.wgsl");
pub(crate) const QUADS: &str = concat!(
    include_str!("../render/shaders/quads.wgsl"),
    include_str!("../render/shaders/blits.wgsl"),
);
pub(crate) const TRIANGLES: &str = include_str!("../render/shaders/triangles.wgsl");
pub(crate) const SHAPES: &str = include_str!("../render/shaders/shapes.wgsl");
pub(crate) const SAMPLING: &str = include_str!("../render/shaders/sampling.wgsl");
pub(crate) const MESHES: &str = include_str!("../render/shaders/meshes3d.wgsl");
const SIGNATURES: &str = include_str!("../render/shaders/signatures.wgsl");

/// What an effect draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Quads,
    Meshes,
}

impl Stage {
    /// All of the engine's source that can call an effect of this stage, or be called by one.
    pub(super) fn files(self) -> &'static [&'static str] {
        match self {
            Self::Quads => &[QUADS, TRIANGLES, SHAPES, SAMPLING],
            Self::Meshes => &[MESHES],
        }
    }
}

/// The functions that an effect may define, each with the placeholder by which the engine's source
/// calls it. If the effect does not define `fragment`, that call goes to `carom_fragment`, and so on.
const HOOKS: [(&str, &str); 3] =
    [("fragment", "FRAGMENT"), ("vertex", "VERTEX"), ("before_blur", "BEFORE_BLUR")];

/// Functions that the first release did not have, what they return, and the effects that get them. An
/// effect may have something of its own by such a name, so each is added only if it does not.
const HELPERS: [(&str, &str, Stage); 3] = [
    ("texel_size", "vec2f", Stage::Quads),
    ("sprite_data", "vec4f", Stage::Quads),
    ("is_unlit", "bool", Stage::Meshes),
];

/// A checked WGSL effect, which [`Context::add`](crate::Context::add) turns into an
/// [`Effect`](crate::Effect). Effects in files come from [`Context::load`](crate::Context::load).
///
/// ```
/// let negative = "fn fragment(in: Pixel) -> vec4f { return vec4f(1.0 - in.color.rgb, in.color.a); }";
/// assert!(engine::Shader::new("negative", negative).is_ok());
/// ```
#[derive(Clone)]
pub struct Shader {
    pub(crate) name: String,
    source: String,
    /// The source of those [`HELPERS`] that it gets.
    helpers: String,
    pub(crate) stage: Stage,
    /// Which of [`HOOKS`] it defines.
    hooks: [bool; 3],
    pub(crate) interface: Interface,
    pub(crate) defaults: Values,
    /// The defaults by name, to set again after a reload.
    settings: Vec<(String, Param)>,
    pub(crate) blurs: bool,
    /// Whether it may look different from frame to frame all by itself.
    pub(crate) timed: bool,
}

crate::base::opaque_debug!(Shader);

impl Shader {
    /// Compiles `source`. An error gives `name`, the line, the column and the source line.
    pub fn new(name: &str, source: &str) -> Result<Self> {
        if source.len() > SHADER_BYTES {
            return Err(crate::files::too_large(SHADER_BYTES).in_file(name));
        }
        let source = source.trim_start_matches('\u{feff}');
        Self::compile(name, source).map_err(|(message, span)| {
            let start = span.to_range().map_or(0, |range| range.start).min(source.trim_end().len());
            let before = &source[..source.floor_char_boundary(start)];
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            Error::new(message).in_file(name).at(source, before.matches('\n').count() + 1, column)
        })
    }

    /// A full-screen glow around bright things. Its parameters are `threshold`, the brightness from
    /// 0 to 1 at which the glow begins, and `strength`.
    pub fn bloom() -> Self {
        Self::stock(
            "bloom",
            include_str!("effects/bloom.wgsl"),
            &[("threshold", 0.6), ("strength", 1.0)],
        )
    }

    /// A full-screen picture tube. Its parameters are `curve` and `scanlines`, from 0 to 1, and
    /// `lines`, their number.
    pub fn crt() -> Self {
        let defaults = [("curve", 0.3), ("scanlines", 0.35), ("lines", 240.0)];
        Self::stock("crt", include_str!("effects/crt.wgsl"), &defaults)
    }

    fn stock(name: &str, source: &str, defaults: &[(&str, f32)]) -> Self {
        let mut shader = Self::new(name, source).expect("a stock effect compiles");
        for &(name, value) in defaults {
            shader.set_default(name, value.into()).expect("a stock effect has its parameters");
        }
        shader
    }

    fn compile(name: &str, source: &str) -> Result<Self, Fault> {
        check_nesting(source)?;
        // Parse it once to learn what it is for. Its stage is not known yet, so it gets the types
        // and the helpers of both.
        let helpers = helpers_for(source, None);
        let module = parse(source, &format!("{source}\n{COMMON}{SIGNATURES}{helpers}"))?;
        check_declarations(&module, source)?;
        let (stage, hooks) = find_hooks(&module)?;
        let interface = reflect::reflect(&module, source.len())?;
        let size = interface.block.map_or(0, |(_, size)| size.next_multiple_of(16));
        let mut shader = Self {
            name: name.into(),
            source: source.into(),
            helpers: helpers_for(source, Some(stage)),
            stage,
            hooks,
            defaults: Values { block: vec![0; size as usize], ..Values::default() },
            interface,
            settings: Vec::new(),
            blurs: stage == Stage::Quads && source.contains("blurred"),
            timed: source.contains("time"),
        };
        // Parse it again as the renderer will, with every feature on, and check its types.
        let module = parse(source, &link(Some(&shader), stage.files(), u16::MAX))?;
        let info = validate(&module, source)?;
        reflect::check_sampling(&module, &info)?;
        shader.pad_block();
        Ok(shader)
    }

    /// WebGL2 binds only multiples of 16 bytes. Aligning the first field rounds the struct up to one.
    fn pad_block(&mut self) {
        if self.interface.block.is_some_and(|(_, size)| size % 16 != 0)
            && let Some(range) = self.interface.block_span.to_range()
            && let Some(brace) = self.source.get(range.clone()).and_then(|text| text.find('{'))
        {
            self.source.insert_str(range.start + brace + 1, "@align(16) ");
        }
    }

    pub(crate) fn set(&self, values: &mut Values, name: &str, value: Param) -> Result<()> {
        let linear = self.stage == Stage::Meshes;
        values
            .set(&self.interface.slots, linear, name, value)
            .map_err(|error| error.in_file(&self.name))
    }

    pub(crate) fn set_default(&mut self, name: &str, value: Param) -> Result<()> {
        let mut defaults = std::mem::take(&mut self.defaults);
        let result = self.set(&mut defaults, name, value);
        self.defaults = defaults;
        result?;
        match self.settings.iter_mut().find(|(other, _)| other == name) {
            Some(setting) => setting.1 = value,
            None => self.settings.push((name.into(), value)),
        }
        Ok(())
    }

    /// Takes over the defaults of the version before, as far as they still fit.
    pub(crate) fn inherit(&mut self, old: &Self) {
        for (name, value) in &old.settings {
            _ = self.set_default(name, *value);
        }
        // Those that no longer fit are remembered too, in case a later edit brings them back.
        self.settings.clone_from(&old.settings);
    }

    pub(crate) fn moves_vertices(&self) -> bool {
        self.hooks[1]
    }
}

/// The whole source of a pipeline: an effect, and then the engine's `files`. `features` are the
/// bits that those name.
pub(crate) fn link(effect: Option<&Shader>, files: &[&str], features: u16) -> String {
    // naga reads comments and indentation again each time that it looks ahead, so they are left out.
    let mut engine = String::new();
    for line in [COMMON].iter().chain(files).flat_map(|file| file.lines()) {
        engine += line.split_once("//").map_or(line, |(code, _)| code).trim_ascii();
        engine.push('\n');
    }
    for (index, (own, placeholder)) in HOOKS.into_iter().enumerate() {
        let is_defined = effect.is_some_and(|effect| effect.hooks[index]);
        let prefix = if is_defined { "" } else { "carom_" };
        engine = engine.replace(placeholder, &format!("{prefix}{own}"));
    }
    let own = effect.map_or("", |effect| &effect.source);
    engine += effect.map_or("", |effect| &effect.helpers);
    format!(
        "{own}\n{engine}\nconst CAROM_FEATURES = {features}u;\nconst CAROM_EFFECT = {};\n",
        effect.is_some()
    )
}

/// The source of the [`HELPERS`] that an effect names and does not define, for one stage or for both.
fn helpers_for(source: &str, stage: Option<Stage>) -> String {
    let mut helpers = String::new();
    for (name, result, its_stage) in HELPERS {
        if !source.contains(name) || stage.is_some_and(|stage| stage != its_stage) {
            continue;
        }
        let helper = format!("fn {name}() -> {result} {{ return carom_{name}(); }}\n");
        // The compiler looks for names that are declared twice before it looks any up.
        let error = naga::front::wgsl::parse_str(&format!("{source}\n{helper}")).err();
        if error.is_none_or(|error| error.message() != format!("redefinition of `{name}`")) {
            helpers += &helper;
        }
    }
    helpers
}

fn is_within(span: Span, source: &str) -> bool {
    span.to_range().is_some_and(|range| range.start < source.len())
}

/// Parses a `whole` source that starts with the effect's `own`. An error always points into that.
fn parse(own: &str, whole: &str) -> Result<naga::Module, Fault> {
    let error = match naga::front::wgsl::parse_str(whole) {
        Ok(module) => return Ok(module),
        Err(error) => error,
    };
    for (span, _) in error.labels() {
        if is_within(span, own) {
            return Err((error.message().into(), span));
        }
    }
    // The parser ran on into the engine's source, as after a brace that is never closed. Parsing the
    // effect alone gives a message that names nothing of the engine's.
    let alone = naga::front::wgsl::parse_str(own).err();
    Err((alone.as_ref().unwrap_or(&error).message().into(), byte_span(own.len())))
}

fn validate(module: &naga::Module, source: &str) -> Result<valid::ModuleInfo, Fault> {
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    validator.validate(module).map_err(|error| {
        // The outer error names only the function, and its causes say what is wrong there.
        let mut cause: &dyn std::error::Error = error.as_inner();
        let mut message = cause.to_string();
        while let Some(inner) = cause.source() {
            message += &format!(": {inner}");
            cause = inner;
        }
        // The last span is the narrowest.
        let own = error.spans().map(|(span, _)| *span).filter(|span| is_within(*span, source));
        (message, own.last().unwrap_or_default())
    })
}

/// Refuses the two things that are valid WGSL, but that only the engine may declare.
fn check_declarations(module: &naga::Module, source: &str) -> Result<(), Fault> {
    if let Some(entry) = module.entry_points.first() {
        let message = format!(
            "`{}` is an entry point, but the engine supplies the entry points: \
             write a plain `fn fragment(in: Pixel) -> vec4f`",
            entry.name
        );
        return Err((message, byte_span(source.find(&format!("fn {}", entry.name)).unwrap_or(0))));
    }
    if let Some((handle, _)) = module.overrides.iter().next() {
        let message = "use a parameter or a `const`, not an `override`";
        return Err((message.into(), module.overrides.get_span(handle)));
    }
    Ok(())
}

/// Refuses a statement that is longer than [`STATEMENT_SYMBOLS`], before any parser sees it.
fn check_nesting(source: &str) -> Result<(), Fault> {
    let mut symbols = 0;
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        let code = line.split("//").next().unwrap_or_default();
        for (at, byte) in code.bytes().enumerate() {
            if byte == b';' {
                symbols = 0;
            } else if b"+-*/%&|^<>!~([.".contains(&byte) {
                symbols += 1;
            }
            if symbols > STATEMENT_SYMBOLS {
                let message =
                    format!("a statement may have {STATEMENT_SYMBOLS} operators; split it");
                return Err((message, byte_span(line_start + at)));
            }
        }
        line_start += line.len();
    }
    Ok(())
}

fn byte_span(at: usize) -> Span {
    Span::new(at as u32, at as u32 + 1)
}

/// Tells the stage from the hooks' signatures, and which of [`HOOKS`] the effect defines.
fn find_hooks(module: &naga::Module) -> Result<(Stage, [bool; 3]), Fault> {
    const EXPECTED: [(Stage, [&str; 3]); 2] = [
        (Stage::Quads, ["(Pixel) -> vec4f", "(Corner) -> vec2f", "(vec4f) -> vec4f"]),
        (Stage::Meshes, ["(Surface) -> vec4f", "(Vertex) -> Vertex", ""]),
    ];
    let found = HOOKS.map(|(name, _)| signature(module, name));
    let defined = found.each_ref().map(Option::is_some);
    let [has_fragment, has_vertex, _] = defined;
    for (stage, expected) in EXPECTED {
        let mut pairs = found.iter().zip(expected);
        let fits = pairs.all(|(found, expected)| found.as_ref().is_none_or(|it| it.0 == expected));
        if fits && (has_fragment || has_vertex) {
            return Ok((stage, defined));
        }
    }
    let message = "a 2D effect has `fn fragment(in: Pixel) -> vec4f` or `fn vertex(in: Corner) -> vec2f`, \
        and a mesh effect `fn fragment(in: Surface) -> vec4f` or `fn vertex(in: Vertex) -> Vertex`";
    let first_span = found.iter().flatten().next().map(|(_, span)| *span);
    Err((message.into(), first_span.unwrap_or_default()))
}

/// The types of a function, written as `(Pixel) -> vec4f`, and its place.
fn signature(module: &naga::Module, name: &str) -> Option<(String, Span)> {
    let spell = |handle: naga::Handle<naga::Type>| match module.types[handle].inner {
        naga::TypeInner::Vector { size, scalar: naga::Scalar::F32 } => {
            format!("vec{}f", size as u8)
        }
        _ => module.types[handle].name.clone().unwrap_or_default(),
    };
    let (handle, function) =
        module.functions.iter().find(|it| it.1.name.as_deref() == Some(name))?;
    let arguments: Vec<_> = function.arguments.iter().map(|argument| spell(argument.ty)).collect();
    let result = function.result.as_ref().map(|result| spell(result.ty)).unwrap_or_default();
    Some((format!("({}) -> {result}", arguments.join(", ")), module.functions.get_span(handle)))
}
