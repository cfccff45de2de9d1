//! Each scene loads what it needs, and gives a function that draws one frame.
//!
//! Every function here is unsafe for one reason: raylib's window must be open, on this thread.
#![allow(unsafe_op_in_unsafe_fn)]

use crate::map_scene::{self, LAYERS, SHEET_COLUMNS, SHEET_SIDE, TILE};
use crate::scene::{self, Args, HEIGHT, Item, TEXT, TEXTURES, WIDTH};
use raylib_sys::{self as rl, Color, Rectangle, Vector2, Vector3};
use std::ffi::{CStr, CString};
use std::ptr::null;

pub const NAMES: &[&str] = &[
    "sprites",
    "sprites_mixed",
    "lines",
    "circles",
    "circles_coarse",
    "text",
    "cubes",
    "cubes_batched",
    "map",
    "sorted",
    "models_unlit",
    "empty",
];

/// raylib sizes a font by the height of a line, and Carom by the em. This matches Carom's 12.4.
const FONT_SIZE: i32 = 17;
const CUBE_SIDE: f32 = 0.5;

/// Takes the items and the time in seconds.
type Draw = Box<dyn FnMut(&[Item], f32)>;

pub unsafe fn load(args: &Args, items: &[Item]) -> Draw {
    let bytes = |item: &Item| item.color.map(|channel| (channel * 255.0) as u8);
    let colors = items.iter().map(bytes).map(|[r, g, b, a]| Color::new(r, g, b, a)).collect();
    match args.scene.as_str() {
        "sprites" => sprites::<1>(colors),
        "sprites_mixed" => sprites::<TEXTURES>(colors),
        "lines" => each(colors, |item, color| {
            let end = Vector2::new(item.x + item.dx, item.y + item.dy);
            rl::DrawLineEx(place(item), end, 2.0, color);
        }),
        "circles" => each(colors, |item, color| rl::DrawCircleV(place(item), 4.0, color)),
        // A circle has 36 sides. Given 0, raylib takes the fewest that it thinks look round.
        "circles_coarse" => each(colors, |item, color| {
            rl::DrawCircleSector(place(item), 4.0, 0.0, 360.0, 0, color);
        }),
        "text" => text(colors),
        "cubes" => in_3d(each(colors, |item, color| {
            let [x, y, z] = item.position_3d();
            let solid = Color { a: 255, ..color };
            rl::DrawCube(Vector3::new(x, y, z), CUBE_SIDE, CUBE_SIDE, CUBE_SIDE, solid);
        })),
        "cubes_batched" => in_3d(instanced_cubes()),
        "map" => map(args.count),
        "sorted" => sorted(),
        "models_unlit" => models(args.count),
        _ => Box::new(|_, _| {}),
    }
}

fn place(item: &Item) -> Vector2 {
    Vector2::new(item.x, item.y)
}

fn each(colors: Vec<Color>, draw: impl Fn(&Item, Color) + 'static) -> Draw {
    Box::new(move |items, _| {
        for (item, &color) in items.iter().zip(&colors) {
            draw(item, color);
        }
    })
}

/// With the linear filter, as in the other engines.
unsafe fn texture(width: i32, height: i32, mut rgba: Vec<u8>) -> rl::Texture {
    let format = rl::PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32;
    let image = rl::Image { data: rgba.as_mut_ptr().cast(), width, height, mipmaps: 1, format };
    let texture = rl::LoadTextureFromImage(image);
    rl::SetTextureFilter(texture, rl::TextureFilter::TEXTURE_FILTER_BILINEAR as i32);
    texture
}

/// `None` stands for raylib's own shader of that stage.
unsafe fn shader(vertex: Option<&CStr>, fragment: Option<&CStr>) -> rl::Shader {
    let [vertex, fragment] = [vertex, fragment].map(|code| code.map_or(null(), CStr::as_ptr));
    let shader = rl::LoadShaderFromMemory(vertex, fragment);
    assert!(shader.id != 0 && shader.id != rl::rlGetShaderIdDefault(), "a shader did not compile");
    shader
}

unsafe fn sprites<const N: usize>(colors: Vec<Color>) -> Draw {
    let textures: [_; N] = std::array::from_fn(|index| texture(8, 8, scene::texture_pixels(index)));
    Box::new(move |items, _| {
        for (index, (item, &color)) in items.iter().zip(&colors).enumerate() {
            rl::DrawTextureV(textures[index % N], place(item), color);
        }
    })
}

unsafe fn text(colors: Vec<Color>) -> Draw {
    let file = notosans::REGULAR_TTF;
    let length = file.len() as i32;
    let font =
        rl::LoadFontFromMemory(c".ttf".as_ptr(), file.as_ptr(), length, FONT_SIZE, null(), 0);
    let label = CString::new(TEXT).expect("the text holds no zero byte");
    each(colors, move |item, color| {
        rl::DrawTextEx(font, label.as_ptr(), place(item), FONT_SIZE as f32, 0.0, color);
    })
}

/// A camera that looks at the origin. `degrees` is its field of view from top to bottom.
fn camera(position: Vector3, degrees: f32) -> rl::Camera3D {
    rl::Camera3D {
        position,
        target: Vector3::new(0.0, 0.0, 0.0),
        up: Vector3::new(0.0, 1.0, 0.0),
        fovy: degrees,
        projection: rl::CameraProjection::CAMERA_PERSPECTIVE as i32,
    }
}

unsafe fn in_3d(mut draw: Draw) -> Draw {
    Box::new(move |items, seconds| {
        rl::BeginMode3D(camera(Vector3::new(0.0, 0.0, 90.0), 45.0));
        draw(items, seconds);
        rl::EndMode3D();
    })
}

/// An instance has only a matrix, so its colour travels in the bottom row, which is otherwise 0.
const INSTANCED: &CStr = c"#version 330
in vec3 vertexPosition;
in mat4 instanceTransform;
uniform mat4 mvp;
out vec4 fragColor;
void main() {
    fragColor = vec4(instanceTransform[0].w, instanceTransform[1].w, instanceTransform[2].w, 1.0);
    gl_Position = mvp * vec4((instanceTransform * vec4(vertexPosition, 1.0)).xyz, 1.0);
}";
const FLAT: &CStr = c"#version 330
in vec4 fragColor;
out vec4 finalColor;
void main() { finalColor = fragColor; }";

unsafe fn instanced_cubes() -> Draw {
    let cube = rl::GenMeshCube(CUBE_SIDE, CUBE_SIDE, CUBE_SIDE);
    let mut material = rl::LoadMaterialDefault();
    material.shader = shader(Some(INSTANCED), Some(FLAT));
    let identity = rl::Matrix::identity();
    let mut instances = Vec::new();
    Box::new(move |items, _| {
        instances.clear();
        instances.extend(items.iter().map(|item| {
            let [m12, m13, m14] = item.position_3d();
            let [m3, m7, m11, _] = item.color;
            rl::Matrix { m3, m7, m11, m12, m13, m14, ..identity }
        }));
        rl::DrawMeshInstanced(cube, material, instances.as_ptr(), instances.len() as i32);
    })
}

/// raylib has no map type and no kept batch for 2D, so a game draws each tile that is in view.
unsafe fn map(side: usize) -> Draw {
    let sheet = texture(SHEET_SIDE, SHEET_SIDE, map_scene::sheet_pixels());
    Box::new(move |_, seconds| {
        let [x, y] = map_scene::camera(side, seconds);
        let left = (x - WIDTH / 2.0) as i32;
        let top = (y - HEIGHT / 2.0) as i32;
        for layer in 0..LAYERS {
            for row in top / TILE..=(top + HEIGHT as i32) / TILE {
                for column in left / TILE..=(left + WIDTH as i32) / TILE {
                    let tile = map_scene::tile(column, row, layer);
                    let [u, v] = [tile % SHEET_COLUMNS, tile / SHEET_COLUMNS].map(|it| it * TILE);
                    let source = Rectangle::new(u as f32, v as f32, TILE as f32, TILE as f32);
                    let at = Vector2::new((column * TILE - left) as f32, (row * TILE - top) as f32);
                    rl::DrawTextureRec(sheet, source, at, Color::WHITE);
                }
            }
        }
    })
}

/// A uniform for each sprite would end the batch, so the flash travels in the sprite's tint.
const FLASH: &CStr = c"#version 330
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
out vec4 finalColor;
void main() { finalColor = texture(texture0, fragTexCoord) + fragColor; }";

unsafe fn sorted() -> Draw {
    let pixel = |index: i32| [(index % 8 * 4) as u8, (index / 8 * 16) as u8, 99, 255];
    let sprite = texture(8, 8, (0..64).flat_map(pixel).collect());
    let flash = shader(None, Some(FLASH));
    let mut places = Vec::new();
    Box::new(move |items, _| {
        places.clear();
        places.extend(items.iter().map(place));
        // A stable sort, as Carom's is, so that sprites at one height do not flicker.
        places.sort_by(|a, b| a.y.total_cmp(&b.y));
        rl::BeginShaderMode(flash);
        for &at in &places {
            rl::DrawTextureV(sprite, at, Color::new((at.x / WIDTH * 255.0) as u8, 0, 0, 0));
        }
        rl::EndShaderMode();
    })
}

const SKINNED: &CStr = c"#version 330
in vec3 vertexPosition;
in vec2 vertexTexCoord;
in vec4 vertexBoneIndices;
in vec4 vertexBoneWeights;
uniform mat4 mvp;
uniform mat4 boneMatrices[32];
out vec2 fragTexCoord;
out vec4 fragColor;
void main() {
    vec4 posed = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        mat4 bone = boneMatrices[int(vertexBoneIndices[i])];
        posed += vertexBoneWeights[i] * (bone * vec4(vertexPosition, 1.0));
    }
    fragTexCoord = vertexTexCoord;
    fragColor = vec4(1.0);
    gl_Position = mvp * posed;
}";

/// The crowd of `stress models_unlit`, skinned on the GPU. `BENCH_MODEL` names the glTF file.
unsafe fn models(count: usize) -> Draw {
    /// raylib samples a glTF clip into this many poses a second as it loads.
    const POSES_A_SECOND: f32 = 60.0;

    let file = std::env::var("BENCH_MODEL").expect("BENCH_MODEL must name an animated glTF file");
    let file = CString::new(file).expect("a variable holds no zero byte");
    let model = rl::LoadModel(file.as_ptr());
    let mut clip_count = 0;
    let clips = rl::LoadModelAnimations(file.as_ptr(), &mut clip_count);
    assert!(clip_count > 0 && model.skeleton.boneCount <= 32, "it needs clips, and up to 32 bones");
    let clips = std::slice::from_raw_parts(clips, clip_count as usize);
    let skinned = shader(Some(SKINNED), None);
    for index in 0..model.materialCount as usize {
        (*model.materials.add(index)).shader = skinned;
    }

    let rl::BoundingBox { min, max } = rl::GetModelBoundingBox(model);
    let scale = 1.0 / (max.x - min.x).max(max.y - min.y).max(max.z - min.z);
    let columns = count.isqrt() + 1;
    let side = columns as f32;
    Box::new(move |_, seconds| {
        rl::BeginMode3D(camera(Vector3::new(0.0, side, side), 0.9_f32.to_degrees()));
        for (index, &clip) in (0..count).zip(clips.iter().cycle()) {
            let [x, z] = [index % columns, index / columns].map(|it| it as f32 - side / 2.0);
            rl::UpdateModelAnimation(
                model,
                clip,
                (seconds + index as f32 * 0.137) * POSES_A_SECOND,
            );
            rl::DrawModel(model, Vector3::new(x, 0.0, z), scale, Color::WHITE);
        }
        rl::EndMode3D();
    })
}
