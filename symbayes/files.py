"""Reads files however they were saved, and writes them whole or not at all."""

import codecs
import os
from pathlib import Path

from symbayes import limits
from symbayes.errors import SymbayesError

StrPath = str | os.PathLike[str]

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")


def read_bytes(path: StrPath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SymbayesError("file", f"Cannot read {path}: {cause}. Check the file's name and place.") from error
    if len(content) > limits.FILE_BYTES:
        raise SymbayesError("limit", f"{path} is larger than {limits.FILE_BYTES // 10**6} MB. Split it.")
    return content


def read_text(path: StrPath) -> str:
    return decode(read_bytes(path), str(path))


def encoding_of(content: bytes) -> str:
    """The encoding that a byte order mark or the bytes themselves show."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return encoding
    even, odd = content[:2000:2], content[1:2000:2]
    if max(even.count(0), odd.count(0)) > len(even) // 2:
        return "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(content: bytes, name: str) -> str:
    """The text of a file, with its line ends as they are."""
    try:
        text = None if content.startswith(_NOT_TEXT) else content.decode(encoding_of(content))
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise SymbayesError("file", f"{name} is not a text file. Save it as plain text (UTF-8).")
    return text


def write_whole(path: StrPath, content: str | bytes) -> None:
    """Write beside the target and then rename, so that a failure leaves any old file as it was."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe cannot be replaced
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise SymbayesError("file", f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error


def refuse_to_overwrite(output: StrPath, *inputs: StrPath | None) -> None:
    for source in filter(None, inputs):
        if Path(output).exists() and Path(source).exists() and Path(output).samefile(source):
            raise SymbayesError("file", f"The output would overwrite the input {source}. Give -o another name.")


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
