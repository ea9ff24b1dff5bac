"""What the rates are rates of, and for each whether it is of that or of its opposite."""

from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.judgements import is_manner
from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    lemmas,
    listed,
)
from symbayes.read.english.syntax import (
    AUXILIARIES,
    ends_in_ing,
    first_index,
    has_verb,
    is_past,
    split_at,
    verb_positions,
)
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import UnfitError
from symbayes.read.english.trees.marks import BREAKS, Names, akin, marks, names_evidence
from symbayes.read.english.trees.rates import Rate


def with_evidence(rates: list[Rate], branching: Branching, names: Names) -> Names:
    """The names, with the words of the first rate that says in full what it is of."""
    firm = [rate for rate in rates if rate.is_firm]
    beside = [rate for rate in rates if rate.case is not None and rate.figure.piece is firm[0].figure.piece]
    worded = {rate: _core_and_fringe(rate, firm, branching, names) for rate in (*firm, *beside)}
    model = max(
        worded,
        key=lambda rate: (
            bool(worded[rate][0]) and not _is_a_noun_left_over(worded[rate][0], rate, firm),
            _ends_for_all(rate, firm),
            _is_full(rate),
            bool(heavy(worded[rate][0])),
        ),
    )
    (core, fringe), said = worded[model], model.said
    if _ends_for_all(model, firm):
        opening = next(rate for rate in firm if rate.figure.piece is model.figure.piece)
        fringe += tuple(word for word in sum(worded[opening], ()) if not akin(word, core))
    if not core:
        raise UnfitError(model.figure.words, "it is not clear what {} is the probability of")
    names = replace(names, core=core, fringe=fringe)
    places = [said.index(word) for word in core]
    is_joined = has(said[max(min(places) - 1, 0) : max(places) + 1], "OR", "AND", "BUT", "both", "neither", "JUST_ONE")
    if is_joined or len({mark.holds for mark in marks(said, names) if mark.case is None}) > 1:
        raise UnfitError(model.figure.words, "{} names two things")
    return names


def _is_a_noun_left_over(core: Phrase, rate: Rate, rates: list[Rate]) -> bool:
    """The "staff" of "8% of the sales staff", where another rate counts "the office staff"."""
    return all(any(akin(word, other.condition) for other in rates if other is not rate) for word in core)


def _ends_for_all(rate: Rate, rates: list[Rate]) -> bool:
    """Whether it alone says what its sentence's rates are of: "last May 3% of pies and 1% of buns burnt"."""
    beside = [other for other in rates if other.figure.piece is rate.figure.piece]
    worded = [other for other in beside if heavy(other.said[other.said.index(other.figure.amount) :])]
    opening = beside[0].figure.before if beside else ()
    is_a_setting = all(word.light or not word.key or not is_verb(word) for word in opening) and not has(
        opening, "PROB", "RATE", *AUXILIARIES
    )
    return len(beside) > 1 and worded == beside[-1:] == [rate] and is_a_setting and has_verb(rate.said)


def _is_full(rate: Rate) -> bool:
    said = rate.said
    return (
        has_verb(said) or has(said, "PROB", "RATE", *AUXILIARIES) or bool(keys(said[said.index(rate.figure.amount) :]))
    )


def _core_and_fringe(rate: Rate, rates: list[Rate], branching: Branching, names: Names) -> tuple[Phrase, Phrase]:
    """The weighty words of its predicate, or else the thing of which a light one is said; and its other words."""
    said = _without_front(rate.said)
    own, subject = _own_words(said, [other for other in rates if other is not rate], branching, names), _subject(said)
    things = tuple(word for word in heavy(own) if word in subject and not _is_someone(word, rate))
    is_absence = bool(things) and has(said, "IS")  # "fuses are lacking" is about fuses
    own = tuple(word for word in own if not (is_absence and listed(word, "content.lacking")))
    predicate = tuple(
        word
        for word in own
        if word not in subject
        and not (_is_among(word, branching.listed) and has(said[: said.index(word)][-1:], "these", "those"))
    )
    if things and has(said, "IS") and any(listed(word, "content.presence") for word in predicate):
        core = things  # "lead is present in the glaze"
    elif predicate and all(listed(word, "content.occurring") for word in predicate) and len(own) > len(predicate):
        core = tuple(word for word in own if word not in predicate)  # "returns are made on 5%"
    elif heavy(predicate):
        core = tuple(word for word in predicate if word.heavy or _is_object(word, said) or _is_passive(word, said))
    else:
        core = things + tuple(word for word in predicate if not (things and listed(word, "content.linking")))
    return core, tuple(word for word in own if word not in core)


def _own_words(said: Phrase, others: list[Rate], branching: Branching, names: Names) -> Phrase:
    """What is said besides the case and the population. A word of the priors counts only if nothing else does."""
    content = [word for word in said if word.key and not (is_manner(word) or _only_denies(word, said))]
    content = [word for word in content if not _is_a_whole_name(word, names)]
    setting = [word for prior in branching.priors for word in prior.words if word not in sum(names.cases, ())]
    nouns = [word for other in others for span in other.spans for word in span[-1:]]
    own = tuple(
        word for word in content if not _is_among(word, (*setting, *branching.population, *branching.compared, *nouns))
    )
    if heavy(own):
        return own
    closing = [word for word in heavy(content) if not keys(said[said.index(word) + 1 :])]
    last = [word for word in closing if not _is_among(word, branching.population) or listed(word, "content.ailments")]
    return own + tuple(word for word in heavy(content) if is_past(word) or word in last)


def _is_among(word: Word, others: Phrase) -> bool:
    """By its own forms alone: "voted" is not among "voters"."""
    return any(not lemmas(word.word).isdisjoint(lemmas(other.word)) for other in others)


def _is_passive(word: Word, words: Phrase) -> bool:
    """The light "returned" of "are returned under guarantee"."""
    at = words.index(word)
    return is_past(word) and has(words[:at][-1:], "IS", "got") and has(words[at + 1 :][:1], "PREP", "FOR", "TO")


def _only_denies(word: Word, words: Phrase) -> bool:
    """As "fails to" does, and "avoids" before its object. "Fails the test" has an opposite of its own."""
    after = words[words.index(word) + 1 :]
    return is_denying(word) and (has(after[:1], "TO") or (not is_polar(word) and bool(heavy(after[:2]))))


def _is_someone(word: Word, rate: Rate) -> bool:
    return listed(word, "speech.people") or (word.text.istitle() and word.start > rate.figure.piece.words[0].start)


def _is_object(word: Word, words: Phrase) -> bool:
    """A light noun that ends what the verb takes: "buys the service contract"."""
    at = words.index(word)
    is_last = at > 1 and words[at - 1].heavy and not keys(words[at + 1 :][:1])
    return is_last and not has(words[at - 3 : at], "PREP") and not listed(word, "content.light_words")


def _is_a_whole_name(word: Word, names: Names) -> bool:
    """ "Accident" may name the evidence though the case is "accident prone", since "prone" still tells the case."""
    return any(name and all(other.key == word.key for other in name) for name in names.cases)


def _without_front(words: Phrase) -> Phrase:
    """What stands before "the probability", or before an opening comma, says nothing of the evidence."""
    anchor = first_index(words, "Q", "PROB", "RATE") or 0
    if words[anchor].tag != "Q" and has(words[max(anchor - 1, 0) : anchor], "THE"):
        return words[anchor:]
    commas = [at for at in range(anchor) if words[at].word == ","]
    commas = [at for at in commas if not has_verb(words[:at]) or has(words[at + 1 : at + 2], "i", "he", "she")]
    return words[commas[-1] + 1 :] if commas else words


def _subject(words: Phrase) -> Phrase:
    """The words that stand before the verb, or before "has a 30% chance"."""
    found: list[Word] = []
    for chunk in split_at(words, *BREAKS):
        chunk = chunk[:-1] if chunk[2:] and chunk[-1].tag == "IS" and has(words, "THAT") else chunk  # "that ... is 0.3"
        verbs = verb_positions(chunk)
        is_noun = has(chunk[:1], "A", "THE", "PRONOUN") or chunk[0].text.istitle()
        if chunk[0].text.istitle() and ends_in_ing(chunk[0]) and any(map(is_plural, chunk[1:2])):
            found += chunk[:1]  # "Rocking quiets ..."
        elif verbs and (has_verb(chunk) or is_noun) and not has(chunk[:1], "OF", "TO"):
            found += chunk[: verbs[0][0]]
    return tuple(found)


def sign_rates(rates: list[Rate], names: Names) -> None:
    """A rate that leaves the evidence out takes it from its neighbour, unless it has a "not" or a "do" of its own."""
    signs = {rate: sign for rate in rates if (sign := _sign(rate, names)) is not None}
    for rate in rates:
        model = rate if rate in signs else _neighbour(rate, list(signs))
        if rate not in signs and _only_says_its_case(rate, rates):
            raise UnfitError(rate.figure.words, "{} says which case holds, and is no rate")
        denials = sum(word.tag == "NOT" or is_denying(word) for word in rate.said)
        says_its_verb = any(is_verb(word) and akin(word, names.fringe) for word in rate.said)
        is_its_own = denials or says_its_verb or (_has_a_bare_verb(rate.said) and has(model.said, "NOT"))
        is_its_own = is_its_own and (denials or has(model.said, "NOT") or any(map(is_denying, model.said)))
        rate.holds = denials % 2 == 0 if model is not rate and is_its_own else signs[model]


def _only_says_its_case(rate: Rate, rates: list[Rate]) -> bool:
    """As "the sea is rough 30% of the time" does, beside a rate for "when the sea is rough"."""
    said = [word for verb, word in pairwise(rate.said) if verb.tag == "IS" and word.tag == "W"]
    is_a_clause = any(
        has(span[:1], "A", "the") and has(span, "IS") and not has(span, "WHO", "THAT") for span in rate.spans
    )
    return is_a_clause or any(akin(word, other.condition) for word in said for other in rates if other is not rate)


def _has_a_bare_verb(said: Phrase) -> bool:
    """As "only 5% do" has, and "the rate is 5%" has not."""
    return has(said[-2:], *AUXILIARIES) and not has(said[-3:-2], "RATE", "PROB")


def _neighbour(rate: Rate, full: list[Rate]) -> Rate:
    """The last before it in its sentence, or the first after it there, or the last before that sentence."""
    before = [other for other in full if other.figure.amount.start < rate.figure.amount.start]
    beside = [other for other in full if other.figure.piece is rate.figure.piece]
    for other in (*(one for one in reversed(before) if one in beside), *beside, *reversed(before)):
        return other
    raise UnfitError(rate.figure.words, "it is not clear what {} is the probability of")


def _sign(rate: Rate, names: Names) -> bool | None:
    found = marks(rate.said, names)
    if any(mark.case is not None for mark in found):
        raise UnfitError(rate.figure.words, "{} seems to name one event twice")
    if not found and any(names_evidence(span, names) for span in rate.spans):
        raise UnfitError(rate.figure.words, "{} is a share of those with the evidence")
    if len({mark.holds for mark in found}) > 1:
        raise UnfitError(rate.figure.words, "{} both affirms and denies it")
    return found[0].holds if found else None
