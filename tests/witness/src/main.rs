//! A game that writes what reaches it into its saves, where a test outside can read it.
//!
//! It hums, and shows a red square under the pointer on blue. Escape and Enter quit, and P panics. While
//! C is held, the frame ends with a clipped draw. While L is, it has a mask, a shrunk sprite, a
//! mesh and a light. F asks for full screen, K locks the pointer, T changes the title, I gives the
//! pointer a picture, and N caps the frames. With `--form`, it has a menu with a text field.

use engine::prelude::*;
use physics::{Segment, vec2};
use std::cell::Cell;
use std::path::PathBuf;

struct Witness {
    pointer: Vec2,
    presses: Vec<Key>,
    /// One white column in eight.
    stripes: Texture,
    arrow: Texture,
    frames: Cell<u64>,
    menu: Menu,
    name: String,
    wheel: f32,
}

impl Game for Witness {
    fn load(cx: &mut Context) -> Result<Self> {
        let runs: u32 = cx.saves.get("runs").unwrap_or(0);
        cx.saves.set("runs", runs + 1);
        let hum = cx.add(Synth::sine(220.0));
        cx.audio.music(hum);
        let column = |x: u32, _| if x.is_multiple_of(8) { Color::WHITE } else { Color::BLACK };
        let stripes = cx.add(Image::from_fn(256, 256, column));
        let arrow = cx.add(Image::new(16, 16, Color::GOLD));
        if let Some(path) = cx.option::<PathBuf>("read")? {
            let text = cx.read(&path, |text| Ok(text.to_owned()))?;
            cx.saves.set("read", text);
            let link = cx.link(&["--read", &path.to_string_lossy()]);
            cx.saves.set("link", link.unwrap_or_default());
        }
        Ok(Self {
            pointer: Vec2::ZERO,
            presses: Vec::new(),
            stripes,
            arrow,
            frames: Cell::new(0),
            menu: Menu::default(),
            name: String::new(),
            wheel: 0.0,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        self.pointer = cx.input.pointer();
        self.presses.extend(cx.input.any_pressed());
        cx.saves.set("presses", format_args!("{:?}", self.presses));
        cx.saves.set("pointer", self.pointer.round());
        cx.saves.set("view", cx.view().size().round());
        assert!(!cx.input.pressed(Key::P), "P was pressed");
        let fingers: Vec<_> = cx.input.touches().map(|it| it.position.round().to_array()).collect();
        cx.saves.set("fingers", format_args!("{fingers:?}"));
        cx.saves.set(
            "safe",
            format_args!("{} {}", cx.safe_area().min.round(), cx.safe_area().max.round()),
        );
        self.wheel += cx.input.wheel().y;
        cx.saves.set("wheel", self.wheel);
        cx.saves.set("direction", cx.input.direction());
        cx.saves.set("touch", cx.input.using_touch());
        if cx.flag("form") {
            self.menu.update(cx, (), |ui| {
                ui.place(ui.cx.safe_area(), 0.0);
                ui.text_field("Name", &mut self.name, 12);
            });
            cx.saves.set("name", &self.name);
        }
        cx.saves.set("fullscreen", cx.settings.fullscreen);
        cx.saves.set("frames", self.frames.get());
        match cx.input.any_pressed() {
            Some(Key::Escape | Key::Enter) => cx.quit(),
            Some(Key::F) => cx.settings.fullscreen = true,
            Some(Key::K) => cx.set_cursor(Cursor::Locked),
            Some(Key::T) => cx.set_title("Level 2"),
            Some(Key::I) => cx.set_cursor_image(self.arrow, vec2(3.0, 5.0)),
            Some(Key::N) => cx.settings.frame_cap = Some(15),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.frames.set(self.frames.get() + 1);
        frame.clear(Color::hex(0x204080));
        frame.rect(Rect::at(self.pointer, Vec2::ZERO).grow(20.0)).color(Color::hex(0xc03020));
        self.menu.draw(frame);
        if frame.input().held(Key::L) {
            frame.mask(
                |frame| _ = frame.circle(vec2(110.0, 110.0), 10.0),
                |frame| _ = frame.rect(frame.view()),
            );
            frame.sprite(self.stripes, vec2(200.0, 100.0)).scale(0.125);
            let corner = |uv: Vec2| engine::Vertex2d::new(uv * 32.0 + 200.0, uv, Color::WHITE);
            frame
                .mesh(&[Vec2::ZERO, Vec2::X, Vec2::Y].map(corner), &[0, 1, 2])
                .texture(self.stripes);
            frame.lights(Color::BLACK, |lights| {
                lights.point(vec2(300.0, 150.0), 1e5).softness(1.0);
                lights.segment(vec2(350.0, 0.0), vec2(350.0, 200.0));
            });
        }
        if frame.input().held(Key::C) {
            let patch = Rect::new(100.0, 100.0, 20.0, 20.0);
            frame.clip(patch, |frame| _ = frame.rect(frame.view()));
        }
    }

    fn summary(&self, summary: &mut Summary) {
        let floor = Segment::new(vec2(-9.0, 5.0), vec2(9.0, 5.0));
        summary.add("floor", floor.closest_point(self.pointer).y);
    }
}

fn main() -> ExitCode {
    let icon = Image::new(16, 16, Color::RED).encode().expect("it has pixels");
    let config = Config::new("Witness").size(400.0, 300.0).scale(Scale::Expand).icon(icon.leak());
    let config = config.flag("form", "Show a text field at the top");
    engine::run::<Witness>(config.option("read", "FILE", "Save this file's text, and a link to it"))
}
