//! MTL files, the libraries of materials that an OBJ file names. Only a material's diffuse colour,
//! its opacity and its diffuse texture are used.

use std::collections::HashMap;

use glam::{Vec3, Vec4};

use super::text::{number, statements, words};
use crate::base::error::{Error, Result};
use crate::content::check_limit;
use crate::content::import::assembly::{Assembly, MESHES};

pub(super) struct Material {
    /// The colour in sRGB, and the opacity.
    pub color: Vec4,
    /// The path of its texture, relative to the model.
    pub texture: Option<String>,
}

pub(super) const WHITE: Material = Material { color: Vec4::ONE, texture: None };

/// Reads the libraries that `mtllib` statements name, and gives their materials by name. A missing
/// library gives a warning.
pub(super) fn read(
    libraries: &[String],
    model: &mut Assembly,
) -> Result<HashMap<String, Material>> {
    let mut materials = HashMap::new();
    let mut seen = Vec::new();
    for name in libraries.iter().flat_map(|arguments| library_names(arguments)) {
        if seen.contains(&name) {
            continue;
        }
        seen.push(name);
        let path = name.replace('\\', "/");
        let bytes = (model.sibling)(&path);
        model.count_file(&bytes)?;
        match bytes {
            Ok(bytes) => parse(&path, &bytes, &mut materials).map_err(|it| it.in_file(&path))?,
            Err(error) => {
                model.warn(format_args!("materials are left out: {}", error.in_file(&path)));
            }
        }
    }
    Ok(materials)
}

/// A space may part two files or lie within one name. It parts files if every word ends in `.mtl`.
fn library_names(arguments: &str) -> Vec<&str> {
    if words(arguments).all(|word| word.to_ascii_lowercase().ends_with(".mtl")) {
        words(arguments).collect()
    } else {
        vec![arguments]
    }
}

fn parse(path: &str, bytes: &[u8], materials: &mut HashMap<String, Material>) -> Result<()> {
    let folder = path.trim_end_matches(|c| c != '/');
    let mut current = String::new();
    statements(bytes, &mut |keyword, arguments| {
        if keyword == "newmtl" {
            arguments.clone_into(&mut current);
            materials.insert(current.clone(), WHITE);
            return check_limit(materials.len(), MESHES, "materials");
        }
        let Some(material) = materials.get_mut(&current) else { return Ok(()) };
        match keyword {
            "kd" => material.color = color(arguments)?.extend(material.color.w),
            // The opacity comes last, after any option, as in `d -halo 0.5`.
            "d" => material.color.w = number(words(arguments).next_back().unwrap_or_default())?,
            "map_kd" => {
                let name = texture_name(arguments).replace('\\', "/");
                material.texture = Some(format!("{folder}{name}"));
            }
            _ => {}
        }
        Ok(())
    })
}

fn color(arguments: &str) -> Result<Vec3> {
    let mut numbers = Vec::new();
    // Five are enough to tell that there are too many.
    for word in words(arguments).take(5) {
        numbers.push(number(word)?);
    }
    match numbers[..] {
        [gray] => Ok(Vec3::splat(gray)),
        [r, g, b] | [r, g, b, _] => Ok(Vec3::new(r, g, b)),
        _ => Err(Error::new("`Kd` needs one number or three")),
    }
}

/// The file's name, which may have spaces, after any options such as `-s 1 1 1` and `-clamp on`.
/// Each option has one value, and then perhaps more numbers.
fn texture_name(mut arguments: &str) -> &str {
    let mut needs_value = false;
    let mut after_option = false;
    while let Some((word, rest)) = arguments.split_once(char::is_whitespace) {
        if needs_value || after_option && number(word).is_ok() {
            needs_value = false;
        } else if word.starts_with('-') {
            needs_value = true;
            after_option = true;
        } else {
            break;
        }
        arguments = rest.trim_start();
    }
    arguments.trim_matches('"')
}
