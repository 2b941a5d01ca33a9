"""Opens the table's pages to the local network."""

from mystery_engine.phrase import Text, say
from mystery_table.cafe import access
from mystery_table.store.preferences import Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Pages
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Notice, Tone


def web_pages(preferences: Preferences, back: Scene) -> Scene:
    def address(password: str | None = None) -> Scene:
        link = access.guest_link(preferences)
        staff_link = f"{link}staff" if link else ""
        lines: list[Text] = [staff_link or say("The table is not on a network yet.")]
        if password:
            lines += [say("Note this password. It is shown only once."), password]
        return Pages([Notice(say("Staff pages"), tuple(lines), qr=staff_link)], back)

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
