from contextlib import closing

from playwright.sync_api import expect

from mystery_engine.phrase import Translator, say
from mystery_table.sound.clips import chase_music
from mystery_table.sound.relay import Relay, relayed
from mystery_table.sound.speech import parts_of
from tests.web.test_in_chromium import browser, page, pytestmark  # noqa: F401

# Notes each sound that the page starts and stops, by its length.
SPY = """() => {
  window.heard = [];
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
        relay.send(hush=True)
        expect(page.locator("#caption")).to_be_hidden()
    heard = page.evaluate("heard")
    speech = [(action, seconds > 10) for action, loops, seconds in heard if not loops]
    assert speech == [("start", False)] * 3 + [("start", True), ("stop", True)]
    assert [action for action, loops, _ in heard if loops] == ["start", "stop"]


def test_a_guest_can_have_only_the_tables_own_words_spoken(app, store):
    client = app.test_client()
    assert client.get("/sound/").json == {"speech": []}
    with closing(Relay(store.data)) as relay:
        relay.send(parts=parts("Hello"))
    assert relayed(store.data)["speech"] == []
    for path in "words/Hello", "clips/..%2Fline.py", "music/none.opus":
        assert client.get(f"/sound/{path}").status_code == 404
