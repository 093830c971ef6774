"""Finding a sentence model, and embedding each text once."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata

import numpy as np
import pytest

from tests.support.models import real_model, tiny_model
from trackrecord.errors import InputError
from trackrecord.meaning import embedded
from trackrecord.progress import Countdown, Listener
from trackrecord.text import embedding
from trackrecord.text.sentence_model import find_model
from trackrecord.work import steps
from trackrecord.work.pool import Pool

SENSES = ("owl owls", "bat bats", "moth")


@pytest.fixture
def folder(tmp_path):
    embedding._loaded.clear()
    return tiny_model(tmp_path / "tiny", SENSES)


def found(folder):
    return find_model(folder.name, folder.parent, print)


def embed(model, texts, cache=None):
    """The vectors, and how many of them were made now."""
    with Pool(cache=cache, here=True) as pool:
        vectors = embedded(model, texts, pool)
    stage = pool.timings.stages["meaning"]
    return vectors, stage.done - stage.cached


def test_the_real_model_knows_other_words_and_no_vector_depends_on_another():
    texts = ["Voting rules", "Computational social choice", "Image segmentation", "owl " * 9000]
    together, _ = embed(real_model(), texts)
    assert together[0] @ together[1] > together[0] @ together[2] + 0.2
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-3)
    assert np.array_equal(embed(real_model(), texts[1:2])[0][0], together[1])
    assert not embed(real_model(), [" ", "\ud800"])[0][0].any()


def test_only_new_texts_are_embedded_and_the_cache_holds_none(folder, tmp_path):
    cache = tmp_path / "cache"
    first, made = embed(found(folder), ["Secret owls", "bat", "bat"], cache)
    assert (first.tolist(), made) == ([[1, 0, 0], [0, 1, 0], [0, 1, 0]], 2)
    moved = shutil.copytree(folder, tmp_path / "moved")
    second, made = embed(found(moved), ["moth", "bat", "Secret owls"], cache)
    assert (second.tolist(), made) == ([[0, 0, 1], [0, 1, 0], [1, 0, 0]], 1)
    assert [path.stat().st_size for path in cache.glob("steps/*/*")] == [32 + 3 * 2] * 3
    other, made = embed(found(tiny_model(tmp_path / "other", SENSES[::-1])), ["moth"], cache)
    assert (other.tolist(), made) == ([[1, 0, 0]], 1)


def test_an_interrupted_run_resumes(folder, tmp_path):
    class Interrupting(Listener):
        def progress(self, stage):
            if stage.done:
                raise KeyboardInterrupt

    texts, cache = [f"owl {n}" for n in range(640)], tmp_path / "cache"
    pool = Pool(cache=cache, here=True, listener=Interrupting())
    with pytest.raises(KeyboardInterrupt), pool:
        embedded(found(folder), texts, pool)
    assert embed(found(folder), texts, cache)[1] <= 640 - 32


def test_a_worker_without_the_files_is_sent_them(folder):
    model = found(folder)
    files = model.files()
    shutil.rmtree(folder)
    with Pool(here=True) as pool:
        assert embedding.embed(["owl"], model) is None
        sent = pool.per_text("meaning", embedding.embed, ["owl"], model, "", lambda: files)
    assert embedding.stacked(sent).tolist() == [[1, 0, 0]]


def test_a_model_says_how_much_to_read_and_how_to_pool(folder):
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 3}')
    assert embed(found(folder), ["owl owl owl bat"])[0].tolist() == [[1, 0, 0]]
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert embed(found(folder), ["bat owl owl"])[0].tolist() == [[0, 1, 0]]


def test_the_time_left_is_told_now_and_then():
    notes, listener = [], Listener()
    listener.note = notes.append
    countdown = Countdown(listener, "meaning", 1000, 64, iter([0, 4, 10, 20, 50, 99]).__next__)
    for more in (32, 32, 36, 400, 500):
        countdown.advance(more)
    assert notes == [
        "  meaning: 64 of 1,000 new texts, about 2 minutes left",
        "  meaning: 500 of 1,000 new texts, about 50 seconds left",
    ]


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("model.onnx", None, "tiny has no model.onnx"),
        ("tokenizer.json", None, "tiny has no tokenizer.json"),
        ("model.onnx", "version https://git-lfs", "model.onnx is not a whole ONNX network"),
        ("model.onnx", "", "model.onnx is not a whole ONNX network"),
        ("tokenizer.json", "{}", "tokenizer.json is not a tokenizer"),
        ("sentence_bert_config.json", "[", "config.json is not a JSON object"),
    ],
)
def test_a_folder_that_is_no_model(folder, file, text, message):
    (folder / file).unlink() if text is None else (folder / file).write_text(text)
    with pytest.raises(InputError, match=f"meaning.model: .*{message}"):
        embed(found(folder), ["owl"])


def test_other_things_that_are_no_model(folder):
    for name, message in (("tiny/model.onnx", "is a file"), ("./tinny", "there is no folder")):
        with pytest.raises(InputError, match=message):
            find_model(name, folder.parent, print)
    with pytest.raises(InputError, match=r"not a sentence model \(it gives logits\)"):
        embed(found(tiny_model(folder, SENSES, "logits")), ["owl"])


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    def missing(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", missing)
    with pytest.raises(InputError, match=r'needs onnxruntime.*pip install "\.\[meaning\]"'):
        find_model("a/b", tmp_path, print)


def test_the_extra_has_no_part_in_other_steps_keys(monkeypatch):
    required = ["numpy>=2", "tokenizers>=1; extra == 'meaning'"]
    monkeypatch.setattr(metadata, "requires", lambda _: required)
    assert not [each for each in steps._libraries(drawing=False) if "tokenizers" in each]


ASK = """
import json, pathlib, sys
from trackrecord.errors import InputError
from trackrecord.text.sentence_model import find_model
for name in sys.argv[1:]:
    try:
        print(json.dumps(find_model(name, pathlib.Path(), len).checksum))
    except InputError as error:
        print(json.dumps(str(error)))
"""


def test_a_model_is_downloaded_once_and_each_failure_is_told_apart(folder, tmp_path):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            files = [
                "tokenizer.json",
                "model.safetensors" if "torch" in self.path else "model.onnx",
            ]
            listing = {"id": "our/tiny", "siblings": [{"rfilename": each} for each in files]}
            body = json.dumps(listing).encode()
            if "/resolve/" in self.path:
                body = (folder / self.path.rpartition("/")[2]).read_bytes()
            self.send_response(401 if "typo" in self.path else 503 if "down" in self.path else 200)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40)
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

    def ask(*names):
        own = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
        own |= {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": address, "no_proxy": "127.0.0.1"}
        done = subprocess.run([sys.executable, "-c", ASK, *names], env=own, capture_output=True)
        assert done.stderr == b""
        return [json.loads(line) for line in done.stdout.splitlines()]

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        address = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        tiny, typo, torch, down = ask("our/tiny", "our/typo", "our/torch", "our/down")
        hub.shutdown()
    assert tiny == found(folder).checksum
    assert 'has no model "our/typo"' in typo
    assert "our/torch has no model.onnx" in torch
    assert f"cannot download our/down from {address} (HTTP 503)" in down
    assert all("/our/" in path for path in asked)
    again, other = ask("our/tiny", "our/other")
    assert again == tiny
    assert "cannot download our/other" in other
    assert "The network is needed once" in other
