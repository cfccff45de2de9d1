//! The engine, tested as its users would.

mod kit;
