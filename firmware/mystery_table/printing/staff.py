"""The one-page sheet for behind the counter."""

from mystery_engine.phrase import Series, Text, say
from mystery_table.art import fonts
from mystery_table.art.palette import INK, MIST, ORANGE, TEAL, YELLOW
from mystery_table.printing.leaflets import TOP, Panel, banner, panels
from mystery_table.printing.pen import Box, Pen


def staff_sheet(pen: Pen) -> None:
    banner(pen, say("Staff sheet"), say("Keep this behind the counter."), "key", "lantern")
    way_in = say(
        "Tap the staff card. Or hold UNDO, choose Staff and enter the PIN. A game in progress"
        " waits for you. LEFT and RIGHT move, OK chooses and UNDO goes back."
    )
    opening = Panel("key", YELLOW, say("Open the staff menu"), way_in)
    panels(pen, Box(0, TOP, 190, 24), 1, [opening], size=4.2)
    entries = [
        Panel(emblem, TEAL if n < 4 else MIST, *words)
        for n, (emblem, words) in enumerate(_menu().items())
    ]
    panels(pen, Box(0, 60, 190, 141), 2, entries, size=3.7)
    stuck = say(
        "Tap one piece at a time, flat on the reader. If no piece is read, run the hardware test."
        " After a power cut, just plug the table in: every move is saved."
    )
    locked_out = say("Put an empty file of this name on the table's memory card, and restart.")
    troubles = [
        Panel("monster", ORANGE, say("Something is wrong"), stuck),
        Panel("trap", ORANGE, say("Lost the PIN and the staff card?"), locked_out),
    ]
    panels(pen, Box(0, 204, 190, 51), 1, troubles, size=4.2)
    pen.write("mystery-table-reset.txt", Box(22.5, 245, 160, 9), 6, INK, fonts.BOLD, "left")


def _menu() -> dict[str, tuple[Text, Text]]:
    """Returns the staff menu's items, in its order and with its words."""
    return {
        "gang": (
            say("Box check"),
            say("Tap every piece, in any order. It shows what is missing and what has strayed in."),
        ),
        "extra": (
            say("Replace a piece"),
            say("Lost or dead? Put a new sticker on a reprint and tap it. It works mid-game too."),
        ),
        "ghost": (say("A piece is missing"), say("Games go on without it until it is tapped.")),
        "guest": (
            Series((say("Tagging"), say("Get the pieces")), " / "),
            say("For a new box. Tap each piece as the screen shows it, in the order of printing."),
        ),
        "fred": (say("Hardware test"), say("Try the reader, the buttons and the sound.")),
        "location": (say("House rules"), say("Choose how new games are played.")),
        "guest-3": (
            Series((say("Language"), say("Volume")), " / "),
            say("Choose the screen's language, and turn the sounds up, down or off."),
        ),
        "notebook": (say("Case of the week"), say("Set one mystery for every party to try.")),
        "trophy": (say("Usage"), say("See how much is played, and which pieces are never seen.")),
        "spider": (say("Web pages"), say("Let guests follow the game on their phones.")),
        "owl": (
            Series((say("New staff card"), say("Change the PIN")), " / "),
            say("The old one stops working."),
        ),
        "crest-3": (
            Series((say("Backup"), say("Wi-Fi"), say("Set-up"), say("Upgrade")), " / "),
            say("Save a copy of everything, or change the network, the devices or the software."),
        ),
        "moon": (say("Shut down"), say("Do this before you pull the plug.")),
    }
