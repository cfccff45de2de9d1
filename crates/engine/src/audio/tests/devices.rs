//! `Speakers` on real ALSA. Each test runs itself again as the game, to own its environment and
//! its standard error.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::*;
use crate::audio::Speakers;

const AS_GAME: &str = "CAROM_TEST_AS_GAME";

/// Plays a 400 Hz tone as music, and on each tick some silent effects.
fn game(ticks: u32, effects: u32) {
    let (mut audio, mut speakers) = (Audio::new(60), Speakers::open());
    let tone = audio.add(sine(22_050, 400));
    audio.music(tone);
    for _ in 0..ticks {
        (0..effects).for_each(|_| _ = audio.play(tone).volume(0.0));
        audio.end_tick();
        audio.drain().for_each(|command| speakers.send(command));
        speakers.poll();
        sleep(Duration::from_millis(16));
    }
}

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

/// A folder with a private ALSA configuration, and room for a private sound server.
struct Machine(PathBuf);

impl Machine {
    fn new(test: &str, alsa: &str) -> Self {
        let folder = std::env::temp_dir().join(format!("carom-{test}-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("asound.conf"), alsa).unwrap();
        Self(folder)
    }

    fn run(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Process {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env(AS_GAME, "1")
            .env("HOME", &self.0)
            .env("XDG_RUNTIME_DIR", &self.0);
        command
            .env("ALSA_CONFIG_PATH", self.0.join("asound.conf"))
            .env("PULSE_SERVER", self.0.join("socket"));
        Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn game(&self, test: &str) -> Process {
        self.run(std::env::current_exe().unwrap(), &[test, "--include-ignored", "--nocapture"])
    }

    fn server(&self, rate: u32) -> Process {
        let socket = self.0.join("socket");
        _ = std::fs::remove_file(&socket);
        let sink = format!("-Lmodule-null-sink sink_name=speakers rate={rate} norewinds=1");
        let listen =
            format!("-Lmodule-native-protocol-unix socket={} auth-anonymous=1", socket.display());
        let server = self
            .run("pulseaudio", &["-n", "--use-pid-file=no", "--exit-idle-time=-1", &sink, &listen]);
        assert!(
            (0..500).any(|_| (sleep(Duration::from_millis(20)), socket.exists()).1),
            "no sound server"
        );
        server
    }

    /// Whether the game's tone reaches the speakers within ten seconds.
    fn hears_the_tone(&self) -> bool {
        let options = [
            "-dspeakers.monitor",
            "--latency-msec=20",
            "--format=float32le",
            "--rate=48000",
            "--channels=2",
        ];
        let mut recorder = self.run("parec", &options);
        (0..200).any(|_| {
            let mut bytes = [0; 2400 * 8];
            recorder.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
            let samples: Vec<f32> =
                bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
            level(samples.as_chunks().0, 0, 400.0, RATE) > 0.49
        })
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}

fn complaints(game: &mut Process) -> String {
    std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap()
}

#[test]
fn no_device_is_one_warning() {
    if std::env::var_os(AS_GAME).is_some() {
        return game(100, 100);
    }
    let machine = Machine::new("no-device", "");
    let mut game = machine.game("no_device_is_one_warning");
    let said = complaints(&mut game);
    assert!(said.starts_with("warning: no sound device") && said.lines().count() == 1, "{said}");
    assert!(game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs PulseAudio and its ALSA plugin"]
fn music_goes_on_when_the_sound_server_comes_back() {
    if std::env::var_os(AS_GAME).is_some() {
        return game(2000, 0);
    }
    let machine = Machine::new("lost-device", "pcm.default { type pulse }");
    let server = machine.server(48_000);
    let mut game = machine.game("music_goes_on_when_the_sound_server_comes_back");
    assert!(machine.hears_the_tone());
    drop(server);
    sleep(Duration::from_millis(300));
    let _server = machine.server(32_000);
    assert!(machine.hears_the_tone());
    game.0.kill().unwrap();
    let said = complaints(&mut game);
    assert!(said.lines().count() <= 1, "{said}");
}
