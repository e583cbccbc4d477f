"""Search by meaning, with the real model."""

import json
import shutil
import subprocess
import sys
import time

import pytest

from myc.memory.ranking import semantics
from myc.memory.service import models
from myc.memory.service.request import Request
from myc.memory.storage import tables
from myc.workspace.search.embedding import Embedder, embedder

NOTES = [
    "Uploads are tried three times, with a pause that doubles",
    "Prices are kept in whole cents to avoid floating point drift",
    "The login cookie expires after thirty minutes of inactivity",
]


@pytest.fixture
def noted(repo):
    for text in NOTES:
        repo.remember(text)
    return repo


def texts(answer):
    return [row["text"] for row in answer["results"]]


def test_without_a_model_a_poor_answer_says_that_it_is_lexical(noted):
    assert noted.json("recall", "cents")["mode"] == noted.json("search", "cents")["mode"] == "lexical"
    assert "lexical" not in noted.run("recall", "cents").out
    assert "lexical" in noted.run("recall", "zebra").out and "lexical" in noted.run("search", "cents").out


def test_a_paraphrase_finds_its_note_and_a_stranger_finds_none(noted, model):
    answer = noted.json("recall", "when does an idle user get signed out?")
    assert (answer["mode"], texts(answer)) == ("hybrid", [NOTES[2]])
    assert texts(noted.json("recall", "how do we deploy to kubernetes?")) == []
    assert noted.json("recall", "cents", "--lexical")["mode"] == "lexical"


@pytest.mark.parametrize("stranger", ["今天天气怎么样", "где купить хлеб", "thời tiết hôm nay thế nào", "🚀"])
def test_an_english_model_is_not_trusted_with_other_scripts(repo, model, stranger):
    for text in ("缓存每小时刷新一次", "Пользователи хранятся в базе данных", "Đăng nhập bị khóa sau năm lần thử"):
        repo.remember(text)
    answer = repo.json("recall", stranger)
    assert (answer["mode"], texts(answer)) == ("lexical", []) and "cannot read" in answer["warnings"][0]
    assert "models fetch" not in repo.run("recall", stranger).out
    assert texts(repo.json("recall", "缓存多久刷新")) == ["缓存每小时刷新一次"]


def test_a_vector_does_not_depend_on_what_was_embedded_with_it(model):
    embed = embedder(model, model.identity).embed
    assert (embed(NOTES)[0] == embed(NOTES[:1])[0]).all()


def test_vectors_follow_edits_and_retractions(noted, model):
    question = "when does an idle user get signed out?"
    note = noted.json("recall", question)["results"][0]["id"]
    noted.json("update", note, "--text", "Thumbnails are square")
    assert texts(noted.json("recall", question)) == []
    assert texts(noted.json("recall", "aspect ratio of thumbnail images")) == ["Thumbnails are square"]
    noted.json("retract", note)
    assert texts(noted.json("recall", "aspect ratio of thumbnail images")) == []


def test_new_tables_do_not_cost_the_embedding_again(noted, model, monkeypatch):
    question = "when does an idle user get signed out?"
    noted.json("recall", question)
    embedded = []
    embed = Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, given: embedded.extend(given) or embed(self, given))
    monkeypatch.setattr(tables, "VERSION", tables.VERSION + 1)
    assert texts(noted.json("recall", question)) == [NOTES[2]] and embedded == [question]
    with Request.open(noted.root) as request:
        models.embed(request)
        assert models.open_vectors(request, semantics.note_texts(request.current.view)).numbers() == {1, 2, 3}


def test_a_long_queue_is_announced_and_drains_by_itself(repo, model, monkeypatch):
    repo.write("batch", "\n".join(json.dumps({"text": f"Worker {number} is slow"}) for number in range(400)))
    repo.json("remember", "--batch", "batch")
    assert not list(repo.root.glob(".myc/local/vectors-*"))
    monkeypatch.delenv("MYC_BACKGROUND")
    assert "not yet embedded" in repo.spawn("recall", "worker 399").err
    monkeypatch.setenv("MYC_BACKGROUND", "0")
    # Each of these queries embeds a few itself, but not enough.
    for _ in range(5):
        while subprocess.run(["pgrep", "-f", f"{repo.root} models embed"], capture_output=True).stdout:
            time.sleep(0.1)
        warnings = repo.json("recall", "worker 399")["warnings"]
    assert not any("embedded" in warning for warning in warnings)


def test_a_missing_or_broken_model_is_said_and_never_mixes_with_another(noted, model, tmp_path):
    noted.json("recall", "cents")
    noted.write(".myc/config.toml", f'model = "{tmp_path / "copy"}"')
    assert "is not here" in noted.json("recall", "cents")["warnings"][0]
    shutil.copytree(model.folder, tmp_path / "copy")
    assert noted.json("recall", "cents")["mode"] == "hybrid"
    assert len(list(noted.root.glob(".myc/local/vectors-*.db"))) == 2
    (tmp_path / "copy/onnx/model_quantized.onnx").write_bytes(b"half a download")
    answer = noted.json("recall", "cents")
    assert (answer["mode"], texts(answer)) == ("lexical", [NOTES[1]]) and "does not load" in answer["warnings"][0]


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        ('modle = "a/b"', "Did you mean model?"),
        ('[search]\nmodel = "a/b"', "belongs at the top"),
        ("model = 3", "text in quotes"),
        ("model = a/b", "not valid TOML"),
        ('model = "./nowhere"', "needs tokenizer.json"),
        ('model = "a/b"\r\nfuture = 1'.encode("utf-16"), "models fetch"),
    ],
)
def test_a_setting_that_cannot_be_used_is_said_and_recall_still_answers(noted, config, advice):
    noted.write(".myc/config.toml", config)
    answer = noted.json("recall", "cents")
    assert texts(answer) == [NOTES[1]] and advice in answer["warnings"][0]


def test_code_is_found_by_meaning(repo, model):
    repo.write("a.py", "def delete_file(path):\n    os.unlink(path)\n\ndef add_numbers(a, b):\n    return a + b\n")
    assert repo.json("search", "erase a document from disk", "--lexical")["results"] == []
    assert [row["name"] for row in repo.json("search", "erase a document from disk")["results"]] == ["delete_file"]


@pytest.mark.parametrize("command", [["recall", "--lexical", "cents"], ["prime"], ["remember", "more"]])
def test_the_fast_commands_import_nothing_heavy(noted, model, command):
    noted.write("a.py", "def f(): pass")
    noted.remember("cents again", "f")
    time.sleep(0.05)  # A file younger than a tick of the clock is read again.
    noted.json("prime")
    noted.json("recall", "--lexical", "cents")
    script = "import sys; from myc.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *command], cwd=noted.root, capture_output=True, text=True)
    heavy = {"numpy", "onnxruntime", "tokenizers", "tree_sitter", "rapidfuzz", "dataclasses", "subprocess", "tomllib"}
    assert "myc.memory.storage.log" in done.stdout and heavy.isdisjoint(done.stdout.split())
