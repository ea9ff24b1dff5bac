"""Reads a student's work.

    text --markup--> plain text --pieces--> rows --clauses--> clauses --runs--> runs --chains--> Work

Nothing here fails: what cannot be read becomes a side with no readings, for the marker to report.
"""

import itertools
import re
from collections.abc import Iterator

from symbayes.errors import Span, SymbayesError
from symbayes.model.facts import Exclusive, Independent, Partition
from symbayes.model.terms import Prob
from symbayes.model.work import Assertion, Chain, EventName, Sentence, Work
from symbayes.read.problem import read_notation
from symbayes.read.text import clean
from symbayes.read.work.chains import Agree, ChainBuilder
from symbayes.read.work.clauses import clauses, with_labels
from symbayes.read.work.markup import plain, without_html
from symbayes.read.work.pieces import Piece, Row, rows, text_of
from symbayes.read.work.runs import runs
from symbayes.read.work.vocabulary import Vocabulary
from symbayes.read.work.words import word_set

MOST_CHARACTERS = 50_000
MOST_CHARACTERS_IN_A_LINE = 2_000

_NAMING = re.compile(
    r"(?:(?i:let|define|write|call|and) +)?(?P<name>[A-Z][A-Za-z]?_?[0-9]?) *"
    r"(?:=|:=?|(?:be|denotes?|means?|stands? for|(?<= )(?=the event|that))\b) *"
    r"(?:the +)?(?:event +(?:that|of|where)? *)?(?P<words>[^=]*[A-Za-z][^=]*)"
)
_NAME = re.compile(r"[A-Za-z](?:_?\{?[A-Z0-9]+\}?)?")
_LETTING = re.compile(r"(?i:\b(let|and) +)([a-z]|\\[a-z]+) +(?:be|denote|stand for) +(?=\$?Pr?[(\[])")
_SUPPOSING = re.compile(
    r"\b(?:if|iff|when|for|suppose|try|take|at)\b(?: (?:e\.?g\.?|example|instance|say),?)? (?:[a-z]|\\[a-z]+) ?"
    r"(?:[=<>→≤≥]|\\[lg]e)"
    r"|\b(?:if|iff|when)\b(?: and only if)? Pr?\(|\bif\b.*\b(?:were|would|had|independent|exclusive|disjoint)\b"
    r"|\bwould (?:need|require|give|mean|have)\b|\b(?:were|had) (?:they|it|the)\b|\bfor independence\b",
    re.IGNORECASE,
)
_DENYING = re.compile(
    r"(?:not|n't) (?:true|the case|correct|right|valid|hold|fit|possible|say|assume|use|just)\b"
    r"|\bis (?:wrong|false|incorrect)\b"
    r"|\b(?:might|may|could|people|often|many) (?:think|say|expect|assume)\b|\bcommon (?:mistake|error)\b"
    r"|\btoo (?:big|small|high|low|large|much)\b|^(?:try|trying)\b",
    re.IGNORECASE,
)
_STRUCTURE = re.compile(
    r"(?<![\w(|])\w+'?(?:, \w+'?)*,? and \w+'? are (?:mutually )?(?:independent|exclusive|disjoint)\b(?: given \w+'?)?"
)


def read_work(text: str, vocabulary: Vocabulary, agree: Agree) -> Work:
    """`agree` says whether two terms have the same value, which settles where some run-on statements end."""
    source = clean(without_html(clean(text, MOST_CHARACTERS)), MOST_CHARACTERS)
    lines = tuple(source.rstrip().split("\n"))
    if long := [number for number, line in enumerate(lines, 1) if len(line) > MOST_CHARACTERS_IN_A_LINE]:
        cause = f"this line of the work has more than {MOST_CHARACTERS_IN_A_LINE:,} characters. Break it up."
        raise SymbayesError("limit", cause, long[0])
    text = _LETTING.sub(r"\1 \2 = ", plain(source, "r" in vocabulary.symbols))
    vocabulary = vocabulary.fresh(text)
    builder = ChainBuilder(vocabulary, agree)
    names: list[EventName] = []
    guessed = _referring_lines(source)
    for row, following in itertools.pairwise([*rows(text), []]):
        retracted = any(piece.text.lower() in word_set("retracting") for piece in following[:4])
        guessed.update(_read_row(row, vocabulary, builder, retracted))
        guessed.update(one.line for one in row if one.kind == "PROBABILITY" and vocabulary.about_draws(one.text))
        names += _event_names(text_of(row), vocabulary)
    return Work(lines, tuple(builder.items), tuple(names), frozenset(guessed))


def _referring_lines(source: str) -> set[int]:
    """Those on which (2) may be the number of an earlier equation."""
    labels: set[str] = set()
    found = set()
    for number, line in enumerate(source.split("\n"), 1):
        if any(label in line for label in labels):
            found.add(number)
        labels.update(re.findall(r"(?<= )\([0-9]\)(?= *$)", line))
    return found


def _read_row(row: Row, vocabulary: Vocabulary, builder: ChainBuilder, retracted: bool) -> Iterator[int]:
    """Adds the row's items to the builder, and gives the lines that hold words which may matter."""
    text, words = text_of(row), {_stem(piece.text) for piece in row}
    supposed = retracted or not word_set("hypothetical").isdisjoint(words) or bool(_DENYING.search(text))
    if not supposed and words.isdisjoint({"not", "?", "if", "iff"}):
        builder.items += _assertions(row, vocabulary)
    for clause, aside in clauses(row, vocabulary):
        if clause:
            supposed = supposed or bool(_SUPPOSING.search(text_of(clause)))
            earlier = set(map(id, builder.items)) if supposed else set()
            clause = with_labels(clause, vocabulary)
            if any(piece.kind == "RELATION" for piece in clause):
                yield from (piece.line for piece in clause if _may_matter(piece, vocabulary))
            builder.add_clause(runs(clause), aside, _asks(row, clause))
            for item in builder.items if supposed else ():
                if isinstance(item, Chain) and id(item) not in earlier:
                    item.supposed = True
    builder.items.append(Sentence(row[0].line, text))


def _stem(word: str) -> str:
    return word.lower().partition("_")[0]


def _may_matter(piece: Piece, vocabulary: Vocabulary) -> bool:
    known = piece.text.lower() in word_set("harmless") or vocabulary.is_event(piece.text)
    return piece.kind == "WORD" and not known and not _NAME.fullmatch(piece.text)


def _asks(row: Row, clause: Row) -> bool:
    """Whether the clause is a question that a later part of the row, or a later row, answers."""
    return any(piece.text == "?" for piece in row) and clause[0].text.lower() in ("is", "does", "do", "check")


def _event_names(text: str, vocabulary: Vocabulary) -> Iterator[EventName]:
    for part in re.split(r"[,;.] +| +(?=and +[A-Z] *(?:=|be\b|the\b|that\b))", text):
        if (naming := _NAMING.fullmatch(part.strip(" ."))) and not re.search(r"[0-9]\.|Pr?\(", naming["words"]):
            terms = vocabulary.formulas(vocabulary.probability(f"P({naming['words']})"))
            known = [term.event for term in terms if isinstance(term, Prob) and not vocabulary.strangers(term)]
            yield EventName(naming["name"].replace("_", ""), naming["words"].strip(' "'), next(iter(known), None))


def _assertions(row: Row, vocabulary: Vocabulary) -> Iterator[Assertion]:
    text = text_of(row)
    for found in _STRUCTURE.finditer(text):
        try:
            stated = read_notation(found[0], Span(0, len(found[0])))
        except SymbayesError:
            continue
        facts = tuple(vocabulary.resolved(fact) for fact in (stated.facts if stated else ()))
        known = all(isinstance(f, Independent | Exclusive | Partition) and not vocabulary.strangers(f) for f in facts)
        if facts and known and not re.match(r" *(?:given|conditional|when|once)", text[found.end() :]):
            yield Assertion(row[0].line, facts, alone=found[0] == text.rstrip(" ."))
