//! Prints the share of a core that the mixer takes for 64 resampled voices, and for a song.
//!
//! A game has no way to call the mixer, so this times whole headless runs with `--wav`. A run in
//! silence is subtracted, which leaves out the start-up and the writing of the file.

use engine::prelude::*;
use std::process::Command;
use std::time::Instant;

pub const LOADS: [&str; 3] = ["silence", "voices", "song"];
/// The seconds of sound in a run.
const SECONDS: u32 = 30;

struct Jukebox;

impl Game for Jukebox {
    fn load(cx: &mut Context) -> Result<Self> {
        match std::env::args().nth(1).as_deref() {
            Some("voices") => {
                for i in 0..64 {
                    let tone = cx.add(sine(100.0 + 10.0 * i as f32));
                    let pitch = 0.7 + i as f32 / 100.0;
                    cx.audio.play(tone).looping().pitch(pitch).pan(i as f32 / 32.0 - 1.0);
                }
            }
            Some("song") => {
                let song = cx.add(Samples::from(band()?));
                cx.audio.music(song);
            }
            _ => {}
        }
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Frame) {}
}

/// A second of a tone at 44.1 kHz, which the mixer must resample to its 48 kHz.
fn sine(frequency: f32) -> Samples {
    let step = std::f32::consts::TAU * frequency / 44_100.0;
    Samples::new(44_100, 1, (0..44_100).map(|i| 0.5 * (step * i as f32).sin()).collect())
}

/// Five tracks with chords, filters and an echo.
fn band() -> Result<Song> {
    let pad = Synth::saw(440.0).envelope(0.1, 0.5, 0.6, 0.4).detune(0.15).low_pass(1500.0);
    let lead = Synth::square(440.0).low_pass(4000.0).sweep(500.0, 0.2).echo(0.375, 0.4);
    Song::new(120.0, 4)
        .track(pad.volume(0.06), "A3+C4+E4:16 F3+A3+C4:16")?
        .track(lead.volume(0.1), "A4 C5 E5 A5")?
        .track(Synth::triangle(440.0), "A2:2 . A2")?
        .track(Synth::sine(150.0).slide(45.0, 0.08), "x:4")?
        .track(Synth::noise().high_pass(7000.0).volume(0.1), "x x@0.4")
}

/// One of the runs that are timed.
pub fn play() -> ExitCode {
    engine::run::<Jukebox>(Config::new("Jukebox").argument("LOAD", "silence, voices or song"))
}

/// The median seconds of five runs.
fn time(load: &str) -> Result<f64> {
    let folder = std::env::temp_dir().join(format!("carom-mixer-{}", std::process::id()));
    std::fs::create_dir_all(&folder).map_err(Error::new)?;
    let mut command = Command::new(std::env::current_exe().map_err(Error::new)?);
    command.args([load, "--headless", "--ticks", &(60 * SECONDS).to_string()]);
    command.arg("--wav").arg(folder.join("out.wav"));
    let mut rounds = [0.0; 5];
    for seconds in &mut rounds {
        let start = Instant::now();
        let output = command.output().map_err(Error::new)?;
        *seconds = start.elapsed().as_secs_f64();
        if !output.status.success() {
            return Err(Error::new(String::from_utf8_lossy(&output.stderr)));
        }
    }
    std::fs::remove_dir_all(folder).map_err(Error::new)?;
    rounds.sort_by(f64::total_cmp);
    Ok(rounds[2])
}

pub fn run() -> Result<()> {
    let silence = time("silence")?;
    let percent = |seconds: f64| 100.0 * (seconds - silence) / f64::from(SECONDS);
    let voices = percent(time("voices")?);
    let song = percent(time("song")?);
    println!("voices_percent={voices:.2} song_percent={song:.2}");
    Ok(())
}
