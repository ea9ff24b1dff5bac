from unittest.mock import patch

import pytest

from symbayes.kernel import ledger, rule
from symbayes.plugins import modules_of
from symbayes.render.wording import all_wordings


def test_every_rule_has_a_wording_and_every_wording_a_rule():
    modules_of("symbayes.kernel")
    assert ledger._RULES.keys() == all_wordings().keys()


def test_a_rule_cannot_have_a_second_checker():
    modules_of("symbayes.kernel")
    with patch.dict(ledger._RULES):
        assert rule("new")(print) is ledger._RULES["new"] is print
    with pytest.raises(TypeError, match="two rules are called bayes"):
        rule("bayes")(lambda step, ledger: None)
