"""What is wrong with a file or with one of its matches, in the player's language."""

from virage_client.features.history.records.file import RecordFile
from virage_client.i18n.texts import Texts
from virage_engine.record_files import BrokenFileError
from virage_engine.verify import MalformedError, RecordError, UncheckableError


def record_texts(t: Texts) -> Texts:
    return t.with_catalogue("virage_client.features.history.records.locales")


def file_problem(file: RecordFile, t: Texts) -> str:
    """Nothing, for a file that was read whole."""
    if file.fault is None and not file.matches:
        return t("record.empty")
    if file.fault is None:
        return t("record.lost_letters") if file.has_lost_letters else ""
    if file.matches:
        return t("record.partly_read", line=file.fault.line, count=len(file.matches))
    return t(
        "record.broken" if isinstance(file.fault, BrokenFileError) else "record.other", line=file.fault.line
    )


def match_problem(error: RecordError, t: Texts) -> str:
    if isinstance(error, UncheckableError):
        return t("record.later")
    key = "record.damaged" if isinstance(error, MalformedError) else "record.altered"
    return t(f"{key}.at_move", move=error.move) if error.move else t(key)


def match_detail(error: RecordError, t: Texts) -> str:
    """The engine names a damaged field in a few words. What it says of an altered record is too long for a phone."""
    if isinstance(error, UncheckableError):
        return ""
    return str(error) if isinstance(error, MalformedError) else t("record.verify")
