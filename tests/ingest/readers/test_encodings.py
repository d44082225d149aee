import json

import pytest

from chronoseek.ingest.inputs.stream import ArticleStream
from chronoseek.ingest.options import ReadOptions

STORIES = {
    "cp1250": "Zarząd portu ogłosił, że nowy most zostanie otwarty w przyszłym roku.",
    "cp1251": "Совет порта сообщил, что новый мост откроется в следующем году.",
    "cp1252": "The toll will be £2, and the shares fell by 1½ points.",
    "mac_roman": "He said “yes” – it’s fine at the café.",
    "cp1253": "Η νέα γέφυρα θα ανοίξει του χρόνου, είπε ο δήμαρχος της πόλης.",
    "cp1254": "Yeni köprü gelecek yıl açılacak, dedi belediye başkanı.",
    "gb18030": "港务局周一表示，新的跨海大桥将于明年建成通车，渡轮届时将停止运营。",
    "cp932": "①政府は二日、髙橋の新しい橋を来年までに完成させる計画を発表した。",
    "cp949": "정부는 새로운 다리를 내년까지 완공할 계획이라고 발표했다.",
    "iso2022_jp": "政府は二日、新しい橋を来年までに完成させる計画を発表した。",
    "utf-16": "The café’s owner said that the bridge will open next year.",
}
LAYOUTS = {
    "a.csv": lambda text: f'date,text\n1987-03-02,"{text}"\n',
    "a.jsonl": lambda text: json.dumps({"date": "1987-03-02", "text": text}, ensure_ascii=False),
    "1987-03-02.txt": str,
    "a.xml": lambda text: (
        '<nitf><head><pubdata date.publication="19870302"/></head>'
        f"<body><body.content><p>{text}</p></body.content></body></nitf>"
    ),
}


def page(text, charset):
    head = f'<meta charset="{charset}"><meta property="article:published_time" content="1987-03-02">'
    return f"<html><head>{head}</head><body><article><h1>Bridge</h1><p>{text}</p></article></body></html>"


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("codec", STORIES)
def test_a_code_page_is_found_in_any_format(read, codec, name):
    assert read(LAYOUTS[name](STORIES[codec]).encode(codec), name) == [("1987-03-02", "", STORIES[codec])]


@pytest.mark.parametrize(
    ("label", "codec"),
    [("latin1", "cp1252"), ("x-sjis", "cp932"), ("gb2312", "gb18030"), ("ks_c_5601-1987", "cp949")],
)
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_label_means_what_it_does_to_a_browser(read, label, codec, is_saved_again):
    assert read(page(STORIES[codec], label).encode("utf-8" if is_saved_again else codec))[0][2] == STORIES[codec]


def test_a_page_that_wrongly_declares_utf8(read):
    assert read(page(STORIES["cp1251"], "utf-8").encode("cp1251"))[0][2] == STORIES["cp1251"]


def test_a_page_that_its_declared_code_page_cannot_read_is_reported(read):
    assert read(page(STORIES["cp1251"], "euc-jp").encode("cp1251"))[0][1] == "wrong_encoding"


@pytest.mark.parametrize("charset", ["utf-8", "", "iso-8859-1"])
def test_a_stray_byte_does_not_garble_a_page(read, charset):
    assert read(page(STORIES["utf-16"], charset).encode() + b"<!-- \xa9 -->")[0][2] == STORIES["utf-16"]


def test_a_stray_byte_in_a_table_costs_its_own_row(read):
    content = LAYOUTS["a.csv"](STORIES["utf-16"]).encode() + b"1987-03-03,\xa9 Gazette\n"
    assert read(content) == [("1987-03-02", "", STORIES["utf-16"]), (3, "wrong_encoding")]


def test_a_guess_from_little_text_is_told(tmp_path):
    (tmp_path / "a.csv").write_bytes("date,text\n1987-03-02,Новый мост\n".encode("cp1251"))
    stream = ArticleStream([tmp_path], ReadOptions())
    assert [article.text for article in stream] == ["Новый мост"]
    assert "read as cp1251" in stream.remarks[0]
