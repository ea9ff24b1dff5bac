"""The notation of grammar/networks.lark. The model of networks is imported only by a problem that uses it."""

from symbayes.model.events import Event
from symbayes.model.facts import Statement
from symbayes.read.notation import Events, NotationBuilder
from symbayes.read.parsing import Dialect


class NetworkBuilder(NotationBuilder):
    def is_network(self) -> list[Statement]:
        from symbayes.model.networks import IsNetwork

        return [IsNetwork()]

    def explanation(self, given: Event | None = None) -> list[Statement]:
        return self.likeliest_values((), given)

    def likeliest_values(self, variables: Events, given: Event | None = None) -> list[Statement]:
        from symbayes.model.networks import Explain

        return [Explain(tuple(dict.fromkeys(map(self._node, variables))), given)]


DIALECT = Dialect(
    ("terms", "notation", "networks"),
    ("network",),
    NetworkBuilder,
)
