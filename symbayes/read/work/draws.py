"""A student's words for events about draws, as notation: "at least one ace", "second red", RRB, X ≥ 4."""

import re

from symbayes.model.events import Atom
from symbayes.model.experiments import Collection, DrawComparison, Drawing, Labelled, Placing, Statistic, is_numeral
from symbayes.model.problem import Problem
from symbayes.model.things import PROPERTIES, STANDARD
from symbayes.read.work.words import table, word_set

_BAR = re.compile(r"\||\\mid|given(?: that)?")
_JOINT = re.compile(r"(\||\\mid\b|\bgiven(?: that)?\b|[,&∩∪]|\\c[au]p\b|\b(?:and|or(?! (?:more|fewer|less))|[nuU])\b)")
_RELATION = r"(?P<sign>[<>]=?|!=|=|≤|≥|≠|\\[lg]eq?\b|\\neq?\b)"
_COUNTER = re.compile(r"\b([A-Z]) +(?:=|be|is|denotes?) +(?:the )?(?:number|no\.?|count|#) of (\w+)")


class DrawWords:
    def __init__(self, problem: Problem) -> None:
        drawings = [fact for fact in problem.facts if isinstance(fact, Drawing)]
        self._all = ", ".join(drawing.name for drawing in drawings)
        self._names = {drawing.name: drawing.count for drawing in drawings}
        self._draws = [
            name if count == 1 else f"{name}{place + 1}"
            for name, count in self._names.items()
            for place in range(count or len(word_set("ordinals")))
        ]
        sources = {source.name for drawing in drawings for source in drawing.sources}
        stocked = [fact for fact in problem.facts if isinstance(fact, Collection | Placing)]
        stocked += [STANDARD[name] for name in sources & STANDARD.keys()]
        labels = {label for fact in stocked for stock in fact.stocks for label in stock.labels}
        self._has_numbers = any(map(is_numeral, labels))
        self._labels = {label.lower(): label for label in labels | set(PROPERTIES if self._has_numbers else ())}
        self._are_alike = len(drawings) == 1 and (
            bool(drawings[0].replaced) or all(fact.endless for fact in stocked if isinstance(fact, Collection))
        )
        """Whether "red" has the same chance at every draw, whatever came before."""
        asked = [one for question in problem.questions for one in question.find(DrawComparison)]
        statistics = {one for comparison in asked for one in comparison.find(Statistic) if one.function != "value"}
        self._asked = statistics.pop() if len(statistics) == 1 else None
        """What the question counts or adds up, which is what a student's X or N stands for."""
        self._nouns = set(re.findall(r"[a-z]+", problem.source.lower())) - word_set("modifiers") - self._labels.keys()
        self._cases = {_squeezed(atom.name): atom.name for atom in problem.find(Atom)}
        """The events that are not about draws, such as which bag was chosen."""

    def counters(self, script: str) -> dict[str, str]:
        """The statistic that each letter is said to be, as in "Let Y = the number of reds"."""
        found = ((letter, self._trait(word)) for letter, word in _COUNTER.findall(script))
        return {letter: self._count(trait) for letter, trait in found if trait}

    def notation(self, inside: str, counters: dict[str, str]) -> str | None:
        """What stands inside P(...), if it is not notation already and every event in it is understood."""
        parts = _JOINT.split(inside)
        if all(part.strip() in self._cases.values() for part in parts[::2]):
            return None
        if in_order := self._sequence(re.split(r", *| +(?:and )?then +", inside.strip())):
            return in_order
        is_alone = len(parts) == 1 or (len(parts) == 3 and _BAR.fullmatch(parts[1]) is not None)
        events = [self._event(part.strip(), counters, is_alone and not at) for at, part in enumerate(parts[::2])]
        if not all(events):
            return None
        parts[::2] = (f" ({event}) " for event in events)
        return "".join(parts)

    def _event(self, typed: str, counters: dict[str, str], alone: bool) -> str | None:
        if denied := re.fullmatch(r"(?:not |[~¬]|\\neg )(.+)|(.+?)(?:'|\^\{?c\}?)", typed):
            event = self._event(denied[1] or denied[2], counters, alone)
            return event and f"not ({event})"
        words = self._words(typed)
        total = words.isdigit() and alone and self._asked is not None and self._asked.function == "sum"
        return (
            self._case(typed)
            or self._in_letters(typed)
            or self._compared(typed, counters)
            or self._placed(words)
            or self._counted(words)
            or (f"{self._asked} = {words}" if total else self._bare(typed if typed in ("H", "T") else words, alone))
        )

    def _case(self, typed: str) -> str | None:
        """ "From bag 2", or just "B" for JarB."""
        name = _squeezed(re.sub(r"(?i)^(?:from |the )*| (?:is )?(?:chosen|picked|selected)$", "", typed))
        endings = [case for case in self._cases.values() if re.fullmatch(rf"\w*[a-z]{re.escape(typed)}", case)]
        return self._cases.get(name) or (endings[0] if len(endings) == 1 and typed.isupper() else None)

    def _bare(self, word: str, alone: bool) -> str | None:
        """ "Red", if it can be about only one draw, or is the whole event and so about any draw or else the last."""
        trait, are_single = self._named(word), set(self._names.values()) == {1}
        if trait and (len(self._draws) == 1 or (alone and (self._are_alike or are_single))):
            return f"{self._draws[-1 if are_single else 0]} is {trait}"
        return None

    def _words(self, typed: str) -> str:
        """In lower case and with digits, less the words that say nothing: "we get two red balls" is "2 red"."""
        numbers: list[str] = table()["numbers"].split()
        kept: list[str] = []
        for word in re.sub(r"\\text\b|[{}\"]", " ", typed).lower().split():
            is_noun = (
                word in self._nouns
                and not word.endswith("ed")
                and word not in numbers
                and kept
                and self._trait(kept[-1])
            )
            if word not in word_set("drawing") and not (is_noun and word not in word_set("ordinals")):
                kept.append(str(numbers.index(word)) if word in numbers else word)
        return " ".join(kept)

    def _trait(self, word: str) -> str | None:
        numbers: list[str] = table()["numbers"].split()
        for form in (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("'s"), f"{word}s"):
            form = str(numbers.index(form)) if form in numbers else form
            if form in self._labels or (form.isdigit() and self._has_numbers):
                return self._labels.get(form, form)
        return None

    def _by_initial(self, letter: str) -> str | None:
        found = [label for label in self._labels.values() if label[0].upper() == letter and label not in PROPERTIES]
        if not found and letter == "N" and self._asked and isinstance(self._asked.trait, Labelled):
            return f"not {self._asked.trait}"
        return found[0] if len(found) == 1 else None

    def _named(self, word: str) -> str | None:
        return self._by_initial(word) if len(word) == 1 and word.isupper() else self._trait(word)

    def _count(self, trait: str) -> str:
        return f"count({trait} in {self._all})"

    def _sequence(self, words: list[str]) -> str | None:
        traits = list(map(self._named, words))
        if 1 < len(traits) <= len(self._draws) and all(traits):
            return " and ".join(f"{draw} is {trait}" for draw, trait in zip(self._draws, traits, strict=False))
        return None

    def _in_letters(self, typed: str) -> str | None:
        """RRB, R2 for red at the second draw, or 2R for two reds."""
        if placed := re.fullmatch(r"([A-Z])_?\{?([1-9])\}?", typed):
            trait, place = self._by_initial(placed[1]), int(placed[2])
            return f"{self._draws[place - 1]} is {trait}" if trait and place <= len(self._draws) else None
        if counted := re.fullmatch(r"([0-9]+) ?([A-Z])", typed):
            trait = self._by_initial(counted[2])
            return trait and f"{self._count(trait)} = {counted[1]}"
        return self._sequence(list(typed)) if re.fullmatch(r"[A-Z]{2,}", typed) else None

    def _compared(self, typed: str, counters: dict[str, str]) -> str | None:
        """X ≥ 4, X + Y = 8, "the total is 8"."""
        if found := re.fullmatch(rf"(?P<letter>[A-Z]) *{_RELATION} *(?P<number>[0-9]+)", typed):
            statistic = counters.get(found["letter"]) or (self._names.get(found["letter"]) != 1 and self._asked)
        else:
            total = r"(?:(?i:(?:the |a )?(?:sum|total))|[A-Z]_?1? *\+ *[A-Z]_?2?)"
            found = re.fullmatch(rf"{total} *(?:{_RELATION}|is|of)? *(?P<number>[0-9]+)", typed)
            statistic = f"sum({self._all})" if self._has_numbers and ("+" not in typed or len(self._draws) == 2) else ""
        return f"{statistic} {found['sign'] or '='} {found['number']}" if found and statistic else None

    def _placed(self, words: str) -> str | None:
        """ "second red", or "red second"."""
        ordinals: list[str] = table()["ordinals"].split()
        words = re.sub(r"\b(?:moved|transferred)\b", "first", words)
        for place, word in (words.split(), words.split()[::-1]) if words.count(" ") == 1 else ():
            index = ordinals.index(place) // 2 if place in ordinals else len(self._draws)
            if index < len(self._draws) and (trait := self._trait(word)):
                return f"{self._draws[index]} is {trait}"
        return None

    def _counted(self, words: str) -> str | None:
        """ "at least 2 red", "no aces", "both red", "3 or more"."""
        signs: dict[str, str] = table()["amounts"]
        amounts, numbers = "|".join(signs), "[0-9]+|no|none|neither|both|all(?: [0-9]+)?"
        found = re.fullmatch(rf"(?:({amounts}) )?({numbers})(?: ({amounts}))?( \S+)?", words)
        if not found or None in self._names.values():
            return None
        amount, number, noun = found[1] or found[3], found[2], found[4]
        if noun:
            statistic = (trait := self._trait(noun.strip())) and self._count(trait)
        elif self._asked and self._asked.function == "count" and (amount or not self._trait(number)):
            statistic = str(self._asked)
        else:
            return None
        size = number if number.isdigit() else 0 if number.startswith("n") else len(self._draws)
        return f"{statistic} {signs.get(amount, '=')} {size}" if statistic else None


def _squeezed(name: str) -> str:
    """One spelling for BagII, "bag II" and "Bag 2"."""
    name = re.sub(r"(?<=[a-z ])(I{1,3})$", lambda roman: str(len(roman[1])), name)
    return re.sub(r"[ _{}]", "", name).lower()
