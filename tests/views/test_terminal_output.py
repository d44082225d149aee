import os
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty")

CODES = "\x1b]0;title\x07 \x1b[2J \x9b2J \u202e"


@pytest.fixture
def archive(archive_of):
    return archive_of({"title": f"Pier {CODES}", "source": CODES, "text": f"The pier {CODES} will open in 1990."})


def on_a_terminal(*arguments):
    screen, terminal = pty.openpty()
    with subprocess.Popen([sys.executable, "-m", "chronoseek", *arguments], stdout=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how a terminal ends on Linux
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize("command", [["search", "pier"], ["export"], ["sql", "SELECT title, [source] FROM articles"]])
@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_rows_send_no_escape_code_to_a_terminal(archive, command, form):
    shown = on_a_terminal(*command, "--format", form, "--archive", archive.folder)
    assert "Pier" in shown and not set(shown) & set("\x1b\x07\x9b\u202e")


def test_a_program_gets_the_text_as_it_is(archive, run):
    assert f"The pier {CODES} will" in run("export", "--format", "csv", "--archive", archive.folder).stdout
