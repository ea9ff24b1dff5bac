"""The statements of one sentence, with the words that each leaves to its neighbours put back."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile

from symbayes.errors import Span
from symbayes.read.english.amounts import is_soft, kind_of
from symbayes.read.english.clauses import Clause, certainty
from symbayes.read.english.concepts import is_denying
from symbayes.read.english.frames import Parts, joined, readings
from symbayes.read.english.gapping import (
    completed,
    is_only_a_share,
    opens_with_share,
    other_completions,
    with_predicate_of,
)
from symbayes.read.english.judgements import correctness
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, keys, span_of
from symbayes.read.english.syntax import (
    PREPOSITIONS,
    has_verb,
    split_at,
    subject_and_predicate,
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
        return kind_of(self.amount)

    @property
    def soft(self) -> bool:
        return is_soft(self.amount)

    @property
    def is_gapped(self) -> bool:
        """Whether it leaves its verb to an earlier clause."""
        return any(parts.gap for parts in self.options)

    @property
    def span(self) -> Span:
        return span_of(self.clause.words)


def statements_of(clauses: list[Clause], sentence: int, earlier: list[Statement]) -> list[Statement]:
    """One statement for each clause; one that fits no frame has no options. A WHOLE gives a count of its own."""
    made: list[Statement] = []
    previous: Statement | None = None
    front = Parts()
    for clause in clauses:
        if previous and _only_complements(clause, previous):
            continue
        options = [_with_item(parts, clause) for parts in readings(clause.words, "statement")]
        has_own_front = has(clause.words[:1], "OF", "FOR", "ELSE", "without", *PREPOSITIONS) or has(
            clause.words, "IF", "otherwise"
        )
        if previous and previous.options and not clause.place and not clause.bare_list:
            model = next((s for s in reversed(made) if s.options and not s.is_gapped), previous)
            others = other_completions(clause, options[0], model.options[0]) if options else []
            options = [completed(parts, clause, previous.options[0], previous.clause) for parts in options] + others
        if previous and not (has_own_front and front.given):
            options = [replace(parts, scope=front.given, context=parts.context or front.context) for parts in options]
        recounted = _recounted(clause, [*earlier, *made])
        antecedent = _same_place([*earlier, *made], clause.place) or previous or (earlier[-1] if earlier else None)
        if recounted:
            options = [_among(parts, recounted.options[0]) for parts in options]
        elif antecedent and antecedent.options and not clause.bare_list:
            options = [_resolved(parts, antecedent.options[0], clause) for parts in options]
        if options and (has_own_front or not previous):
            front = _front(clause, options[0])
        previous = Statement(clause, tuple(options), sentence)
        made += [previous] if recounted else [*_wholes(previous), previous]
    return _with_last_predicate(made)


def _with_last_predicate(statements: list[Statement]) -> list[Statement]:
    """In "3% of pies and 1% of buns burn", the pies burn too."""
    bare = list(
        takewhile(lambda s: bool(s.options) and s.clause.place is None and is_only_a_share(s.clause), statements)
    )
    last = statements[len(bare) :][:1]
    full = [
        parts for s in last for parts in s.options if keys(parts.event) and parts.given and opens_with_share(s.clause)
    ]
    if not bare or not full or not has_verb(full[0].given + full[0].event):
        return statements
    return [replace(s, options=with_predicate_of(full[0], s.options)) for s in bare] + statements[len(bare) :]


def _only_complements(clause: Clause, previous: Statement) -> bool:
    """ "... 80% of the time and fails 20% of the time" says one thing twice."""
    said = [word for word in clause.words if word.key or word.tag == "NOT"]
    denies = len(said) == 1 and (is_denying(said[0]) or correctness(tuple(said)) is False)
    value = clause.amount.quantity.value if clause.amount.quantity else None
    return denies and correctness(previous.clause.words) is True and value == 1 - (previous.value or 0)


def _front(clause: Clause, parts: Parts) -> Parts:
    """What opens a clause goes on to the rest of its sentence; a condition that trails does not."""
    opening = clause.words[: clause.words.index(clause.amount)]
    if has(opening[:1], "OF", "FOR") and len(opening) < 3 and not keys(parts.given):
        return Parts(given=parts.event)  # "of the 15% that are burnt, ..."
    if has(clause.remarks[:1], "FOR", "OF") and has(clause.remarks, "WHO", "THAT"):
        return Parts(given=parts.subject or parts.event)  # "among the flats, which are 25% of the homes, ..."
    opens = has(opening[:1], "IF", "OF", "FOR") or (
        has(opening, "COMMA") and any(word in opening for word in parts.given)
    )
    context = tuple(word for word in parts.context if word in opening or word.start < clause.words[0].start)
    return Parts(given=parts.given if opens else (), context=context)


def _recounted(clause: Clause, statements: list[Statement]) -> Statement | None:
    """The earlier count that "of the 40" goes back to."""
    wholes = [word.quantity.value for word in clause.words if word.tag == "WHOLE" and word.quantity]
    same = [s for s in statements if s.kind == "count" and s.value in wholes and s.options]
    return same[0] if len(same) == 1 and not has(clause.words, "ELSE") else None


def _among(parts: Parts, counted: Parts) -> Parts:
    given = tuple(word for word in parts.given if word.tag != "WHOLE")
    return replace(parts, given=joined(given, counted.given + counted.event))


def _same_place(statements: list[Statement], place: int | None) -> Statement | None:
    return next((s for s in reversed(statements) if place is not None and s.clause.place == place), None)


def _with_item(parts: Parts, clause: Clause) -> Parts:
    kept = tuple(word for word in parts.subject if word.tag not in ("N", "PRONOUN", "THE"))
    return replace(parts, subject=kept + clause.item) if clause.item else parts


def _wholes(statement: Statement) -> list[Statement]:
    """ "Of the 30 pupils, 12 ..." also says that there are 30 pupils."""
    for parts in statement.options[:1]:
        for phrase in (parts.given, parts.context):
            for at, word in enumerate(phrase):
                if word.tag == "WHOLE":
                    counted = (*(other for other in phrase[:at] if other.tag == "ELSE"), *phrase[at + 1 :])
                    clause = Clause((replace(word, tag="Q"), *counted))
                    whole = Parts(given=counted) if has(counted, "ELSE") else Parts(counted)
                    return [Statement(clause, (whole,), statement.sentence, is_whole=True)]
    return []


def _resolved(parts: Parts, antecedent: Parts, clause: Clause) -> Parts:
    """ "Of these" and "of those children" stand for all that the statement before said."""
    if has(parts.subject[:1], "such") and len(keys(parts.subject)) == 1:
        return replace(parts, subject=(), given=joined(parts.given, antecedent.given + antecedent.event))
    given = tuple(word for word in parts.given if word.tag != "WHOLE")
    if not has(given[:1], *_POINTING) or len(given) > 2 or given[0] not in clause.words + clause.remarks:
        return parts
    pointer, noun = given[0], given[1:]
    if not all(map(is_plural, noun)) or not keys(heavy(noun)) <= keys(antecedent.words):
        return parts
    wholes = tuple(word for word in parts.given if word.tag == "WHOLE")
    is_maker = bool(antecedent.subject) and not is_plural(
        antecedent.subject[-1]
    )  # "mill A grinds 40%, mill B half of them"
    said = () if pointer.word == "them" and is_maker else antecedent.subject + antecedent.event
    return replace(parts, given=joined(joined(wholes, antecedent.given), said))


def generality(words: Phrase, sentence: int) -> Statement | None:
    """A sentence about a whole kind, "old ovens burn their pies", as a statement with probability 1."""
    subject, predicate = subject_and_predicate(words)
    clause = certainty(words, conditional=False)
    is_general = any(map(is_plural, subject)) or has(subject, "WHO")
    if clause is None or not is_general or has(subject, "some", "many", "most", "few"):
        return None
    return Statement(clause, (Parts(split_at(predicate, "AND")[-1], subject),), sentence)
