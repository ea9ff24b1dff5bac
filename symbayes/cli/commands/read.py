from symbayes.cli.common import Data, Output, ProblemPath, Strict, Text, emit, open_problem


def read(
    file: ProblemPath = None, text: Text = None, data: Data = None, output: Output = None, strict: Strict = False
) -> None:
    """Print a problem as notation, to confirm or mend a reading of English. Doubts are comments."""
    emit(open_problem(file, text, data).reading(strict=strict), output, file, data)
