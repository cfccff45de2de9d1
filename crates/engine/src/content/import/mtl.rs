//! The colours and textures in MTL files.
//!
//! tobj's reader is not used: it panics on `Kd 0.5` and refuses a material with no name.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

use super::assembly::{Assembly, MESHES};
use super::obj_text::{number, statements, words};
use crate::base::error::{Error, Result};
use crate::content::within;

#[derive(Clone)]
pub(super) struct Material {
    /// In sRGB.
    pub color: Vec4,
    /// Relative to the model.
    pub texture: Option<String>,
}

pub(super) const PLAIN: Material = Material { color: Vec4::ONE, texture: None };

/// Reads the libraries that `mtllib` statements name. A missing one gives a warning.
pub(super) fn read(
    libraries: &[String],
    model: &mut Assembly,
) -> Result<BTreeMap<String, Material>> {
    let (mut materials, mut seen) = (BTreeMap::new(), Vec::new());
    for arguments in libraries {
        // Spaces part several files, or are within one name.
        let several = words(arguments).all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
        for name in words(arguments).filter(|_| several).chain((!several).then_some(&**arguments)) {
            if seen.contains(&name) {
                continue;
            }
            seen.push(name);
            let name = name.replace('\\', "/");
            let bytes = (model.sibling)(&name);
            model.count(&bytes)?;
            match bytes {
                Ok(bytes) => {
                    parse(&name, &bytes, &mut materials).map_err(|error| error.in_file(&name))?
                }
                Err(error) => {
                    model.warn(format_args!("materials are left out: {}", error.in_file(&name)))
                }
            }
        }
    }
    Ok(materials)
}

fn parse(file: &str, bytes: &[u8], materials: &mut BTreeMap<String, Material>) -> Result<()> {
    let folder = file.trim_end_matches(|c| c != '/');
    let mut name = String::new();
    statements(bytes, |keyword, rest| {
        if keyword == "newmtl" {
            rest.clone_into(&mut name);
            materials.insert(name.clone(), PLAIN);
            return within(materials.len(), MESHES, "materials");
        }
        let Some(material) = materials.get_mut(&name) else { return Ok(()) };
        let last = || number(words(rest).last().unwrap_or_default());
        match keyword {
            "kd" => material.color = color(rest)?.extend(material.color.w),
            "d" => material.color.w = last()?,
            "map_kd" => {
                material.texture = Some(folder.to_owned() + &file_name(rest).replace('\\', "/"))
            }
            _ => {}
        }
        Ok(())
    })
}

fn color(arguments: &str) -> Result<Vec3> {
    match words(arguments).take(5).map(number).collect::<Result<Vec<_>>>()?[..] {
        [gray] => Ok(Vec3::splat(gray)),
        [r, g, b] | [r, g, b, _] => Ok(Vec3::new(r, g, b)),
        _ => Err(Error::new("`Kd` needs one number or three")),
    }
}

/// Skips options, such as `-s 1 1 1` and `-clamp on`: each has one value, then perhaps numbers.
fn file_name(mut arguments: &str) -> &str {
    let (mut needs_value, mut in_option) = (false, false);
    while let Some((word, rest)) = arguments.split_once(char::is_whitespace) {
        if needs_value || in_option && number(word).is_ok() {
            needs_value = false;
        } else if word.starts_with('-') {
            (needs_value, in_option) = (true, true);
        } else {
            break;
        }
        arguments = rest.trim_start();
    }
    arguments.trim_matches('"')
}
