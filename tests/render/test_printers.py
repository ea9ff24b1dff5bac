"""Each format, put through a program that reads it."""

import html
import re
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import symbayes
from symbayes.api import checked_derivation
from symbayes.model.layout import TIMES, Digits, Name, Row, Script, Sign, Stack, plain
from symbayes.model.node import Style
from symbayes.render import Options, print_document, print_pdf
from symbayes.render.document import (
    EQUALS,
    Document,
    Heading,
    Item,
    Line,
    Numbered,
    Outline,
    Paragraph,
    Strong,
    Table,
    Verbatim,
    Working,
)
from symbayes.render.pdf import compile_typst
from symbayes.render.printers.fitting import Fitter
from tests.render.pages import EXAMPLES, FIGURES, HARD, HOSTILE, SCREENING, example, joined, needs, run, solved, typeset

METHODS = ("odds", "table")
WORDS = " ".join(HOSTILE)
ALL_SIGNS = "".join(map(chr, [*range(1, 0x250), *range(0x391, 0x3CA), *range(0x2010, 0x2030), 0x20AC, 0x1F600]))


def every_block(words):
    formula = (Script(Sign("argmax", "function"), Name("h"), limits=True), Stack(Name(words), Digits("1")))
    step = Numbered(1, words, (Working((Line(Name(words), EQUALS, formula),)),))
    return (
        Heading(words),
        Paragraph((words, Strong(words), Verbatim(words), Name(words)), "Note", "warning"),
        Outline((Item(words, (Item(Name(words)),)),)),
        Table((words, Name(words)), ((Name(words), words), (words, formula)), frozenset({1})),
        step,
    )


def large_tables():
    fraction = Stack(Digits("123456"), Digits("789"))
    long = Table(
        ("Case", "Value"), tuple((Name(f"h{row}"), fraction) for row in range(90)), frozenset({3}), ("All", "1")
    )
    wide = Table(tuple(f"Column number {n}" for n in range(14)), (tuple(Digits("0.123456") for _ in range(14)),) * 2)
    wordy = Table(("A", "B", "C"), (("some words " * 9, Name("more words " * 8), (fraction, Sign("+")) * 9),) * 6)
    return long, wide, wordy


@pytest.fixture(scope="module")
def documents():
    problems = [solved(text).document(figures=FIGURES) for text in (SCREENING, *HARD.values())]
    methods = [
        solved(text).by(m).document(detail="full") for text in (SCREENING, HARD["hostile names"]) for m in METHODS
    ]
    made = [Document(blocks) for blocks in (every_block(WORDS), large_tables(), (Paragraph(ALL_SIGNS),))]
    return [*problems, *methods, *made]


def printed(documents, format, standalone=True):
    return [print_document(document, format, Options(standalone=standalone)) for document in documents]


@needs("pdflatex")
def test_every_example_compiles_with_amsmath_alone(tmp_path):
    fragments = "\\clearpage".join(example(path).latex() for path in EXAMPLES)
    assert r"\begin{align*}" in fragments
    typeset(
        rf"\documentclass[12pt]{{article}}\usepackage{{amsmath}}\begin{{document}}{fragments}\end{{document}}", tmp_path
    )


@needs("pdflatex")
def test_hard_cases_fit_slides(documents, tmp_path):
    # A handout has each frame once, and not again for every pause.
    typeset(joined(printed(documents, "beamer")).replace("[aspectratio", "[handout,aspectratio"), tmp_path)


@needs("pdflatex")
def test_long_names_and_large_tables_fit_a_standalone_page(tmp_path):
    wide = [solved(HARD["long names"]).document(figures=["tree"]), Document(large_tables())]
    typeset(joined(printed(wide, "latex")), tmp_path)


@needs("pdflatex")
def test_fragments_fit_the_narrowest_article(documents, tmp_path):
    body = "\\clearpage".join(printed(documents, "latex", standalone=False))
    typeset(
        rf"\documentclass[11pt]{{article}}\usepackage{{amsmath,tikz}}\begin{{document}}{body}\end{{document}}", tmp_path
    )


def test_beamer_reveals_one_step_at_a_time():
    frames = solved(SCREENING).render("beamer")
    reveals = re.split(r"\\pause|\\begin\{frame\}", frames)
    assert [part.count(r"\begin{align*}") for part in reveals if "align" in part] == [1, 1, 1]


def test_a_product_that_runs_on_starts_its_next_line_with_a_dot():
    product = Row((Name("first"), TIMES, Name("second"), TIMES, Name("third")))
    rows = Fitter(lambda part: len(plain(part)), indent=1).display([(Row(()), product)], 17)
    assert [plain(row.right).strip() for row in rows] == ["first second", "· third"]


def test_text_fits_a_terminal(documents):
    assert max(len(line) for text in printed(documents, "text") for line in text.splitlines()) <= 101


def test_control_characters_never_reach_the_output():
    for format in ("text", "latex", "markdown", "html", "typst"):
        assert not re.search("[\x1b\x07\u202e]", print_document(Document(every_block("a\x1b[2J\x07\u202eb")), format))


@pytest.mark.parametrize("width", [12, 25, 60])
def test_breaking_a_formula_loses_nothing(width):
    box = checked_derivation(HARD["long names"]).answers[0].steps[0].claim.lines[0].layout(Style())
    lines = [plain(line) for line in Fitter(lambda part: len(plain(part)), indent=3).lines(box, width)]
    assert max(map(len, lines)) <= width
    assert "".join(lines).replace('"', "") == plain(box).replace('"', "")


@needs("pdftotext")
def test_pdf_keeps_hostile_words_as_text(tmp_path):
    (tmp_path / "page.pdf").write_bytes(print_pdf(Document(every_block(WORDS))))
    text = "".join(run("pdftotext", "page.pdf", "-", folder=tmp_path).stdout.split())
    assert all("".join(words.split()) in text for words in HOSTILE[:-1])
    assert "中文" in text or "[U+4E2D][U+6587]" in text


@needs("pdftotext")
def test_nothing_in_a_pdf_crosses_the_margins(documents, tmp_path):
    (tmp_path / "page.pdf").write_bytes(compile_typst("\n#pagebreak()\n".join(printed(documents[:-1], "typst"))))
    boxes = run("pdftotext", "-bbox", "page.pdf", "-", folder=tmp_path).stdout
    a4_width, margin = 595.3, 70.9
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) <= a4_width - margin + 3
    assert min(map(float, re.findall(r'xMin="([-\d.]+)"', boxes))) >= margin - 3


def test_pdf_without_typst_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(symbayes.SymbayesError, match=r"pip install \"typst"):
        solved(SCREENING).pdf()


def test_html_is_well_formed_and_holds_no_tag_that_a_user_wrote(documents):
    for fragment in printed(documents, "html", standalone=False):
        assert not {"b", "script"} & {element.tag for element in ElementTree.fromstring(fragment).iter()}
    text = "".join(ElementTree.fromstring(print_document(Document(every_block(WORDS)), "html")).itertext())
    assert WORDS in text


def test_markdown_keeps_hostile_words_as_text():
    words = [*HOSTILE, "1. [x](y)", "- a | b", "# c", "    d"]
    markdown = MarkdownIt("commonmark").enable("table")
    for phrase in words:
        page = markdown.render(print_document(Document((Paragraph(phrase),)), "markdown"))
        assert html.unescape(page) == f"<p>{phrase.strip()}</p>\n"
        assert "<b>" not in page
    page = markdown.render(print_document(Document(every_block(" ".join(words))), "markdown"))
    assert not re.search("<(b|em|a|ol)[ >]", page)
    assert page.count("<td>") == 4


def test_commonmark_leaves_inline_mathematics_alone():
    source = solved("P(h1) = 40%; P(E | h1) = 1/2; P(E | h1') = p; Find P(h1 | E).").markdown()
    page = html.unescape(MarkdownIt("commonmark").render(source))
    formulas = re.findall(r"\$[^$]+\$", source)
    assert len(formulas) > 3
    assert all(formula in page for formula in formulas)


_MEASURE = """<script>
const box = selector => document.querySelector(selector).getBoundingClientRect();
const [top_, bottom] = [box("mfrac > :first-child"), box("mfrac > :last-child")];
const outside = [...document.querySelectorAll("svg")].flatMap(svg => [...svg.querySelectorAll("text")].filter(text => {
  const [inner, outer] = [text.getBoundingClientRect(), svg.getBoundingClientRect()];
  return inner.left < outer.left || inner.right > outer.right;
}));
document.title = `stacked=${top_.height > 0 && top_.bottom <= bottom.top} clipped=${outside.length} `
  + `sideways=${document.documentElement.scrollWidth > innerWidth}`;
</script>"""


@needs("chromium")
def test_a_browser_sets_the_mathematics_offline(documents, tmp_path):
    page = print_document(Document(sum((d.blocks for d in documents), ())), "html", Options(standalone=True))
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", page)
    (tmp_path / "page.html").write_text(page + _MEASURE, encoding="utf-8")
    flags = ("--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={tmp_path}/profile")
    shown = run("chromium", *flags, "--dump-dom", (tmp_path / "page.html").as_uri(), folder=tmp_path).stdout
    assert re.search("<title>(.*?)</title>", shown)[1] == "stacked=true clipped=0 sideways=false"
