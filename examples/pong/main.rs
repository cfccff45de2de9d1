//! Pong against the computer, as the tutorial builds it.

mod look;
mod rules;
mod sound;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use look::Look;
use netplay::{Online, Rules};
use rules::Court;
use sound::Sounds;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Screen {
    Title,
    Settings,
    Playing,
    Paused,
    Over,
}

#[derive(Clone)]
struct Pong {
    screen: Screen,
    menu: Menu,
    court: Court,
    look: Look,
    sounds: Sounds,
    best_rally: u32,
    online: Online<Court>,
}

impl Pong {
    fn play(&mut self, cx: &mut Context) {
        let push = [cx.input.value("move"), self.court.robot(1)];
        let events = self.court.step(push, &mut cx.rng, cx.dt);
        self.look.update(cx, &self.court, &events);
        self.sounds.play(cx, &events);
        if self.court.rally > self.best_rally {
            self.best_rally = self.court.rally;
            cx.saves.set("best_rally", self.best_rally);
        }
        if self.court.winner().is_some() {
            self.screen = Screen::Over;
        } else if cx.input.pressed("pause") || cx.input.interrupted() {
            self.screen = Screen::Paused;
        }
    }

    fn show_menu(&mut self, cx: &mut Context) {
        self.menu.update(cx, self.screen, |ui| match self.screen {
            Screen::Title | Screen::Over => {
                ui.heading(match self.court.winner() {
                    None => "Pong",
                    Some(0) => "You win",
                    Some(_) => "You lose",
                });
                ui.label(format_args!("First to {} points", rules::WINNING_SCORE));
                ui.value("Longest rally", self.best_rally);
                if ui.button("Play") {
                    self.court = Court::new(&mut ui.cx.rng);
                    self.screen = Screen::Playing;
                }
                self.online.button(ui);
                if ui.button("Settings") {
                    self.screen = Screen::Settings;
                }
                if ui.button("Quit") {
                    ui.cx.quit();
                }
            }
            Screen::Settings => {
                ui.heading("Settings");
                ui.settings();
                ui.bindings(&[("Up", "up"), ("Down", "down")]);
                if ui.back() {
                    self.screen = Screen::Title;
                }
            }
            Screen::Paused => {
                ui.heading("Paused");
                if ui.button("Resume") || ui.back() {
                    self.screen = Screen::Playing;
                }
                if ui.button("Give up") {
                    self.screen = Screen::Title;
                }
            }
            Screen::Playing => {}
        });
    }
}

impl Game for Pong {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("up", &[Key::Up, Key::W, Key::StickUp, Key::PadUp]);
        cx.bind("down", &[Key::Down, Key::S, Key::StickDown, Key::PadDown]);
        cx.bind("pause", &[Key::Escape, Key::PadStart]);
        cx.bind_axis("move", "up", "down");
        Ok(Self {
            screen: Screen::Title,
            menu: Menu::default(),
            court: Court::new(&mut cx.rng),
            look: Look::load(cx)?,
            sounds: Sounds::load(cx)?,
            best_rally: cx.saves.get("best_rally").unwrap_or(0),
            online: Online::new(cx)?,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if self.online.is_open() {
            let events = self.online.update(cx, cx.input.value("move"));
            let court = self.online.state().unwrap_or(&self.court);
            self.look.update(cx, court, &events);
            self.sounds.play(cx, &events);
        } else if self.screen == Screen::Playing {
            self.play(cx);
        } else {
            // With no events, the last sparks and the shake die away behind the menu.
            self.look.update(cx, &self.court, &[]);
            self.show_menu(cx);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.look.draw(frame, self.online.state().unwrap_or(&self.court));
        if self.screen == Screen::Playing && self.court.score == [0, 0] && self.court.rally == 0 {
            frame.prompt("[up] [down] Move   [pause] Pause", vec2(250.0, 480.0)).centered();
        }
        self.menu.draw(frame);
        self.online.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.screen as u8)).add(&self.court).add(&self.online);
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("you", self.court.score[0]).add("robot", self.court.score[1]);
        self.online.summary(summary);
    }
}

fn config() -> Config {
    netplay::configure(Config::new("Pong"))
        .version(env!("CARGO_PKG_VERSION"))
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/template/assets"))
        .snapshots::<Pong>()
}

fn main() -> ExitCode {
    engine::run::<Pong>(config())
}
