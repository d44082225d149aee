"""What users are told of articles that were not analysed."""

from .registry import how_to_analyse, language_name


def not_analysed(language: str, articles: int, which: str = "") -> str:
    counted = f"{articles:,} {which}article{'s' * (articles != 1)} in {language_name(language)}"
    remark = (
        f"{counted} can be searched, but {'were' if articles != 1 else 'was'} not analysed for dates or predictions."
    )
    return f"{remark} {how_to_analyse(language) or ''}".strip()
