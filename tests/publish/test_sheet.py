import itertools
import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import symbayes
from symbayes.publish.templates import Template
from tests.render.pages import needs, typeset
from tests.running import run

EXAMPLES = Path(__file__).parents[2] / "examples"
SCREENING = "P(D) = {{0.05..0.30 step 0.05}}\nP(T | D) = {{0.7..0.9}}\nP(T | not D) = {{1..3}}/20\nFind P(D | T)."

TWO_TESTS = """P(D) = PRIOR; P(S | D) = HIT; P(S | not D) = 0.3; P(T | D) = 0.8; P(T | not D) = 0.15
S and T are independent given D. S and T are independent given not D. Find P(D | S, T)."""


@pytest.fixture
def made(tmp_path):
    def sheet(template, name="out.txt", count=4, seed=1, **options):
        (tmp_path / "quiz.txt").write_text(template, encoding="utf-8")
        return symbayes.sheet(tmp_path / "quiz.txt", tmp_path / name, count, seed, **options)

    return sheet


def numbers(problem):
    return [Fraction(number) for number in re.findall(r"= ([\d./]+)", problem)]


def posterior(prior, hit, false_alarm):
    return prior * hit / (prior * hit + (1 - prior) * false_alarm)


@pytest.mark.parametrize(
    ("template", "texts"),
    [
        ("{{0.1..0.35 step 0.1}}", ["0.1", "0.2", "0.3"]),
        ("{{ 0.08 .. 0.1 }}", ["0.08", "0.09", "0.1"]),
        ("{{-1..1}}%", ["-1%", "0%", "1%"]),
        ("{{1/4..1/2}}", ["1/4", "1/2"]),
        ("{{p = 10%..15% step 2.5%}} {{1 - p}}", ["10% 90%", "12.5% 87.5%", "15% 85%"]),
        ("{{n = 2 | 3}} {{(n + 1) * 2 / 3}} {{n}}", ["2 2 2", "3 8/3 3"]),
        ("{{c = dark red | blue}}, {{c}}", ["dark red, dark red", "blue, blue"]),
        ("{{0,1..0,2 step 0,05}}", ["0.1", "0.15", "0.2"]),
        ("{{10..20% step 5}}", ["10%", "15%", "20%"]),
        ("{{2,5 % .. 2,6 %}}", ["2.5%", "2.6%"]),
        ("{{0.1…0.2}}", ["0.1", "0.2"]),
        ("{{0.1...0.2}}", ["0.1", "0.2"]),
        ("{{.1...2}}", ["0.1", "0.2"]),
        ("{{2 to 3}}", ["2", "3"]),
        ("{{p = 0,1 | 0,25}} {{1 - p}}", ["0,1 0.9", "0,25 0.75"]),
        (r"\frac{{{1..2}}}{7}", [r"\frac{1}{7}", r"\frac{2}{7}"]),
        ("# {{1..9}}\n{{1..1}}", ["# {{1..9}}\n1"]),
    ],
)
def test_slots(template, texts):
    assert list(map(Template(template).text, range(Template(template).size))) == texts


@pytest.mark.parametrize(
    ("slot", "words"),
    [
        ("{{5..1}}", "empty"),
        ("{{1..5 step 0}}", "empty"),
        ("{{1..5 by 2}}", "cannot be read"),
        ("{{1/0..2}}", "cannot be read"),
        ("{{0.1..20%}}", "% sign"),
        ("{{1,000..2,000}}", "1000 or 1.000"),
        ("{{0.1-0.4}}", "write 0.1..0.4"),
        ("{{2...5}}", "empty"),
        ("{{1 - q}}", "no value yet"),
        ("{{p = 1..2}} {{p = 1..3}}", "twice"),
        ("{{1..5}", "not closed"),
        ("{{__import__('os')}}", "cannot be read"),
    ],
)
def test_a_bad_slot_is_pointed_at(slot, words):
    with pytest.raises(symbayes.SymbayesError, match=words) as error:
        Template(f"P(A) = 0.5\nP(B) = {slot}")
    assert error.value.line == 2


def test_a_vast_template_is_sampled_without_being_listed():
    template = Template("{{1..1000000000}} " * 5)
    assert len(set(itertools.islice(template.shuffled(3), 50))) == 50


def test_variants_are_distinct_seeded_and_right(made, tmp_path):
    first = made(SCREENING, count=12)
    assert len(set(first.problems)) == 12
    assert made(SCREENING, count=3).problems == first.problems[:3] != made(SCREENING, count=3, seed=2).problems
    for problem, solution in zip(first.problems, first.solutions, strict=True):
        assert Fraction(str(solution.exact)) == posterior(*numbers(problem))


def test_the_answers_are_in_the_key_and_not_on_the_sheet(made, tmp_path):
    result = made(SCREENING)
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("out.txt", "out-key.txt"))
    assert sheet.count("Find P(D | T).") == key.count("Bayes' rule") == 4
    assert "Bayes" not in sheet
    assert all(f"= {solution.exact}" in key for solution in result.solutions)


@pytest.mark.parametrize(
    ("template", "count", "reason"),
    [
        ("P(A) = {{0.3 | 1.3 | 0.4}}; Find P(not A).", 2, "invalid"),
        ("P(A) = 0.3; P(A and B) = {{0.1 | 0.4 | 0.2}}; Find P(A and not B).", 2, "inconsistent"),
        ("P(A) = 0.3; Find P({{not A | B}}).", 1, "undetermined"),
        ("P(D) = {{0.2 | 0.5}}; P(T | D) = 0.9; P(T | not D) = 0.3; Find P(D | T).", 1, "right by a mistake"),
        ("P(D) = {{0.2 | 0.50001}}; P(T | D) = 0.9; P(T | not D) = 0.3; Find P(D | T).", 1, "right by a mistake"),
        (TWO_TESTS.replace("PRIOR", "{{0.2 | 0.5}}").replace("HIT", "0.9"), 1, "right by a mistake"),
        ("P(A) = 0.2; P(B) = 0.3; P(A and B) = {{0 | 0.1}}; Find P(A or B).", 1, "right by a mistake"),
    ],
)
def test_a_bad_variant_is_passed_over(made, template, count, reason):
    assert len(made(template, count=count).problems) == count
    with pytest.raises(symbayes.SymbayesError, match=f"Only {count} of .* Rejected: 1 {reason}"):
        made(template, count=count + 1)


def test_coincidences_can_be_allowed(made):
    template = "P(D) = {{0.2 | 0.5}}; P(T | D) = 0.9; P(T | not D) = 0.3; Find P(D | T)."
    with pytest.raises(symbayes.SymbayesError, match="--allow-coincidences"):
        made(template, count=2)
    assert {str(one.exact) for one in made(template, count=2, allow_coincidences=True).solutions} == {"3/7", "3/4"}


@pytest.mark.parametrize(
    "template",
    [
        "P(D) = 0.5; P(T | D) = {{0.8..0.9}}; P(T | not D) = 0.3; Find P(D | T).",
        TWO_TESTS.replace("PRIOR", "1/2").replace("HIT", "{{0.6 | 0.9}}"),
    ],
)
def test_a_coincidence_in_the_fixed_numbers_is_a_warning(made, template):
    assert any(
        "base-rate-neglect gives the right number in every variant" in w for w in made(template, count=2).warnings
    )


def test_an_avoidable_coincidence_is_still_avoided_beside_an_unavoidable_one(made):
    # With 0.7 the likelihoods add up to 1, so P(T | D) is the answer too.
    result = made("P(D) = 0.5; P(T | D) = {{0.7..0.9}}; P(T | not D) = 0.3; Find P(D | T).", count=None)
    assert {str(one.exact) for one in result.solutions} == {"8/11", "3/4"}
    assert result.rejected == "1 right by a mistake"


def test_a_formula_that_stated_independence_makes_true_is_no_coincidence(made):
    result = made("A and B are independent. P(A) = {{0.1..0.3}}; P(B) = 0.45; Find P(A and B).", count=None)
    assert (len(result.problems), result.rejected, result.warnings) == (3, "", ())


def test_a_typo_in_a_template_names_its_line(made, tmp_path):
    with pytest.raises(symbayes.SymbayesError) as error:
        made("P(A) = {{0.001..0.999}}\nP(B | A = 0.5\nFind P(A).")
    assert (error.value.kind, error.value.line) == ("syntax", 2)
    assert [path.name for path in tmp_path.iterdir()] == ["quiz.txt"]


@pytest.mark.parametrize("options", [{"name": "quiz.txt"}, {"name": "out.doc"}, {"count": 55}, {"count": 0}])
def test_a_bad_request_writes_nothing(made, tmp_path, options):
    with pytest.raises(symbayes.SymbayesError):
        made(SCREENING, **options)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("quiz.txt", SCREENING)]


def questions(path, kind="numerical"):
    return ElementTree.parse(path).getroot().findall(f"question[@type='{kind}']")


def test_moodle_gets_the_right_value_first_and_then_each_mistake_apart(made, tmp_path):
    result = made(SCREENING, "bank.xml")
    assert result.key is None
    for problem, question in zip(result.problems, questions(tmp_path / "bank.xml"), strict=True):
        prior, hit, false_alarm = numbers(problem)
        answers = [
            (Fraction(one.findtext("text")), Fraction(one.findtext("tolerance")), one)
            for one in question.findall("answer")
        ]

        def matching(value, answers=answers):
            (found,) = (one for centre, tolerance, one in answers if abs(round(value, 4) - centre) <= tolerance)
            return found

        assert [one.get("fraction") for *_, one in answers] == ["100"] + ["0"] * (len(answers) - 1)
        assert matching(posterior(prior, hit, false_alarm)) is answers[0][2]
        assert "prior" in matching(hit / (hit + false_alarm)).findtext("feedback/text")
        assert all(abs(a[0] - b[0]) > a[1] + b[1] for a, b in itertools.combinations(answers, 2))
        assert question.findtext("name/text")
        assert r"\[\begin{aligned}" in question.findtext("generalfeedback/text")
        assert "Bayes" not in question.findtext("questiontext/text")


def test_moodle_keeps_hostile_words_as_text(made, tmp_path):
    template = 'A: a <b> & ]]> \\( $$ é\nP(A) = {{0.1..0.4}}; P("x<y&" | A) = 0.7; Find P(A and "x<y&").'
    made(template, "bank.xml", count=1, title="<i>/")
    for text in questions(tmp_path / "bank.xml")[0].iterfind(".//*[@format='html']/text"):
        page = ElementTree.fromstring(f"<body>{text.text}</body>")
        words = "".join(page.itertext())
        assert page.find(".//b") is None
        assert words.count("\\(") == words.count("\\)")
        assert "$$" not in words


def test_moodle_gets_a_choice_as_multiple_choice_and_each_part_as_a_question(made, tmp_path):
    template = """H = {h1, h2}; P(h1) = {{0.1..0.2}}; P(D | h1) = 0.7; P(D | h2) = 0.4
    (a) Find P(D). (b) Find the MAP hypothesis given D."""
    made(template, "bank.xml", count=2)
    choices = questions(tmp_path / "bank.xml", "multichoice")
    assert (
        len(choices) == len(questions(tmp_path / "bank.xml")) == len(questions(tmp_path / "bank.xml", "category")) == 2
    )
    assert [(one.findtext("text"), one.get("fraction")) for one in choices[0].findall("answer")] == [
        ("h1", "0"),
        ("h2", "100"),
    ]


def test_moodle_refuses_a_symbolic_answer(made):
    with pytest.raises(symbayes.SymbayesError, match="number or a choice"):
        made("P(A) = p; P(B | A) = {{0.1..0.4}}; Find P(A and B).", "bank.xml", count=1)


@pytest.mark.parametrize(
    ("template", "suffix", "start"),
    [("screening", ".pdf", b"%PDF"), ("mugs", ".html", b"<!DOCTYPE"), ("screening", ".md", b"# ")],
)
def test_the_command_writes_a_sheet_and_its_key(tmp_path, template, suffix, start):
    result = run(
        "sheet", EXAMPLES / f"{template}.template", "--count", 2, "--seed", 5, "-o", tmp_path / f"quiz{suffix}"
    )
    assert (result.status, result.out) == (0, "")
    assert all((tmp_path / f"{name}{suffix}").read_bytes().startswith(start) for name in ("quiz", "quiz-key"))


@needs("pdflatex")
def test_a_latex_key_compiles(tmp_path):
    symbayes.sheet(EXAMPLES / "mugs.template", tmp_path / "quiz.tex", 3, figures=["tree"], title="50% & more")
    typeset((tmp_path / "quiz-key.tex").read_text("utf-8"), tmp_path)
