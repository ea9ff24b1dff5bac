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
CLUB = "60% of members swim and 55% row. "
CHOIR = "Of 40 singers, 22 read music, 15 play the piano and 9 do both. "
PAIR = "P(A) = 0.2 and P(B) = 0.5. "
PAPERS = (
    "30% of homes take the Echo, 25% take the Mail and 20% take the Globe; 10% take both the Echo and the Mail, "
    "8% take both the Echo and the Globe, 6% take both the Mail and the Globe, and 2% take all three. "
)
STALL = "A stall sells only hats, caps and scarves. "
SCARVES = "Three times as many caps are sold as scarves. " + ASK + "an item sold is a scarf?"
SCAN = "| | Gout | No gout |\n|---|---|---|\n| Test positive | 16 | 12 |\n| Test negative | 4 | 108 |\n\n"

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
    "overlapping counts": (CHOIR + ASK + "a singer neither reads music nor plays the piano?", "3/10"),
    "everyone does one": (CLUB + "Every member swims or rows. " + ASK + "a member does both?", "3/20"),
    "nobody does both": (
        "30% of members swim and 45% row. No member does both. " + ASK + "a member swims or rows?",
        "3/4",
    ),
    "exactly two": (PAPERS + ASK + "a home takes exactly two of the papers?", "9/50"),
    "at least two": (PAPERS + ASK + "a home takes at least two papers?", "1/5"),
    "a slight word in a list": (
        "50% of hotels have gyms, 30% have swimming pools and 20% have both. " + ASK + "a hotel has a pool but no gym?",
        "1/10",
    ),
    "only, and the rest both": (
        "10% of stalls sell only fruit, 30% sell only bread, and the rest sell both. " + ASK + "a stall sells fruit?",
        "7/10",
    ),
    "on and off": (
        "70% of staff live off site, 40% cycle and 25% do both. What percent of staff cycle and live on site?",
        "3/20",
    ),
    "a denial in the question, not in its premise": (
        "Ann wakes with probability 0.9 and Bob wakes with probability 0.6. "
        "If they wake independently, what is the probability that none of them wakes?",
        "1/25",
    ),
    "nested bounds": (
        "The probability that a tyre lasts more than 1 year is 0.9, and the probability that it lasts more than "
        "4 years is 0.3. Given that a tyre lasts more than 1 year, what is the chance that it lasts more than 4 years?",
        "1/3",
    ),
    "a difference": (
        "15% of diners order both soup and salad, and 25% order neither. The probability that a diner orders soup "
        "exceeds by 0.3 the probability that a diner orders salad. " + ASK + "a diner orders salad?",
        "3/10",
    ),
    "a factor": (
        "A diner is three times as likely to order soup as to order salad. 10% of diners order both and 50% order "
        "neither. " + ASK + "a diner orders soup?",
        "9/20",
    ),
    "a subset": ("Suppose that A ⊂ B. " + PAIR + "Find P(A | B).", "2/5"),
    "entailment": ("A logically entails B. " + PAIR + "Find P(B and not A).", "3/10"),
    "only if": (PAIR + "A occurs only if B occurs. Find P(A or B).", "1/2"),
    "exhaustive": ("The events A and B are exhaustive. If P(A) = 0.7 and P(B) = 0.5, find P(A and B).", "1/5"),
    "a question in words after notation": ("If P(A) = 0.35, what is the probability of not A?", "13/20"),
    "where the numbers come from": ("Our records give P(A) = 0.2 and P(B | A) = 0.5. Find P(A and B).", "1/10"),
    "answers to choose from": ("If P(A) = 0.2 and P(B | A) = 0.5, then P(AB) equals (a) 0.1 (b) 0.4 (c) 0.7", "1/10"),
    "a formula as a gloss": (
        "The chance that it snows is P(S) = 0.4, the chance that it is windy is P(W) = 0.5, and the chance that it "
        "snows and is windy is P(S and W) = 0.3. Given that it snows, what is the chance that it is windy?",
        "3/4",
    ),
    "the analogous event": (
        "Let A be the event that a tourist has a Metro ticket and B the analogous event for Tram. Suppose that "
        "P(A) = 0.5, P(B) = 0.3 and P(A and B) = 0.1. " + ASK + "a tourist has neither kind of ticket?",
        "3/10",
    ),
    "the chance for the second": (
        "The chance that the first gate is shut is 0.4, the chance for the second is 0.5, and the chance that both "
        "are shut is 0.3. " + ASK + "neither gate is shut?",
        "2/5",
    ),
    "sensitivity": (SCAN + "What is the sensitivity of the test?", "4/5"),
    "specificity": (SCAN + "Find the specificity.", "9/10"),
    "predictive value": (SCAN + "What is the positive predictive value of the test?", "4/7"),
    "only if, where both have numbers": (
        "A seed sprouts only if it is soaked. 50% of seeds are soaked and 20% of seeds sprout. "
        + ASK
        + "a soaked seed sprouts?",
        "2/5",
    ),
    "exactly when": (
        "40% of eggs are brown. An egg is sold exactly when it is over 50 g. 90% of brown eggs and 60% of eggs "
        "that are not brown are over 50 g. " + ASK + "a sold egg is brown?",
        "1/2",
    ),
    "a named member": (FERRY + "Ann is under 40. " + ASK + "she drank juice?", "5/8"),
    "one but not the other": (CHOIR + ASK + "a singer does one but not the other?", "19/40"),
    "subjects that share a verb": (
        "The probability that the cook will strike over pay is 0.3, the probability that the waiter will strike is "
        "0.5, and the probability that both will strike is 0.2. "
        + ASK
        + "the cook will strike if the waiter will not?",
        "1/5",
    ),
    "an event defined by the others": (
        "Lamp A fails with probability 0.1 and lamp B fails with probability 0.3, independently. "
        "The beacon fails if and only if both lamps fail. " + ASK + "the beacon does not fail?",
        "97/100",
    ),
    "cases in ratios": (STALL + "Twice as many hats are sold as caps and scarves combined. " + SCARVES, "1/12"),
}

REFUSED = {
    "ratios of some cases": STALL.replace("only ", "") + "Twice as many hats are sold as caps. " + SCARVES,
    "a ratio of a part of a case": STALL + "Twice as many red hats are sold as caps. " + SCARVES,
    "prices, not counts": "The table shows the prices.\n\n" + KETTLES + ASK + "an item is an iron?",
    "a part beside its whole": "| | Tested | Faulty |\n|---|---|---|\n| Oak | 50 | 5 |\n| Ash | 40 | 8 |\n\n"
    + ASK
    + "an oak is faulty?",
    "sensitivity among some": SCAN + "What is the sensitivity of the test in children?",
    "false positives among whom": SCAN + "What proportion are false positives?",
    "a wish": FERRY + ASK + "a passenger wants to drink juice?",
    "every member": FERRY + ASK + "every passenger is under 40?",
    "more members": FERRY + "Ten more passengers drank juice. " + ASK + "a passenger drank juice?",
    "at least one of something else": CHOIR + ASK + "a singer has at least one child?",
    "both, after a denial": "30% of members do not swim, 40% row and 10% fall into both groups. "
    + ASK
    + "a member swims and rows?",
    "most, not all": CLUB + "Most members swim or row. " + ASK + "a member does both?",
    "everyone of a kind": CLUB + "Every junior swims or rows. " + ASK + "a member does both?",
    "a third choice": CLUB + "Every member swims or rows or sails. " + ASK + "a member swims and rows?",
    "not exhaustive": "The events A and B are not exhaustive. If P(A) = 0.7 and P(B) = 0.5, find P(A and B).",
    "pairwise independence": "Let A, B and C be pairwise independent with P(A) = P(B) = P(C) = 0.5. Find P(ABC).",
    "conditional independence": "If A and B are conditionally independent given C and " + PAIR + "Find P(A and B).",
    "a condition on a formula": "P(A) = 0.2 if it snows. Find P(not A).",
    "bounds on two things": (
        "The probability that a tyre lasts more than 1 year is 0.9, and the probability that a chain lasts more than "
        "4 years is 0.3. " + ASK + "a tyre lasts more than 1 year and a chain lasts more than 4 years?"
    ),
    "so many percent more": (
        "15% of diners order both soup and salad, and 25% order neither. The probability that a diner orders soup "
        "is 30% more than the probability that a diner orders salad. " + ASK + "a diner orders salad?"
    ),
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
