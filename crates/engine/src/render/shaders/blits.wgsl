// Passes that fill their target from `carom_second`: copies, mipmaps, and the steps of the blur.

struct CaromBlit {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn carom_blit_vertex(@builtin(vertex_index) index: u32) -> CaromBlit {
    let uv = vec2f(vec2u(index & 1u, index >> 1u));
    return CaromBlit(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// One bilinear sample. The sampler repeats, so it keeps half a texel from the edges.
fn carom_tap(uv: vec2f) -> vec4f {
    let margin = 0.5 / vec2f(textureDimensions(carom_second));
    return textureSampleLevel(carom_second, linear, clamp(uv, margin, 1.0 - margin), 0.0);
}

// The average of four samples, each a texel away along a diagonal.
fn carom_taps(uv: vec2f) -> vec4f {
    let d = vec3f(1.0 / vec2f(textureDimensions(carom_second)), 0.0);
    let falling = carom_tap(uv + d.xy) + carom_tap(uv - d.xy);
    return (falling + carom_tap(uv + d.xz - d.zy) + carom_tap(uv - d.xz + d.zy)) * 0.25;
}

@fragment
fn carom_blur_first(in: CaromBlit) -> @location(0) vec4f {
    return BEFORE_BLUR(carom_taps(in.uv));
}

@fragment
fn carom_blur_step(in: CaromBlit) -> @location(0) vec4f {
    return carom_taps(in.uv);
}

@fragment
fn carom_blit_copy(in: CaromBlit) -> @location(0) vec4f {
    return carom_tap(in.uv);
}

// The corner that four texels share reads as their average.
@fragment
fn carom_blit_halved(in: CaromBlit) -> @location(0) vec4f {
    return carom_tap(in.clip.xy * 2.0 / vec2f(textureDimensions(carom_second)));
}

// An sRGB target encodes what it is given, and our colours are encoded already, so this undoes that.
@fragment
fn carom_blit_decoded(in: CaromBlit) -> @location(0) vec4f {
    return vec4f(to_linear(carom_tap(in.uv).rgb), 1.0);
}
