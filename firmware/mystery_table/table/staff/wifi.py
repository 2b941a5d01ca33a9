"""Joins the café's Wi-Fi, or starts a hotspot if there is none."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap

from mystery_engine.phrase import Text, say
from mystery_table.cafe import access, hotspot
from mystery_table.computer import wifi
from mystery_table.computer.commands import NotInstalled, Refused
from mystery_table.computer.wifi import Network, State
from mystery_table.store.preferences import Preferences
from mystery_table.table.choice import Choice
from mystery_table.table.pages import Pages, Walkthrough
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.table.spelling import UNDRAWABLE
from mystery_table.table.staff.text_entry import TextEntry
from mystery_table.table.staff.web_pages import web_pages
from mystery_table.table.working import Working
from mystery_table.views import Label, Note, Notice, Tone

_STRONG, _FAIR = 65, 40


@dataclass(frozen=True)
class WifiMenus:
    preferences: Preferences
    # This is the staff menu.
    back: Scene

    def open(self) -> Scene:
        return self._after(say("Wi-Fi"), lambda: None, self.back)

    def _after(
        self,
        title: Text,
        work: Callable[[], None],
        back: Scene,
        code: bool = False,
        is_weak: bool = False,
    ) -> Scene:
        """Does the work, then shows how things stand. With `code`, the hotspot's comes first."""

        def and_look() -> State:
            work()
            return wifi.state()

        def done(state: State) -> Response:
            if not state.has_wifi:
                return self.back, Note(say("This computer has no Wi-Fi."), _standing(state))
            menu = self.menu(state)
            return self._code(menu) if code and state.is_hotspot else menu

        return Working(title, and_look, done, back, partial(_explained, is_weak=is_weak))

    def menu(self, state: State) -> Scene:
        def look() -> Scene:
            listing = partial(self.networks, menu)
            return Working(say("Looking for networks"), wifi.networks, listing, menu, _explained)

        def start() -> Scene:
            work = partial(wifi.start_hotspot, hotspot.password(self.preferences))
            return self._after(say("Starting the hotspot"), work, menu, code=True)

        def stop() -> Scene:
            return self._after(say("Stopping the hotspot"), wifi.stop_hotspot, menu)

        answers = [Action(Label("join", say("Join a network")), look)]
        if state.is_hotspot:
            answers += [
                Action(Label("code", say("Show the code to join")), lambda: self._code(menu)),
                Action(Label("stop", say("Stop the hotspot")), stop),
            ]
        else:
            answers.append(Action(Label("hotspot", say("Be a hotspot for phones")), start))
        menu = Choice(say("Wi-Fi"), answers, self.back, hint=_standing(state))
        return menu

    def _code(self, back: Scene) -> Response:
        if not hotspot.joining_pages(self.preferences):
            again = say("Wait a moment, and choose “Show the code to join”.")
            return back, Note(say("The hotspot has no address yet."), again)
        pages = hotspot.phone_pages(self.preferences)
        if access.is_open(self.preferences):
            return Walkthrough(pages, back)
        why = say("Phones that join will see nothing until the pages are opened.")
        opening = Action(Label("pages", say("Open")), partial(web_pages, self.preferences, back))
        closed = Pages([Notice(say("The pages are closed."), (why,), "key")], back, opening)
        return Pages(pages, back, Action(Label("next", say("Next")), lambda: closed))

    def networks(self, back: Scene, found: list[Network]) -> Scene:
        def named(name: str) -> Response:
            return self._chosen(Network(name, hidden=True), scene) if name else scene

        def hidden() -> Scene:
            return TextEntry(say("The network's name"), wifi.LONGEST_NAME, named, scene)

        names = [_legible(network.name) for network in found]

        def answer(at: int, network: Network) -> Action:
            # Two names in another script may sound the same.
            earlier = names[:at].count(names[at])
            name = f"{names[at]} ({earlier + 1})" if earlier else names[at]
            label = Label(f"network {network.name}", name, _strength(network.signal))
            return Action(label, lambda: self._chosen(network, scene))

        answers = [
            *starmap(answer, enumerate(found)),
            Action(Label("hidden", say("A hidden network")), hidden),
        ]
        hint = "" if found else say("No network is in reach.")
        scene = Choice(say("Which network?"), answers, back, hint=hint)
        return scene

    def _chosen(self, network: Network, back: Scene) -> Response:
        def join(password: str) -> Response:
            if network.hidden and not password:
                return joining(replace(network, security=""), "", entry)
            if not wifi.is_password(password):
                key = say("A key of 64 may hold only 0 to 9 and a to f.")
                return Note(say("A Wi-Fi password has 8 to 63 characters."), key, Tone.REFUSED)
            return joining(network, password, entry)

        def joining(network: Network, password: str, back: Scene) -> Scene:
            work, is_weak = partial(wifi.join, network, password), network.signal < _FAIR
            return self._after(say("Joining"), work, back, is_weak=is_weak and not network.hidden)

        if not network.can_be_joined:
            instead = say("It must take a password alone. Choose another, or the hotspot.")
            return Note(say("The table cannot join that kind of network."), instead, Tone.REFUSED)
        if network.is_too_new:
            instead = say("Let the router take WPA2 as well, or choose another network.")
            return Note(say("This radio cannot do WPA3 or Enhanced Open."), instead, Tone.REFUSED)
        if not network.has_password:
            return joining(network, "", back)
        entry = TextEntry(say("Wi-Fi password"), wifi.LONGEST_PASSWORD, join, back)
        return entry


def _standing(state: State) -> Text:
    name = f"{state.name}.local"
    if state.is_hotspot:
        return say("The table is a hotspot. Its name is {name}", name=name)
    if state.network:
        return say("On {network}, as {name}", network=_legible(state.network), name=name)
    if state.has_cable:
        return say("On a cable, as {name}", name=name)
    return say("The table is not on a network yet.")


def _strength(signal: int) -> Text:
    if signal >= _STRONG:
        return say("Strong signal")
    return say("Fair signal") if signal >= _FAIR else say("Weak signal")


def _legible(name: str) -> str:
    """Spells in Latin letters whatever would be drawn as a row of boxes."""
    from anyascii import anyascii

    return UNDRAWABLE.sub(lambda found: anyascii(found[0]) or "?", name)


def _explained(refusal: Refused, is_weak: bool = False) -> Note | None:
    closer = say("Move the table nearer the router, and try again.")
    if isinstance(refusal, wifi.WrongPassword) and is_weak:
        return Note(say("The signal is too weak, or the password is wrong."), closer, Tone.REFUSED)
    if isinstance(refusal, wifi.WrongPassword):
        return Note(say("The network refused that password."), tone=Tone.REFUSED)
    if isinstance(refusal, wifi.NoAnswer):
        return Note(say("The network did not answer."), closer, Tone.TROUBLE)
    if isinstance(refusal, wifi.NoAddress):
        restart = say("Restart the router, and try again.")
        return Note(say("The router gave the table no address."), restart, Tone.TROUBLE)
    if isinstance(refusal, wifi.Unguarded):
        why = say("Its firewall is not running. Restart the table, or install it again.")
        return Note(say("The hotspot was not started."), why, Tone.TROUBLE)
    if isinstance(refusal, NotInstalled):
        return Note(say("This computer does not have NetworkManager."), tone=Tone.TROUBLE)
    return None
