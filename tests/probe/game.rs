//! A game for the whole-program tests. It prints what reaches `update`, and misbehaves on request.

mod walker;

use engine::{Settings, prelude::*};
use std::cell::Cell;
use std::path::{Path, PathBuf};

const MARKER: Vec2 = vec2(1030.0, 520.0);

struct Probe {
    camera: Camera,
    effect: Option<Effect>,
    seen: (Vec2, bool, bool, Vec2),
    total: u64,
    job: Option<Job<u64>>,
    lose_gpu: Cell<bool>,
    frames: Cell<u64>,
}

impl Game for Probe {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("up", &[Key::W, Key::PadA]);
        let mut camera = Camera::new(vec2(1000.0, 500.0));
        camera.zoom = 2.0;
        let effect = cx.flag("effect").then(|| cx.load("fill.wgsl")).transpose()?;
        if let Some(path) = cx.option::<PathBuf>("load")? {
            load(cx, &path)?;
        }
        let total = cx.saves.get("total").unwrap_or(0);
        Ok(Self {
            camera,
            effect,
            seen: (Vec2::ZERO, false, false, Vec2::ZERO),
            total,
            job: None,
            lose_gpu: Cell::new(false),
            frames: Cell::new(0),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if !cx.flag("quiet") {
            self.report(cx);
        }
        if cx.flag("all") {
            self.report_the_rest(cx);
        }
        if cx.flag("dressed") {
            self.dress(cx);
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
        self.frames.set(self.frames.get() + 1);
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

fn load(cx: &mut Context, path: &Path) -> Result<()> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("png") => cx.load::<Texture>(path).map(drop),
        Some("ttf") => cx.load::<Font>(path).map(drop),
        Some("obj" | "gltf" | "glb") => cx.load::<Mesh>(path).map(drop),
        Some("wgsl") => cx.load::<Effect>(path).map(drop),
        Some("wav" | "ogg") => cx.load::<Sound>(path).map(drop),
        _ => cx.read(path, |_| Ok(())),
    }
}

impl Probe {
    /// Changes the window's title and pace, and tells of frames and of a pad's triggers.
    fn dress(&mut self, cx: &mut Context) {
        match cx.input.any_pressed() {
            Some(Key::T) => cx.set_title("Level 2"),
            Some(Key::V) => cx.settings.vsync = !cx.settings.vsync,
            Some(Key::F) => println!("frames={}", self.frames.get()),
            _ => {}
        }
        for trigger in [Key::PadLeftTrigger, Key::PadRightTrigger] {
            if cx.input.pressed(trigger) || cx.input.released(trigger) {
                println!("{trigger:?}={}", cx.input.value(trigger));
            }
        }
    }

    /// `tests/fixtures/probe-1.txt` holds what this and `report` print.
    fn report_the_rest(&mut self, cx: &mut Context) {
        let (tick, quote) = (cx.ticks(), |text: &str| Ok(format!("{text:?}")));
        if tick == 1 {
            let Settings { volume, music, effects, reduced_motion, quality, .. } = cx.settings;
            println!("settings {volume} {music} {effects} {reduced_motion} {quality:?}");
            println!("keys {:?} label={}", cx.keys("up"), cx.input.key_label(Key::A));
            println!("scores {:?}", Scores::highest(&cx.saves, "top").entries());
            println!("read {:?}", cx.read("a.txt", quote));
            println!("read {:?}", cx.read(Path::new("b.txt"), quote));
            self.job = Some(cx.spawn(|_| 1000));
        }
        if let Some(result) = self.job.as_mut().and_then(|job| job.take(cx)) {
            self.total += result + cx.rng.range(0..1000);
            println!("job tick={tick}");
        }
        cx.reread("a.txt", quote).inspect(|text| println!("reread {text}"));
        cx.dropped().inspect(|path| println!("dropped {}", path.display()));
        cx.input.any_pressed().inspect(|key| println!("key {key:?}"));
        if cx.input.pressed(Key::Enter) {
            let pull = cx.input.value(Player(3, Key::PadRightTrigger));
            println!("view={} full={} pull={pull}", cx.view().size(), cx.settings.fullscreen);
        }
    }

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
    if let Some(status) = walker::main() {
        return status;
    }
    let mut config = Config::new("Probe")
        .size(320.0, 180.0)
        .flag("quiet", "Print nothing")
        .flag("motion", "Print the pointer's motion")
        .flag("all", "Print files, jobs, settings and every key too")
        .option("load", "FILE", "Load a file of the kind that its name says")
        .flag("count", "Count and save in every tick")
        .flag("slow", "Take 30 ms for a tick")
        .flag("effect", "Draw through fill.wgsl")
        .flag("dressed", "Have an icon, a least size and a frame cap")
        .option("crash", "TICK", "Panic in this tick");
    if std::env::args().any(|argument| argument == "--dressed") {
        let icon = Image::new(24, 24, Color::RED).encode().expect("it has pixels");
        config = config.icon(icon.leak()).min_window(200, 150).frame_cap(15);
    }
    engine::run::<Probe>(config)
}
