//! Catch the falling stars. Three misses end the game.

// On Windows, a release build opens no console behind its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use engine::prelude::*;

const TRAY: Vec2 = vec2(130.0, 18.0);
const LIVES: u32 = 3;

#[derive(Clone)]
struct Stars {
    // A `Smooth` is set in each tick, and drawn between ticks on a fast display.
    tray: Smooth<Vec2>,
    star: Smooth<Vec2>,
    score: u32,
    best: u32,
    lives: u32,
    paused: bool,
    menu: Menu,
    sparks: Particles,
    picture: Texture,
    chime: Sound,
    thud: Sound,
}

/// Where the tray and the stars can be. The safe area is the view, less a phone's notch.
fn lane(cx: &Context) -> Rect {
    let area = cx.safe_area();
    Rect::centered(area.center(), (area.size() - vec2(140.0, 100.0)).max(Vec2::ONE))
}

fn new_star(cx: &mut Context) -> Smooth<Vec2> {
    let lane = lane(cx);
    Smooth::new(vec2(cx.rng.range(lane.min.x..lane.max.x), -30.0))
}

impl Stars {
    fn play(&mut self, cx: &mut Context) {
        // Keys and sticks push the tray. On a touch screen, it follows the finger.
        let lane = lane(cx);
        let reach = 800.0 * cx.dt;
        let x = self.tray.get().x;
        let step = match cx.input.touches().last() {
            Some(finger) => (finger.position.x - x).clamp(-reach, reach),
            None => cx.input.direction().x * reach,
        };
        let tray = vec2((x + step).clamp(lane.min.x, lane.max.x), lane.max.y);
        self.tray.set(cx, tray);

        // The speed follows the view's height, so that a star takes as long to fall on any screen.
        let speed = (0.48 + 0.026 * self.score.min(60) as f32) * cx.view().height();
        let mut star = self.star.get();
        // Turning a phone narrows the lane, and the star must stay in reach.
        star.x = star.x.clamp(lane.min.x, lane.max.x);
        star.y += speed * cx.dt;
        self.star.set(cx, star);

        // The tray counts as taller by one tick's fall, so that a fast star cannot skip it.
        let catcher = Rect::centered(tray, TRAY + Vec2::Y * speed * cx.dt);
        if catcher.grow(16.0).contains(star) {
            self.score += 1;
            self.sparks.burst(star, 40).color(Color::GOLD).aim(Vec2::NEG_Y, 2.5);
            cx.audio.play(self.chime);
            self.star = new_star(cx);
        } else if star.y > cx.view().max.y + 30.0 {
            self.lives -= 1;
            cx.audio.play(self.thud);
            self.star = new_star(cx);
        }
        if self.score > self.best {
            self.best = self.score;
            cx.saves.set("best", self.best);
        }
    }

    // A menu works by keys, pads, the mouse and touch alike.
    fn show_menu(&mut self, cx: &mut Context) {
        self.menu.update(cx, self.paused, |ui| {
            if self.paused {
                ui.heading("Paused");
                if ui.button("Resume") || ui.back() {
                    self.paused = false;
                }
            } else {
                ui.heading("Game over");
                if ui.button("Play again") {
                    self.score = 0;
                    self.lives = LIVES;
                }
            }
            if ui.button("Quit") {
                ui.cx.quit();
            }
        });
    }
}

impl Game for Stars {
    // Once, at the start.
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            tray: Smooth::new(lane(cx).center().with_y(lane(cx).max.y)),
            star: new_star(cx),
            score: 0,
            best: cx.saves.get("best").unwrap_or(0),
            lives: LIVES,
            paused: false,
            menu: Menu::default(),
            sparks: Particles::new().speed(100.0..380.0).gravity(vec2(0.0, 600.0)),
            picture: cx.load("star.png")?,
            chime: cx.load("chime.wav")?,
            thud: cx.add(Synth::triangle(180.0).slide(50.0, 0.2)),
        })
    }

    // Sixty times a second. Take all input, time and chance from `cx`, and replays will work.
    fn update(&mut self, cx: &mut Context) {
        if self.paused || self.lives == 0 {
            self.show_menu(cx);
        } else {
            self.play(cx);
            if self.lives > 0 && (cx.input.cancelled() || cx.input.interrupted()) {
                self.paused = true;
            }
            // A touch screen has no Esc, so it gets a button that does the same.
            cx.input.touch_controls(|pad| {
                pad.pause("back");
            });
        }
        self.sparks.tick(cx);
    }

    // Once a frame, from back to front.
    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x0b1030), Color::hex(0x4a2a6b));
        let turn = frame.time() * 2.0;
        frame.sprite(self.picture, self.star.at(frame)).centered().scale(0.6).rotate(turn);
        let tray = Rect::centered(self.tray.at(frame), TRAY);
        frame.rect(tray).rounded(9.0).color(Color::hex(0x6fe3ff));
        frame.additive(|frame| self.sparks.draw(frame));

        let area = frame.safe_area();
        frame.text(self.score, area.min + vec2(28.0, 12.0)).font(Font::BOLD).size(48.0);
        frame.text(format_args!("Best {}", self.best), area.min + vec2(28.0, 74.0));
        for life in 0..self.lives {
            let place = area.min + vec2(26.0 + 36.0 * life as f32, 110.0);
            frame.sprite(self.picture, place).scale(0.33);
        }
        if self.score == 0 && self.lives > 0 && !self.paused {
            let hint = if frame.input().using_touch() {
                "Slide a finger to catch the stars"
            } else {
                "[<][>] Catch the stars    [back] Pause"
            };
            frame.prompt(hint, area.center()).size(24.0).centered();
        }
        frame.touch_controls();
        self.menu.draw(frame);
    }

    // What a replay checks.
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.tray).add(&self.star).add(&self.score).add(&self.lives).add(&self.paused);
    }

    // What `--headless` prints at the end.
    fn summary(&self, summary: &mut Summary) {
        summary.add("score", self.score).add("lives", self.lives);
    }
}

// The name titles the window and names the folder of saved data: make it your own.
fn config() -> Config {
    Config::new("My Game")
        .size(960.0, 540.0)
        .portrait(540.0, 800.0)
        .scale(Scale::Expand)
        .version(env!("CARGO_PKG_VERSION"))
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/assets"))
        .icon(include_bytes!("../icon.png"))
        .snapshots::<Stars>()
}

fn main() -> ExitCode {
    engine::run::<Stars>(config())
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Harness;

    #[test]
    fn a_catch_scores_and_the_best_score_is_kept() -> Result<()> {
        let mut test = Harness::<Stars>::new(config(), &["--seed", "1"])?;
        let star = test.game.star.get().x;
        let key = if star < test.game.tray.get().x { Key::Left } else { Key::Right };
        test.press(key).until(60, |game| (game.tray.get().x - star).abs() < 20.0).release(key);
        test.until(180, |game| game.score == 1);
        assert_eq!(test.sounds(), [test.game.chime]);
        test.assert_replays().assert_rewinds().restart();
        assert_eq!((test.game.score, test.game.best), (0, 1));
        Ok(())
    }

    #[test]
    fn three_misses_end_the_game_and_enter_starts_another() -> Result<()> {
        let mut test = Harness::<Stars>::new(config(), &[])?;
        test.until(3600, |game| game.lives == 0).ticks(1).tap(Key::Enter);
        assert_eq!(test.game.lives, LIVES);
        Ok(())
    }

    #[test]
    fn a_finger_catches_pauses_and_quits() -> Result<()> {
        for (width, height) in [(390, 844), (844, 390)] {
            let mut test = Harness::<Stars>::new(config(), &[])?;
            let star = test.phone(width, height).ticks(1).game.star.get();
            test.touch(0, star.with_y(400.0)).until(180, |game| game.score == 1).lift(0);
            let pause = test.context().input.touch_control("back").unwrap();
            assert!(test.tap_at(pause.center()).ticks(1).game.paused);
            let (_, quit) = test.game.menu.rows().last().unwrap();
            assert!(test.tap_at(quit.center()).has_quit());
        }
        Ok(())
    }
}
