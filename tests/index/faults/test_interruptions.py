import json
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from chronoseek import Archive
from chronoseek.index import writer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "archive")


@pytest.fixture
def start(archive, news, small_steps):
    def start(*more, **options):
        command = [sys.executable, "-c", small_steps, "ingest", news, "--archive", archive.folder, *more]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, **options)

    return start


def wait_for_commit(archive, ingest, generation=2):
    path = archive.folder / "manifest.json"
    while not path.exists() or json.loads(path.read_text())["generation"] < generation:
        assert ingest.poll() is None
        time.sleep(0.005)


def test_kills_at_random_lose_nothing(archive, start, news, contents, clean):
    draw = random.Random(2)
    for generation in (2, 4, 6):
        ingest = start("--workers", "1")
        wait_for_commit(archive, ingest, generation)
        time.sleep(draw.uniform(0, 0.03))
        ingest.kill()
        ingest.communicate()
        assert archive.search("ferry").total <= archive.info().articles
    archive.ingest(news)
    assert contents(archive) == clean


def test_ctrl_c_says_so_and_a_rerun_finishes(archive, start, news, contents, clean):
    ingest = start("--workers", "1", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for_commit(archive, ingest)
    os.killpg(ingest.pid, signal.SIGINT)
    message = ingest.communicate()[1]
    assert (ingest.returncode, "run the command again" in message, "Traceback" in message) == (130, True, False)
    assert archive.ingest(news).already_there
    assert contents(archive) == clean


def workers_of(ingest):
    return [child for child in psutil.Process(ingest.pid).children() if "LokyProcess" in " ".join(child.cmdline())]


def test_a_dead_worker_gives_a_message_and_a_rerun_finishes(archive, start, news, contents, clean):
    ingest = start("--workers", "2")
    wait_for_commit(archive, ingest)
    workers_of(ingest)[0].kill()
    assert "A worker process died" in ingest.communicate()[1]
    archive.ingest(news)
    assert contents(archive) == clean


def test_workers_end_when_their_parent_is_killed(archive, start):
    ingest = start("--workers", "2")
    wait_for_commit(archive, ingest)
    workers = workers_of(ingest)
    ingest.kill()
    ingest.communicate(timeout=120)  # they hold its stderr open for as long as they live
    assert len(workers) == 2


@pytest.mark.parametrize("size", [200, 3_000, 15_000])
def test_a_disk_that_takes_no_more_gives_a_message_and_a_rerun_finishes(archive, start, news, contents, clean, size):
    import resource

    ingest = start("--workers", "1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
    message = ingest.communicate()[1]
    assert (ingest.returncode, "What was committed is safe" in message, "Traceback" in message) == (1, True, False)
    archive.ingest(news)
    assert contents(archive) == clean


def test_of_two_ingests_at_once_one_is_told_to_wait(archive, start, run, news, contents, clean):
    first = start("--workers", "1")
    wait_for_commit(archive, first)
    first.send_signal(signal.SIGSTOP)
    second = run("ingest", news, "--archive", archive.folder)
    first.send_signal(signal.SIGCONT)
    first.communicate()
    assert (first.returncode, second.returncode, "Another command" in second.stderr) == (0, 1, True)
    assert contents(archive) == clean


def test_queries_keep_answering_through_ingests_removals_and_compaction(archive, jsonl, monkeypatch):
    monkeypatch.setattr(writer, "REBUILT_BELOW", 0)
    monkeypatch.setattr(writer, "REBUILT_FROM", 2)
    archive.ingest(jsonl({"id": "kept", "text": "The lighthouse will be lit in 1990."}))
    answers, done = [], threading.Event()

    def ask():
        while not done.is_set():
            try:
                answers.append([row.article for row in archive.predictions("lighthouse")])
            except Exception as error:
                answers.append(error)

    reader = threading.Thread(target=ask)
    reader.start()
    try:
        for i in range(12):
            archive.ingest(jsonl({"id": f"n{i}", "text": f"Dock {i} will open."}))
            if i % 4 == 3:
                archive.remove(f"n{i - 1}", purge=i == 7)
    finally:
        done.set()
        reader.join()
    assert answers
    assert answers == [["kept"]] * len(answers)


def test_an_archive_on_a_read_only_disk_is_searchable(archive, jsonl):
    archive.ingest(path := jsonl("The ferry will sail in 1990."))
    command = [sys.executable, "-m", "chronoseek"]
    if os.geteuid():
        subprocess.run(["chmod", "-R", "a-w", archive.folder], check=True)
    else:  # permissions do not bind root
        mounted = ["unshare", "-m", "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"', archive.folder]
        if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode:
            pytest.skip("root cannot make a read-only mount here")
        command = mounted + command

    def run(*arguments):
        return subprocess.run([*command, *arguments, "--archive", archive.folder], capture_output=True, text=True)

    for verb in ("search", "predictions", "outcomes"):
        assert "1990" in run(verb, "ferry").stdout
    assert run("verify", "--check-only").returncode == 0
    refused = run("ingest", path)
    assert (refused.returncode, refused.stderr.startswith("Cannot update")) == (1, True)
    subprocess.run(["chmod", "-R", "u+w", archive.folder], check=True)
