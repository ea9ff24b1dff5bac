"""Marks as Q every word that gives a clause its number: counts, odds, factors, "the rest", "all" and "never"."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_plural, is_verb, keys, listed
from symbayes.read.english.syntax import first_index, has_verb, is_past
from symbayes.read.english.tokens import Quantity
from symbayes.read.english.wordlists import table

SOFT = {"determiners": {"all": 1, "every": 1, "no": 0, "none": 0}, "adverbs": {"always": 1, "never": 0}}
"""Words that state a probability only if their clause turns out to be about the problem's events."""

_FACTORS = {"twice": 2, "double": 2, "thrice": 3, "triple": 3}
_LONGEST_LIST = 6
_WEEK = 7
_SMALL_SHARE = Fraction(1, 10)


def is_soft(amount: Word) -> bool:
    return any(amount.word in words for words in SOFT.values())


def kind_of(amount: Word) -> str:
    """One of share, count, factor and rest."""
    if amount.quantity is None:
        return "rest"
    if amount.word == "FACTOR":
        return "factor"
    return "count" if amount.quantity.kind == "count" else "share"


def with_amounts(sentence: Phrase, counting: bool) -> Phrase:
    """Whole numbers are amounts only when `counting`; otherwise they stay words, as in "has 2 children"."""
    words = _with_only(
        _with_vague(_with_rest(_with_factors(_with_odds(_with_shared_percent(_with_days(_with_of(sentence)))))))
    )
    if counting:
        words = [_counted(words, index) if word.tag == "N" else word for index, word in enumerate(words)]
    for index, word in enumerate(words):
        if _is_soft_at(words, index):
            value = (SOFT["determiners"] | SOFT["adverbs"])[word.word]
            words[index] = replace(word, tag="Q", quantity=Quantity(Fraction(value), "decimal", str(value)))
    return tuple(words)


def _with_vague(words: list[Word]) -> list[Word]:
    """A range, "30-40%", and a difference, "5% higher", are marked as bounds that no fact can state."""
    comparatives = " ".join(table("classes")["bounds"]["comparatives"].values()).split()
    marked: list[Word] = []
    for at, word in enumerate(words):
        is_share = word.tag == "Q" and word.word != "FACTOR"
        is_range = (
            len(marked) > 1
            and has(marked[-2:-1], "N", "Q")
            and (has(marked[-1:], "-", "TO") or has(marked[-3:-2], "between"))
        )
        is_difference = has(words[at + 1 : at + 2], "point", "points", *comparatives)
        is_difference |= has(words[at + 1 : at + 2], "the", "that") and has(
            words[at + 2 : at + 3], "RATE", "PROB", "OF"
        )
        if is_share and is_range:
            marked[-2:] = []
        if is_share and (is_range or is_difference):
            marked.append(coined("about", word, "BOUND"))
        marked.append(word)
    return marked


def _with_only(words: list[Word]) -> list[Word]:
    """ "Only members may vote" says that none of the others do."""
    if not has(words[:1], "only") or has(words, "Q", "N") or not any(map(is_plural, words[1:3])):
        return words
    return [coined("none", words[0], "NOT"), coined("of", words[0], "OF"), coined("not", words[0], "NOT"), *words[1:]]


def _with_of(sentence: Phrase) -> list[Word]:
    """ "1 in 50 drivers" is "1 in 50 of drivers", and "3 out of 4 times" is "3 out of 4 of the time"."""
    words: list[Word] = []
    for before, word in zip((None, *sentence), sentence, strict=False):
        if before and before.tag == "Q" and re.search(r" chances? in ", before.word):  # "one chance in ten of a fire"
            words.append(coined("chance", before, "PROB"))
        if before and before.tag == "Q" and re.search(r" (in|of|per) ", before.word) and word.tag == "W":
            if word.word in ("times", "occasions"):
                word = replace(word, word="TIME", tag="TIME", key="")
            elif (
                not is_verb(word)
                or is_plural(word)
                or (is_past(word) and any(map(is_plural, sentence[sentence.index(word) + 1 :][:1])))
            ):
                words.append(coined("of", word, "OF"))
        words.append(word)
    return words


def _with_days(words: list[Word]) -> list[Word]:
    """ "Three nights a week" is 3/7 of the time, and so are the other numbers if they make up the week."""
    ends = [at for at in range(len(words) - 3) if _is_days_a_week(words[at : at + 4])]
    if len(ends) != 1:
        return words
    counts = [word for word in words[ends[0] :] if word.quantity and word.quantity.kind == "count"]
    counts = counts if sum(word.quantity.value for word in counts if word.quantity) == _WEEK else counts[:1]
    shares: list[Word] = []
    for before, word in pairwise([words[0], *words[: ends[0] + 1], *words[ends[0] + 4 :]]):
        if word in counts and word.quantity:
            share = Quantity(word.quantity.value / _WEEK, "fraction", f"{word.quantity.value}/{_WEEK}")
            shares += [replace(word, tag="Q", key="", unit="", quantity=share), coined("TIME", word, "TIME")]
        elif not (before in counts and listed(word, "content.days")):
            shares.append(word)
    return shares


def _is_days_a_week(words: list[Word]) -> bool:
    number, days, article, week = words
    is_few = number.quantity is not None and number.quantity.kind == "count" and number.quantity.value < _WEEK
    return is_few and listed(days, "content.days") and has([article], "a", "each", "per") and week.word == "week"


def _with_shared_percent(words: list[Word]) -> list[Word]:
    """In "50, 30 and 20 percent" all three are percentages."""
    words = _with_named_percentages(words)
    sharing, is_small = _lists_percentages(words), False
    for at in reversed(range(len(words))):
        word, number = words[at], words[at].quantity
        is_bare = number is not None and (
            number.kind == "count" or (number.kind == "decimal" and (number.value > 1 or is_small))
        )
        is_bare = is_bare and (word.text[0].isdigit() or not has(words[:at], "Q"))
        if number and sharing and is_bare and word.tag in ("N", "Q") and not has(words[at + 1 : at + 2], "Q"):
            words[at] = replace(
                word, tag="Q", key="", quantity=Quantity(number.value / 100, "percent", f"{number.written}%")
            )
        elif not has([word], ",", "AND", "respectively"):
            sharing = (
                number is not None
                and number.kind == "percent"
                and (has(words, "respectively") or words[at - 1].tag == "AND")
            )
            is_small = sharing and _ends_small_percentages(words, at)
    return words


def _with_named_percentages(words: list[Word]) -> list[Word]:
    """ "The percentages are 0.6 and 1.5": where one of them can only be a percentage, all are."""
    start = first_index(words, "percentages", "percents") or len(words)
    later = [word for word in words[start:] if word.tag == "Q" and word.quantity]
    numbers = [word.quantity for word in later if word.quantity]
    if any(number.kind != "decimal" for number in numbers) or all(number.value <= 1 for number in numbers):
        return words
    percents = {
        word: replace(word, quantity=Quantity(number.value / 100, "percent", f"{number.written}%"))
        for word, number in zip(later, numbers, strict=True)
    }
    return [percents.get(word, word) for word in words]


def _ends_small_percentages(words: list[Word], at: int) -> bool:
    """In "0.2, 0.5 and 1%" all are percentages, but in "0.2, 0.5 and 30%" only the last is."""
    number = words[at].quantity
    is_a_list = has(words, "respectively") or sum(word.quantity is not None for word in words[max(at - 5, 0) : at]) > 1
    return is_a_list and number is not None and number.value < _SMALL_SHARE


def _lists_percentages(words: list[Word]) -> bool:
    """As in "the percentages are 2, 3 and 6"."""
    return has(words, "percentages", "percents") and not any(word.tag == "Q" and "%" in word.text for word in words)


def _with_odds(words: list[Word]) -> list[Word]:
    """Odds of "3 to 1" are a probability of 3/4, or if they are against, of 1/4."""
    places = [at for at, word in enumerate(words) if word.word == "odds"]
    joints = [at for at in range(places[0], places[-1]) if words[at].tag in ("AND", "BUT")] if places else []
    if joints:  # each of two odds has its own "against"
        return [*_with_odds(words[: joints[-1]]), words[joints[-1]], *_with_odds(words[joints[-1] + 1 :])]
    if not places:
        return words
    for at in range(len(words) - 2):
        first, second = words[at].quantity, words[at + 2].quantity
        if first and second and first.kind == second.kind == "count" and words[at + 1].word in ("to", ":", "-"):
            whole = first.value + second.value
            part = second.value if has(words, "against") else first.value
            share = Quantity(part / (whole or 1), "fraction", f"{part}/{whole}")
            number = replace(words[at], end=words[at + 2].end, tag="Q", key="", quantity=share)
            rest = [*words[:at], number, *words[at + 3 :]]
            rest = [coined("of", word, "OF") if word.word == "against" else word for word in rest]
            return [word for word in rest if word.word not in ("favor", "favour", "in")]
    return words


def _with_factors(words: list[Word]) -> list[Word]:
    marked: list[Word] = []
    for index, word in enumerate(words):
        compares = has(words[index + 1 : index + 2], "AS", "more", "THAT", "the", "those")
        if compares and word.word in _FACTORS:
            factor = Quantity(Fraction(_FACTORS[word.word]), "decimal", str(_FACTORS[word.word]))
            word = replace(word, word="FACTOR", tag="Q", key="", quantity=factor)
        elif compares and word.word == "times" and marked and (number := marked[-1].quantity):
            word = replace(marked.pop(), word="FACTOR", tag="Q", key="", quantity=replace(number, kind="decimal"))
        elif (
            word.tag == "Q"
            and has(words[index + 1 : index + 2], "AS")
            and has(words[index + 2 :][:1], "many", "much", "PROB", "often")
        ):
            word = replace(word, word="FACTOR")
        elif (
            word.quantity
            and word.tag == "Q"
            and has(words[index + 1 :][:1], "more", "less", "fewer")
            and (has(words[index + 2 :][:1], "PROB") or _compares_numbers(words[index + 2 :]))
        ):
            value = 1 + word.quantity.value * (1 if words[index + 1].word == "more" else -1)
            word = replace(word, word="FACTOR", quantity=Quantity(value, "decimal", str(value))) if value > 0 else word
        marked.append(word)
    return marked


def _compares_numbers(words: list[Word]) -> bool:
    """As in "50% more pears than"."""
    return len(words) > 1 and is_plural(words[0]) and words[1].tag == "THAN"


def _with_rest(words: list[Word]) -> list[Word]:
    """ "The rest" is an amount in "the rest are red", but a condition in "2% of the rest are red"."""
    marked: list[Word] = []
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        is_a_noun = word.text.endswith(("others", "rest", "remainder"))  # "of the others 60% pass"
        if word.tag in ("REST", "ELSE") and word.word != "otherwise" and has(words[index + 1 :][:1], "Q"):
            if is_a_noun and has(marked[-1:], "OF", "FOR"):
                marked += [replace(word, tag="ELSE"), coined(",", words[index + 1], "COMMA")]
            continue
        if (
            word.word == "otherwise"
            and has(marked, "Q")
            and not has(words[index:], "Q", "PROB")
            and (keys(words[index:]) or _ends_a_list(marked))
        ):
            word = replace(word, word="REST", tag="Q")  # "he walks 60% of the time, and otherwise drives"
        is_on_other = word.word == "other" and has([one for one in marked[-2:] if one.word != "the"][-1:], "on")
        if is_on_other and is_plural(words[-1]):
            is_last = index + 2 == len(words) and _closes_a_share(marked, words[index + 1 :])
            word = replace(word, word="REST", tag="REST") if is_last else word  # "and cycles on the other days"
        if word.word == "other" and has(marked[-1:], "the") and _takes_the_rest(marked[:-1], words[index + 1 :]):
            word = replace(word, word="REST", tag="Q")
        if word.tag == "REST":
            is_condition = index > 0 and has(words[index - 1 : index], "OF", "FOR", "PREP", "AS", "THAN")
            if is_condition and has(words[index + 1 :][:1], "TIME"):
                is_condition = False
            own = words[index + 1 :][: first_index(words[index + 1 :], "AND", "BUT", "COMMA", "WHO")]
            own = own if has(own, "PROB") else own[: first_index(own, "WITH")]
            is_condition = is_condition and not _closes_a_share(marked, words[index + 1 :])
            is_condition = is_condition or has(own, "Q")  # "the others have an 8% chance"
            word = replace(word, tag="ELSE" if is_condition or (following and following.tag == "N") else "Q")
        closes = marked and marked[-1].word == "REST" and marked[-1].tag == "Q" and word is words[-1]
        marked += [] if closes and listed(word, "classes.lists.units") else [word]
    return marked


def _takes_the_rest(before: list[Word], after: list[Word]) -> bool:
    """As in "Bo answers the other calls", in a clause with no number."""
    is_an_object = bool(before) and is_verb(before[-1]) and not has(before, "Q", "IF", "PROB")
    return is_an_object and any(map(is_plural, after[:1])) and (not after[1:] or has(after[1:2], "AND", "COMMA"))


def _ends_a_list(before: list[Word]) -> bool:
    """As in "... and route C otherwise", where the last item has no number of its own."""
    joint = max((at for at, word in enumerate(before) if word.tag in ("AND", "COMMA")), default=0)
    return bool(keys(before[joint:])) and not has(before[joint:], "Q", "IF", *SOFT["adverbs"])


def _closes_a_share(before: list[Word], after: list[Word]) -> bool:
    """As in "she walks on 60% of days and cycles on the rest", where no other number goes with it."""
    joint = max((at for at, word in enumerate(before) if word.tag in ("AND", "COMMA")), default=0)
    is_alone = not has([*before[joint:], *after], "Q", "PROB", "RATE") and not has(before[-1:], "AS", "THAN")
    return has(before[:joint], "Q") and is_alone and not has(before[joint:], *SOFT["adverbs"], *SOFT["determiners"])


def _counted(words: list[Word], index: int) -> Word:
    """A count as an amount, or as the WHOLE that another amount is a part of."""
    word = words[index]
    assert word.quantity
    start = index
    while start and words[start - 1].tag in ("THE", "ELSE"):
        start -= 1
    if has(words, "RANDOM") and start < index and has(words[start - 1 : start], "from", "among", "of"):
        return word  # "one is picked at random from the 20"
    if start and words[start - 1].tag == "OF":
        later = [other for other in words[index + 1 :] if other.tag in ("N", "Q", "AND")]
        follows_part = start > 1 and words[start - 2].tag in ("N", "Q")
        if follows_part or (later and later[0].tag != "AND" and not _starts_list(words, index)):
            return replace(word, tag="WHOLE", key="")
    return word if _only_sizes_a_list(words, index) else replace(word, tag="Q", key="")


def _starts_list(words: list[Word], index: int) -> bool:
    """As in "a herd of 20 cows, 30 sheep and 5 goats"."""
    return not has_verb([word for word in words[index + 1 :] if word.tag != "N"])


def _only_sizes_a_list(words: list[Word], index: int) -> bool:
    """As in "a bakery has three ovens": a small number with no other to be compared with."""
    number, following = words[index].quantity, words[index + 1 : index + 4]
    if number is None or number.value > _LONGEST_LIST or not following or following[0].tag != "W":
        return False
    others = sum(word.tag == "N" for word in words) - 1
    alone = (not others or (others == number.value and has(words, ":"))) and any(map(is_plural, following))
    return alone or (
        is_plural(following[0]) and (listed(following[0], "classes.lists.kinds") or has(following[1:], ":", "LABEL"))
    )


def _is_soft_at(words: list[Word], index: int) -> bool:
    word = words[index]
    if not is_soft(word) or word.tag == "Q":
        return False
    before = [at for at in range(index) if words[at].tag == "Q"]
    after = [at for at in range(index + 1, len(words)) if words[at].tag == "Q"]
    left = words[before[-1] + 1 : index] if before else words[:index]
    right = words[index + 1 : after[0]] if after else words[index + 1 :]
    joints = ("AND", "BUT", ";", *[","] * (word.word in SOFT["adverbs"] or has(words[index + 1 : index + 2], "OF")))
    if (before and not has(left, *joints)) or (after and not has(right, *joints)):
        return False
    if has(right, "PROB", "RATE", "EQUALLY") and not after:
        return False
    if word.word in SOFT["adverbs"]:
        is_relative = has(left[-2:], "WHO") or (has(left[-1:], "THAT") and has(left[-2:-1], "those", "ones", "W"))
        return bool(left) and not is_relative and not (before and has(left[-1:], "AND", "BUT"))
    opens = not left or has(left[-1:], "AND", "BUT", "COMMA", "THAT")
    if before and not after and word.word == "all" and has(left[-2:-1], "AND", "BUT") and has(left[-1:], "FOR", "PREP"):
        return has(words[before[-1] - 1 :][:1], left[-1].word)  # "for half of the pies, and for all tarts"
    return (opens and (has_verb(right) or bool(after))) or (
        has(right[:1], "OF") and word.word in ("all", "none") and not has(left[-1:], "OF")
    )
