"""The many ways to word one tree, against answers worked out here by the law of total probability."""

from fractions import Fraction

import pytest

import symbayes
from tests.read.english.test_reading import exact
from tests.read.english.test_trees import HIVES, posterior, total

SCREENING = "2% of the ewes have scrapie. A test for scrapie has a sensitivity of 90% and a false positive rate of 4%. "
DINNER = (
    "45% of the rowers are juniors and 55% are veterans. 60% of the juniors and 20% of the veterans win a medal. "
    "All those who win a medal are invited to a banquet. What proportion of those invited are juniors?"
)
ROOFS = (
    "20% of the roofs are thatched. A thatched roof is three times as likely to leak as a roof that is not thatched. "
)

SOLVED = {
    "evidence without its trailing phrase": (
        "30% of the vines are young. If 12% of the young vines and 5% of the other vines are scorched by hot wind, "
        "what percentage of all the vines are scorched?",
        total("30 70", ".12 .05"),
    ),
    "evidence by what it afflicts with": (
        "In an orchard 60% of the trees are plums and 40% are pears. A mite infests 15% of the plums and 5% of the "
        "pears. What percentage of the trees are free of the mite?",
        1 - total("60 40", ".15 .05"),
    ),
    "a place that only the first share names": (
        "Six percent of the barges run by Kestrel leak. Two percent of the barges run by its rival Osprey do. Kestrel "
        "runs 25% of the barges into Goole, and Osprey runs the other 75%. What is the probability that a barge into "
        "Goole leaks?",
        total("25 75", ".06 .02"),
    ),
    "each rate before its own share": (
        "Your probability of winning a bout is 0.2 against half of the fencers, 0.5 against a quarter of the fencers "
        "and 0.9 against the remaining quarter of the fencers. What is the probability of winning?",
        total("2 1 1", ".2 .5 .9"),
    ),
    "each count before its own rate": (
        "Of 12 anglers, 3 land a pike with probability 0.6, 4 with probability 0.5 and 5 with probability 0.1. "
        "What is the probability that an angler chosen at random lands a pike?",
        total("3 4 5", ".6 .5 .1"),
    ),
    "a factor between the rates": (
        ROOFS + "A roof leaks. What is the probability that it is thatched?",
        posterior(0, "20 80", "3 1"),
    ),
    "what follows from the evidence": (DINNER, posterior(0, "45 55", ".6 .2")),
    "a term and then its meaning": (
        "1% of the calves have ringworm. The sensitivity of a test is 0.8. In other words, a calf with ringworm has "
        "a probability of 0.8 of testing positive. The specificity is 0.95. A calf tests positive. What is the "
        "probability that it has ringworm?",
        posterior(0, "1 99", ".8 .05"),
    ),
    "an ordinary word for the other case": (
        SCREENING + "A ewe tests positive. What is the probability that it is fine?",
        posterior(1, "2 98", ".9 .04"),
    ),
    "an ordinary word as the verdict": (
        "Woodworm is present in 8% of the beams. A probe will correctly identify 85% of the beams with woodworm and "
        "90% of the beams without it. What is the probability that a beam which is declared sound by the probe is "
        "actually free of woodworm?",
        posterior(1, "8 92", ".15 .9"),
    ),
    "a claim, and then what is so": (
        "5% of the oaks are diseased. A kit will correctly identify 90% of the diseased oaks and 80% of the oaks that "
        "are not diseased. What is the probability that an oak which the kit declares to be diseased really is "
        "diseased?",
        posterior(0, "5 95", ".9 .2"),
    ),
    "one deed, rightly and wrongly done": (
        "A sieve has a 90% chance of correctly rejecting a bean that is mouldy and a 5% chance of wrongly rejecting "
        "a sound bean. 4% of the beans are mouldy. What is the probability that a bean is rejected?",
        total("4 96", ".9 .05"),
    ),
    "rather than": (
        "30% of the fences were woven rather than nailed. Of the fences that were woven, 20% sag, while 10% of the "
        "fences that were nailed sag. What is the probability that a fence sags?",
        total("30 70", ".2 .1"),
    ),
    "forgetting as the other case": (
        "The probability that Imre locks the coop is 0.9. If he locks it, the probability that a hen strays is 0.01. "
        "If he forgets, the probability that a hen strays is 0.5. What is the probability that a hen strays?",
        total("9 1", ".01 .5"),
    ),
    "the rest shared equally, with as": (
        "A kite flies with probability 0.9 if it is gusty, 0.5 if it is breezy and 0.1 if it is foggy. The chance "
        "that it is gusty is 40%; otherwise, it is equally likely to be breezy as foggy. What is the probability that "
        "the kite flies?",
        total("40 30 30", ".9 .5 .1"),
    ),
    "an occasion that opens all the shares": (
        "When Ottilie goes sketching, she goes to the harbour half of the time, to the mill a quarter of the time and "
        "to the abbey the rest of the time. Her chances of selling something are 20% at the harbour, 40% at the mill "
        "and 60% at the abbey. She comes home with nothing. What is the probability that she went to the mill?",
        posterior(1, "2 1 1", ".8 .6 .4"),
    ),
    "days of a week": (
        "Pia opens the kiosk 3 days a week, Rolf 2 days and Sami the other 2. Pia is late 10% of the time, Rolf 20% "
        "of the time and Sami 40% of the time. What is the probability that the kiosk is opened late?",
        total("3 2 2", ".1 .2 .4"),
    ),
    "titles in a list": (
        "The probability that Mr. Pell is chosen is 0.2, the probability that Mr. Quill is chosen is 0.5, and the "
        "probability that Ms. Rook is chosen is 0.3. Should Mr. Pell be chosen, the probability of a strike is 0.7. "
        "Should Mr. Quill or Ms. Rook be chosen, the probabilities of a strike are 0.1 and 0.4. What is the "
        "probability that there will be a strike?",
        total("2 5 3", ".7 .1 .4"),
    ),
    "and vice versa": (
        "Pips and buzzes are sent in the proportion 2:3. With probability 1/10 a pip is received as a buzz, and vice "
        "versa. If we receive a pip, what is the probability that a pip was sent?",
        posterior(0, "2 3", ".9 .1"),
    ),
    "a witness who speaks before the numbers": (
        "A porter says that the cart he saw was green. Of the carts in the yard, 10% are green and the rest are red. "
        "The porter names the colour correctly 80% of the time and names the other colour 20% of the time. What is "
        "the probability that the cart was green rather than red?",
        posterior(0, "1 9", ".8 .2"),
    ),
    "the one who finds out": (
        HIVES + "You come back from a holiday and find that a hive is damp. What is the probability that it is wooden?",
        posterior(0, "40 60", ".1 .25"),
    ),
    "who checks it, and when": (
        HIVES + "On Tuesday a hive is checked by the warden and found to be damp. What is the probability that it is "
        "wooden?",
        posterior(0, "40 60", ".1 .25"),
    ),
    "a denial inside the subject": (
        "70% of the parrots reported missing in a town are found. Of the parrots that are found, 60% have a ring, "
        "whereas 90% of the parrots never found do not have one. If a parrot has a ring, what is the probability that "
        "it is found?",
        posterior(0, "70 30", ".6 .1"),
    ),
    "one of several cases that is a denial": (
        "20% of the flats have no garden, 50% have a yard and 30% have a lawn. The vacancy rates for these three "
        "groups are 10%, 4% and 2%. What is the probability that a vacant flat has no garden?",
        posterior(0, "20 50 30", ".1 .04 .02"),
    ),
    "two opposites with one noun": (
        "A boxer meets right-handed rivals 80% of the time and left-handers the rest of the time. He wins with "
        "probability 0.6 against a right-hander and with probability 0.3 against a left-hander. Given that he wins, "
        "what is the probability that the rival was left-handed?",
        posterior(1, "80 20", ".6 .3"),
    ),
    "an overall rate, and a rate of these": (
        "At a studio, 60% of all dancers pass the audition. One quarter of the dancers take the summer class, and "
        "90% of these pass. Find the probability that a dancer who did not take the summer class passes.",
        (Fraction("0.6") - Fraction("0.25") * Fraction("0.9")) / Fraction("0.75"),
    ),
    "a verb that slipped out": (
        "The probability that it hails is 1/3. The probability that it hails given that it thunders is 2/5, and the "
        "probability that it thunders given that it hails 1/2. Find the probability that it thunders.",
        Fraction(1, 3) * Fraction(1, 2) / Fraction(2, 5),
    ),
    "two doers of one deed": (
        "The probability that P applies for the post is 1/5. The probability that P applies for the post given that Q "
        "applies for the post is 1/2, and the probability that Q applies for the post given that P applies for the "
        "post is 1/4. Find the probability that Q applies for the post.",
        Fraction(1, 5) * Fraction(1, 4) / Fraction(1, 2),
    ),
    "one verdict over three cases": (
        "50% of the fleeces are grade A, 30% grade B and 20% grade C. A sorter reports grade A for 90% of grade A "
        "fleeces, 10% of grade B fleeces and 5% of grade C fleeces. A fleece is reported as grade A. What is the "
        "probability that this is its true grade?",
        posterior(0, "50 30 20", ".9 .1 .05"),
    ),
    "the case that opens the sentence": (
        "70% of the lambs are Suffolks and 30% are Texels. Texels are hardy, but 10% of them limp. Only 4% of the "
        "Suffolks limp. What is the probability that a lamb limps?",
        total("70 30", ".04 .1"),
    ),
    "conditions that leave everything out": (
        "There is a 0.3 probability that a mound is a tomb. If it is, a probe will strike stone with probability 0.8. "
        "If it is not, a probe will strike stone with probability 0.2. What is the probability that a probe will "
        "strike stone?",
        total("3 7", ".8 .2"),
    ),
    "evidence as the subject of a passive": (
        "60% of the bills are paid by card and the others in cash. A tip was left on 20% of the card bills and on 50% "
        "of the cash bills. If a bill includes a tip, what is the probability that it was paid by card?",
        posterior(0, "60 40", ".2 .5"),
    ),
    "an overall rate before two opposites": (
        "14% of the adults in a valley keep bees. Among adults under 40 the figure is 5%, and among those 40 and over "
        "it is 20%. What proportion of the adults are under 40?",
        (Fraction("0.2") - Fraction("0.14")) / (Fraction("0.2") - Fraction("0.05")),
    ),
    "parts of two containers, one of them picked": (
        "Shelf S1 holds 20 jars, 5 of which are chipped, and shelf S2 holds 50 jars, 5 of which are chipped. One of "
        "the two shelves is selected with equal probability and a jar is picked at random from it. If the jar is "
        "chipped, what is the probability that it is from shelf S1?",
        posterior(0, "1 1", "1/4 1/10"),
    ),
    "the next trial": (
        "20% of the skippers are reckless and the rest are careful. In any year a reckless skipper runs aground with "
        "probability 0.5 and a careful skipper with probability 0.1. A skipper ran aground in the first year. "
        "Calculate the probability that the same skipper runs aground in the second year.",
        total("20 80", ".25 .01") / total("20 80", ".5 .1"),
    ),
    "the share of alerts that are false": (
        "A gate sounds an alert for 90% of bags with a tagged item, but also sounds for 5% of bags without a tagged "
        "item. 1 in 20 bags has a tagged item. What proportion of alerts are false alarms?",
        posterior(1, "1 19", ".9 .05"),
    ),
    "a title that runs into the text": (
        "Beekeeping Losses Of all the hives, 40% are wooden and 60% are plastic. 10% of wooden hives and 25% of "
        "plastic hives are damp. What is the probability that a hive is damp?",
        total("40 60", ".1 .25"),
    ),
    "a story beside notation": (
        "Let F be the event that a cheque is forged and A the event that the till raises an alert. From audits, "
        "P(F) = 0.01, P(A | F) = 0.9 and P(A | not F) = 0.02. Your cheque has just triggered a warning. Find P(F | A).",
        posterior(0, "1 99", ".9 .02"),
    ),
    "another who does something to the one picked": (
        HIVES + "A county inspector unearths a damp hive. What is the probability that it is wooden?",
        posterior(0, "40 60", ".1 .25"),
    ),
    "why the question is asked, and where the one is picked": (
        HIVES + "The steward would like a figure for the minutes. A hive is picked at random from the register. "
        "What is the probability that it is damp?",
        total("40 60", ".1 .25"),
    ),
    "a case told in full and then in short": (
        "If Noor waters the beds the evening before market, the probability that the stall sells out is 0.8. If she "
        "does not water them, the probability is 0.3. The probability that she waters them is 0.6. Find the "
        "probability that the stall sells out.",
        total("6 4", ".8 .3"),
    ),
    "out of a place": (
        "A line runs 70% of its ferries out of Oban and 30% out of Ullapool. 10% of the Oban ferries and 20% of the "
        "Ullapool ferries are delayed. What is the probability that a delayed ferry is from Oban?",
        posterior(0, "70 30", ".1 .2"),
    ),
    "a remark about these": (
        "Although just 20% of the riders are under 18, these riders are involved in many falls. 30% of riders under "
        "18 have a fall, versus 10% of older riders. What percent of the riders who have a fall are under 18?",
        posterior(0, "20 80", ".3 .1"),
    ),
    "an overall rate that leaves the evidence out": (
        "10% of the bills are disputed. Late fees appear on 50% of the disputed bills, and on 14% of all bills. A bill "
        "includes late fees. What is the probability that it is disputed?",
        Fraction("0.1") * Fraction("0.5") / Fraction("0.14"),
    ),
    "parts that are lettered with a stop": (
        HIVES + "\na. What is the probability that a hive is damp?\nb. What is the probability that a damp hive is "
        "plastic?",
        posterior(1, "40 60", ".1 .25"),
    ),
}

UNANSWERED = {
    "what another notices about it": HIVES
    + "A damp hive is picked. The warden notices a rattle. What is the probability that it is wooden?",
    "rates in another order": "A mill buys 20% of its wool from Fife, 30% from Kent and 50% from Gwent. Listed from "
    "the largest supplier to the smallest, the proportions that are matted are 1%, 2% and 3%. What is the probability "
    "that matted wool is from Fife?",
    "a kind that is only wrongly flagged": "5% of the parcels are bombs. A scanner flags 98% of bombs and wrongly "
    "flags a clock 3% of the time. If a parcel is flagged, what is the probability that it is a bomb?",
    "a degree that the question drops": HIVES.replace("are damp", "are overweight by more than a third")
    + "Given that a hive is overweight, find the probability that it is wooden.",
    "a case with no number": "20% of the berries are deadly, some cause a rash, and the rest are harmless. 70% of "
    "deadly berries and 10% of harmless ones are shiny. What is the probability that a shiny berry is deadly?",
    "shares by weight": "By weight, 70% of the nuts are almonds and 30% are pecans. 10% of the almonds and 20% of the "
    "pecans are stale. What is the probability that a stale nut is an almond?",
    "an accuracy explained for one case": "A test is 95% accurate, meaning that 95% of people who have the fever test "
    "positive. One person in 100 has the fever. If you test positive, what is the probability that you have the fever?",
    "a sequel that others share": DINNER.replace("a banquet.", "a banquet, as are the coaches."),
    "a factor gives no overall rate": ROOFS + "What is the probability that a roof leaks?",
    "a factor against a third kind": ROOFS.replace("a roof that is not thatched", "a slate roof")
    + "A roof leaks. What is the probability that it is thatched?",
    "a sequel for only some": DINNER.replace("All those", "Some of those"),
    "a sequel for more than those": DINNER.replace("win a medal are", "win a medal or coach are"),
    "what the finder picks is a condition": HIVES
    + "A warden opens a painted hive and finds that it is damp. What is the probability that it is wooden?",
    "a day that the facts tell apart": HIVES.replace("are damp", "are damp on Mondays")
    + "On Tuesday a hive is damp. What is the probability that it is wooden?",
    "shares of another year": "In 1980, 40% of the hives were wooden and 60% were plastic. Today 10% of wooden hives "
    "and 25% of plastic hives are damp. What is the probability that a hive is damp today?",
    "rates for a relative": "Ida swims on 40% of days and rows on the rest. Her brother gets cramp on 50% of the days "
    "he swims and on 10% of the days he rows. Ida got cramp. What is the probability that she swam?",
}

OTHER_ANSWERS = {
    "shares that are worded like rates": (
        "Cocks of a breed always have a crest. Hens have a 25% chance of having a crest. In a run the probability of "
        "grabbing a cock is 1/5 and a hen is 4/5. If the next bird grabbed has a crest, what is the probability it "
        "is a cock?",
        posterior(0, "1 4", "1 .25"),
    ),
    "a second rate with the opposite verb": (
        "30% of a club's members are juniors and the others are veterans. Each year the club loses 20% of its juniors, "
        "but it keeps 95% of its veterans. What proportion of its members does the club lose in a year?",
        total("30 70", ".2 .05"),
    ),
    "the other side of a limit": (
        "Jobs are finished within budget 70% of the time. Jobs run by foremen are finished within budget 90% of the "
        "time, and foremen run 50% of all jobs. If a job goes over budget, what is the probability that it was run by "
        "a foreman?",
        Fraction("0.5") * Fraction("0.1") / Fraction("0.3"),
    ),
    "a loss where there are draws": (
        "A side plays 50% of its games on clay and 50% on turf. On clay it wins with probability 0.6 and draws with "
        "probability 0.3. On turf it wins with probability 0.4 and draws with probability 0.2. Given that the side "
        "lost, find the probability that the game was played on clay.",
        posterior(0, "1 1", ".1 .4"),
    ),
    "a word of the subject in the question": (
        "A pig trained to sniff out truffles will grunt in 90% of fertile plots. It also grunts in 10% of the plots "
        "that are not fertile. One plot in 20 is fertile. The pig grunts. What is the probability that the plot has "
        "truffles?",
        posterior(0, "1 19", ".9 .1"),
    ),
    "a verdict in a verb of seeming": (
        "10% of the walnuts are rotten. A rotten walnut looks rotten with probability 0.7. A sound walnut looks rotten "
        "with probability 0.1. A walnut looks rotten. What is the probability that it is rotten?",
        posterior(0, "10 90", ".7 .1"),
    ),
    "a share of only some": (
        "20% of pupils were absent from the rehearsal. 90% of those who attended passed the audition. 50% of those who "
        "failed the audition had been absent from the rehearsal. What is the probability that a pupil who was absent "
        "from the rehearsal passed?",
        1 - Fraction("0.8") * Fraction("0.1") / Fraction("0.2"),
    ),
    "a share of all among the rates": (
        "60% of the mugs come from kiln 1, and 6% of all mugs are chipped ones from kiln 1. The other 40% come from "
        "kiln 2, and 20% of these are chipped. Find the probability that a chipped mug comes from kiln 1.",
        posterior(0, "60 40", ".1 .2"),
    ),
    "rates for what each member makes": (
        "A flock has 50 ducks, of which 20 are Pekins and 30 are Rouens. A Pekin lays 5 eggs a week and a Rouen 2. "
        "4% of Pekin eggs and 10% of Rouen eggs are green. What is the probability that a green egg was laid by a "
        "Pekin?",
        posterior(0, "100 60", ".04 .1"),
    ),
    "a second thing that was observed": (
        "Line 1 makes 80% of the doors and line 2 makes 20%. 5% of line 1's doors and 10% of line 2's are warped. A "
        "clerk examines 10% of line 1's doors and 60% of line 2's, chosen at random. She reports that a door she "
        "examined was warped. What is the probability that it came from line 1?",
        posterior(0, "80 20", ".005 .06"),
    ),
    "a noun with a capital only because it opens a sentence": (
        "A crate of lamps is equally likely to have come from the Hull plant or the Leeds plant. Lamps from Hull are "
        "dim with probability 0.1, and those from Leeds with probability 0.3. One lamp from the crate is dim. What is "
        "the probability that a second lamp from the same crate is dim?",
        total("1 1", ".01 .09") / total("1 1", ".1 .3"),
    ),
    "a joint probability among the rates": (
        "A cyclist takes the towpath with probability 0.4 and the lane with probability 0.6. The probability that she "
        "takes the towpath and gets a puncture is 0.1. If she takes the lane, the probability that she gets a "
        "puncture is 0.05. Find the probability that she gets a puncture.",
        Fraction("0.1") + Fraction("0.6") * Fraction("0.05"),
    ),
    "a denial with a verb of its own": (
        "60% of the climbers are guides and 40% are tourists. 5% of the guides turn back, and 30% of the tourists do "
        "not finish. What is the probability that a climber turns back?",
        total("60 40", ".05 .3"),
    ),
    "the rate for a kind that has no share": (
        "3% of the calls of staff come at night. However, 40% of the calls of pranksters come at night. The "
        "proportion of calls due to pranksters is 1%. If a call comes at night, what is the probability that it is a "
        "prankster's?",
        posterior(0, "1 99", ".4 .03"),
    ),
    "what should have been": (
        "1 in 20 crates holds fruit that should have been labelled. A dog barks at 80% of the crates with unlabelled "
        "fruit and at 10% of the crates that do not hold any. If the dog barks at a crate, what is the probability "
        "that it holds unlabelled fruit?",
        posterior(0, "1 19", ".8 .1"),
    ),
    "a denial said twice": (
        "30% of the tenants are students, 50% are workers and the rest are pensioners. A new lift is supported by 20% "
        "of the students, 40% of the workers and 90% of the pensioners. A tenant is found to oppose the lift, that is, "
        "not to support it. What is the probability that the tenant is a student?",
        posterior(0, "3 5 2", ".8 .6 .1"),
    ),
    "a first rate with a subject of its own": (
        "A port has 80 cranes, 30 of which are more than ten years old. An old crane jams on a given day with "
        "probability 0.1, and a newer one with probability 0.04. A crane has jammed. What is the probability that it "
        "is one of the newer cranes?",
        posterior(1, "30 50", ".1 .04"),
    ),
    "a rate for those just named": (
        "70% of the entrants pass the final exam. 50% of all entrants have attended a summer school, and these pass "
        "80% of the time. If an entrant did not attend a summer school, what is the probability that he passes?",
        Fraction(3, 5),
    ),
    "a rate for those just named, beside a word of their family": (
        "70% of the entrants for a diver's permit pass the pool test. 50% of all entrants have attended a diving camp, "
        "and these pass 80% of the time. If an entrant did not attend a diving camp, what is the probability that he "
        "passes the pool test?",
        Fraction(3, 5),
    ),
    "a factor said of a rate": (
        "It is foggy on 10% of days and sunny on the rest. The chance that the ferry is late is 0.4 on a foggy day, "
        "which is four times the chance on a sunny day. What is the probability that the ferry is late?",
        total("1 9", ".4 .1"),
    ),
    "the other side of a named limit": (
        "40% of the barges are steel and 60% are timber. 10% of the steel barges and 30% of the timber barges exceed "
        "the weight limit. A barge is within the weight limit. What is the probability that it is steel?",
        posterior(0, "4 6", ".9 .7"),
    ),
    "outside a named place": (
        "25% of the members live in Leeds. 60% of the members who live in Leeds cycle, and 20% of the members who live "
        "outside Leeds cycle. A member cycles. What is the probability that the member lives outside Leeds?",
        posterior(1, "1 3", ".6 .2"),
    ),
}


@pytest.mark.parametrize(("text", "answer"), SOLVED.values(), ids=SOLVED)
def test_it_is_solved_and_its_reading_reads_back(text, answer):
    assert exact(text) == answer
    assert exact(symbayes.reading(text)) == answer


@pytest.mark.parametrize("text", UNANSWERED.values(), ids=UNANSWERED)
def test_what_the_text_leaves_open_is_not_answered(text):
    assert exact(text) is None


@pytest.mark.parametrize(("text", "answer"), OTHER_ANSWERS.values(), ids=OTHER_ANSWERS)
def test_it_is_right_or_refused(text, answer):
    assert exact(text) in (None, answer)


def test_a_further_condition_never_gives_the_old_answer():
    edits = [", given that it is speckled", " and hums", " or comes from Hull"]
    edited = [(text[:-1] + edit + text[-1], answer) for text, answer in SOLVED.values() for edit in edits]
    assert [text for text, answer in edited if exact(text) == answer] == []


def test_a_sequel_is_printed_as_an_assumption_that_strict_does_not_make():
    text = DINNER.replace("and 55% are veterans", "").replace("the veterans", "the others")
    assert "invited to a banquet" in symbayes.reading(text).partition("Assuming")[2]
    assert exact(text) == posterior(0, "45 55", ".6 .2")
    assert exact(text, strict=True) is None


def test_the_reading_that_is_printed_is_the_one_that_is_solved():
    for text, _ in SOLVED.values():
        assert symbayes.reading(text) == symbayes.solve(text).to_dict()["reading"]
