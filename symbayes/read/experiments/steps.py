"""The draws that a story tells of: how many, from where, to where, and whether they go back."""

import itertools
from dataclasses import dataclass, replace

from symbayes.model.events import Event
from symbayes.model.experiments import Collection
from symbayes.model.things import contents
from symbayes.read.experiments.meanings import (
    Action,
    Addition,
    Manner,
    Place,
    Repeats,
    Stocks,
)
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import Text, UnreadError, leaves, only
from symbayes.read.experiments.words import Word

_FURTHER = frozenset({"another", "second", "third", "then", "next", "more", "again", "other"})
_RULES = r"(?s)\bif\b[^.;?]*(replaced|returned|back)\b.*\bif\b[^.;?]*(replaced|returned|back)\b"
_ONE_BY_ONE = (
    r"with replacement|\beach\b|at a time|one by one|one after|\bbetween\b|\bbefore\b|\bin this (way|manner)|\btimes\b"
)


@dataclass
class Step:
    """One telling of some draws."""

    at: int
    count: int | None
    source: int | None = None
    """None for the only collection, or for the one that is chosen."""
    target: int | None = None
    phrase: Word | None = None
    role: str = ""
    replaced: bool | None = None
    added: int = 0
    returned_if: tuple[Event, ...] | None = None
    """The traits for which it goes back, where that depends on what it is."""

    @property
    def changes_contents(self) -> bool:
        return self.target is not None or bool(self.added or self.role) or self.returned_if is not None


class RulePhrases(Phrases):
    def on_rule(self, label: Word) -> Word:
        return label

    def on_exchange(self, label: Word) -> Manner:
        return Manner(True, (label,))


def steps_told(text: Text, scene: Scene) -> list[Step]:
    actions = text.phrases(Action)
    for phrase in actions:
        words = phrase.meaning.words
        sizes = {sum(contents(f.stocks).values()) for f in scene.facts if isinstance(f, Collection)} | {52}
        if any(word.stem in scene.lexicon or (word.quantity and word.count not in sizes) for word in words):
            # It tells what was drawn: of the draws already told of, or else of all that there are.
            if phrase is actions[0] and len(actions) > 1 and phrase.meaning.count > 1:
                raise UnreadError("it is not clear whether the later draws are among these", [phrase])
            text.restore(phrase)
        elif bundles := [word for word in words if word.stem == "pair" or word.among("bundles")]:
            if not any(
                word.stem == bundles[0].stem for held in text.meanings(Stocks) for i in held.items for word in i.words
            ):
                raise UnreadError("it is not clear how many things this is", bundles)
        elif unknown := [word for word in words[:-1] if word.is_content and not _is_mentioned(word, text, phrase)]:
            raise UnreadError("this may say more about what is drawn", unknown[:1])
        else:
            scene.void |= {
                word.stem
                for word in (*phrase.parts, *_purpose(text, phrase))
                if word.is_content and not word.among("EXTRA")
            }
    steps = [
        Step(phrase.span.start, phrase.meaning.count, phrase=phrase, role="lose" * phrase.meaning.lost)
        for phrase in text.phrases(Action)
    ]
    for step, earlier in zip(steps, itertools.accumulate((s.count or 0 for s in steps), initial=0), strict=False):
        if step.phrase and step.phrase.meaning.place not in (0, earlier + 1):
            raise UnreadError("this does not follow the draws that are told of", [step.phrase])
    if repeats := text.phrases(Repeats):
        count = only([phrase.meaning.count for phrase in repeats], "the numbers of draws do not agree", repeats)
        restates = all(phrase.parts[-1].among("TRIAL") for phrase in repeats)
        if len(steps) > 1 or (steps and steps[0].count != 1 and not (restates and steps[0].count == count)):
            raise UnreadError("it is not clear what is repeated", repeats)
        steps = [replace(steps[0], count=count) if steps else Step(repeats[0].span.start, count)]
        text.drop(*repeats)
    return steps if steps and not steps[-1].role else [*steps, Step(len(text.source), 1 if steps else None)]


def _is_mentioned(word: Word, text: Text, action: Word) -> bool:
    if any(isinstance(other.meaning, Stocks) for other in text.after(action)):
        return True  # "three light bulbs are chosen from 12 bulbs"
    others = (leaf for other in text.words if other is not action for leaf in leaves(other))
    return word.among("void") or word.among("EXTRA") or word.among("idle") or any(o.stem == word.stem for o in others)


def _purpose(text: Text, action: Word) -> list[Word]:
    """What the draws are for: "to form a jury"."""
    after = list(itertools.takewhile(lambda word: word.text not in (",", "and") and not word.asked, text.after(action)))
    start = next((index for index, word in enumerate(after) if word.text in ("to", "for")), len(after))
    return [word for word in after[start:] if not word.among("loaded")]


def route(text: Text, scene: Scene, steps: list[Step]) -> None:
    """Say which container each step draws from, and which it puts into."""
    starts = [step.at for step in steps[1:]] + [len(text.source)]
    previous = None
    for step, end in zip(list(steps), starts, strict=True):
        if step.phrase is None:
            continue
        near = [*text.before(step.phrase)[-2:], *(w for w in text.after(step.phrase) if w.span.start < end)]
        puts = [word for word in (*step.phrase.parts, *near) if word.among("PUT")]
        for word in [word for word in near if isinstance(word.meaning, Place) and not word.asked]:
            if word.meaning.role == "from" and word.meaning.each:
                if step is not steps[-1]:
                    raise UnreadError("more is done after the draws from each", [word])
                steps[-1:] = [replace(step, source=index) for index in range(len(scene.places))]
            elif word.meaning.role == "from" and step.source is None:
                step.source = previous = scene.place_of(word, previous)
            elif word.meaning.role == "to" and puts and step.target is None:
                step.target, step.role = scene.place_of(word, previous), "transfer"
                text.drop(*puts)
            else:
                continue
            text.drop(word)
        if step.role == "transfer" and (None in (step.source, step.target) or step.source == step.target):
            raise UnreadError("it is not clear from where and to where this is moved", [step.phrase])
        if puts and puts[0] in step.phrase.parts and step.target is None:
            raise UnreadError("it is not clear where this is moved", [step.phrase])
    if steps[-1].target is not None:
        steps.append(Step(len(text.source), 1, steps[-1].target))


def note_rules(text: Text, scene: Scene, steps: list[Step]) -> None:
    """ "If it is red, it goes back; if it is blue, it does not." Every kind of thing has to have its rule."""
    if not text.says(_RULES):
        return
    text.understand(RulePhrases, "exchange", remove=True)
    rules, manners = text.understand(RulePhrases, "rule"), text.phrases(Manner)
    traits = [scene.lexicon.get(rule.meaning.stem) for rule in rules]
    one_each = [rule.sentence for rule in rules] == [manner.sentence for manner in manners]
    if not one_each or set(traits) != set(scene.lexicon.values()) or len(set(traits)) < len(traits):
        raise UnreadError("it is not said of every kind whether it goes back", rules[:1])
    for trait, manner in zip(traits, manners, strict=True):
        if any(scene.lexicon.get(word.stem, trait) != trait for word in manner.meaning.words):
            raise UnreadError("it is replaced by another kind", [manner])
        text.removed.remove(manner)
    if steps[0].count != 1 or len(steps) > 2 or steps[-1].count != 1:
        raise UnreadError("it is not clear which draws these rules are for", rules[:1])
    steps[0].returned_if = tuple(t for t, manner in zip(traits, manners, strict=True) if t and manner.meaning.replaced)
    steps += [Step(len(text.source), 1)] * (len(steps) == 1)
    text.drop(*rules)


def note_manners(text: Text, steps: list[Step]) -> None:
    """A word about replacement, or about things added, belongs to the draws told of last."""
    for phrase in (*text.phrases(Manner), *text.phrases(Addition)):
        step = next((step for step in reversed(steps) if step.at < phrase.span.start), steps[0])
        if isinstance(phrase.meaning, Addition):
            if step.count != 1 or step.added:
                raise UnreadError("it is not clear what is added", [phrase])
            step.added = phrase.meaning.count
            continue
        about_first = any(word.among("ORDINAL") for word in phrase.meaning.words)
        if about_first and phrase.meaning.replaced and sum(step.count or 0 for step in steps) > 2:
            raise UnreadError("it is not clear whether the other draws go back", [phrase])
        if phrase.meaning.replaced and (step.count or 1) > 1 and not about_first and not text.says(_ONE_BY_ONE):
            raise UnreadError("it is not clear whether each goes back before the next is drawn", [phrase])
        if step.replaced not in (None, phrase.meaning.replaced):
            raise UnreadError("the draws are both replaced and not", [phrase])
        step.replaced = phrase.meaning.replaced
    if any(step.added and not step.replaced for step in steps):
        raise UnreadError("it is not clear whether what is drawn goes back too", text.phrases(Addition))
    if steps[-1].added:
        steps.append(Step(len(text.source), 1))


def joined(text: Text, steps: list[Step]) -> list[list[Step]]:
    """Successive draws from one container make one drawing."""
    runs = [[steps[0]]]
    for step in steps[1:]:
        last = runs[-1][-1]
        if step.source != last.source or last.changes_contents or step.role:
            runs.append([step])
            continue
        assert step.phrase is not None
        around = [*step.phrase.parts, *text.before(step.phrase)[-4:], *text.after(step.phrase)[:3]]
        manners = {last.replaced, step.replaced} - {None}
        if {word.text for word in around} & _FURTHER and len(manners) < 2 and not (True in manners and last.count != 1):
            if True in manners and (
                (len(runs[-1]) > 1 and last.replaced is None) or (step.count != 1 and not step.replaced)
            ):
                raise UnreadError("it is not clear which draws are put back", [step.phrase])
            runs[-1].append(step)
            text.drop(*(word for word in around if word.text in ("again", "next")))
        elif last.count == 1 and text.says(r"\bin this (way|manner)\b") and len(runs[-1]) == 1:
            runs[-1] = [step]
        else:
            raise UnreadError("it is not clear whether these are further draws or the same ones", [step.phrase])
        runs[-1][0].replaced = manners.pop() if manners else runs[-1][0].replaced
    return runs
