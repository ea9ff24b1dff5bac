"""What a run of words without connectives says has happened: the events that it names, as facts or as verdicts."""

from dataclasses import replace
from itertools import pairwise

from symbayes.model.events import negate
from symbayes.read.english.concepts import Found, Mention, find_mentions, is_denying
from symbayes.read.english.lexicon import Phrase, Word, alike, has, heavy, is_plural, is_verb, keys, listed, repeats
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.syntax import AUXILIARIES, has_verb, split_at, subject_and_predicate


def mentions_in(words: Phrase, scheme: Scheme, claims: bool) -> Found:
    """Mentions are sought in each relative clause by itself, so that a "not" stays in its own."""
    mentions: list[Mention] = []
    leftover: Phrase = ()
    words = tuple(word for word in words if not (is_denying(word) and repeats(word, scheme.population)))
    own = keys(word for concept in scheme.concepts for word in concept.words)
    common = [word for word in words if word.key not in own and word.key in keys(scheme.population)]
    leftover += _denials_of(common, words, scheme)
    words = tuple(word for word in words if word not in common and word not in leftover)
    whole = find_mentions(words, scheme.concepts)
    pieces = split_at(words, "WHO") if len(whole.mentions) > 1 else []
    for piece, found in [(piece, find_mentions(piece, scheme.concepts)) for piece in pieces] or [(words, whole)]:
        stated = [mention for mention in found.mentions if not is_looked_for(mention, piece)]
        mentions += [_as_verdict(mention, piece, scheme) if claims else mention for mention in stated]
        leftover += found.leftover
    if mentions:
        leftover = tuple(
            word
            for word in leftover
            if not listed(word, "content.report.neutral") or (not scheme.verdicts and _is_hearsay(word, words))
        )
    if mentions:
        idle = ("correctly", "properly") if not scheme.verdicts else ()
        is_named = any(
            has(m.words, "LABEL") or (m.concept.family is scheme.hypotheses and not m.missing) for m in mentions
        )
        leftover = tuple(word for word in leftover if not (word.tag == "ELSE" and is_named) and word.word not in idle)
    return Found(mentions, leftover)


def _denials_of(common: list[Word], words: Phrase, scheme: Scheme) -> Phrase:
    """Where only flooded houses are counted, "not flooded" and "unflooded" name no one, and deny nothing else."""
    prefixed = [word for word in common if not repeats(word, scheme.population)]
    ends = [at for at, word in enumerate(words) if word in common and has(words[:at], "WHO", "THAT")]
    ends = [at for at in ends if at + 1 == len(words) or has_verb(words[at + 1 :][:2])]
    return (*prefixed, *{words[at - 1]: None for at in ends if at and words[at - 1].word == "not"})


def _is_hearsay(word: Word, words: Phrase) -> bool:
    """ "Claims to be late" and "says the bus is late" do not say that it is."""
    after = tuple(other for other in words if other.start > word.start)
    is_quoted = listed(word, "content.report.quoting") and has(after, *AUXILIARIES)
    return is_quoted or (has(words, "TO", "THAT") and listed(word, "content.report.saying") and word.heavy)


def is_looked_for(mention: Mention, words: Phrase) -> bool:
    """ "A test for gout", "tests positive for gout" and "a gout clinic" do not say that there is gout."""
    if has(mention.words, "positive", "negative"):
        return False
    places = [words.index(word) for word in heavy(mention.words) or mention.words]
    start, end = min(places), max(places) + 1
    if end < len(words) and listed(words[end], "content.about") and words[end].start - words[end - 1].end == 1:
        is_noun = has(words[max(start - 1, 0) : start], "A", "THE") and not has(words[:start], "WITH", "HAS", "NOT")
        return is_noun or not is_verb(words[end]) or words[end].word == "like"
    if has(words[:start], "WITH", "WHO") or any(map(is_plural, words[start:][:2])):
        return False
    if has(mention.concept.parts.event, "for", "detect"):
        return False
    opening = words[max(start - 6, 0) : start]
    return any(
        (word.word == "for" and listed(before, "content.looking"))
        or (before.tag == "TO" and word.word == "detect" and not has(opening, "fails", "fail", "failed", "failing"))
        for before, word in pairwise(opening)
    )


def _as_verdict(mention: Mention, words: Phrase, scheme: Scheme) -> Mention:
    if mention.concept.family is not scheme.hypotheses or not scheme.verdicts:
        return mention
    own = mention.concept.parts.words
    at = min(words.index(word) for word in heavy(mention.words) or mention.words)
    reporting = [word for word in words if is_reporting(word) and not repeats(word, own)]
    passive = bool(reporting) and reporting[-1] is words[-1] and has(words[at:], "IS")
    is_called = has(words[max(at - 3, 0) : at], "AS") and not has(own, "AS")
    if not (passive or is_called) and not any(
        words.index(word) < at and _is_used_as_verb(word, words) for word in reporting
    ):
        return mention
    claimed = scheme.verdicts.get(mention.event) or negate(scheme.verdicts[negate(mention.event)])
    family = scheme.family_of(claimed)
    return replace(mention, event=claimed, concept=family.concepts[0] if family else mention.concept)


def is_reporting(word: Word) -> bool:
    return word.tag == "W" and (listed(word, "content.report.neutral") or listed(word, "content.report.positive"))


def _is_used_as_verb(word: Word, words: Phrase) -> bool:
    subject, _ = subject_and_predicate(words)
    return not (word in subject and word.word.endswith("ed") and word is subject[-1])


def contrast(mention: Mention, leftover: Phrase, scheme: Scheme) -> Phrase:
    """The phrase's own words, if it and the concept each have some that the other lacks: a dog is not a cat."""
    times = [_times(words) for words in (leftover + mention.words, mention.concept.parts.event)]
    if all(times) and {word.word for word in times[0]}.isdisjoint(word.word for word in times[1]):
        return times[0]
    periods = [periods_in(words) for words in (leftover + mention.words, mention.concept.parts.event)]
    if (
        all(periods)
        and keys(periods[0]).isdisjoint(keys(periods[1]))
        and has(mention.concept.parts.event, "within", "per")
    ):
        return periods[0]
    if not mention.concept.family.is_lone or (has(mention.words, "LABEL") and not has(leftover, "LABEL")):
        return ()
    own = [w for w in leftover if w.key and not repeats(w, mention.concept.parts.words)]
    elsewhere = [word for concept in scheme.concepts for word in concept.weak]
    extra = tuple(
        word for word in own if not scheme.is_common(word) and not (word.word.endswith("er") and alike(word, elsewhere))
    )
    if extra and any(not scheme.is_common(word) for word in mention.missing):
        return extra
    said = keys(match.named for match in mention.matches)
    unsaid = [word for word in mention.concept.words if word.key not in said]
    particular = [[w for w in side if listed(w, "content.particular_verbs")] for side in (own, unsaid)]
    return tuple(particular[0]) if all(particular) and mention.concept.family is not scheme.hypotheses else ()


def periods_in(words: Phrase) -> Phrase:
    """The "month" of "within a month"."""
    ordered = sorted(words, key=lambda word: word.start)
    return tuple(
        unit for before, unit in pairwise(ordered) if has([before], "A", "per") and listed(unit, "classes.lists.units")
    )


def _times(words: Phrase) -> Phrase:
    """The words that say when: "today", and the "last" of "last year"."""
    ordered = sorted(words, key=lambda word: word.start)
    units = [after for after in ordered if listed(after, "classes.lists.units")]
    pointing = [
        word
        for word in ordered
        if has([word], "last", "this", "next") and any(unit.start == word.end + 1 for unit in units)
    ]
    return (*pointing, *(word for word in ordered if has([word], "today", "tomorrow", "yesterday")))


def turned(mention: Mention, words: Phrase) -> Phrase:
    """The words, if they are the concept's own but in another relation: "to Rome" for "from Rome", B beats A."""
    own = mention.concept.parts.subject + mention.concept.parts.event
    places = {match: [w.start for w in own if w.key == match.named.key][:1] for match in mention.matches}
    names = sorted((m for m in mention.matches if m.word.text.istitle() and places[m]), key=lambda m: m.word.start)
    verbs = [m.word.start for m in mention.matches if m.named.heavy and is_verb(m.word)]
    is_swapped = any(
        places[a] > places[b] and any(a.word.start < verb < b.word.start for verb in verbs) and not has(words, "by")
        for a, b in pairwise(names)
    )
    directions = [
        {a.word for a, b in pairwise(side) if b.key in keys(mention.words)} & {"from", "to"} for side in (words, own)
    ]
    is_reversed = all(directions) and directions[0].isdisjoint(directions[1])
    return mention.words if is_swapped or is_reversed else ()
