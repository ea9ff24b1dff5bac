"""One probability in terms of another: it exceeds it by 0.1, or is three times as large."""

from dataclasses import dataclass, replace

from symbayes.model.events import Event, negate
from symbayes.model.facts import Fact, Relation
from symbayes.model.terms import Add, Mul, Prob, Term, minus
from symbayes.read.english.concepts import Family
from symbayes.read.english.facts import term
from symbayes.read.english.frames import Parts, readings
from symbayes.read.english.lexicon import Phrase, Word, coined, has, heavy, keys, listed, span_of
from symbayes.read.english.mentions import contrast
from symbayes.read.english.phrases import is_denied, new_concept, sense_of
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.syntax import first_index, trimmed
from symbayes.read.english.wordlists import table

_NOT_SIMPLE = ("Q", "N", "IF", "AND", "OR", "BUT", "GROUP", "WHO", "ONLY", "FOR", "COMMA", "PROB", "THAN", "ELSE")


@dataclass(frozen=True)
class _Link:
    """How the first probability comes from the second: by "+", "-" or "*" a number."""

    sign: str
    written: str

    def applied(self, other: Term) -> Term:
        number = term(self.written)
        return (
            Mul((number, other))
            if self.sign == "*"
            else Add((other, number))
            if self.sign == "+"
            else minus(other, number)
        )


def without_comparisons(sentences: list[Sentence], families: list[Family]) -> tuple[list[Sentence], list[Fact]]:
    """The other sentences, and what the comparisons say. The events that they name are added to `families`."""
    kept, facts = [], list[Fact]()
    for sentence in sentences:
        words = sentence.words
        found = None if sentence.asks or has(words, "ASK") else _of_probabilities(words) or _of_predicates(words)
        if found is None or not all(map(_is_simple, found[1:])):
            kept.append(sentence)
            continue
        link, first, second = found
        left, right = (Prob(_event(parts, families)) for parts in (first, second))
        facts.append(Relation(left, link.applied(right), span=span_of(words)))
    return kept, facts


def _is_simple(parts: Parts) -> bool:
    is_conditional = parts.given or parts.context or len(heavy(parts.subject)) > 2 or has(parts.subject, "WITH", "NOT")
    return bool(keys(parts.words)) and not is_conditional and not has(parts.words, *_NOT_SIMPLE)


def _event(parts: Parts, families: list[Family]) -> Event:
    scheme = Scheme(families=families)
    sense = sense_of(parts.subject + parts.event, scheme)
    if sense.event and len(sense.mentions) == 1 and not sense.mentions[0].missing:
        is_same = not heavy(sense.leftover) and not contrast(sense.mentions[0], sense.leftover, scheme)
        if is_same:
            return sense.event
    concept = new_concept(parts.event, parts.subject, scheme)
    scheme.add(concept)
    return negate(concept.event) if is_denied(parts.event) else concept.event


def _of_probabilities(words: Phrase) -> tuple[_Link, Parts, Parts] | None:
    """ "The probability that ... exceeds by 0.1 the probability that ...", with its like."""
    chances = [at for at, word in enumerate(words) if word.tag == "PROB" and word.word not in ("likely", "odds")]
    if len(chances) != 2 or keys(words[: chances[0]]):
        return None
    first = words[chances[0] : chances[1]]
    second = words[chances[1] :]
    first = first[:-1] if has(first[-1:], "the") else first
    if has(second[-2:-1], "by") and has(first[-1:], "exceeds"):
        first, second = first + second[-2:], second[:-2]
    for length in range(2, min(len(first), 7)):
        if link := _link(first[-length:]):
            sides = [
                readings((coined("find", side[0], "ASK"), *side), "question") for side in (first[:-length], second)
            ]
            is_same_subject = all(sides) and _have_one_subject(sides[0][0], sides[1][0])
            return (link, sides[0][0], sides[1][0]) if is_same_subject else None
    return None


def _have_one_subject(first: Parts, second: Parts) -> bool:
    """ "A smoker dies" and "a non-smoker dies" would be conditions."""
    subjects = [[(word.key, word.negative) for word in parts.subject if word.key] for parts in (first, second)]
    are_named = all(word.text[0].isupper() for parts in (first, second) for word in parts.subject[-1:])
    return subjects[0] == subjects[1] or not subjects[1] or are_named


def _link(words: Phrase) -> _Link | None:
    number = next((word.quantity for word in words if word.quantity), None)
    shape = " ".join("NUMBER" if word.quantity else "is" if word.tag == "IS" else word.word for word in words)
    links = table("rules")["comparisons"]
    if shape in links["factors"]:
        return _Link("*", links["factors"][shape])
    sign = next((sign for sign in "+-*" if shape in links[sign]), None)
    if sign is None or number is None or (sign != "*" and number.kind == "percent"):  # "10% more" may be a factor
        return None
    return _Link(sign, number.written)


def _of_predicates(words: Phrase) -> tuple[_Link, Parts, Parts] | None:
    """ "A guest is twice as likely to order tea as coffee": one subject, and two things that it may do."""
    verb, likely = first_index(words, "IS"), first_index(words, "likely")
    if (
        not verb
        or likely is None
        or not has(words[likely - 1 : likely], "AS")
        or not has(words[likely + 1 :][:1], "TO")
    ):
        return None
    link, subject, rest = _link(words[verb : likely - 1]), words[:verb], words[likely + 2 :]
    pivot = first_index(rest, "AS")
    if link is None or link.sign != "*" or not pivot:
        return None
    first, second = rest[:pivot], trimmed(rest[pivot + 1 :])
    if (infinitive := first_index(second[:3], "TO")) is not None and not keys(second[:infinitive]):
        second = second[infinitive + 1 :]
    elif _is_other_object(second, first, subject):
        second = (_moved(first[0], second[0]), *second)
    else:
        return None
    return link, Parts(first, subject), Parts(second, subject)


def _is_other_object(words: Phrase, predicate: Phrase, subject: Phrase) -> bool:
    """Whether the words after "as" stand for the verb's object, and not for another subject."""
    if len(predicate) < 2 or len(words) < 2:
        return False
    is_subject = keys(words) & keys(subject) or any(listed(word, "content.marked") for word in words)
    return not is_subject and words[-1].key == predicate[-1].key


def _moved(word: Word, place: Word) -> Word:
    return replace(word, start=place.start - 1, end=place.start - 1)
