from pathlib import PurePath

import pytest

from chronoseek.ingest.dates.path_dates import date_in_path
from chronoseek.language.written_dates import readings

DATED = {
    "1987-03-02 bridge.txt": "1987-03-02",
    "1987_03_02.txt.gz": "1987-03-02",
    "gazette_19870302_p4.txt": "1987-03-02",
    "2 March 1987.txt": "1987-03-02",
    "Gazette, March 2nd, 1987.txt": "1987-03-02",
    "02Mar1987.txt": "1987-03-02",
    "25.03.1987.txt": "1987-03-25",
    "1987年3月2日.txt": "1987-03-02",
    "1987-03.txt": "1987-03",
    "March 1987.txt": "1987-03",
    "1987/03/02/x.txt": "1987-03-02",
    "1987/03/02.txt": "1987-03-02",
    "1987/March/x.txt": "1987-03",
    "1987/March/2/x.txt": "1987-03-02",
    "1824/0217/x.xml": "1824-02-17",
    "news.zip/1987/x.txt": "1987",
    "scans/17082901001/1935080201/1289.pdf": "1935-08-02",
    "sn83030214/1903/05/01/ed-1/seq-1/ocr.txt": "1903-05-01",
    "1990-01-01/1987-03-02.txt": "1987-03-02",
    "1987-03-02/scan_2021-05-04.pdf": "1987-03-02",
    "1987/03/02/March 1987.txt": "1987-03-02",
    "2005-03-02 export figures rise.txt": "2005-03-02",
    "Downloads/gazette_2005-03-02/a.txt": "2005-03-02",
}
UNDATED = """1289.txt; 1987.txt; 17082901001/1289.pdf; vision 2030.txt; review of 1986.txt; budget 2011-12.txt
    Poll set for 5 March 1988.txt; March 2030 deadline looms.txt; 1987-03-02 to 1987-03-09.txt; 1987-1989/a.txt
    20050201-20050228.txt; 2-9 March 1987.txt; backup-2024-01-05/papers/a.txt; backup-2024-01-05/a.txt
    2024-01-05/papers/a.txt; Downloads 2023/a.txt; Downloads/2023/a.txt; backups/2024-01-05/a.txt; scan_2021-05-04.pdf
    export_20240105.zip/a.txt; 20210504_123456.pdf; pytest-2019/test_2011_03_02_0/a.txt; tmp20050102/a.txt
    1987-02-30.txt; 1987/44/a.txt; ProQuestDocuments-2021-05-04.txt; Adobe Scan May 4, 2021.pdf"""


@pytest.mark.parametrize(("place", "expected"), DATED.items())
def test_a_name_or_near_folder_gives_the_date(place, expected):
    assert str(readings(date_in_path(PurePath("/home/x", place)).date)[0].published()) == expected


@pytest.mark.parametrize("place", [place.strip() for place in UNDATED.replace("\n", ";").split(";")])
def test_serials_subjects_ranges_and_exports_date_nothing(place):
    assert date_in_path(PurePath("/home/x", place)) is None


def test_the_working_folder_counts(tmp_path, monkeypatch):
    (tmp_path / "1987-03-02").mkdir()
    monkeypatch.chdir(tmp_path / "1987-03-02")
    assert date_in_path(PurePath("a.txt")) == ("1987-03-02", "folder name")
