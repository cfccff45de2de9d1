//! Billiards against the computer: swept balls that meet each other.

mod look;
mod robot;
mod table;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use robot::Robot;
use table::{Suit, TOP_SPEED, Table};

const CENTER: Vec2 = vec2(480.0, 306.0);
/// The robot's hand is off by up to this many radians.
const TREMOR: f32 = 0.012;

#[derive(Clone)]
struct Billiards {
    table: Table,
    /// Of unit length.
    aim: Vec2,
    /// How far the cue is drawn back, from 0 to 1.
    power: f32,
    robot: Option<Robot>,
    /// Whether the computer plays each side.
    robots: [bool; 2],
    click: Sound,
    thud: Sound,
}

impl Game for Billiards {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("shoot", &[Key::MouseLeft, Key::Space, Key::PadA]);
        Ok(Self {
            table: Table::new(),
            aim: Vec2::X,
            power: 0.0,
            robot: None,
            robots: [cx.flag("autoplay"), !cx.flag("friend")],
            click: cx.add(Synth::sine(2100.0).slide(1500.0, 0.02).envelope(0.0, 0.03, 0.0, 0.0)),
            thud: cx.add(Synth::sine(150.0).slide(70.0, 0.08).envelope(0.0, 0.12, 0.0, 0.0)),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        self.play(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x1b2230), Color::hex(0x0d1018));
        let table = &self.table;
        frame.transform(Affine2::from_translation(CENTER), |frame| {
            look::draw_table(frame, table);
            if table.potted.is_none() && table.winner.is_none() {
                look::draw_cue(frame, table, self.aim, self.power);
            }
        });
        for (player, x, step) in [(0, 72.0, 26.0), (1, 888.0, -26.0)] {
            let left = table.left(player);
            let suit = if left == 0 { Suit::Black } else { Suit::Player(player) };
            for i in 0..left.max(1) {
                look::draw_ball(frame, vec2(x + step * i as f32, 38.0), suit);
            }
        }
        let player = table.winner.unwrap_or(table.turn);
        let news = format!(
            "{} {}",
            ["Red", "Yellow"][player],
            if table.winner.is_some() { "wins" } else { "to play" }
        );
        frame
            .text(news, vec2(480.0, 28.0))
            .centered()
            .size(26.0)
            .font(Font::BOLD)
            .color(look::color(Suit::Player(player)));
        let dim = Color::hex(0x8b96b0);
        frame.text(table.verdict, vec2(480.0, 56.0)).centered().size(16.0).color(dim);
        let help = match table.winner {
            Some(_) => "[shoot] Play again",
            None => {
                "Pot your colour, then the black.   Point or steer to aim.   [shoot] Hold and let go"
            }
        };
        frame.prompt(help, vec2(480.0, 572.0)).centered().size(17.0).color(dim);
    }

    fn checksum(&self, sum: &mut Checksum) {
        for ball in &self.table.balls {
            sum.add(&ball.position);
        }
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("red", self.table.left(0)).add("yellow", self.table.left(1));
    }
}

impl Billiards {
    fn play(&mut self, cx: &mut Context) {
        if self.table.winner.is_some() {
            if cx.input.released("shoot") {
                self.table = Table::new();
            }
        } else if self.table.potted.is_none() && self.robots[self.table.turn] {
            self.robot_plays(cx);
        } else if self.table.potted.is_none() {
            self.person_plays(cx);
        }
        let noise = self.table.update(cx.dt);
        if noise.click > 10.0 {
            cx.audio.play(self.click).volume((noise.click / 700.0).min(1.0));
        }
        if noise.pocket.is_some() {
            cx.audio.play(self.thud).pitch(0.7);
        } else if noise.cushion {
            cx.audio.play(self.thud).volume(0.25);
        }
    }

    fn person_plays(&mut self, cx: &mut Context) {
        if cx.input.motion() != Vec2::ZERO || cx.input.pressed(Key::MouseLeft) {
            let towards = cx.input.pointer() - CENTER - self.table.balls[0].position;
            self.aim = towards.normalize_or(self.aim);
        }
        // Left and right turn the cue quickly, and up and down finely.
        let turn = cx.input.direction().dot(vec2(1.2, 0.1)) * cx.dt;
        self.aim = Vec2::from_angle(turn).rotate(self.aim).normalize();
        if cx.input.held("shoot") {
            self.power = (self.power + 0.8 * cx.dt).min(1.0);
        } else if self.power > 0.0 {
            self.shoot(cx, self.aim * (self.power * TOP_SPEED));
        }
    }

    fn robot_plays(&mut self, cx: &mut Context) {
        let robot = self.robot.get_or_insert_with(|| Robot::new(&self.table));
        let thinking = robot.think(&self.table, cx.dt);
        let shot = robot.best.0;
        self.aim = self.aim.rotate_towards(shot, 6.0 * cx.dt).normalize();
        if !thinking {
            self.power += 0.8 * cx.dt;
        }
        if self.power * TOP_SPEED >= shot.length() {
            self.robot = None;
            let tremor = Vec2::from_angle(cx.rng.range(-TREMOR..TREMOR));
            self.shoot(cx, tremor.rotate(shot));
        }
    }

    fn shoot(&mut self, cx: &mut Context, velocity: Vec2) {
        cx.audio.play(self.click).pitch(0.5).volume(self.power.max(0.3));
        self.table.shoot(velocity);
        self.power = 0.0;
    }
}

fn config() -> Config {
    Config::new("Billiards")
        .size(960.0, 600.0)
        .flag("friend", "Play against another person")
        .flag("autoplay", "Let the computer play red")
        .snapshots::<Billiards>()
}

fn main() -> ExitCode {
    engine::run::<Billiards>(config())
}
