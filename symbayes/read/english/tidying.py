"""A clause without what only introduces it, and with the commas and small words that it leaves out."""

from symbayes.read.english.amounts import SOFT
from symbayes.read.english.lexicon import Phrase, coined, has, keys, listed
from symbayes.read.english.syntax import (
    PREPOSITIONS,
    first_index,
    has_verb,
    is_past,
    subject_and_predicate,
    trimmed,
    verb_positions,
)

_SUBJECTS = ("he", "she", "they", "we", "you", "i", "there", "it")


def tidied(segment: Phrase) -> Phrase:
    """The clause without what only introduces it, and with a comma after any opening condition."""
    words = trimmed(_without_asides(_unbracketed(segment)))
    words = _without_apposition(words)
    is_absolute = has(words[:1], "WITH") and has(words[: first_index(words, "Q")][-1:], "being")
    words = words[1:] if is_absolute else words  # "with the probability for buns being 0.4"
    words = words[1:] if _describes_a_group(words) else _as_main_clause(words)
    who = first_index(words[: first_index(words, "Q")], "who", "which")
    if (
        who
        and words[who - 1].word == ","
        and not has_verb(words[: who - 1])
        and not has(words[:1], "IF", *PREPOSITIONS)
    ):
        words = words[: who - 1] + words[who + 1 :]  # "Ann, who bakes 20% of the pies, ..."
    while words[0].tag == "OR" or (words[0].tag == "THAT" and words[1].tag != "IS"):
        words = trimmed(words[1:])
    words = _without_first_predicate(_unattributed(_with_rate_for_it(words)))
    if words[0].tag == "IF" and has(words[1:3], "Q", "PROB", "RATE") and not has(words[1:2], "W", "PRONOUN"):
        words = words[1:]
    amount = next(word for word in words if word.tag == "Q")
    if amount.word in SOFT["adverbs"]:
        words = (*(word for word in words if word is not amount), amount, coined("TIME", amount, "TIME"))
    words = with_front_comma(_with_has(_with_is(words)))
    is_premise = (
        has(words[:1], "IF")
        and words[0].text.lower() != "when"
        and not has(words, "COMMA", "PRONOUN")
        and has(words, "WITH")
    )
    return words[1:] if is_premise else words  # "assuming that a guess is right with probability 1/4"


def _describes_a_group(words: Phrase) -> bool:
    """As "among the flats, which are 25% of the homes" does."""
    comma = first_index(words[: first_index(words, "Q")], ",")
    return has(words[:1], "FOR", "OF") and bool(comma) and has(words[(comma or 0) + 1 :][:1], "who", "which")


def _with_has(words: Phrase) -> Phrase:
    """ "... and an old oven a probability of 0.1" has left out "has"."""
    at = first_index(words, "PROB") or 0
    at -= has(words[at - 1 : at], "Q")
    is_gapped = at > 1 and words[at - 1].tag == "A" and words[at - 2].key and not has_verb(words[: at - 1])
    is_subject = is_gapped and not has(words[:at], "IF", "COMMA", "there") and not has(words[:1], *PREPOSITIONS)
    return (*words[: at - 1], coined("has", words[at], "HAS"), *words[at - 1 :]) if is_subject else words


def _as_main_clause(words: Phrase) -> Phrase:
    """ "Of the 40% of readers who subscribe" says that 40% of readers subscribe."""
    who = first_index(words, "who", "that", "which")
    is_relative = [word.tag for word in words[:3]] == ["OF", "THE", "Q"] and (who == 3 or has(words[3:4], "OF"))
    return words[2:who] + words[who + 1 :] if is_relative and who else words


def _without_apposition(words: Phrase) -> Phrase:
    """ "Mill B, in Leeds, grinds 40%" without the place."""
    commas = [at for at in range(first_index(words, "Q", "PROB", "RATE") or 0) if words[at].word == ","]
    if len(commas) != 2 or has(words[:1], "IF", "OF", *PREPOSITIONS) or has_verb(words[: commas[0]]):
        return words
    inside, after = words[commas[0] + 1 : commas[1]], words[commas[1] + 1 :]
    is_named = words[commas[0] - 1].tag == "LABEL" and has(inside[:1], "PREP") and not has(inside, "NOT", "LABEL")
    return words[: commas[0]] + after if is_named and has_verb(after[:1]) else words


def _with_rate_for_it(words: Phrase) -> Phrase:
    """ "For buns it is 2%" is "for buns the rate is 2%"."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q") - 2
    if at < 0 or not has([words[at]], "it", "this", "that") or words[at + 1].tag != "IS":
        return words
    if has(words[:at], "PROB", "RATE"):
        return words  # "the chance that she solves it is 0.4"
    if not has(words[at + 3 : at + 4] or words[at + 2 :], "Q", "FOR", "PREP", "IF", "AS", "otherwise", "THAT"):
        return words
    return (*words[:at], coined("the", words[at], "THE"), coined("rate", words[at], "RATE"), *words[at + 1 :])


def _unbracketed(words: Phrase) -> Phrase:
    """ "... into young drivers (20%)" says that 20% are young drivers."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q")
    if at < 2 or words[at - 1].word != "(" or has(words[:at], "PROB", "RATE", "IF"):
        return words
    start = max(
        (index + 1 for index in range(at - 1) if has([words[index]], "into", "AS", "AND", "OR", "BUT", "COMMA")),
        default=0,
    )
    subject, predicate = subject_and_predicate(words[start : at - 1])
    is_rarity = has_verb(subject + predicate) and has(predicate[:1], "IS")
    named = (
        subject
        if is_rarity and subject
        else predicate[1:]
        if has_verb(subject + predicate) and subject
        else subject + predicate
    )
    end = next((index for index in range(at, len(words)) if words[index].word == ")"), len(words))
    return (*words[at:end], coined("are", words[at], "IS"), *named) if keys(named) else words


def _without_asides(words: Phrase) -> Phrase:
    """Without a closing ", which ..." or a remark in brackets. A short one is another name, and stays."""
    at = next(index for index, word in enumerate(words) if word.tag == "Q")
    for start, word in enumerate(words):
        end = next((end for end in range(start, len(words)) if words[end].word == ")"), len(words))
        if word.word == "(" and not start <= at <= end:
            inside = words[start + 1 : end]
            is_name = len(inside) <= 2 and not has(inside, "NOT", "OR", "N")
            return _without_asides(words[:start] + (inside if is_name else ()) + words[end + 1 :])
        if word.word == "," and start > at + 2 and has(words[start + 1 : start + 2], "which"):
            return words[:start]
    return words


def _unattributed(words: Phrase) -> Phrase:
    """ "A survey found that 30% ..." without the survey."""
    anchor = first_index(words, "Q", "PROB", "RATE") or 0
    if has(words[:1], "according") and (comma := first_index(words[:anchor], ",")):
        return _unattributed(words[comma + 1 :])
    for at in range(anchor - 1, 0, -1):
        says = listed(words[at - 1], "classes.lists.attributing") and words[at].tag == "THAT"
        is_habit = has(words[anchor:], "TIME", "WITH") and not is_past(words[at - 1])  # "says that ... 90% of the time"
        is_habit = is_habit and not (has(words[at - 1 : at], "claims") and has(words[at + 1 : at + 2], "he", "she"))
        if says and not has(words[:at], "IF", "WHO") and not is_habit:
            return trimmed(words[at + 1 :])
        if says and words[at + 1].tag in ("IF", "Q", "OF", "FOR", "COMMA"):
            return trimmed(words[at + 1 :])
        if says and at + 2 >= anchor and words[anchor].tag != "Q":
            return words[at + 1 :]
    return words


def _without_first_predicate(words: Phrase) -> Phrase:
    """ "Oven B is older, and bakes 20% of the pies" says of oven B only the last."""
    anchor = first_index(words, "Q", "PROB", "RATE") or 0
    for at in range(anchor - 1, 1, -1):
        if words[at].tag in ("AND", "BUT") and has_verb(words[at + 1 : at + 2]) and at + 1 < anchor:
            if words[at - 1].tag != "COMMA" and has(words, "PROB", "TIME") and words[at + 1].tag not in ("HAS", "IS"):
                break
            is_fronted = has(words[:1], "IF", "OF", *PREPOSITIONS)
            start = (first_index(words[: at - 1], "COMMA") or -1) + 1 if is_fronted else 0
            subject, predicate = subject_and_predicate(words[start:at])
            if subject and predicate and subject[0].tag != "IF":
                return words[:start] + subject + words[at + 1 :]
    return words


def with_front_comma(words: Phrase) -> Phrase:
    """Restores the comma of "If it snows he is late ..." and "For men the rate is ..."."""
    anchor = first_index(words, "Q", "PROB", "RATE", "ASK") or 0
    where = first_index(words[:anchor], "where")
    if where and (not has_verb(words[where + 1 : anchor]) or has(words[:where], "A")):
        return (*words[:where], coined(",", words[where], "COMMA"), *with_front_comma(words[where + 1 :]))
    if not anchor or not has(words[:1], "IF", "OF", "ELSE", "without", *PREPOSITIONS) or has(words[:anchor], "COMMA"):
        return words
    if words[0].tag == "ELSE":
        return (words[0], coined(",", words[0], "COMMA"), *words[1:]) if words[0].word == "otherwise" else words
    verbs = verb_positions(words[1:anchor]) if words[0].tag == "IF" else []
    after = min(at for at, _ in verbs) + 2 if verbs else 2
    starts = [at for at in range(after, anchor) if words[at - 1].tag not in ("OF", "AND", "OR", *PREPOSITIONS)]
    openings = [at for at in range(3, anchor) if words[at - 1].tag == "W" and words[at].word in _SUBJECTS[:-1]]
    pronouns = [at for at in sorted({*starts, *openings}) if words[at].word in _SUBJECTS and has_verb(words[at:anchor])]
    determiners = [at for at in starts if words[at].tag in ("THE", "A")]
    if not (words[anchor].tag in ("PROB", "RATE") and not has(words[anchor - 1 : anchor], "WITH")):
        determiners = [at for at in determiners if has_verb(words[at:anchor])]
    bare = words[anchor].tag == "Q" and has(words[:1], "PREP", "FOR") and words[anchor - 1].tag in ("W", "LABEL")
    bare = bare and not has_verb(words[:anchor])
    at = pronouns[0] if pronouns else determiners[-1] if determiners else anchor if bare else 0
    return (*words[:at], coined(",", words[at], "COMMA"), *words[at:]) if at else words


def _with_is(words: Phrase) -> Phrase:
    """Puts back the verb that a slip leaves out of "the probability that it hails, given that it snows, 1/3"."""
    is_cut_short = has(words[:2], "PROB") and has(words[2:3], "THAT") and words[-1].tag == "Q" and words[-2].tag == "W"
    return (*words[:-1], coined("is", words[-1], "IS"), words[-1]) if is_cut_short else words
