import schemathesis

from virage_api.lib.http.parameters import MAX_WAIT_SECONDS


@schemathesis.hook
def before_call(context, case, kwargs):
    """Shorten a valid wait, which would only hold the run up. An invalid one is sent as it is."""
    try:
        if 0.001 < float(case.query["wait"]) <= MAX_WAIT_SECONDS and case.query["wait"] is not True:
            case.query["wait"] = 0.001
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
