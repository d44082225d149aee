"""Expected failures. Anything else is a bug and keeps its traceback."""


class ChronoseekError(Exception):
    """Something failed in a way that the user can mend; the message says how."""


class UsageError(ChronoseekError):
    """An argument, such as a query or a date, makes no sense."""


class InputError(ChronoseekError):
    """A file, or one record in it, cannot be read."""


class ArchiveError(ChronoseekError):
    """The archive is missing, busy, damaged or of another version."""


class NotFoundError(ChronoseekError):
    """The archive holds no article or prediction of that name."""


class ConflictError(ChronoseekError):
    """Saving would replace something that the person has not seen."""

    def __init__(self, message: str, *, is_hidden: bool = False) -> None:
        super().__init__(message)
        self.is_hidden = is_hidden
        """Whether `as_of` hides it. Otherwise it is newer than what they were shown."""
