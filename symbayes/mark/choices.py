"""Finds the choice that a line makes, in symbols or in words, and judges it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from symbayes.mark.key import Key
from symbayes.model.learning import BestHypothesis, Learn, MapLabel
from symbayes.model.questions import AreIndependent
from symbayes.model.steps import Answer
from symbayes.read.work.words import word_set

_CRITERIA = {
    "MAP": r"(?<![A-Za-z])h?_?MAP\b|(?i:\bh_?map\b|maximum a posteriori|\bmap (?:hypothesis|is|=))",
    "ML": r"(?<![A-Za-z])h?_?MLE?\b|(?i:\bh_?ml\b|maximum[ -]likelihood)",
    "MDL": r"(?<![A-Za-z])h?_?MDL\b|(?i:\bh_?mdl\b|minimum description length)",
}
_OUTCOME = (
    r"(?:answer|ans|winner|choice|decision|conclusion|result|best|optimal|most probable|classif\w+|class|label"
    r"|prediction|arg ?max|arg ?min|[vyc]_?(?:OB|NB|opt|hat)|h\*)"
)
_VERB = (
    r"(?:choos\w+|chose|pick\w*|select\w*|prefer\w*|favou?r\w*|go with|take|conclude|predict\w*|classif\w+|label\w*)"
)
_CLAUSE_END = re.compile(
    r"[;.](?: |$)|, |=>|[⇒→∴]|\b(?i:because|since|but|while|whereas|although|though|as(?= it)|so|hence|thus)\b"
)
_FORMULA = re.compile(
    r"\b(?:Pr?|L\w*|score|argm\w+)[(\[](?:[^()]|\([^()]*\))*[)\]]"
    r"|_\{(?:[^{}]|\{[^{}]*\})*\}|_\([^()]*\)|\\?\{[^{}]*,[^{}]*\}"
)
_CHOSEN_SET = re.compile(r"((?:MAP|ML|MDL) *= *)\\?\{([\w, ]+)\\?\}")
_SIGN_WORDS = {"+": r"positive|plus|⊕|\\oplus", "-": r"negative|minus|⊖|\\ominus"}
_SUPPOSING = frozenset({"if", "would", "were", "?", "alone", "ignoring", "without"})
_SCORES = {
    "MAP": r"(?:larg|high|bigg|great)e(?:r|st) (?:posterior|score|product)",
    "ML": r"(?:larg|high|bigg|great)e(?:r|st) (?:likelihood|score)",
    "MDL": r"(?:short|small|low|few)e(?:r|st) (?:total|description|score|overall)",
}
_LEANING = r"(?:more|most) (?:likely|probable)|shorter|shortest"


class Chosen(NamedTuple):
    answer: Answer
    """The true answer to the question that the line is about."""
    name: str
    firm: bool
    """Whether the line is surely making this choice."""
    winners: tuple[str, ...]
    is_right: bool


def choices(text: str, key: Key) -> Iterator[Chosen]:
    asked = [answer for answer in key.answers if winners(answer)]
    if not asked:
        return
    text = without_formulas(text)
    words = set(re.findall(r"[\w']+|\?", text.lower()))
    supposed = not words.isdisjoint(word_set("hypothetical") | _SUPPOSING)
    for clause in _CLAUSE_END.split(text):
        found = [one for answer in asked for one in _choices_in(clause.strip(), answer, key)]
        if len({one.answer for one in found}) > 1:
            found = [one for one in found if one.is_right] or [found[0]._replace(firm=False)]
        yield from (one for one in found if not supposed or (one.is_right and "if" not in words))


def without_formulas(text: str) -> str:
    """The text with h1 for h_{1}, and without the probabilities and sets that a name may only be a part of."""
    text = re.sub(r"(?<=\w)_(?=[0-9])", "", re.sub(r"_\{+(\w+)\}+", r"_\1", text))
    text = _CHOSEN_SET.sub(lambda found: found[1] + found[2].replace(",", " or"), text)
    return _FORMULA.sub("P", text)


def winners(answer: Answer) -> tuple[str, ...]:
    """There are none unless the answer is a choice."""
    chosen = answer.claim.outcome().get("choice") if answer.claim else None
    return tuple(chosen) if isinstance(chosen, list) else ()


def _candidates(answer: Answer, key: Key) -> list[str]:
    scored = [score.name for score in getattr(answer.claim, "scores", ())]
    variables = {atom.variable for atom in key.vocabulary.atoms if atom.name in winners(answer) and atom.variable}
    rivals = scored or [atom.name for atom in key.vocabulary.atoms if atom.variable in variables]
    return list(dict.fromkeys([*rivals, *winners(answer)]))


def _chosen(answer: Answer, name: str, firm: bool) -> Chosen:
    return Chosen(answer, name, firm, winners(answer), name in winners(answer))


def _choices_in(clause: str, answer: Answer, key: Key) -> Iterator[Chosen]:
    if isinstance(answer.question, AreIndependent):
        yield from (_chosen(answer, name, True) for name in _yes_or_no(clause))
        return
    criteria = [name for name, pattern in _CRITERIA.items() if re.search(pattern, clause)]
    about = _about(answer, criteria, key)
    if about is None or _is_prediction(clause, answer, key):
        return
    if re.search(r"\b(?:a tie|tied?|equally (?:probable|likely|good))\b", clause) and len(winners(about)) > 1:
        yield _chosen(about, winners(about)[0], True)
    for name in _candidates(about, key):
        firm, target = _firmness(clause, spellings(name), bool(criteria)), about.question.subject
        if firm and not criteria and isinstance(target, BestHypothesis):
            # The most probable hypothesis is the MAP one, and only after the data.
            firm = not re.search("most probable|best" if target.criterion != "MAP" else "prior|fit|before", clause)
        if firm is None and isinstance(target, BestHypothesis):
            best = rf"{spellings(name)} (?:has|gives|gets) (?:the |a )?{_SCORES[target.criterion]}"
            firm = False if re.search(best, clause, re.IGNORECASE) else None
        if firm is not None:
            yield _chosen(about, name, firm)


def _about(answer: Answer, criteria: list[str], key: Key) -> Answer | None:
    """The answer that a clause is about: a student asked for h_MAP may rightly remark on h_ML."""
    target = answer.question.subject
    if isinstance(target, MapLabel):
        return answer if criteria == ["MAP"] or len(key.answers) == 1 else None
    if not criteria:
        return answer
    if not isinstance(target, BestHypothesis) or len(criteria) > 1:
        return answer if isinstance(target, BestHypothesis) and target.criterion in criteria else None
    if target.criterion == criteria[0]:
        return answer
    other = replace(target, criterion=criteria[0])  # type: ignore[arg-type]
    return None if any(one.question.subject == other for one in key.answers) else key.answer(Learn(other))


def _is_prediction(clause: str, answer: Answer, key: Key) -> bool:
    """ "h1 predicts +" is a fact about one hypothesis, not a choice of label."""
    others = {atom.name for atom in key.vocabulary.atoms} - set(_candidates(answer, key))
    return any(re.fullmatch(r"[hH][0-9]+", word) and word in others for word in re.findall(r"\w+", clause))


def spellings(name: str) -> str:
    if name in _SIGN_WORDS:
        return rf"(?:{re.escape(name)}(?:ve)?(?![\w(])(?! *[\w(.])|{_SIGN_WORDS[name]})"
    if name.startswith("not "):
        inner = re.escape(name[4:])
        return rf"(?:(?:not |no |[~¬!]|\\neg ){inner}\b|{inner}(?:'|\^c))"
    exact = re.escape(name) if len(name) > 1 else f"(?-i:{re.escape(name)})"
    return rf"(?<!not )(?<![\w~¬!]){exact}(?![\w'^(])"


def _firmness(clause: str, name: str, has_criterion: bool) -> bool | None:
    """None if the clause does not choose the name."""
    quoted = rf"[\"']?(?:hypothesis |class |label )?{name}[\"']?"
    if re.search(r"\b(?:not|n't|never|rather|less|least|worst)\b", re.sub(name, "", clause, flags=re.IGNORECASE)):
        return None
    subject = "|".join([*_CRITERIA.values(), _OUTCOME])
    also = r"(?:(?:therefore|thus|then|still|also) )?"
    firm = (
        rf"^(?:therefore |then |answer |it is |it's |= *)?{quoted}$",
        rf"(?:{subject}).*(?:=|:|\bis\b|\bare\b) *{also}(?:\w+ (?:and|or) )?{quoted}(?! *[=<>:])",
        rf"\b{_VERB}(?: \w+)??(?: as)? *:? {quoted}(?! *[=<>:])",
        rf"{quoted} (?:wins|is {also}(?:the |our |my )?(?:{subject}|chosen|selected|preferred|picked))",
    )
    if any(re.search(pattern, clause, re.IGNORECASE) for pattern in firm):
        return not re.search(rf"{name} *(?:,|and|or)", clause, re.IGNORECASE) or has_criterion
    leaning = re.search(rf"{quoted} is (?:the |much |far |still )*(?:{_LEANING})", clause, re.IGNORECASE)
    return False if leaning else None


def _yes_or_no(clause: str) -> Iterator[str]:
    words = clause.lower()
    if re.search(r"\b(?:for|test|check|need|iff|when|means|requires?|condition)\b", words):
        return
    if re.search(r"(?:not|n't) independent\b|\bdependent\b|^(?:answer:? *)?no$", words):
        yield "no"
    elif re.search(r"\bindependent\b|^(?:answer:? *)?yes$", words):
        yield "yes"
