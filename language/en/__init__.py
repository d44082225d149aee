"""English."""

TYPICAL_TERMS = r"\b(?:will|future|plan(?:s|ned|ning)?)\b"
FORECAST_VERBS = "will ll won would could may might should going set likely unlikely expect forecast project plan"
"""What the subject of a forecast stands before. "ll" and "won" are what an index keeps of "we'll" and "won't"."""
FUNCTION_WORDS = """a about after all also an and any are as at be because been before being between both but by can
    did do does for from had has have he her his how i if in into is it its just more most much new no not now of on
    one only or other our out over said say she so some such than that the their them then there these they this those
    through to told under up us very was we were what when which while who with year you your according re ve
    million billion percent mln pct dlr dlrs cts 000"""
"""Words that tell nothing of what a sentence claims."""
