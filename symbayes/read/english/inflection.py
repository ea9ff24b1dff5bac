"""Just enough English inflection to turn "are pear trees" into "is a pear tree", and to deny it."""

import re
from functools import lru_cache

from symbayes.read.english.lexicon import lemmas, listed_words
from symbayes.read.english.tokens import base_forms
from symbayes.read.english.wordlists import table

_THIRD_PERSON = {"be": "is", "have": "has"}
_AUXILIARY_BASES = {"is": "be", "are": "be", "am": "be", "being": "be", "has": "have", "had": "have", "does": "do"}
_MODALS = ("will", "would", "can", "could", "shall", "should", "may", "might", "must")
_TAKE_NOT = ("is", "was", "are", "were", "am", *_MODALS)
_UNCHANGED_IN_THE_PAST = ("cut", "put", "set", "let", "hit", "shut", "quit", "cost", "hurt", "read", "burst", "split")
_SILENT_E = re.compile(r"(?:[^aeiou][aiou][bdkmtz]|[^aeiou][aiu][lnr]|[cgsuvz](?<!ss)(?<!ng)|[^aeiourl]l)$")
ADVERBS = ("always", "often", "just", "first", "later", "usually", "never")


@lru_cache(maxsize=4096)
def singular(noun: str) -> str:
    plurals: dict[str, str] = table("spelling")["plurals"]
    if noun.lower() in plurals:
        return plurals[noun.lower()]
    if noun.endswith("men") and len(noun) > 6 and not noun.endswith(("imen", "omen", "umen")):
        return noun[:-2] + "an"
    if noun.endswith("ies") and len(noun) > 4 and not noun.endswith(("ovies", "okies", "ecies", "series")):
        return noun[:-3] + "y"
    if noun.endswith(("ches", "shes", "sses", "xes", "toes", "goes", "choes", "roes", "zzes")) and not noun.endswith(
        "aches"
    ):
        return noun[: -3 if noun.endswith("izzes") else -2]
    if noun.endswith(("oaches", "eaches")):
        return noun[:-2]
    return noun if len(noun) < 2 or noun.endswith(("ss", "us", "is", "ecies", "series")) else noun.removesuffix("s")


def with_article(noun_phrase: str) -> str:
    first = re.split(r"[ -]", noun_phrase.lstrip('"'))[0]
    if first.isupper() and (len(first) < 4 or not first.isalpha()):
        vowel = first[0] in "AEFHILMNORSX"
    else:
        vowel = (
            re.match(r"(?!uni[^mn]|us[eu]|uti|e[uw]|one$)[aeiou]|hour|honest|hono|8|1[18]$", first.lower()) is not None
        )
    return f"{'an' if vowel else 'a'} {noun_phrase}"


def base_form(verb: str) -> str:
    if verb in _AUXILIARY_BASES or base_forms().get(verb) in table("spelling")["verbs"]:
        return _AUXILIARY_BASES.get(verb) or base_forms()[verb]
    verbs = listed_words("content.light_verbs") | listed_words("content.verbs")
    if known := lemmas(verb) & verbs:
        return verb if verb in known else max(sorted(known), key=len)
    if verb.endswith("s"):
        return verb[:-1] if verb.endswith("ves") else singular(verb)
    root = re.sub(r"(?<=..)(ing|(?<!e)ed)$", "", verb)
    if root == verb:
        return verb
    if root[-1] == root[-2] and root[-1] not in "lsfz":
        return root[:-1]
    return root[:-1] + "y" if root.endswith("i") else root + "e" * bool(_SILENT_E.search(root))


@lru_cache(maxsize=4096)
def is_past_form(verb: str) -> bool:
    is_regular = verb.endswith("ed") and len(verb) > 3 and (not verb.endswith("eed") or verb.endswith("greed"))
    return is_regular or verb in ("had", "did") or base_forms().get(verb) in table("spelling")["verbs"]


def third_person(verb: str) -> str:
    """The verb as it goes with "he"; one in the past is left as it is."""
    if verb in ("was", "were"):
        return "was"
    if verb in _MODALS or is_past_form(verb):
        return verb
    base = "have" if verb == "having" else base_form(verb)
    if base in _THIRD_PERSON:
        return _THIRD_PERSON[base]
    if re.search(r"[^aeiou]y$", base):
        return base[:-1] + "ies"
    return base + ("es" if base.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def past_participle(verb: str) -> str:
    base = base_form(verb)
    if forms := table("spelling")["verbs"].get(base) or table("speech")["participles"].get(base):
        return base if base in ("come", "become", "run") else str(forms).split()[-1]
    if is_past_form(verb) or verb in _UNCHANGED_IN_THE_PAST or base in _UNCHANGED_IN_THE_PAST:
        return base if base in _UNCHANGED_IN_THE_PAST else verb
    if re.fullmatch(r"[^aeiou]+[aeiou][bdgmnpt]|.*(mit|fer)", base) and base not in ("offer", "suffer", "limit"):
        return f"{base}{base[-1]}ed"
    return f"{base[:-1]}ied" if re.search(r"[^aeiou]y$", base) else base.removesuffix("e") + "ed"


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and len(word) > 4 and not word.endswith(("ply", "family", "bly")))


def denied(predicate: str) -> str:
    """ "Is late" to "is not late", "smokes" to "does not smoke", and back."""
    verb, *rest = predicate.split()
    if rest[:1] == ["not"]:
        if verb == "does" and rest[1:]:
            return " ".join([third_person(rest[1]), *rest[2:]])
        return " ".join(rest[1:] if verb == "do" and rest[1:] else [verb, *rest[1:]])
    if verb == "never" or rest[:1] == ["no"]:
        return " ".join(["sometimes", *rest] if verb == "never" else [verb, "some", *rest[1:]])
    if is_adverb(verb) and rest:
        helper, negation, *others = denied(" ".join(rest)).split()
        return " ".join([helper, negation, verb, *others])
    is_emphatic = (
        verb == "did"
        and bool(rest)
        and (rest[0] == "have" or rest[0] in listed_words("content.verbs") | listed_words("content.light_verbs"))
    )
    if verb in _TAKE_NOT or is_emphatic or (verb in ("has", "have", "had") and _is_perfect(rest)):
        return " ".join([verb, "not", *rest]).replace("can not", "cannot")
    helper = "did" if is_past_form(verb) else "does" if verb == third_person(verb) else "do"
    rest = ["any" if word == "some" else word for word in rest]
    return " ".join([helper, "not", "do" if verb == "did" else base_form(verb), *rest])


def _is_perfect(rest: list[str]) -> bool:
    """Whether these words after "has" are as in "has passed the test", and not as in "has broken glass"."""
    verb, *after = [word for word in rest if not is_adverb(word)] or [""]
    if verb in ("been", "had", "done", "come", "run", *_UNCHANGED_IN_THE_PAST):
        return True
    verbs = listed_words("content.light_verbs") | listed_words("content.verbs")
    is_modifier = verb in listed_words("speech.lists.adjectives") or base_form(verb) not in verbs
    return is_past_form(verb) and not (is_modifier and len(after) == 1)
