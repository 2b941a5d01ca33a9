import wave
from contextlib import closing
from io import BytesIO

import pytest
from playwright.sync_api import expect

from mystery_engine.phrase import Translator, say
from mystery_hardware.mixer import RATE
from mystery_table.sound.ahead import file_for
from mystery_table.sound.clips import chase_music
from mystery_table.sound.line import line
from mystery_table.sound.piper import HOST_VOICE
from mystery_table.sound.relay import Relay, relayed
from mystery_table.sound.speech import parts_of, wav_of
from mystery_table.sound.suspects import MANNERS
from tests.web.browser import PHONE, until
from tests.web.cafe import begin
from tests.web.test_in_chromium import browser, page, pytestmark  # noqa: F401

# Notes each sound that the page starts and stops, by its length. The page's clock moves only when a
# test moves it, or a busy machine would look like a gap.
SPY = """() => {
  window.heard = [];
  window.time = Date.now();
  Date.now = () => time;
  for (const deed of ["start", "stop"]) {
    const real = AudioBufferSourceNode.prototype[deed];
    AudioBufferSourceNode.prototype[deed] = function () {
      heard.push([deed, this.loop, this.buffer.duration]);
      real.call(this);
    };
  }
}"""


def parts(text):
    return parts_of(text, Translator(), "en")


def test_a_phone_speaks_once_it_is_allowed_to_and_is_cut_off(page, store):  # noqa: F811
    page.goto("/")
    page.evaluate(SPY)
    with closing(Relay(store.data)) as relay:
        relay.send(parts=parts("Said before the tap."))
        with page.expect_response("**/sound/"):
            page.get_by_role("button", name="Be the speaker").click()
        move = say("It is {who}'s move.", who="<Zed>")
        relay.send(parts=[*parts(move), *parts("And on and on " * 30)], music=chase_music(2))
        expect(page.locator("#caption")).to_contain_text("And on and on")
        until(page, "heard.some(([, loops]) => loops)")
        relay.send(hush=True)
        expect(page.locator("#caption")).to_be_hidden()
    heard = page.evaluate("heard")
    speech = [(action, seconds > 10) for action, loops, seconds in heard if not loops]
    assert speech == [("start", False)] * 3 + [("start", True), ("stop", True)]
    assert [action for action, loops, _ in heard if loops] == ["start", "stop"]


def test_a_speaker_outlasts_other_pages_but_not_a_gap_or_the_table(page, store, publisher):  # noqa: F811
    begin(store)
    page.goto("/")
    page.evaluate(SPY)
    caption, music = page.locator("#caption"), "heard.filter((one) => one[1]).length === {}".format
    with closing(Relay(store.data)) as relay:
        with page.expect_response("**/sound/"):
            page.get_by_role("button", name="Be the speaker").click()
        for link, sign in ("My games", ".history a"), ("Rules", ".ways"), ("Español", "[lang=en]"):
            page.get_by_role("link", name=link, exact=True).click()
            expect(page.locator(f"body {sign}")).to_be_visible()
        page.go_back()
        relay.send(parts=parts(f"W{'o' * 40}h " * 3), music=chase_music(2))
        expect(caption).to_contain_text("Wooo")
        box = caption.bounding_box()
        assert box["x"] > 0 and box["x"] + box["width"] < PHONE["width"]
        assert caption.evaluate("one => one.scrollWidth === one.clientWidth")
        until(page, music(1))

        page.context.set_offline(True)
        # An answer that was on its way may still arrive, so the gap is made to grow.
        until(page, f"time += 40000, {music(2)}")
        relay.send(parts=parts("This is old news."), music=chase_music(2))
        relay._worker.submit(int).result()
        page.evaluate("time += 40000")
        page.context.set_offline(False)
        until(page, music(3))
        publisher.close()
        until(page, music(4))
    assert page.evaluate("heard.filter(([deed, loops]) => deed === 'start' && !loops).length") == 1


def test_a_guest_can_have_only_the_tables_own_words_spoken(app, store):
    client = app.test_client()
    assert client.get("/sound/").json == {"speech": []}
    with closing(Relay(store.data)) as relay:
        relay.send(parts=parts("Hello"))
    assert relayed(store.data)["speech"] == []
    for path in "words/Hello", "clips/..%2Fline.py", "music/none.opus":
        assert client.get(f"/sound/{path}").status_code == 404


def test_a_phone_gets_a_suspects_voice_and_speech_that_was_made_ahead(app, store):
    client, model = app.test_client(), store.data / "voices" / f"{HOST_VOICE}.onnx"
    made = file_for(store.data, model, "Zoe's")
    for path, content in (model, b""), (made, wav_of(bytes(2 * 1234), RATE)):
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    (sleepy,) = line(say("The game is over."), voice=4).wordings
    move = parts_of(say("It is {who}'s move.", who="Zoe"), Translator(), "en", lambda *_: made)
    with closing(Relay(store.data)) as relay:
        relay.send(parts=[*move, *parts(say("The game is over.")), *parts(sleepy)])
        relay._worker.submit(int).result()
        speech = client.get("/sound/").json["speech"]
        assert [bool(part["clip"]) for part in speech] == [True, False, True, True, False]
        files = [BytesIO(client.get(f"/sound/words/{part['id']}").data) for part in speech]
    _, name, _, host, suspect = (wave.Wave_read(file).getnframes() for file in files)
    assert name == 1234
    assert suspect / host == pytest.approx(1 / MANNERS[4].pace, rel=0.01)
