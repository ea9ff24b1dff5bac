"""Tokens to tagged sentences, with the parts (a), (b), ... of a question set apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from symbayes.read.english.idioms import rewritten
from symbayes.read.english.lexicon import Phrase, has, listed, tags
from symbayes.read.english.pronouns import with_objects
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.spotting import verbs_of, with_compounds_opened
from symbayes.read.english.syntax import first_index, trimmed
from symbayes.read.english.tagging import tagged
from symbayes.read.english.tokens import Token, sentences

_PART_NAME = re.compile(r"[a-h]|i{1,3}|iv|vi{0,2}")
_HEADING = re.compile(r"(Exercise|Problem|Question|Example) \d+(?:\.\d+)*(?: \([^()\d]*\))?(?:[.:](?=\s)|(?=\s+[A-Z]))")
_PART_NUMBER = re.compile(r"[1-9]")
_NUMBERED_PART = re.compile(r"\s[1-9]\. ")


@dataclass(frozen=True)
class Sentence:
    words: Phrase
    label: str = ""
    """The mark of the part that it opens, such as "(a)"."""
    asks: bool = False
    """Whether it ends in a question mark."""
    glue: bool = False
    """Whether it is what is left of a sentence around some notation."""


def sentences_of(stretches: Sequence[Sequence[Token]], source: str) -> list[Sentence]:
    """The tagged sentences of each stretch of tokens. A stem such as "Find the chance that" opens each of its parts."""
    stretches = with_compounds_opened(
        [_without_title(_without_heading(tokens, source)) for tokens in stretches[:1]] + list(stretches[1:])
    )
    vocabulary = frozenset(form for tokens in stretches for token in tokens for form in (token.text, token.stem))
    verbs = verbs_of(stretches)
    found: list[Sentence] = []
    stem: Phrase = ()
    pending = ""
    for sentence in (sentence for tokens in stretches for sentence in sentences(tokens)):
        is_numbered = len(sentence) == 1 and _NUMBERED_PART.match(source, max(sentence[0].start - 1, 0))
        if len(sentence) < 3 and (_PART_NAME.fullmatch(sentence[0].text) or is_numbered) and found:
            pending = f"({sentence[0].text})"  # "b." is cut off as a sentence of its own
            continue
        pieces = list(_parts(sentence, pending))
        pending = ""
        for number, (label, tokens) in enumerate(pieces):
            words = trimmed(_without_closing_note(tagged(rewritten(with_quantities(tokens, source)), vocabulary)))
            words = tuple(replace(word, acts=True) if word.word in verbs else word for word in words)
            words = words[:-1] if [word.word for word in words[-2:]] == ["is", "what"] else words
            leads_on = number + 1 < len(pieces) or has(words[-1:], "THAT", "OF") or (tokens and tokens[-1].word == ":")
            is_a_heading = has(words[:1], "here", "this")  # "Here is what is known:"
            if not label and leads_on and has(words, "ASK") and not (has(words, "FORMULA") or is_a_heading):
                opening = next(at for at, word in enumerate(words) if word.tag == "ASK")
                stem, words = (
                    tuple(word for word in words[opening:] if word.word != "following"),
                    trimmed(words[:opening]),
                )
            elif stem and words and not has(words, "ASK") and (label or not found or not has(found[-1].words, "ASK")):
                words = (stem[:1] if has(words[:2], "PROB", "FORMULA") else stem) + words
            words = _as_question(with_objects(_without_restatement(words), [one.words for one in found]))
            if has(words, "FORMULA"):
                found += [Sentence(rest, label, glue=True) for rest in [_around_formulas(words)] if rest]
            elif words:
                found.append(Sentence(words, label, bool(tokens) and tokens[-1].word == "?"))
    return found


def _without_heading(tokens: Sequence[Token], source: str) -> Sequence[Token]:
    """Without "Exercise 4.2 (Bayes' rule).", but with "Question 1: 60% get it right" if another follows."""
    heading = _HEADING.match(source, tokens[0].start) if tokens else None
    if heading is None or re.search(rf"(?i){heading[1]} \d", source[heading.end() :]):
        return tokens
    return [token for token in tokens if token.start >= heading.end()]


def _without_title(tokens: Sequence[Token]) -> Sequence[Token]:
    """A pasted title runs into the first sentence: "Airport Delays Of all the flights ..."."""
    run = list(takewhile(lambda token: token.text.isalpha() and token.text[0].isupper(), tokens))
    opens = len(run) > 2 and run[-1].word in tags() and not run[-1].text[1:].isupper() and run[0].word not in tags()
    is_a_label = run[-1:] and run[-1].text in ("A", "I") and not run[0].text.isupper()
    return tokens[len(run) - 1 :] if opens and not is_a_label else tokens


def _without_closing_note(words: Phrase) -> Phrase:
    """Without a last bracket that holds the marks for a question, or says how to round its answer."""
    start = max((at for at, word in enumerate(words) if word.word in "(["), default=len(words))
    inside = trimmed(words[start:])
    is_marks = not start and len(inside) == 1 and inside[0].tag == "N"
    is_advice = bool(inside) and listed(inside[0], "classes.lists.instructions") and not has(inside, "Q", "PROB")
    return words[:start] if has(words[-1:], ")", "]") and (is_marks or is_advice) else words


def _as_question(words: Phrase) -> Phrase:
    """ "Show that the probability that it snows is 0.2" asks for that probability, and does not give it."""
    is_a_proof = has(words[:1], "show", "prove", "verify") and has(words[1:2], "THAT") and has(words[2:4], "PROB")
    numbers = [at for at, word in enumerate(words) if word.tag == "Q"]
    if not is_a_proof or len(numbers) != 1 or words[numbers[0] - 1].tag != "IS":
        return words
    rest = words[numbers[0] + 1 :]
    is_whole = not rest or has(trimmed(rest)[:1], "ASK")  # "..., and hence find ..."
    return (replace(words[0], tag="ASK", key=""), *words[2 : numbers[0] - 1], *rest) if is_whole else words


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


def _parts(sentence: list[Token], label: str) -> Iterator[tuple[str, list[Token]]]:
    """The sentence cut at marks such as "(b)" and "ii)"."""
    start = 0
    for at, token in enumerate(sentence[:-1]):
        bracketed = at > 0 and sentence[at - 1].word == "("
        is_a_name = _PART_NAME.fullmatch(token.text) or (_PART_NUMBER.fullmatch(token.text) and at == bracketed)
        if is_a_name and sentence[at + 1].word == ")" and (bracketed or not at):
            if at - bracketed > start or label:
                yield label, sentence[start : at - bracketed]
            label, start = f"({token.text})", at + 2
    yield label, sentence[start:]
