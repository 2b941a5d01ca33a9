from contextlib import closing

from mystery_table.service.data_folder import open_table
from mystery_table.store import recovery
from mystery_table.store.database import FILE
from tests.web.cafe import begin
from tests.web.test_staff import file


def test_a_waiting_restore_holds_up_changes_until_it_is_cancelled(store, staff):
    backup = staff.send("/backup").data
    kept = begin(store)
    staff.send("/backup/restore", backup=file(backup, "b.zip"), sure="on")
    for path in "/deck/cards/reset", "/leaders/hide":
        refused = staff.send(path, name="Ann")
        assert refused.status_code == 409 and "on the Backup page" in refused.text
    assert "is cancelled" in staff.send("/backup/cancel").text
    with closing(open_table(store.data)) as opened:
        assert opened.store.games.latest().uuid == kept.uuid


def test_staff_go_back_to_the_copy_from_before_a_restore(store, staff):
    backup = staff.send("/backup").data
    kept = begin(store)
    staff.send("/backup/restore", backup=file(backup, "b.zip"), sure="on")
    assert "Before a restore" in staff.send("/backup/finish").text and not store.games.latest()
    assert staff.get("/staff/backup/copies/before-restore-1.zip").data.startswith(b"PK")
    assert staff.send("/backup/restore", copy=f"../{FILE}", sure="on").status_code == 400
    staff.send("/backup/restore", copy="before-restore-1.zip", sure="on")
    with closing(open_table(store.data)) as opened:
        assert opened.store.games.latest().uuid == kept.uuid


def test_staff_are_told_that_a_backup_took_over(store, staff):
    recovery.back_up(store.data)
    store.close()
    assert "damaged" not in staff.get("/staff").text
    (store.data / FILE).write_bytes(b"S")
    open_table(store.data).close()
    assert "Were damaged" in staff.get("/staff").text
    assert "found damaged on" in staff.get("/staff/backup").text
