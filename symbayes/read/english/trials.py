"""Repeated evidence: one member tested several times, or several members picked from the population."""

from symbayes.model.events import Atom, Event, Not, all_of, atoms, conjuncts
from symbayes.model.facts import Fact, Independent
from symbayes.model.problem import Assumption
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, doubt, has
from symbayes.read.english.query import Query, Sighting
from symbayes.read.english.repetition import MOST_TRIALS, continues, repeats_evidence, trial_counts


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
    if says_independent(grounding):
        copies += independent
    else:
        denied = [words for words in _phrases(grounding) if has(words, "INDEPENDENT")]
        grounding.doubts += [doubt(words, "{} may deny that the trials are independent") for words in denied]
        grounding.assumptions.append(Assumption("the trials are independent in each case", independent))
    return [fact for fact in facts if is_plain_too or fact not in about] + copies


def says_independent(grounding: Grounding) -> bool:
    return any(has(words, "INDEPENDENT") and not has(words, "NOT") for words in _phrases(grounding))


def _phrases(grounding: Grounding) -> list[Phrase]:
    return [aside.words for aside in grounding.outline.asides] + [ask.words for ask in grounding.outline.asks]
