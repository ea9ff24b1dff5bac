"""A note is stored as plain text. The formulas and names in it are set as mathematics, like those in the steps."""

import re

from symbayes.model.events import Atom, Event
from symbayes.model.layout import Name
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.steps import Answer
from symbayes.model.terms import Prob
from symbayes.render.document import Text

_LETTER = re.compile(r"[A-Za-z][0-9]*")
_ENGLISH_WORD = re.compile(r"[AaI] (?!(?:and|or|is|are|given)\b)[a-z0-9]")


def typeset_note(note: str, problem: Problem, answer: Answer) -> Text:
    atoms = problem.find(Atom)
    known: dict[str, Text] = {atom.name: Name(atom.name) for atom in atoms if _LETTER.fullmatch(atom.name)}
    if "(" in note:
        events = {event for step in answer.steps for event in step.claim.find(Event)}
        formulas: list[Node] = [*problem.facts, *problem.find(Prob), *map(Prob, events)]
        known |= {formula.notation(problem.style): formula for formula in formulas if not formula.family}
    found = sorted((spelled for spelled in known if spelled in note), key=len, reverse=True)
    if not found:
        return note
    parts: list[Text] = []
    position = 0
    for match in re.finditer(rf"""(?<![\w'"`-])(?:{"|".join(map(re.escape, found))})(?![\w'"`(-]|\.\w)""", note):
        if not _ENGLISH_WORD.match(note, match.start()):
            parts += [note[position : match.start()], known[match[0]]]
            position = match.end()
    return *parts, note[position:]
