"""The optional sentence model: its files, in a folder or from the Hugging Face hub."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from trackrecord.errors import InputError

RECOMMENDED = "Xenova/all-MiniLM-L6-v2"
LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")

# In order of preference: a quantised network is a quarter of the size, and faster.
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_POOLING, _LENGTH = "1_Pooling/config.json", "sentence_bert_config.json"
_MOST_TOKENS = 256  # as sentence-transformers cuts texts for MiniLM; time grows faster than length
_RECIPE = 1  # to be raised whenever embedding.py makes other vectors from the same files
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_HUB_SECONDS = 30
_HUB_ENVIRONMENT = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
}


@dataclass(frozen=True)
class ModelUsed:
    """A sentence model. One that has another name and the same checksum is the same."""

    name: str = field(compare=False)
    checksum: str


@dataclass(frozen=True)
class SentenceModel:
    name: str  # the hub's name, or the last part of the folder's: it is published
    checksum: str  # of all that a text's vector follows from
    network: Path
    tokenizer: Path
    tokens: int  # a text is cut after this many
    first_token: bool  # whether that stands for the text, in place of the mean of all
    runtime: str  # the versions of the libraries that run it

    def files(self) -> tuple[bytes, bytes]:
        return self.network.read_bytes(), self.tokenizer.read_bytes()

    def made_of(self, files: tuple[bytes, bytes]) -> bool:
        digests = [hashlib.sha256(each).hexdigest() for each in files]
        return self.checksum == _checksum(digests, self.tokens, self.first_token)


def find_model(setting: str, base: Path, note: Callable[[str], None]) -> SentenceModel:
    """What `meaning.model` names: a folder, seen from `base`, or else a model on the hub.

    The hub is asked only for a model that has not been downloaded before.
    """
    runtime = installed_runtime()
    folder = base / os.path.expanduser(setting)  # noqa: PTH111 (Path raises for an unknown user)
    try:
        if folder.is_dir():
            return _in_folder(folder, folder.resolve().name, runtime)
        if folder.exists():
            raise _error(f"{folder} is a file. Name the folder that holds the model's files.")
        if not _HUB_NAME.fullmatch(setting):
            raise _error(
                f"there is no folder {folder}, and a model on the Hugging Face hub has a name "
                f'such as "{RECOMMENDED}". Check the spelling.'
            )
        for variable, value in _HUB_ENVIRONMENT.items():
            os.environ.setdefault(variable, value)  # the client reads them when it is imported
        found = _downloaded(setting) or _download(setting, folder, note)
        return _in_folder(found, setting, runtime)
    except OSError as error:
        raise _error(f"{error.filename or folder} cannot be read: {error.strerror}.") from None


def installed_runtime() -> str:
    try:
        versions = [f"{name} {metadata.version(name)}" for name in LIBRARIES]
    except metadata.PackageNotFoundError as error:
        raise InputError(
            f"meaning.model needs {error.name}, which is not installed. In a copy of trackrecord, "
            'run: pip install ".[meaning]". Or remove the setting, to go by words alone.'
        ) from None
    return ", ".join(versions[:2])  # the hub's client has no part in a vector


def _error(problem: str) -> InputError:
    return InputError(f"meaning.model: {problem}")


def _network_among(files: Collection[str], place: object) -> str:
    network = next((name for name in _NETWORKS if name in files), None)
    if network is None or _TOKENIZER not in files:
        lacking = _TOKENIZER if network else "model.onnx or onnx/model.onnx"
        raise _error(
            f"{place} has no {lacking}. A sentence model is needed in ONNX form, with its "
            f'{_TOKENIZER}, such as "{RECOMMENDED}".'
        )
    return network


def _in_folder(folder: Path, name: str, runtime: str) -> SentenceModel:
    present = [each for each in (*_NETWORKS, _TOKENIZER) if (folder / each).is_file()]
    network, tokenizer = folder / _network_among(present, folder), folder / _TOKENIZER
    length = _options(folder / _LENGTH).get("max_seq_length")
    tokens = min(length, _MOST_TOKENS) if type(length) is int and length > 2 else _MOST_TOKENS
    pooling = _options(folder / _POOLING)
    first = bool(pooling.get("pooling_mode_cls_token")) or pooling.get("pooling_mode") == "cls"
    digests = [_digest(p, p.stat().st_mtime_ns, p.stat().st_size) for p in (network, tokenizer)]
    checksum = _checksum(digests, tokens, first)
    return SentenceModel(
        name, checksum, network.absolute(), tokenizer.absolute(), tokens, first, runtime
    )


def _options(path: Path) -> dict[str, Any]:
    try:
        options = json.loads(path.read_bytes()) if path.is_file() else {}
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise _error(f"{path} is not a JSON object. Copy or download the model again.")
    return options


@lru_cache(maxsize=4)
def _digest(path: Path, *_state: int) -> str:
    """Remembered until the file changes, since a preview asks after every edit."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum(digests: list[str], tokens: int, first_token: bool) -> str:
    return hashlib.sha256(json.dumps([_RECIPE, digests, tokens, first_token]).encode()).hexdigest()


def _downloaded(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        tokenizer = try_to_load_from_cache(name, _TOKENIZER)
    except ValueError:  # no name that the hub allows, as the download will say
        return None
    folder = Path(tokenizer).parent if isinstance(tokenizer, str) else None
    return folder if folder and any((folder / each).is_file() for each in _NETWORKS) else None


def _download(name: str, folder: Path, note: Callable[[str], None]) -> Path:
    from huggingface_hub import constants, errors, hf_hub_download, model_info

    try:
        files = [each.rfilename for each in model_info(name, timeout=_HUB_SECONDS).siblings or ()]
        network = _network_among(files, name)
        note(f"Downloading the sentence model {name}, once, to {constants.HF_HUB_CACHE}.")
        # The network comes last, so that a model that has it is whole.
        wanted = [each for each in (_TOKENIZER, _POOLING, _LENGTH, network) if each in files]
        paths = [hf_hub_download(name, each) for each in wanted]
        return Path(paths[0]).parent
    except InputError:
        raise
    except Exception as error:  # the client passes on those of whichever HTTP library it uses
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403, 404) or isinstance(error, errors.HFValidationError):
            raise _error(
                f'there is no folder {folder}, and {constants.ENDPOINT} has no model "{name}" '
                f'that is open to you. Check the spelling; we recommend "{RECOMMENDED}".'
            ) from None
        if isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError):
            raise _error(
                f"cannot save {name} in {constants.HF_HUB_CACHE}: {error.strerror}. "
                "Set HF_HOME to a folder that can take it."
            ) from None
        reason = f"HTTP {status}" if status else str(error).partition("\n")[0].rstrip(". ")
        raise _error(
            f"cannot download {name} from {constants.ENDPOINT} ({reason or 'no answer'}). "
            "The network is needed once. Check the connection, or copy the model's files from "
            "another machine and name their folder."
        ) from None
