"""Turkish has two letters i. The capital of i is İ, and I is the capital of ı."""

from collections.abc import Sequence

from namignizer.model.alphabet import normalise


def as_turkish(name: str) -> str:
    """As `normalise`, with I as ı."""
    return normalise(name.replace("I", "ı"))


def with_dotless_i(forms: Sequence[str]) -> list[str]:
    """Each normalised. I is ı where its own name, or the others, show that it is Turkish."""
    text = "".join(forms)
    if "ı" not in text and "İ" not in text:
        return list(map(normalise, forms))
    surely = {as_turkish(form) for form in forms if "ı" in form or "İ" in form}
    capitals = [form for form in forms if form.isupper() and ("I" in form or "İ" in form)]
    dots_its_capitals = sum("İ" in form for form in capitals) > len(capitals) / 5
    return [
        as_turkish(form)
        if as_turkish(form) in surely or (dots_its_capitals and form.isupper())
        else normalise(form)
        for form in forms
    ]
