"""Reads word problems about urns, dice, coins, cards and repeated trials.

Frames find what there is (setting_phrases.py) and what is done (phrases.py), and these make a Scene. What is left of
the text is cut into clauses. Each is either harmless or is read, word for word, as an event (events.py); otherwise
there is no reading.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace

from symbayes.errors import SymbayesError
from symbayes.model.events import Atom, Event, all_of, negate
from symbayes.model.experiments import MOST_DRAWS, DrawEvent, Drawing
from symbayes.model.facts import Fact, Relation, Variable
from symbayes.model.node import Style
from symbayes.model.problem import Assumption, Problem
from symbayes.model.questions import Find
from symbayes.model.terms import Num, Prob
from symbayes.read.experiments.audit import audit_question, audit_story, known_names
from symbayes.read.experiments.clauses import Clause, clauses
from symbayes.read.experiments.definitions import name_goal, name_success, spell_out_result
from symbayes.read.experiments.events import Events
from symbayes.read.experiments.frames import TooAmbiguousError
from symbayes.read.experiments.meanings import Ask, value_of
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Drawn, Scene, chance_term
from symbayes.read.experiments.sequels import add_sequel
from symbayes.read.experiments.skeletons import skeleton
from symbayes.read.experiments.stories import STORIES
from symbayes.read.experiments.text import Text, UnreadError
from symbayes.read.experiments.traits import Said
from symbayes.read.passage import Passage

_MOST_WORDS = 600
_LONGEST_WORDING = 120
_MOST_READINGS = 8
_MOST_IMPLIED_DRAWS = 12
_ADVICE = "Write the experiment in notation, as in: Bag holds 3 red, 4 blue; X = 2 draws from Bag without replacement."
_AT_ONCE = r"(drawn|taken|chosen|selected|picked)( at random)? (together|simultaneously|at once)"
_WITHOUT_REPLACEMENT = "the things are drawn without replacement"


def read_experiment(passage: Passage) -> tuple[Problem, ...] | None:
    """None if the text tells of no experiment."""
    refusal = None
    for story in STORIES:
        try:
            if readings := _read(passage, story):
                return readings
        except UnreadError as error:
            refusal = refusal or error
        except TooAmbiguousError:
            refusal = refusal or UnreadError("these words can be read in too many ways")
    if refusal is None:
        return None
    raise SymbayesError.at("unread", passage.source, refusal.span, f"{refusal.cause}.", _ADVICE)


def _read(passage: Passage, story: Callable[[Text], Scene | None]) -> tuple[Problem, ...]:
    text = Text(passage)
    if len(text.words) > _MOST_WORDS:
        return ()
    text.understand(Phrases, "aside", remove=True)
    if not text.understand(Phrases, "question"):
        return ()
    text.mark_questions()
    text.split_ratios()
    text.understand(Phrases, "numbers")
    scene = story(text)
    if scene is None:
        return ()
    add_sequel(text, scene)
    name_success(text, scene)
    name_goal(text, scene)
    spell_out_result(text, scene)
    audit_story(text, scene)
    scene.void |= known_names(text) if scene.knows_names else set()
    readings = list(itertools.islice(_problems(text, scene, passage.strict), _MOST_READINGS + 1))
    if len(readings) > _MOST_READINGS:
        raise TooAmbiguousError
    return tuple(sorted(readings, key=lambda problem: len(str(problem))))


def _problems(text: Text, scene: Scene, strict: bool) -> Iterator[Problem]:
    found = clauses(text, scene)
    skeletons = [skeleton(clause, scene) for clause in found]
    unread, any_read = None, False
    for sizes, stated in _sizes(scene, text):
        if any_read and not stated and all(drawn.size for drawn in scene.drawings):
            break
        options = []
        for clause, words in zip(found, skeletons, strict=True):
            observed = any(other.at < clause.at and not other.is_event for other in found)
            at = len(text.source) if clause.is_event else clause.at
            options.append(Events(words, scene, sizes, at, observed).readings())
            if not options[-1]:
                unread = unread or clause
                break
        for choice in itertools.product(*options):
            if stated or max(said.size for said in choice) in (sizes[d] for d in scene.drawings if d.size != sizes[d]):
                any_read = True
                yield _problem(text, scene, sizes, list(zip(found, choice, strict=True)), strict)
    if not any_read:
        cause = "this was not understood as an event" if unread else "it is not said how many are drawn"
        raise UnreadError(cause, unread.words if unread else ())


def _sizes(scene: Scene, text: Text) -> Iterator[tuple[dict[Drawn, int], bool]]:
    """Each number of draws that there may be, and whether the story states it."""
    sizes = {drawn: drawn.size or 1 for drawn in scene.drawings}
    unknown = [drawn for drawn in scene.drawings if drawn.size is None]
    if len(unknown) != 1:
        yield sizes, True
        last = scene.drawings[-1]
        if len(sizes) == 1 and last.size == 1 and text.says(r"\b(second|next)\b") and last.kind == "collection":
            yield {last: 2}, False
        return
    named = {word.number for word in text.words if word.count is not None or word.among("ORDINAL")}
    for size in sorted({*range(1, _MOST_IMPLIED_DRAWS + 1), *(number for number in named if 0 < number <= MOST_DRAWS)}):
        yield sizes | {unknown[0]: size}, False


def _problem(
    text: Text, scene: Scene, sizes: dict[Drawn, int], read: list[tuple[Clause, Said]], strict: bool
) -> Problem:
    assumptions = list(scene.assumptions)
    if any(drawn.depletes and size > 1 for drawn, size in sizes.items()) and not text.says(_AT_ONCE):
        if text.says(r"\bindependen"):
            raise UnreadError("independent draws have to be put back, and it is not said that these are")
        assumptions.append(_WITHOUT_REPLACEMENT)
    # A reading with a doubt is shown for the user to confirm, and not answered.
    doubts = tuple(f"the text does not say that {words}, and nothing may be assumed" for words in assumptions if strict)
    read, witness = _testimony(scene, read)
    questions = []
    for clause, said in read:
        if clause.is_event:
            earlier = (one.event for c, one in read if not c.is_event and _bears_on(c, clause, len(text.phrases(Ask))))
            given: list[Event] = list(earlier)
            audit_question(text, scene, said.event, given, clause.words)
            wording = "" if given else _wording(text, clause)
            questions.append(Find(Prob(said.event, all_of(*given) if given else None), wording=wording))
    if not any(any(said.event.find(DrawEvent)) for _, said in read):
        raise UnreadError("nothing is said of how the draws turn out", read[-1][0].words)
    counts = {drawn.name: size for drawn, size in sizes.items()}
    facts = tuple(_sized(fact, counts) for fact in (*scene.facts, *witness))
    decimals = any(not number.text.isdigit() for fact in facts for number in fact.find(Num))
    bare = tuple(fact.name for fact in facts if isinstance(fact, Variable))
    return Problem(
        facts,
        tuple(questions),
        (),
        tuple(map(Assumption, assumptions)),
        doubts,
        style=Style(decimals=decimals, bare=bare),
    )


def _wording(text: Text, event: Clause) -> str:
    """The question in its own words, for the closing sentence."""
    assert event.question is not None
    link, said = event.question.parts[-1].text, text.questions.get(event.question, "")
    return f"the probability {link} {said}" if link in ("that", "of") and len(said) < _LONGEST_WORDING else ""


def _testimony(scene: Scene, read: list[tuple[Clause, Said]]) -> tuple[list[tuple[Clause, Said]], list[Fact]]:
    """What a witness reports is not known to have happened: the report is."""
    if scene.honesty is None:
        return read, []
    reports = [said.event for clause, said in read if clause.is_reported]
    if len(reports) != 1:
        raise UnreadError("it is not clear what is reported", [scene.honesty])
    report, truthful = Atom("Reported"), value_of(scene.honesty)
    chances = {reports[0]: truthful, negate(reports[0]): 1 - truthful}
    facts: list[Fact] = [Relation(Prob(report, e), chance_term(chance, scene.honesty)) for e, chance in chances.items()]
    return [(clause, Said(report) if clause.is_reported else said) for clause, said in read], facts


def _bears_on(condition: Clause, event: Clause, questions: int) -> bool:
    if condition.question is not None or questions == 1:
        return condition.question in (None, event.question)
    return condition.at < event.at


def _sized(fact: Fact, counts: dict[str, int]) -> Fact:
    if not isinstance(fact, Drawing):
        return fact
    count = counts[fact.name]
    return replace(fact, count=count, replaced=None if count == 1 and not fact.replaced else fact.replaced)
