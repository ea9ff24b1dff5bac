"""Runs the examples in the README and the manual."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import symbayes
from tests.running import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^(`{3,})(\w*)[^\n]*\n(.*?)^\1$", re.MULTILINE | re.DOTALL)


def fences(language):
    return [
        pytest.param(fence[3], id=f"{page.name}:{text.count(chr(10), 0, fence.start()) + 1}")
        for page in PAGES
        for text in [page.read_text("utf-8")]
        for fence in FENCE.finditer(text)
        if fence[2] == language
    ]


@pytest.fixture(autouse=True)
def beside_a_copy_of_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", fences("symbayes"))
def test_problems(text):
    stated = dict(re.findall(r"^# (answer|status|error|data): (.*)$", text, re.MULTILINE))
    if "error" in stated:
        with pytest.raises(symbayes.SymbayesError) as caught:
            symbayes.solve(text, data=stated.get("data"))
        assert caught.value.kind == stated["error"]
        return
    answer = symbayes.solve(text, data=stated.get("data")).to_dict()["answers"][-1]
    assert answer["status"] == stated.get("status", "solved")
    if "answer" in stated:
        assert stated["answer"] in (answer.get("exact"), ", ".join(answer.get("choice", [])))


@pytest.mark.parametrize("code", fences("python"))
def test_programs(code):
    exec(compile(code, "docs", "exec"), {"__name__": "docs"})


@pytest.mark.parametrize("transcript", fences("console"))
def test_commands_print_what_is_shown(transcript):
    """A line of three dots stands for any output, and a command shown with none only has to run."""
    for command, shown in re.findall(r"^\$ symbayes (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE):
        result = run(*shlex.split(command, comments=True))
        if shown.strip():
            pattern = ".*".join(re.escape(part.strip()) for part in re.split(r"(?m)^\.\.\.$", shown))
            assert re.fullmatch(pattern, (result.out + result.err).strip(), re.DOTALL), result
        else:
            assert result.status < 2, result


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", FENCE.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
