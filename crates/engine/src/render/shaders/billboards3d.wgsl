// Billboards: flat pictures and glyphs in a 3D scene. It follows meshes3d.wgsl.

// Where a billboard's look comes from, which is `BillboardLook` in draw/scene3d_list.rs.
const CAROM_GLYPH = 1u;
const CAROM_DOT = 2u;
const CAROM_BLOCKS = 3u;
const CAROM_COLOR_GLYPH = 4u;

struct CaromBillboard {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) material: vec4f,
    // The corners of the part of the texture that is shown.
    @location(4) @interpolate(flat, either) source: vec4f,
}

@vertex
fn carom_billboard_vertex(
    @builtin(vertex_index) index: u32,
    @location(4) right: vec3f,
    @location(5) down: vec3f,
    @location(7) top_left: vec3f,
    @location(8) tint: vec4f,
    @location(9) material: vec4f,
    @location(15) source: vec4f,
) -> CaromBillboard {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let position = top_left + right * corner.x + down * corner.y;
    let color = vec4f(to_linear(tint.rgb), tint.a);
    let clip = scene.view_projection * vec4f(position, 1.0);
    return CaromBillboard(clip, position, mix(source.xy, source.zw, corner), color, material, source);
}

@fragment
fn carom_billboard_fragment(in: CaromBillboard) -> @location(0) vec4f {
    let kind = u32(in.material.y * 255.0 + 0.5);
    let size = vec2f(textureDimensions(carom_image));

    // Each mipmap level halves the texels, so the level is the logarithm of the texels in a pixel.
    // It stops at the level where the cell that is shown has become one texel.
    let texels_a_pixel = max(length(dpdx(in.uv) * size), length(dpdy(in.uv) * size));
    let low = min(in.source.xy, in.source.zw);
    let high = max(in.source.xy, in.source.zw);
    let cell = (high - low) * size;
    var level = clamp(log2(texels_a_pixel), 0.0, max(floor(log2(min(cell.x, cell.y))), 0.0));
    var uv = in.uv;
    if kind == CAROM_BLOCKS || kind == CAROM_GLYPH || kind == CAROM_COLOR_GLYPH {
        level = 0.0;
    }
    if kind == CAROM_BLOCKS {
        uv = (floor(uv * size) + 0.5) / size;
    }

    // A smaller mipmap reads further, so staying out of the next cell takes a wider margin.
    let margin = min(0.5 * exp2(ceil(level)) / size, (high - low) * 0.5);
    var texel = textureSampleLevel(carom_image, linear, min(max(uv, low + margin), high - margin), level);
    if kind == CAROM_GLYPH {
        texel = vec4f(texel.r);
    } else if kind == CAROM_DOT {
        // A disc that fades out over the outer third of its radius.
        texel = vec4f(saturate((0.5 - length(in.uv - 0.5)) * 6.0));
    }
    texel = carom_straight(texel);
    let color = in.color * vec4f(to_linear(texel.rgb), texel.a);
    return carom_finish(in.position, vec3f(0.0, 1.0, 0.0), in.uv, color, in.material);
}
