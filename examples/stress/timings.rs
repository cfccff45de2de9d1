//! Gathers what each frame cost, and prints the medians as the line that `benches/compare` reads.

use crate::scene::{self, Args, WARM_UP_FRAMES};
use engine::{Stats, hatch::Gpu};

/// The first frame has no frame before it to report on, and the next ones warm up.
const UNTIMED: usize = 1 + WARM_UP_FRAMES;

#[derive(Default)]
pub struct Timings {
    frames: Vec<Stats>,
    /// The graphics API and the name of the GPU.
    gpu: Option<String>,
}

impl Timings {
    pub fn note_gpu(&mut self, gpu: &Gpu) {
        if self.gpu.is_none() {
            let info = gpu.device().adapter_info();
            self.gpu = Some(format!("{}, {}", info.backend, info.name));
        }
    }

    /// Takes the cost of the last frame, and prints the result once there are enough.
    pub fn add(&mut self, last: Stats, args: &Args) {
        self.frames.push(last);
        if self.frames.len() == UNTIMED + args.frames {
            println!(
                "engine=carom scene={} count={} frame_ms={:.3} record_ms={:.3} cpu_ms={:.3} \
                 mean_cpu_ms={:.3} draw_calls={} gpu={:?}",
                args.scene,
                args.count,
                self.median(|stats| stats.frame_ms),
                self.median(|stats| stats.record_ms),
                self.median(|stats| stats.cpu_ms),
                self.mean_cpu_ms(),
                last.draw_calls,
                self.gpu.as_deref().unwrap_or("none"),
            );
        }
    }

    /// The median leaves out the odd frame that does more, as when a map records its tiles again.
    fn mean_cpu_ms(&self) -> f32 {
        let timed = &self.frames[UNTIMED..];
        timed.iter().map(|stats| stats.cpu_ms).sum::<f32>() / timed.len() as f32
    }

    fn median(&self, field: fn(&Stats) -> f32) -> f64 {
        let timed = self.frames[UNTIMED..].iter();
        let mut samples: Vec<f64> = timed.map(|stats| field(stats).into()).collect();
        scene::median(&mut samples)
    }
}
