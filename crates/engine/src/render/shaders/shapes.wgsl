// How much of a pixel each of the smooth shapes covers.
//
// A shape is a signed distance field: a formula for how far a point is from its edge, which is
// negative inside. A pixel is 1 wide, so with its centre `d` outside a straight edge, the part of it
// from d - 0.5 to 0 is inside. That is a share of `saturate(0.5 - d)`. It is exact for an upright
// edge, and close enough for any other.

// How much of a pixel lies in a band of the given width, whose outer edge is `distance` away. That is
// what the outer edge takes in, less what the inner one does, so a line thinner than a pixel comes out
// fainter. A filled shape is a band too wide to have an inner edge.
fn carom_cover(distance: f32, width: f32) -> f32 {
    return saturate(0.5 - distance) - saturate(0.5 - distance - width);
}

// In a stretched shape, a step in y is `aspect` times as many pixels as one in x. A distance that
// grows along `normal` then has the gradient (normal.x, normal.y / aspect) on the screen, and
// dividing by the length of that turns it into pixels. This gives the factor.
fn carom_stretch(normal: vec2f, aspect: f32) -> f32 {
    let n = normal * normal + 1e-12;
    return sqrt((n.x + n.y) / (n.x + n.y / (aspect * aspect)));
}

// A box with round corners is all that lies within the radius of a smaller, sharp box. So its
// distance is that to the sharp box, less the radius. Circles and lines are such boxes too.
fn carom_box(in: CaromQuad) -> f32 {
    let half_size = in.bounds.xy;
    let radius = in.bounds.z;
    // The box is symmetric, so `abs` folds the point into one quarter. `q` is then how far it lies
    // past the sharp box's two sides.
    let q = abs(in.point) - half_size + radius;
    // Outside, the distance is that of the parts of `q` that are positive: one beside a side, and
    // both beyond the corner. Inside, both are negative, and the greater is the nearer side.
    let outside = length(max(q, vec2f(0.0)));
    let inside = min(max(q.x, q.y), 0.0);
    let distance = outside + inside - radius;
    var stretch = 1.0;
    if CAROM_GENERAL {
        // Beyond the corner `q` is the edge's normal. Elsewhere its lesser part has to become zero.
        stretch = carom_stretch(q - min(min(q.x, q.y), 0.0), in.extent.z);
    }
    return carom_cover(distance * stretch, in.bounds.w * stretch);
}

// A ring, cut off at each end. It lies about the x axis, with half its angle in `bounds.z`, so
// folding it along that axis leaves only one end to test.
fn carom_arc(in: CaromQuad) -> f32 {
    let p = vec2f(in.point.x, abs(in.point.y));
    let end = vec2f(cos(in.bounds.z), sin(in.bounds.z));
    // The cross product is the distance past the line from the centre through the end.
    let beyond = end.x * p.y - end.y * p.x;
    let width = in.bounds.w;
    let stretch = carom_stretch(p, in.extent.z);
    let ring = carom_cover((length(p) - in.bounds.x) * stretch, width * stretch);
    if (in.flags & CAROM_ROUND) != 0u {
        // The cap is a circle as wide as the ring, in the middle of its end.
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
    // The cross product is the distance from the edge, times the edge's length.
    let side = span.x * (pixel.y - top.y) - span.y * (pixel.x - top.x);
    if hard {
        return select(1.0, 0.0, (side > 0.0) == downward);
    }
    return saturate(0.5 - select(-side, side, downward) / length(span));
}

// Subtracting what each edge leaves out, rather than multiplying what they take in, keeps a thin
// triangle as faint as its area.
fn carom_triangle(in: CaromQuad) -> f32 {
    let first = carom_edge(in.clip.xy, in.bounds.xy, in.bounds.zw, (in.flags & CAROM_HARD_EDGE) != 0u);
    let second = carom_edge(in.clip.xy, in.bounds.zw, in.third, (in.flags & (CAROM_HARD_EDGE << 1u)) != 0u);
    let third = carom_edge(in.clip.xy, in.third, in.bounds.xy, (in.flags & (CAROM_HARD_EDGE << 2u)) != 0u);
    return saturate(1.0 - first - second - third);
}
