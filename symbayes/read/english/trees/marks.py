"""Where a phrase names one of the cases or the evidence, and whether it affirms or denies it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix

from symbayes.read.english.concepts import denies, ends_a_relative
from symbayes.read.english.lexicon import (
    SAME_SENSE,
    Phrase,
    Word,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    likeness,
    listed,
)
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import AUXILIARIES, first_index, has_verb, is_past, split_at
from symbayes.read.english.trees.figures import UnfitError

BREAKS = ("COMMA", "AND", "OR", "BUT", "IF", "WHO", "THAT", "Q", "PROB")
_SHORTEST_ROOT = 5
_MOST_MODIFIERS = 2


@lru_cache(maxsize=1 << 13)
def kinship(first: Word, second: Word) -> tuple[float, bool]:
    """As `likeness`, but two words with one root are akin too: "physics" and "physicists"."""
    found = likeness(first, second)
    if found[0] or first.tag != "W" or second.tag != "W":
        return found
    root = len(commonprefix([first.word, second.word]))  # noqa: RUF071 - words, not paths
    is_akin = root >= max(_SHORTEST_ROOT, min(len(first.word), len(second.word)) - 2)
    return (SAME_SENSE - 0.1, first.negative != second.negative) if is_akin else (0, False)


def akin(word: Word, others: Phrase) -> bool:
    """Whether one of the others is about the same thing, to the same or the opposite effect."""
    return bool(word.key) and any(other.key and kinship(word, other)[0] for other in others)


def echoes(word: Word, others: Phrase) -> bool:
    """Whether one of the others says the same."""
    found = (kinship(word, other) for other in others if other.key)
    return bool(word.key) and any(strength and not opposed for strength, opposed in found)


@dataclass(frozen=True)
class Names:
    cases: tuple[Phrase, ...]
    """The words that tell each case. The second of two may have none, and is then only the first denied."""
    nested: Phrase = ()
    """Those of them that are in a longer name too."""
    nouns: Phrase = ()
    """The other words with which the cases are brought in."""
    core: Phrase = ()
    """The words of which a phrase must have one to name the evidence."""
    fringe: Phrase = ()
    """Its other words, such as the subject of which it is said."""
    sought: int | None = None
    """Where the evidence is a verdict, the case that it claims."""
    reporting: Phrase = ()
    """The verbs in which the rates give that verdict."""
    aliases: Phrase = ()
    """The words for what follows from the evidence."""
    denied: frozenset[int] = frozenset()
    """The cases, of three or more, that are brought in with a denial: "has no degree"."""
    members: Phrase = ()
    """The nouns for those who are counted, which name no case."""

    @property
    def evidence(self) -> Phrase:
        return self.core + self.aliases + self.fringe

    def other(self, case: int) -> int | None:
        return 1 - case if len(self.cases) == 2 else None


@dataclass(frozen=True)
class Mark:
    case: int | None
    """None for the evidence."""
    holds: bool
    words: Phrase
    is_claim: bool = False
    """Whether it is the evidence, put as a case that is reported."""


def marks(words: Phrase, names: Names) -> list[Mark]:
    """In order. Of two cases, the one denied is given as the other."""
    return list(_marks(words, names))


@lru_cache(maxsize=1 << 10)
def _marks(words: Phrase, names: Names) -> tuple[Mark, ...]:
    return tuple(mark for chunk in split_at(words, *BREAKS) for mark in _chunk_marks(chunk, words, names))


def _chunk_marks(chunk: Phrase, context: Phrase, names: Names) -> list[Mark]:
    found = [mark for mark in _runs(chunk, context, names) if mark.case is not None or _is_evidence(mark, names)]
    used = [word for mark in found for word in mark.words]
    denials = [word for at, word in enumerate(chunk) if _denies(chunk, at, used)]
    signed = []
    for mark in found:
        reach = chunk.index(mark.words[-1])
        own = [w for w in denials if _reaches(chunk, w, reach) or (mark is found[-1] and _trails(chunk, w, reach))]
        denials = [word for word in denials if word not in own]
        mark = replace(
            mark, holds=mark.holds != bool(len(own) % 2), words=(*(w for w in own if w not in used), *mark.words)
        )
        signed.append(_settled(mark, context, names))
    return signed


def _reaches(chunk: Phrase, denial: Word, end: int) -> bool:
    """A denial inside the subject says nothing of the predicate: "pets reported missing are found"."""
    at = chunk.index(denial)
    is_in_subject = has(chunk[at + 1 : end], "is", "are", "was", "were") and not has([denial], "no", "none")
    return at < end and not (is_in_subject or ends_a_relative(chunk[at + 1 : end + 1]))


def _trails(chunk: Phrase, denial: Word, end: int) -> bool:
    """As in "the alarm does not"."""
    at = chunk.index(denial)
    return at >= end and not heavy(chunk[at + 1 :]) and not has(chunk[at + 2 :], "it", "one", "them")


def _denies(chunk: Phrase, at: int, used: list[Word]) -> bool:
    word = chunk[at]
    return word.tag == "NOT" or (denies(word, chunk) and (word not in used or has(chunk[at + 1 : at + 2], "TO")))


def _settled(mark: Mark, context: Phrase, names: Names) -> Mark:
    if mark.case is None:
        return mark
    other = names.other(mark.case)
    if mark.case in names.denied:
        mark = replace(mark, holds=not mark.holds)
    if not mark.holds and other is not None:
        mark = replace(mark, case=other, holds=True)
    if names.sought is not None and is_claimed(mark.words, context, names.reporting):
        if other is None and mark.case != names.sought:
            raise UnfitError(mark.words, "the rates do not say how often {} is reported")
        return Mark(None, mark.case == names.sought and mark.holds, mark.words, is_claim=True)
    return mark


def is_claimed(named: Phrase, words: Phrase, reporting: Phrase = ()) -> bool:
    """Whether the case is only what a verdict says: "is classed as faulty", "says that it is faulty"."""
    first = max(words.index(word) for word in named)
    breaks = [at + 1 for at in range(first) if has([words[at]], "COMMA", "AND", "BUT", "IF", "PROB", "WHO")]
    lead = [word for word in words[max(breaks, default=0) : first] if word not in named]
    verbs = [
        at for at, word in enumerate(lead) if _is_claiming(word, reporting) and not has(lead[:at][-1:], "A", "the")
    ]
    link = max((at for at, word in enumerate(lead) if word.tag in ("AS", "TO")), default=len(lead))
    if keys(lead[link:]) and has(lead[link:], "is", "was", "has", "are"):
        return False  # "a tree declared to be sick is sick"
    if has(lead[-4:], "AS") or has(lead[-1 - has(named, "LABEL") :], "into") or (verbs and has(lead[-3:], "TO")):
        return any(is_reporting(word) or is_past(word) for word in lead) or not has_verb(lead)
    if has(lead[:1], "the", "a") or has(lead[-4:-3], "the"):  # "the received signal is H"
        modifier = lead[-3:-2]
        if has(lead[-1:], "IS") and any(is_past(word) and _is_claiming(word, reporting) for word in modifier):
            return True
    if not verbs:
        after = words[first + 1 : first + 4]
        is_its_subject = has(words[first + 1 : first + 8], "AS")  # "a dot is received as a dash"
        return (
            not is_its_subject
            and has(after[:1], "IS")
            and any(_is_claiming(word, reporting) and _is_passive(word) for word in after)
        )
    between = lead[verbs[-1] + 1 :]
    if has(between[:1], "THAT") and has(
        [word for word in words[:first] if word.key or word.tag in AUXILIARIES][-1:], "IS", "HAS"
    ):
        return True
    if has(named[:1], "without") and keys(between):
        return False
    if has(between[1:], "THAT") and keys(between[: first_index(between, "THAT")]):
        return False  # "flags a weld that is flawed"
    if has(words[first + 1 : first + 4], "TO") and has(words[first + 2 : first + 5], "be") and not has(between, "THAT"):
        return False  # "declares a fake to be genuine"
    is_subject = has(between[:1], "THAT") and not has(between, *AUXILIARIES) and not has(words[first + 1 :][:1], "IS")
    return not (is_subject or has(between, "Q", "without", "in", "among", "on", "FOR") or has(between[1:], "WITH"))


def _is_passive(verb: Word) -> bool:
    return is_past(verb) or verb.word == "read"


def _is_claiming(word: Word, reporting: Phrase) -> bool:
    return word.tag == "W" and (listed(word, "content.report.claiming") or word.key in keys(reporting))


def _runs(chunk: Phrase, context: Phrase, names: Names) -> list[Mark]:
    """Neighbouring words that name the same thing, as one mark each, with no denial applied yet."""
    cases = {
        word: hit
        for word in chunk
        if word.key and not _counts_another(word, chunk, names) and (hit := _case_of(word, names.cases))
        if any(word.key == own.key for own in names.cases[hit[1]])
        or not (_is_of_the_members(word, chunk, names, hit[2]) or _is_named_in_full(hit[1], names))
    }
    signs = {word: sign for word in chunk if word.key and (sign := _best(word, names.evidence))[0]}
    for word, after in pairwise(chunk):
        if after.tag == "TO" and signs.get(word, (0, False))[1] and denies(word, chunk):
            del signs[word]  # "fails to qualify" says nothing of passing a test
    for at, word in enumerate(chunk):
        if word in cases and word in signs:
            is_joined = any(other in cases and other not in signs for other in chunk[max(at - 1, 0) : at + 2])
            is_closer = cases[word][0] > signs[word][0] or (
                word.word in [own.word for name in names.cases for own in name]
                and word.word not in [own.word for own in names.evidence]
            )
            (signs if is_joined or is_closer else cases).pop(word)
    runs: list[Mark] = []
    for word in chunk:
        if word in cases and not _is_looked_for(word, context):
            _, case, opposed = cases[word]
            mark = Mark(case, not opposed, (word,))
        elif word in signs:
            mark = Mark(None, not signs[word][1], (word,))
        else:
            continue
        gap = chunk[chunk.index(runs[-1].words[-1]) + 1 : chunk.index(word)] if runs else ()
        is_near = len(gap) < 4 and not (has(gap, "HAS", "AUX", "AS", "be") or any(map(is_verb, gap)))
        is_near = is_near and not (runs and has(gap, "IS") and word.key in keys(runs[-1].words))
        if runs and not gap and None not in (mark.case, runs[-1].case) and _is_nested(mark, names):
            mark = replace(mark, case=runs[-1].case)
        if runs and runs[-1].case == mark.case and (mark.case is None or is_near):
            runs[-1] = Mark(mark.case, runs[-1].holds and mark.holds, runs[-1].words + mark.words)
        else:
            runs.append(mark)
    return runs


def _is_of_the_members(word: Word, words: Phrase, names: Names, is_opposed: bool) -> bool:
    """ "Households" does not name the case "house", nor "working days" deny "fails"."""
    members = keys(names.members)
    return word.key in members and (not is_opposed or not members.isdisjoint(keys(words[words.index(word) + 1 :][:1])))


def _is_named_in_full(case: int, names: Names) -> bool:
    """No synonym of a word in "Ace Auto Rental" names that firm."""
    return len(names.cases[case]) > 1 and all(word.text.istitle() for word in names.cases[case])


def _counts_another(word: Word, words: Phrase, names: Names) -> bool:
    """ "The first week" is not plant 1, though "the first plant" is."""
    noun = words[words.index(word) + 1 :][:1]
    if word.tag == "N" and has(words[: words.index(word)][-1:], "the", "these") and any(map(is_plural, noun)):
        return True  # "the three routes"
    if not (ordinal(word.word) and has(noun, "W")) or (is_verb(noun[0]) and (is_plural(noun[0]) or is_past(noun[0]))):
        return False
    is_its_verb = listed(noun[0], "content.light_verbs") and not listed(noun[0], "content.trials")
    return not (akin(noun[0], names.nouns) or listed(noun[0], "classes.lists.kinds") or is_its_verb)


def _is_nested(mark: Mark, names: Names) -> bool:
    """Whether the word also ends another case's name, as "prime" does "near prime"."""
    return any(echoes(word, names.nested) for word in mark.words)


@lru_cache(maxsize=1 << 12)
def _best(word: Word, named: Phrase) -> tuple[float, bool]:
    found = [kinship(word, other) for other in named]
    strength, opposed = max(found, key=lambda pair: pair[0] - 0.25 * pair[1], default=(0, False))
    return strength - 0.25 * opposed if strength else 0, opposed


@lru_cache(maxsize=1 << 12)
def _case_of(word: Word, cases: tuple[Phrase, ...]) -> tuple[float, int, bool] | None:
    """How surely the word names one case and no other, which, and whether as its opposite."""
    found = [(*_best(word, named), case) for case, named in enumerate(cases)]
    found = [one for one in found if one[0] and not (one[1] and len(cases) > 2 and not word.negative)]
    found.sort(reverse=True)
    if not found or (len(found) > 1 and found[0][:2] == found[1][:2]):
        return None
    return found[0][0], found[0][2], found[0][1]


def _is_looked_for(word: Word, words: Phrase) -> bool:
    """ "Tests positive for gout" and "a gout test" do not say that there is gout."""
    at = words.index(word)
    lead = words[:at]
    while (
        lead and len(lead) > at - _MOST_MODIFIERS and lead[-1].heavy and not (is_verb(lead[-1]) or is_plural(lead[-1]))
    ):
        lead = lead[:-1]
    lead = lead if has(lead[-1:], "A") else words[:at]  # "for a rare blood disease"
    opening = [other for other in lead if other.tag not in ("A", "THE") and other.word != "certain"][-2:]
    is_sought = len(opening) == 2 and opening[1].word == "for" and listed(opening[0], "content.looking")
    after = words[at + 1 : at + 2]
    is_compound = any(listed(noun, "content.about") for noun in after) and has(words[:at][-1:], "A", "THE")
    is_compound = is_compound or (
        any(listed(noun, "content.about") and not is_verb(noun) for noun in after) and has(words[:at][-2:], "A")
    )
    is_had = has(words[:at][-2:-1], "WITH", "HAS", "without")
    return is_sought or (is_compound and not is_had)


def _is_evidence(mark: Mark, names: Names) -> bool:
    """Words with an opposite carry the meaning, if the evidence has any."""
    pointed = tuple(word for word in names.core if is_polar(word) and not listed(word, "senses.mild"))
    is_opposed = any(_best(word, names.core)[1] for word in mark.words)
    return is_opposed or any(akin(word, (pointed or names.core) + names.aliases) for word in mark.words)


def names_evidence(words: Phrase, names: Names) -> bool:
    return any(mark.case is None for mark in marks(words, names))
