"""A person's name without what stands around it: "Brandner, Dr. med. Ilse" is Ilse Brandner."""

import re
from functools import cache

from namignizer.alphabet import is_unspaced, script_of
from namignizer.model.labels import FEMALE, MALE
from namignizer.scoring.phrases import lists_in, words_in

# After a name: an ordinal, or a degree, which shows by a dot and no vowel, or a second capital.
_SUFFIX = re.compile(r"\d(?i:st|nd|rd|th)\.?|[A-Z][^\WaeiouyAEIOUY\d]{1,4}\.|[A-Z]{2}[a-z]{1,4}\.?")
_TWO_WORDS = re.compile("[A-Za-z]+ [A-Za-z]+")


def bare_name(text: str) -> str:
    """Titles alone are left as they are."""
    if _is_plainly_bare(text):
        return text
    text = text if text.isascii() else _joined_title().sub(r" \g<0> ", text)
    pieces = [" ".join(_without_titles(piece.split(), text)) for piece in text.split(",")]
    pieces = [piece for piece in pieces if piece]
    return " ".join(pieces[::-1] if len(pieces) == 2 else pieces) or text


def with_titles_blanked(text: str) -> str:
    """With spaces in place of its listed titles, and of words such as binti, and so as long."""
    if _is_plainly_bare(text):
        return text
    tokens, lists = bare_name(text).split(), lists_in("titles")

    def blanked(token: re.Match[str]) -> str:
        words = words_in(token[0])
        is_title = token[0] not in tokens and _titles("").issuperset(
            words_in(token[0].replace(".", ""))
        )
        is_link = words == ["and"] or lists["son_of"].has(words) or lists["daughter_of"].has(words)
        is_inside = token.start() > 0 and len(tokens) > 2 and not token[0].istitle()
        return " " * len(token[0]) if is_title or (is_link and is_inside) else token[0]

    text = text if text.isascii() else _joined_title().sub(lambda found: " " * len(found[0]), text)
    return re.sub(r"[^\s,]+", blanked, text)


def gender_of_titles(text: str, bare: str) -> str | None:
    """By the titles that its bare name lacks, or by a word for son or daughter."""
    if text == bare and text.count(" ") < 2:
        return None
    words, lists = words_in(text), lists_in("titles")
    titles = [] if text == bare else words_in(_joined_title().sub(r" \g<0> ", text))
    of_the_name = words_in(bare)
    titles = [word for word in titles if word not in of_the_name]
    shown = [
        gender
        for gender, link in ((FEMALE, "daughter_of"), (MALE, "son_of"))
        if (len(words) > 2 and lists[link].found_in(words[1:]))
        or any(lists[f"{key}_{gender}"].found_in(titles) for key in ("sure", "also_names"))
    ]
    return shown[0] if len(shown) == 1 else None


def _is_plainly_bare(text: str) -> bool:
    """A quick look, which is enough for most names."""
    is_one_word = text.isascii() and text.isalpha()
    return is_one_word or (
        bool(_TWO_WORDS.fullmatch(text)) and _titles("").isdisjoint(text.lower().split())
    )


@cache
def _titles(key: str) -> set[str]:
    lists = lists_in("titles")
    return {word for each in lists if each.startswith(key) for word in lists[each].single_words}


@cache
def _joined_title() -> re.Pattern[str]:
    """Some scripts join one to a name: Thai before it, and Chinese after it."""
    titles = sorted(_titles("sure"), key=len, reverse=True)
    before = "|".join(each for each in titles if script_of(each) in ("THAI", "MYANMAR"))
    after = "|".join(filter(is_unspaced, titles))
    return re.compile(f"^(?:{before})(?=...)|(?<=.)(?:{after})$")


def _without_titles(tokens: list[str], whole: str) -> list[str]:
    sure, also_names = _titles("sure"), _titles("also_names")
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
