"""Where the embedding model is, and how to get it. Fetching it is the only use that myc makes of the network."""

import os
import re
import zlib
from typing import NamedTuple

from myc.workspace.environment import Environment
from myc.workspace.errors import InputError, StorageError
from myc.workspace.settings import setting

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
# In order of preference.
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
FOLDER_CONTENTS = f"{TOKENIZER} and one of {', '.join(_WEIGHTS)}"


class Model(NamedTuple):
    # A name on the hub, or a local folder.
    name: str
    folder: str

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT_MODEL

    @property
    def is_local(self) -> bool:
        return self.name == self.folder

    @property
    def weights(self) -> str | None:
        """None until the model has been fetched."""
        return next((path for name in _WEIGHTS if os.path.isfile(path := f"{self.folder}/{name}")), None)

    @property
    def identity(self) -> str:
        """Differs between any two models, so that their vectors are never compared."""
        about = os.stat(self.weights or self.folder)
        return f"{zlib.crc32(os.fsencode(f'{self.name} {about.st_size} {about.st_mtime_ns}')):08x}"


def chosen_model(environment: Environment, root: str | None) -> Model:
    name = setting(environment, root, "model") or DEFAULT_MODEL
    if os.path.isabs(name):
        return Model(name, name)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name, re.ASCII):
        raise InputError("bad_setting", f"The model {name!r} is neither OWNER/NAME nor a path that starts with / or ./")
    models = setting(environment, None, "models") or f"{environment.user_path('XDG_CACHE_HOME', '.cache')}/models"
    return Model(name, os.path.join(models, name))


def fetch(model: Model) -> None:
    """The hub's client draws the progress bar, and resumes a download that was cut off."""
    if model.is_local:
        if model.weights is None:
            raise InputError("no_model", f"{model.folder} must hold {FOLDER_CONTENTS}.")
        return
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    failures = []
    # The weights come last, because their presence is what turns semantic search on.
    for choices in ((TOKENIZER,), _WEIGHTS):
        for name in choices:
            try:
                hf_hub_download(model.name, name, local_dir=model.folder)
                break
            except Exception as error:  # The client's errors have no common class across its versions.
                failures.append(str(error).strip().split("\n")[0])
        else:
            raise StorageError(
                "fetch_failed",
                f"Cannot fetch {choices[0]} of {model.name}: {failures[-len(choices)]} Check the name and the network,"
                " or set `model` to a local folder.",
            )
