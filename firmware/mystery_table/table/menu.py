"""The menu behind a long press on UNDO."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from mystery_engine.phrase import Text, say
from mystery_table.cafe.hotspot import offered_to_guests
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import keep_party, party_of
from mystery_table.table.choice import Choice
from mystery_table.table.correcting import correct_a_count, end_now, let_leave, wrong_player
from mystery_table.table.game_scenes import scenes_of
from mystery_table.table.help import how_to_play
from mystery_table.table.home import Home
from mystery_table.table.language import other_languages
from mystery_table.table.pages import Walkthrough
from mystery_table.table.pausing import Paused, asking_to_put_away
from mystery_table.table.picking import choosing_a_piece
from mystery_table.table.reporting import report_a_piece
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.table.sound_and_motion import sound_and_motion
from mystery_table.views import Label
from mystery_table.words.game_words import words_of


def menu(back: Scene, navigator: Navigator) -> Scene:
    items = [_item("resume", say("Carry on"), lambda: back)]
    # The items lead back to the menu, which in turn is made of them.
    scene = Choice(say("Menu"), items, back)
    if back.game and not isinstance(back, Paused):
        pause = partial(Paused, back.game, back, navigator, asked=True)
        items.append(_item("pause", say("Pause"), pause))
    if back.awaited:
        items.append(choosing_a_piece(back, say("Play a piece without its tag")))
    if back.game:
        items += _corrections(back.game, navigator, scene)
    items += [
        _item("help", say("How to play"), partial(how_to_play, scene, navigator, back)),
        _item(
            "sound",
            say("Sound and motion"),
            partial(sound_and_motion, navigator.party_preferences, scene),
        ),
        *other_languages(navigator, navigator.home if isinstance(back, Home) else lambda: back),
    ]
    if pages := offered_to_guests(navigator.store.preferences):
        items.append(
            _item("follow", say("Follow on your phone"), partial(Walkthrough, pages, scene))
        )
    if last := navigator.last_result(scene):
        items.append(last)
    if back.game:
        items += _tending(back.game, navigator, back, scene)
    items.append(_item("staff", say("Staff"), partial(navigator.staff, back)))
    return scene


def _item(key: str, text: Text, do: Callable[[], Response]) -> Action:
    return Action(Label(key, text), do)


def _corrections(game: LiveGame, navigator: Navigator, back: Scene) -> Iterator[Action]:
    yield from scenes_of(game.setup.game).corrections(game, navigator, back)
    if counted := words_of(game.setup.game).counted:
        correct = partial(wrong_player, game, navigator, back)
        yield _item("wrong-player", say("Those were the next player's"), correct)
        yield _item("adjust", counted.correcting, partial(correct_a_count, game, navigator, back))
    if not game.position.over:
        yield _item("leave", say("A player is leaving"), partial(let_leave, game, navigator, back))
        yield _item("finish", say("End the game now"), partial(end_now, game, navigator))


def _tending(game: LiveGame, navigator: Navigator, board: Scene, back: Scene) -> Iterator[Action]:
    if scenes_of(game.setup.game).pictures_only:
        text = say("Show words again") if board.wordless else say("Pictures only")
        yield _item(
            "pictures",
            text,
            partial(_change_party, game, navigator, pictures_only=not board.wordless),
        )
    if not (game.position.over or board.wordless):
        guided = party_of(game.uuid, navigator.store.preferences).coached
        text = say("Stop guiding us") if guided else say("Guide us")
        yield _item("guide", text, partial(_change_party, game, navigator, coached=not guided))
    if not game.position.over:
        missing = partial(report_a_piece, game, navigator, back)
        yield _item("missing", say("A piece is missing"), missing)
    put_away = partial(asking_to_put_away, game, navigator, board, back)
    yield _item("put-away", say("Put this game away"), put_away)


def _change_party(game: LiveGame, navigator: Navigator, **changes: Any) -> Scene:
    preferences = navigator.store.preferences
    keep_party(replace(party_of(game.uuid, preferences), **changes), game.uuid, preferences)
    return navigator.play(game)
