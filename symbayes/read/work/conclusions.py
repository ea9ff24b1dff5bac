"""What a sentence concludes: that it chooses a name, that events are independent, that there is no answer."""

import re
from collections.abc import Iterator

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
    r"[;.](?: |$)|, |[=-]>|[⇒→∴]|\b(?i:because|since|but|while|whereas|although|though|as(?= it)|so|hence|thus)\b"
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
_DENYING = re.compile(r"\b(?:not|never|rather|less|least|worst|worse)\b|n't\b")
_LEANING = r"(?:more|most) (?:likely|probable)|shorter|shortest"
_NO_ANSWER = re.compile(
    r"\b(?:can(?:not|'t| not)(?: be)? (?:\w+ly )?(?:determin|find|found|tell|say|comput|calculat|work)"
    r"|(?:not enough|insufficient|need more) (?:info|data|fact)|un(?:der)?determined|indeterminate"
    r"|not (?:determined|fixed|defined)|undefined|do(?:es)? not (?:fix|determine))",
    re.IGNORECASE,
)


def clauses_of(sentence: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(without_formulas(sentence))]


def supposing_words(sentence: str) -> frozenset[str]:
    """Those of its words which show that it may state what is not so."""
    return (word_set("hypothetical") | _SUPPOSING) & set(re.findall(r"[\w']+|\?", sentence.lower()))


def finds_no_answer(sentence: str) -> bool:
    return bool(_NO_ANSWER.search(sentence))


def finds_a_tie(clause: str) -> bool:
    return bool(re.search(r"\b(?:a tie|tied?|equally (?:probable|likely|good))\b", clause))


def criteria_in(clause: str) -> list[str]:
    """Which of MAP, ML and MDL it names."""
    return [name for name, pattern in _CRITERIA.items() if re.search(pattern, clause)]


def lists(sentence: str, name: str) -> bool:
    """Whether the name is a value for each of several variables, and the sentence ends by giving them."""
    values = re.split(r", | and ", name)
    ending = r"(?:,? and |, *| *[∧∩&] *)".join(map(spellings, values))
    return len(values) > 1 and bool(re.search(rf"(?:\bis:?|[:=]) *\(?{ending}\)?\.?$", without_formulas(sentence)))


def ends_with(sentence: str, name: str) -> bool:
    """Whether the sentence, if it closes the work, settles on the name: "I would go for flu"."""
    clauses = [clause for clause in clauses_of(sentence) if re.search(spellings(name), clause)]
    others = re.sub(spellings(name), "", clauses[-1]) if clauses else ""
    return bool(clauses) and not (re.search(r"[0-9]", others) or _DENYING.search(others))


def firmness(clause: str, name: str, criterion: str | None) -> bool | None:
    """Whether the clause surely chooses the name by the criterion that is asked for. None if it does not choose it."""
    pattern, criteria = spellings(name), criteria_in(clause)
    firm = _firmness(clause, pattern, bool(criteria))
    if firm and criterion and not criteria:
        # The most probable hypothesis is the MAP one, and only after the data.
        return not re.search("most probable|best" if criterion != "MAP" else "prior|fit|before", clause, re.IGNORECASE)
    if firm is None and criterion:
        best = rf"{pattern} (?:has|gives|gets) (?:the |a )?{_SCORES[criterion]}"
        return False if re.search(best, clause, re.IGNORECASE) else None
    return firm


def without_formulas(text: str) -> str:
    """The text with h1 for h_{1}, and without the probabilities and sets that a name may only be a part of."""
    text = re.sub(r"(?<=\w)_(?=[0-9])", "", re.sub(r"_\{+(\w+)\}+", r"_\1", text))
    text = _CHOSEN_SET.sub(lambda found: found[1] + found[2].replace(",", " or"), text)
    return _FORMULA.sub("P", text)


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
    if _DENYING.search(re.sub(name, "", clause, flags=re.IGNORECASE)):
        return None
    subject = "|".join([*_CRITERIA.values(), _OUTCOME])
    also = r"(?:(?:therefore|thus|then|still|also) )?"
    no_value = r"(?! *[=<>]| *:(?! *[a-z]{2}))"
    firm = (
        rf"^(?:therefore |then |answer |it is |it's |= *)?{quoted}$",
        rf"(?:{subject}).*(?:=|:|\bis\b|\bare\b) *{also}(?:\w+ (?:and|or) )?{quoted}{no_value}",
        rf"\b{_VERB}(?: \w+)??(?: as)? *:? {quoted}{no_value}",
        rf"{quoted} (?:wins|is {also}(?:the |our |my )?(?:{subject}|chosen|selected|preferred|picked))",
    )
    if any(re.search(pattern, clause, re.IGNORECASE) for pattern in firm):
        return not re.search(rf"{name} *(?:,|and|or)", clause, re.IGNORECASE) or has_criterion
    leaning = re.search(rf"{quoted} is (?:the |much |far |still )*(?:{_LEANING})", clause, re.IGNORECASE)
    return False if leaning else None


def yes_or_no(clause: str) -> Iterator[str]:
    words = clause.lower()
    if re.search(r"\b(?:for|test|check|need|iff|when|means|requires?|condition)\b", words):
        return
    if re.search(r"(?:not|n't) independent\b|\bdependent\b|^(?:answer:? *)?no$", words):
        yield "no"
    elif re.search(r"\bindependent\b|^(?:answer:? *)?yes$", words):
        yield "yes"
