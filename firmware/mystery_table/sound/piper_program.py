"""A program that records speech with Piper: `python piper_program.py MODEL`.

It reads one JSON list of words and a file's path from each line, writes that file, and answers
with an empty line. It exits when its input ends. The table never imports it, because Piper is
under the GPL and takes three times the table's memory. It imports nothing of the table's, so that
it can run in an environment of its own.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

# The model was trained on long sentences, and gabbles a word or two at its usual pace.
PACE, PACE_OF_A_FEW_WORDS, A_FEW = 1.0, 1.2, 3
# This is less than the usual 0.667, because recordings that are joined must sound alike.
VARIETY = 0.5
LOUDNESS, PEAK, SILENCE, MARGIN_SECONDS = 0.13, 0.8, 0.01, 0.02
# Memory grows with what is said in one go. This many phonemes are about eight words.
BREATH = 50


class Recorder:
    def __init__(self, model: Path) -> None:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # With these on, the memory of the longest sentence so far is never given back.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(model), options)
        self._voice, self.rate = PiperVoice(session=session, config=config), config.sample_rate

    def record(self, words: str, breath: int = BREATH) -> Any:
        """Returns NumPy samples, trimmed of silence and brought to the loudness of the rest."""
        import numpy as np
        from piper import SynthesisConfig

        pace = PACE_OF_A_FEW_WORDS if len(words.split()) <= A_FEW else PACE
        style, voice = SynthesisConfig(length_scale=pace, noise_scale=VARIETY), self._voice
        # Words that lead up to a blank must not fall as if the sentence were over.
        words = words if words.endswith((*".!?,",)) else f"{words.rstrip(':;( ')},"
        margin, pieces = round(MARGIN_SECONDS * self.rate), [np.zeros(1, np.float32)]
        for sentence in voice.phonemize(words):
            for phonemes in breaths(sentence, breath):
                sound: Any = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), style)
                heard = np.flatnonzero(np.abs(sound) >= SILENCE * np.abs(sound).max())
                pieces.append(sound[max(heard[0] - margin, 0) : heard[-1] + margin])
                if phonemes[-1] in ",;:.!?":
                    pieces.append(np.zeros(4 * margin, np.float32))
        sound = np.concatenate(pieces[:-1] if len(pieces) > 1 and not pieces[-1].any() else pieces)
        if not sound.any():
            return sound
        return sound * min(LOUDNESS / np.sqrt(np.mean(sound**2)), PEAK / np.abs(sound).max())


def breaths(phonemes: list[str], most: int) -> Iterator[list[str]]:
    """Splits a long sentence into even pieces: at commas if it can, or else between words."""
    while len(phonemes) > most:
        even = len(phonemes) / -(-len(phonemes) // most)
        gaps = [at for at in range(most // 4, most + 1) if phonemes[at] == " "]
        commas = [at for at in gaps if phonemes[at - 1] in ",;:"]
        cut = min(commas or gaps or [most], key=lambda at: abs(at - even))
        yield phonemes[:cut]
        phonemes = phonemes[cut + (phonemes[cut] == " ") :]
    if phonemes:
        yield phonemes


def give_way() -> None:
    """Takes only time that nothing else wants, and is the first to go if memory runs out."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(40)
    if sys.platform == "linux":
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def main() -> None:
    give_way()
    import soundfile

    recorder = Recorder(Path(sys.argv[1]))
    for request in sys.stdin:
        words, file = json.loads(request)
        sound, draft = recorder.record(words), Path(file).with_name("draft")
        with draft.open("wb") as written:
            with soundfile.SoundFile(written, "w", recorder.rate, 1, format="OGG") as ogg:
                # libsndfile's Vorbis encoder puts all that it is given at once on the stack.
                for at in range(0, len(sound), recorder.rate):
                    ogg.write(sound[at : at + recorder.rate])
            # After a power cut, a recording must be whole or absent.
            written.flush()
            os.fsync(written.fileno())
        draft.replace(file)
        print(flush=True)


if __name__ == "__main__":
    main()
