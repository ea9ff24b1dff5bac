import json
from importlib.resources import files

import jsonschema
import pytest

import symbayes

TEST = "P(D) = 0.1; P(T | D) = 0.8; P(T | not D) = 0.3; Find P(D | T)."


def schema(name):
    return json.loads(files("symbayes").joinpath("schemas", f"{name}.json").read_text("utf-8"))


@pytest.mark.parametrize(
    "problem",
    [
        TEST,
        "P(A) = 0.5; P(B) = 0.7; Find P(A and B).",
        "P(A) = 0; Find P(B | A).",
        "P(A) = p (1 - p); P(A) = 0.16; Find p.",
        "H = {a, b}; P(a) = p; P(D | a) = 0.2; P(D | b) = 0.3; Find the MAP hypothesis given D.",
        "H = {a, b}; P(D | a) = 0.2; P(D | b) = 0.3; Find the ML hypothesis given D.",
    ],
)
def test_solutions_fit_their_schema(problem):
    saved = symbayes.solve(problem).to_dict()
    jsonschema.validate(saved, schema("solution"))
    saved["answers"][0]["exact"] = 0.25
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(saved, schema("solution"))


@pytest.mark.parametrize("work", ["By Bayes:\nP(D|T) = 8/35", "P(T) = 1.1\nP(D|T) = 0.08/1.1", "P(T) = )"])
def test_reports_fit_their_schema(work):
    jsonschema.validate(symbayes.check(TEST, work).to_dict(), schema("report"))
