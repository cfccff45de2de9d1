//! The least that drawing sprites can cost: a loop that writes 40 bytes for each, and one copy of
//! those bytes, as for the GPU. `stress sprites` does the same through the engine.
//!
//! `cpu_ms` copies 24 sprites at a time, as the engine does with a long list. `whole_ms` writes them
//! all and then copies them all, as it does with a short one.
//!
//! `rustc -O --edition 2024 benches/bare.rs -o target/bare && target/bare sprites 1000000 7`

#[expect(dead_code, reason = "it needs only the items")]
mod scene;

use scene::{Args, WARM_UP_FRAMES};
use std::hint::black_box;
use std::time::Instant;

/// `HANDFUL` in the engine's `draw/stream.rs`.
const HANDFUL: usize = 24;

fn main() {
    let args = Args::parse(&["sprites"]);
    let cpu_ms = time(&args, HANDFUL);
    let whole_ms = time(&args, args.count.max(1));
    let count = args.count;
    println!("engine=bare scene=sprites count={count} cpu_ms={cpu_ms:.3} whole_ms={whole_ms:.3}");
}

/// The median milliseconds of a frame that copies after every `step` sprites.
fn time(args: &Args, step: usize) -> f64 {
    let mut items = scene::spawn(args);
    let colors: Vec<_> = items
        .iter()
        .map(|item| u32::from_le_bytes(item.color.map(|c| (c * 255.0) as u8)))
        .collect();
    let mut quads: Vec<[u32; 10]> = Vec::new();
    let mut staging = vec![[0; 10]; items.len()];
    let mut times = Vec::new();
    for _ in 0..WARM_UP_FRAMES + args.frames {
        scene::advance(&mut items);
        let start = Instant::now();
        let sources = items.chunks(step).zip(colors.chunks(step));
        for ((items, colors), staged) in sources.zip(staging.chunks_mut(step)) {
            quads.clear();
            quads.extend(items.iter().zip(colors).map(|(item, &color)| {
                let [x, y, half] = [item.x + 4.0, item.y + 4.0, 4.0].map(f32::to_bits);
                [x, y, half, 0, 0, half, color, 0, 0x8_0008, 0]
            }));
            staged.copy_from_slice(black_box(&quads));
        }
        black_box(&staging);
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    scene::median(&mut times[WARM_UP_FRAMES..])
}
