// The sky: one quad over the whole picture, at the greatest depth, so that it shows only where no
// mesh does. It follows meshes3d.wgsl.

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
    // The camera looks along -z. Multiplying from the left applies the transpose, which undoes the
    // view's turn and so gives the ray's direction in the world.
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
