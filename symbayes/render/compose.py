"""From a derivation to a document: the events, the givens, the assumptions, the steps and the answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from symbayes.model.layout import Name
from symbayes.model.problem import Assumption
from symbayes.model.questions import Question
from symbayes.model.steps import Answer, Derivation, Step
from symbayes.render.claims import core
from symbayes.render.document import Block, Document, Heading, Item, Numbered, Outline, Paragraph, Text, separated
from symbayes.render.hooks import Context, closing_sentence, facts_shown, show_certificate, show_claim
from symbayes.render.options import Options
from symbayes.render.phrases import capitalised
from symbayes.render.remarks import typeset_note
from symbayes.render.styling import letters_for_long_names, restyled
from symbayes.render.wording import wording_of


def compose(
    derivation: Derivation, options: Options, figures: Sequence[Sequence[Block]] = (), restate: bool = True
) -> Document:
    """`figures` holds, for each answer, what follows its closing sentence and notes.

    Without `restate`, the events and givens are left out, for a page on which `compose_problem` has shown them.
    """
    derivation = restyled(derivation, options)
    problem, answers = derivation.problem, derivation.answers
    letters = letters_for_long_names(derivation)
    blocks: list[Block] = [Paragraph(doubt, "Check the reading", "warning") for doubt in problem.doubts]
    context = Context(problem, options, answers[0])
    blocks += _setting(letters, context) if restate else ()
    if assumed := dict.fromkeys([*problem.assumptions, *(one for answer in answers for one in answer.assumed)]):
        blocks.append(Paragraph(separated("; ", (_assumption(one, context) for one in assumed)), "Assuming"))
    numbers: dict[Step, int] = {}
    for index, answer in enumerate(answers):
        context = Context(problem, options, answer)
        if len(answers) > 1:
            blocks.append(Heading((part_label(answer.question, index), " ", answer.question), level=2))
        blocks += _steps(context, numbers)
        blocks += _conclusion(context, numbers)
        blocks += figures[index] if figures else ()
    return Document(tuple(blocks), problem.style, letters=letters)


def compose_problem(derivation: Derivation, options: Options) -> Document:
    """The events, the givens and the questions, with nothing of the solution."""
    derivation = restyled(derivation, options)
    problem, letters = derivation.problem, letters_for_long_names(derivation)
    several = len(problem.questions) > 1
    questions = (
        Paragraph((part_label(question, index), " ", question) if several else question)
        for index, question in enumerate(problem.questions)
    )
    blocks = (*_setting(letters, Context(problem, options, derivation.answers[0])), *questions)
    return Document(blocks, problem.style, "Problem", letters)


def part_label(question: Question, index: int) -> str:
    return question.label or f"Question {index + 1}."


def _setting(letters: Mapping[str, str], context: Context) -> Iterator[Block]:
    legend: list[Text] = [(Name(letter), ": ", Name(name)) for name, letter in letters.items()]
    yield Outline(tuple(map(Item, core.abridged([*context.problem.meanings, *legend], context))))
    yield from facts_shown(context.problem.facts, context)


def _assumption(assumption: Assumption, context: Context) -> Text:
    """Assumption.sentence, with the facts set as mathematics."""
    words, facts = assumption.words.rstrip("."), separated("; ", core.abridged(assumption.facts, context))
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
        yield Paragraph(typeset_note(note, context.problem, answer), "Note")


def _no_answer(answer: Answer, context: Context) -> Text:
    if answer.status == "unread":
        return "This question could not be read with certainty, so it is not answered."
    return capitalised((context.subject, " was not found: it is beyond the solver."))
