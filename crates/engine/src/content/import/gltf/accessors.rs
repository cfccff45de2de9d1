//! Reads a glTF accessor's numbers, and refuses one that is of the wrong type or out of bounds.
//!
//! A *buffer* is a file's bytes, and a *view* is a range of them with a stride. An *accessor* says
//! how to read a view as an array, such as 24 elements of three floats.

use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::View;

use super::file::{File, damaged};
use crate::base::error::Result;
use crate::content::check_limit;
use crate::content::model::VERTICES;

/// The most numbers that are read from one file. A few bytes of JSON can ask for the same large
/// accessor again and again.
const NUMBERS: usize = 64_000_000;

pub(super) const FLOAT: &[DataType] = &[DataType::F32];
pub(super) const UNSIGNED: &[DataType] = &[DataType::U8, DataType::U16, DataType::U32];
pub(super) const FLOAT_OR_UNSIGNED: &[DataType] = &[DataType::F32, DataType::U8, DataType::U16];
pub(super) const FLOAT_OR_SHORT: &[DataType] =
    &[DataType::F32, DataType::U8, DataType::U16, DataType::I8, DataType::I16];

impl File {
    /// As [`Self::any_numbers`], but all must be finite.
    pub fn numbers(
        &self,
        accessor: &Accessor,
        shapes: &[Dimensions],
        types: &[DataType],
        normalized: bool,
    ) -> Result<Vec<f32>> {
        let numbers = self.any_numbers(accessor, shapes, types, normalized)?;
        if numbers.iter().any(|number| !number.is_finite()) {
            let index = accessor.index();
            return Err(damaged(format!("accessor {index} holds a number that is not finite")));
        }
        Ok(numbers)
    }

    /// The numbers of an accessor that has one of these shapes and types, one after another.
    /// Integers become fractions if `normalized`, as in section 3.11 of the specification.
    pub fn any_numbers(
        &self,
        accessor: &Accessor,
        shapes: &[Dimensions],
        types: &[DataType],
        normalized: bool,
    ) -> Result<Vec<f32>> {
        let wrong = |cause| damaged(format!("accessor {} {cause}", accessor.index()));
        if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
            return Err(wrong("has the wrong type for its use"));
        }
        let count = accessor.count();
        let width = accessor.dimensions().multiplicity();
        check_limit(count, VERTICES, "elements in an accessor")?;
        self.charge(count * width)?;

        // The bytes of each element in a view. The last needs only its own size, not a whole stride.
        let elements = |view: View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            let bytes = self.view(&view)?;
            let last = count.checked_sub(1).and_then(|steps| steps.checked_mul(stride));
            let end = last.and_then(|last| last.checked_add(offset)?.checked_add(size));
            match end.and_then(|end| bytes.get(offset..end)) {
                Some(bytes) if stride >= size => Ok(bytes.chunks(stride)),
                _ => Err(wrong("does not fit its buffer view")),
            }
        };
        let kind = accessor.data_type();
        let fill = |numbers: &mut [f32], element: &[u8]| {
            for (number, bytes) in numbers.iter_mut().zip(element.chunks(kind.size())) {
                *number = decode(kind, bytes, normalized);
            }
        };
        // An accessor with no view is all zeros.
        let mut numbers = vec![0.0; count * width];
        if let Some(view) = accessor.view() {
            let stored = elements(view, accessor.offset(), count, accessor.size())?;
            for (numbers, element) in numbers.chunks_mut(width).zip(stored) {
                fill(numbers, element);
            }
        }
        // A sparse accessor then replaces some of the elements.
        if let Some(sparse) = accessor.sparse() {
            let indices = sparse.indices();
            let values = sparse.values();
            let index_size = indices.index_type().size();
            let indices = elements(indices.view(), indices.offset(), sparse.count(), index_size)?;
            let values = elements(values.view(), values.offset(), sparse.count(), accessor.size())?;
            self.charge(sparse.count() * width)?;
            for (index, element) in indices.zip(values) {
                let index = unsigned(&index[..index_size]) as usize;
                let Some(place) = numbers.chunks_mut(width).nth(index) else {
                    return Err(wrong("has a sparse index that is out of range"));
                };
                fill(place, element);
            }
        }
        Ok(numbers)
    }

    /// Counts work against the limit.
    pub fn charge(&self, numbers: usize) -> Result<()> {
        self.numbers_read.set(self.numbers_read.get().saturating_add(numbers));
        check_limit(self.numbers_read.get(), NUMBERS, "numbers in the meshes, skins and animations")
    }
}

/// One number. Indices go through this too, since an `f32` holds each one within the limit exactly.
fn decode(kind: DataType, bytes: &[u8], normalized: bool) -> f32 {
    let bits = unsigned(bytes);
    let (number, full) = match kind {
        DataType::F32 => return f32::from_bits(bits),
        DataType::I8 => (f32::from(bits as i8), 127.0),
        DataType::I16 => (f32::from(bits as i16), 32_767.0),
        DataType::U8 => (bits as f32, 255.0),
        DataType::U16 => (bits as f32, 65_535.0),
        DataType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (number / full).max(-1.0) } else { number }
}

/// Reads one to four bytes in little-endian order.
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
