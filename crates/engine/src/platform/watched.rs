//! The game's side of `carom watch`, which starts it with `--resume F --watched`.
//!
//! The tool closes the game's standard input when a new build is ready. The game then ends its
//! recording and notes its window's place in `F.window`, where the next build finds it.

use crate::base::error::warn;
use crate::driver::Options;
use crate::files::unwritable;
use std::path::PathBuf;
use std::thread::JoinHandle;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Window, WindowAttributes};

pub(super) struct Watched {
    path: PathBuf,
    /// It ends when standard input does.
    listener: JoinHandle<()>,
}

pub(super) struct Placement {
    size: PhysicalSize<u32>,
    /// Wayland does not tell a window where it is.
    position: Option<PhysicalPosition<i32>>,
    focused: bool,
    pub paused: bool,
}

impl Watched {
    pub fn start(options: &Options) -> Option<Self> {
        if !options.watched {
            return None;
        }
        let path = options.resume.as_ref()?.with_added_extension("window");
        let listen = || _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        Some(Self { path, listener: std::thread::spawn(listen) })
    }

    pub fn must_quit(&self) -> bool {
        self.listener.is_finished()
    }

    pub fn keep_place(&self, window: &Window, paused: bool) {
        let PhysicalSize { width, height } = window.inner_size();
        let mut text = format!("{width} {height} {} {paused}", window.has_focus());
        if let Ok(PhysicalPosition { x, y }) = window.outer_position() {
            text += &format!(" {x} {y}");
        }
        std::fs::write(&self.path, text).map_err(unwritable(&self.path)).unwrap_or_else(warn);
    }

    /// The file is a cache, so one that makes no sense counts as none.
    pub fn last_place(&self) -> Option<Placement> {
        let text = std::fs::read_to_string(&self.path).ok()?;
        let words: Vec<_> = text.split(' ').collect();
        let ([width, height, focused, paused], position) = words.split_first_chunk()?;
        let position = match position {
            [x, y] => Some(PhysicalPosition::new(x.parse().ok()?, y.parse().ok()?)),
            _ => None,
        };
        let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
        let size = PhysicalSize::new(side(width)?, side(height)?);
        Some(Placement { size, position, focused: *focused == "true", paused: *paused == "true" })
    }
}

impl Placement {
    /// A window that did not have the keyboard leaves it with the editor, where the system allows.
    pub fn apply(self, attributes: WindowAttributes) -> WindowAttributes {
        let mut attributes = attributes.with_inner_size(self.size).with_active(self.focused);
        attributes.position = self.position.map(Into::into);
        attributes
    }
}
