// All 3D drawing. `Instance` in draw/scene3d_list.rs describes the instances.

// What the draw needs. A driver drops the code for the rest.
const CAROM_TEXTURED = (CAROM_FEATURES & 1u) != 0u;
const CAROM_SHADOWED = (CAROM_FEATURES & 2u) != 0u;
const CAROM_POINT_LIGHTS = (CAROM_FEATURES & 4u) != 0u;
const CAROM_BLENDED = (CAROM_FEATURES & 8u) != 0u;
const CAROM_LIT = (CAROM_FEATURES & 16u) != 0u;
const CAROM_SHININESS = 48.0;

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
    // A quarter of the emission, the gloss, whether it is lit and whether it adds.
    @location(4) @interpolate(flat, either) material: vec4f,
}

fn carom_vertex(in: Vertex) -> Vertex { return in; }

fn carom_moved(in: CaromInput) -> Vertex {
    let world = mat4x4f(vec4f(in.x_axis, 0.0), vec4f(in.y_axis, 0.0), vec4f(in.z_axis, 0.0), vec4f(in.origin, 1.0));
    let color = vec4f(to_linear(in.color.rgb) * to_linear(in.tint.rgb), in.color.a * in.tint.a);
    return VERTEX(Vertex(in.position, in.normal, in.uv, color, world));
}

@vertex
fn carom_main_vertex(in: CaromInput) -> CaromVarying {
    let v = carom_moved(in);
    let position = v.world * vec4f(v.position, 1.0);
    // Normals go by the inverse transpose, which is the cofactor matrix over the determinant.
    let x = v.world[0].xyz;
    let y = v.world[1].xyz;
    let z = v.world[2].xyz;
    let normal = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * v.normal * select(1.0, -1.0, dot(x, cross(y, z)) < 0.0);
    return CaromVarying(scene.view_projection * position, position.xyz, normalize(normal), v.uv, v.color, in.material);
}

@vertex
fn carom_shadow_vertex(in: CaromInput) -> @builtin(position) vec4f {
    let v = carom_moved(in);
    let clip = scene.shadow * v.world * vec4f(v.position, 1.0);
    // What stands between the sun and the shadowed sphere still casts.
    return vec4f(clip.xy, max(clip.z, 0.0), 1.0);
}

fn carom_sunlit(in: Surface) -> f32 {
    // Looking up a little off the surface keeps it from shadowing itself.
    let at = (scene.shadow * vec4f(in.position + in.normal * scene.to_sun.w * 2.0, 1.0)).xyz;
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    let d = 0.6 / f32(textureDimensions(carom_shadow_map).x);
    var lit = textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv + vec2f(d, d), at.z);
    lit += textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv - vec2f(d, d), at.z);
    if (CAROM_FEATURES & 32u) != 0u {
        lit += textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv + vec2f(d, -d), at.z);
        lit += textureSampleCompareLevel(carom_shadow_map, carom_comparison, uv + vec2f(-d, d), at.z);
        lit *= 0.5;
    }
    return select(lit * 0.5, 1.0, max(abs(at.x), abs(at.y)) > 1.0 || at.z > 1.0);
}

// Lambert diffuse and a Blinn-Phong highlight, from a light of strength 1.
fn carom_shade(in: Surface, to_light: vec3f, to_eye: vec3f) -> vec3f {
    let facing = dot(in.normal, to_light);
    let highlight = pow(max(dot(in.normal, normalize(to_light + to_eye)), 1e-6), CAROM_SHININESS);
    return select(vec3f(0.0), in.color.rgb * facing + in.gloss * highlight, facing > 0.0);
}

// The stock material under the scene's lights.
fn plastic(in: Surface) -> vec4f {
    let to_eye = normalize(scene.eye.xyz - in.position * scene.eye.w);
    var sun = scene.sun_color.rgb * carom_shade(in, scene.to_sun.xyz, to_eye);
    if CAROM_SHADOWED && scene.to_sun.w > 0.0 {
        sun *= carom_sunlit(in);
    }
    var color = in.color.rgb * (scene.ambient.rgb + in.emission) + sun;
    if CAROM_POINT_LIGHTS {
        for (var i = 0u; i < scene.light_count; i++) {
            let light = scene.lights[i];
            let offset = light.position - in.position;
            let fade = saturate(1.0 - dot(offset, offset) / (light.range * light.range));
            color += light.color.rgb * fade * fade * carom_shade(in, normalize(offset), to_eye);
        }
    }
    return vec4f(color, in.color.a);
}

var<private> carom_is_lit: bool;

fn carom_fragment(in: Surface) -> vec4f {
    if CAROM_LIT && carom_is_lit {
        return plastic(in);
    }
    return in.color;
}

@fragment
fn carom_main_fragment(in: CaromVarying, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var color = in.color;
    if CAROM_TEXTURED {
        let texel = carom_straight(textureSample(carom_image, linear, in.uv));
        color *= vec4f(to_linear(texel.rgb), texel.a);
    }
    let normal = normalize(in.normal) * select(-1.0, 1.0, front);
    carom_is_lit = in.material.z > 0.5;
    let out = FRAGMENT(Surface(in.position, normal, in.uv, color, in.material.x * (255.0 / 64.0), in.material.y));
    if CAROM_BLENDED {
        let alpha = saturate(out.a);
        return vec4f(to_srgb(out.rgb), 1.0 - in.material.w) * alpha;
    }
    if (CAROM_TEXTURED || CAROM_EFFECT) && out.a < 0.5 {
        discard;
    }
    return vec4f(to_srgb(out.rgb), 1.0);
}
