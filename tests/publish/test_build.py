import re
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import symbayes
from symbayes.publish.page import Page
from tests.render.pages import needs, run, typeset
from tests.running import run as command

EXAMPLES = Path(__file__).parents[2] / "examples"
PROBLEM = "P(D) = 2%\nP(T | D) = 0.9; P(T | not D) = 0.05\nFind P(D | T).\n"
ANSWER = r"\frac{18}{67}"
WORDED = (
    "70% of the mugs are thrown and 30% are cast. 5% of thrown mugs are warped and 2% of cast mugs are warped.\n"
    "If a mug is warped, what is the probability that it is cast?\n"
)


def environment(problem=PROBLEM, settings=""):
    return f"\\begin{{symbayes}}{settings}\n{problem}\\end{{symbayes}}"


def fence(problem=PROBLEM, settings=""):
    return f"```symbayes {settings}\n{problem}```"


def latex(body, kind="article", options="11pt"):
    preamble = f"\\documentclass[{options}]{{{kind}}}\n\\usepackage{{amsmath,tikz}}\n"
    return f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.fixture
def built(tmp_path):
    def build(text, suffix, **options):
        source, output = tmp_path / f"notes{suffix}", tmp_path / f"out{suffix}"
        source.write_bytes(text if isinstance(text, bytes) else text.encode())
        symbayes.build(source, output, **options)
        return output.read_bytes() if isinstance(text, bytes) else output.read_bytes().decode()

    return build


@pytest.mark.parametrize(("suffix", "block"), [(".tex", environment()), (".md", fence())])
@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        ("", "utf-8", "\n"),
        ("\ufeff", "utf-8", "\r\n"),
        ("\ufeff", "utf-16-be", "\r\n"),
        ("\ufeff", "utf-16-le", "\n"),
        ("", "cp1252", "\r"),
    ],
)
def test_every_other_byte_is_left_alone(built, suffix, block, mark, encoding, line_end):
    before, after = f"{mark}Café “notes”  \t\n\n", "\n\nno last line end \x0c"
    before, block, after = (part.replace("\n", line_end).encode(encoding) for part in (before, block, after))
    result = built(before + block + after, suffix)
    assert result.startswith(before)
    assert result.endswith(after)
    filled = result[len(before) : -len(after)].decode(encoding)
    assert ANSWER in filled
    assert set(re.findall("\r\n|\r|\n", filled)) == {line_end}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".tex", "% \\begin{symbayes}\n\\verb|\\begin{symbayes}|\n"),
        (".tex", f"\\begin{{verbatim}}\n{environment()}\n\\end{{verbatim}}\n"),
        (".tex", latex("Text.") + environment()),
        (".md", f"````markdown\n{fence()}\n````\n"),
        (".md", f"<!--\n{fence()}\n-->\n"),
        (".md", "    ```symbayes\n    P(\n    ```\n\n```symbayes-like\nP(\n```\n"),
    ],
)
def test_a_block_that_is_only_quoted_is_not_filled(built, suffix, text):
    assert built(text, suffix) == text


def test_a_percent_sign_after_a_number_is_not_a_comment(built):
    problem = "% a comment\nP(A) = 20 % \nP(B | A) = 50\\%; P(B | not A) = 25%. % another\nFind P(B).\n"
    assert "P(B) = 0.3" in built("50\\% " + environment(problem), ".tex")


def test_a_block_stays_inside_its_list_or_quotation(built):
    inner = fence().replace("\n", "\n>    ")
    page = MarkdownIt().render(built(f"> 1. First:\n>    {inner}\n>    Last.\n> 2. Second.\n", ".md"))
    first, second = re.findall("<li>(.*?)</li>", page, re.DOTALL)
    assert page.count("<blockquote>") == 1
    assert ANSWER in first
    assert "<p>First:</p>" in first
    assert "<p>Last.</p>" in first
    assert "Second." in second


@pytest.mark.parametrize("problem", [PROBLEM, WORDED])
def test_without_solutions_only_the_problem_is_printed(built, problem):
    result = built(fence(problem), ".md", solutions=False)
    assert "Find $P(D \\mid T)$." in result or " ".join(WORDED.split()) in result
    assert not re.search("frac|Bayes|Solution|Assuming", result)


def test_english_keeps_its_words_and_shows_its_reading(built):
    result = built(environment("# not for students\n" + WORDED.replace("70%", r"70\%")), ".tex")
    assert r"70\% of the mugs are thrown and 30\% are cast." in result
    assert "not for students" not in result
    assert result.index("it is cast?") < result.index("Given") < result.index(r"\frac{6}{41}")


def test_a_sentence_that_only_sets_the_scene_is_kept(built):
    result = built(fence("A pottery makes mugs.\n" + PROBLEM), ".md", solutions=False)
    assert result.startswith("A pottery makes mugs.")
    assert "$P(T \\mid D) = 0.9$" in result


def test_notation_inside_a_sentence_is_typeset(built):
    problem = r"Events $A$ and $B$ are such that $P(A) = 0.4$, $P(B) = 0.5$ and $P(A \cap B) = 0.1$. Find P(A | B)."
    result = built(fence(problem + "\n"), ".md", solutions=False)
    assert result.strip() == problem.replace("P(A | B)", r"$P(A \mid B)$")


def test_a_block_has_its_own_settings(built, tmp_path):
    (tmp_path / "my pots.csv").write_text("Soil,Sprouts\nsand,no\nsand,yes\nsand,yes\nloam,no\n")
    blocks = [
        fence(settings="method=odds, digits=2 complement=prime"),
        fence("Find P(Sprouts = yes | Soil = sand).\n", 'data="my pots.csv"'),
        fence("P(Z) = 0.125; Find P(not Z).\n", "solution=no"),
    ]
    result = built("\n\n".join(blocks), ".md", dollars=True)
    assert all(part in result for part in ("Likelihood ratio", r"\approx 0.27$", "D'", r"\frac{2}{3}", "$$\n"))
    assert "0.875" not in result


@pytest.mark.parametrize(
    ("suffix", "block", "line", "words"),
    [
        (".tex", environment("P(A) = 0.5\nP(B) = 1.2\nFind P(A).\n"), 6, "1.2"),
        (".md", fence("P(A) = 0.5\nP(B = 0.2\nFind P(A).\n"), 6, "P(B"),
        (".md", fence("P(A) = 0.5\nP(not A) = 0.4\nFind P(A).\n"), None, "5"),
        (".tex", environment(settings="[colour=red]"), 4, "Choose from figure"),
        (".md", fence(settings="figure=pie"), 4, "Choose from tree"),
        (".md", fence(settings="data=none.csv"), 4, "none.csv"),
        (".md", fence(""), 4, "empty"),
        (".tex", "\\begin{symbayes}\n" + PROBLEM, 4, "pair up"),
        (".md", "```symbayes\n" + PROBLEM, 4, "never closed"),
    ],
)
def test_an_error_names_the_line_of_the_document_and_nothing_is_written(built, tmp_path, suffix, block, line, words):
    with pytest.raises(symbayes.SymbayesError) as error:
        built(f"One\r\nTwo\r\n\r\n{block}\n", suffix)
    assert error.value.line in ((line,) if line else (5, 6))
    assert words in str(error.value)
    assert not (tmp_path / f"out{suffix}").exists()


def test_the_input_is_never_overwritten(tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text(fence())
    result = command("build", notes, "-o", tmp_path / "." / "notes.md")
    assert (result.status, notes.read_text()) == (2, fence())
    assert "overwrite" in result.err


def test_the_command_warns_of_an_open_question_and_a_missing_package(tmp_path):
    body = environment("P(A) = 0.5; Find P(B).\n") + environment(settings="[figure=tree]")
    (tmp_path / "notes.tex").write_text(latex(body).replace(",tikz", ""))
    result = command("build", tmp_path / "notes.tex", "-o", tmp_path / "out.tex")
    assert result.status == 1
    assert "line 4: a question here is not solved" in result.err
    assert r"\usepackage{tikz}" in result.err
    assert ANSWER in (tmp_path / "out.tex").read_text()


@needs("pdflatex")
@pytest.mark.parametrize(("kind", "options"), [("article", "twocolumn"), ("beamer", "handout")])
def test_solutions_fit_narrow_columns_and_slides(built, tmp_path, kind, options):
    problem = (EXAMPLES / "couriers.txt").read_text("utf-8")
    typeset(built(latex(environment(problem, "[figure=tree]"), kind, options), ".tex"), tmp_path)


@pytest.mark.parametrize(
    ("options", "preamble", "ems"),
    [
        ("11pt,a4paper", r"\usepackage[margin=2.5cm]{geometry}", 38),  # 16 cm is 41.4 ems
        ("12pt", r"\usepackage{geometry}\geometry{a5paper, left=20mm, right=1in, top=1cm}", 22),  # 24.3 ems
        ("11pt", r"\usepackage[margin=1in, bindingoffset=3cm]{geometry}", None),
        ("11pt", r"% \usepackage[margin=1in]{geometry}", None),
        ("11pt", r"\usepackage[margin=1in]{geometry}\begin{document}\begin{multicols}{2}", None),
    ],
)
def test_lines_are_as_wide_as_the_margins_allow(options, preamble, ems):
    width = Page(f"\\documentclass[{options}]{{article}}\n{preamble}\n").width(in_frame=False)
    assert (width and round(width)) == ems


@pytest.mark.parametrize("solutions", [True, False])
def test_the_problem_has_a_slide_of_its_own_and_the_result_shares_one(built, solutions):
    _, problem, *others = built(latex(environment(), "beamer"), ".tex", solutions=solutions).split(r"\frametitle")
    assert problem.startswith("{Problem}")
    assert "Solution" not in problem
    assert ["Bayes' rule" in frame for frame in others if r"\fbox" in frame] == [True] * solutions


@needs("pdflatex")
def test_the_lecture_builds_with_every_question_solved_and_no_overfull_line(tmp_path):
    result = symbayes.build(EXAMPLES / "lecture.tex", tmp_path / "lecture.tex")
    assert (result.solved, result.warnings) == (True, ())
    source = (tmp_path / "lecture.tex").read_text("utf-8")
    assert " is drawn:" not in source
    typeset(source, tmp_path)


@needs("pdflatex")
def test_latex_builds_straight_to_a_pdf(tmp_path):
    (tmp_path / "part.tex").write_text("Included words.")
    (tmp_path / "notes.tex").write_text(latex("\\input{part}\n" + environment()))
    assert command("build", tmp_path / "notes.tex", "-o", tmp_path / "notes.pdf").status == 0
    text = run("pdftotext", "notes.pdf", "-", folder=tmp_path).stdout
    assert "Included words." in text
    assert "0.2687" in text
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.pdf", "notes.tex", "part.tex"]


def test_every_faulty_block_is_told_of_at_once(built):
    notes = "\n\n".join([fence("P(A) = 30; Find P(A).\n"), fence(), fence(settings="figur=tree")])
    with pytest.raises(symbayes.SymbayesError) as caught:
        built(notes, ".md")
    assert caught.value.line == 2
    assert "cannot be 30" in str(caught.value) and "line 11: 'figur'" in str(caught.value)


@pytest.mark.parametrize(
    ("frame", "problem", "warns"),
    [("", PROBLEM, True), ("[allowframebreaks]", PROBLEM, False), ("", "P(A) = 0.3; Find P(not A).\n", False)],
)
def test_a_solution_that_overflows_its_frame_is_warned_of(tmp_path, frame, problem, warns):
    body = f"\\begin{{frame}}{frame}\n{environment(problem)}\n\\end{{frame}}"
    (tmp_path / "talk.tex").write_text(latex(body, "beamer"))
    warnings = symbayes.build(tmp_path / "talk.tex", tmp_path / "out.tex").warnings
    assert [warning[:24] for warning in warnings] == ["line 5: this is too tall"] * warns


def test_a_bayes_table_stays_whole_on_a_narrow_slide(built):
    facts = "H = {a, b, c}; P(a) = 0.5; P(b) = 0.3; P(D | a) = 0.01; P(D | b) = 0.02; P(D | c) = 0.05"
    slides = built(latex(environment(f"{facts}\nFind P(c | D).\n", "[method=table]"), "beamer"), ".tex")
    assert slides.count(r"\begin{tabular}") == 1
    assert "0.4762" in slides and "Likelihood" in slides


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_markdown_builds_to_a_page_with_figures(tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text(f"# Pots\n\nMy own $x^2$.\n\n---\n\n{fence(settings='figure=tree')}\n")
    symbayes.build(notes, tmp_path / "notes.html")
    page = (tmp_path / "notes.html").read_text("utf-8")
    assert all(part in page for part in ("Pots</h1>", "<msup>", "<svg", "<mn>67</mn>"))
    symbayes.build(notes, tmp_path / "notes.pdf")
    assert (tmp_path / "notes.pdf").read_bytes().startswith(b"%PDF")


def test_a_missing_converter_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "notes.md").write_text(fence())
    with pytest.raises(symbayes.SymbayesError, match="needs pandoc"):
        symbayes.build(tmp_path / "notes.md", tmp_path / "notes.pdf")
