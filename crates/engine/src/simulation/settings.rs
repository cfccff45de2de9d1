//! The settings that every game has.

use super::Config;
use crate::audio::{Audio, Bus};
use crate::{draw::Quality, saves::Saves};

/// How the saves say that there is no frame cap.
const NO_CAP: u32 = 0;

/// The player's choices. The engine loads them, and applies and saves whatever a game changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The volume of everything, from 0 to 1.
    pub volume: f32,
    /// The volume of [`Audio::music`], from 0 to 1.
    pub music: f32,
    /// The volume of sound effects, which [`Audio::play`] plays, from 0 to 1. It has nothing to do
    /// with an [`Effect`](crate::Effect), which is a shader.
    pub effects: f32,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// Whether the player asks the game to leave out shakes and flashes.
    pub reduced_motion: bool,
    /// What to spend on looks, or `None` to let the GPU decide.
    pub quality: Option<Quality>,
    /// Whether frames wait for the display. Without it they come sooner, and may tear. A browser
    /// always waits.
    pub vsync: bool,
    /// The most frames to draw in a second, from 15 up. The game ticks as fast as ever.
    pub frame_cap: Option<u32>,
}

impl Settings {
    pub(crate) fn load(saves: &Saves, config: &Config) -> Self {
        let volume =
            |key| saves.get(key).filter(|volume| (0.0..=1.0).contains(volume)).unwrap_or(1.0);
        Self {
            volume: volume("settings.volume"),
            music: volume("settings.music"),
            effects: volume("settings.effects"),
            fullscreen: saves.get("settings.fullscreen").unwrap_or(false),
            reduced_motion: saves.get("settings.reduced_motion").unwrap_or(false),
            quality: saves
                .get::<String>("settings.quality")
                .and_then(|name| Quality::from_name(&name)),
            vsync: saves.get("settings.vsync").unwrap_or(config.window_config.vsync),
            frame_cap: match saves.get("settings.frame_cap") {
                Some(NO_CAP) => None,
                Some(cap) => Some(cap),
                None => config.window_config.frame_cap,
            },
        }
    }

    /// Stores only what differs from `before`, so that `--fullscreen` does not stick.
    pub(super) fn save(&self, before: &Self, saves: &mut Saves) {
        for ((key, now), (_, before)) in self.entries().into_iter().zip(before.entries()) {
            if now != before {
                saves.set(key, now);
            }
        }
    }

    #[cfg(feature = "serde")]
    pub(super) fn to_saves(self) -> Saves {
        let mut saves = Saves::default();
        for (key, value) in self.entries() {
            saves.set(key, value);
        }
        saves
    }

    fn entries(&self) -> [(&'static str, String); 8] {
        [
            ("settings.volume", self.volume.to_string()),
            ("settings.music", self.music.to_string()),
            ("settings.effects", self.effects.to_string()),
            ("settings.fullscreen", self.fullscreen.to_string()),
            ("settings.reduced_motion", self.reduced_motion.to_string()),
            ("settings.quality", self.quality.map_or("auto", Quality::name).into()),
            ("settings.vsync", self.vsync.to_string()),
            ("settings.frame_cap", self.frame_cap.unwrap_or(NO_CAP).to_string()),
        ]
    }

    /// Sets the volumes, and takes back what `audio` made of any that were out of range.
    pub(super) fn apply(&mut self, audio: &mut Audio) {
        let volumes = [
            (Bus::MASTER, &mut self.volume),
            (Bus::MUSIC, &mut self.music),
            (Bus::EFFECTS, &mut self.effects),
        ];
        for (bus, volume) in volumes {
            audio.set_volume(bus, *volume);
            *volume = audio.volume(bus);
        }
    }
}
