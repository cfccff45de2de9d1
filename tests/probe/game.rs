//! A game for the whole-program tests. It prints what reaches `update`, and misbehaves on request.

use engine::prelude::*;
use std::cell::Cell;

const MARKER: Vec2 = vec2(1030.0, 520.0);

struct Probe {
    camera: Camera,
    effect: Option<Effect>,
    seen: (Vec2, bool, bool, Vec2),
    total: u64,
    lose_gpu: Cell<bool>,
}

impl Game for Probe {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("up", &[Key::W, Key::PadA]);
        let mut camera = Camera::new(vec2(1000.0, 500.0));
        camera.zoom = 2.0;
        let effect = cx.flag("effect").then(|| cx.load("fill.wgsl")).transpose()?;
        let total = cx.saves.get("total").unwrap_or(0);
        Ok(Self {
            camera,
            effect,
            seen: (Vec2::ZERO, false, false, Vec2::ZERO),
            total,
            lose_gpu: Cell::new(false),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if !cx.flag("quiet") {
            self.report(cx);
        }
        self.total += u64::from(cx.input.pressed("up")) + u64::from(cx.flag("count"));
        cx.saves.set("total", self.total);
        if std::env::var("PROBE_DRIFT") == Ok(cx.ticks().to_string()) {
            self.total += 1;
        }
        assert_ne!(cx.option("crash"), Ok(Some(cx.ticks())), "the probe was told to crash");
        if cx.flag("slow") {
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        match cx.input.any_pressed() {
            Some(Key::L) => cx.set_cursor(Cursor::Locked),
            Some(Key::G) => self.lose_gpu.set(true),
            Some(Key::Q | Key::PadBack) => cx.quit(),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(if self.lose_gpu.get() { Color::RED } else { Color::BLUE });
        if let Some(effect) = self.effect {
            frame.post(effect);
        }
        frame.camera(&self.camera, |frame| _ = frame.circle(MARKER, 3.0).color(Color::YELLOW));
    }

    fn render(&self, gpu: &mut engine::hatch::Gpu) {
        if self.lose_gpu.take() {
            gpu.device().destroy();
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.total);
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("total", self.total);
    }
}

impl Probe {
    fn report(&mut self, cx: &Context) {
        let input = &cx.input;
        for key in [Key::W, Key::E, Key::L, Key::PadA, Key::PadLeft] {
            if input.pressed(key) {
                println!(
                    "pressed {key:?} label={} up={} tick={}",
                    input.key_label(key),
                    input.pressed("up"),
                    cx.ticks()
                );
            }
            if input.released(key) {
                println!("released {key:?}");
            }
        }
        if !input.text().is_empty() {
            println!("text {}", input.text());
        }
        if input.pressed(Key::MouseLeft) {
            println!(
                "click miss={}",
                self.camera.to_world(input.pointer(), cx.view()).distance(MARKER)
                    * self.camera.zoom
            );
        }
        if input.wheel() != Vec2::ZERO {
            println!("wheel {}", input.wheel().y.signum());
        }
        if cx.flag("motion") && input.motion() != Vec2::ZERO {
            println!("motion {}", input.motion());
        }
        let now = (
            input.pointer().round(),
            cx.focused(),
            input.connected(0),
            input.direction().round() + 0.0,
        );
        if std::mem::replace(&mut self.seen, now) != now {
            println!(
                "pointer={} focus={} pad={} direction={} second={}",
                now.0,
                now.1,
                now.2,
                now.3,
                input.connected(1)
            );
        }
    }
}

fn main() -> ExitCode {
    let config = Config::new("Probe")
        .size(320.0, 180.0)
        .flag("quiet", "Print nothing")
        .flag("motion", "Print the pointer's motion")
        .flag("count", "Count and save in every tick")
        .flag("slow", "Take 30 ms for a tick")
        .flag("effect", "Draw through fill.wgsl")
        .option("crash", "TICK", "Panic in this tick");
    engine::run::<Probe>(config)
}
