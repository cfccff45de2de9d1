//! Tells whether a device can build our pipelines, before a game depends on it.

use super::Renderer;
use super::pipelines::{PipelineKey, PipelineKind};
use crate::assets::Assets;
use crate::draw::BlendMode;
use wgpu::ErrorFilter;

impl Renderer {
    /// Builds the pipeline that a GPU draws most of 2D with, and keeps it for the first frame.
    /// Gives the driver's words if it refuses.
    pub(super) async fn try_pipeline(&mut self) -> Result<(), wgpu::Error> {
        let device = self.gpu.device.clone();
        // A driver's shader compiler fails with the first kind, and a browser's with the second.
        let internal = device.push_error_scope(ErrorFilter::Internal);
        let validation = device.push_error_scope(ErrorFilter::Validation);
        let key = PipelineKey {
            kind: PipelineKind::Quads { blend: BlendMode::Normal, keeps_alpha: false },
            effect: None,
            features: self.gpu.tuning.first_features(),
            format: self.gpu.format,
        };
        self.pipelines.get(&device, &self.bindings, &Assets::new(), key);
        let invalid = validation.pop();
        let failed = internal.pop();
        invalid.await.or(failed.await).map_or(Ok(()), Err)
    }
}
