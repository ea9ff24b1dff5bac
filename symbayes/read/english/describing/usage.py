"""How one problem spells its words, and what part of speech it uses each as."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import pairwise, zip_longest

from symbayes.read.english.inflection import is_adverb, is_past_form, singular
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed, listed_words, tags
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, ends_in_ing

_ADJECTIVE = re.compile(r".{2,}(ive|ous|ful|less|able|ible)|.{3,}(ic|ical|ish|ese)")
_PERSON = re.compile(r".{3,}(ist|ian|man|yee|nee|ree)")
_SENTENCE_START = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bProf)(^|[.?!:\n|\t)])[\s\"'*•(-]*$")
_QUOTED = re.compile(r"[\"“]([^\"“”\n]{1,40}?)[,.]?[\"”]")
_SIZES = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LONGEST_PHRASE = 80
_BEFORE_A_NOUN = ("OF", "A", "PREP", "FOR", "WITH", "IS", "AS")
_LEFT_OUT = re.compile(r" (?:too|ever|out|(?:in|during|over|within) the (?:past|last|next)) ")
"""Words that the reader drops, and a sentence needs."""
_JOINING = re.compile(r" ?[-/$£€°]? ?")


def is_in(word: Word, name: str) -> bool:
    """Whether the word, or its singular, is in that list of words/speech.toml."""
    return _is_in(word.word, name)


@lru_cache(maxsize=1 << 14)
def _is_in(word: str, name: str) -> bool:
    words = listed_words(f"speech.{name}")
    return word in words or singular(word) in words


@lru_cache(maxsize=4096)
def is_person(noun: str) -> bool:
    noun = singular(noun.lower().rpartition(" ")[2].removeprefix("non").lstrip("-"))
    is_listed = noun in listed_words("speech.people") or noun in listed_words("speech.lists.persons")
    return is_listed or (_PERSON.fullmatch(noun) is not None and noun not in listed_words("speech.lists.things"))


def may_be_person(noun: str) -> bool:
    is_thing = singular(noun).rpartition(" ")[2] in listed_words("speech.lists.things")
    return is_person(noun) or (not is_thing and re.search("(er|or|ant|(?<!m)ent)$", singular(noun)) is not None)


def is_participle(word: Word) -> bool:
    return word.tag == "W" and not word.text.isupper() and is_past_form(word.word) and not is_in(word, "lists.nouns")


def is_gerund(word: Word) -> bool:
    return word.word in ("being", "having") or (
        word.tag == "W" and ends_in_ing(word) and not is_in(word, "lists.nouns")
    )


@lru_cache(maxsize=4096)
def is_adjective(word: Word) -> bool:
    if word.tag != "W" or is_plural(word) or is_in(word, "lists.nouns"):
        return False
    is_derived = _ADJECTIVE.fullmatch(word.word) is not None and not is_verb(word) and not word.word.endswith("fish")
    return is_derived or is_in(word, "lists.adjectives") or word.word.endswith("_TIME")


def has_a_singular(noun: Word) -> bool:
    """As "vans" has, and "news", "diabetes" and "physics" have not."""
    is_mass = is_in(noun, "lists.plural_only") or is_in(noun, "lists.uncounted") or noun.word.endswith(("ics", "ous"))
    return is_plural(noun) and not is_mass


def is_label(word: Word) -> bool:
    """As B and 2 are, and "over 5" is not."""
    return word.tag == "LABEL" and word.key[0] not in ">≥"


def is_ailment(word: Word) -> bool:
    return listed(word, "content.ailments") or word.word.endswith(("itis", "osis", "emia", "oma"))


class Usage:
    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(re.findall(r"[^\W\d_]+", self.source))

    @cached_property
    def _plurals(self) -> set[str]:
        return {one for word in self._counts if (one := singular(word.lower())) != word.lower()}

    def uses(self, *words: str) -> bool:
        return any(word in self._counts or word.capitalize() in self._counts for word in words)

    def before(self, word: Word) -> str:
        """The word or mark that the text has before this one, in lower case but for the label A."""
        found = re.search(r"(\w+|[^\w\s])\s*$", self.source[max(word.start - 30, 0) : word.start])
        is_label = found and found[1] == "A" and re.search(r"[\w,] A\s*$", found.string)
        return "" if not found else "A" if is_label else found[1].lower()

    def is_counted(self, word: Word) -> bool:
        """Whether the word is a noun that takes "a"."""
        if (
            word.tag != "W"
            or word.word in listed_words("speech.lists.uncounted")
            or is_gerund(word)
            or is_participle(word)
        ):
            return False
        if is_plural(word) or is_in(word, "lists.invariant") or word.word.endswith("fish"):
            return word.word != "s"
        if is_adjective(word):
            return False
        after_article = re.search(rf"\ban? {re.escape(word.text)}(?:[?.,]| (?:is|or|and|that|who)\b)", self.source)
        return is_person(word.word) or after_article is not None or (word.word in self._plurals and not is_verb(word))

    def is_name(self, word: Word) -> bool:
        """Whether the word has its capital wherever it stands."""
        if word.tag != "W" or not word.text[0].isupper() or self.uses_lower(word):
            return False
        if not self._opens(word) or re.search(rf"[a-z,] {re.escape(word.text)}\b", self.source):
            return True
        if listed(word, "content.titles") or (self.source.startswith(", who", word.end) and not is_person(word.word)):
            return True
        is_common = word.light or self.is_many(word) or is_adjective(word) or is_person(word.word) or is_verb(word)
        is_personal = self.uses("he", "she", "his", "her") or word.word.upper() == word.text
        has_peer = re.search(r"(?:and|or|while|that|,) [A-Z][a-z]+ [a-z]+(?:s|ed)\b", self.source) is not None
        verb = re.match(r" [a-z]+s \d", self.source[word.end :])  # "Ann sorts 30 ... Ben sorts 20"
        has_peer = has_peer or bool(verb and len(set(re.findall(rf"[A-Z][a-z]+(?={verb[0][:-1]})", self.source))) > 1)
        return not (is_common or is_participle(word) or is_gerund(word)) and (is_personal or has_peer)

    def is_full_name(self, words: Phrase) -> bool:
        return bool(words) and all(self.is_name(word) and not self.is_many(word) for word in words)

    def is_many(self, word: Word) -> bool:
        """Whether the word is a plural, and not a name that ends as one does."""
        if listed(word, "content.titles"):
            return False
        if not is_plural(word) or not word.text.istitle() or self.uses(singular(word.text)) or self.uses_lower(word):
            return is_plural(word)
        return not re.search(rf"(?<![Tt]he ){re.escape(word.text)}(?:['’]s| is| was| has| [a-z]+s)\b", self.source)

    def counted_by(self, size: int) -> str:
        """The noun of "three ovens", in the singular."""
        spelled = next((word for word, value in _SIZES.items() if value == size), size)
        found = re.search(
            rf"(?i)\b(?:{size}|{spelled}) (?:[a-z]+ ){{0,2}}?([a-z]{{2,}}s|men|women|people)\b", self.source
        )
        is_noun = found and not any(word in tags() for word in found[0].lower().split()[1:])
        return singular(found[1].lower()) if found and is_noun else ""

    def uses_lower(self, word: Word) -> bool:
        lower = word.text.lower()
        return lower in self._counts or singular(lower) in self._counts or lower + "s" in self._counts

    def _opens(self, word: Word) -> bool:
        return _SENTENCE_START.search(self.source[max(word.start - 12, 0) : word.start]) is not None

    def text(self, words: Phrase) -> str:
        """The words as typed, with their marks, but without a capital that only opens a sentence."""
        text = ""
        words = tuple(word for word in words if not self._is_bracketed(word, words[0]))
        words = tuple(word for word, after in zip_longest(words, words[1:]) if not _is_overtaken(word, after))
        for before, word in zip((None, *words), words, strict=False):
            gap = self.source[before.end : word.start] if before and before.end <= word.start else "  "
            if before is not None and word.tag != "OWNER":
                is_joined = _JOINING.fullmatch(gap) and gap != "  " and (gap or before.text[-1].isdigit())
                text += gap if is_joined or _LEFT_OUT.fullmatch(gap) else " with " if gap == " without " else " "
            if word.start and self.source[word.start - 1] in "$£€" and not text.endswith(tuple("$£€")):
                text += self.source[word.start - 1]
            is_carried = before is not None and word.tag == "W" and word.start < before.start and word is words[-1]
            spelled = self._spelled(word, words)
            text += self._agreeing(spelled, before) if before and is_carried else spelled
        for quoted in _QUOTED.findall(self.source) if len(words) > 1 else ():
            if f'"{quoted}"' not in text and re.search(rf"\b(words?|phrases?) {re.escape(quoted)}\b", text):
                text = text.replace(quoted, f'"{quoted}"', 1)
        return re.sub(r"\ba(?= (?!uni|us[eu]|e[uw]|one)[aeiou])", "an", text)

    def _is_bracketed(self, word: Word, first: Word) -> bool:
        between = self.source[first.start : word.start]
        return between.count("(") > between.count(")") and len(between) < _LONGEST_PHRASE

    def _spelled(self, word: Word, words: Phrase) -> str:
        text = self._typed(word, words)
        first = text.split()[0]
        if not first[:1].isupper() or first[1:] != first[1:].lower() or text == "I":
            return text
        keeps = is_label(word) and (len(first) == 1 or not first.isalpha())
        return text if keeps or not self._opens(word) or self.is_name(word) else text[0].lower() + text[1:]

    def _typed(self, word: Word, words: Phrase) -> str:
        """An idiom is put back as it was typed, but for an opening verb: "other than" was read as "not"."""
        typed = self.source[word.start : word.end].split()
        if re.findall(r"\w", "".join(typed)) == re.findall(r"\w", word.text):
            return " ".join(typed) if typed and word.tag != "OWNER" else word.text
        is_alone = sum(other.start == word.start for other in words) == 1
        is_idiom = 1 < len(typed) < 4 and "".join(typed).isalpha() and word.tag != "LABEL"
        is_idiom = is_idiom and not (typed[0] == "out" and word.word == "in")  # it was read as "not in"
        return " ".join(typed) if is_alone and is_idiom and (word is not words[0] or word.tag == "A") else word.text

    def _agreeing(self, noun: str, count: Word) -> str:
        """ "Two cars", where the noun was only said once, after "one"."""
        is_many = re.search(r"(?i)\b(?:[2-9]|two|three|four|five|six|more|fewer)$", count.text) is not None
        return noun + "s" if is_many and count.tag == "LABEL" and singular(noun) == noun else noun

    def starts_with_verb(self, words: Phrase, subject: Phrase = ()) -> bool:
        """Where the lists do not know the first word, its place in the sentence tells."""
        verb = verb_of(words)
        after, before = words[words.index(verb) + 1 :][:1], self.before(words[0])
        if verb.tag != "W":
            return verb.tag in AUXILIARIES
        is_hyphenated = "-" in self.source[verb.start - 1 : verb.start] + self.source[verb.end : verb.end + 1]
        if is_hyphenated or self.is_name(verb) or has(after, "OWNER", "WHO", "IS"):
            return False
        if is_gerund(verb):
            return before == "of" or (bool(subject) and is_verb(verb))
        if tags().get(before) in _BEFORE_A_NOUN or re.match(r" (rate|probabilit)", self.source[words[-1].end :]):
            return False
        if before in listed_words("speech.lists.determiners") and not (before in ("or", "and") and is_verb(verb)):
            return False
        if is_participle(verb) or is_adjective(verb):
            return is_participle(verb)
        if is_verb(verb):
            is_modified = _ADJECTIVE.fullmatch(before) or before in listed_words("speech.lists.adjectives")
            follows_subject = subject or (before.isalpha() and not is_modified and before not in ("percent", "cent"))
            return not is_plural(verb) or bool(follows_subject) or has(after, "A", "THE", *PREPOSITIONS)
        return not has(after, "OF") and not any(map(is_label, after)) and self._agrees(subject, verb, before)

    def _agrees(self, subject: Phrase, verb: Word, before: str) -> bool:
        """Whether an unknown word stands just after a subject, in the form that its verb would have."""
        if not subject:
            return before in ("who", "that") or (not is_plural(verb) and (before.isalnum() or before == "%"))
        head = head_noun(subject)
        is_one = has(subject[:1], "he", "she", "it", "A") and not has(subject, "OWNER")
        is_one = is_one or (head is not None and not is_plural(head))
        is_near = re.fullmatch(r"\D{1,12}", self.source[subject[-1].end : verb.start]) is not None
        return is_near and (is_plural(verb) == is_one or before == "to" or has(subject[-1:], "LABEL"))

    def is_unbroken(self, first: Word, second: Word) -> bool:
        """Whether the text has next to nothing between the two words."""
        gap = self.source[first.end : second.start]
        is_short = len(gap.split()) < 3 and not re.search(r"[\d,;]|\b(?:and|or|one|two|three|four|five|six)\b", gap)
        return first.start == second.start or (
            first.end <= second.start and (is_short or bool(_LEFT_OUT.fullmatch(gap)))
        )

    def skipped(self, words: Phrase) -> int:
        """How often the words leap over a number or a clause of the text, or go back in it."""
        gaps = [(a.end, b.start) for a, b in pairwise(words) if a.start != b.start]
        texts = [(start > end + 1, self.source[start:end]) for start, end in gaps]
        return sum(is_back or (len(gap.split()) > 2 and not _LEFT_OUT.fullmatch(gap)) for is_back, gap in texts)


def _is_overtaken(word: Word, after: Word | None) -> bool:
    """An item of a list may bring its own preposition or article: "by bus or | on foot"."""
    if after is None or word.end + 1 == after.start or (word.start == after.start and word.word != after.word):
        return False
    kinds = (PREPOSITIONS, ("A", "THE"))
    return word.word == after.word or any(word.tag in kind and after.tag in kind for kind in kinds)


def in_quotes(text: str) -> str:
    return '"' + re.sub('["“”]', "", text) + '"'


def plain(words: Phrase) -> Phrase:
    """Without what belongs to the arithmetic and not to the event: "randomly selected", an aside in brackets."""
    kept: list[Word] = []
    depth = 0
    for at, word in enumerate(words):
        if word.word == "INDEPENDENT" and has(words[at + 1 : at + 2], "OF"):
            break
        depth += (word.word == "(") - (word.word == ")")
        is_picked = is_participle(word) and has(words[max(at - 1, 0) : at + 2], "RANDOM")
        if (
            word.word in (",", ";", ":") and kept and not depth and at + 1 < len(words) and words[at + 1].tag == "W"
        ) or (depth <= 0 and not is_picked and not has([word], "CUE", "WHOLE", "COMMA")):
            kept.append(word)
    return tuple(kept)


def noun_run(words: Phrase) -> tuple[int, int]:
    """Where the first noun and the words before it start and end, past any determiner or owner."""
    start = next((at for at, word in enumerate(words) if not has([word], "A", "THE", "OF", "FOR", "ELSE")), len(words))
    end = start
    while end < len(words) and words[end].tag in ("W", "LABEL", "OWNER"):
        word, before = words[end], words[end - 1] if end > start else None
        is_noun_before = before is not None and before.tag == "W" and not is_adjective(before)
        is_modifier = is_participle(word) or is_gerund(word) or (word.tag == "LABEL" and not is_label(word))
        is_joined = before is not None and before.end + 1 >= word.start and has(words[end + 1 :][:1], "W")
        if (
            before
            and word.tag != "OWNER"
            and is_plural(before)
            and not is_label(word)
            and before.word not in ("mrs", "ms")
        ):
            break
        if is_noun_before and is_modifier and not (is_joined and is_plural(words[end + 1]) and word.tag == "W"):
            break
        end += 1
    return start, end


def head_noun(words: Phrase) -> Word | None:
    """The noun that the first noun phrase is about: "pies", in "a batch of fresh pies from oven 2"."""
    words = words[2:] if has(words[:1], "one") and has(words[1:2], "OF") else words
    start, end = noun_run(words)
    head = next((word for word in reversed(words[start:end]) if word.tag == "W"), None)
    if head and is_whole(head) and has(words[end : end + 1], "OF"):
        inner = head_noun(words[end + 1 :])
        return inner if inner and is_plural(inner) else head
    return head


def is_whole(noun: Word) -> bool:
    """Whether the noun is one for many things together."""
    return not is_plural(noun) and (listed(noun, "content.collections") or is_in(noun, "lists.wholes"))


def verb_of(words: Phrase) -> Word:
    """The first word that is not an adverb."""
    return next((word for word in words[:-1] if not is_adverb(word.word) or is_verb(word)), words[-1])


def is_verbal(word: Word) -> bool:
    return is_participle(word) or is_gerund(word)


def are_adjectives(words: Phrase) -> bool:
    """As "very old", "left-handed" and "sprayed" are."""
    if not words or not (
        is_adjective(words[-1]) or is_participle(words[-1]) or (words[-1].word.endswith("ing") and words[-1].negative)
    ):
        return False
    return all(is_adverb(word.word) or word.word == "very" or word.end + 1 == words[-1].start for word in words[:-1])
