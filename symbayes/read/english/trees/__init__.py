"""Reads a probability tree by its parallels: each case has one share and one rate, and they have its name in common.

It needs no parse of a clause, so it reads much that fits no frame. It reads no other shape of problem.
"""
