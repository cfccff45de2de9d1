// Moves a static batch's quads from where they were recorded to where this frame shows them. Each
// becomes the quad that its drawing call would make there.

// `placement` in draw/static_batch.rs makes it.
struct CaromPlacement {
    @location(7) offset: vec2f,
    @location(8) axes: vec4f,
    // y is 1 if the batch was recorded in units, and z is CAROM_FRINGE if it is turned.
    @location(9) data: vec3u,
}

// Rounds to 1/256 of a pixel, as `SNAP` in draw/tiles.rs does.
fn carom_snap(pixels: vec4f) -> vec4f {
    return floor(pixels * 256.0 + 0.5) / 256.0;
}

fn carom_moved(recorded: CaromInput, by: CaromPlacement) -> CaromInput {
    var in = recorded;
    let kind = in.data.z & 7u;
    in.center = by.axes.xy * in.center.x + by.axes.zw * in.center.y + by.offset;
    in.axes = by.axes.xyxy * in.axes.xxzz + by.axes.zwzw * in.axes.yyww;
    if kind == CAROM_TRIANGLE || kind == CAROM_SMOOTH_TRIANGLE {
        // One sum for all three corners, so that triangles which share a corner agree on it.
        let first = recorded.center;
        in.center = carom_snap(by.axes.xyxy * first.x + by.axes.zwzw * first.y + by.offset.xyxy).xy;
        in.axes = carom_snap(in.axes + by.offset.xyxy);
    } else if kind == CAROM_SPRITE || kind == CAROM_TILES {
        in.data.z |= by.data.z;
        if kind == CAROM_SPRITE && (in.data.z & (CAROM_ABUTS | CAROM_FRINGE)) == CAROM_ABUTS {
            // As in draw/tiles.rs, an edge comes out the same for the tiles on both sides of it.
            let reach = recorded.axes.xy + recorded.axes.zw;
            let edges = vec4f(recorded.center - reach, recorded.center + reach);
            let placed = carom_snap(edges * by.axes.xwxw) + carom_snap(by.offset.xyxy);
            let half = (placed.zw - placed.xy) * 0.5;
            in.center = placed.xy + half;
            in.axes = half.xyxy * abs(sign(recorded.axes));
        }
    } else if kind == CAROM_GLYPH {
        // A glyph that is copied texel for pixel stays on whole pixels.
        if in.axes.y == 0.0 && in.axes.x * 2.0 == carom_texels(in.data.y).x - carom_texels(in.data.x).x {
            in.center = recorded.center + floor(by.offset + 0.5);
        }
    } else if kind == CAROM_FLAT {
        // As in draw/shapes.rs, a rectangle that is turned or thinner than a pixel gets smooth edges.
        let thinnest = min(length(in.axes.xy), length(in.axes.zw));
        if CAROM_BOXES && by.data.y != 0u && (by.data.z != 0u || thinnest < 0.5) {
            let flags = (in.data.z & CAROM_ADD) | CAROM_BOX | bitcast<u32>(1.0f);
            in.data = vec3u(0u, bitcast<u32>(thinnest * 2.0), flags);
        }
    }
    return in;
}

fn carom_place_static(in: CaromInput, extra: CaromExtra, by: CaromPlacement) -> CaromQuad {
    var quad = carom_place(carom_moved(in, by), extra);
    // A stroke and a box's radius are in pixels. They are scaled here and not in `data`, where Mesa
    // would multiply a sprite's texels by one as if they were floats, and so flush them to zero.
    let kind = in.data.z & 7u;
    let scale = length(by.axes.xy);
    quad.bounds.z *= select(1.0, scale, kind == CAROM_BOX);
    quad.bounds.w *= select(1.0, scale, kind == CAROM_BOX || kind == CAROM_ARC);
    return quad;
}

@vertex
fn carom_static_main_vertex(in: CaromInput, by: CaromPlacement) -> CaromQuad {
    return carom_place_static(in, CaromExtra(), by);
}

@vertex
fn carom_static_extra_vertex(in: CaromInput, extra: CaromExtra, by: CaromPlacement) -> CaromQuad {
    return carom_place_static(in, extra, by);
}

@vertex
fn carom_static_lean_vertex(in: CaromInput, by: CaromPlacement) -> CaromLean {
    return carom_to_lean(carom_place_static(in, CaromExtra(), by));
}

@vertex
fn carom_static_shrunk_vertex(in: CaromInput, by: CaromPlacement) -> CaromShrunk {
    return carom_to_shrunk(carom_place_static(in, CaromExtra(), by));
}
