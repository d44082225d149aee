from concurrent.futures import ThreadPoolExecutor

import pytest

from chronoseek.language.ja.words import split_words, terms_of
from chronoseek.language.tokens import DATE_MARKS


def test_words_have_offsets_lemmas_and_parts_of_speech():
    text = "𠮷田市は　ﾛﾎﾞｯﾄの導入を目指した。"
    words = split_words(text)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert {("ロボット", "名詞"), ("目指す", "動詞"), ("た", "助動詞")} <= {(word.lemma, word.pos) for word in words}


@pytest.mark.parametrize("unit", ["橋が開通する。", "あ", "ﷺ", "橋\ud800"])
def test_text_past_the_tokenizers_limit_is_read_to_its_end(unit):
    text = unit * (20_000 // len(unit))
    assert split_words(text)[-1].end == len(text)


def test_threads_get_the_same_words():
    text = "新しい橋は来年に開通する予定だ。" * 100
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(split_words, [text] * 16)) == [split_words(text)] * 16


def test_terms_leave_out_dates_numbers_and_punctuation():
    terms = terms_of([split_words(f"{DATE_MARKS['future']} に、ＮＡＳＡが３００を目指す。"), []])
    assert terms.as_lists().to_pylist() == [["nasa", "が", "に", "を", "目指す"], []]
