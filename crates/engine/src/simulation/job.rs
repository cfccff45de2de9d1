//! Long work that blocks no frame and breaks no replay.

use super::Context;
use crate::draw::Frame;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak, mpsc};

/// Work on another thread, from [`Context::spawn`]. Replays note the tick at which it ended.
pub struct Job<T> {
    number: u32,
    result: mpsc::Receiver<T>,
    progress: Arc<AtomicU32>,
}

crate::base::opaque_debug!(Job<T>);

/// How a job's work tells the game how far it is, and learns whether it is still wanted.
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// Says how much is done, from 0 to 1.
    pub fn set(&self, fraction: f32) {
        self.0.store(fraction.to_bits(), Relaxed);
    }

    /// Whether the game has dropped the [`Job`], so that the work may stop early.
    pub fn abandoned(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl<T> Job<T> {
    /// The result, once, when the work has ended.
    ///
    /// # Panics
    /// If the work did.
    pub fn take(&mut self, cx: &Context) -> Option<T> {
        // The job has ended when an event has said so, and not when its thread has. Events are
        // recorded, so a replay gets the result in the same tick.
        let running = cx.jobs.running.iter().any(|&(number, _)| number == self.number);
        if running || self.number == TAKEN {
            return None;
        }
        self.number = TAKEN;
        // A replay or a headless run can get here first, and then waits.
        Some(self.result.recv().expect("a background job panicked"))
    }

    /// How much is done. It depends on the machine, so only `draw` can ask.
    pub fn progress(&self, _frame: &Frame) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }
}

/// The number of a job whose result has been taken.
const TAKEN: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Jobs {
    pub spawned: u32,
    /// Each with a token that its thread holds for as long as it works.
    running: Vec<(u32, Weak<()>)>,
}

impl Jobs {
    /// Those whose work is over or, with `all`, every one.
    pub fn ending(&self, all: bool) -> impl Iterator<Item = u32> {
        self.running
            .iter()
            .filter(move |(_, token)| all || token.strong_count() == 0)
            .map(|job| job.0)
    }

    pub fn end(&mut self, number: u32) {
        self.running.retain(|job| job.0 != number);
    }
}

impl Context {
    /// Whether some of the state is on another thread, where it cannot be copied.
    pub(crate) fn has_jobs(&self) -> bool {
        !self.jobs.running.is_empty()
    }

    /// Starts `work` on another thread. Its result must follow from what it is given.
    ///
    /// Headless and in tests, it ends at the next tick. A browser has no threads, and does it at
    /// once.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let number = self.jobs.spawned;
        self.jobs.spawned += 1;
        let token = Arc::new(());
        self.jobs.running.push((number, Arc::downgrade(&token)));
        let (sender, result) = mpsc::channel();
        let job = Job { number, result, progress: Arc::default() };
        let progress = Progress(job.progress.clone());
        let task = move || {
            _ = sender.send(work(&progress));
            drop(token);
        };
        if cfg!(target_arch = "wasm32") {
            task()
        } else {
            drop(std::thread::spawn(task))
        }
        job
    }
}
