import pytest

from chronoseek import ChronoseekError


def truncate(path):
    path.write_bytes(path.read_bytes()[:100])


def flip(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 8] ^= 0xFF
    path.write_bytes(content)


def delete(path):
    path.unlink()


@pytest.fixture
def archive(archive_of, jsonl):
    archive = archive_of("The ferry will sail in 1990.")
    archive.older = set(archive.folder.rglob("*.parquet"))
    archive.ingest(jsonl({"id": "b", "text": "A second ferry will sail in 1991."}, name="more.jsonl"))
    return archive


def predicted(archive):
    return sorted(row.article for row in archive.predictions("ferry"))


@pytest.mark.parametrize("harm", [truncate, flip, delete])
@pytest.mark.parametrize("table", ["sentences", "times"])
def test_damaged_annotations_are_made_again(archive, table, harm):
    harm(path := next(path for path in archive.older if table in path.name))
    assert archive.verify(mend=False).damaged == (path.name,)
    assert archive.verify().is_whole
    assert (predicted(archive), archive.verify().damaged) == (["a0", "b"], ())


@pytest.mark.parametrize("harm", [truncate, flip])
def test_damaged_text_is_set_aside_and_its_file_brings_it_back(archive, tmp_path, run, harm):
    harm(path := next(path for path in archive.older if "articles" in path.name))
    with pytest.raises(ChronoseekError, match=path.name):
        archive.reannotate(everything=True)
    done = run("verify", "--archive", archive.folder)
    assert (done.returncode, "Ingest your files again" in done.stderr) == (1, True)
    assert predicted(archive) == ["b"]
    assert archive.ingest([tmp_path / "news.jsonl", tmp_path / "more.jsonl"]).added == 1
    assert predicted(archive) == ["a0", "b"]
    assert path.with_name(f"{path.name}.damaged").exists()


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"\xff" * path.stat().st_size), delete])
@pytest.mark.parametrize("part", ["meta.json", "*.term", "*.idx", "*.fast"])
def test_a_damaged_index_gives_a_message_and_is_rebuilt(archive, part, harm):
    for path in archive.folder.glob(f"*/*.index/*/{part}"):
        harm(path)
    with pytest.raises(ChronoseekError, match="chronoseek verify"):
        predicted(archive)
    assert archive.verify().is_whole
    assert predicted(archive) == ["a0", "b"]


def test_a_check_notices_a_lost_index(archive):
    assert archive.verify(mend=False).is_whole
    next(archive.folder.glob("*/*.index/articles/meta.json")).unlink()
    assert "chronoseek verify" in archive.verify(mend=False).remarks[0]
