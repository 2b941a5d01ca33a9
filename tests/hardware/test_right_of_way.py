from threading import Event, Thread

from mystery_hardware import right_of_way


def test_sums_wait_until_the_tap_has_been_answered(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST", 60)
    done = Event()
    sums = Thread(target=lambda: (sum(right_of_way.giving_way(range(20))), done.set()))
    with right_of_way.right_of_way():
        sums.start()
        assert not done.wait(0.05)
    assert done.wait(30)


def test_the_right_of_way_lapses_if_its_holder_waits_for_the_sums(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST", 0.01)
    with right_of_way.right_of_way():
        assert [*right_of_way.giving_way(range(20))] == [*range(20)]
