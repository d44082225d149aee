import shutil

import pytest

SUM = "0f" * 16
STORY = "The council said that the new swing bridge will open next year."


@pytest.mark.parametrize(
    "entry",
    [
        f"{SUM}  data/Harbour Gazette page one.xml",
        f"{SUM * 2} *0001.jp2",
        f"MD5 (alto/0001.xml) = {SUM}",
        f"alto\\0001.xml\t{SUM}\t1024",
        f"0001.xml,1987-03-02,{SUM}",
        "page one.tif 0F0F0F0F",
    ],
)
def test_a_list_of_checksums_is_no_article(read_files, entry):
    assert read_files({"1987-03-02/list.txt": "Checksums of the batch\n" + f"{entry}\n" * 3}) == []


def test_articles_with_a_checksum_and_a_file_name_are_articles(read):
    assert read(f"id,date,file,text\n{SUM},1987-03-02,a.txt,{STORY}\n") == [("1987-03-02", "", STORY)]


def test_a_bags_own_files_are_passed_over(read_files):
    files = {"bagit.txt": "BagIt-Version: 1.0", "bag-info.txt": "Source-Organization: The town library", "a.txt": STORY}
    assert [item.text for item in read_files({f"1987-03-02/{name}": text for name, text in files.items()})] == [STORY]


def test_a_report_among_the_users_files_is_not_ingested(archive_of, tmp_path):
    archive, folder = archive_of(STORY), tmp_path / "work"
    archive.report(["bridge"], folder, workers=1)
    (folder / "1987-03-02 ferry.txt").write_text("The ferry will stop running in two years.")
    report = archive.ingest(folder, workers=1)
    assert (report.found, report.added) == (1, 1)
    for name in ("predictions.csv", "predictions.parquet", "report.xlsx"):
        report = archive.ingest(shutil.copy(folder / name, tmp_path / f"copy of {name}"), workers=1)
        assert report.found == 0
        assert any("own results" in remark for remark in report.remarks)
