"""Why there is no answer. Each message names the cause and the remedy."""


class Error(Exception):
    """The base of every exception of this package."""


class InputError(Error, ValueError):
    """The input is not a legal position or request."""


class NotCoveredError(Error, LookupError):
    """The tables that would answer have not been built."""


class DamagedError(Error):
    """A file is not what a builder wrote."""


class MissingError(Error):
    """A file that the directory lists is gone."""


class RefusedError(Error, OSError):
    """The system refused: disk, memory, permissions or a lock."""


class NewerFormatError(RefusedError):
    """A file is of a later format than this version reads. It is not damaged, and nothing changes it."""
