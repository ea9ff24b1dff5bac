"""Sizes past which symbayes refuses at once. docs/limits.md lists them."""

PROBLEM_CHARACTERS = 1_000_000
FILE_BYTES = 100_000_000
NESTING = 40
LITERAL_DIGITS = 1_000
RESULT_BITS = 1_000_000
SPACE_CELLS = 2**22
