from mystery_engine.phrase import Translator, say
from mystery_table.sound.host import LINGER, Host, Talk
from mystery_table.sound.line import line


def told(host, lines, now, talk=Talk.FULL):
    return [said.words for said in host.speak(lines, talk, Translator(), now)]


def over_and_over(one, times, talk=Talk.FULL):
    host = Host()
    return ["".join(told(host, [one], 60 * at, talk)) for at in range(times)]


def test_wordings_come_in_turn_and_a_line_that_was_heard_gets_short():
    assert over_and_over(line("A", "B", ""), 4) == ["A", "B", "", "A"]
    assert over_and_over(line("Long", short="Short", times=2), 3) == ["Long", "Long", "Short"]
    assert over_and_over(line("Once", short=""), 2) == ["Once", ""]


def test_a_line_is_the_same_line_whoever_it_names():
    host = Host()
    for now, who, expected in (0, "Ann", "Ann, it is you."), (60, "Ben", "Ben"):
        assert told(host, [line(say("{who}, it is you.", who=who), short=who)], now) == [expected]


def test_a_line_that_was_cut_off_is_said_in_full_again_and_so_it_is_to_a_new_party():
    host, lines = Host(), [line("A long explanation.", short="Short.")]
    told(host, lines, 0)
    host.hush(0.2)
    assert told(host, lines, 0.2) == ["A long explanation."]
    assert told(host, lines, 60) == ["Short."]
    host.hush(120)
    host.forget()
    assert told(host, lines, 120) == ["A long explanation."]


def test_a_brief_host_drops_extras_and_shortens_sooner_and_one_that_is_off_says_nothing():
    assert over_and_over(line("A joke.", extra=True), 1, Talk.BRIEF) == [""]
    assert over_and_over(line("Long", short="Short", times=5), 2, Talk.BRIEF) == ["Long", "Short"]
    assert over_and_over(line("Anything."), 1, Talk.OFF) == [""]


def test_captions_follow_the_speech_and_skip_what_the_screen_has():
    host = Host()
    one, two = host.speak(
        [line("First."), line("On screen.", shown=True)], Talk.FULL, Translator(), 10
    )
    [three] = host.speak([line("Last.")], Talk.FULL, Translator(), 10.1)
    assert three.starts == two.ends
    moments = one.starts, two.starts, three.starts, three.ends, three.ends + LINGER
    assert [host.caption(now) for now in moments] == ["First.", "", "Last.", "Last.", ""]
    host.hush(10.2)
    assert host.caption(10.2) == "" and not host.is_speaking(10.2)


def test_a_suspect_speaks_every_wording_of_its_line_and_silence_stays_silence():
    host, alibi = Host(), line("I was asleep.", short=("Asleep.", ""), voice=4)
    said = [host.speak([alibi], Talk.FULL, Translator(), 100 * turn) for turn in range(3)]
    assert [[(one.words, one.text.voice) for one in each] for each in said] == [
        [("I was asleep.", 4)],
        [],
        [("Asleep.", 4)],
    ]
