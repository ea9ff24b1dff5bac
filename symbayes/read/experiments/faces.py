"""What is on the faces of a die or a spinner."""

from collections import Counter
from collections.abc import Sequence

from symbayes.model.experiments import Collection, Stock
from symbayes.model.things import STANDARD
from symbayes.read.experiments import stocks
from symbayes.read.experiments.listings import ListPhrases
from symbayes.read.experiments.meanings import Item, Numbers, Sides, Stocks
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import Text, UnreadError, only
from symbayes.read.experiments.words import Word

_USUAL_DICE = (4, 6, 8, 10, 12, 20)


class FacePhrases(ListPhrases):
    def on_colour_list(self, *colours: Word) -> Stocks | None:
        counts = Counter(colour.text for colour in colours)
        items = tuple(Item(counts[word.text], (word,)) for word in {word.text: word for word in colours}.values())
        return None if self._is_asked else Stocks(items)


def numbered_stocks(values: tuple[int, ...], copies: int = 1) -> tuple[Stock, ...]:
    if values == tuple(range(values[0], values[-1] + 1)):
        return (Stock((str(values[0]),), copies, last=values[-1]),)
    return tuple(Stock((str(value),), count * copies) for value, count in Counter(values).items())


def faces_of(kind: str, text: Text, scene: Scene, phrases: Sequence[Word]) -> Collection:
    """The device that these phrases describe."""
    counts = [one.meaning.count for one in phrases if isinstance(one.meaning, Sides)]
    numbers = [one.meaning.values for one in phrases if isinstance(one.meaning, Numbers)]
    sides, faces = (only(values, "the dice are not alike", phrases) for values in (counts, numbers))
    if kind == "spinner" and not faces and (named := _named_faces(text, scene, sides)):
        return Collection("Spinner", named, endless=True)
    scene.know_numbers()
    if (faces and sides not in (None, len(faces))) or (kind == "spinner" and not faces and not text.says("sided")):
        raise UnreadError(f"it is not clear what is on the {kind}", phrases)
    if faces and not sides and kind == "die" and len(faces) not in _USUAL_DICE:
        raise UnreadError("it is not clear that these are the faces of the die", phrases)
    held = numbered_stocks(faces or tuple(range(1, (sides or 6) + 1)))
    is_standard = kind == "die" and held == STANDARD["die"].stocks
    return STANDARD["die"] if is_standard else Collection(kind.title(), held, endless=True)


def _named_faces(text: Text, scene: Scene, sides: int | None) -> tuple[Stock, ...]:
    """ "3 red and 2 blue", or "red, blue and green": they have to be as many as the sectors."""
    if not sides:
        return ()
    lists = text.understand(FacePhrases, "colour_list") or text.understand(FacePhrases, "stock")
    if not lists:
        return ()
    whole = Word(
        "", lists[0].span, lists[0].sentence, meaning=Stocks((Item(sides, (Word("sides", lists[0].span, 0),)),))
    )
    items = [item for phrase in lists for item in phrase.meaning.items]
    is_whole = sum(item.count or 0 for item in items) == sides
    (held,) = stocks.labelled([items if is_whole else stocks.kinds_in([whole, *lists], scene)], scene)
    scene.void |= {"sector", "section", "region", "part", "stop"}
    return held
