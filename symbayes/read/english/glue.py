"""The prose round notation: what only introduces or explains a formula goes, and the rest is cut into clauses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from symbayes.model.events import Atom, Event
from symbayes.model.facts import Relation
from symbayes.model.problem import Problem
from symbayes.model.terms import Num, Prob
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, is_polar, keys, listed
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.syntax import first_index, trimmed

_LOOSE = ("COMMA", "AND", "BUT", "MARK", "THAT")


def without_glue(sentence: Sentence, notation: Problem, meanings: dict[Event, Phrase]) -> Iterator[Sentence]:
    """ "The chance that it snows is P(S) = 0.2" adds to `meanings`."""
    words = _with_letter_a(sentence.words, notation)
    if not sentence.glue:
        yield replace(sentence, words=words)
        return
    facts = sorted((fact for fact in notation.facts if fact.span), key=lambda fact: fact.span.start if fact.span else 0)
    starts = [fact.span.start for fact in facts if fact.span]
    pieces = [(at, tuple(run)) for at, run in groupby(words, key=lambda w: sum(start < w.start for start in starts))]
    kept: list[Phrase] = []
    for at, piece in pieces:
        piece = _without_advice(trimmed(piece))
        if at < len(facts) and (gloss := _gloss(piece)):
            match facts[at]:
                case Relation(Prob(Atom() as event, None)) if not has(gloss, "IF", "LABEL"):
                    meanings.setdefault(event, gloss)
        elif not (_only_introduces(piece) or _only_announces(piece) or has(piece[:1], "because")):
            kept.append(piece)
    if has(words, "ASK", "PROB") or has(words, "Q"):
        kept = [_joined(kept, words)] if kept else []
    yield from (replace(sentence, words=_without_opening(piece)) for piece in kept if _without_opening(piece))


def without_restated(sentences: list[Sentence], notation: Problem) -> list[Sentence]:
    """ "She scores 70% of the time" adds nothing where P(A) = 0.7 and P(B) = 0.7 follow, for her two shots."""
    stated = [fact for fact in notation.facts if isinstance(fact, Relation) and isinstance(fact.right, Num)]

    def is_restated(words: Phrase) -> bool:
        numbers = [word.quantity.value for word in words if word.tag == "Q" and word.quantity]
        places = [fact.span.start for fact in stated if fact.span and [fact.right.value()] == numbers]
        return len(places) > 1 and words[0].start < min(places) and not has(words, "IF", "ASK", "NOT")

    return [
        replace(one, words=tuple(w for w in one.words if w.tag != "Q")) if is_restated(one.words) else one
        for one in sentences
    ]


def without_picking(sentences: list[Sentence], notation: Problem) -> list[Sentence]:
    """ "One voter is picked at random" changes no question that is in notation."""
    if not notation.questions or any(has(one.words, "ASK") for one in sentences):
        return sentences

    def only_picks(words: Phrase) -> bool:
        nouns = [word for word in words if word.key and not listed(word, "rules.tables.picking")]
        return has(words[:1], "A") and has(words, "RANDOM") and len(nouns) == 1 and not has(words, "NOT")

    return [sentence for sentence in sentences if not only_picks(sentence.words)]


def _joined(pieces: list[Phrase], sentence: Phrase) -> Phrase:
    """The pieces as one sentence again, with the commas that stood between them."""
    start, end = pieces[0][0].start, pieces[-1][-1].start
    return tuple(
        w for w in sentence if any(w in piece for piece in pieces) or (start < w.start < end and w.tag in _LOOSE)
    )


def _with_letter_a(words: Phrase, notation: Problem) -> Phrase:
    """The "A" of "A logically implies B" is no article."""
    is_named = Atom("A") in notation.find(Atom)
    following = [word for word in words[1:] if not word.word.endswith("ly")][:1]
    if is_named and words[0].text == "A" and any(listed(word, "classes.lists.implying") for word in following):
        return (replace(words[0], tag="LABEL", key="A"), *words[1:])
    return words


def _gloss(piece: Phrase) -> Phrase:
    """The event of "the probability that ... is", before a formula."""
    chance = first_index(piece, "PROB")
    if chance is None or not has(piece[-1:], "IS") or has(piece, "ASK", "Q") or heavy(piece[:chance]):
        return ()
    return piece[chance + 2 : -1] if has(piece[chance + 1 :][:1], "THAT", "OF") else ()


def _only_introduces(piece: Phrase) -> bool:
    """As "if", "the firm's records give" and "A and B are such that" do."""
    content = [word for word in piece if word.key]
    if has(piece, "ASK", "PROB", "Q", "NOT", "CUE", "GROUP", "ONLY", "OR") and not has(piece[-1:], "SUCH_THAT"):
        return False
    if has(piece[-1:], "SUCH_THAT") or (has(piece[:1], "FOR") and has(piece, "events")):
        return all(word.tag in ("LABEL", "N") or has([word], "event", "events") for word in content) and not has(
            piece[:-1], "CUE", "NOT"
        )
    is_a_source = has(piece[:1], "from") and bool(content) and listed(content[-1], "content.records")
    is_a_name = has(piece[:1], "THE") and has(piece[-1:], "IS") and listed(piece[-2], "rules.parts_of_a_model")
    return (
        not content
        or is_a_source
        or is_a_name
        or (_is_saying(content[-1]) and any(map(_is_source, content[:-1])) and not has(piece, "IF"))
    )


def _only_announces(piece: Phrase) -> bool:
    """As "the prior probabilities of A and B are" and "its founders reckon" do."""
    words = piece[: -1 if has(piece[-1:], "THAT") else None]
    if has(words, "ASK", "Q", "NOT", "CUE", "GROUP", "ONLY", "OR", "N") or not words:
        return False
    is_bare = all(word.tag == "LABEL" or listed(word, "classes.lists.glue") for word in words if word.key)
    is_a_belief = listed(words[-1], "rules.assessing") and len(words) < 6 and not has(words, "LABEL", "IF")
    return (is_bare and has(words, "PROB") and has(words[-1:], "IS")) or (is_a_belief and not any(map(is_polar, words)))


def _is_saying(word: Word) -> bool:
    return listed(word, "classes.lists.attributing") or word.key == "give"


def _is_source(word: Word) -> bool:
    return listed(word, "rules.sources") or (is_plural(word) and listed(word, "classes.lists.attributing"))


def _without_advice(piece: Phrase) -> Phrase:
    """Without "giving your answer as a decimal"."""
    at = first_index(piece, "answer", "answers")
    is_advice = at is not None and at < 3 and has(piece[:at], "your", "the") and not has(piece, "IF", "LABEL")
    return () if is_advice else piece


def _without_opening(piece: Phrase) -> Phrase:
    """Without an "if" whose clause was all notation."""
    start = next((at for at, word in enumerate(piece) if word.tag not in (*_LOOSE, "IF")), len(piece))
    is_dangling = has(piece[start:][:2], "ASK", "PROB") or not keys(piece) or has(piece[:start], "AND", "COMMA")
    return piece[start:] if is_dangling else piece
