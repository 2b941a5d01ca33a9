import pytest

from mystery_table.computer.sticks import MOUNTS, StickFault, write_to_stick


def test_files_go_to_the_stick_that_came_last_and_a_fault_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv(MOUNTS, str(tmp_path))
    with pytest.raises(StickFault, match="Plug a USB stick"):
        write_to_stick("Pieces", {"tiles.pdf": b"%PDF"})
    for name in "sda1", "sdb1":
        (tmp_path / name).mkdir()
    write_to_stick("Pieces", {"tiles.pdf": b"%PDF"})
    assert [*tmp_path.rglob("*.*")] == [tmp_path / "sdb1/Pieces/tiles.pdf"]
    with pytest.raises(StickFault, match="cannot be written"):
        write_to_stick("Pieces/tiles.pdf", {"cards.pdf": b"%PDF"})
