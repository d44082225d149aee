"""`as_of` gives what an archive cut at that day gives, and the cache changes no answer."""

import json
import shutil
import subprocess
import sys
from datetime import date
from tempfile import mkdtemp

from hypothesis import given, settings
from hypothesis import strategies as st

from chronoseek import Archive, Scope


def sample_rows(root):
    files = sorted((root / "sample_corpus").glob("k*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    # An article that is dated to its year has not appeared until that year ends.
    return [row | {"published": row["published"][:4]} if at % 9 == 0 else row for at, row in enumerate(rows)]


def archive_in(parent, rows):
    archive = Archive(mkdtemp(dir=parent))
    source = archive.folder.with_suffix(".jsonl")
    source.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    archive.ingest(source, workers=1)
    return archive


def test_as_of_is_an_archive_cut_at_that_day(root, tmp_path):
    rows = sample_rows(root)
    whole = archive_in(tmp_path, rows)

    @settings(max_examples=8)
    @given(
        st.dates(date(1989, 1, 1), date(2005, 1, 1)),
        st.sampled_from(["bridge", "barrage OR reservoir", "shipyard"]),
        st.sampled_from(["evidence", "evidence", "similar"]),
    )
    def check(day, topic, method):
        cut = archive_in(tmp_path, [row for row in reversed(rows) if f"{row['published']}-12-31"[:10] <= str(day)])
        ours, theirs = (one.outcomes(topic, Scope.of(as_of=day), method=method, limit=8) for one in (whole, cut))
        assert ours.rows
        assert ours.rows == theirs.rows

    check()


def test_a_cold_cache_a_warm_one_and_any_limit_agree(root, tmp_path):
    archive = archive_in(tmp_path, sample_rows(root))
    few, cold, warm = (archive.outcomes("bridge", limit=limit).rows for limit in (3, 12, 12))
    shutil.rmtree(archive.folder / "cache")
    assert any(row.evidence for row in cold)
    assert few == cold[:3]
    assert cold == warm == archive.outcomes("bridge", limit=12).rows


def test_after_analyze_no_model_is_loaded(root, tmp_path, run):
    archive = archive_in(tmp_path, sample_rows(root)[:25])
    assert run("analyze", "--archive", archive.folder).returncode == 0
    code = f"""import sys, chronoseek
print(any(row.checked_as for row in chronoseek.Archive({str(archive.folder)!r}).outcomes("bridge")))
print("spacy" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]
