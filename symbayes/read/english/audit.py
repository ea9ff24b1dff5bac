"""The audit: a reading is certain only if every number, negation and operator word is accounted for.

Each stage has already noted the words that it could not place. What is left is what only the whole reading shows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from symbayes.model.events import Atom, Or, atoms, conjuncts, negate
from symbayes.read.english.concepts import find_mentions
from symbayes.read.english.counting import count_doubts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    SAME_WORD,
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    keys,
    listed,
    repeats,
)
from symbayes.read.english.outline import is_instruction
from symbayes.read.english.query import Query
from symbayes.read.english.rows import Row
from symbayes.read.english.settings import loose_conditions, lost_conditions, other_settings, other_subjects, restates
from symbayes.read.english.syntax import is_past, subject_and_predicate
from symbayes.read.english.unlinked import unlinked_numbers


def audit(grounding: Grounding, queries: Sequence[Query]) -> list[Doubt]:
    return [
        *_unread_numbers(grounding),
        *_operators_in_data(grounding),
        *unlinked_numbers(grounding, queries),
        *_restated_givens(grounding, queries),
        *_settled_questions(queries),
        *_uncertain_opposites(grounding),
        *_unread_glue(grounding),
        *lost_conditions(grounding, queries),
        *loose_conditions(grounding),
        *other_settings(grounding),
        *other_subjects(grounding, queries),
        *count_doubts(grounding, [query.draws for query in queries]),
        *_denied_cues(grounding),
        *_cues_of_one_part(grounding),
        *_unread_rests(grounding),
        *_overlooked_cases(grounding),
        *_narrower_meaning(grounding),
    ]


def _unread_numbers(grounding: Grounding) -> Iterator[Doubt]:
    """A whole number may be passed over only in a sentence that counts none of the events."""
    scheme = grounding.scheme
    lists = {f"#{len(family.events)}" for family in scheme.families} | {f"#{len(scheme.peers)}"}
    sizes = {"#2", *lists, *(word.key for concept in scheme.concepts for word in concept.words)}
    for aside in grounding.outline.asides:
        if has(aside.words, "Q") and find_mentions(aside.words, scheme.concepts).mentions:
            yield doubt(aside.words, "the number in {} is not used")
        numbers = [word for word in aside.words if word.tag == "N" and word.key not in sizes]
        if numbers and not is_instruction(aside.words) and aside.words[0].start < grounding.outline.story_start:
            at = aside.words.index(numbers[0])
            near = aside.words if len(numbers) > 1 else aside.words[at : at + 3]
            if find_mentions(near, scheme.concepts).mentions and not _are_all_given(grounding):
                yield doubt(numbers[:1], "the number {} is not used")
    phrases = [s.clause.words for s in grounding.outline.statements] + [ask.words for ask in grounding.outline.asks]
    used = Counter(key for words in phrases for key in keys(words))
    for row in grounding.priors + grounding.rows:
        words = row.statement.clause.words + row.statement.clause.remarks
        is_case = row in grounding.priors and len(grounding.priors) > 1
        words = tuple(word for word in words if word not in row.parts.given)
        numbers = [word for word in words if word.tag == "N" and word.key not in lists and used[word.key] < 2]
        numbers = [word for word in numbers if not _sizes_a_survey(word, row)]
        if numbers and not is_case and (row.given is None or not _is_tree(grounding)) and len(grounding.rows) < 2:
            yield doubt(numbers, "the number {} is not used")


def _sizes_a_survey(number: Word, row: Row) -> bool:
    """The size of a survey changes none of its percentages."""
    words = row.statement.clause.words
    lead = words[: words.index(number)][-2:] if number in words else ()
    return row.statement.kind == "share" and has(lead[:1], "survey", "poll", "study") and has(lead[1:], "OF")


def _are_all_given(grounding: Grounding) -> bool:
    return bool(grounding.priors) and grounding.priors[0].statement.kind == "share"


def _operators_in_data(grounding: Grounding) -> Iterator[Doubt]:
    """Words such as "prevents", "unless" and "more" turn a number into something other than a probability."""
    rows = grounding.priors + grounding.rows
    asked = tuple(word for ask in grounding.outline.asks for word in ask.words)
    for row in rows:
        others = tuple(word for other in rows if other is not row for word in other.parts.words)
        words = row.parts.event + row.parts.subject + (row.parts.given if row in grounding.priors else ())
        operators = [
            word
            for word in words
            if word.tag == "W" and word.text.islower() and listed(word, "classes.lists.operators")
        ]
        if unread := [
            word for word in operators if not repeats(word, others + asked) or word.word in ("unless", "except")
        ]:
            yield doubt(unread, "nothing in the reading accounts for {}")
        if sum(word.word == "if" for word in row.statement.clause.words) > 2:
            yield doubt(row.statement.clause.words, "{} has more conditions than one number can")
        if row.given is not None and row.is_about(row.given):
            yield doubt(row.statement.clause.words, "{} seems to name one event twice", cost=4)
        if sum(word.tag == "NOT" for word in row.parts.event) > 1 and not has(row.parts.event, "AND", "OR", "BUT"):
            yield doubt(row.parts.event, "{} is denied twice")
        if (
            any(has([a], "AND", "BUT") and has([b], "he", "she", "they", "this") for a, b in pairwise(row.parts.event))
            and row in grounding.priors
        ):
            yield doubt(row.parts.event, "{} runs on into another sentence")
        if any(has([who], "THAT", "WHO") and should.word == "should" for who, should in pairwise(row.parts.words)):
            yield doubt(row.parts.event, "{} says what should be, not what is")
        if row in grounding.priors[1:] and row.statement.kind == "count" and _is_part_of_the_last(row):
            yield doubt(row.statement.clause.words, "{} counts some of those before it")
        if row.given is not None and _makes_up_its_event(row):
            yield doubt(row.statement.clause.words, "{} says which case holds, and is no rate")
        is_bounded_case = len(grounding.priors) > 1 and has(row.statement.clause.words, "BOUND")
        is_vague = is_bounded_case or has(row.parts.words, "BOUND", "EQUALLY")
        if row in grounding.priors and is_vague and row.statement.kind != "rest":
            yield doubt(row.statement.clause.words, "{} does not give one number")
        setting = row.parts.given + row.parts.scope + (row.parts.context if _is_a_rate(row, grounding) else ())
        conditions = find_mentions(setting, grounding.scheme.concepts).mentions
        if row in grounding.priors and any(
            not mention.missing
            and mention.concept.family.is_lone
            and all(m.strength == SAME_WORD for m in mention.matches)
            for mention in conditions
        ):
            yield doubt(setting, "{} is taken for the whole population")
        if row in grounding.priors and has(row.parts.subject, "NOT") and not _is_tree(grounding):
            yield doubt(row.parts.subject, "nothing in the reading accounts for the denial in {}")


def _is_part_of_the_last(row: Row) -> bool:
    words = row.statement.clause.words
    after = words[words.index(row.statement.amount) + 1 :]
    return has(after[:1], "OF") and has(after[1:2], "whom", "which")


def _makes_up_its_event(row: Row) -> bool:
    """ "Old pumps account for 60% of faults" is a share of the faults, though "make 2% faulty parts" is a rate."""
    verb, counted = row.parts.event[:1], row.parts.event[1:]
    is_an_idiom = has(verb, "makes") and verb[0].end - verb[0].start > len(verb[0].word)
    return is_an_idiom and any(map(is_plural, counted[-1:])) and counted[0].start > row.statement.amount.start


def _is_a_rate(row: Row, grounding: Grounding) -> bool:
    """Whether other numbers give its event a probability under some condition."""
    return any(other.given and other.is_about(row.event) for other in grounding.rows)


def _restated_givens(grounding: Grounding, queries: Sequence[Query]) -> Iterator[Doubt]:
    """A question whose answer is in the text has probably lost a condition."""
    for query in queries:
        same = [row for row in grounding.priors + grounding.rows if restates(query, row)]
        has_condition = has(query.ask.words, "IF") and not has(query.ask.words, "RANDOM", "selected", "chosen")
        has_condition = has_condition and query.draws == 1
        is_a_rate = query.given is not None and len(grounding.rows) > 1 and bool(grounding.priors)
        is_a_rate = is_a_rate and (has_condition or _is_asked_of_a_case(query, grounding))
        expected = is_a_rate or (len(queries) > 1 and not has_condition)
        has_lost_news = not same and _needs_no_rate(query, grounding) and _has_news(grounding)
        has_lost_clause = same and has_condition and query.given is None and not query.passed_over
        if (has_lost_news or has_lost_clause) and len(queries) == 1:
            yield doubt(query.ask.words, "{} has a condition that the reading lacks")
        elif query.passed_over and (same or (query.given is None and has_condition)):
            yield doubt(query.passed_over, "{} may be a condition that the reading lacks")
        elif (
            same
            and (_has_rates(grounding) or _asks_for_one_of_several(query, same[0], grounding))
            and (not expected or (_has_news(grounding) and query.event == same[0].event))
        ):
            yield doubt(query.ask.words, "{} only repeats a number of the text")
        elif (
            same
            and same[0] in grounding.priors
            and (not any(row.given for row in grounding.rows) or has(same[0].statement.clause.words, "IF", "WHO"))
        ):
            unasked = _unasked(same[0].parts.given, query)
            yield from _picked_by_size(grounding, query)
            yield from [doubt(unasked, "the number is about {}, and the question is not")] if unasked else []


def _needs_no_rate(query: Query, grounding: Grounding) -> bool:
    """Whether it asks only about the cases, though each has a rate for something that may have been seen."""
    family = grounding.scheme.hypotheses
    cases = {atom for case in family.cases for atom in atoms(case)} if family and grounding.evidence else set()
    return query.given is None and query.event is not None and set(atoms(query.event)) <= cases


def _picked_by_size(grounding: Grounding, query: Query) -> Iterator[Doubt]:
    """Shares of vans with so many seats are not shares of their passengers."""
    stated = tuple(word for row in grounding.priors for word in row.statement.clause.words)
    nouns = [
        word for parts in query.ask.options[:1] for word in parts.subject if word.heavy or listed(word, "content.roles")
    ]
    picked = [word for word in nouns if not repeats(word, stated)]
    sized = tuple(noun for number, noun in pairwise(stated) if number.tag == "N" and is_plural(noun))
    held = [word for parts in query.ask.options[:1] for word in parts.subject[-1:] if word.key and repeats(word, sized)]
    if held:
        yield doubt(held, "{} is what is picked, but not what was counted")
    elif picked and has(stated, "N") and not (has(query.ask.words, "N") and all(word.heavy for word in picked)):
        yield doubt(picked, "{} is what is picked, but not what was counted")


def _is_asked_of_a_case(query: Query, grounding: Grounding) -> bool:
    """As "that a brown egg is cracked" is: its subject is any one of a case, and names that case in full."""
    subject = tuple(word for parts in query.ask.options[:1] for word in parts.subject + parts.given)
    named = find_mentions(subject, grounding.scheme.concepts).mentions
    is_whole = not any(
        word.text.istitle() for mention in named for word in mention.missing if word in mention.concept.parts.event
    )
    is_of_another = any(has(parts.subject[:1], "the") or _is_for_one(parts.event) for parts in query.ask.options[:1])
    return is_whole and not is_of_another


def _is_for_one(words: Phrase) -> bool:
    """In "cracks are found in a brown egg", the egg is what is given."""
    is_timed = any(listed(word, "classes.lists.units") for word in words[-1:])
    return not is_timed and any(has([link], "FOR", "in") and article.tag == "A" for link, article in pairwise(words))


def _settled_questions(queries: Sequence[Query]) -> Iterator[Doubt]:
    """To ask for "A or B" given A, or for "A and not A", is more likely a misreading than a question."""
    for query in queries:
        if has(query.ask.words, "FALSE_POSITIVE") and query.given is None and isinstance(query.event, Atom):
            yield doubt(query.ask.words, "{} has a condition that the reading lacks")
        options = query.event.events if isinstance(query.event, Or) else ()
        asked = conjuncts(query.event)
        if set(options) & set(conjuncts(query.given)) or any(
            negate(part) in (*asked, *conjuncts(query.given)) for part in asked
        ):
            yield doubt(query.ask.words, "the condition of {} already settles it")


def _has_rates(grounding: Grounding) -> bool:
    return any(row.given and row.statement.kind != "count" for row in grounding.rows)


def _asks_for_one_of_several(query: Query, row: Row, grounding: Grounding) -> bool:
    """Whether it asks for a number just as it is stated, so that the other numbers are there for nothing."""
    others = [other for other in grounding.rows + grounding.priors * (len(grounding.priors) == 1) if other is not row]
    if row.statement.kind == "count":  # "Ben has eaten 2 of them" may take some away
        return any((other.parts.subject and other.given) or other.statement.kind == "share" for other in others)
    return query.event == row.event and bool(others)


def _is_tree(grounding: Grounding) -> bool:
    """Whether the facts are priors, and rates for every case."""
    family = grounding.scheme.hypotheses
    return bool(family and grounding.priors and {row.given for row in grounding.rows} == set(family.cases))


def _has_news(grounding: Grounding) -> bool:
    late = [aside for aside in grounding.outline.asides if aside.words[0].start > grounding.outline.story_start]
    return any(
        not is_instruction(aside.words) and (not has(aside.words, "RANDOM") or has(aside.words, "AND"))
        for aside in late
    )


def _unasked(population: Phrase, query: Query) -> Phrase:
    return tuple(word for word in heavy(population) if not repeats(word, query.ask.words))


def _uncertain_opposites(grounding: Grounding) -> Iterator[Doubt]:
    """ "Low" is not the complement of "high" where there is also "medium"."""
    everything = [word for row in grounding.priors + grounding.rows for word in row.parts.words]
    everything += [word for aside in grounding.outline.asides for word in aside.words]
    middles = [word for word in everything if word.tag == "W" and listed(word, "senses.middles")]
    if not middles:
        return
    beside = keys(
        word for phrase in _phrases(grounding) if any(middle in phrase for middle in middles) for word in phrase
    )
    phrases = [ask.words for ask in grounding.outline.asks] + [row.parts.words for row in grounding.rows]
    is_an_outcome = any(middle in row.parts.event for middle in middles for row in grounding.rows)
    for words in phrases:
        for mention in find_mentions(words, grounding.scheme.concepts).mentions:
            is_near = is_an_outcome or beside & keys(mention.concept.words + mention.words)
            if is_near and any(m.opposed and m.word.key != m.named.key for m in mention.matches):
                yield doubt(mention.words, "{} may not be the exact opposite, since there is also {}", middles[0].text)


def _cues_of_one_part(grounding: Grounding) -> Iterator[Doubt]:
    """What part (a) supposes need not hold in part (b)."""
    outline = grounding.outline
    phrases = [(piece.part, piece.words) for piece in outline.pieces]
    phrases += [(ask.part, ask.words) for ask in outline.asks if ask.kind != "independence"]
    cues = {part: words for part, words in phrases if has(words, "INDEPENDENT", "EXCLUSIVE")}
    tasks = {ask.part for ask in outline.asks}  # a numbered list of facts has none
    tasks |= {part for part, words in phrases if has(words, "draw", "sketch", "explain", "show")}
    if cues and outline.asks and cues.keys() <= tasks - {0, outline.asks[-1].part}:
        yield doubt(cues[min(cues)], "{} may hold only in its own part")


def _unread_glue(grounding: Grounding) -> Iterator[Doubt]:
    """Around notation, prose may only introduce the events, or say one of the things that cues.py reads."""
    outline = grounding.outline
    told = {row.statement.sentence for row in grounding.rows if row.statement.soft}
    for aside in outline.asides:
        words = aside.words
        among_notation = not outline.asks and (
            words[0].start > outline.data_start or (has(words, "LABEL") and has(words, "events"))
        )
        if not (aside.glue or among_notation) or aside.sentence in told or (is_instruction(words) and not aside.glue):
            continue
        if not aside.glue and words[0].start < outline.story_start and outline.statements:
            continue
        if not (aside.glue or outline.statements) and (_only_tells_of_one(words) or _only_tells_of_people(words)):
            continue
        is_glue = [any(listed(word, f"classes.lists.{name}") for name in ("glue", "implying")) for word in words]
        unread = [
            w
            for w, glue in zip(words, is_glue, strict=True)
            if not glue and ((w.tag in ("W", "N") and w.heavy) or w.tag in ("NOT", "Q"))
        ]
        introduces = has(words, "event", "events", "INDEPENDENT", "EXCLUSIVE") or any(
            listed(w, "classes.lists.implying") for w in words
        )
        if unread or (has(words, "LABEL") and not introduces) or has(words, "JOINTLY", "ONLY"):
            yield doubt(unread or words, "nothing in the reading accounts for {}")


def _only_tells_of_people(words: Phrase) -> bool:
    """ "Parents often worry about it" says nothing of any event."""
    is_of_people = is_plural(words[0]) and listed(words[0], "speech.people") and has(words[1:4], "often", "sometimes")
    return is_of_people and not has(words, "LABEL", "N", "Q", "NOT", "IF", "PROB", "CUE")


def _only_tells_of_one(words: Phrase) -> bool:
    """ "Your card has just set off an alert" changes no question that is asked in notation."""
    subject, predicate = subject_and_predicate(words)
    is_one = has(subject[:1], "A", "your", "my") and not any(map(is_plural, subject))
    has_happened = any(map(is_past, predicate[:3]))
    return is_one and has_happened and not has(words, "LABEL", "NOT", "CUE", "GROUP", "ONLY", "N", "Q", "PROB", "IF")


def _denied_cues(grounding: Grounding) -> Iterator[Doubt]:
    for aside in grounding.outline.asides:
        if has(aside.words, "INDEPENDENT", "EQUALLY") and has(aside.words, "NOT") and not has(aside.words, "COMMA"):
            yield doubt(aside.words, "the notation has no way to say {}")


def _unread_rests(grounding: Grounding) -> Iterator[Doubt]:
    """ "... and nobody is in at the remaining houses" names one more case."""
    rows = grounding.priors + grounding.rows
    read = [row.statement for row in rows]
    for statement in grounding.outline.statements:
        is_beside = any(row.statement.sentence == statement.sentence for row in rows)
        if statement not in read and statement.soft and is_beside and has(statement.clause.words, "REST"):
            yield doubt(statement.clause.words, "nothing in the reading accounts for {}")


def _overlooked_cases(grounding: Grounding) -> Iterator[Doubt]:
    """In a problem with rates, shares that stand side by side and add up to 1 are hardly unrelated."""
    rows = [row for row in grounding.priors + grounding.rows if row.given is None and row.statement.kind == "share"]
    conditions = {atom for row in grounding.rows for atom in atoms(row.given)}
    for _, group in groupby(sorted(rows, key=lambda row: row.start), key=lambda row: row.statement.sentence):
        beside = list(group)
        named = {atom for row in beside for atom in atoms(row.event)}
        is_apart = len({grounding.scheme.family_of(atom) for atom in named}) == len(beside) > 1
        if is_apart and conditions and sum(row.statement.value or 0 for row in beside) == 1:
            yield doubt(beside[0].statement.clause.words, "{} and the numbers beside it may be cases of one thing")


def _narrower_meaning(grounding: Grounding) -> Iterator[Doubt]:
    """ "Is 98% accurate, meaning that 98% of the sick test positive" leaves out the healthy."""
    statements = grounding.outline.statements
    for at, statement in enumerate(statements):
        words = statement.clause.words
        is_bare = any(listed(word, "content.report.accurate") for word in words[-1:]) and not has(words, "IF", "FOR")
        glosses = [one for one in statements[at + 1 : at + 3] if one.value == statement.value]
        if is_bare and glosses == statements[at + 1 : at + 2] != []:
            yield doubt(words, "{} is explained for one case only")


def _phrases(grounding: Grounding) -> list[Phrase]:
    rows = grounding.priors + grounding.rows
    return [
        *(phrase for row in rows for phrase in (row.parts.event, row.parts.given)),
        *(a.words for a in grounding.outline.asides),
    ]
