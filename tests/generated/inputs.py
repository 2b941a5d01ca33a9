"""Seeded decks, pictures, names and settings, awkward in the ways that the checks might allow."""

import csv
from pathlib import Path
from random import Random

from PIL import Image

from mystery_engine.dominoes.tiles import PICTURES
from mystery_table.games.dooing.deck.reading import COLUMNS, SHIPPED
from mystery_table.spreadsheets import write_csv, write_xlsx

# What means something to a record, a template, a page, SQL, a PDF, a sheet or a font.
_MARKS = "{ } {who} {0} %s <b> &amp; ' \" \\ # : ; ( ) . ? ! - = =1+1 @ * / 0 007 _x000D_ the"
_LETTERS = "Óscar ß İ ǆ e\u0301 ♥ ★ 🐕 中文 שלום \u200b \u202e \xad \ufeff \u2028 \x85 \u0301"
SCRAPS = (
    *f"{_MARKS} {_LETTERS}".split(" "),
    *(" / ", " and ", "\n", "\t", "Anyone", "Ann", "Sidekick", "Old Mill"),
)
_RECORDS = "undo before on end stop card player game rule finish case secret vote yes none"
_KEYS = "aid staff notebook ok back all done 1 2 0 -1 ? * - . .. a/b a\\b {0} %s <i> é É 🐕"
IDS = (*f"{_RECORDS} {_KEYS}".split(), "van-van", "a=b", "a'b", "x" * 50, "y" * 60)


def words(dice: Random, most: int) -> str:
    """Often short, and often as long as it may be."""
    match dice.randrange(6):
        case 0:
            return dice.choice("WMé中") * most
        case 1:
            return "".join(dice.choices(SCRAPS, k=most))[:most]
        case 2:
            return dice.choice(SCRAPS)[:most]
    return " ".join(dice.choices(SCRAPS, k=dice.randint(2, 5)))[:most]


def deck(dice: Random, folder: Path) -> Path:
    with SHIPPED.open(encoding="utf-8", newline="") as file:
        rows = [{"art": "", **row} for row in csv.DictReader(file)]
    rows = _thinned(rows, dice)
    odds, ids = dice.choice([0.1, 0.5, 1]), dice.sample(IDS, len(IDS))
    if all_long := dice.random() < 0.15:
        ids = [f"{at:Ж>50}" for at in range(len(rows))]
    for row in dice.sample(rows, len(rows)):
        if ids and (all_long or dice.random() < odds):
            row["id"] = ids.pop()
        if dice.random() < odds:
            _reword(row, rows, dice, folder)
    rows = [[row[column] for column in COLUMNS] for row in rows]
    return _saved(folder / "deck", COLUMNS, rows, dice)


def pictures(dice: Random, folder: Path) -> Path:
    rows = [(one, words(dice, 20), _art(dice, folder)) for one in PICTURES]
    return _saved(folder / "pictures", ("picture", "name", "art"), rows, dice)


def _thinned(rows, dice):
    kinds = ["npc", "location", "bribe", "trap", "chase", "accusation", "extra"]
    for kind in dice.sample(kinds, dice.choice([0, 0, 1, 2, 5])):
        keep = dice.choice([0, 1, 4])
        for paired in (kind, "acquittal") if kind == "accusation" else (kind,):
            gone = [row for row in rows if row["kind"] == paired][keep:]
            rows = [row for row in rows if row not in gone]
    for at in range(dice.choice([0, 0, 3, 40])):
        row = dice.choice([row for row in rows if row["kind"] not in ("gang", "guest")] or rows)
        rows.append({**row, "id": f"more-{at}", "name": row["name"] + dice.choice(["", f" {at}"])})
    return rows


def _reword(row, rows, dice, folder):
    if row["kind"] in ("gang", "guest"):
        name = f"{row['name']}{words(dice, dice.choice([9, 300]))}x"
        for other in rows:
            for column in ("characters", "name") if other["kind"] == "extra" else ("characters",):
                other[column] = other[column].replace(row["name"], name)
        row["name"] = name
    elif row["kind"] != "extra":
        row["name"] = words(dice, dice.choice([9, 60, 1990]))
    if row["kind"] == "accusation":
        letter = row["letter"] + words(dice, dice.choice([2, 900]))
        for other in [other for other in rows if other["letter"] == row["letter"]]:
            other["letter"] = letter
    if row["points"]:
        row["points"] = dice.choice(["0", "1", "999"])
    if row["kind"] == "npc":
        row["effect"] = dice.choice(["", "chase-999", "monster+999", "bribe+0", "location-4"])
    row["text"], row["art"] = dice.choice(["", words(dice, 2000)]), _art(dice, folder)


def _art(dice, folder):
    if dice.random() < 0.8:
        return ""
    size, mode = dice.choice([(1, 1), (3000, 1), (1, 3000), (40, 30)]), dice.choice("1LP")
    Image.new(mode, size).save(folder / (name := f"{mode}-{size[0]}-{size[1]}.png"))
    return name


def _saved(path, columns, rows, dice):
    path.write_bytes(dice.choice([write_csv, write_csv, write_xlsx])(columns, rows))
    return path
