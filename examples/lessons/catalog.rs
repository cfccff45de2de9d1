//! The list of lessons, which the launcher and the tests share. To add one, name it twice here.

// Each lesson has a `main` of its own, for when it is copied. None of them is called from here.
#![allow(dead_code)]

mod actions;
mod animation;
mod ball;
mod batch;
mod bloom;
mod bodies;
mod camera;
mod character;
mod dialogue;
mod effect;
mod joint;
mod light;
mod listener;
mod map;
mod mask;
mod menu;
mod mesh;
mod model;
mod motion;
mod mouse;
mod music;
mod particles;
mod path;
mod picking;
mod pixels;
mod players;
mod ray;
mod reload;
mod rewind;
mod save;
mod scene;
mod scripts;
mod shapes;
mod sorting;
mod sound;
mod split;
mod sprite;
mod synth;
mod target;
mod test;
mod text;
mod touch;
mod transition;
mod tween;
mod walk;
mod window;

use engine::prelude::*;

pub struct Lesson {
    pub name: &'static str,
    pub subject: &'static str,
    pub source: &'static str,
    pub config: fn() -> Config,
    #[cfg(not(test))]
    pub run: fn(Config) -> ExitCode,
    #[cfg(test)]
    pub load: fn(&mut Context) -> Result<Box<dyn Game>>,
}

impl Lesson {
    /// The first line of its header.
    pub fn summary(&self) -> &'static str {
        self.source.lines().next().unwrap_or_default().trim_start_matches("//! ")
    }
}

pub fn find(name: &str) -> Option<&'static Lesson> {
    LESSONS.iter().find(|lesson| lesson.name == name)
}

/// Makes the `Lesson` of each `module::Game`, under the subject before it.
macro_rules! lessons {
    ($($subject:literal: $($module:ident::$game:ident),+;)+) => {
        &[$($(Lesson {
            name: stringify!($module),
            subject: $subject,
            source: include_str!(concat!(stringify!($module), ".rs")),
            config: $module::config,
            #[cfg(not(test))]
            run: engine::run::<$module::$game>,
            #[cfg(test)]
            load: |cx| Ok(Box::new($module::$game::load(cx)?)),
        },)+)+]
    };
}

pub const LESSONS: &[Lesson] = lessons! {
    "First steps": window::Window, shapes::Shapes, motion::Motion;
    "Pictures": sprite::Sprite, animation::Runner, pixels::Pixels, sorting::Orchard, mesh::Flag;
    "Cameras": camera::Explorer, split::Split;
    "Text": text::Text, dialogue::Dialogue, scripts::Scripts;
    "Input": actions::Actions, mouse::Mouse, touch::Fingers, players::Players;
    "Sound": sound::Chimes, synth::Soundboard, music::Music, listener::Bee;
    "Motion and menus": tween::Tweens, particles::Fireworks, transition::Journey, menu::Workshop;
    "Files": save::Garden, reload::Level;
    "Effects":
        target::Kaleidoscope, effect::Lake, bloom::Neon,
        light::Cellar, mask::Spyglass, batch::Galaxy;
    "Maps": map::Tour, path::Maze;
    "Physics": ball::Arena, character::Hills, bodies::Crates, joint::Chain, ray::Laser;
    "3D": scene::StillLife, model::Rabbit, picking::Columns, walk::Island;
    "Replays": rewind::Rewind, test::Reflex;
};
