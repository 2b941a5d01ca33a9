"""Makes a backup, which holds one moment's state without its passwords."""

import os
import shutil
from itertools import islice
from pathlib import Path

from mystery_engine.phrase import Series, Text, say
from mystery_table.backups import archive
from mystery_table.backups.contents import other_files, own_files, texts
from mystery_table.backups.soundness import damaged_files
from mystery_table.files import put
from mystery_table.store import recovery, secrets
from mystery_table.store.database import FILE
from mystery_table.store.disk import drafts, sweep
from mystery_table.store.errors import NotSaved
from mystery_table.store.restoring import no_restore


def write_backup(data: Path, path: Path) -> list[Text]:
    """Writes a backup, even beside a running table. Returns remarks for the owner."""
    with no_restore(data):
        return copy_table(data, path, with_others=True)


def copy_table(
    data: Path, path: Path, *, with_others: bool, database: Path | None = None
) -> list[Text]:
    """The caller keeps restores away. `database` is a checked copy to use, if there is one."""
    remarks = list[Text]()
    try:
        sweep(path.parent)
        with drafts(path.parent) as work:
            if database:
                shutil.copyfile(database, work / FILE)
            else:
                recovery.snapshot(data, work / FILE)
            if lacks_password := secrets.leave_out(work / FILE):
                remarks.append(say("The broker's password is left out."))
            files = {FILE: work / FILE, **_own(data, work, remarks)}
            if not archive.fits(files):
                raise NotSaved(f"{path} cannot be written: {archive.too_large()}")
            if with_others:
                files |= _others(data, path, files, remarks)
            archive.pack(work / "zip", files, archive.Manifest(lacks_password))
            put(work / "zip", path)
    except OSError as error:
        is_ours = Path(error.filename or path).is_relative_to(data)
        cause = f"{error.filename}: " if error.filename and is_ours else ""
        raise NotSaved(f"{path} cannot be written: {cause}{error.strerror}") from error
    return remarks


def some_of(names: list[str]) -> Series:
    shown = [name.encode(errors="replace").decode() for name in names[:5]]
    return Series((*shown, "…") if names[5:] else tuple(shown))


def _own(data: Path, work: Path, remarks: list[Text]) -> dict[str, Path]:
    """The deck is copied before its pictures are listed, as an install may be adding both."""
    copied = [name for name in texts() if (data / name).is_file()]
    for name in copied:
        (work / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(data / name, work / name)
    files = {name: data / name for name in own_files(data) if name not in texts()}
    damaged = damaged_files(work)
    for name in copied:
        # Under its own name, a damaged file would make a restore refuse the whole backup.
        kept = f"{name}.damaged" if name in damaged else name
        files[kept] = work / name
        if kept != name:
            remark = say(
                "{file} is damaged ({cause}). The backup has it as {kept}, which no table uses.",
                file=name,
                cause=damaged[name],
                kept=kept,
            )
            remarks.append(remark)
    return files


def _others(data: Path, path: Path, own: dict[str, Path], remarks: list[Text]) -> dict[str, Path]:
    """Returns other people's files. Trouble with them never stops the backup."""
    files, left_out, target = {}, [], path.resolve()
    for name in islice(other_files(data), archive.FILE_LIMIT + 1):
        file = data / name
        if file.name == target.name and file.resolve() == target:
            continue
        is_free = name not in own and name != archive.MANIFEST
        if is_free and archive.can_hold(name) and os.access(file, os.R_OK):
            files[name] = file
        else:
            left_out.append(name)
    if not archive.fits(own | files):
        files, left_out = {}, [*files, *left_out]
    if left_out:
        remark = say(
            "These are not the table's own files, and a backup cannot hold them: {names}",
            names=some_of(left_out),
        )
        remarks.append(remark)
    return files
