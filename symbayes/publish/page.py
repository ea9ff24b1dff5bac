"""How wide a line of a LaTeX document is, as far as its preamble says."""

import re

_CLASS = re.compile(r"\\documentclass\s*(?:\[(?P<options>[^\]]*)\])?\s*\{(?P<name>[^}]*)\}")
_GEOMETRY = re.compile(r"\\usepackage\s*\[([^\]]*)\]\s*\{geometry\}|\\geometry\s*\{([^{}]*)\}")
_NARROWING = re.compile(r"\\begin\s*\{(?:multicols|minipage|columns)|\\(?:newgeometry|twocolumn)\b|\\textwidth\}")
_LENGTH = re.compile(r"([0-9]*\.?[0-9]+)\s*(pt|mm|cm|in)")
_POINTS = {"pt": 1, "mm": 2.845, "cm": 28.45, "in": 72.27}
_PAPER_POINTS = {"a4paper": 597.5, "a5paper": 421.1, "b5paper": 500.8, "letterpaper": 614.3}
_SIDES = {"margin": (0, 1), "hmargin": (0, 1), "left": (0,), "inner": (0,), "right": (1,), "outer": (1,)}
_VERTICAL = ("top", "bottom", "vmargin", "textheight", "headheight", "headsep", "footskip")
_TWO_COLUMN_EMS, _IN_FRAME_EMS, _WIDE_SLIDE_EMS = 19, 26, 37
_NARROWEST_EMS, _WIDEST_EMS = 15, 44
_SHARE_USED = 0.92  # the rest is for the indent of a list, or a font that is a little wider


def preamble_of(text: str) -> str:
    return re.sub(r"(?<!\\)%[^\r\n]*", "", text.partition(r"\begin{document}")[0])


class Page:
    def __init__(self, text: str) -> None:
        self._text, self._preamble = text, preamble_of(text)
        found = _CLASS.search(self._preamble)
        self.document_class = found["name"] if found else ""
        self._options = [option.strip() for option in (found["options"] or "").split(",")] if found else []

    def format(self, in_frame: bool) -> str:
        return "beamer" if self.document_class == "beamer" and not in_frame else "latex"

    def width(self, in_frame: bool) -> float | None:
        """In ems. None stands for the printer's own, which fits the standard classes."""
        if self.document_class == "beamer":
            is_wide = any(option.startswith("aspectratio=16") for option in self._options)
            return _IN_FRAME_EMS if in_frame else _WIDE_SLIDE_EMS if is_wide else None
        if "twocolumn" in self._options:
            return _TWO_COLUMN_EMS
        if _NARROWING.search(self._text) or (points := self._text_points()) is None:
            return None
        size = next((int(option[:-2]) for option in self._options if re.fullmatch(r"[1-9][0-9]?pt", option)), None)
        if size is None and self.document_class not in ("article", "report", "book", "amsart", "exam"):
            return None
        return max(_NARROWEST_EMS, min(_SHARE_USED * points / (size or 10), _WIDEST_EMS))

    def _text_points(self) -> float | None:
        """What `geometry` leaves between the margins. None unless every one of its settings is understood."""
        settings = [one for found in _GEOMETRY.findall(self._preamble) for one in "".join(found).split(",")]
        paper = next((_PAPER_POINTS[one] for one in self._options if one in _PAPER_POINTS), _PAPER_POINTS["a4paper"])
        margins: dict[int, float] = {}
        for setting in filter(str.strip, settings):
            name, _, value = (part.strip() for part in setting.partition("="))
            if name in _PAPER_POINTS:
                paper = _PAPER_POINTS[name]
            elif name in _SIDES and (length := _LENGTH.fullmatch(value)):
                margins |= dict.fromkeys(_SIDES[name], float(length[1]) * _POINTS[length[2]])
            elif name not in _VERTICAL:
                return None
        return paper - sum(margins.values()) if len(margins) == 2 else None
