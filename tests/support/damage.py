"""Ways to make life hard for myc: permissions, a small disk and damaged files."""

import ctypes
import json
import os
import random
import resource
import subprocess

from support.repository import MYC


def confined(repo, *arguments, most_bytes=None):
    """Run as a user whom permissions bind, even under root, and perhaps with little disk."""

    def restrict():
        if os.geteuid() == 0:
            drop_capability, write_anything, read_anything = 24, 1, 2
            for capability in (write_anything, read_anything):
                ctypes.CDLL(None).prctl(drop_capability, capability, 0, 0, 0)
        if most_bytes:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    done = subprocess.run([MYC, *arguments, "--json"], cwd=repo.root, capture_output=True, preexec_fn=restrict)
    return done.returncode, json.loads(done.stdout)


def chmod(mode, *paths):
    subprocess.run(["chmod", "-R", mode, *paths], check=True)


def scribble(file):
    data = bytearray(file.read_bytes())
    data[8192:] = random.Random(1).randbytes(len(data) - 8192)
    file.write_bytes(data)
    return bytes(data)
