import pytest

from chronoseek.index.manifest import DATA, NOTES, NOTES_COPY

HARMS = {
    "cut in a line": lambda log: log.write_bytes(log.read_bytes()[:-20]),
    "cut between lines": lambda log: log.write_bytes(log.read_bytes().splitlines(keepends=True)[0]),
    "emptied": lambda log: log.write_bytes(b""),
    "deleted": lambda log: log.unlink(),
    "zeroed": lambda log: log.write_bytes(bytes(log.stat().st_size)),
}


@pytest.fixture
def archive(archive_of):
    archive = archive_of("The ferry will sail in 1990.", "The pier will open in 1991.", "The dock will close in 1992.")
    note(archive, "ferry", "Ask the pilot.")
    note(archive, "pier", "Zugzwang, said the clerk.")
    return archive


def note(archive, topic, words):
    archive.review(archive.predictions(topic)[0].id, note=words)


def said(archive):
    return sorted(one.value[:3] for one in archive.notes())


@pytest.mark.parametrize("harm", HARMS)
def test_lost_notes_fail_verification_and_come_back(archive, harm):
    HARMS[harm](log := archive.folder / NOTES)
    left = log.read_bytes() if log.exists() else b""
    assert archive.verify(mend=False).damaged == (NOTES,)
    note(archive, "dock", "Later.")
    assert log.read_bytes().startswith(left)
    assert (said(archive), archive.verify(mend=False).is_whole) == (["Ask", "Lat", "Zug"], False)
    assert not archive.verify().is_whole
    assert next(archive.folder.rglob("*.damaged")).read_bytes().startswith(left)
    assert (archive.verify().is_whole, len(log.read_bytes().splitlines())) == (True, 3)


def test_the_command_names_the_file_and_fails(archive, run):
    (archive.folder / NOTES).unlink()
    done = run("verify", "--archive", archive.folder)
    assert (done.returncode, "lacks 2 of the notes" in done.stderr, "1 of 5 files" in done.stdout) == (1, True, True)


def test_a_garbled_line_is_mended_from_the_copy(archive):
    (log := archive.folder / NOTES).write_bytes(b"\xff" + log.read_bytes()[1:])
    assert "line 1" in archive.verify().remarks[0]
    assert said(archive) == ["Ask", "Zug"]


def test_a_fragment_with_no_copy_outlasts_every_write_but_its_own_purge(archive):
    (archive.folder / DATA / NOTES_COPY).unlink()
    log = archive.folder / NOTES
    log.write_bytes(log.read_bytes().partition(b"said the")[0])
    archive.remove("a0", purge=True)
    note(archive, "dock", "Later.")
    assert (b"Zugzwang" in log.read_bytes(), said(archive)) == (True, ["Lat"])
    assert not archive.verify(mend=False).is_whole
    archive.remove("a1", purge=True)
    assert b"Zugzwang" not in log.read_bytes()


def test_a_purge_reaches_a_note_that_only_the_copy_holds(archive):
    (archive.folder / NOTES).unlink()
    archive.remove("a1", purge=True)
    assert said(archive) == ["Ask"]


@pytest.mark.parametrize("change", ["line ends", "copy lost", "copy cut"])
def test_what_loses_no_note_is_no_damage(archive, change):
    log, copy = archive.folder / NOTES, archive.folder / DATA / NOTES_COPY
    if change == "line ends":
        log.write_bytes(log.read_bytes().replace(b"\n", b"\r\n"))
    else:
        copy.write_bytes(copy.read_bytes()[:-20] * (change == "copy cut"))
    assert archive.verify().is_whole
    log.unlink()
    assert said(archive) == ["Ask", "Zug"]


def test_notes_of_format_2_are_guarded_from_its_first_write(old):
    before = old.notes()
    assert old.verify().is_whole
    (old.folder / NOTES).unlink()
    assert (old.verify().is_whole, old.notes()) == (False, before)
