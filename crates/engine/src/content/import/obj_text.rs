//! Splits OBJ and MTL text into statements, and rewrites an OBJ file in the form that tobj needs.
//!
//! tobj names no lines, overflows on wild indices, and misaligns its arrays when only some faces
//! have normals or only some vertices have colours. The rewritten text has none of these.

use std::fmt::Write;

use super::assembly::MESHES;
use crate::base::error::{Error, Result};
use crate::content::model::check_size;
use crate::content::within;

/// The most corners of one face. Cutting it up can take the square of this.
const CORNERS: usize = 4096;
/// The most that those squares may add up to, which is 16 of the largest faces.
const CUTTING: usize = 1 << 28;
/// The longest statement, of which several copies are made.
const LINE_BYTES: usize = 1 << 20;

/// Gives each statement's lower-case keyword and arguments to `statement`.
pub(super) fn statements(
    bytes: &[u8],
    mut statement: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    // Names and comments come in all sorts of encodings. What is not UTF-8 becomes `?`.
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.extend([chunk.valid(), if chunk.invalid().is_empty() { "" } else { "?" }]);
    }
    text = text.replace("\r\n", "\n");
    text = text.replace('\r', "\n");
    let mut joined = String::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines().chain([""])) {
        let line = line.trim();
        // A `#` inside a word is part of a name, as in `Material#2`.
        let line = if line.starts_with('#') { "" } else { line };
        let located = |error: Error| error.at(&text, number, 1);
        within(joined.len() + line.len(), LINE_BYTES, "bytes in a line").map_err(located)?;
        joined.extend([line.trim_end_matches('\\'), " "]);
        if !line.ends_with('\\') {
            let (keyword, rest) = joined.split_once(char::is_whitespace).unwrap_or_default();
            statement(&keyword.to_ascii_lowercase(), rest.trim()).map_err(located)?;
            joined.clear();
        }
    }
    Ok(())
}

/// The words before any comment.
pub(super) fn words(arguments: &str) -> impl Iterator<Item = &str> + Clone {
    arguments.split('#').next().unwrap_or_default().split_whitespace()
}

pub(super) fn number(word: &str) -> Result<f32> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| Error::new(format!("expected a number such as -1.5, not `{word:.40}`")))
}

#[derive(Default)]
pub(super) struct Rewritten {
    /// Geometry alone, in groups whose faces all have one material and one form.
    pub text: String,
    /// The arguments of each `mtllib`.
    pub libraries: Vec<String>,
    /// The name in each `usemtl`. A group is named by its place here, counted from 1.
    pub materials: Vec<String>,
    /// Positions, texture coordinates and normals so far.
    counts: [usize; 3],
    indices: usize,
    cutting: usize,
    groups: usize,
    /// The open group's material, and which indices its corners have.
    group: (usize, [bool; 3]),
}

impl Rewritten {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let mut out = Self::default();
        statements(bytes, |keyword, rest| {
            match keyword {
                "v" => out.vector(0, "v", rest)?,
                "vt" => out.vector(1, "vt", rest)?,
                "vn" => out.vector(2, "vn", rest)?,
                "f" => out.face(rest)?,
                "mtllib" => out.libraries.push(rest.to_owned()),
                "usemtl" => out.materials.push(rest.to_owned()),
                _ => {}
            }
            let changes = out.groups.max(out.materials.len() + out.libraries.len());
            within(changes, MESHES, "changes of material")?;
            check_size(out.counts.into_iter().fold(0, usize::max), out.indices)
        })?;
        Ok(out)
    }

    fn vector(&mut self, kind: usize, keyword: &str, rest: &str) -> Result<()> {
        let (kept, padding) = match (keyword, words(rest).count()) {
            // A fourth number is a weight, which only curves use.
            ("v", 3 | 4) => (3, " 1 1 1"),
            ("v", 6 | 7) => (6, ""),
            ("vt", 1) => (1, " 0"),
            ("vt", 2 | 3) => (2, ""),
            ("vn", 3) => (3, ""),
            (_, count) => {
                return Err(Error::new(format!("`{keyword}` cannot take {count} numbers")));
            }
        };
        self.text.push_str(keyword);
        for word in words(rest).take(kept) {
            // Exporters write NaN for the normals of faces with no area.
            let unset = keyword == "vn" && word.to_ascii_lowercase().contains("nan");
            self.text.extend([" ", if unset { "0" } else { number(word).map(|_| word)? }]);
        }
        self.text.extend([padding, "\n"]);
        self.counts[kind] += 1;
        Ok(())
    }

    fn face(&mut self, rest: &str) -> Result<()> {
        let corners = words(rest).count();
        within(corners, CORNERS, "corners in a face")?;
        self.cutting += corners * corners;
        if self.cutting > CUTTING {
            return Err(Error::new("too many faces have many corners; export them as triangles"));
        }
        if corners < 3 {
            return Err(Error::new("a face needs three corners or more"));
        }
        let mut form = [true; 3];
        for corner in words(rest) {
            let mut indices = corner.splitn(3, '/');
            for (kind, has) in form.iter_mut().enumerate() {
                *has &= self.check_index(kind, indices.next().unwrap_or_default())?;
            }
        }
        if self.group != (self.materials.len(), form) {
            self.group = (self.materials.len(), form);
            self.groups += 1;
            _ = writeln!(self.text, "g {}", self.materials.len());
        }
        self.text.push('f');
        for corner in words(rest) {
            for ((index, has), gap) in corner.split('/').zip(form).zip([" ", "/", "/"]) {
                self.text.extend([gap, if has { index } else { "" }]);
            }
        }
        self.text.push('\n');
        self.indices += 3 * (corners - 2);
        Ok(())
    }

    /// Whether a corner has an index of this kind.
    fn check_index(&self, kind: usize, index: &str) -> Result<bool> {
        let (count, what) = (self.counts[kind], ["vertex", "texture", "normal"][kind]);
        // Some exporters write indices for a kind of which the file has none.
        if kind > 0 && (index.is_empty() || count == 0) {
            return Ok(false);
        }
        match index.parse().map(isize::unsigned_abs) {
            Ok(place) if (1..=count).contains(&place) => Ok(true),
            Ok(_) => Err(Error::new(format!(
                "{what} index {index:.40} is out of range: the lines above define {count}"
            ))),
            Err(_) => Err(Error::new(format!("expected a {what} index, not `{index:.40}`"))),
        }
    }
}
