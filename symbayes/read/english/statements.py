"""The statements of one sentence, with the words that each leaves to its neighbours put back."""

from dataclasses import dataclass, replace
from fractions import Fraction

from symbayes.errors import Span
from symbayes.read.english.amounts import is_soft
from symbayes.read.english.clauses import Clause, certainty
from symbayes.read.english.frames import Parts, joined, readings
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, keys, span_of
from symbayes.read.english.syntax import (
    AUXILIARIES,
    PREPOSITIONS,
    has_verb,
    split_at,
    subject_and_predicate,
    verb_positions,
)

_POINTING = ("these", "those", "which", "whom", "them", "such", "this", "who")


@dataclass(frozen=True, eq=False)
class Statement:
    """A clause with a number, and the ways to read it."""

    clause: Clause
    options: tuple[Parts, ...]
    sentence: int
    is_whole: bool = False
    """Whether it is the "30 pupils" of "12 of the 30 pupils"."""

    @property
    def amount(self) -> Word:
        return self.clause.amount

    @property
    def value(self) -> Fraction | None:
        """None for "the rest"."""
        return self.amount.quantity.value if self.amount.quantity else None

    @property
    def kind(self) -> str:
        """One of share, count, factor and rest."""
        if self.amount.quantity is None:
            return "rest"
        if self.amount.word == "FACTOR":
            return "factor"
        return "count" if self.amount.quantity.kind == "count" else "share"

    @property
    def remarks(self) -> Phrase:
        """The words of its sentence that were cut away as scenery."""
        return self.clause.remarks

    @property
    def soft(self) -> bool:
        return is_soft(self.amount)

    @property
    def span(self) -> Span:
        return span_of(self.clause.words)


def statements_of(clauses: list[Clause], sentence: int, earlier: list[Statement]) -> list[Statement]:
    """One statement for each clause; one that fits no frame has no options. A WHOLE gives a count of its own."""
    made: list[Statement] = []
    previous: Statement | None = None
    front = Parts()
    for clause in clauses:
        options = [_with_item(parts, clause) for parts in readings(clause.words, "statement")]
        is_fronted = has(clause.words[:1], "IF", "OF", "FOR", "ELSE") or has(clause.words, "IF", "otherwise")
        if previous and previous.options and not clause.place:
            options = [_completed(parts, clause, previous) for parts in options]
            options = options if is_fronted else [_under(parts, front) for parts in options]
        antecedent = _same_place([*earlier, *made], clause.place) or previous or (earlier[-1] if earlier else None)
        recounted = _recounted(clause, [*earlier, *made])
        if recounted:
            options = [_among(parts, recounted.options[0]) for parts in options]
        elif antecedent and antecedent.options:
            options = [_resolved(parts, antecedent.options[0]) for parts in options]
        if options and (is_fronted or not previous or options[0].context):
            front = _front(clause, options[0])
        previous = Statement(clause, tuple(options), sentence)
        made += [previous] if recounted else [*_wholes(previous), previous]
    return made


def _front(clause: Clause, parts: Parts) -> Parts:
    """What opens a clause goes on to the rest of its sentence; a condition that trails does not."""
    words = clause.words
    if has(words[:1], "OF", "FOR") and clause.amount in words[1:3]:  # "of the 15% that are burnt, ..."
        return Parts(given=parts.event)
    opens = has(words[:1], "IF", "OF", "FOR") or (
        bool(parts.given)
        and parts.given[0].end < clause.amount.start
        and has(words[: words.index(clause.amount)], "COMMA")
    )
    return Parts(given=parts.given if opens else (), context=() if has(words[1:], "otherwise") else parts.context)


def _under(parts: Parts, front: Parts) -> Parts:
    is_own = any(word in parts.given for word in front.given) or (
        keys(parts.given) and not has(front.given, *AUXILIARIES)
    )
    given = parts.given if is_own or has(parts.given[:1], *_POINTING) else joined(front.given, parts.given)
    return replace(parts, given=given, context=parts.context or front.context)


def _recounted(clause: Clause, statements: list[Statement]) -> Statement | None:
    """The earlier count that "of the 40" goes back to."""
    wholes = [word.quantity.value for word in clause.words if word.tag == "WHOLE" and word.quantity]
    same = [s for s in statements if s.kind == "count" and s.value in wholes and s.options]
    return same[0] if len(same) == 1 and not has(clause.words, "ELSE") else None


def _among(parts: Parts, counted: Parts) -> Parts:
    return replace(
        parts, given=joined(tuple(word for word in parts.given if word.tag != "WHOLE"), counted.given + counted.event)
    )


def _same_place(statements: list[Statement], place: int | None) -> Statement | None:
    return next((s for s in reversed(statements) if place is not None and s.clause.place == place), None)


def _with_item(parts: Parts, clause: Clause) -> Parts:
    kept = tuple(word for word in parts.subject if word.tag not in ("N", "PRONOUN", "THE"))
    return replace(parts, subject=kept + clause.item) if clause.item else parts


def _wholes(statement: Statement) -> list[Statement]:
    """ "Of the 30 pupils, 12 ..." also says that there are 30 pupils."""
    whole = next((word for word in statement.clause.words if word.tag == "WHOLE"), None)
    if whole is None or not statement.options:
        return []
    parts = statement.options[0]
    holder = next((phrase for phrase in (parts.given, parts.context) if whole in phrase), None)
    if holder is None:
        return []
    counted = holder[holder.index(whole) + 1 :]
    counted = (*(word for word in holder[: holder.index(whole)] if word.tag == "ELSE"), *counted)
    return [Statement(Clause((replace(whole, tag="Q"), *counted)), (Parts(counted),), statement.sentence, True)]


def _completed(parts: Parts, clause: Clause, previous: Statement) -> Parts:
    """A later clause of a sentence, with the subject, verb and opening condition that it shares with the one before."""
    source = previous.options[0]
    opening = clause.words[0]
    verbless = not has_verb(parts.subject + parts.event)
    before_number = clause.words[: clause.words.index(clause.amount)]
    if not keys(parts.subject) and (verbless or before_number) and not has(parts.given, *_POINTING):
        shares_subject = verbless or has(parts.subject, "PRONOUN") or opening.tag in ("W", *AUXILIARIES)
        if shares_subject and not (verbless and before_number and keys(before_number) and not parts.event):
            parts = replace(parts, subject=source.subject)
    if opening.tag == "WITH" and not keys(parts.subject):  # "the rest come from oven C, with 3% burnt"
        return replace(parts, subject=source.subject + source.event)
    if verbless and keys(parts.event) and opening is clause.amount:
        parts = replace(parts, event=_shared_head(source.event, parts.event) + parts.event)
    if opening is clause.amount and not parts.given and _counts_among(previous) and not has(clause.words, "IF", "ELSE"):
        parts = replace(parts, given=_before_like(source.given, parts.event) if parts.event else source.given)
    return parts


def _before_like(words: Phrase, event: Phrase) -> Phrase:
    """ "Its flour from mill A", for a clause that says "from mill B", is "its flour"."""
    openings = [word.word for word in event if word.tag in PREPOSITIONS]
    return next(
        (words[:at] for at, word in enumerate(words) if word.word in openings and not has_verb(event[1:])), words
    )


def _counts_among(statement: Statement) -> bool:
    """Whether its number is "of" something, which a bare number after it is then also of."""
    words = statement.clause.words
    after = words[words.index(statement.amount) + 1 :]
    return has(after[:1], "OF") and not has(after[1:2], "which", "whom")


def _shared_head(full: Phrase, short: Phrase) -> Phrase:
    """What "on line B" leaves out of "are made on line A", and "German" out of "speak French"."""
    if short[0].tag in PREPOSITIONS:
        places = [at for at, word in enumerate(full) if word.word == short[0].word]
        places = places or [at for at, word in enumerate(full) if word.tag in PREPOSITIONS]
        return full[: places[-1]] if places else ()
    verbs = verb_positions(full)
    if not verbs or verbs[0][0] != 0:
        return ()
    head = next((at for at, word in enumerate(full) if word.tag not in AUXILIARIES), len(full))
    return full[: head or 1] if keys(full[head or 1 :]) and full[0].tag != "NOT" else ()


def _resolved(parts: Parts, antecedent: Parts) -> Parts:
    """ "Of these" and "of those children" stand for all that the statement before said."""
    given = tuple(word for word in parts.given if word.tag != "WHOLE")
    nouns = given[1:]
    if not given or given[0].word not in _POINTING or len(nouns) > 1 or (nouns and not is_plural(nouns[0])):
        return parts
    if heavy(nouns) and not keys(nouns) <= keys(antecedent.words):
        return parts
    return replace(
        parts,
        given=joined(
            joined(tuple(w for w in parts.given if w.tag == "WHOLE"), antecedent.given),
            antecedent.subject + antecedent.event,
        ),
    )


def generality(words: Phrase, sentence: int) -> Statement | None:
    """A sentence about a whole kind, "old ovens burn their pies", as a statement with probability 1."""
    subject, predicate = subject_and_predicate(words)
    clause = certainty(words, conditional=False)
    if (
        clause is None
        or not (any(map(is_plural, subject)) or has(subject, "WHO"))
        or has(subject, "some", "many", "most", "few")
    ):
        return None
    last = split_at(predicate, "AND")[-1]
    return Statement(clause, (Parts(last, subject),), sentence)
