from chronoseek.language.en.grading import grade
from chronoseek.language.en.word_pieces import UNKNOWN, WordPieces

FORECAST = "Herring catches will halve by 2030, the marine institute predicts."


def test_a_word_is_cut_into_its_longest_pieces():
    pieces = WordPieces(["cafe", "ferry", "ferr", "##boat", "##b", "'", "s"])
    assert pieces.encode("CAFÉ’s ferryboat ☃") == [0, 5, 6, 1, 3, UNKNOWN]


def test_only_a_forecast_about_the_topic_is_graded_high():
    notice = "The herring committee will meet on Thursday."
    forecast, *others = grade([("herring", FORECAST), ("football", FORECAST), ("herring", notice)])
    assert forecast > 0 > max(others)


def test_a_pair_is_graded_the_same_in_any_company():
    odd = [("", ""), ("x " * 500, "☃" * 100_000)]
    assert grade([*odd, ("herring", FORECAST)])[-1:] == grade([("herring", FORECAST)])
