"""The tiles, as the table names, finds and replaces them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from mystery_engine.dominoes.tiles import PICTURES, TILES, Tile, picture_name, spell
from mystery_engine.game import Malformed, Piece
from mystery_engine.phrase import Text, say, say_n
from mystery_table.decks import installed
from mystery_table.decks.earlier_pictures import keep_for_saved_games
from mystery_table.decks.findings import Findings
from mystery_table.decks.piece_set import Group, PieceSet, Sheet
from mystery_table.views import Label, own_picture


class PicturesSheet(Sheet):
    """The spreadsheet code is imported only when there is a file to read."""

    what, file = "pictures", installed.PICTURES

    def template(self, *, xlsx: bool = False, language: str = "en") -> bytes:
        from mystery_table.games.dominoes.pictures import pictures_template

        if language != "en":
            raise Malformed(
                "--language is for cards; the table translates the domino pictures itself"
            )
        return pictures_template(xlsx=xlsx)

    def in_use(self, data: Path, *, xlsx: bool = False) -> bytes:
        from mystery_table.games.dominoes.pictures import pictures_sheet

        return pictures_sheet(installed.installed_pictures(data), xlsx=xlsx)

    def check(self, path: Path) -> Findings:
        from mystery_table.games.dominoes.pictures import check_pictures

        return check_pictures(path)

    def art_cells(self, path: Path) -> Iterable[str]:
        from mystery_table.games.dominoes.pictures import read_pictures

        return [row["art"] for row in read_pictures(path, Findings())]

    def install(self, data: Path, path: Path) -> Findings:
        from mystery_table.games.dominoes.pictures import install_pictures

        return install_pictures(data, path)

    def reset(self, data: Path) -> None:
        keep_for_saved_games(data)
        super().reset(data)


class Tiles(PieceSet):
    kind, sheet = Tile, PicturesSheet()
    which = say("Which tile?")
    which_hint = box_hint = say("Choose either of its pictures.")

    def shipped(self) -> Mapping[str, Tile]:
        return TILES

    def own_words(self, data: Path) -> Iterable[str]:
        return installed.picture_terms(data).values()

    def to_tag(self, count: int) -> Text:
        return say_n("Tag {n} tile", "Tag {n} tiles", count)

    def emblem(self, piece: Piece, group: str = "") -> str:
        """Returns the picture that tells this tile from the others in its group."""
        pictures = TILES[piece.id].pictures
        return own_picture(pictures[pictures[0] == group])

    def without(self, piece: Piece) -> Text:
        return say("The pile will be one tile smaller.")

    def groups_in_play(self, pieces: Sequence[Piece]) -> Iterator[Group]:
        for one in PICTURES:
            tiles = {other: TILES[spell(f"{one}-{other}")] for other in PICTURES}
            items = [
                (Label(t.id, picture_name(other), emblem=own_picture(other)), t)
                for other, t in tiles.items()
            ]
            name = picture_name(one)
            label = Label(one, name, emblem=own_picture(one))
            yield Group(label, items, say("And its other picture?"), name)

    def groups_in_box(
        self, pieces: Sequence[Piece], alone: bool
    ) -> Iterator[tuple[Label, Sequence[Piece]]]:
        for picture in PICTURES:
            name = picture_name(picture)
            heading: Text = name if alone else say("{picture} tiles", picture=name)
            tiles = [piece for piece in pieces if picture in TILES[piece.id].pictures]
            yield Label(picture, heading, emblem=own_picture(picture)), tiles
