//! The top left corner of an atlas page, packed by the rule of the engine's `Shelves`.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;

/// The width and height of each texture, in the order in which they are first drawn.
const TEXTURES: [(u32, u32); 12] = [
    (128, 64),
    (96, 90),
    (96, 52),
    (160, 32),
    (144, 72),
    (80, 60),
    (96, 28),
    (112, 96),
    (192, 56),
    (128, 40),
    (96, 48),
    (120, 30),
];

struct Shelf {
    top: u32,
    height: u32,
    filled: u32,
}

pub fn figure() -> Result<Image> {
    Sheet::new(330)?.draw(|frame| {
        let at = |x: u32, y: u32| vec2(140.0 + x as f32, 24.0 + y as f32);

        let mut shelves: Vec<Shelf> = Vec::new();
        for (order, (width, height)) in TEXTURES.into_iter().enumerate() {
            let rounded = height.next_multiple_of(height.next_power_of_two() / 4);
            let index = shelves.iter().position(|shelf| shelf.height == rounded);
            let index = index.unwrap_or_else(|| {
                let top = shelves.last().map_or(0, |last| last.top + last.height);
                shelves.push(Shelf { top, height: rounded, filled: 0 });
                shelves.len() - 1
            });
            let shelf = &mut shelves[index];
            let corner = at(shelf.filled, shelf.top);
            frame
                .rect(Rect::at(corner, vec2(width as f32, rounded as f32)))
                .color(PAPER.mix(GREY, 0.5));
            let texture = Rect::at(corner, vec2(width as f32, height as f32));
            let is_newest = order + 1 == TEXTURES.len();
            block(frame, texture, 0.0, if is_newest { ORANGE } else { BLUE });
            label_on(frame, format_args!("{width} × {height}"), texture.center(), INK);
            if is_newest {
                let note = vec2(texture.max.x + 12.0, texture.center().y);
                label(frame, "the newest: 30 is rounded up to 32", note, ORANGE);
            }
            shelf.filled += width;
        }

        for shelf in &shelves {
            let bottom = shelf.top + shelf.height;
            dashed(frame, at(shelf.filled, bottom), at(730, bottom), GREY);
            let middle = at(0, shelf.top + shelf.height / 2) - vec2(14.0, 0.0);
            label_before(frame, format_args!("shelf of {}", shelf.height), middle, GREY);
        }
        arrow(frame, at(0, 0), at(740, 0), INK);
        arrow(frame, at(0, 0), at(0, 292), INK);
        label_before(frame, "on to 2048 texels", at(736, 20), GREY);
        label(frame, "The next shelf starts here. Grey is wasted.", at(16, 266), GREY);
    })
}
