"""Steps that count a table's rows and are wrong in one respect, beside the nearest that are right."""

from dataclasses import replace

from symbayes.model.events import Atom
from symbayes.model.facts import Relation
from symbayes.model.steps import Score
from symbayes.model.tables import Column
from symbayes.model.terms import ONE
from symbayes.model.trees import ShortestTree, TreeLeaf, TreeLength, TreeTest
from tests.kernel.forging import ACCEPTED, forged, genuine, sample, term


def test_a_frequency_is_reduced_rightly():
    def reduced(value):
        return sample("frequency").set("claim.lines", lambda lines: (*lines, Relation(lines[0].left, term(value))))

    assert reduced("10/14").verdict == ACCEPTED
    assert "arithmetic is wrong" in reduced("1/2").verdict


def test_the_factors_are_for_every_class_and_for_distinct_attributes():
    counted = sample("count-factors", "Cutting = tip")
    claim = counted.claim
    fewer = counted.claiming(classes=claim.classes[1:], priors=claim.priors[1:])
    assert "classes are not" in fewer.set("claim.likelihoods", tuple(row[1:] for row in claim.likelihoods)).verdict
    for other in (claim.classifier.evidence[0], claim.classes[0]):
        assert "distinct attributes" in counted.set("claim.classifier.evidence.1", other).verdict
    every = genuine("count-factors", "--data Classify Bed = warm, Cutting = tip, Mist = on by naive Bayes.")
    assert every.verdict == ACCEPTED


def test_scores_are_not_a_probability_and_are_shared_out_for_a_class():
    scored = sample("naive-bayes")
    labelled = replace(scored.claim.subject, label=Atom("yes", "Rooted"))
    assert "not a probability" in scored.swap(scored.claim.subject, labelled).verdict
    assert "kind NaiveBayes" in scored.claiming(subject=ONE).verdict
    shared = sample("normalise-scores")
    assert "not a class" in shared.set("claim.classifier.label", Atom("yes", "Mist")).verdict
    assert "kind NaiveBayes" in shared.set("claims.-1.subject", ONE).verdict


def test_a_score_may_be_a_single_term():
    def shortened(scores):
        return tuple(Score(score.name, score.working[:1]) for score in scores)

    assert sample("naive-bayes").set("claim.scores", shortened).verdict == ACCEPTED
    assert sample("normalise-scores").set("claims.-1.scores", shortened).verdict == ACCEPTED


def test_the_scores_that_are_shared_out_are_the_last():
    shared = sample("normalise-scores")
    assert shared.set("claims", lambda claims: (shared.claim, *claims)).verdict == ACCEPTED


def test_a_leaf_has_the_commonest_class_and_counts_its_errors():
    leaf = sample("single-leaf")
    assert leaf.claim.tree == TreeLeaf("no", 13, 7)
    assert "commonest class" in leaf.claiming(tree=TreeLeaf("yes", 13, 8)).verdict
    assert "miscounted" in leaf.claiming(tree=TreeLeaf("no", 13, 6)).verdict


def test_a_tree_is_of_the_kind_that_its_rule_is_about():
    def recast(rule, role):
        return sample(rule).claiming(role=role).set("rule", role).verdict

    assert "kind TreeLeaf" in recast("shortest-split", "single-leaf")
    assert "kind TreeTest" in recast("single-leaf", "shortest-split")
    assert "split further" in recast("shortest-split", "fitted-tree")


def test_a_fitted_tree_errs_only_among_rows_that_look_alike():
    """The three warm tips under mist look alike. With Mist untested they are four, and do not."""
    fitted = sample("fitted-tree")
    tips = next(
        node for node in fitted.claim.find(TreeTest) if sum(leaf.errors for leaf in node.leaves()) and _is_last(node)
    )
    rows = sum(leaf.rows for leaf in tips.leaves())
    assert "split further" in fitted.swap(tips, TreeLeaf("yes", rows, 1)).verdict
    for values in (("clay",), ("clay", "peat")):
        assert "tree's bits" in fitted.set("facts", (Column("Pot", values, "0" * 13), *fitted.facts)).verdict
    alike = "--data Ignore Cutting, Mist. Find the MDL decision tree."
    assert genuine("fitted-tree", alike).verdict == ACCEPTED


def _is_last(test):
    return all(isinstance(below, TreeLeaf) for _, below in test.branches)


def shortest(bits, role="single-leaf", known="--data Find the MDL decision tree.", **totals):
    lengths = (
        TreeLength(name.replace("_", "-"), TreeLeaf("no", 0, 0), (), (), term(total)) for name, total in totals.items()
    )
    return forged(known, "mdl-tree", ShortestTree(role, term(bits)), ()).set("claims", tuple(lengths)).verdict


def test_the_shortest_tree_is_the_least_of_the_kinds_measured():
    assert shortest("3", single_leaf="3", shortest_split="4") == ACCEPTED
    assert "not the least" in shortest("4", single_leaf="4", shortest_split="3")
    assert "not measured" in shortest("3", single_leaf="3")
    assert (
        shortest("3", known="--data Ignore Bed, Cutting, Mist. Find the MDL decision tree.", single_leaf="3")
        == ACCEPTED
    )


def test_a_length_is_made_of_whole_numbers_that_are_not_too_large():
    def total(bits):
        return shortest(bits, single_leaf=bits, shortest_split=bits)

    assert total("0") == total("1000000") == total("500000 log2(4)") == ACCEPTED
    assert "too large" in total("1000001")
    assert "too large" in total("500001 log2(4)")
    assert "not a whole number" in total("log2(2.5)")
    assert "not a whole number" in total("(-2) log2(2)")
