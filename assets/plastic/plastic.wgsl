// Save this file while the example runs, and the picture changes. A mistake shows over the picture,
// which keeps the last good version.

struct Params {
    stripe: vec3f, // set by name in main.rs
}
@group(1) @binding(0) var<uniform> params: Params;

// Try other numbers.
const STRIPES = vec2f(6.0, 1.0);
const RIM = vec3f(0.05, 0.09, 0.2);

fn fragment(in: Surface) -> vec4f {
    var surface = in;
    let wave = sin(radians(360.0) * dot(in.uv, STRIPES));
    let painted = smoothstep(0.55, 0.65, wave);
    surface.color = vec4f(mix(in.color.rgb, params.stripe, painted), 1.0);

    // `plastic` is the engine's own lighting. A faint rim keeps the dark side's outline.
    let edge = 1.0 - saturate(dot(in.normal, normalize(scene.eye.xyz - in.position)));
    return plastic(surface) + vec4f(RIM * edge * edge * edge, 0.0);
}
