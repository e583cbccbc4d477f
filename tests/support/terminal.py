"""The installed command in a pseudo-terminal, with an emulator that shows what a person would see."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

import pyte
from support.repository import MYC

_PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, folder, *arguments, columns=100, rows=30, **variables):
        self._master, self._slave = pty.openpty()
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.resize(columns, rows)
        self.output = b""
        self._settings = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            [MYC, *arguments],
            cwd=folder,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables},
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def press(self, keys, then=None):
        os.write(self._master, keys.encode())
        if then:
            self.wait_for(then)

    def wait_for(self, *texts):
        """A screen may arrive in pieces, so all that a test expects of it must be waited for."""
        self._read_until(lambda: all(text in self.text for text in texts))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def hang_up(self):
        os.close(self._master)
        self._master = None
        return self.process.wait(_PATIENCE_SECONDS)

    def end(self):
        """Wait for the exit code, and check that the terminal is as it was."""
        self._read_until(lambda: self.process.poll() is not None and not select.select([self._master], [], [], 0)[0])
        assert termios.tcgetattr(self._slave) == self._settings and not self.screen.cursor.hidden
        assert self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h")
        assert b"Traceback" not in self.output
        return self.process.returncode

    @property
    def farewell(self):
        """What was printed after the full screen was left."""
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def _read_until(self, is_done):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not is_done():
            assert time.monotonic() < deadline, self.text
            if select.select([self._master], [], [], 0.02)[0]:
                data = os.read(self._master, 65536)
                self.output += data
                self._stream.feed(data)
            else:
                assert self.process.poll() is None or select.select([self._master], [], [], 0)[0] or is_done(), (
                    self.text
                )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        for descriptor in filter(None, (self._master, self._slave)):
            os.close(descriptor)
