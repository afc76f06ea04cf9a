"""Where the worker listens. The client imports this for every event, so it uses only `os`."""

import os
import stat
import sys
import zlib

import pilja


def is_wanted() -> bool:
    """`PILJA_WORKER=0` switches the worker off."""
    return hasattr(os, "getuid") and os.environ.get("PILJA_WORKER", "").lower() not in ("0", "off")


def private_folder(*, create: bool = False) -> str | None:
    """The user's folder for sockets; None unless it is theirs alone."""
    if not hasattr(os, "getuid"):
        return None
    parent = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("TMPDIR") or "/tmp"
    folder = os.path.abspath(os.path.join(parent, f"pilja-{os.getuid()}"))
    try:
        if create:
            os.makedirs(folder, mode=0o700, exist_ok=True)
        status = os.lstat(folder)
    except OSError:
        return None
    is_private = status.st_uid == os.getuid() and not status.st_mode & 0o077
    return folder if stat.S_ISDIR(status.st_mode) and is_private else None


def name(suffix: str) -> str:
    """Each installation has its own worker."""
    installation = f"{sys.prefix} {pilja.__file__}".encode(errors="replace")
    return f"{zlib.crc32(installation):08x}.{suffix}"
