"""What the words of an event say about the draws."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from symbayes.model.events import Not, all_of, any_of, negate
from symbayes.model.experiments import (
    DrawIs,
    FirstSuccess,
    Labelled,
    NumberTrait,
    Statistic,
    draw_is,
    is_numeral,
    measured,
)
from symbayes.model.things import ASPECTS, number_on
from symbayes.read.experiments.patterns import Patterns, comparison_in, tested
from symbayes.read.experiments.scene import Drawn
from symbayes.read.experiments.traits import Amount, Label, Said, Subject
from symbayes.read.experiments.words import Word


class Share(NamedTuple):
    number: int | None
    """None for all the others."""
    label: Label
    is_lone: bool = False
    """Whether it has no number, and so the shares have to make up all the draws."""
    is_bare: bool = False
    """Whether it has not even "a"."""


class Events(Patterns):
    def readings(self) -> list[Said]:
        return [cast(Said, said) for end, (said,) in self.matches("event", 0) if end == len(self.words)]

    def on_one_draw(self, label: Label) -> Said | None:
        pool = self._pool(label)
        if self._size(label) == 1:
            return None if pool[0].several else Said(draw_is(pool[0].name, label.trait), 1)
        if len(pool) != 1:
            return None
        (drawn,) = pool
        if (place := self._just_told(drawn)) is not None:
            return Said(draw_is(f"{drawn.name}{place}", label.trait), place)
        if self._how_many(label) == 1 and drawn.size:
            return Said(measured(Statistic("count", self._all(label), label.trait), "=", 1))
        if isinstance(label.trait, Not) and self._texts[0] in ("neither", "not"):
            faces = [int(one.label) for one in label.trait.find(Labelled) if is_numeral(one.label)]
            if drawn.several and self._texts[0] == "not" and any(face >= self.sizes[drawn] for face in faces):
                return None  # with two dice, "not a 5" may be about the total
            return self._count(Amount(Labelled("0")), Label(label.trait.event, label.on))
        beyond = [int(one.label) for one in label.trait.find(Labelled) if is_numeral(one.label)]
        beyond += [one.number for one in label.trait.find(NumberTrait) if one.relation != "multiple of"]
        if drawn.kind == "die" and beyond and min(beyond) > max(number_on(thing) or 0 for thing in drawn.things):
            return Said(tested(Statistic("sum", self._all(label)), label.trait))
        return None

    def _just_told(self, drawn: Drawn) -> int | None:
        """The one draw that the story has just told of, if "it" can only be that."""
        counts = [0, *(count for at, count in drawn.steps if at <= self.at)]
        is_whole = counts[-1] == self.sizes[drawn]
        single = len(counts) > 1 and counts[-1] - counts[-2] == 1
        if single and self.words[0].asked and counts[-1] == 1 and self.observed:
            return 2 if self.sizes[drawn] == 2 else None
        return counts[-1] if single and (not self.words[0].asked or (is_whole and self.observed)) else None

    def on_absent(self, label: Label) -> Said | None:
        if self._size(label) == 1:
            return self.on_one_draw(self.on_not_trait(label))
        return self._count(Amount(Labelled("0")), label)

    def on_chosen(self, place: Word) -> Said | None:
        index = self.scene.place_of(place)
        return None if index is None else Said(self.scene.chosen[index])

    def on_each(self, subject: Subject, label: Label) -> Said | None:
        names = self._draws(subject, label)
        if not names or (self.words[self.start].text in ("all", "every") and self.words[self.start + 1].text == "not"):
            return None
        if self._texts[:2] == ["they", "a"] or (subject.kind == "all" and self._whole_kind(label, subject.numbers)):
            return None  # "they have a girl" is not "they are girls"
        if subject.kind == "all" and self._may_be_a_total(label):
            return None
        if subject.kind != "all":
            return Said(all_of(*(draw_is(name, label.trait) for name in names)), max(subject.numbers))
        return Said(measured(Statistic("count", self._all(label), label.trait), "=", len(names)), sum(subject.numbers))

    def _may_be_a_total(self, label: Label) -> bool:
        """ "They show 4" or "the dice show 8" is usually said of the sum."""
        things = frozenset(thing for drawn in self._pool(label) for thing in drawn.things)
        has_number = any(word.count is not None for word in self._matched[1:])
        is_of_each = {"all", "both", "each", "every"} & set(self._texts)
        is_idle = self._things(label) in (things, frozenset())
        return has_number and not is_of_each and (is_idle or self._texts[0] == "they")

    def _whole_kind(self, label: Label, stated: Sequence[int]) -> Said | None:
        """ "Both duds are found": all that there are of a kind, where those are fewer than the draws."""
        count, is_named = self._how_many(label), not any(word.after_verb for word in self._matched)
        if not (count and is_named and count < self._size(label) and set(stated) <= {count}):
            return None
        is_sized = self._pool(label)[0].size is not None
        return Said(measured(Statistic("count", self._all(label), label.trait), "=", count)) if is_sized else None

    def on_whole_kind(self, *parts: Any) -> Said | None:
        *counts, label = parts
        return self._whole_kind(label, [count.number for count in counts] + [2] * (self._texts[0] == "both"))

    def on_one_of_each_drawing(self, first: Label, second: Label) -> Said | None:
        """ "An orange hat", where a colour and a garment are each picked."""
        parts = [self.on_one_draw(label) for label in (first, second)]
        if self._pool(first) == self._pool(second) or isinstance(first.trait, Not) or "or" in self._texts:
            return None
        return Said(all_of(*(said.event for said in parts if said))) if all(parts) else None

    def on_never(self, label: Label) -> Said | None:
        return self._count(Amount(Labelled("0")), label)

    def on_counted_within(self, low: Word, high: Word, label: Label) -> Said | None:
        return self._count(self.on_within(low, high), label)

    def on_bare_sequence(self, *shares: Share) -> Said | None:
        """ "Heads, tails, heads". With no kind twice, the order may not be meant."""
        is_listed = all(share.is_bare for share in shares) and len({share.label for share in shares}) < len(shares)
        return self.on_sequence(*shares) if is_listed else None

    def on_each_after(self, label: Label, subject: Subject) -> Said | None:
        is_bare_number = self.words[self.end - 1].count is not None and self.words[self.end - 2].text not in (
            "all",
            "first",
            "last",
        )
        denies_all = subject.kind == "all" and self.words[self.start].text == "not"
        is_many = len(subject.numbers) == 1 and subject.kind == "these" and any(word.plural for word in self._matched)
        return None if is_bare_number or denies_all or is_many else self.on_each(subject, label)

    def on_only_these(self, subject: Subject, label: Label) -> Said | None:
        names, everything = self._draws(subject, label), self._names(self._pool(label))
        if subject.kind == "all" or not names or len(self._bearers(label)) > 1 or not self._pool(label)[0].size:
            return None
        return Said(
            all_of(*(draw_is(name, label.trait if name in names else negate(label.trait)) for name in everything))
        )

    def on_these_only(self, label: Label, subject: Subject) -> Said | None:
        return self.on_only_these(subject, label) if self.words[self.start].text != "not" else None

    def on_nothing_but(self, label: Label) -> Said | None:
        return None if self.words[self.start + 1].count is not None else self.on_each(Subject("all"), label)

    def _count(self, amount: Amount, label: Label, scope: int = 0) -> Said | None:
        size = self._size(label)
        if not size or scope not in (0, size) or (amount.plain or 0) > size or not self._things(label):
            return None
        if size == 1:
            return self.on_one_draw(label) if amount.plain == 1 else None
        event = tested(Statistic("count", self._all(label), label.trait), amount.test)
        return Said(event, scope or amount.plain or 0, isinstance(amount.test, Labelled) and amount.test.label != "0")

    def on_counted(self, amount: Amount, *parts: Any) -> Said | None:
        # To be told that "one is red" is not to be told that just one is.
        is_loose = amount.plain == 1 and not self.words[0].asked and self._size(parts[-1]) > 1
        # In "at least one head and one tail", the bound may hold of both.
        earlier = [word.text for word in self.words[: self.start]]
        is_loose |= bool(amount.plain and earlier[-1:] == ["and"] and {"least", "most", "than"} & set(earlier[-6:]))
        is_loose |= amount.plain == 1 and earlier[-1:] == ["not"]  # "not one" is none
        return None if is_loose else self._count(amount, parts[-1], *parts[:-1])

    def on_trials_with(self, label: Label, amount: Amount) -> Said | None:
        """ "It rains on 4 of the days", "heads on only one". In "even above 3" the bound is on the number."""
        is_of_numbers = any(number_on(thing) is not None for thing in self._things(label))
        is_plain = amount.plain is None and self._is_whole and (not is_of_numbers or self._matched[1].count is not None)
        return self.on_counted_after(label, amount) if is_plain or self.scene.drawings[0].kind == "trial" else None

    def on_counted_in(self, scope: int, amount: Amount, label: Label) -> Said | None:
        is_numeral_too = amount.plain is not None and self.words[self.start].count is not None
        return None if is_numeral_too else self._count(amount, label, scope)

    def on_of_so_many(self, scope: int, said: Said) -> Said | None:
        return Said(said.event, scope) if 1 < scope == self._size(None) else None

    def on_counted_after(self, label: Label, amount: Amount, scope: int = 0) -> Said | None:
        return None if self.words[self.start].text == "not" else self._count(amount, label, scope)

    def on_share(self, count: Word, label: Label) -> Share:
        return Share(count.number, label)

    def on_lone_share(self, label: Label) -> Share | None:
        words = self.words[self.start : self.end]
        plural = any(word.plural or (word.is_plural and word.text not in ("heads", "tails")) for word in words)
        has_article = words[0].text == "a"
        return Share(1, label, is_lone=True, is_bare=not has_article) if has_article or not plural else None

    def on_last_share(self, *parts: Any) -> Share:
        return Share(parts[0].number if len(parts) > 1 else None, parts[-1], is_lone=True)

    def on_step(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    def on_these_shares(self, scope: int, *shares: Share) -> Said | None:
        """ "The two balls are white and blue"."""
        return self.on_shares(*shares, scope) if all(share.is_bare for share in shares) else None

    def on_shares(self, *parts: Any) -> Said | None:
        shares = [part for part in parts if isinstance(part, Share)]
        if len({share.is_bare for share in shares}) > 1 or parts[len(shares) :] not in ((), (0,), (self._size(None),)):
            return None
        if any(share.is_lone and share.number == 1 for share in shares[:1]) and self._may_be_in_order(shares[0].label):
            return None
        pools = {tuple(self._pool(share.label)) for share in shares}
        size, stated = self._size(shares[0].label), sum(share.number or 0 for share in shares)
        things = [self._things(share.label) for share in shares]
        overlap = any(first & second for first, second in itertools.combinations(things, 2))
        rests = [share for share in shares if share.number is None]
        fills = stated < size if rests else stated == size if any(share.is_lone for share in shares) else stated <= size
        if len(pools) > 1 or overlap or not all(things) or not fills or len(rests) > 1:
            return None
        counts = [
            (Statistic("count", self._all(s.label), s.label.trait), s.number or size - stated)
            for s in shares
            if s.number != 0
        ]
        zeros = [(Statistic("count", self._all(s.label), s.label.trait), 0) for s in shares if s.number == 0]
        spoken = stated + (self.words[self.end - 1].text != "others" and bool(rests))
        return Said(all_of(*(measured(statistic, "=", count) for statistic, count in (*counts, *zeros))), spoken, True)

    def _may_be_in_order(self, label: Label) -> bool:
        """Where the draws are told of one by one, "a red and a blue" often means red first."""
        pool = self._pool(label)
        return any(len(d.steps) > 1 or d.in_turn or (d.size is None and not d.depletes) for d in pool)

    def on_in_a_row(self, share: Share) -> Said | None:
        fills = share.number is not None and 1 < share.number == self._size(share.label)
        return self._count(Amount(Labelled(str(share.number)), share.number), share.label) if fills else None

    def on_times_in_a_row(self, label: Label, count: Word) -> Said | None:
        return self.on_in_a_row(Share(count.number, label))

    def on_in_a_row_of(self, count: Word, label: Label) -> Said | None:
        return self.on_in_a_row(Share(count.number, label))

    def on_sequence(self, *steps: Any) -> Said | None:
        labels: list[Label] = []
        for step in steps:
            parts = (step,) if isinstance(step, Share) else step
            share = next(part for part in parts if isinstance(part, Share))
            places = [part.number for part in parts if isinstance(part, Word)]
            if share.number is None or share.number > 100 or places not in ([], [len(labels) + 1]):
                return None
            labels += [share.label] * share.number
        bearers = {tuple(self._bearers(label)) for label in labels}
        names = self._names(list(bearers.pop())) if len(bearers) == 1 else []
        if not names or len(names) != len(labels):
            return None
        return Said(
            all_of(*(draw_is(name, label.trait) for name, label in zip(names, labels, strict=True))), len(names)
        )

    def on_so_many_of_each(self, amount: Amount) -> Said | None:
        things, size = {thing for drawn in self._pool(None) for thing in drawn.things}, self._size(None)
        aspect = self.words[self.end - 1].stem.replace("each", "")
        at = self._card_aspect(aspect)
        kinds = sorted({thing[ASPECTS[at]] if at else thing[0] for thing in things})
        if not (at or aspect in self.scene.aspects) or not 1 < len(kinds) <= size:
            return None
        if amount.plain not in (None, size / len(kinds)):
            return None
        counts = (Statistic("count", self._all(None), Labelled(kind)) for kind in kinds)
        return Said(all_of(*(tested(statistic, amount.test) for statistic in counts)), size if amount.plain else 0)

    def on_all_but(self, *parts: Any) -> Said | None:
        label = next(part for part in parts if isinstance(part, Label))
        count = self._size(label) - next(part.number for part in parts if isinstance(part, Word))
        is_sized = all(drawn.size for drawn in self._pool(label))
        return self._count(Amount(Labelled(str(count))), label) if count > 0 and is_sized else None

    def on_one_but_not_other(self, label: Label) -> Said | None:
        return self._count(Amount(Labelled("1")), label, 2)

    def on_stretch(self, *parts: Any) -> tuple[Any, ...] | None:
        """ "The next two are black", "the last is white"."""
        return (Share(parts[0].number if len(parts) > 1 else 1, parts[-1]),)

    def on_stretches(self, *steps: tuple[Any, ...]) -> Said | None:
        is_in_order = "next" in self._texts and "last" not in self._texts[:-3]
        return self.on_sequence(*steps) if is_in_order and len(steps) > 2 else None

    def on_wait(self, length: Amount | Word) -> Said | None:
        """How many draws it takes, where they go on until something happens."""
        test = length.test if isinstance(length, Amount) else Labelled(str(length.number))
        comparison = comparison_in(test)
        if (
            self.scene.goal is None
            or comparison is None
            or not self._is_whole
            or not 1 < comparison[1] <= max(self.sizes.values())
        ):
            return None
        return Said(FirstSuccess(self.scene.goal, self.scene.drawings[0].name, *comparison), comparison[1])

    def on_denied(self, said: Said) -> Said:
        event = said.event
        if isinstance(event, DrawIs) and event.subject.function == "value":
            return Said(DrawIs(event.subject, negate(event.trait)), said.size)
        return Said(negate(event), said.size)

    def on_every_clause(self, *parts: Said) -> Said | None:
        counted = [next(said.event.find(Statistic)).draws for said in parts if said.exact_count]
        if len(set(counted)) < len(counted):
            return None  # these are shares
        is_linked = len(parts) < 2 or {"and", "but", "while"} & set(self._texts)
        if _about_one_draw(parts) or not (is_linked or all(isinstance(said.event, DrawIs) for said in parts)):
            return None  # after a comma alone may come a condition: "two are red, the first being red"
        return parts[0] if len(parts) == 1 else Said(all_of(*(s.event for s in parts)), max(s.size for s in parts))

    def on_any_clause(self, *parts: Said) -> Said | None:
        if _about_one_draw(parts) and not any(word.among("ORDINAL") for word in self.words):
            return None
        if len(parts) > 1 and self._texts[0] == "not" and not any(word.before_verb for word in self._matched):
            return None  # "not a head or a six" may be neither
        return Said(any_of(*(said.event for said in parts)), max(said.size for said in parts))

    def on_no_clause(self, *parts: Said) -> Said:
        return Said(Not(any_of(*(said.event for said in parts))), max(said.size for said in parts))


def _about_one_draw(parts: Sequence[Said]) -> bool:
    """Whether two of them say what the same draw is: that is one trait, with "and" or "or" inside it."""
    draws = [said.event.subject for said in parts if isinstance(said.event, DrawIs)]
    draws = [statistic for statistic in draws if statistic.function == "value"]
    return len(set(draws)) < len(draws)
