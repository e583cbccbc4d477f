import json

import pytest

from myc.memory.service.request import Request
from myc.workspace.secrets.detection import find_secret, is_credential_file

# Tokens are put together here, so that no scanner takes this file for a leak.
RANDOM = "a1B2c3D4" * 6
KEY_HEADER = "-----BEGIN RSA " + "PRIVATE KEY-----"

SECRETS = [
    *(f"use {prefix}{RANDOM}" for prefix in ("ghp_", "glpat-", "xoxb-", "sk-", "sk-ant-", "sk_live_", "whsec_", "hf_")),
    "AKIA" + "A1B2" * 4,
    f"SG.{RANDOM[:22]}.{RANDOM[:43]}",
    f"{KEY_HEADER}\n{RANDOM}",
    f"Authorization: Bearer {RANDOM}",
    f"https://{RANDOM}@example.com/repo",
    f"deploy with token {RANDOM}",
    f"api key: {RANDOM}",
    f"SECRET_KEY_BASE={RANDOM}",
    f"AccountKey={RANDOM}==;",
    f'os.environ["API_KEY"] = "{RANDOM}"',
    "secret: wJalrXUtnFEMI/KMDENG/bPxRfiCYzz",
    "postgres://app:hunter22@db/prod",
    "the password is hunter22",
    'the staging password is "swordfish"',
    "password=swordfish",
    "password=supersecretpassword",
    "DBPASSWORD=hunter22",
    "DB_PASS=s3cr3tpw",
    "API_TOKEN=abcdefghijklmnopqrst",
    "mysql --password hunter22",
    "curl -u admin:s3cretpw https://example.com",
    'password="$ecr3tPass!"',
    "password: `hunter22`",
    "**Password:** hunter22",
    "password: 83749201",
    'password: str = "hunter22"',
    'password=b"hunter22"',
    '{"passphrase": "correct horse battery staple"}',
    "<password>hunter22</password>",
]
HARMLESS = [
    "The password is hashed before the token is issued.",
    "The secret: never trust the cache.",
    "The token is 32-byte, and the password is argon2id.",
    'The lexer emits token="NAME" for words',
    '{"password": "Password is required"}',
    'password = "Enter your password"',
    'csrf_token = "csrfmiddlewaretoken"',
    "Use sk-learn-2-preprocessing-pipeline here",
    "token: utf8-encoded",
    "token: Uint8Array",
    "token: 3600s",
    "secret: base64 encoded",
    'api_key: "string"',
    "next_token=cursor",
    "max_token=4096",
    "PWD=/home/me",
    "api_key=OPENAI_API_KEY",
    "login(password=userPassword)",
    "login(password=password)",
    "token=self._token",
    'password = os.environ["DB_PASSWORD"]',
    "password=$DB_PASSWORD",
    "redis://:${PASSWORD}@cache",
    "postgres://user:password@host",
    "http://localhost:8080?to=a@b",
    "Bearer authentication/oauth2",
    f"The file starts with {KEY_HEADER} on a line of its own.",
]


@pytest.mark.parametrize("text", SECRETS)
def test_a_secret_is_found(text):
    assert find_secret(text)


@pytest.mark.parametrize("text", HARMLESS)
def test_talk_of_secrets_is_no_secret(text):
    assert find_secret(text) is None


@pytest.mark.parametrize(
    "path",
    [".env", "a/.env.local", ".env-prod", ".env.bak", "k/id_rsa_work", "tls.KEY", "tls.pem~", ".aws/credentials"],
)
def test_credential_files_are_known_by_name(path):
    assert is_credential_file(path)


@pytest.mark.parametrize("path", [".env.example", "env.py", "id_rsa.pub", "secrets.py", "service_account.py", "~"])
def test_their_neighbours_are_not(path):
    assert not is_credential_file(path)


def test_a_refusal_does_not_repeat_the_secret(repo):
    note = repo.remember("harmless")["id"]
    for arguments in (["remember"], ["update", note, "--text"]):
        error = repo.error(*arguments, "the password is hunter22")
        assert error["code"] == "secret" and "hunter22" not in error["message"]


def test_prime_marks_a_private_note(repo):
    repo.json("remember", "the password is hunter22", "--private")
    assert "[private]" in repo.run("prime").out


def shared_operations(repo):
    with Request.open(repo.root) as request:
        return json.dumps(request.current.log.database.rows("SELECT fields FROM operations WHERE NOT private"))


def test_code_that_holds_a_secret_is_captured_privately(repo):
    repo.write("settings.py", 'PASSWORD = "hunter22"\nRETRIES = 3\n')
    assert repo.remember("Rotated monthly", "settings.py:1")["warnings"]
    assert "hunter22" not in shared_operations(repo)


def test_files_that_git_does_not_carry_are_captured_privately(repo):
    repo.write_files("#- .gitignore\nlocal.py\n#- local.py\nunlisted = 1\n#- app.py\nlisted = 1")
    repo.commit()
    # Git refuses to say whether a path in a submodule is ignored, which must not expose the others.
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.git('rev-parse', 'HEAD').strip()},vendor")
    repo.write("vendor/lib.py", "unlisted = 2\n")
    repo.remember("All three", "vendor/lib.py:1", "local.py:1", "app.py:1")
    shared = shared_operations(repo)
    assert "listed = 1" in shared and "unlisted" not in shared
