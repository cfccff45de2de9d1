// The flat things in a scene: billboards and the sky. It follows meshes3d.wgsl.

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
    return CaromBillboard(scene.view_projection * vec4f(position, 1.0), position, mix(source.xy, source.zw, corner), color, material, source);
}

@fragment
fn carom_billboard_fragment(in: CaromBillboard) -> @location(0) vec4f {
    let kind = u32(in.material.y * 255.0 + 0.5);
    let size = vec2f(textureDimensions(carom_image));
    let texels_a_pixel = max(length(dpdx(in.uv) * size), length(dpdy(in.uv) * size));
    // A smaller mipmap reads further, so staying out of the next cell takes a wider margin.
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
    let margin = min(0.5 * exp2(ceil(level)) / size, (high - low) * 0.5);
    var texel = textureSampleLevel(carom_image, linear, min(max(uv, low + margin), high - margin), level);
    if kind == CAROM_GLYPH {
        texel = vec4f(texel.r);
    } else if kind == CAROM_DOT {
        texel = vec4f(saturate((0.5 - length(in.uv - 0.5)) * 6.0));
    }
    texel = carom_straight(texel);
    let color = in.color * vec4f(to_linear(texel.rgb), texel.a);
    return carom_finish(in.position, vec3f(0.0, 1.0, 0.0), in.uv, color, in.material);
}

struct CaromSky {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// Half the height of the picture at a distance of 1. Without perspective every ray has one
// direction, so such a camera is shown the sky as a usual one would see it.
fn carom_sky_half_height() -> f32 {
    return select(0.5, 1.0 / scene.projection[1].y, scene.eye.w > 0.5);
}

@vertex
fn carom_sky_vertex(@builtin(vertex_index) index: u32) -> CaromSky {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let half = vec2f(scene.projection[1].y / scene.projection[0].x, 1.0) * carom_sky_half_height();
    let turn = mat3x3f(scene.view[0].xyz, scene.view[1].xyz, scene.view[2].xyz);
    return CaromSky(vec4f(corner, 1.0, 1.0), vec3f(corner * half, -1.0) * turn);
}

@fragment
fn carom_sky_fragment(in: CaromSky) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    if CAROM_TEXTURED {
        // Longitude runs across, from the middle at -z, and latitude down. The level is worked out
        // from the angle of a pixel, since the jump at the seam would fool the GPU.
        let rows = f32(textureDimensions(carom_image).y);
        let level = max(log2(rows / CAROM_PI * 2.0 * carom_sky_half_height() / scene.resolution.y), 0.0);
        let margin = min(0.5 * exp2(ceil(level)) / rows, 0.5);
        let u = atan2(direction.x, -direction.z) / (2.0 * CAROM_PI) + 0.5;
        let v = clamp(acos(clamp(direction.y, -1.0, 1.0)) / CAROM_PI, margin, 1.0 - margin);
        return textureSampleLevel(carom_image, linear, vec2f(u, v), level);
    }
    return vec4f(to_srgb(carom_sky_color(scene.sky, direction.y)), 1.0);
}
