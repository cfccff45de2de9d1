//! Draws the figures of the manual into a folder: `figures FOLDER [NAME...]`.
//!
//! Each figure has a module of its name. [`sheet`] turns drawing calls into an image without a
//! window, [`sound`] listens to the mixer, and [`style`] and [`art`] hold what figures share.

mod art;
mod atlas;
mod batches;
mod camera;
mod contact;
mod coordinates;
mod coverage;
mod glyphs;
mod journal;
mod layout;
mod limiter;
mod minkowski;
mod resampling;
mod rollback;
mod seek;
mod segments;
mod sheet;
mod sound;
mod stack;
mod style;
mod sweep;
mod timestep;

use engine::prelude::*;
use std::path::Path;

type Figure = fn() -> Result<Image>;

const FIGURES: &[(&str, Figure)] = &[
    ("atlas", atlas::figure),
    ("batches", batches::figure),
    ("camera", camera::figure),
    ("contact", contact::figure),
    ("coordinates", coordinates::figure),
    ("coverage", coverage::figure),
    ("glyphs", glyphs::figure),
    ("journal", journal::figure),
    ("layout", layout::figure),
    ("limiter", limiter::figure),
    ("minkowski", minkowski::figure),
    ("resampling", resampling::figure),
    ("rollback", rollback::figure),
    ("seek", seek::figure),
    ("segments", segments::figure),
    ("stack", stack::figure),
    ("sweep", sweep::figure),
    ("timestep", timestep::figure),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((folder, names)) = arguments.split_first() else {
        eprintln!("usage: figures FOLDER [NAME...]");
        return ExitCode::from(2);
    };
    if folder == "--headless" {
        return sound::run_as_game();
    }
    match write_figures(Path::new(folder), names) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Writes the figures that are named or, if none is, all of them.
fn write_figures(folder: &Path, names: &[String]) -> Result<()> {
    for name in names {
        if !FIGURES.iter().any(|(known, _)| known == name) {
            return Err(Error::new(format!("there is no figure called `{name}`")));
        }
    }
    for (name, figure) in FIGURES {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            let path = folder.join(format!("{name}.png"));
            let bytes = figure()?.encode()?;
            std::fs::write(&path, bytes).map_err(|why| Error::new(why).in_file(path.display()))?;
        }
    }
    Ok(())
}
