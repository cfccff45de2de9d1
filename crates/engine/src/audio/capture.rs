//! Writes a run's sound to a WAV file, a tick at a time.

pub(crate) use writer::WavCapture;

#[cfg(feature = "wav")]
mod writer {
    use std::fmt::Display;
    use std::fs::File;
    use std::io::{self, BufWriter, Seek, Write};
    use std::path::Path;

    use crate::audio::formats::wav::{header, sample_bytes};
    use crate::audio::{Command, Mixer};
    use crate::base::error::{Error, Result};

    const RATE: u32 = 48_000;
    /// A WAV header counts bytes in 32 bits, which holds a little more than this.
    const MAX_FRAMES: u64 = 6 * 3600 * RATE as u64;

    /// A 16-bit stereo file in the making.
    pub(crate) struct WavCapture {
        name: String,
        writer: BufWriter<File>,
        mixer: Mixer,
        tick_rate: u64,
        ticks: u64,
        buffer: Vec<f32>,
    }

    impl WavCapture {
        pub fn create(path: &Path, tick_rate: u32) -> Result<Self> {
            let name = path.display().to_string();
            let mut writer = BufWriter::new(File::create(path).map_err(|e| unwritable(&name, e))?);
            writer.write_all(&header(RATE, 2, 0)).map_err(|cause| unwritable(&name, cause))?;
            let tick_rate = tick_rate.max(1).into();
            Ok(Self {
                name,
                writer,
                mixer: Mixer::new(RATE),
                tick_rate,
                ticks: 0,
                buffer: Vec::new(),
            })
        }

        pub fn send(&mut self, command: Command) {
            self.mixer.apply(command);
        }

        /// Writes one tick of sound.
        pub fn tick(&mut self) -> Result<()> {
            // Counting from the start leaves no drift when a tick is not a whole number of frames.
            let start = self.frames_in(self.ticks);
            let end = self.frames_in(self.ticks + 1);
            if end > MAX_FRAMES {
                return Err(unwritable(
                    &self.name,
                    "a WAV file holds at most six hours; capture fewer ticks",
                ));
            }
            self.ticks += 1;
            self.buffer.resize(2 * (end - start) as usize, 0.0);
            self.mixer.render(&mut self.buffer);
            let bytes: Vec<u8> = self.buffer.iter().flat_map(sample_bytes).collect();
            self.writer.write_all(&bytes).map_err(|cause| unwritable(&self.name, cause))
        }

        pub fn finish(mut self) -> Result<()> {
            self.complete_header().map_err(|cause| unwritable(&self.name, cause))
        }

        fn frames_in(&self, ticks: u64) -> u64 {
            ticks * u64::from(RATE) / self.tick_rate
        }

        /// The header holds the length, which is known only at the end.
        fn complete_header(&mut self) -> io::Result<()> {
            let frames = self.frames_in(self.ticks);
            self.writer.rewind()?;
            self.writer.write_all(&header(RATE, 2, frames as u32))?;
            self.writer.flush()
        }
    }

    /// A run that fails still leaves a whole file.
    impl Drop for WavCapture {
        fn drop(&mut self) {
            _ = self.complete_header();
        }
    }

    fn unwritable(name: &str, cause: impl Display) -> Error {
        Error::new(format!("cannot write the sound: {cause}")).in_file(name)
    }
}

#[cfg(not(feature = "wav"))]
mod writer {
    use std::path::Path;

    use crate::audio::Command;
    use crate::base::error::{Error, Result};

    /// Without the `wav` feature, none can be made.
    pub(crate) struct WavCapture(std::convert::Infallible);

    impl WavCapture {
        pub fn create(path: &Path, _tick_rate: u32) -> Result<Self> {
            Err(Error::new("writing WAV needs the engine's `wav` feature").in_file(path.display()))
        }

        pub fn send(&mut self, _: Command) {
            match self.0 {}
        }

        pub fn tick(&mut self) -> Result<()> {
            match self.0 {}
        }

        pub fn finish(self) -> Result<()> {
            match self.0 {}
        }
    }
}
