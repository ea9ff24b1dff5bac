"""Just enough English inflection to turn "are pear trees" into "is a pear tree", and to deny it."""

import re

from symbayes.read.english.lexicon import Word, is_verb, lemmas, listed_words
from symbayes.read.english.syntax import ends_in_ing
from symbayes.read.english.tokens import base_forms
from symbayes.read.english.wordlists import table

_SINGULAR_AUXILIARIES = {
    "are": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "be": "is",
    "being": "is",
    "having": "has",
}
_TAKE_NOT = re.compile(r"is|was|are|were|am|will|would|can|could|shall|should|may|might|must|does|did|do")


def singular(noun: str) -> str:
    plurals: dict[str, str] = table("spelling")["plurals"]
    if noun.lower() in plurals:
        return plurals[noun.lower()]
    if noun.endswith("ies") and len(noun) > 4 and not noun.endswith(("ovies", "okies")):
        return noun[:-3] + "y"
    if noun.endswith(("ches", "shes", "sses", "xes", "toes")):
        return noun[:-2]
    return noun if noun.endswith(("ss", "us", "is")) else noun.removesuffix("s")


def with_article(noun_phrase: str) -> str:
    first = noun_phrase.split()[0]
    spelled_out = first.isupper() and first[0] in "AEFHILMNORSX"
    vowel = first[0].lower() in "aeiou" and not first.lower().startswith(("uni", "use", "eu", "one"))
    return f"{'an' if vowel or spelled_out else 'a'} {noun_phrase}"


def base_form(verb: str) -> str:
    verbs = listed_words("content.light_verbs") | listed_words("content.verbs")
    known = sorted(lemmas(verb) & verbs, key=len)
    if known:
        return known[-1] if verb not in base_forms() else base_forms()[verb]
    return singular(verb) if verb.endswith("s") else verb.removesuffix("ing").removesuffix("ed")


def third_person(verb: Word) -> str:
    """The verb as it goes with "he"; one in the past is left as it is."""
    text = verb.text.lower()
    if verb.word in _SINGULAR_AUXILIARIES or verb.tag != "W":
        return _SINGULAR_AUXILIARIES.get(text, text)
    first, *rest = text.split()
    if first.endswith("ed") or first in base_forms() or (first.endswith("s") and not first.endswith("ss")):
        return text
    if ends_in_ing(verb) and not is_verb(verb):
        return f"is {text}"
    base = base_form(first) if ends_in_ing(verb) else first
    if base.endswith("y") and base[-2] not in "aeiou":
        base = base[:-1] + "ie"
    return " ".join([base + ("es" if base.endswith(("s", "sh", "ch", "x", "o")) else "s"), *rest])


def past_participle(verb: str) -> str:
    if verb.endswith("ed") or verb in ("cut", "put", "set", "let", "hit", "shut"):
        return verb
    base = base_form(verb)
    if re.fullmatch(r"[^aeiou]+[aeiou][bdgmnpt]", base) and base not in table("spelling")["verbs"]:
        return f"{base}{base[-1]}ed"
    if re.search(r"[^aeiou]y$", base) and base not in table("spelling")["verbs"]:
        return f"{base[:-1]}ied"
    forms: str | None = table("spelling")["verbs"].get(base)
    return forms.split()[-1] if forms else base.removesuffix("e") + "ed"


def denied(predicate: str) -> str:
    """ "Is late" to "is not late", "smokes" to "does not smoke"."""
    verb, *rest = predicate.split()
    if rest[:1] == ["not"]:
        return " ".join([verb, *rest[1:]])
    perfect = (
        verb in ("has", "have", "had") and bool(rest) and (rest[0].endswith("ed") or rest[0] in (*base_forms(), "been"))
    )
    if _TAKE_NOT.fullmatch(verb) or perfect:
        return " ".join([verb, "not", *rest])
    if verb.endswith("ly") and rest:
        helper, negation, *others = denied(" ".join(rest)).split()
        return " ".join([helper, negation, verb, *others])
    past = verb.endswith("ed") or verb in base_forms() or verb == "had"
    helper = "did" if past else "does" if verb.endswith("s") else "do"
    return " ".join([helper, "not", "have" if verb in ("has", "had") else base_form(verb), *rest])
