"""The parts of `benches/compare`. `measuring` and `programs` serve the others."""
