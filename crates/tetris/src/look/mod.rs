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
use engine::{Transition, prelude::*};
use sky::Sky;

const PAPER: Color = Color::hex(0xfff4e0);
const AMBER: Color = Color::hex(0xffc46b);
const NIGHT: Color = Color::hex(0x120f26);
const DANGER: Color = Color::hex(0xff5a6a);

const MENU_WIDTH: f32 = 350.0;
/// Where the camera looks in play: above the well's middle, to leave room for a piece over it.
const CENTER: Vec2 = vec2(0.0, -14.0);

/// The layers beneath the tiles and the text. Each is one draw call, with a shader for only the kinds
/// of thing that it holds, so keeping the large plain areas apart spares a software driver much work.
mod layer {
    pub const LAND: i32 = -3;
    pub const LIGHTS: i32 = -2;
    pub const PANELS: i32 = -1;
}

/// What a frame shows.
pub struct Showing<'a> {
    pub round: &'a Round,
    pub screen: Screen,
    /// Whether to show the player the controls.
    pub teach: bool,
    pub ghost: bool,
    /// The top of the round's table.
    pub best: Option<i64>,
    /// What is left of the countdown, from 3 to 0.
    pub count: f32,
    /// How much of the hold that restarts the round is done, from 0 to 1.
    pub restart: f32,
    /// Whether the results wait for the keys to rest.
    pub waiting: bool,
}

/// All that moves only for looks.
#[derive(Clone)]
pub struct Look {
    sky: Sky,
    effects: Effects,
    camera: Option<Smooth<Camera>>,
    /// A soft white spot, for whatever shines.
    glow: Texture,
}

/// A fade from the night between the title and a round. It holds whether the title is showing.
pub fn transition(title: bool) -> Transition<bool> {
    Transition::new(title).color(NIGHT)
}

pub fn theme() -> Theme {
    let mut theme = Theme::default();
    (theme.size, theme.width) = (22.0, 21.0);
    (theme.text, theme.accent, theme.panel) = (PAPER, AMBER, NIGHT.alpha(0.97));
    theme
}

/// The width that the title's menu and its well share, side by side.
fn title_width(view: Rect) -> f32 {
    (view.size().x - 32.0).min(690.0)
}

/// Where the title's menu goes, under the logo.
pub fn title_menu(view: Rect) -> Rect {
    Rect::at(view.center() - vec2(title_width(view) / 2.0, 108.0), vec2(MENU_WIDTH, 400.0))
}

/// Puts the well to the right of the title's menu, smaller if the view is narrow.
fn title_camera(view: Rect) -> Camera {
    let (width, well) = (title_width(view), well::WELL.size().x + 12.0);
    let zoom = ((width - MENU_WIDTH - 16.0) / well).min(1.0);
    let mut camera = Camera::new(CENTER.with_x((well - width / zoom) / 2.0));
    camera.zoom = zoom;
    camera
}

impl Look {
    pub fn new(cx: &mut Context) -> Self {
        let glow = cx.add(Image::glow());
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
                (Event::Locked(_, clear), Some(camera))
                    if clear.rows == 4 || clear.spin.is_some() =>
                {
                    camera.shake(cx, 2.0 + clear.rows as f32);
                }
                _ => {}
            }
        }
    }

    pub fn update(&mut self, cx: &Context, round: &Round, demo: bool) {
        self.sky.update(cx, round.tally.level());
        self.effects.update(cx);
        let target = if demo { title_camera(cx.view()) } else { Camera::new(CENTER) };
        let half_life = if cx.settings.reduced_motion { 0.0 } else { 0.04 };
        let camera = self.camera.get_or_insert(Smooth::new(target));
        camera.edit(cx, |camera| {
            camera.zoom = target.zoom;
            camera.follow(target.center, half_life, cx.dt);
        });
        camera.update(cx);
    }

    pub fn draw(&self, frame: &mut Frame, showing: &Showing) {
        self.sky.draw(frame, self.glow);
        let view = frame.view();
        match showing.screen {
            Screen::Title => {
                self.stage(frame, showing);
                let menu = title_menu(view);
                logo::draw(frame, vec2(menu.center().x, menu.min.y - 92.0), self.sky.clock(frame));
            }
            Screen::Playing => self.stage(frame, showing),
            Screen::Paused => {
                self.stage(frame, showing);
                frame.rect(view).color(NIGHT.alpha(0.55));
            }
            // The larger menus have the sky to themselves.
            _ => {}
        }
    }

    fn stage(&self, frame: &mut Frame, showing: &Showing) {
        let camera = self.camera.map_or(Camera::new(CENTER), |camera| camera.at(frame));
        frame.camera(&camera, |frame| {
            if showing.screen != Screen::Title {
                panels::draw(frame, showing);
            }
            well::draw(frame, showing, &self.effects, self.glow);
            if showing.screen == Screen::Playing {
                callouts::draw(frame, showing, &self.effects);
                callouts::requests(frame, showing);
            }
        });
    }
}

/// The dark ground of the well or a panel, with a rim of a width and a colour.
fn ground(frame: &mut Frame, rect: Rect, opacity: f32, (width, rim): (f32, Color)) {
    frame.layer(layer::PANELS, |frame| {
        frame.rect(rect).rounded(10.0).color(NIGHT.alpha(opacity));
        frame.rect(rect).rounded(10.0).outline(width).color(rim);
    });
}

/// Bold text, with a shadow that lifts it off any sky.
fn caption(frame: &mut Frame, text: impl std::fmt::Display, center: Vec2, size: f32, color: Color) {
    let shadow = NIGHT.alpha(f32::from(color.a) / 320.0);
    let text = frame.text(text, center).font(Font::BOLD).size(size).centered().color(color);
    text.shadow(vec2(0.0, 1.0 + size / 24.0), shadow);
}
