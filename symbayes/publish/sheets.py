"""A sheet of variants with its answer key, or a Moodle question bank."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from symbayes import files
from symbayes.api import ProblemFile
from symbayes.errors import SymbayesError
from symbayes.model.layout import Name
from symbayes.model.spelling import spell
from symbayes.model.steps import Answer, Choice
from symbayes.publish.moodle import question_bank
from symbayes.publish.statement import stated, stated_and_solved
from symbayes.publish.templates import Template
from symbayes.publish.variants import Drawer, Variant
from symbayes.render import Options, print_document, print_pdf
from symbayes.render.compose import part_label
from symbayes.render.document import Block, Document, Heading, Table, Text, series
from symbayes.render.numbers import readable
from symbayes.solution import Solution

MOST_VARIANTS = 10_000
_FORMATS = {".tex": "latex", ".md": "markdown", ".html": "html", ".pdf": "pdf", ".txt": "text", ".xml": "moodle"}


@dataclass(frozen=True)
class Sheet:
    """What `sheet` returns."""

    problems: tuple[str, ...]
    solutions: tuple[Solution, ...]
    key: Path | None
    """Where the answer key was written. A Moodle file holds its own answers."""
    rejected: str
    """How many variants were passed over, and why."""
    warnings: tuple[str, ...] = ()


def sheet(
    template: files.StrPath,
    output: files.StrPath,
    count: int | None = None,
    seed: int = 0,
    *,
    key: files.StrPath | None = None,
    title: str | None = None,
    strict: bool = False,
    data: files.StrPath | None = None,
    method: str | None = None,
    figures: Iterable[str] = (),
    allow_coincidences: bool = False,
    progress: Callable[[Iterable[Variant]], Iterable[Variant]] = iter,
    **options: Any,
) -> Sheet:
    """Write `count` distinct variants of the template, the same ones for the same seed. With no count, up to 10.

    The suffix of `output` chooses the format. The key goes to `key`, by default NAME-key beside it. `options` are those
    of Solution.render.
    """
    if count is not None and (type(count) is not int or not 1 <= count <= MOST_VARIANTS):
        raise SymbayesError("limit", f"The count is {count}. Give a whole number from 1 to {MOST_VARIANTS:,}.")
    output, figures = Path(output), tuple(figures)
    key_path = _key_path(output, key)
    for path in filter(None, (output, key_path)):
        files.refuse_to_overwrite(path, template, data)
    source = ProblemFile.from_text("", data)
    drawer = Drawer(lambda text: source.ask(text, strict=strict), Options(**options).digits, allow_coincidences)
    variants = list(progress(drawer.draw(Template(files.read_text(template)), count, seed)))
    variants = [replace(one, solution=one.solution.by(method)) for one in variants] if method else variants
    title = title or Path(template).stem.replace("-", " ").replace("_", " ").capitalize()
    solutions = tuple(variant.solution for variant in variants)

    contents: dict[Path, str | bytes] = {}
    if key_path:
        answers = (Heading("Answers"), _answer_table(solutions, Options(**options).digits))
        worked = [stated_and_solved(solution, figures, **options) for solution in solutions]
        contents[key_path] = _printed(f"{title}: answer key", answers, worked, key_path, options)
    if _format(output) == "moodle":
        contents[output] = question_bank(variants, title, figures, **options)
    else:
        contents[output] = _printed(title, (), [stated(solution, **options) for solution in solutions], output, options)
    for path, content in contents.items():
        files.write_whole(path, content)
    warnings = tuple(_unavoidable(mistake, n, len(variants)) for mistake, n in sorted(drawer.unavoidable.items()))
    return Sheet(tuple(variant.text for variant in variants), solutions, key_path, drawer.tally, warnings)


def _unavoidable(mistake: str, affected: int, count: int) -> str:
    where = "every variant" if affected == count else f"{affected:,} of the variants"
    return f"the mistake {mistake} gives the right number in {where}. To catch it, change the numbers that are fixed."


def _format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise SymbayesError("file", f"The format of {path} is not known. End its name with {', '.join(_FORMATS)}.")
    return _FORMATS[path.suffix.lower()]


def _key_path(output: Path, key: files.StrPath | None) -> Path | None:
    if _format(output) == "moodle" and key is None:
        return None
    path = output.with_stem(f"{output.stem}-key") if key is None else Path(key)
    if _format(path) == "moodle" or path.resolve() == output.resolve():
        raise SymbayesError("file", "The key needs a file of its own, in a format other than Moodle's.")
    for folder in {path.parent, output.parent}:
        if not folder.is_dir():
            raise SymbayesError("file", f"There is no folder {folder}. Make it first. Nothing was written.")
    return path


def _printed(
    title: str, opening: Sequence[Block], variants: Sequence[Document], path: Path, options: dict[str, Any]
) -> str | bytes:
    numbered = (block for number, one in enumerate(variants, 1) for block in (Heading(f"Variant {number}"), one))
    document = Document((Heading(title, level=0), *opening, *numbered), variants[0].style, title)
    chosen = Options(**{**options, "standalone": True})
    return print_pdf(document, chosen) if _format(path) == "pdf" else print_document(document, _format(path), chosen)


def _answer_table(solutions: Sequence[Solution], digits: int) -> Table:
    answers = [solution.derivation.answers for solution in solutions]
    most = max(answers, key=len)
    labels = [part_label(answer.question, index).rstrip(".") for index, answer in enumerate(most)]
    rows = tuple(
        (str(number), *(_in_short(answer, digits) for answer in own), *[""] * (len(most) - len(own)))
        for number, own in enumerate(answers, 1)
    )
    return Table(("Variant", *(labels if len(most) > 1 else ["Answer"])), rows)


def _in_short(answer: Answer, digits: int) -> Text:
    claim = answer.claim
    if isinstance(claim, Choice):
        return series(map(Name, claim.winners), "or")
    return readable(spell(claim.exact, decimals=True), digits) if claim and claim.exact is not None else "see below"
