"""Word problems against answers worked out apart from the reader, one for each construction."""

import random
from fractions import Fraction

import pytest

import symbayes

EGGS = "20% of eggs are brown. 10% of brown eggs are cracked, and 5% of eggs that are not brown are cracked. "
GOUT = "1% of people have gout. "
SCAN = GOUT + "90% of people with gout test positive, and 10% of people without gout test positive. "
CLUB = "50% of members swim, 40% of members row and 20% do both. "
PUMPS = "Pump A works with probability 0.9 and pump B with probability 0.8, independently. "
ASK_GOUT = "Someone has tested positive. How likely is it that they have gout?"
TABLE = "| | Tea | Juice |\n|---|---|---|\n| Adults | 30 | 10 |\n| Children | 5 | 15 |\n\n"

SOLVED = {
    "total probability": (EGGS + "What is the probability that an egg is cracked?", "3/50"),
    "condition in the subject": (EGGS + "What is the probability that a cracked egg is brown?", "1/3"),
    "denied condition": (EGGS + "Given that an egg is not cracked, find the probability that it is brown.", "9/47"),
    "joint": (EGGS + "Find the probability that an egg is brown and is not cracked.", "9/50"),
    "story": (EGGS + "An egg is picked at random and is found to be cracked. How likely is it to be brown?", "1/3"),
    "proportion": (EGGS + "What proportion of cracked eggs are brown?", "1/3"),
    "a noun of measure as the verb": (
        "20% of lodgers are nurses. 50% of nurses share a room, and 25% of lodgers that are not nurses share a room. "
        "What is the probability that a lodger shares a room?",
        "3/10",
    ),
    "a singular that ends in s": (
        "60% of the bulbs are lilies and 40% are irises. 10% of lilies rot and 35% of irises rot. "
        "If a bulb rots, what is the probability that it is an iris?",
        "7/10",
    ),
    "the rest": (
        "Mill A grinds 70% of the flour and mill B the rest. 1% of the flour from mill A and 6% from mill B is damp. "
        "What is the probability that damp flour is from mill B?",
        "18/25",
    ),
    "respectively": (
        "Lines X, Y and Z fill 50%, 30% and 20% of the jars. Their leak rates are 1%, 2% and 4%, respectively. "
        "What is the probability that a jar leaks?",
        "19/1000",
    ),
    "otherwise": (
        "It snows with probability 1/4. If it snows, the tram is late 60% of the time; otherwise it is late 20% of "
        "the time. Given that the tram is on time, what is the chance that it snows?",
        "1/7",
    ),
    "counts": (
        "A choir has 30 altos and 20 tenors. Half of the altos and a quarter of the tenors can sight-read. "
        "What is the probability that a member who can sight-read is a tenor?",
        "1/4",
    ),
    "twice as likely": (
        "25% of riders are novices. 4% of the other riders fall, and novices are twice as likely to fall as the "
        "others. What is the probability that a rider falls?",
        "1/20",
    ),
    "jargon": (GOUT + "A test has a sensitivity of 90% and a specificity of 90%. " + ASK_GOUT, "1/12"),
    "false results": (
        GOUT + "A test has a 20% false negative rate and a 5% false positive rate. " + ASK_GOUT,
        "16/115",
    ),
    "accuracy": (GOUT + "A test is 90% accurate. " + ASK_GOUT, "1/12"),
    "repeated": (SCAN + "Ann tests positive twice. What is the probability that she has gout?", "9/20"),
    "rule": (
        "60% of eggs are duck eggs and 40% are hen eggs. We may only sell eggs that are over 50 g. All duck eggs are "
        "over 50 g and 75% of hen eggs are under 50 g. "
        "If we sell an egg, what is the probability that it is a hen egg?",
        "1/7",
    ),
    "neither": (CLUB + "What percentage of members neither swim nor row?", "3/10"),
    "exactly one": (CLUB + "Find the probability that a member does exactly one of these.", "1/2"),
    "shared not": (CLUB + "Find the probability that a member does not swim or row.", "3/10"),
    "opposite of all": (PUMPS + "What is the probability that both fail?", "1/50"),
    "at least one": (PUMPS + "What is the probability that at least one of them works?", "49/50"),
    "letters": (
        "Let S be the event that it snows and L the event that the tram is late. Suppose P(S) = 0.2, P(L | S) = 0.5 "
        "and P(L | S') = 0.25. If the tram is late, what is the probability that it snows?",
        "1/3",
    ),
    "notation in a sentence": (
        "Given two independent events C and D with P(C) = 0.5 and P(D) = 0.2, evaluate P(C or D).",
        "3/5",
    ),
    "table": (TABLE + "What is the probability that a child has juice?", "3/4"),
    "a gapped condition": (
        "A quarter of the crossings are made at dusk. The chance of fog is 0.4 at dusk and 0.2 otherwise. "
        "What is the probability of fog?",
        "1/4",
    ),
    "a gapped object": (
        "A cook uses butter 50% of the time, lard 30% of the time and oil 20% of the time. The pastry cracks with "
        "probability 0.1 with butter, 0.2 with lard and 0.45 with oil. What is the probability that it cracks?",
        "1/5",
    ),
    "a gapped subject": (
        "30% of the posts are oak and 70% are larch. An oak post rots with probability 0.1, and a larch one with "
        "probability 0.3. What is the probability that a post that rots is oak?",
        "1/8",
    ),
    "a share of two populations": (
        "Barges are 20% of the boats but 60% of the boats that are stopped. 10% of the boats are stopped. "
        "What is the probability that a barge is stopped?",
        "3/10",
    ),
    "a ratio": (
        "Ewes outnumber rams four to one. 5% of ewes and 30% of rams are lame. "
        "What is the probability that a lame animal is a ram?",
        "3/5",
    ),
    "for every": (
        "For every 3 plums there are 2 figs. 10% of plums and 35% of figs are split. "
        "What is the probability that a split fruit is a fig?",
        "7/10",
    ),
    "a relative clause with a number": (
        "26% of the tents leak. Old tents, which make up 20% of the tents, leak 50% of the time. "
        "What is the probability that a tent that is not old leaks?",
        "1/5",
    ),
    "a pronoun for what one has": (
        "40% of the cottages have a well. 30% of the cottages with one are damp, and 5% of those without one "
        "are damp. What is the probability that a damp cottage has one?",
        "4/5",
    ),
    "the other side of a bound": (
        "20% of the rowers are under 18. 50% of rowers under 18 capsize, and 25% of older rowers capsize. "
        "What is the probability that a rower capsizes?",
        "3/10",
    ),
    "a total among the counts": (
        "There are 10 hats on a shelf, 6 berets and 4 caps. A beret fits with probability 0.5 and a cap with "
        "probability 0.25. What is the probability that a hat fits?",
        "2/5",
    ),
    "someone who finds it": (
        EGGS + "A packer comes across an egg that is cracked. What is the probability that it is brown?",
        "1/3",
    ),
    "the source of the news": (
        EGGS + "You read on the box that the egg is cracked. What is the probability that it is brown?",
        "1/3",
    ),
    "really is": (
        GOUT + "A scan correctly diagnoses 90% of people with gout and wrongly diagnoses 10% of people without gout "
        "as having it. What is the probability that a person diagnosed as having gout really does?",
        "1/12",
    ),
    "a right verdict": (
        GOUT + "A test has a sensitivity of 80% and a specificity of 90%. "
        "What is the probability that a person is diagnosed correctly?",
        "899/1000",
    ),
    "trials counted by their object": (
        "80% of the kilns are hot. If a kiln is hot, it makes a good pot with probability 0.5. Otherwise it makes a "
        "good pot with probability 0.25. If a kiln makes two good pots, what is the probability that it is hot?",
        "16/17",
    ),
    "it as an object": (
        "The probability that Ada solves a riddle is 1/2 and the probability that Ben solves it is 1/3. "
        "If both try independently, what is the probability that the riddle is solved?",
        "2/3",
    ),
    "declared": (EGGS + '"leaks" means "is cracked". What is the probability that an egg leaks?', "3/50"),
}

UNSOLVED = {
    "another thing of which the same is said": (
        "20% of days are stormy. On 60% of stormy days the gate is shut, and on 10% of other days the gate is shut. "
        "What is the probability that the door is shut?"
    ),
    "no prior": "90% of people with gout test positive, and 10% of people without gout test positive. " + ASK_GOUT,
    "overlap": "60% of members swim and 40% of members row. What is the probability that a member does both?",
    "range": EGGS.replace("20%", "15-20%") + "What is the probability that an egg is cracked?",
    "other town": "In Hull, " + EGGS.replace("10%", "In Bath, 10%") + "What is the probability that an egg is cracked?",
    "unknown evidence": EGGS + "If an egg is speckled, what is the probability that it is brown?",
    "another person": "It rains on 40% of days. If it rains, Tom is late with probability 0.6; otherwise Tom is late "
    "with probability 0.1. What is the probability that Anna is late?",
    "every member": EGGS + "What is the probability that all eggs are cracked?",
    "only possible": EGGS + "An egg might be cracked. What is the probability that it is brown?",
    "another verb": EGGS + "What is the probability that an egg that travels is cracked?",
    "uncounted": "A choir has 30 altos, 20 tenors and some basses. What is the probability that a member is an alto?",
    "odds": EGGS + "What are the odds that an egg is cracked?",
    "a bound on one of the cases": "At least " + SOLVED["a gapped subject"][0],
    "a report is no fact": "20% of vans are grey and the rest are white. A boy says the van was white. "
    "What is the probability that it was grey?",
    "two rates and no priors": "10% of the jars on the top shelf and 30% of the jars on the low shelf are empty. "
    "What is the probability that a jar is empty?",
    "another farm": "At the east farm, 20% of hens are old. At the west farm, 50% of old hens and 10% of other hens "
    "moult. What is the probability that a hen moults?",
    "outside the population": "70% of thatched barns are near the road. "
    "What is the probability that a barn that is not thatched is near the road?",
    "later news": EGGS + "Foxes have since upset these figures. What is the probability that an egg is cracked?",
    "a count of packs": "A tray has 2 boxes of nails and 6 screws. What is the probability that an item is a screw?",
    "a part of the count": "A club has 200 members. In one squad, 18 swim, 12 row and 5 do both. "
    "What is the probability that a member swims or rows?",
    "another time": "Long ago " + EGGS.replace("10%", "Today 10%") + "What is the probability that an egg is cracked?",
    "not known": EGGS + "We do not know whether an egg is cracked. What is the probability that it is brown?",
}


def exact(text, **options):
    """The last answer, or None if there is none."""
    try:
        answer = symbayes.solve(text, **options).to_dict()["answers"][-1]
    except symbayes.SymbayesError:
        return None
    return Fraction(answer["exact"]) if answer["status"] == "solved" else None


@pytest.mark.parametrize(("text", "answer"), SOLVED.values(), ids=SOLVED)
def test_a_construction_is_solved_and_its_reading_reads_back(text, answer):
    assert exact(text) == Fraction(answer)
    assert exact(symbayes.reading(text)) == Fraction(answer)


@pytest.mark.parametrize("text", UNSOLVED.values(), ids=UNSOLVED)
def test_what_the_text_does_not_fix_is_not_answered(text):
    assert exact(text) is None


@pytest.mark.parametrize("said", ["ring dull", "wobble", "moult early", "seep brine", "hum a tune", "chip", "sting"])
def test_the_verb_need_not_be_known(said):
    verb, _, rest = said.partition(" ")
    text = (
        f"4% of pots are glazed. 90% of glazed pots {said}, and 12.5% of pots that are not glazed {said}. "
        f"If a pot {verb}s {rest}, what is the probability that it is glazed?"
    )
    assert exact(text) == Fraction(3, 13)


def test_a_light_verb_is_not_dropped_from_a_conjunction():
    text = "50% said they own a boat, 30% said they rent their flat, and 10% said both. "
    assert exact(text + "What percent rent but do not own a boat?") in (None, Fraction(1, 5))


def test_what_was_taken_away_is_not_counted():
    text = "A flock has 11 ewes and 9 rams. A dealer has bought 2 of the ewes and 1 of the rams. "
    assert exact(text + "What is the probability that an animal is a ram?") in (None, Fraction(8, 17))


def test_an_edit_that_changes_the_meaning_never_gives_the_old_answer():
    chance = random.Random(6)
    extras = ["is spotted", "comes from Leeds", "weighs over 3 kg", "is not insured"]
    edits = [
        lambda text: f"{text[:-1]} and {chance.choice(extras)}{text[-1]}",
        lambda text: f"{text[:-1]} or {chance.choice(extras)}{text[-1]}",
        lambda text: f"{text[:-1]}, given that it {chance.choice(extras)}{text[-1]}",
        lambda text: f"{text[:-1]} on {chance.randint(3, 9)} occasions{text[-1]}",
        lambda text: f"{chance.choice(['At least', 'More than', 'Up to'])} {text}" if text[0].isdigit() else None,
        lambda text: ". It is also rusty. ".join(text.rsplit(". ", 1)) if text.endswith("?") else None,
        lambda text: " is not ".join(text.rsplit(" is ", 1)) if " is " in text.rsplit(" that ", 1)[-1][-20:] else None,
    ]
    edited = [(new, answer) for text, answer in SOLVED.values() for edit in edits if (new := edit(text))]
    assert len(edited) > 100
    assert [text for text, answer in chance.sample(edited, 80) if exact(text) == Fraction(answer)] == []


def test_events_and_assumptions_are_put_in_words():
    solution = " ".join(symbayes.solve(SOLVED["rule"][0]).text().split())
    assert "the egg is a hen egg" in solution
    assert "every egg is a duck egg or a hen egg" in solution
    assert "an egg is sold exactly when it is over 50 g" in solution
    assert "given that it is sold" in solution


def test_strict_takes_no_rule_as_a_definition():
    assert exact(SOLVED["rule"][0], strict=True) is None


def test_a_doubt_names_the_word_and_can_be_overruled():
    text = EGGS + "What is the probability that a cracked farm egg is brown?"
    with pytest.raises(symbayes.SymbayesError, match='"farm"'):
        symbayes.solve(text)
    assert exact(text, trust_reading=True) == Fraction(1, 3)


def test_what_is_unread_is_pointed_at_with_the_rest_as_notation():
    with pytest.raises(symbayes.SymbayesError) as caught:
        symbayes.solve(EGGS + "\nHow many eggs are in a box?")
    assert (caught.value.kind, caught.value.line) == ("unread", 2)
    assert "P(C | B) = 10%" in str(caught.value)


def test_parts_a_choice_and_independence():
    parts = symbayes.solve(EGGS + "Find the probability that (a) an egg is cracked, (b) a cracked egg is brown.")
    assert [answer["exact"] for answer in parts.to_dict()["answers"]] == ["3/50", "1/3"]
    mills = SOLVED["the rest"][0].rsplit(". ", 1)[0] + ". Some flour is damp. Which mill is it more likely to be from?"
    assert symbayes.solve(mills).to_dict()["answers"][-1]["choice"] == ["B"]
    assert symbayes.solve(CLUB + "Are swimming and rowing independent?").to_dict()["answers"][-1]["choice"] == ["yes"]
