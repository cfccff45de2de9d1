//! Drawing a sprite sheet's frames.

use super::{Frame, SpriteDraw};
use crate::content::SheetFrame;
use glam::Vec2;

impl SheetFrame {
    /// Draws it with its pivot at `position`. The options are those of any sprite.
    pub fn draw<'f, 'a>(self, frame: &'f mut Frame<'a>, position: Vec2) -> SpriteDraw<'f, 'a> {
        self.draw_facing(frame, position, false)
    }

    /// Draws it mirrored about its pivot if `mirrored` is set, as for a hero who turns round.
    /// [`SpriteDraw::flip`] would mirror it about its middle.
    pub fn draw_facing<'f, 'a>(
        self,
        frame: &'f mut Frame<'a>,
        position: Vec2,
        mirrored: bool,
    ) -> SpriteDraw<'f, 'a> {
        let origin = if mirrored { self.pivot.with_x(1.0 - self.pivot.x) } else { self.pivot };
        frame
            .sprite(self.texture, position)
            .source(self.source)
            .origin(origin)
            .flip(mirrored, false)
    }
}
