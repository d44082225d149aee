import pytest

from chronoseek import ChronoseekError


def test_the_predictions_view_agrees_with_info(sample):
    [row] = sample.sql("SELECT count(*) AS n, count(earliest) AS dated FROM predictions").to_pylist()
    assert row == {"n": sample.info().predictions, "dated": sample.info().dated_predictions}
    assert 0 < row["dated"] < row["n"]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM articles",
        "COPY articles TO '{out}'",
        "EXPLAIN ANALYZE COPY articles TO '{out}'",
        "SELECT 1; COPY articles TO '{out}'",
        "ATTACH '{out}'",
        "INSTALL httpfs",
        "SELECT * FROM read_text('{private}')",
        "SELEKT",
        "",
    ],
)
def test_sql_reads_the_archive_and_nothing_else(sample, tmp_path, statement):
    (private := tmp_path / "private.txt").write_text("mine")
    with pytest.raises(ChronoseekError):
        sample.sql(statement.format(out=tmp_path / "out.csv", private=private))
    assert list(tmp_path.iterdir()) == [private]
