"""A resident process that answers hook events with everything already loaded."""
