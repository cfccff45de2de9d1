//! Chooses 255 colours for a frame, by cutting colour space where the error is greatest.
//!
//! This is median cut's family of methods, splitting at the mean. There is no dithering: its noise
//! would spoil both flat colours and compression.
//!
//! The color_quant crate (NeuQuant), which `gif` can bring, is not used. On frames of the games it
//! leaves more error in several times as long. It matches large gradients well, but learns from a
//! sample of the pixels, so small things such as sprites and text change colour. Even sampling every
//! pixel, which is dozens of times slower, it leaves more error than this does.

use std::ops::Range;

use glam::{DVec3, dvec3};

use crate::base::color::Color;

/// Bits of each channel that pick a histogram cell.
const BITS: u32 = 6;
/// Entries besides the transparent one, which is entry 0.
const COLORS: usize = 255;

/// Its buffers are kept from frame to frame.
#[derive(Default)]
pub(super) struct Quantizer {
    /// For each cell of colour space, its bin's number from 1, or 0.
    cells: Vec<u32>,
    /// For each pixel, its bin's number, or 0 if it is transparent.
    numbers: Vec<u32>,
}

/// The pixels that fall in one cell.
struct Bin {
    number: u32,
    count: f64,
    sum: DVec3,
}

/// Bins that share a palette entry.
struct Group {
    bins: Range<usize>,
    mean: DVec3,
    /// The squared error along each channel.
    error: DVec3,
}

impl Quantizer {
    /// Gives the palette as RGB bytes, and each pixel's entry in it.
    pub fn reduce(&mut self, pixels: impl Iterator<Item = Option<Color>>) -> (Vec<u8>, Vec<u8>) {
        let mut bins = self.count(pixels);
        let mut entries = vec![0; bins.len() + 1];
        let mut palette = vec![0; 3];
        for (group, entry) in cut(&mut bins).into_iter().zip(1..=u8::MAX) {
            palette.extend(group.mean.to_array().map(|channel| (channel + 0.5) as u8));
            for bin in &bins[group.bins] {
                entries[bin.number as usize] = entry;
            }
        }
        (palette, self.numbers.iter().map(|&number| entries[number as usize]).collect())
    }

    /// Builds the histogram, with a bin for each cell that has pixels.
    fn count(&mut self, pixels: impl Iterator<Item = Option<Color>>) -> Vec<Bin> {
        self.cells.clear();
        self.cells.resize(1 << (3 * BITS), 0);
        self.numbers.clear();
        let mut bins = Vec::new();
        for pixel in pixels {
            let Some(Color { r, g, b, .. }) = pixel else {
                self.numbers.push(0);
                continue;
            };
            let top = |channel: u8| usize::from(channel >> (8 - BITS));
            let number = &mut self.cells[(top(r) << BITS | top(g)) << BITS | top(b)];
            if *number == 0 {
                *number = bins.len() as u32 + 1;
                bins.push(Bin { number: *number, count: 0.0, sum: DVec3::ZERO });
            }
            let bin = &mut bins[*number as usize - 1];
            bin.count += 1.0;
            bin.sum += dvec3(r.into(), g.into(), b.into());
            self.numbers.push(*number);
        }
        bins
    }
}

/// Splits the worst group at its mean, along its worst channel, until the palette is full.
fn cut(bins: &mut [Bin]) -> Vec<Group> {
    let mut groups = vec![Group::new(bins, 0..bins.len())];
    while groups.len() < COLORS {
        let error = |group: &Group| group.error.max_element();
        let divisible = groups.iter_mut().filter(|group| group.bins.len() > 1);
        let Some(worst) = divisible.max_by(|a, b| error(a).total_cmp(&error(b))) else { break };
        let Range { start, end } = worst.bins;
        let channel = worst.error.max_position();
        // Move the bins that are below the mean to the front.
        let mut middle = start;
        for at in start..end {
            if bins[at].sum[channel] < worst.mean[channel] * bins[at].count {
                bins.swap(at, middle);
                middle += 1;
            }
        }
        let middle = middle.clamp(start + 1, end - 1);
        *worst = Group::new(bins, start..middle);
        groups.push(Group::new(bins, middle..end));
    }
    groups
}

impl Group {
    fn new(all: &[Bin], bins: Range<usize>) -> Self {
        // The squared error about the mean is Σ (x - mean)² = Σ x² - mean Σ x. All of a bin's pixels
        // count as lying at its own mean, so their squares add up to sum² / count.
        let mut count = 0.0;
        let mut sum = DVec3::ZERO;
        let mut squares = DVec3::ZERO;
        for bin in &all[bins.clone()] {
            count += bin.count;
            sum += bin.sum;
            squares += bin.sum * bin.sum / bin.count;
        }
        let mean = sum / f64::max(count, 1.0);
        Self { bins, mean, error: squares - sum * mean }
    }
}
