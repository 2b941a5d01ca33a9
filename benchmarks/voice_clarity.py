"""How many of the spoken words a speech recogniser gets back.

    pip install -e '.[voice]'; python -m benchmarks.voice_clarity [--clips N] [--voices host 0 5]

A seeded sample of the clips is decoded as the table decodes it, in the host's voice and in each
suspect's, and heard by Whisper (base), which is told nothing of the game. A suspect says whole
lines, so only clips of four words or more are drawn for one. Whisper takes as long over one word
as over half a minute, so clips are heard in batches, with a pause between them. A word counts if
it comes back in its place, spelled the same after Whisper's own normalising of numbers and
British spellings. `ahead` is the suspects' sample, recorded again as a table would record it.
"""

import random
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from mystery_hardware.mixer import RATE
from mystery_hardware.speaker import open_for_decoding
from mystery_table.sound.clips import CLIPS
from mystery_table.sound.piper import Piper
from mystery_table.sound.pronouncing import pronounceable
from mystery_table.sound.speech import Part, samples_of
from mystery_table.sound.suspects import MANNERS
from tools.record_voice import download_model
from tools.spoken_words import clip_texts

MODEL, MODEL_RATE = "openai/whisper-base", 16_000
BATCH_SECONDS, PAUSE, TARGET, A_LINE = 29, 0.5, 0.9, 4


class Recogniser:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self._processor = WhisperProcessor.from_pretrained(MODEL)
        self._model = WhisperForConditionalGeneration.from_pretrained(MODEL)

    def score(self, parts: Iterable[Part]) -> tuple[int, int]:
        """Returns how many words came through, and how many were said."""
        right = count = 0
        for text, samples in _batches(parts):
            said, heard = self._words(text), self._words(self._hear(samples))
            blocks = SequenceMatcher(None, said, heard, False).get_matching_blocks()
            right, count = right + sum(block.size for block in blocks), count + len(said)
        return right, count

    def _hear(self, samples: bytes) -> str:
        sound = np.frombuffer(samples, np.int16) / 32768
        length = len(sound) * MODEL_RATE // RATE
        sound = np.fft.irfft(np.fft.rfft(sound), length) * length / len(sound)
        features = self._processor(sound, sampling_rate=MODEL_RATE, return_tensors="pt")
        tokens = self._model.generate(features.input_features, language="en", max_new_tokens=200)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)[0]

    def _words(self, text: str) -> list[str]:
        """Takes one word at a time, or "20. 4." would be read as a single number."""
        normalise = self._processor.tokenizer.normalize
        return [one for word in text.split() for one in normalise(word).split()]


def _batches(parts: Iterable[Part]) -> Iterator[tuple[str, bytes]]:
    text, samples = "", b""
    for part in parts:
        more = samples_of(part) + bytes(2 * round(PAUSE * RATE))
        if len(samples + more) > 2 * RATE * BATCH_SECONDS:
            yield text, samples
            text, samples = "", b""
        text, samples = f"{text} {part.words}", samples + more
    yield text, samples


def _made_ahead(parts: Iterable[Part]) -> Iterator[Part]:
    piper = Piper(Path(sys.executable), download_model())
    with TemporaryDirectory() as folder, closing(piper):
        for part in parts:
            piper.record(pronounceable(part.words, part.language), file := Path(folder, "one.ogg"))
            yield part._replace(clip=file)


def main() -> int:
    everyone = ["host", "ahead", *map(str, range(len(MANNERS)))]
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clips", type=int, default=60, help="how many clips each voice says")
    parser.add_argument("--voices", nargs="+", choices=everyone, default=everyone)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    open_for_decoding()
    recogniser, worst = Recogniser(), 1.0
    texts = sorted(one for one in clip_texts().items() if (CLIPS / one[0]).exists())
    random.Random(args.seed).shuffle(texts)
    for speaker in args.voices:
        voice = int(speaker) if speaker.isdigit() else None
        drawn = [one for one in texts if speaker == "host" or len(one[1].split()) >= A_LINE]
        parts = [Part(text, "en", CLIPS / name, 0, voice) for name, text in drawn[: args.clips]]
        right, count = recogniser.score(_made_ahead(parts) if speaker == "ahead" else parts)
        print(f"{speaker:5} {len(parts):5} clips {count:6} words {right / count:6.1%}", flush=True)
        worst = min(worst, right / count)
    return 0 if worst >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
