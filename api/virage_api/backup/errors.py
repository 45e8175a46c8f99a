class MaintenanceError(RuntimeError):
    """Why a copy was refused, in plain words."""
