// A picture tube: curved glass, scanlines, colour fringes and dim corners.

struct Params {
    curve: f32,
    scanlines: f32,
    lines: f32,
}
@group(1) @binding(0) var<uniform> params: Params;

fn fragment(in: Pixel) -> vec4f {
    let centered = in.uv * 2.0 - 1.0;
    // Each axis is stretched by the square of the other, which bows the picture's edges outwards.
    let bent = centered * (1.0 + centered.yx * centered.yx * params.curve * 0.2);
    let uv = bent * 0.5 + 0.5;
    let fringe = vec2f(0.0007, 0.0);
    let color = vec3f(source(uv + fringe).r, source(uv).g, source(uv - fringe).b);
    // One wave of brightness for each scanline, and a picture's edge that fades over two pixels.
    let beam = 1.0 + params.scanlines * (0.5 * cos(uv.y * params.lines * 6.2831853) - 0.25);
    let edge = saturate((1.0 - abs(bent)) * scene.resolution * 0.25);
    return vec4f(color * beam * edge.x * edge.y * (1.0 - 0.15 * dot(bent, bent)), 1.0);
}
