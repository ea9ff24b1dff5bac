"""Ctrl-C, a closed pipe, a full disk and a console that is not UTF-8, each met by the real program."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests import running

pty = pytest.importorskip("pty", reason="needs a POSIX system")
resource = pytest.importorskip("resource")

PROGRAM = [sys.executable, "-m", "symbayes"]
SHORT = ["solve", "--text", "P(Größe) = 1/3; Find P(¬Größe)."]
LONG = ["solve", "--format", "json", "--text", "P(A) = 1/3;" + " Find P(not A)." * 30]


def run(arguments, **options):
    return subprocess.run([*PROGRAM, *arguments], stderr=subprocess.PIPE, text=True, timeout=300, **options)


def test_ctrl_c_while_reading_leaves_the_old_output(tmp_path):
    problem, output = tmp_path / "problem", tmp_path / "solution.txt"
    os.mkfifo(problem)
    output.write_text("old")
    with subprocess.Popen(
        [*PROGRAM, "solve", problem, "-o", output],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as program:
        with problem.open("w"):  # this returns once the program is reading
            program.send_signal(signal.SIGINT)
            assert program.stderr.read().strip() == b""
        assert program.wait() == 130
    assert output.read_text() == "old"


def test_ctrl_c_while_writing_leaves_the_old_output(tmp_path, monkeypatch):
    def half_written(path, data):
        with path.open("wb") as file:
            file.write(data[:10])
        raise KeyboardInterrupt

    output = tmp_path / "solution.txt"
    output.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", half_written)
    assert running.run(*SHORT, "-o", output).status == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("arguments", [SHORT, LONG])
def test_a_closed_pipe_is_no_error_to_report(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(arguments, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize(("stream", "arguments"), [(0, ["solve", "-"]), (1, SHORT)])
def test_a_stream_that_was_never_opened_is_like_an_empty_one(stream, arguments):
    result = run(arguments, preexec_fn=lambda: os.close(stream))
    assert ("the problem is empty" in result.stderr) if stream == 0 else (result.returncode, result.stderr) == (0, "")


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))


def test_a_full_disk_leaves_the_old_output(tmp_path):
    output = tmp_path / "solution.txt"
    output.write_text("old")
    result = run([*SHORT, "-o", output], preexec_fn=small_disk, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
    assert result.returncode == 2
    assert result.stderr == f"symbayes: Cannot write {output}: File too large. Nothing was changed.\n"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_standard_output():
    with Path("/dev/full").open("w") as full:
        result = run(SHORT, stdout=full)
    assert (result.returncode, result.stderr) == (2, "symbayes: cannot go on: No space left on device.\n")


@pytest.mark.parametrize(
    ("encoding", "line"), [("cp437", "P(¬Größe) = 2/3 ≈ 0.6667"), ("ascii", r"P(~Gr\xf6\xdfe) = 2/3 ~= 0.6667")]
)
def test_a_console_that_is_not_utf_8_gets_what_it_can_show(encoding, line):
    screen, console = pty.openpty()
    result = run(SHORT, stdout=console, env={**os.environ, "PYTHONIOENCODING": encoding})
    shown = os.read(screen, 4096).decode(encoding)
    os.close(screen)
    os.close(console)
    assert (result.returncode, result.stderr) == (0, "")
    assert line in shown
