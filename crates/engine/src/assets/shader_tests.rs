use super::shader::{Stage, link};
use super::{Assets, Shader};
use crate::base::{handle::Effect, rng::Rng};
use wgpu::naga;

const PLAIN: &str = "fn fragment(in: Pixel) -> vec4f { return in.color; }";

fn error(source: &str) -> String {
    Shader::new("fx.wgsl", source).expect_err("an error").to_string()
}

#[test]
fn an_error_has_the_users_own_place_and_line() {
    let source = "// é\nfn fragment(in: Pixel) -> vec4f {\n    return in.colour;\n}\n";
    for source in [source.to_string(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        let error = error(&source);
        assert!(
            error.starts_with("fx.wgsl:3:15: ") && error.ends_with("return in.colour;"),
            "{error}"
        );
    }
}

#[test]
fn what_does_not_fit_is_refused_with_a_remedy() {
    for (source, expected) in [
        ("".to_string(), "fn fragment(in: Pixel)"),
        ("fn fragment(x: f32) -> f32 { return x; }".into(), "fn fragment(in: Pixel)"),
        ("@fragment fn main() -> @location(0) vec4f { return vec4f(); }".into(), "entry point"),
        ("fn fragment(in: Pixel) -> vec4f {\n return in.color;".into(), "fx.wgsl:2:"),
        ("fn fragment(in: Pixel) -> vec4f {\n return 1.0 < 2.0; }".into(), "fx.wgsl:2:"),
        ("fn fragment(in: Surface) -> vec4f { return source(in.uv); }".into(), "source"),
        (format!("{PLAIN}\n@group(0) @binding(7) var t: texture_2d<f32>;"), "@group(1)"),
        (format!("{PLAIN}\n@group(1) @binding(0) var<storage> s: array<f32>;"), "cannot be bound"),
        (format!("{PLAIN}\n@group(1) @binding(0) var t: texture_cube<f32>;"), "cannot be bound"),
        (format!("{PLAIN}\n@group(1) @binding(0) var<uniform> x: f32;"), "must be a struct"),
        (format!("{PLAIN}\noverride x: f32;"), "override"),
        (format!("{PLAIN}\nconst scene = 1;"), "fx.wgsl:2:"),
        (format!("{PLAIN}\nconst x = {}1;", "1+".repeat(50_000)), "split it"),
        (" ".repeat(1 << 20), "256 KiB"),
    ] {
        assert!(error(&source).contains(expected), "{}", error(&source));
    }
}

#[test]
fn the_deepest_statements_fit_the_stack() {
    for body in [
        "in.color+".repeat(495) + "in.color",
        "-".repeat(2).replace("--", "-(").repeat(90) + "in.color" + &")".repeat(90),
    ] {
        let source = format!("fn fragment(in: Pixel) -> vec4f {{ return {body}; }}");
        assert!(
            Shader::new("deep", &source).map_or_else(|error| error.place().is_some(), |_| true)
        );
    }
}

#[test]
fn mangled_effects_never_panic() {
    let (mut rng, source) = (Rng::new(1), include_str!("effects/bloom.wgsl"));
    for _ in 0..300 {
        let at = rng.range(0..source.len());
        let insert =
            rng.pick(&["", "{", "}", "/*", "é", "@", ";", "1e99", "array<f32,99999999>"]).unwrap();
        let mangled =
            [&source[..at], insert, &source[(at + rng.range(0..9)).min(source.len())..]].concat();
        if let Err(error) = Shader::new("fx", &mangled) {
            assert!(error.place().unwrap().0 <= mangled.lines().count(), "{error}");
        }
    }
}

#[test]
fn a_wrong_name_or_type_lists_what_the_effect_has() {
    let mut assets = Assets::new();
    let bloom = assets.versioned(Shader::bloom());
    let effect = Effect(assets.effects.insert(bloom.into()));
    assets.set(effect, "strength", 2.0).unwrap();
    for error in
        [assets.set(effect, "strenght", 2.0), assets.set(effect, "strength", glam::Vec2::ONE)]
    {
        assert!(error.unwrap_err().to_string().ends_with("threshold: f32, strength: f32"));
    }
}

#[test]
fn parameters_fill_whole_rows_as_webgl_demands() {
    let module =
        naga::front::wgsl::parse_str(&link(Some(&Shader::crt()), Stage::Quads.files(), 0)).unwrap();
    let (_, params) =
        module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Params")).unwrap();
    assert_eq!(params.inner.size(module.to_ctx()), 16);
}
