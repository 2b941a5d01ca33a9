"""How many of the clips' words a speech recogniser gets back.

    pip install -e '.[voice]'; python -m benchmarks.voice_clarity [--cache FILE]

Every clip is decoded as the table decodes it and heard by Whisper (base), which is told nothing
of the game. Whisper takes as long over one word as over half a minute, so clips are heard in
shuffled batches, with a pause between them. A word counts if it comes back in its place, spelled
the same after Whisper's own normalising of numbers and British spellings.
"""

import json
import os
import random
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from mystery_hardware.mixer import RATE
from mystery_hardware.speaker import decode, open_mixer
from mystery_table.sound.clips import CLIPS
from tools.spoken_words import clip_texts

MODEL, MODEL_RATE = "openai/whisper-base", 16_000
BATCH_SECONDS, PAUSE, TARGET = 22, 0.5, 0.9


def batches(names: list[str]) -> Iterator[tuple[list[str], np.ndarray]]:
    batch, samples = [], b""
    for name in names:
        batch.append(name)
        samples += decode(CLIPS / name) + bytes(2 * round(PAUSE * RATE))
        if len(samples) > 2 * RATE * BATCH_SECONDS or name == names[-1]:
            sound = np.frombuffer(samples, np.int16) / 32768
            length = len(sound) * MODEL_RATE // RATE
            yield batch, np.fft.irfft(np.fft.rfft(sound), length) * length / len(sound)
            batch, samples = [], b""


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path, help="keeps each clip's result for the next run")
    cache = parser.parse_args().cache
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    open_mixer()
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)

    def words(text: str) -> list[str]:
        """One at a time, or "20. 4." would be read as a single number."""
        return [one for word in text.split() for one in processor.tokenizer.normalize(word).split()]

    texts = {name: text for name, text in clip_texts().items() if (CLIPS / name).exists()}
    # For each clip, whether each of its words came through.
    results = json.loads(cache.read_text()) if cache and cache.exists() else {}
    unheard = sorted(texts.keys() - results.keys())
    random.Random(0).shuffle(unheard)
    for batch, sound in batches(unheard):
        features = processor(sound, sampling_rate=MODEL_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en")
        heard = words(processor.batch_decode(tokens, skip_special_tokens=True)[0])
        said = [(name, word) for name in batch for word in words(texts[name])]
        blocks = SequenceMatcher(None, [word for _, word in said], heard, False)
        right = {at + n for at, _, size in blocks.get_matching_blocks() for n in range(size)}
        for name in batch:
            results[name] = [at in right for at, (of, _) in enumerate(said) if of == name]
        if cache:
            cache.write_text(json.dumps(results))
    groups = {"1 or 2 words": range(3), "3 or more": range(3, 99), "all": range(99)}
    for title, lengths in groups.items():
        clips = [results[name] for name in texts if len(results[name]) in lengths]
        count, share = sum(map(len, clips)), sum(map(sum, clips)) / sum(map(len, clips))
        print(f"{title:13} {len(clips):5} clips {count:6} words {share:6.1%} came through")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
