"""Says again, in words that the frames know, what a text says by pointing at another of its phrases."""

from dataclasses import replace
from itertools import dropwhile, pairwise

from symbayes.read.english.lexicon import Phrase, Word, coined, has, keys
from symbayes.read.english.sentences import Sentence
from symbayes.read.english.syntax import AUXILIARIES, first_index, subject_and_predicate, trimmed
from symbayes.read.english.tokens import stem


def reworded(sentences: list[Sentence]) -> list[Sentence]:
    sides: dict[str, str] = {}
    for word, after in (pair for sentence in sentences for pair in pairwise(sentence.words)):
        if word.word in ("on", "off") and after.key:
            sides.setdefault(after.key, word.word)
    pairs = [pair for sentence in sentences for pair in pairwise(sentence.words) if pair[0].tag == pair[1].tag == "W"]
    compounds = {stem(first.word + second.word): (first, second) for first, second in pairs}
    sentences = _without_saying(sentences)
    result = []
    for sentence in sentences:
        words = tuple(part for word in sentence.words for part in _apart(word, compounds))
        for reword in _REWORDINGS:
            words = reword(words)
        result.append(replace(sentence, words=_with_one_side(words, sides)))
    return result


def _without_saying(sentences: list[Sentence]) -> list[Sentence]:
    """Where every number is of those who "said they" do something, and the question is not, saying is doing."""
    words = [word for sentence in sentences for word in sentence.words]
    sayings = [pair for pair in pairwise(words) if has(pair[:1], "say", "said") and pair[1].word == "they"]
    numbered = [word for sentence in sentences if has(sentence.words, "Q") for word in sentence.words]
    if len(sayings) < 2 or sum(word.tag == "Q" for word in words) != len(sayings) or sayings[-1][0] not in numbered:
        return sentences
    idle = {word for pair in sayings for word in pair}
    return [replace(one, words=tuple(word for word in one.words if word not in idle)) for one in sentences]


def _apart(word: Word, compounds: dict[str, tuple[Word, Word]]) -> Phrase:
    """ "Seatbelt" as two words, where the text also writes it so."""
    if word.tag != "W" or word.negative or word.key not in compounds:
        return (word,)
    first, second = compounds[word.key]
    cut = word.start + len(first.word)
    return replace(first, start=word.start, end=cut - 1), replace(second, start=cut, end=word.end)


def analogous(model: Phrase, item: Phrase) -> Phrase:
    """The model with the item in the place of its own name or number; nothing if it has not just one."""
    named = tuple(word for word in item if word.key)
    like = [at for at, word in enumerate(model) if named and _is_like(word, named[0]) and (at or word.tag == "LABEL")]
    if not like or like != list(range(like[0], like[-1] + 1)):
        return ()
    own = tuple(word for word in named if _is_like(word, named[0]) or word.key not in keys(model))
    start = item[0].start
    before = tuple(replace(word, start=start, end=start) for word in model[: like[0]])
    after = tuple(replace(word, start=own[-1].end, end=own[-1].end) for word in model[like[-1] + 1 :])
    return before + own + after


def _is_like(word: Word, other: Word) -> bool:
    if "LABEL" in (word.tag, other.tag):
        return word.tag == other.tag
    return word.tag == "W" and word.text[0].isupper() and other.text[0].isupper()


def _with_analogue(words: Phrase) -> Phrase:
    """ "The chance that the first light is red is 0.4, and the chance for the second is 0.5"."""
    words = tuple(
        word for word, after in pairwise((*words, words[-1])) if (word.word, after.tag) != ("analogous", "PROB")
    )
    chances = [at for at, word in enumerate(words) if word.tag == "PROB"]
    number = first_index(words, "Q")
    if len(chances) < 2 or not number or not chances[0] < number < chances[1] or words[number - 1].tag != "IS":
        return words
    start = chances[1] + 2
    end = start + (first_index(words[start:], "IS") or 0)
    is_item = (
        has(words[start - 1 : start], "FOR")
        and has(words[end + 1 :][:1], "Q")
        and len(keys(words[start:end])) < 3
        and not has(words[start:end], "AND")
    )
    model = words[chances[0] + 1 : number - 1]
    said = analogous(model, words[start:end]) if is_item and has(model[:1], "THAT") and not has(model, "IF") else ()
    return (*words[: start - 1], *said, *words[end:]) if said else words


def _with_second_chance(words: Phrase) -> Phrase:
    """ "The probability of A is 0.5 and of B is 0.3"."""
    for at in range(2, len(words) - 3):
        is_bare = [word.tag for word in words[at - 1 : at + 2]] == ["Q", "AND", "OF"]
        if is_bare and has(words[:at], "PROB") and has(words[-2:-1], "IS") and not has(words[at:], "PROB", "COMMA"):
            return (*words[: at + 1], coined("probability", words[at + 1], "PROB"), *words[at + 1 :])
    return words


def _with_joint_occurrence(words: Phrase) -> Phrase:
    """ "The simultaneous occurrence of A and B" is both of them, and "of at least one" is at least one."""
    at = first_index(words, "occurrence")
    if at and [word.word for word in words[at - 2 : at]] in (["their", "simultaneous"], ["their", "joint"]):
        return (*words[: at - 2], coined("both", words[at], "GROUP"), *words[at + 1 :])
    if at is None or not has(words[at + 1 : at + 2], "OF") or not has(words[:at][-3:], "PROB"):
        return words
    start = at - has(words[at - 1 : at], "simultaneous", "joint")
    rest = words[at + 2 :]
    return words[:start] + (rest[1:] if has(rest[:1], "two") else rest)


def _with_pairs_apart(words: Phrase) -> Phrase:
    """In "8% take tea and cake, 5% tea and jam" the comma parts two clauses, and the "and" does not."""
    numbers = [at for at, word in enumerate(words) if word.tag in ("Q", "N")]
    parted = list(words)
    for left, right in pairwise(numbers if len(numbers) > 2 else []):
        between = words[left + 1 : right]
        joint = first_index(between, "AND")
        is_pair = joint and keys(between[:joint]) and not has(between[:-1], "COMMA") and has(between[-1:], ",")
        if joint and is_pair and all(has([word], "W", "LABEL", "A", "THE") for word in between[joint + 1 : -1]):
            parted[right - 1] = replace(words[right - 1], word=";")
    return tuple(parted)


def _with_implies(words: Phrase) -> Phrase:
    """ "A occurs only if B does" is "A implies B"."""
    at = first_index(words, "only")
    is_bare = all(has([word], "occurs", "occur", "happens", "event") for word in words if word.tag == "W")
    if not at or not is_bare or not has(words[at + 1 :][:1], "IF") or has(words[:at], "IF"):
        return words
    return (*words[:at], coined("implies", words[at]), *words[at + 2 :])


def _with_one_side(words: Phrase, sides: dict[str, str]) -> Phrase:
    """Where some live on campus, those who live off campus do not. `sides` has the word first used with each noun."""
    for at, (word, after) in enumerate(pairwise(words)):
        if at and word.word in ("on", "off") and sides.get(after.key, word.word) != word.word:
            verb = at - (words[at - 1].tag == "W")
            side = coined("on", word, "PREP") if word.word == "off" else replace(coined("off", word), light=True)
            denied = (coined("not", words[verb], "NOT"), *words[verb:at], side)
            return words[:verb] + denied + _with_one_side(words[at + 1 :], sides)
    return words


def _with_just_one(words: Phrase) -> Phrase:
    """ "One of them but not the other" and "one or the other, but not both" are exactly one."""
    for at, word in enumerate(words):
        rest = [other for other in words[at + 1 :] if other.tag != "COMMA"]
        but = first_index(rest[:7], "BUT")
        if word.word != "one" or but is None or not has(rest[but + 1 :][:1], "NOT"):
            continue
        is_either = [other.word for other in rest[:3]] == ["or", "the", "other"] and has(rest[but + 2 :][:1], "both")
        last = but + 2 if is_either else but + 3
        if is_either or [other.word for other in rest[but + 2 : last + 1]] == ["the", "other"]:
            just_one = replace(word, word="JUST_ONE", tag="GROUP", text="exactly one")
            return (*words[:at], just_one, *rest[3 * is_either : but], *words[words.index(rest[last]) + 1 :])
    return words


def _with_predicate_again(words: Phrase) -> Phrase:
    """ "... that the husband votes, given that the wife does not" leaves out the second "vote"."""
    chance, given = first_index(words, "PROB"), max((at for at, w in enumerate(words) if w.tag == "IF"), default=0)
    if chance is None or given < chance or not has(words[chance + 1 :][:1], "THAT"):
        return words
    end = given + (first_index(words[given:], "COMMA") or len(words) - given)
    clause = tuple(word for word in words[given + 1 : end] if word.tag != "NOT")
    _, predicate = subject_and_predicate(trimmed(words[chance + 2 : given]))
    is_bare = has(clause[-1:], *AUXILIARIES) and has(clause[-2:-1], "W", "LABEL") and not has(clause[:-1], *AUXILIARIES)
    if not is_bare or has(predicate, "AND", "OR", "GROUP") or has(clause[-1:], "IS") != has(predicate[:1], "IS"):
        return words
    said = dropwhile(lambda word: word.tag in (*AUXILIARIES, "NOT"), predicate)
    place = words[end - 1].end
    return (*words[:end], *(replace(word, start=place, end=place) for word in said), *words[end:])


def _with_term_apart(words: Phrase) -> Phrase:
    """ "6% are idle in that they have no job" says more simply: 6% are idle, that is, they have no job."""
    for at in range(1, len(words) - 2):
        if [word.word for word in words[at : at + 3]] == ["in", "that", "they"]:
            return (*words[:at], coined("RESTATED", words[at], "CUE"), *words[at + 2 :])
    return words


_REWORDINGS = (
    _with_implies,
    _with_joint_occurrence,
    _with_second_chance,
    _with_analogue,
    _with_pairs_apart,
    _with_just_one,
    _with_predicate_again,
    _with_term_apart,
)
