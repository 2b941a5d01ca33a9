"""Opens the table's pages to the local network."""

from textwrap import wrap

from mystery_engine.phrase import Text, say
from mystery_table.cafe import access
from mystery_table.store.preferences import Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Notice, Tone


class StaffAddress(Pages):
    """Shows where staff log in, and how to tell the table from something that poses as it."""

    def __init__(
        self, preferences: Preferences, password: str | None, back: Scene, page: str = ""
    ) -> None:
        self._page = page
        self._preferences, self._password, self._age = preferences, password, 0.0
        super().__init__(self._written(), back)

    def on_time(self, seconds: float) -> Response:
        # The server makes its certificate a moment after the pages are first opened.
        self._age += seconds
        if self._age >= 1:
            self._pages, self._age = self._written(), 0
        return None

    def _written(self) -> list[Notice]:
        link = access.staff_link(self._preferences, self._page) or ""
        sha = self._preferences.get(access.FINGERPRINT)
        address: list[Text] = [link or say("The table is not on a network yet.")]
        address.append(say("Your browser will warn you: see Next."))
        if self._password:
            address += [say("Note this password. It is shown only once."), self._password]
        warning = (
            say("The pages are encrypted, but your browser does not know this table yet."),
            say("Open the certificate from its warning, and find its SHA-256."),
            say("If that is the one on the next page, choose to go on."),
        )
        digits = (
            " ".join(wrap(sha, 8)) or say("One moment, please."),
            say("If yours differs, do not type the password."),
        )
        return [
            Notice(say("Staff pages"), tuple(address), qr=link),
            Notice(say("The browser's warning"), warning, "key"),
            Notice(say("This table's SHA-256"), digits),
        ]


def web_pages(preferences: Preferences, back: Scene) -> Scene:
    def address(password: str | None = None) -> Scene:
        return StaffAddress(preferences, password, back)

    def close() -> Response:
        access.close_pages(preferences)
        return back, Note(say("The pages are closed."), tone=Tone.GOOD)

    if access.is_open(preferences):
        hint = say("Open to this network.")
        answers = [
            Action(Label("address", say("Show the address")), address),
            Action(
                Label("password", say("Make a new password")),
                lambda: address(access.new_password(preferences)),
            ),
            Action(Label("close", say("Close the pages")), close),
        ]
    else:
        hint = say("Guests can follow the game on their phones.")
        label = Label("open", say("Open the pages to this network"))
        answers = [Action(label, lambda: address(access.open_pages(preferences)))]
    return Choice(say("Web pages"), answers, back, hint=hint)
