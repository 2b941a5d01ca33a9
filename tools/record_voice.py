"""Records the clips that the host lacks, and deletes those that it no longer needs.

pip install -e '.[voice]'; apt install opus-tools; python -m tools.record_voice

A clip that exists is left alone, so a run takes seconds and a commit holds only what is new.
To record one again, delete it.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tqdm import tqdm

from mystery_hardware.mixer import RATE
from mystery_table.sound.clips import CLIPS, RECORDED_LANGUAGE
from mystery_table.sound.piper import HOST_VOICE
from mystery_table.sound.piper_program import Recorder
from mystery_table.sound.pronouncing import pronounceable
from tools.spoken_words import clip_texts

REPOSITORY, MODEL = "rhasspy/piper-voices", f"en/en_US/ljspeech/medium/{HOST_VOICE}.onnx"
KILOBITS = 14


def download_model() -> Path:
    hf_hub_download(REPOSITORY, f"{MODEL}.json")
    return Path(hf_hub_download(REPOSITORY, MODEL))


def record(recorder: Recorder, text: str) -> np.ndarray:
    """Memory is plentiful here, so each sentence is said in one breath."""
    return recorder.record(pronounceable(text, RECORDED_LANGUAGE), breath=sys.maxsize)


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
        recorder = Recorder(download_model())
        for name in tqdm(lacking, disable=None):
            write_opus(record(recorder, texts[name]), CLIPS / name, KILOBITS)
    size = sum(path.stat().st_size for path in CLIPS.iterdir()) / 1e6
    print(f"{len(lacking)} recorded, {len(stale)} deleted: {len(texts)} clips, {size:.1f} MB.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
