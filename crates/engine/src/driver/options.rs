//! The command line that every game has.

use crate::assets::TEXTURE_SIDE;
use crate::base::error::{Error, Result};
use crate::draw::Quality;
use crate::simulation::{Config, Flag, Form};
use glam::{UVec2, uvec2};
use lexopt::{Arg, Parser, ValueExt};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const HELP: &str = "  --size WxH          Window or image size, in pixels
  --fullscreen        Start in full screen (F11 or Alt+Enter toggles it)
  --mute              Play no sound
  --quality low|high  Spend less or more on looks
  --seed N            Seed the random numbers
  --ticks N           Stop after N ticks
  --headless          Run with no window, as fast as possible; needs --ticks or --replay
  --screenshot F.png  Save the last frame
  --gif F.gif         Save the run as an animation
  --wav F.wav         Save the run's sound
  --record F          Write a replay
  --replay F          Play a replay
  --resume F          Skip to the end of a replay, play on, and go on recording into it
  --resume-at N       With --resume, stop at tick N
  --watched           With --resume, quit when standard input closes; for `carom watch`
  --data-dir D        Keep settings, scores and crash replays in D
  --assets D          Read the assets from D, and reload them when they change
  --stats             Print the cost of a frame at the end
  --help              Show this

Keys in dev builds and replays: F3 overlay, F5 pause and timeline, F6 step, Shift+F6 step back,
F7 slower, F8 faster, F9 rewind, Shift+F9 run backwards, F12 screenshot";

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub size: Option<UVec2>,
    pub fullscreen: bool,
    pub mute: bool,
    pub quality: Option<Quality>,
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    pub headless: bool,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub resume_at: Option<u64>,
    pub watched: bool,
    pub data_dir: Option<PathBuf>,
    pub assets: Option<PathBuf>,
    pub stats: bool,
    pub help: bool,
    /// The game's own, as names and values.
    pub flags: Vec<(String, String)>,
}

impl Options {
    pub fn parse(
        config: &Config,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self> {
        let mut options = Self::default();
        let refuse = |why: &dyn std::fmt::Display| Error::usage(format_args!("{why}; try --help"));
        options.read(config, Parser::from_args(arguments)).map_err(|why| refuse(&why))?;
        options.check(config.unpaced).map_err(|why| refuse(&why))?;
        Ok(options)
    }

    fn read(&mut self, config: &Config, mut parser: Parser) -> Result<(), lexopt::Error> {
        let mut positionals = config.flags.iter().filter(|flag| flag.form == Form::Positional);
        while let Some(argument) = parser.next()? {
            let own = |name| {
                config.flags.iter().find(|flag| flag.name == name && flag.form != Form::Positional)
            };
            match argument {
                // The game's come first, so that a flag added to the engine breaks no game.
                Arg::Long(name) if let Some(flag) = own(name) => {
                    let value = if flag.form == Form::Switch {
                        String::new()
                    } else {
                        parser.value()?.string()?
                    };
                    self.flags.retain(|(name, _)| name != flag.name);
                    self.flags.push((flag.name.into(), value));
                }
                Arg::Value(ref value) if let Some(flag) = positionals.next() => {
                    self.flags.push((flag.name.into(), value.clone().string()?));
                }
                Arg::Long("size") => self.size = value(&mut parser, "--size", SIZE, size)?,
                Arg::Long("quality") => {
                    self.quality =
                        value(&mut parser, "--quality", "low or high", Quality::from_name)?
                }
                Arg::Long("seed") => {
                    self.seed = value(&mut parser, "--seed", WHOLE, |text| text.parse().ok())?
                }
                Arg::Long("ticks") => {
                    self.ticks = value(&mut parser, "--ticks", WHOLE, |text| text.parse().ok())?
                }
                Arg::Long("resume-at") => {
                    self.resume_at =
                        value(&mut parser, "--resume-at", WHOLE, |text| text.parse().ok())?
                }
                Arg::Long("watched") => self.watched = true,
                Arg::Long("fullscreen") => self.fullscreen = true,
                Arg::Long("mute") => self.mute = true,
                Arg::Long("headless") => self.headless = true,
                Arg::Long("stats") => self.stats = true,
                Arg::Long("help") | Arg::Short('h') => self.help = true,
                Arg::Long("screenshot") => self.screenshot = Some(parser.value()?.into()),
                Arg::Long("gif") => self.gif = Some(parser.value()?.into()),
                Arg::Long("wav") => self.wav = Some(parser.value()?.into()),
                Arg::Long("record") => self.record = Some(parser.value()?.into()),
                Arg::Long("replay") => self.replay = Some(parser.value()?.into()),
                Arg::Long("resume") => self.resume = Some(parser.value()?.into()),
                Arg::Long("data-dir") => self.data_dir = Some(parser.value()?.into()),
                Arg::Long("assets") => self.assets = Some(parser.value()?.into()),
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(())
    }

    /// Refuses flags that do not go together.
    fn check(&self, unpaced: bool) -> Result<(), &'static str> {
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let files =
            [&self.screenshot, &self.gif, &self.wav, &self.record, &self.replay, &self.resume];
        let files: Vec<_> = files.into_iter().flatten().map(real).collect();
        if self.help {
            Ok(())
        } else if self.headless && !unpaced && self.ticks.is_none() && self.replay.is_none() {
            Err("--headless needs --ticks or --replay")
        } else if self.resume.is_some() && (self.replay.is_some() || self.record.is_some()) {
            Err(
                "--resume replays and records by itself, so it goes with neither --replay nor --record",
            )
        } else if self.resume.is_none() && (self.resume_at.is_some() || self.watched) {
            Err("--resume-at and --watched need --resume")
        } else if (1..files.len()).any(|index| files[..index].contains(&files[index])) {
            Err("two flags name the same file, and one would overwrite it")
        } else {
            Ok(())
        }
    }

    pub fn help(config: &Config) -> String {
        let line = |Flag { name, form, help }: &Flag| {
            let usage = match form {
                Form::Switch => format!("--{name}"),
                Form::Valued(value) => format!("--{name} {value}"),
                Form::Positional => name.to_string(),
            };
            format!("  {usage:18}  {help}\n")
        };
        let own: String = config.flags.iter().map(line).collect();
        let title = format!("{} {}", config.name, config.version);
        format!("{}\n\n{own}{}{HELP}", title.trim_end(), if own.is_empty() { "" } else { "\n" })
    }

    /// The file that the run is recorded into.
    pub fn recording(&self) -> Option<&Path> {
        self.record.as_deref().or(self.resume.as_deref())
    }

    /// The size of the window or the image, in pixels.
    pub fn pixels(&self, config: &Config) -> UVec2 {
        let size = self.size.or(config.window).map_or(config.size, |size| size.as_vec2());
        // A logical size that no texture could hold is shrunk, and keeps its shape.
        let shrink = (TEXTURE_SIDE as f32 / size.max_element()).min(1.0);
        (size * shrink).round().as_uvec2().max(UVec2::ONE)
    }
}

const SIZE: &str = "a size such as 1280x720, with sides from 1 to 8192";
const WHOLE: &str = "a whole number from 0 up";

/// Reads the value that follows a flag. `wanted` says in words what `parse` takes.
fn value<T>(
    parser: &mut Parser,
    flag: &str,
    wanted: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, lexopt::Error> {
    let text = parser.value()?.string()?;
    Ok(Some(parse(&text).ok_or_else(|| format!("{flag} takes {wanted}, not {text:?}"))?))
}

fn size(text: &str) -> Option<UVec2> {
    let (width, height) = text.split_once(['x', 'X'])?;
    let size = uvec2(width.parse().ok()?, height.parse().ok()?);
    (size.min_element() > 0 && size.max_element() <= TEXTURE_SIDE).then_some(size)
}
