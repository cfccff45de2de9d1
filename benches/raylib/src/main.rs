//! The scenes of the comparison in raylib 6.0. Usage: `<scene> <count> <frames>`.
//!
//! raylib hands each full batch to the driver from inside a drawing call, so timing those calls
//! would time the driver too. Each frame is therefore drawn twice. The first time no OpenGL context
//! is current, and libglvnd sends every OpenGL call to an empty function: that is `record_ms`,
//! raylib's own work. The second time is for real, and is `frame_ms`.

#[path = "../../map_scene.rs"]
mod map_scene;
#[path = "../../scene.rs"]
mod scene;
mod scenes;

use raylib_sys as rl;
use scene::{Args, HEIGHT, Timer, WIDTH};
use std::ffi::c_void;
use std::time::{Duration, Instant};

// raylib's window library, which is linked into it.
unsafe extern "C" {
    fn glfwGetCurrentContext() -> *mut c_void;
    fn glfwMakeContextCurrent(window: *mut c_void);
}

/// How long `draw` and the flush of its last batch take, with a driver that does nothing.
unsafe fn time_without_driver(draw: impl FnOnce()) -> Duration {
    // SAFETY: the caller has opened the window, on this thread.
    unsafe {
        let window = glfwGetCurrentContext();
        glfwMakeContextCurrent(std::ptr::null_mut());
        let start = Instant::now();
        draw();
        rl::rlDrawRenderBatchActive();
        let time = start.elapsed();
        glfwMakeContextCurrent(window);
        time
    }
}

fn main() {
    let args = Args::parse(scenes::NAMES);
    let mut items = scene::spawn(&args);
    // SAFETY: the window is opened first, and one thread makes every call.
    unsafe {
        rl::InitWindow(WIDTH as i32, HEIGHT as i32, c"bench-raylib".as_ptr());
        let mut draw = scenes::load(&args, &items);
        let mut timer = Timer::start();
        for frame in 0.. {
            let seconds = frame as f32 / 60.0;
            scene::advance(&mut items);
            rl::BeginDrawing();

            let mut record = Duration::ZERO;
            if args.scene != "empty" {
                let start = Instant::now();
                record = time_without_driver(|| draw(&items, seconds));
                timer.frame_start += start.elapsed();
            }

            rl::ClearBackground(rl::Color::BLACK);
            draw(&items, seconds);
            rl::EndDrawing();
            if timer.frame_done("raylib", &args, record) {
                break;
            }
        }
        rl::CloseWindow();
    }
}
