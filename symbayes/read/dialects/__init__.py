"""Further notation for each family of problems. A module here defines `DIALECT`, a symbayes.read.parsing.Dialect."""
