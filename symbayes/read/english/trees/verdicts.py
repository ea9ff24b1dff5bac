"""Rates of a test, a witness or a signal: the evidence is that the verdict names the case that is looked for."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.judgements import correctness, is_manner, jargon
from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_polar, is_verb, keys, listed, listed_words
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.syntax import ends_in_ing
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure, UnfitError
from symbayes.read.english.trees.marks import Names, echoes, marks, names_evidence
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.spans import conditions
from symbayes.read.english.verdicts import opposes_status


def are_verdicts(rates: list[Rate], names: Names, branching: Branching, is_asked: bool) -> bool:
    """Whether some rate is put in the language of tests, or reports a case. `is_asked` if a question is."""

    def claims(words: Phrase) -> bool:
        return any(branching.is_claim(mark.words, words) for mark in marks(words, names))

    is_signed = any(has(rate.said, "positive", "negative") for rate in rates)
    are_right = not is_asked and all(correctness(rate.said) is not None or not keys(rate.said) for rate in rates)
    are_right = are_right and any(has(rate.said, "IS") and has(rate.said, "correct", "right") for rate in rates)
    is_told = (
        (is_signed and is_asked)
        or are_right
        or _is_missed_and_raised(rates)
        or any(jargon(rate.said) or _is_judged(rate) or claims(rate.figure.words) for rate in rates)
    )
    return is_told and len(names.cases) == 2


def _is_missed_and_raised(rates: list[Rate]) -> bool:
    """ "Misses 10% of the bad ones and wrongly rejects 2% of the rest" has two verbs for one verdict."""
    if len(rates) != 2 or keys(filter(is_verb, rates[0].said)) & keys(filter(is_verb, rates[1].said)):
        return False
    is_looked_for = any(has([word], "misses") or listed(word, "content.finding") for word in rates[0].said)
    is_raised = any(listed(word, "content.report.positive") for word in rates[1].said)
    return is_looked_for and (is_raised or bool(_false_alarm(rates[1])))


def _false_alarm(rate: Rate) -> Phrase:
    """The verb of "wrongly accuses"."""
    verbs = (verb for manner, verb in pairwise(rate.said) if is_manner(manner) and correctness((manner,)) is False)
    return tuple(verb for verb in verbs if verb.heavy and not is_reporting(verb))


def has_one_deed(rates: list[Rate]) -> bool:
    """Whether the rates can do without a verdict: "flags 9 in 10 bad welds and wrongly flags 1 in 20 good ones"."""
    verbs = [keys(word for word in rate.said if is_reporting(word) or is_verb(word)) for rate in rates]
    is_termed = any(jargon(rate.said) or has(rate.said, "AS", "TO", "THAT") for rate in rates)
    sorts_all = any(correctness(rate.said) and rate.case != rates[0].case for rate in rates)
    return bool(set.intersection(*verbs)) and not (is_termed or sorts_all) and None not in (r.case for r in rates)


def _is_judged(rate: Rate) -> bool:
    """ "Is correct" is about a verdict; "wrongly rejects" is about rejecting."""
    said = rate.said
    verbs = [word for before, word in pairwise((said[0], *said)) if word.heavy and not has([before], "FOR", "THE", "A")]
    acts = any(is_verb(word) and not is_reporting(word) and correctness((word,)) is None for word in verbs)
    doings = [verb for link, verb in pairwise(said) if has([link], "at", "in") and ends_in_ing(verb)]
    acts = acts or any(not (is_reporting(verb) or listed(verb, "content.finding")) for verb in doings)  # "at blocking"
    is_of_a_test = any(is_reporting(word) or listed(word, "content.report.accurate") for word in said)
    return (
        correctness(said) is not None
        and not acts
        and (is_of_a_test or has(rate.figure.piece.words, "test", "TRUTHFUL"))
    )


def with_verdicts(rates: list[Rate], names: Names) -> Names:
    """The names, with the case that is looked for and the words for finding it."""
    place, said = rates[0].figure.amount, sum((rate.said for rate in rates), ())
    statuses = [(case, opposes_status(word)) for case, name in enumerate(names.cases) for word in name]
    sought = next((case ^ opposed for case, opposed in statuses if opposed is not None), None)
    is_oriented = sought is not None or not (names.cases[1] or any(map(is_polar, names.cases[0])))
    core = tuple(coined(word, place) for word in sorted(listed_words("content.sounding")) if is_oriented)
    if sought is not None and keys(said).isdisjoint({"pass", "fail"}):
        core += (replace(coined("pass", place), negative=True),)  # what passes is not flagged
    if core and _is_missed_and_raised(rates) and rates[1].case not in (None, sought or 0):
        core += _false_alarm(rates[1])
    reporting = tuple(
        word
        for at, word in enumerate(said)
        if word.key and has(said[at + 1 : at + (5 if is_reporting(word) else 2)], "AS")
    )
    if reporting and not core:
        reporting += tuple(coined(word, place) for word in sorted(listed_words("content.report.taking_in")))
    return replace(names, core=core, sought=sought or 0, reporting=reporting)


def as_verdicts(rates: list[Rate], names: Names) -> list[Rate]:
    """The rates with their cases and signs. One that says how often any verdict is right becomes two."""
    found: list[Rate] = []
    for rate in rates:
        own = _judged(rate, names)
        if rate.is_firm:
            found += own or [_as_the_last(rate, found[-1] if found else None, names)]
        elif all(one.case not in (None, *(other.case for other in found)) for one in own):
            found += own
    if len(found) == 1 and found[0].case is not None and has(found[0].figure.piece.words, "CONVERSELY"):
        found.append(replace(found[0], case=1 - found[0].case, holds=not found[0].holds))
    return found


def _as_the_last(rate: Rate, last: Rate | None, names: Names) -> Rate:
    """A rate that leaves its verdict out repeats the last one's words, not their value."""
    verdict = [word for verb, word in pairwise(rate.said) if is_reporting(verb) and word.heavy and word.tag == "W"]
    is_its_own = last is not None and not all(echoes(word, last.said) for word in verdict)
    if last is None or rate.case is None or has(rate.said, "NOT") or is_its_own:
        raise UnfitError(rate.figure.words, "it is not clear what {} is the probability of")
    follows_its_case = correctness(last.said) is not None and not names_evidence(last.said, names)
    return replace(rate, holds=last.holds != (follows_its_case and last.case != rate.case))


def _judged(rate: Rate, names: Names) -> list[Rate]:
    assert names.sought is not None
    sought, said = names.sought, rate.said
    if signs := jargon(said):
        return [_from_jargon(rate, signs, names)]
    found = [mark for mark in marks(rate.figure.words, names) if mark.case is None and mark.words[-1] in said]
    claims = {mark.holds for mark in [mark for mark in found if mark.is_claim] or found}
    among = (mark for span in rate.spans for mark in marks(span, names) if mark.case is None)
    if len(claims) > 1 or any(mark.words[-1] not in rate.named for mark in among):
        raise UnfitError(rate.figure.words, "it is not clear which verdict {} is about")
    right = correctness(said)
    finds = right is None and any(listed(word, "content.finding") for word in said)
    if claims:
        claim = claims.pop()
        if rate.case is None and right is not None:
            return [replace(rate, case=sought ^ (claim != right), holds=claim)]
        is_of_the_sought = rate.case is None and finds and not has(rate.figure.words, "all", "overall")
        return [replace(rate, case=sought if is_of_the_sought else rate.case, holds=claim)]
    if finds and rate.case is not None:
        right = not has(said, "NOT", "fail", "fails")
    cases = () if right is None else (0, 1) if rate.case is None else (rate.case,)
    return [replace(rate, case=case, holds=right == (case == sought)) for case in cases]


def _from_jargon(rate: Rate, signs: str, names: Names) -> Rate:
    assert names.sought is not None
    truth = names.sought ^ (signs[1] == "-")
    counts_results = has(rate.figure.after, "IS") and has(rate.condition, "positive", "negative")
    if rate.case not in (None, truth) or not names.core or counts_results:
        raise UnfitError(rate.figure.words, "{} does not fit the term that it stands with")
    return replace(rate, case=truth, holds=signs[0] == "+")


def verbs_of_verdict(figures: Sequence[Figure], names: Names) -> Phrase:
    """A rate that names one case as its condition, and then a case after a verb, gives a verdict: "reads open"."""
    verbs: list[Word] = []
    for words in (figure.words for figure in figures):
        found = [word for mark in marks(words, names) for word in mark.words if word.key]
        among = sum(conditions(words, found), ())
        for word in (word for word in found if word not in among):
            lead = [other for other in words[: words.index(word)] if other.tag in ("W", "IF", "COMMA", "Q")][-3:]
            verb = [other for other in lead if _may_give_a_verdict(other) and other not in among and other not in found]
            verb = [other for other in verb if other.key not in keys(names.nouns)]  # the "grade" of "grade A"
            is_second = any(other in among or other.start < verb[-1].start for other in found) if verb else False
            verbs += verb[-1:] * is_second
    return tuple(verbs)


def _may_give_a_verdict(word: Word) -> bool:
    return word.tag == "W" and (is_reporting(word) or listed(word, "content.report.seeming"))


def one_verdict(rates: list[Rate], names: Names, branching: Branching) -> Names | None:
    """Of three or more cases, every rate may be of one and the same being reported."""
    claims = {
        (mark.case, mark.holds)
        for rate in rates
        for mark in marks(rate.said, names)
        if branching.is_claim(mark.words, rate.figure.words)
    }
    if len(names.cases) < 3 or len(claims) != 1 or not (claim := claims.pop())[1]:
        return None
    if any(has(rate.said, "NOT") or correctness(rate.said) not in (None, rate.case == claim[0]) for rate in rates):
        raise UnfitError(rates[0].figure.words, "it is not clear which verdict {} is about")
    return replace(names, sought=claim[0], reporting=branching.reporting)
