"""Workers of a Dask cluster. They see the archive, and small input files, under the same paths as the driver."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from typing import Any, Self

from ..core.errors import ChronoseekError
from ..core.workers import Item, Result, Workers, in_order
from ..index.analyzer import fingerprint
from ..index.fulltext import INDEX_VERSION
from ..language.registry import is_analysed, supported
from ..language.version import ANNOTATORS

SECONDS_TO_CONNECT = 10
SECONDS_WITHOUT_WORKERS = 60
"""Enough for a worker that died to be started again."""
MOST_QUEUED = 48
"""Tasks. Each holds a segment's text, and the driver cannot read faster than this many take."""

_AGAIN = "What was committed is safe. Run the command again"


class Cluster(Workers):
    """Dask runs a task again if its worker dies. Only the driver commits, so a task that ran twice leaves no trace."""

    are_remote = True

    def __init__(self, address: str) -> None:
        super().__init__(1)
        self._address = address
        self._open = ExitStack()
        self._client: Any = None

    def __enter__(self) -> Self:
        try:
            import dask
            import distributed
        except ImportError:
            raise ChronoseekError(
                "--scheduler needs Dask. In the project folder, run pip install '.[cluster]'."
            ) from None
        try:
            client = distributed.Client(self._address, timeout=SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ChronoseekError(f"Cannot reach a Dask scheduler at {self._address}: {error}") from error
        self._client = self._open.enter_context(client)
        self._open.enter_context(dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}))
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def on_this_machine(self) -> Workers:
        return Workers(1)

    def map(self, stage: Callable[[Item], Result], items: Iterable[Item], *, ahead: int = 0) -> Iterator[Result]:
        checked = partial(_on_a_like_worker, _installation(), stage)
        at_once = min(2 * sum(self._client.nthreads().values()) + 2, MOST_QUEUED)
        return in_order(partial(self._submit, checked), items, at_once)

    def _submit(self, stage: Callable[[Item], Result], item: Item) -> Callable[[], Result]:
        # Inside a partial, the item is not searched for Dask's own objects.
        return partial(self._result, self._client.submit(partial(stage, item), pure=False))

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            while True:
                try:
                    return future.result(timeout=SECONDS_TO_CONNECT)
                except TimeoutError:
                    self._client.wait_for_workers(1, timeout=SECONDS_WITHOUT_WORKERS)
        except TimeoutError as error:
            raise ChronoseekError(f"The scheduler at {self._address} has no workers. {_AGAIN} when it has.") from error
        except KilledWorker as error:
            raise ChronoseekError(f"Workers kept dying, perhaps for lack of memory. {_AGAIN}.") from error
        except (CancelledError, CommClosedError) as error:
            raise ChronoseekError(f"The scheduler at {self._address} was lost. {_AGAIN}.") from error
        except ImportError as error:
            raise ChronoseekError(f"A worker lacks Chronoseek or one of its libraries: {error}.") from error


def _installation() -> str:
    languages = ", ".join(filter(is_analysed, supported()))
    index = f"index {INDEX_VERSION} of Tantivy {version('tantivy')} and analyzer {fingerprint()}"
    return f"Chronoseek {version('chronoseek')} with annotators {ANNOTATORS} for {languages}, and {index}"


def _on_a_like_worker(installation: str, stage: Callable[[Item], Result], item: Item) -> Result:
    if installation != _installation():
        raise ChronoseekError(f"A worker has {_installation()}, but this machine has {installation}. Install the same.")
    return stage(item)
