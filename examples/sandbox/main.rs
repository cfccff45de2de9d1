//! Rigid bodies to drop, throw, stack and blow up.

#[cfg(test)]
mod tests;
mod yard;

use engine::prelude::*;
use physics::ContactEvent;
use yard::{BLAST_RADIUS, Kind, Piece, SIZE, Yard};

const KINDS: [(Key, Kind, &str); 4] = [
    (Key::Digit1, Kind::Box, "[1] Box"),
    (Key::Digit2, Kind::Ball, "[2] Ball"),
    (Key::Digit3, Kind::Pill, "[3] Pill"),
    (Key::Digit4, Kind::Rock, "[4] Rock"),
];
const HELP: &str = "Click to drop, drag to throw, right-click to blow up";
const NIGHT: Color = Color::hex(0x111729);
const DIM: Color = Color::hex(0x8b96b0);

#[derive(Clone)]
struct Sandbox {
    yard: Yard,
    /// What a click on thin air makes.
    kind: Kind,
    outlines: bool,
    sparks: Particles,
    knock: Sound,
    boom: Sound,
}

impl Game for Sandbox {
    fn load(cx: &mut Context) -> Result<Self> {
        let rumble = Synth::noise().envelope(0.0, 0.7, 0.0, 0.0).low_pass(3000.0).sweep(120.0, 0.5);
        Ok(Self {
            yard: Yard::new(&mut cx.rng),
            kind: Kind::Box,
            outlines: false,
            sparks: Particles::new().speed(100.0..900.0).drag(4.0).end_color(Color::RED),
            knock: cx.add(Synth::triangle(260.0).slide(150.0, 0.05).envelope(0.0, 0.07, 0.0, 0.0)),
            boom: cx.add(rumble.layer(Synth::sine(110.0).slide(35.0, 0.25))),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(&(_, kind, _)) = KINDS.iter().find(|(key, ..)| cx.input.pressed(*key)) {
            self.kind = kind;
        }
        self.outlines ^= cx.input.pressed(Key::O);
        self.play(cx);
        self.sparks.tick(cx);

        // One knock a tick, for the hardest new contact.
        let mut hardest: f32 = 0.0;
        for event in self.yard.world.events() {
            if let ContactEvent::Began(contact) = event {
                hardest = hardest.max(contact.speed);
            }
        }
        let volume = hardest / 900.0;
        if volume > 0.1 {
            let pitch = cx.cosmetic_rng.range(0.8..1.3);
            cx.audio.play(self.knock).volume(volume.min(1.0)).pitch(pitch);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), NIGHT, Color::hex(0x27345a));
        if self.outlines {
            self.yard.world.debug_draw(|a, b, rgb| _ = frame.line(a, b).color(Color::hex(rgb)));
        } else {
            for piece in &self.yard.pieces {
                self.draw_piece(frame, piece);
            }
        }
        frame.additive(|frame| self.sparks.draw(frame));

        for (i, (_, kind, label)) in KINDS.into_iter().enumerate() {
            let color = if kind == self.kind { Color::GOLD } else { DIM };
            frame
                .prompt(label, vec2(20.0 + 96.0 * i as f32, 30.0))
                .origin(vec2(0.0, 0.5))
                .color(color);
        }
        let keys = "[S] Stack    [O] Outlines    [R] Reset";
        frame.prompt(keys, vec2(SIZE.x - 20.0, 30.0)).origin(vec2(1.0, 0.5)).color(DIM);
        frame.text(HELP, vec2(SIZE.x / 2.0, SIZE.y - 20.0)).centered().size(18.0);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.yard.world.portable_checksum());
    }

    fn summary(&self, summary: &mut Summary) {
        let asleep = self.yard.loose().filter(|piece| self.yard.world.is_asleep(piece.id));
        summary.add("bodies", self.yard.loose().count()).add("asleep", asleep.count());
    }
}

impl Sandbox {
    fn play(&mut self, cx: &mut Context) {
        let pointer = Yard::confine(cx.input.pointer());
        if cx.input.pressed(Key::R) {
            self.yard = Yard::new(&mut cx.rng);
        }
        if cx.input.pressed(Key::S) {
            self.yard.stack(pointer, 5);
        }
        if cx.input.pressed(Key::MouseRight) {
            self.yard.explode(pointer);
            self.sparks.burst(pointer, BLAST_RADIUS as usize).color(Color::GOLD);
            cx.audio.play(self.boom);
        }
        if cx.input.pressed(Key::MouseLeft) {
            self.yard.grab(pointer, self.kind, &mut cx.rng);
        }
        let hand = if cx.input.held(Key::MouseLeft) { Some(pointer) } else { None };
        self.yard.step(hand, cx.dt);
    }

    fn draw_piece(&self, frame: &mut Frame, piece: &Piece) {
        let Some(now) = self.yard.world.scene().get(piece.id) else { return };
        let color = match piece.hue {
            Some(_) if self.yard.held == Some(piece.id) => Color::WHITE,
            Some(hue) => Color::hsv(hue, 0.62, 0.98),
            None => Color::hex(0x4a5880),
        };
        let rim = color.mix(NIGHT, 0.45);
        let radius = now.shape.radius();
        // A shape is points grown by a radius: one makes a circle, two a capsule, more a polygon.
        frame.transform(piece.between_ticks(now, frame.fraction()), |frame| {
            match *now.shape.points() {
                [center] => {
                    frame.circle(center, radius).color(rim);
                    frame.circle(center, radius - 2.0).color(color);
                    frame.circle(center + vec2(radius / 2.0, 0.0), radius / 5.0).color(rim);
                }
                [a, b] => {
                    frame.line(a, b).width(2.0 * radius).cap(Cap::Round).color(rim);
                    frame.line(a, b).width(2.0 * radius - 4.0).cap(Cap::Round).color(color);
                }
                ref corners => {
                    frame.polygon(corners).color(color);
                    frame.polygon(corners).outline(1.5).color(rim);
                }
            }
        });
    }
}

fn config() -> Config {
    Config::new("Sandbox").size(SIZE.x, SIZE.y).version("0.2.0").snapshots::<Sandbox>()
}

fn main() -> ExitCode {
    engine::run::<Sandbox>(config())
}
