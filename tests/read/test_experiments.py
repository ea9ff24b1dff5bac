"""Word problems about draws. Each answer was worked out apart from the reader."""

import subprocess
import sys

import pytest
from lark import Lark

import symbayes
from symbayes.read.experiments import frames

TIN = "A tin holds 2 white, 3 pink and 5 brown sweets. "
TWO = "Jar A holds 1 white and 3 pink beads. Jar B holds 4 white and 2 pink beads. "

READ = [
    # One collection
    (TIN + "A sweet is taken at random. What is the chance that it is not brown?", "1/2"),
    (TIN + "Two sweets are taken. Find the probability that both are pink.", "1/15"),
    (TIN + "Two sweets are taken with replacement. Find the probability that both are pink.", "9/100"),
    (TIN + "Three are taken. Find the probability that at least one is white.", "8/15"),
    (TIN + "Three are taken. Find the probability that two are brown and the other is pink.", "1/4"),
    (TIN + "Three are taken. Find the probability of one of each colour.", "1/4"),
    (TIN + "Two are taken. Find the probability that they are the same colour.", "14/45"),
    (TIN + "Two are taken. Find the probability that they are not both brown.", "7/9"),
    (TIN + "Find the probability of taking a white sweet and then a pink one.", "1/15"),
    (TIN + "Find the probability of taking a white sweet and a pink one.", "2/15"),
    (TIN + "You take a sweet and it is pink. You then take another. What is the probability that it is pink?", "2/9"),
    (TIN + "Two are taken. If the second is brown, what is the probability that the first is white?", "2/9"),
    (
        "A crate has 9 lamps, of which 2 are faulty. Three lamps are tested. Find the probability that all are good.",
        "5/12",
    ),
    ("A panel of 3 is chosen from 4 men and 3 women. Find the probability that it has more women than men.", "13/35"),
    ("Tickets numbered 1 to 20 are in a hat. One is drawn. What is the chance that it is a multiple of 4 or 5?", "2/5"),
    # Dice, coins and cards
    ("Two dice are thrown. What is the probability that the total is at least 11?", "1/12"),
    ("An 8-sided die is rolled twice. What is the probability that the product is odd?", "1/4"),
    (
        "A red die and a white die are rolled. Given that the sum is 4, what is the probability that the red die is 1?",
        "1/3",
    ),
    ("A die is rolled 4 times. Find the probability that the first six is on the third roll.", "25/216"),
    ("A coin is flipped 6 times. What is the probability of at most one tail?", "7/64"),
    ("A coin lands heads with probability 0.7. It is tossed twice. Find the probability of two tails.", "9/100"),
    ("A coin is tossed and a die is rolled. Find the probability of getting a tail and a prime.", "1/4"),
    ("Two cards are dealt from a deck. What is the probability that neither is a face card?", "10/17"),
    (
        "One card is lost from a deck. A card is then drawn and it is a club. "
        "Find the probability that the lost card is a club.",
        "4/17",
    ),
    ("Three dice are rolled. What is the probability that the smallest is at least 5?", "1/27"),
    ("Two number cubes are rolled. What is the probability that the sum is 4?", "1/12"),
    ("A die is rolled. What is the probability that it is not 2 or 3?", "2/3"),
    ("A letter is picked at random from the word PARALLEL. What is the probability that it is an L?", "3/8"),
    ("Two letters are picked from the word BANANA. What is the probability that both are vowels?", "1/5"),
    ("A test has 4 questions with 3 choices each. A pupil guesses. Find the probability of at least 3 correct.", "1/9"),
    # Stages
    (
        TWO
        + "A jar is picked at random and a bead is drawn. It is white. Find the probability that it came from jar A.",
        "3/11",
    ),
    (
        TWO + "A bead is moved from A to B. Then a bead is drawn from B. What is the probability that it is pink?",
        "11/28",
    ),
    (TWO + "One bead is drawn from each jar. What is the probability that they match?", "5/12"),
    (
        TWO + "A die is rolled. If it shows a 6, a bead is drawn from jar A. Otherwise a bead is drawn from jar B. "
        "Given that the bead is pink, what is the probability that the die showed a 6?",
        "9/29",
    ),
    (
        TWO + "The probabilities of choosing jars A and B are 0.2 and 0.8 respectively. A bead is drawn. "
        "Find the probability that it is white.",
        "7/12",
    ),
    (
        "An urn has 1 red and 2 blue balls. A ball is drawn and put back along with 3 more balls of the same colour. "
        "Then two balls are drawn. What is the probability that both are red?",
        "2/15",
    ),
    (
        "An urn has 1 red and 2 blue balls. A ball is drawn. If it is red, it is replaced; if it is blue, it is not "
        "replaced. Another ball is drawn. What is the probability that the second ball is red?",
        "4/9",
    ),
    (
        "A purse holds 5 fair coins and 1 two-headed coin. I pick a coin at random and toss it twice. Both are heads. "
        "What is the probability that it is the two-headed coin?",
        "4/9",
    ),
    (
        "I own a 4-sided die and a 10-sided die. I choose one at random, roll it and get a 2. "
        "What is the probability that I chose the 4-sided die?",
        "5/7",
    ),
    (
        "A witness tells the truth 9 times out of 10. A coin is tossed and she says that it is heads. "
        "What is the probability that it is heads?",
        "9/10",
    ),
    # One stated chance
    (
        "20% of the eggs are cracked. Four eggs are chosen. What is the probability that exactly one is cracked?",
        "256/625",
    ),
    (
        "The probability that a seed sprouts is 0.9. Of 3 seeds, what is the chance that at least one does not sprout?",
        "271/1000",
    ),
]

# Each of these would have a wrong answer if some of its words were passed over.
UNREAD = [
    TIN + "Two are taken, and one of them is pink. What is the probability that both are pink?",
    TIN + "Three are taken. What is the probability that the tin contains no white sweets?",
    TIN + "Two children each take two sweets. What is the probability that at least one is white?",
    TIN + "A sweet is taken and replaced if it is pink. Another is taken. What is the chance that the second is pink?",
    TIN + "Two are taken and then put back. What is the probability that both are pink?",
    TIN + "A sweet is taken from another tin. What is the probability that it is pink?",
    TIN + "A pink sweet is taken. What is the probability of taking a white sweet?",
    TIN + "A sweet is taken. It is pale. What is the probability that it is pink?",
    TIN + "Two are taken. What is the probability of getting a pink sweet?",
    "A tin holds 2 white sweets, 3 pink sweets and some green ones. One is taken. What is the chance that it is pink?",
    "Of 10 pupils, 6 play chess and 4 play bridge. One is chosen. What is the chance that she plays chess or bridge?",
    TIN + "A sweet is taken and replaced, and another is taken. What is the chance of a pink and a white?",
    "20% of buses are 3 to 5 minutes late. Of 4 buses, find the chance that 2 are 4 to 5 minutes late.",
    "A lopsided die is rolled. What is the probability of a 2?",
    "A die is rolled. If it is even, a coin is tossed. What is the probability of heads?",
    "A coin is tossed 5 times. What is the probability of 3 heads in a row?",
    "A card is drawn from a deck. What is the probability that it is a black jack or queen?",
    "A deck of 52 cards contains 5 aces. A card is drawn. What is the probability that it is an ace?",
    "20% of cats are deaf. Four dogs are chosen. What is the probability that exactly one is deaf?",
]

EDITS = [
    lambda text: text.replace("?", " or is sticky?") if text.endswith("?") else text[:-1] + " or is sticky.",
    lambda text: text.replace(". ", ". 7 are set aside. ", 1),
    lambda text: text.replace(". ", ". This is repeated. ", 1),
    lambda text: text[:-1] + ", given that it is sticky" + text[-1],
]


@pytest.mark.parametrize(("text", "exact"), READ)
def test_the_answer_is_that_of_the_printed_reading(text, exact):
    assert str(symbayes.solve(text).exact) == exact
    assert str(symbayes.solve(symbayes.reading(text)).exact) == exact


def read_as_experiment(text):
    try:
        return "X = " in symbayes.solve(text).to_dict()["reading"]
    except symbayes.SymbayesError:
        return False


@pytest.mark.parametrize("text", UNREAD)
def test_words_that_matter_are_not_passed_over(text):
    assert not read_as_experiment(text)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_that_changes_the_meaning_stops_the_reading(edit):
    assert [edit(text) for text, _ in READ[::6] if read_as_experiment(edit(text))] == []


def test_an_assumption_on_replacement_is_stated_and_strict_forbids_it():
    text = TIN + "Two sweets are taken. Find the probability that both are pink."
    assert symbayes.solve(text).to_dict()["answers"][0]["assumptions"] == ["the things are drawn without replacement"]
    with pytest.raises(symbayes.SymbayesError, match="nothing may be assumed"):
        symbayes.solve(text, strict=True)
    stated = text.replace("taken", "taken without replacement")
    assert symbayes.solve(stated, strict=True).to_dict()["answers"][0]["assumptions"] == []


def test_an_arrangement_is_refused_as_one():
    with pytest.raises(symbayes.SymbayesError, match="seating or ordering") as raised:
        symbayes.solve(
            "Five guests are seated at random on a bench. Find the probability that two given ones are adjacent."
        )
    assert raised.value.kind == "unread"


def test_a_slip_in_notation_is_not_taken_for_english():
    with pytest.raises(symbayes.SymbayesError, match="line 2") as raised:
        symbayes.solve("Tin holds 2 white, 3 pink\nX = 2 draws from Tin without replacment\nFind P(X1 is pink).")
    assert raised.value.kind == "syntax"


def test_the_frames_are_a_grammar_that_lark_compiles():
    assert Lark(frames.grammar_text(), start="event").rules


def test_other_word_problems_do_not_load_this_reader():
    text = "10% of 3 kg bars are bent. 20% of bent bars rust. What is the probability that a bar is bent and rusts?"
    script = (
        "import contextlib, sys, symbayes\n"
        f"with contextlib.suppress(symbayes.SymbayesError): symbayes.reading({text!r})\n"
        "print('symbayes.read.experiments' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
