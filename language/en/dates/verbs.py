"""The words that show a clause's tense."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUTURE_AUXILIARIES = _words("will shall won't we'll i'll he'll she'll they'll it'll you'll 'll gonna")
MODALS = _words("would could should might must may can cannot wouldn't can't")
BE_PRESENT = _words("is are am isn't aren't it's he's she's that's there's we're they're i'm you're 're")
HAVE = _words("has have had having hasn't haven't hadn't we've i've they've you've 've")

LOOKING_AHEAD = _words(
    """scheduled slated due payable expected expects expect expecting planning plans planned intends intend
    aims hopes hope hoping poised forecast forecasts forecasting projected predicts predict predicted
    anticipates anticipate anticipated sees upcoming forthcoming maturing expiring effective postponed
    adjourned rescheduled deferred preparing prepares looming awaiting awaits pending"""
)
"""Words that put what follows them in the future, whatever their own tense."""
FORETOLD = _words("forecast projected predicted anticipated")
"""Words that look ahead, unless "in" follows with the date of the forecast itself."""
BEFORE_INFINITIVE = _words(
    """is are am was were set going likely unlikely ready about plan aim wants want agreed agrees agree
    promised promises pledged pledges vowed vows threatens proposes seeks seeking needs
    need has have on track prepared required invited"""
)
"""Words that look ahead when "to" and a verb follow."""
BEFORE_FOR = _words("set plan call calls called calling ready prepare prepared target outlook headed bound")
"""Words that look ahead when "for" follows."""
BEFORE_UNTIL = _words(
    "off delayed extended suspended recessed given gave has have delay extend back closed shut remain"
)
"""Words that look ahead when "until" follows."""

NOUNS_TOO = _words("pay record end start")
"""Verbs that are nouns too, and count only right before a date, as in a notice's "Pay April 15"."""
TIMETABLE = (
    _words(
        """begins begin starts opens closes ends expires expire matures mature meets meet resumes resume takes
    goes go heads leaves arrives returns travels visits faces holds hosts kicks airs premieres debuts
    launches votes runs continues convenes sails retires turns plays deadline"""
    )
    | NOUNS_TOO
)
"""Present tenses that news uses for what is arranged."""

SPEECH = _words(
    """said says say told tells announced reported added stated confirmed noted warned wrote declared
    indicated disclosed suggested explained tweeted"""
)
IRREGULAR_PAST = _words(
    """was were did wasn't weren't didn't been arose ate became began begun bore born bought broke brought
    built came caught chose dealt done drew drove fell felt fled flew fought found froze gave given gone got
    grew heard held hid hit hung kept knew laid led left lent lost made meant met paid quit ran rang rose
    sang sank sat saw seen sent shook shot shown shrank slid sold sought spent spoke spoken stole stood struck
    swept swore sworn taken taught thought threw took tore undertook underwent upheld went withdrew woke won
    wore written fallen risen grown overtook shut lit blew burnt dug forgot rode sped spun stuck ago"""
)
NOT_PAST = _words(
    """need speed feed seed indeed proceed exceed succeed breed greed creed deed weed bleed hundred red bed
    fed ted ed ned fred jared reed mohammed mohamed ahmed alfred sacred hatred naked united limited based
    aimed related armed called named detailed unprecedented combined continued alleged unidentified
    unspecified designed intended involved concerned interested located supposed preferred subordinated
    fixed advanced unexpected sophisticated unchanged compared adjusted estimated consolidated embattled"""
)
"""Words in -ed that are no verbs, or that describe a state and say nothing of the clause's time."""

DETERMINERS = _words("the a an its his their our my your any this these those some no each every another")
ADVERBS = _words(
    """not also now still already just never only first then currently widely tentatively officially formally
    finally recently later all both probably likely fully originally previously initially"""
)
PREPOSITIONS = _words("on in at by of for from with during until through after before into about over")
CLAUSE_OPENERS = _words("but that which who when while if because although though and as so where whether")
PRONOUNS = _words("he she it they we i you")
SUBJECTS = PRONOUNS | _words("that there the a an its his her their")
