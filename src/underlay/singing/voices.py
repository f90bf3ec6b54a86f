"""Text-to-speech voices, made to linger on their vowels and to tell when each is spoken."""

import json
import os
import threading
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnx
import onnxruntime
from google.protobuf.message import DecodeError
from onnx import TensorProto, helper
from onnx.numpy_helper import to_array

from underlay.errors import ModelError
from underlay.formats.audio.sound import Samples
from underlay.models.catalogue import ENGLISH_VOICE, MANDARIN_VOICE
from underlay.singing import phonetics
from underlay.singing.part import Sound
from underlay.song import Lang

_SHORTEST_VOWEL = 0.11  # Seconds. One that is hurried never reaches its own sound.
_LONGEST_TOKEN = 0.15  # Seconds. Only the silence at either end is longer, and it is slow to make.
_STYLE_LENGTH = 1.2  # Near 0 or past 2, Kokoro gives only noise.
_LOADING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Speech:
    samples: Samples
    rate: int
    syllables: Sequence[tuple[float, float, float]]
    """When each starts, and roughly when its vowel starts and ends, in seconds."""


class Voice(Hashable, Protocol):
    def speak(self, sounds: Sequence[Sound]) -> Speech: ...


def voice_for(lang: Lang) -> Voice:
    """The one that UNDERLAY_VOICE_EN or UNDERLAY_VOICE_ZH names, or else the default."""
    with _LOADING:
        return _load(lang, _named(lang))


def is_at_hand(lang: Lang) -> bool:
    """Whether the voice needs no download."""
    named = _named(lang)
    if lang == "en" and named.endswith(".onnx"):
        return True
    return (ENGLISH_VOICE if lang == "en" and not named else MANDARIN_VOICE).folder() is not None


def _named(lang: Lang) -> str:
    return os.environ.get(f"UNDERLAY_VOICE_{lang.upper()}", "")


@cache
def _load(lang: Lang, named: str) -> Voice:
    if not named:
        return Piper(ENGLISH_VOICE.paths()[0]) if lang == "en" else Kokoro()
    path = Path(named).expanduser()
    try:
        if lang == "en" and path.suffix == ".onnx":
            return Piper(path)
        return Kokoro(np.fromfile(path, np.float32).reshape(Kokoro.VOICE_FILE_SHAPE))
    except (OSError, ValueError, LookupError, DecodeError) as error:
        raise ModelError("singing.bad_voice", path=named) from error


class Piper:
    """An English voice: an .onnx file, with its .onnx.json beside it."""

    _HOP = 256

    def __init__(self, path: Path) -> None:
        config = json.loads(Path(f"{path}.json").read_bytes())
        accent = config["espeak"]["voice"]
        if not accent.startswith("en"):
            raise ValueError(f"{path} does not speak English")
        self._american = accent == "en-us"
        self._ids = {letter: ids[0] for letter, ids in config["phoneme_id_map"].items()}
        self._rate: int = config["audio"]["sample_rate"]
        self._speaker = {"sid": np.zeros(1, np.int64)} if config["num_speakers"] > 1 else {}
        self._network = _Network(onnx.load_model_from_string(path.read_bytes()), rounding="Ceil")

    def speak(self, sounds: Sequence[Sound]) -> Speech:
        spellings = [phonetics.for_piper(sound, american=self._american) for sound in sounds]
        text, marks = _text(sounds, spellings)
        # A blank follows every letter.
        ids = [self._ids[each] for letter in f"^{text}" for each in (letter, "_")]
        ids.append(self._ids["$"])
        inputs = {
            "input": np.array([ids]),
            "input_lengths": np.array([len(ids)]),
            "scales": np.array([0.0, 1.1, 0.0], np.float32),  # No chance, and an easy pace.
        }
        samples, times = self._network.run(
            inputs | self._speaker, len(ids), 2 * marks + 1, self._HOP / self._rate
        )
        return Speech(samples, self._rate, times.tolist())


class Kokoro:
    """A voice for either language. One network speaks in whatever style it is given."""

    VOICE_FILE_SHAPE = (-1, 510, 256)
    """A style for each length of text."""
    _RATE, _HOP = 24_000, 600
    _LEAD = 0.05  # Seconds by which its sounds come before the times that it plans for them.

    def __init__(self, styles: Samples | None = None) -> None:
        network, tokenizer = MANDARIN_VOICE.paths()
        model = onnx.load_model_from_string(network.read_bytes())
        self._styles = [_usual_style(model)] if styles is None else styles[0]
        self._ids = json.loads(tokenizer.read_bytes())["model"]["vocab"]
        self._network = _Network(model, rounding="Round")

    def speak(self, sounds: Sequence[Sound]) -> Speech:
        text, marks = _text(sounds, [phonetics.for_kokoro(sound) for sound in sounds])
        ids = [self._ids[letter] for letter in f"${text}$"]
        inputs = {
            "input_ids": np.array([ids]),
            "style": self._styles[min(len(text), len(self._styles) - 1)][None],
            "speed": np.ones(1, np.float32),
        }
        samples, times = self._network.run(inputs, len(ids), marks + 1, self._HOP / self._RATE)
        return Speech(samples, self._RATE, (times - self._LEAD).tolist())


def _usual_style(model: onnx.ModelProto) -> Samples:
    """The average of the voices that Kokoro was trained on, which needs no voice file.

    Training moves a layer's weights by its input times what it moves the bias by. So in the layers
    that read the style, the weights along the bias point to the style that they mostly saw.
    """
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    halves = []
    for part in ("decoder", "encoder"):  # The timbre, then the delivery.
        direction = sum(
            to_array(tensors[name.removesuffix("weight") + "bias"]) @ to_array(weights)
            for name, weights in tensors.items()
            if name.startswith(part) and name.endswith("fc.weight")
        )
        halves.append(_STYLE_LENGTH * direction / np.linalg.norm(direction))
    return np.concatenate(halves).astype(np.float32)


def _text(sounds: Sequence[Sound], spellings: Sequence[phonetics.Spelling]) -> tuple[str, Any]:
    """The letters, and for each syllable where it starts and where its vowel starts and ends."""
    text, marks = "", []
    for sound, (onset, vowel, coda) in zip(sounds, spellings, strict=True):
        marks.append(np.cumsum([len(text), len(onset), len(vowel)]))
        text += onset + vowel + coda + " " * sound.word_end
    return f"{text.rstrip()}.", np.array(marks)


class _Network:
    """Both kinds round each token's length to whole frames. There it is bounded, and read."""

    def __init__(self, model: onnx.ModelProto, rounding: str) -> None:
        graph = model.graph
        (at,) = (at for at, node in enumerate(graph.node) if node.op_type == rounding)
        lengths, graph.node[at].output[0] = graph.node[at].output[0], "planned"
        graph.node.insert(at + 1, helper.make_node("Min", ["planned", "ceiling"], ["capped"]))
        graph.node.insert(at + 2, helper.make_node("Max", ["capped", "floor"], [lengths]))
        for bound in ("floor", "ceiling"):
            graph.input.append(helper.make_tensor_value_info(bound, TensorProto.FLOAT, ["tokens"]))
        graph.output.append(helper.make_tensor_value_info(lengths, TensorProto.FLOAT, None))
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def run(
        self, inputs: Mapping[str, Any], tokens: int, marks: Any, frame: float
    ) -> tuple[Samples, Any]:
        """The sound, and the time of each mark. A mark is the index of a token."""
        floor = np.ones(tokens, np.float32)
        for _, start, end in marks:
            floor[start:end] = max(round(_SHORTEST_VOWEL / frame / (end - start)), 1)
        bounds = {"floor": floor, "ceiling": np.full_like(floor, round(_LONGEST_TOKEN / frame))}
        samples, *_, lengths = self._session.run(None, {**inputs, **bounds})
        return samples.ravel(), np.append(0, np.cumsum(lengths))[marks] * frame
