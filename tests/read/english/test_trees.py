"""Problems that are read by their parallels, against answers worked out here by the law of total probability."""

import random
from fractions import Fraction

import pytest

import symbayes
from tests.read.english.test_reading import exact


def total(shares, rates):
    weights = [Fraction(share) for share in shares.split()]
    return sum(weight * Fraction(rate) for weight, rate in zip(weights, rates.split(), strict=True)) / sum(weights)


def posterior(case, shares, rates):
    own = " ".join(rate if place == case else "0" for place, rate in enumerate(rates.split()))
    return total(shares, own) / total(shares, rates)


KILNS = (
    "Tiles from kiln A have a 12% cracking rate and those from kiln B have a 4% cracking rate. A roofer buys 30% of "
    "his tiles from kiln A and 70% from kiln B and stacks these tiles together. "
)
ASK_KILN = "Given that a tile cracks, find the probability that the tile was bought from kiln A."
HIVES = "40% of the hives are wooden and 60% are plastic. 10% of wooden hives and 25% of plastic hives are damp. "
ASK_HIVE = "What is the probability that a damp hive is wooden?"

SOLVED = {
    "rates before shares, and a clause that runs on": (KILNS + ASK_KILN, posterior(0, "30 70", ".12 .04")),
    "a ratio of three": (
        "A dairy gets its churns from Alton, Brill and Corby in the ratio 1 : 3 : 4. 2% of the Alton churns, 5% of the "
        "Brill churns and 10% of those from Corby are dented. What percentage of the churns are dented?",
        total("1 3 4", ".02 .05 .1"),
    ),
    "a rate of nought that runs on from a list": (
        "A vet reaches a farm by van, bicycle or horse with probabilities 1/2, 1/3 and 1/6 respectively. The "
        "probabilities that she is muddy are 1/10 and 3/5 if she comes by van and bicycle respectively, but if she "
        "comes by horse she is not muddy. She is muddy. What is the probability that she came by van?",
        posterior(0, "3 2 1", "1/10 3/5 0"),
    ),
    "counts, each with its rate": (
        "A stable has 4 ponies, which shy with probability 0.5, 6 cobs, which shy with probability 0.2, and 10 mules, "
        "which shy with probability 0.1. An animal picked at random shies. Find the probability that it is a cob.",
        posterior(1, "4 6 10", ".5 .2 .1"),
    ),
    "the rest shared equally": (
        "Loom P weaves half of the rugs, and Q and R weave equal shares of the remainder. 2% of the rugs from P, 4% of "
        "those from Q and 8% of those from R are frayed. Find the probability that a rug is from R and is frayed.",
        Fraction(1, 4) * Fraction(8, 100),
    ),
    "a listed case with no share": (
        "Every kite is stitched in one of three sheds, named North, South and West. The chances that a kite tears are "
        "5%, 10% and 20% for sheds North, South and West, respectively. 50% of the kites are stitched in the North "
        "shed and 20% in the West shed. What fraction of the kites tear?",
        total("50 30 20", ".05 .1 .2"),
    ),
    "cases known by their place": (
        "Three firms bid for a ferry route. Their chances of being chosen are 0.6, 0.3 and 0.1. The probability that "
        "fares are frozen is 0.2 if the first is chosen, 0.5 if the second is chosen, and 0.9 if the third is. If "
        "fares are frozen, what is the probability that the second firm was chosen?",
        posterior(1, "6 3 1", ".2 .5 .9"),
    ),
    "ranges as cases": (
        "A choir's singers are 20% under 30, 50% aged 30 to 59, and 30% aged 60 or over. The probabilities of "
        "hoarseness for the three age groups are 0.1, 0.2 and 0.4. A singer has hoarseness. Calculate the probability "
        "that the singer is under 30.",
        posterior(0, "2 5 3", ".1 .2 .4"),
    ),
    "a name inside another": (
        "Of the plums, 50% are ripe, 30% are dead-ripe and 20% are green. 4% of the ripe plums, 40% of the dead-ripe "
        "plums and 1% of the green plums are bruised. What is the probability that a bruised plum is green?",
        posterior(2, "5 3 2", ".04 .4 .01"),
    ),
    "a last case that has no name": (
        "There are markets on 20% of mornings, parades on 5% of mornings, and no events on 75% of mornings. When there "
        "is a market, the lane is blocked 50% of the time, and it is blocked on 80% of mornings with parades. On "
        "mornings when there are no events, it is blocked 4% of the time. If the lane is blocked, what is the "
        "probability that there is a parade?",
        posterior(1, "20 5 75", ".5 .8 .04"),
    ),
    "a factor between the cases": (
        "The bed of a pond is either gravel or silt. A surveyor judges gravel to be three times as likely as silt. The "
        "probability of weed is 0.1 on gravel and 0.7 on silt. Find the probability of weed.",
        total("3 1", ".1 .7"),
    ),
    "words with one root": (
        "A panel has 30 members from Biology and 10 from Geology. A fifth of the biologists and half of the geologists "
        "hold a grant. What proportion of those who hold a grant are geologists?",
        posterior(1, "30 10", "1/5 1/2"),
    ),
    "the other case is named in a list": (
        "Every moth is either pale or sooty, and 70% are pale. 20% of pale moths and 5% of sooty moths are eaten. What "
        "is the probability that a moth that is eaten is sooty?",
        posterior(1, "7 3", ".2 .05"),
    ),
    "the former and the latter": (
        "Of the sheep at a fair, 80% are hill sheep and 20% are marsh sheep. Foot rot is found in 5% of the former and "
        "30% of the latter. A sheep has foot rot. How likely is it that it is a marsh sheep?",
        posterior(1, "8 2", ".05 .3"),
    ),
    "a stranded not": (
        "The probability that a lodger owns a bicycle is 0.4. A lodger who owns a bicycle has a shed key with "
        "probability 0.9, and a lodger who doesn't has a shed key with probability 0.2. Given that a lodger has a shed "
        "key, what is the probability that she owns a bicycle?",
        posterior(0, "4 6", ".9 .2"),
    ),
    "the share is what is asked": (
        "In a village 32% of all cottages have a well. Among cottages with an orchard, 50% have a well, and among "
        "cottages without an orchard, 20% do. What proportion of the cottages have an orchard?",
        (Fraction(32) - 20) / (50 - 20),
    ),
    "news before the numbers": (
        "A lantern from a chandler was found to be cracked. Works A makes 60% of the lanterns with a probability of "
        "cracking of 0.01, and works B makes 40% with a probability of cracking of 0.06. What is the probability that "
        "the lantern was made in works B?",
        posterior(1, "6 4", ".01 .06"),
    ),
    "whether the verdict is right": (
        "One fifth of the casks offered to a cooper are faulty. He correctly pronounces a faulty cask faulty 80% of "
        "the time, and correctly pronounces a good cask good 90% of the time. What is the probability that his verdict "
        "on a cask is wrong?",
        total("1 4", ".2 .1"),
    ),
    "one thing in so many": (
        "I cross by ferry 60% of the time and otherwise I fly. One ferry in four is delayed, as is one flight in ten. "
        "My journey was delayed. What is the probability that I flew?",
        posterior(1, "6 4", "1/4 1/10"),
    ),
    "exactly one of three members": (
        HIVES + "Three hives are chosen independently. What is the probability that exactly one is damp?",
        3 * total("4 6", ".1 .25") * total("4 6", ".9 .75") ** 2,
    ),
    "small percentages with one sign": (
        "Presses I, II and III stamp 50, 30 and 20% of the medals. They dent 0.2, 0.5 and 1% of their medals, "
        "respectively. What is the probability that a medal is dented?",
        total("50 30 20", ".002 .005 .01"),
    ),
    "never, in a relative clause": (
        "20% of the kettles need a repair. Of those that need a repair, 60% are made of steel. Of those that never "
        "need one, 30% are made of steel. What is the probability that a kettle made of steel needs a repair?",
        posterior(0, "20 80", ".6 .3"),
    ),
    "some of a count": (
        "A pen holds 50 geese, 10 of which are broody. A broody goose hisses with probability 0.9, and any other goose "
        "hisses with probability 0.2. A goose hisses. What is the probability that it is broody?",
        posterior(0, "10 40", ".9 .2"),
    ),
    "evidence with three values": (
        "40% of the rowers train at dawn. Among these, 70% are fit, 20% are weary and 10% are injured. Among the "
        "rowers who do not train at dawn, 50% are fit, 45% are weary and 5% are injured. Given that a rower is weary, "
        "what is the probability that the rower trains at dawn?",
        posterior(0, "40 60", ".2 .45"),
    ),
    "two trials that both show it": (
        "10% of the masts are rotten. A probe beeps for 80% of the rotten masts and for 10% of the other masts. A mast "
        "is probed twice and the probe beeps both times. Find the probability that it is rotten.",
        posterior(0, "1 9", ".64 .01"),
    ),
    "three trials, none of which shows it": (
        "The probability that a ewe is a carrier is 1/4. If she is a carrier, each of her lambs independently has "
        "probability 1/2 of being spotted. If she is not a carrier, none of her lambs will be spotted. She has three "
        "lambs, none of them spotted. What is the probability that she is a carrier?",
        posterior(0, "1 3", "1/8 1"),
    ),
    "one of a kind in so many": (
        "Two-thirds of the pears are ripe and the rest are hard. One ripe pear in ten has a blemish, while half of the "
        "hard ones do. What is the probability that a pear with a blemish is ripe?",
        posterior(0, "2 1", ".1 .5"),
    ),
    "a tenth of one percent": (
        "One tenth of one percent of the stamps are forged. A lamp flags 90% of forged stamps and 2% of genuine "
        "stamps. What is the probability that a flagged stamp is forged?",
        posterior(0, "1 999", ".9 .02"),
    ),
    "rates known only by their place": (
        "A skater is equally likely to take any one of three canals. Her chances of falling on these canals are 0.1, "
        "0.2 and 0.6, respectively. What is the probability that she falls?",
        total("1 1 1", ".1 .2 .6"),
    ),
    "forgetting, with no object": (
        "The probability that the porter remembers to oil the lift is 0.9. If it is oiled, the probability that it "
        "jams is 0.05. If it is not oiled, the probability that it jams is 0.5. The lift jams. What is the probability "
        "that the porter forgot?",
        posterior(1, "9 1", ".05 .5"),
    ),
}

ONLY_LIKE_A_TREE = {
    "another bound": "30% of the oaks are under 40 and 70% are 40 or older. 10% of the younger group and 35% of the "
    "older group are hollow. Find the probability that a hollow oak is over 90.",
    "another end of the journey": "70% of the barges are laden and 30% are empty. 20% of laden barges and 5% of empty "
    "barges depart late. If a barge arrives late, what is the probability that it is laden?",
    "shares of the evidence": "20% of the pumps are old and 80% are new. Old pumps account for 60% of faults and new "
    "pumps for 40%. What is the probability that a pump has a fault?",
    "a narrower case": HIVES.replace("wooden hives and", "wooden hives that face north and") + ASK_HIVE,
    "a bound on the cases": "45% of the ewes are black and 55% are white. 30% of black ewes over six and 20% of white "
    "ewes over six are lame. What is the probability that a lame ewe is black?",
    "rates for other things": HIVES.replace("wooden hives", "the bees in wooden hives").replace(
        "plastic hives", "the bees in plastic hives"
    )
    + "What is the probability that a bee is damp?",
    "shares of an amount": "Oak brings in 70% of a yard's revenue and ash brings in the rest. 2% of oak planks and 6% "
    "of ash planks are warped. What is the probability that a plank is warped?",
    "cases that overlap": "60% of the guests swim and 40% ride; some do both. 10% of those who swim and 30% of those "
    "who ride are sunburnt. Find the probability that a guest is sunburnt.",
    "two things that may both happen": "The chance that rents rise is 0.3, and the chance that wages rise is 0.7. If "
    "rents rise, a shop closes with probability 0.6. If wages rise, it closes with probability 0.2. What is the "
    "probability that the shop closes?",
    "an intention": "40% of the growers are tenants and 60% are owners. 50% of the tenants and 20% of the owners "
    "intend to retire. What is the probability that a grower retires?",
    "another period": HIVES.replace("are damp", "rot within a year")
    + "What is the probability that a hive rots within a month?",
    "a third opinion": "30% of the jurors are young and 70% are old. A ban is opposed by 20% of young jurors and 50% "
    "of old jurors, and many are undecided. If a juror favors the ban, how likely is it that the juror is young?",
    "another kind of member": "30% of the crew are divers. 80% of divers and 10% of the other crew are insured. What "
    "is the probability that a cook is insured?",
    "shares that have changed": "Last year 40% of the hives were wooden. This year the share has changed. 10% of "
    "wooden hives and 25% of the other hives are damp. What is the probability that a hive is damp this year?",
    "a verb that undoes": "40% of the anglers are members. 10% of members and 30% of the other anglers get a fine. "
    "What is the probability that an angler dodges the fine?",
    "some are taken away": HIVES.replace("damp. ", "damp, but the damp hives are discarded. ")
    + "What is the probability that a hive is wooden and damp?",
}

OTHER_ANSWERS = {
    "what is avoided": (
        "Una takes the towpath on 40% of mornings and goes through town on the others. She avoids a puncture with "
        "probability 0.8 on the towpath and with probability 0.5 through town. Calculate the probability that she "
        "meets a puncture.",
        total("40 60", ".2 .5"),
    ),
    "the first of a list of rates": (
        "Jars on the top, middle and bottom rack chip with probability 0.07, 0.04, 0.02, respectively. A cook puts 20% "
        "of a load on top and 30% in the middle, the rest going on the bottom. A jar chips. Find the probability that "
        "it stood on the middle rack.",
        posterior(1, "20 30 50", ".07 .04 .02"),
    ),
    "a rate that stands first, beside its mistake": (
        "A pig has a 90% chance of signalling at a tree which hides truffles and a 5% chance of mistakenly signalling "
        "at a tree which does not. 10% of the trees hide truffles. What is the probability that the pig signals at a "
        "tree?",
        total("1 9", ".9 .05"),
    ),
    "members picked by size": (
        "Of a fleet's boats, 50% are skiffs with 2 seats and the rest are launches with 8 seats. A passenger is "
        "selected at random from all the passengers. What is the probability that the passenger is on a launch?",
        Fraction(4, 5),
    ),
    "picked from one case": (
        HIVES + "A damp hive is chosen at random from the plastics. What is the probability that it is wooden?",
        Fraction(0),
    ),
    "several members, each with its own case": (
        HIVES + "Two hives are chosen independently and both are damp. What is the probability that both are wooden?",
        posterior(0, "40 60", ".1 .25") ** 2,
    ),
    "once in two trials": (
        "10% of the masts are rotten. A probe beeps for 80% of the rotten masts and for 10% of the other masts. The "
        "probe beeps in at least one of two tests. Find the probability that the mast is rotten.",
        posterior(0, "1 9", ".96 .19"),
    ),
    "a verb without its denial": (
        "60% of the keys are new. 1 in 20 new keys fails to open the gate, while 3 in 4 of the other keys open it. "
        "What is the probability that a key that opens the gate is new?",
        posterior(0, "60 40", ".95 .75"),
    ),
    "a rival's rate": (
        "Ida opens 60% of her games with a pawn and the rest with a knight. Her opponent wins 25% of the pawn games, "
        "and Ida wins 50% of the knight games. What is the probability that Ida wins a game?",
        total("60 40", ".75 .5"),
    ),
    "someone else": (
        "When the keeper opens the pen, the goat bleats 90% of the time. When anyone else opens it, the goat bleats "
        "20% of the time. 80% of all visits are made by the keeper. The goat bleats. What is the probability that the "
        "visit was made by someone else?",
        posterior(1, "80 20", ".9 .2"),
    ),
    "a denial after a time": (
        "60% of the cuts are deep and 40% are shallow. A salve heals the cut within two weeks in 50% of deep cuts and "
        "90% of shallow cuts. After two weeks the cut has not healed. What is the probability that it is deep?",
        posterior(0, "60 40", ".5 .1"),
    ),
    "what is absent": (
        "A swab has sensitivity 80% and specificity 95%. The infection is absent in 90% of those tested. Find the "
        "probability that a person with a positive result is infected.",
        posterior(0, "10 90", ".8 .05"),
    ),
    "a joint, not a rate": (
        "Men are 30% of a club's members and women 70%. Men who sail make up 6% of the members, and women who sail "
        "make up 21%. What is the probability that a member sails?",
        Fraction(27, 100),
    ),
    "the case is picked first": (
        "Barn A has 10 goats and barn B has 90. 50% of A's goats and 10% of B's goats are horned. One of the two barns "
        "is picked at random, and then one of its goats. What is the probability that the goat is horned?",
        total("1 1", ".5 .1"),
    ),
    "another modifier": (
        "A mill runs a day shift and a night shift. The day shift fills 60% of the sacks. 4% of all the sacks are "
        "torn, and 2% of those filled on the day shift are torn. If a sack is torn, what is the probability that it "
        "was filled on the night shift?",
        Fraction(7, 10),
    ),
    "a participle that denies nothing": (
        "10% of the lorries stopped are overloaded. 80% of overloaded lorries and 20% of the other lorries are slow. "
        "What is the probability that a slow lorry is overloaded?",
        posterior(0, "1 9", ".8 .2"),
    ),
    "a denial denied": (
        "40% of the bills are large. 10% of large bills are not unpaid. What is the probability that a bill is large "
        "and paid?",
        Fraction(4, 100),
    ),
}


@pytest.mark.parametrize(("text", "answer"), SOLVED.values(), ids=SOLVED)
def test_a_tree_is_solved_and_its_reading_reads_back(text, answer):
    assert exact(text) == answer
    assert exact(symbayes.reading(text)) == answer


@pytest.mark.parametrize("text", ONLY_LIKE_A_TREE.values(), ids=ONLY_LIKE_A_TREE)
def test_what_only_looks_like_a_tree_is_not_answered(text):
    assert exact(text) is None


@pytest.mark.parametrize(("text", "answer"), OTHER_ANSWERS.values(), ids=OTHER_ANSWERS)
def test_the_answer_that_matching_words_would_give_is_not_given(text, answer):
    assert exact(text) in (None, answer)


def test_an_edit_that_changes_the_meaning_never_gives_the_old_answer():
    chance = random.Random(31)
    extras = ["is speckled", "comes from Hull", "weighs over 2 kg", "is not licensed", "hums"]
    edits = [
        lambda text: f"{text[:-1]} and {chance.choice(extras)}{text[-1]}",
        lambda text: f"{text[:-1]} or {chance.choice(extras)}{text[-1]}",
        lambda text: f"{text[:-1]}, given that it {chance.choice(extras)}{text[-1]}",
        lambda text: f"{text[:-1]} on {chance.randint(5, 9)} occasions{text[-1]}",
        lambda text: f". It {chance.choice(extras)}. ".join(text.rsplit(". ", 1)),
        lambda text: text.replace("% of", "% or more of", 1),
        lambda text: " is not ".join(text.rsplit(" is ", 1)) if " is " in text.rsplit(" that ", 1)[-1][-20:] else text,
    ]
    edited = [(new, answer) for text, answer in SOLVED.values() for edit in edits if (new := edit(text)) != text]
    assert len(edited) > 100
    assert [text for text, answer in edited if exact(text) == answer] == []


def test_a_tree_has_sentences_for_its_events():
    solution = " ".join(symbayes.solve(KILNS + ASK_KILN).text().split())
    assert "the tile was bought from kiln A" in solution
    assert "given that it cracks" in solution


def test_strict_does_not_take_shares_for_a_partition():
    assert exact(KILNS + ASK_KILN, strict=True) is None
