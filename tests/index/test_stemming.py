import pyarrow as pa
from hypothesis import example, given
from hypothesis import strategies as st

from chronoseek.index.analyzer import index_terms
from chronoseek.index.sentence_hashes import sentence_hashes
from chronoseek.index.stemming import stemmed

TEXTS = st.lists(st.text("aeinsgTU.,'’— \n\xa0é1太陽ﾛﾎﾞ・Ａ⼈", max_size=30) | st.text(max_size=10), max_size=6)


@given(TEXTS)
@example(["U.S. (us) who’s 1,000 １，０００", "Mu\u0308ller δρόμος ข้าว co\xadop"])
@example(["Running universities’ cafés", "", "太陽\n電池 panels"])
def test_stemming_in_bulk_gives_the_terms_that_a_query_gets(texts):
    in_bulk = stemmed(pa.chunked_array([texts[:2], texts[2:]], pa.string())).to_pylist()
    assert [[term for term in terms.split(" ") if term] for terms in in_bulk] == list(map(index_terms, texts))


@given(TEXTS)
def test_a_sentences_wording_does_not_depend_on_its_neighbours(texts):
    together = list(zip(*(column.to_pylist() for column in sentence_hashes(texts)), strict=True))
    assert together == [tuple(column[0].as_py() for column in sentence_hashes([text])) for text in texts]
