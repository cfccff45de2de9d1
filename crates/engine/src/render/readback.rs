//! Frames as images.

use super::textures::Purpose;
use super::{Output, Renderer};
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::content::Image;
use glam::UVec2;

impl Renderer {
    /// An output that is not a window.
    pub fn offscreen(&mut self, size: UVec2) -> Output {
        Output { view: self.textures.transient(Purpose::Picture, size), panel: None }
    }

    /// Waits for what was drawn into an [`offscreen`](Self::offscreen) output.
    pub fn read(&self, output: &Output) -> Result<Image> {
        let texture = output.view.texture();
        let device = &self.gpu.device;

        // The CPU cannot read a texture, so it is copied into a buffer, in rows that the GPU pads.
        let row = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.submit(encoder.finish())?;

        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.gpu.wait();
        let bytes = buffer.get_mapped_range(..).map_err(|why| {
            Error::new(format_args!("the frame cannot be read from the GPU: {why}"))
        })?;
        let [red, blue] =
            if texture.format() == wgpu::TextureFormat::Bgra8Unorm { [2, 0] } else { [0, 2] };
        Ok(Image::from_fn(texture.width(), texture.height(), |x, y| {
            let pixel = &bytes[(y * row + x * 4) as usize..][..4];
            Color::rgb(pixel[red], pixel[1], pixel[blue])
        }))
    }
}
