"""The symbolic part of a choice: its definition, rewritten until every quantity in it can be looked up."""

from dataclasses import dataclass, replace
from typing import Self

from symbayes.model.argmax import Best, Candidates, H, SumOver, V, name_of
from symbayes.model.events import Event
from symbayes.model.facts import Fact, Relation
from symbayes.model.learning import BestHypothesis, Length, Next, Target
from symbayes.model.lessons import Kinship, Restated
from symbayes.model.setting import Setting, UnclearError
from symbayes.model.steps import Step
from symbayes.model.terms import Add, Call, Div, Mul, Neg, Prob, Quantity, Term


@dataclass(frozen=True)
class Criterion:
    """The target is `best`, by these steps."""

    target: Target
    best: Best
    steps: tuple[Step, ...] = ()

    @property
    def statement(self) -> Relation:
        return Relation(self.target, self.best)

    @property
    def formulas(self) -> list[Term]:
        return self.best.over.instances(self.best.score)

    @property
    def quantities(self) -> list[Quantity]:
        return list(dict.fromkeys(quantity for formula in self.formulas for quantity in formula.find(Quantity)))

    def defined(self, rule: str) -> Self:
        return replace(self, steps=(Step(rule, Restated((self.statement,))),))

    def then(self, rule: str, best: Best, *premises: Fact) -> Self:
        step = Step(rule, Restated((Relation(self.target, best),)), (self.statement, *premises))
        return replace(self, best=best, steps=(*self.steps, step))

    def scored_by(self, rule: str, score: Term, *premises: Fact) -> Self:
        return self.then(rule, replace(self.best, score=score), *premises)

    def akin(self, rule: str, *forms: Best) -> Self:
        """With a remark on how MAP, by way of these forms, turns into this criterion."""
        target = BestHypothesis("MAP", data=self.target.data, among=self.target.among)
        remark = Kinship(tuple(Relation(target, form) for form in (*forms, self.best)))
        return replace(self, steps=(*self.steps, Step(rule, remark, (self.statement,))))


def data_of(setting: Setting) -> Event:
    if setting.data is None:
        example = f"P(D | {name_of(setting.hypotheses[0])})"
        raise UnclearError("the facts name no data.", f"Give each hypothesis a likelihood, as in {example} = 0.3.")
    return setting.data


def hypotheses(setting: Setting) -> Candidates:
    return Candidates(H, setting.set_name, setting.hypotheses)


def _product(data: Event) -> Term:
    return Mul((Prob(data, H), Prob(H)))


def by_posterior(target: Target, setting: Setting) -> Criterion:
    return Criterion(target, Best("argmax", hypotheses(setting), Prob(H, data_of(setting)))).defined("map-definition")


def by_product(target: Target, setting: Setting) -> Criterion:
    data = data_of(setting)
    bayes = by_posterior(target, setting).scored_by("argmax-bayes", Div(_product(data), Prob(data)))
    return bayes.scored_by("drop-evidence", _product(data))


def by_likelihood(target: Target, setting: Setting) -> Criterion:
    data, over = data_of(setting), hypotheses(setting)
    defined = Criterion(target, Best("argmax", over, Prob(data, H))).defined("ml-definition")
    return defined.akin("ml-from-map", Best("argmax", over, _product(data)))


def by_length(target: Target, setting: Setting) -> Criterion:
    data, over = data_of(setting), hypotheses(setting)
    logs = (Call("log2", (Prob(H),)), Call("log2", (Prob(data, H),)))
    defined = Criterion(target, Best("argmin", over, Add((Length(H), Length(data, H))))).defined("mdl-definition")
    forms = Best("argmax", over, Add(logs)), Best("argmin", over, Add(tuple(map(Neg, logs))))
    return defined.akin("mdl-from-map", Best("argmax", over, _product(data)), *forms)


def by_label(target: Target, setting: Setting) -> Criterion:
    score = Prob(Next(V) if setting.labels_next else V, setting.data)
    return Criterion(target, Best("argmax", Candidates(V, "V", setting.labels), score)).defined("label-definition")


def vote(setting: Setting) -> Term:
    return SumOver(hypotheses(setting), Mul((Prob(V, H), Prob(H, setting.data))))
