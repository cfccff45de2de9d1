//! Builds and runs the workspace's programs.

use std::env::consts::EXE_SUFFIX;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Cargo tells a test only of its own package's binaries, so the others are built here. Where there
/// is no cargo, as under Wine, `CAROM_PROGRAMS` names a folder in which they were built beforehand.
pub fn binary(name: &str) -> PathBuf {
    let folder = std::env::var_os("CAROM_PROGRAMS").map_or_else(build_programs, PathBuf::from);
    let file = format!("{name}{EXE_SUFFIX}");
    [folder.join(&file), folder.join("examples").join(&file)]
        .into_iter()
        .find(|path| path.exists())
        .expect(name)
}

/// Gives the folder that they are in.
fn build_programs() -> PathBuf {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        build(&["--workspace", "--bins", "--example=probe", "--example=stress", "--example=embed"])
    });
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    forget_cargo(&mut cargo);
    cargo
}

/// Build scripts watch some of what cargo sets for a test, and would run again.
pub fn forget_cargo(command: &mut Command) {
    for (name, _) in std::env::vars().filter(|(name, _)| {
        name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR"
    }) {
        command.env_remove(name);
    }
}

pub fn build(arguments: &[&str]) {
    let mut cargo = cargo();
    assert!(
        cargo
            .current_dir(ROOT)
            .args(["build", "--quiet"])
            .args(arguments)
            .status()
            .unwrap()
            .success()
    );
}

/// An empty folder in which programs run. It is also their home, so that no real data is touched.
pub struct Home(pub PathBuf);

impl Home {
    pub fn new() -> Self {
        let name = std::thread::current().name().unwrap().replace("::", "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs").join(name);
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// `line` is split at spaces. A word that starts with `@` is one of the workspace's programs, and
    /// one that starts with `%` is a rig.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace().map(|word| match word.split_at(1) {
            ("@", name) => binary(name),
            ("%", name) => Path::new(ROOT).join("tests/rigs").join(name),
            _ => word.into(),
        });
        let mut command = self.command_for(words.next().unwrap());
        command.args(words);
        command
    }

    pub fn command_for(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_DATA_HOME", &self.0)
            .env("XDG_RUNTIME_DIR", "/")
            .env("TMPDIR", &self.0)
            .env("RUST_BACKTRACE", "0");
        if cfg!(windows) {
            command.env("APPDATA", &self.0).env("TMP", &self.0);
        } else if cfg!(target_os = "macos") {
            command.env("HOME", &self.0);
        }
        // A game that goes online, even by a monkey's keys, stays on this machine.
        command.env("CAROM_NETWORK", "loopback");
        // No sound card, whatever the machine has.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Program::start(&mut self.command(line)).finish()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.join(name)).expect(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), bytes).unwrap();
    }
}

/// Polls until there is something. The limit only ends a test that has failed.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(240), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

type Text = Arc<Mutex<String>>;

/// A running program, which is killed with its children when this is dropped.
pub struct Program {
    pub child: Child,
    streams: [Text; 2],
    /// How much of each stream has been waited for.
    read: [usize; 2],
}

fn collect(stream: impl Read + Send + 'static) -> Text {
    let text = Text::default();
    let shared = text.clone();
    std::thread::spawn(move || {
        BufReader::new(stream)
            .lines()
            .map_while(Result::ok)
            .for_each(|line| *shared.lock().unwrap() += &(line + "\n"))
    });
    text
}

impl Program {
    pub fn start(command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let started =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started
            .unwrap_or_else(|why| panic!("{command:?}: {why}; tests/run installs what is needed"));
        Self {
            streams: [collect(child.stdout.take().unwrap()), collect(child.stderr.take().unwrap())],
            child,
            read: [0; 2],
        }
    }

    #[track_caller]
    fn line(&mut self, stream: usize, words: &str) -> String {
        eventually(words, || {
            let text = self.streams[stream].lock().unwrap();
            text[self.read[stream]..]
                .lines()
                .find(|line| {
                    self.read[stream] += line.len() + 1;
                    line.contains(words)
                })
                .map(String::from)
        })
    }

    /// Waits for the next line of standard output that has these words.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> String {
        self.line(0, words)
    }

    #[track_caller]
    pub fn warns(&mut self, words: &str) -> String {
        self.line(1, words)
    }

    /// Gives steps to the `virtual-pad` rig.
    pub fn pad(&mut self, steps: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", steps.replace(';', "\n")).unwrap();
    }

    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        drop(self.child.stdin.take());
        let status = eventually("the program to end", || self.child.try_wait().unwrap()).code();
        eventually("its output", || {
            self.streams.iter().all(|text| Arc::strong_count(text) == 1).then_some(())
        });
        let [out, errors] = self.streams.each_ref().map(|text| text.lock().unwrap().clone());
        Outcome { status, out, errors }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.streams.iter().for_each(|text| {
                eprintln!("{}", text.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
            });
        }
        if self.child.try_wait().unwrap().is_none() {
            if cfg!(unix) {
                let group = format!("kill -TERM -{}", self.child.id());
                _ = Command::new("sh").args(["-c", &group]).status();
            } else {
                _ = self.child.kill();
            }
            _ = self.child.wait();
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Outcome {
    /// A value of the summary line, from a run that went well.
    #[track_caller]
    pub fn value(&self, key: &str) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        field(&self.out, key)
    }

    #[track_caller]
    pub fn number(&self, key: &str) -> f64 {
        self.value(key).parse().unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, words: &str) {
        assert!(
            self.status == Some(status) && self.errors.contains(words),
            "wanted {status} and {words:?}: {self:?}"
        );
    }
}

/// The last `key=value` in `text`.
#[track_caller]
pub fn field<'a>(text: &'a str, key: &str) -> &'a str {
    let found =
        text.split_whitespace().rev().find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    found.unwrap_or_else(|| panic!("no {key} in {text:?}"))
}
