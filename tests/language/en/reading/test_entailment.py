from chronoseek.language.en.reading.entailment import shipped_model

FACT = "The Wexley library opened."
REPORTS = [
    "The Wexley library opened its doors on Monday.",
    "Councillors scrapped the Wexley library yesterday.",
    "The opening of the Wexley library has been postponed.",
    "It rained. " * 500,
    "",
]


def test_it_tells_success_failure_and_delay_apart():
    readings = shipped_model().read([(FACT, report) for report in REPORTS])
    assert [reading.index(max(reading)) for reading in readings[:3]] == [0, 1, 2]
    assert all(sum(reading) < 0.5 for reading in readings[3:])


def test_a_pair_reads_the_same_alone_and_in_company():
    pairs = [(FACT, report) for report in REPORTS]
    assert shipped_model().read(pairs) == [shipped_model().read([pair])[0] for pair in pairs]
