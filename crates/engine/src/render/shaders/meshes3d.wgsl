// All 3D drawing. `Instance` in draw/scene3d_list.rs describes the instances.
//
// Start at `carom_vary`, which is the vertex shader, and at `carom_finish`, which ends every fragment
// shader. `plastic` adds up the light. It is worked out in linear space, and encoded as sRGB at the end.

// What the draw needs, as `feature` in render/groups3d.rs has it. A driver drops the code for the rest.
const CAROM_TEXTURED = (CAROM_FEATURES & 1u) != 0u;
const CAROM_SHADOWED = (CAROM_FEATURES & 2u) != 0u;
const CAROM_POINT_LIGHTS = (CAROM_FEATURES & 4u) != 0u;
const CAROM_BLENDED = (CAROM_FEATURES & 8u) != 0u;
const CAROM_LIT = (CAROM_FEATURES & 16u) != 0u;
const CAROM_HIGH_QUALITY = (CAROM_FEATURES & 32u) != 0u;
const CAROM_FOG = (CAROM_FEATURES & 64u) != 0u;
const CAROM_SKY_LIGHT = (CAROM_FEATURES & 128u) != 0u;
const CAROM_CASTING = (CAROM_FEATURES & 256u) != 0u;
const CAROM_POSED = (CAROM_FEATURES & 512u) != 0u;
const CAROM_NORMAL_MAP = (CAROM_FEATURES & 1024u) != 0u;
const CAROM_OTHER_MAPS = (CAROM_FEATURES & 2048u) != 0u;
const CAROM_MASKED = (CAROM_FEATURES & 4096u) != 0u;
const CAROM_CUT = (CAROM_FEATURES & 8192u) != 0u;
const CAROM_STRAIGHT = (CAROM_FEATURES & 16384u) != 0u;
const CAROM_OPAQUE = (CAROM_FEATURES & 32768u) != 0u;
const CAROM_NEEDS_NORMAL = CAROM_LIT || CAROM_EFFECT;

// The exponent of plastic's highlight, chosen by eye. It is half as bright 10 degrees off its centre.
const CAROM_SHININESS = 48.0;
const CAROM_PI = 3.14159265;
// The outer part of the shadow map, over which shadows fade away.
const CAROM_SHADOW_FADE = 0.1;

@group(2) @binding(0) var carom_image: texture_2d<f32>;
@group(3) @binding(0) var carom_shadow_map: texture_depth_2d;
@group(3) @binding(1) var carom_comparison: sampler_comparison;

struct CaromInput {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) x_axis: vec3f,
    @location(5) y_axis: vec3f,
    @location(6) z_axis: vec3f,
    @location(7) origin: vec3f,
    @location(8) tint: vec4f,
    @location(9) material: vec4f,
}

struct CaromVarying {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    // As `Instance::material`.
    @location(4) @interpolate(flat, either) material: vec4f,
}

// What `Surface` has no fields for. A glTF material changes the last four.
var<private> carom_is_lit: bool;
var<private> carom_metallic: f32 = 0.0;
var<private> carom_roughness: f32 = 0.5;
var<private> carom_occlusion: f32 = 1.0;
var<private> carom_glow: vec3f;

fn carom_is_unlit() -> bool { return !carom_is_lit; }

fn carom_vertex(in: Vertex) -> Vertex { return in; }

// A unit vector, or zero for zero. Dividing by the longest part first keeps the squares from overflowing.
fn carom_unit(v: vec3f) -> vec3f {
    let scaled = v / max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return scaled / max(length(scaled), 1e-6);
}

// -1 for a matrix that mirrors, and otherwise 1.
fn carom_handedness(m: mat3x3f) -> f32 {
    return select(1.0, -1.0, dot(m[0], cross(m[1], m[2])) < 0.0);
}

// A normal has to stay square to a surface that is stretched, so it goes by the inverse transpose.
// That is the cofactor matrix over the determinant, of which only the sign survives `normalize`.
fn carom_turn_normal(m: mat3x3f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return normalize(cofactors * normal * carom_handedness(m));
}

fn carom_vary(in: CaromInput) -> CaromVarying {
    let world = mat4x4f(vec4f(in.x_axis, 0.0), vec4f(in.y_axis, 0.0), vec4f(in.z_axis, 0.0), vec4f(in.origin, 1.0));
    let color = vec4f(to_linear(in.color.rgb) * to_linear(in.tint.rgb), in.color.a * in.tint.a);
    carom_is_lit = in.material.z > 0.5;
    let v = VERTEX(Vertex(in.position, in.normal, in.uv, color, world));
    let position = v.world * vec4f(v.position, 1.0);
    var normal = v.normal;
    if CAROM_NEEDS_NORMAL {
        normal = carom_turn_normal(mat3x3f(v.world[0].xyz, v.world[1].xyz, v.world[2].xyz), normal);
    }
    var clip = scene.view_projection * position;
    if CAROM_CASTING {
        // What stands between the sun and the shadowed sphere still casts.
        clip = scene.shadow * position;
        clip = vec4f(clip.xy, max(clip.z, 0.0), 1.0);
    }
    return CaromVarying(clip, position.xyz, normal, v.uv, v.color, in.material);
}

@vertex
fn carom_main_vertex(in: CaromInput) -> CaromVarying {
    return carom_vary(in);
}

// How much of the sun reaches a point, from 0 to 1. The shadow map holds the depth of what is nearest
// the sun, and the point is lit if it is no deeper. Averaging that test over two or four places
// softens the edge, which is called percentage-closer filtering.
fn carom_sunlit(in: Surface) -> f32 {
    // Looking up a little off the surface keeps it from shadowing itself.
    let at = (scene.shadow * vec4f(in.position + in.normal * scene.to_sun.w * 2.0, 1.0)).xyz;
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    let d = 0.6 / f32(textureDimensions(carom_shadow_map).x);
    var lit = textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv + vec2f(d, d), at.z);
    lit += textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv - vec2f(d, d), at.z);
    if CAROM_HIGH_QUALITY {
        lit += textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv + vec2f(d, -d), at.z);
        lit += textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv + vec2f(-d, d), at.z);
        lit *= 0.5;
    }
    let from_center = max(max(abs(at.x), abs(at.y)), at.z * 2.0 - 1.0);
    return mix(1.0, lit * 0.5, saturate((1.0 - from_center) / CAROM_SHADOW_FADE));
}

// A sky's colour in a direction whose y is `up`. It changes fastest near the horizon.
fn carom_sky_color(sky: CaromGradient, up: f32) -> vec3f {
    let rest = 1.0 - abs(up);
    return mix(select(sky.ground.rgb, sky.zenith.rgb, up > 0.0), sky.horizon.rgb, rest * rest);
}

// The light from the whole sky on a surface whose normal's y is `up`. Weighted by the cosine, the
// zenith's share of the curve above is 0.833 facing up, 0.299 facing sideways and 0 facing down.
// The parabola goes through those three.
fn carom_sky_irradiance(sky: CaromGradient, up: f32) -> vec3f {
    let even = 0.299 + 0.1175 * up * up;
    let shares = vec2f(even + 0.4165 * up, even - 0.4165 * up);
    return sky.zenith.rgb * shares.x + sky.ground.rgb * shares.y + sky.horizon.rgb * (1.0 - 2.0 * even);
}

// A gloss of a half leaves the material's roughness as it is. The least keeps a highlight in sight.
fn carom_final_roughness(in: Surface) -> f32 {
    return clamp(carom_roughness * 2.0 * (1.0 - in.gloss), 0.05, 1.0);
}

// What a surface reflects when it is seen head on. By Fresnel's equations that is ((n - 1) / (n + 1))²,
// or 4% at the refractive index of 1.5 that glass and most plastics have. A metal reflects its colour.
fn carom_reflectance(in: Surface) -> vec3f {
    return mix(vec3f(0.04), in.color.rgb, carom_metallic);
}

// The metal and roughness model of the glTF 2.0 specification, appendix B. A surface is taken to be
// many tiny mirrors, and those that face half way between the light and the eye make the highlight.
// It is the product of how many do, how many of those are not hidden, and how much each reflects.
// All is multiplied by pi, so that a white light makes white matt paint white, as it does plastic.
fn carom_physical(in: Surface, to_light: vec3f, to_eye: vec3f) -> vec3f {
    let half = carom_unit(to_light + to_eye);
    let n_dot_l = max(dot(in.normal, to_light), 0.0);
    let n_dot_v = max(dot(in.normal, to_eye), 1e-4);
    let n_dot_h = saturate(dot(in.normal, half));
    let alpha = carom_final_roughness(in) * carom_final_roughness(in);
    let a2 = alpha * alpha;

    // How many face that way: the GGX distribution.
    let spread = n_dot_h * n_dot_h * (a2 - 1.0) + 1.0;
    let distribution = a2 / (spread * spread);

    // How many are hidden from neither the light nor the eye: Smith's term for each, over 4 (n·l)(n·v).
    let from_light = n_dot_l + sqrt(a2 + (1.0 - a2) * n_dot_l * n_dot_l);
    let from_eye = n_dot_v + sqrt(a2 + (1.0 - a2) * n_dot_v * n_dot_v);
    let visibility = 1.0 / (from_light * from_eye);

    // How much each reflects, which rises to all at a grazing angle: Schlick's approximation.
    let grazing = pow(max(1.0 - dot(to_eye, half), 1e-6), 5.0);
    let fresnel = mix(carom_reflectance(in), vec3f(1.0), grazing);

    // What is not reflected goes in, and comes out every way with the surface's colour. A metal absorbs it.
    let diffuse = in.color.rgb * (1.0 - carom_metallic) * 0.96 * (1.0 - grazing);
    return (diffuse + fresnel * distribution * visibility) * n_dot_l;
}

// The ambient light, or that of the sky.
fn carom_surroundings(in: Surface, to_eye: vec3f) -> vec3f {
    if !CAROM_SKY_LIGHT {
        return in.color.rgb * scene.ambient.rgb;
    }
    let roughness = carom_final_roughness(in);
    let seen = saturate(dot(in.normal, to_eye));
    // A mirror shows the direction 2 (n·v) n - v, of which a gradient needs only y. A rough surface
    // mirrors a blurred sky, and from nearer its normal.
    let mirrored = mix(2.0 * seen * in.normal.y - to_eye.y, in.normal.y, roughness * roughness);
    let reflection = mix(carom_sky_color(scene.sky_light, mirrored), carom_sky_irradiance(scene.sky_light, mirrored), roughness);
    // Schlick's term again. Roughness dulls the bright rim.
    let head_on = carom_reflectance(in);
    let fresnel = mix(head_on, max(vec3f(1.0 - roughness), head_on), pow(max(1.0 - seen, 1e-6), 5.0));
    let diffuse = in.color.rgb * (1.0 - carom_metallic) * carom_sky_irradiance(scene.sky_light, in.normal.y);
    return mix(diffuse, reflection, fresnel);
}

// What a light of strength 1 adds. A beam that falls at a slant spreads over more of the surface, so
// matt paint is as bright as the cosine of that angle (Lambert's law). The highlight is strongest where
// the normal lies half way between the light and the eye (the Blinn-Phong model).
fn carom_shade(in: Surface, to_light: vec3f, to_eye: vec3f) -> vec3f {
    if CAROM_SKY_LIGHT {
        return carom_physical(in, to_light, to_eye);
    }
    let facing = dot(in.normal, to_light);
    let highlight = pow(max(dot(in.normal, normalize(to_light + to_eye)), 1e-6), CAROM_SHININESS);
    return select(vec3f(0.0), in.color.rgb * facing + in.gloss * highlight, facing > 0.0);
}

// The stock material under the scene's lights.
fn plastic(in: Surface) -> vec4f {
    // With no perspective `eye.w` is 0, and so `to_eye` is the same everywhere.
    let to_eye = normalize(scene.eye.xyz - in.position * scene.eye.w);
    var sun = scene.sun_color.rgb * carom_shade(in, scene.to_sun.xyz, to_eye);
    if CAROM_SHADOWED && scene.to_sun.w > 0.0 {
        sun *= carom_sunlit(in);
    }
    var color = carom_surroundings(in, to_eye) * carom_occlusion + in.color.rgb * in.emission + carom_glow + sun;
    if CAROM_POINT_LIGHTS {
        for (var i = 0u; i < scene.light_count; i++) {
            let light = scene.lights[i];
            let offset = light.position - in.position;
            // (1 - (distance / range)²)² reaches zero with no slope, so the light has no visible rim.
            let fade = saturate(1.0 - dot(offset, offset) / (light.range * light.range));
            color += light.color.rgb * fade * fade * carom_shade(in, normalize(offset), to_eye);
        }
    }
    return vec4f(color, in.color.a);
}

fn carom_fragment(in: Surface) -> vec4f {
    if CAROM_LIT && carom_is_lit {
        return plastic(in);
    }
    return in.color;
}

// From a point of a surface to the pixel: the light or the effect, the fog, then the alpha.
// `material` is `Instance::material`, with each byte divided by 255.
fn carom_finish(position: vec3f, normal: vec3f, uv: vec2f, color: vec4f, material: vec4f) -> vec4f {
    carom_is_lit = material.z > 0.5;
    if CAROM_SKY_LIGHT {
        carom_metallic = max(carom_metallic, saturate((1.0 - material.z) * (255.0 / 127.0)) * f32(carom_is_lit));
    }
    var out = FRAGMENT(Surface(position, normal, uv, color, material.x * (255.0 / 64.0), material.y));
    if CAROM_FOG {
        let seen = (scene.view * vec4f(position, 1.0)).xyz;
        let away = select(-seen.z, length(seen), scene.eye.w > 0.5);
        let thickness = saturate((away - scene.fog_range.x) * scene.fog_range.y) * scene.fog_color.a;
        // What adds its light fades to nothing, since the fog's own is there already.
        out = vec4f(mix(saturate(out.rgb), scene.fog_color.rgb * (1.0 - material.w), thickness), out.a);
    }
    if CAROM_BLENDED {
        return vec4f(to_srgb(out.rgb), 1.0 - material.w) * saturate(out.a);
    }
    if CAROM_CUT && out.a < 0.5 {
        discard;
    }
    return vec4f(to_srgb(out.rgb), 1.0);
}

@fragment
fn carom_main_fragment(in: CaromVarying, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var color = in.color;
    if CAROM_TEXTURED {
        let texel = carom_straight(textureSample(carom_image, linear, in.uv));
        color *= vec4f(to_linear(texel.rgb), texel.a);
    }
    return carom_finish(in.position, normalize(in.normal) * select(-1.0, 1.0, front), in.uv, color, in.material);
}

// A mesh that is all one colour, as an unlit cube or a line is. No light is added to that colour, so
// it need not go to linear space and back.
struct CaromSilhouette {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

@vertex
fn carom_silhouette_vertex(in: CaromInput) -> CaromSilhouette {
    let blended = vec4f(in.tint.rgb, 1.0 - in.material.w) * in.tint.a;
    return CaromSilhouette(carom_vary(in).clip, select(vec4f(in.tint.rgb, 1.0), blended, CAROM_BLENDED));
}

@fragment
fn carom_silhouette_fragment(in: CaromSilhouette) -> @location(0) vec4f {
    return in.color;
}
