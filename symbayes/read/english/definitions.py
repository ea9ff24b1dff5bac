"""Events that the text defines before it uses them: by a letter, by a rule, or by a declaration of the user's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from symbayes.errors import Span
from symbayes.model.events import Atom, Event
from symbayes.model.facts import Fact, Partition, Relation, Variable
from symbayes.model.problem import Assumption, Problem
from symbayes.model.terms import Sym
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.frames import Parts
from symbayes.read.english.glue import without_glue, without_picking, without_restated
from symbayes.read.english.inflection import past_participle, singular, with_article
from symbayes.read.english.lexicon import Phrase, Word, coined, has, heavy, is_verb, keys, likeness, listed, spoken
from symbayes.read.english.rewording import analogous, reworded
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.sentences import Sentence, sentences_of
from symbayes.read.english.syntax import AUXILIARIES, first_index, subject_and_predicate, trimmed
from symbayes.read.english.tokens import tokenize

_DECLARATION = re.compile(
    r'"(?P<new>[^"\n]+)" +(?:(?P<opposite>(?:is|means) the opposite of)|means|is the same as) +"(?P<old>[^"\n]+)"\.?'
)


@dataclass
class Defined:
    sentences: list[Sentence]
    """What is left to read."""
    families: list[Family] = field(default_factory=list)
    rules: list[Assumption] = field(default_factory=list)
    meanings: dict[Event, Phrase] = field(default_factory=dict)
    """The words for each event that has a letter."""


def words_at(source: str, span: Span) -> Phrase:
    return tuple(
        word for found in sentences_of([tokenize(source, span.start, span.end)], source) for word in found.words
    )


def without_declarations(source: str, spans: Sequence[Span]) -> tuple[list[Span], list[re.Match[str]]]:
    """The spans less each `"night" is the opposite of "day"` and `"caught" means "fined"`, and those."""
    kept, declared = [], []
    for span in spans:
        start = span.start
        for match in _DECLARATION.finditer(source, span.start, span.end):
            kept.append(Span(start, match.start()))
            declared.append(match)
            start = match.end()
        kept.append(Span(start, span.end))
    return kept, declared


def with_declarations(found: list[Sentence], declared: Sequence[re.Match[str]], source: str) -> list[Sentence]:
    """Each declared phrase replaced by the one that it means, after a "not" if it is the opposite."""
    for match in declared:
        new, old = (words_at(source, Span(*match.span(name))) for name in ("new", "old"))
        old = (coined("not", old[0], "NOT"), *old) if match["opposite"] and old else old
        found = [replace(sentence, words=_substituted(sentence.words, new, old)) for sentence in found]
    return found


def _substituted(words: Phrase, phrase: Phrase, meaning: Phrase) -> Phrase:
    wanted = [(word.key, word.negative) for word in phrase if word.key]
    content = [at for at, word in enumerate(words) if word.key]
    for index in range(len(content) - len(wanted) + 1 if wanted else 0):
        places = content[index : index + len(wanted)]
        if [(words[at].key, words[at].negative) for at in places] == wanted:
            start, end = words[places[0]].start, words[places[-1]].end
            put = tuple(replace(word, start=start, end=end) for word in meaning)
            return words[: places[0]] + put + _substituted(words[places[-1] + 1 :], phrase, meaning)
    return words


def defined(found: list[Sentence], notation: Problem, source: str) -> Defined:
    result = Defined([])
    meanings = result.meanings
    for meaning in notation.meanings:
        if meaning.span:
            meanings[meaning.event] = words_at(source, Span(meaning.span.end - len(meaning.words), meaning.span.end))
    for fact in notation.facts:
        if fact.span and (event := misread_meaning(fact, notation)):
            meanings[event] = words_at(source, fact.span)[2:]
    letters: list[Event] = []
    found = reworded(without_picking(without_restated(found, notation), notation))
    for sentence in [part for whole in found for part in without_glue(whole, notation, meanings)]:
        letters += _declared(sentence.words)
        if lettered := dict(_lettered(sentence.words)):
            meanings |= lettered
        elif implied := _as_implication(sentence.words, found):
            result.sentences.append(replace(sentence, words=implied))
        elif rule := _rule(sentence.words):
            result.families.append(rule[0])
            result.rules += rule[1]
        else:
            result.sentences.append(sentence)
    place = next((sentence.words[0] for sentence in found), Word(0, 0, "", "", "MARK"))
    result.families += _known_families(notation, meanings, letters, place)
    return result


def misread_meaning(fact: Fact, notation: Problem) -> Event | None:
    """ "L = late" looks like an equation between symbols, but where L is an event it says what L means."""
    match fact:
        case Relation(Sym(letter), Sym(word), "=") if len(word) > 3 and Atom(letter) in notation.find(Atom):
            return Atom(letter)
    return None


def _declared(words: Phrase) -> list[Event]:
    """The letters of "A and B are two events", "the events A, B and C" and "neither A nor B occurs"."""
    at = first_index(words, "events")
    if at is None:
        if named := [word for before, word in pairwise(words) if before.word == "event" and _is_letter(word)]:
            return [Atom(word.key) for word in named] if all(map(_is_bare, words)) else []
        bare = [word for before, word in pairwise(words) if before.tag != "W" and _is_letter(word)]
        return [Atom(word.key) for word in bare] if all(map(_is_bare, words)) and has(words, "GROUP") else []
    after = takewhile(lambda word: has([word], "LABEL", "AND", "COMMA"), words[at + 1 :])
    before = words[:at] if has(words[:at], "IS") and not has(words[:at], "PROB", "OF", "THAT") else ()
    return [Atom(word.key) for word in (*before, *after) if _is_letter(word)]


def _is_bare(word: Word) -> bool:
    return word.tag != "W" or word.key in ("occur", "event")


def _is_letter(word: Word) -> bool:
    return word.tag == "LABEL" and word.key[0].isalpha()


def _lettered(words: Phrase) -> Iterator[tuple[Event, Phrase]]:
    """ "Let S be the event that it snows and L that the bus is late"; "S = it snows"."""
    if has(words, "Q", "FORMULA"):
        return
    lets = has(words, "let", "event", "events", "denote", "denotes")
    model: Phrase = ()
    starts = [at for at in range(len(words) - 2) if _opens_definition(words, at, lets)]
    for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
        meaning = trimmed(tuple(word for word in words[start + 2 : end] if word.word != "let"))
        meaning = meaning[: first_index(meaning, "=")]
        meaning = meaning[: first_index(meaning, ",") if has(meaning, "MARK") else None]
        if (event := first_index(meaning[:3], "event")) is not None:
            meaning = trimmed(meaning[event + 1 :])
        meaning = meaning[1:] if has(meaning[:1], "THAT", "OF", "where") else meaning
        if has(meaning[:1], "FOR"):
            meaning = analogous(model, meaning[1:]) or meaning
        model = meaning
        if keys(meaning) and not has(meaning[:2], "events"):
            yield Atom(words[start].key), meaning


def _opens_definition(words: Phrase, at: int, lets: bool) -> bool:
    if words[at].tag != "LABEL" or not words[at].key[0].isalpha():
        return False
    opens_line = words[at + 1].word == "=" and has(words[:at], "=")
    if at and not opens_line and not has([words[at - 1]], "let", "COMMA", "AND", "event", "events", "where"):
        return False
    defines = listed(words[at + 1], "classes.lists.defining") or has(
        words[at + 1 : at + 3], "event", "THAT", "analogous"
    )
    return words[at + 1].word in ("=", ":") or (lets and defines)


def _known_families(
    notation: Problem, meanings: dict[Event, Phrase], letters: list[Event], place: Word
) -> Iterator[Family]:
    """Each event of the notation is known by its name, and by its meaning if it has one."""

    def concepts(event: Event) -> Iterator[Concept]:
        if words := meanings.get(event):
            subject, predicate = subject_and_predicate(words)
            yield Scheme().concept(Parts(predicate, subject), has(words, "NOT"), event)
        if isinstance(event, Atom):
            lettered = re.fullmatch(r"[A-Za-z]\d*", event.name)
            name = (
                replace(coined(event.name, place, "LABEL"), key=event.name.upper())
                if lettered
                else coined(event.name.lower(), place)
            )
            yield Concept(event, (name,), Parts())

    groups = [fact.events for fact in notation.facts if isinstance(fact, Partition | Variable)]
    grouped = {event for group in groups for event in group}
    for group in groups:
        yield Family([concept for event in group for concept in concepts(event)], exhaustive=True)
    for event in dict.fromkeys([*meanings, *notation.find(Atom), *letters]):
        if event not in grouped:
            yield Family(list(concepts(event)))


def _as_implication(words: Phrase, sentences: list[Sentence]) -> Phrase:
    """ "A seed sprouts only if it is warm" defines nothing where a number says how many sprout."""
    at = first_index(words, "only")
    if not at or not has(words[at + 1 :][:1], "IF") or has(words[:at], "IF", "NOT") or len(keys(words[:at])) != 2:
        return ()
    is_counted = any(has(one.words, "Q") and words[at - 1].key in keys(one.words[-1:]) for one in sentences)
    is_simple = words[at - 1].tag == "W" and not has(words, "Q", "ASK", "OR", "NOT", "GROUP")
    return (*words[:at], coined("implies", words[at]), *words[at + 2 :]) if is_counted and is_simple else ()


def _rule(words: Phrase) -> tuple[Family, list[Assumption]] | None:
    """ "We may only sell pies that are whole" is taken to say that a pie is sold exactly when it is whole."""
    exact = [word for word, after in pairwise(words) if has([word], "exactly", "precisely") and after.tag == "IF"]
    words = tuple(coined("only", word, "ONLY") if word in exact else word for word in words)
    only = first_index(words, "only")
    if only is None or has(words, "Q", "PROB", "ASK", "NOT", "OR", "GROUP", "after"):
        return None
    verbs = [at for at, word in enumerate(words) if _is_governed_verb(words, at)]
    if not verbs:
        return None
    verb = verbs[0]
    if has(words[only + 1 :][:1], "IF") and verb < only:
        things, test = words[:verb] if has(words[:verb], "IS") else words[verb + 1 : only], words[only + 2 :]
        test = subject_and_predicate(test)[1]
    else:
        passive = has(words[verb - 1 : verb], "IS") and only < verb - 2
        end = min(at for at in range(only, verb) if words[at].tag == "AUX" or at == verb - 1) if passive else len(words)
        named = tuple(word for word in words[(only if passive else verb) + 1 : end] if word.tag != "ONLY")
        cut = first_index(named, "THAT", "WHO", "LABEL", "WITH", "PREP")
        things, test = (
            (named[:cut], named[cut + (named[cut].tag in ("THAT", "WHO")) :]) if cut else (named[-1:], named[:-1])
        )
    noun = next((word for word in reversed(things) if word.tag == "W"), None)
    if noun is None or not heavy(test) or has(test, "AND") or any(likeness(words[verb], w)[0] for w in test if w.key):
        return None
    event = Atom(f"@{words[verb].start}")
    done = replace(words[verb], text=past_participle(words[verb].word), light=False)
    test = test if test[0].tag in AUXILIARIES or is_verb(test[0]) else (coined("is", test[0], "IS"), *test)
    by_rule = Concept(event, (done,), Parts((coined("is", done, "IS"), done)))
    family = Family([by_rule, Scheme().concept(Parts(test), event=event)])
    condition = re.sub(r"^are\b", "is", re.sub(r"^have\b", "has", spoken(test)))
    taken = Assumption(f"{with_article(singular(noun.word))} is {done.text} exactly when it {condition}")
    return family, [] if exact or has(words[max(only - 2, 0) : only], "IF") else [taken]


def _is_governed_verb(words: Phrase, at: int) -> bool:
    """The verb that a rule is about: one after a word of permission, or before "only if"."""
    word = words[at]
    if word.tag != "W" or listed(word, "classes.lists.permitting") or word.word.endswith("ly"):
        return False
    before = [other for other in words[:at] if not has([other], "only", "TO", "be")][-1:]
    permitted = any(listed(other, "classes.lists.permitting") for other in before)
    only = first_index(words, "only") or 0
    is_habit = at == only + 1 > 1 and word.word.endswith("s") and is_verb(word) and not word.light
    return (
        permitted
        or is_habit
        or (at < only and has(words[only + 1 :][:1], "IF") and at > 0 and not has(words[at - 1 : at], "A", "THE"))
    )
