import csv

import pytest


@pytest.fixture
def sheet(tmp_path):
    def write(header, *rows):
        with (tmp_path / "labels.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return tmp_path / "labels.csv"

    return write
