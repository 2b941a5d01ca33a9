"""The menu behind a long press on UNDO."""

from functools import partial

from mystery_engine.phrase import say
from mystery_table.scenes.choice import Choice
from mystery_table.scenes.scene import Action, Scene, Ways
from mystery_table.views import Label


def menu(back: Scene, ways: Ways) -> Scene:
    items = [Action(Label("resume", say("Carry on")), lambda: back)]
    if back.game:
        put_away = partial(ways.put_away, back.game)
        items.append(Action(Label("put-away", say("Put this game away")), put_away))
    items.append(Action(Label("staff", say("Staff")), lambda: ways.staff(back)))
    return Choice(say("Menu"), items, back)
