"""What the prose says of its events without a number: that they are independent or exclusive, say."""

from itertools import pairwise

from symbayes.model.events import atoms
from symbayes.model.facts import Exclusive, Implies, Independent
from symbayes.model.problem import Assumption
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import Phrase, has, heavy, listed, span_of
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.priors import named_events, settle_priors
from symbayes.read.english.syntax import has_verb
from symbayes.read.english.wordlists import table


def read_cues(grounding: Grounding) -> None:
    outline = grounding.outline
    phrases = [aside.words for aside in outline.asides if not aside.asks]
    phrases += [ask.words for ask in outline.asks if ask.kind != "independence"]
    settle_priors(grounding, phrases)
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
    if has(words, "EXCLUSIVE") and len(events := named_events(grounding, words) or grounding.scheme.peers) > 1:
        grounding.facts.append(Exclusive(tuple(events), span=span_of(words)))
    for at, word in enumerate(words):
        if listed(word, "classes.lists.implying") and not has(words, "Q"):
            cause, effect = (sense_of(side, grounding.scheme).event for side in (words[:at], words[at + 1 :]))
            grounding.facts += [Implies(cause, effect, span=span_of(words))] if cause and effect else []


def _independence(grounding: Grounding, words: Phrase) -> None:
    scheme, rows = grounding.scheme, grounding.rows
    family = scheme.hypotheses
    evidence = list(dict.fromkeys(atom for row in rows if row.given for atom in atoms(row.event)))
    named = named_events(grounding, words) if not has(words, "Q") else []
    facts = []
    if len(evidence) > 1 and family and not set(named) & set(family.cases):
        facts = [Independent(tuple(evidence), case, span=span_of(words)) for case in family.cases]
    elif len({id(scheme.family_of(event)) for event in named}) == len(named) > 1:
        facts = [Independent(tuple(named), span=span_of(words))]
    elif not evidence and len(scheme.peers) > 1:
        facts = [Independent(tuple(scheme.peers), span=span_of(words))]
    grounding.facts += [fact for fact in facts if fact not in grounding.facts]
