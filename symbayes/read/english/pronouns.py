"""Puts back the noun for which an "it", "them" or "one" after a verb stands."""

from dataclasses import replace
from itertools import takewhile

from symbayes.read.english.lexicon import Phrase, Word, coined, has, heavy, is_plural, is_verb, keys, listed
from symbayes.read.english.syntax import first_index, is_past


def with_objects(words: Phrase, earlier: list[Phrase]) -> Phrase:
    """`earlier` holds the sentences before this one."""
    for at in range(1, len(words)):
        stop = coined(";", words[at], "COMMA")
        before = (word for sentence in (*earlier, words[: at - 1]) for word in (*sentence, stop))
        if _is_pronoun(words, at) and (named := _referent(words, at, tuple(before)[:-1])):
            named = tuple(replace(word, start=words[at].start, end=words[at].end) for word in named)
            named = (coined("no", words[at], "NOT"), *named) if words[at].word == "none" else named
            return (*words[:at], *named, *with_objects(words[at + 1 :], [*earlier, (*words[:at], *named)]))
    return words


def _is_pronoun(words: Phrase, at: int) -> bool:
    is_alone = not has(words[at + 1 : at + 2], "OF", "W")
    return words[at].word == "it" or (has([words[at]], "them", "one", "none") and is_alone)


def _referent(words: Phrase, at: int, before: Phrase) -> Phrase:
    afflicts = words[at].word == "it" and any(listed(verb, "content.afflicting") for verb in words[at + 1 :][:1])
    if words[at - 1].tag == "HAS" or afflicts:
        return _thing_had(before)
    is_a_subject = has(words[at + 1 :][:1], "IS", "HAS", "AUX") and not has(words[at + 2 :][:1], "Q")
    return () if is_a_subject or words[at].word == "none" else _last_object(words[at - 1], words[at], before)


def _thing_had(words: Phrase) -> Phrase:
    """In "1% have it", "it" is the illness last spoken of, or else the last thing that anyone was said to have."""
    ailments = [at for at, word in enumerate(words) if word.tag == "W" and listed(word, "content.ailments")]
    if ailments:
        is_defined = first_index(words, "IS") in range(1, 4) and has(words[: ailments[0]][-3:], "A") and ailments[0] < 7
        return heavy(words[: first_index(words, "IS")]) if is_defined else words[ailments[-1] :][:1]
    owners = [at for at, word in enumerate(words[:-1]) if word.tag == "HAS" and not is_past(words[at + 1])]
    return next(filter(keys, (_noun_phrase(words[at + 1 :]) for at in reversed(owners))), ())


def _last_object(verb: Word, pronoun: Word, words: Phrase) -> Phrase:
    """ "Wears one", after "wears a helmet", if that is all that anyone was said to wear."""
    is_vacuous = listed(verb, "content.vacuous") and not listed(verb, "content.particular_verbs")
    if not (verb.tag == "W" and verb.light and is_verb(verb)) or is_vacuous:
        return ()
    objects = [_noun(words[at + 1 :]) for at, word in enumerate(words) if word.key == verb.key]
    objects = [found for found in objects if keys(found)]
    is_one_thing = len({found[-1].key for found in objects}) == 1 and bool(heavy(objects[0]))
    is_indefinite = is_one_thing and has(objects[0][:1], "A")
    agrees = is_one_thing and (pronoun.word == "them") == is_plural(objects[0][-1])
    return objects[0] if agrees and (pronoun.word != "one" or is_indefinite) else ()


def _noun(words: Phrase) -> Phrase:
    """The noun phrase that the words open with, up to anything that may be the next verb."""
    phrase = _noun_phrase(words)
    start = int(has(phrase[:1], "A", "THE"))
    end = next((at for at in range(start + 1, len(phrase)) if is_verb(phrase[at]) or not phrase[at].key), len(phrase))
    return phrase[:end]


def _noun_phrase(words: Phrase) -> Phrase:
    return tuple(takewhile(lambda word: word.tag in ("A", "THE", "W"), words[:4]))
