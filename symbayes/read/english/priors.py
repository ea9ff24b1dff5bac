"""Whether the cases cover everything, and their probabilities where the prose only says that they are equal."""

from fractions import Fraction
from itertools import pairwise

from symbayes.model.events import Event, atoms
from symbayes.model.facts import Partition, Relation
from symbayes.model.problem import Assumption
from symbayes.model.terms import Prob
from symbayes.read.english.concepts import Family, find_mentions
from symbayes.read.english.facts import term
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, Word, doubt, has, heavy, keys, span_of
from symbayes.read.english.syntax import split_at


def settle_priors(grounding: Grounding, phrases: list[Phrase]) -> None:
    """`phrases` are the sentences without a number, and the questions."""
    outline = grounding.outline
    family = grounding.scheme.hypotheses
    if family is not None and not grounding.priors:
        contexts = [statement.clause.words for statement in outline.statements]
        _equal_priors(grounding, family, phrases + contexts)
    elif family is not None:
        _check_cases(grounding, family)
        stated = {atom for row in grounding.priors + grounding.rows if row.given is None for atom in atoms(row.event)}
        conditions = [row.given for row in grounding.rows]
        for words in (words for words in phrases if has(words, "EQUALLY")):
            named = [event for event in named_events(grounding, words) if event in conditions]
            is_of_all = family.is_partition and any(
                word.tag == "N" and word.key == f"#{len(family.cases)}" for word in words
            )
            is_late = words[0].start > outline.story_start
            if any(atoms(event)[0] not in stated for event in named) or (is_late and (named or is_of_all)):
                grounding.doubts.append(doubt(words, "nothing in the reading accounts for {}"))


def named_events(grounding: Grounding, words: Phrase) -> list[Event]:
    """The events that the words name, one for each family, in the affirmative."""
    pieces = split_at(words, "AND", "OR", "COMMA", "INDEPENDENT", "EXCLUSIVE", "AS")
    found = [m for piece in pieces for m in find_mentions(piece, grounding.scheme.concepts).mentions]
    return list(dict.fromkeys(mention.concept.event for mention in found))


def _equal_priors(grounding: Grounding, family: Family, phrases: list[Phrase]) -> None:
    cue = next((words for words in phrases if _evens(grounding, family, words)), None)
    compared = any(row.statement.kind == "factor" and row.given is None for row in grounding.rows)
    distinct = family.is_partition
    if compared and distinct:
        grounding.assumptions.append(Assumption("", (Partition(tuple(family.events)),)))
    if cue is None or compared:
        grounding.penalty += 0 if compared else 1.2
        return
    cases = family.cases
    sizes = [word for words in phrases for word in words if word.tag == "N" and _sizes(words, word.start, family)]
    if any(word.key != f"#{len(cases)}" for word in sizes):
        grounding.doubts.append(doubt(sizes[:1], f"{{}} is not the number of cases found, {len(cases)}"))
    span = span_of(cue)
    grounding.facts += [Partition(tuple(cases), span=span)] if distinct else []
    share = term(str(Fraction(1, len(cases))))
    grounding.facts += [Relation(Prob(case), share, span=span) for case in (cases if distinct else cases[:1])]


def _sizes(words: Phrase, start: int, family: Family) -> bool:
    """Whether the number at that place says how many cases there are."""
    following = [word for word in words if word.start > start][:2]
    return any(word.key in _nouns(family) for word in following)


def _nouns(family: Family) -> set[str]:
    """The noun that the cases are of: "oven", in "oven A" and "the second oven"."""
    nouns: set[str] = set()
    for concept in family.concepts:
        words = concept.parts.subject + concept.parts.event
        for at, word in enumerate(words):
            if word.tag == "LABEL":
                nouns |= keys(
                    words[at + 1 : at + 2] if word.word.isalpha() and len(word.word) > 3 else words[max(at - 1, 0) : at]
                )
    if not nouns and len(family.concepts) > 1:
        last = [[word for word in concept.words if word.tag == "W"][-1:] for concept in family.concepts]
        nouns = set.intersection(*(keys(words) for words in last))
    return nouns


def _evens(grounding: Grounding, family: Family, words: Phrase) -> bool:
    """Whether the words make the cases equally likely: they say so, or one of them is picked at random."""
    about = [word for word in words if word.key in _nouns(family)]
    if has(words, "EQUALLY"):
        about = about or [word for word in words if word.tag == "N" and word.key == f"#{len(family.cases)}"]
        named = [event for event in named_events(grounding, words) if event in family.cases]
        others = [event for event in named_events(grounding, words) if event not in family.cases]
        return (bool(named or about) and not others and not has(words, "NOT")) or (not heavy(words) and not others)
    if not has(words, "RANDOM"):
        return False
    about = about or _listed_noun(grounding, family, words)
    at = next(index for index, word in enumerate(words) if word.word == "RANDOM")
    for noun in about:
        place = words.index(noun)
        opening = words[max(place - 4, 0) : place]
        one_of = has(opening, "one") and has(opening, "OF")
        an = has(opening[-2:], "A") and not has(opening[-3:], "PREP") and not has(words[place + 1 :][:1], "LABEL")
        if (
            (one_of or an)
            and abs(at - place) < 7
            and (has(family.words, "LABEL") or one_of or noun.key not in keys(family.words))
        ):
            return True
    return False


def _listed_noun(grounding: Grounding, family: Family, words: Phrase) -> list[Word]:
    """ "Rods", where the text has spoken of three rods and there are three cases."""
    outline = grounding.outline
    phrases = [aside.words for aside in outline.asides] + [
        s.clause.words + s.clause.remarks for s in outline.statements
    ]
    size = f"#{len(family.cases)}"
    nouns = {
        noun.key for phrase in phrases for number, noun in pairwise(phrase) if (number.tag, number.key) == ("N", size)
    }
    return [word for word in words if word.key and word.key in nouns]


def _check_cases(grounding: Grounding, family: Family) -> None:
    """Numbers that add up to 1 are cases only if the problem uses them so; 60% and 40% may overlap."""
    priors = grounding.priors
    if not family.is_partition:
        return
    if len(priors) < len(family.events):
        grounding.assumptions.append(Assumption("", (Partition(tuple(family.events)),)))
        return
    used = {atom for row in grounding.rows for atom in atoms(row.given)} & set(family.events)
    if any(row.statement.kind == "rest" for row in priors):
        return
    if priors[0].statement.kind == "count":
        for aside in grounding.outline.asides:
            if (
                has(aside.words, "RANDOM")
                and _evens(grounding, family, aside.words)
                and any(has(row.parts.subject, "LABEL") for row in priors)
            ):
                grounding.doubts.append(doubt(aside.words, "{} picks a container first, which is not read", cost=4))
        grounding.penalty += 1.5 * (len(used) < 2 and any(has(row.parts.event[:1], "HAS") for row in priors))
        first, *others = (row.statement.value or 0 for row in priors)
        grounding.penalty += 2 * (len(others) > 1 and first == sum(others) and priors[0].event not in used)
    elif len(priors) > 2 or used or all(has(row.parts.event[:1], "IS") for row in priors):
        grounding.assumptions.append(Assumption("", (Partition(tuple(family.events)),)))
    else:
        grounding.doubts.append(doubt(priors[0].statement.clause.words, "{} and the next number may overlap", cost=10))
