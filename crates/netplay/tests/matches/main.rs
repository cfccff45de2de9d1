//! Matches between copies of a game, as its author would test them.

mod game;

mod data;
mod lobby;
mod play;
mod sockets;
mod time;
mod trouble;
