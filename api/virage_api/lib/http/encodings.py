import re
from collections.abc import Mapping


def accepted_encodings(headers: Mapping[str, str]) -> set[str]:
    """Those in `Accept-Encoding`, less any that it turns down with `q=0`."""
    header = headers.get("accept-encoding", "").lower().replace(" ", "")
    offers = (offer.partition(";") for offer in header.split(","))
    return {name for name, _, weight in offers if not re.fullmatch(r"q=0(\.0*)?", weight)}
