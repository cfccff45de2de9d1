//! Homeward: a fox runs and jumps its way home. It shows sliding, a camera, a Tiled map and sprite
//! sheets. Edit `assets/platformer/level.tmx` in Tiled as you play, and each save shows at once.
//!
//! ```sh
//! cargo run --example platformer
//! cargo run --example platformer -- --level examples/platformer/tests/level-1.txt
//! ```

mod effects;
mod hero;
mod level;
mod scenery;
mod sprites;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod world;

use effects::Effects;
use engine::{Source, prelude::*};
use hero::Controls;
use level::Stage;
use std::path::PathBuf;
use view::View;
use world::{Phase, World};

/// Between getting home and being told how it went.
const CHEER_TICKS: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Page {
    Pause,
    Settings,
    Results,
}

#[derive(Clone)]
struct Platformer {
    level_file: Source,
    world: World,
    view: View,
    effects: Effects,
    menu: Menu,
    /// The menu's page, while it is open.
    page: Option<Page>,
}

impl Platformer {
    fn begin(&mut self, world: World) {
        self.world = world;
        self.page = None;
        self.view.cut(&self.world);
    }

    fn play(&mut self, cx: &mut Context) {
        // Player 0 has the keyboard, the touch screen and the first pad.
        let controls = Controls {
            run: cx.input.value(Player(0, "run")),
            jump: cx.input.held(Player(0, "jump")),
            jump_pressed: cx.input.pressed(Player(0, "jump")),
            down: cx.input.held(Player(0, "drop")),
        };
        self.world.update(controls, cx.dt);
        let ticks = self.world.ticks;
        if self.world.phase == Phase::Won(ticks) && best(cx).is_none_or(|best| ticks < best) {
            cx.saves.set("best", ticks);
        }
        self.view.update(&self.world, cx);
        self.effects.update(cx, &self.world);
    }

    fn browse(&mut self, page: Page, cx: &mut Context) {
        let world = &self.world;
        let mut again = false;
        self.page = self.menu.update(cx, page, |ui| {
            let mut next = Some(page);
            match page {
                Page::Settings => {
                    ui.heading("Settings");
                    ui.settings();
                    ui.bindings(&[
                        ("Left", "left"),
                        ("Right", "right"),
                        ("Jump", "jump"),
                        ("Drop", "drop"),
                    ]);
                    return if ui.back() { Some(Page::Pause) } else { next };
                }
                Page::Pause => {
                    ui.heading("Paused");
                    if ui.button("Resume") | ui.back() | ui.cx.input.pressed("pause") {
                        next = None;
                    }
                    ui.toggle("Show the colliders", &mut self.view.outlines);
                    if ui.button("Settings") {
                        next = Some(Page::Settings);
                    }
                }
                Page::Results => {
                    ui.heading("Home at last");
                    ui.value("Gems", format_args!("{} of {}", world.gems, world.all_gems()));
                    ui.value("Falls", world.falls);
                    ui.value("Time", view::clock(world.clock()));
                    ui.value("Best time", view::clock(best(ui.cx).unwrap_or(world.clock())));
                }
            }
            again = ui.button("Start again");
            if ui.button("Quit") {
                ui.cx.quit();
            }
            next
        });
        if again {
            self.begin(World::new(self.world.level.clone()));
        }
    }
}

/// The fewest ticks in which the player has got home.
fn best(cx: &Context) -> Option<u32> {
    cx.saves.get("best")
}

/// The level that was asked for, or a text level among the assets, or the game's own.
fn level_file(cx: &mut Context) -> Result<Source> {
    const TEXT: &str = "level.txt";
    if let Some(path) = cx.option::<PathBuf>("level")? {
        return Ok(path.into());
    }
    // Neither test is enough alone. An old replay holds the text but no listing of the folder, and
    // a file that is not valid text is listed but cannot be read.
    let has_text = cx.read(TEXT, |_| Ok(())).is_ok() || cx.list("")?.contains(&TEXT.into());
    Ok(if has_text { TEXT } else { "level.tmx" }.into())
}

impl Game for Platformer {
    fn load(cx: &mut Context) -> Result<Self> {
        use Key::*;
        cx.bind("left", &[Left, A, PadLeft, StickLeft]);
        cx.bind("right", &[Right, D, PadRight, StickRight]);
        cx.bind_axis("run", "left", "right");
        cx.bind("jump", &[Space, Up, W, PadA]);
        cx.bind("drop", &[Down, S, PadDown, StickDown]);
        cx.bind("pause", &[Escape, PadStart]);

        let level_file = level_file(cx)?;
        let stage: Stage = cx.load(&level_file)?;
        let world = World::new(stage.level);
        let view = View::new(cx, &world, stage.map)?;
        let effects = Effects::new(cx)?;
        Ok(Self { level_file, world, view, effects, menu: Menu::new(view::theme()), page: None })
    }

    fn update(&mut self, cx: &mut Context) {
        self.view.reload(cx);
        self.view.fit(&self.world, cx);
        if let Some(stage) = cx.reload::<Stage>(&self.level_file) {
            self.view.map = stage.map;
            self.begin(World::new(stage.level));
        }
        match (self.page, self.world.phase) {
            (Some(page), _) => self.browse(page, cx),
            (None, Phase::Won(at)) if self.world.ticks > at + CHEER_TICKS => {
                self.page = Some(Page::Results)
            }
            _ if cx.input.pressed("pause") || cx.input.interrupted() => {
                self.page = Some(Page::Pause)
            }
            _ => {}
        }
        // The world goes on behind the results.
        if matches!(self.page, None | Some(Page::Results)) {
            self.play(cx);
        }
        if self.page.is_none() {
            cx.input.touch_controls(|pad| {
                pad.stick().actions(["left", "right", "", "drop"]);
                pad.button("jump", "Jump");
                pad.pause("pause");
            });
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.view.draw(frame, &self.world, &self.effects);
        frame.touch_controls();
        self.menu.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.world, self.page.map(|page| page as u8)));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("gems", self.world.gems);
        summary.add("falls", self.world.falls);
        summary.add("home", matches!(self.world.phase, Phase::Won(_)));
    }
}

fn config() -> Config {
    Config::new("Homeward")
        .size(480.0, 256.0)
        .portrait(240.0, 400.0)
        .window(960, 540)
        .scale(Scale::IntegerExpand)
        .option("level", "FILE", "Play this Tiled map or text level")
        .snapshots::<Platformer>()
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer"))
}

fn main() -> ExitCode {
    engine::run::<Platformer>(config())
}
