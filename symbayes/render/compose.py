"""From a derivation to a document: the events, the givens, the assumptions, the steps and the answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from symbayes.model.layout import Name
from symbayes.model.problem import Assumption
from symbayes.model.steps import Answer, Derivation, Step
from symbayes.render.claims import core
from symbayes.render.document import Block, Document, Heading, Item, Numbered, Outline, Paragraph, Text, separated
from symbayes.render.hooks import Context, closing_sentence, facts_shown, show_certificate, show_claim
from symbayes.render.options import Options
from symbayes.render.phrases import capitalised
from symbayes.render.styling import letters_for_long_names, restyled
from symbayes.render.wording import wording_of


def compose(derivation: Derivation, options: Options, figures: Sequence[Sequence[Block]] = ()) -> Document:
    """`figures` holds, for each answer, what goes between its steps and its closing sentence."""
    derivation = restyled(derivation, options)
    problem, answers = derivation.problem, derivation.answers
    letters = letters_for_long_names(derivation)
    blocks = list(_setting(derivation, letters, Context(problem, options, answers[0])))
    numbers: dict[Step, int] = {}
    for index, answer in enumerate(answers, 1):
        context = Context(problem, options, answer)
        if len(answers) > 1:
            label = answer.question.label or f"Question {index}."
            blocks.append(Heading((label, " ", answer.question), level=2))
        blocks += _steps(context, numbers)
        blocks += figures[index - 1] if figures else ()
        blocks += _conclusion(context, numbers)
    return Document(tuple(blocks), problem.style, letters=letters)


def _setting(derivation: Derivation, letters: Mapping[str, str], context: Context) -> Iterator[Block]:
    problem = derivation.problem
    for doubt in problem.doubts:
        yield Paragraph(doubt, "Check the reading", "warning")
    legend: list[Text] = [*problem.meanings, *((Name(letter), ": ", Name(name)) for name, letter in letters.items())]
    if legend:
        yield Outline(tuple(map(Item, core.abridged(legend, context))))
    yield from facts_shown(problem.facts, context)
    assumed = dict.fromkeys([*problem.assumptions, *(one for answer in derivation.answers for one in answer.assumed)])
    if assumed:
        yield Paragraph(separated("; ", map(_assumption, assumed)), "Assuming")


def _assumption(assumption: Assumption) -> Text:
    """Assumption.sentence, with the facts set as mathematics."""
    words, facts = assumption.words.rstrip("."), separated("; ", assumption.facts)
    return (words, " (", facts, ")") if words and facts else words or facts


def _steps(context: Context, numbers: dict[Step, int]) -> Iterator[Block]:
    for step in context.answer.steps:
        if step not in numbers:
            numbers[step] = len(numbers) + 1
            yield Numbered(numbers[step], wording_of(step.rule).title, tuple(_body(step, replace(context, step=step))))


def _body(step: Step, context: Context) -> Iterator[Block]:
    wording, detail = wording_of(step.rule), context.options.detail
    sentences = {"brief": [], "normal": [wording.sentence], "full": [wording.why, wording.sentence]}[detail]
    if any(sentences):
        yield Paragraph(" ".join(filter(None, sentences)))
    if detail == "full" and step.premises:
        yield Paragraph(("Using ", separated(", ", step.premises), ":"))
    if step.certificate is not None and detail != "brief":
        yield from show_certificate(step.certificate, context)
    yield from show_claim(step.claim, context)


def _conclusion(context: Context, numbers: dict[Step, int]) -> Iterator[Block]:
    answer = context.answer
    if answer.claim is None:
        yield Paragraph(_no_answer(answer, context), role="warning")
    else:
        last = numbers[answer.steps[-1]]
        earlier = f" (See step {last}.)" if last < len(numbers) else ""
        sentence = capitalised(closing_sentence(answer.claim, context))
        yield Paragraph((sentence, core.proviso(answer.conditions), earlier), role="result")
    for note in answer.notes:
        yield Paragraph(note, "Note")


def _no_answer(answer: Answer, context: Context) -> Text:
    if answer.status == "unread":
        return "This question could not be read with certainty, so it is not answered."
    return capitalised((context.subject, " was not found: it is beyond the solver."))
