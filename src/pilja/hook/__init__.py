"""The Claude Code hook: an event in, a verdict out."""
