"""What a question asks of a tree, and what it and the story before it have observed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.judgements import correctness
from symbayes.read.english.lexicon import Doubt, Phrase, has, heavy, is_plural, listed
from symbayes.read.english.outline import Ask, is_instruction
from symbayes.read.english.syntax import AUXILIARIES, first_index, is_past, split_at, subject_and_predicate, trimmed
from symbayes.read.english.trees.dividing import conditions_and_target, given_and_sought
from symbayes.read.english.trees.figures import UnfitError
from symbayes.read.english.trees.marks import Mark, Names, echoes, marks
from symbayes.read.english.trees.repeats import next_trial, repeats_in
from symbayes.read.english.trees.story import story_doubts
from symbayes.read.english.trees.tree import Tree

_HEDGES = ("IF", "OR", "ONLY", "whether", "there", "may", "might", "can", "could", "will", "usually", "sometimes")


@dataclass
class Known:
    """Some of the cases, the evidence or its opposite, or both."""

    cases: frozenset[int] | None = None
    evidence: bool | None = None

    def add(self, found: Sequence[Mark], words: Phrase, size: int) -> None:
        """`found` are marks in the words, and `size` is the number of cases."""
        for holds in (mark.holds for mark in found if mark.case is None):
            if self.evidence not in (None, holds):
                raise UnfitError(words, "{} contradicts what was observed")
            self.evidence = holds
        for cases in _sets_of_cases([mark for mark in found if mark.case is not None], words, size):
            self.cases = cases if self.cases is None else self.cases & cases
            if not self.cases:
                raise UnfitError(words, "{} joins two cases that were taken to exclude each other")


def _sets_of_cases(found: Sequence[Mark], words: Phrase, size: int) -> list[frozenset[int]]:
    """One for each mark, or one for them all if "or" or "nor" joins them."""
    every = frozenset(range(size))
    named = [every & {mark.case} for mark in found]
    listing = words[words.index(found[0].words[-1]) : words.index(found[-1].words[-1])] if found else ()
    if not has(listing, "OR"):
        return [own if mark.holds else every - own for mark, own in zip(found, named, strict=True)]
    if size == 2 or has(listing, "AND", "BUT") or not all(mark.holds for mark in found[1:]):
        raise UnfitError(words, "it is not clear what {} joins, or how")
    either = frozenset().union(*named)
    return [either if found[0].holds and not has(words, "neither") else every - either]


@dataclass
class Asked:
    ask: Ask
    event: Known = field(default_factory=Known)
    given: Known = field(default_factory=Known)
    is_right: bool | None = None
    """Whether it asks if the verdict is right, or wrong."""
    results: tuple[bool, ...] = ()
    """What each trial gave, where there were several."""
    is_of_the_next: bool = False
    """Whether it asks what one more trial will give."""
    tried: Phrase = ()
    """The noun for what showed the evidence in each."""
    doubts: list[Doubt] = field(default_factory=list)


def questions_of(tree: Tree) -> list[Asked]:
    questions = [_asked_by(ask, tree) for ask in tree.outline.asks]
    for asked in questions:
        if _restates(asked, tree) and asked.event.evidence is None:
            asked.given.add(list(_early_news(tree)), asked.ask.words, len(tree.names.cases))
    if _restates(questions[-1], tree):
        raise UnfitError(questions[-1].ask.words, "{} only repeats a number of the text")
    return questions


def _asked_by(ask: Ask, tree: Tree) -> Asked:
    asked, names, size = Asked(ask), tree.names, len(tree.names.cases)
    if ask.kind != "probability" or has(ask.words, "odds", "FORMULA"):
        raise UnfitError(ask.words, "{} is not a question about one probability")
    conditions, target = conditions_and_target(ask.words)
    target = _without_alternative(target, names)
    seen: list[Mark] = []
    told = list(_observations(ask, conditions, tree))
    if once_more := next_trial(target, told, tree):
        target = tuple(word for word in target if word not in once_more)
        told = [tuple(word for word in words if word not in once_more) for words in told]
    if repeats := repeats_in(told, tree):
        asked.results, asked.tried = repeats.results, repeats.noun
        told = [tuple(word for word in words if word not in repeats.words) for words in told]
    for words in told:
        found = marks(words, names) or _with_nothing(words, tree)
        asked.doubts += story_doubts(words, found, tree)
        asked.given.add(found, words, size)
        seen += found
    if repeats and has(target, "they", "are", "were"):
        raise UnfitError(target, "{} is about several members")
    found = marks(target, names) or _forgetting(target, tree)
    found = sorted(found + _the_other(target, found, tree), key=lambda mark: target.index(mark.words[0]))
    asked.doubts += story_doubts(_without_terms(target, found), found, tree)
    given, sought = given_and_sought(target, found, has(ask.words, "RATE") and has(target[:1], "OF"))
    asked.given.add(given, target, size)
    asked.event.add(sought, target, size)
    _read_terms(asked, target, names)
    _read_elided(asked, target, names, seen + found)
    if once_more and asked.given.evidence is not None and not asked.results:
        asked.results, asked.given.evidence = (asked.given.evidence,), None
    asked.is_of_the_next = bool(once_more)
    _check(asked, target)
    return asked


def _observations(ask: Ask, conditions: list[Phrase], tree: Tree) -> Iterator[Phrase]:
    """The story that leads up to the question, and its conditions, but for what was read as a fact."""
    is_last = ask is tree.outline.asks[-1]
    for aside in tree.story:
        is_its_own = aside.part in (0, ask.part) and (is_last or aside.words[0].start < ask.words[-1].start)
        is_a_name = (
            has(aside.words[:1], "all")
            and has(aside.words[1:2], "other")
            and any(word in aside.words for word in tree.names.cases[-1])
        )
        if is_its_own and not (is_instruction(aside.words) or is_a_name or _leaves_it_open(aside.words, tree.names)):
            yield _without_ignorance(aside.words)
    premises = {word for aside in tree.shares.pieces for word in aside.words}
    yield from (tuple(word for word in words if word not in premises) for words in conditions)


def _without_ignorance(words: Phrase) -> Phrase:
    """ "..., but the letter does not say who sent it" tells nothing."""
    for clause in split_at(words, "COMMA", "BUT"):
        triples = zip(clause, clause[1:], clause[2:], strict=False)
        if any(
            no.word == "not" and listed(verb, "content.knowing") and has([what], "who", "which", "what", "where")
            for no, verb, what in triples
        ) and not has(clause, "AND", "Q"):
            return trimmed(tuple(word for word in words if word not in clause))
    return words


def _forgetting(target: Phrase, tree: Tree) -> list[Mark]:
    """ "That Ann forgot", where the one prior is of what she does."""
    subject, branching = heavy(target[:-1]), tree.branching
    is_hers = bool(subject) and branching.is_lone and all(echoes(word, branching.phrases[0]) for word in subject)
    is_undone = is_hers and listed(target[-1], "content.omitting") and not has(branching.phrases[0] + target, "NOT")
    return [Mark(1, True, target[-1:])] if is_undone and not any(map(is_denying, branching.phrases[0])) else []


def _without_alternative(target: Phrase, names: Names) -> Phrase:
    """Of two cases, "a raven rather than a crow" is a raven."""
    at = first_index(target, "RATHER_THAN")
    sides = [[mark.case for mark in marks(words, names)] for words in (target[:at], target[at:])] if at else []
    is_the_other = len(names.cases) == 2 and sides in ([[0], [1]], [[1], [0]])
    is_all = is_the_other and marks(target[at:], names)[-1].words[-1] is target[-1] and len(heavy(target[at:])) < 3
    return target[:at] if is_all else target


def _with_nothing(words: Phrase, tree: Tree) -> list[Mark]:
    """To come back "with nothing", where the rates are of finding something."""
    found = [(no, thing) for link, no, thing in zip(words, words[1:], words[2:], strict=False) if link.tag == "WITH"]
    is_sought = has(tree.said, "something") or any(listed(word, "content.finding") for word in tree.said)
    is_sought = is_sought and not has(tree.said, "NOT")
    return [Mark(None, False, pair) for pair in found if is_sought and (pair[0].word, pair[1].word) == ("no", "thing")]


def _the_other(target: Phrase, found: list[Mark], tree: Tree) -> list[Mark]:
    """ "By someone else", where one case has all the names."""
    names = tree.names
    if not tree.branching.is_lone or names.cases[1] or any(mark.case is not None for mark in found):
        return []
    is_pointed_at = any(has(rate.named, "ELSE") for rate in tree.rates)
    others = [word for word in target if word.tag == "ELSE" and is_pointed_at]
    is_free = len(others) == 1 and not has(target, "NOT") and not any(others[0] in mark.words for mark in found)
    return [Mark(1, True, (others[0],))] if is_free else []


def _leaves_it_open(words: Phrase, names: Names) -> bool:
    """ "Everyone is for it or against it"."""
    is_of_all = has(words, "all", "every", "each") and has(words, "OR")
    named = {(mark.case, mark.holds) for mark in marks(words, names)}
    return is_of_all and named in ({(None, False), (None, True)}, {(case, True) for case in range(len(names.cases))})


def _without_terms(target: Phrase, found: list[Mark]) -> Phrase:
    """Without the words that `_read_terms` and a list of cases account for."""
    terms = ["PPV", "NPV", "FALSE_POSITIVE", *["true"] * (not found), *["neither"] * has(target, "nor")]
    return tuple(word for word in target if not has([word], *terms) and (found or correctness((word,)) is None))


def _read_terms(asked: Asked, target: Phrase, names: Names) -> None:
    """A false alarm, a predictive value, or that the verdict is right."""
    is_a_term = has(target, "FALSE_POSITIVE") and not has(names.core, "FALSE_POSITIVE")
    if is_a_term and has(target[:1], "OF") and asked.event == Known(evidence=True):
        asked.given.evidence, asked.event.evidence = True, None  # "what share of the alerts are false alarms"
    if has(target, "FALSE_POSITIVE") and asked.given.evidence and not asked.event.cases and len(names.cases) == 2:
        asked.event.cases = frozenset({1 - (names.sought or 0)})
    if names.sought is not None and len(names.cases) > 2:
        is_borne_out = has(target, "true") or correctness(target)
        if is_borne_out and asked.given.evidence and asked.event == Known() and not has(target, "NOT"):
            asked.event.cases = frozenset({names.sought})
    elif names.sought is not None and has(target, "PPV", "NPV"):
        asked.given.evidence = has(target, "PPV")
        asked.event.cases = frozenset({names.sought ^ has(target, "NPV")})
    elif names.sought is not None and asked.event == Known():
        asked.is_right = correctness(target)


def _read_elided(asked: Asked, target: Phrase, names: Names, seen: list[Mark]) -> None:
    """ "What share of the buns do?" asks for the evidence, and "that it has" for the case that was just claimed."""
    ending, is_denied = [word for word in target[-2:] if not has([word], "NOT", "one")][-1:], has(target[-2:], "NOT")
    claims = [mark for mark in seen if mark.is_claim]
    if has(ending, "do", "does", "did") and asked.event.evidence is None and asked.given == Known():
        asked.given, asked.event = asked.event, Known(evidence=not is_denied)
    elif (
        has(ending, *AUXILIARIES)
        and asked.event.cases is None
        and len(names.cases) == 2
        and names.sought is not None
        and claims
    ):
        asked.given.add(claims, target, 2)
        asked.event.evidence = None
        named = names.sought ^ (claims[-1].holds == has(claims[-1].words, "NOT"))
        asked.event.cases = frozenset({named ^ is_denied})
    elif has(ending, *AUXILIARIES) and asked.event.cases is None:
        raise UnfitError(target, "it is not clear what {} leaves out")


def _check(asked: Asked, target: Phrase) -> None:
    event, given = asked.event, asked.given
    is_next = bool(asked.results) and event.evidence is not None and event.cases is None
    if asked.is_of_the_next and not is_next:
        raise UnfitError(target, "it is not clear which trial {} is about")
    is_mixed = (event.evidence, given.evidence, asked.is_right) != (None, None, None)
    if asked.results and is_mixed and not asked.is_of_the_next:
        raise UnfitError(target, "it is not clear which trial {} is about")
    if event.evidence == given.evidence and event.cases is not None:
        event.evidence = None
    if event == Known() and asked.is_right is None:
        raise UnfitError(target, "{} does not ask about any event that the facts name")
    is_settled = event.cases is not None and given.cases is not None and not event.cases < given.cases
    if is_settled or None not in (event.evidence, given.evidence):
        raise UnfitError(target, "the story has already settled part of {}")


def _restates(asked: Asked, tree: Tree) -> bool:
    """A question whose answer is in the text has probably lost a condition."""
    event, given = asked.event, asked.given
    if asked.is_of_the_next:
        return False
    if event.evidence is None:
        return asked.is_right is None and given.evidence is None and not asked.results and bool(tree.shares.values)
    return event.cases is None and given.cases in [
        None if one.case is None else {one.case} for one in tree.rates if one.versus is None
    ]


def _early_news(tree: Tree) -> Iterator[Mark]:
    """News that comes before the numbers: "Ann has just tested positive. The test is ..."."""
    for words in (aside.words for aside in tree.early if not has(aside.words, *_HEDGES)):
        found = marks(words, tree.names)
        subject, predicate = subject_and_predicate(words)
        has_happened = any(map(is_past, predicate)) or has(predicate, "was") or has(words, "positive", "negative")
        claims = [mark for mark in found if mark.is_claim] or _reported(predicate, found, tree.names)
        if subject and not is_plural(subject[-1]) and len(found) == 1:
            yield from claims or found * (found[0].case is None and has_happened)


def _reported(predicate: Phrase, found: list[Mark], names: Names) -> list[Mark]:
    """ "Says that the van he saw was grey", where the case is too far from the verb to be seen as claimed."""
    is_said = names.sought is not None and any(listed(word, "content.report.saying") for word in predicate[:1])
    return [Mark(None, mark.case == names.sought, mark.words, True) for mark in found if is_said and mark.holds]
