"""Dice, coins and spinners, and the children of a family."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from symbayes.model.experiments import Collection, Drawing, DrawSource, Labelled, Stock
from symbayes.model.things import STANDARD, contents
from symbayes.read.english.tokens import Quantity
from symbayes.read.experiments.faces import faces_of
from symbayes.read.experiments.meanings import Device, Numbers, Repeats, Sides, value_of
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Drawn, Scene, chance_term
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.words import Word

_NOUNS: dict[str, Any] = {"die": "roll", "coin": "toss", "spinner": "spin", "child": "trial"}
_INITIALS = {"H": "heads", "T": "tails"}
_SIDES = {"head": "heads", "tail": "tails"}


@dataclass(frozen=True)
class Label:
    """A side of a coin."""

    side: str


@dataclass(frozen=True)
class Bias:
    side: str
    chance: Word

    def stocks(self) -> tuple[Stock, ...]:
        heads = value_of(self.chance) if self.side == "heads" else 1 - value_of(self.chance)
        shares = {"heads": heads, "tails": 1 - heads}
        return tuple(Stock((side,), chance=chance_term(share, self.chance)) for side, share in shares.items())


class CoinPhrases(Phrases):
    def on_bias(self, *parts: Word) -> Bias | None:
        side, chance = sorted(parts, key=lambda word: word.quantity is not None)
        return None if self._is_asked else Bias(_SIDES[side.stem], chance)

    def on_odds_on(self, side: Word, *rest: Word) -> Bias | None:
        times = rest[0].number if len(rest) > 1 else 2
        chance = replace(side, quantity=Quantity(Fraction(times, times + 1), "fraction", ""))
        return None if self._is_asked or side.stem == rest[-1].stem else Bias(_SIDES[side.stem], chance)


def biases(text: Text) -> list[Word]:
    """Understand each statement of a coin's chance of heads."""
    for word in text.words:
        word.text = _INITIALS.get(word.typed, word.text) if text.says(r"\b[HT], [HT]\b") else word.text
    sides = [word for word in text.words if word.stem in _SIDES and not word.text.endswith("ed")]
    for word in sides:
        word.meaning = Label(_SIDES[word.stem])
    found = text.understand(CoinPhrases, "bias")
    for word in sides:
        word.meaning = None
    return found


def know_coins(scene: Scene) -> None:
    scene.lexicon |= {side: Labelled(label) for side, label in _SIDES.items()}
    scene.aspects |= {"", "side", "face", "result", "outcom"}


def add_devices(text: Text, scene: Scene) -> None:
    """Each kind of device is one drawing: so many of them, each thrown so many times."""
    stated = biases(text)
    text.understand(Phrases, "sides", remove=True)
    text.understand(Phrases, "faces", remove=True)
    if text.has("DIE"):
        for pair in text.understand(Phrases, "two_colours"):
            _number_in_order(text, pair.meaning.colours)
    elif not text.has("COIN") and [child.meaning.count for child in text.understand(Phrases, "children")] == [2]:
        for ages in (("elder", "younger"), ("older", "youngest"), ("eldest",), ("oldest",)):
            _number_in_order(text, ages)
    text.understand(Phrases, "each_throws")
    mentions = [*text.phrases(Device), *text.understand(Phrases, "device")]
    implied = _implied_kind(text)
    kinds = list(dict.fromkeys(word.meaning.kind for word in mentions)) or [implied] * bool(implied)
    if not kinds:
        raise UnreadError("no die, coin or spinner is named")
    repeats = text.understand(Phrases, "repeats")
    if stated and "coin" not in kinds:
        raise UnreadError("no coin is named", stated)
    coins = [word.meaning.count for word in mentions if word.meaning.kind == "coin" and word.meaning.count]
    if stated and len(set(coins)) > 1:
        raise UnreadError("it is not clear which coins have this chance", stated)
    groups = _unlike_devices(text, mentions, repeats)
    if not groups and not {"die", "spinner"} & set(kinds) and (described := _descriptions(text)):
        raise UnreadError("it is not clear what these numbers are on", described)
    if not groups and {"die", "spinner"} <= set(kinds):
        raise UnreadError("it is not clear which is the die and which the spinner", mentions)
    for mention, described in groups.items():
        collection = faces_of(mention.meaning.kind, text, scene, described)
        name = collection.name if collection.name in STANDARD else f"{collection.name}{len(scene.drawings) + 1}"
        _add_drawing(scene, "die", replace(collection, name=name), 1, mention.span.start, mention.meaning.kind)
    for kind in [] if groups else kinds:
        own = [word for word in mentions if word.meaning.kind == kind]
        times = [word for word in repeats if len(kinds) == 1 or _nearest(word, mentions).meaning.kind == kind]
        collection = _collection(kind, text, scene)
        told = min((word.span.start for word in (*own, *times) if _is_thrown(word, text)), default=len(text.source))
        drawn = _add_drawing(scene, kind, collection, _size(own, times, text), told, kind)
        drawn.several, drawn.in_turn = any(word.meaning.plural for word in own), bool(times) and kind != "coin"
    text.drop(*stated, *repeats, *text.phrases(Numbers))


def _add_drawing(scene: Scene, kind: str, collection: Collection, size: int | None, at: int, device: str) -> Drawn:
    name, things = scene.next_name(), frozenset(contents(collection.stocks))
    scene.drawings.append(Drawn(name, size, things, [(at, size or 0)], kind))
    scene.facts += [collection] * (collection.name not in STANDARD)
    scene.facts.append(Drawing(name, size, (DrawSource(collection.name),), noun=_NOUNS[device]))
    return scene.drawings[-1]


def _descriptions(text: Text) -> list[Word]:
    return sorted((*text.phrases(Sides), *text.phrases(Numbers)), key=lambda word: word.span.start)


def _unlike_devices(text: Text, mentions: list[Word], repeats: list[Word]) -> dict[Word, list[Word]]:
    """ "A 4-sided die and an ordinary one", brought in together and each thrown once: what is said of each."""
    if len(mentions) != 2 or repeats or any(word.meaning.count != 1 or word.asked for word in mentions):
        return {}
    first, second = mentions
    link = [word for word in text.after(first) if word.text == "and" and word.span.start < second.span.start]
    described = _descriptions(text)
    if (
        not (link and {first.meaning.kind, second.meaning.kind} <= {"die", "spinner"})
        or first.sentence != second.sentence
    ):
        return {}
    if any(word.sentence != first.sentence for word in described) or text.says(r"\b(each|both)\b.*(sides|faces)"):
        return {}
    cut = link[-1].span.start
    return {first: [w for w in described if w.span.start < cut], second: [w for w in described if w.span.start > cut]}


def _number_in_order(text: Text, names: tuple[str, ...]) -> None:
    """ "The red die" is the first, and "the green one" the second."""
    for word in text.words:
        if word.text in names:
            word.text = ("first", "second")[names.index(word.text)]


def _implied_kind(text: Text) -> str:
    """The device that only an event names: "the probability that both dice show 6"."""
    kinds = {name.lower() for word in text.words for name in ("DIE", "COIN") if word.among(name)}
    return kinds.pop() if len(kinds) == 1 else ""


def _is_thrown(mention: Word, text: Text) -> bool:
    words = (*text.sentence(mention.sentence), *mention.parts)
    return isinstance(mention.meaning, Repeats) or any(word.among("ROLL") for word in words)


def _nearest(word: Word, mentions: list[Word]) -> Word:
    """ "3 rolls of a die" looks forward, and "a die is rolled 3 times" back."""
    following = [other for other in mentions if 0 <= other.span.start - word.span.end <= len(" of ")]
    earlier = [other for other in mentions if other.span.start < word.span.start and other.sentence == word.sentence]
    if not following and not earlier:
        raise UnreadError("it is not clear what is repeated", [word])
    return following[0] if following else earlier[-1]


def _size(mentions: list[Word], repeats: list[Word], text: Text) -> int | None:
    # "A die has six sides" describes one, and does not bring in another.
    counted = [word for word in mentions if word.meaning.count is not None]
    thrown = [word for word in counted if _is_thrown(word, text)] or counted
    if sum(not word.asked for word in thrown) > 1 and not all(word.meaning.count > 1 for word in thrown[1:]):
        raise UnreadError("it is not clear how many are thrown in all", thrown[1:2])
    thrown += [word for word in counted if word.meaning.count > 1]
    count = only([word.meaning.count for word in thrown], "the numbers of things thrown do not agree", thrown)
    times = only([word.meaning.count for word in repeats], "the numbers of throws do not agree", repeats)
    if count and times and min(count, times) > 1:
        raise UnreadError("several things are each thrown several times", repeats)
    if count is None and any(word.meaning.plural for word in mentions):
        return None
    # "When tossing a coin" does not say how often.
    told = [
        w
        for w in thrown
        if not w.asked and _is_thrown(w, text) and not text.words[text.words.index(w) - 1].text.endswith("ing")
    ]
    if times is None and count in (None, 1) and not told:
        return None
    return int((count or 1) * (times or 1))


def _collection(kind: str, text: Text, scene: Scene) -> Collection:
    if kind == "child":
        scene.lexicon |= {
            "boy": Labelled("boy"),
            "girl": Labelled("girl"),
            "son": Labelled("boy"),
            "daughter": Labelled("girl"),
        }
        scene.know_opposites(["boy", "girl"])
        scene.void |= {"child", "famili", "coupl", "born"}
        scene.aspects |= {"", "sex", "gender"}
        scene.assumptions.append("each child is as likely to be a boy as a girl, independently of the others")
        return Collection("Child", (Stock(("boy",)), Stock(("girl",))), endless=True)
    if kind == "coin":
        know_coins(scene)
        stocks = only([bias.stocks() for bias in text.meanings(Bias)], "the coin has two biases", text.phrases(Bias))
        if stocks:
            text.drop(*(word for word in text.words if word.among("BIASED")))
        return Collection("Coin", stocks, endless=True) if stocks else STANDARD["coin"]
    return faces_of(kind, text, scene, _descriptions(text))
