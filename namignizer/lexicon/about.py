"""All that a lexicon knows of one name, as plain data. The guide explains each field."""

import re
from itertools import compress, islice
from typing import Any

import numpy as np

from namignizer.alphabet import MAX_NAME_LENGTH, capitalise, is_in_latin, normalise, plain
from namignizer.cultures import count_syllables, in_latin_letters
from namignizer.errors import OptionError, quote
from namignizer.lexicon.entries import Entries, as_count
from namignizer.lexicon.lexicon import Lexicon
from namignizer.lexicon.ranks import ranks_by
from namignizer.model.labels import GIVEN, PLACE, Values

# An estimated decade has only its commonest fifty of each gender, who are about half its births.
BIRTHS_IN_AN_ESTIMATE = 0.5
_MOST_LISTED = 8
_FEWEST_BEARERS = 500  # of a related name; with fewer, it may be a slip or a curiosity
_DEEPEST_ESTIMATED_RANK = 50  # below this, a compiled list is hardly in order
_A_CHANGE = 1.1  # times its share of births, from one decade to the next
_FARTHEST = 2  # edits, from an unknown name to its nearest known ones
# Ways to write one sound. Any of them may be doubled too.
_SAME_SOUNDS = ("ph|f", "ck|c(?![eihy])|k|q", "eigh|ee|ie\\b|ey\\b|i|y", "ah\\b|a")
_SOUND = re.compile("|".join([*(f"((?:{ways})+)" for ways in _SAME_SOUNDS), r"(.)\5*"]))


def about(lexicon: Lexicon, typed: str, usual_origin: str | None, only: Values) -> dict[str, Any]:
    """`only` narrows its uses. `usual_origin` says how to count syllables where it has none."""
    name = normalise(typed[: 2 * MAX_NAME_LENGTH])
    if not any(map(str.isalpha, name)) or len(name) > MAX_NAME_LENGTH:
        raise OptionError(f"a name has from 1 to {MAX_NAME_LENGTH} letters, unlike {quote(typed)}")
    uses = _uses_in_own_script(lexicon, name)
    if uses:
        name = normalise(uses[0]["spelling"])
    elif not lexicon.spellings_of(name):
        name = in_latin_letters(name)
    spellings = lexicon.spellings_of(name)
    entries = lexicon.look_up([name], in_any_spelling=True)
    styles = entries.styles() or [{}] * bool(spellings)
    styles.sort(key=lambda style: -entries.where(**style).total_weight())
    uses = uses or [_use(lexicon, spellings, style) for style in styles]
    if "origin" in only:
        wanted = lexicon.labels["origin"].covers(only["origin"])
        uses = [use for use in uses if use["labels"].get("origin") in wanted]
    origin = uses[0]["labels"].get("origin", usual_origin) if uses else usual_origin
    said = normalise(uses[0]["spelling"]) if uses else name
    is_given = lexicon.is_given_name(name) or entries.has(kind=GIVEN)
    nicknames = [line.split() for line in lexicon.nicknames.splitlines()] if is_given else []
    return {
        "name": typed,
        "known": bool(spellings),
        "syllables": count_syllables(said, origin),
        "uses": uses,
        "other_spellings": _other_spellings(lexicon, name, entries) if spellings else [],
        "nicknames": [
            capitalise(n) for full, *short in nicknames if full == plain(name) for n in short
        ],
        "short_for": _related(
            lexicon, entries, [x for x, *short in nicknames if plain(name) in short]
        ),
        "nearest": [] if spellings else _nearest(lexicon, name),
    }


def _uses_in_own_script(lexicon: Lexicon, form: str) -> list[dict[str, Any]]:
    """The uses of a name that was typed as its bearers write it, the commonest first."""
    # One form may be read in many ways, and each style gets the reading with the most bearers.
    names: dict[tuple[str, str], str] = {}
    for each in [] if is_in_latin(form) else lexicon.readings_of(form):
        names.setdefault((each.kind, each.origin), each.name)
    return [
        _use(lexicon, [name], {"kind": kind, "origin": origin})
        for (kind, origin), name in names.items()
    ]


def _use(lexicon: Lexicon, spellings: list[str], style: Values) -> dict[str, Any]:
    """The name as one kind of name of one origin, in its commonest spelling there."""
    spelling = spellings[lexicon.look_up(spellings).where(**style).weights().argmax()]
    own, group = lexicon.look_up([spelling]).where(**style), lexicon.entries.where(**style)
    decades, estimated_decades = _shares_of_births(own, group, bool(lexicon.sources))
    genders = own.totals_by("gender")
    if style.get("kind", GIVEN) != GIVEN and len(genders) > 1:  # a surname that all can bear
        genders = {}
    peers = {"gender": max(genders, key=genders.__getitem__)} if genders else {}
    latest = _latest_standing(lexicon, spelling, group.where(**peers), decades)
    forms = lexicon.own_scripts.forms_of(spelling, style | peers)
    if estimated_decades and own.without_estimated_decades().total_weight():
        own, group = own.without_estimated_decades(), group.without_estimated_decades()
    weights, weight = group.where(**peers).weights(), own.where(**peers).total_weight()
    # Where many names weigh the same, nobody has told them apart.
    is_tied = int(np.count_nonzero(weights == weight)) > _MOST_LISTED
    rank = 1 + int(np.count_nonzero(weights > weight))
    is_estimated = bool(own.counts()[0] != own.total_weight())
    is_vague = is_tied or (is_estimated and rank > _DEEPEST_ESTIMATED_RANK)
    return {
        "labels": style,
        "spelling": lexicon.write(spelling, style.get("origin")),
        "genders": {gender: genders[gender] / sum(genders.values()) for gender in genders},
        "rank": None if is_vague or style.get("kind") == PLACE else rank,
        "rank_is_estimated": is_estimated,
        "count": as_count(own.counts()[0]),
        "decades": decades,
        "source": lexicon.sources.get(style.get("origin", ""), {}).get(style.get("kind", "")),
        "estimated_decades": estimated_decades,
        "written": dict(islice(forms.items(), _MOST_LISTED)),
        **latest,
    }


def _latest_standing(
    lexicon: Lexicon, spelling: str, peers: Entries, shares: dict[str, float]
) -> dict[str, Any]:
    """Its rank in the latest decade, and how its share of births has moved since the one before."""
    if not shares:
        return dict.fromkeys(["latest_decade", "latest_rank", "trend"])
    *earlier, latest = shares
    rank = ranks_by(peers.where(decade=latest).weights())[lexicon.names.indexes([spelling])[0]]
    trend = None
    if earlier and (shares[latest] or shares[earlier[-1]]):
        now, before = shares[latest], shares[earlier[-1]]
        if now > _A_CHANGE * before:
            trend = "rising"
        elif before > _A_CHANGE * now:
            trend = "falling"
        else:
            trend = "steady"
    return {
        "latest_decade": latest,
        "latest_rank": int(rank) if rank < np.inf else None,
        "trend": trend,
    }


def _shares_of_births(
    own: Entries, group: Entries, is_bundled: bool
) -> tuple[dict[str, float], list[str]]:
    """A name's share of each decade's births, and the decades for which that is an estimate."""
    if not (bearers := own.totals_by("decade")):
        return {}, []
    births = group.totals_by("decade")
    counted = group.without_estimated_decades().values("decade")
    # A user's list may have decades and no counts, and those are no estimates.
    estimated = [each for each in births if each not in counted and is_bundled]
    births |= {each: births[each] / BIRTHS_IN_AN_ESTIMATE for each in estimated}
    return {each: bearers.get(each, 0) / births[each] for each in births}, estimated


def _other_spellings(lexicon: Lexicon, name: str, entries: Entries) -> list[str]:
    """Those that differ by accents, and those of its kind and gender that are said alike.

    A list has the well-known ones, such as Sean and Shawn, and rules of spelling serve other names.
    """
    main = entries.of_main_kind()
    usual = {
        label: max(totals, key=totals.__getitem__)
        for label in ("kind", "gender")
        if lexicon.labels.has(label) and (totals := main.totals_by(label))
    }
    is_given = usual.get("kind", GIVEN) == GIVEN
    if not is_given:
        usual.pop("gender", None)
    lines = [line.split() for line in lexicon.said_alike.splitlines() if is_given]
    listed = sorted({each for line in lines if plain(name) in line for each in line})
    alike = [spelling for each in listed for spelling in lexicon.spellings_of(each)]
    alike = alike or _spelled_alike(lexicon, name)
    theirs = lexicon.look_up(alike)
    if listed:  # Allen is a spelling of Alan, although it is more often a surname.
        theirs = theirs.where(kind=GIVEN)
    fits = theirs.where(**usual).weights() > theirs.weights() / 2
    others = {
        *lexicon.spellings_of(name),
        *(each for each, fit in zip(alike, fits, strict=True) if fit),
    }
    return _related(lexicon, entries, sorted(others - {name}))


def _spelled_alike(lexicon: Lexicon, name: str) -> list[str]:
    """The known names that differ only in their ways to write the same sounds."""
    if not plain(name).isascii():
        return []
    sounds = [
        f"(?:{_SAME_SOUNDS[found.lastindex - 1]})+" if found.lastindex < 5 else f"{found[5]}+"
        for found in _SOUND.finditer(plain(name))
        if found.lastindex
    ]
    pattern = f"\n({''.join(sounds)})(?=\n)".encode()
    return [found.decode() for found in re.findall(pattern, b"\n%b\n" % lexicon.names.lines)]


def _related(lexicon: Lexicon, own: Entries, names: list[str]) -> list[str]:
    """Those that real numbers of people bear, the commonest first. A rare name has rare kin."""
    fewest = min(_FEWEST_BEARERS, own.total_weight() / 10)
    return _commonest(lexicon, list(compress(names, lexicon.look_up(names).weights() >= fewest)))


def _nearest(lexicon: Lexicon, name: str) -> list[str]:
    from rapidfuzz import distance, process  # slow to import, and rarely needed

    if not lexicon.alphabet.can_spell(name[0]):  # Any two letters are two edits from 测试.
        return []
    found = process.extract(
        plain(name),
        list(lexicon.names),
        scorer=distance.OSA.distance,
        score_cutoff=_FARTHEST,
        limit=None,
    )
    fewest = min((edits for _, edits, _ in found), default=0)
    return _commonest(lexicon, [known for known, edits, _ in found if edits == fewest])


def _commonest(lexicon: Lexicon, names: list[str]) -> list[str]:
    """Each as it is written where it is commonest."""
    written = []
    for place in np.argsort(-lexicon.look_up(names).weights(), kind="stable")[:_MOST_LISTED]:
        own = lexicon.look_up([names[place]])
        origins = own.totals_by("origin") if lexicon.labels.has("origin") else {}
        written.append(
            lexicon.write(names[place], max(origins, key=origins.__getitem__, default=None))
        )
    return written
