//! Catch the falling stars. Three misses end the game.

// On Windows, a release build opens no console behind its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use engine::prelude::*;

const SIZE: Vec2 = vec2(960.0, 540.0);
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
    sparks: Particles,
    picture: Texture,
    chime: Sound,
    thud: Sound,
}

fn new_star(rng: &mut Rng) -> Smooth<Vec2> {
    Smooth::new(vec2(rng.range(80.0..SIZE.x - 80.0), -30.0))
}

impl Stars {
    fn play(&mut self, cx: &mut Context) {
        let mut tray = self.tray.get();
        tray.x = (tray.x + cx.input.direction().x * 800.0 * cx.dt).clamp(70.0, SIZE.x - 70.0);
        self.tray.set(cx, tray);
        let speed = 260.0 + 14.0 * self.score.min(60) as f32;
        let star = self.star.get() + Vec2::Y * speed * cx.dt;
        self.star.set(cx, star);

        if Rect::centered(tray, TRAY).grow(20.0).contains(star) {
            self.score += 1;
            self.sparks.burst(star, 40).color(Color::GOLD).aim(Vec2::NEG_Y, 2.5);
            cx.audio.play(self.chime);
            self.star = new_star(&mut cx.rng);
        } else if star.y > SIZE.y + 30.0 {
            self.lives -= 1;
            cx.audio.play(self.thud);
            self.star = new_star(&mut cx.rng);
        }
        if self.score > self.best {
            self.best = self.score;
            cx.saves.set("best", self.best);
        }
    }
}

impl Game for Stars {
    // Once, at the start.
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            tray: Smooth::new(vec2(SIZE.x / 2.0, SIZE.y - 50.0)),
            star: new_star(&mut cx.rng),
            score: 0,
            best: cx.saves.get("best").unwrap_or(0),
            lives: LIVES,
            sparks: Particles::new().speed(100.0..380.0).gravity(vec2(0.0, 600.0)),
            picture: cx.load("star.png")?,
            chime: cx.add(Synth::sine(880.0).fm(3.5, 1.5).envelope(0.002, 0.5, 0.0, 0.0)),
            thud: cx.add(Synth::triangle(180.0).slide(50.0, 0.2)),
        })
    }

    // Sixty times a second. Take all input, time and chance from `cx`, and replays will work.
    fn update(&mut self, cx: &mut Context) {
        if self.lives > 0 {
            self.play(cx);
        } else if cx.input.confirmed() {
            (self.score, self.lives) = (0, LIVES);
        }
        self.sparks.update(cx);
        if cx.input.cancelled() {
            cx.quit();
        }
    }

    // Once a frame, from back to front.
    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x0b1030), Color::hex(0x4a2a6b));
        let turn = frame.time() * 2.0;
        frame.sprite(self.picture, self.star.at(frame)).centered().scale(0.6).rotate(turn);
        let tray = Rect::centered(self.tray.at(frame), TRAY);
        frame.rect(tray).rounded(9.0).color(Color::hex(0x6fe3ff));
        frame.additive(|frame| self.sparks.draw(frame));

        frame.text(self.score, vec2(28.0, 12.0)).font(Font::BOLD).size(48.0);
        frame.text(format_args!("Best {}", self.best), vec2(28.0, 74.0));
        for life in 0..self.lives {
            frame.sprite(self.picture, vec2(SIZE.x - 60.0 - 36.0 * life as f32, 26.0)).scale(0.33);
        }
        if self.lives == 0 {
            frame.text("Game over", SIZE / 2.0).font(Font::BOLD).size(64.0).centered();
            frame.prompt("[confirm] Again   [back] Quit", SIZE / 2.0 + vec2(0.0, 70.0)).centered();
        } else if self.score == 0 {
            frame.text("Catch the stars: arrows, A and D, or a stick", SIZE / 2.0).centered();
        }
    }

    // What a replay checks.
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.tray).add(&self.star).add(&self.score).add(&self.lives);
    }

    // What `--headless` prints at the end.
    fn summary(&self, summary: &mut Summary) {
        summary.add("score", self.score).add("lives", self.lives);
    }
}

// The name titles the window and names the folder of saved data: make it your own.
fn config() -> Config {
    Config::new("My Game")
        .size(SIZE.x, SIZE.y)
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
        let key = if star < SIZE.x / 2.0 { Key::Left } else { Key::Right };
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
        test.until(3600, |game| game.lives == 0).tap(Key::Enter);
        assert_eq!(test.game.lives, LIVES);
        Ok(())
    }
}
