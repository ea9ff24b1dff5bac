"""Tokens to tagged sentences, with the parts (a), (b), ... of a question set apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from symbayes.read.english.idioms import rewritten
from symbayes.read.english.lexicon import Phrase, Word, coined, has, heavy, keys, listed, tags
from symbayes.read.english.quantities import with_quantities
from symbayes.read.english.spotting import verbs_of, with_compounds_opened
from symbayes.read.english.syntax import first_index, is_past, trimmed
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


def sentences_of(stretches: Sequence[Sequence[Token]], source: str) -> list[Sentence]:
    """The tagged sentences of each stretch of tokens. A stem such as "Find the chance that" opens each of its parts."""
    stretches = with_compounds_opened([_without_title(tokens) for tokens in stretches[:1]] + list(stretches[1:]))
    vocabulary = frozenset(form for tokens in stretches for token in tokens for form in (token.text, token.stem))
    verbs = verbs_of(stretches)
    found: list[Sentence] = []
    stem: Phrase = ()
    pending = ""
    for sentence in (sentence for tokens in stretches for sentence in sentences(tokens)):
        if len(sentence) < 3 and _PART_NAME.fullmatch(sentence[0].text) and found:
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
            words = _with_thing_had(_without_restatement(words), found)
            if has(words, "FORMULA"):
                found += [Sentence(rest, label, glue=True) for rest in [_around_formulas(words)] if rest]
            elif words:
                found.append(Sentence(words, label, bool(tokens) and tokens[-1].word == "?"))
    return found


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


def _with_thing_had(words: Phrase, earlier: list[Sentence]) -> Phrase:
    """In "1% have it", "it" is the illness last spoken of, or else the last thing that anyone was said to have."""
    for at in range(1, len(words)):
        is_pronoun = words[at].word == "it" or (
            has([words[at]], "them", "one", "none") and not has(words[at + 1 : at + 2], "OF", "W")
        )
        afflicts = words[at].word == "it" and any(listed(verb, "content.afflicting") for verb in words[at + 1 :][:1])
        if (is_pronoun and words[at - 1].tag == "HAS") or afflicts:
            stop = coined(";", words[at], "COMMA")
            before = tuple(word for sentence in earlier for word in (*sentence.words, stop)) + words[: at - 1]
            named = tuple(replace(w, start=words[at].start, end=words[at].end) for w in _thing_had(before))
            named = (coined("no", words[at], "NOT"), *named) if named and words[at].word == "none" else named
            return (*words[:at], *(named or words[at : at + 1]), *_with_thing_had(words[at + 1 :], earlier))
    return words


def _thing_had(words: Phrase) -> Phrase:
    ailments = [at for at, word in enumerate(words) if word.tag == "W" and listed(word, "content.ailments")]
    if ailments:
        is_defined = first_index(words, "IS") in range(1, 4) and has(words[: ailments[0]][-3:], "A") and ailments[0] < 7
        return heavy(words[: first_index(words, "IS")]) if is_defined else words[ailments[-1] :][:1]
    owners = [at for at, word in enumerate(words[:-1]) if word.tag == "HAS" and not is_past(words[at + 1])]
    things = (tuple(takewhile(_is_in_noun_phrase, words[at + 1 : at + 5])) for at in reversed(owners))
    return next(filter(keys, things), ())


def _is_in_noun_phrase(word: Word) -> bool:
    return word.tag in ("A", "THE", "W")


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
        if _PART_NAME.fullmatch(token.text) and sentence[at + 1].word == ")" and (bracketed or not at):
            if at - bracketed > start or label:
                yield label, sentence[start : at - bracketed]
            label, start = f"({token.text})", at + 2
    yield label, sentence[start:]
