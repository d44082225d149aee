from chronoseek import Archive
from chronoseek.index.snapshot import open_snapshot
from chronoseek.retrieval.cache import LIGHTEST, ResultCache


def test_answers_are_kept_but_not_without_end(sample):
    cache, computed = ResultCache(2 * LIGHTEST), []
    with open_snapshot(sample.folder) as snapshot:
        for topic in ("tram", "tram", "cod", "sea", "tram"):
            cache.get(snapshot, topic, lambda topic=topic: computed.append(topic))
    assert computed == ["tram", "cod", "sea", "tram"]


def test_a_kept_list_follows_ingests_and_rejections(archive_of, jsonl):
    archive = Archive(archive_of("The pier will open in 1990.").folder, cache=True)
    [first] = archive.findings("pier")
    archive.ingest(jsonl("A new pier will be built in 1995.", name="more.jsonl"))
    assert archive.findings("pier").total == 2
    archive.review(first.prediction.id, rejected=True)
    assert [row.prediction.latest.year for row in archive.findings("pier")] == [1995]
