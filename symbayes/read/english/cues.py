"""What the prose says of its events without a number: that they are equally likely, independent or exclusive."""

from fractions import Fraction
from itertools import pairwise

from symbayes.model.events import Event, atoms
from symbayes.model.facts import Exclusive, Implies, Independent, Partition, Relation
from symbayes.model.problem import Assumption
from symbayes.model.terms import Prob
from symbayes.read.english.concepts import Family, find_mentions
from symbayes.read.english.facts import term
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, doubt, has, heavy, keys, listed, span_of
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.syntax import has_verb, split_at
from symbayes.read.english.wordlists import table


def read_cues(grounding: Grounding) -> None:
    outline = grounding.outline
    phrases = [aside.words for aside in outline.asides if not aside.asks]
    phrases += [ask.words for ask in outline.asks if ask.kind != "independence"]
    family = grounding.scheme.hypotheses
    if family is not None and not grounding.priors:
        contexts = [statement.clause.words for statement in outline.statements]
        _equal_priors(grounding, family, phrases + contexts)
    elif family is not None:
        _check_cases(grounding, family)
        stated = {atom for row in grounding.priors + grounding.rows if row.given is None for atom in atoms(row.event)}
        for words in phrases:
            if has(words, "EQUALLY") and any(
                atoms(event)[0] not in stated
                for event in _named(grounding, words)
                if event in [r.given for r in grounding.rows]
            ):
                grounding.doubts.append(doubt(words, "nothing in the reading accounts for {}"))
    _kinds(grounding)
    for words in phrases + [statement.clause.words for statement in outline.statements]:
        for piece in _pieces(words):
            _relation(grounding, piece)


def _kinds(grounding: Grounding) -> None:
    """What is red is not blue."""
    lone = [grounding.scheme.concept_of(peer) for peer in grounding.scheme.peers]
    joined = any(len(atoms(row.event)) > 1 for row in grounding.rows)
    for kind in table("senses")["kinds"] if not joined else ():
        valued = [c for c in lone if any(listed(word, f"senses.kinds.{kind}") for word in c.words)]
        others = [{w.key for w in heavy(c.words) if not listed(w, f"senses.kinds.{kind}")} for c in valued]
        if (
            len(valued) > 1
            and all(own <= others[0] for own in others)
            and not any(has(c.parts.event[:1], "HAS", "like") for c in valued)
        ):
            events = tuple(concept.event for concept in valued)
            grounding.assumptions.append(Assumption(f"nothing has more than one {kind}", (Exclusive(events),)))


def _pieces(words: Phrase) -> list[Phrase]:
    """ "A implies C, and A and B are independent" says two things."""
    cuts = [at for at in range(1, len(words)) if words[at].tag in ("AND", "BUT") and words[at - 1].tag == "COMMA"]
    cuts = [at for at in cuts if has_verb(words[:at]) or has(words[:at], "CUE", "implies", "entails")]
    return [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]


def _relation(grounding: Grounding, words: Phrase) -> None:
    if has(words, "NOT") or has(words, "whether"):
        return
    if has(words, "INDEPENDENT"):
        _independence(grounding, words)
    if has(words, "EXCLUSIVE") and len(events := _named(grounding, words) or grounding.scheme.peers) > 1:
        grounding.facts.append(Exclusive(tuple(events), span=span_of(words)))
    for at, word in enumerate(words):
        if listed(word, "classes.lists.implying") and not has(words, "Q"):
            cause, effect = (sense_of(side, grounding.scheme).event for side in (words[:at], words[at + 1 :]))
            grounding.facts += [Implies(cause, effect, span=span_of(words))] if cause and effect else []


def _named(grounding: Grounding, words: Phrase) -> list[Event]:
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
        named = [event for event in _named(grounding, words) if event in family.cases]
        others = [event for event in _named(grounding, words) if event not in family.cases]
        return (bool(named or about) and not others and not has(words, "NOT")) or (not heavy(words) and not others)
    if not has(words, "RANDOM"):
        return False
    at = next(index for index, word in enumerate(words) if word.word == "RANDOM")
    for noun in about:
        place = words.index(noun)
        opening = words[max(place - 4, 0) : place]
        one_of = has(opening, "one") and has(opening, "OF")
        an = has(opening[-2:], "A") and not has(opening[-3:], "PREP") and not has(words[place + 1 :][:1], "LABEL")
        if (one_of or an) and abs(at - place) < 7 and (has(family.words, "LABEL") or one_of):
            return True
    return False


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
    elif len(priors) > 2 or used or all(has(row.parts.event[:1], "IS") for row in priors):
        grounding.assumptions.append(Assumption("", (Partition(tuple(family.events)),)))
    else:
        grounding.doubts.append(doubt(priors[0].statement.clause.words, "{} and the next number may overlap", cost=10))


def _independence(grounding: Grounding, words: Phrase) -> None:
    scheme, rows = grounding.scheme, grounding.rows
    family = scheme.hypotheses
    evidence = list(dict.fromkeys(atom for row in rows if row.given for atom in atoms(row.event)))
    named = _named(grounding, words) if not has(words, "Q") else []
    facts = []
    if len(evidence) > 1 and family and not set(named) & set(family.cases):
        facts = [Independent(tuple(evidence), case, span=span_of(words)) for case in family.cases]
    elif len({id(scheme.family_of(event)) for event in named}) == len(named) > 1:
        facts = [Independent(tuple(named), span=span_of(words))]
    elif not evidence and len(scheme.peers) > 1:
        facts = [Independent(tuple(scheme.peers), span=span_of(words))]
    grounding.facts += [fact for fact in facts if fact not in grounding.facts]
