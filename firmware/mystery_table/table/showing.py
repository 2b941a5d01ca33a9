"""What the table does about a piece that is shown to a camera, or picked in the window."""

from mystery_engine.phrase import Text, say
from mystery_hardware.events import Advice
from mystery_table.cafe.boxes.coded import piece_with_code
from mystery_table.cafe.boxes.contents import Stock
from mystery_table.table.attract import Attracting
from mystery_table.table.scene import Named, Navigator, Response, Scene
from mystery_table.views import Note, Tone

ADVICE: dict[Advice, Text] = {
    Advice.MORE_LIGHT: say("The camera needs more light."),
    Advice.LESS_GLARE: say("Too bright. Turn the camera away from the lamp."),
    Advice.CLOSER: say("Hold it closer to the camera."),
    Advice.FURTHER: say("Hold it further from the camera."),
    Advice.TO_THE_MIDDLE: say("Hold it straight in front of the camera."),
    Advice.FACE_ON: say("Turn its face to the camera."),
    Advice.HOLD_STILL: say("Hold it still for a moment."),
    Advice.ONE_AT_A_TIME: say("One piece at a time, please."),
}


def show(code: str, scene: Scene, navigator: Navigator, *, has_camera: bool) -> Response:
    """The piece reaches the scene as a tap would, but it can never be stored as a tag."""
    stock = Stock.installed(navigator.games, navigator.store.data)
    tagged = piece_with_code(code, stock.during(scene.game.setup) if scene.game else stock)
    if tagged is None:
        detail = say("It is from a deck that is not installed here.")
        return Note(say("This table does not know that piece."), detail, Tone.REFUSED)
    if not has_camera:
        tagged = Named(tagged.box, tagged.game, tagged.piece)
    return scene.on_tag("", tagged) if isinstance(scene, Attracting) else scene.on_piece(tagged)
