"""A person's name without what stands around it: "Brandner, Dr. med. Ilse" is Ilse Brandner."""

import re

from namignizer.scoring.phrases import lists_in, words_in

# After a name: an ordinal, or a degree, which shows by a dot and no vowel, or a second capital.
_SUFFIX = re.compile(r"\d(?i:st|nd|rd|th)\.?|[A-Z][^\WaeiouyAEIOUY\d]{1,4}\.|[A-Z]{2}[a-z]{1,4}\.?")


def bare_name(text: str) -> str:
    """Titles alone are left as they are."""
    if text.isalpha():
        return text
    pieces = [" ".join(_without_titles(piece.split(), text)) for piece in text.split(",")]
    pieces = [piece for piece in pieces if piece]
    return " ".join(pieces[::-1] if len(pieces) == 2 else pieces) or text


def _without_titles(tokens: list[str], whole: str) -> list[str]:
    sure, also_names = (lists_in("titles")[key].single_words for key in ("sure", "also_names"))
    is_long = len(whole.split()) > 2
    kept: list[str] = []
    for at, token in enumerate(tokens):
        words = words_in(token.replace(".", "")) or [""]  # Dipl.-Ing. is two
        is_marked = "." in token or (token.isupper() and is_long and not whole.isupper())
        leads = not kept and len(tokens) - at > 2 and len(token) > 2  # Do Van Minh has no title
        is_title = all(w in sure or (w in also_names and (is_marked or leads)) for w in words)
        is_suffix = is_long and token == whole.split()[-1] and _SUFFIX.fullmatch(token)
        if not is_title and not is_suffix:
            kept.append(token)
    return kept
