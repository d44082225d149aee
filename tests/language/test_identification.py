from datetime import date

import pytest

from chronoseek.core.records import Article, Published
from chronoseek.language.annotation import annotate
from chronoseek.language.identification import identify
from chronoseek.language.registry import how_to_analyse, is_analysed, language_name

PUBLISHED = Published(date(2011, 3, 9))
FRENCH = "Le maire a annoncé que le nouveau pont sur la rivière sera ouvert en 2030."
ENGLISH = "The bridge will open in 2030. Work began last year."

CASES = [
    ("en", ""),
    ("en", "Bridge opens"),
    ("en", "BANCO DE ALMARA SETS BOND ISSUE"),
    ("en", "Café owner sues"),
    ("en", "Shr 12 cts vs 9 cts Net 1,200,000 vs 900,000 Revs 14.1 mln"),
    ("en", "1987 12.5 13.1\n1988 14.0 15.2"),
    ("en", "Tbe conncil met ou Tuesdav aud resolved tbat tbe new bridge sball be bnilt next vear."),
    ("en", "The mayor ended with the words 頑張りましょう and left."),
    ("en", "Town Names New Park 希望"),
    ("en", "The banner read Мир и труд as the march went by."),
    ("fr", FRENCH),
    ("de", "Die Regierung plant neue Brücke"),
    ("de", "STADTRAT BESCHLIESST NEUES GESETZ FÜR DIE BRÜCKE"),
    ("es", "El puente se abrirá en 2030"),
    ("nl", "De brug is in 2030 klaar, zegt de minister van verkeer."),
    ("fi", "Hallitus aikoo rakentaa uuden sillan joen yli ensi vuoden aikana"),
    ("ru", "Правительство построит новый мост в 2030 году"),
    ("ko", "정부는 내년에 다리를 건설할 계획이다"),
    ("zh", "政府计划明年建成新大桥"),
    ("zh", "政府計劃明年興建新大橋，預計於兩年後通車"),
    ("ja", "新大橋来春開通"),
    ("ja", "訃報 澤田眞一氏"),
    ("ja", "ﾛﾎﾞｯﾄ"),
    ("ja", "Almara Pocket Phone Mini X2発売"),
    ("ja", "詳細は https://example.org/the/new/bridge/over/the/river を参照。"),
]


@pytest.mark.parametrize(("code", "text"), CASES)
def test_a_headline_or_a_sentence_is_enough(code, text):
    assert identify(Article(PUBLISHED, text, "")) == identify(Article(PUBLISHED, "", text)) == code


def test_an_opening_quotation_does_not_decide():
    assert identify(Article(PUBLISHED, "", f"{FRENCH} " * 8 + f"{ENGLISH} " * 80)) == "en"


def test_an_unsupported_language_is_named_and_has_no_sentences():
    annotations = annotate([Article(PUBLISHED, "", text) for text in (FRENCH, ENGLISH)])
    assert (annotations.languages, annotations.analysed) == (["fr", "en"], [False, True])
    assert [len(sentences) for sentences in annotations.sentences] == [0, 2]
    assert len(annotations.terms) == 2
    assert (language_name("fr"), is_analysed("fr"), how_to_analyse("fr")) == ("French", False, None)


def test_a_batch_with_nothing_to_analyse_has_no_terms():
    assert len(annotate([Article(PUBLISHED, "", FRENCH)]).terms) == 0
