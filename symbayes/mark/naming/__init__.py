"""Names the mistake in a false link: the tests, in the order in which one explanation beats another."""

from contextlib import suppress

from symbayes.errors import SymbayesError
from symbayes.mark.naming import misconceptions, slips
from symbayes.mark.naming.mending import Diagnosis, FalseLink
from symbayes.mark.numbers import leaves
from symbayes.model.terms import ONE, Num, Prob

_MOST_LEAVES = 40


def diagnose(link: FalseLink) -> Diagnosis | None:
    """None unless the name is sure."""
    if len(leaves(link.head)) + len(leaves(link.written)) > _MOST_LEAVES:
        return None
    tests = (
        slips.early_rounding,
        slips.percent_slip,
        slips.bad_evaluation,
        *[slips.bad_rearrangement] * _only_rearranges(link),
        misconceptions.misconception,
        slips.mistyped,
        slips.bad_rearrangement,
        misconceptions.bad_complement,
        misconceptions.misconception_in_numbers,
        slips.miscopied,
        slips.bad_result,
    )
    with suppress(ArithmeticError, SymbayesError):
        return next((found for test in tests if (found := test(link))), None)
    return None


def _only_rearranges(link: FalseLink) -> bool:
    """Whether the step brings in no new probability: the numbers were already in, or its terms are the same."""
    earlier = link.earlier or ()
    was, now = ({one for side in sides for one in side.find(Prob)} for sides in (earlier, (link.head, link.written)))
    return was == now or any(number != ONE for side in earlier for number in side.find(Num))
