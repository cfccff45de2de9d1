//! What the game looks like: enamel pieces on a cloth table with a brass rail.
//!
//! Start at `Look::draw_table`. The `table` is a 3D scene, and `glow` and `effects` are drawn over it
//! in 2D. Nothing here changes the game.

mod debris;
mod editor;
mod effects;
mod glow;
mod hud;
mod icons;
mod layout;
mod legend;
mod logo;
mod table;

pub use editor::editor_panels;
pub use hud::{banner, ending, hud};
pub use layout::{Layout, Viewport, map_picture, to_field, to_picture};
pub use legend::{ADVICE, LEGEND_ROW, legend, power_name};

use crate::editor::{Editor, EditorLayout};
use crate::game::Screen;
use crate::rules::{Piece, Run, SECOND};
use effects::Effects;
use engine::{Blend, Clock, Transition, Wipe, prelude::*};
use table::Models;

const NIGHT: Color = Color::hex(0x0b0e1a);
const PANEL: Color = Color::hex(0x151a2e);
const IVORY: Color = Color::hex(0xf6f0e0);
const MUTED: Color = Color::hex(0x9aa3c0);
const BRASS: Color = Color::hex(0xf0c060);
const FIRE: Color = Color::hex(0xff9a2e);
const ICE: Color = Color::hex(0x9fe4ff);

/// The look of the menus.
pub fn theme() -> Theme {
    let mut theme = Theme::default();
    theme.text = IVORY;
    theme.accent = BRASS;
    theme.panel = PANEL;
    theme
}

/// An iris that opens between the title and a game. It holds whether the title's game is showing.
pub fn transition(demo: bool) -> Transition<bool> {
    Transition::new(demo).wipe(Wipe::Iris).color(NIGHT).seconds(0.45)
}

/// Darkens all that is drawn so far, to put a menu in front of it.
pub fn dim(frame: &mut Frame) {
    frame.rect(frame.view()).color(NIGHT.alpha(0.6));
}

/// A game at the instant that a frame shows, which is a little before its last tick.
#[derive(Clone, Copy)]
struct Moment<'a> {
    run: &'a Run,
    /// How much before, in ticks.
    lag: f32,
    /// Whether the player has asked for reduced motion.
    reduced_motion: bool,
}

impl Moment<'_> {
    /// Seconds since the level began. Unlike the frame's time, it stops in a pause.
    fn seconds(self) -> f32 {
        (self.run.ticks as f32 - self.lag) / SECOND as f32
    }

    /// From -1 to 1 and back, so many times a second, for what throbs or sways.
    fn wave(self, rate: f32, offset: f32) -> f32 {
        if self.reduced_motion {
            0.0
        } else {
            math::sin(self.seconds() * rate * std::f32::consts::TAU + offset)
        }
    }

    /// 1 when a piece has just been struck, and 0 once that has faded.
    fn flash(self, piece: &Piece) -> f32 {
        /// Ticks for which it stays lit.
        const FLASH: f32 = 9.0;
        let since = piece.struck.map_or(FLASH, |then| (self.run.ticks - then) as f32);
        if self.reduced_motion { 0.0 } else { (1.0 - since / FLASH).max(0.0) }
    }

    fn paddle_x(self) -> f32 {
        self.run.paddle.x.blend(self.run.paddle.before, self.lag)
    }
}

/// All that is only for show. None of it is in the checksum.
#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Look {
    models: Models,
    bloom: Effect,
    effects: Effects,
    /// 1 when the table has made way for the title, and 0 in play.
    aside: Tween<f32>,
    /// Runs only while the game plays.
    clock: Clock,
    reduced_motion: bool,
}

impl Look {
    pub fn load(cx: &mut Context, title: bool) -> Result<Self> {
        Ok(Self {
            models: Models::load(cx)?,
            bloom: cx.add(Shader::bloom()),
            effects: Effects::new(cx),
            aside: Tween::new(f32::from(title)),
            clock: Clock::default(),
            reduced_motion: cx.settings.reduced_motion,
        })
    }

    /// Clears the table for a new game.
    pub fn clear(&mut self) {
        self.effects.clear();
    }

    /// Slides the table aside while the title shows, and back. Call it in every tick.
    pub fn make_way(&mut self, cx: &Context, title: bool) {
        self.reduced_motion = cx.settings.reduced_motion;
        if !self.aside.running() && self.aside.get() != f32::from(title) {
            self.aside.go(
                f32::from(title),
                if self.reduced_motion { 0.0 } else { 0.3 },
                Ease::InOut,
            );
        }
        self.aside.tick(cx);
    }

    /// Follows a tick of the game.
    pub fn update(&mut self, cx: &mut Context, run: &Run) {
        self.clock.tick(cx);
        self.effects.update(cx, run);
    }

    /// Draws the table and all that is on it.
    pub fn draw(&self, frame: &mut Frame, layout: &Layout, run: &Run) {
        let camera = layout.frame_table(self.effects.shaker.at(frame), self.aside.at(frame));
        self.draw_table(frame, &camera, run);
    }

    /// Draws the editor's table, which `run` has laid, as it is behind `screen`.
    pub fn draw_editor(
        &self,
        frame: &mut Frame,
        layout: &EditorLayout,
        editor: &Editor,
        run: &Run,
        screen: Screen,
    ) {
        let camera = layout.camera(editor.zoom, editor.pan);
        self.draw_table(frame, &camera, run);
        frame.camera(&camera, |frame| editor::marks(frame, editor, screen));
    }

    fn draw_table(&self, frame: &mut Frame, camera: &Camera, run: &Run) {
        let moment = self.moment(frame, run);
        let high_quality = frame.quality() == Quality::High;
        frame.clear(NIGHT);
        frame.camera(camera, |frame| {
            frame.scene(layout::PICTURE, &layout::table_camera(), |scene| {
                self.models.draw(scene, moment, high_quality);
                self.effects.draw_solid(scene, moment, self.models.shard, high_quality);
            });
            glow::draw(frame, moment, self.effects.halo);
            self.effects.draw(frame, moment);
        });
        if high_quality {
            frame.set(self.bloom, "threshold", 0.8);
            frame.set(self.bloom, "strength", 0.35);
            frame.post(self.bloom);
        }
    }

    /// Draws the game's name over the table.
    pub fn title(&self, frame: &mut Frame, layout: &Layout, run: &Run) {
        if layout.title_covers_table {
            dim(frame);
        }
        logo::draw(frame, layout.logo, self.moment(frame, run));
    }

    fn moment<'a>(&self, frame: &Frame, run: &'a Run) -> Moment<'a> {
        Moment { run, lag: self.clock.lag(frame), reduced_motion: self.reduced_motion }
    }
}
