from symbayes.derive.ordering import after_its_proofs
from symbayes.model.facts import Relation
from symbayes.model.steps import Equation, Step
from symbayes.model.terms import ONE, Sym


def test_a_chain_of_proofs_may_be_longer_than_the_stack():
    results = [Relation(Sym(f"p{number}"), ONE) for number in range(3000)]
    steps = [Step("given", Equation((result,)), tuple(results[max(n - 2, 0) : n])) for n, result in enumerate(results)]
    assert list(after_its_proofs(steps[-1], dict(zip(results, steps, strict=True)).get)) == steps
