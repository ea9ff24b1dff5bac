"""Steps about hypotheses that are wrong in one respect, beside the nearest that are right."""

import pytest
import sympy

from symbayes.kernel import Ledger, RejectedError
from symbayes.kernel.choices import check_unsolved_cases
from symbayes.kernel.open_choices import World
from symbayes.model.argmax import Best, Candidates, H, name_of
from symbayes.model.cases import WinningCase
from symbayes.model.events import Atom
from symbayes.model.learning import (
    DATA,
    BestHypothesis,
    BestLabel,
    GibbsLabel,
    IndependentTrials,
    Length,
    Next,
    Observed,
    Posterior,
    Run,
)
from symbayes.model.lessons import OpenChoice
from symbayes.model.setting import Setting
from symbayes.model.steps import Equation, Score
from symbayes.model.terms import Add, Label, Prob
from symbayes.model.unknowns import OneOf
from symbayes.model.values import filled, stated_values
from symbayes.model.verdicts import Undefined
from tests.kernel.forging import (
    ACCEPTED,
    as_hypotheses,
    facts,
    forged,
    genuine,
    problem,
    sample,
    term,
    terms,
    witness,
    witnesses,
)

A, B = Atom("a", "H"), Atom("b", "H")
TWO = "H = {a, b}; "
LIKELIEST = TWO + "P(D | a) = 0.9; P(D | b) = 0.2. Find h_ML."
OBSERVED = TWO + "P(r | a) = 0.2; P(r | b) = 0.7; "


def known(text):
    return as_hypotheses(facts(text))


def rescored(forgery, values):
    """The table of a criterion, with these values put in."""
    statement, premises = forgery.step.premises[0], known(values)
    best = statement.right
    rows = zip(best.over.members, best.over.instances(best.score), strict=True)
    scores = tuple(Score(name_of(member), (filled(formula, stated_values(premises)),)) for member, formula in rows)
    return forgery.set("premises", (statement, *premises)).claiming(scores=scores)


def among_a_alone(forgery):
    """The hypotheses are then not a partition."""
    return forgery.swap(Candidates(H, "H", (A, B)), Candidates(H, "H", (A,)))


@pytest.mark.parametrize(
    "rule",
    [
        *("map-definition", "argmax-bayes", "drop-evidence", "equal-priors", "ml-from-map"),
        *("posterior-list", "impossible-data"),
    ],
)
def test_a_rule_about_the_data_needs_some(rule):
    assert "kind Event" in sample(rule).under(TWO + "P(a) = 0.2").verdict


def test_a_definition_is_of_its_own_target_and_rests_on_nothing():
    for rule in ("map-definition", "label-definition"):
        assert "something else" in sample(rule).set("premises", facts("P(D) = 0.5")).verdict
    assert "something else" in sample("label-definition").set("claim.lines.0.left", GibbsLabel()).verdict
    assert "kind Target" in sample("map-definition").set("claim.lines.0.left", Label("h")).verdict
    assert "kind GibbsLabel" in sample("gibbs").claiming(subject=BestLabel()).verdict
    assert "kind Posterior" in sample("posterior-list").claiming(subject=BestHypothesis()).verdict
    assert "kind Posterior" in sample("posterior").claiming(target=BestHypothesis()).verdict
    assert "kind RunningPosterior" in sample("updating").claiming(subject=BestHypothesis()).verdict
    assert "not a posterior" in sample("open-posterior").claiming(subject=BestHypothesis()).verdict


def test_kinship_with_map_is_for_the_likelihood_or_the_lengths():
    def scoring(rule, score):
        return sample(rule).set("premises.0.right.score", score).set("claim.lines.-1.right.score", score).verdict

    assert "not the likelihood" in scoring("ml-from-map", Prob(H))
    assert "kind Prob" in scoring("ml-from-map", Length(H))
    assert "kind Add" in scoring("mdl-from-map", Length(H))
    assert "kind Length" in scoring("mdl-from-map", Add((Prob(H), Prob(Atom("D"), H))))
    assert "kind BestHypothesis" in sample("ml-from-map").set("premises.0.left", Posterior()).verdict
    assert "kind Best" in sample("mdl-from-map").set("claim.lines.1.right", Label("h")).verdict


def test_an_average_is_over_a_partition():
    gibbs = among_a_alone(sample("gibbs")).set("claim.subject.among", (A,))
    assert "not a partition" in gibbs.verdict
    vote = among_a_alone(sample("weighted-vote"))
    vote = vote.set("premises.0.left.among", (A,)).set("claim.lines.0.left.among", (A,))
    assert "not a partition" in vote.verdict
    updating = sample("updating").set("claim.subject.among", (A,)).claiming(hypotheses=(A,))
    assert "not a partition" in updating.verdict
    overlapping = "P(r | h1) = 0.2; P(r | h2) = 0.7; We observe r"
    assert "not a partition" in sample("prediction", "next r").under(overlapping).verdict


def test_a_vote_needs_the_label_to_be_independent_of_the_data_unless_that_is_plain():
    def unassumed(text):
        return genuine("weighted-vote", text).set("premises", lambda premises: premises[:1])

    assert unassumed(TWO + "V = {+, -}; P(a) = 0.4; P(+ | a) = 0.9; P(+ | b) = 0.2. Classify x.").verdict == ACCEPTED
    assert "may depend" in unassumed(TWO + "P(a | D) = 0.4; a(x) = +; P(+ | b) = 0.2. Classify x.").verdict


def test_only_what_has_no_code_is_ruled_out():
    ruled = sample("rule-out")
    assert "none is ruled out" in ruled.set("premises", lambda premises: premises[:1]).verdict
    every = known("P(D | a) = 0; P(D | b) = 0; P(D | c) = 0")
    assert "or all are" in ruled.set("premises", lambda premises: (premises[0], *every)).verdict
    two = ruled.set("premises", lambda premises: (premises[0], *every[:2]))
    assert two.set("claim.lines.0.right.over.members", lambda members: members[1:]).verdict == ACCEPTED
    assert ruled.set("premises", lambda premises: (*premises, *known("P(b) = 0"))).verdict == ACCEPTED


def test_scores_are_numbers_that_the_premises_give():
    likeliest = genuine("compare-scores", LIKELIEST)
    assert "has no value" in rescored(likeliest, "P(D | a) = 0.9").verdict
    assert "not a number" in rescored(likeliest, "P(D | a) = 0.9; P(D | b) = q").verdict
    predicted = (
        likeliest.swap(Atom("D"), Atom("+")).under(TWO + "a(x) = +; b(x) = +").set("premises.0.left.data", Atom("+"))
    )
    predicted = rescored(predicted.set("claim.subject.data", Atom("+")), "P(+ | a) = 1; P(+ | b) = 1")
    predicted = predicted.claiming(winners=("a", "b"))
    assert predicted.verdict == ACCEPTED
    assert "numbers put in" in predicted.set("premises", lambda premises: premises[:1]).verdict


def test_a_premise_counts_before_a_prediction():
    votes = sample("compare-scores", "Classify")
    assert "numbers put in" in votes.set("premises", lambda premises: (*premises, *known("P(+ | a) = 1.0"))).verdict


def test_the_labels_are_all_there_are():
    assert "label may be missing" in sample("compare-scores", "Classify").swap("0.3", "0.2").verdict


def test_scores_of_zero_are_a_tie_unless_they_are_posteriors():
    zeros = "P(a) = 0.2; P(b) = 0.8; P(D | a) = 0; P(D | b) = 0"
    assert rescored(genuine("compare-scores", LIKELIEST), zeros).claiming(winners=("a", "b")).verdict == ACCEPTED
    assert "may be impossible" in rescored(sample("compare-scores"), zeros).claiming(winners=("a", "b")).verdict


def test_few_enough_candidates_are_spelled_out():
    step = sample("cases-unsolved").step
    check_unsolved_cases([sympy.S.One] * 8, step, Ledger(()), least=False, is_map=False)
    with pytest.raises(RejectedError, match="too many"):
        check_unsolved_cases([sympy.S.One] * 9, step, Ledger(()), least=False, is_map=False)


def by_cases(values, *cases, limits="", words="h_ML"):
    listed = tuple(WinningCase(facts(when), tuple(winners)) for when, winners in cases)
    forgery = rescored(sample("cases-solved", words), values).claiming(cases=listed).set("conditions", ())
    return forgery.set("facts", (*forgery.facts[:1], *known(values), *facts(limits))).verdict


def test_solved_cases_are_cut_wherever_two_scores_cross():
    values = "P(D | a) = p; P(D | b) = 0.1"
    assert by_cases(values, ("p < 0.1", "b"), ("p = 0.1", "ab"), ("p > 0.1", "a")) == ACCEPTED
    assert "a case is wrong" in by_cases(values, ("", "a"), limits="p > 0")
    assert "never holds" in by_cases(values, limits="p > 2")
    assert "not solved" in by_cases(values, ("p < q", "a"))
    assert "not ratios of polynomials" in by_cases("P(D | a) = sqrt(p); P(D | b) = 0.1", ("", "a"))
    posteriors = "P(a) = 0.5; P(b) = 0.5; P(D | a) = p; P(D | b) = p/2"
    assert "may be impossible" in by_cases(posteriors, ("p = 0", "ab"), ("p > 0", "a"), words="h_MAP")


def test_the_map_label_has_no_scores_of_its_own():
    assert "another hypothesis" in sample("map-label").claiming(scores=(Score("+", terms("1")),)).verdict


def outranked(floor, ceiling):
    bounds = known(f"P(D | a) {floor}; P(D | b) {ceiling}")
    forgery = sample("outranking", "h_ML").claiming(bounds=bounds)
    return forgery.set("premises", lambda premises: (premises[0], *bounds)).verdict


def test_a_winner_has_a_floor_above_every_ceiling():
    assert outranked(">= 0.5", "<= 0.4") == ACCEPTED
    assert "no floor" in outranked("<= 0.5", "<= 0.4")
    for floor, ceiling in ((">= 0.5", "<= 0.5"), ("> 0.4", "< 0.5"), (">= 0.5", ">= 0.4")):
        assert "may score as much" in outranked(floor, ceiling)


def _likelihoods(first, second, data="D"):
    rows = (("a", first), ("b", second))
    return "; ".join(f"P({h}, {data}) = 0.5 * {p}; P({h}, not {data}) = 0.5 (1 - {p})" for h, p in rows)


def open_between(known_text, *worlds, symbols=("", "")):
    """An open choice of the ML hypothesis. Each world is its two likelihoods and its winners."""
    examples = witnesses(*(_likelihoods(*world[:2]) + extra for world, extra in zip(worlds, symbols, strict=True)))
    scores = tuple(tuple(Score(h, (term(p),)) for h, p in zip("ab", world[:2], strict=True)) for world in worlds)
    forgery = sample("open-choice", "h_ML").under(TWO + known_text).set("certificate", as_hypotheses(examples))
    return forgery.claiming(alternatives=scores, winners=tuple(tuple(world[2]) for world in worlds))


def test_an_open_choice_has_two_worlds_with_different_winners():
    low, high, half = ("0.5", "0.1", "a"), ("0.5", "0.9", "b"), "P(D | a) = 0.5"
    sound = open_between(half, low, high)
    assert sound.verdict == ACCEPTED
    assert sound.set("premises", lambda premises: (*premises, IndependentTrials())).verdict == ACCEPTED
    assert "malformed" in sound.set("claim.alternatives", lambda tables: tables[:1]).verdict
    assert "witnesses agree" in open_between(half, low, low).verdict
    assert "may be impossible" in open_between("P(D | a) >= 0", low, ("0", "0", "ab")).verdict
    assert "differ in a parameter" in open_between("P(D | b) = q", low, high).verdict
    near = sound.set("certificate.each.0.limit", sound.step.certificate.each[0])
    assert "is a limit" in near.verdict


def test_an_open_choice_fits_the_facts_about_lengths_and_data():
    coded = sample("open-choice", "h_MDL")
    assert "does not fit" in coded.swap(known("L(a) = 2")[0], known("L(a) = 3")[0]).verdict
    observed = sample("open-choice", "We observe r, r")
    assert observed.verdict == ACCEPTED
    bounded = sample("open-choice", "We observe r, s")
    stated = bounded.set("facts", lambda given: (*given, IndependentTrials()))
    assert "fit the observations" in stated.verdict


def test_a_posterior_in_an_open_choice_comes_from_independent_observations():
    """With r seen twice, P(a | data) is 4/53 if the priors are equal."""
    rows = "P(a, r) = 0.2 * {0}; P(a, not r) = 0.8 * {0}; P(b, r) = 0.7 (1 - {0}); P(b, not r) = 0.3 (1 - {0})"
    examples = as_hypotheses(witnesses(rows.format(0.5), rows.format(0.98)))
    definition = genuine("map-definition", OBSERVED + "P(a) = 0.5; We observe r, r. Find h_MAP.").claim.result
    scores = (
        (Score("a", terms("4/53")), Score("b", terms("49/53"))),
        (Score("a", terms("0.8")), Score("b", terms("0.2"))),
    )
    claim = OpenChoice(definition.left, definition.right.score, scores, (("b",), ("a",)))
    forgery = forged(OBSERVED + "We observe r, r", "open-choice", claim, (definition,), certificate=examples)
    assert forgery.verdict == ACCEPTED


def test_a_code_length_is_the_optimal_one_unless_the_facts_give_another():
    lengths = sample("code-length")
    assert "code of its own" in lengths.set("facts", lambda given: (*given, *known("L(D | a) = 7"))).verdict
    assert "not the optimal code" in lengths.swap(Length(Atom("D"), A), Length(Atom("E"), A)).verdict
    assert "kind Length" in lengths.swap(Length(Atom("D"), A), Prob(Atom("D"), A)).verdict


def likelihood(lines, premises, stated=OBSERVED + "We observe r"):
    return forged(
        stated, "sequence-likelihood", Equation(known(lines)), (*known(premises), IndependentTrials())
    ).verdict


def test_a_likelihood_is_of_the_observations_under_a_hypothesis():
    assert likelihood("P(data | a) = P(r | a); P(data | a) = 0.2", "P(r | a) = 0.2") == ACCEPTED
    assert "arithmetic" in likelihood("P(data | a) = P(r | a); P(data | a) = P(r | a)", "")
    assert "not a hypothesis" in likelihood("P(data | G) = P(r | G); P(data | G) = 0.2", "P(r | G) = 0.2")
    assert "not a hypothesis" in likelihood("P(data | a) = 1; P(data | a) = 1", "", stated=TWO + "P(a) = 0.5")
    assert "kind Event" in likelihood("P(data) = P(r); P(data) = 0.2", "P(r) = 0.2")
    lines = "P(data | a) = P(r | a) P(s | a); P(data | a) = 0 P(s | a); P(data | a) = 0"
    assert likelihood(lines, "P(r | a) = 0", OBSERVED + "We observe r, s") == ACCEPTED


def test_updating_is_over_the_hypotheses_and_the_observations():
    updating = sample("updating", "--strict")
    assert "malformed" in updating.set("claim.beliefs", lambda rows: rows[:-1]).verdict
    assert "not the hypotheses" in updating.claiming(hypotheses=(B, A)).verdict
    nothing = updating.under(OBSERVED + "P(a) = 0.4").set("claim.subject.data", DATA)
    assert "not the observations" in nothing.claiming(outcomes=()).verdict
    countless = updating.set("facts", lambda given: (*given, Observed((Run(Atom("r"), 10**12),))))
    assert "not the observations" in countless.verdict
    assert "may be impossible" in updating.swap("0.2", "0").swap("0.7", "0").verdict
    certain = updating.claiming(beliefs=(terms("1; 0"),) * 2).set(
        "premises", known("P(a) = 1; P(b) = 0; P(r | a) = 0.2")
    )
    assert certain.verdict == ACCEPTED


def test_a_prediction_is_of_a_label_or_the_next_observation_given_the_data():
    label, following = sample("prediction", "P(+ | D)"), sample("prediction", "next r")
    plus, data = Atom("+", "V"), Atom("D")
    assert "not a label" in label.swap(plus, Atom("G")).verdict
    assert "not a label" in following.swap(Next(Atom("r")), Atom("r")).verdict
    assert "not the data" in following.swap(DATA, Atom("G")).verdict
    assert following.swap(DATA, Atom("G")).under(OBSERVED + "P(a) = 0.4").verdict == ACCEPTED
    predicted = label.swap(plus, Atom("+")).under(TWO + "a(x) = +; b(x) = -")
    assert predicted.verdict == ACCEPTED
    assert "not the data" in predicted.swap(data, Atom("+")).verdict


def test_only_what_is_open_makes_a_posterior_open():
    opened = sample("open-posterior")
    undefined = Undefined(opened.claim.source.subject, term("P(D)"))
    assert "nothing was left open" in opened.set("claims.-1", undefined).claiming(source=undefined).verdict


def scores_in(example, stated, score, sense="argmax", premises=""):
    given = problem(TWO + stated).facts
    world = World(as_hypotheses(witness(example)), Setting(given, Posterior()), known(premises), Ledger(given))
    return [str(one.working[-1]) for one in world.scores(Best(sense, Candidates(H, "H", (A, B)), score))]


def test_a_world_takes_the_data_from_the_observations():
    example, seen = _likelihoods("0.2", "0.7", data="r"), "P(r | a) = 0.2; P(r | b) = 0.7; We observe r, r"
    assert scores_in(example, seen, Prob(DATA, H)) == ["0.04", "0.49"]
    assert scores_in(example, seen, Prob(Atom("r"), H)) == ["0.2", "0.7"]
    with pytest.raises(RejectedError, match="not tied"):
        scores_in(example, seen, Prob(DATA))
    with pytest.raises(RejectedError, match="kind Prob"):
        scores_in(example, seen, Label("y"))


def test_a_world_in_which_a_fact_speaks_of_the_data_fits_the_observations_too():
    rows = "P(a, r, data) = {0}; P(a, r, not data) = 0.1 - {0}; P(a, not r, not data) = 0.4; P(b, r, data) = 0.5"
    stated = "P(r | a) = 0.2; P(data) > 0; We observe r, r"
    assert scores_in(rows.format(0.1), stated, Prob(H, DATA)) == ["1/6", "5/6"]
    with pytest.raises(RejectedError, match="fit the observations"):
        scores_in(rows.format(0.1), f"{stated}; the observations are independent given the hypothesis", Prob(H, DATA))


def test_a_world_may_have_lengths_of_zero_but_not_symbols():
    example = _likelihoods("0.2", "0.7")
    assert scores_in(example, "L(a) = 0; L(b) = 0", Length(H), "argmin", "L(a) = 0; L(b) = 0") == ["0", "0"]
    with pytest.raises(RejectedError, match="not a number"):
        scores_in(example, "L(a) = m; L(b) = 0", Length(H), "argmin", "L(a) = m; L(b) = 0")


def test_a_length_is_stated_by_a_relation():
    listed = OneOf(Length(A), terms("1; 2"))
    assert "kind Relation" in sample("open-choice", "h_MDL").set("facts", lambda given: (*given, listed)).verdict


def test_a_likelihood_in_a_world_is_under_a_hypothesis():
    with pytest.raises(RejectedError, match="not tied"):
        scores_in(_likelihoods("0.2", "0.7", data="r"), "We observe r, r", Prob(DATA, Atom("r")))


def test_without_observations_the_data_are_an_ordinary_event():
    assert scores_in(_likelihoods("0.2", "0.7", data="data"), "P(data | a) = 0.2", Prob(DATA, H)) == ["0.2", "0.7"]
    assert scores_in("P(a, not b, data) = 1", "P(data | a) = 1", Prob(H, DATA)) == ["1", "0"]
