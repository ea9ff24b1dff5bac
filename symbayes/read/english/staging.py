"""The words of a story that only bring one member on stage, and so tell nothing about it."""

from collections.abc import Callable

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.lexicon import Phrase, has, heavy, is_verb, listed
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.syntax import first_index, is_past, trimmed


def without_staging(words: Phrase, scheme: Scheme) -> Phrase:
    """ "A vet comes across a cow that limps" says only that the cow limps."""
    words = without_source(words, lambda part: _names_an_event(part, scheme))
    end = first_index(words, "AND", "BUT") or len(words)
    opening = _without_finder(words[:end], has(words, "RANDOM") or _names_an_event(words, scheme), scheme)
    return _without_verb_of_picking(_without_purpose(_without_observer(opening, scheme), scheme), scheme) + words[end:]


def without_source(words: Phrase, names_an_event: Callable[[Phrase], bool]) -> Phrase:
    """ "You read in the paper that they won" says that they won."""
    end = next((at + 1 for at, word in enumerate(words) if listed(word, "content.press")), 0)
    if end and has(words[:1], "according") and not names_an_event(words[:end]):
        return trimmed(words[end:])
    at = first_index(words, "THAT")
    if not at or not has(words[at + 1 : at + 2], "THE", "PRONOUN", "A") or not names_an_event(words[at:]):
        return words
    source = words[:at]
    is_news = any(listed(word, "content.perceiving") or listed(word, "content.informing") for word in source)
    is_hedged = has(source, "NOT", "WHO", "AND") or any(listed(word, "content.attitudes") for word in source)
    return words[at + 1 :] if is_news and not (is_hedged or has(source[1:], "IF") or names_an_event(source)) else words


def _without_observer(words: Phrase, scheme: Scheme) -> Phrase:
    """ "A guard sees it flicker" is "it flickers"."""
    at = next((at for at, word in enumerate(words) if listed(word, "content.perceiving")), 0)
    observer, seen = words[:at], words[at + 1 :]
    is_person = 0 < at < 5 and not any(word.heavy and scheme.is_common(word) for word in observer)
    is_seen = is_person and _is_idle(words[: at + 1], scheme) and _names_an_event(seen, scheme)
    return seen if is_seen and not has(observer, "IS", "WHO", "WITH") else words


def _without_verb_of_picking(words: Phrase, scheme: Scheme) -> Phrase:
    """Whatever is done at random, as in "is assigned at random", is picking."""
    at = first_index(words, "RANDOM")
    verb = words[at - 1 : at] if at else ()
    return (
        tuple(word for word in words if word not in verb)
        if verb and is_past(verb[0]) and _is_idle(verb, scheme)
        else words
    )


def _names_an_event(words: Phrase, scheme: Scheme) -> bool:
    return bool(sense_of(words, scheme).mentions)


def _is_idle(words: Phrase, scheme: Scheme) -> bool:
    """Whether nothing in the words can name an event, deny one or count."""
    nouns = [word for word in words if word.key and not (is_verb(word) and word.text.islower())]
    is_pointed = any(is_marked(word) or listed(word, "content.marked") for word in nouns)
    return not (is_pointed or has(words, "NOT", "Q", "GROUP", "OR") or _names_an_event(words, scheme))


def _without_finder(words: Phrase, goes_on: bool, scheme: Scheme) -> Phrase:
    """`goes_on` if the story says more than that someone did something to a member."""
    at = next((at for at in range(2, len(words)) if has([words[at]], "A", "one")), 0)
    finding, found = words[:at], words[at:]
    verbs = [place for place, word in enumerate(finding) if is_verb(word) and place]
    if not (goes_on and verbs) or heavy(finding[verbs[-1] + 2 :]) or has(finding, "IS"):
        return words
    subject = finding[: verbs[-1]]
    noun_phrase = found[: first_index(found, "WHO", "THAT", "WITH", "PREP", "RANDOM")]
    is_member = has(noun_phrase, "one") or any(word.key and scheme.is_common(word) for word in noun_phrase)
    is_another = not any(word.heavy and scheme.is_common(word) for word in subject[-1:]) and not has(
        subject, "WHO", "WITH"
    )
    denies = any(map(is_denying, finding))
    return found if is_member and is_another and not denies and _is_idle(finding, scheme) else words


def _without_purpose(words: Phrase, scheme: Scheme) -> Phrase:
    """Without what the picking is for, and where it is done."""
    at = first_index(words, "RANDOM")
    tail = words[at + 1 :] if at else ()
    is_place = has(tail[:1], "in", "at") and has(tail[1:2], "the") and all(word.text.islower() for word in tail)
    is_adjunct = (is_place or has(tail[:1], "TO", "for")) and not has(tail, "WHO", "THAT", "COMMA", "IS")
    return words[: len(words) - len(tail)] if is_adjunct and _is_idle(tail, scheme) else words
