// How much of a pixel each of the smooth shapes covers.

// How much of a pixel lies in a band of the given width, whose nearer edge is `distance` away.
fn carom_cover(distance: f32, width: f32) -> f32 {
    return saturate(0.5 - distance) - saturate(0.5 - distance - width);
}

// In a stretched shape, a unit of `point` is not a pixel. This is the ratio along `normal`.
fn carom_stretch(normal: vec2f, aspect: f32) -> f32 {
    let n = normal * normal + 1e-12;
    return sqrt((n.x + n.y) / (n.x + n.y / (aspect * aspect)));
}

fn carom_box(in: CaromQuad) -> f32 {
    let q = abs(in.point) - in.bounds.xy + in.bounds.z;
    let outside = max(q, vec2f(0.0));
    let distance = length(outside) + min(max(q.x, q.y), 0.0) - in.bounds.z;
    var stretch = 1.0;
    if CAROM_GENERAL {
        stretch = carom_stretch(q - min(min(q.x, q.y), 0.0), in.extent.z);
    }
    return carom_cover(distance * stretch, in.bounds.w * stretch);
}

// The arc lies about the x axis, with half its angle in `bounds.z`.
fn carom_arc(in: CaromQuad) -> f32 {
    let p = vec2f(in.point.x, abs(in.point.y));
    let end = vec2f(cos(in.bounds.z), sin(in.bounds.z));
    let beyond = end.x * p.y - end.y * p.x;
    let width = in.bounds.w;
    let stretch = carom_stretch(p, in.extent.z);
    let ring = carom_cover((length(p) - in.bounds.x) * stretch, width * stretch);
    if (in.flags & CAROM_ROUND) != 0u {
        let cap = saturate(0.5 + width * 0.5 - distance(p, end * (in.bounds.x - width * 0.5)));
        return select(ring, cap, beyond > 0.0);
    }
    // Opposite the end, the nearest part of the straight edge is the centre.
    let edge = select(sign(beyond) * length(p), beyond, dot(p, end) > 0.0);
    return ring * saturate(0.5 - edge);
}

// How much of the pixel an edge of a clockwise triangle leaves out.
fn carom_edge(pixel: vec2f, a: vec2f, b: vec2f, hard: bool) -> f32 {
    // The two triangles that share an edge do the same sum, with its upper end first. So whatever
    // the rounding, the pixel is in exactly one of them.
    let downward = a.y < b.y || (a.y == b.y && a.x < b.x);
    let top = select(b, a, downward);
    let span = select(a, b, downward) - top;
    let side = span.x * (pixel.y - top.y) - span.y * (pixel.x - top.x);
    if hard {
        return select(1.0, 0.0, (side > 0.0) == downward);
    }
    return saturate(0.5 - select(-side, side, downward) / length(span));
}

fn carom_triangle(in: CaromQuad) -> f32 {
    let first = carom_edge(in.clip.xy, in.bounds.xy, in.bounds.zw, (in.flags & CAROM_HARD_EDGE) != 0u);
    let second = carom_edge(in.clip.xy, in.bounds.zw, in.third, (in.flags & (CAROM_HARD_EDGE << 1u)) != 0u);
    let third = carom_edge(in.clip.xy, in.third, in.bounds.xy, (in.flags & (CAROM_HARD_EDGE << 2u)) != 0u);
    return saturate(1.0 - first - second - third);
}
