"""Common English words, which are seldom meant as names."""

from functools import cache
from pathlib import Path


@cache
def english_words() -> frozenset[str]:
    lines = Path(__file__).with_name("english_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
