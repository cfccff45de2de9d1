//! The one-idea examples, each run as a reader would run it.
