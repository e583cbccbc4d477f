import io
import json

import pytest

from myc.memory.sessions import masked
from myc.workspace.errors import InputError

RECORDS = [{"text": f"café {number}"} for number in range(40)] + [{"text": "password=hunter22x"}]
LINES = "".join(f"{json.dumps(record, ensure_ascii=False)}\r\n" for record in RECORDS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", [LINES, json.dumps(RECORDS, indent=2)], ids=["lines", "export"])
def test_a_transcript_is_masked_the_same_however_it_was_saved(monkeypatch, text, encoding):
    monkeypatch.setattr(masked, "_CHUNK", 30)
    saved = b"".join(masked.masked_chunks(io.BytesIO(text.encode(encoding))))
    *plain, secret = map(json.loads, saved.splitlines())
    assert plain == RECORDS[:-1] and "hunter22x" not in secret["text"] and b"\r" not in saved


def test_a_transcript_whose_secrets_could_not_be_seen_is_refused():
    with pytest.raises(InputError, match="UTF-16 with no byte order mark"):
        list(masked.masked_chunks(io.BytesIO(LINES.encode("utf-16-le"))))
