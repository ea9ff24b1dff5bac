"""The parts of the complete solver, whose door is symbayes.derive.solver.

groups.py        splits the facts into groups that have nothing to do with each other
constraints.py   reads one group's facts as rows, and sets aside what is not linear
elimination.py   eliminates the cells where the coefficients hold symbols
theory.py        works out what the facts fix, until nothing more becomes linear
written.py       does the same, and writes each finding out as a step (with equating.py, for unknowns)
knowledge.py     keeps the theories of one problem
ranges.py        finds the clashes that only a nonlinear inequality shows
examples.py      finds distributions that fit the facts

Each of the other modules gives one kind of answer.
"""
