"""Repeated trials that have one stated chance: "8% of seeds fail. Of 20 seeds, how likely is it that ..."."""

import itertools
import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from symbayes.model.experiments import Collection, Drawing, DrawSource, Labelled, Stock
from symbayes.model.things import contents
from symbayes.read.experiments.meanings import Ask, Inert, Manner, value_of
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.rates import Happening, check_plain, left_out, split
from symbayes.read.experiments.scene import Drawn, Scene, chance_term
from symbayes.read.experiments.stocks import OTHER
from symbayes.read.experiments.text import Text, UnreadError, leaves, only
from symbayes.read.experiments.words import NOTHING, Word, stems

_BOUNDS = frozenset({"least", "most", "than", "exactly", "only", "all", "first", "last"})
_CIRCUMSTANCES = frozenset({"if", "when", "on", "during", "after", "while", "given", "over", "under", "up", "among"})
INDEPENDENT = "the trials are independent, and each has the same chance"
_FUSED = frozenset({"and", "or", "least", "most", "more", "less", "than", "without", "after", "before", "about"})
_LARGE_SURVEY = 500


@dataclass(frozen=True)
class Rate:
    chance: Word
    words: tuple[Word, ...]
    is_share: bool = False
    """Whether it is a share of a population, which need not hold of a part, and not the chance for each member."""


@dataclass(frozen=True)
class Trials:
    count: int
    words: tuple[Word, ...]


class TrialPhrases(Phrases):
    def on_rate(self, *words: Word) -> Rate | None:
        chance = next(word for word in words if word.quantity and word.count is None)
        return None if self._is_asked else Rate(chance, tuple(word for word in words if word is not chance))

    def on_share_of(self, *words: Word) -> Rate | None:
        rate = self.on_rate(*words)
        return replace(rate, is_share=True) if rate else None

    def on_so_many_trials(self, count: Word, *words: Word) -> Trials | None:
        lead = self._texts[0]
        if self._is_asked:
            before = self._previous
            opens = isinstance(before.meaning, Ask) or before.text == "," or before.count is not None
            opens_sample = isinstance(before.meaning, Ask) and any(
                word.among("SAMPLE") or word.among("CONTAINER") for word in self._matched
            )
            if (
                lead not in ("in", "among") and not opens_sample and not (opens and lead in ("of", "out"))
            ) or self._next.text == "or":
                return None
            if any(word.stem in self._told for word in words[:-1] if not word.among("plain")) and len(words) > 2:
                return None
        elif self._previous.text in _BOUNDS or self._next.text == "or" or not (words or len(self._texts) > 1):
            return None
        return Trials(count.number, words) if count.number > 1 else None

    def on_so_many_choices(self, count: Word, *nouns: Word) -> Trials | None:
        is_counted = self._is_asked and self._previous.text not in ("of", "in", "on", "among", "a")
        return None if (is_counted and self._texts[0] != "a") or count.number < 2 else Trials(count.number, nouns)

    def on_survey(self, count: Word) -> Inert | None:
        return Inert() if count.number >= _LARGE_SURVEY and not self._is_asked else None

    def on_so_many_times(self, count: Word | None = None) -> Trials | None:
        repeats = self.on_times(count)
        return Trials(repeats.count, ()) if repeats and repeats.count > 1 else None

    @property
    def _told(self) -> set[str]:
        return {leaf.stem for word in self.words if isinstance(word.meaning, Rate) for leaf in word.parts}


def repeated_trials(text: Text) -> Scene | None:
    _fuse_repeated(text)
    text.drop(*text.understand(TrialPhrases, "survey"))
    rates = text.understand(TrialPhrases, "rate")
    if len(rates) != 1 or any(not manner.replaced for manner in text.meanings(Manner)):
        return None
    (phrase,) = rates
    words = list(itertools.dropwhile(lambda word: word.text in ("that", "of", "for"), phrase.meaning.words))
    counts = text.understand(TrialPhrases, "so_many_trials")
    size = only([one.meaning.count for one in counts], "it is not clear how many trials there are", counts)
    asked = [leaf for word in text.words if word.asked for leaf in leaves(word)]
    if size is None and not any(
        word.count or word.text in ("both", "neither") or word.among("ORDINAL") for word in asked
    ):
        return None
    _check_whole(text, phrase)
    _check_not_a_population(text, counts, phrase)
    nouns = [word for one in counts for word in one.meaning.words if not word.among("plain")]
    happening, lead = _happening(text, phrase, words, asked, nouns)
    scene = Scene(knows_names=False, introduced=phrase, is_narrow=True)
    label = _label(happening)
    scene.lexicon = {happening.head.stem: Labelled(label)}
    scene.know_opposite_of(happening.head.stem)
    scene.void = _known_stems(text, happening, lead, counts) - scene.lexicon.keys()
    if not any(word.stem in scene.lexicon for word in asked) or happening.head.stem in {w.stem for w in nouns[-1:]}:
        raise UnreadError("the question does not ask about what has this chance", [happening.head])
    scene.assumptions = [] if text.says(r"\bindependen|with replacement") else [INDEPENDENT]
    scene.assumptions += _same_subject(text, phrase.meaning, happening, lead, nouns)
    told = {word.stem for word in text.words if not word.asked} | {word.stem for word in (*nouns, *happening.subject)}
    if rest := left_out(happening, asked, told | stems("trials")):
        scene.assumptions.append(f"the question is about “{text.quoted([happening.head, rest[-1]])}”")
    echoed = [word for word in text.words if word.asked and word.text == "they" and "they" in [w.text for w in words]]
    text.drop(*lead, *echoed[-1:])
    chance = phrase.meaning.chance
    share = 1 - value_of(chance) if happening.is_denied else value_of(chance)
    stocks = (
        Stock((label,), chance=chance_term(share, chance)),
        Stock((OTHER,), chance=chance_term(1 - share, chance)),
    )
    add_trials(scene, text, Collection("Trial", stocks, endless=True), size)
    return scene


def add_trials(scene: Scene, text: Text, trial: Collection, size: int | None) -> None:
    scene.facts += [trial, Drawing("X", size, (DrawSource(trial.name),), noun="trial")]
    things = frozenset(contents(trial.stocks))
    scene.drawings = [Drawn("X", size, things, [(len(text.source), 0)], "trial", several=True)]


def _label(happening: Happening) -> str:
    following = happening.predicate[happening.predicate.index(happening.head) :]
    return "_".join(word.text for word in itertools.takewhile(lambda word: word.is_content, following[:2]))


def _happening(
    text: Text, rate: Word, words: list[Word], asked: list[Word], nouns: list[Word]
) -> tuple[Happening, list[Word]]:
    """What has the chance, and the words that lead up to it in its sentence."""
    lead = list(itertools.takewhile(lambda word: word.meaning is None, text.before(rate)[::-1]))[::-1]
    cut = {"asked": {word.stem for word in asked}, "nouns": {word.stem for word in nouns[-1:]}}
    # "In one throw" is any throw.
    pairs = itertools.pairwise([*words, NOTHING])
    words = [
        word for word, after in pairs if not (word.count == 1 and (after.stem in cut["nouns"] or after.among("trials")))
    ]
    if [word.text for word in words[-2:]] == ["up", "to"] or words[-1].text in ("over", "under", "than"):
        raise UnreadError("this is not an exact number", [rate])
    happening = split(words, **cut)
    if (
        rate.meaning.is_share
        and not re.search(r"\b(of|in)\b", text.quoted([rate.parts[0], words[0]]))
        and words[0].is_content
    ):
        named = list(itertools.takewhile(lambda word: word.is_content, words))  # "5% faulty parts in the lot"
        happening = happening if happening and not happening.subject else Happening(words[len(named) :], named)
    if happening is None and rate.meaning.is_share and any(word.is_plural for word in words[1:] or words):
        happening = split([*lead, *words], **cut)  # "she makes 70% of her throws"
        lead = [] if happening else lead
    elif happening is None:
        happening = Happening([], words)
    if happening is None or not happening.content:
        raise UnreadError("it is not clear what has this chance", [rate])
    check_plain(happening, rate.meaning.is_share)
    _check_lead(text, lead)
    return happening, lead


def _check_lead(text: Text, lead: list[Word]) -> None:
    """Before the chance may stand who found it, or whom it is about. A bound or a condition may not."""
    elsewhere = {leaf.stem for word in text.words if word not in lead for leaf in leaves(word)}
    for word, after in itertools.pairwise([*lead, NOTHING]):
        following = lead[lead.index(word) + 1 :]
        circumstance = itertools.takewhile(lambda other: other.text != ",", following)
        new = [w for w in circumstance if w.is_content and w.stem not in elsewhere and not w.among("hearsay")]
        is_supposed = word.text == "if" and "," not in [other.text for other in following]
        narrows = (
            word.text in _CIRCUMSTANCES
            and not is_supposed
            and (
                after is NOTHING
                or word.text == "up"
                or any(not (other.among("plain") or other.among("trials")) for other in new)
            )
        )
        if narrows or word.quantity or word.among("ORDINAL") or (word.among("loaded") and word.text != "average"):
            raise UnreadError("the chance may hold only in some cases", [word])


def _known_stems(text: Text, happening: Happening, lead: list[Word], counts: list[Word]) -> set[str]:
    """The words that a question may repeat: those of the chance, and of the trials and what is done with them."""
    words = [*happening.subject, *happening.predicate, *lead, *(word for one in counts for word in one.meaning.words)]
    for phrase in counts:
        before, after = text.before(phrase), text.after(phrase)
        verbs = [word for word in after[:3] if word.is_content]
        is_done = verbs and (after[0].among("BE") or after[0].text in (",", "which") or after[0].text.endswith("ed"))
        words += (
            verbs[:1] if is_done and not verbs[0].among("loaded") and (not phrase.asked or verbs[0] is after[0]) else []
        )
        words += [word for word in before[-3:] if not (word.asked or word.among("loaded"))]
    triples = zip(text.words, text.words[1:], text.words[2:], strict=False)
    words += [done for place, _, done in triples if place.among("ORDINAL") and done.text.endswith("ed")]
    return {word.stem for word in words if word.is_content}


def _same_subject(text: Text, rate: Rate, happening: Happening, lead: list[Word], nouns: list[Word]) -> list[str]:
    """Refuses trials that the chance may not be about, and gives what has to be assumed of the others."""
    subject = [word for word in happening.subject if word.is_content and not word.among("plain")]
    known = {word.stem for word in (*subject, *happening.predicate, *lead)} | stems("trials")
    strange = [noun for noun in nouns if noun.stem not in known and not noun.among("void")]
    is_population = any(word.is_plural for word in subject)
    if strange and (is_population or (rate.is_share and strange != nouns[-1:])):
        raise UnreadError("the chance may not be about these", strange)
    elsewhere = {leaf.stem for word in text.words if not isinstance(word.meaning, Rate) for leaf in leaves(word)}
    unrepeated = [word for word in subject if word.stem not in elsewhere]
    if narrowing := [word for word in unrepeated if word.among("narrowing") or word.among("colours")]:
        raise UnreadError("the chance may hold only for these", narrowing)
    return [f"the trials are about “{text.quoted(happening.subject)}”"] if unrepeated and is_population else []


def _check_whole(text: Text, rate: Word) -> None:
    """Nothing after the phrase may add to what happens."""
    after = [word.text for word in text.after(rate)[:2]]
    resumes = after[-1:] in (["that"], ["the"], ["assume"], ["assuming"], ["they"], ["and"], ["what"])
    if after[:1] in (["and"], ["or"], ["but"], ["if"]) and not resumes:
        raise UnreadError("it is not clear what has this chance", [rate])


def _fuse_repeated(text: Text) -> None:
    """Inside words that the question repeats, as in "lasts at least 800 hours", numbers and links count nothing."""
    asked, told = ([word for word in text.words if word.asked == side] for side in (True, False))
    matcher = SequenceMatcher(None, [word.stem for word in asked], [word.stem for word in told], autojunk=False)
    for block in matcher.get_matching_blocks():
        copies = asked[block.a : block.a + block.size], told[block.b : block.b + block.size]
        firm = [at for at, word in enumerate(copies[0]) if word.is_content or word.among("HOLD")]
        inner = range(firm[0] + 1, firm[-1]) if firm else range(0)
        links = [at for at in inner if at not in firm and (copies[0][at].count or copies[0][at].text in _FUSED)]
        text.drop(*(copy[at] for copy in copies for at in links))


def _check_not_a_population(text: Text, counts: list[Word], rate: Word) -> None:
    """In "a box has 20 parts, and 10% are bad" or "3 out of 10 in a box", what is drawn changes what is left."""
    is_counted = re.search(r"\s(in|of)\s", rate.meaning.chance.text)
    if is_counted and any(
        w.among("CONTAINER") or w.among("wholes") for w in text.words[: text.words.index(rate)] + rate.parts
    ):
        raise UnreadError("it is not clear whether these are all that there are", [rate])
    for phrase in counts:
        sentence = [*text.sentence(phrase.sentence), *phrase.parts]
        is_sampled = any(word.among("DRAW") or word.among("SAMPLE") for word in sentence)
        later = [word for word in text.words if word.sentence > phrase.sentence or word.asked]
        in_same_breath = phrase.sentence == rate.sentence and phrase.span.start < rate.span.start
        is_held = any(word.among("HOLD") for word in text.before(phrase)[-1:]) and [
            w.text for w in rate.parts[1:3]
        ] == ["of", "the"]
        if (
            not is_sampled
            and not phrase.asked
            and (in_same_breath or is_held or any(word.among("DRAW") for word in later))
        ):
            raise UnreadError("it is not clear that these are the trials", [phrase])
