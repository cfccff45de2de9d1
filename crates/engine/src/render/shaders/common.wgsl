// What every effect can name. Names that begin with `carom` are the engine's own.

// What a 2D effect's `fragment` gets. Colours are sRGB with straight alpha.
struct Pixel {
    color: vec4f,    // as it would be drawn without the effect
    tint: vec4f,     // the colour given to the draw call
    uv: vec2f,       // 0 to 1 across the sprite, the shape or the screen
    position: vec2f, // in the view, in logical units
}

// What a 2D effect's `vertex` gets. It returns the new position.
struct Corner {
    position: vec2f,
    uv: vec2f,
}

// What a mesh effect's `vertex` gets and returns. Position and normal are in the model's space.
struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    world: mat4x4f,
}

// What a mesh effect's `fragment` gets, in world space and linear light.
struct Surface {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f, // the vertices', the draw call's and the texture's, multiplied
    emission: f32,
    gloss: f32,
}

struct CaromLight {
    position: vec3f,
    range: f32,
    color: vec4f,
}

struct CaromGradient {
    zenith: vec4f,
    horizon: vec4f,
    ground: vec4f,
}

struct CaromScene {
    view: mat4x4f,
    projection: mat4x4f,
    view_projection: mat4x4f,
    shadow: mat4x4f,
    eye: vec4f,        // w is 0 for an orthographic camera, and xyz then points back at it
    resolution: vec2f, // of the view, in pixels
    time: f32,         // seconds since the game began
    light_count: u32,
    ambient: vec4f,
    to_sun: vec4f,     // w is the width of a shadow texel, in the world
    sun_color: vec4f,
    lights: array<CaromLight, 64>,
    sky: CaromGradient,
    sky_light: CaromGradient,
    fog_color: vec4f,
    fog_range: vec4f,  // the distance at which it starts, and one over the length of its rise
}

@group(0) @binding(0) var<uniform> scene: CaromScene;
// Both repeat outside 0 to 1.
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var nearest: sampler;

// The two ways of the sRGB curve: a power of 2.4, with a straight piece near black.
fn to_linear(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    let c = saturate(light);
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

// From premultiplied alpha to straight.
fn carom_straight(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}
