"""Somebody's own words inside a move's line."""

import json
import re
from collections.abc import Sequence

from mystery_engine.game import Malformed


def quoted(text: str) -> str:
    # A record's words are split at white space, which keeps only a single plain space.
    spelled = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[^\S ]| (?= )", lambda space: f"\\u{ord(space[0]):04x}", spelled)


def unquoted(words: Sequence[str], form: str) -> tuple[str, list[str]]:
    """Returns the quoted text that the words begin with, and the words after it."""
    line = " ".join(words)
    try:
        text, end = json.JSONDecoder().raw_decode(line if line.startswith('"') else "")
        # An escape can spell half a surrogate pair, which could never be saved or printed.
        text.encode()
    except ValueError:
        raise Malformed(f"the line should be: {form}") from None
    return text, line[end:].split()
