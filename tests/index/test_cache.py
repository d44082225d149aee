import pytest

from chronoseek.index.cache import FILE, cached, version_of


@pytest.fixture
def shout(tmp_path):
    def shout(*words, root=tmp_path, version="1"):
        def read(missing):
            shout.read += missing
            return [word.upper() for word in missing]

        return cached(root, f"{tmp_path} {version}", words, read)

    shout.read = []
    return shout


def test_nothing_is_read_twice(shout):
    assert shout("tram", "pier", "tram") == ["TRAM", "PIER", "TRAM"]
    assert shout("pier", "quay") == ["PIER", "QUAY"]
    assert shout.read == ["tram", "pier", "quay"]


def test_another_version_reads_again(shout):
    assert shout("tram") == shout("tram", version="2")
    assert shout.read == ["tram", "tram"]


def test_the_file_shows_no_text(shout, tmp_path):
    shout("barrage")
    assert b"barrage" not in (tmp_path / FILE).read_bytes().lower()


def test_what_cannot_be_written_is_kept_in_memory(shout, tmp_path):
    (tmp_path / FILE.parent).write_text("in the way")
    assert shout("tram") == shout("tram") == ["TRAM"]
    assert shout.read == ["tram"]


def test_a_damaged_file_is_replaced(shout, tmp_path):
    shout("tram")
    (tmp_path / FILE).write_bytes(b"not a database" * 500)
    assert shout("tram", "pier") == ["TRAM", "PIER"]
    assert shout("quay") == ["QUAY"]
    assert (tmp_path / FILE).read_bytes().startswith(b"SQLite")


def test_a_retrained_model_of_the_same_size_has_another_version(tmp_path):
    old, new = tmp_path / "old.onnx", tmp_path / "new.onnx"
    old.write_bytes(bytes(3_000_000))
    new.write_bytes(bytes(1_000_000) + b"\1" * 1_000_000 + bytes(1_000_000))
    assert version_of(old) != version_of(new)
