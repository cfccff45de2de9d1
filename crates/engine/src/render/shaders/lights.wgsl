// 2D lights. `Light` in draw/lights.rs describes the vertices. All lengths are in pixels.
//
// A light map starts as the ambient colour, with an alpha of 1. Each light then takes two draws:
//
// 1. Each wall subtracts from the alpha the share of the lamp that it hides from the pixel.
// 2. The light adds its colour times what is left of the alpha, and sets that to 1 again.
//
// Two walls that meet hide two parts of the lamp that also meet, so their shares add up to the
// whole, and no light gets through a corner.

struct Light {
    @builtin(vertex_index) index: u32,
    // The centre, the radius of the light, and that of the lamp.
    @location(0) shape: vec4f,
    // The direction, and the cosines at which the cone is dark and full.
    @location(1) cone: vec4f,
    @location(2) color: vec4f,
}

// From -1 to 1 each way.
fn corner_of(light: Light) -> vec2f {
    return vec2f(vec2u(light.index & 1u, (light.index >> 1u) & 1u)) * 2.0 - 1.0;
}

// A corner of a square that holds all of the light. The scissor trims it.
fn square(light: Light) -> vec4f {
    let pixel = light.shape.xy + corner_of(light) * (light.shape.z + 2.0);
    return vec4f(clamp((scene.projection * vec4f(pixel, 0.0, 1.0)).xy, vec2f(-1.0), vec2f(1.0)), 0.0, 1.0);
}

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) light: vec4f,
    @location(1) @interpolate(flat, either) wall: vec4f,
}

// The two edges of the penumbra behind a point, which is given across and along the shadow. They
// are the tangents from the lamp through it: its direction, turned each way by asin(lamp / distance).
fn penumbra(point: vec2f, lamp: f32) -> vec4f {
    let way = normalize(point);
    let sine = min(lamp / length(point), 1.0);
    let ahead = way * sqrt(1.0 - sine * sine);
    let aside = vec2f(way.y, -way.x) * sine;
    return vec4f(ahead - aside, ahead + aside);
}

// Makes a trapezium that holds all of the wall's shadow.
@vertex
fn shadow_vertex(light: Light, @location(3) wall: vec4f) -> Shadow {
    var out = Shadow(square(light), light.shape, wall);

    // A wall whose nearest point is out of the light's reach is put off the screen.
    let a = wall.xy - light.shape.xy;
    let b = wall.zw - light.shape.xy;
    let nearest = mix(a, b, saturate(dot(a, a - b) / dot(a - b, a - b)));
    if length(nearest) >= light.shape.z {
        out.clip = vec4f(2.0, 2.0, 0.0, 1.0);
        return out;
    }

    // The shadow runs along the line that halves the angle between the wall's ends. A wall through
    // the lamp has no such line, and keeps the whole square.
    let middle = normalize(a) + normalize(b);
    if length(nearest) < 0.01 || length(middle) < 0.1 {
        return out;
    }
    let along = normalize(middle);
    let across = vec2f(along.y, -along.x);
    let p = vec2f(dot(a, across), dot(a, along));
    let q = vec2f(dot(b, across), dot(b, along));
    let from_p = penumbra(p, light.shape.w);
    let from_q = penumbra(q, light.shape.w);
    let ahead = vec4f(from_p.yw, from_q.yw);
    if min(min(ahead.x, ahead.y), min(ahead.z, ahead.w)) < 0.1 {
        // The shadow is about as wide as a half plane, so the whole square is the simpler shape.
        return out;
    }

    // The trapezium runs from the nearer end of the wall to the light's radius, with a pixel to spare.
    let corner = corner_of(light);
    let depth = select(min(p.y, q.y), light.shape.z, corner.y > 0.0);
    // On this side, the steepest edge, through whichever end of the wall puts it furthest out.
    let slopes = vec4f(from_p.xz, from_q.xz) / ahead * corner.x;
    let slope = max(max(slopes.x, slopes.y), max(slopes.z, slopes.w));
    let padded = depth + corner.y;
    let side = max(p.x * corner.x + (padded - p.y) * slope, q.x * corner.x + (padded - q.y) * slope);
    let pixel = light.shape.xy + along * padded + across * corner.x * (side + 1.0 + abs(slope));
    out.clip = scene.projection * vec4f(pixel, 0.0, 1.0);
    return out;
}

// Seen from the pixel, the lamp is a line that faces it. The wall is projected onto that line.
@fragment
fn shadow_fragment(in: Shadow) -> @location(0) vec4f {
    let to_light = in.light.xy - in.clip.xy;
    let distance = max(length(to_light), 1e-4);
    let along = to_light / distance;
    let across = vec2f(along.y, -along.x);
    let a = in.wall.xy - in.clip.xy;
    let b = in.wall.zw - in.clip.xy;
    let sides = vec2f(dot(a, across), dot(b, across));
    let depths = vec2f(dot(a, along), dot(b, along));
    // Only the part of the wall between the pixel and the lamp hides anything.
    let cut_depths = clamp(depths, vec2f(1e-4), vec2f(distance));
    let rise = depths.y - depths.x;
    let slope = select((sides.y - sides.x) / rise, 0.0, abs(rise) < 1e-6);
    let cut_sides = sides + (cut_depths - depths) * slope;
    // By similar triangles, each end's place on the lamp, from -1 to 1.
    let ends = clamp(cut_sides / cut_depths * distance / in.light.w, vec2f(-1.0), vec2f(1.0));
    let between = max(depths.x, depths.y) > 1e-4 && min(depths.x, depths.y) < distance;
    // A little more makes up for each share being rounded to 8 bits.
    return vec4f(select(0.0, abs(ends.y - ends.x) * 0.5 * 1.04, between));
}

struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) shape: vec4f,
    @location(1) @interpolate(flat, either) cone: vec4f,
    @location(2) @interpolate(flat, either) color: vec3f,
}

@vertex
fn light_vertex(light: Light) -> Lit {
    return Lit(square(light), light.shape, light.cone, light.color.rgb * light.color.a);
}

@fragment
fn light_fragment(in: Lit) -> @location(0) vec4f {
    let offset = (in.clip.xy - in.shape.xy) / in.shape.z;
    // The same fade as a point light has in 3D. It reaches zero without a visible rim.
    let fade = saturate(1.0 - dot(offset, offset));
    let cosine = dot(offset, in.cone.xy) / max(length(offset), 1e-9);
    let inside = saturate((cosine - in.cone.z) / max(in.cone.w - in.cone.z, 1e-6));
    return vec4f(in.color * fade * fade * smoothstep(0.0, 1.0, inside), 1.0);
}
