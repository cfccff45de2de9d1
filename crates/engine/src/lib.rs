//! A small game engine in which every game can be replayed and tested without a window.
//!
//! Implement [`Game`] and call [`run`]. `load` and `update` get a [`Context`], `draw` gets a
//! [`Frame`], and tests get a [`Harness`].
//!
//! ```no_run
//! use engine::prelude::*;
//!
//! struct Hello(Vec2);
//!
//! impl Game for Hello {
//!     fn load(cx: &mut Context) -> Result<Self> {
//!         Ok(Self(cx.view().center()))
//!     }
//!     fn update(&mut self, cx: &mut Context) {
//!         self.0 += cx.input.direction() * 300.0 * cx.dt;
//!     }
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.circle(self.0, 20.0).color(Color::GOLD);
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     engine::run::<Hello>(Config::new("Hello"))
//! }
//! ```
//!
//! In 2D the origin is at the top left and y points down, in the game's logical units. 3D is
//! right-handed with y up. Angles are radians, and colours are sRGB.

mod assets;
mod audio;
mod base;
mod collision3d;
mod content;
mod draw;
mod driver;
mod files;
mod harness;
pub mod hatch;
mod input;
mod kit;
mod platform;
mod render;
mod replay;
mod saves;
mod simulation;
mod text;
mod timeline;

pub use assets::{Assets, Param, Shader, Typeface};
pub use audio::{Audio, Bus, BusControl, Listener, Play, Samples, Song, Synth, Voice};
pub use base::checksum::{Checksum, State};
pub use base::error::{Error, Result};
pub use base::handle::{Effect, Font, Mesh, Sound, Texture};
pub use base::rng::{Random, Rng};
pub use base::{color::Color, math, rect::Rect};
pub use collision3d::{Character3d, MeshCollider, MeshHit};
pub use content::{BoneTransform, ModelClip, Pose};
pub use content::{Clip, Image, Model, SheetFrame, Slice, SpriteSheet, Vertex};
pub use draw::{Align, RichText};
pub use draw::{
    ArcDraw, LineDraw, MeshDraw, PathDraw, ShapeDraw, SpriteDraw, TextDraw, TriangleDraw,
};
pub use draw::{BillboardDraw, Text3dDraw};
pub use draw::{BlendMode, LightDraw, Lights, Mesh2dDraw, TileSprite, TilesDraw, Vertex2d};
pub use draw::{Camera, Camera3d, Cap, Filter, Frame, Join, Quality, Ray, Scale, Scene3d, Stats};
pub use driver::run;
pub use files::{Folder, Source};
pub use glam;
pub use harness::Harness;
#[doc(hidden)]
pub use include_dir as __include_dir;
pub use input::{Control, Controller, Device, Input, Key, Language, Player, PlayerInput};
pub use input::{Pinch, Touch, TouchControl, TouchControls};
pub use kit::{Animation, Blend, Ease, Emission, Particles, Smooth, Timer, Tween};
pub use kit::{Animator, Emission3d, Particles3d};
pub use kit::{Clock, Transition, Wipe, stopwatch, thousands};
pub use kit::{Menu, Number, PromptDraw, Response, Theme, Ui};
pub use saves::{Saves, Score, Scores};
pub use simulation::{
    Asset, Config, Context, Cursor, Game, Handle, Job, Progress, Settings, Summary, Target,
};
pub use simulation::{Format, Loader, RunInfo, Service};

/// What most games use: `use engine::prelude::*`.
pub mod prelude {
    pub use crate::{Animation, Ease, Menu, Particles, Smooth, Theme, Timer, Tween, Ui};
    pub use crate::{
        Camera, Camera3d, Cap, Color, Filter, Frame, Join, Quality, Rect, Scale, Scene3d,
    };
    pub use crate::{
        Checksum, Config, Context, Cursor, Error, Game, Result, Rng, State, Summary, math,
    };
    pub use crate::{Device, Input, Key, Player, Saves, Scores};
    pub use crate::{Effect, Font, Image, Mesh, Model, Shader, Target, Texture, Vertex};
    pub use crate::{Harness, Job};
    pub use crate::{Samples, Song, Sound, Synth, Voice};
    pub use glam::{Affine2, IVec2, Mat4, Quat, Vec2, Vec3, Vec4, ivec2, vec2, vec3, vec4};
    pub use std::process::ExitCode;
}
