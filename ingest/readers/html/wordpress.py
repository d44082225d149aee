"""A WordPress export (WXR)."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Problem, Record, Remark
from ..markup import root_name
from .feed_items import FeedItem, feed_items
from .feeds import unclosed

_SHORTCODE = re.compile(
    r"\[/?(?:caption|wp_caption|gallery|embed|audio|video|playlist|youtube|(?:vc|et_pb)_\w+)(?:\s[^\[\]]*)?\]"
    r"|\[[a-z_-]+ \w+=[^\[\]]*\]|\[/[a-z_-]+\]"
)


def recognizes(file: InputFile) -> bool:
    return root_name(file) == "rss" and "wordpress.org/export/" in file.opening


def read(file: InputFile) -> Iterator[Record | Problem | Remark]:
    source, items = feed_items(file)
    passed_over = 0
    for item in items:
        if item.element is None:
            yield unclosed(file, item)
        elif item.first("status")[0] in ("publish", "") and item.first("post_type")[0] in ("post", "page", ""):
            yield _record(item, source)
        else:
            passed_over += 1
    if passed_over:
        yield Remark(
            f"passed over {passed_over:,} drafts, attachments, menus and other items that are no published post."
        )


def _record(item: FeedItem, source: str) -> Record:
    # Only `post_date` is in the site's own time zone. WordPress writes an unset date as zeros, or as the year -1.
    dates = map(item.first, ("post_date", "pubDate", "post_date_gmt"))
    dated = next((found for found in dates if found[0] and not re.search("^0000| -0001", found[0])), ("", ""))
    paragraphs = _SHORTCODE.sub("", item.text("encoded", "description")).split("\n\n")
    return Record(
        item.line,
        *dated,
        title=" ".join(item.text("title").split()),
        text="\n\n".join(filter(None, map(str.strip, paragraphs))),
        alias=item.first("guid")[0] or None,
        source=source or None,
        author=item.first("creator")[0] or None,
        url=item.first("link")[0] or None,
        date_hint="Set the post's date in WordPress, and export it again.",
    )
