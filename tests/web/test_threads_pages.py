import json


def test_the_deadlines_tab_quotes_each_step_and_the_ending(visitor):
    [tab] = visitor.page("/?q=bridge").xpath("//nav[@id='tabs']/a[.='Deadlines']/@href")
    steps = [" ".join(step.text_content().split()) for step in visitor.page(tab).xpath("//section/ol/li")]
    assert len(steps) == len(visitor.rows("/api/deadlines?q=bridge")[0]["deadlines"]) + 1
    assert "The bridge will open in 1990" in steps[0]
    assert "How it ended" in steps[-1] and "opened" in steps[-1]


def test_a_threads_download_cites_its_first_deadline(visitor):
    [line] = visitor.get("/download.jsonl?q=bridge&view=deadlines&as_of=1990").text.splitlines()
    assert json.loads(line)["citation"].endswith("12 Mar 1985")


def test_later_steps_are_hidden_as_of_an_earlier_day(visitor):
    [thread] = visitor.rows("/api/deadlines?q=bridge&as_of=1990")
    assert [step["latest"] for step in thread["deadlines"]] == ["1990-12-31", "1992-12-31"]


def test_a_repeated_claim_leads_to_its_repetitions(visitor):
    link = visitor.page("/?q=bridge&view=claims").xpath("//a[starts-with(., 'Said ')]")[0]
    listed = visitor.page(link.get("href").partition("#")[0]).xpath("//li[starts-with(@id, 'r-')]")
    assert len(listed) == int(link.text_content().split()[1]) > 1
