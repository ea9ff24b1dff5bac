"""Finds derivations. Nothing here is trusted: the kernel checks every step."""
