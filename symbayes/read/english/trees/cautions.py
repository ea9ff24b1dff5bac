"""Signs that a problem only looks like a tree. They count against any reading of it, however it was found."""

from collections.abc import Iterator
from itertools import pairwise

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.judgements import correctness, is_manner
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_verb,
    listed,
)
from symbayes.read.english.syntax import first_index, subject_and_predicate
from symbayes.read.english.trees.audit import in_predicate
from symbayes.read.english.trees.marks import akin, echoes, marks, names_evidence
from symbayes.read.english.trees.mismatches import is_bound, mismatches
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.units import other_units


def cautions(tree: Tree) -> Iterator[Doubt]:
    told = [*(piece.words for piece in tree.story), *(ask.words for ask in tree.outline.asks)]
    asked = sum(told, ())
    yield from other_units(tree, told)
    yield from _narrower_cases(tree)
    yield from _other_outcomes(tree)
    yield from _errors_as_outcomes(tree)
    yield from _denial_on_the_side(tree, asked)
    yield from prior_among_the_evidence(tree)
    yield from _overlap(tree)
    yield from mismatches(tree, told)
    yield from _overall_among_cases(tree)
    yield from _case_without_a_share(tree)
    yield from _shares_of_all(tree)
    yield from _other_order(tree)
    yield from _reordered(tree)
    yield from _denied_shares(tree)
    yield from _narrower_population(tree, asked)
    yield from _second_findings(tree, told)
    yield from _overall_accuracy(tree)
    yield from _disputed_prior(tree)


def _narrower_cases(tree: Tree) -> Iterator[Doubt]:
    """ "Of the men over sixty" and "of the men who drive" are not of all the men."""
    known = tree.setting + tuple(word for prior in tree.branching.priors for word in prior.remarks)
    told = sum((aside.words for aside in tree.asides), ())
    for rate in tree.rates if tree.branching.priors else ():
        for span in (span for span in rate.spans if has(span[:1], "OF") and set(span) & set(rate.named)):
            tail = _qualifier(span[max(span.index(word) for word in rate.named if word in span) + 1 :])
            own = [word for word in heavy(tail) if not akin(word, known)]
            is_setting = has(tail[:1], "PREP") and (has(tail[1:2], "A") or all(akin(word, told) for word in own))
            if own and not is_setting:
                yield doubt(own, "{} may narrow the case that the rate is for")


def _qualifier(words: Phrase) -> Phrase:
    """From the first relative clause, preposition or bound on."""
    openings = ("WHO", "THAT", "WITH", "PREP", "along", "near")
    return next((words[at:] for at, word in enumerate(words) if has([word], *openings) or is_bound(word)), ())


def _other_outcomes(tree: Tree) -> Iterator[Doubt]:
    """A rate with a verb of its own, and none of the first rate's words, is not a rate of the same thing."""
    for rate in tree.rates if tree.names.sought is None else ():
        verb = rate.figure.before[-1:]
        is_its_own = any(word in verb and word.word.endswith("s") for word in in_predicate(rate, tree))
        known = tree.names.evidence + tree.setting
        verbs = [word for word in rate.said if is_verb(word) and not (akin(word, known) or is_denying(word))]
        is_denied = has(rate.said, "NOT") or any(is_denying(word) for other in tree.rates for word in other.said)
        is_its_own = is_its_own or (
            rate.is_firm and is_denied and any(not listed(w, "content.light_words") for w in verbs)
        )
        others = sum((other.figure.words for other in tree.rates if other is not rate), ())
        is_its_own = is_its_own or any(_is_finite(word, rate) and not akin(word, others) for word in verbs)
        deeds = [word for word in tree.names.core if is_verb(word) and word.text.islower()]
        lacks_the_deed = bool(deeds) and not any(akin(word, rate.said) for word in deeds)
        has_another = any(word.word.endswith("s") for word in verbs) and not has(rate.said, "NOT")
        if (is_its_own and not marks(rate.said, tree.names)) or (lacks_the_deed and has_another):
            yield doubt(rate.figure.words, "it is not clear what {} is the probability of")


def _is_finite(verb: Word, rate: Rate) -> bool:
    """As "keeps" is in "but it keeps 91% of its members"."""
    before = rate.figure.words[: rate.figure.words.index(verb)]
    return rate.is_firm and has(before[-1:], "it", "he", "she", "they") and not listed(verb, "content.vacuous")


def _errors_as_outcomes(tree: Tree) -> Iterator[Doubt]:
    """To be misjudged is one outcome in one case and its opposite in the other, so it repeats no neighbour."""
    for rate in tree.rates if tree.names.sought is None else ():
        judging = [word for word in rate.said if not is_manner(word) and correctness((word,)) is not None]
        if rate.is_firm and judging and not names_evidence(rate.said, tree.names):
            yield doubt(judging, "it is not clear which verdict {} is about")


def _denial_on_the_side(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """What "stalls without warning" does stall."""
    for rate in tree.rates:
        at = first_index(rate.said, "without") or 0
        deed, denied = heavy(rate.said[:at]), [word for word in rate.said[at + 1 : at + 3] if word.key]
        is_asked = any(akin(word, tree.names.core) and akin(word, asked) for word in deed)
        if is_asked and denied and not any(akin(word, asked) for word in denied):
            yield doubt(rate.said[at : at + 2], "{} may not deny what stands before it")


def prior_among_the_evidence(tree: Tree) -> Iterator[Doubt]:
    """A share "of the homes with panels" is no prior for rates of having solar panels."""
    outcomes = sum((rate.said[rate.said.index(rate.figure.amount) :] for rate in tree.rates), ())
    for prior in tree.branching.priors if tree.branching.is_lone else ():
        qualifier = _qualifier(prior.after) if has(prior.after[:1], "OF") else ()
        own = [word for word in heavy(qualifier) if word in tree.branching.population and echoes(word, outcomes)]
        if own and has(qualifier[:1], "WITH", "WHO", "THAT"):
            yield doubt(own, "{} is taken for the whole population")


def _overlap(tree: Tree) -> Iterator[Doubt]:
    """Shares that add up to 1 may still be of events that can happen together."""
    priors, names = tree.branching.priors, tree.branching.names
    for words in (*(aside.words for aside in tree.asides), *(prior.remarks for prior in priors)) if priors[1:] else ():
        if has(words, "both") and has(words, "some", "many", "may", "can", "few"):
            yield doubt(words, "{} says that the cases overlap")
    is_pair = len(priors) == len(names) == 2 and not akin(names[0][0], names[1])
    if is_pair and all(_is_the_subject(name[0], prior.before) for name, prior in zip(names, priors, strict=True)):
        yield doubt(priors[0].words, "{} and the next number may overlap")


def _is_the_subject(name: Word, clause: Phrase) -> bool:
    """As "prices" is in "the chance that prices rise is"; wages may rise too, where two people cannot both win."""
    subject, predicate = subject_and_predicate(tuple(w for w in clause[:-1] if w.tag not in ("PROB", "THAT", "THE")))
    return (
        has(clause, "THAT") and name in subject and name.tag == "W" and name.text.islower() and bool(heavy(predicate))
    )


def _overall_among_cases(tree: Tree) -> Iterator[Doubt]:
    """A rate that seems to be for all the cases, beside words that name one, has probably lost its own."""
    for rate in (rate for rate in tree.rates if rate.case is None):
        piece, place = rate.figure.piece, tree.outline.pieces.index(rate.figure.piece)
        lead = tree.outline.pieces[max(place - 1, 0)]
        words = piece.words + (lead.words if lead in tree.asides and not piece.words[0].text.istitle() else ())
        others = [other.figure for other in tree.rates if other is not rate and other.figure.piece is piece]
        is_beside = (bool(others) and tree.names.sought is not None) or (
            words != piece.words and any(m.case is not None for m in marks(words, tree.names))
        )
        if is_beside and not has(rate.figure.words, "overall", "all", "any", "total"):
            yield doubt(rate.figure.words, "{} is taken for the overall rate")


def _case_without_a_share(tree: Tree) -> Iterator[Doubt]:
    """In "20% are red, some are pink and the rest are white", the rest is less than 80%."""
    for words in (prior.piece.words for prior in tree.branching.priors if prior.kind == "rest"):
        if vague := [
            word for comma, word in pairwise(words) if comma.word == "," and has([word], "some", "many", "few")
        ]:
            yield doubt(vague, "{} gives a case no number")


def _shares_of_all(tree: Tree) -> Iterator[Doubt]:
    """ "7% of all tiles are cracked ones from kiln 1" is a joint probability."""
    for rate in tree.rates:
        after = rate.figure.after
        copula = first_index(after, "are", "were")
        if has(after[1:2], "all") and copula and rate.named and set(rate.named) <= set(after[copula:]):
            yield doubt(rate.figure.words, "{} is a share of all, and no rate for one case")


def _narrower_population(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """A share "of those who attended" is no prior for rates that count everyone."""
    for prior in tree.branching.priors if tree.branching.is_lone else ():
        own = tuple(word for word in prior.words if word in tree.branching.population)
        elsewhere = asked + tree.scene + sum((rate.figure.words for rate in tree.rates), ())
        if (
            has(prior.after[1:2], "those")
            and has(prior.after[2:3], "WHO")
            and own
            and not any(akin(w, elsewhere) for w in own)
        ):
            yield doubt(own, "{} is taken for the whole population")


def _other_order(tree: Tree) -> Iterator[Doubt]:
    """Rates that are listed "from the largest to the smallest" need not be in the order of the cases."""
    for piece in dict.fromkeys(rate.figure.piece for rate in tree.rates if rate.figure.size > 1 and not rate.named):
        if ordering := [word for word in piece.words if listed(word, "content.ordering")]:
            yield doubt(ordering, "{} may put the rates in another order")


def _reordered(tree: Tree) -> Iterator[Doubt]:
    """ "The first case" goes back to the last list of the cases, which need not be that of their shares."""
    for rate in (rate for rate in tree.rates if has(rate.named, "first", "former")):
        lists = [piece.words for piece in tree.outline.pieces if piece.words[0].start < rate.named[0].start]
        lists[-1] = tuple(word for word in lists[-1] if word.start < rate.named[0].start)
        orders = [[mark.case for mark in marks(words, tree.names) if mark.case is not None] for words in lists]
        last = next((order for order in reversed(orders) if len(set(order)) > 1), [])
        if last and last[0] != rate.case and not akin(rate.named[0], sum(tree.branching.phrases, ())):
            yield doubt(rate.named, "{} may put the rates in another order")


def _denied_shares(tree: Tree) -> Iterator[Doubt]:
    """The share that is not red is no prior for a rate among the red, and no share is if the pick is biased."""
    for case, prior in enumerate(tree.branching.priors if not tree.branching.is_lone else ()):
        own = sum((rate.condition + rate.named for rate in tree.rates if rate.case == case), ())
        is_matched = has(own, "NOT", "ELSE") or any(word.negative or is_denying(word) for word in own)
        denials = [word for verb, word in pairwise(prior.after) if verb.tag == "IS" and word.word == "not"]
        if denials and not is_matched and any(echoes(word, prior.after) for word in heavy(own)):
            yield doubt(prior.words, "{} denies the case that its rate is for")
    for words in (piece.words for piece in tree.outline.pieces):
        at = first_index(words, "RANDOM")
        if at and has(words[:at][-2:], "not", "never"):
            yield doubt(words, "{} says that the shares are not the probabilities")


def _second_findings(tree: Tree, told: list[Phrase]) -> Iterator[Doubt]:
    """ "A positive swab and a positive scan" are two findings, and the rates are for one."""
    for words in told:
        for first, second in pairwise(mark for mark in marks(words, tree.names) if mark.case is None):
            between = words[words.index(first.words[-1]) + 1 : words.index(second.words[0])]
            if has(between[-2:-1], "AND") and has(between[-1:], "A"):
                yield doubt(second.words, "{} may be a second finding, for which there is no rate")


def _overall_accuracy(tree: Tree) -> Iterator[Doubt]:
    """To be right 90% of the time overall is not to be so in each case."""
    for first, second in pairwise(tree.rates):
        if first.figure is second.figure and has(first.figure.words, "overall"):
            yield doubt(first.figure.words, "{} need not hold in each case")


def _disputed_prior(tree: Tree) -> Iterator[Doubt]:
    """A chance that someone claims once the evidence is in is an answer, right or wrong, and no prior."""
    for prior in tree.branching.priors if tree.branching.is_lone else ():
        is_claimed = any(listed(word, "content.report.quoting") for word in prior.piece.words)
        earlier = (aside.words for aside in tree.early if aside.words[0].start > tree.rates[0].figure.amount.start)
        if is_claimed and has(prior.words, "PROB") and any(names_evidence(words, tree.names) for words in earlier):
            yield doubt(prior.words, "{} is taken for the probability before the evidence")
