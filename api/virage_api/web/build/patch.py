class PatchError(RuntimeError):
    """A file from a wheel is not as this release expects."""


def patched(name: str, content: bytes, *changes: tuple[str, str]) -> bytes:
    """`content` with each old text, which must be there exactly once, replaced by the new."""
    for old, new in changes:
        found = content.count(old.encode())
        if found != 1:
            raise PatchError(f"{name} has {old!r} {found} times, not once. Are flet and flet-web at 1.0.5?")
        content = content.replace(old.encode(), new.encode())
    return content
