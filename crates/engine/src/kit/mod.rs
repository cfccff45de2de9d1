//! The parts that every game would otherwise rebuild: menus, prompts and motion.
//!
//! All that moves works in the same way. `update` calls its `tick(cx)` once, and leaves that call
//! out to pause it. `get()` gives its value as of that tick, and `at(frame)` the value to draw,
//! which lies between the last two ticks. Start with [`Smooth`], on which the others are built.

mod animation;
mod animator;
mod clock;
mod ease;
mod glow;
mod menu;
mod numbers;
mod particle_pool;
mod particles;
mod particles3d;
mod prompt;
mod smooth;
mod timer;
mod touch_controls;
mod transition;
mod tween;
mod ui_actions;

pub use animation::Animation;
pub use animator::Animator;
pub use clock::Clock;
pub use ease::Ease;
pub use menu::{Menu, Number, Response, Theme, Ui};
pub use numbers::{stopwatch, thousands};
pub use particles::{Emission, Particles};
pub use particles3d::{Emission3d, Particles3d};
pub use prompt::PromptDraw;
pub use smooth::{Blend, Smooth};
pub use timer::Timer;
pub use transition::{Transition, Wipe};
pub use tween::Tween;
