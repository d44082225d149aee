"""English synonyms: weights that training/synonyms.py makes, and words of the news that its dictionary lacks."""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from ..registry import model_file
from .spellings import other_spelling

IN_THE_NEWS = """global warming, climate change; lorry, truck; motorway, highway, freeway; railway, railroad;
    aircraft, airplane, plane; airline, air carrier; mobile phone, cell phone, cellphone; laptop, notebook computer;
    self driving, driverless, autonomous vehicle; electric car, electric vehicle; drone, unmanned aircraft;
    firearm, gun; nuclear power, atomic power, nuclear energy, atomic energy; nuclear weapon, atomic weapon;
    atomic bomb, atom bomb, nuclear bomb; renewable energy, clean energy, green energy; solar power, solar energy;
    wind power, wind energy; fracking, hydraulic fracturing; greenhouse gas emissions, carbon emissions;
    unemployment, joblessness, jobless; layoff, job cuts, redundancies; recession, economic downturn;
    trade union, labor union; pay rise, pay raise, wage increase; house prices, home prices, housing prices;
    stock market, share market, equity market; share price, stock price; tariff, import duty; takeover, acquisition;
    bailout, rescue package; national debt, public debt, government debt; debt ceiling, debt limit; eurozone, euro area;
    cryptocurrency, digital currency, virtual currency; healthcare, health care; coronavirus, covid;
    bird flu, avian flu; vaccination, immunization; assisted suicide, assisted dying;
    same sex marriage, gay marriage;
    illegal immigrant, undocumented immigrant, illegal alien, unauthorized immigrant; migrant, immigrant;
    pensioner, retiree; elderly, senior citizens; teenager, teen; childcare, child care, day care; prison, jail;
    ceasefire, cease fire, truce; cyberattack, cyber attack; email, e mail; online shopping, e commerce;
    rubbish, garbage, trash; wildfire, forest fire, bushfire; earthquake, quake; spacecraft, spaceship;
    isis, isil, islamic state, daesh; al qaeda, al qaida; burma, myanmar; kiev, kyiv; peking, beijing; bombay, mumbai;
    holland, netherlands; gaddafi, qaddafi, gadhafi; hezbollah, hizbollah; olympics, olympic games"""

_ENDINGS = (("ies$", "y"), ("s$", ""), ("es$", ""), ("ed$", "e"), ("ed$", ""), ("ing$", "e"), ("ing$", ""))


def synonyms(words: str) -> dict[str, float]:
    """For a word or phrase in lower case, others that may mean the same, with weights up to 1."""
    table, own = _table(), [words, " ".join(other_spelling(word) or word for word in words.split())]
    for forms in (own, *([re.sub(ending, base, form) for form in own] for ending, base in _ENDINGS)):
        places = np.flatnonzero(np.isin(_words(), forms))  # loading Arrow's filters would slow every search
        rows = [row for at in places for row in table.slice(at, 1).to_pylist()]
        listed = {other: 1.0 for group in _groups() if not group.isdisjoint(forms) for other in group.difference(forms)}
        if rows or listed:
            return {row["other"]: row["weight"] for row in sorted(rows, key=lambda row: row["weight"])} | listed
    return {}


@cache
def _groups() -> list[set[str]]:
    return [{" ".join(words.split()) for words in group.split(",")} for group in IN_THE_NEWS.split(";")]


@cache
def _words() -> NDArray[np.object_]:
    words: NDArray[np.object_] = _table()["word"].to_numpy()
    return words


@cache
def _table() -> pa.Table:
    return pq.ParquetFile(model_file("en", "synonyms.parquet")).read(use_threads=False)
