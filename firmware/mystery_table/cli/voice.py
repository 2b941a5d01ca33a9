"""`voice` lists and adds the Piper voices that record names and a café's own cards."""

import shutil
from argparse import ArgumentParser, Namespace
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from urllib.request import urlopen

from mystery_engine.game import Malformed
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data
from mystery_table.sound import piper

HUB = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
NO_PIPER = "Piper is not installed: pip install 'mystery-table[piper]'"


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="Show each language's voice.")
    listing.set_defaults(act=_list)
    adding = actions.add_parser("add", help="Add a voice, in place of its language's last one.")
    adding.set_defaults(act=_add)
    adding.add_argument(
        "name", nargs="?", default=piper.HOST_VOICE, help="a Piper voice (default: %(default)s)"
    )
    adding.add_argument(
        "--from",
        dest="folder",
        type=Path,
        help="a folder with NAME.onnx and NAME.onnx.json (default: download them)",
    )
    for one in listing, adding:
        add_data(one)


def run(args: Namespace) -> int:
    return int(args.act(args))


def _list(args: Namespace) -> int:
    voices = piper.voices(args.data)
    for language, model in voices.items():
        print(f"{language}  {model.stem}")
    if not voices:
        print("No voice has been added, so espeak-ng speaks all words that have no clip.")
    return FINE if not voices or piper.python_with_piper() else complain(NO_PIPER, FAILED)


def _add(args: Namespace) -> int:
    if not (named := piper.VOICE_NAME.fullmatch(args.name)):
        raise Malformed(f"'{args.name}' is not a Piper voice's name, such as {piper.HOST_VOICE}")
    if not (python := piper.python_with_piper()):
        return complain(NO_PIPER, FAILED)
    locale, language, speaker, quality = named.groups()
    # The model comes last, because a table takes it as the sign that the voice is there.
    files, folder = (f"{args.name}.onnx.json", f"{args.name}.onnx"), args.data / piper.FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as work:
        for file in files:
            if args.folder:
                shutil.copyfile(args.folder / file, Path(work, file))
                continue
            address = f"{HUB}/{quote(f'{language}/{locale}/{speaker}/{quality}/{file}')}"
            try:
                with urlopen(address, timeout=60) as source, Path(work, file).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
            except (OSError, HTTPException) as error:
                return complain(f"{address} could not be downloaded: {error}", FAILED)
        try:
            with closing(piper.Piper(python, Path(work, files[1]))) as trial:
                trial.record("1, 2, 3.", Path(work, "trial.ogg"))
        except piper.PiperFailed as error:
            return complain(f"Piper cannot speak with {args.name}: {error}", FAILED)
        for file in files:
            Path(work, file).replace(folder / file)
    for earlier in folder.glob(f"{language}_*.onnx*"):
        if earlier.name not in files:
            earlier.unlink()
    print(f"Added {args.name}. A running table starts to use it by itself.")
    return FINE
