use super::*;
use crate::audio::WavCapture;

/// 11,000 frames at 22,050 Hz, of height 0.5: 441 Hz on the left and 882 Hz on the right.
const OGG: &[u8] = include_bytes!("tone.ogg");

/// A 16-bit file with a tag of odd length before the sound, as editors write it.
fn wav(rate: u32, channels: u8, data: &[u8]) -> Vec<u8> {
    let format = [
        &[1, 0, channels, 0][..],
        &rate.to_le_bytes(),
        &(rate * u32::from(channels) * 2).to_le_bytes(),
        &[channels * 2, 0, 16, 0],
    ];
    let length = (data.len() as u32).to_le_bytes();
    [
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0",
        &format.concat()[..],
        b"LIST\x03\0\0\0abc\0data",
        &length,
        data,
    ]
    .concat()
}

/// The error, which streaming and decoding must share.
fn refusal(bytes: &[u8]) -> String {
    let error = Samples::decode(bytes).unwrap_err();
    assert_eq!(Samples::stream(bytes).unwrap_err(), error);
    error.to_string()
}

#[test]
fn other_files_are_refused() {
    for bytes in [&b""[..], b"fLaC"] {
        assert!(refusal(bytes).contains("not a WAV, Ogg Vorbis or MP3"));
    }
    assert!(refusal(&vec![0; (256 << 20) + 1]).contains("256 MiB"));
}

#[test]
fn formats_follow_their_features() {
    for (bytes, on, name) in [
        (&wav(8000, 1, &[0; 2])[..], cfg!(feature = "wav"), "`wav`"),
        (OGG, cfg!(feature = "ogg"), "`ogg`"),
    ] {
        assert!(if on { Samples::decode(bytes).is_ok() } else { refusal(bytes).contains(name) });
    }
}

#[cfg(feature = "wav")]
#[test]
fn wav_files_load_or_say_why_not() {
    let file = wav(8000, 2, &[0, 64, 0, 192, 0, 32, 0, 0]);
    for samples in [Samples::decode(&file), Samples::stream(&file)] {
        assert_eq!(read(&samples.unwrap(), 3, true), [[0.5, -0.5], [0.25, 0.0], [0.5, -0.5]]);
    }
    (4..file.len() - 8).for_each(|length| assert!(refusal(&file[..length]).contains("cut short")));
    assert!(refusal(&wav(0, 1, &[0; 2])).contains("0 Hz"));
    assert_eq!(read(&Samples::stream(wav(8000, 1, &[])).unwrap(), 1, true), [[0.0; 2]]);

    let long = wav(RATE, 1, &vec![0; (1 << 26) + 2]);
    assert!(Samples::decode(&long).unwrap_err().to_string().contains("Samples::stream"));
    assert_eq!(Samples::stream(&long).unwrap().duration().round(), 699.0);
}

#[cfg(feature = "wav")]
#[test]
fn no_damage_to_a_wav_header_panics() {
    let file = wav(8000, 2, &[7; 48]);
    for at in 0..56 {
        for byte in [0, 1, 2, 3, 8, 24, 32, 127, 254, 255] {
            let mut damaged = file.clone();
            damaged[at] = byte;
            match Samples::stream(&damaged) {
                Ok(samples) => assert!(peak(&read(&samples, 64, true)) <= 1.0),
                Err(error) => assert!(error.to_string().contains("export"), "{error}"),
            }
        }
    }
}

#[cfg(feature = "ogg")]
#[test]
fn ogg_streams_as_it_decodes_and_loops_without_a_gap() {
    let [decoded, streamed] = [Samples::decode(OGG), Samples::stream(OGG)].map(Result::unwrap);
    assert_eq!([decoded.frames, streamed.frames], [11_000; 2]);
    for looping in [false, true] {
        assert!(read(&streamed, 33_000, looping) == read(&decoded, 33_000, looping));
    }
    let laps = read(&streamed, 33_000, true);
    assert!(level(&laps, 0, 441.0, 22_050) > 0.48 && level(&laps, 1, 882.0, 22_050) > 0.48);
}

#[cfg(feature = "ogg")]
#[test]
fn damaged_ogg_files_are_refused() {
    for at in (5..OGG.len()).step_by(97) {
        assert!(refusal(&OGG[..at]).contains("cut short"));
        let mut damaged = OGG.to_vec();
        damaged[at] ^= 0x10;
        assert!(refusal(&damaged).contains("damaged"));
    }
    assert!(refusal(&[OGG, OGG].concat()).contains("chains"));
    assert_eq!(Samples::decode([OGG, b"TAG from a player"].concat()).unwrap().frames, 11_000);
}

#[cfg(all(feature = "wav", feature = "ogg"))]
#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn outside_files_give_their_expected_values() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("CAROM_TEST_DATA").unwrap()).join("formats");
    let table = std::fs::read_to_string(folder.join("expected-audio.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split(['\t', ',']).collect();
        let wanted: Vec<f64> = fields[2..].iter().map(|field| field.parse().unwrap()).collect();
        let bytes = std::fs::read(folder.join(fields[0])).unwrap();
        for samples in [Samples::decode(&bytes), Samples::stream(&bytes)].map(Result::unwrap) {
            let frames = read(&samples, samples.frames as usize, false);
            let all: Vec<f64> = frames
                .iter()
                .flat_map(|frame| &frame[..wanted[1] as usize])
                .map(|&it| it.into())
                .collect();
            let rms = (all.iter().map(|it| it * it).sum::<f64>() / all.len() as f64).sqrt();
            assert_eq!(
                [samples.rate.into(), samples.frames as f64],
                [wanted[0], wanted[2]],
                "{row}"
            );
            for (found, wanted) in [peak(&frames).into(), rms].iter().chain(&all).zip(&wanted[3..])
            {
                assert!(
                    (found - wanted).abs() <= 1e-4 * wanted.abs(),
                    "{found} for {wanted} in {row}"
                );
            }
        }
    }
}

#[test]
fn a_capture_holds_exactly_its_ticks() {
    let path = std::env::temp_dir().join(format!("carom-capture-{}.wav", std::process::id()));
    assert!(
        WavCapture::create(&path.join("no/folder.wav"), 60)
            .is_err_and(|error| error.file().is_some())
    );
    let mut capture = match WavCapture::create(&path, 144) {
        Err(error) if !cfg!(feature = "wav") => {
            return assert!(error.to_string().contains("`wav`"));
        }
        capture => capture.unwrap(),
    };
    let mut audio = Audio::new(144);
    let tone = audio.add(sine(22_050, 400));
    audio.play(tone).pan(1.0);
    audio.drain().for_each(|command| capture.send(command));
    (0..72).for_each(|_| capture.tick().unwrap());
    capture.finish().unwrap();
    let samples = Samples::decode(std::fs::read(&path).unwrap()).unwrap();
    std::fs::remove_file(path).unwrap();
    let heard = read(&samples, 24_000, false);
    assert_eq!(samples.frames, 24_000);
    assert!(level(&heard, 1, 400.0, RATE) > 0.49 && level(&heard, 0, 400.0, RATE) == 0.0);
}
