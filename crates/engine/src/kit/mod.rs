//! The parts that every game would otherwise rebuild: menus, prompts and motion.

mod animation;
mod ease;
mod menu;
mod particles;
mod prompt;
mod smooth;
mod timer;
mod tween;
mod ui_actions;

pub use animation::Animation;
pub use ease::Ease;
pub use menu::{Menu, Number, Theme, Ui};
pub use particles::{Emission, Particles};
pub use prompt::PromptDraw;
pub use smooth::{Blend, Smooth};
pub use timer::Timer;
pub use tween::Tween;
