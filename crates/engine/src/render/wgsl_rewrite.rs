//! A browser's WGSL compiler refuses things that naga allows, such as `a && b || c`.

use wgpu::naga::{back, front, valid};

/// For WebGPU, `source` as naga writes it out again, so that an effect which loads also draws.
pub(super) fn for_browser(device: &wgpu::Device, source: String) -> String {
    let rewrite = || {
        let module = front::wgsl::parse_str(&source).ok()?;
        let mut validator = valid::Validator::new(Default::default(), Default::default());
        let info = validator.validate(&module).ok()?;
        let text = back::wgsl::write_string(&module, &info, back::wgsl::WriterFlags::empty());
        // No other backend objects to sampling a texture inside an `if`.
        Some(format!("diagnostic(off, derivative_uniformity);\n{}", text.ok()?))
    };
    let strict = device.adapter_info().backend == wgpu::Backend::BrowserWebGpu;
    strict.then(rewrite).flatten().unwrap_or(source)
}
