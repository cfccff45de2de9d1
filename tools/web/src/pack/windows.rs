//! Changes a Windows program after it is linked, which works alike for every linker.

use super::icon::Icon;
use crate::Result;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;

/// The sizes that Microsoft's guide to icons asks for.
const SIDES: [u32; 5] = [256, 48, 32, 24, 16];

/// Gives the program its icon, and has it open no console.
pub fn set_icon_and_subsystem(program: Vec<u8>, icon: Option<&Icon>) -> Result<Vec<u8>> {
    let mut image = editpe::Image::parse(program)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    if let Some(icon) = icon {
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(ico(icon)?)?;
        image.set_resource_directory(resources)?;
    }
    Ok(image.data().into())
}

/// An ICO file: a header of 6 bytes, an entry of 16 for each picture, and the pictures as PNG.
fn ico(icon: &Icon) -> Result<Vec<u8>> {
    let mut file = vec![0, 0, 1, 0, SIDES.len() as u8, 0];
    let mut pictures = Vec::new();
    for side in SIDES {
        let png = icon.png(side)?;
        let offset = 6 + 16 * SIDES.len() + pictures.len();
        // A side of 256 is written as 0. Then come no palette, one plane, and 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend((png.len() as u32).to_le_bytes());
        file.extend((offset as u32).to_le_bytes());
        pictures.extend(png);
    }
    file.extend(pictures);
    Ok(file)
}
