import shutil
import signal
import subprocess
import sys

import pytest

from chronoseek import Archive

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")

# It dies in the middle of a transaction of the cache, once so many readings have been handed to SQLite.
KILLED = """
import os, signal, sys
from chronoseek import Archive
from chronoseek.index import cache
check, left = cache._check, int(sys.argv[2])
def dying(value):
    global left
    if sys._getframe(2).f_code.co_name == "_store" and (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return check(value)
cache._check = dying
Archive(sys.argv[1]).analyze("barrage", workers=1)
"""


def test_kills_during_analyze_lose_nothing(sample, tmp_path):
    archive = Archive(shutil.copytree(sample.folder, tmp_path / "archive", ignore=shutil.ignore_patterns("cache")))
    archive.review(archive.predictions("bridge")[0].id, note="Keep this")
    for readings in (2, 30):
        assert (
            subprocess.run([sys.executable, "-c", KILLED, archive.folder, str(readings)]).returncode == -signal.SIGKILL
        )
        assert archive.verify(mend=False).is_whole
    assert archive.analyze("barrage", workers=1) == sample.analyze("barrage", workers=1)
    assert archive.outcomes("barrage") == sample.outcomes("barrage")
    assert [note.value for note in archive.notes()] == ["Keep this"]
