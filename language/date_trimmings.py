"""What stands around a written date, and ways of writing it that no parser knows: `水, 13 3月 2019 10:15`."""

import re

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
ENGLISH_WEEKDAY = re.compile(r"(?i)\b(mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]*")

_WRAPPING = "[]\"' ,"
_AT = r"(?i:at|um|à|às|a las|alle|ore|om|kl\.?|klo|godz\.|в|[-–|@])"
# After a whole date, a clock may be written 10.15 or 10h15, and its zone in any way.
_CLOSING_CLOCK = re.compile(
    rf"(?:,? (?:{_AT} )?| ?(?:오[전후]|[上下]午|午[前後]) ?)\d\d?[:h.]\d\d(?:[:.]\d\d)?"
    r"(?: ?[A-Za-z+-][\w/:+-]*){0,2}$"
)
_WHOLE_DATE = re.compile(r"\d{4}\D+\d\d?\D+\d|\d\D+\d{4}|\d\W+[^\W\d_]+\W+\d|\d[./]\d\d?[./]\d\d")
_TIME_OF_DAY = re.compile(
    rf"(?:T|,?\s+(?:{_AT}\s+)?|^)\d{{1,3}}:\d\d(?::\d\d(?:[.,]\d+)?)?"
    r"(?:\s?(?i:[ap]\.?m\.?|uhr))?(?:\s?(?:Z|[A-Z]{1,3}T|UTC)\b)?(?:\s?[+-]\d\d(?::?\d\d)?)?(?:\s\([\w ]+\))?,?"
)
_SHORT_WEEKDAY = "lun|mar|mer|jeu|ven|sam|dim|mi[eé]|jue|vie|s[aá]b|dom|gio|mo|di|mi|do|fr|sa|so|ma|wo|vr|za|zo"
_DIGITS = r"\d\d?[-/.]\d\d?[-/.]\d\d|\d{4}[-/.]\d\d?[-/.]\d"
_OTHER_WEEKDAY = re.compile(
    rf"(?i)^[^\W\d_]{{1,12}}(?:-feira| \d)?\.?, ?(?={_DIGITS}|\d\d?\.? \S+(?: \d\d?)? \d{{4}})"
    rf"|^(?:{_SHORT_WEEKDAY})\.? (?={_DIGITS})| ?(?:星期|[周週])[一二三四五六日天]| ?\(?[월화수목금토일](?:요일\)?|\))"
)
_CHINESE_MONTHS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split()
_NUMBERED_MONTH = re.compile(
    rf"(?i)(\d\d?) (?:(\d\d?|{'|'.join(_CHINESE_MONTHS)}) ?月|th(?:g|áng) ?(\d\d?)),? (\d{{4}})"
)
_KOREAN = str.maketrans("년월일", "年月日")


def bare_date(text: str) -> str:
    """A date without its weekday, time of day and brackets. One whose month is a number and a sign becomes ISO."""
    text = text.strip(_WRAPPING).removesuffix(".0")
    if (clock := _CLOSING_CLOCK.search(text)) and _WHOLE_DATE.search(text, 0, clock.start()):
        text = text[: clock.start()]
    text = ENGLISH_WEEKDAY.sub("", _OTHER_WEEKDAY.sub("", _TIME_OF_DAY.sub(" ", text))).strip(_WRAPPING)
    if not text.isascii():
        text = text.translate(_KOREAN)
    if parts := _NUMBERED_MONTH.fullmatch(text):
        month = parts[2] or parts[3]
        return f"{parts[4]}-{month if month.isdecimal() else _CHINESE_MONTHS.index(month) + 1}-{parts[1]}"
    return text
