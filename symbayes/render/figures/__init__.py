"""Lays figures out as drawings. The printers turn a drawing into TikZ, SVG or Typst, so all three agree."""

from symbayes.model.charts import BeliefUpdate, Chart, NetworkGraph, ProbabilityTree, TwoWayTable
from symbayes.model.node import Style
from symbayes.render.document import Figure
from symbayes.render.figures.bars import prior_against_posterior
from symbayes.render.figures.labels import Lettering
from symbayes.render.figures.network import network
from symbayes.render.figures.trees import decision_tree, probability_tree
from symbayes.render.figures.two_way import two_way_table
from symbayes.render.options import Options
from symbayes.render.styling import chosen_style


def figure_of(chart: Chart, style: Style, options: Options) -> Figure:
    lettering = Lettering(chosen_style(style, options), options)
    match chart:
        case ProbabilityTree():
            return probability_tree(chart, lettering)
        case TwoWayTable():
            return two_way_table(chart, lettering)
        case BeliefUpdate():
            return prior_against_posterior(chart, lettering)
        case NetworkGraph():
            return network(chart)
        case _:
            return decision_tree(chart)
