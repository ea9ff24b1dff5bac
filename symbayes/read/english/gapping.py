"""The words that a clause leaves to its neighbour: "mill A grinds 60% of the flour, and mill B 40%"."""

from dataclasses import replace

from symbayes.read.english.clauses import Clause
from symbayes.read.english.frames import Parts, joined
from symbayes.read.english.lexicon import Phrase, has, heavy, is_plural, keys
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, has_verb, is_past, verb_positions

_LESS_LIKELY = 0.2


def other_completions(clause: Clause, parts: Parts, model: Parts) -> list[Parts]:
    """A clause with no verb names only what differs from the model: its condition, its subject or its object."""
    remnant = parts.subject + parts.event
    is_verbless = not has_verb(remnant) or (is_past(remnant[0]) and not parts.subject)
    if _is_count(clause) and parts.given and not remnant:
        return [Parts(parts.given, model.subject, cost=_LESS_LIKELY, gap="object")]  # "20 of brand A and 30 of brand B"
    if not keys(remnant) or not is_verbless or has(clause.words, "IF") or has(clause.words[:1], "WHO"):
        return []
    if parts.given and parts.event:
        return [
            replace(parts, subject=model.subject, event=model.event[:1] + parts.event, cost=_LESS_LIKELY, gap="object")
        ]
    if parts.given:
        return [Parts(model.event, remnant, parts.given, cost=_LESS_LIKELY, gap="subject")] if model.subject else []
    base = Parts(given=model.given, context=parts.context, cost=_LESS_LIKELY)
    head = _shared_head(model.event, remnant)
    ways = [replace(base, given=remnant, gap="condition")]
    is_subject = bool(model.subject) and _is_like(remnant, model.subject) and not has(model.event, "LABEL")
    is_object = remnant[-1].key in keys(model.event) - keys(model.subject)
    is_object = is_object or (has(remnant, "LABEL") and has(model.event, "LABEL") and not has(model.subject, "LABEL"))
    if is_object or not is_subject:
        ways.append(replace(base, subject=model.subject, event=head + remnant, gap="object"))
    if model.subject and not is_object and (is_subject or remnant[0].tag == model.subject[0].tag):
        ways.append(replace(base, subject=remnant, event=model.event, gap="subject"))
    return ways


def opens_with_share(clause: Clause) -> bool:
    at = clause.words.index(clause.amount)
    return has(clause.words[at + 1 : at + 2], "OF") and not keys(clause.words[:at])


def is_only_a_share(clause: Clause) -> bool:
    """Whether it may be just "3% of the pies"."""
    at = clause.words.index(clause.amount)
    return has(clause.words[at + 1 : at + 2], "OF") and not has_verb(clause.words[:at]) and not _is_complete(clause)


def _is_complete(clause: Clause) -> bool:
    after = clause.words[clause.words.index(clause.amount) + 2 :]
    return any(
        has([after[at]], *AUXILIARIES) or at + 1 < len(after) for at, _ in verb_positions(after)[:1] if has_verb(after)
    )


def with_predicate_of(full: Parts, options: tuple[Parts, ...]) -> tuple[Parts, ...]:
    """The ways to read "3% of the pies", before a clause that has a predicate for both."""
    bare = next((parts for parts in options if parts.given and not (parts.event or parts.subject)), None)
    if bare is None:
        return options
    sharing = replace(bare, event=full.event, cost=0)
    is_sure = bare is options[0] or bare.given[-1].key == full.given[-1].key
    return (sharing,) if is_sure else (*options, replace(sharing, cost=bare.cost))


def completed(parts: Parts, clause: Clause, source: Parts, previous: Clause) -> Parts:
    """A later clause of a sentence, with the subject, verb and population that it shares with the one before."""
    if whole := _as_a_rider(parts, clause, source) or _as_a_parallel(parts, clause, source, previous):
        return whole
    parts = _with_predicate(_with_subject(parts, clause, source), clause, source, previous)
    return _with_population(parts, clause, source) if _counts_among(previous, source) else parts


def _as_a_rider(parts: Parts, clause: Clause, source: Parts) -> Parts | None:
    """A clause about what the last one named: "the rest are buns, with 3% burnt", or "which burn 3% of the time"."""
    opening, named = clause.words[0], source.subject + source.event
    if opening.tag == "WITH" and not keys(parts.subject) and not has(clause.words, "PROB"):
        return replace(parts, subject=named)
    if opening.tag == "WHO" and opening in parts.subject + parts.context:
        return replace(parts, subject=(), context=(), given=joined(named, parts.given))
    return None


def _as_a_parallel(parts: Parts, clause: Clause, source: Parts, previous: Clause) -> Parts | None:
    """A clause that only names another population, or another subject."""
    if not source.subject:
        return None
    verb = previous.words[: previous.words.index(previous.amount)][-1:]
    makes_up = is_plural(source.subject[-1]) and has(verb, "IS", "makes")
    if makes_up and _is_only_given(parts) and not has(parts.given, "LABEL"):
        return replace(parts, event=source.subject)  # "vans are 10% of the traffic but 30% of those fined"
    opens = clause.words[0] in parts.event or has(parts.event[:1], "LABEL")
    if opens and not parts.subject and not has_verb(parts.event) and _is_like(parts.event, source.subject):
        return replace(parts, subject=parts.event, event=source.event)  # "A fails with chance 0.1, and B with 0.2"
    return None


def _with_subject(parts: Parts, clause: Clause, source: Parts) -> Parts:
    opening = clause.words[0]
    starts_at_verb = opening.tag in AUXILIARIES or (opening in parts.event[:1] and has_verb(clause.words[:1]))
    is_pronoun = len(parts.subject) == 1 and has(parts.subject, "he", "she", "it", "they")
    is_left_out = not parts.subject and (starts_at_verb or not has_verb(parts.event))
    return replace(parts, subject=source.subject or parts.subject) if is_pronoun or is_left_out else parts


def _with_predicate(parts: Parts, clause: Clause, source: Parts, previous: Clause) -> Parts:
    event, opening = parts.event, clause.words[0]
    if len(event) == 2 and has(event[1:], "it") and keys(event) == keys(source.event[:1]):
        return replace(parts, event=event[:1] + source.event[1:])  # "Ada solves a riddle ... Ben solves it"
    is_bare = not has_verb(tuple(word for word in parts.subject if word in clause.words) + event)
    if is_bare and keys(event) and (opening is clause.amount or opening.tag == "A"):
        return replace(parts, event=_shared_head(source.event, event) + event)
    counts_again = _is_count(clause) and parts.subject not in ((), source.subject)  # "A has 9 cows and B has 4"
    compares_again = clause.amount.word == previous.amount.word == "FACTOR" and not event
    return replace(parts, event=source.event) if not keys(event) and (counts_again or compares_again) else parts


def _with_population(parts: Parts, clause: Clause, source: Parts) -> Parts:
    if parts.given or has(clause.words, "IF", "ELSE"):
        return parts
    if parts.subject and source.subject and parts.subject != source.subject and not heavy(parts.event):
        return replace(parts, given=source.given, event=parts.event or source.event)  # "Ann bakes 60%, and Bob 40%"
    return replace(parts, given=_before_like(source.given, parts.event)) if clause.words[0] is clause.amount else parts


def _is_like(words: Phrase, subject: Phrase) -> bool:
    """Whether a phrase has the form of that subject, and so is another subject."""
    is_name = all(w.text.istitle() or w.tag == "LABEL" for w in (words[-1], subject[-1])) and not has(
        words, *PREPOSITIONS
    )
    return (
        has(words[:1], "those")
        or (has(words, "one", "ones") and has(words[:1], "A", "THE", "PRONOUN"))
        or is_name
        or (bool(keys(words) & keys(subject)) and words[0].tag not in PREPOSITIONS)
    )


def _before_like(words: Phrase, event: Phrase) -> Phrase:
    """ "Its flour from mill A", for a clause that says "from mill B", is "its flour"."""
    openings = [word.word for word in event if word.tag in PREPOSITIONS and not has_verb(event[1:])]
    return next((words[:at] for at, word in enumerate(words) if word.word in openings), words)


def _counts_among(clause: Clause, parts: Parts) -> bool:
    """Whether its number is "of" something, which a bare number after it is then also of."""
    words = clause.words
    after = words[words.index(clause.amount) + 1 :]
    if not has(after[:1], "OF"):
        return bool(parts.given) and parts.given[0].start < words[0].start
    return not has(after[1:2], "which", "whom")


def _shared_head(full: Phrase, short: Phrase) -> Phrase:
    """What "on line B" leaves out of "are made on line A", and "German" out of "speak French"."""
    if short[0].tag in PREPOSITIONS:
        places = [at for at, word in enumerate(full) if word.word == short[0].word]
        places = places or [at for at, word in enumerate(full) if word.tag in PREPOSITIONS]
        return full[: places[-1]] if places else ()
    verbs = verb_positions(full)
    if not verbs or verbs[0][0] != 0:
        return ()
    head = next((at for at, word in enumerate(full) if word.tag not in AUXILIARIES), len(full))
    return full[: head or 1] if keys(full[head or 1 :]) and full[0].tag != "NOT" else ()


def _is_count(clause: Clause) -> bool:
    return clause.amount.quantity is not None and clause.amount.quantity.kind == "count"


def _is_only_given(parts: Parts) -> bool:
    return bool(parts.given) and not (parts.subject or parts.event)
