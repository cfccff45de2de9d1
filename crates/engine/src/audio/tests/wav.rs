//! WAV files as writers make them, by hand and against sox.

use std::io::Write;
use std::process::{Command, Stdio};

use super::loops::{assert_streams_exactly, loop_of, noise};
use super::*;

/// A file to be written with any of the faults that are met.
#[derive(Clone)]
struct Wav {
    signature: [u8; 4],
    chunks: Vec<([u8; 4], Vec<u8>)>,
    /// Stated in place of the length of the data and of the whole.
    length: Option<u32>,
    pads: bool,
}

impl Wav {
    /// Mono at 8 kHz.
    fn new(tag: u16, block: u16, bits: u16, data: &[u8]) -> Self {
        let format = [tag, 1, 8000, 0, 0, 0, block, bits].map(u16::to_le_bytes).concat();
        let chunks = vec![(*b"fmt ", format), (*b"data", data.into())];
        Self { signature: *b"RIFF", chunks, length: None, pads: true }
    }

    /// Takes apart a little-endian file whose last chunk is its data.
    fn parse(file: &[u8]) -> Self {
        let mut chunks = Vec::new();
        let mut rest = &file[12..];
        while let Some(name) = rest.first_chunk() {
            let length = u32::from_le_bytes(rest[4..8].try_into().unwrap()) as usize;
            let (body, after) = rest[8..].split_at(length.min(rest.len() - 8));
            chunks.push((*name, body.into()));
            rest = after;
        }
        Self { chunks, ..Self::new(0, 0, 0, &[]) }
    }

    fn field(mut self, at: usize, bytes: &[u8]) -> Self {
        let format = &mut self.chunks[0].1;
        format.resize(format.len().max(at + bytes.len()), 0);
        format[at..at + bytes.len()].copy_from_slice(bytes);
        self
    }

    fn extensible(self, valid_bits: u8) -> Self {
        let tag = self.chunks[0].1[0];
        self.field(0, &[0xfe, 0xff])
            .field(16, &[22, 0, valid_bits, 0, 0, 0, 0, 0, tag, 0])
            .field(26, b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71")
    }

    fn with(mut self, index: usize, name: &[u8; 4], body: &[u8]) -> Self {
        self.chunks.insert(index.min(self.chunks.len()), (*name, body.into()));
        self
    }

    fn stating(self, length: u32) -> Self {
        Self { length: Some(length), ..self }
    }

    fn rf64(self) -> Self {
        let length = self.chunks.last().unwrap().1.len() as u64;
        let sizes =
            [&[length + 100, length, 0].map(u64::to_le_bytes).concat()[..], &[0; 4]].concat();
        Self { signature: *b"RF64", ..self.with(0, b"ds64", &sizes).stating(u32::MAX) }
    }

    fn bytes(&self) -> Vec<u8> {
        let mut rest = b"WAVE".to_vec();
        for (name, body) in &self.chunks {
            let length = self.length.filter(|_| name == b"data").unwrap_or(body.len() as u32);
            let padding =
                vec![0; if self.pads { length as usize % 2 * (body.len() % 2) } else { 0 }];
            rest.extend([name, &length.to_le_bytes()[..], body, &padding].concat());
        }
        [&self.signature, &self.length.unwrap_or(rest.len() as u32).to_le_bytes(), &rest[..]]
            .concat()
    }
}

fn frames_of(file: &[u8]) -> Vec<Stereo> {
    let samples = Samples::decode(file).unwrap();
    read(&samples, samples.frames as usize, false)
}

#[test]
fn odd_headers_give_the_same_sound() {
    let plain = Wav::new(1, 2, 16, &[0, 0x40, 0, 0xe0]);
    let packed = Wav::new(1, 3, 24, &[0, 0, 0x40, 0, 0, 0xe0]);
    let at_the_top = [0, 0, 0, 0x40, 0, 0, 0, 0xe0];
    let at_the_bottom = [1, 0, 0x40, 0, 1, 0, 0xe0, 0xff];
    let mut reversed = plain.clone();
    reversed.chunks.reverse();
    let mut no_bits = plain.clone();
    no_bits.chunks[0].1.truncate(14);
    let files = [
        plain.clone().field(12, &[0, 0]),
        plain.clone().field(12, &[4, 0]),
        plain.clone().field(14, &[12, 0]),
        plain.clone().field(16, &[0, 0]),
        plain.clone().field(16, &[99, 0, 7]),
        plain.clone().extensible(0),
        plain.clone().stating(0),
        plain.clone().stating(u32::MAX),
        plain.clone().stating(0x7fff_ffff),
        plain.clone().rf64().with(9, b"LIST", b"tags"),
        plain.clone().with(0, b"bext", b"odd").with(2, b"JUNK", b"").with(9, b"id3 ", b"x"),
        Wav { pads: false, ..plain.clone().with(1, b"LIST", b"odd") },
        reversed,
        no_bits,
        packed.clone().field(14, &[20, 0]),
        packed.extensible(24),
        Wav::new(1, 4, 24, &[1, 0, 0x40, 1, 0, 0xe0]),
        Wav::new(1, 4, 24, &at_the_top),
        Wav::new(1, 4, 24, &at_the_bottom),
        Wav::new(1, 4, 32, &at_the_top).field(16, &[0, 0]),
        Wav::new(1, 4, 32, &at_the_top).extensible(24),
        Wav::new(1, 4, 32, &at_the_top).extensible(16),
        Wav::new(1, 4, 32, &at_the_bottom).extensible(24),
        Wav::new(1, 1, 8, &[0xc0, 0x60]),
        Wav::new(1, 8, 64, &[1_i64 << 62, -1 << 61].map(i64::to_le_bytes).concat()),
        Wav::new(3, 8, 64, &[0.5, -0.25].map(f64::to_le_bytes).concat()).extensible(64),
    ];
    for (index, file) in files.iter().enumerate() {
        let frames = frames_of(&file.bytes());
        assert!(difference(&frames, &[[0.5; 2], [-0.25; 2]]) < 1e-6, "{index}: {frames:?}");
        assert_eq!(loop_of(&file.bytes()), (None, String::new()), "{index}");
    }
    assert!(frames_of(&Wav::new(1, 2, 16, &[]).with(2, b"LIST", b"tags").bytes()).is_empty());
}

#[test]
fn a_cut_file_and_surround_sound_load_with_a_warning() {
    let cut = Wav::new(1, 2, 16, &[0, 0x40, 9]).stating(100).bytes();
    assert_eq!(frames_of(&cut), [[0.5; 2]]);
    assert!(loop_of(&cut).1.contains("3 of 100 bytes"));

    let each_alone: Vec<u8> = (0..36).map(|i| if i % 7 == 0 { 0xc0 } else { 0x80 }).collect();
    let surround = Wav::new(1, 6, 8, &each_alone).field(2, &[6]).bytes();
    let wanted = [[0.5, 0.0], [0.0, 0.5], [0.354; 2], [0.0; 2], [0.354, 0.0], [0.0, 0.354]];
    assert!(difference(&frames_of(&surround), &wanted) < 0.001);
    assert!(loop_of(&surround).1.contains("6 channels"));
}

#[test]
fn a_refusal_names_its_cause() {
    let plain = Wav::new(1, 2, 16, &[0; 8]);
    for (file, cause) in [
        (Wav::new(0x55, 1, 0, &[]), "MP3 in a WAV header"),
        (Wav::new(0x1234, 1, 8, &[]), "format 0x1234"),
        (Wav::new(3, 2, 16, &[]), "16-bit floats"),
        (Wav::new(1, 0, 0, &[]), "0-bit integers"),
        (Wav::new(0x11, 256, 3, &[]), "ADPCM of 3 bits"),
        (Wav::new(2, 5, 4, &[]), "blocks of 5 bytes"),
        (plain.clone().field(0, &[0xfe, 0xff]), "does not name an encoding"),
        (plain.clone().field(2, &[0]), "0 channels"),
        (plain.clone().field(4, &[100, 0]), "100 Hz"),
        (Wav { chunks: plain.chunks[..1].into(), ..plain.clone() }, "no `data` chunk"),
        (Wav { chunks: plain.chunks[1..].into(), ..plain }, "no format"),
    ] {
        let error = Samples::decode(file.bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("export"), "{error}");
    }
    assert!(Samples::decode(b"RIFF\0\0\0\0WEBP").unwrap_err().to_string().contains("`WEBP`"));
}

#[test]
fn a_sampler_chunk_gives_a_loop_or_a_warning() {
    for (fields, range, warning) in [
        (&[1, 0, 0, 0, 10, 49, 0, 0][..], Some(10..50), ""),
        (&[1, 0, 0, 0, 10, 100, 0, 0], Some(10..100), ""),
        (&[0, 0], None, ""),
        (&[1, 0, 0, 0, 0, 0, 0, 0], None, ""),
        (&[2, 0, 0, 0, 10, 49, 0, 0], Some(10..50), "only the first"),
        (&[1, 0, 0, 1, 10, 49, 0, 0], Some(10..50), "plays forwards"),
        (&[1, 0, 0, 0, 10, u32::MAX, 0, 0], Some(10..100), "ends with the sound"),
        (&[1, 0, 0, 0, 60, 49, 0, 0], None, "ends before its start"),
        (&[1, 0, 0], None, "cut short"),
    ] {
        let chunk: Vec<u8> =
            [&[0; 7], fields].concat().iter().flat_map(|it| it.to_le_bytes()).collect();
        for index in [0, 2] {
            let file = Wav::new(1, 1, 8, &[0; 100]).with(index, b"smpl", &chunk);
            let (found, said) = loop_of(&file.bytes());
            assert_eq!(found, range, "{fields:?}");
            assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{said}");
        }
    }
}

#[test]
fn any_bytes_decode_to_the_stated_length_in_every_encoding() {
    let junk: Vec<u8> = noise(700, 5).iter().map(|it| (it.to_bits() >> 8) as u8).collect();
    for (tag, bits) in [(1, 24), (2, 4), (3, 32), (6, 8), (7, 8), (0x11, 4), (0x31, 0)] {
        for (channels, block) in
            [1, 2, 3].into_iter().flat_map(|it| [(it, 13), (it, 65), (it, 256)])
        {
            for extra in [&[][..], &junk[..40]] {
                let file = Wav::new(tag, block, bits, &junk).field(2, &[channels]).field(16, extra);
                if let Ok(streamed) = Samples::stream(file.bytes()) {
                    let decoded = frames_of(&file.bytes());
                    assert!(read(&streamed, streamed.frames as usize, false) == decoded);
                }
            }
        }
    }
}

/// What a program writes for some input, if it succeeds.
pub(super) fn run(line: &str, input: &[u8]) -> Option<Vec<u8>> {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap_or_else(|cause| panic!("{line}: {cause}"));
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input));
        child.wait_with_output().unwrap()
    });
    output.status.success().then_some(output.stdout)
}

/// The ways in which a writer may have left a sound file.
fn variants(file: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let wav = Wav::parse(file);
    let [tag, bits] = [0, 14].map(|at| wav.chunks[0].1[at]);
    let mut variants = vec![
        ("exact", wav.clone()),
        ("byte rate 0", wav.clone().field(8, &[0; 4])),
        ("length 0xffffffff", wav.clone().stating(u32::MAX)),
        ("length too short", wav.clone().stating(1001)),
        ("RF64", wav.clone().rf64()),
        (
            "tags",
            wav.clone().with(0, b"JUNK", b"odd").with(2, b"LIST", b"x").with(9, b"id3 ", b"y"),
        ),
    ];
    if matches!(tag, 1 | 3 | 6 | 7) {
        variants.push(("block align 0", wav.clone().field(12, &[0, 0])));
        variants.push(("block align 4", wav.clone().field(12, &[4, 0])));
        variants.push(("18-byte format", wav.clone().field(16, &[0, 0])));
        variants.push(("extensible", wav.clone().extensible(bits)));
    }
    if tag == 1 && bits > 8 {
        variants.push(("fewer bits", wav.clone().field(14, &[bits - 4])));
        variants.push(("fewer valid bits", wav.clone().extensible(bits - 8)));
    }
    let mut files: Vec<_> = variants.iter().map(|(name, wav)| (*name, wav.bytes())).collect();
    files.push(("cut", wav.bytes()[..file.len() * 2 / 3].into()));
    files
}

#[test]
#[ignore = "needs sox"]
fn every_encoding_and_fault_sounds_as_in_sox() {
    let encodings = [
        "unsigned -b8",
        "signed -b16",
        "signed -b24",
        "signed -b32",
        "float -b32",
        "float -b64",
        "a-law",
        "mu-law",
        "ima-adpcm",
        "ms-adpcm",
        "gsm-full-rate",
    ];
    let swell = |(i, it): (usize, f32)| (it + wave(300, i, 8000)) * (i % 1500) as f32 / 1400.0;
    let source = Samples::new(8000, 2, noise(6002, 7).into_iter().enumerate().map(swell).collect());
    let source = source.encode().unwrap();
    let mut compared = 0;
    for (encoding, channels) in encodings.into_iter().flat_map(|it| [(it, 1), (it, 2)]) {
        if encoding.starts_with("gsm") && channels == 2 {
            continue;
        }
        let write = |options| {
            let line = format!("sox -R -t wav - -e {encoding} -c{channels} {options} - vol 0.99");
            run(&line, &source).unwrap()
        };
        let mut files = variants(&write("-t wavpcm"));
        files.push(("as sox writes it", write("-t wav")));
        files.push(("RIFX", write("-B -t wav")));
        for (name, file) in &files {
            let what = format!("{encoding}, {channels} channels, {name}");
            let Some(raw) = run("sox -t wav - -L -t f32 -", file).filter(|it| !it.is_empty())
            else {
                println!("sox refuses {what}");
                continue;
            };
            let wanted = raw.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
            let wanted = Samples::new(8000, channels, wanted);
            let wanted = read(&wanted, wanted.frames as usize, false);
            let found = frames_of(file);
            assert_eq!(found.len(), wanted.len(), "{what}");
            assert!(difference(&found, &wanted) < 1e-6, "{what}");
            compared += 1;
        }
        assert_streams_exactly(&files[0].1, 0.0);
    }
    println!("{compared} files sound as in sox");
    assert!(compared > 200);
}
