//! All the tests, as one program so that they link once.

#[path = "../support/arena.rs"]
mod arena;
mod bodies;
mod bounce;
mod burn;
mod casts;
mod characters;
mod compound;
mod continuous;
mod crowd;
mod deprecated;
mod geometry;
mod joints;
#[path = "../support/judge.rs"]
mod judge;
mod pieces;
mod refusals;
mod slide;
#[path = "../support/trial.rs"]
mod trial;
mod world;
