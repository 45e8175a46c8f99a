class MaintenanceError(RuntimeError):
    """Why a copy was refused, in plain words."""


class NotWholeError(ValueError):
    """Why a file is not what `virage backup` wrote."""
