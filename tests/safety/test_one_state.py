"""Whatever is killed, waiting or running meanwhile, every command meets one whole state."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest
from PIL import Image

from mystery_table.backups import restoring
from mystery_table.backups.contents import own_files
from mystery_table.cli import demo, main
from mystery_table.decks.installed import installed_pictures
from mystery_table.files import DRAFT
from mystery_table.service.data_folder import open_table
from mystery_table.store.restoring import BEGUN, STAGED, Restoring
from mystery_table.store.store import Store
from tests.hardware.panels import put
from tests.safety.conftest import OPENING, save_game, started

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the kills need fork")


@pytest.fixture(autouse=True)
def _no_syncs(monkeypatch):
    """A kill, unlike a power cut, loses nothing for want of them."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


def run(data, *words):
    return main([*map(str, words), "--data", str(data)])


def state(data):
    return started(data)[1], {name: (data / name).read_bytes() for name in own_files(data)}


def pictures(folder, colour):
    Image.new("RGB", (2, 2), colour).save(folder / "van.png")
    put(folder, {"pictures.csv": f"picture,name,art\nvan,{colour},van.png\n"})
    return "deck", "install", "--dominoes", folder / "pictures.csv"


def killed(data, *words):
    """A copy of the folder for each rename and removal, as a kill just before it leaves it.
    `faults/writes.py` kills at every write."""
    for at in count(1):
        trial = shutil.copytree(data, data.with_name(f"trial-{at}"))
        if (child := os.fork()) == 0:
            steps = count(1)

            def die(event, args, at=at, steps=steps):
                removes = event == "os.remove" and args[1] == -1 and DRAFT not in str(args[0])
                if (removes or event == "os.rename") and next(steps) == at:
                    os._exit(9)

            try:
                sys.addaudithook(die)
                os._exit(run(trial, *words))
            finally:
                os._exit(3)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        yield trial
        if status != 9:
            assert status == 0 and at > 1
            return


@pytest.fixture
def theirs(data, tmp_path):
    """A backup that differs from `data` in its games and its pictures."""
    save_game(other := tmp_path / "other", OPENING, "1 draw")
    assert run(data, *pictures(tmp_path, "red")) == run(other, *pictures(tmp_path, "blue")) == 0
    assert run(other, "backup", tmp_path / "theirs.zip") == 0
    return tmp_path / "theirs.zip"


def stage(data, backup):
    with backup.open("rb") as file:
        restoring.stage_restore(data, file)


def test_after_a_killed_restore_a_backup_is_no_mixture_and_later_work_stays(data, theirs, tmp_path):
    whole, seen = [state(data), state(tmp_path / "other")], []
    put(tmp_path, {"tags.csv": "box,game,piece,uid\nRed,dominoes,van-van,04A1B2C3\n"})
    for trial in killed(data, "restore", theirs):
        twin = shutil.copytree(trial, f"{trial}-twin")
        assert run(twin, "backup", tmp_path / "after.zip") == 0
        assert run(tmp_path / "new", "restore", tmp_path / "after.zip") == 0
        assert run(trial, "box", "import", tmp_path / "tags.csv") == 0
        assert state(trial) == state(tmp_path / "new")
        seen.append(whole.index(state(trial)))
        with closing(Store(trial)) as store:
            assert store.tags.find("04A1B2C3")
    assert seen == sorted(seen) and set(seen) == {0, 1}


def test_a_killed_backup_leaves_the_one_before(data, theirs, tmp_path):
    whole, seen = [state(tmp_path / "other"), state(data)], []
    for _ in killed(data, "backup", theirs):
        assert run(tmp_path / "new", "restore", theirs) == 0
        seen.append(whole.index(state(tmp_path / "new")))
    assert seen == [0, 1] and not list(tmp_path.glob(".*"))


def test_a_killed_install_leaves_no_name_without_its_picture(data, theirs, tmp_path):
    vans = [installed_pictures(one)["van"] for one in killed(data, *pictures(tmp_path, "lime"))]
    assert [van.name for van in vans] == ["red", "red", "lime"] and all(van.image for van in vans)


def test_the_draft_of_a_killed_install_goes_with_the_next_install_or_start(data, tmp_path):
    install, left = pictures(tmp_path, "lime"), 0
    for at, trial in enumerate(killed(data, *install)):
        left += len([*trial.rglob(f"{DRAFT}*")])
        assert run(trial, *install) == 0 if at % 2 else started(trial)
        assert not [*trial.rglob(f"{DRAFT}*")]
    assert left == 2


def test_a_restore_is_refused_while_a_demo_runs(data, theirs, monkeypatch, capsys):
    def play(*_):
        assert run(data, "restore", theirs) == 1
        raise KeyboardInterrupt

    monkeypatch.setattr(restoring, "WAIT_FOR_OTHERS", 0)
    monkeypatch.setattr(demo, "demonstrate", play)
    assert run(data, "demo", "dominoes") == 130
    assert "nothing was restored" in capsys.readouterr().err
    assert started(data) == (None, [OPENING])


def test_nothing_is_written_while_a_restore_waits_and_it_can_be_cancelled(
    data, theirs, monkeypatch
):
    before = state(data)
    monkeypatch.setattr(restoring, "WAIT_FOR_TABLE", 0.01)
    with closing(open_table(data)):
        assert run(data, "restore", theirs) == 0
        assert run(data, "deck", "reset", "--dominoes") == run(data, "export") == 1
        with pytest.raises(Restoring):
            save_game(data)
        assert run(data, "restore", "--cancel") == 0
    assert state(data) == before


def test_a_command_waits_for_the_running_table_to_restore(data, theirs, capsys):
    with ThreadPoolExecutor(1) as beside:
        with closing(open_table(data)):
            stage(data, theirs)
            export = beside.submit(run, data, "export")
        assert started(data)[1] == [OPENING, "1 draw"] and export.result() == 0
    assert "1 draw" in capsys.readouterr().out


def test_a_restore_that_has_begun_is_finished_rather_than_cancelled(data, theirs, capsys):
    stage(data, theirs)
    (data / STAGED).rename(data / BEGUN)
    assert run(data, "restore", "--cancel") == 1
    assert "cannot be cancelled" in capsys.readouterr().err
    assert started(data) == (None, [OPENING, "1 draw"])


def test_a_restore_that_the_card_spoils_half_way_goes_back(data, theirs):
    before = state(data)
    assert run(data, "restore", theirs) == 0
    (data / BEGUN).write_bytes(bytes(999))
    assert started(data)[0] == "The backup was not restored." and state(data) == before
