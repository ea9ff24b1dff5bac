"""Tokens to words: gives each its class, and tells labels, bounds and measurements from numbers that are data."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_polar, is_verb, listed, tags
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import is_past
from symbayes.read.english.tokens import Token, base_forms, stem
from symbayes.read.english.wordlists import table, word_set

_LETTER_LABEL = re.compile(r"[A-Z]|[A-Za-z]_?\{?\d+\}?")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}
_YEAR = re.compile(r"(18|19|20)\d\d")
_LATEST_YEAR = 2099
_LARGEST_LABEL = 12
_CURRENCIES = frozenset("$£€")
_SILENT_MARKS = frozenset("\"'`*•?!$£€_\\{}")


def tagged(sentence: Sequence[Token], vocabulary: frozenset[str]) -> Phrase:
    """The sentence as words. `vocabulary` holds every token of the problem as typed, and every stem."""
    prices = {token.end: token.word for token in sentence if token.word in _CURRENCIES}
    sentence = [replace(t, word=prices[t.start] + t.word) if t.quantity and t.start in prices else t for t in sentence]
    words = [_word(token, vocabulary) for token in sentence if token.word not in _SILENT_MARKS]
    words = _with_denials_joined(words)
    words = [_letter(words, index, vocabulary) or word for index, word in enumerate(words)]
    words = _without_or_better(_with_bounds(_with_ranges(words)))
    for index, word in enumerate(words):
        if word.tag == "N":
            words[index] = _integer(words, index)
        elif (
            word.tag == "Q"
            and any(listed(noun, "content.charges") and not is_plural(noun) for noun in words[index + 1 :][:1])
            and has(words[:index][-1:], "A")
        ):
            words[index] = replace(word, tag="W", key=word.word, light=True, quantity=None)
        elif word.tag == "GROUP" and word.word.isupper() and _unit_length(words, index + 1):
            words[index] = _measure_of_one(word, words[index + 1])
        elif index and _is_used_as_content(words, index):
            words[index] = replace(word, tag="W", key=stem(word.word), light=word.tag == "ASK")
        elif word.word in ("over", "under") and _is_a_side(words, index, vocabulary):
            continue
        elif word.word in ("over", "under") or (word.word == "after" and not index):
            words[index] = replace(word, tag="PREP", key="")
        elif word.word == "sound" and index and _takes_an_adjective(words[index - 1]):
            words[index] = replace(word, word="good", key=stem("good"))  # and no alarm
        elif word.word == "there" and _is_presence(words, index):
            words[index] = replace(word, word="present", tag="W", key=stem("present"), light=True)
        elif word.word == "INDEPENDENT" and index and _is_an_independent(words, index):
            words[index] = replace(word, word="independent", tag="W", key=stem("independent"))
    return tuple(words)


def _word(token: Token, vocabulary: frozenset[str]) -> Word:
    word = Word(token.start, token.end, token.text, token.word, tags().get(token.word, "W"), quantity=token.quantity)
    if token.quantity:
        return replace(word, tag="N" if token.quantity.kind == "count" else "Q")
    if word.tag != "W":
        return word
    if position := ordinal(token.word):
        return replace(word, tag="LABEL", key=f"#{position}")
    if not token.word[0].isalnum():
        return replace(word, tag="MARK")
    base = _undenied(token.word, vocabulary)
    is_a_noun = base in base_forms() and f"{base}s" in vocabulary  # "rose", in a text about roses
    word = replace(word, word=base, key=stem(f"{base}s" if is_a_noun else base), negative=base != token.word)
    is_light = listed(word, "content.light_verbs") or listed(word, "content.light_words")
    return replace(word, light=is_light and not word.negative)


def _undenied(word: str, vocabulary: frozenset[str]) -> str:
    """The word without a prefix such as un- or non-, or the ending -less."""
    if word.startswith(tuple(word_set("senses", "exceptions"))):
        return word
    if word.endswith("less") and len(word) > 7 and stem(word[:-4]) in vocabulary:
        return word[:-4]
    for prefix in word_set("senses", "denying_prefixes") | word_set("senses", "doubtful_prefixes"):
        base = word.removeprefix(prefix)
        certain = prefix in word_set("senses", "denying_prefixes")
        if base != word and len(base) > (2 if certain else 4) and (certain or stem(base) in vocabulary):
            return base
    return word


def _takes_an_adjective(word: Word) -> bool:
    return word.tag in ("IS", "AS") or listed(word, "content.report.claiming")


def _is_an_independent(words: list[Word], index: int) -> bool:
    """A voter, and no relation between events."""
    is_a_noun = has(words[index - 1 : index], "an") and not has(words[index + 1 :][:1], "W", "LABEL")
    return words[index].text == "Independent" or is_a_noun


def _is_presence(words: list[Word], index: int) -> bool:
    """As in "that a whale is there", in a clause that has a subject already."""
    is_last = has(words[index + 1 :][:1] or words[index:], "COMMA", "there", "MARK")
    return is_last and has(words[:index][-1:], "IS") and has(words[:index][-2:-1], "W")


def _is_a_side(words: list[Word], index: int, vocabulary: frozenset[str]) -> bool:
    """As in "is over the limit", in a text that also has "under"."""
    is_said = has(words[:index][-1:], "IS", "AS", "not") and has(words[index + 1 :][:1], "the", "it")
    return is_said and {"over", "under"} <= vocabulary


def _is_used_as_content(words: list[Word], index: int) -> bool:
    """As in "if we find a shell", "a can" and "lodgers share a room"."""
    word, before = words[index], words[index - 1]
    if word.word in ("rate", "rates") and before.tag == "W" and _is_a_thing(before, words[index + 1 :]):
        return True
    if word.tag == "RATE" and word.word.isalpha() and before.tag in ("W", "NOT", "WHO", "PRONOUN", "TO", "AUX"):
        return has(words[index + 1 : index + 2], "a", "an", "the", "their", *("Q",) * (word.word == "rates"))
    is_verb_of_asking = word.tag == "ASK" and word.word != "what" and has([before], "we", "you", "i", "they")
    return is_verb_of_asking or (word.word in ("can", "will") and has([before], "a", "the", "each", "every", "per"))


def _is_a_thing(modifier: Word, after: list[Word]) -> bool:
    """An interest rate is no probability."""
    return listed(modifier, "content.priced") or (
        bool(after) and listed(after[0], "classes.lists.changes") and not has(after[1:3], "TO", "Q", "by")
    )


def _with_denials_joined(words: list[Word]) -> list[Word]:
    """ "Non smoker", "not unpaid", "stops smoking" and "defect free" as one word each."""
    joined: list[Word] = []
    for word in words:
        if joined and joined[-1].word == "non" and word.key:
            prefix = joined.pop()
            word = replace(word, start=prefix.start, text=f"non-{word.text}", negative=not word.negative, light=False)
        elif joined and joined[-1].word == "not" and word.negative and word.tag == "W":
            denial = joined.pop()
            word = replace(word, start=denial.start, text=word.word, negative=False)
        elif (
            joined and word.word.endswith("ing") and word.tag == "W" and joined[-1].word in ("stop", "stops", "stopped")
        ):
            stop = joined.pop()
            word = replace(
                word, start=stop.start, text=f"{stop.text} {word.text}", negative=not word.negative, light=False
            )
        elif joined and word.word == "free" and (noun := joined[-1]).heavy and _may_be_lacking(noun, word):
            word = replace(joined.pop(), end=word.end, text=f"{noun.text}-free", negative=not noun.negative)
        joined.append(word)
    return joined


def _may_be_lacking(noun: Word, free: Word) -> bool:
    """As in "frost-free", but not in 'the phrase "free gift"'."""
    return is_polar(noun) or (noun.end + 1 == free.start and not is_verb(noun))


def _letter(words: list[Word], index: int, vocabulary: frozenset[str]) -> Word | None:
    """The word as a label, if it is one such as B, A1 or III."""
    word = words[index]
    before = words[index - 1] if index else None
    after = words[index + 1] if index + 1 < len(words) else None
    if word.text in _ROMAN and (word.text != "I" or ("II" in vocabulary and before and before.tag != "IF")):
        return replace(word, tag="LABEL", key=f"#{_ROMAN[word.text]}", light=False)
    is_defined = bool(after and after.word == "=")
    if not _LETTER_LABEL.fullmatch(word.text) or (word.text == "I" and not is_defined):
        return None
    is_noun = has(words[index + 1 :][:1], "can", "will") and any(
        has([other], "is", "was", "OF") or is_past(other) for other in words[index + 2 :][:1]
    )
    is_noun = is_noun or bool(after and after.tag == "LABEL" and ordinal(after.word))
    if word.text == "A" and after and (is_noun or after.tag in ("W", "CUE", "Q", "N", "PROB")):
        acts = is_verb(after) and after.word.endswith(("s", "ed")) and "B" in vocabulary
        acts = acts and not has(words[index + 2 :][:1], "is", "was")
        opens = before is None or before.word in (":", ")", "-")
        if not acts and (opens or (before and has([before], "OF", "is") and "B" not in vocabulary)):
            return None
    return replace(word, tag="LABEL", key=re.sub(r"[_{}]", "", word.text).upper(), light=False)


@cache
def _bound_phrases() -> list[tuple[list[str], str]]:
    bounds = table("classes")["bounds"]
    phrases = [(phrase.split(), sign) for sign, spellings in bounds["before"].items() for phrase in spellings]
    phrases += [([word, "than"], sign) for sign, words in bounds["comparatives"].items() for word in words.split()]
    return sorted(phrases, key=lambda phrase: -len(phrase[0]))


def _with_bounds(words: list[Word]) -> list[Word]:
    """Merges "more than 5 lbs" or "45 or older" into one label. A bound on a probability is tagged BOUND."""
    index = 0
    while index < len(words):
        number = words[index]
        if number.quantity:
            first, sign = _sign_before(words, index)
            end = index + 1 + _unit_length(words, index + 1)
            if not sign:
                end, sign = _sign_after(words, end)
            is_share = number.tag == "Q" and number.quantity.value <= 1 and not _unit_length(words, index + 1)
            if sign and is_share and first < index:
                words[first:index] = [replace(_merged(words[first:index]), tag="BOUND", word=sign)]
                index = first + 1
            elif sign and is_share:  # "30% or more"
                words[index:end] = [replace(_merged(words[index + 1 : end]), tag="BOUND", word=sign), number]
                index += 1
            elif sign:
                words[first:end] = [_bound(words[first:end], number, sign)]
                index = first
        index += 1
    return words


def _with_ranges(words: list[Word]) -> list[Word]:
    """Merges the "25 to 59" of "aged 25 to 59" into one label."""
    for at in range(len(words) - 2):
        low, joint, high = words[at : at + 3]
        is_between = has(words[at - 1 : at], "between") and joint.word == "and"
        is_measured = has(words[at - 1 : at], "age", "aged", "ages") or _unit_length(words, at + 3) > 0
        is_joined = (
            is_between or (is_measured and joint.word == "to") or (joint.word == "-" and low.end + 1 == high.start)
        )
        if (
            low.quantity
            and high.quantity
            and low.tag == high.tag == "N"
            and is_joined
            and low.quantity.value < high.quantity.value
        ):
            label = replace(
                _merged(words[at - is_between : at + 3]), key=f"#{low.quantity.value}-{high.quantity.value}"
            )
            return _with_ranges([*words[: at - is_between], label, *words[at + 3 :]])
    return words


def _without_or_better(words: list[Word]) -> list[Word]:
    """ "Good or better" is one grade, not a choice of two."""
    for at in range(1, len(words) - 1):
        if words[at].word == "or" and words[at + 1].word in ("better", "worse", "higher", "lower"):
            return [*words[:at], replace(_merged(words[at : at + 2]), tag="MARK"), *words[at + 2 :]]
    return words


def _sign_before(words: list[Word], index: int) -> tuple[int, str]:
    end = index
    if [word.word for word in words[max(index - 3, 0) : index]] == ["the", "age", "of"]:
        end -= 3
    elif index and words[index - 1].word == "age":
        end -= 1
    for phrase, sign in _bound_phrases():
        is_a_setting = phrase == ["after"] and end == 1  # "After two weeks, it has not healed"
        if [word.word for word in words[max(end - len(phrase), 0) : end]] == phrase and not is_a_setting:
            return end - len(phrase), sign
    return index, ""


def _sign_after(words: list[Word], end: int) -> tuple[int, str]:
    if end + 1 < len(words) and words[end].word in ("or", "and"):
        bounds = table("classes")["bounds"]
        for sign, comparatives in bounds["comparatives"].items():
            is_a_place = words[end - 1].tag == "Q" and has(words[end + 2 :][:1], "W", "the", "a")  # "and over the pass"
            if words[end + 1].word in comparatives.split() or (
                words[end + 1].word in bounds["before"][sign] and not is_a_place
            ):
                return end + 2, f"{sign}="
    return end, ""


def _unit_length(words: list[Word], at: int) -> int:
    """How many words from here name a unit, as "years of age" does."""
    following = [word.word for word in words[at : at + 3]]
    is_a_unit = bool(following) and listed(words[at], "classes.lists.units") and not following[0].endswith("ly")
    if not is_a_unit or words[at].text in ("C", "F"):
        return 0
    if following[1:] == ["of", "age"]:
        return 3
    return 2 if following[1:2] == ["old"] or following[0] == "°" else 1


def _merged(words: Sequence[Word]) -> Word:
    text = " ".join(word.text for word in words)
    return Word(words[0].start, words[-1].end, text, text.lower(), "LABEL")


def _bound(words: Sequence[Word], number: Word, sign: str) -> Word:
    """ "Under 5" is the opposite of "at least 5", and has the same key."""
    assert number.quantity
    negative = sign.startswith("<")
    strict = sign in (">", "<=") or any(listed(word, "classes.lists.continuous") for word in words)
    units = [stem(word.word) for word in words if word.start > number.start and listed(word, "classes.lists.units")]
    unit = {"year": "", "pound": "lb", "lbs": "lb"}.get(units[0], units[0]) if units else ""
    key = f"{'>' if strict else '≥'}{number.quantity.value} {unit}".strip()
    return replace(_merged(words), key=key, negative=negative)


def _measure_of_one(word: Word, unit: Word) -> Word:
    """ "At least one day" is a bound, not a choice among events."""
    key, negative = {"SOME": ("≥1", False), "AT_MOST_ONE": (">1", True), "JUST_ONE": ("#1", False)}.get(
        word.word, ("#3", False)
    )
    return replace(
        word, word=word.text, tag="LABEL", key=key if key[0] == "#" else f"{key} {stem(unit.word)}", negative=negative
    )


def _integer(words: list[Word], index: int) -> Word:
    """A whole number as a pronoun, a year, a label, a measurement, or else a count (N)."""
    word = words[index]
    assert word.quantity
    before = words[index - 1] if index else None
    after = words[index + 1] if index + 1 < len(words) else None
    label = replace(word, tag="LABEL", key=f"#{word.quantity.value}")
    if word.quantity.value <= 1 and _is_a_probability(words, index):
        return replace(word, tag="Q", quantity=replace(word.quantity, kind="decimal"))
    if before and word.quantity.value <= _LARGEST_LABEL and _is_numbered(words, index):
        return label
    is_digit = (
        word.quantity.value <= 1
        and has(words[max(index - 2, 0) : index], "a", "A")
        and not has(words[index + 1 :][:1], "W")
    )
    if is_digit and (word.word != "one" or has(words[index - 1 : index], "a")):
        return label  # "a zero is received as a one"
    is_in_ratio = index > 1 and words[index - 1].word == "to" and words[index - 2].tag == "N"
    if word.word == "one" and not is_in_ratio and not (after and listed(after, "classes.lists.units")):
        is_owned = before and (has([before], "with", "without") or (is_verb(before) and before.word.endswith("ing")))
        is_alone = is_owned and after and is_verb(after)
        return replace(
            word, tag="A" if after and after.tag in ("W", "CUE") and not is_alone else "PRONOUN", quantity=None
        )
    counted = words[index + 1 : index + 2 + has(words[index + 1 : index + 2], "W")]
    counts_things = any(map(is_plural, counted)) and not (before and before.tag == "PREP")
    counts_things |= not has(words[:index][-1:], "in", "since", "during", "by") and any(
        other.tag == "N" and other.quantity is not None and other.quantity.value > _LATEST_YEAR for other in words
    )
    if _YEAR.fullmatch(word.text) and not counts_things and not (before and is_verb(before)):
        return replace(label, tag="W", light=True, quantity=None)
    if word.word[0] in _CURRENCIES:
        return replace(label, unit=word.word[0])
    if after and listed(after, "classes.lists.units") and after.tag == "W":
        return replace(label, unit=after.key)
    return replace(word, key=label.key)


def _is_a_probability(words: list[Word], index: int) -> bool:
    """Whether a 0 or 1 is one, as in "with probability 1"."""
    before, after = words[max(index - 2, 0) : index], words[index + 1 : index + 2]
    ends = not after or has(after, "IF", "FOR", "COMMA", "AND", "BUT", "THAT")
    is_stated = (
        has(before[-1:], "is", "was")
        and not has(after, ":")
        and has(words[:index], "PROB")
        and not has(words[:index], "ASK", "IF")
    )
    return ends and (has(before[-1:], "PROB") or is_stated or [word.tag for word in before] == ["PROB", "OF"])


def _shares_a_percent_sign(after: list[Word]) -> bool:
    """Whether the number opens a list such as "5, 2 and 4 percent"."""
    tags = " ".join(word.word if word.word == "," else word.tag for word in after)
    return re.match(r"(, N )+(, )?AND Q", tags) is not None


def _is_numbered(words: list[Word], index: int) -> bool:
    """Whether the number names something, as in "oven 2" and "lines 1, 2 and 3"."""
    before = words[index - 1]
    after = words[index + 1] if index + 1 < len(words) else None
    if before.word in ("#", "no"):
        return True
    if _shares_a_percent_sign(words[index + 1 :]):
        return False
    if before.tag in ("COMMA", "AND", "OR"):
        earlier = next((word for word in reversed(words[:index]) if word.tag not in ("COMMA", "AND", "OR")), before)
        number = words[index].quantity
        return bool(number and earlier.tag == "LABEL" and earlier.key == f"#{number.value - 1}")
    if not words[index].text.isdigit():
        return before.tag == "W" and before.text.istitle() and words[index].text.istitle()
    successor = str(int(words[index].text) + 1)
    if [word.text for word in words[index + 1 : index + 3]] in (
        [",", successor],
        ["and", successor],
        ["or", successor],
    ):
        return words[index].text == "1" or is_plural(before)
    names_a_kind = before.tag == "W" and not is_plural(before) and not before.word.endswith(("ed", "ing"))
    counts = after is not None and (after.tag == "OF" or (is_plural(after) and not is_verb(after)))
    return names_a_kind and not (is_verb(before) and not listed(before, "classes.lists.kinds") and counts)
