import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from sympy import Rational

import symbayes
from tests.kernel.test_laws import alterations, nodes

SEEDLINGS = Path(__file__).parents[3] / "examples" / "seedlings.csv"
ORDERS = """Price,Wait time,Queue,Returns
$,0-10,None,yes
$$,>10,long,no
$$,0-10,None,yes
$,>10,None,no
$,0-10,long,yes
"""


@pytest.fixture
def orders(tmp_path):
    (tmp_path / "orders.csv").write_text(ORDERS)
    return tmp_path / "orders.csv"


def answer(text, data, **options):
    saved = json.loads(json.dumps(symbayes.solve(text, data=data, **options).to_dict()))
    assert symbayes.verify(saved)
    return saved["answers"][-1]


@pytest.mark.parametrize(
    ("question", "exact"),
    [
        ("Find P(Returns = yes).", "3/5"),
        ("Find P(Queue = None | Returns = no).", "1/2"),
        ("Find P(Price = $$ | Wait time = 0-10).", "1/3"),
        ("Find P(Wait time = >10 or Price = $$ | not long).", "2/3"),
        ("Find P(yes) - P(yes | long).", "1/10"),
        ("Find P(Returns = yes | Price = $, Queue = None) by naive Bayes.", "8/11"),
        ("P(A) = 0.3. Find P(yes). Find P(not A).", "7/10"),
    ],
)
def test_values_counted_by_hand(orders, question, exact):
    assert answer(question, orders)["exact"] == exact


def test_a_condition_that_no_row_meets(orders):
    assert answer("Find P(long | Wait time = >10, Returns = yes).", orders)["status"] == "undefined"


@pytest.mark.parametrize("seed", range(6))
def test_naive_bayes_agrees_with_scikit_learn(tmp_path, seed):
    from sklearn.naive_bayes import CategoricalNB

    chance = random.Random(seed)
    sizes = [chance.randint(2, 18) for _ in range(4)] + [chance.randint(2, 4)]
    rows = [[index % size for size in sizes] for index in range(18)]
    rows += [[chance.randrange(size) for size in sizes] for _ in range(60)]
    (tmp_path / "t.csv").write_text("A,B,C,D,Y\n" + "\n".join(",".join(map(str, row)) for row in rows))
    instance, weight = rows[-1][:-1], chance.choice([1, 2, 0.5])
    model = CategoricalNB(alpha=weight).fit([row[:-1] for row in rows], [row[-1] for row in rows])
    evidence = ", ".join(f"{name} = {value}" for name, value in zip("ABCD", instance, strict=True))
    found = answer(f"Classify {evidence} by naive Bayes with Laplace smoothing (k = {weight}).", tmp_path / "t.csv")
    scores = [Fraction(found["scores"][str(label)]) for label in model.classes_]
    assert [float(score / sum(scores)) for score in scores] == pytest.approx(model.predict_proba([instance])[0])
    assert str(model.predict([instance])[0]) in found["choice"]


# Of 3 rows with yes, 2 have $; of 2 with no, 1 has.
@pytest.mark.parametrize(
    ("text", "likelihoods"),
    [
        ("Classify Price = $ by naive Bayes.", ("2/3", "1/2")),
        ("Use naive Bayes to classify (Price = $) without smoothing.", ("2/3", "1/2")),
        ("Classify Price = $ with Laplace smoothing.", ("3/5", "1/2")),
        ("Classify Price = $ using Naive Bayes with Laplace smoothing, alpha = 0.5.", ("5/8", "1/2")),
        ("Classify Price = $ by naive Bayes with add-2 smoothing.", ("4/7", "1/2")),
        ("Classify Price = $ by naive Bayes with an m-estimate, m = 3.", ("7/12", "1/2")),
        ("Classify Price = $ by naive Bayes with m = 4, p = 1/4.", ("3/7", "1/3")),
    ],
)
def test_smoothing(orders, text, likelihoods):
    yes, no = map(Rational, likelihoods)
    scores = {"yes": str(yes * 3 / 5), "no": str(no * 2 / 5)}
    assert answer(text, orders)["scores"] == scores
    assert answer(symbayes.solve(text, data=orders).reading, orders)["scores"] == scores


def test_every_tied_class_is_reported(orders):
    assert answer("The class is Price. Classify long by naive Bayes.", orders)["choice"] == ["$", "$$"]


def test_a_zero_count_is_pointed_out(orders):
    assert "rules out yes" in answer("Classify Wait time = >10 by naive Bayes.", orders)["notes"][0]


def test_strict_needs_the_independence_stated(orders):
    question = "Classify Price = $, Queue = long by naive Bayes."
    assert "independent given Returns" in answer(question, orders)["assumptions"][0]
    assert answer(question, orders, strict=True)["status"] == "unsolved"
    stated = answer(f"Price and Queue are independent given Returns. {question}", orders, strict=True)
    assert (stated["choice"], stated["assumptions"]) == (["yes"], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Classify Queue = short by naive Bayes.", "Queue has no value short"),
        ("Classify queue = long by naive Bayes.", "Do you mean Queue"),
        ("Classify Queue = long, Returns = no by naive Bayes.", "Returns is the class"),
        ("Classify Queue = long, Queue = None by naive Bayes.", "given twice"),
        ("Ignore Queue. Classify Queue = long by naive Bayes.", "to be ignored"),
        ("Classify Queue = long by naive Bayes with the m-estimate.", "how much to smooth"),
        ("m = 3\nClassify Queue = long by naive Bayes.", "no question uses this"),
        ("The class is Return. Find the MDL decision tree.", "Do you mean Returns"),
        ("P(Returns = yes) = 0.5. Classify Queue = long by naive Bayes.", "come from the table"),
        ("Find P(Rain | Queue = long).", "Rain is not in the table"),
    ],
)
def test_refusals(orders, text, message):
    with pytest.raises(symbayes.SymbayesError, match=message):
        symbayes.solve(text, data=orders)


def test_a_question_about_a_table_needs_one():
    with pytest.raises(symbayes.SymbayesError, match="--data"):
        symbayes.solve("Find the MDL decision tree.")


@pytest.mark.parametrize(
    "text",
    [
        "Find P(Sprouts = yes | Light = sun).",
        "Find P(Sprouts = yes | Soil = clay, Light = sun) by naive Bayes with Laplace smoothing.",
        "Ignore Soil. Find the MDL decision tree.",
    ],
)
def test_any_one_alteration_is_rejected(text):
    saved = symbayes.solve(text, data=SEEDLINGS).to_dict()
    assert symbayes.verify(saved)
    assert [change for change in alterations(saved) if symbayes.verify(saved)] == []


def test_any_one_change_to_a_tree_or_a_winner_is_rejected():
    saved = symbayes.solve("Classify sun, daily by naive Bayes. Find the MDL tree.", data=SEEDLINGS).to_dict()
    others = {"label": "maybe", "rows": 99, "errors": 5, "attribute": "Sprouts", "classes": 3, "winners": ["no"]}
    changed = set()
    for node in list(nodes([answer["steps"] for answer in saved["answers"]])):
        for key in others.keys() & node.keys():
            original, node[key] = node[key], others[key]
            assert not symbayes.verify(saved), (key, node)
            node[key] = original
            changed.add(key)
    assert changed == others.keys()
    assert symbayes.verify(saved)


def test_the_saved_table_is_counted_again():
    saved = symbayes.solve("Find P(Sprouts = yes).", data=SEEDLINGS).to_dict()
    column = saved["problem"]["facts"][-1]
    for cells in (column["cells"].replace("0", "1", 1), column["cells"][1:], column["cells"].replace("0", "7", 1)):
        column["cells"] = cells
        assert not symbayes.verify(saved)
