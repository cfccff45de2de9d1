// All 2D drawing. `Quad` in draw/quad.rs describes the instances.

// What the batch holds. A driver drops the code for the rest.
const CAROM_SPRITES = (CAROM_FEATURES & 1u) != 0u;
const CAROM_GLYPHS = (CAROM_FEATURES & 2u) != 0u;
const CAROM_BOXES = (CAROM_FEATURES & 4u) != 0u;
const CAROM_FLATS = (CAROM_FEATURES & 8u) != 0u;
const CAROM_NEAREST_FILTER = (CAROM_FEATURES & 16u) != 0u;
const CAROM_GENERAL = (CAROM_FEATURES & 32u) != 0u;

const CAROM_SPRITE = 0u;
const CAROM_GLYPH = 1u;
const CAROM_BOX = 2u;
const CAROM_FLAT = 3u;
const CAROM_TRIANGLE = 4u;
const CAROM_ARC = 5u;
const CAROM_TILES = 6u;
const CAROM_ADD = 8u;
const CAROM_NEAREST = 16u;
const CAROM_FRINGE = 32u;
const CAROM_ROUND = 64u;

@group(2) @binding(0) var carom_image: texture_2d<f32>;
// Glyphs or, in a full-screen pass, the blurred screen.
@group(2) @binding(1) var carom_second: texture_2d<f32>;

struct CaromQuad {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // A place in the texture, or in pixels from a shape's centre.
    @location(1) point: vec2f,
    // The bounds of `point` in a texture, or a shape's half size, radius and stroke.
    @location(2) @interpolate(flat, either) bounds: vec4f,
    @location(3) @interpolate(flat, either) flags: u32,
    // From -1 to 1 across the quad.
    @location(4) local: vec2f,
    // Half the quad's size in pixels, and a number whose meaning depends on the kind.
    @location(5) @interpolate(flat, either) extent: vec3f,
    @location(6) position: vec2f,
}

// A batch of one kind needs no test.
fn carom_kind(flags: u32) -> u32 {
    if CAROM_FEATURES == 1u || CAROM_FEATURES == 17u { return CAROM_SPRITE; }
    if CAROM_FEATURES == 2u { return CAROM_GLYPH; }
    if CAROM_FEATURES == 4u { return CAROM_BOX; }
    return flags & 7u;
}

fn carom_texels(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u));
}

fn carom_unpack(packed: u32) -> vec4f {
    return vec4f((vec4u(packed) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

struct CaromInput {
    @builtin(vertex_index) index: u32,
    @location(0) center: vec2f,
    @location(1) axes: vec4f,
    @location(2) tint: vec4f,
    @location(3) data: vec3u,
}

fn carom_place(index: u32, center: vec2f, axes: vec4f, tint: vec4f, data: vec3u) -> CaromQuad {
    let kind = carom_kind(data.z);
    var out: CaromQuad;
    var color = tint;
    var corner = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0 - 1.0;
    let half = vec2f(length(axes.xy), length(axes.zw));
    let number = bitcast<f32>(data.z & 0xffffff00u);
    if CAROM_BOXES && kind == CAROM_BOX || CAROM_GENERAL && (kind == CAROM_ARC || (data.z & CAROM_FRINGE) != 0u) {
        // Room for the smooth edge.
        corner *= 1.0 + 0.5 / max(half, vec2f(1e-4));
    }
    var pixel = center + axes.xy * corner.x + axes.zw * corner.y;

    if CAROM_SPRITES && kind == CAROM_SPRITE || CAROM_GLYPHS && kind == CAROM_GLYPH {
        let size = vec2f(select(textureDimensions(carom_image), textureDimensions(carom_second), kind == CAROM_GLYPH));
        let low = carom_texels(data.x);
        let high = carom_texels(data.y);
        out.point = mix(low, high, corner * 0.5 + 0.5) / size;
        // Keeping half a texel inside means that no filter reaches a neighbour.
        out.bounds = vec4f(low + 0.5, high - 0.5) / size.xyxy;
    } else if CAROM_GENERAL && kind == CAROM_TILES {
        let offset = vec2f(vec2u(data.z >> 20u, (data.z >> 8u) & 0xfffu)) / 4096.0;
        out.point = offset + (corner * 0.5 + 0.5) * bitcast<vec2f>(data.xy);
        out.bounds = vec4f(-1e9, -1e9, 1e9, 1e9);
    } else if CAROM_FLATS && kind == CAROM_TRIANGLE {
        // The fourth vertex repeats the third.
        pixel = select(select(axes.zw, axes.xy, index == 1u), center, index == 0u);
        color = select(carom_unpack(select(data.y, data.x, index == 1u)), tint, index == 0u);
    } else if kind != CAROM_FLAT {
        // `number` is the y scale over the x scale; dividing by it makes round corners round.
        let size = vec2f(half.x, half.y / number);
        out.point = corner * size;
        out.bounds = vec4f(size, bitcast<vec2f>(data.xy));
    }

    if CAROM_EFFECT {
        // For quads, `view` takes logical units to pixels.
        let scale = scene.view[0].x;
        out.position = VERTEX(Corner((pixel - scene.view[3].xy) / scale, corner * 0.5 + 0.5));
        pixel = out.position * scale + scene.view[3].xy;
        out.color = color;
    } else {
        out.color = vec4f(color.rgb * color.a, select(color.a, 0.0, (data.z & CAROM_ADD) != 0u));
    }
    out.clip = vec4f(pixel * vec2f(scene.projection[0].x, scene.projection[1].y) + scene.projection[3].xy, 0.0, 1.0);
    out.flags = data.z;
    out.local = corner;
    out.extent = vec3f(half, number);
    return out;
}

fn carom_sample(point: vec2f, bounds: vec4f, flags: u32) -> vec4f {
    var at = point;
    if CAROM_NEAREST_FILTER && (flags & CAROM_NEAREST) != 0u {
        let size = vec2f(textureDimensions(carom_image));
        at = (floor(at * size) + 0.5) / size;
    }
    return textureSampleLevel(carom_image, linear, clamp(at, bounds.xy, bounds.zw), 0.0);
}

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

var<private> carom_quad: CaromQuad;

// The sprite's or the screen's colour at `uv`. A shape is white.
fn source(uv: vec2f) -> vec4f {
    let kind = carom_quad.flags & 7u;
    if kind != CAROM_SPRITE && kind != CAROM_TILES {
        return vec4f(1.0);
    }
    let point = select(carom_point(uv), uv, kind == CAROM_TILES);
    return carom_straight(carom_sample(point, carom_quad.bounds, carom_quad.flags));
}

// In a full-screen pass, a wide blur of the screen.
fn blurred(uv: vec2f) -> vec4f {
    return carom_tap(carom_point(uv));
}

fn carom_point(uv: vec2f) -> vec2f {
    let margin = 0.5 / vec2f(textureDimensions(carom_image));
    return mix(carom_quad.bounds.xy - margin, carom_quad.bounds.zw + margin, uv);
}

fn carom_fragment(in: Pixel) -> vec4f { return in.color; }
fn carom_vertex(in: Corner) -> vec2f { return in.position; }
fn carom_before_blur(color: vec4f) -> vec4f { return color; }

fn carom_paint(in: CaromQuad) -> vec4f {
    let kind = carom_kind(in.flags);
    var texel = vec4f(1.0);
    var cover = 1.0;
    if CAROM_SPRITES && (kind == CAROM_SPRITE || kind == CAROM_TILES) {
        texel = carom_sample(in.point, in.bounds, in.flags);
        if CAROM_GENERAL && (in.flags & CAROM_FRINGE) != 0u {
            // Only outwards, so that turned tiles still meet.
            let outside = (abs(in.local) - 1.0) * in.extent.xy;
            cover = saturate(1.0 - 2.0 * max(outside.x, outside.y));
        }
    } else if CAROM_GLYPHS && !CAROM_GENERAL && kind == CAROM_GLYPH {
        cover = textureLoad(carom_second, vec2i(in.point * vec2f(textureDimensions(carom_second))), 0).r;
    } else if CAROM_GLYPHS && kind == CAROM_GLYPH {
        // A magnified glyph gets its edge back by more contrast.
        cover = saturate((textureSampleLevel(carom_second, linear, in.point, 0.0).r - 0.5) * in.extent.z + 0.5);
    } else if CAROM_BOXES && kind == CAROM_BOX {
        cover = carom_box(in);
    } else if CAROM_GENERAL && kind == CAROM_ARC {
        cover = carom_arc(in);
    }
    if !CAROM_EFFECT {
        return texel * in.color * cover;
    }
    carom_quad = in;
    let uv = select(saturate(in.local * 0.5 + 0.5), in.point, kind == CAROM_TILES);
    let color = saturate(FRAGMENT(Pixel(carom_straight(texel) * in.color, in.color, uv, in.position)));
    return vec4f(color.rgb * color.a, select(color.a, 0.0, (in.flags & CAROM_ADD) != 0u)) * cover;
}

@vertex
fn carom_main_vertex(in: CaromInput) -> CaromQuad {
    return carom_place(in.index, in.center, in.axes, in.tint, in.data);
}

@fragment
fn carom_main_fragment(in: CaromQuad) -> @location(0) vec4f {
    return carom_paint(in);
}

// What a batch off the general path, with no effect, needs. None of it is flat, because Mesa's software
// driver then draws an upright quad as one rectangle, at half the cost of two triangles.
struct CaromLean {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) point_and_flags: vec3f,
    @location(2) bounds: vec4f,
}

@vertex
fn carom_lean_vertex(in: CaromInput) -> CaromLean {
    let quad = carom_place(in.index, in.center, in.axes, in.tint, in.data);
    return CaromLean(quad.clip, quad.color, vec3f(quad.point, f32(quad.flags & 0xffu) + 0.5), quad.bounds);
}

@fragment
fn carom_lean_fragment(in: CaromLean) -> @location(0) vec4f {
    let flags = u32(in.point_and_flags.z);
    return carom_paint(CaromQuad(in.clip, in.color, in.point_and_flags.xy, in.bounds, flags, vec2f(), vec3f(), vec2f()));
}

// Passes that fill their target from `carom_second`: copies, and the steps of the blur.

struct CaromBlit {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn carom_fill_vertex(@builtin(vertex_index) index: u32) -> CaromBlit {
    let uv = vec2f(vec2u(index & 1u, index >> 1u));
    return CaromBlit(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn carom_tap(uv: vec2f) -> vec4f {
    let margin = 0.5 / vec2f(textureDimensions(carom_second));
    return textureSampleLevel(carom_second, linear, clamp(uv, margin, 1.0 - margin), 0.0);
}

fn carom_taps(uv: vec2f) -> vec4f {
    let d = vec3f(1.0 / vec2f(textureDimensions(carom_second)), 0.0);
    return (carom_tap(uv + d.xy) + carom_tap(uv - d.xy) + carom_tap(uv + d.xz - d.zy) + carom_tap(uv - d.xz + d.zy)) * 0.25;
}

@fragment
fn carom_blur_first(in: CaromBlit) -> @location(0) vec4f {
    return BEFORE_BLUR(carom_taps(in.uv));
}

@fragment
fn carom_blur_step(in: CaromBlit) -> @location(0) vec4f {
    return carom_taps(in.uv);
}

@fragment
fn carom_fill_copy(in: CaromBlit) -> @location(0) vec4f {
    return carom_tap(in.uv);
}

// An sRGB target encodes what it is given.
@fragment
fn carom_fill_decoded(in: CaromBlit) -> @location(0) vec4f {
    return vec4f(to_linear(carom_tap(in.uv).rgb), 1.0);
}
