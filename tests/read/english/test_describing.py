"""The line for each event, its letter, and the closing sentence."""

import pytest

import symbayes
from symbayes.read.english.inflection import denied, past_participle, singular, third_person, with_article
from symbayes.read.problem import read_problem

KILNS = (
    "Kiln 1 fires 70% of the tiles and kiln 2 fires 30% of the tiles. 2% of the tiles from kiln 1 and 6% of the "
    "tiles from kiln 2 are cracked. "
)
FERRIES = """The table sorts 200 ferries.

| Harbour | Mended hull | Sound hull |
| --- | --- | --- |
| Northgate | 30 | 70 |
| Quayside | 20 | 80 |

"""

LINES = {
    "a name before the verb becomes the agent": (
        KILNS + "What is the probability that a tile is cracked?",
        ["K1: the tile is fired by kiln 1", "K2: the tile is fired by kiln 2", "C: the tile is cracked"],
    ),
    "every case is said as the question says one": (
        KILNS + "What is the probability that a cracked tile came from kiln 2?",
        ["K1: the tile came from kiln 1", "K2: the tile came from kiln 2"],
    ),
    "those counted are the object": (
        "10% of the parcels are overweight. A scale rejects 90% of the overweight parcels and 5% of the other parcels. "
        "What is the probability that a parcel is overweight, given that the scale rejects it?",
        ["O: the parcel is overweight", "R: the scale rejects the parcel"],
    ),
    "a later case leaves words out": (
        "50% of the crates are sent by road, 30% by rail and 20% by sea. 1% of the crates sent by road, 2% of those "
        "sent by rail and 5% of those sent by sea are lost. What is the probability that a crate is lost?",
        ["R: the crate is sent by road", "S: the crate is sent by sea", "L: the crate is lost"],
    ),
    "a share of the whole is what a member is": (
        "Tenors make up 25% of the singers. 40% of the tenors and 10% of the other singers read music. "
        "What is the probability that a singer reads music?",
        ["T: the singer is a tenor", "R: the singer reads music"],
    ),
    "a verb that no list has": (
        "45% of the guests snorkel, 30% paddle and 10% do both. What is the probability that a guest does neither?",
        ["S: the guest snorkels"],
    ),
    "the weather has no doer": (
        "It snows on 20% of days. The tram is late 50% of the time when it snows and 10% of the time when it does not. "
        "What is the probability that the tram is late?",
        ["S: it snows", "L: the tram is late"],
    ),
    "he is the one the story began with": (
        "The probability that Omar revises is 0.6. If he revises, the probability that he wins the quiz is 0.8; "
        "otherwise it is 0.3. What is the probability that he wins the quiz?",
        ["R: Omar revises", "W: Omar wins the quiz"],
    ),
    "a noun after no gets its article back": (
        "60% of the flats are old. 30% of the old flats and 10% of the other flats have no balcony. "
        "What is the probability that a flat is old, given that it has no balcony?",
        ["B: the flat has a balcony"],
    ),
    "numbers tell twins apart": (
        "70% of the candles last more than 2 hours and 20% last more than 5 hours. "
        "What is the probability that a candle does not last more than 5 hours?",
        ["L2: the candle lasts more than 2 hours", "L5: the candle lasts more than 5 hours"],
    ),
    "only belongs to the fact and not to the event": (
        "30% of the kiosks sell only stamps, 45% sell only maps, and the rest sell both. "
        "What is the probability that a kiosk sells stamps?",
        ["S: the kiosk sells stamps", "M: the kiosk sells maps"],
    ),
    "a name may end in s": (
        "The probability that Marcus is late is 0.2. If he is late, the probability that he misses the talk is 0.9; "
        "otherwise it is 0.1. What is the probability that Marcus misses the talk?",
        ["L: Marcus is late", "M: Marcus misses the talk"],
    ),
    "without leaves with behind": (
        "The chance that a form is filed without a stamp is 0.2. A form without a stamp is lost with probability 0.5, "
        "and a form with a stamp is lost with probability 0.1. What is the probability that a form is lost?",
        ["S: the form is filed with a stamp"],
    ),
    "a heading is quoted, under its title if it has one": (
        FERRIES + "What is the probability that a ferry has a mended hull?",
        ['N: the harbour is "Northgate"', 'M: "Mended hull"'],
    ),
}

CLOSINGS = {
    "a thing is named once": (
        KILNS + "What is the probability that a cracked tile came from kiln 2?",
        "the probability that the tile came from kiln 2, given that it is cracked,",
    ),
    "a person is never it": (
        "30% of the nurses work nights. 40% of the nurses who work nights and 10% of the other nurses drink coffee. "
        "What is the probability that a nurse who drinks coffee works nights?",
        "the probability that the nurse works nights, given that the nurse drinks coffee,",
    ),
    "a shared verb is said once": (
        "40% of the pupils play chess, 30% play hockey and 10% play both. "
        "What is the probability that a pupil plays chess or hockey?",
        "the probability that the pupil plays chess or hockey",
    ),
    "neither": (
        "40% of the pupils play chess, 30% play hockey and 10% play both. "
        "What is the probability that a pupil plays neither?",
        "the probability that the pupil plays neither chess nor hockey",
    ),
    "two subjects share a predicate": (
        "The probability that the lift works is 0.9 and the probability that the escalator works is 0.8, "
        "independently. What is the probability that neither works?",
        "the probability that neither the lift nor the escalator works",
    ),
    "a table's question keeps its words": (
        FERRIES + "If a ferry has a mended hull, what is the probability that it is from Quayside?",
        "the probability that the ferry is from Quayside, given that the ferry has a mended hull,",
    ),
    "what a witness says is not what is so": (
        "30% of the boats are red and the rest are blue. A lookout identifies the colour correctly 80% of the time. "
        "The lookout says the boat was blue. What is the probability that it was red?",
        "the probability that the boat was red, given that it is identified as blue,",
    ),
    "a negative result": (
        "3% of the ewes have the disease. A test has sensitivity 90% and specificity 95%. "
        "What is the probability that a ewe that tests negative has the disease?",
        "the probability that the ewe has the disease, given that the test is negative,",
    ),
    "what is too tangled keeps the question's words": (
        "40% of the pupils swim, 30% row and 10% do both. "
        "What is the probability that a pupil swims or rows but not both?",
        "the probability that a pupil swims or rows but not both",
    ),
}


def lines(text):
    return [str(meaning) for meaning in read_problem(text)[0].meanings]


@pytest.mark.parametrize(("text", "wanted"), LINES.values(), ids=LINES)
def test_an_event_has_its_line(text, wanted):
    assert [line for line in wanted if line not in lines(text)] == [], lines(text)


@pytest.mark.parametrize(("text", "wanted"), CLOSINGS.values(), ids=CLOSINGS)
def test_the_closing_sentence(text, wanted):
    assert read_problem(text)[0].questions[-1].wording == wanted


@pytest.mark.parametrize("text", [text for text, _ in (*LINES.values(), *CLOSINGS.values())])
def test_the_lines_read_back_as_they_are(text):
    reading = symbayes.reading(text)
    assert lines(reading) == lines(text)
    assert [line for line in lines(text) if not line[0].isupper() or line[1:].lstrip("0123456789")[0] != ":"] == []
    assert (
        symbayes.solve(reading).to_dict()["answers"][-1]["exact"]
        == (symbayes.solve(text).to_dict()["answers"][-1]["exact"])
    )


def test_the_one_who_picks_is_not_the_member():
    text = (
        "A quarter of the eels in a pond are young. 10% of the young eels and 60% of the other eels are long. "
        "A warden catches an eel that is long. What is the probability that it is young?"
    )
    assert lines(text) == ["Y: the eel is young", "L: the eel is long"]


def test_no_event_is_called_p():
    text = (
        "60% of the pots are painted. 10% of the painted pots and 20% of the other pots are porous. "
        "What is the probability that a pot is porous?"
    )
    assert lines(text) == ["N: the pot is painted", "R: the pot is porous"]


def test_a_trial_never_takes_the_letter_of_a_case():
    text = (
        "20% of the cells are type 1 and 80% are type 2. 90% of type 1 cells and 10% of type 2 cells test positive. "
        "A cell tests positive twice, in independent tests. Find the probability that it is type 1."
    )
    assert len({line.partition(":")[0] for line in lines(text)}) == 4
    assert symbayes.solve(text).to_dict()["answers"][-1]["exact"] == "81/85"


def test_a_partition_says_what_its_cases_share_once():
    problem = read_problem(KILNS + "What is the probability that a cracked tile came from kiln 2?")[0]
    assert [taken.words for taken in problem.assumptions] == ["every tile came from kiln 1 or 2"]


@pytest.mark.parametrize(
    ("said", "opposite"),
    [
        ("is late", "is not late"),
        ("has a car", "does not have a car"),
        ("has passed the test", "has not passed the test"),
        ("has broken glass", "does not have broken glass"),
        ("carries a bag", "does not carry a bag"),
        ("caught a cold", "did not catch a cold"),
        ("opted out", "did not opt out"),
        ("hiked", "did not hike"),
        ("can swim", "cannot swim"),
        ("often skips lunch", "does not often skip lunch"),
        ("leaves early", "does not leave early"),
        ("never swims", "sometimes swims"),
        ("keeps no hens", "keeps some hens"),
        ("does not watch films", "watches films"),
    ],
)
def test_denial(said, opposite):
    assert denied(said) == opposite


def test_inflection():
    assert singular("s") == "s"
    assert [singular(noun) for noun in ("quizzes", "flies", "species", "coaches", "headaches", "tomatoes")] == [
        "quiz",
        "fly",
        "species",
        "coach",
        "headache",
        "tomato",
    ]
    assert [third_person(verb) for verb in ("try", "go", "winning", "were", "left")] == [
        "tries",
        "goes",
        "wins",
        "was",
        "left",
    ]
    assert [past_participle(verb) for verb in ("makes", "ship", "supplies", "cuts")] == [
        "made",
        "shipped",
        "supplied",
        "cut",
    ]
    assert [with_article(noun) for noun in ("unit", "unpaid bill", "hour", "X-ray", "ewe")] == [
        "a unit",
        "an unpaid bill",
        "an hour",
        "an X-ray",
        "a ewe",
    ]
