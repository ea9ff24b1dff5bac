"""Pronouns, verdicts, parts and notation inside prose, against answers worked out here."""

from fractions import Fraction

import pytest

import symbayes
from tests.read.english.test_reading import exact
from tests.read.english.test_trees import posterior, total

KILNS = (
    "Kiln A fires 70% of the tiles and kiln B fires 30%. "
    "2% of the tiles from kiln A and 6% of the tiles from kiln B are warped. "
)
KILN_A = posterior(0, "7 3", ".02 .06")
MANGE = "3% of the foxes have mange. A test for mange has a sensitivity of 80% and a specificity of 90%. "

SOLVED = {
    "a rate that could pass for a prior": (
        "4% of goats have a disease. 80% of goats with the disease test positive, while 10% of goats without it test "
        "positive. Given that a goat tests positive, find the probability that it has the disease.",
        posterior(0, "4 96", ".8 .1"),
    ),
    "a pronoun for an earlier object": (
        "40% of the climbers are novices. Of the novices, 90% were wearing a helmet, whereas 30% of the others were "
        "not wearing one. If a climber is wearing a helmet, what is the probability that she is a novice?",
        posterior(0, "4 6", ".9 .7"),
    ),
    "a pronoun after a relative clause": (
        "5% of the jockeys use stimulants. A jockey who uses stimulants tests positive 90% of the time, and a jockey "
        "who does not use stimulants tests positive 4% of the time. What is the probability that a jockey who tests "
        "positive for stimulants actually uses them?",
        posterior(0, "5 95", ".9 .04"),
    ),
    "a verdict in the subject": (
        MANGE + "What is the probability that a fox whose test is negative is free of mange?",
        posterior(1, "3 97", ".2 .9"),
    ),
    "news before the numbers": (
        "The vet tells you that you tested positive for a rare skin disease. The test has a sensitivity of 90% and a "
        "specificity of 98%. The good news is that the disease strikes 1 in 500 people of your age. What is the "
        "probability that you have the disease?",
        posterior(0, "1 499", ".9 .02"),
    ),
    "one verdict in two verbs": (
        "10% of the rivets are faulty. A gauge misses 20% of the faulty rivets and wrongly rejects 5% of the sound "
        "ones. If a rivet is rejected, what is the probability that it is faulty?",
        posterior(0, "1 9", ".8 .05"),
    ),
    "what is declared to be": (
        "20% of the coins in a hoard are fakes. A curator declares a fake to be genuine 10% of the time, and declares "
        "a genuine coin to be a fake 5% of the time. She has declared a coin to be a fake. What is the probability "
        "that it is a fake?",
        posterior(0, "2 8", ".9 .05"),
    ),
    "what is left out": (
        "Ida packs 60% of the hampers and Joe packs 40%. Ida omits the card in 5% of her hampers, and Joe omits the "
        "card in 10% of his. A hamper has no card. What is the probability that Joe packed it?",
        posterior(1, "6 4", ".05 .1"),
    ),
    "numbered parts": (
        KILNS + "\n1. What is the probability that a tile is warped?\n2. A tile is warped. What is the probability "
        "that it was fired in kiln A?",
        KILN_A,
    ),
    "a part to be shown": (
        KILNS + "(a) Show that the probability that a tile is warped is 0.032. (b) Given that a tile is warped, find "
        "the probability that it was fired in kiln A.",
        KILN_A,
    ),
    "a letter that only names the answer": (
        KILNS + "Find the probability P(W) that a tile is warped.",
        total("7 3", ".02 .06"),
    ),
    "advice on the answer": (
        KILNS + "Find the probability that a warped tile was fired in kiln A. Give your answer as a reduced fraction.",
        KILN_A,
    ),
    "what nobody knows": (
        KILNS + "A tile is warped, but the buyer does not know which kiln fired it. What is the probability that it "
        "was fired in kiln A?",
        KILN_A,
    ),
    "the first of many": (
        KILNS + "The first tile is warped. What is the probability that it was fired in kiln A?",
        KILN_A,
    ),
    "an adverb after what is counted": (
        "Heron carries 60% of the crates and Swan carries 40%. Heron delivers 90% of its crates on time, and Swan 80%. "
        "A crate is late. What is the probability that Swan carried it?",
        posterior(1, "6 4", ".1 .2"),
    ),
    "fractions in a list": (
        "Half the lodgers take porridge, a third take toast and the rest take kippers. Jam is wanted by 10% of those "
        "who take porridge, 60% of those who take toast and 30% of those who take kippers. What is the probability "
        "that a lodger wants jam?",
        total("3 2 1", ".1 .6 .3"),
    ),
    "so many for every one": (
        "There are 9 ewes for every ram. 10% of the ewes and 40% of the rams are lame. What is the probability that a "
        "lame animal is a ram?",
        posterior(1, "9 1", ".1 .4"),
    ),
    "two cases after either": (
        "Each kit is either rented or bought, and 70% are rented. 20% of rented kits are damaged, and 5% of bought "
        "kits are damaged. Given that a kit is damaged, what is the probability that it was bought?",
        posterior(1, "7 3", ".2 .05"),
    ),
    "a share from the overall rate": (
        "The probability that a cadet passes the course is 0.6. Cadets who sailed as children pass with probability "
        "0.9, and the others pass with probability 0.5. What proportion of the cadets sailed as children?",
        Fraction(1, 4),
    ),
    "a small p": (
        "Suppose that E and F are events and p(E) = 1/2, p(F) = 1/5, and p(E | F) = 3/4. Find p(F | E).",
        Fraction(3, 10),
    ),
    "words that only announce formulas": (
        "The prior probabilities for events A1 and A2 are P(A1) = .4 and P(A2) = .6. A1 and A2 form a partition. Our "
        "surveyors estimate P(B | A1) = .5 and P(B | A2) = .25. Use a tree diagram to find P(A1 | B).",
        posterior(0, "4 6", ".5 .25"),
    ),
    "hence": (
        "P(A) = 0.2, P(B | A) = 0.5 and P(B | not A) = 0.25. Find P(B), and hence find P(A | B).",
        posterior(0, "2 8", ".5 .25"),
    ),
    "an article beside a column A": (
        "The table counts cartons.\n\n| Colour / Grade | A | B |\n| --- | --- | --- |\n| Brown | 30 | 10 |\n| White | "
        "20 | 40 |\n\nA carton is selected at random. Find the probability that the carton is brown.",
        Fraction(40, 100),
    ),
    "as it is typed in a hurry": (
        "Exercise 3.1 (Total probability). the probability that it hails is 0·2. if it hails the probability that the "
        "fair is cancelled is 0.5, if it doesnt hail the probability that the fair is cancelled is 0.1. which is the "
        "probability that the fair is cancelled? Are you surprised? thanks",
        total("2 8", ".5 .1"),
    ),
    "a slip in a name": (
        "30% of the guests are vegetarians, 20% are vegans and 50% are omnivores. Soup is chosen by 60% of "
        "vegetarians, 80% of vegans and 20% of omnivres. What is the probability that a guest chooses soup?",
        total("3 2 5", ".6 .8 .2"),
    ),
    "percentages without their sign": (
        "Presses I, II and III print 50%, 30% and 20% of the cards. If 0.2 percent of the cards from press I are "
        "smudged, and the corresponding percentages for presses II and III are 0.5 and 2.5, what is the probability "
        "that a card is smudged?",
        total("5 3 2", ".002 .005 .025"),
    ),
    "either, after the evidence": (
        "A shop gets 20% of its pears from farm D, 30% from farm E and 50% from farm F. 10% of the pears from D, 5% "
        "from E and 2% from F have scab. Find the probability that a pear with scab came either from D or from E.",
        1 - posterior(2, "2 3 5", ".1 .05 .02"),
    ),
    "cases by their places": (
        "A lamp fails for one of three reasons: a blown fuse, a loose wire or a dead bulb, with probabilities 0.2, 0.3 "
        "and 0.5. Tess can repair it with probability 0.9 in the first case, 0.6 in the second and 0.4 in the third. "
        "What is the probability that Tess can repair it?",
        total("2 3 5", ".9 .6 .4"),
    ),
    "otherwise, in a sentence of its own": (
        "The probability that Una rows to work is 0.4. Otherwise she walks. If she rows, the probability that she is "
        "late is 0.1. If she walks, the probability that she is late is 0.3. Find the probability that she is late.",
        total("4 6", ".1 .3"),
    ),
    "a bracketed coefficient": (
        "A, B and C are mutually exclusive and exhaustive events. If P(B) = 3P(A) and P(C) = (1/3)P(B), then P(C) is",
        Fraction(1, 5),
    ),
    "a bar over a letter": ("P(Ā) = 0.6, P(B̄) = 0.5 and P(A and B) = 0.1. Find P(A or B).", Fraction(4, 5)),
    "two odds in a sentence": (
        "The odds in favour of an event A are 1 : 3 and the odds against an event B are 4 : 1. If A and B are mutually "
        "exclusive, find P(A or B).",
        Fraction(1, 4) + Fraction(1, 5),
    ),
    "not, beside a heading with never": (
        "The table counts adults.\n\n| Status | Cycles | Walks |\n| --- | --- | --- |\n| Married | 10 | 30 |\n"
        "| Widowed | 5 | 15 |\n| Never married | 25 | 15 |\n\n"
        "What is the probability that an adult cycles, given that they are not married?",
        Fraction(30, 60),
    ),
    "a subject with a place in it": (
        "70% of the people in an office like figs, 40% like dates, and 30% like both. What is the probability that a "
        "person likes figs or dates?",
        Fraction(4, 5),
    ),
    "several, picked independently": (
        "20% of the moths are striped. We pick three moths independently. What is the probability that none is "
        "striped?",
        Fraction(4, 5) ** 3,
    ),
    "of them, twice": (
        "A club polled its members. 50% of them row, 40% swim and 20% do both. What percent row or swim?",
        Fraction(7, 10),
    ),
    "the others, with no comma": (
        "Of the entrants for a test, 60% take a course. Of these 90% pass the test, and of the others 50% pass the "
        "test. What is the probability that an entrant takes the course and fails the test?",
        Fraction(6, 100),
    ),
    "what all say they do": (
        "30% of respondents said they grow leeks, 20% said they keep hens, and 5% said they do both. What percent of "
        "respondents grow leeks or keep hens?",
        Fraction(45, 100),
    ),
    "a list of deeds": (
        "Each Sunday Edna rows on the lake, walks to the mill or stays at home, with probabilities 0.2, 0.3 and 0.5 "
        "respectively. The probabilities that she sleeps well after these are 0.9, 0.8 and 0.4 respectively. What is "
        "the probability that she sleeps well?",
        total("2 3 5", ".9 .8 .4"),
    ),
    "several, in the question": (
        "10% of people are left-handed. Assume that handedness is independent from one person to the next. If three "
        "people are chosen at random, what is the probability that exactly one of them is left-handed?",
        3 * Fraction(1, 10) * Fraction(9, 10) ** 2,
    ),
    "a v for or": (
        "If Pr(A v B) = 0.7, Pr(A) = 0.4, and A and B are mutually exclusive, what is Pr(~B)?",
        Fraction(7, 10),
    ),
    "a case called single": (
        "Every berth is a single or a double. 30% of berths are singles. 10% of singles and 40% of doubles are booked. "
        "What is the probability that a booked berth is a single?",
        posterior(0, "3 7", ".1 .4"),
    ),
    "those who can": (
        "60% of the cadets can correctly tie a bowline. Of those who can, 90% feel ready, compared with 40% of those "
        "who cannot. What is the probability that a cadet feels ready?",
        total("6 4", ".9 .4"),
    ),
    "to fail to, beside passing": (
        "60% of the foals qualify. Of these, 80% had passed a gait test. Of the foals that did not qualify, 30% had "
        "passed the gait test. What is the probability that a foal fails to qualify given it passed the gait test?",
        posterior(1, "6 4", ".8 .3"),
    ),
}

UNANSWERED = {
    "two findings": (
        "10% of the calves have ringworm. A swab is positive for 80% of the calves with ringworm and 5% of the others. "
        "A calf has a positive swab and a positive blood test. What is the probability that it has ringworm?"
    ),
    "what another part supposes": (
        "40% of the scouts can swim and 30% can sail. (a) Suppose that the two are independent, and draw a Venn "
        "diagram. (b) What is the probability that a scout can do both?"
    ),
    "the rest of a bound": (
        "More than 20% of the boats are ketches and the rest are sloops. 5% of the ketches leak. 10% of the sloops "
        "leak. What is the probability that a boat is a sloop and leaks?"
    ),
    "some that are taken away": (
        KILNS + "Later 15% of them are withdrawn. What is the probability that a warped tile was fired in kiln A?"
    ),
    "a condition after the question": (
        KILNS + "What is the probability that a warped tile was fired in kiln A? Given that it is glazed."
    ),
    "a note after the question": (
        KILNS + "What is the probability that a warped tile was fired in kiln A? Note that it is glazed."
    ),
    "a note after a predictive value": MANGE + "Find the positive predictive value. Note that the fox is a cub.",
    "a share of those who are not": (
        "70% of the readers are not shown the old cover and 30% are shown the new cover. 10% of the readers who see "
        "the old cover subscribe, versus 20% for the new cover. What is the probability that a reader subscribes?"
    ),
    "a bound on a share of a count": (
        "More than 40% of the crofts keep no cows, 30% keep one cow, 20% keep two, and the rest keep three or more. "
        "What is the probability that a croft keeps at least two cows?"
    ),
    "the same days twice": (
        "It freezes on 20% of spring nights, and the pass is shut on 10% of spring nights. What is the probability "
        "that on a spring night it freezes and the pass is shut?"
    ),
    "accuracy overall": (
        "A probe is 90% accurate overall. 5% of the beams have rot. What is the probability that a beam with a "
        "positive result has rot?"
    ),
    "independence of something else": (
        "20% of the bicycles have a bell, and 30% have a basket. Having a bell is independent of being made in Spain. "
        "What is the probability that a bicycle has both a bell and a basket?"
    ),
    "a chance that is claimed after the evidence": (
        "The guilty man is certain to match the print, while an innocent man matches with probability 1/100. A man is "
        "tested, and found to match. A lawyer claims there is a 1 in 100 chance that he is innocent. What is the "
        "actual probability that he is innocent?"
    ),
}

RIGHT_OR_REFUSED = {
    "in which case": (
        "A hiker will walk along one of two paths. With probability 0.3 she gets the steep path, in which case her "
        "chance of being delayed is 0.1. With the scenic path her chance is 0.4. We later hear she was delayed. What "
        "is the probability that she had the steep path?",
        posterior(0, "3 7", ".1 .4"),
    ),
    "a manner that is denied": (
        "A shed has 4 red mowers and 6 blue mowers. A red mower burns your fuel without starting with probability 0.1, "
        "and a blue mower does so with probability 0.3. You pick a mower at random and it burns your fuel. What is the "
        "probability that it is blue?",
        posterior(1, "4 6", ".1 .3"),
    ),
    "an error in the other case": (
        "A gate has the property that 90% of forged tokens are properly refused while 10% of forged tokens are "
        "improperly accepted. Genuine tokens are misjudged 4% of the time. If a token is taken from a bag of which 5% "
        "are forged, and the gate refuses it, what is the probability that it is genuine?",
        posterior(1, "5 95", ".9 .04"),
    ),
    "a share of those with the outcome": (
        "Among the members of a rowing club, 20% have racing shells. 70% of the members with shells own a rowing "
        "machine, in contrast to 10% of the members without. What percent of the rowing machine owners among the "
        "members have racing shells?",
        posterior(0, "2 8", ".7 .1"),
    ),
    "a share of some, taken for all": (
        "40% of the cafes are still trading after two years. Of these, 70% had a manager. Of the cafes that had closed "
        "by then, only 50% had a manager. What is the probability that a cafe closes within two years given it had a "
        "manager?",
        posterior(1, "4 6", ".7 .5"),
    ),
    "a prior after the rates": (
        "A buoy detects a whale that is present with probability 0.9. When no whale is present, it registers one with "
        "probability 0.1. A whale is present 5% of the time. If the buoy registers nothing, what is the probability "
        "that a whale is present?",
        posterior(0, "5 95", ".1 .9"),
    ),
    "a condition in a participle": (
        "A clerk misfiles a card with probability 0.1. A correctly filed card is found with probability 0.9, while a "
        "misfiled one is found with probability 0.2. Three cards are sought independently. What is the probability "
        "that all 3 are found?",
        total("1 9", ".2 .9") ** 3,
    ),
    "a condition cut short": (
        "60% of the cadets can tie a bowline correctly. Of those who can, 90% say they feel ready, but so do 40% of "
        "those who cannot. Find the probability that a cadet can tie a bowline correctly, given that she feels ready.",
        posterior(0, "6 4", ".9 .4"),
    ),
    "a label, and what is so": (
        'A program labels 90% of the slides that really show a cell as "cell", and it labels 80% of the remaining '
        'slides as "not cell". 10% of the slides show a cell. What fraction of the slides labelled "cell" really show '
        "one?",
        posterior(0, "1 9", ".9 .2"),
    ),
    "a value that is given": (
        "A line flips each transmitted bit with probability 0.1. The source emits a 0 with probability 0.7 and a 1 "
        "with probability 0.3. Given that the output of the line is 1, the probability that the input was 1 is ____.",
        posterior(1, "7 3", ".1 .9"),
    ),
    "both, after a denial": (
        "30% of the pupils reported walking to school, 20% reported eating no breakfast, and 8% reported both. What "
        "percent of the pupils walk to school but do eat breakfast?",
        Fraction(22, 100),
    ),
    "another verb before the case": (
        "The chance that Ola hears the gong is 0.9. When she hears it she is on time 80% of the time; when she "
        "doesn't, she is on time 30% of the time. What is the probability that she sleeps through the gong and is "
        "late?",
        Fraction(7, 100),
    ),
    "working, of things that fail": (
        "A barge has a main pump and a spare pump that operate independently. The main pump fails 10% of the time and "
        "the spare fails 20% of the time. What is the probability that the barge has at least one working pump?",
        Fraction(49, 50),
    ),
    "a share that says where they are": (
        "40% of the pupils play an instrument. 25% of the musicians are on the council. Overall, 16% of the pupils are "
        "on the council. What is the probability that a pupil who doesn't play an instrument is on the council?",
        Fraction(1, 10),
    ),
    "the first case of another list": (
        "70% of the loaves are white and 30% are brown. A loaf may be brown or white: in the first case it is stale "
        "with probability 0.2, and in the second case with probability 0.1. What is the probability that a loaf is "
        "stale?",
        total("7 3", ".1 .2"),
    ),
    "at least one, in the subject": (
        "50% of the guides speak Welsh, 30% speak Breton and 20% speak both. What is the probability that a guide who "
        "speaks at least one of these languages speaks Breton?",
        Fraction(1, 2),
    ),
    "two conditions in a rule": (
        "A dock has two pumps, which fail independently with probabilities 0.2 and 0.3. The dock stays dry if at least "
        "one pump works, and floods if none does. What is the probability that it stays dry?",
        Fraction(94, 100),
    ),
    "several, with news of them": (
        "Half of the inks are blue. Of blue inks 40% fade, and of the other inks 10% fade. Two inks are chosen "
        "independently, and both fade. What is the probability that both are blue?",
        posterior(0, "1 1", ".4 .1") ** 2,
    ),
    "a share that changes": (
        "Of a ferry's tickets, 50% are sold online and the rest at the quay. Of online tickets 20% go unused, and of "
        "quay tickets 10% go unused. Suppose that online sales rise to 90% of tickets. What is then the probability "
        "that a ticket goes unused?",
        total("9 1", ".2 .1"),
    ),
    "a denial in a relative clause": (
        "70% of the ewes are young and 30% are old. A limp occurs in 5% of young ewes and 20% of old ewes. A ewe who "
        "has not been weighed develops a limp. What is the probability that the ewe is old?",
        posterior(1, "7 3", ".05 .2"),
    ),
    "some of them": (
        "A grower takes 50 slips, but can dip only 20 of them. A dipped slip roots with probability 0.8 and an "
        "undipped one with probability 0.4. A slip has rooted. What is the probability it was dipped?",
        posterior(0, "20 30", ".8 .4"),
    ),
    "one thing but not the other": (
        "60% of the flats have a balcony. Of those that have a balcony, 30% have a lift. 10% of all flats have a lift "
        "but no balcony. What is the probability that a flat has a lift?",
        Fraction(28, 100),
    ),
    "news in light words": (
        "Calls go to desks 1, 2 and 3 with probabilities 0.5, 0.3 and 0.2. The corresponding probabilities of a "
        "timeout are 0.01, 0.02 and 0.1. A call has timed out. What is the probability that it went to either desk 2 "
        "or desk 3?",
        1 - posterior(0, "5 3 2", ".01 .02 .1"),
    ),
    "names in the plural": (
        "An editor sends 2/3 of the drafts to reader Jones and 1/3 to reader Miller. Jones recommends printing with "
        "probability 1/4, and Miller recommends printing with probability 1/2. A draft has been recommended. Find the "
        "probability that it was read by Jones.",
        posterior(0, "2 1", "1/4 1/2"),
    ),
    "a rule in the past tense": (
        "40% of the rugs are wool and 60% are jute. Ida only bought rugs that weighed less than 5 kg. 50% of wool rugs "
        "weighed more than 5 kg and 20% of jute rugs weighed more than 5 kg. If Ida bought a rug, what is the "
        "probability that it is wool?",
        posterior(0, "4 6", ".5 .8"),
    ),
    "to share": (
        "The sauna is full on 30% of evenings and quiet on 70%. When it is full Ola gets a bench to herself 10% of the "
        "time, and when it is quiet 80% of the time. Ola had to share a bench. What is the probability that the sauna "
        "was full?",
        posterior(0, "3 7", ".9 .2"),
    ),
}


@pytest.mark.parametrize(("text", "answer"), SOLVED.values(), ids=SOLVED)
def test_it_is_solved_and_its_reading_reads_back(text, answer):
    assert exact(text) == answer
    assert exact(symbayes.reading(text)) == answer


@pytest.mark.parametrize("text", UNANSWERED.values(), ids=UNANSWERED)
def test_what_the_text_leaves_open_is_not_answered(text):
    assert exact(text) is None


@pytest.mark.parametrize(("text", "answer"), RIGHT_OR_REFUSED.values(), ids=RIGHT_OR_REFUSED)
def test_it_is_right_or_refused(text, answer):
    assert exact(text) in (None, answer)


def test_a_further_condition_never_gives_the_old_answer():
    edits = [", given that it is speckled", " and hums", " or comes from Hull"]
    asked = [(text, answer) for text, answer in SOLVED.values() if text.endswith("?")]
    edited = [(text[:-1] + edit + "?", answer) for text, answer in asked for edit in edits]
    assert [text for text, answer in edited if exact(text) == answer] == []
