use std::{fs, path::PathBuf};

use super::*;
use crate::base::color::Color;

const OBJ: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl red\nf 1/1 2/1 3/1 -1/1\nusemtl lost\nf 1 2 3\n";
const MTL: &str = "newmtl red\nKd 1 0 0\nmap_Kd -s 1 1 1 a b.png\n";
#[cfg(feature = "gltf")]
const GLTF: &str = r#"{"asset":{"version":"2.0"},"nodes":[{"children":[1]},{"mesh":0,"scale":[-2,1,1]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1],"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"images":[{"uri":"a%20b.png"}],"buffers":[{"uri":"a.bin","byteLength":36}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]}]}"#;

fn load(name: &str, bytes: &[u8], mtl: &[u8]) -> Result<Model> {
    read_model(name, bytes, &mut |name| match name {
        "a.mtl" => Ok(mtl.to_vec()),
        "a b.png" => Image::new(2, 2, Color::GOLD).encode(),
        "a.bin" => Ok(bytemuck::bytes_of(&[Vec3::ZERO, Vec3::X, Vec3::Y]).to_vec()),
        _ => Err(Error::new("no such file")),
    })
}

#[test]
fn materials_and_mirrors_are_applied() {
    let check = |name, text: &str| {
        let model = load(name, text.as_bytes(), MTL.as_bytes()).unwrap();
        let part = model.parts.last().unwrap();
        let map = part.material.as_ref().and_then(|material| material.maps[0].as_ref());
        let image = map.map(|map| &map.image).or(part.texture.as_ref());
        assert_eq!(image.unwrap().pixel(1, 1), Color::GOLD);
        assert_eq!(model.vertices[0].color, Color::RED);
        assert!(model.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    };
    check("a.OBJ", OBJ);
    check("a.obj", &OBJ.replace('\n', "\r"));
    check("a.obj", &format!("\u{feff}{}", OBJ.replace('\n', " \r\n")));
    #[cfg(feature = "gltf")]
    check("a.gltf", GLTF);
}

#[test]
fn obj_corners_share_a_vertex_only_if_all_their_indices_agree() {
    let text = "v 0 0 0\nv 1 0 0 0 0 1\nv 1 1 0\nv 0 1 0\nvt 0.25 0.25\nvt 0.5\nvn 0 1 0\n\
        f 1/1/1 2/1/1 3/1/1\nf -4/-2/-1 3/2/1 4/1/1\nf 1//1 2 3/1/1\n";
    let model = load("a.obj", text.as_bytes(), b"").unwrap();
    assert_eq!(model.indices, [0, 1, 2, 0, 3, 4, 5, 6, 7]);
    let vertices = &model.vertices;
    assert_eq!([vertices[2].uv, vertices[3].uv], [vec2(0.25, 0.75), vec2(0.5, 1.0)]);
    assert_eq!([vertices[0].color, vertices[1].color], [Color::WHITE, Color::rgb(0, 0, 255)]);
    // One corner of the last face has no normal, so all of that face's normals are worked out.
    assert_eq!([vertices[0].normal, vertices[5].normal], [Vec3::Y, Vec3::Z]);
}

#[test]
fn errors_name_the_cause() {
    let error = load("a.obj", b"v 0 0 0\nf 1 1 9", b"").unwrap_err().to_string();
    assert!(error.starts_with("a.obj:2:1: vertex index 9 is out of range"), "{error}");
    let png = Image::new(8193, 1, Color::RED).encode().unwrap();
    assert!(Image::decode(&png).unwrap_err().to_string().contains("8192"));
    let png = Image::new(9, 9, Color::RED).encode().unwrap();
    assert!(Image::decode(&png[..50]).unwrap_err().to_string().contains("truncated"));
    for (corners, faces, words) in [(102, 10_001, "too many triangles"), (4000, 17, "many corners")]
    {
        let huge = format!("v 0 0 0\n{}", format!("f{}\n", " 1".repeat(corners)).repeat(faces));
        assert!(load("a.obj", huge.as_bytes(), b"").unwrap_err().to_string().contains(words));
    }
}

#[test]
fn mutated_files_load_or_fail_by_name() {
    let mut seed = 1u64;
    let mut mutate = |text: &str| {
        let pieces =
            ["", "0", "1", "-", "/", " ", "\n", "é", "e38", "4294967295", "18446744073709551615"];
        let mut text = text.to_owned();
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let at = (seed >> 40) as usize % text.len();
        text.replace_range(at..at + (seed >> 20) as usize % 2, pieces[(seed >> 24) as usize % 11]);
        text.into_bytes()
    };
    for _ in 0..5000 {
        let check = |model: Result<Model>| assert!(model.err().is_none_or(|e| e.file().is_some()));
        check(load("a.obj", &mutate(OBJ), &mutate(MTL)));
        #[cfg(feature = "gltf")]
        check(load("a.gltf", &mutate(GLTF), b""));
    }
}

/// Each listed file's path and row.
fn expected(format: &str) -> Vec<(PathBuf, Vec<String>)> {
    let folder = PathBuf::from(std::env::var_os("CAROM_TEST_DATA").unwrap()).join("formats");
    let table = fs::read_to_string(folder.join(format!("expected-{format}.tsv"))).unwrap();
    let rows =
        table.lines().skip(1).map(|line| line.split('\t').map(String::from).collect::<Vec<_>>());
    let rows: Vec<_> = rows.map(|row| (folder.join(&row[0]), row)).collect();
    assert!(rows.len() > 10);
    rows
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_images_give_their_pixels() {
    for (path, row) in expected("png") {
        let image = Image::decode(&fs::read(path).unwrap()).unwrap();
        let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        let bytes: &[u8] = bytemuck::cast_slice(image.pixels());
        let crc = !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
        assert_eq!([image.width(), image.height()].map(|n| n.to_string()), row[1..3]);
        assert!(row[6..].contains(&format!("{crc:08x}")), "{row:?}");
    }
}

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_models_give_their_values() {
    let formats = ["obj"].into_iter().chain(cfg!(feature = "gltf").then_some("gltf"));
    for (path, row) in formats.flat_map(expected) {
        let mut sibling = |name: &str| fs::read(path.with_file_name(name)).map_err(Error::new);
        let model = read_model(&row[0], &fs::read(&path).unwrap(), &mut sibling).unwrap();
        let (mut found, (least, most)) = (Vec::new(), model.bounds());
        if row[0].starts_with("obj") {
            found.push(faces(&model).map(|(_, area)| area.length()).sum());
        }
        found.extend([least, most].iter().flat_map(Vec3::to_array));
        assert_eq!(model.triangles().to_string(), row[3], "{row:?}");
        for (found, wanted) in found.iter().zip(row[5..].iter().flat_map(|cell| cell.split(','))) {
            let wanted: f32 = wanted.parse().unwrap();
            assert!((found - wanted).abs() <= 1e-5 * (1.0 + wanted.abs()), "{found} in {row:?}");
        }
    }
}
