"""What the prose says of its events without a number: that they are independent or exclusive, say."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise, permutations, takewhile

from symbayes.model.events import And, Atom, Event, Not, Or, atoms
from symbayes.model.facts import Exclusive, Exhaustive, Fact, Implies, Independent, Partition
from symbayes.model.problem import Assumption
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, keys, listed, repeats, span_of, spoken
from symbayes.read.english.outline import Aside
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.priors import named_events, settle_priors
from symbayes.read.english.syntax import first_index, has_verb, subject_and_predicate, trimmed
from symbayes.read.english.wordlists import table


def read_cues(grounding: Grounding) -> None:
    """A sentence that is wholly read here is taken out of the outline: it tells no story."""
    outline = grounding.outline
    phrases = [aside.words for aside in outline.asides if not aside.asks]
    phrases += [ask.words for ask in outline.asks if ask.kind != "independence"]
    settle_priors(grounding, phrases)
    _kinds(grounding)
    _nested_bounds(grounding)
    told = {row.statement.sentence for row in grounding.rows if row.statement.soft}
    read = {aside: _whole(grounding, aside.words) for aside in outline.asides if aside.sentence not in told}
    read |= {aside: _defining(grounding, aside) for aside in outline.asides if aside.sentence in told}
    done = [aside.words for aside, facts in read.items() if facts]
    grounding.facts += [fact for facts in read.values() for fact in facts]
    grounding.outline = replace(outline, asides=[aside for aside in outline.asides if aside.words not in done])
    for words in phrases + [statement.clause.words for statement in outline.statements if not statement.soft]:
        for piece in _pieces(words) if words not in done else ():
            _relation(grounding, piece)


def _kinds(grounding: Grounding) -> None:
    """What is red is not blue."""
    lone = [grounding.scheme.concept_of(peer) for peer in grounding.scheme.peers]
    joined = any(len(atoms(row.event)) > 1 for row in grounding.rows)
    for kind in table("senses")["kinds"] if not joined else ():
        valued = [c for c in lone if any(listed(word, f"senses.kinds.{kind}") for word in c.words)]
        others = [{w.key for w in heavy(c.words) if not listed(w, f"senses.kinds.{kind}")} for c in valued]
        if (
            len(valued) > 1
            and all(own <= others[0] for own in others)
            and not any(has(c.parts.event[:1], "HAS", "like") for c in valued)
        ):
            events = tuple(concept.event for concept in valued)
            grounding.assumptions.append(Assumption(f"nothing has more than one {kind}", (Exclusive(events),)))


def _nested_bounds(grounding: Grounding) -> None:
    """What lasts more than 3 years lasts more than 1 year."""
    lone = [grounding.scheme.concept_of(peer) for peer in grounding.scheme.peers]
    bounded = [(concept, bound) for concept in lone if (bound := _bound(concept))]
    for (first, high), (second, low) in permutations(bounded, 2):
        if _measure_the_same(first, second) and _unit(high) == _unit(low) and _size(high) > _size(low):
            cause, effect = (Not(c.event) if bound.negative else c.event for c, bound in ((first, high), (second, low)))
            grounding.facts.append(Implies(cause, effect, span=span_of([high])))


def _measure_the_same(first: Concept, second: Concept) -> bool:
    subjects = [keys(concept.parts.subject) for concept in (first, second)]
    verbs = [keys(word for word in concept.parts.event if word.tag == "W") for concept in (first, second)]
    return verbs[0] == verbs[1] and (subjects[0] == subjects[1] or not all(subjects))


def _bound(concept: Concept) -> Word | None:
    bounds = [word for word in concept.words if word.tag == "LABEL" and word.key[0] in ">≥"]
    is_plain = not (concept.negated or concept.is_compound or has(concept.parts.event, "NOT"))
    return bounds[0] if len(bounds) == 1 and is_plain and bounds[0] in concept.parts.event else None


def _size(bound: Word) -> float:
    top, _, bottom = bound.key[1:].split(" ")[0].partition("/")
    return int(top) / int(bottom or 1)


def _unit(bound: Word) -> str:
    return bound.key.partition(" ")[2]


def _pieces(words: Phrase) -> list[Phrase]:
    """ "A implies C, and A and B are independent" says two things."""
    cuts = [at for at in range(1, len(words)) if words[at].tag in ("AND", "BUT") and words[at - 1].tag == "COMMA"]
    cuts = [at for at in cuts if has_verb(words[:at]) or has(words[:at], "CUE", "implies", "entails")]
    if has(words, "NOT") and has(words, "ASK"):  # the "not" of a question does not deny its premise
        cuts += [at for at in range(1, len(words)) if words[at].tag in ("ASK", "IF")]
    return [words[start:end] for start, end in pairwise([0, *sorted(cuts), len(words)])]


def _whole(grounding: Grounding, words: Phrase) -> list[Fact]:
    """What a sentence says, if it says nothing else."""
    words = words[1:] if has(words[:1], "IF") else words
    for reader in (_of_everyone, _equivalence, _covering, _inclusion, _qualified_independence):
        if facts := list(reader(grounding, words)):
            return [replace(fact, span=span_of(words)) for fact in facts]
    return []


def _defining(grounding: Grounding, aside: Aside) -> list[Fact]:
    """A sentence with "if" that defines a new event was wrongly taken for a rate of the known ones."""
    facts = [replace(fact, span=span_of(aside.words)) for fact in _equivalence(grounding, aside.words)]
    if facts:
        grounding.rows = [row for row in grounding.rows if row.statement.sentence != aside.sentence]
    return facts


def _clear(grounding: Grounding, words: Phrase) -> Event | None:
    """The event that the words name, if none of them is left over."""
    words = tuple(word for word in trimmed(words) if not listed(word, "rules.idle"))
    sense = sense_of(words, grounding.scheme)
    strays = [word for word in sense.strays(words, grounding.scheme, ()) if word.word not in ("occurs", "happens")]
    return None if sense.doubts or strays else sense.event


def _of_everyone(grounding: Grounding, words: Phrase) -> Iterator[Fact]:
    """ "Every member swims or rows", "nobody does both"."""
    at = first_index(words, "every", "each", "all", "no", "none")
    if at is None or (at and not has(words[at - 1 : at], "COMMA", "THAT")) or has(words, "IF", "WHO", "may", "can"):
        return
    subject, predicate = subject_and_predicate(tuple(word for word in words[at + 1 :] if word.tag != "N"))
    scheme = grounding.scheme
    known = [word for row in grounding.priors + grounding.rows for word in row.parts.subject + row.parts.given]
    known += [word for ask in grounding.outline.asks for parts in ask.options[:1] for word in parts.subject]
    is_everyone = all(word.light or word.key in keys((*scheme.population, *known)) for word in heavy(subject)[:1])
    if not is_everyone or sense_of(words[:at] + subject, scheme).event or has(subject, "NOT", "WITH", "ELSE"):
        return
    event = _clear(grounding, predicate)
    if not isinstance(event, And | Or) or not set(event.events) <= set(scheme.peers):
        return
    if isinstance(event, Or) and words[at].tag != "NOT":
        yield Exhaustive(event.events)
    elif isinstance(event, And) and words[at].tag == "NOT" and len(event.events) == 2:
        yield Exclusive(event.events)


def _equivalence(grounding: Grounding, words: Phrase) -> Iterator[Fact]:
    """ "The alarm fails only if both sensors fail" defines one more event by those that have numbers."""
    at, scheme = first_index(words, "IF"), grounding.scheme
    if not at or has(words, "Q", "PROB", "may", "can", "might"):
        return
    is_exact = has(words[at - 1 : at], "exactly", "precisely") or has(words[at + 1 : at + 3], "only")
    named = tuple(takewhile(lambda word: not has([word], "only", "exactly", "precisely", "IF", "COMMA"), words))
    last = max(at for at, word in enumerate(words) if word.tag == "IF")
    if keys(words[at:last]):  # a second condition, of something else
        return
    subject, predicate = subject_and_predicate(named)
    is_new = bool(keys(subject)) and keys(subject).isdisjoint(keys(w for c in scheme.concepts for w in c.parts.words))
    event = _clear(grounding, words[last + 1 :]) if is_new and not has(named, "NOT", "AND", "OR") else None
    if event is None or len(atoms(event)) < 2 or sense_of(predicate, scheme).event:  # the verb must not name another
        return
    concept = scheme.concept(Parts(predicate, subject))
    concept.weak = tuple(word for word in concept.words if word.start > subject[-1].start)
    scheme.families.append(Family([concept]))
    stated, converse = Implies(event, concept.event), Implies(concept.event, event)
    stated, converse = (converse, stated) if has(words[at - 1 : at], "only") else (stated, converse)
    yield from (stated, converse) if is_exact else (stated,)
    if not is_exact:
        words_of = f"{spoken(named).lower()} exactly when {spoken(words[last + 1 :])}"
        grounding.assumptions.append(Assumption(words_of, (converse,)))


def _covering(grounding: Grounding, words: Phrase) -> Iterator[Fact]:
    """ "A, B and C are mutually exclusive and exhaustive", "... form a partition"."""
    last = max((at for at, word in enumerate(words) if word.tag == "THAT"), default=0)
    events = tuple(named_events(grounding, words[last:]) or grounding.scheme.peers)
    if has(words, "exhaustive", "partition") and len(events) > 1 and _says_only(words, "exhaustive", "partition"):
        yield Partition(events) if has(words, "EXCLUSIVE", "partition") else Exhaustive(events)


def _says_only(words: Phrase, *names: str) -> bool:
    """Whether the words are letters, these names, and what may stand round notation."""
    idle = ("classes.lists.glue", "rules.idle")
    others = [word for word in heavy(words) if word.tag == "W" and not any(listed(word, path) for path in idle)]
    return all(word.word in names for word in others) and not has(words, "NOT", "OR", "whether")


def _inclusion(grounding: Grounding, words: Phrase) -> Iterator[Fact]:
    """ "A ⊂ B", "A and B are equivalent"."""
    if has(words, "equivalent") and _says_only(words, "equivalent"):
        events = named_events(grounding, words)
        yield from (Implies(*pair) for pair in permutations(events) if len(events) == 2)
        return
    if [word.tag == "LABEL" or word.word for word in words[:4]] == [True, "∩", True, "="] and has(words[4:], "φ", "ϕ"):
        yield Exclusive(tuple(Atom(word.key) for word in words if word.tag == "LABEL"))
    for at, word in enumerate(words):
        if word.word not in "⊂⊆⊃⊇":
            continue
        first, second = _clear(grounding, words[:at]), _clear(grounding, words[at + 1 :])
        if first and second and first != second:
            yield Implies(second, first) if word.word in "⊃⊇" else Implies(first, second)


def _qualified_independence(grounding: Grounding, words: Phrase) -> Iterator[Fact]:
    """ "Pairwise independent", and "independent given C"."""
    at = first_index(words, "INDEPENDENT")
    if at is None or not _says_only(words, "pairwise", "conditionally") or has(words, "EXCLUSIVE"):
        return
    condition = first_index(words, "IF")
    events = tuple(named_events(grounding, words[:condition]))
    if has(words, "pairwise") and condition is None:
        yield from (Independent(pair) for pair in combinations(events, 2))
    elif condition is not None and condition > at and len(events) > 1 and not has(words, "pairwise"):
        given = _clear(grounding, words[condition + 1 :])
        yield from [Independent(events, given)] if given and not has(words[condition:], "AND", "COMMA") else []


def _relation(grounding: Grounding, words: Phrase) -> None:
    is_asked = has(words, "whether") and not has(words, "OF")
    if has(words, "NOT", "pairwise") or is_asked:
        return
    if has(words, "INDEPENDENT"):
        _independence(grounding, words)
    if has(words, "EXCLUSIVE") and len(events := named_events(grounding, words) or grounding.scheme.peers) > 1:
        grounding.facts.append(Exclusive(tuple(events), span=span_of(words)))
    for at, word in enumerate(words):
        if listed(word, "classes.lists.implying") and not has(words, "Q"):
            cause, effect = (sense_of(side, grounding.scheme).event for side in (words[:at], words[at + 1 :]))
            grounding.facts += [Implies(cause, effect, span=span_of(words))] if cause and effect else []


def _independence(grounding: Grounding, words: Phrase) -> None:
    scheme, rows = grounding.scheme, grounding.rows
    family = scheme.hypotheses
    evidence = list(dict.fromkeys(atom for row in rows if row.given for atom in atoms(row.event)))
    named = named_events(grounding, words) if not has(words, "Q") else []
    facts = []
    if len(evidence) > 1 and family and not set(named) & set(family.cases):
        facts = [Independent(tuple(evidence), case, span=span_of(words)) for case in family.cases]
    elif len(evidence) > 1 and family and _is_conditional(words):
        facts = [Independent(tuple(evidence), case, span=span_of(words)) for case in _conditions(grounding, words)]
    elif _is_conditional(words) and len(named) > 2:
        return
    elif len({id(scheme.family_of(event)) for event in named}) == len(named) > 1:
        facts = [Independent(tuple(named), span=span_of(words))]
    elif not evidence and len(scheme.peers) > 1 and not _names_another(grounding, words, named):
        facts = [Independent(tuple(scheme.peers), span=span_of(words))]
    grounding.facts += [fact for fact in facts if fact not in grounding.facts]


def _names_another(grounding: Grounding, words: Phrase, named: list[Event]) -> bool:
    """ "Rain is independent of the weekday" says nothing of two other events."""
    at = first_index(words, "INDEPENDENT") or 0
    other = words[at + 2 :] if has(words[at + 1 :][:1], "OF") and not has(words[at:], "ASK", "ELSE") else ()
    known = [word for row in grounding.priors + grounding.rows for word in row.statement.clause.words]
    return len(named) == 1 and any(not repeats(word, known) for word in heavy(other)[-1:])


def _is_conditional(words: Phrase) -> bool:
    """ "Given the disease, the tests are independent"; not "given that A and B are independent, find ..."."""
    at = first_index(words, "INDEPENDENT") or 0
    is_fronted = has(words[:1], "IF", "FOR") and has(words[:at], "COMMA")
    return has(words, "conditionally") or (not has(words, "ASK", "PROB") and (is_fronted or has(words[at:], "IF")))


def _conditions(grounding: Grounding, words: Phrase) -> list[Event]:
    """The cases in which the evidence is said to be independent: all, unless just one is named."""
    family = grounding.scheme.hypotheses
    assert family is not None
    if has(words, "status", "whether", "state", "conditionally", "OR", "each", "either"):
        return family.cases
    return [event for event in named_events(grounding, words) if event in family.cases]
