from urllib.parse import urlencode


def test_a_question_is_explained_and_only_its_topic_is_marked(visitor):
    url = "/?" + urlencode({"q": "What did people predict about the bridge before 1990?"})
    assert visitor.listed(url) == visitor.listed("/?q=bridge&until=1989") != []
    assert "Read as a question: the topic “bridge”" in visitor.text(url)
    article = visitor.page(url).xpath("//a[starts-with(@href, '/article/')]/@href")[0]
    for page in (url, article):
        assert {mark.text.lower()[:6] for mark in visitor.page(page).xpath("//mark")} == {"bridge"}


def test_a_suggestion_is_a_link_that_keeps_the_questions_period(visitor):
    page = visitor.page("/?" + urlencode({"q": "What was said about the brigde before 1990?"}))
    [link] = page.xpath("//ul[contains(@class, 'asking')]/li/a")
    assert (link.text, link.get("href")) == ("“bridge”", "/?q=bridge&until=1989")


def test_related_words_are_a_link_away_and_reach_the_json(visitor):
    [link] = visitor.page("/?q=railroad&view=articles").xpath("//a[@class='related']/@href")
    assert visitor.total(link) > visitor.total("/?q=railroad&view=articles")
    assert len(visitor.rows("/api/articles?q=railroad&related=1")) == visitor.total(link)
