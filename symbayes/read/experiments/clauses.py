"""Cuts what is left of a story into events, conditions, and words that do not matter; and audits the last."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from symbayes.read.experiments.meanings import Action, Ask, Choice, Device, Inert, Manner, Place, Prior, Stocks
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import STOP, Text, UnreadError, leaves
from symbayes.read.experiments.words import NOTHING, Word, phrase_ends, stem

EDGES = frozenset({",", "and", "but", "then", "while", ":", ";", "(", ")", "-", "whereas", "so"})
_LONGEST_AGENT = 3
_COUNTS_OF_A_DECK = (4, 12, 13, 26)
_NOUNS = frozenset({"family", "assembly", "supply", "morning", "evening", "building"})
_PURPOSES = frozenset({"to", "for", "from", "in", "by", "of", "on", "at"})
_COUNTING = frozenset(["both", "all", "same", "different", "match"])


@dataclass
class Clause:
    words: list[Word]
    question: Word | None = None
    """The question whose sentence it stands in."""
    is_event: bool = False
    is_reported: bool = False
    is_cued: bool = False
    """Whether a word such as "if" leads it."""
    before_phrase: bool = False
    after_phrase: bool = False

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def at(self) -> int:
        return self.words[0].span.start


def clauses(text: Text, scene: Scene) -> list[Clause]:
    """The events and conditions. Everything else has to be harmless."""
    acts = [drawn.steps[0][0] for drawn in scene.drawings] + [
        w.span.start for w in (*text.phrases(Choice), *text.phrases(Prior))
    ]
    if scene.chosen and scene.introduced:
        acts = [max(min(acts), scene.introduced.span.end)]
    described = min(
        word.span.start for word in (*text.words, *text.removed) if _describes(word) or word is text.words[-1]
    )
    found = []
    for clause in _cut(text, scene):
        if scene.introduced and _is_preamble(clause, scene.introduced):
            _pass_over(clause, scene, text)
            continue
        has_begun = clause.is_cued or clause.at >= min(acts)
        counts = has_begun and not clause.before_phrase and any(word.text in _COUNTING for word in clause.words)
        if clause.is_event or counts or any(_matters(word, scene) for word in _without_ignorance(clause.words)):
            if not (clause.is_event or has_begun):
                raise UnreadError("this was not understood", [w for w in clause.words if _matters(w, scene)][:1])
            _check_is_news(clause, text, scene)
            found.append(clause)
        elif clause.question or has_begun or clause.at >= described:
            _check_harmless(clause, scene, text)
        else:
            _pass_over(clause, scene, text)
    return found


def _without_ignorance(words: list[Word]) -> list[Word]:
    """That somebody "cannot see" or "does not know" changes no chance."""
    pairs = zip(words, [*words[1:], words[-1]], strict=True)
    return [word for word, after in pairs if not (word.text in ("not", "without") and after.among("unseeing"))]


def _check_is_news(clause: Clause, text: Text, scene: Scene) -> None:
    """An event says what was drawn. It is not a rule of the game, nor about what is left behind."""
    for word in clause.words:
        is_bare = isinstance(word.meaning, Place) and not (word.meaning.role == "from" or word.meaning.tag)
        if is_bare and word.meaning.position is None and word.parts[0].text != "that" and not _follows_of(word, clause):
            raise UnreadError("this may be about what is left, and not about what is drawn", [word])
    if clause.is_event:
        return
    if any(word.stem == "remov" for word in clause.words) and not text.says(r"\b(first|second|next)\b"):
        raise UnreadError("it is not clear whether these were drawn or taken out beforehand", clause.words)
    _check_is_no_general_truth(clause, scene)
    earlier = text.before(clause.words[0])
    goes_on = clause.before_phrase or any(word.among("ROLL") for word in clause.words[-2:]) or "," in clause.texts[:-1]
    if clause.question is None and any(word.text == "if" for word in earlier) and goes_on:
        raise UnreadError("what is done next depends on this", clause.words)


def _check_is_no_general_truth(clause: Clause, scene: Scene) -> None:
    """ "The hearts are red" and "4 are aces" may be said of the deck, and not of the hand."""
    verbs = [at for at, word in enumerate(clause.words) if word.text in ("is", "are")]
    if clause.is_cued or clause.after_phrase or not verbs or stem("spade") not in scene.lexicon:
        return
    subject = clause.words[: verbs[0]]
    if any(word.stem in scene.lexicon or word.count in _COUNTS_OF_A_DECK for word in subject):
        raise UnreadError("it is not clear whether this is about the deck or about what is drawn", clause.words)


def _follows_of(word: Word, clause: Clause) -> bool:
    at = clause.words.index(word)
    return "from" in clause.texts[max(0, at - 3) : at] or clause.texts[at - 1 : at] == ["of"]


def _describes(word: Word) -> bool:
    """Whether the phrase says what there is. From the first that does, every word has to be known."""
    is_deck = isinstance(word.meaning, Place) and word.meaning.is_deck
    return is_deck or (word.meaning is not None and not isinstance(word.meaning, Inert | Place | Manner))


def _is_preamble(clause: Clause, first_list: Word) -> bool:
    """Before anything is counted, a sentence may name the kinds of thing without saying more."""
    telling = any(w.quantity or w.among("loaded") or w.among("ORDINAL") or w.among("DRAW") for w in clause.words)
    return clause.words[-1].span.start < first_list.span.start and not (telling or clause.is_cued or clause.question)


def _cut(text: Text, scene: Scene) -> Iterator[Clause]:
    questions = {word.sentence: word for word in text.phrases(Ask)}
    if len(questions) < len(text.phrases(Ask)):
        raise UnreadError("one sentence asks two questions", text.phrases(Ask)[1:2])
    events = {word: Clause([], word, is_event=True) for word in questions.values()}
    current, at = Clause([]), 0
    while at < len(text.words):
        word = text.words[at]
        cue = [] if word.text.startswith("giv") and word.text != "given" else phrase_ends("CONDITION", text.words, at)
        observed = phrase_ends("OBSERVED", text.words, at)
        is_phrase = word.meaning is not None and not isinstance(word.meaning, Place)
        if isinstance(word.meaning, Device) and not word.asked and _runs_through(current, word.meaning, scene):
            at += 1
            continue
        if word.asked:
            events[questions[max(at for at in questions if at <= word.sentence)]].words += [word] * (
                not is_phrase and not observed
            )
        elif cue or is_phrase or word.text in (STOP, ";"):
            current.before_phrase = isinstance(word.meaning, Action | Stocks | Choice) or (
                is_phrase and not isinstance(word.meaning, Ask)
            )
            yield from [current] * bool(current.words)
            current = Clause([], is_cued=bool(cue), after_phrase=is_phrase)
        elif scene.honesty and word.among("REPORT"):
            yield from [current] * bool(current.words)
            current = Clause([], is_reported=True, is_cued=True)
        elif observed:
            current.is_cued = True
        else:
            current.words.append(word)
            current.question = questions.get(word.sentence)
        at = max([at + 1, *cue, *observed])
    for question, event in events.items():
        if not event.words:
            raise UnreadError("it is not clear what is asked", [question])
        yield event


def _runs_through(clause: Clause, device: Device, scene: Scene) -> bool:
    """Whether the clause goes on past the mention, as in "the sum on the dice is 6"."""
    return device.count is None or (clause.is_cued and any(_matters(word, scene) for word in clause.words))


def _matters(word: Word, scene: Scene) -> bool:
    if isinstance(word.meaning, Place):
        return len(scene.places) > 1 and bool(word.meaning.tag or word.meaning.position is not None)
    is_label = word.stem in scene.lexicon or stem(re.sub("^(un|non)", "", word.text)) in scene.lexicon
    return bool(word.quantity or is_label or word.among("loaded") or word.among("ORDINAL"))


def _check_harmless(clause: Clause, scene: Scene, text: Text) -> None:
    """Once the draws have begun, any other word may be news about them: unless it says who draws, or what for."""
    words = [word for word in clause.words if word.text not in EDGES]
    for before, word in itertools.pairwise([NOTHING, *clause.words]):
        if word.text == "or" and not before.among("PERSON"):
            raise UnreadError("it is not said which of these is done", [word])
    rest = list(itertools.dropwhile(lambda word: word.among("BE") or word.among("DRAW"), clause.words))
    if clause.after_phrase and rest and rest[0].text in _PURPOSES:
        purpose = list(itertools.takewhile(lambda w: w.text not in (",", "and") and not w.among("BE"), rest))
        _check_purpose(purpose, scene, text)
        words = [word for word in words if word not in purpose]
    unknown = [w for w in words if w.is_content and not (scene.is_void(w) or w.among("IN_TURN") or w.among("idle"))]
    if [word.stem for word in clause.words[:2]] == ["so", "do"] or (words[1:] and words[-1].text == "too"):
        raise UnreadError("it is not clear what else is done", clause.words)
    has_verb = any(word.among("BE") for word in words)
    is_manner = sum(word.among("TAG") for word in unknown) > 1 or any(
        word.text.endswith(("ly", "ing")) and word.text not in _NOUNS and not word.is_name for word in unknown
    )
    is_agent = clause.before_phrase and not (has_verb and clause.after_phrase) and len(unknown) <= _LONGEST_AGENT
    if unknown and (is_manner or not is_agent):
        raise UnreadError("this may be news about the draws", unknown[:1])


def _check_purpose(words: list[Word], scene: Scene, text: Text) -> None:
    """What is drawn "from the front row", or "for its colour", is not drawn from all alike."""
    if words[0].text == "for" and any(word.among("ASPECT") for word in words[:3]):
        raise UnreadError("this may say how the choice is made", words)
    if scene.is_narrow and (names := [word for word in words if word.is_name and not scene.is_void(word)]):
        raise UnreadError("the chance may not be about these", names)
    source = list(itertools.takewhile(lambda word: word.text not in ("to", "for", "by"), words))
    follows_draw = any(isinstance(w.meaning, Action) or w.among("DRAW") for w in text.before(words[0])[-1:])
    is_pointed_at = any(word.text in ("this", "these", "those", "that") for word in words[1:2])
    if (
        words[0].text != "from"
        or not follows_draw
        or is_pointed_at
        or any(isinstance(w.meaning, Stocks) for w in text.after(words[0]))
    ):
        return
    elsewhere = {leaf.stem for word in text.words if word not in words for leaf in leaves(word)}
    if new := [
        w for w in source if w.is_content and not (w.stem in elsewhere or scene.is_void(w) or w.among("wholes"))
    ]:
        raise UnreadError("it is not said what is in this", new)


def _pass_over(clause: Clause, scene: Scene, text: Text) -> None:
    """Opening words may set the scene. To pass over a sentence, or words about the things drawn, is to assume so."""
    own = [word for word in clause.words if word.stem in scene.lexicon or any(map(word.among, ("DIE", "COIN", "DECK")))]
    unknown = [w for w in clause.words if w.is_content and not (w in own or scene.is_void(w) or w.among("idle"))]
    sentence = text.sentence(clause.words[0].sentence)
    if not unknown or clause.before_phrase or not (own or all(word.meaning is None for word in sentence)):
        return
    if (
        own
        and own[0].stem in scene.lexicon
        and not scene.is_narrow
        and all(w.among("ARTICLE") for w in text.before(own[0]))
    ):
        raise UnreadError("this may change the chances", clause.words)
    assumption = f"“{text.quoted(sentence)}” only sets the scene"
    scene.assumptions += [assumption] * (assumption not in scene.assumptions)
