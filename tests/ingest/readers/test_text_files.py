import pytest

STORY = "The harbour board said the new bridge will open next year,\nonce the approach roads are finished."
PAGE = "THE GAZETTE\nA con-\nference of New-\nYork pilots will meet at the harbour."


def test_a_headline_is_the_title_and_else_the_names_words_are(read):
    assert read(f"\ufeffBridge to open\r\n\r\n{STORY}\r\n", "1987-03-02.txt") == [
        ("1987-03-02", "Bridge to open", STORY)
    ]
    assert read(STORY, "1987-03-02 swing_bridge.txt") == [("1987-03-02", "swing bridge", STORY)]


def test_a_wrapped_first_line_is_no_headline(read):
    text = "The harbour board met yesterday to hear a report from\nMr Penrose, who expects the new bridge to open soon."
    assert read(text, "1987/03/02/1.txt") == [("1987-03-02", "", text)]


def test_prose_with_a_line_like_a_header_is_no_table(read):
    assert read(f"Story\n\n{STORY}\n2 March 1987, said the clerk of the board", "1987-03-02.txt")[0][1] == "Story"


def test_a_text_with_no_date_in_its_path_is_undated(read):
    assert read(STORY, "vision 2030.txt") == [(1, "no_publication_date")]


def test_other_names_in_the_folder_settle_day_and_month(read, read_files):
    assert read(STORY, "a/01-02-2005.txt") == [(1, "ambiguous_date")]
    assert read(STORY, "a/01-02-2005.txt", date_order="mdy")[0][0] == "2005-01-02"
    assert [row[0] for row in read(STORY, "a/28-02-2005.txt")] == ["2005-02-01", "2005-02-28"]
    found = read_files({"b/01.02.2005/x.txt": STORY, "b/02.28.2005/x.txt": STORY})
    assert [str(article.published) for article in found] == ["2005-01-02", "2005-02-28"]


@pytest.mark.parametrize(
    "content",
    [
        "import os\n\ndef main():\n    value = os.getcwd()\n    print(value)\n",
        "function open(bridge) {\n  // lift the deck before the ship comes\n  lift(bridge);\n}\n",
        "2021-05-04 10:00:01,123 INFO the server has started up\n2021-05-04 10:00:02,456 INFO a client has come in\n",
        "May  4 10:00:01 host kernel: the disk is nearly full\nMay  4 10:00:09 host kernel: the disk is full\n",
        "VGhlIGJyaWRnZSB3aWxsIG9wZW4gbmV4dCB5ZWFyLCB0aGV5IHNheS4\n" * 9,
        bytes(range(256)) * 8,
    ],
)
def test_code_logs_and_binary_files_are_not_articles(read, content):
    assert read(content, "1987-03-02.txt") == [(0, "unknown_format")]


def test_a_batch_page_has_its_paper_date_and_number(read_files):
    folder = "sn83030214/1903/05/01/ed-1/seq-3"
    [page] = read_files({f"{folder}/ocr.txt": PAGE})
    assert (str(page.published), page.source, page.page, page.form) == ("1903-05-01", "sn83030214", "3", "page")
    assert page.text == "THE GAZETTE\nA conference of New-York pilots will meet at the harbour."


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ("established 1871. OGDEN, UTAH, SUNDAY MORNING-, SEPTEMBER 17, 1911. Fair.", "1911-09-17"),
        ("OGDEN, UTAH, SUNDAY, SEPTEMBER 17, 1914.", 1),
        ("GREAT SALE ON SUNDAY, SEPTEMBER 17, 1911.", 1),
    ],
)
def test_a_lone_page_takes_only_a_masthead_whose_weekday_fits(read, top, expected):
    assert read(f"{top}\n{PAGE}", "ocr.txt")[0][0] == expected


@pytest.mark.parametrize(
    "text", ["<Acme Ltd> said it will buy the yard.", "Shr 30 cts vs 36 cts.\nNet 1,914,388 vs 1,906,095"]
)
def test_a_wire_story_is_not_taken_for_markup_or_data(read, text):
    assert read(text, "1987-03-02.txt") == [("1987-03-02", "", text)]
