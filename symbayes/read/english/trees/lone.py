"""One share as the prior of an event, against its complement."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from symbayes.read.english.judgements import correctness, is_manner, jargon
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, keys, listed
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.syntax import (
    AUXILIARIES,
    first_index,
    has_verb,
    verb_positions,
)
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import akin, echoes, kinship
from symbayes.read.english.trees.shares import (
    among_whom,
    counted_in,
    is_conditional,
    own_clause,
    weighty,
    with_relative,
)
from symbayes.read.english.trees.spans import conditions, points_back


def of_one_share(figure: Figure, others: Sequence[Figure]) -> Iterator[Branching]:
    """An event and its complement, by all of the words that come up again, or else by one of them."""
    is_of_some = has(figure.before, "who", "without") and has(figure.words, "PROB", "TIME")
    if figure.size > 1 or is_of_some or is_conditional(figure) or has(figure.words, "GROUP", "OR") or _judges(figure):
        return
    if _is_a_part(counted_in(figure), others) or any(_errs_in_it(other, figure) for other in others):
        return
    if any(_are_contrasted(figure, other) for other in others):
        return
    population = with_relative(figure) or counted_in(figure)
    words = tuple(word for word in own_clause(figure) if word not in population)
    words = _without_front(words[: first_index(words, "should", "RATHER_THAN")])
    subject, predicate = _subject_and_predicate(tuple(word for word in words if word is not figure.amount))
    later = sum((other.words for other in others), ())
    told = [tuple(word for word in side if akin(word, later)) for side in (predicate, subject)]
    ways = [
        way for side in map(weighty, told) for way in (side, *((word,) for word in _rarest_first(side, others)))
    ] + told[:1]
    following = [other for other in others if other.amount.start > figure.amount.start][:1]
    is_a_front = has(figure.before[:1], "FOR", "OF") and has(figure.before[1:], "the") and len(figure.before) == 2
    is_pointed_at = any(points_back(other.words) or (is_a_front and other.piece is figure.piece) for other in following)
    is_pointed_at = is_pointed_at or any(_is_cut_short(span) for one in following for span in conditions(one.words, ()))
    if is_pointed_at or any(jargon(one.words) or _judges(one) for one in others):  # such rates need name no case
        ways += [(word,) for word in subject + predicate if listed(word, "content.ailments") and word in figure.before]
        ways.append(heavy(predicate) or heavy(subject))
        ways += [(word,) for word in heavy(predicate) or heavy(subject)] * is_pointed_at
    for name in dict.fromkeys(filter(None, ways)):
        everyone = tuple(word for word in population + subject if word.key and word not in name)
        yield Branching((name, ()), (figure,), (words,), everyone)


def _without_front(words: Phrase) -> Phrase:
    """ "At dusk, it rains 30% of the time" is not the chance of dusk."""
    comma = first_index(words, "COMMA") or 0
    is_a_front = has(words[:1], "PREP") and not has(words[:comma], "Q", "PROB") and heavy(words[comma:])
    return words[comma + 1 :] if comma and is_a_front else words


def _is_cut_short(condition: Phrase) -> bool:
    """As "if it is" and "of those who do not" are."""
    return has(condition[:3], "IF", "WHO") and has(condition[-2:], *AUXILIARIES) and not keys(condition)


def _rarest_first(words: Phrase, others: Sequence[Figure]) -> list[Word]:
    """A word that stands beside "all" is about everyone."""
    everyone = sum((figure.words for figure in others if has(figure.after[:2], "all")), ())
    return sorted(words, key=lambda word: echoes(word, everyone))


def _is_a_part(population: Phrase, others: Sequence[Figure]) -> bool:
    """Whether those counted are set against others, or are themselves what another number counts."""
    stated = [word for one in others for word in one.words if word.key]
    counted = tuple(one.words[-1] for one in others if has(one.words[-2:-1], "IS"))
    is_opposed = any(kinship(word, other)[1] for word in heavy(population) for other in stated)
    return has(population, "NOT", "ELSE") or is_opposed or any(echoes(word, counted) for word in heavy(population[:-1]))


def _are_contrasted(figure: Figure, other: Figure) -> bool:
    """Two numbers that are set against each other are rates: "of those with it" and "of those without it"."""
    is_bare = not (has_verb(figure.words) or has(figure.words, "PROB", "RATE", "TIME", "OF") or keys(figure.before))
    if is_bare and other.piece is figure.piece and has(figure.after[:1], "FOR", "PREP") and other.kind == "share":
        return True  # "12% for A and 5% for B"
    ours, theirs = among_whom(figure), among_whom(other)
    shared = [word for word in heavy(ours) if echoes(word, theirs)]
    is_denied = has(ours, "NOT") != has(theirs, "NOT") and has(ours, "WITH", "WHO", "NOT")
    is_opposed = any(kinship(word, own)[1] and own.key != word.key for word in heavy(ours) for own in heavy(theirs))
    said, its_said = (tuple(w for w in one.words if w.key and w not in among_whom(one)) for one in (figure, other))
    is_parallel = any(akin(word, its_said) for word in said) or (
        other.piece is figure.piece and not (said and its_said)
    )
    is_repeated = bool(shared) and shared[-1] is heavy(ours)[-1]
    is_repeated = is_repeated or (has(theirs[-1:], "not") and other.piece is figure.piece)
    return (is_denied and is_repeated) or (is_opposed and is_parallel)


def _errs_in_it(other: Figure, figure: Figure) -> bool:
    """Beside a chance of "wrongly barking", the chance of barking is a rate too."""
    deeds = (verb for manner, verb in pairwise(other.words) if is_manner(manner))
    return other.piece is figure.piece and any(echoes(verb, figure.words) for verb in deeds)


def _judges(figure: Figure) -> bool:
    """How often a test is right is never a prior."""
    words = figure.words
    is_reported = any(map(is_manner, words)) and any(map(is_reporting, words))
    is_a_result = correctness(words) is not None and has(words, "result", "results")
    return (
        is_reported
        or is_a_result
        or has(words, "TRUTHFUL")
        or any(listed(word, "content.report.accurate") for word in words)
    )


def _subject_and_predicate(words: Phrase) -> tuple[Phrase, Phrase]:
    """Of the clause after "the probability that", if there is one."""
    chance = first_index(words, "PROB", "RATE")
    clause = words[chance + 1 :] if chance is not None and has(words[chance + 1 :][:2], "THAT") else words
    clause = clause[(first_index(clause[:3], "THAT") or 0) + has(clause[:3], "THAT") :]
    cut = verb_positions(clause)[0][0] if has_verb(clause) else 0
    return clause[:cut], clause[cut:]
