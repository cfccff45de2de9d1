//! What the player sees. The well and its panels are drawn in world units about the well's middle,
//! through a camera; the sky fills whatever view there is.
//!
//! Start at [`Look::draw`]. Nothing here changes the game: it reads a [`Showing`], and its own
//! motion comes from the events that the rules report.

mod callouts;
mod effects;
mod layout;
mod logo;
mod panels;
mod sky;
mod tiles;
pub mod versus;
mod well;

pub use layout::{Targets, Viewport};

use crate::Screen;
use crate::rules::{Event, MatchEvent, Round};
use callouts::ControlsOf;
use effects::Effects;
use engine::{Transition, prelude::*};
use sky::Sky;
use versus::{Arena, MatchShowing};
use well::WellShowing;

const PAPER: Color = Color::hex(0xfff4e0);
const AMBER: Color = Color::hex(0xffc46b);
const NIGHT: Color = Color::hex(0x120f26);
const DANGER: Color = Color::hex(0xff5a6a);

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
    pub viewport: Viewport,
    /// Whether to show the player the controls.
    pub help: bool,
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
    arena: Arena,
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
    theme.size = 22.0;
    theme.width = 21.0;
    theme.text = PAPER;
    theme.accent = AMBER;
    theme.panel = NIGHT.alpha(0.97);
    theme
}

/// The camera that puts the well in its place, on the title or in a round.
fn camera(viewport: Viewport, title: bool) -> Camera {
    match viewport.title().well {
        Some(well) if title => well.camera(viewport.view),
        _ => viewport.round().well.camera(viewport.view),
    }
}

impl Look {
    pub fn new(cx: &mut Context) -> Self {
        let glow = cx.add(Image::glow());
        Self {
            sky: Sky::new(),
            effects: Effects::default(),
            arena: Arena::default(),
            camera: None,
            glow,
        }
    }

    /// Forgets the round before.
    pub fn clear(&mut self) {
        self.effects = Effects::default();
        self.arena = Arena::default();
    }

    /// Lets the camera jump to its place in a view that has changed.
    pub fn refit(&mut self) {
        self.camera = None;
    }

    pub fn react_to_match(&mut self, cx: &mut Context, event: MatchEvent) {
        let reduced_motion = cx.settings.reduced_motion;
        self.arena.react(event, reduced_motion);
        if !reduced_motion && matches!(event, MatchEvent::Well(_, Event::Cleared(..))) {
            self.sky.release(&mut cx.cosmetic_rng);
        }
    }

    /// Reacts to what happened in the round's last tick.
    pub fn react(&mut self, cx: &mut Context, round: &Round) {
        for &event in &round.events {
            self.effects.react(event, cx.settings.reduced_motion);
            if cx.settings.reduced_motion {
                continue;
            }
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

    /// `level` chooses the sky.
    pub fn update(&mut self, cx: &Context, viewport: Viewport, level: u32, title: bool) {
        self.sky.update(cx, level);
        self.effects.update(cx);
        self.arena.update(cx);
        let target = camera(viewport, title);
        let half_life = if cx.settings.reduced_motion { 0.0 } else { 0.04 };
        let camera = self.camera.get_or_insert(Smooth::new(target));
        camera.edit(cx, |camera| {
            camera.zoom = target.zoom;
            camera.follow(target.center, half_life, cx.dt);
        });
        camera.tick(cx);
    }

    pub fn draw(&self, frame: &mut Frame, showing: &Showing) {
        self.sky.draw(frame, self.glow);
        let view = frame.view();
        match showing.screen {
            Screen::Title => {
                let layout = showing.viewport.title();
                let clock = self.sky.clock(frame);
                if layout.well.is_some() {
                    self.stage(frame, showing);
                }
                frame.transform(layout.logo.transform(), |frame| logo::draw(frame, clock));
            }
            Screen::Playing => {
                self.stage(frame, showing);
                if showing.viewport.finger.is_some() {
                    panels::pause_button(frame, showing.viewport.round().pause);
                }
            }
            Screen::Paused => {
                self.stage(frame, showing);
                frame.rect(view).color(NIGHT.alpha(0.55));
            }
            // The larger menus have the sky to themselves.
            _ => {}
        }
    }

    pub fn draw_match(&self, frame: &mut Frame, showing: &MatchShowing) {
        self.sky.draw(frame, self.glow);
        self.arena.draw(frame, showing, self.glow, self.sky.clock(frame));
        if !showing.in_front {
            frame.rect(frame.view()).color(NIGHT.alpha(0.55));
        }
    }

    /// Draws the well of one player, with what stands around it.
    fn stage(&self, frame: &mut Frame, showing: &Showing) {
        let round = showing.round;
        let camera = match self.camera {
            Some(camera) => camera.at(frame),
            None => camera(showing.viewport, showing.screen == Screen::Title),
        };
        let begun = showing.count == 0.0;
        let well = WellShowing {
            round,
            rim: AMBER.alpha(0.7),
            danger: round.field.height() > well::SAFE_HEIGHT && round.end.is_none(),
            ghost: showing.ghost && begun,
            help: if showing.help && begun { Some(ControlsOf::Anyone) } else { None },
        };
        frame.camera(&camera, |frame| {
            if showing.screen != Screen::Title {
                panels::draw(frame, showing);
            }
            well::draw(frame, &well, &self.effects, self.glow);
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
