//! The simulation as bytes, which unlike a snapshot can pass to another process and another build.
//!
//! Only what `update` can change is encoded. The assets come from running `load` again, and the
//! input, the view and the data files from passing the journal's events to the context.

use super::config::{Codec, Decoded, RestoreContext};
use super::{Config, Context, Cursor, Game, Settings};
use crate::audio::SavedVoices;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::files::Source;
use crate::input::{Key, SavedInput};
use crate::saves::{SavedStore, Saves};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::any::Any;
use std::collections::BTreeSet;

impl Config {
    /// Has `--record` and `--resume` keep the game's state beside the recording, so that `--resume`
    /// goes on from that state and need not simulate the run again. `G` is the game's type. It needs
    /// the `serde` feature, and does nothing in a browser.
    pub fn checkpoints<G: Game + Serialize + DeserializeOwned>(self) -> Self {
        if cfg!(target_arch = "wasm32") {
            return self;
        }
        Self { codec: Some(Codec { encode: encode::<G>, decode: decode::<G> }), ..self }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedContext {
    /// A hash of what `load` added. The game's handles mean the same only if this is the same.
    assets: u64,
    rng: Rng,
    cosmetic_rng: Rng,
    /// Only if the game has changed it, since another build may have another tick rate.
    dt: Option<f32>,
    /// The recording knows a job by its number.
    #[serde(default)]
    jobs_spawned: u32,
    saves: SavedStore,
    /// In the form of saves. They may differ from those saved, as after `--fullscreen`.
    settings: String,
    cursor: Cursor,
    #[serde(default)]
    window: super::window::WindowState,
    voices: SavedVoices,
    late_bindings: Vec<(String, Vec<String>)>,
    #[serde(default)]
    late_halves: Vec<(String, [Vec<Key>; 2])>,
    #[serde(default)]
    input: Option<SavedInput>,
    axes: Vec<[String; 3]>,
    dead_zone: Option<f32>,
    language: crate::input::Language,
    unread_reloads: BTreeSet<String>,
    formats: super::format::Formats,
}

fn encode<G: Serialize + 'static>(game: &dyn Any, cx: &Context) -> Result<Vec<u8>> {
    let game = game.downcast_ref::<G>().ok_or_else(other_type)?;
    let mut bytes = encode_context(cx)?;
    // With the fields' names, their order may change between builds.
    rmp_serde::encode::write_named(&mut bytes, game)?;
    Ok(bytes)
}

fn decode<G: DeserializeOwned + 'static>(
    mut bytes: &[u8],
    loaded: &dyn Any,
    cx: &Context,
) -> Result<Decoded> {
    if !loaded.is::<G>() {
        return Err(other_type());
    }
    let restore_context = decode_context(&mut bytes, cx)?;
    let game: G = rmp_serde::from_slice(bytes)?;
    Ok(Decoded { game: Box::new(game), restore_context })
}

fn other_type() -> Error {
    Error::new("`Config::checkpoints` names another type than the game's")
}

fn encode_context(cx: &Context) -> Result<Vec<u8>> {
    if cx.assets_changed {
        return Err(Error::new("`update` has added, changed or freed an asset"));
    }
    let names = |keys: &[Key]| keys.iter().map(|key| key.name().into()).collect();
    let late = cx.input.actions.all.iter().filter(|action| cx.late_actions.contains(&action.name));
    let late_axes = cx.input.actions.axes.iter().filter(|axis| cx.late_actions.contains(&axis[0]));
    let saved = SavedContext {
        assets: cx.assets_added.value(),
        rng: cx.rng.clone(),
        cosmetic_rng: cx.cosmetic_rng.clone(),
        dt: if cx.dt == 1.0 / cx.config.tick_rate as f32 { None } else { Some(cx.dt) },
        jobs_spawned: cx.jobs.spawned,
        saves: SavedStore::of(&cx.saves),
        settings: cx.settings.to_saves().to_text(),
        cursor: cx.cursor,
        window: cx.window.clone(),
        voices: cx.audio.save_voices(),
        late_halves: late.clone().map(|it| (it.name.clone(), it.halves.clone())).collect(),
        input: Some(SavedInput::of(&cx.input)),
        late_bindings: late.map(|action| (action.name.clone(), names(&action.defaults))).collect(),
        axes: late_axes.cloned().collect(),
        dead_zone: cx.input.dead_zone,
        language: cx.language(),
        unread_reloads: cx.data.unread_reloads(),
        formats: cx.reloader.formats.clone(),
    };
    Ok(rmp_serde::to_vec_named(&saved)?)
}

fn decode_context(bytes: &mut &[u8], cx: &Context) -> Result<RestoreContext> {
    let saved: SavedContext = rmp_serde::from_read(bytes)?;
    if saved.assets != cx.assets_added.value() {
        return Err(Error::new("`load` now adds other assets, or adds them in another order"));
    }
    let settings = Settings::load(&Saves::parse(&saved.settings)?, &cx.config);
    Ok(Box::new(move |cx| saved.restore(settings, cx)))
}

impl SavedContext {
    fn restore(self, settings: Settings, cx: &mut Context) {
        cx.rng = self.rng;
        cx.cosmetic_rng = self.cosmetic_rng;
        cx.dt = self.dt.unwrap_or(cx.dt);
        cx.jobs.spawned = self.jobs_spawned;
        cx.cursor = self.cursor;
        cx.window = self.window;

        // These values are on disk already, so they are no changes to be written.
        self.saves.restore(&mut cx.saves);
        cx.saves.take_changes();
        cx.settings = settings;
        cx.applied = settings;
        cx.settings.apply(&mut cx.audio);
        cx.audio.restore_voices(self.voices);

        // Binding again takes the player's keys from the saves as they now are.
        let late_actions = cx.late_actions.clone();
        for action in cx.input.actions.all.clone() {
            cx.bind(&action.name, &action.defaults);
            cx.bind_split(&action.name, &action.halves[0], &action.halves[1]);
        }
        cx.late_actions = late_actions;
        for (action, keys) in self.late_bindings {
            let keys: Vec<_> = keys.iter().filter_map(|name| Key::from_name(name)).collect();
            cx.bind(&action, &keys);
        }
        for (action, [left, right]) in &self.late_halves {
            cx.bind_split(action, left, right);
        }
        if let Some(input) = self.input {
            input.restore(&mut cx.input);
        }
        for [axis, negative, positive] in &self.axes {
            cx.bind_axis(axis, negative, positive);
        }
        cx.input.dead_zone = self.dead_zone;
        cx.set_language(self.language);

        // The data files that `update` had opened are watched again.
        cx.data.reloaded = self.unread_reloads;
        for source in self.formats.files() {
            cx.data.allow_large(source);
        }
        cx.reloader.formats = self.formats;
        for source in cx.data.keys().filter_map(Source::from_key).collect::<Vec<_>>() {
            cx.watch_data(&source);
        }
    }
}
