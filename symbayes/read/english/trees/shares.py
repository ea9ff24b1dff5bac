"""What the clause of a share says that it is a share of."""

from dataclasses import replace

from symbayes.read.english.judgements import jargon
from symbayes.read.english.lexicon import Phrase, has, is_plural, is_polar, is_verb, keys
from symbayes.read.english.syntax import (
    AUXILIARIES,
    PREPOSITIONS,
    ends_in_ing,
    first_index,
    has_verb,
    split_at,
    verb_positions,
)
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.spans import conditions


def is_conditional(figure: Figure) -> bool:
    is_premise = has(figure.words[:1], "IF") and not has(figure.before, "COMMA")
    return has(figure.words[is_premise:], "IF", "BOUND", "THAN") or jargon(figure.words) is not None


def counted_in(figure: Figure) -> Phrase:
    """The noun that the number is a share of: "the pies", in "30% of the pies from oven A"."""
    if not has(figure.after[:1], "OF") or figure.kind == "count":
        is_fronted = has(figure.before[:1], "OF", "among") and has(figure.before, "COMMA")
        return split_at(figure.before[1:], "COMMA")[0] if is_fronted else ()
    words = figure.after[1:]
    if has(figure.before[-3:], "PROB") and words and (ends_in_ing(words[0]) or words[0].tag == "A"):
        return ()  # "a chance of 0.6 of batting first"
    words = words[
        : first_index(words, "COMMA", "AND", "WHO", "THAT", "IF", "AS", "without", *AUXILIARIES, *PREPOSITIONS)
    ]
    plurals = [at + 1 for at, word in enumerate(words) if is_plural(word) and not has(words[at + 1 :][:1], "OWNER")]
    verbs = [at for at, _ in verb_positions(words) if at] if has_verb(words) else []
    return words[: min([*verbs[:1], *plurals[:1], len(words)])]


def own_clause(figure: Figure) -> Phrase:
    """Without a sentence that only runs on from it: "... and 60% from mill B and mixes the two"."""
    after = figure.after
    joints = (at for at, word in enumerate(after) if word.tag in ("AND", "COMMA", "BUT") and keys(after[:at]))
    end = next((at for at in joints if has_verb(after[at + 1 :]) or has(after[at + 1 :][:1], "WHO")), len(after))
    return (*figure.before, figure.amount, *after[:end])


def with_relative(figure: Figure) -> Phrase:
    """ "1% of those who cough have flu" is no share of those who cough."""
    among = next((span for span in conditions(figure.words, ()) if span[:1] == figure.after[:1]), ())
    return among if has(among[:1], "OF") and has(among, "WHO", "THAT") and keys(figure.after[len(among) :]) else ()


def weighty(words: Phrase) -> Phrase:
    """With the light nouns that have an opposite, such as "day"."""
    return tuple(word for word in words if word.heavy or (is_polar(replace(word, light=False)) and not is_verb(word)))


def among_whom(figure: Figure) -> Phrase:
    """All the words for those that the number is a share of."""
    return next((span for span in conditions(figure.words, ()) if has(span[:1], "OF", "among")), ())
