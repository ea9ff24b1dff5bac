"""A problem's prose sorted into statements with numbers, questions, and everything else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from symbayes.read.english.clauses import Splitter, certainty, with_front_comma
from symbayes.read.english.frames import Parts, readings
from symbayes.read.english.idioms import rewritten
from symbayes.read.english.lexicon import Phrase, Word, has, keys, listed
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.statements import Statement, statements_of
from symbayes.read.english.syntax import first_index, has_verb, trimmed
from symbayes.read.english.tagging import tagged
from symbayes.read.english.tokens import Token, sentences

_PART_NAME = re.compile(r"[a-h]|i{1,3}|iv|vi{0,2}")


@dataclass(frozen=True)
class Sentence:
    words: Phrase
    label: str = ""
    """The mark of the part that it opens, such as "(a)"."""
    asks: bool = False
    """Whether it ends in a question mark."""
    glue: bool = False
    """Whether it is what is left of a sentence around some notation."""


@dataclass(frozen=True)
class Ask:
    words: Phrase
    options: tuple[Parts, ...]
    label: str = ""
    part: int = 0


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
    statements: list[Statement] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)

    @property
    def story_start(self) -> int:
        """Where the data end and the story of one particular case may begin."""
        asked = min((ask.words[-1].start for ask in self.asks), default=0)
        stated = [s.amount.start for s in self.statements if not s.soft and (s.amount.start < asked or not asked)]
        return max([self.data_end, *stated])


def sentences_of(stretches: Sequence[Sequence[Token]], source: str) -> list[Sentence]:
    """The tagged sentences of each stretch of tokens. A stem such as "Find the chance that" opens each of its parts."""
    vocabulary = frozenset(form for tokens in stretches for token in tokens for form in (token.text, token.stem))
    found: list[Sentence] = []
    stem: Phrase = ()
    for sentence in (sentence for tokens in stretches for sentence in sentences(tokens)):
        pieces = list(_parts(sentence))
        for number, (label, tokens) in enumerate(pieces):
            words = trimmed(tagged(rewritten(with_quantities(tokens, source)), vocabulary))
            leads_on = number + 1 < len(pieces) or has(words[-1:], "THAT", "OF") or (tokens and tokens[-1].word == ":")
            if not label and leads_on and has(words, "ASK") and not has(words, "FORMULA"):
                opening = next(at for at, word in enumerate(words) if word.tag == "ASK")
                stem, words = (
                    tuple(word for word in words[opening:] if word.word != "following"),
                    trimmed(words[:opening]),
                )
            elif stem and words and not has(words, "ASK") and (label or not found or not has(found[-1].words, "ASK")):
                words = (stem[:1] if has(words[:2], "PROB", "FORMULA") else stem) + words
            words = _without_restatement(words)
            if has(words, "FORMULA"):
                found += [Sentence(rest, label, glue=True) for rest in [_around_formulas(words)] if rest]
            elif words:
                found.append(Sentence(words, label, bool(tokens) and tokens[-1].word == "?"))
    return found


def _without_restatement(words: Phrase) -> Phrase:
    """Drops the bracket of "2% (or 1 in 50)"."""
    for start, word in enumerate(words):
        if word.word == "(":
            end = next((at for at in range(start, len(words)) if words[at].word == ")"), len(words))
            before = [w.quantity.value for w in words[:start] if w.tag == "Q" and w.quantity]
            inside = [w.quantity.value for w in words[start:end] if w.tag == "Q" and w.quantity]
            if before and inside == before[-1:]:
                return words[:start] + _without_restatement(words[end + 1 :])
    return words


def _around_formulas(words: Phrase) -> Phrase:
    """What a sentence says besides its notation and the asking for it."""
    asked = first_index(words, "FORMULA?")
    if asked is not None and has(words[asked + 1 : asked + 4], "PROB"):
        words = words[:asked]  # "find P(A), the probability that ..."
    kept = [word for word in words if word.tag != "FORMULA" and not (word.tag == "ASK" and asked is not None)]
    kept = list(trimmed(tuple(kept)))
    return trimmed(tuple(kept[1:] if has(kept[:1], "IF") and has(kept, "Q") else kept))


def _parts(sentence: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """The sentence cut at marks such as "(b)" and "ii)"."""
    label, start = "", 0
    for at, token in enumerate(sentence[:-1]):
        bracketed = at > 0 and sentence[at - 1].word == "("
        if _PART_NAME.fullmatch(token.text) and sentence[at + 1].word == ")" and (bracketed or not at):
            if at - bracketed > start or label:
                yield label, sentence[start : at - bracketed]
            label, start = f"({token.text})", at + 2
    yield label, sentence[start:]


def outline(found: Sequence[Sentence], counting: bool, data: Sequence[int]) -> Outline:
    result = Outline(min(data, default=0), max(data, default=0))
    splitter = Splitter(counting)
    part = 0
    label = ""
    for number, sentence in enumerate(found):
        part, label = part + bool(sentence.label), sentence.label or label
        opening = _question_start(sentence)
        stated, asked = (
            (sentence.words, ()) if opening is None else _facts_and_question(sentence.words, opening, counting)
        )
        stated, remarks = _without_remarks(stated, counting)
        result.asides += [Aside(words, -1, part) for words in remarks]
        for words in remarks:
            splitter.clauses(words)
        clauses = splitter.clauses(stated)
        if not clauses and not asked and not sentence.glue and (certain := certainty(stated)):
            clauses = [certain]
        made = statements_of(clauses, number, result.statements)
        result.statements += made
        if stated and all(statement.soft for statement in made):
            result.asides.append(Aside(stated, number, part, sentence.asks and not asked, sentence.glue))
        for words in _each_question(asked):
            result.asks.append(Ask(words, tuple(readings(with_front_comma(words), "question")), label, part))
            label = ""
    first = min([s.amount.start for s in result.statements if not s.soft] + list(data), default=0)
    for ask in [ask for ask in result.asks[:-1] if ask.words[-1].start < first]:  # what a survey asked
        result.asks.remove(ask)
        result.asides.insert(0, Aside(ask.words, -1))
    return result


def _without_remarks(words: Phrase, counting: bool) -> tuple[Phrase, list[Phrase]]:
    """Parts from a sentence with numbers any whole sentence without, joined to it by a colon or the like."""
    numbers = ("Q", "REST", "N") if counting else ("Q", "REST")
    places = [at for at, word in enumerate(words) if has([word], "twice", *numbers)]
    if not places or all(_is_change(words, at) for at in places):
        return ((), [words]) if places else (words, [])
    remarks = []
    ends = [
        at
        for at in range(places[-1], len(words))
        if words[at].word == ";"
        or (
            words[at].word == ","
            and has(words[at + 1 : at + 2], "AND", "BUT")
            and has(words[at + 2 : at + 3], "there", "A", "this")
        )
    ]
    if (
        ends
        and not has(words[ends[0] : ends[0] + 3], "otherwise", "all", "no", "none")
        and not has(words[ends[0] :], "never", "always", "twice")
    ):
        words, remarks = words[: ends[0]], [trimmed(words[ends[0] :])]
    anchor = first_index(words, "PROB", "RATE", *numbers) or 0
    if has(words[places[0] - 1 : places[0]], ":") and has(words[places[0] + 1 :][:1], "OF"):
        anchor = places[0]
    for at in range(anchor - 1, 1, -1):
        opens = has(words[at + 1 : at + 2], "Q", "THE", "IF", "OF", "FOR", "PRONOUN") and words[at - 1].tag == "COMMA"
        if (words[at].word in (":", ";") or (words[at].tag in ("AND", "BUT") and opens)) and (
            has_verb(words[:at])
            and not has(words[:1], "IF", "OF", "FOR", "all", "no", "none", "every")
            and not has(words[:at], "never", "always")
            and not has(words[at - 3 : at], "WHO", "WITH")
        ):
            return words[at + 1 :], [trimmed(words[:at]), *remarks]
    return words, [remark for remark in remarks if remark]


def _is_change(words: Phrase, at: int) -> bool:
    """ "The price rose by 15%" is no probability."""
    changes = any(listed(word, "classes.lists.changes") for word in words[:at])
    return changes and has(words[at - 1 : at], "by") and not has(words, "PROB", "RATE", "risk", "it", "this")


def _question_start(sentence: Sentence) -> int | None:
    """Where "what is the probability ..." begins, if the sentence asks for one."""
    words = sentence.words
    for at, word in enumerate(words):
        imperative = word.word in ("estimate", "give", "state", "derive") and (not at or words[at - 1].tag != "PRONOUN")
        if (word.tag == "ASK" or imperative) and (chance := first_index(words[at : at + 6], "PROB", "RATE")):
            following = words[at + chance :]
            number = first_index(following, "Q")
            if number is None or has(following[:number], "IF", "COMMA") or word.word == "what":
                return at
    chance = first_index(words, "PROB")
    trails = words[-1].tag == "IS" or (sentence.asks and not has(words, "ASK", "Q"))
    if chance is not None and trails:
        return max(at for at, word in enumerate(words) if word.tag == "PROB")
    return 0 if has(words, "which") and has(words, "likely", "probable") and sentence.asks else None


def _facts_and_question(words: Phrase, opening: int, counting: bool) -> tuple[Phrase, Phrase]:
    """Parts "if 3% are burnt and this pie is, what is ..." into the facts and a question with its condition."""
    numbers = ("Q", "N") if counting else ("Q",)
    before, question = words[:opening], (_as_ask(words[opening]), *words[opening + 1 :])
    facts: Phrase = ()
    if is_instruction(before) and has(before[-1:], ":", "TO", "AND"):
        before = ()
    if has(before, *numbers):
        last = max(at for at, word in enumerate(before) if word.tag in numbers)
        cut = next((at for at in range(last + 1, len(before)) if _opens_story(before, at)), len(before))
        facts, before = trimmed(before[:cut]), trimmed(before[cut:])
        facts = facts[1:] if facts[0].tag == "IF" else facts
    if (number := first_index(question, "Q")) is not None:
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
    return following[0].tag == "IF" or (following[0].tag in ("THE", "A", "PRONOUN") and has_verb(following[1:]))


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
        and not words[0].word.endswith("s")
        and bool(keys(words))
    )
