"""Further notation for each family of problems. A module here defines `DIALECT`, and has its cues in cues.toml."""
