//! The sound card, through rodio.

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
        /// Commands that came while the device had the mixer.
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
    }

    impl Speakers {
        pub fn open() -> Self {
            let shared = Arc::new(Shared {
                mixer: Mutex::new(Mixer::new(48_000)),
                lost: false.into(),
                fed: false.into(),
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

        pub fn send(&mut self, command: Command) {
            self.waiting.push(command);
            self.poll();
        }

        /// Hands over waiting commands, unless that would mean waiting for the device.
        pub fn poll(&mut self) {
            #[cfg(target_arch = "wasm32")]
            if self.sink.is_none() {
                let link = Arc::downgrade(&self.shared);
                with_mixer(&link, Mixer::keep_loops);
                self.sink = page_was_touched()
                    .then(|| connect(&link).map_err(|cause| warn_silent(&*cause)));
            }
            if self.shared.mixer.is_poisoned() {
                self.waiting.clear();
            } else if !self.waiting.is_empty()
                && let Ok(mut mixer) = self.shared.mixer.try_lock()
            {
                self.waiting.drain(..).for_each(|command| mixer.apply(command));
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

    /// A browser keeps a page silent until its first key, click or tap.
    #[cfg(target_arch = "wasm32")]
    fn page_was_touched() -> bool {
        let get =
            |object: wasm_bindgen::JsValue, name: &str| js_sys::Reflect::get(&object, &name.into());
        let path = ["navigator", "userActivation", "hasBeenActive"];
        path.into_iter().try_fold(js_sys::global().into(), get).is_ok_and(|it| it.is_truthy())
    }

    /// Opens the device and opens it again, on a thread of its own, since either can take seconds.
    #[cfg(not(target_arch = "wasm32"))]
    fn keep_connected(link: &Link) {
        use std::thread::sleep;
        /// Checks in a row without a request for samples, after which a device counts as lost.
        const PATIENCE: u32 = 30;
        let mut warned = false;
        while link.strong_count() > 0 {
            match connect(link) {
                Ok(_sink) => {
                    let mut idle = 0;
                    while idle < PATIENCE {
                        sleep(Duration::from_millis(100));
                        let Some(shared) =
                            link.upgrade().filter(|shared| !shared.lost.load(Relaxed))
                        else {
                            break;
                        };
                        idle = if shared.fed.swap(false, Relaxed) { 0 } else { idle + 1 };
                    }
                }
                Err(cause) => {
                    if !std::mem::replace(&mut warned, true) {
                        warn_silent(&*cause);
                    }
                    sleep(Duration::from_secs(1));
                }
            }
            with_mixer(link, Mixer::keep_loops);
        }
    }

    fn connect(link: &Link) -> Result<MixerDeviceSink, Box<dyn Error>> {
        hush_alsa();
        let device = cpal::default_host().default_output_device().ok_or("none was found")?;
        let config = device.default_output_config()?;
        let report = link.clone();
        let on_error = move |error: cpal::Error| {
            use CpalErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            hush_alsa();
            if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
                report.upgrade().inspect(|shared| shared.lost.store(true, Relaxed));
            }
        };
        link.upgrade().inspect(|shared| shared.lost.store(false, Relaxed));
        // If the short buffer is refused, rodio falls back on the device's own.
        let mut sink = DeviceSinkBuilder::default()
            .with_device(device)
            .with_supported_config(&config)
            .with_buffer_size(cpal::BufferSize::Fixed(
                (config.sample_rate() / PERIODS_A_SECOND).max(1),
            ))
            .with_error_callback(on_error)
            .open_sink_or_fallback()?;
        sink.log_on_drop(false);
        let (rate, channels) =
            (sink.config().sample_rate(), sink.config().channel_count().min(rodio::nz!(2)));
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
        hushed: bool,
    }

    impl Iterator for Feed {
        type Item = f32;

        fn next(&mut self) -> Option<f32> {
            if self.left == 0 {
                if !std::mem::replace(&mut self.hushed, true) {
                    hush_alsa();
                }
                self.buffer.fill(0.0);
                with_mixer(&self.link, |mixer| mixer.render(&mut self.buffer));
                self.link.upgrade()?.fed.store(true, Relaxed);
                self.left = self.buffer.len();
            }
            let rest = &self.buffer[self.buffer.len() - self.left..];
            let (sample, used) = if self.channels.get() == 1 {
                (rest[0].midpoint(rest[1]), 2)
            } else {
                (rest[0], 1)
            };
            self.left -= used;
            Some(sample)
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
