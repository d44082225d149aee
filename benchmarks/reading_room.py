"""How fast the reading room answers: python benchmarks/reading_room.py ARCHIVE TOPIC...

Requests go straight to the application, so the times hold no network and no drawing by a browser.
"""

import sys
import time
from statistics import median
from urllib.parse import urlencode

from chronoseek import Archive
from chronoseek.web.app import create_app

REPEATS = 9
STEPS = {
    "predictions": "/?",
    "verdicts on view": "/?check=20&",
    "filtered": "/?kind=planned&sort=newest&",
    "outcomes": "/?view=outcomes&",
    "timeline": "/?view=events&",
    "articles": "/?view=articles&",
}


def timed(client, url):
    """Milliseconds of CPU, and by the clock."""
    cpu, wall = time.process_time(), time.perf_counter()
    assert client.get(url).status_code < 400
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def main(folder, topics):
    client = create_app(Archive(folder, cache=True)).test_client()
    for start in STEPS.values():  # loads the libraries, models and templates
        timed(client, f"{start}q=weather")
    print("topic\tstep\tfirst CPU\tfirst wall\tagain CPU\tagain wall")
    for topic in topics:
        for step, start in STEPS.items():
            url = start + urlencode({"q": topic})
            first = timed(client, url)
            again = [timed(client, url) for _ in range(REPEATS)]
            print(topic, step, *(f"{ms:.0f}" for ms in (*first, *map(median, zip(*again, strict=True)))), sep="\t")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
