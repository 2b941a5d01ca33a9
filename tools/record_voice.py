"""Records the clips that the host lacks, and deletes those that it no longer needs.

pip install -e '.[voice]'; apt install opus-tools; python -m tools.record_voice

A clip that exists is left alone, so a run takes seconds and a commit holds only what is new.
To record one again, delete it.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from tqdm import tqdm

from mystery_hardware.mixer import RATE
from mystery_table.sound.clips import CLIPS, words_of
from tools.spoken_words import clip_texts

# Trained from scratch on the LJ Speech recordings, which are in the public domain.
REPOSITORY = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
KILOBITS = 14
# The model was trained on long sentences, and gabbles a word or two at its usual pace.
PACE, PACE_OF_A_FEW_WORDS, A_FEW = 1.0, 1.2, 3
# Less than the usual 0.667: clips that are joined must sound alike.
VARIETY = 0.5
LOUDNESS, PEAK, SILENCE, MARGIN = 0.13, 0.8, 0.01, round(0.02 * RATE)


def load_voice() -> PiperVoice:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = json.loads(Path(hf_hub_download(REPOSITORY, f"{MODEL}.json")).read_bytes())
    session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, MODEL), options)
    return PiperVoice(session=session, config=PiperConfig.from_dict(config))


def pronounceable(text: str) -> str:
    # A button's name, such as UNDO, would be spelled out.
    text = re.sub(r"\b[A-Z]{4,}\b", lambda word: word[0].lower(), text)
    text = re.sub(r"[“”]", "", text).replace(" / ", ", or ").replace("...", ".")
    # Words that lead up to a blank must not fall as if the sentence were over.
    return text if text[-1] in ".!?," else f"{text.rstrip(':;( ')},"


def record(voice: PiperVoice, text: str) -> np.ndarray:
    pace = PACE_OF_A_FEW_WORDS if len(words_of(text)) <= A_FEW else PACE
    style = SynthesisConfig(length_scale=pace, noise_scale=VARIETY)
    chunks = voice.synthesize(pronounceable(text), style)
    sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
    heard = np.flatnonzero(np.abs(sound) > SILENCE)
    sound = sound[max(heard[0] - MARGIN, 0) : heard[-1] + MARGIN]
    return sound * min(LOUDNESS / np.sqrt(np.mean(sound**2)), PEAK / np.abs(sound).max())


def write_opus(sound: np.ndarray, path: Path, kilobits: int) -> None:
    raw = ["--raw", "--raw-rate", str(RATE), "--raw-chan", "1"]
    small = ["--bitrate", str(kilobits), "--framesize", "60", "--padding", "0", "--serial", "1"]
    samples = (sound * 32767).astype("<i2").tobytes()
    command = ["opusenc", "--quiet", *raw, *small, "-", "-"]
    made = subprocess.run(command, input=samples, stdout=subprocess.PIPE, check=True)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(made.stdout)


def main() -> int:
    texts = clip_texts()
    stale = [path for path in CLIPS.glob("*.opus") if path.name not in texts]
    for path in stale:
        path.unlink()
    if lacking := [name for name in texts if not (CLIPS / name).exists()]:
        voice = load_voice()
        for name in tqdm(lacking, disable=None):
            write_opus(record(voice, texts[name]), CLIPS / name, KILOBITS)
    size = sum(path.stat().st_size for path in CLIPS.iterdir()) / 1e6
    print(f"{len(lacking)} recorded, {len(stale)} deleted: {len(texts)} clips, {size:.1f} MB.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
