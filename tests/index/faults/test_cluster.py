import json
import socket
import subprocess
import sys
import time

import pytest

from chronoseek import Archive, ChronoseekError
from chronoseek.ingest import cluster, pipeline

pytest.importorskip("distributed", reason="needs the cluster extra")

ON_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A real scheduler's address, and its two workers."""
    folder, running = tmp_path_factory.mktemp("dask"), []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", "address.json", *ON_LOOPBACK]
        running.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--no-nanny", "--nthreads", "1")
        while not (folder / "address.json").exists() or not (folder / "address.json").stat().st_size:
            assert running[0].poll() is None
            time.sleep(0.1)
        address = json.loads((folder / "address.json").read_text())["address"]
        with pytest.importorskip("distributed").Client(address) as client:
            client.wait_for_workers(2, timeout=300)
        yield address, running[1:]
    finally:
        for process in running:
            process.kill()
            process.wait()


def test_a_report_is_the_same_on_a_cluster(dask, sample, tmp_path):
    topics = ["bridge", "ferry", "barrage", "reservoir"]
    assert sample.report(topics, tmp_path / "far", scheduler=dask[0]) == sample.report(
        topics, tmp_path / "near", workers=1
    )


def test_small_files_are_read_on_the_workers_from_a_relative_path(dask, news, tmp_path, monkeypatch):
    monkeypatch.setattr("chronoseek.ingest.inputs.stream.PARCEL", 1)
    monkeypatch.chdir(news.parent)
    assert Archive(tmp_path / "archive").ingest(news.name, scheduler=dask[0]).added == 600


def test_a_worker_with_other_annotators_is_refused(dask, news, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "ANNOTATORS", "other")
    with pytest.raises(ChronoseekError, match="Install the same"):
        Archive(tmp_path).ingest(news, scheduler=dask[0])


def test_the_archive_equals_a_local_one_though_a_worker_is_killed(dask, news, tmp_path, monkeypatch, contents, clean):
    monkeypatch.setattr(pipeline, "SEGMENT_CHARACTERS", 20_000)
    (address, workers), archive = dask, Archive(tmp_path)

    def kill_midway(share, records):
        if records == 300:
            workers[0].kill()

    assert archive.ingest(news, scheduler=address, progress=kill_midway).added == 600
    assert workers[0].poll() is not None
    assert contents(archive) == clean
    assert archive.verify(mend=False).files == len(list(tmp_path.rglob("*.parquet")))


def test_a_scheduler_that_is_not_there_is_named(news, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused, pytest.raises(ChronoseekError, match="Cannot reach"):
        unused.bind(("127.0.0.1", 0))
        Archive(tmp_path / "archive").ingest(news, scheduler=f"127.0.0.1:{unused.getsockname()[1]}")
    assert not (tmp_path / "archive").exists()
