def test_each_mark_of_a_chart_leads_to_its_quote(visitor):
    [tab] = visitor.page("/?q=deficit").xpath("//nav[@id='tabs']/a[.='Figures']/@href")
    marks = visitor.page(tab).xpath("(//figure)[1]//svg/a/@href")
    assert len(marks) == 4
    assert "actual 11.6 million pounds, error +7.6 million" in visitor.text(marks[0])


def test_page_json_and_csv_agree_as_of_a_day(visitor):
    rows = visitor.rows("/api/figures?q=deficit&as_of=2005")
    assert {row["actual"] for row in rows} == {11.2e6, None}
    assert "11.6" not in visitor.text("/?q=deficit&view=figures&as_of=2005")
    assert len(visitor.get("/download.csv?q=deficit&view=figures&as_of=2005").text.splitlines()) == len(rows) + 1


def test_a_forecasters_page_gives_the_typical_error(visitor):
    assert "typical error 37.5%" in visitor.text("/forecaster?speaker=Owen+Brack&check=20")
