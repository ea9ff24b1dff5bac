"""A clause as a reader cut it, cut again so that it has a subject and a predicate and nothing else."""

import re
from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.describing.prose import Prose, prose_of
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.typed import is_known_verb, words_of
from symbayes.read.english.describing.usage import Usage, is_adjective, is_gerund, is_in, is_participle
from symbayes.read.english.inflection import base_form, is_adverb
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed, spoken
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, first_index, has_verb, subject_and_predicate

_NEW_ITEM = re.compile(r"\b(?:or|and) (?:by|in|on|at|from) ")


def recut(subject: Phrase, words: Phrase, usage: Usage) -> tuple[Phrase, Phrase]:
    prose = prose_of(usage.source)
    if words[3:] and listed(words[0], "speech.lists.believing") and words[1].tag == "THAT" and has_verb(words[2:]):
        subject, words = subject_and_predicate(words[2:])
    subject = _bare_subject(subject, usage)
    if subject[1:] and words and _is_stranded(subject, words):
        subject, words = subject[:-1], subject[-1:] + words
    if subject and words[1:] and usage.source[subject[-1].end : words[0].start] == "-":
        subject, words = subject + words[:1], words[1:]
    words = _as_one_item(_past_its_opening(words), usage)
    words = _as_typed(words if subject else _from_its_verb(words, prose), usage)
    start = next((at for at in later_verbs(words) if has([words[at + 1]], "A", "THE", "from", "into")), 0)
    frame = first_index(words, "PROB", "likelihoods") or 0
    words = words[start : max((at for at in range(frame) if words[at].tag == "WITH"), default=None)]
    return subject, _to_its_end(words, prose)


def _bare_subject(subject: Phrase, usage: Usage) -> Phrase:
    """Without whoever is said to think so, and without a setting: "on Fridays | Ann"."""
    for at, word in enumerate(subject[1:-1], 1):
        if listed(word, "speech.lists.believing") and has([subject[at + 1]], "THE", "A", "THAT", "PRONOUN"):
            subject = subject[at + 1 + has([subject[at + 1]], "THAT") :]
            break
    if has(subject[:1], "PREP"):
        starts = [at for at, word in enumerate(subject) if at > 1 and (word.tag == "THE" or usage.is_name(word))]
        subject = subject[next((at for at in starts if subject[at - 1].tag == "W"), 0) :]
    return subject[1:] if len(subject) == 2 and subject[0].word == subject[1].word else subject


def _is_stranded(subject: Phrase, words: Phrase) -> bool:
    """Whether the last word of the subject opens the predicate: "he just | left", "a pupil taking | Greek"."""
    last = subject[-1]
    is_its_verb = is_gerund(last) and is_verb(last) and not (is_verb(words[0]) or words[0].tag in AUXILIARIES)
    return is_its_verb or (is_adverb(last.word) and subject[-2].tag == "PRONOUN")


def _past_its_opening(words: Phrase) -> Phrase:
    """ "Is found to | be stale", "has come which | is stale"."""
    for at, (word, after) in enumerate(pairwise(words[:5])):
        is_led = at == 0 or (at < 3 and has([words[at - 1]], "found", "known", "seen"))
        is_led = is_led or (word.word == "which" and is_participle(words[at - 1]))
        is_infinitive = word.tag == "TO" and (is_verb(after) or has([after], *AUXILIARIES))
        if is_led and (has([word], "WHO", "THAT") or is_infinitive):
            return words[at + 1 :]
    return words


def _as_one_item(words: Phrase, usage: Usage) -> Phrase:
    """One item of a list, without the words that are another item's own: "by bus, or by other means | of travel"."""
    prose = prose_of(usage.source)
    for at, (word, after) in enumerate(pairwise(words), 1):
        is_cut = word.tag == "W" and after.tag in PREPOSITIONS and word.end + 1 < after.start
        if is_cut and has(words[at - 2 : at - 1], *PREPOSITIONS) and prose[prose.place_of(word) + 1].tag == "W":
            return words[: at - 2] + words[at:]  # "by night [train or] | on foot"
        if after.tag in ("W", "A", "THE") and _is_first_items_own(word, after, prose):
            start = at
            while (
                start > 1 and words[start - 1].tag in ("W", "A", "THE") and not _is_verb_there(words[start - 1], prose)
            ):
                start -= 1
            return _as_one_item(words[:start] + words[at:], usage) if start < at else words
        if after.tag == "OF" and _NEW_ITEM.search(usage.source[word.end : after.start]):
            return words[:at]
    return words


def _is_first_items_own(word: Word, item: Word, prose: Prose) -> bool:
    """As "night" is in "by night train, ferry or tram", since the text nowhere has "night ferry"."""
    own, place = prose.place_of(word), prose.place_of(item)
    is_later_item = place > own + 2 and has(prose.words[place - 2 : place], ",", "AND", "OR")
    if word.tag != "W" or not is_later_item or prose[own + 1].tag != "W" or _is_verb_there(word, prose):
        return False
    return not item.text.istitle() and all(prose[at + 1].word != item.word for at in prose.places(word.word))


def _is_verb_there(word: Word, prose: Prose) -> bool:
    return prose.role(prose.place_of(word)) in (Role.ACTIVE, Role.PASSIVE)


def _from_its_verb(words: Phrase, prose: Prose) -> Phrase:
    """Without the end of the subject: "parcels from a mail | order firm | arrive", "those who train | daily | win"."""
    if len(words) < 2 or words[0].tag != "W":
        return words
    places = [prose.place_of(word) for word in words]
    first, before, role = prose[places[0]], prose[places[0] - 1], prose.role(places[0])
    if is_adverb(first.word) and has(prose.clause_before(places[0]), "who"):
        return words[before.word != "who" :]
    is_phrase = role is Role.OTHER or (is_participle(first) and has(words[1:2], "W", *PREPOSITIONS))
    if first.word != words[0].word or not is_phrase or has([before], "IS", "A"):
        return words
    is_past = role is Role.OTHER and is_plural(first) and prose.role(places[1]) is Role.EITHER
    verb = places[1] if is_past else prose.verb_after(places[0])
    return words[places.index(verb) :] if verb in places and is_known_verb(words[places.index(verb)]) else words


def _as_typed(words: Phrase, usage: Usage) -> Phrase:
    """With the text's own verb, where the reader has put a plainer one: "comes home", and not "returns"."""
    typed = words_of(usage.source[words[0].start : words[0].end]) if has(words[:1], "W") else ()
    is_idiom = len(typed) > 1 and is_known_verb(typed[0]) and base_form(typed[0].word) != base_form(words[0].word)
    if not is_idiom or any(word.start == words[0].start for word in words[1:]) or not words[1:]:
        return words
    return words if has(typed, "NOT", "against", "TO", "IS") else (replace(words[0], text=spoken(typed)), *words[1:])


def _to_its_end(words: Phrase, prose: Prose) -> Phrase:
    """Without a verb that belongs to the next clause or what a number counted, and with a particle left behind."""
    if len(words) < 2:
        return words
    end = prose.place_of(words[-1])
    if prose.is_finite(end) and words[-1].tag == "W" and is_known_verb(words[-1]) and words[-2].text.istitle():
        return words[:-1] if has(words[-3:-2], *PREPOSITIONS) else words  # "sent from Leeds | arrive"
    is_rate = (
        words[3:] and has(words[-2:-1], "a", "per") and all(is_in(words[at], "lists.occasions") for at in (-1, -3))
    )
    if is_rate and prose[prose.place_of(words[-3]) - 1].tag == "Q" and words[-4].end + 1 < words[-3].start:
        return words[:-3]  # "cooks [five] | nights a week"
    following = spoken(prose.words[end + 1 : end + 8])
    is_left = re.match(r"in [\d.]+ (?:%|percent) of the time", following)  # "gets her serve | in | 60% of the time"
    return (*words, prose[end + 1]) if is_left else words


def later_verbs(words: Phrase) -> list[int]:
    """Where the real verb may be, if the words open with a participle that belongs to the noun before them."""
    if not (words[2:] and is_participle(words[0]) and has(words[1:2], "PREP")):
        return []
    follows = [
        at for at in range(2, len(words) - 1) if has([words[at - 1]], "W", "in") and not is_adjective(words[at - 1])
    ]
    return [at for at in follows if is_verb(words[at]) and not is_gerund(words[at]) and not is_plural(words[at])]
