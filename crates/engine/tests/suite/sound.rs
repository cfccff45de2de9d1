//! What `--wav` hears of a game's music after the game has travelled in time.
#![cfg(feature = "wav")]

use crate::support::scratch;
use engine::{Bus, Harness, prelude::*};
use std::path::Path;

/// Plays a rising tone, in which every moment sounds different, and slowly muffles it.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Siren {
    voice: Voice,
    bus: Bus,
    position: Option<f32>,
}

impl Game for Siren {
    fn load(cx: &mut Context) -> Result<Self> {
        let sweep = (0..20_000).map(|i| 0.5 * math::sin(i as f32 * (0.1 + i as f32 / 200_000.0)));
        let sweep = cx.add(Samples::new(8000, 1, sweep.collect()));
        let bus = cx.audio.add_bus("siren", Bus::MUSIC)?;
        let voice = cx.audio.music(sweep).loop_frames(3000..).bus(bus).voice();
        Ok(Self { voice, bus, position: None })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.ticks() == 30 {
            cx.audio.bus(self.bus).fade(20.0).volume(0.2).low_pass(50.0);
        }
        self.position = cx.audio.position(self.voice);
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.position);
    }
}

/// The samples of the last ten ticks of a run.
fn ending(
    config: &Config,
    folder: &Path,
    flags: &[&str],
    play: impl FnOnce(&mut Harness<Siren>),
) -> Vec<i16> {
    let wav = folder.join("out.wav");
    let flags = [flags, &["--wav", wav.to_str().unwrap()]].concat();
    play(&mut Harness::new(config.clone(), &flags).unwrap());
    let bytes = std::fs::read(wav).unwrap();
    let last = bytes[bytes.len() - 10 * 800 * 4..].as_chunks().0;
    last.iter().map(|&sample| i16::from_le_bytes(sample)).collect()
}

#[test]
fn music_goes_on_after_a_rewind_a_seek_and_a_resume() {
    let plain = Config::new("Siren");
    #[cfg(feature = "serde")]
    let kept = plain.clone().snapshots::<Siren>().checkpoints::<Siren>();
    #[cfg(not(feature = "serde"))]
    let kept = plain.clone().snapshots::<Siren>();
    let wanted = ending(&plain, &scratch("siren"), &[], |test| _ = test.ticks(632));
    assert!(wanted.iter().any(|&sample| sample > 3000));

    for (name, config) in [("siren-plain", plain), ("siren-kept", kept)] {
        let folder = scratch(name);
        let run = folder.join("run");
        let resume = ["--resume", run.to_str().unwrap()];
        ending(&config, &folder, &resume, |test| _ = test.ticks(620));
        let endings = [
            ending(&config, &folder, &resume, |test| _ = test.ticks(12)),
            ending(&config, &folder, &[], |test| _ = test.ticks(700).rewind(80).ticks(12)),
            ending(&config, &folder, &[], |test| _ = test.ticks(700).seek(4).seek(620).ticks(12)),
        ];
        for (way, heard) in endings.iter().enumerate() {
            // A mixer works in blocks, and so may be up to one late.
            let error = |late: usize| {
                heard[2 * late..].iter().zip(&wanted).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
            };
            let least = (0..=128).map(error).min().unwrap();
            assert!(least < 50, "{name}, way {way}: {least}");
        }
    }
}
