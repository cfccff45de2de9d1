//! The least that drawing sprites can cost: a loop that writes 40 bytes for each, and one copy of
//! those bytes, as for the GPU. `stress sprites` does the same through the engine.
//!
//! `rustc -O --edition 2024 benches/bare.rs -o target/bare && target/bare sprites 1000000 7`

#[expect(dead_code, reason = "it needs only the items")]
mod scene;

use scene::{Args, WARM_UP_FRAMES};
use std::hint::black_box;
use std::time::Instant;

fn main() {
    let args = Args::parse(&["sprites"]);
    let mut items = scene::spawn(&args);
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
        quads.clear();
        quads.extend(items.iter().zip(&colors).map(|(item, &color)| {
            let [x, y, half] = [item.x + 4.0, item.y + 4.0, 4.0].map(f32::to_bits);
            [x, y, half, 0, 0, half, color, 0, 0x8_0008, 0]
        }));
        staging.copy_from_slice(black_box(&quads));
        black_box(&staging);
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    let cpu_ms = scene::median(&mut times[WARM_UP_FRAMES..]);
    println!("engine=bare scene=sprites count={} cpu_ms={cpu_ms:.3}", args.count);
}
