"""Repeated evidence: one member tested several times, or several members picked from the population."""

from dataclasses import replace

from symbayes.model.events import Atom, Event, Not, all_of, atoms, conjuncts, negate
from symbayes.model.facts import Fact, Independent
from symbayes.model.problem import Assumption
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, doubt, has, is_plural, listed
from symbayes.read.english.outline import Ask
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.query import Query, Sighting
from symbayes.read.english.repetition import MOST_TRIALS, continues, repeats_evidence, trial_counts
from symbayes.read.english.story import Observer


def trial(evidence: Event, number: int) -> Atom:
    """The evidence in its first, second, ... trial."""
    assert isinstance(evidence, Atom)
    return Atom(f"{evidence.name}/{number}")


def settle_trials(query: Query, grounding: Grounding) -> None:
    """Turns the evidence that was seen more than once into one event for each trial."""
    evidence, family = grounding.evidence, grounding.scheme.hypotheses
    sightings = sorted(query.sightings, key=lambda sighting: sighting.words[0].start)
    if evidence is None or family is None or not any(repeats_evidence(sighting.words) for sighting in sightings):
        return
    results = _results(sightings)
    if not 1 < len(results) <= MOST_TRIALS or evidence in atoms(query.event):
        query.doubts.append(doubt(sightings[-1].words, "it is not clear what each trial gave in {}"))
        return
    trials = tuple(trial(evidence, number) for number in range(1, len(results) + 1))
    seen = [Not(event) if isinstance(result, Not) else event for event, result in zip(trials, results, strict=True)]
    query.given = all_of(*(part for part in conjuncts(query.given) if atoms(part) != [evidence]), *seen)
    grounding.trials = max(grounding.trials, len(results))


def _results(sightings: list[Sighting]) -> list[Event]:
    """What each trial gave; nothing if a result might have been told twice, or some are not told."""
    counts = {count for sighting in sightings for count in trial_counts(sighting.words)}
    told = [sighting for sighting in sightings if sighting.events]
    results = [event for sighting in told for event in sighting.events]
    if len(counts) > 1 or not all(continues(sighting.words) for sighting in told[1:]):
        return []
    if len(results) == 1 and counts:
        words = told[0].words
        is_of_all = (trial_counts(words) and not has(words, "AND")) or has(words, "both", "each", "all")
        return results * min(*counts, MOST_TRIALS + 1) if is_of_all and not has(words, "first", "second") else []
    return results if counts <= {len(results)} else []


def trial_facts(facts: list[Fact], grounding: Grounding, is_plain_too: bool) -> list[Fact]:
    """Each fact about the evidence, for each trial; `is_plain_too` if some question is about a single one."""
    evidence, family = grounding.evidence, grounding.scheme.hypotheses
    if evidence is None or family is None or not grounding.trials:
        return facts
    trials = tuple(trial(evidence, number) for number in range(1, grounding.trials + 1))
    about = [fact for fact in facts if evidence in list(fact.find(Event))]
    copies = [fact.rewrite(lambda node, one=one: one if node == evidence else None) for one in trials for fact in about]  # type: ignore[misc]
    independent = tuple(Independent(trials, case) for case in family.cases)
    if _says_independent(grounding):
        copies += independent
    else:
        grounding.assumptions.append(Assumption("the trials are independent in each case", independent))
    return [fact for fact in facts if is_plain_too or fact not in about] + copies


def _says_independent(grounding: Grounding) -> bool:
    phrases = [aside.words for aside in grounding.outline.asides] + [ask.words for ask in grounding.outline.asks]
    return any(has(words, "INDEPENDENT") and not has(words, "NOT") for words in phrases)


def _picks(words: Phrase) -> bool:
    return any(listed(word, "content.picking") for word in words)


def several(ask: Ask, grounding: Grounding, observer: Observer) -> Query | None:
    """ "Two lamps are picked independently. What is the chance that both are faulty?" """
    scheme, outline = grounding.scheme, grounding.outline
    late = [aside.words for aside in outline.asides if aside.words[0].start > outline.story_start]
    is_of_one_event = grounding.evidence is not None or len(scheme.peers) == 1
    if len(ask.options) == 0 or not is_of_one_event or not _says_independent(grounding):
        return None
    parts = ask.options[0]
    late = [words for words in late if has(words, "N") or not has(words, "INDEPENDENT")]
    if not late and has(parts.given[:1], "N"):  # "if three are picked, what is ..."
        late, parts = [parts.given], replace(parts, given=())
    if len(late) != 1:
        return None
    picking = late[0][2:] if has(late[0][:1], "we", "you") and _picks(late[0][1:2]) else late[0]
    count = picking[0].quantity if picking[1:] else None
    if count is None or picking[0].tag != "N" or not (is_plural(picking[1]) and scheme.is_common(picking[1])):
        return None
    if not parts.subject and has(parts.event[:1], "GROUP"):
        parts = replace(parts, subject=parts.event[:1], event=parts.event[1:])
    quantifiers = [
        word for word in parts.subject if has([word], "both", "all", "ALL", "neither", "none", "SOME", "JUST_ONE")
    ]
    if (
        len(quantifiers) != 1
        or parts.given
        or any(row.statement.kind == "count" for row in grounding.priors + grounding.rows)
    ):
        return None
    sense = sense_of(parts.event, scheme)
    query = Query(
        ask,
        sense.event,
        draws=int(count.value),
        is_negated=has(quantifiers, "SOME"),
        is_of_one=has(quantifiers, "JUST_ONE"),
    )
    observer.account(parts.event, sense, query)
    others: Phrase = (*picking[1:], *(word for word in parts.subject if word not in quantifiers), *parts.context)
    if observer.observed(tuple(word for word in others if word.word != "INDEPENDENT"), query) or sense.event is None:
        return None
    if has(quantifiers, "both") and query.draws != 2:
        return None
    return replace(query, event=negate(sense.event)) if has(quantifiers, "neither", "none", "SOME") else query
