"""The parts of the complete solver, whose door is symbayes.derive.solver.

groups.py       splits the facts into groups that have nothing to do with each other
constraints.py  reads one group's facts as rows, and sets aside what is not linear
theory.py       works out what they fix, until nothing more becomes linear
written.py      does the same and writes each finding out as a step
examples.py     finds distributions that fit the facts
the others      one kind of answer each
"""
