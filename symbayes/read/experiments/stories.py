"""The kinds of story that are read. Each gives a Scene, or None if the text is not of its kind."""

from symbayes.read.experiments.choices import one_from_each_list, repeated_choice
from symbayes.read.experiments.containers import find_collections
from symbayes.read.experiments.devices import add_devices
from symbayes.read.experiments.letters import letters_drawn
from symbayes.read.experiments.mixtures import mixture
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Scene
from symbayes.read.experiments.shares import several_outcomes
from symbayes.read.experiments.tables import tabulated
from symbayes.read.experiments.text import Text
from symbayes.read.experiments.trials import repeated_trials
from symbayes.read.experiments.urns import add_draws


def thrown_and_drawn(text: Text) -> Scene | None:
    scene = Scene()
    for phrase in text.understand(Phrases, "honesty")[:1]:
        scene.honesty = phrase.meaning
        text.drop(phrase)
        scene.assumptions.append("a witness who lies about whether this happened says the opposite")
    text.drop(*text.understand(Phrases, "true_numbers"))
    names_device = any(map(text.has, ("DIE", "COIN", "SPINNER")))
    is_thrown = text.has("ROLL") or text.says(r"\b(heads?|tails?|sided|spinner|die)\b")
    is_family = text.says(r"\b(has|have|with) \w+ children\b") and text.says(r"\b(boy|girl|son|daughter|(fe)?male)s?\b")
    if (names_device and is_thrown) or is_family:
        add_devices(text, scene)
        if not (text.has("CONTAINER") or text.has("DECK")):
            return scene
    if collections := find_collections(text, scene):
        add_draws(text, scene, collections)
    return scene if scene.drawings else None


STORIES = (
    tabulated,
    repeated_choice,
    one_from_each_list,
    letters_drawn,
    mixture,
    thrown_and_drawn,
    repeated_trials,
    several_outcomes,
)
