//! Where the time of a frame goes, for the overlay. Nothing here runs while that is closed.
//!
//! A release build has it too, for F3 in a replay: that is how to profile optimised code.

use crate::base::profile::Scope;
use crate::draw::splits::Split;

/// Figures are means over so many frames, which holds them still long enough to be read.
const FRAMES: u32 = 20;

/// Milliseconds in each part of a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub update: f32,
    pub draw: f32,
    pub upload: f32,
    /// Making the commands for the GPU.
    pub encode: f32,
    /// Handing them over and showing the frame, with any wait for the display.
    pub present: f32,
}

/// One line of the table.
pub(super) struct Row {
    pub name: &'static str,
    /// 0 for a part of the frame, and more for a game's scopes within it.
    pub depth: usize,
    pub milliseconds: f32,
}

#[derive(Default)]
pub(super) struct Profiler {
    /// The sums of the frames since `rows` was made.
    pub sums: Times,
    frames: u32,
    pub rows: Vec<Row>,
    /// These three are of the last frame that was summed.
    pub splits: Vec<Split>,
    pub gpu_ms: Option<f32>,
    pub upload_bytes: u64,
}

impl Profiler {
    /// Counts a frame, and tells whether it is time to [`publish`](Self::publish).
    pub fn end_frame(&mut self) -> bool {
        self.frames += 1;
        self.frames >= FRAMES || self.rows.is_empty()
    }

    /// Turns the sums into rows. The scopes are those of the same frames.
    pub fn publish(&mut self, in_update: &[Scope], in_draw: &[Scope]) {
        let Times { update, draw, upload, encode, present } = std::mem::take(&mut self.sums);
        self.rows.clear();
        let parts = [
            ("update", update, in_update),
            ("draw", draw, in_draw),
            ("upload", upload, &[]),
            ("encode", encode, &[]),
            ("present", present, &[]),
        ];
        for (name, milliseconds, scopes) in parts {
            self.rows.push(Row { name, depth: 0, milliseconds });
            self.add_scopes(scopes, None, 1);
        }
        let frames = std::mem::take(&mut self.frames) as f32;
        for row in &mut self.rows {
            row.milliseconds /= frames;
        }
    }

    fn add_scopes(&mut self, scopes: &[Scope], parent: Option<usize>, depth: usize) {
        for (index, scope) in scopes.iter().enumerate().filter(|(_, it)| it.parent == parent) {
            self.rows.push(Row { name: scope.name, depth, milliseconds: scope.milliseconds });
            self.add_scopes(scopes, Some(index), depth + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::driver::painter::Offscreen;
    use crate::driver::{Debugger, Driver, Options, Pace};
    use crate::prelude::*;
    use crate::simulation::GameType;
    use std::time::Duration;

    const NAP: Duration = Duration::from_millis(2);

    struct Busy(Texture);

    impl Game for Busy {
        fn load(cx: &mut Context) -> Result<Self> {
            Ok(Self(cx.add(Target::new(4, 4))))
        }

        fn update(&mut self, cx: &mut Context) {
            let answer = cx.profile("rules", |cx| {
                cx.profile("nap", |_| std::thread::sleep(NAP));
                7
            });
            assert_eq!(answer, 7);
            cx.profile("sound", |_| {});
            cx.profile("rules", |cx| cx.profile("paths", |_| {}));
        }

        fn draw(&self, frame: &mut Frame) {
            let dot = |frame: &mut Frame| _ = frame.circle(vec2(9.0, 9.0), 5.0);
            frame.profile("dots", |frame| (0..3).for_each(|_| dot(frame)));
            frame.clip(Rect::new(0.0, 0.0, 20.0, 20.0), dot);
            frame.sprite(self.0, Vec2::ZERO);
            frame.layer(1, |frame| {
                frame.static_batch((), 0, |frame| (0..5).for_each(|_| dot(frame)));
                dot(frame);
                frame.blend(crate::BlendMode::Screen, dot);
            });
            frame.layer(2, dot);
            frame.lights(Color::GRAY, |_| {});
        }
    }

    #[test]
    fn the_overlay_has_times_scopes_and_splits_only_while_it_is_open() {
        let config = Config::new("Busy").size(64.0, 64.0);
        let options = Options::parse(&config, ["--headless", "--ticks", "100"]).unwrap();
        let mut driver = Driver::new(config, options, Saves::default(), GameType::plain()).unwrap();
        let mut game: Busy = driver.start().unwrap();
        let mut run = |driver: &mut Driver<Busy>, overlay: bool| {
            driver.debugger.get_or_insert_with(Debugger::default).overlay = overlay;
            for _ in 0..=super::FRAMES {
                driver.frame(&mut game, Pace::OneTick, Some(&mut Offscreen)).unwrap();
            }
        };
        run(&mut driver, true);
        let features = driver.painter.renderer().unwrap().gpu.adapter.features();
        let profiler = driver.painter.profiler.as_ref().unwrap();
        let names =
            profiler.rows.iter().map(|row| format!("{}{}", ">".repeat(row.depth), row.name));
        assert_eq!(
            names.collect::<Vec<_>>().join(" "),
            "update >rules >>nap >>paths >sound draw >dots upload encode present"
        );
        let [update, rules, nap] = [0, 1, 2].map(|row| profiler.rows[row].milliseconds);
        assert!(update >= rules && rules >= nap && nap >= NAP.as_secs_f32() * 999.0);
        assert_eq!(profiler.gpu_ms.is_some(), features.contains(wgpu::Features::TIMESTAMP_QUERY));
        let splits = profiler.splits.iter().map(|it| (it.reason, it.batches, it.quads));
        assert_eq!(
            splits.collect::<Vec<_>>(),
            [
                ("first on the screen", 1, 3),
                ("another clip or viewport", 2, 2),
                ("lights", 1, 1),
                ("a static batch", 1, 5),
                ("after a static batch", 1, 1),
                ("another blend mode", 1, 1),
                ("another layer", 1, 1),
            ]
        );

        run(&mut driver, false);
        assert!(driver.painter.profiler.is_none());
        assert!(driver.simulation.cx.profile.scopes.is_empty());
        assert!(driver.painter.canvas.profile.scopes.is_empty());
    }
}
