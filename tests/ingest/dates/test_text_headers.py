import pytest

STORY = "The board said that the bridge will open next year.\n"


@pytest.mark.parametrize(
    ("name", "head", "published"),
    [
        ("a.txt", "Bridge\nDate: 2 March 1987\n", "1987-03-02"),
        ("a.txt", "---\ntitle: Bridge\ndate: 1987-03-02T21:30:00-05:00\n---", "1987-03-02"),
        ("a.txt", "Bridge\nMonday, March 2, 1987\n", "1987-03-02"),
        ("a.txt", "Bridge\nBy Ann Reed | March 2, 1987\n", "1987-03-02"),
        ("a.txt", "Bridge\nDate: March 1987\n", "1987-03"),
        ("a.txt", "Bridge\nPublished: 03/04/1987\n", "ambiguous_date"),
        ("a.txt", "Bridge\nUpdated: 2 March 1987\n", "no_publication_date"),
        ("a.txt", "Bridge\nDownloaded\n2 March 2021\n", "no_publication_date"),
        ("a.txt", "Poll set for 5 March 1988\n", "no_publication_date"),
        ("a.txt", "March 5, 1988: a day to remember\n", "no_publication_date"),
        ("a.txt", "Concert\nDate: 5 May 1987\nVenue: Town hall\n", "no_publication_date"),
        ("a.txt", f"{STORY}\n5 May 1987\n", "no_publication_date"),
        ("a.txt", f"Bridge\nDate: 1987-03-02\n{STORY}\nTolls\nDate: 1990-01-05", "no_publication_date"),
        ("a.txt", f"Bridge\nMarch 2, 1987\n{STORY}\nTolls\nJanuary 5, 1990", "no_publication_date"),
        ("1987/a.txt", "Bridge\n2 March 1987\n", "1987-03-02"),
        ("2024-03-14/a.txt", "Bridge\nPublished: March 2, 1987\n", "1987-03-02"),
        ("gazette/2021/03/02/a.txt", "Concert\nDate: 5 May 2021\n", "2021-03-02"),
        ("2021-03-02.txt", "Flood\nDate: 5 May 1987\n", "1987-05-05"),
        ("2024-01-05 pier.txt", "Pier\nPublished: 2 March 1987\n", "1987-03-02"),
        ("1987-03-09 pier.txt", "Pier\nPosted on 2 March 1987\n", "1987-03-02"),
        ("1986/a.txt", "Pier\nDate: 1 May 1986\nPublication date: 1987-03-02\n", "1987-03-02"),
        ("2024-01-05.txt", "Pier\nVeröffentlicht am 2. März 1987\n", "1987-03-02"),
        ("2024-01-05.txt", "Pier\nPublished: March 1987\n", "1987-03"),
        ("1987-03-02.txt", "Pier\nPublished: March 1987\n", "1987-03-02"),
        ("1987-04-03.txt", "Pier\nPublished: 03/04/87\n", "1987-04-03"),
        ("2024-01-05.txt", "Pier\nPublished: 03/04/1987\n", "ambiguous_date"),
        ("2024-01-05.txt", "Pier\nBy Ann Reed | January 2, 2024\n", "2024-01-02"),
        ("2024-01-05.txt", "Pier\nMonday, March 2, 1987\n", "1987-03-02"),
        ("2024-01-05.txt", "Pier\n2 March 1987\n", "ambiguous_date"),
        ("2024-01-05.txt", "Letter\n2 January 2024\n", "2024-01-05"),
        ("1990-01-05.txt", "Letter\n2 March 1987\n", "1990-01-05"),
        ("1990-01-05.txt", "Pier\nDate: 2 March 1987\n", "ambiguous_date"),
        ("2024-01-05.txt", f"Pier\n{STORY}Published: 2 March 1987\n", "1987-03-02"),
        ("2024-01-05.txt", f"Pier\nPublished: 2 March 1987\n{STORY}\n5 May 1988\n", "1987-03-02"),
        ("2024-01-05.txt", f"Books\n{STORY}Published: 2 March 1987\nISBN 0-00-000000-0\n", "2024-01-05"),
        ("a.txt", "Most\nDatum: 15. listopada 1987\n", "1987-10-15"),
    ],
)
def test_the_date_in_a_header(read, name, head, published):
    (found,) = read(f"{head}\n{STORY}", name=name)
    assert published in found[:2]


def test_a_headline_over_its_date(read):
    assert read(f"Bridge nearly ready\nMarch 2, 1987\n\n{STORY}")[0][1] == "Bridge nearly ready"


def test_labelled_fields(read_files):
    (found,) = read_files({"a.txt": f"Title: Bridge\nSource: Gazette\nAuthor: Ann Reed\nDate: 1987-03-02\n\n{STORY}"})
    assert (found.title, found.source, found.author) == ("Bridge", "Gazette", "Ann Reed")


@pytest.mark.parametrize(
    "text",
    [
        "Date, place and terms are set\n\nThe fight will be held, he said.\n\nIt will sell out, they say.",
        "The board said, on 2 March 1980, that it will open.\nThe mayor said, on 3 March 1980, that it will not.",
        "Timeline\n\n1980-01-02\tThe board first meets to plan it\n1981-03-04\tThe money for it is found",
    ],
)
def test_an_article_is_not_taken_for_a_table(read, text):
    assert [row[0] for row in read(text, name="1987-03-02.txt")] == ["1987-03-02"]


def test_six_digits_with_a_zero_first_are_no_count_of_days(read):
    assert read(f"date,text\n030287,{STORY}041587,{STORY}") == [(2, "unreadable_date"), (3, "unreadable_date")]


@pytest.mark.parametrize("folder", ["OneDrive_2024-03-14", "wetransfer_clips_2024-03-14_1012"])
def test_the_day_of_a_transfer_dates_nothing(read, folder):
    assert read(STORY, name=f"{folder}/a.txt") == [(1, "no_publication_date")]
