"""Repeated trials that have one stated chance: "8% of seeds fail. Of 20 seeds, how likely is it that ..."."""

import itertools
from dataclasses import dataclass

from symbayes.model.experiments import Collection, Drawing, DrawSource, Labelled, Stock
from symbayes.model.things import contents
from symbayes.read.experiments.meanings import Ask, Manner, value_of
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Drawn, Scene, chance_term
from symbayes.read.experiments.stocks import OTHER
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.words import Word

_CIRCUMSTANCES = frozenset({"in", "on", "at", "during", "when", "from"})
_VERBS = frozenset({"is", "are", "be", "being", "will", "has", "have", "was", "were", "contain", "contains"})
_BOUNDS = frozenset({"least", "most", "than", "exactly", "only", "all", "first", "last"})
_INDEPENDENT = "the trials are independent, and each has the same chance"


@dataclass(frozen=True)
class Rate:
    chance: Word
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Trials:
    count: int
    words: tuple[Word, ...]


class TrialPhrases(Phrases):
    def on_rate(self, *words: Word) -> Rate | None:
        chance = next(word for word in words if word.quantity and word.count is None)
        return None if self._is_asked else Rate(chance, tuple(word for word in words if word is not chance))

    def on_so_many_trials(self, count: Word, *words: Word) -> Trials | None:
        lead = self._texts[0]
        if self._is_asked:
            opens = (
                isinstance(self._previous.meaning, Ask)
                or self._previous.text == ","
                or self._previous.count is not None
            )
            if (lead not in ("in", "among") and not (opens and lead in ("of", "out"))) or self._next.text == "or":
                return None
        elif self._previous.text in _BOUNDS or self._next.text == "or" or not (words or lead != count.text):
            return None
        return Trials(count.number, words) if count.number > 1 else None


def repeated_trials(text: Text) -> Scene | None:
    rates = text.understand(TrialPhrases, "rate")
    if len(rates) != 1 or any(not manner.replaced for manner in text.meanings(Manner)):
        return None
    rate: Rate = rates[0].meaning
    _check_whole(text, rates[0])
    words = _without_repeated_numbers(text, list(rate.words))
    counts = text.understand(TrialPhrases, "so_many_trials")
    size = only([phrase.meaning.count for phrase in counts], "it is not clear how many trials there are", counts)
    if size is None and not any(
        word.asked and (word.count or word.text in ("both", "neither", "first")) for word in text.words
    ):
        return None
    _check_not_a_population(text, counts, rates[0])
    scene = Scene(knows_names=False, introduced=rates[0])
    nouns = [word for phrase in counts for word in phrase.meaning.words]
    predicate = _predicate(text, words, nouns)
    label = "_".join(word.text for word in predicate[:2])
    scene.lexicon = {word.stem: Labelled(label) for word in predicate}
    if len(predicate) == 1:
        scene.know_opposites([label])
    subject = [word for word in text.before(rates[0]) if word.is_content and not word.among("loaded")]
    known = {word.stem for word in (*words, *subject)}
    strange = [noun for noun in nouns if noun.stem not in known and not (noun.among("trials") or noun.among("void"))]
    if strange and (strange != nouns[-1:] or any(word.is_plural for word in words if word not in predicate)):
        raise UnreadError("the chance may not be about these", strange)
    scene.void = {word.stem for word in (*words, *nouns, *subject[-2:]) if word.is_content} - scene.lexicon.keys()
    for phrase in counts:
        # "Are planted" says what is done with the trials.
        verb = text.after(phrase)[:2]
        if len(verb) == 2 and verb[0].among("BE") and verb[1].text.endswith("ed") and not verb[1].among("loaded"):
            scene.void |= {verb[1].stem} - scene.lexicon.keys() - {word.stem for word in text.words if word.asked}
    chance = 1 - value_of(rate.chance) if any(word.text == "not" for word in words) else value_of(rate.chance)
    shares = {label: chance, OTHER: 1 - chance}
    trial = Collection("Trial", tuple(Stock((n,), chance=chance_term(s, rate.chance)) for n, s in shares.items()), True)
    scene.facts = [trial, Drawing("X", size, (DrawSource(trial.name),), noun="trial")]
    scene.drawings = [
        Drawn("X", size, frozenset(contents(trial.stocks)), [(len(text.source), 0)], "trial", several=True)
    ]
    scene.assumptions = [] if text.says(r"\bindependen|with replacement") else [_INDEPENDENT]
    return scene


def _check_whole(text: Text, rate: Word) -> None:
    """Nothing beside the phrase may narrow who it is about, or add to what happens."""
    after = [word.text for word in text.after(rate)[:2]]
    goes_on = after[:1] in (["and"], ["or"], ["but"], ["if"]) and after[-1] not in (
        "that",
        "the",
        "assume",
        "assuming",
        "they",
    )
    if goes_on or any(word.text in ("who", "whose", "among") for word in (*text.before(rate), *rate.parts)):
        raise UnreadError("it is not clear what has this chance", [rate])


def _without_repeated_numbers(text: Text, words: list[Word]) -> list[Word]:
    """A number in what happens, as in "lasts at least 800 hours", counts nothing if the question repeats it."""
    numbers = [index for index, word in enumerate(words) if word.quantity]
    if len(numbers) > 1:
        raise UnreadError("this number was not understood", [words[numbers[1]]])
    for at in numbers:
        run = words[max(0, at - 2) : at + 2]
        texts = [word.text for word in run]
        starts = [i for i in range(len(text.words)) if [w.text for w in text.words[i : i + len(run)]] == texts]
        if len(run) < 4 or not run[-1].is_content or not any(text.words[start].asked for start in starts):
            raise UnreadError("this number was not understood", [words[at]])
        text.drop(*(word for start in starts for word in text.words[start : start + len(run) - 1]))
        words = [word for word in words if word not in run[:-1]]
    return words


def _check_not_a_population(text: Text, counts: list[Word], rate: Word) -> None:
    """In "a box has 20 parts, and 10% are bad", the 20 are not trials."""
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


def _predicate(text: Text, words: list[Word], nouns: list[Word]) -> list[Word]:
    """The words that say what happens. The question has to have them all, but for who it happens to, and where."""
    denials = [word for word in words if word.text in ("not", "no", "never", "without", "neither", "nor")]
    odd = [word for word in words if word.among("loaded") and word not in denials and word.text != "left"]
    if odd or len(denials) > 1 or (denials and denials[0].text != "not"):
        raise UnreadError("it is not clear what has this chance", odd or denials)
    asked = [word for word in text.words if word.asked]
    stems, trial_stems = {word.stem for word in asked}, {noun.stem for noun in nouns}
    content = [word for word in words if word.is_content and not word.among("void")]
    predicate = [word for word in _after_subject(words, content, trial_stems) if word.stem not in trial_stems]
    missing = next((word for word in predicate if word.stem not in stems), None)
    if missing is not None:
        last = max((words.index(word) for word in predicate[: predicate.index(missing)]), default=len(words))
        is_object = missing is predicate[-1] and any(
            verb.stem == predicate[0].stem and word.text == "it" for verb, word in itertools.pairwise(asked)
        )
        if not is_object and _CIRCUMSTANCES.isdisjoint(word.text for word in words[last : words.index(missing)]):
            raise UnreadError("the question does not ask about what has this chance", [missing])
        if any(word.is_name for word in predicate[predicate.index(missing) :]):
            raise UnreadError("the chance may hold only here", [missing])
        predicate = predicate[: predicate.index(missing)]
    names = sum(word.typed[:1].isupper() for word in words)
    order = [word.stem for word in asked if word.stem in {one.stem for one in predicate}]
    if not predicate or any(word.among("negative") and word not in (*predicate, *denials) for word in words):
        raise UnreadError("it is not clear what has this chance", words)
    if names > 1 and order != [word.stem for word in predicate]:
        raise UnreadError("the question may be about the opposite", asked)
    return predicate


def _after_subject(words: list[Word], content: list[Word], trial_stems: set[str]) -> list[Word]:
    """The subject ends at a verb such as "are", or else at its noun. A phrase such as "of winning" has none."""
    verbs = [word for word in words if word.text in _VERBS and any(c.span.start > word.span.start for c in content)]
    if verbs:
        return [word for word in content if word.span.start > verbs[0].span.start]
    for index, word in enumerate(content[:-1][:3]):
        is_led = words[0].text in ("a", "an", "each", "any") and word is words[1]
        if word.text.endswith("ing"):
            break
        if word.stem in trial_stems or word.typed.istitle() or is_led or (word.is_plural and words[0].text != "that"):
            return content[index + 1 :]
    return content
