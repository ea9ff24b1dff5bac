"""Tables and the rules of probability in words, against answers worked out apart from the reader."""

from fractions import Fraction

import pytest

import symbayes

ASK = "What is the probability that "
FERRY = (
    "A ferry line sorted 200 passengers by age and by what they drank.\n\n"
    "| Age / Drink | Green tea | Black tea | Juice | Total |\n|---|---|---|---|---|\n"
    "| 18-39 | 10 | 20 | 50 | 80 |\n| 40-64 | 25 | 30 | 15 | 70 |\n| 65+ | 15 | 30 | 5 | 50 |\n"
    "| Total | 50 | 80 | 70 | 200 |\n\n"
)
HEIGHTS = "| Father / Son | Tall | Short |\n|---|---|---|\n| Tall | 12 | 3 |\n| Short | 5 | 20 |\n\n"
GYM = (
    "The table shows how often members swim, and how many recovered from a strain.\n\n"
    "| Swimming / Outcome | Success | Failure |\n|---|---|---|\n"
    "| Always | 30 | 10 |\n| Nearly always | 12 | 8 |\n| Never | 8 | 32 |\n\n"
)
KETTLES = "| | In stock | Out of stock |\n|---|---|---|\n| Kettle | 6 | 2 |\n| Toaster | 9 | 3 |\n| Iron | 1 | 4 |\n\n"
HENS = "10% of farms keep no hens, 30% keep one, 35% keep two and the rest keep three or more. "
DAYS = "20% of guests stay exactly one night, 30% stay two nights and 15% stay three or more nights. "

SOLVED = {
    "a range of headings": (FERRY + ASK + "a passenger is at least 40 years old?", "3/5"),
    "a range in other words": (FERRY + ASK + "a passenger aged 65 or older drank juice?", "1/10"),
    "the noun of two headings": (FERRY + ASK + "a passenger under 40 prefers tea?", "3/8"),
    "neither heading": (FERRY + ASK + "a passenger drank neither juice nor green tea?", "2/5"),
    "a picked member": (
        FERRY + "A passenger who drank juice is picked. " + ASK + "she is under 65?",
        "13/14",
    ),
    "letters for headings": (FERRY + "Let J = drank juice and let Y = is under 65. Find P(J | Y).", "13/30"),
    "the same headings on both axes": (HEIGHTS + ASK + "the son is tall, given that the father is short?", "1/5"),
    "one predicate for both axes": (HEIGHTS + ASK + "the father or the son is tall?", "1/2"),
    "never as a heading": (GYM + ASK + "a member who never swims is a success?", "1/5"),
    "a heading inside another": (GYM + ASK + "a member nearly always swims?", "1/5"),
    "headings that differ in a preposition": (KETTLES + ASK + "an item that is out of stock is an iron?", "4/9"),
    "headings as names": (KETTLES + "Find P(Kettle or Iron).", "13/25"),
    "yes and no": (
        "| Insured / Flooded | Yes | No |\n|---|---|---|\n| Yes | 4 | 36 |\n| No | 6 | 54 |\n\n"
        + ASK
        + "one that is not insured is flooded?",
        "1/10",
    ),
    "blank cells": (
        "| | Ripe | Green | Total |\n|---|---|---|---|\n|Plum| 7 | | 12 |\n| Pear | | ? | |\n| Total | 10 | | 30 |\n\n"
        + ASK
        + "a pear is green?",
        "5/6",
    ),
    "columns of spaces": (
        "      Oak  Ash\nNorth   3    5\nSouth   9    3\n\n" + ASK + "an oak is in the north?",
        "1/4",
    ),
    "a tabular": (
        "\\begin{tabular}{l|cc}\n & Oak & Ash \\\\ \\hline\nNorth & 3 & 5 \\\\\nSouth & 9 & 3 \\\\\n\\end{tabular}\n"
        + ASK
        + "an ash is in the south?",
        "3/8",
    ),
    "columns that each add up to 1": (
        "| | Nurses | Porters |\n|---|---|---|\n| Bus | 0.2 | 0.6 |\n| Tram | 0.5 | 0.1 |\n| Car | 0.3 | 0.3 |\n\n"
        + ASK
        + "a porter comes by bus or tram?",
        "7/10",
    ),
    "one line of numbers": (
        "| Goals | 0 | 1 | 2 | 3 or more |\n|---|---|---|---|---|\n| Probability | 0.2 | 0.4 | ? | 0.1 |\n\n"
        + ASK
        + "there are at least two goals?",
        "2/5",
    ),
    "cases that are numbers": (
        HENS + "Given that a farm keeps a hen, what is the chance that it keeps at most two?",
        "13/18",
    ),
    "the number that is left out": (DAYS + ASK + "a guest stays fewer than two nights?", "11/20"),
}

REFUSED = {
    "a range that cuts a heading": FERRY + ASK + "a passenger is under 50?",
    "another unit": FERRY + ASK + "a passenger is under 40 kg?",
    "a further noun": FERRY + ASK + "a passenger is a sailor under 40?",
    "a further condition": FERRY + ASK + "a passenger from Malta drank juice?",
    "a further alternative": FERRY + ASK + "a passenger drank juice or coffee?",
    "another verb": FERRY + ASK + "a passenger hates juice?",
    "two members": FERRY + "Two passengers are picked at random. " + ASK + "they drank juice?",
    "news that the table lacks": FERRY + "A passenger is picked and is seasick. " + ASK + "she drank juice?",
    "a heading in other words": GYM + ASK + "a member who recovered never swims?",
    "a title without a heading": GYM + ASK + "a member who swims is a success?",
    "a heading of either axis": HEIGHTS + ASK + "he is tall?",
    "a denial of two headings": KETTLES + ASK + "an item is not an iron in stock?",
    "blanks that nothing fixes": "| | Ripe | Green |\n|---|---|---|\n| Plum | 7 | |\n| Pear | 2 | 3 |\n\n"
    + ASK
    + "a pear is ripe?",
    "counts that may overlap": "Of 50 pupils:\n\n| Sport | Number |\n|---|---|\n| Golf | 30 |\n| Judo | 35 |\n\n"
    + ASK
    + "a pupil does judo?",
    "another quantity": HENS + ASK + "a farm keeps at least two goats?",
    "another verb for the numbers": HENS + ASK + "a farm buys at least two hens?",
    "two quantities": "20% of farms keep two hens and 30% keep three goats. " + ASK + "a farm keeps at least two hens?",
}


def exact(text):
    """The last answer, or None if there is none."""
    try:
        answer = symbayes.solve(text).to_dict()["answers"][-1]
    except symbayes.SymbayesError:
        return None
    return Fraction(answer["exact"]) if answer["status"] == "solved" else None


@pytest.mark.parametrize(("text", "expected"), SOLVED.values(), ids=SOLVED)
def test_solved(text, expected):
    assert exact(text) == Fraction(expected)


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_refused(text):
    assert exact(text) is None
