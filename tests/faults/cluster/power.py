"""Loss of power: every file of a folder goes back to what it held when it was last flushed."""
import contextlib
import fcntl
import shutil
import struct
from collections.abc import Iterator
from pathlib import Path

FS_IOC_GETVERSION = 0x80087601


class Power:
    """`recorder` is flush_recorder.cpp, built. Processes that write to `disk` must have `environment`."""

    def __init__(self, recorder: Path, disk: Path, folder: Path) -> None:
        self._disk = disk
        self._flushed = folder / "flushed"
        self._flushed.mkdir()
        self._flushed.chmod(0o777)
        # PostgreSQL runs as another user, who may be unable to read the build folder.
        self.environment = {"LD_PRELOAD": str(shutil.copy(recorder, folder)), "LETO_FLUSHED": str(self._flushed)}

    def _files(self) -> Iterator[tuple[Path, Path]]:
        """Each with the path of its flushed copy."""
        for path in self._disk.rglob("*"):
            if path.is_file():
                generation = 0
                with contextlib.suppress(OSError), path.open("rb") as file:
                    generation = struct.unpack("l", fcntl.ioctl(file, FS_IOC_GETVERSION, bytes(8)))[0]
                yield path, self._flushed / f"{path.stat().st_ino}-{generation}"

    def flush_all(self) -> None:
        for path, copy in self._files():
            shutil.copyfile(path, copy)

    def drop_unflushed(self) -> None:
        """No process may be writing. A file that was never flushed keeps its name, and is empty."""
        for path, copy in self._files():
            path.write_bytes(copy.read_bytes() if copy.exists() else b"")
