// How a sprite that is drawn smaller than its texture reads it.
//
// A shrunk sprite's pixel is the average of all the texels that it covers: a box filter. Mipmaps
// only make that cheaper. A mipmap's texel is used only if it lies wholly inside the sprite's own
// part of the texture, so no neighbour ever shows.

// The texels that a pixel covers each way, and the mipmap level at which to average them.
fn carom_footprint(texels: vec2f, low: vec2f, high: vec2f) -> vec3f {
    var level = 0u;
    if CAROM_MIPMAPPED {
        let corners = vec2u(low) | vec2u(high);
        let side = u32(min(high.x - low.x, high.y - low.y));
        for (; level < 13u; level++) {
            let width = texels / f32(1u << level);
            let next_texel = 2u << level;
            // If the sprite's edges cut through the next level's texels, those would be left out.
            // That is worth it only when the taps become too many.
            let aligned = ((corners.x | corners.y) & (next_texel - 1u)) == 0u;
            let cheaper = aligned && min(width.x, width.y) > 4.0;
            let needed = max(width.x, width.y) > 16.0 && next_texel * 2u <= side;
            if !cheaper && !needed {
                break;
            }
        }
    }
    return vec3f(texels, f32(level));
}

// The box filter weighs each texel by how much of it lies in the pixel, between `start` and `end`.
// Two neighbours A and B with the weights a and b add aA + bB to the sum. A bilinear tap at
// t = b / (a + b) of the way from A's centre to B's gives (1 - t)A + tB, which is that sum over
// a + b. So one tap does for two texels, and for four when it is done both ways.
//
// For the texel at `first` and the next, this gives the place of that tap, and a + b.
fn carom_pair(first: f32, start: f32, end: f32) -> vec2f {
    let second = saturate(end - first - 1.0);
    let both = max(min(first + 1.0, end) - max(first, start) + second, 1e-6);
    return vec2f(first + 0.5 + second / both, both);
}

// The average of the texels under the pixel at `point`. Lengths are in texels of the chosen level.
fn carom_average(point: vec2f, bounds: vec4f, footprint: vec3f) -> vec4f {
    let level = u32(footprint.z);
    let full = vec2f(textureDimensions(carom_image));
    let size = vec2f(max(textureDimensions(carom_image) >> vec2u(level), vec2u(1u)));
    let scale = select(vec2f(1.0 / f32(1u << level)), size / full, carom_repeats(bounds));

    // The texels that lie wholly inside the sprite. `-floor(-x)` rounds up, since an effect may have
    // taken the name `ceil`.
    let low = -floor(-floor(bounds.xy * full) * scale);
    let high = max(floor((floor(bounds.zw * full) + 1.0) * scale), low + 1.0);
    let width = min(max(footprint.xy * scale, vec2f(1.0)), high - low);
    let center = point * full * scale;

    // The outermost pixel always shows the outermost texels, so that a thin border never blinks.
    let rim = select(width * 0.5, width, footprint.xy > vec2f(CAROM_UNSHRUNK));
    var start = center - width * 0.5;
    start = select(start, low, center - low < rim);
    start = select(start, high - width, high - center < rim);
    let end = start + width;

    // Seventeen pairs cover 32 texels wherever they start, which is twice what the level should leave.
    // Only a texture that is far longer than it is wide has more, and the taps are then spread out.
    let pairs = -floor((floor(start) - end) * 0.5);
    let taps = vec2u(clamp(pairs, vec2f(1.0), vec2f(17.0)));
    let stride = 2.0 * pairs / vec2f(taps);
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var y = 0u; y < taps.y; y++) {
        let row = carom_pair(floor(start.y) + floor(f32(y) * stride.y + 0.01), start.y, end.y);
        for (var x = 0u; x < taps.x; x++) {
            let column = carom_pair(floor(start.x) + floor(f32(x) * stride.x + 0.01), start.x, end.x);
            let at = vec2f(column.x, row.x) / size;
            let weight = column.y * row.y;
            if CAROM_MIPMAPPED && level > 0u {
                sum += textureSampleLevel(carom_mipmaps, linear, at, footprint.z - 1.0) * weight;
            } else {
                sum += textureSampleLevel(carom_image, linear, at, 0.0) * weight;
            }
            total += weight;
        }
    }
    return sum / total;
}
