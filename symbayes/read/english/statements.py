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
        has_own_front = has(clause.words[:1], "OF", "FOR", "ELSE", *PREPOSITIONS) or has(
            clause.words, "IF", "otherwise"
        )
        if previous and previous.options and not clause.place:
            options = [_completed(parts, clause, previous) for parts in options]
        if previous and not (has_own_front and front.given):
            options = [replace(parts, scope=front.given, context=parts.context or front.context) for parts in options]
        recounted = _recounted(clause, [*earlier, *made])
        antecedent = _same_place([*earlier, *made], clause.place) or previous or (earlier[-1] if earlier else None)
        if recounted:
            options = [_among(parts, recounted.options[0]) for parts in options]
        elif antecedent and antecedent.options:
            options = [_resolved(parts, antecedent.options[0]) for parts in options]
        if options and (has_own_front or not previous):
            front = _front(clause, options[0])
        previous = Statement(clause, tuple(options), sentence)
        made += [previous] if recounted else [*_wholes(previous), previous]
    return made


def _front(clause: Clause, parts: Parts) -> Parts:
    """What opens a clause goes on to the rest of its sentence; a condition that trails does not."""
    opening = clause.words[: clause.words.index(clause.amount)]
    if has(opening[:1], "OF", "FOR") and len(opening) < 3 and not keys(parts.given):
        return Parts(given=parts.event)  # "of the 15% that are burnt, ..."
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
                    return [Statement(clause, (Parts(counted),), statement.sentence, is_whole=True)]
    return []


def _completed(parts: Parts, clause: Clause, previous: Statement) -> Parts:
    """A later clause of a sentence, with the subject, verb and population that it shares with the one before."""
    source, opening = previous.options[0], clause.words[0]
    if opening.tag == "WITH" and not keys(parts.subject) and not has(clause.words, "PROB"):
        return replace(parts, subject=source.subject + source.event)  # "the rest come from oven C, with 3% burnt"
    is_bare = not has_verb(parts.subject + parts.event)
    starts_at_verb = opening.tag in AUXILIARIES or (opening in parts.event[:1] and has_verb(clause.words[:1]))
    is_pronoun = len(parts.subject) == 1 and has(parts.subject, "he", "she", "it", "they")
    if (
        is_bare
        and not parts.subject
        and source.subject
        and (opening in parts.event or has(parts.event[:1], "LABEL"))
        and _is_like(parts.event, source.subject)
    ):
        return replace(parts, subject=parts.event, event=source.event)  # "A fails with chance 0.1, and B with 0.2"
    if is_pronoun or (not parts.subject and (starts_at_verb or is_bare)):
        parts = replace(parts, subject=source.subject or parts.subject)
    if is_bare and keys(parts.event) and opening is clause.amount:
        parts = replace(parts, event=_shared_head(source.event, parts.event) + parts.event)
    if parts.given or has(clause.words, "IF", "ELSE") or not _counts_among(previous):
        return parts
    if parts.subject and source.subject and parts.subject != source.subject and not heavy(parts.event):
        return replace(parts, given=source.given, event=parts.event or source.event)  # "Ann bakes 60%, and Bob 40%"
    if opening is clause.amount:
        return replace(parts, given=_before_like(source.given, parts.event))
    return parts


def _is_like(words: Phrase, subject: Phrase) -> bool:
    """Whether a phrase has the form of that subject, and so is another subject."""
    is_name = all(w.text.istitle() or w.tag == "LABEL" for w in (words[-1], subject[-1])) and not has(
        words, *PREPOSITIONS
    )
    return (
        has(words[:1], "those", "one")
        or is_name
        or (bool(keys(words) & keys(subject)) and words[0].tag not in PREPOSITIONS)
    )


def _before_like(words: Phrase, event: Phrase) -> Phrase:
    """ "Its flour from mill A", for a clause that says "from mill B", is "its flour"."""
    openings = [word.word for word in event if word.tag in PREPOSITIONS and not has_verb(event[1:])]
    return next((words[:at] for at, word in enumerate(words) if word.word in openings), words)


def _counts_among(statement: Statement) -> bool:
    """Whether its number is "of" something, which a bare number after it is then also of."""
    words = statement.clause.words
    after = words[words.index(statement.amount) + 1 :]
    if not has(after[:1], "OF"):
        return bool(statement.options[0].given) and statement.options[0].given[0].start < words[0].start
    return not has(after[1:2], "which", "whom")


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
    if not has(given[:1], *_POINTING) or len(given) > 2:
        return parts
    pointer, noun = given[0], given[1:]
    if not all(map(is_plural, noun)) or not keys(heavy(noun)) <= keys(antecedent.words):
        return parts
    wholes = tuple(word for word in parts.given if word.tag == "WHOLE")
    said = () if pointer.word == "them" and antecedent.subject else antecedent.subject + antecedent.event
    return replace(parts, given=joined(joined(wholes, antecedent.given), said))


def generality(words: Phrase, sentence: int) -> Statement | None:
    """A sentence about a whole kind, "old ovens burn their pies", as a statement with probability 1."""
    subject, predicate = subject_and_predicate(words)
    clause = certainty(words, conditional=False)
    is_general = any(map(is_plural, subject)) or has(subject, "WHO")
    if clause is None or not is_general or has(subject, "some", "many", "most", "few"):
        return None
    return Statement(clause, (Parts(split_at(predicate, "AND")[-1], subject),), sentence)
