//! Damaged files load or give an error. `CAROM_FUZZ=N` tries N times as many.
//!
//! The readers of replays, OBJ, glTF's JSON and WGSL have tests like these beside their code, and
//! animated models have theirs in `models`.

use crate::support::*;
use engine::{Typeface, prelude::*};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Gives `loads` damaged copies of `file`, of which some must load and some must not.
pub fn fuzz(file: &[u8], rounds: u64, mut loads: impl FnMut(Vec<u8>) -> bool) {
    assert!(loads(file.into()));
    let rounds = rounds * std::env::var("CAROM_FUZZ").map_or(1, |times| times.parse().unwrap());
    let loaded = (0..rounds).filter(|&seed| {
        let (mut rng, mut bytes) = (Rng::new(seed), file.to_vec());
        // Headers are near the start, and a large file needs more hits.
        let reach = rng.range(1..file.len() * 2).min(file.len()) >> rng.range(0..4);
        for _ in 0..rng.range(1..4 + reach / 200) {
            let at = rng.range(0..reach.max(1));
            bytes[at] = match rng.range(0..4) {
                0 => bytes[at] ^ 1 << rng.range(0..8),
                1 => [0, 1, 127, 128, 255][rng.range(0..5)],
                2 => *rng.pick(file).unwrap(),
                _ => rng.bits() as u8,
            };
        }
        bytes.truncate(if rng.chance(0.05) { reach } else { file.len() });
        catch_unwind(AssertUnwindSafe(|| loads(bytes))).unwrap_or_else(|_| panic!("seed {seed}"))
    });
    let loaded = loaded.count() as u64;
    assert!((1..rounds).contains(&loaded), "{loaded} of {rounds} loaded");
}

#[test]
fn songs() {
    fuzz("C4 - E4+G♯4:2@0.5 | . x Bb3:65000\n-:9 a0@1".as_bytes(), 3000, |bytes| {
        let song = Song::new(120.0, 2).track(Synth::noise(), &String::from_utf8_lossy(&bytes));
        song.map(|song| assert!(Samples::from(song).duration().is_finite())).is_ok()
    });
}

#[test]
fn saves() {
    let engines =
        "keys.fire = A PadB\nlabels.A = Q\nsettings.volume = 0.5\nsettings.quality = low\n";
    let file = [include_str!("../fixtures/saves-1.txt"), engines].concat();
    fuzz(file.as_bytes(), 200, |bytes| {
        let folder = scratch("fuzzed-saves");
        std::fs::write(folder.join("saves.txt"), &bytes).unwrap();
        let mut test = easel_with(&["--data-dir", folder.to_str().unwrap()]);
        let cx = test.context();
        cx.bind("fire", &[Key::Space]);
        assert!(Scores::highest(&cx.saves, "marathon").entries().len() <= 2);
        let aside = std::fs::read(folder.join("saves.damaged-1.txt"));
        let loaded = aside.is_err();
        assert_eq!(aside.or(std::fs::read(folder.join("saves.txt"))).unwrap(), bytes);
        loaded
    });
}

#[cfg(feature = "gltf")]
#[test]
fn glb() {
    let json = r#"{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"buffers":[{"byteLength":48}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"mode":5}]}],
"bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":12}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0],
"sparse":{"count":2,"indices":{"bufferView":1,"componentType":5125},"values":{"bufferView":0}}},
{"bufferView":1,"componentType":5125,"count":3,"type":"SCALAR"}]}"#;
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let (length, one) = (json.len() as u32, 1_f32.to_bits());
    let header = words(&[2, length + 76, length]);
    let data = words(&[0, 0, 0, one, 0, 0, 0, one, 0, 0, 1, 2]);
    let file = [b"glTF", &header[..], b"JSON", json.as_bytes(), b"\x30\0\0\0BIN\0", &data].concat();
    let (mut test, path) = (easel(), scratch("fuzzed-glb").join("a.glb"));
    fuzz(&file, 3000, |bytes| {
        std::fs::write(&path, bytes).unwrap();
        let cx = test.context();
        cx.load::<Mesh>(&path).map(|mesh| cx.free(mesh)).is_ok()
    });
}

#[cfg(feature = "png")]
#[test]
fn png() {
    let image = Image::from_fn(5, 4, |x, y| Color::rgba(x as u8 * 50, y as u8, 9, 200));
    fuzz(&image.encode().unwrap(), 2000, |mut bytes| {
        // With its checksums mended, the damage gets as far as the decoder.
        let mut at = 8;
        while let Some(&length) = bytes.get(at..).and_then(<[u8]>::first_chunk)
            && let end = at + 8 + u32::from_be_bytes(length) as usize
            && end + 4 <= bytes.len()
        {
            let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
            let fold = |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step);
            let crc = !bytes[at + 4..end].iter().fold(!0, fold);
            bytes[end..end + 4].copy_from_slice(&crc.to_be_bytes());
            at = end + 4;
        }
        Image::decode(&bytes).is_ok()
    });
}

#[cfg(feature = "ogg")]
#[test]
fn ogg() {
    fuzz(include_bytes!("../../src/audio/tests/tone.ogg"), 400, |mut bytes| {
        let mut rest = &mut bytes[..];
        while let Some(lengths) = rest.get(26).and_then(|&count| rest.get(27..27 + count as usize))
            && let length = lengths.iter().fold(27, |sum, &length| sum + 1 + length as usize)
            && let Some(page) = rest.split_off_mut(..length)
        {
            page[22..26].fill(0);
            let step = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
            let fold = |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << 24, step);
            let crc = page.iter().fold(0, fold);
            page[22..26].copy_from_slice(&crc.to_le_bytes());
        }
        let mut loaded = false;
        let memory = allocation_counter::measure(|| loaded = Samples::decode(&bytes).is_ok());
        assert!(memory.bytes_max < 200 << 20, "{} bytes", memory.bytes_max);
        loaded
    });
}

#[cfg(feature = "wav")]
#[test]
fn wav() {
    // The extensible form, with 24 bits, which has the most fields to go wrong.
    let format =
        b"fmt \x28\0\0\0\xfe\xff\x02\0\x40\x1f\0\0\x80\xbb\0\0\x06\0\x18\0\x16\0\x18\0\x03\0\0\0";
    let kind = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let file = [&b"RIFF\x54\0\0\0WAVE"[..], format, kind, b"data\x18\0\0\0", &[7; 24]].concat();
    fuzz(&file, 5000, |bytes| Samples::decode(bytes).is_ok());
}

#[test]
fn fonts() {
    let mut test = easel();
    fuzz(notosans::ITALIC_TTF, 200, |bytes| {
        let Ok(typeface) = Typeface::new(bytes) else { return false };
        let font = test.context().add(typeface);
        test.game.0 = Box::new(move |frame| {
            let text = "AVTo. fjq@&8 Åéñǻ ЖΩ 語";
            frame.text(text, Vec2::ZERO).font(font).size(12.0).wrap(100.0);
        });
        assert_eq!(test.draw(), []);
        test.context().free(font);
        true
    });
}

#[cfg(feature = "jpeg")]
#[test]
fn jpeg() {
    fuzz(crate::formats::JPEG, 400, |bytes| Image::decode(&bytes).is_ok());
}

#[cfg(feature = "mp3")]
#[test]
fn mp3() {
    fuzz(crate::formats::MP3, 300, |bytes| Samples::decode(bytes).is_ok());
}

#[cfg(all(feature = "aseprite", feature = "sheet-json"))]
#[test]
fn sprite_sheets() {
    let mut test = easel();
    let folder = scratch("fuzzed-sheets");
    std::fs::write(folder.join("a.png"), Image::new(16, 8, Color::RED).encode().unwrap()).unwrap();
    for file in [crate::sheets::aseprite::sample(), crate::sheets::PACKED.into()] {
        fuzz(&file, 1500, |bytes| {
            std::fs::write(folder.join("sheet"), bytes).unwrap();
            let cx = test.ticks(1).context();
            let Ok(sheet) = cx.load::<engine::SpriteSheet>(folder.join("sheet")) else {
                return false;
            };
            assert!(sheet.clips().iter().all(|clip| clip.at(0.3).index < sheet.frames().len()));
            cx.free(sheet.texture());
            true
        });
    }
}
