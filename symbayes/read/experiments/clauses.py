"""Cuts what is left of a story into events, conditions, and words that do not matter; and audits the last."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from symbayes.read.english.wordlists import word_set
from symbayes.read.experiments.meanings import Action, Ask, Choice, Device, Inert, Manner, Place, Prior, Stocks
from symbayes.read.experiments.scene import Drawn, Scene
from symbayes.read.experiments.text import STOP, Text, UnreadError
from symbayes.read.experiments.traits import Label
from symbayes.read.experiments.words import Word, phrase_ends

_EDGES = frozenset({",", "and", "but", "then", "while", ":", ";", "(", ")", "-", "whereas", "so"})
_LONGEST_AGENT = 3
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
            continue
        has_begun = clause.is_cued or clause.at >= min(acts)
        counts = has_begun and not clause.before_phrase and any(word.text in _COUNTING for word in clause.words)
        if clause.is_event or counts or any(_matters(word, scene) for word in _without_ignorance(clause.words)):
            if not (clause.is_event or has_begun):
                raise UnreadError("this was not understood", [w for w in clause.words if _matters(w, scene)][:1])
            _check_is_news(clause, text)
            found.append(clause)
        elif clause.question or has_begun or clause.at >= described:
            _check_harmless(clause, scene)
    return found


def _without_ignorance(words: list[Word]) -> list[Word]:
    """That somebody "cannot see" or "does not know" changes no chance."""
    pairs = zip(words, [*words[1:], words[-1]], strict=True)
    return [word for word, after in pairs if not (word.text in ("not", "without") and after.among("unseeing"))]


def _check_is_news(clause: Clause, text: Text) -> None:
    """An event says what was drawn. It is not a rule of the game, nor about what is left behind."""
    for word in clause.words:
        is_bare = isinstance(word.meaning, Place) and not (word.meaning.role == "from" or word.meaning.tag)
        if is_bare and word.meaning.position is None and word.parts[0].text != "that" and not _follows_of(word, clause):
            raise UnreadError("this may be about what is left, and not about what is drawn", [word])
    if clause.is_event:
        return
    if any(word.stem == "remov" for word in clause.words) and not text.says(r"\b(first|second|next)\b"):
        raise UnreadError("it is not clear whether these were drawn or taken out beforehand", clause.words)
    earlier = text.before(clause.words[0])
    goes_on = clause.before_phrase or any(word.among("ROLL") for word in clause.words[-2:]) or "," in clause.texts[:-1]
    if clause.question is None and any(word.text == "if" for word in earlier) and goes_on:
        raise UnreadError("what is done next depends on this", clause.words)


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
            question = max((ask for ask in events if ask.span.start < word.span.start), key=lambda ask: ask.span.start)
            events[question].words += [word] * (not is_phrase and not observed)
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
    return bool(word.quantity or word.stem in scene.lexicon or word.among("loaded") or word.among("ORDINAL"))


def _is_void(word: Word, scene: Scene) -> bool:
    known = word.among("void") or word.stem in scene.void or word.among("CONTAINER") or word.among("DECK")
    known |= word.among("HANDLE") or word.among("FORM")
    return known or word.among("FAIR") or isinstance(word.meaning, Place)


def _check_harmless(clause: Clause, scene: Scene) -> None:
    """Once the draws have begun, any other word may be news about them: unless it says who draws, or what for."""
    words = [word for word in clause.words if word.text not in _EDGES]
    if clause.after_phrase and clause.words[0].text in _PURPOSES:
        purpose = list(itertools.takewhile(lambda w: w.text not in (",", "and") and not w.among("BE"), clause.words))
        words = [word for word in words if word not in purpose]
    unknown = [w for w in words if w.is_content and not (_is_void(w, scene) or w.among("IN_TURN") or w.among("idle"))]
    has_verb = any(word.among("BE") for word in words)
    is_agent = clause.before_phrase and not (has_verb and clause.after_phrase) and len(unknown) <= _LONGEST_AGENT
    if unknown and not is_agent:
        raise UnreadError("this may be news about the draws", unknown[:1])


def skeleton(clause: Clause, scene: Scene) -> list[Word]:
    """The clause without the words that say nothing, and with a Label for each that names a trait."""
    kept: list[Word] = []
    for segment in _segments(clause.words):
        on = _drawing_named(segment, scene)
        for index, word in enumerate(segment):
            previous, following = segment[index - 1] if index else None, segment[index + 1 : index + 3]
            if new := _kept(word, previous, following, scene, on):
                kept += [new] * (not (kept and kept[-1].text == new.text and new.text in ("a", ",")))
    while kept and kept[0].text in _EDGES:
        del kept[0]
    # "And" before words that have been dropped joined something that was not understood.
    ending = list(itertools.takewhile(lambda word: word.text in _EDGES or _is_agent(word, clause), clause.words[::-1]))
    while kept and (kept[-1].text in (",", "a") or any(word.span == kept[-1].span for word in ending)):
        del kept[-1]
    if not kept:
        raise UnreadError("this names no outcome", clause.words)
    return kept


def _is_agent(word: Word, clause: Clause) -> bool:
    is_someone = word.among("PERSON") or word.among("BE") or word.is_name
    return not clause.is_event and (is_someone or word.among("ROLL") or word.text == "it")


def _segments(words: list[Word]) -> list[list[Word]]:
    segments: list[list[Word]] = [[]]
    for word in words:
        segments += [[]] * (word.text == "and")
        segments[-1] += [word] * (word.text != "of" or [other.text for other in segments[-1][-1:]] != ["all"])
    return segments


def _drawing_named(segment: list[Word], scene: Scene) -> Drawn | None:
    by_role = [drawn for drawn in scene.drawings if any(_plays(word, drawn) for word in segment)]
    places = (
        [] if scene.chosen or by_role or len(scene.places) < 2 else [w for w in segment if isinstance(w.meaning, Place)]
    )
    named = {scene.place_of(word) for word in places} - {None}
    drawings = by_role or [drawn for drawn in scene.drawings if drawn.place in named]
    if (named or by_role) and (
        len(drawings) != 1
        or any(word.meaning.role != "from" for word in places)
        or not any(word.stem in scene.lexicon for word in segment)
    ):
        raise UnreadError("it is not clear which draw this is about", segment)
    return drawings[0] if drawings else None


def _plays(word: Word, drawn: Drawn) -> bool:
    return word.among("MOVE") if drawn.role == "transfer" else drawn.role == "lose" and word.among("LOSE")


def _kept(word: Word, previous: Word | None, following: list[Word], scene: Scene, on: Drawn | None) -> Word | None:
    after = [other.text for other in following] + ["", ""]
    before = previous.text if previous else ""
    if isinstance(word.meaning, Place):
        return word if scene.chosen and scene.place_of(word) is not None else None
    if word.stem in scene.lexicon and not (word.stem == "face" and before == "same"):
        return replace(word, meaning=Label(scene.lexicon[word.stem], on))
    if word.text == "number" and after[0] == "of" and following[1:] and following[1].stem in scene.lexicon:
        return replace(word, text="#")
    if word.text in ("one", "ones") and previous and _is_adjective(previous, scene):
        return None
    if word.text == "one" and after[0] in ("with", "that", "which") and previous and previous.among("BE"):
        return None
    if (
        word.text == "then"
        and any(other.among("ORDINAL") for other in following)
        and after[0] != "a"
        and before == "and"
    ):
        return None
    if (
        before in ("a", "an", "the")
        and word.is_content
        and following
        and following[0].among("DRAW")
        and not word.among("loaded")
    ):
        return None  # "the student selected"
    if word.text == "the" and before == "all" and following and following[0].stem in scene.lexicon:
        return word  # "all the red ones" is not "all are red"
    if word.text == "then" and previous and _is_void(previous, scene) and after[0] in ("drawn", "chosen", "selected"):
        return None
    if word.text == "same" and following and isinstance(following[0].meaning, Place):
        return None
    if word.text == "or":
        return replace(word, before_verb=any(other.among("BE") or other.among("AUXILIARY") for other in following))
    if word.text in ("an", "another"):
        return replace(word, text="a")
    is_operator = {
        "at": after[0] in ("least", "most"),
        "to": bool(previous and previous.quantity and following and following[0].quantity),
        "in": after[:2] == ["a", "row"] or after[0] in ("succession", "sequence"),
        "up": before.startswith("add"),
    }.get(word.text, word.among("ASPECT") and before in ("same", "different", "each", "distinct"))
    if word.text in ("colors", "colours") and before == "both":
        return word
    if (
        is_operator
        or word.text in word_set("experiments", "keywords")
        or word.quantity
        or word.among("ORDINAL")
        or word.among("SUM")
    ):
        return word
    return None if _is_void(word, scene) or (on and _plays(word, on)) or word.text in ("(", ")", ":", "-") else word


def _is_adjective(word: Word, scene: Scene) -> bool:
    return word.among("ORDINAL") or word.stem in scene.lexicon or word.text in ("other", "next", "last", "this", "that")
