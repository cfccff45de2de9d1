//! An X server of a test's own, with a window manager, a keyboard and a mouse.

use crate::program::{Home, Outcome, Program, eventually};
use engine::prelude::*;
use std::process::Command;
use std::time::Instant;

pub struct Desktop {
    pub home: Home,
    display: String,
    window: String,
    _servers: Vec<Program>,
}

impl Desktop {
    pub fn new() -> Self {
        let home = Home::new();
        let mut server = Program::start(
            &mut home.command("Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset"),
        );
        let display = format!(":{}", server.says(""));
        let mut this = Self { home, display, window: String::new(), _servers: vec![server] };
        let manager = Program::start(
            this.command("openbox --sm-disable --startup")
                .arg("touch managed")
                .env("HOME", &this.home.0),
        );
        eventually("the window manager", || this.home.0.join("managed").exists().then_some(()));
        this._servers.insert(0, manager);
        this
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.home.command(line);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Program::start(&mut self.command(line)).finish()
    }

    pub fn open(&mut self, line: &str) -> Program {
        self.open_command(&mut self.command(line))
    }

    /// Starts a program, and waits until its window has the focus and shows something.
    pub fn open_command(&mut self, command: &mut Command) -> Program {
        let program = Program::start(command);
        self.find_window();
        program
    }

    /// Waits until a window has the focus and shows something, and makes it the one to act on.
    pub fn find_window(&mut self) {
        self.window = eventually("a window", || {
            // The manager may still name a window that has gone, which has no geometry.
            let active = self.run("xdotool getactivewindow getwindowgeometry --shell");
            (active.status == Some(0)).then(|| active.value("WINDOW").into())
        });
        self.shows("a first frame", |image| {
            image.pixels().iter().any(|&pixel| pixel != image.pixel(0, 0))
        });
    }

    /// Runs `xdotool`, with `WINDOW` standing for the window.
    #[track_caller]
    pub fn act(&self, actions: &str) {
        let outcome = self.run(&format!("xdotool {}", actions.replace("WINDOW", &self.window)));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
    }

    /// The manager passes the request on only to a window that has the focus, and a window that was
    /// just mapped or resized may not have it yet, so it is asked until the program ends.
    #[track_caller]
    pub fn close(&self, mut program: Program) -> Outcome {
        // The pad rig ends only when its script does.
        drop(program.child.stdin.take());
        let mut asked: Option<Instant> = None;
        eventually("the window to close", || {
            if asked.is_none_or(|asked| asked.elapsed().as_secs() >= 3) {
                self.run(&format!("timeout 5 xdotool windowactivate {} key alt+F4", self.window));
                asked = Some(Instant::now());
            }
            program.child.try_wait().unwrap()
        });
        program.finish()
    }

    /// Waits until the window's pixels pass a test, and gives them.
    #[track_caller]
    pub fn shows(&self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        eventually(what, || {
            let png = self
                .command(&format!(
                    "timeout 10 import -silent -quality 10 -window {} png24:-",
                    self.window
                ))
                .output()
                .unwrap();
            Image::decode(&png.stdout).ok().filter(&test)
        })
    }
}

/// The middle of the pixels that have just this colour.
pub fn find(image: &Image, color: Color) -> Option<Vec2> {
    let places = (0..).zip(image.pixels()).filter(|(_, pixel)| **pixel == color);
    let places: Vec<_> = places
        .map(|(index, _)| {
            vec2((index % image.width()) as f32, (index / image.width()) as f32) + 0.5
        })
        .collect();
    (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
}

/// The share of pixels that clearly differ.
pub fn difference(a: &Image, b: &Image) -> f32 {
    let differs = |(a, b): &(&Color, &Color)| {
        a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 24
    };
    a.pixels().iter().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}
