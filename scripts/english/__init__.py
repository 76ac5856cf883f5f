"""The parts of the English model's build, one module for each kind of source."""
