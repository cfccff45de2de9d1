// A glow around bright things.

struct Params {
    threshold: f32,
    strength: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn before_blur(color: vec4f) -> vec4f {
    let brightness = max(color.r, max(color.g, color.b));
    return color * saturate((brightness - params.threshold) / max(1.0 - params.threshold, 0.01));
}

fn fragment(in: Pixel) -> vec4f {
    // Screening rather than adding keeps the colour of what is bright already.
    let glow = saturate(blurred(in.uv).rgb * params.strength);
    return vec4f(1.0 - (1.0 - in.color.rgb) * (1.0 - glow), in.color.a);
}
