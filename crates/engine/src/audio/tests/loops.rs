//! Loop points and intros, which must sound as if the laps had been written out.

use super::*;
use crate::audio::formats::Encoded;
use crate::audio::{Bus, Song, Synth};

/// Noise, in which a frame that is out of place shows.
pub(super) fn noise(frames: usize, seed: u32) -> Vec<f32> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let states = std::iter::successors(next(&seed), next).take(frames);
    states.map(|state| state as i32 as f32 / i32::MAX as f32 * 0.4).collect()
}

fn hear(samples: Samples, pitch: f32, ticks: usize) -> Vec<Stereo> {
    let mut rig = Rig::new();
    let sound = rig.audio.add(samples);
    rig.audio.play(sound).pitch(pitch);
    rig.listen(ticks)
}

#[test]
fn loop_points_and_intros_are_exact_at_any_rate_and_pitch() {
    let whole = noise(1500, 1);
    let (intro, lap) = (&whole[..333], &whole[333..1234]);
    for (rate, pitch) in [(RATE, 1.0), (44_100, 1.0), (22_050, 1.37), (RATE, 0.3), (96_000, 3.0)] {
        let wanted = hear(Samples::new(rate, 1, [intro, &lap.repeat(60)].concat()), pitch, 8);
        for way in 0..3 {
            let mut rig = Rig::new();
            let [whole, intro, lap] =
                [&whole, intro, lap].map(|part| rig.audio.add(Samples::new(rate, 1, part.into())));
            let seconds = |frame: u32| f64::from(frame) / f64::from(rate);
            let play = match way {
                0 => rig.audio.music(whole).loop_frames(333..1234),
                1 => rig.audio.play(whole).loop_seconds(seconds(333)..seconds(1234)),
                _ => rig.audio.music(lap).intro(intro),
            };
            play.pitch(pitch);
            assert!(rig.listen(8) == wanted, "way {way} at {rate} Hz and a pitch of {pitch}");
        }
    }
}

#[test]
fn an_intro_at_another_rate_joins_in_time_and_obeys_the_music_volume() {
    for (first, second) in [(22_050, RATE), (RATE, 22_050), (44_100, 32_000)] {
        let mut rig = Rig::new();
        let intro = (0..first as usize / 10).map(|i| wave(100, i, first)).collect();
        let intro = rig.audio.add(Samples::new(first, 1, intro));
        let theme = rig.audio.add(sine(second, 100));
        rig.audio.set_volume(Bus::MUSIC, 0.5);
        let mut heard = Vec::new();
        for _ in 0..12 {
            rig.audio.music(theme).intro(intro);
            heard.extend(rig.listen(1));
        }
        let wanted: Vec<_> = (0..heard.len()).map(|i| [0.5 * wave(100, i, RATE); 2]).collect();
        assert!(difference(&heard, &wanted) < 0.001, "{first} to {second}");
    }
}

#[test]
fn a_range_outside_the_sound_is_cut_or_ignored() {
    let whole = noise(100, 2);
    for (start, end, lap) in [(40, 999, 40), (100, 200, 0), (60, 50, 0), (99, u64::MAX, 99)] {
        let mut rig = Rig::new();
        let sound = rig.audio.add(Samples::new(RATE, 1, whole.clone()));
        rig.audio.music(sound).loop_frames(start..end);
        let wanted = Samples::new(RATE, 1, [&whole[..], &whole[lap..].repeat(900)].concat());
        assert!(rig.listen(1) == hear(wanted, 1.0, 1), "{start}..{end}");
    }
}

fn tune(notes: &str) -> Song {
    let synth = Synth::saw(440.0).envelope(0.0, 0.1, 0.5, 0.1).echo(0.05, 0.4);
    Song::new(300.0, 4).track(synth, notes).unwrap()
}

#[test]
fn a_song_with_an_intro_sounds_like_one_written_out() {
    let wanted = hear(tune("C3 D3:2 E4 G4:2 E4 G4:2 E4 G4:2 E4 G4:2").into(), 1.0, 40);
    let song = Samples::from(tune("C3 D3:2 E4 G4:2").loop_from(3));
    assert_eq!(song.loop_frames(), Some(7200..14_400));
    assert_eq!(Samples::from(tune("C3").loop_from(1)).loop_frames(), None);

    let mut rig = Rig::new();
    let song = rig.audio.add(song);
    rig.audio.music(song);
    assert!(rig.listen(40) == wanted);

    // As two songs, the intro's echoes ring on over the loop.
    let mut rig = Rig::new();
    let [intro, theme] = ["C3 D3:2", "E4 G4:2"].map(|notes| rig.audio.add(tune(notes).into()));
    rig.audio.music(theme).intro(intro);
    assert!(difference(&rig.listen(40), &wanted) < 0.001);
}

#[test]
fn a_note_held_across_the_loop_point_sounds_in_every_lap() {
    let organ = Synth::sine(1.0).volume(0.5).envelope(0.0, 0.0, 1.0, 0.0);
    let song = Song::new(300.0, 1).track(organ, "A4:2 .").unwrap().loop_from(1);
    let heard = read(&song.into(), 5 * 9600, true);
    let steps = heard.chunks(9600).map(|step| level(&step[2400..7200], 0, 440.0, RATE) > 0.49);
    assert_eq!(steps.collect::<Vec<_>>(), [true, true, false, true, false]);
}

/// Asserts that a streamed file gives the frames of the decoded one, from anywhere and in any loop.
pub(super) fn assert_streams_exactly(file: &[u8], tolerance: f32) {
    let [decoded, streamed] = [Samples::decode(file), Samples::stream(file)].map(Result::unwrap);
    let frames = decoded.frames;
    assert_eq!(streamed.frames, frames);
    for start in (0..frames).step_by(frames as usize / 7 + 1).chain([1, frames - 1]) {
        for end in [start + 1, start + 5000, frames] {
            let repeats = LoopRange { start, end }.within(frames);
            let [wanted, found] = [&decoded, &streamed].map(|samples| {
                let mut out = vec![[0.0; 2]; 12_000];
                samples.source.clone().open(end.min(frames) - 1).fill(&mut out, repeats);
                out
            });
            assert!(difference(&found, &wanted) <= tolerance, "{start}..{end}");
        }
    }
}

#[cfg(feature = "ogg")]
#[test]
fn streamed_ogg_loops_exactly() {
    assert_streams_exactly(include_bytes!("tone.ogg"), 0.0);
}

#[cfg(feature = "mp3")]
#[test]
fn streamed_mp3_loops_exactly() {
    assert_streams_exactly(include_bytes!("../../../tests/fixtures/tone.mp3"), 0.0);
}

#[cfg(all(feature = "wav", feature = "ogg", feature = "mp3"))]
#[test]
#[ignore = "needs sox and lame"]
fn encoded_files_with_short_and_long_blocks_loop_exactly() {
    use super::wav::run;
    // Bursts make an encoder change its block size, and draw on MP3's reservoir.
    let bursts =
        noise(100_000, 3).into_iter().enumerate().map(|(i, it)| it / (1 + i % 9000) as f32);
    let wav = Samples::new(44_100, 2, bursts.collect()).encode().unwrap();
    assert_streams_exactly(&run("sox -t wav - -t ogg -", &wav).unwrap(), 0.0);
    for options in ["-V4", "-b32 --resample 22.05", "-b8 -mm --resample 8", "-b320 -p"] {
        assert_streams_exactly(&run(&format!("lame {options} - -"), &wav).unwrap(), 0.0);
    }
}

/// A file's loop, and the warnings that it gives.
pub(super) fn loop_of(file: &[u8]) -> (Option<std::ops::Range<u64>>, String) {
    let mut warnings = Vec::new();
    let range = Encoded::read(file, &mut warnings).unwrap().stream().loop_frames();
    assert_eq!(Samples::decode(file).unwrap().loop_frames(), range);
    (range, warnings.join("\n"))
}

/// `tone.ogg`, of 11,000 frames at 22,050 Hz, with other comments.
#[cfg(feature = "ogg")]
fn ogg_with(comments: &[&str]) -> Vec<u8> {
    use ogg::PacketWriteEndInfo::{EndPage, EndStream};
    let mut header = [&b"\x03vorbis\0\0\0\0"[..], &(comments.len() as u32).to_le_bytes()].concat();
    for comment in comments {
        header.extend((comment.len() as u32).to_le_bytes().into_iter().chain(comment.bytes()));
    }
    header.push(1);
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(include_bytes!("tone.ogg")));
    let mut writer = ogg::PacketWriter::new(Vec::new());
    while let Some(packet) = reader.read_packet().unwrap() {
        let end = if packet.last_in_stream() { EndStream } else { EndPage };
        let data = if packet.data.starts_with(b"\x03vorbis") { &header } else { &packet.data };
        writer.write_packet(data[..].into(), 1, end, packet.absgp_page()).unwrap();
    }
    writer.into_inner()
}

#[cfg(feature = "ogg")]
#[test]
fn vorbis_comments_give_a_loop_or_a_warning() {
    for (comments, range, warning) in [
        (&["TITLE=Loop=Start"][..], None, ""),
        (&["LOOPSTART=100", "LOOPLENGTH=900"], Some(100..1000), ""),
        (&["loopend=1000", "LoopStart= 100\r\n"], Some(100..1000), ""),
        (&["LOOP_START=100", "Loop-End=1000", "LOOP LENGTH=901"], Some(100..1001), ""),
        (&["Comment=LOOPSTART=100"], Some(100..11_000), ""),
        (&["LOOP_BEGIN=100", "LOOPLENGTH=0"], Some(100..11_000), ""),
        (&["LOOPEND=11001"], Some(0..11_000), ""),
        (&["LOOP_START=0.1", "LOOP_END=00:00:00.4"], Some(2205..8820), ""),
        (&["LOOPSTART=soon", "LOOPEND=900"], None, "\"LOOPSTART\" is \"soon\""),
        (&["LOOPSTART=-5"], None, "write a number"),
        (&["LOOPSTART="], None, "write a number"),
        (&["LOOPSTART=11000"], None, "starts at sample 11000 of 11000"),
        (&["LOOPSTART=99999999999999999999999"], None, "starts at sample"),
        (&["LOOPSTART=500", "LOOPEND=400"], None, "ends before its start"),
        (&["LOOPSTART=5", "LOOPLENGTH=20000"], Some(5..11_000), "ends with the sound"),
        (&["LOOPSTART=5", "LOOPLENGTH=5", "LOOPEND=50"], Some(5..10), "LOOPEND is ignored"),
    ] {
        let (found, said) = loop_of(&ogg_with(comments));
        assert_eq!(found, range, "{comments:?}");
        assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{said}");
    }
}

#[cfg(feature = "ogg")]
#[test]
fn a_files_loop_serves_loops_unless_the_game_has_its_own() {
    let samples = Samples::stream(ogg_with(&["LOOPSTART=100", "LOOPLENGTH=900"])).unwrap();
    let once = read(&samples, 11_000, false);
    assert!(peak(&once[10_000..]) > 0.4);
    assert!(read(&samples, 1900, true) == [&once[..1000], &once[100..1000]].concat());
    let settings =
        Settings { looping: true, loop_range: Some(LoopRange::WHOLE), ..Settings::default() };
    assert_eq!(settings.repeats(&samples), Some(LoopRange { start: 0, end: 11_000 }));
}

#[cfg(feature = "mp3")]
#[test]
fn id3_text_frames_give_a_loop() {
    let frame = |text: &[u8]| [b"TXXX\0\0\0", &[text.len() as u8, 0, 0][..], text].concat();
    let wide = "\u{feff}LoopEnd\0\u{feff}4000".encode_utf16().flat_map(u16::to_le_bytes);
    let wide: Vec<u8> = std::iter::once(1).chain(wide).collect();
    let frames = [frame(b"\0LOOPSTART\x00250"), frame(&wide)].concat();
    let mp3 = nanomp3::strip_tags(include_bytes!("../../../tests/fixtures/tone.mp3"));
    let file = [b"ID3\x03\0\0\0\0\0", &[frames.len() as u8][..], &frames, mp3].concat();
    assert_eq!(loop_of(&file), (Some(250..4000), String::new()));
}
