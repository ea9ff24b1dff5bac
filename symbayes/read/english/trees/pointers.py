"""The case of a rate that does not name one: by its place, by a word that points at it, or as the only one left."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.judgements import correctness, is_manner, jargon
from symbayes.read.english.lexicon import SLIGHT, Phrase, Word, doubt, has, heavy, keys, listed
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.outline import Aside
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import AUXILIARIES
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import Names, akin, echoes, marks
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.spans import around, points_back

_SHORTEST_SLIP = 7


def with_cases(rates: list[Rate], branching: Branching, pieces: Sequence[Aside]) -> Names:
    """Gives the rates their cases. The names come back with any new one that the last case left was given."""
    names, firm = branching.named, [rate for rate in rates if rate.is_firm]
    for rate in rates:
        if rate.case is None and rate.figure.size > 1:
            _by_place(rate, branching)
    for rate in (rate for rate in firm if rate.figure in branching.partners):
        rate.case = branching.partners.index(rate.figure)
    _by_position(firm, branching)
    for rate in rates:
        if rate.case is None and not _by_shared_word(rate, branching):
            _by_pointer(rate, firm, branching)
    for rate in (rate for rate in firm if rate.case is None):
        _by_opening(rate, _free(firm, branching), branching, pieces)
    left, free = [rate for rate in firm if rate.case is None], _free(firm, branching)
    if len(left) != 1 or len(free) != 1 or not (name := _new_name(left[0], rates, branching)):
        return names
    rate, case = left[0], free[0]
    rate.case, rate.named = case, name
    is_ordinary = any(listed(word, "senses.ordinary") for word in name)
    is_the_second = keys(name) == {"#2"} and keys(names.cases[0]) >= {"#1"} and _has_only_two(pieces)
    is_misspelt = any(_is_a_slip(word, own) for word in name for own in names.cases[case])
    if not (is_misspelt or (branching.is_lone and case and (is_ordinary or is_the_second))):
        is_parallel = any(_are_parallel(rate.condition, other.condition) for other in firm if other is not rate)
        rate.doubts.append(doubt(name, "{} is taken for the only case left", cost=SLIGHT if is_parallel else 2))
    return replace(names, cases=(*names.cases[:case], names.cases[case] + name, *names.cases[case + 1 :]))


def _is_a_slip(word: Word, meant: Word) -> bool:
    """Whether a long word lacks one inner letter of the other, or is the plural of an abbreviation."""
    short, long = sorted((word.word, meant.word), key=len)
    is_shortened = any(long[:at] + long[at + 1 :] == short for at in range(2, len(long) - 2))
    return (is_shortened and len(short) > _SHORTEST_SLIP) or (meant.text.isupper() and word.text == f"{meant.text}s")


def _has_only_two(pieces: Sequence[Aside]) -> bool:
    return {word.key for piece in pieces for word in piece.words if word.tag == "N"} == {"#2"}


def _are_parallel(first: Phrase, second: Phrase) -> bool:
    """As "of the calls of new users" and "of the calls of intruders" are."""
    return has(first[:1], "OF") and [word.word for word in first[:2]] == [word.word for word in second[:2]]


def _free(rates: list[Rate], branching: Branching) -> list[int]:
    return [case for case in range(len(branching.names)) if all(rate.case != case for rate in rates)]


def _by_place(rate: Rate, branching: Branching) -> None:
    """The second of a list of rates goes with the second name of the last list, or else with the second case."""
    figure = rate.figure
    found = marks(figure.item, branching.named)
    if len(found) == 1 and found[0].holds:
        rate.case = found[0].case
    elif figure.size == len(branching.names) == len(branching.priors or _places(branching)) and set(
        figure.item
    ).isdisjoint(figure.words):
        rate.case = figure.place


def _places(branching: Branching) -> list[Phrase]:
    """The cases that have no name but their place in a list."""
    return [phrase for phrase in branching.phrases if len(phrase) == 1 and phrase[0].key.startswith("#")]


def _by_position(rates: list[Rate], branching: Branching) -> None:
    """Where each prior is followed by its own rate: "A bakes 60%, and 2% burn; B bakes 40%, and 5% burn"."""
    priors = branching.priors
    places = [sum(prior.amount.start < rate.figure.amount.start for prior in priors) - 1 for rate in rates]
    is_woven = len(priors) > 1 and places == list(range(len(priors)))
    if is_woven and all(rate.case in (None, place) for place, rate in enumerate(rates)):
        for place, rate in enumerate(rates):
            if rate.figure.piece.sentence - priors[place].piece.sentence < 2 and not has(rate.condition, "NOT", "ELSE"):
                rate.case = place


def _by_opening(rate: Rate, free: list[int], branching: Branching, pieces: Sequence[Aside]) -> None:
    """The case that its sentence opens with: "cats are harder to place, and only half of them are adopted"."""
    figure, at = rate.figure, pieces.index(rate.figure.piece)
    goes_on = at and not figure.piece.words[0].text.istitle() and not has(pieces[at - 1].words, "Q")
    opening = (pieces[at - 1].words if goes_on else ()) + tuple(
        w for w in figure.remarks if w.start < figure.amount.start
    )
    found = marks(opening, branching.named)
    is_first = figure.amount is next((word for word in figure.piece.words if word.tag == "Q"), None)
    is_free = len(found) == 1 and found[0].holds and found[0].case in free and not has(opening, "NOT", "THAN", "ELSE")
    if is_free and is_first and not has(figure.words, "overall", "all", "any") and not heavy(rate.condition[:3]):
        rate.case, rate.named = found[0].case, found[0].words


def _by_shared_word(rate: Rate, branching: Branching) -> bool:
    """The last of several cases may be known only as "both", "neither" or "no ..."."""
    last = branching.phrases[-1] if len(branching.names) > 2 and not branching.names[-1] else ()
    words = rate.figure.words
    had = tuple(word for link, word in pairwise(words) if link.tag == "WITH" and has([word], "both", "neither"))
    named = tuple(w for w in rate.condition + had if has([w], "both", "neither", "NOT") and has(last, w.word))
    if named:
        rate.case, rate.named = len(branching.names) - 1, named
        rate.spans += [named] * (named[0] not in rate.condition)
    return bool(named)


def _by_pointer(rate: Rate, firm: list[Rate], branching: Branching) -> None:
    """ "Otherwise", "the others", "those who do not", "when it does", "the former", "of these"."""
    words = rate.figure.words
    pointers = tuple(word for word in words if has([word], "ELSE", "REST", "former", "latter"))
    pointers += tuple(word for at, word in enumerate(words) if word.tag == "NOT" and _is_stranded(at, rate))
    pointers += tuple(word for span in rate.spans for word in span[-2:] if _is_bare_denial(word, span))
    place = _place_of_case(words)
    if place and (number := ordinal(place[0].word) or 0) <= len(branching.names):
        rate.case, rate.named = number - 1, place
        rate.spans += [place] * (place[0] not in rate.condition)
        return
    if pointers and pointers[0] not in rate.condition:
        rate.spans.append(around(words, pointers[:1]) or pointers[:1])
    others = [other.condition if rate.is_firm else other.figure.words for other in firm if other is not rate]
    held = next((span for span in rate.spans if has(span[:1], "IF") and set(pointers) & set(span)), rate.condition)
    own = [word for word in heavy(held) if word not in pointers and not echoes(word, branching.population)]
    is_else, free = has(pointers, "ELSE", "REST"), _free(firm, branching)
    if not is_else and not all(others and all(echoes(word, other) for other in others) for word in own):
        return
    rate.named = pointers[:1]
    if has(pointers, "former", "latter") and len(branching.priors) == 2:
        rate.case = int(has(pointers, "latter"))
    elif is_else and len(free) == 1:
        rate.case = free[0]
    elif len(branching.names) == 2 and (pointers or _goes_back(rate, [one.figure for one in firm], branching)):
        rate.case = _affirmed_case(firm) ^ bool(pointers)


def _place_of_case(words: Phrase) -> Phrase:
    """ "In the first case", and a closing "in the second"."""
    for at, word in enumerate(words):
        if ordinal(word.word) and [one.word for one in words[max(at - 2, 0) : at]] == ["in", "the"]:
            return (word,) if has(words[at + 1 :][:1], "case") or (word.word != "first" and word is words[-1]) else ()
    return ()


def _is_bare_denial(word: Word, span: Phrase) -> bool:
    """ "If she forgets" and "when it is absent" deny what was last spoken of."""
    is_last = not keys(span[span.index(word) + 1 :]) and not has(span, "NOT")
    return is_last and (listed(word, "content.omitting") or word.word == "absent")


def _is_stranded(at: int, rate: Rate) -> bool:
    """The "not" of "those who do not are late", and the "without" of "those without it"."""
    words = rate.figure.words
    if words[at] in rate.condition or (words[at].word == "without" and not keys(words[at + 1 :][:1])):
        return True
    is_relative = at > 2 and words[at - 2].tag in ("WHO", "THAT") and words[at - 3].tag not in ("PROB", "Q")
    return is_relative and words[at - 1].tag in AUXILIARIES


def _goes_back(rate: Rate, others: list[Figure], branching: Branching) -> bool:
    """ "When it does", "those with it", "of these"; or the prior itself: "for the 15% that are burnt, ..."."""
    for span in rate.spans:
        if (
            has(span[-2:], *AUXILIARIES, "present", "suffering", "remember", "remembers")
            or (has(span[-3:], "there") and has(span[-1:], "one"))
            or (has(span, "such") and has(span, "A"))
            or (has(span, "WITH") and has(span[-1:], "it", "one", "them"))
        ):
            return True
    if not (branching.is_lone and branching.priors):
        return False
    prior = branching.priors[0]
    if points_back(rate.figure.words) and not any(
        prior.amount.start < one.amount.start < rate.figure.amount.start for one in others
    ):
        return True
    if not rate.spans:
        return prior.piece is rate.figure.piece and has(prior.piece.words[:1], "FOR", "OF") and len(prior.before) < 3
    is_next = rate.figure.piece.sentence - prior.piece.sentence in (0, 1)
    return is_next and any(has(span[:2], "these", "which", "whom") and len(span) < 4 for span in rate.spans)


def _affirmed_case(rates: list[Rate]) -> int:
    """The case that the last condition spoke of, with any "not" taken away."""
    return next((rate.case ^ has(rate.named, "NOT") for rate in reversed(rates) if rate.case is not None), 0)


def _new_name(rate: Rate, rates: list[Rate], branching: Branching) -> Phrase:
    """The words of its own with which a rate is set against the others."""
    words, others = rate.figure.words, [other for other in rates if other is not rate]
    if has(words, "overall", "any", "total") or has(rate.figure.after[:2], "all") or jargon(words):
        return ()
    if branching.priors and len(branching.priors) > 1 and correctness(words) is not None and not rate.spans[1:]:
        return ()  # how often a witness is right
    shared = sum((other.figure.words for other in others), ())
    own = tuple(word for word in heavy(words) if not (akin(word, shared) or echoes(word, branching.population)))
    own = own or tuple(
        word for word in heavy(words) if listed(word, "senses.ordinary") and word.key not in keys(shared)
    )
    if rate is rates[0] and has(rate.condition[-3:-2], "in", "at") and has(rate.condition[-2:-1], "A"):
        own = tuple(word for word in own if word is not rate.condition[-1])  # "of the workers in a shipyard"
    if keys(rate.condition):
        return tuple(word for word in own if word in rate.condition)
    own = tuple(word for word in own if word.word == "properly" or not (is_manner(word) or is_reporting(word)))
    own = tuple(word for word in own if is_manner(word) or correctness((word,)) is None)
    links = [word.word for other in others if other.case is not None for span in other.spans[-1:] for word in span[:1]]
    own = tuple(word for word in own if has(words[: words.index(word)][-3:], *links)) or own
    span = around(words, own[:1]) if own else None
    rate.spans += [span] if span else []
    return tuple(word for word in own if span and word in span)
