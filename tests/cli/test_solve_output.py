import json

import pytest

import symbayes
from tests.running import run

PROBLEM = ("solve", "--text", "P(D) = 0.02; P(T | D) = 0.9; P(T | not D) = 0.05; Find P(D | T).")


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("out.tex", b"% Needs \\usepackage{amsmath,tikz}"),
        ("out.md", b"**Given**"),
        ("out.HTML", b"<!DOCTYPE html>"),
        ("out.pdf", b"%PDF-"),
        ("out.svg", b"<svg "),
        ("out.tikz", b"\\begin{tikzpicture}"),
        ("out.other", b"Given  "),
    ],
)
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    assert run(*PROBLEM, "--figure", "tree", "-o", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_method_is_saved_with_steps_that_verify():
    saved = json.loads(run(*PROBLEM, "--method", "odds", "--format", "json").out)
    assert "likelihood-ratio" in [step["rule"] for step in saved["answers"][0]["steps"]]
    assert symbayes.verify(saved)


def test_the_flags_for_notation():
    result = run(*PROBLEM, "--complement", "prime", "--probability", "Pr", "--numbers", "fractions", "--digits", "2")
    assert "Pr(T | D') = 1/20" in result.out
    assert result.out.endswith("18/67 ≈ 0.27.\n")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (("--figure", "pie"), "Choose from tree"),
        (("--method", "guess"), "Choose from odds, table"),
        (("--digits", "0"), "from 1 to 100"),
        (("--format", "svg"), "--figure"),
        (("--format", "svg", "--figure", "tree", "--figure", "bars"), "one figure"),
        (("--format", "tikz", "--figure", "decision-tree"), "not a decision tree"),
    ],
)
def test_a_bad_choice_says_what_to_write(flags, advice):
    result = run(*PROBLEM, *flags)
    assert (result.status, result.out) == (2, "")
    assert advice in result.err
