"""A picture, apart from any output format. Lengths are in ems, and y runs down the page."""

from dataclasses import dataclass
from typing import Literal

from symbayes.model.layout import Box

Tone = Literal["ink", "faint", "accent", "second", "accent-wash", "second-wash", "wash", "paper"]
COLOURS: dict[Tone, str] = {
    "ink": "1B1F24",
    "faint": "8A929C",
    "accent": "0B5CAD",
    "second": "B85C00",
    "accent-wash": "DCEAF8",
    "second-wash": "FBEBD9",
    "wash": "F1F3F5",
    "paper": "FFFFFF",
}
"""Blue and orange, which stay apart for colour-blind readers."""

Anchor = Literal["start", "middle", "end"]
Point = tuple[float, float]


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    tone: Tone = "faint"
    thickness: float = 0.06


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    fill: Tone


@dataclass(frozen=True)
class Plate:
    """A rectangle, by its top left corner."""

    at: Point
    width: float
    height: float
    fill: Tone = "wash"
    border: Tone | None = None
    radius: float = 0


@dataclass(frozen=True)
class Caption:
    """One line of text, centred on the height of its point."""

    at: Point
    box: Box
    anchor: Anchor = "middle"
    tone: Tone = "ink"


Shape = Stroke | Polygon | Plate | Caption


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    shapes: tuple[Shape, ...]
    """From back to front."""

    def scale_to_fit(self, width: float, height: float) -> float:
        """Labels look best a little smaller than the running text."""
        return min(0.95, width / self.width, height / self.height)
