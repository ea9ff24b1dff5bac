"""A question about the draws that follow those that the story tells of."""

from dataclasses import replace

from symbayes.model.experiments import Drawing
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.text import Text


def add_sequel(text: Text, scene: Scene) -> None:
    """After three tosses, "the next toss" and "a fourth" are a further drawing of the same kind."""
    places = [word for word in text.words if word.asked and (word.text == "next" or word.among("ORDINAL"))]
    last, fact = scene.drawings[-1], scene.facts[-1]
    if (
        len(places) != 1
        or len(scene.drawings) > 1
        or len(last.steps) > 1
        or not (isinstance(fact, Drawing) and last.size)
    ):
        return
    (place,) = places
    if last.kind == "trial" or (last.kind == "collection" and last.size == 1) or place.number not in (0, last.size + 1):
        return
    if any(word.asked and word.text == "and" for word in text.before(place)):
        return  # "one is red and the next is blue"
    count = [word for word in text.after(place)[:1] if word.count and place.text == "next"]
    name, size = scene.next_name(), count[0].number if count else 1
    scene.facts.append(replace(fact, name=name, count=size))
    scene.drawings.append(
        replace(last, name=name, size=size, steps=[(len(text.source), size)], several=False, stock={})
    )
    scene.staged = True
    text.drop(place, *count, *(word for word in text.before(place)[-1:] if word.text == "a"))
