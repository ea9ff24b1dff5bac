"""The same network in other tools. Each builder returns a function from a query to a probability."""

import itertools
import logging
from fractions import Fraction


def _tables(network):
    """Parents first: name, values, parents, and each row by its parents' values."""
    tables = {table.variable: table for table in network.tables}
    for name in network.graph.rank:
        table = tables[name]
        conditions = itertools.product(*(tables[parent].values for parent in table.parents))
        rows = {case: list(map(Fraction, row.split())) for case, row in zip(conditions, table.rows, strict=True)}
        yield name, table.values, table.parents, rows


def pgmpy(network):
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    logging.getLogger("pgmpy").setLevel(logging.ERROR)
    model, states = DiscreteBayesianNetwork(), {}
    for name, values, parents, rows in _tables(network):
        states[name] = list(values)
        model.add_node(name)
        model.add_edges_from((parent, name) for parent in parents)
        columns = [[float(row[index]) for row in rows.values()] for index in range(len(values))]
        sizes = [len(states[parent]) for parent in parents]
        names = {member: states[member] for member in (name, *parents)}
        model.add_cpds(TabularCPD(name, len(values), columns, list(parents) or None, sizes or None, names))
    engine = VariableElimination(model)
    return lambda name, value, evidence: engine.query([name], evidence, show_progress=False).values[
        states[name].index(value)
    ]


def pyagrum(network):
    import pyagrum as gum

    model, states = gum.BayesNet(), {}
    for name, values, parents, rows in _tables(network):
        states[name] = values
        model.add(gum.LabelizedVariable(name, name, len(values)))
        for parent in parents:
            model.addArc(parent, name)
        for case, row in rows.items():
            place = {parent: states[parent].index(value) for parent, value in zip(parents, case, strict=True)}
            model.cpt(name)[place] = list(map(float, row))

    def query(name, value, evidence):
        engine = gum.VariableElimination(model)  # a new one, since it keeps its last results
        engine.setEvidence({known: states[known].index(seen) for known, seen in evidence.items()})
        engine.addTarget(name)
        return engine.posterior(name)[states[name].index(value)]

    return query


def lea(network):
    import lea

    nodes = {}
    for name, values, parents, rows in _tables(network):
        leaves = {case: lea.pmf(dict(zip(values, row, strict=True)), prob_type="r") for case, row in rows.items()}
        nodes[name] = lea.joint(*(nodes[parent] for parent in parents)).switch(leaves) if parents else leaves[()]
    return lambda name, value, evidence: lea.P(
        (nodes[name] == value).given(*(nodes[known] == seen for known, seen in evidence.items()))
    )


def problog(network):
    from problog import get_evaluatable
    from problog.program import PrologString

    atoms, clauses = {}, []
    for name, values, parents, rows in _tables(network):
        for value in values:
            atoms[name, value] = f"a{len(atoms)}"
        for case, row in rows.items():
            head = "; ".join(f"{float(p):.15f}::{atoms[name, value]}" for value, p in zip(values, row, strict=True))
            body = ", ".join(atoms[pair] for pair in zip(parents, case, strict=True))
            clauses.append(f"{head} :- {body}." if body else f"{head}.")
    program = "\n".join(clauses)

    def query(name, value, evidence):
        asked = [f"query({atoms[name, value]}).", *(f"evidence({atoms[pair]})." for pair in evidence.items())]
        (answer,) = get_evaluatable().create_from(PrologString("\n".join([program, *asked]))).evaluate().values()
        return answer

    return query


def sympy_stats(network):
    """It has no conditional tables, so each row is a random variable and the parents choose among the rows."""
    from sympy import And, Eq, Piecewise, Rational, stats

    nodes, states = {}, {}
    for name, values, parents, rows in _tables(network):
        states[name], pieces = values, []
        for case, row in rows.items():
            draw = stats.FiniteRV(f"{name}_{len(pieces)}", dict(enumerate(map(Rational, row))))
            holds = (Eq(nodes[parent], states[parent].index(seen)) for parent, seen in zip(parents, case, strict=True))
            pieces.append((draw, And(*holds) if len(pieces) + 1 < len(rows) else True))
        nodes[name] = Piecewise(*pieces)

    def query(name, value, evidence):
        given = [Eq(nodes[known], states[known].index(seen)) for known, seen in evidence.items()]
        return stats.P(Eq(nodes[name], states[name].index(value)), And(*given) if given else None)

    return query


PEERS = {"pgmpy": pgmpy, "pyAgrum": pyagrum, "Lea": lea, "ProbLog": problog, "sympy.stats": sympy_stats}
