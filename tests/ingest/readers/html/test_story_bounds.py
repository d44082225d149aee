import pytest

STORY = [
    f"The harbour board said that the {thing} at Marlow Quay will be finished next year, after a long argument over "
    "who should pay for the approach roads."
    for thing in ("swing bridge", "ferry slip", "fish market", "customs shed", "sea wall", "lifeboat house")
]
OTHER = [
    f"Valley farmers were promised a reservoir again on day {n}, and few of them believed a word." for n in range(9)
]


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def page(body):
    head = '<title>Bridge gets its date</title><meta property="article:published_time" content="2016-06-14">'
    return f"<html><head>{head}</head><body><main>{body}</main></body></html>"


HEADLINE, REST = "<h1>Bridge gets its date</h1>", f'<div class="article-text">{paragraphs(STORY[1:])}</div>'


@pytest.mark.parametrize(
    "first",
    [
        '<div class="top"><div class="lede-text"><p>{}</p></div></div>',
        '<div class="intro">{}</div>',
        '<header><p class="standfirst">{}</p></header>',
    ],
)
@pytest.mark.parametrize("tag", ["article", "div"])
def test_a_first_paragraph_in_its_own_container_is_kept(read, first, tag):
    caption = f"<figure><p>{OTHER[0]}</p></figure><div class='newsletter'><p>{OTHER[1]}</p></div>"
    assert read(page(f"<{tag}>{HEADLINE}{first.format(STORY[0])}{caption}{REST}</{tag}>"))[0][2] == "\n\n".join(STORY)


@pytest.mark.parametrize(
    "layout",
    [
        "<article>{}</article><article><h2>Reservoir promised</h2>{}</article>",
        '<div class="post">{}</div><div><div class="post"><h2>Reservoir promised</h2>{}</div></div>',
        "<div>{}</div><div><h1>Reservoir promised</h1><time>June 10, 2016</time>{}</div>",
        "{}<hr><h1>Reservoir promised</h1><p>By Ada Quill, June 10, 2016</p>{}",
    ],
)
def test_a_short_story_does_not_swallow_the_next(read, layout):
    assert read(page(layout.format(HEADLINE + paragraphs(STORY[:2]), paragraphs(OTHER))))[0][2] == "\n\n".join(
        STORY[:2]
    )


@pytest.mark.parametrize(
    "layout",
    [
        "<article>{}<article><h2>Later</h2><time>June 14, 2016</time>{}</article></article>",
        "<section>{}</section><section><h1>Later</h1>{}</section>",
        "<article>{}</article><article>{}</article>",
    ],
)
def test_a_story_in_parts_stays_whole(read, layout):
    ((_, _, text),) = read(page(layout.format(HEADLINE + paragraphs(STORY[:3]), paragraphs(STORY[3:]))))
    assert all(paragraph in text for paragraph in STORY)


def test_a_crawls_resource_record_is_a_page(read):
    content = page(f"<article>{HEADLINE}{paragraphs(STORY)}</article>")
    headers = "WARC-Type: resource\r\nWARC-Target-URI: https://gazette.example/bridge\r\nContent-Type: text/html"
    record = f"WARC/1.1\r\n{headers}\r\nContent-Length: {len(content)}\r\n\r\n{content}\r\n\r\n"
    assert read(record) == [("2016-06-14", "Bridge gets its date", "\n\n".join(STORY))]
