"""Several members, or several tries, that are independent and each have the same probability."""

from dataclasses import replace

from symbayes.model.events import negate
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, Word, doubt, has, is_plural, keys, listed
from symbayes.read.english.outline import Ask
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.query import Query
from symbayes.read.english.story import Observer
from symbayes.read.english.trials import says_independent

_QUANTIFIERS = ("both", "all", "ALL", "neither", "none", "SOME", "JUST_ONE")
_MOST_MEMBERS = 100


def several(ask: Ask, grounding: Grounding, observer: Observer) -> Query | None:
    """ "Two lamps are picked independently. What is the chance that both are faulty?" """
    rows = grounding.priors + grounding.rows
    is_of_one_event = grounding.evidence is not None or len(grounding.scheme.peers) == 1
    if not (ask.options and is_of_one_event and says_independent(grounding)):
        return None
    counted = _counted(grounding)
    parts = ask.options[0]
    if not parts.subject and has(parts.event[:1], "GROUP"):
        parts = replace(parts, subject=parts.event[:1], event=parts.event[1:])
    quantifiers = [word for word in parts.subject if has([word], *_QUANTIFIERS)]
    if counted is None or len(quantifiers) != 1 or any(row.statement.kind == "count" for row in rows):
        return None
    (number, noun), sense = counted, sense_of(parts.event, grounding.scheme)
    size = int(number.quantity.value) if number.quantity else 0
    if sense.event is None or not 1 < size <= _MOST_MEMBERS or not _fits(quantifiers[0], size):
        return None
    query = Query(
        ask, sense.event, draws=size, is_negated=has(quantifiers, "SOME"), is_of_one=has(quantifiers, "JUST_ONE")
    )
    observer.account(parts.event, sense, query)
    for words in (*grounding.outline.story, parts.given, parts.context, parts.subject):
        told = tuple(
            w for w in words if w not in quantifiers and w.key not in keys(counted) and w.word != "INDEPENDENT"
        )
        is_open = has(words, "OR") or not sense_of(words, grounding.scheme).event  # "they pass or fail independently"
        is_a_premise = has(words, "INDEPENDENT") and number not in words and is_open
        if not is_a_premise and observer.observed(told, query):
            query.doubts.append(doubt((number, noun), "{} picks several, and only one can be read"))
    return replace(query, event=negate(sense.event)) if has(quantifiers, "neither", "none", "SOME") else query


def _fits(quantifier: Word, size: int) -> bool:
    """ "Both" is of two, and "all three" of three."""
    is_three = quantifier.word == "ALL" and not quantifier.text.endswith("four")
    return size == 2 if has([quantifier], "both", "neither") else quantifier.word != "ALL" or size == 4 - is_three


def _counted(grounding: Grounding) -> tuple[Word, Word] | None:
    """The only count in the text, with its noun, if that is what the probabilities are for one of."""
    phrases = grounding.outline.phrases
    found = [(word, words[at + 1 : at + 4]) for words in phrases for at, word in enumerate(words) if word.tag == "N"]
    if len(keys(number for number, _ in found)) != 1:
        return None
    number, after = found[0]
    noun = next(filter(is_plural, after), None)
    return (number, noun) if noun and _is_each(noun, after, grounding) else None


def _is_each(noun: Word, after: Phrase, grounding: Grounding) -> bool:
    """Whether nothing but the members' own noun follows the number: not "three old lamps"."""
    subjects = [word for row in grounding.priors + grounding.rows for word in row.parts.subject + row.parts.given]
    is_theirs = grounding.scheme.is_common(noun) or noun.key in keys(subjects)
    is_anyone = listed(noun, "speech.people") and not listed(noun, "content.marked") and has(subjects, "people")
    modifiers = [word for word in after[: after.index(noun)] if word.word not in ("identical", "INDEPENDENT")]
    return (is_theirs or is_anyone) and not modifiers and not sense_of((noun,), grounding.scheme).mentions
