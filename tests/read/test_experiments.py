"""Word problems about draws. Each answer was worked out apart from the reader."""

import random
import re
import subprocess
import sys

import pytest
from lark import Lark

import symbayes
from symbayes.errors import Span
from symbayes.model.problem import Problem
from symbayes.read.experiments import frames, read_experiment
from symbayes.read.passage import Passage
from symbayes.read.text import clean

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
    (
        TWO + "Jar A is twice as likely to be chosen as jar B. A bead is drawn. What is the chance that it is white?",
        "7/18",
    ),
    (
        TWO + "I toss a coin to choose a jar, and draw a bead. It is white. What is the chance that I chose jar B?",
        "8/11",
    ),
    (
        "Jar A holds 1 white and 3 pink beads. Jar B holds 5 of each. A bead is drawn from a jar chosen at random. "
        "What is the chance that it is white?",
        "3/8",
    ),
    (
        "A purse holds 5 fair coins and 1 two-headed coin. I pick a coin at random and toss it twice. Both are heads. "
        "What is the probability that the next toss is a head?",
        "13/18",
    ),
    (
        "Hat A has slips numbered 1 to 4 and hat B has slips numbered 1 to 3. A hat is chosen at random and a slip is "
        "drawn. If it is odd, what is the chance that it came from hat B?",
        "4/7",
    ),
    (
        "| Crate | Ripe | Green |\n| --- | --- | --- |\n| A | 1 | 3 |\n| B | 2 | 2 |\n\n"
        "A crate is chosen at random and a plum is drawn. It is ripe. What is the chance that it came from crate A?",
        "1/3",
    ),
    # Other ways of saying what there is
    (
        "| | Oak | Pine | Total |\n| --- | --- | --- | --- |\n| Long | 3 | 1 | 4 |\n| Short | 2 | 4 | 6 |\n\n"
        "Two planks are taken without replacement. Find the probability that both are long oak planks.",
        "1/15",
    ),
    (TIN + "The brown sweets are removed. A sweet is taken. What is the probability that it is pink?", "3/5"),
    (TIN + "Two pink sweets are added. A sweet is taken. What is the probability that it is pink?", "5/12"),
    ("All the aces are removed from a deck. A card is drawn. What is the probability that it is a king?", "1/12"),
    (
        "A pen holds 4 goats and 6 sheep, of which 1 goat and 3 sheep are lame. Two animals are picked. "
        "What is the probability that both are lame sheep?",
        "1/15",
    ),
    ("A choir has 8 singers, including Ida and Max. Two are chosen. Find the chance that Ida is chosen.", "1/4"),
    (
        "A rack has 20 tiles. A quarter of them are cracked. Two are taken. Find the chance that both are cracked.",
        "1/19",
    ),
    (
        "A stall has 3 breads: rye, wheat and corn, and 2 spreads: jam and honey. You pick a bread and a spread at "
        "random. What is the probability of rye with honey?",
        "1/6",
    ),
    (
        "A card is drawn. In a deck of 52 cards, half are red. The 9 of clubs is unique. Find the chance of a club.",
        "1/4",
    ),
    ("A spinner has 5 equal sectors: 2 red and 3 blue. It is spun twice. Find the chance of no red.", "9/25"),
    ("A 4-sided die and an ordinary die are rolled. What is the probability that the sum is 3?", "1/12"),
    (
        "Four people are picked at random. What is the chance that they all have different birthdays?",
        "47831784/48627125",
    ),
    ("Two letters are picked from the alphabet. What is the probability that both are vowels?", "2/65"),
    ("A wheel has 3 red and 2 black slots. It is spun twice. What is the chance of red both times?", "9/25"),
    ("A cube has faces numbered 1 to 6. It is thrown twice. What is the chance that both are even?", "1/4"),
    ("A tray of 6 buns has 2 with jam and 4 without jam. One is taken. What is the chance that it has jam?", "1/3"),
    # The small words of an event
    ("A die is rolled. What is the probability that the number is up to 4?", "2/3"),
    ("A die is rolled 4 times. What is the probability that the first six comes by the second roll?", "11/36"),
    ("A die is rolled 4 times. What is the probability that the second six comes on the third roll?", "5/108"),
    ("A number is picked from 1 to 12. What is the chance that it is divisible by 2 but not by 3?", "1/3"),
    ("A number is picked from 1 to 12. What is the chance that it is neither a multiple of 2 nor 3?", "1/3"),
    (TIN + "Three are taken. What is the probability that all the white sweets are taken?", "1/15"),
    ("Four cards are dealt from a deck. What is the probability of one from each suit?", "2197/20825"),
    ("Two dice are thrown. What is the probability that the numbers differ by at least 4?", "1/6"),
    ("A coin is tossed 6 times. What is the probability of as many heads as tails?", "5/16"),
    ("A coin is tossed 5 times. What is the probability that more than half are heads?", "1/2"),
    ("A coin is tossed 3 times. What is the probability of tails, heads, tails?", "1/8"),
    ("A coin is tossed 3 times. What is the probability that heads and tails alternate?", "1/4"),
    ("A die is rolled until a 1 appears. What is the probability that more than 2 rolls are needed?", "25/36"),
    ("A die is rolled 3 times. If getting a prime is a success, what is the probability of 2 successes?", "3/8"),
    ("A die is rolled. Ida wins if it shows a 5 or a 6. What is the probability that Ida wins?", "1/3"),
    # One stated chance
    (
        "An archer hits the mark with probability 0.9. She shoots 3 times. Find the chance that she misses once.",
        "243/1000",
    ),
    ("10% of lamps burn over 900 hours. Of 2 lamps, what is the chance that both burn over 900 hours?", "1/100"),
    (
        "In a wood, 50% of the trees are oaks, 30% are elms and the rest are limes. Three trees are picked at random. "
        "What is the probability of exactly one lime and two oaks?",
        "3/20",
    ),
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
    "A number is picked from 1 to 30. What is the probability that it ends in 5?",
    "A number is picked from 1 to 30. What is the probability that it contains a 2?",
    "A die is rolled 3 times. What is the probability of a 6 by the second roll?",
    "A number is picked from 1 to 10 twice. What is the probability that both are even?",
    "A card is drawn from a deck. The hearts are red. What is the probability of a red king?",
    "Five cards are drawn from a deck. 4 of the cards are aces. What is the probability of exactly one ace?",
    "A coin is tossed 3 times. What is the probability of at least one head and one tail?",
    "Two dice are rolled. What is the probability that the two dice show 8?",
    TIN + "Three are taken. What is the probability that not one is pink?",
    TIN + "A pair is taken. What is the probability that it is pink?",
    TIN + "If Max takes a sweet that is not pink, what is the probability that Ida takes a white sweet?",
    "12 pupils have a dog and 8 pupils have a cat. A pupil is chosen. What is the probability that she has a dog?",
    "Two dice are rolled. What is the probability of not rolling a 5?",
    "A box has 5 red balls and 3 large balls. A ball is chosen. What is the probability that it is red?",
    "A family has 3 children. What is the probability that they have a girl?",
    "A coin is tossed or a die is rolled. What is the probability of a head?",
    "Ida and Max toss a coin twice. What is the probability of two heads?",
    "Two coins are tossed. One coin lands heads with probability 0.7. What is the probability of two heads?",
    "In a deck of 52 cards there are not 4 aces. A card is drawn. What is the probability that it is an ace?",
    TWO + "A bead is drawn from A or B. What is the probability that it is pink?",
    TIN + "Three are taken. What is the probability that exactly two are pink, the first being pink?",
    TIN + "Two are taken independently. What is the probability that both are pink?",
    TIN + "A sweet is taken from the front row. What is the probability that it is pink?",
    TIN + "Max deliberately takes a sweet. What is the probability that it is pink?",
    TIN + "A pink sweet is removed and then replaced. A sweet is taken. What is the probability that it is pink?",
    "The pink sweets are stuck. " + TIN + "A sweet is taken. What is the probability that it is pink?",
    "3 out of 10 fuses in a box are blown. Two fuses are drawn. What is the probability that both are blown?",
    "30% of pupils own a red bike. Five pupils are chosen. What is the probability that two own a bike?",
    "30% of pupils sell a bike. Five pupils are chosen. What is the probability that two buy a bike?",
    "30% of buses arrive late. Five buses are chosen. What is the probability that two arrive on time?",
    "30% of buses are late when it snows. Five buses are chosen. What is the probability that two are late?",
    "On snowy days, 30% of buses are late. Five buses are chosen. What is the probability that two are late?",
    "30% of male cats are deaf. Five cats are chosen. What is the probability that two are deaf?",
    "30% of smokers are men. Five men are chosen. What is the probability that two are smokers?",
    "The chance that all seeds sprout is 0.1. Five seeds are sown. What is the probability that two sprout?",
    "20% of cats are deaf. Four dogs are chosen. What is the probability that exactly one is deaf?",
]

# Where an edit may be made, and what it may put there. Each changes the meaning, or leaves it unclear.
EDITS = {
    "a denial": (r"\b(is|are|has|holds)\b(?! the (probability|chance)| not)", [r"\1 not"]),
    "an alternative": (r"(?=[.?]$)", [" or is sticky", " or a pear"]),
    "a condition": (
        r"(?=[.?]$)",
        [", given that it is sticky", " if Max cheats", " by the ninth try", " near the door"],
    ),
    "news": (r"\. (?=What|Find)", [". It is sticky. ", ". One falls out. ", ". This is repeated. ", ". So does Max. "]),
    "a stray number": (r"\. (?=[A-Z])", [". 7 are set aside. "]),
    "a bound": (r"(?<=[a-z] )(?<!least )(?<!most )(?<!than )(?<!to )(?<!over )(\d+)\b", [r"up to \1", r"\1 or so"]),
    "a qualifier": (r"\b(a|A|Two|two) (?=(sweet|bead|card|die|dice|coin)s? (is|are))", [r"\1 sticky ", r"\1 heavy "]),
    "another ordinal": (r"\b(first|second|third)\b", ["ninth"]),
    "another manner": (r"\bwith(out)? replacement", ["with partial replacement", "with replacement of the pink ones"]),
}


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


def meaning(text):
    """What the reader of experiments makes of the text, if anything."""
    source = clean(text)
    try:
        readings = read_experiment(Passage(source, (Span(0, len(source)),), Problem(), False))
    except symbayes.SymbayesError:
        return None
    return readings and (readings[0].facts, [question.term for question in readings[0].questions])


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_that_changes_the_meaning_changes_or_stops_the_reading(name):
    (pattern, replacements), chance = EDITS[name], random.Random(name)
    editable = [text for text, _ in READ if re.search(pattern, text)]
    for text in chance.sample(editable, min(len(editable), 15)):
        spot = chance.choice(list(re.finditer(pattern, text)))
        edited = text[: spot.start()] + spot.expand(chance.choice(replacements)) + text[spot.end() :]
        before = meaning(text)
        assert before and meaning(edited) != before, edited


@pytest.mark.parametrize(
    ("text", "assumption"),
    [
        (
            "Max lives in Leeds. " + TIN + "One is taken. Find the chance that it is pink.",
            "“Max lives in Leeds” only sets",
        ),
        ("A club has 2 men and 3 women. A dancer is chosen. Find the chance that it is a man.", "“dancer” means any"),
        (
            "10% of sheds are covered by a policy. Of 2 sheds, what is the chance that both are covered?",
            "the question is about “covered by a policy”",
        ),
    ],
)
def test_words_that_are_passed_over_are_named(text, assumption):
    assert any(assumption in words for words in symbayes.solve(text).to_dict()["answers"][0]["assumptions"])
    with pytest.raises(symbayes.SymbayesError):
        symbayes.solve(text, strict=True)


def test_an_assumption_on_replacement_is_stated_and_strict_forbids_it():
    text = TIN + "Two sweets are taken. Find the probability that both are pink."
    assert symbayes.solve(text).to_dict()["answers"][0]["assumptions"] == ["the things are drawn without replacement"]
    with pytest.raises(symbayes.SymbayesError, match="nothing may be assumed"):
        symbayes.solve(text, strict=True)
    stated = text.replace("taken", "taken without replacement")
    assert symbayes.solve(stated, strict=True).to_dict()["answers"][0]["assumptions"] == []


@pytest.mark.parametrize(
    "text",
    [
        "Five guests are seated at random on a bench. Find the probability that two given ones are adjacent.",
        "Six friends sit around a round table. What is the probability that Ida and Max sit together?",
        "Five boys and three girls line up. What is the probability that there is a girl at each end of the line?",
        "Three notes are put at random into three envelopes. What is the chance that none is in the right envelope?",
    ],
)
def test_an_arrangement_is_refused_as_one(text):
    with pytest.raises(symbayes.SymbayesError, match="seating or ordering") as raised:
        symbayes.solve(text)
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
