"""The staff's menu of backups: where they are kept, and making one now."""

import logging
import time
from pathlib import Path

from mystery_engine.phrase import say
from mystery_table.backups.elsewhere import (
    DOWNLOAD_ONE,
    Place,
    Progress,
    note_copy,
    progress_of,
    safety,
)
from mystery_table.computer.sticks import StickFault, sticks, takes_sticks
from mystery_table.store.errors import StoreError
from mystery_table.store.recovery import BY_STAFF
from mystery_table.store.restoring import BACKUPS
from mystery_table.store.store import Store
from mystery_table.table.choice import Choice
from mystery_table.table.device_state import DeviceState
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.staff.restoring import restore
from mystery_table.table.working import Working
from mystery_table.views import Label, Note, Notice, Tone

log = logging.getLogger(__name__)


def backups(store: Store, devices: DeviceState, back: Scene) -> Scene:
    def back_up() -> Scene:
        data, progress = store.data, progress_of(store)
        return Working(say("Making a backup"), lambda: _back_up(data, progress), done, menu)

    def done(result: Notice | Note) -> Response:
        again = backups(store, devices, back)
        return (again, result) if isinstance(result, Note) else Pages([result], again)

    items = [
        Action(Label("now", say("Back up now")), back_up),
        Action(Label("restore", say("Restore a backup")), lambda: restore(store, devices, menu)),
    ]
    menu = Choice(say("Backup"), items, back, hint=safety(store)[0])
    return menu


def _back_up(data: Path, progress: Progress) -> Notice | Note:
    from mystery_table.backups.on_sticks import FOLDER, copy_file
    from mystery_table.backups.writing import write_backup

    path, failed = data / BACKUPS / BY_STAFF, say("No backup was made.")
    try:
        path.parent.mkdir(exist_ok=True)
        write_backup(data, path)
    except (StoreError, OSError) as error:
        log.error("No backup was made: %s", error)
        return Note(failed, say("The memory card may be full or worn out."), Tone.TROUBLE)
    if not (found := sticks()):
        advice = say("Plug in a USB stick and do this again, or download it from the staff pages.")
        if not takes_sticks():
            advice = DOWNLOAD_ONE
        return Notice(say("Backup made"), (say("It is only on this table."), advice))
    try:
        copy_file(path, found[-1] / FOLDER / time.strftime("mystery-table-%Y-%m-%d-%H%M%S.zip"))
    except OSError as error:
        log.error("No backup was copied to the USB stick: %s", error)
        return Note(failed, StickFault.of(error).why, Tone.TROUBLE)
    note_copy(data, Place.STICK, progress)
    advice = say("Leave the stick in, and it gets each game as it ends.")
    return Notice(say("Backup made"), (say("It is on the USB stick."), advice), "star")
