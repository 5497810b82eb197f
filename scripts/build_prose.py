"""Build the table of how often ordinary text has each word. It downloads two vocabularies.

XLM-R's has the chances of words and pieces of words in a hundred languages. GPT-2's has more
English words, in the order of how common they are.
"""

import gzip
import hashlib
import json
import math
from collections import Counter, defaultdict
from urllib.request import urlopen

from namignizer.alphabet import LATIN, is_spelled_as_name, loose, plain, script_of
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.scoring.prose import FILE, LONGEST_SHORT_WORD, WORD_START

XLM_R = (
    "FacebookAI/xlm-roberta-base/resolve/main/tokenizer.json",
    "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
)
GPT_2 = (
    "openai-community/gpt2/resolve/main/vocab.json",
    "196139668be63f3b5d6574427317ae82f612a97c5d1cdaf36ed2256dbf636783",
)
GPT_2_WORD_START = "Ġ"
SHARE_OF_THE_COMMONEST_WORD = 0.1  # Zipf's law gives the others
LANGUAGES_IN_LATIN = 20  # A word is about this much commoner in its own language than in them all.
SHARE_WITHOUT_ACCENTS = 0.2


def download(path: str, sha256: str) -> dict:
    with urlopen(f"https://huggingface.co/{path}") as reply:
        content = reply.read()
    if hashlib.sha256(content).hexdigest() != sha256:
        raise SystemExit(f"{path} has changed")
    return json.loads(content)


def chances_by_script() -> dict[str, Counter[str]]:
    """Pieces with a capital are left out, since most of them are of names."""
    scripts = set(map(script_of, bundled_lexicon().own_scripts.readings))
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for piece, log_prob in download(*XLM_R)["model"]["vocab"]:
        letters = piece.removeprefix(WORD_START)
        if letters != letters.lower() or not is_spelled_as_name("a" + letters):
            continue
        script = script_of(loose(letters))
        if script == LATIN and piece != letters and letters.isalpha():
            chance = math.exp(log_prob) * LANGUAGES_IN_LATIN
            found[LATIN][letters] += chance
            if len(letters) > LONGEST_SHORT_WORD and plain(letters) != letters:
                found[LATIN][plain(letters)] += chance * SHARE_WITHOUT_ACCENTS
        elif script in scripts:
            found[script][loose(piece)] += math.exp(log_prob)
    for script in scripts:
        total = found[script].total()
        found[script] = Counter({piece: own / total for piece, own in found[script].items()})

    english = [piece[1:] for piece in download(*GPT_2) if piece[0] == GPT_2_WORD_START]
    words = [word for word in english if word.isascii() and word.isalpha() and word.islower()]
    for rank, word in enumerate(words, 1):
        if len(word) > LONGEST_SHORT_WORD:
            found[LATIN][word] = max(found[LATIN][word], SHARE_OF_THE_COMMONEST_WORD / rank)
    return found


if __name__ == "__main__":
    lines: dict[tuple[str, int], list[str]] = defaultdict(list)
    for script, chances in chances_by_script().items():
        for piece, chance in sorted(chances.items()):
            lines[script, round(math.log(chance))].append(piece)
    text = "".join(f"{key[0]} {key[1]} {' '.join(lines[key])}\n" for key in sorted(lines))
    FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
