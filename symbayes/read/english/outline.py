"""A problem's prose sorted into statements with numbers, questions, and everything else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from symbayes.read.english.clauses import Splitter, certainty
from symbayes.read.english.frames import Parts, readings
from symbayes.read.english.lexicon import Phrase, Word, alike, has, heavy, keys, listed
from symbayes.read.english.ratios import with_ratio_as_shares
from symbayes.read.english.remarks import is_change, without_closure, without_remarks
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.statements import Statement, statements_of
from symbayes.read.english.syntax import first_index, has_verb, is_past, trimmed
from symbayes.read.english.tidying import with_front_comma


@dataclass(frozen=True)
class Ask:
    words: Phrase
    options: tuple[Parts, ...]
    label: str = ""
    part: int = 0

    @property
    def kind(self) -> str:
        return _kind(self.words)


@dataclass(frozen=True)
class Aside:
    """A sentence, or the piece of one, that has no number."""

    words: Phrase
    sentence: int
    part: int = 0
    asks: bool = False
    glue: bool = False


@dataclass
class Outline:
    data_start: int
    data_end: int
    """Where the first and last facts in notation or in a table stand."""
    scene: Phrase = ()
    """Words from outside the prose, such as a table's headings."""
    statements: list[Statement] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    pieces: list[Aside] = field(default_factory=list)
    """Everything but the questions, with a number or without, as it stands."""
    counting: bool = False

    @property
    def story_start(self) -> int:
        """Where the data end and the story of one particular case may begin."""
        asked = min((ask.words[-1].start for ask in self.asks), default=0)
        stated = [s.amount.start for s in self.statements if not s.soft and (s.amount.start < asked or not asked)]
        return max([self.data_end, *stated])

    @property
    def story(self) -> list[Phrase]:
        """The words of each aside after the data."""
        start = self.story_start
        return [aside.words for aside in self.asides if aside.words[0].start > start]

    @property
    def phrases(self) -> list[Phrase]:
        """The whole text: its pieces, and then its questions."""
        return [piece.words for piece in self.pieces] + [ask.words for ask in self.asks]


def outline(found: Sequence[Sentence], counting: bool, data: Sequence[int]) -> Outline:
    """`data` holds the places of the facts in notation. With `counting`, whole numbers are read as counts."""
    result = Outline(min(data, default=0), max(data, default=0), counting=counting)
    splitter = Splitter(counting)
    part, label = 0, ""
    for sentence in found:
        part, label = part + bool(sentence.label), sentence.label or label
        opening = _question_start(sentence)
        if opening is None and sentence.asks and result.asks and _is_small_talk(sentence.words):
            continue
        stated, asked = (
            (sentence.words, ()) if opening is None else _facts_and_question(sentence.words, opening, counting)
        )
        for words in without_remarks(with_ratio_as_shares(without_closure(stated)), counting):
            _add_stated(result, replace(sentence, words=words, asks=sentence.asks and not asked), splitter, part)
        for words in _each_question(asked):
            result.asks.append(Ask(words, tuple(readings(with_front_comma(words), "question")), label, part))
            label = ""
    _set_scene(result)
    first = min([s.amount.start for s in result.statements if not s.soft] + list(data), default=0)
    for ask in [ask for ask in result.asks[:-1] if ask.words[-1].start < first]:  # what a survey asked
        result.asks.remove(ask)
        result.asides.insert(0, Aside(ask.words, -1))
    return result


def _is_small_talk(question: Phrase) -> bool:
    """ "What would you tell him?", "Are you surprised?", "Do I need a diagram?"."""
    is_personal = has(question[:1], "IS", "AUX") and has(question[1:2], "you", "i") and len(question) < 7
    return not heavy(question) or (is_personal and not has(question, "IF", "Q", "N", "LABEL"))


def _set_scene(result: Outline) -> None:
    """ "At a large school, ..." opens the whole problem, unless its words come up again or others stand against it."""
    settings = {parts.context for statement in result.statements for parts in statement.options if parts.context}
    if len(settings) != 1 or not any(parts.context for parts in result.statements[0].options):
        return
    setting = settings.pop()
    later = [word for s in result.statements for word in s.clause.words if word not in setting]
    later += [word for ask in result.asks for word in ask.words]
    is_place = has(setting[:1], "at", "in") and listed(setting[-1], "content.places")
    if is_place and not has(setting, "NOT", "COMMA") and not any(alike(word, later) for word in heavy(setting)):
        result.asides.insert(0, Aside(setting, -1))
        result.statements = [
            replace(s, options=tuple(replace(parts, context=()) for parts in s.options)) for s in result.statements
        ]


def _add_stated(result: Outline, sentence: Sentence, splitter: Splitter, part: int) -> None:
    number = max([-1, *(s.sentence for s in result.statements), *(aside.sentence for aside in result.asides)]) + 1
    clauses = [] if is_change(sentence.words) else splitter.clauses(sentence.words)
    if not clauses and not sentence.glue and (certain := certainty(sentence.words)):
        clauses = [certain]
    made = statements_of(clauses, number, result.statements)
    result.statements += made
    result.pieces.append(Aside(sentence.words, number, part, sentence.asks, sentence.glue))
    if all(statement.soft for statement in made):
        result.asides.append(result.pieces[-1])


def _question_start(sentence: Sentence) -> int | None:
    """Where "what is the probability ..." begins, if the sentence asks for one."""
    words = sentence.words
    if _kind(words) != "probability" and (sentence.asks or has(words[:1], "ASK")):
        return 0
    for at, word in enumerate(words):
        imperative = word.word in ("estimate", "give", "state", "derive") and (not at or words[at - 1].tag != "PRONOUN")
        imperative = imperative and not has(words[at + 1 : at + 3], "answer", "answers")
        if (word.tag == "ASK" or imperative) and (chance := first_index(words[at : at + 8], "PROB", "RATE")):
            following = words[at + chance :]
            number = first_index(following, "Q")
            if number is None or has(following[:number], "IF", "COMMA") or word.word == "what":
                return at
    chance = first_index(words, "PROB")
    is_open = words[-1].tag == "IS" and not has(
        words[max(at for at, w in enumerate(words) if w.tag == "PROB" or not at) :], "Q"
    )
    trails = is_open or (sentence.asks and not has(words, "ASK", "Q"))
    if chance is not None and trails:
        return max(at for at, word in enumerate(words) if word.tag == "PROB")
    return None


def _kind(words: Phrase) -> str:
    """One of probability, choice ("which is more likely") and independence."""
    compares = any(has([a], "more", "most") and has([b], "likely", "probable") for a, b in pairwise(words))
    if compares and has(words, "which", "what", "who", "OR") and not has(words, "Q", "twice", "times"):
        return "choice"
    is_polar = has(words[:1], "IS") or has(words[:3], "whether") or (has(words[:1], "ASK") and has(words[1:2], "IF"))
    return "independence" if is_polar and has(words, "INDEPENDENT") else "probability"


def _facts_and_question(words: Phrase, opening: int, counting: bool) -> tuple[Phrase, Phrase]:
    """Parts "if 3% are burnt and this pie is, what is ..." into the facts and a question with its condition."""
    numbers = ("Q", "N") if counting else ("Q",)
    before, question = words[:opening], (_as_ask(words[opening]), *words[opening + 1 :])
    facts: Phrase = ()
    if is_instruction(before) and has(before[-1:], ":", "TO", "AND"):
        before = ()
    ending = [word.tag for word in before if word.tag not in ("THE", "COMMA")][-2:]
    is_a_value = ending == ["IS", "N"] and has(before[:1], "given")  # "given that the output is 1"
    if has(before, *numbers) and not (is_a_value and not has(before, "Q", "number")):
        last = max(at for at, word in enumerate(before) if word.tag in numbers)
        cut = next((at for at in range(last + 1, len(before)) if _opens_story(before, at)), len(before))
        facts, before = trimmed(before[:cut]), trimmed(before[cut:])
        facts = facts[1:] if facts[0].tag == "IF" else facts
    factor = next(
        (at for at, pair in enumerate(pairwise(question)) if has(pair[:1], "twice") and has(pair[1:], "AS")), None
    )
    if (number := first_index(question, "Q") or factor) is not None:
        joints = [at for at in range(number) if has([question[at]], "IF", ",", "where")]
        if joints:
            later = trimmed(question[joints[-1] + 1 :])
            facts = (*facts, replace(later[0], word=";", tag="COMMA", key=""), *later) if facts else later
            question = trimmed(question[: joints[-1]])
    if before and not has(before[-1:], "COMMA", "THE"):
        before = (*before, replace(question[0], word=",", text=",", tag="COMMA", key=""))
    return facts, before + question


def _as_ask(word: Word) -> Word:
    return replace(word, tag="ASK", key="") if word.tag == "W" else word


def _opens_story(words: Phrase, at: int) -> bool:
    following = trimmed(words[at + 1 :])
    if not has([words[at]], ",", "AND", ";") or not following:
        return False
    is_a_subject = following[0].tag in ("THE", "A", "PRONOUN") or listed(following[0], "content.titles")
    return following[0].tag == "IF" or (is_a_subject and has_verb(following[1:]))


def _each_question(words: Phrase) -> Iterator[Phrase]:
    """ "Find the chance that it snows, and the chance that it hails" asks twice."""
    chances = [at for at, word in enumerate(words) if word.tag == "PROB"]
    opening = first_index(words, "ASK")
    joints = [at for at in range(chances[0], chances[-1]) if words[at].tag == "AND"] if chances else []
    if opening is None or not joints:
        yield from [words] if words else []
        return
    yield from _each_question(trimmed(words[: joints[-1]]))
    second = words[joints[-1] + 1 :]
    yield words[:opening] + (second if has(second, "ASK") else (words[opening], *second))


def is_instruction(words: Phrase) -> bool:
    """ "Draw a tree diagram" asks for nothing that changes the answer."""
    return (
        bool(words)
        and listed(words[0], "classes.lists.instructions")
        and not (words[0].word.endswith("s") or is_past(words[0]))  # "given that ..." is none
        and bool(keys(words))
    )
