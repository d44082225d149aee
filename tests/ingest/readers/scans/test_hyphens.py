import pytest

from chronoseek.ingest.readers.scans.hyphens import join_hyphenated


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("a con-\nference was", "a conference was"),
        ("a con- \r\n fer¬\nence", "a conference"),
        ("ARBI-\nTRATION", "ARBITRATION"),
        ("New-\nYork", "New-York"),
        ("twenty-\nfive well-\nknown men, un-\nknown", "twenty-five well-known men, unknown"),
        ("his son-in-\nlaw", "his son-in-law"),
        ("the toll-\nhouse, a toll-house", "the toll-house, a toll-house"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("1914-\n1918, a dash -\nthen TIEUP-\n\nNext", "1914-\n1918, a dash -\nthen TIEUP-\n\nNext"),
    ],
)
def test_broken_words_are_joined_once_and_real_hyphens_stay(printed, read):
    assert join_hyphenated(printed) == read == join_hyphenated(read)
