"""Facts as linear constraints on the cells of a sample space, solved exactly.

rows.py turns relations into rows, tableau.py is the elimination and the simplex method, system.py asks them
questions, and argument.py writes the answer out as a step.
"""
