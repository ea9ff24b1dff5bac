"""Whether the text bears out that a member is a such-and-such."""

from itertools import takewhile

from symbayes.read.english.describing.doers import Doers
from symbayes.read.english.describing.member import Member
from symbayes.read.english.describing.predicates import Predicate
from symbayes.read.english.describing.prose import Prose
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.typed import is_tied
from symbayes.read.english.describing.usage import is_adjective, is_in, is_participle, is_person, may_be_person
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, listed


def is_what_it_is(predicate: Predicate, prose: Prose, member: Member, doers: Doers) -> bool:
    """The text has the noun after "is" too, or before the member's noun, or counts members by it."""
    main, run = predicate.main, _run(predicate)
    if main.word == "per" or (not predicate.rest and listed(main, "speech.lists.sorting")):
        return False
    if main.word == "by" and member.is_person:
        return False
    if main.word.isdecimal() and not predicate.rest:
        return any(prose[at - 1].tag in ("IS", "AS") for at in prose.places(main.word))
    if main.tag == "OF":
        return _is_a_quality(predicate, prose, member)
    if is_adjective(main) and not predicate.rest:
        return not _is_said_of_another(main, prose, member)
    noun = noun_of(predicate)
    if noun is None:
        return True
    if run[1:] and main.tag == "A" and all(_is_cut_short(at, prose) for at in prose.places(run[0].word)):
        return False
    if all(is_tied(prose[at]) for at in prose.places(run[0].word)) and prose.places(run[0].word):
        return False  # "is a show", from "no-shows"
    is_a_kind = is_in(noun, "lists.kinds") or is_in(noun, "lists.makes") or member.is_called(noun)
    if main.tag == "W" and has(predicate.rest[len(run) - 1 :][:1], "LABEL") and not is_a_kind:
        return False  # "it was firm A" says where it came from
    if member.is_called(noun):
        return bool(run[1:]) or noun.word != member.noun or bool(predicate.rest[1:])
    if member.noun and is_person(noun.word) and not member.may_be_person:
        return False
    places = prose.places(noun.word)
    if main.tag != "A" and any(prose[at + 1].tag == "IS" for at in places) and predicate.rest[len(run) - 1 :]:
        return False  # "is alcohol involved" is the order of a question
    links = [link for at in places if (link := _link_before(at, prose)) is not None]
    if doers.may_be_member(links):
        return True
    if any(prose[link - 1].tag == "W" and prose.opening(link - 1).word == "the" for link in links):
        return False  # "the cause was a leak"
    if any(_modifies_member(at, prose, member) for at in places) and not is_in(noun, "lists.origins"):
        return True
    is_kind = main.tag == "A" and bool(member.noun) and not is_in(noun, "lists.origins")
    is_thing = member.is_person and not may_be_person(noun.word) and any(_is_had(at, prose) for at in places)
    return is_kind and not is_thing and any(_is_counted(at, prose) for at in places)


def noun_of(predicate: Predicate) -> Word | None:
    """The noun that the subject is said to be."""
    run = _run(predicate)
    if has(predicate.rest[len(run) - (predicate.main.tag != "A") :][:1], "OWNER"):
        return None
    if run and predicate.main.tag != "A" and has(predicate.rest[:1], "by", "TO"):  # "is read by", "is subject to"
        return None
    if not run or is_in(run[0], "lists.particles") or is_in(run[-1], "lists.particles"):
        return None
    if run[-1].text.istitle():
        return run[-1] if not is_participle(run[0]) else None
    if predicate.main.tag != "A" and (is_participle(run[0]) or is_adjective(run[0]) or is_tied(run[-1])):
        return None
    return None if is_adjective(run[-1]) or is_participle(run[-1]) else run[-1]


def _run(predicate: Predicate) -> Phrase:
    words = predicate.rest if predicate.main.tag == "A" else (predicate.main, *predicate.rest)
    run = tuple(takewhile(lambda word: word.tag == "W", words))
    ends = (at for at in range(1, len(run)) if is_participle(run[at]) and not is_tied(run[at]))
    return run[: next((at for at in ends if not is_adjective(run[at - 1])), None)]


def _is_a_quality(predicate: Predicate, prose: Prose, member: Member) -> bool:
    """ "Is of type A" is, and "is of the need for repair" is not."""
    if any(is_in(word, "lists.kinds") or is_in(word, "lists.makes") for word in predicate.rest):
        return True
    places = prose.places(predicate.content.word) if predicate.content else []
    links = [next((own for own in range(at - 1, at - 3, -1) if prose[own].tag == "OF"), None) for at in places]
    return any(at and (has([prose[at - 1]], "IS", "Q", "AND", "OR") or member.is_called(prose[at - 1])) for at in links)


def _is_said_of_another(adjective: Word, prose: Prose, member: Member) -> bool:
    """Whether the text has it only before some other noun, as it has "high" in "high demand"."""
    places = prose.places(adjective.word)
    heads = [prose.head(at, is_many=True) for at in places if not has([prose[at + 1]], ",", "AND", "OR")]
    if not heads or any(_link_before(at, prose) is not None for at in places):
        return False
    return all(at is not None and not member.is_called(prose[at]) and not is_plural(prose[at]) for at in heads)


def _is_cut_short(at: int, prose: Prose) -> bool:
    """Whether another noun goes before this one, as "night" does in "night shift boxes"."""
    before = prose[at - 1]
    return before.tag == "W" and prose.role(at - 1) is Role.OTHER and prose.opening(at).tag in ("A", "THE", "OF")


def _link_before(at: int, prose: Prose) -> int | None:
    """The place of the "is" that the noun here follows."""
    start = at
    while has([prose[start - 1]], "W", "A", "Q", "AND", "OR", ",", "NOT", "LABEL", "either", "OWNER"):
        start -= 1
        if listed(prose[start], "speech.lists.copulas"):
            return start
    is_linked = has([prose[start - 1]], "IS", "AS") and not has([prose[start - 2], prose[start]], "there", "free")
    return start - 1 if is_linked else None


def _is_had(at: int, prose: Prose) -> bool:
    """Whether someone has one, takes one or is in one, and so is not one."""
    while prose[at - 1].tag == "W" and prose.role(at - 1) is Role.OTHER:
        at -= 1
    at -= 1 + (prose[at - 1].tag == "A")
    is_taken = prose[at].tag == "W" and not listed(prose[at], "speech.lists.copulas") and prose[at + 1].tag == "A"
    return is_taken or has([prose[at]], "his", "her", "their", "in", "WITH")


def _modifies_member(at: int, prose: Prose, member: Member) -> bool:
    head = prose.head(at, is_many=True)
    return head is not None and head > at and member.is_called(prose[head]) and prose[at + 1].tag != "OWNER"


def _is_counted(at: int, prose: Prose) -> bool:
    """Whether some of the population are of that kind: "40 cows", "3% of the cows", "a cow gives milk"."""
    start = at
    while prose[start - 1].tag == "W" and prose.role(start - 1) is not Role.ACTIVE:
        start -= 1
    before = prose[start - 1 - (prose[start - 1].word == "the")]
    if not is_plural(prose[at]):
        return before.tag == "A" and has([prose[start - 2]], "STOP", "FOR", "THAT", "IF", "AND", "OR", "COMMA")
    is_listed = has([before], "AND", "OR", "COMMA", "FOR", "AS", "THAN", "W") and prose[at].text.islower()
    return is_listed or has([before], "Q", "STOP") or (before.tag == "OF" and prose[start - 2].word != "free")
