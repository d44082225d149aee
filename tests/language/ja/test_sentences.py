"""Where Japanese sentences end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronoseek.language.ja.sentences import split_sentences
from chronoseek.language.spans import LONGEST_SENTENCE

WRAPPED = "市は港の再開発について、住民説明会\nを来月から各地区で順に開いていく方\n針を明らかにした。"


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "橋が開通した。|渋滞は減るのか？|　市長は喜んだ！",
        "社長は「増産する。来月から始める」と述べた。|株価は上がった。",
        "「本は『海。山。』という題だ。売れる」と話す。",
        "新駅（仮称。名前は公募する）ができる。",
        "「もう待てない。」|住民はそう語った。",
        "「もう待てない。」と住民は語った。",
        "社長は「増産する。|工場も建てる。|来年には動く。",
        "閉じ忘れ（がある。|社長は「増産する。建てる」と述べた。",
        "本当に来るのか？と誰もが思った。",
        "Yahoo!ニュースに載った。",
        "精度は3.5倍になった．|次に速度を測る．",
        "■港の再開発\n|市は計画を示した。",
        "港の再開発が始まる\n|市は、住民に計画を示した。",
        "日程は次の通り\n|・4月に着工\n|・9月に完成",
        "日時：4月1日\r\n|場所：市民会館",
        "市は計画を示し、\n住民は賛成した。",
        "見出し\n\n|本文である。",
        WRAPPED,
        WRAPPED.replace("\n", "\r\n"),
    ],
)
def test_sentences_end_where_marked(marked: str) -> None:
    assert sentences(marked.replace("|", "")) == [piece.strip() for piece in marked.split("|")]


def test_stray_brackets_far_apart_do_not_swallow_the_article() -> None:
    assert len(sentences("「" + "橋が開通した。" * 200 + "」")) == 200


def test_text_without_stops_is_cut_at_commas() -> None:
    pieces = sentences("東の町、" * 1000)
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert all(piece.endswith("、") for piece in pieces)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("あ町A1。、！?．「」『』（）・ 　\n\r\f\u2028\u2029"))
def test_spans_are_ordered_trimmed_and_hold_every_letter(text: str) -> None:
    spans = split_sentences(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(piece and piece == piece.strip() for piece in sentences(text))
    assert [*filter(str.isalnum, "".join(sentences(text)))] == [*filter(str.isalnum, text)]
