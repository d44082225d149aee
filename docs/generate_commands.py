"""Print the command reference, from the real help: `make docs`."""

from collections.abc import Iterator

from typer import Typer
from typer.testing import CliRunner

from chronoseek.cli import build_app

INTRODUCTION = """# Commands

This page is the output of `--help`; `make docs` regenerates it. Results go to stdout, and progress and remarks
to stderr. The exit status is 0 when done (also if nothing was found), 1 on failure, 2 for wrong usage, and 3 when
done but some input was undated or unreadable.
[Queries and filters](queries.md) explains the options that commands share.
"""


def names(group: Typer, prefix: str = "") -> Iterator[str]:
    """The group itself, its commands, and those of the groups within it."""
    yield prefix
    for command in group.registered_commands:
        yield f"{prefix} {command.name or command.callback.__name__}".strip()
    for inner in group.registered_groups:
        yield from names(inner.typer_instance, f"{prefix} {inner.name}".strip())


def reference() -> str:
    app, sections = build_app(), [INTRODUCTION]
    for name in names(app):
        text = CliRunner().invoke(app, [*name.split(), "--help"], terminal_width=100).stdout
        sections.append(f"## {name or 'chronoseek'}\n\n```text\n{text.rstrip()}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    print(reference(), end="")
