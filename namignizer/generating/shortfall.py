"""Why a request got too few names, and which options would give more."""

from collections import Counter

from namignizer.errors import detail, joined, keyword, phrase
from namignizer.generating.slots import Slot
from namignizer.options import NATIVE


def why_a_slot_ran_out(slot: Slot, saw_every_name: bool, dropped: Counter[str]) -> str:
    """`dropped` counts the candidates that the filter dropped, by the reason."""
    options, remedies = slot.options, []
    if options.limits:
        remedies.append(phrase("relax {}", joined(", ", map(keyword, options.limits))))
    if slot.is_real and "decade" in slot.required_labels:
        remedies.append(phrase("widen `year`"))
    if slot.is_real:
        why = "no other known names fit"
        is_closed_stock = not options.known_only
        if is_closed_stock:
            remedies.append(phrase("change `origin`"))
        elif not (options.rank or options.also_in or options.script == NATIVE):
            remedies.append(phrase("leave out `known_only`"))
    else:
        why = "no others fit" if saw_every_name else "others are too unlikely to find"
        if options.top_p < 1:
            remedies.append(phrase("raise `top_p`"))
        if not saw_every_name:
            remedies.append(phrase("raise `temperature`"))
    if options.distinct:
        remedies.append(phrase("leave out `distinct`"))
    advice = phrase(". To get more, {}", joined(" or ", remedies)) if remedies else ""
    return phrase("{}{}{}", detail(why), detail(explained(dropped)), advice)


def explained(dropped: Counter[str]) -> str:
    """To follow a sentence: the commonest reasons, and any that come from the user's own lists."""
    ways_out = {
        "known": phrase(" (try `allow_known`)"),
        "well-known names or words": phrase(" (try `allow_known`)"),
        "too near a known name": phrase(" (lower `min_distance`)"),
        "excluded": phrase(" (shorten `exclude`)"),
        "blocked": phrase(" (shorten `block`)"),
        "rude": phrase(" (try `rude`)"),
    }
    parts = [
        phrase("{:,} {}{}", number, reason, ways_out.get(reason, ""))
        for place, (reason, number) in enumerate(dropped.most_common())
        if place < 3 or reason in ("excluded", "blocked", "rude")
    ]
    return phrase(". Dropped: {}", joined(", ", parts)) if parts else ""
