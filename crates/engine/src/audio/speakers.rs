//! The sound card, through rodio.
//!
//! The device's own thread pulls samples from the mixer through a `Feed`, and the game's thread
//! pushes commands in `Speakers::poll`. A mutex lies between them, for which the game never waits.
//! On a desktop a third thread opens the device, and opens another when that one is unplugged.

pub(crate) use output::Speakers;

#[cfg(not(feature = "audio"))]
mod output {
    /// Silent, since the `audio` feature is off.
    pub(crate) struct Speakers;

    impl Speakers {
        pub fn open() -> Self {
            Self
        }

        pub fn send(&mut self, _: crate::audio::Command) {}

        pub fn poll(&mut self) {}

        pub fn take_fell_behind(&mut self) -> bool {
            false
        }
    }
}

#[cfg(feature = "audio")]
mod output {
    use std::error::Error;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    use rodio::cpal::{self, traits::HostTrait};
    use rodio::{
        ChannelCount, CpalErrorKind, DeviceSinkBuilder, DeviceTrait, MixerDeviceSink, SampleRate,
    };

    use crate::audio::{Command, Mixer};
    use crate::base::error::warn;

    /// A device buffers two periods. A browser fills them between frames, so they must be longer.
    const PERIODS_A_SECOND: u32 = if cfg!(target_arch = "wasm32") { 25 } else { 100 };

    /// The default output device, whichever and whenever there is one.
    pub(crate) struct Speakers {
        shared: Arc<Shared>,
        /// Commands since the last poll, or since the device last let go of the mixer.
        waiting: Vec<Command>,
        /// `None` until the page may make sound.
        #[cfg(target_arch = "wasm32")]
        sink: Option<Result<MixerDeviceSink, ()>>,
    }

    /// It outlives any one device, which is how music goes on from where it was.
    struct Shared {
        mixer: Mutex<Mixer>,
        /// Set when the device fails.
        lost: AtomicBool,
        /// Set whenever the device takes samples.
        fed: AtomicBool,
        /// Set when a device opens after a time with none, in which the mixer stood still.
        fell_behind: AtomicBool,
    }

    impl Speakers {
        pub fn open() -> Self {
            let shared = Arc::new(Shared {
                mixer: Mutex::new(Mixer::new(48_000)),
                lost: false.into(),
                fed: false.into(),
                fell_behind: false.into(),
            });
            #[cfg(not(target_arch = "wasm32"))]
            {
                let weak = Arc::downgrade(&shared);
                let keeper = std::thread::Builder::new().name("speakers".into());
                if let Err(cause) = keeper.spawn(move || keep_connected(&weak)) {
                    warn_silent(&cause);
                }
            }
            Self {
                #[cfg(target_arch = "wasm32")]
                sink: None,
                shared,
                waiting: Vec::new(),
            }
        }

        /// It waits for [`poll`](Self::poll), so that a tick's commands act on the same frame.
        pub fn send(&mut self, command: Command) {
            self.waiting.push(command);
        }

        /// Whether the mixer has lost time for want of a device, since this was last asked.
        pub fn take_fell_behind(&mut self) -> bool {
            self.shared.fell_behind.swap(false, Relaxed)
        }

        /// Hands over waiting commands, unless that would mean waiting for the device.
        pub fn poll(&mut self) {
            #[cfg(target_arch = "wasm32")]
            if self.sink.is_none() {
                let link = Arc::downgrade(&self.shared);
                with_mixer(&link, Mixer::keep_loops);
                self.sink = page_may_start_sound()
                    .then(|| connect(&link).map_err(|cause| warn_silent(&*cause)));
                self.shared.fell_behind.store(self.sink.is_some(), Relaxed);
            }
            if self.shared.mixer.is_poisoned() {
                self.waiting.clear();
            } else if !self.waiting.is_empty()
                && let Ok(mut mixer) = self.shared.mixer.try_lock()
            {
                for command in self.waiting.drain(..) {
                    mixer.apply(command);
                }
            }
        }
    }

    /// Whatever serves the device ends when [`Speakers`] is dropped.
    type Link = std::sync::Weak<Shared>;

    fn with_mixer(link: &Link, work: impl FnOnce(&mut Mixer)) {
        if let Some(shared) = link.upgrade()
            && let Ok(mut mixer) = shared.mixer.lock()
        {
            work(&mut mixer);
        }
    }

    fn warn_silent(cause: &dyn Error) {
        warn(format_args!("no sound device, so the game is silent for now ({cause})"));
    }

    /// A browser lets sound start only after a key, a click or a tap, and Safari only just after one.
    /// The device is started once, so an earlier try would leave the page silent for good.
    #[cfg(target_arch = "wasm32")]
    fn page_may_start_sound() -> bool {
        let get = |path: &[&str]| {
            let field = |object, name: &&str| js_sys::Reflect::get(&object, &(*name).into()).ok();
            path.iter().try_fold(wasm_bindgen::JsValue::from(js_sys::global()), field)
        };
        if let Some(is_active) = get(&["navigator", "userActivation", "isActive"]) {
            return is_active.is_truthy();
        }
        // Firefox before 120 and Safari before 16.4 cannot say. These are HTML's "activation
        // triggering input events", of which `window.event` is the one being handled.
        let event = |name| get(&["event", name]).and_then(|it| it.as_string()).unwrap_or_default();
        match event("type").as_str() {
            "keydown" => event("key") != "Escape",
            "pointerdown" => event("pointerType") == "mouse",
            "pointerup" | "mousedown" | "touchend" | "click" => true,
            _ => false,
        }
    }

    /// Opens the device and opens it again, on a thread of its own, since either can take seconds.
    #[cfg(not(target_arch = "wasm32"))]
    fn keep_connected(link: &Link) {
        let mut warned = false;
        let mut is_late = false;
        while link.strong_count() > 0 {
            match connect(link) {
                Ok(_sink) => {
                    if let Some(shared) = link.upgrade() {
                        shared.fell_behind.store(is_late, Relaxed);
                    }
                    wait_until_lost(link);
                }
                Err(cause) => {
                    if !warned {
                        warn_silent(&*cause);
                        warned = true;
                    }
                    std::thread::sleep(Duration::from_secs(1));
                }
            }
            with_mixer(link, Mixer::keep_loops);
            is_late = true;
        }
    }

    /// Returns when the device fails or stops asking for samples, or when the game has ended.
    #[cfg(not(target_arch = "wasm32"))]
    fn wait_until_lost(link: &Link) {
        /// A device that takes no samples for this many checks, three seconds, counts as lost.
        const MOST_IDLE_CHECKS: u32 = 30;
        let mut idle_checks = 0;
        while idle_checks < MOST_IDLE_CHECKS {
            std::thread::sleep(Duration::from_millis(100));
            let Some(shared) = link.upgrade() else { return };
            if shared.lost.load(Relaxed) {
                return;
            }
            idle_checks = if shared.fed.swap(false, Relaxed) { 0 } else { idle_checks + 1 };
        }
    }

    /// Opens the default device, and makes it play the mixer.
    fn connect(link: &Link) -> Result<MixerDeviceSink, Box<dyn Error>> {
        hush_alsa();
        let device = cpal::default_host().default_output_device().ok_or("none was found")?;
        let config = device.default_output_config()?;
        let report = link.clone();
        let on_error = move |error: cpal::Error| {
            use CpalErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            hush_alsa();
            // A device plays on after these three.
            if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied)
                && let Some(shared) = report.upgrade()
            {
                shared.lost.store(true, Relaxed);
            }
        };
        if let Some(shared) = link.upgrade() {
            shared.lost.store(false, Relaxed);
        }

        let builder = |buffer| {
            DeviceSinkBuilder::default()
                .with_device(device.clone())
                .with_supported_config(&config)
                .with_buffer_size(buffer)
                .with_error_callback(on_error.clone())
        };
        // If the short buffer is refused, the device's own comes next. rodio's fallback is the last
        // resort, since it begins with the highest rate that the device has.
        let short = cpal::BufferSize::Fixed((config.sample_rate() / PERIODS_A_SECOND).max(1));
        let mut sink = builder(short)
            .open_stream()
            .or_else(|_| builder(cpal::BufferSize::Default).open_sink_or_fallback())?;
        sink.log_on_drop(false);
        // The mixer takes the device's rate. rodio fills any channels beyond two.
        let rate = sink.config().sample_rate();
        let channels = sink.config().channel_count().min(rodio::nz!(2));
        with_mixer(link, |mixer| mixer.set_rate(rate.get()));
        sink.mixer().add(Feed {
            link: link.clone(),
            rate,
            channels,
            buffer: [0.0; 256],
            left: 0,
            hushed: false,
        });
        Ok(sink)
    }

    /// Sends what ALSA would print from this thread into a buffer, which the next call discards.
    fn hush_alsa() {
        #[cfg(target_os = "linux")]
        drop(alsa::Output::local_error_handler());
    }

    /// The mixer as an endless source in the device's own rate, so that rodio converts nothing.
    struct Feed {
        link: Link,
        rate: SampleRate,
        channels: ChannelCount,
        buffer: [f32; 256],
        /// Samples at the end of `buffer` that are yet to be played.
        left: usize,
        /// Whether ALSA has been quietened on the device's thread.
        hushed: bool,
    }

    impl Iterator for Feed {
        type Item = f32;

        fn next(&mut self) -> Option<f32> {
            if self.left == 0 {
                if !self.hushed {
                    hush_alsa();
                    self.hushed = true;
                }
                self.buffer.fill(0.0);
                with_mixer(&self.link, |mixer| mixer.render(&mut self.buffer));
                self.link.upgrade()?.fed.store(true, Relaxed);
                self.left = self.buffer.len();
            }
            let rest = &self.buffer[self.buffer.len() - self.left..];
            if self.channels.get() == 1 {
                self.left -= 2;
                Some(rest[0].midpoint(rest[1]))
            } else {
                self.left -= 1;
                Some(rest[0])
            }
        }
    }

    impl rodio::Source for Feed {
        fn current_span_len(&self) -> Option<usize> {
            None
        }

        fn channels(&self) -> ChannelCount {
            self.channels
        }

        fn sample_rate(&self) -> SampleRate {
            self.rate
        }

        fn total_duration(&self) -> Option<Duration> {
            None
        }
    }
}
