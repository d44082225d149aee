from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek.core.records import Article, Published
from chronoseek.language.en.speakers.attribution import Attribution
from chronoseek.language.passages import passages


def speakers(text, title=""):
    article = Article(Published(date(1987, 3, 2)), title, text)
    sentences = passages(article, "en")
    return list(map(Attribution(article, sentences), range(len(sentences))))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('"The bridge will open in May," said Ada Penrose, the harbour engineer.', "Ada Penrose"),
        ("Acme Corp. said it will close the plant.", "Acme Corp."),
        ("Prices will rise, the Bank of Kessland predicted.", "Bank of Kessland"),
        ("Senate Majority Leader Ada Penrose (D-Ohio) has said she will run.", "Ada Penrose"),
        ("Ada Penrose, the harbour engineer, expects it to open soon.", "Ada Penrose"),
        ("The pier will be safe, Ada Penrose explained.", "Ada Penrose"),
        ("Rates could fall, according to the Kessland Institute.", "Kessland Institute"),
        ("The KPA projects that traffic will double.", "KPA"),
        ("Ada Penrose's forecast of a boom will be tested soon.", "Ada Penrose"),
        ("On Monday Mrs Penrose told reporters that she would stand.", "Penrose"),
        ("Acme Corp <ACME> said it will buy the yard.", "Acme Corp"),
        ("It will open, the council leader, Ada Penrose, told members.", "Ada Penrose"),
        ("Ada Penrose thanked Tom Vane, saying the pier would open in May.", "Ada Penrose"),
        ("Traders said the Bank of Kessland predicts prices will rise.", "Bank of Kessland"),
        ("Acme Corp is predicting that sales will fall.", "Acme Corp"),
        ("Traders in New York said prices would rise.", "traders"),
        ("He said Ada Penrose will resign.", None),
        ("The Kessland forecast will be published soon.", None),
        ("The pier will close if Ada Penrose said so.", None),
        ("The bridge will open next year.", None),
        ('Ada Penrose spoke first. Mayor Tom Vane was angry. "It will never open," he said.', "Tom Vane"),
        ("Acme Corp said sales rose. Rivals did worse. The company said it will hire.", "Acme Corp"),
        ('"We are late," Ada Penrose said. "The steel is not here. It will come in May."', "Ada Penrose"),
        ("Mayor Ada Penrose opened the mill. Penrose said it will grow.", "Ada Penrose"),
        ("Mayor Ada Penrose met Senator Tom Penrose. Penrose said it will grow.", "Penrose"),
        ("The Kessland Port Authority met. The KPA said fees will rise.", "Kessland Port Authority (KPA)"),
        ("Acme Corp said it bought the yard. Work will start in May.", "Acme Corp"),
        ("Acme Corp said it bought the yard. Analysts said it was dear. Work will start in May.", None),
        ("MR. VANE: Good morning. The pier will open in May.", "Vane"),
        ("MR. VANE: Good morning.\n\nQ The pier will open in May, surely.", None),
    ],
)
def test_the_speaker_of_the_last_sentence(text, name):
    speaker = speakers(text)[-1]
    assert (speaker and speaker.name) == name


def test_a_quotation_takes_the_speaker_of_its_closing_tag():
    assert speakers('"The pier will open. It is nearly built," Ada Penrose said.')[0].name == "Ada Penrose"


def test_a_headline_is_spelt_as_its_text_spells_the_name():
    assert speakers("Acme Corp has had a poor year.", "ACME SAYS IT WILL CLOSE YARD")[0].name == "Acme Corp"


@pytest.mark.parametrize("words", ["Analysts", "Engineers", "A senior official", "Treasury officials"])
def test_the_unnamed_are_shown_as_written(words):
    [speaker] = speakers(f"{words} said prices would rise.")
    assert (speaker.name.lower(), speaker.type) == (words.lower(), "unnamed")


def test_a_spokesperson_links_to_their_body():
    named, unnamed = (
        speakers(f"Fees will rise, {who} said.")[0]
        for who in ("Acme Corp spokeswoman Ada Penrose", "an Acme Corp spokesman")
    )
    assert (named.name, named.type, named.speaks_for) == ("Ada Penrose", "person", "Acme Corp")
    assert (unnamed.name, unnamed.type) == ("Acme Corp", "organization")


PIECES = """said says, according to the The he He it , . " “ ” : — ( ) < > and of Mr. Ada Penrose 's s' Acme Corp KPA
    will who spokesman report forecast that saying is President MR. VANE: Q MORE a Ministry Co"""


@given(st.lists(st.sampled_from([*PIECES.split(), "\n\n", ",”", "said."]), max_size=25), st.booleans())
def test_any_text_is_read_and_a_speaker_has_a_name(pieces, is_title):
    text = " ".join(pieces).replace(" ,", ",").replace(" 's", "'s")
    assert all(speaker.name.strip() for speaker in speakers(text, text * is_title) if speaker)
