// glTF models: skins, morph targets and materials. It follows meshes3d.wgsl, and only prepares what
// `carom_vary` and `carom_finish` there are given.

// `MaterialBlock` in render/meshes3d.rs.
struct CaromMaterial {
    emission: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Two rows of a transform for each map. The first row's w chooses the set of coordinates.
    maps: array<vec4f, 10>,
    lit: vec4f,
}

@group(2) @binding(0) var carom_color_map: texture_2d<f32>;
@group(2) @binding(1) var carom_normal_map: texture_2d<f32>;
@group(2) @binding(2) var carom_metal_map: texture_2d<f32>;
@group(2) @binding(3) var carom_emission_map: texture_2d<f32>;
@group(2) @binding(4) var carom_occlusion_map: texture_2d<f32>;
@group(2) @binding(5) var carom_color_sampler: sampler;
@group(2) @binding(6) var carom_normal_sampler: sampler;
@group(2) @binding(7) var carom_metal_sampler: sampler;
@group(2) @binding(8) var carom_emission_sampler: sampler;
@group(2) @binding(9) var carom_occlusion_sampler: sampler;
@group(2) @binding(10) var<uniform> carom_material: CaromMaterial;
// WebGL2 has no storage buffers, so these two are lists of vectors, laid out in rows.
@group(2) @binding(11) var carom_deltas: texture_2d<f32>;
@group(3) @binding(2) var carom_palette: texture_2d<f32>;

// `VertexExtra` in content/rig/mod.rs, then the instance's places in the palette.
struct CaromModelInput {
    @location(10) joints: vec4u,
    @location(11) weights: vec4f,
    @location(12) deltas: vec2u,
    @location(13) uv: vec2f,
    @location(14) tangent: vec4f,
    // Where its joints start, and its morph weights.
    @location(15) palette: vec2f,
}

struct CaromModelVarying {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat, either) material: vec4f,
    @location(5) tangent: vec4f,
    @location(6) @interpolate(flat, either) tint_alpha: f32,
}

// `LIST_WIDTH` in draw/scene3d_list.rs is the length of a row.
fn carom_in_rows(index: u32) -> vec2u {
    return vec2u(index % 2048u, index / 2048u);
}

// One row of the weighted sum of a vertex's joint matrices.
fn carom_skin_row(rows: vec4u, weights: vec4f) -> vec4f {
    return textureLoad(carom_palette, carom_in_rows(rows.x), 0) * weights.x
        + textureLoad(carom_palette, carom_in_rows(rows.y), 0) * weights.y
        + textureLoad(carom_palette, carom_in_rows(rows.z), 0) * weights.z
        + textureLoad(carom_palette, carom_in_rows(rows.w), 0) * weights.w;
}

fn carom_turn_tangent(matrix: mat3x3f, tangent: vec4f) -> vec4f {
    return vec4f(matrix * tangent.xyz, tangent.w * carom_handedness(matrix));
}

@vertex
fn carom_model_vertex(bound: CaromInput, extra: CaromModelInput) -> CaromModelVarying {
    var in = bound;
    var tangent = extra.tangent;
    if CAROM_POSED {
        // Add each morph target that moves this vertex, times its weight. Four weights share a texel.
        for (var i = extra.deltas.x; i < extra.deltas.x + extra.deltas.y; i++) {
            let delta = textureLoad(carom_deltas, carom_in_rows(i * 2u), 0);
            let morph = u32(delta.w);
            let four = textureLoad(carom_palette, carom_in_rows(u32(extra.palette.y) + morph / 4u), 0);
            let weight = dot(four, vec4f(vec4u(0u, 1u, 2u, 3u) == vec4u(morph % 4u)));
            in.position += delta.xyz * weight;
            in.normal += textureLoad(carom_deltas, carom_in_rows(i * 2u + 1u), 0).xyz * weight;
        }

        // Linear blend skinning: the vertex goes by the weighted sum of its four joints' matrices.
        let rows = extra.joints * 3u + u32(extra.palette.x);
        let weights = extra.weights / dot(extra.weights, vec4f(1.0));
        let x = carom_skin_row(rows, weights);
        let y = carom_skin_row(rows + 1u, weights);
        let z = carom_skin_row(rows + 2u, weights);
        let skin = transpose(mat3x3f(x.xyz, y.xyz, z.xyz));
        in.position = skin * in.position + vec3f(x.w, y.w, z.w);
        if CAROM_NEEDS_NORMAL {
            in.normal = carom_turn_normal(skin, in.normal);
        }
        if CAROM_NORMAL_MAP {
            tangent = carom_turn_tangent(skin, tangent);
        }
    }
    in.material.z *= carom_material.lit.x;
    let out = carom_vary(in);
    if CAROM_NORMAL_MAP {
        tangent = carom_turn_tangent(mat3x3f(in.x_axis, in.y_axis, in.z_axis), tangent);
    }
    return CaromModelVarying(out.clip, out.position, out.normal, vec4f(out.uv, extra.uv), out.color, out.material, tangent, in.tint.a);
}

fn carom_map_uv(uvs: vec4f, map: u32) -> vec2f {
    let across = carom_material.maps[map * 2u];
    let uv = vec3f(select(uvs.xy, uvs.zw, across.w > 0.5), 1.0);
    return vec2f(dot(across.xyz, uv), dot(carom_material.maps[map * 2u + 1u].xyz, uv));
}

// The map's x runs along u, its y against v, which runs down a picture, and its z along the normal.
fn carom_mapped_normal(in: CaromModelVarying, normal: vec3f) -> vec3f {
    let uv = carom_map_uv(in.uvs, 1u);
    let texel = textureSample(carom_normal_map, carom_normal_sampler, uv).xyz * 2.0 - 1.0;
    // Without tangents in the file, the directions of u and v follow from how they change on the
    // screen. The matrix (a b) leads from the screen to uv, and `p` from the screen to the world, so
    // `p` times the inverse of (a b) leads from uv to the world. Only its determinant's sign matters.
    let p = mat2x3f(dpdx(in.position), dpdy(in.position));
    let a = dpdx(uv);
    let b = dpdy(uv);
    let turn = select(1.0, -1.0, a.x * b.y - a.y * b.x < 0.0);
    var along_u = p * vec2f(b.y, -a.y) * turn;
    var handedness = select(1.0, -1.0, dot(cross(normal, along_u), p * vec2f(b.x, -a.x) * turn) < 0.0);
    if abs(in.tangent.w) > 0.5 {
        along_u = in.tangent.xyz;
        handedness = select(1.0, -1.0, in.tangent.w < 0.0);
    }
    let bitangent = carom_unit(cross(normal, along_u));
    let lean = texel.xy * carom_material.normal_scale;
    return carom_unit(cross(bitangent, normal) * lean.x + bitangent * handedness * lean.y + normal * texel.z);
}

@fragment
fn carom_model_fragment(in: CaromModelVarying, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var texel = vec4f(1.0);
    if CAROM_TEXTURED {
        texel = textureSample(carom_color_map, carom_color_sampler, carom_map_uv(in.uvs, 0u));
        if !CAROM_STRAIGHT {
            texel = carom_straight(texel);
        }
        texel = vec4f(to_linear(texel.rgb), select(texel.a, 1.0, CAROM_OPAQUE));
    }
    var normal = normalize(in.normal);
    if CAROM_NORMAL_MAP {
        normal = carom_mapped_normal(in, normal);
    }
    carom_metallic = carom_material.metallic;
    carom_roughness = carom_material.roughness;
    carom_glow = carom_material.emission;
    if CAROM_OTHER_MAPS {
        let metal = textureSample(carom_metal_map, carom_metal_sampler, carom_map_uv(in.uvs, 2u));
        carom_metallic *= metal.b;
        carom_roughness *= metal.g;
        carom_glow *= to_linear(textureSample(carom_emission_map, carom_emission_sampler, carom_map_uv(in.uvs, 3u)).rgb);
        let open = textureSample(carom_occlusion_map, carom_occlusion_sampler, carom_map_uv(in.uvs, 4u)).r;
        carom_occlusion = 1.0 + carom_material.occlusion_strength * (open - 1.0);
    }

    var color = in.color * texel;
    if CAROM_MASKED {
        // The draw call's own alpha fades what is left. A vertex's alpha was rounded to 8 bits, and
        // gets the benefit of that.
        let own = in.color.a / max(in.tint_alpha, 1e-6);
        if min(own + 0.5 / 255.0, 1.0) * texel.a < carom_material.cutoff {
            discard;
        }
        color.a = in.tint_alpha;
    }
    return carom_finish(in.position, normal * select(-1.0, 1.0, front), in.uvs.xy, color, in.material);
}
