//! What the player sees. The well and its panels are drawn in world units about the well's middle,
//! through a camera; the sky fills whatever view there is.

mod callouts;
mod effects;
mod logo;
mod panels;
mod sky;
mod tiles;
mod well;

use crate::Screen;
use crate::rules::{Event, Round};
use effects::Effects;
use engine::prelude::*;
use sky::Sky;

const PAPER: Color = Color::hex(0xfff4e0);
const AMBER: Color = Color::hex(0xffc46b);
const NIGHT: Color = Color::hex(0x120f26);
const DANGER: Color = Color::hex(0xff5a6a);

/// From this width of view, the title has its menu beside the well instead of over it.
const WIDE: f32 = 940.0;
/// The well's middle lies this far below the view's, which leaves room for a piece above it.
const HEADROOM: f32 = 12.0;

/// What a frame shows.
pub struct Showing<'a> {
    pub round: &'a Round,
    pub screen: Screen,
    /// Whether the round is the one behind the title.
    pub demo: bool,
    pub autoplay: bool,
    pub ghost: bool,
    /// The top of the round's table.
    pub best: Option<i64>,
    /// What is left of the countdown, from 3 to 0.
    pub count: f32,
}

/// All that moves only for looks.
pub struct Look {
    sky: Sky,
    effects: Effects,
    camera: Option<Smooth<Camera>>,
    /// A soft white spot, for whatever shines.
    glow: Texture,
}

pub fn theme() -> Theme {
    let mut theme = Theme::default();
    (theme.size, theme.width) = (22.0, 21.0);
    (theme.text, theme.accent, theme.panel) = (PAPER, AMBER, NIGHT.alpha(0.97));
    theme
}

/// Where the title's menu goes, under the logo.
pub fn title_menu(view: Rect) -> Rect {
    let middle = view.center() - vec2(if view.size().x >= WIDE { 270.0 } else { 0.0 }, 0.0);
    Rect::at(middle - vec2(175.0, 108.0), vec2(350.0, 400.0))
}

impl Look {
    pub fn new(cx: &mut Context) -> Self {
        let glow = cx.add(Image::from_fn(64, 64, |x, y| {
            let near = (1.0 - (vec2(x as f32, y as f32) - 31.5).length_squared() / 1024.0).max(0.0);
            Color::WHITE.alpha(near * near * near)
        }));
        Self { sky: Sky::new(), effects: Effects::default(), camera: None, glow }
    }

    /// Forgets the round before.
    pub fn clear(&mut self) {
        self.effects = Effects::default();
    }

    /// Answers what happened in the round's last tick.
    pub fn answer(&mut self, cx: &mut Context, round: &Round) {
        self.effects.answer(round, cx.settings.reduced_motion);
        for event in round.events.iter().filter(|_| !cx.settings.reduced_motion) {
            match (event, &mut self.camera) {
                (Event::Cleared(..), _) => self.sky.release(&mut cx.cosmetic_rng),
                (Event::Locked(_, clear), Some(smooth))
                    if clear.rows == 4 || clear.spin.is_some() =>
                {
                    let mut camera = smooth.get();
                    camera.shake(2.0 + clear.rows as f32);
                    smooth.teleport(camera);
                }
                _ => {}
            }
        }
    }

    pub fn update(&mut self, cx: &Context, round: &Round, demo: bool) {
        self.sky.update(cx, round.tally.level());
        self.effects.update(cx);
        let aside = demo && cx.view().size().x >= WIDE;
        let target = vec2(if aside { -190.0 } else { 0.0 }, -HEADROOM);
        let smooth = self.camera.get_or_insert(Smooth::new(Camera::new(target)));
        let mut camera = smooth.get();
        camera.follow(target, if cx.settings.reduced_motion { 0.0 } else { 0.04 }, cx.dt);
        camera.update(cx.dt);
        smooth.set(cx, camera);
    }

    pub fn draw(&self, frame: &mut Frame, showing: &Showing) {
        let (view, round) = (frame.view(), showing.round);
        self.sky.draw(frame, self.glow);
        // The title's other pages have the sky to themselves.
        if showing.demo && showing.screen != Screen::Title {
            return;
        }
        let playing = showing.screen == Screen::Playing;
        let camera =
            self.camera.map_or(Camera::new(vec2(0.0, -HEADROOM)), |camera| camera.at(frame));
        frame.camera(&camera, |frame| {
            panels::draw(frame, showing);
            well::draw(frame, showing, &self.effects, self.glow);
            if playing || showing.demo {
                callouts::draw(frame, showing, &self.effects);
            }
            if playing && !showing.autoplay && round.tally.pieces < 3 && round.ticks > 0 {
                callouts::controls(frame);
            }
        });
        if !playing && (!showing.demo || view.size().x < WIDE) {
            frame.rect(view).color(NIGHT.alpha(0.55));
        }
        if showing.demo {
            let menu = title_menu(view);
            logo::draw(frame, vec2(menu.center().x, menu.min.y - 88.0), self.sky.clock(frame));
        }
    }
}

/// Bold text whose `origin` lies at `position`, with a shadow that lifts it off any sky.
fn caption(
    frame: &mut Frame,
    text: impl std::fmt::Display,
    at: (Vec2, Vec2),
    size: f32,
    color: Color,
) {
    let (position, origin) = at;
    let shadow = NIGHT.alpha(f32::from(color.a) / 320.0);
    for (offset, color) in [(vec2(0.0, 1.0 + size / 24.0), shadow), (Vec2::ZERO, color)] {
        frame
            .text(&text, position + offset)
            .font(Font::BOLD)
            .size(size)
            .origin(origin)
            .color(color);
    }
}
