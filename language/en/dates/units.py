"""The words for calendar units."""

UNIT_WORDS = {
    word + ending: unit
    for unit, words in {
        "second": "second",
        "minute": "minute",
        "hour": "hour",
        "day": "day night",
        "week": "week wk",
        "fortnight": "fortnight",
        "month": "month mth",
        "quarter": "quarter qtr",
        "year": "year yr",
        "decade": "decade",
    }.items()
    for word in words.split()
    for ending in ("", "s")
} | {"century": "century", "centuries": "century"}

STEPS = {"last": -1, "this": 0, "current": 0, "present": 0, "next": 1, "coming": 1, "upcoming": 1}
"""How many units from the writer's own each word points."""
