"""A line says only what the text says: that verb, in that voice, of that noun."""

import pytest

from symbayes.read.english.describing.prose import Prose
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.inflection import past_participle, singular
from symbayes.read.problem import read_problem

LINES = {
    "what is done to the member is said in the passive": (
        "10% of the forms contain errors. A program reads each form. It selects for review 80% of the forms containing "
        "errors, along with 5% of the other forms. What percentage of the forms selected for review contain errors?",
        "the form is selected for review",
    ),
    "what the cases do is not done by the member": (
        "Three porters load the crates. Ivo, who loads 50% of the crates, drops a lid once in every 50 crates; "
        "Jun, who loads 30% of the crates, drops a lid once in every 25 crates; and Kai, who loads 20% of the crates, "
        "drops a lid once in every 10 crates. "
        "What is the probability that a crate with a dropped lid was loaded by Kai?",
        "the porter drops a lid",
    ),
    "a noun is not a verb": (
        "On an estate there are 30 tenants who keep geese, 50 who keep poultry and 20 who keep livestock. "
        "The probabilities of a fox raid are 0.3, 0.2 and 0.1 respectively. One of the tenants reports a fox raid. "
        "Find the probability that he keeps geese.",
        "the tenant keeps poultry",
    ),
    "the end of a subject is not a verb": (
        "Ninety percent of all cards posted by a seed order firm arrive within a day. 20% of the cards go abroad, and "
        "when a card goes abroad, it arrives within a day 60% of the time. "
        "If a card does not go abroad, what is the probability that it arrives within a day?",
        "the card arrives within a day",
    ),
    "whoever comes upon the member is not the member": (
        "Forty percent of the carp in a moat are old, and the others are young. 70% of the old fish and 10% of the "
        "young fish are heavy. A poacher nets a carp that is heavy. What is the probability that it is old?",
        "the carp is heavy",
    ),
    "whoever has the members is not the member": (
        "A depot has 30 trams and 20 coaches. A tram is cleaned with probability 0.5, a coach with probability 0.25. "
        "One of the 50 vehicles is picked at random. Find the probability that it is cleaned.",
        "the vehicle is a tram",
    ),
    "a member is not the place that it comes from": (
        "The Avon mill accounts for 70% of the output and the Trent mill for 30%. 2% of the Avon sheets and 6% of the "
        "Trent sheets are torn. What is the probability that a torn sheet was made in Trent?",
        "the sheet was made in Avon",
    ),
    "an occasion does not stand in for the subject": (
        "On 30% of spring mornings there is mist on the estuary. The launch is delayed on 50% of misty mornings and "
        "on 10% of the other mornings. Find the probability that the launch is delayed.",
        "there is mist on the estuary",
    ),
    "an item of a list keeps its own preposition": (
        "The probability that Una goes to market by cart, by barge or on horseback is 1/2, 1/4 and 1/4 respectively. "
        "The probability of being late is 1/5, 2/5 and 1/10 respectively. Find the probability that Una is late.",
        "Una goes to market on horseback",
    ),
    "an event is named in the affirmative": (
        "Vera prints 60% of the maps and Walt prints the others. A map printed by Vera is free of smudges with "
        "probability 0.9, while one printed by Walt is free of smudges with probability 0.8. "
        "What is the probability that a map is free of smudges?",
        "the map has smudges",
    ),
    "one member has one of what many have": (
        "50% of the permits are sold to students, 30% to tourists and 20% to traders. 10% of the permits sold to "
        "students, 20% of those sold to tourists and 5% of those sold to traders are lost. "
        "What is the probability that a permit is lost?",
        "the permit is sold to a tourist",
    ),
    "a case gets back the noun that it leaves out": (
        "Of all sheds sold, 50% have the smallest window, 30% have the medium-sized one, and 20% have the largest. "
        "Of sheds with the smallest window, 10% leak, while 20% of those with the medium size and 30% of those with "
        "the largest window leak. What is the probability that a shed leaks?",
        "the shed has the largest window",
    ),
    "cases that are degrees of one thing": (
        "A baker's probabilities for high, medium and low weekend turnout are 0.2, 0.5 and 0.3. The probability that "
        "the buns sell out is 0.9 given high turnout, 0.5 given medium turnout and 0.1 given low turnout. "
        "What is the probability that the buns sell out?",
        "the turnout is medium",
    ),
    "a title stays with its name": (
        "Mr. Quill goes to the docks by tram or by ferry with probabilities 0.4 and 0.6, respectively. When he goes by "
        "tram he is late 20% of the time, and when he goes by ferry he is late 5% of the time. "
        "What is the probability that he is late?",
        "Mr Quill is late",
    ),
    "a verdict is whoever's gives it": (
        "20% of the rings are fake. A jeweller correctly pronounces a fake ring fake 90% of the time, and correctly "
        "pronounces a genuine ring genuine 80% of the time. What is the probability that the verdict is wrong?",
        "the jeweller says that the ring is fake",
    ),
    "a class may be that there are none": (
        "There are recitals on 30% of evenings, lectures on 20% of evenings, and no events on 50% of evenings. When "
        "there is a recital, the cafe fills up 60% of the time, and it fills up 40% of evenings with lectures. On "
        "evenings when there are no events, it fills up 5% of the time. "
        "If the cafe fills up, what is the probability that there is a recital?",
        "there are no events",
    ),
    "the first item of a list keeps its modifier": (
        "The probabilities that Lena goes by night train, ferry or tram are 0.5, 0.3 and 0.2 respectively. The "
        "probabilities that she is late are 0.1, 0.2 and 0.4 respectively. What is the probability that she is late?",
        "Lena goes by ferry",
    ),
    "what was read as a denial is not put back": (
        "30% of the lifts are old. 20% of the old lifts and 5% of the other lifts are out of order. "
        "What is the probability that a lift is old, given that it is out of order?",
        "the lift is in order",
    ),
    "a verb that the reader has put in is not the member": (
        "A skin test was given to 200 farmers, of whom 50 were in fact allergic. It was positive for 90% of the "
        "allergic farmers and for 2% of the farmers who were not allergic. "
        "What is the probability that it is positive?",
        "the farmer was allergic",
    ),
    "one is one of someone's many": (
        "40% of the diners are the host's cousins and the rest are strangers. 50% of the host's cousins and 10% of the "
        "strangers drink wine. What is the probability that a diner drinks wine?",
        "the diner is one of the host's cousins",
    ),
    "a range is not a number of a case": (
        "50% of a club's rowers are under 20, 30% are between 20 and 40, and 20% are over 40. Gloves are worn by "
        "10% of the first group, 30% of the second group and 60% of the third. "
        "What is the probability that a rower wears gloves?",
        "the rower is under 20",
    ),
    "someone's rival is not the same person": (
        "A builder has tendered for a barn. If his chief rival does not tender, his chance of getting the work is 0.8. "
        "If the rival does tender, his chance is 0.3. The probability that the rival tenders is 0.5. "
        "Given that the builder got the work, what is the probability that the rival did not tender?",
        "the rival tenders",
    ),
    "he has been": (
        "Tariq is at the park, and there's a 1/4 chance he's been running. "
        "When he's been running, Tariq skips lunch half the time. "
        "Otherwise he skips lunch 10% of the time. What is the probability that Tariq skips lunch?",
        "Tariq has been running",
    ),
}


def lines(text):
    return [str(meaning).partition(": ")[2] for meaning in read_problem(text)[0].meanings]


@pytest.mark.parametrize(("text", "wanted"), LINES.values(), ids=LINES)
def test_the_line_is_what_the_text_says(text, wanted):
    assert wanted in lines(text)


def test_a_quotation_is_one_stretch_of_the_text():
    text = (
        "A cough has one of three causes: dust, pollen or muscle strain, with probabilities 0.2, 0.5 and 0.3. "
        "The probability of a wheeze is 0.7 with dust, 0.1 with pollen and 0.05 with muscle strain. "
        "Find the probability of a wheeze."
    )
    quoted = [line.strip('"') for line in lines(text) if line.startswith('"')]
    assert quoted
    assert [words for words in quoted if words not in text] == []


def test_cases_share_a_tense():
    text = (
        "A courier will come by van, tram or barge with probabilities 0.5, 0.3 and 0.2 respectively. The probabilities "
        "that he will be late are 0.1, 0.2 and 0.4, if he comes by van, tram and barge respectively. "
        "He is late. What is the probability that he came by van?"
    )
    assert len({line.rsplit(maxsplit=1)[0] for line in lines(text)[:3]}) == 1
    assert read_problem(text)[0].questions[-1].wording.endswith("given that he is late,")


def test_the_assumption_repeats_only_what_differs():
    text = LINES["an item of a list keeps its own preposition"][0]
    assert [taken.words for taken in read_problem(text)[0].assumptions] == [
        "Una goes to market by cart, by barge or on horseback"
    ]


def test_a_lone_case_takes_its_label():
    text = (
        "Half of the nails are cut by press A and half by press B. 4% of all the nails are bent. 6% of the nails cut "
        "by press A are bent. Find the probability that a nail was cut by press A, given that it is bent."
    )
    assert str(read_problem(text)[0].meanings[0]).startswith("A: ")


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("40% of those who grow barley keep bees.", ["grow", "keep"]),
        ("5% of the rush orders arrive late.", ["arrive"]),
        ("The mix is 60% water and 40% paint.", []),
        ("A gauge gives a false reading.", ["gives"]),
        ("Half of the crew sailed last month.", ["sailed"]),
    ],
)
def test_the_verbs_of_a_text(text, verbs):
    prose = Prose(text)
    found = [word.text for at, word in enumerate(prose.words) if word.tag == "W" and prose.role(at) is not Role.OTHER]
    assert found == verbs


def test_irregular_forms():
    assert [past_participle(verb) for verb in ("weaves", "sows")] == ["woven", "sown"]
    assert [singular(noun) for noun in ("echoes", "boatmen", "specimen")] == ["echo", "boatman", "specimen"]
