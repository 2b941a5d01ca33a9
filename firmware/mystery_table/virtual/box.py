"""The virtual table's own box of tagged pieces."""

from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cafe.boxes.contents import Stock
from mystery_table.games.catalog import GAMES
from mystery_table.store.store import Store
from mystery_table.store.tags import VIRTUAL_BOX, Row


def tag_on(game: str, piece: str) -> SimulatedTag:
    """Makes a 7-byte sticker. Its UID comes from the piece, so it survives a restart."""
    # The import is late, so that the benchmarks do not count OpenSSL in the table's memory.
    from hashlib import sha256

    digest = sha256(f"{game} {piece}".encode()).hexdigest()
    # A real NXP sticker never has 88 here: that is the cascade tag.
    return SimulatedTag(f"04{digest[:4]}0{digest[5:12]}".upper())


def tag_box(store: Store) -> None:
    """Writes only what has changed, and keeps the marks on missing pieces."""
    tags, stock = store.tags, Stock.installed(GAMES, store.data)
    missing = {(row.game, row.piece) for row in tags.rows(VIRTUAL_BOX) if row.missing}
    tags.apply(
        Row(VIRTUAL_BOX, game.id, piece, tag_on(game.id, piece).uid, (game.id, piece) in missing)
        for game in stock.games.values()
        for piece in stock.pieces[game.id]
    )
