//! Plays a model's clips, and fades from one to the next.

use super::smooth::lag;
use crate::base::error::warn;
use crate::{Assets, Checksum, Context, Frame, Mesh, Model, Pose, State};

/// The most clips that are mixed. When more are started in one fade, the oldest is dropped.
const LAYERS: usize = 4;

/// Which of a model's clips is playing, and how far it has got. A new clip fades in over the old.
///
/// It holds only names and times, so it is cheap to copy, and follows a model that is reloaded.
///
/// ```
/// # use engine::{Animator, prelude::*};
/// # fn f(cx: &mut Context, scene: &mut Scene3d, fox: Mesh, speed: f32) {
/// let mut animator = Animator::new(fox);
/// // In `update`:
/// animator.play(cx, if speed > 0.0 { "Run" } else { "Survey" });
/// animator.tick(cx);
/// // In `draw`:
/// let pose = animator.at(scene.frame());
/// scene.mesh(fox, Vec3::ZERO).pose(&pose);
/// # }
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Animator {
    mesh: Mesh,
    fade: f32,
    /// Each is laid over those before it, and the last is the one that plays.
    layers: Vec<Layer>,
    /// The last tick in which it moved, and its length.
    moved: (u64, f32),
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Layer {
    clip: String,
    looping: bool,
    speed: f32,
    /// Into the clip. An `f32` would start to stutter after some hours.
    seconds: f64,
    /// Since it was started, whatever its speed.
    age: f32,
}

impl Animator {
    /// One that shows a model at rest, and fades between clips in 0.15 seconds.
    pub fn new(mesh: Mesh) -> Self {
        Self { mesh, fade: 0.15, layers: Vec::new(), moved: (0, 0.0) }
    }

    /// Sets the seconds that one clip takes to give way to the next.
    #[must_use]
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }

    /// Starts a clip that loops, unless it is playing already. A name that the model lacks gives a
    /// warning and the rest pose.
    pub fn play(&mut self, cx: &Context, clip: &str) -> &mut Self {
        if self.playing() != Some(clip) {
            self.restart(cx, clip);
        }
        self
    }

    /// Starts a clip from its beginning, even if it is playing.
    pub fn restart(&mut self, cx: &Context, clip: &str) -> &mut Self {
        if let Some(Err(error)) = cx.assets.model(self.mesh).map(|model| model.clip(clip)) {
            warn(error);
        }
        if self.layers.len() == LAYERS {
            self.layers.remove(0);
        }
        self.layers.push(Layer {
            clip: clip.into(),
            looping: true,
            speed: 1.0,
            seconds: 0.0,
            age: 0.0,
        });
        self
    }

    /// Has the clip that is playing stop at its end.
    pub fn once(&mut self) -> &mut Self {
        if let Some(layer) = self.layers.last_mut() {
            layer.looping = false;
        }
        self
    }

    /// Sets how fast the clip that is playing goes. It starts at 1.
    pub fn speed(&mut self, speed: f32) -> &mut Self {
        if let Some(layer) = self.layers.last_mut()
            && speed.is_finite()
        {
            layer.speed = speed;
        }
        self
    }

    /// Moves it on by one tick.
    pub fn tick(&mut self, cx: &Context) {
        self.moved = (cx.input.tick, cx.dt);
        // A layer that has faded in hides all beneath it.
        let hidden = self.layers.iter().rposition(|layer| layer.age >= self.fade).unwrap_or(0);
        self.layers.drain(..hidden);
        for layer in &mut self.layers {
            layer.seconds += f64::from(layer.speed * cx.dt);
            layer.age += cx.dt;
        }
    }

    /// The name of the clip that was started last.
    pub fn playing(&self) -> Option<&str> {
        self.layers.last().map(|layer| &*layer.clip)
    }

    /// Whether that plays [`once`](Self::once), and has reached its end.
    pub fn finished(&self, assets: &Assets) -> bool {
        self.layers.last().is_some_and(|layer| {
            let clip = assets.model(self.mesh).and_then(|model| model.clip(&layer.clip).ok());
            !layer.looping && clip.is_none_or(|clip| layer.seconds >= clip.duration().into())
        })
    }

    /// The pose as of this tick.
    pub fn get(&self, assets: &Assets) -> Pose {
        self.pose(assets, 0.0)
    }

    /// The pose to draw, between ticks.
    pub fn at(&self, frame: &Frame) -> Pose {
        self.pose(frame.assets(), lag(self.moved.0, frame) * self.moved.1)
    }

    /// As it was `behind` seconds ago.
    fn pose(&self, assets: &Assets, behind: f32) -> Pose {
        let Some(model) = assets.model(self.mesh) else { return Pose::default() };
        let Some((first, later)) = self.layers.split_first() else { return model.rest_pose() };
        let mut pose = first.pose(model, behind);
        for layer in later {
            let shown = if self.fade > 0.0 { (layer.age - behind) / self.fade } else { 1.0 };
            pose = pose.blend(&layer.pose(model, behind), shown.clamp(0.0, 1.0));
        }
        pose
    }
}

impl Layer {
    fn pose(&self, model: &Model, behind: f32) -> Pose {
        let Ok(clip) = model.clip(&self.clip) else { return model.rest_pose() };
        let seconds = self.seconds - f64::from(behind.min(self.age) * self.speed);
        let seconds =
            if self.looping { seconds.rem_euclid(clip.duration().into()) } else { seconds };
        clip.once(seconds as f32)
    }
}

impl State for Animator {
    fn feed(&self, sum: &mut Checksum) {
        for layer in &self.layers {
            sum.add(&(&layer.clip, layer.looping, layer.seconds, layer.age));
        }
    }
}
