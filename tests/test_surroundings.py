"""Nothing but the archive and the question decides an answer, and nothing leaves the machine."""

import json
import os
import subprocess
import sys

import pytest

# Runs many commands in one process, on a calendar that is `days` ahead, and fails at any connection or look-up.
SESSION = """
import datetime, json, sys

def refuse(event, arguments):
    if event.startswith(("socket.connect", "socket.send", "socket.getaddrinfo", "socket.gethostby")):
        raise SystemExit(f"{event} {arguments}")

sys.addaudithook(refuse)
from chronoseek.cli import run
from chronoseek.ingest.dates import dating

class Later(datetime.date):
    @classmethod
    def today(cls):
        return datetime.date.today() + datetime.timedelta(int(sys.days))

sys.days, commands = sys.argv[1], json.loads(sys.argv[2])
dating.date = Later
for command in commands:
    try:
        run(command)
    except SystemExit as end:
        assert not end.code, (sys.argv, end.code)
"""
QUESTIONS = [
    [*question, "--format", "jsonl"]
    for question in (
        *([verb, "bridge OR 橋"] for verb in ("search", "predictions", "events", "outcomes", "terms")),
        ["predictions", "bridge", "--method", "combined"],
        ["outcomes", "bridge", "--threads"],
        ["sql", "SELECT key, first_day, language FROM articles ORDER BY key"],
    )
]


@pytest.fixture
def session(tmp_path):
    def session(name, commands, days=0, **environment):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        command = [sys.executable, "-c", SESSION, str(days), json.dumps(commands)]
        done = subprocess.run(command, capture_output=True, cwd=folder, env=os.environ | environment)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    return session


def test_answers_do_not_depend_on_file_order_workers_locale_zone_or_day(session, root):
    files = sorted(map(str, (root / "sample_corpus").glob("*.jsonl")))
    session("one", [["ingest", *files, "--workers", "1"]])
    elsewhere = {"TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    session("other", [["ingest", file, "--workers", "2"] for file in reversed(files)], 5000, **elsewhere)
    answers = session("one", QUESTIONS, TZ="America/Los_Angeles", PYTHONHASHSEED="1")
    assert answers.count(b"\n") > 300
    assert session("other", QUESTIONS, 5000, PYTHONHASHSEED="2", **elsewhere) == answers


def test_no_command_opens_a_connection(session, root, tmp_path):
    (tmp_path / "page.html").write_text(
        '<!DOCTYPE html><html><head><meta property="article:published_time" content="2001-02-03"></head><body>'
        f'<article><h1>Pier</h1><img src="http://127.0.0.1:9/a.png"><p>{"The pier will open soon. " * 40}</p></article>'
    )
    commands = [
        ["demo", "--archive", "chronoseek-archive"],
        ["ingest", str(tmp_path / "page.html")],
        ["tag", str(tmp_path / "page.html")],
        ["info"],
        ["correct", "gazette-2001-03-20", "--published", "21 März 2001"],
        ["show", "gazette-2001-03-20"],
        ["export", "--out", "all.duckdb"],
        ["remove", "gazette-2001-03-20", "--purge"],
        ["verify"],
        ["reannotate"],
        ["eval", "pool", "bridge", "--out", "pool"],
    ]
    assert session("one", commands)
