"""An outcome that the story gives a name: "a six is a success", "you win if the card is an ace"."""

import itertools
from dataclasses import dataclass

from symbayes.model.events import Event, negate
from symbayes.model.experiments import DrawIs
from symbayes.read.experiments.clauses import Clause
from symbayes.read.experiments.events import Events
from symbayes.read.experiments.meanings import Ask
from symbayes.read.experiments.phrases import Phrases
from symbayes.read.experiments.scene import Drawn, Scene
from symbayes.read.experiments.skeletons import skeleton
from symbayes.read.experiments.text import Text, UnreadError
from symbayes.read.experiments.words import Word, stem, stems


@dataclass(frozen=True)
class Outcome:
    words: tuple[Word, ...]


class DefiningPhrases(Phrases):
    def on_success(self, *_: Word) -> Outcome:
        end = max(at for at, word in enumerate(self._matched) if word.among("BE"))
        return Outcome(tuple(self._matched[1:end]))

    def on_until(self, *words: Word) -> Outcome | None:
        return None if self._is_asked else Outcome(tuple(self._matched[self._matched.index(words[0]) :]))


def name_success(text: Text, scene: Scene) -> None:
    for phrase in text.understand(DefiningPhrases, "success")[:1]:
        trait = _trait_of_one_draw(phrase, scene)
        scene.lexicon |= {stem("success"): trait, stem("failure"): negate(trait)}
        text.drop(phrase)


def name_goal(text: Text, scene: Scene) -> None:
    """ "Until a six appears". What is then asked is how long that takes."""
    for phrase in text.understand(DefiningPhrases, "repeatedly")[:1]:
        scene.goal, (drawn, *_) = _trait_of_one_draw(phrase, scene), scene.drawings
        if drawn.size not in (None, 1) or len(drawn.steps) > 1 or scene.chosen:
            raise UnreadError("it is not clear how many draws there are", [phrase])
        drawn.size, drawn.stock, drawn.steps = None, {}, [(drawn.steps[0][0], 0)]
        scene.void |= stems("waiting")
        text.drop(phrase)


def _trait_of_one_draw(phrase: Word, scene: Scene) -> Event:
    drawn = Drawn("X", 1, scene.drawings[-1].things, [(0, 1)], scene.drawings[-1].kind)
    one_draw = Scene(drawings=[drawn], lexicon=scene.lexicon, void=scene.void)
    plain = [word for word in phrase.meaning.words if not word.among("OBSERVED")]
    readings = Events(skeleton(Clause(plain), one_draw), one_draw, {drawn: 1}, 0, False).readings() if plain else []
    events = {said.event for said in readings}
    event = events.pop() if len(events) == 1 else None
    if not isinstance(event, DrawIs) or len(scene.drawings) > 1 or scene.drawings[0].several:
        raise UnreadError("this was not understood as the outcome of one draw", [phrase])
    return event.trait


def spell_out_result(text: Text, scene: Scene) -> None:
    """After "you win if it is an ace", a question about winning is one about an ace."""
    asked = [word for word in text.words if word.asked]
    results = {word.stem for word in asked if word.is_content and not (word.is_name or scene.is_void(word))}
    is_plain = all(word.is_content or word.among("void") or word.text == "a" for word in asked)
    if len(text.phrases(Ask)) != 1 or not results or results & scene.lexicon.keys() or not is_plain:
        return
    for cue in [word for word in text.words if word.text == "if" and word.sentence < asked[0].sentence]:
        main, condition = _main_clause(text, cue), text.after(cue)
        told = {word.stem for word in main if word.is_content}
        is_said_once = not any(
            w.stem in results and w not in (*main, *asked) and w.stem in told for w in text.words if not w.among("idle")
        )
        is_bare = not any(word.meaning or word.among("loaded") or word.stem in scene.lexicon for word in main)
        if condition and results & told and results <= told | {"game"} and is_said_once and is_bare:
            scene.assumptions.append(f"“{text.quoted(main)}” only if {text.quoted(condition)}")
            text.drop(*main, cue, *condition)
            at = text.words.index(asked[0])
            text.words[at : at + len(asked)] = condition
            for word in condition:
                word.asked, word.sentence = True, asked[0].sentence
            return


def _main_clause(text: Text, cue: Word) -> list[Word]:
    return list(itertools.takewhile(lambda word: word.text != ",", text.before(cue)[::-1]))[::-1]
