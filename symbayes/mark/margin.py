"""What is written beside each line of one script."""

from dataclasses import replace

from symbayes.model.report import MarkedLine, Phrase, Status

_GRAVITY: tuple[Status, ...] = ("prose", "true", "follows", "unread", "false")


class Margin:
    """A line gets the gravest status of its parts, and the explanation of the first such part."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines = [MarkedLine(number, text, "prose") for number, text in enumerate(lines, 1)]
        self.has_error = False

    def mark(
        self, number: int, status: Status, feedback: Phrase = (), truth: Phrase = (), mistake: str | None = None
    ) -> None:
        line = self.lines[number - 1]
        self.has_error |= status == "false"
        if _GRAVITY.index(status) > _GRAVITY.index(line.status):
            self.lines[number - 1] = replace(line, status=status, feedback=feedback, truth=truth, mistake=mistake)

    def remark(self, number: int, remark: Phrase) -> None:
        line = self.lines[number - 1]
        self.lines[number - 1] = replace(line, remarks=tuple(dict.fromkeys((*line.remarks, remark))))

    def reconsider(self, number: int, doubt: Phrase) -> None:
        """Leave a false line to the teacher, and if it was the only one, the lines that followed from it too."""
        self.lines[number - 1] = MarkedLine(number, self.lines[number - 1].text, "unread", feedback=doubt)
        self.has_error = any(line.status == "false" for line in self.lines)
        for line in () if self.has_error else self.lines:
            if line.status == "follows":
                self.lines[line.number - 1] = MarkedLine(line.number, line.text, "unread", feedback=doubt)
