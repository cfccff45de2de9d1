// All 2D drawing. `Quad` and `Extra` in draw/quad.rs describe the instances.
//
// Each quad is drawn as a strip of four vertices. Start at `carom_place`, which is the vertex shader,
// and at `carom_paint`, the fragment shader. The entry points at the end only call those two.
//
// `triangles.wgsl`, `shapes.wgsl` and `sampling.wgsl` join this source when a batch needs them.
//
// An effect shares its namespace with this source, and may have given its own meaning to the name of
// any built-in function that is not called here. So calling another one can break an effect.

// What the batch holds. A driver drops the code for the rest.
const CAROM_SPRITES = (CAROM_FEATURES & 1u) != 0u;
const CAROM_GLYPHS = (CAROM_FEATURES & 2u) != 0u;
const CAROM_BOXES = (CAROM_FEATURES & 4u) != 0u;
const CAROM_FLATS = (CAROM_FEATURES & 8u) != 0u;
const CAROM_NEAREST_FILTER = (CAROM_FEATURES & 16u) != 0u;
const CAROM_GENERAL = (CAROM_FEATURES & 32u) != 0u;
const CAROM_SMOOTH_TRIANGLES = (CAROM_FEATURES & 64u) != 0u;
const CAROM_MINIFIED = (CAROM_FEATURES & 128u) != 0u;
const CAROM_MIPMAPPED = (CAROM_FEATURES & 256u) != 0u;
const CAROM_EXTRA = (CAROM_FEATURES & 512u) != 0u;
const CAROM_MASKED = (CAROM_FEATURES & 1024u) != 0u;
const CAROM_HARD = (CAROM_FEATURES & 2048u) != 0u;
const CAROM_REPLACES = (CAROM_FEATURES & 4096u) != 0u;

// The low bits of a quad's flags, as `flag` in draw/quad.rs has them.
const CAROM_SPRITE = 0u;
const CAROM_GLYPH = 1u;
const CAROM_BOX = 2u;
const CAROM_FLAT = 3u;
const CAROM_TRIANGLE = 4u;
const CAROM_ARC = 5u;
const CAROM_TILES = 6u;
const CAROM_SMOOTH_TRIANGLE = 7u;
const CAROM_ADD = 8u;
const CAROM_NEAREST = 16u;
const CAROM_FRINGE = 32u;
const CAROM_ROUND = 64u;
const CAROM_ABUTS = 64u;
const CAROM_MARGIN = 128u;
const CAROM_TEXTURED = 64u;
const CAROM_REPEATS = 128u;
const CAROM_HARD_EDGE = 256u;

// Up to this many texels to a pixel, one bilinear tap is as good as the average.
const CAROM_UNSHRUNK = 1.02;

// The `bounds` of a texture that repeats.
const CAROM_UNBOUNDED = vec4f(-1e9, -1e9, 1e9, 1e9);

@group(2) @binding(0) var carom_image: texture_2d<f32>;
// Glyphs or, in a full-screen pass, the blurred screen.
@group(2) @binding(1) var carom_second: texture_2d<f32>;
// Those of `carom_image`, from half its size down.
@group(2) @binding(2) var carom_mipmaps: texture_2d<f32>;
@group(2) @binding(3) var carom_mask: texture_2d<f32>;

// What the vertex shader hands to the fragment shader.
struct CaromQuad {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // A place in the texture, or in pixels from a shape's centre.
    @location(1) point: vec2f,
    // The bounds of `point` in a texture; a shape's half size, radius and stroke; or the first two
    // corners of a smooth triangle.
    @location(2) @interpolate(flat, either) bounds: vec4f,
    @location(3) @interpolate(flat, either) flags: u32,
    // From -1 to 1 across the quad.
    @location(4) local: vec2f,
    // Half the quad's size in pixels, and a number whose meaning depends on the kind.
    @location(5) @interpolate(flat, either) extent: vec3f,
    // What `carom_footprint` gives, for a sprite that may be shrunk.
    @location(6) @interpolate(flat, either) footprint: vec3f,
    // The last corner of a smooth triangle.
    @location(7) @interpolate(flat, either) third: vec2f,
    // The rest is for an effect.
    @location(8) position: vec2f,
    @location(9) uv: vec2f,
    // The least and the greatest `uv` of the quad.
    @location(10) @interpolate(flat, either) uv_bounds: vec4f,
    @location(11) @interpolate(flat, either) data: vec4f,
}

// A batch of one kind needs no test. 111 is the first seven features, but for the nearest filter.
fn carom_kind(flags: u32) -> u32 {
    let kinds = CAROM_FEATURES & 111u;
    if kinds == 1u { return CAROM_SPRITE; }
    if kinds == 2u { return CAROM_GLYPH; }
    if kinds == 4u { return CAROM_BOX; }
    return flags & 7u;
}

fn carom_has_texture(flags: u32) -> bool {
    let kind = carom_kind(flags);
    let in_mesh = CAROM_EXTRA && kind == CAROM_TRIANGLE && (flags & CAROM_TEXTURED) != 0u;
    return CAROM_SPRITES && (kind == CAROM_SPRITE || kind == CAROM_TILES || in_mesh);
}

fn carom_has_margin(flags: u32) -> bool {
    return CAROM_EXTRA && carom_kind(flags) == CAROM_SPRITE && (flags & CAROM_MARGIN) != 0u;
}

fn carom_repeats(bounds: vec4f) -> bool {
    return bounds.x < -1.0;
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

struct CaromExtra {
    @location(4) first: vec4f,
    @location(5) second: vec2f,
    @location(6) third: vec2u,
}

// What is being drawn. The vertex shader builds it here, with `clip.xy` in pixels until the end.
var<private> carom_quad: CaromQuad;

// An effect gets colours with straight alpha.
fn carom_tint(color: vec4f) -> vec4f {
    return select(vec4f(color.rgb * color.a, color.a), color, CAROM_EFFECT);
}

// Has the quad show the texels from `low` to `high`, with this vertex `uv` of the way across them.
fn carom_show(low: vec2f, high: vec2f, size: vec2f, uv: vec2f) {
    carom_quad.point = mix(low, high, uv) / size;
    // Keeping half a texel inside means that no filter reaches a neighbour.
    carom_quad.bounds = vec4f(low + 0.5, high - 0.5) / size.xyxy;
}

fn carom_place_parallelogram(in: CaromInput, extra: CaromExtra) {
    let flags = in.data.z;
    let kind = carom_kind(flags);

    // Find this vertex's corner, from -1 to 1 each way, and its place on the screen.
    var corner = vec2f(vec2u(in.index & 1u, in.index >> 1u)) * 2.0 - 1.0;
    let half = vec2f(length(in.axes.xy), length(in.axes.zw));
    let number = bitcast<f32>(flags & 0xffffff00u);
    let is_shape = CAROM_BOXES && kind == CAROM_BOX || CAROM_GENERAL && kind == CAROM_ARC;
    var color = in.tint;
    var growth = vec2f(1.0);
    if is_shape || CAROM_GENERAL && !CAROM_HARD && (flags & CAROM_FRINGE) != 0u {
        // A smooth edge fades out half a pixel beyond the shape, so the quad has to reach that far.
        corner *= 1.0 + 0.5 / max(half, vec2f(1e-4));
    } else if CAROM_MINIFIED && kind == CAROM_SPRITE && (flags & (CAROM_ABUTS | CAROM_NEAREST)) == 0u {
        // A sprite of less than a pixel could fall between two. It becomes a whole, fainter one.
        growth = max(0.5 / max(half, vec2f(1e-4)), vec2f(1.0));
        color.a /= growth.x * growth.y;
    }
    var pixel = in.center + in.axes.xy * corner.x * growth.x + in.axes.zw * corner.y * growth.y;
    if CAROM_HARD && is_shape {
        // An edge through the centres of pixels must take them in on only one side of the shape.
        pixel -= vec2f(1.0 / 32.0, 1.0 / 64.0);
    }

    // Fill in what every kind has.
    let across = corner * 0.5 + 0.5;
    let uv_bounds = vec4f(extra.second, bitcast<vec2f>(extra.third) + 1.0);
    carom_quad.clip = vec4f(pixel, 0.0, 1.0);
    carom_quad.color = carom_tint(color);
    carom_quad.local = corner;
    carom_quad.extent = vec3f(half, number);
    carom_quad.uv = mix(uv_bounds.xy, uv_bounds.zw, across);
    carom_quad.uv_bounds = uv_bounds;
    carom_quad.data = extra.first;

    // `point` and `bounds` are in the texture for what has one, and in pixels for a shape.
    if CAROM_SPRITES && kind == CAROM_SPRITE || CAROM_GLYPHS && kind == CAROM_GLYPH {
        let size = vec2f(select(textureDimensions(carom_image), textureDimensions(carom_second), kind == CAROM_GLYPH));
        let low = carom_texels(in.data.x);
        let high = carom_texels(in.data.y);
        let margin = carom_has_margin(flags);
        carom_show(low, high, size, select(across, carom_quad.uv, margin));
        if CAROM_MINIFIED {
            let spanned = (high - low) * select(vec2f(1.0), uv_bounds.zw - uv_bounds.xy, margin);
            carom_quad.footprint = carom_footprint(spanned / max(2.0 * half, vec2f(1e-4)), low, high);
        }
    } else if CAROM_GENERAL && kind == CAROM_TILES {
        let offset = vec2f(vec2u(flags >> 20u, (flags >> 8u) & 0xfffu)) / 4096.0;
        let repeats = bitcast<vec2f>(in.data.xy);
        carom_quad.point = offset + across * repeats;
        carom_quad.bounds = CAROM_UNBOUNDED;
        if CAROM_MINIFIED {
            let size = vec2f(textureDimensions(carom_image));
            carom_quad.footprint = carom_footprint(abs(repeats) * size / max(2.0 * half, vec2f(1e-4)), vec2f(0.0), size);
        }
    } else if kind != CAROM_FLAT {
        // `number` is the y scale over the x scale; dividing by it makes round corners round.
        let size = vec2f(half.x, half.y / number);
        carom_quad.point = corner * size;
        carom_quad.bounds = vec4f(size, bitcast<vec2f>(in.data.xy));
    }
}

fn carom_place(in: CaromInput, extra: CaromExtra) -> CaromQuad {
    let kind = carom_kind(in.data.z);
    carom_quad.flags = in.data.z;
    if CAROM_FLATS && kind == CAROM_TRIANGLE || CAROM_SMOOTH_TRIANGLES && kind == CAROM_SMOOTH_TRIANGLE {
        carom_place_triangle(in, extra);
    } else {
        carom_place_parallelogram(in, extra);
    }
    var out = carom_quad;
    var pixel = out.clip.xy;
    if CAROM_EFFECT {
        // For quads, `view` takes logical units to pixels.
        let scale = scene.view[0].x;
        out.position = VERTEX(Corner((pixel - scene.view[3].xy) / scale, out.uv));
        pixel = out.position * scale + scene.view[3].xy;
    } else if (in.data.z & CAROM_ADD) != 0u {
        // Blending keeps 1 - alpha of what is beneath, so with no alpha the colour is simply added.
        out.color.a = 0.0;
    }
    out.clip = vec4f(pixel * vec2f(scene.projection[0].x, scene.projection[1].y) + scene.projection[3].xy, 0.0, 1.0);
    return out;
}

// A sprite's texel at `point`, by whichever filter it has.
fn carom_sample(point: vec2f, bounds: vec4f, flags: u32, footprint: vec3f) -> vec4f {
    var at = point;
    if CAROM_NEAREST_FILTER && (flags & CAROM_NEAREST) != 0u {
        let size = vec2f(textureDimensions(carom_image));
        // At the centre of a texel, the linear filter gives that texel alone.
        at = (floor(at * size) + 0.5) / size;
    } else if CAROM_MINIFIED && max(footprint.x, footprint.y) > CAROM_UNSHRUNK {
        return carom_average(point, bounds, footprint);
    }
    return textureSampleLevel(carom_image, linear, clamp(at, bounds.xy, bounds.zw), 0.0);
}

// The part of the effect's `uv` that the texels span. Each cell of a nine-slice has its own.
fn carom_texel_span() -> vec4f {
    let whole = (carom_quad.flags & 7u) != CAROM_SPRITE || carom_has_margin(carom_quad.flags);
    return select(carom_quad.uv_bounds, vec4f(0.0, 0.0, 1.0, 1.0), whole);
}

fn carom_point(uv: vec2f) -> vec2f {
    let margin = 0.5 / vec2f(textureDimensions(carom_image));
    let span = carom_texel_span();
    return mix(carom_quad.bounds.xy - margin, carom_quad.bounds.zw + margin, (uv - span.xy) / (span.zw - span.xy));
}

// 0 in a sprite's margin, and 1 anywhere else.
fn carom_within_sprite(flags: u32, uv: vec2f) -> f32 {
    return select(1.0, 0.0, carom_has_margin(flags) && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5);
}

// The sprite's or the screen's colour at `uv`. A shape is white.
fn source(uv: vec2f) -> vec4f {
    if !carom_has_texture(carom_quad.flags) {
        return vec4f(1.0);
    }
    let point = select(carom_point(uv), uv, carom_repeats(carom_quad.bounds));
    let texel = carom_sample(point, carom_quad.bounds, carom_quad.flags, carom_quad.footprint);
    return carom_straight(texel * carom_within_sprite(carom_quad.flags, uv));
}

// In a full-screen pass, a wide blur of the screen.
fn blurred(uv: vec2f) -> vec4f {
    return carom_tap(carom_point(uv));
}

// The step in `uv` from one texel to the next or, on a shape, from one pixel to the next.
fn carom_texel_size() -> vec2f {
    if !carom_has_texture(carom_quad.flags) {
        return 0.5 / carom_quad.extent.xy;
    }
    let size = vec2f(textureDimensions(carom_image));
    let span = carom_texel_span();
    let texels = (carom_quad.bounds.zw - carom_quad.bounds.xy) * size + 1.0;
    return (span.zw - span.xy) / select(texels, size, carom_repeats(carom_quad.bounds));
}

fn carom_sprite_data() -> vec4f { return carom_quad.data; }

fn carom_fragment(in: Pixel) -> vec4f { return in.color; }
fn carom_vertex(in: Corner) -> vec2f { return in.position; }
fn carom_before_blur(color: vec4f) -> vec4f { return color; }

fn carom_paint(in: CaromQuad) -> vec4f {
    let kind = carom_kind(in.flags);
    var tint = in.color;
    var texel = vec4f(1.0);
    var cover = 1.0;

    // Find the texel, and how much of the pixel the quad covers.
    if carom_has_texture(in.flags) {
        texel = carom_sample(in.point, in.bounds, in.flags, in.footprint) * carom_within_sprite(in.flags, in.uv);
        if CAROM_GENERAL && !CAROM_HARD && (in.flags & CAROM_FRINGE) != 0u {
            // The edge fades only outwards, over half a pixel, so that turned tiles still meet.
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
    } else if CAROM_SMOOTH_TRIANGLES && kind == CAROM_SMOOTH_TRIANGLE {
        cover = carom_triangle(in);
        // Just outside the triangle, its colours run on past those of its corners.
        tint = saturate(tint);
    }
    if CAROM_HARD {
        cover = select(0.0, 1.0, cover >= 0.5);
    }
    if CAROM_MASKED {
        cover *= textureLoad(carom_mask, vec2i(in.clip.xy), 0).a;
    }

    // Find the colour, with premultiplied alpha. An effect works with straight alpha.
    var color = texel * tint;
    if CAROM_EFFECT {
        carom_quad = in;
        let uv = select(clamp(in.uv, in.uv_bounds.xy, in.uv_bounds.zw), in.point, kind == CAROM_TILES);
        color = saturate(FRAGMENT(Pixel(carom_straight(texel) * tint, tint, uv, in.position)));
        color = vec4f(color.rgb * color.a, select(color.a, 0.0, (in.flags & CAROM_ADD) != 0u));
    }
    if CAROM_REPLACES {
        if cover < 0.5 {
            discard;
        }
        return color;
    }
    return color * cover;
}

@vertex
fn carom_main_vertex(in: CaromInput) -> CaromQuad {
    return carom_place(in, CaromExtra());
}

@vertex
fn carom_extra_vertex(in: CaromInput, extra: CaromExtra) -> CaromQuad {
    return carom_place(in, extra);
}

@fragment
fn carom_main_fragment(in: CaromQuad) -> @location(0) vec4f {
    return carom_paint(in);
}

// All that the commonest batches need. None of it is flat, because Mesa's software driver then
// draws an upright quad as one rectangle, at half the cost of two triangles.
struct CaromLean {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) point_and_flags: vec3f,
    @location(2) bounds: vec4f,
}

fn carom_to_lean(quad: CaromQuad) -> CaromLean {
    // Interpolating may change a number slightly, so whole ones travel with a half added.
    return CaromLean(quad.clip, quad.color, vec3f(quad.point, f32(quad.flags & 0xffu) + 0.5), quad.bounds);
}

fn carom_paint_lean(in: CaromLean, footprint: vec3f) -> vec4f {
    var quad: CaromQuad;
    quad.clip = in.clip;
    quad.color = in.color;
    quad.point = in.point_and_flags.xy;
    quad.flags = u32(in.point_and_flags.z);
    quad.bounds = in.bounds;
    quad.footprint = footprint;
    return carom_paint(quad);
}

@vertex
fn carom_lean_vertex(in: CaromInput) -> CaromLean {
    return carom_to_lean(carom_place(in, CaromExtra()));
}

@fragment
fn carom_lean_fragment(in: CaromLean) -> @location(0) vec4f {
    return carom_paint_lean(in, vec3f());
}

// The same with a footprint, for a batch that has shrunk sprites.
struct CaromShrunk {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) point_and_flags: vec3f,
    @location(2) bounds: vec4f,
    @location(3) footprint: vec3f,
}

fn carom_to_shrunk(quad: CaromQuad) -> CaromShrunk {
    let lean = carom_to_lean(quad);
    return CaromShrunk(lean.clip, lean.color, lean.point_and_flags, lean.bounds, quad.footprint + vec3f(0.0, 0.0, 0.5));
}

@vertex
fn carom_shrunk_vertex(in: CaromInput) -> CaromShrunk {
    return carom_to_shrunk(carom_place(in, CaromExtra()));
}

@fragment
fn carom_shrunk_fragment(in: CaromShrunk) -> @location(0) vec4f {
    let lean = CaromLean(in.clip, in.color, in.point_and_flags, in.bounds);
    return carom_paint_lean(lean, vec3f(in.footprint.xy, floor(in.footprint.z)));
}
