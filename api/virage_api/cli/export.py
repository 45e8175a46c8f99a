"""`virage export`."""


def export() -> None:
    pass
