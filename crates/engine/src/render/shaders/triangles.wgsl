// The vertex shader's work for a quad that holds a triangle. Its three corners stand where a
// parallelogram has its centre and its axes.

fn carom_place_triangle(in: CaromInput, extra: CaromExtra) {
    let flags = in.data.z;
    let a = in.center;
    let b = in.axes.xy;
    let c = in.axes.zw;
    // The shares of the second and third corners in this vertex. The fourth repeats the third.
    var weights = vec2f(f32(in.index == 1u), f32(in.index > 1u));
    var pixel = select(select(c, b, in.index == 1u), a, in.index == 0u);
    if CAROM_SMOOTH_TRIANGLES && (flags & 7u) == CAROM_SMOOTH_TRIANGLE {
        // A box that stands on the longest edge, with a pixel to spare all round.
        let base = length(b - a);
        let along = (b - a) / base;
        let up = vec2f(-along.y, along.x);
        let apex = vec2f(dot(c - a, along), max(dot(c - a, up), 1e-4));
        let at = mix(vec2f(-1.0), vec2f(base, apex.y) + 1.0, vec2f(vec2u(in.index & 1u, in.index >> 1u)));
        pixel = a + along * at.x + up * at.y;
        // Solve at = weights.x * (base, 0) + weights.y * apex, for the barycentric coordinates.
        weights.y = at.y / apex.y;
        weights.x = (at.x - apex.x * weights.y) / base;
        carom_quad.bounds = vec4f(a, b);
        carom_quad.third = c;
    }

    // Colours and `uv` are linear over the triangle, so the same weights give them at this vertex.
    let color = carom_tint(in.tint);
    let to_second = carom_tint(carom_unpack(in.data.x)) - color;
    let to_third = carom_tint(carom_unpack(in.data.y)) - color;
    let uv_to_second = extra.first.zw - extra.first.xy;
    let uv_to_third = extra.second - extra.first.xy;
    carom_quad.clip = vec4f(pixel, 0.0, 1.0);
    carom_quad.color = color + to_second * weights.x + to_third * weights.y;
    carom_quad.uv = extra.first.xy + uv_to_second * weights.x + uv_to_third * weights.y;
    carom_quad.uv_bounds = select(vec4f(0.0, 0.0, 1.0, 1.0), CAROM_UNBOUNDED, (flags & CAROM_REPEATS) != 0u);
    carom_quad.extent = vec3f(bitcast<vec2f>(extra.third) * 0.5, 0.0);

    if carom_has_texture(flags) {
        let low = carom_texels(extra.third.x);
        let high = carom_texels(extra.third.y);
        carom_show(low, high, vec2f(textureDimensions(carom_image)), carom_quad.uv);
        if (flags & CAROM_REPEATS) != 0u {
            carom_quad.bounds = CAROM_UNBOUNDED;
        }
        if CAROM_MINIFIED {
            // The lengths of the gradients of u and v, as `uv_per_pixel` in draw/triangles.rs derives them.
            let u = (c - a) * uv_to_second.x - (b - a) * uv_to_third.x;
            let v = (c - a) * uv_to_second.y - (b - a) * uv_to_third.y;
            let area = max(abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)), 1e-9);
            carom_quad.footprint = carom_footprint(vec2f(length(u), length(v)) / area * (high - low), low, high);
        }
    }
}
