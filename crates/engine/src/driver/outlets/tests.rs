//! What `--wav` hears of a game's music after the game has travelled in time.

use std::path::Path;

use crate::driver::capture::Captures;
use crate::driver::{Driver, Options, Pace, Then};
use crate::saves::Saves;
use crate::simulation::GameType;
use crate::{Bus, prelude::*};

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

#[derive(Clone, Copy)]
enum Step {
    Play(u64),
    Seek(u64, Then),
}

/// The samples of the last ten ticks of a run.
fn ending(config: &Config, folder: &Path, flags: &[&str], steps: &[Step]) -> Vec<i16> {
    let wav = folder.join("out.wav");
    let flags = [flags, &["--headless", "--ticks", "999", "--wav", wav.to_str().unwrap()]].concat();
    let options = Options::parse(config, &flags).unwrap();
    let mut driver =
        Driver::<Siren>::new(config.clone(), options, Saves::default(), GameType::plain()).unwrap();
    let mut game = driver.start().unwrap();
    driver.outlets.captures = Captures::create(&driver.options, config.tick_rate).unwrap();
    for &step in steps {
        match step {
            Step::Play(ticks) => {
                (0..ticks).for_each(|_| _ = driver.frame(&mut game, Pace::OneTick, None).unwrap());
            }
            Step::Seek(tick, then) => driver.seek(&mut game, tick, then).unwrap(),
        }
    }
    driver.finish(Some(&game)).unwrap();
    std::mem::take(&mut driver.outlets.captures).finish().unwrap();
    let bytes = std::fs::read(wav).unwrap();
    let last = bytes[bytes.len() - 10 * 800 * 4..].as_chunks().0;
    last.iter().map(|&sample| i16::from_le_bytes(sample)).collect()
}

#[test]
fn music_goes_on_after_a_rewind_a_seek_and_a_resume() {
    use Step::{Play, Seek};
    let folder = std::env::temp_dir().join(format!("carom-siren-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let plain = Config::new("Siren");
    let kept = plain.clone().snapshots::<Siren>();
    #[cfg(feature = "serde")]
    let kept = kept.checkpoints::<Siren>();
    let wanted = ending(&plain, &folder, &[], &[Play(212)]);
    assert!(wanted.iter().any(|&sample| sample > 3000));

    for (name, config) in [("plain", plain), ("kept", kept)] {
        let run = folder.join(name);
        let resume = ["--resume", run.to_str().unwrap()];
        let ending = |flags, steps| ending(&config, &folder, flags, steps);
        ending(&resume, &[Play(200)]);
        let endings = [
            ending(&resume, &[Play(12)]),
            ending(&[], &[Play(240), Seek(200, Then::TakeOver), Play(12)]),
            ending(&[], &[Play(240), Seek(4, Then::Stay), Seek(200, Then::Stay), Play(12)]),
        ];
        for (way, heard) in endings.iter().enumerate() {
            // A mixer works in blocks of 64 frames, and takes up a command within two of them.
            let error = |late: usize| {
                heard[2 * late..].iter().zip(&wanted).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
            };
            let least = (0..=128).map(error).min().unwrap();
            assert!(least < 50, "{name}, way {way}: {least}");
        }
    }
    assert_eq!(folder.join("kept.checkpoints").exists(), cfg!(feature = "serde"));
    std::fs::remove_dir_all(folder).unwrap();
}
