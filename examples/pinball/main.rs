//! Pinball: swept balls that take the speed of turning flippers.

mod look;
mod table;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use table::{Controls, Kind, Table};

#[derive(Clone)]
struct Pinball {
    table: Table,
    best: u32,
    autoplay: bool,
    /// The latest news, and the tick at which it goes.
    news: (&'static str, u64),
    sparks: Particles,
    clack: Sound,
    ding: Sound,
    fanfare: Sound,
}

impl Game for Pinball {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("left", &[Key::Left, Key::A, Key::PadLeft]);
        cx.bind("right", &[Key::Right, Key::D, Key::PadB]);
        cx.bind("launch", &[Key::Space, Key::Down, Key::PadA]);
        let bell = Synth::triangle(660.0).volume(0.5).envelope(0.0, 0.18, 0.0, 0.0);
        let horn = Synth::square(440.0).volume(0.15).envelope(0.0, 0.15, 0.3, 0.1);
        Ok(Self {
            table: Table::new(),
            best: cx.saves.get("best").unwrap_or(0),
            autoplay: cx.flag("autoplay"),
            news: ("", 0),
            sparks: Particles::new().speed(60.0..280.0).life(0.2..0.5).drag(4.0),
            clack: cx
                .add(Synth::noise().volume(0.3).envelope(0.0, 0.05, 0.0, 0.0).low_pass(1400.0)),
            ding: cx.add(bell),
            fanfare: cx.add(Song::new(200.0, 4).track(horn, "C5 E5 G5 C6:3")?),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        self.play(cx);
        for (_, hit) in self.table.hits.iter().filter(|(_, hit)| !hit.overlapping) {
            let kind = self.table.parts[hit.tag as usize].kind;
            let pitch = match kind {
                Kind::Sling => 0.5,
                Kind::Bumper => 1.0,
                Kind::Target => 1.5,
                Kind::Lane => 2.0,
                Kind::Wall | Kind::Gate | Kind::Flipper => continue,
            };
            cx.audio.play(self.ding).pitch(pitch);
            self.sparks.burst(hit.point, 14).color(look::color(kind));
        }
        if cx.input.pressed("left") || cx.input.pressed("right") || cx.input.released("launch") {
            cx.audio.play(self.clack);
        }
        if let Some(news) = self.table.news {
            self.news = (news, cx.ticks() + 150);
            cx.audio.play(self.fanfare).pitch(if news.ends_with('!') { 1.0 } else { 0.5 });
        } else if cx.ticks() > self.news.1 && self.table.balls_left > 0 {
            self.news.0 = "";
        }
        self.sparks.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        look::draw_backglass(frame, &self.table, self.best, self.news.0);
        frame.transform(Affine2::from_translation(vec2(24.0, 16.0)), |frame| {
            look::draw_table(frame, &self.table);
            frame.additive(|frame| self.sparks.draw(frame));
        });
    }

    fn checksum(&self, sum: &mut Checksum) {
        for ball in &self.table.balls {
            sum.add(&(ball.position, ball.velocity));
        }
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("score", self.table.score).add("balls", self.table.balls_left);
    }
}

impl Pinball {
    fn play(&mut self, cx: &mut Context) {
        if self.table.balls_left == 0 {
            if self.table.score > self.best && !self.autoplay {
                self.best = self.table.score;
                cx.saves.set("best", self.best);
            }
            if cx.input.pressed("launch") || self.autoplay {
                self.table = Table::new();
                self.news.0 = "";
            }
        }
        let flippers = [cx.input.held("left"), cx.input.held("right")];
        let mut controls = Controls { flippers, plunger: cx.input.held("launch") };
        if self.autoplay {
            controls = self.table.bot(&mut cx.rng);
        }
        self.table.update(controls, &mut cx.rng, cx.dt);
    }
}

fn config() -> Config {
    Config::new("Pinball")
        .size(730.0, 730.0)
        .flag("autoplay", "Let a bot play")
        .snapshots::<Pinball>()
}

fn main() -> ExitCode {
    engine::run::<Pinball>(config())
}
