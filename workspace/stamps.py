"""Tell from a file's size, times and inode that it has changed, so that nothing derived from it is trusted."""

import os

# Two writes within one tick of the file system's clock get one timestamp, so a file that young
# gets no stamp and is read again next time. Some file systems tick every two seconds.
_FINE_TICK_NS = 20_000_000
COARSE_TICK_NS = 2_000_000_000
UNSETTLED = 0
# A file dated further ahead than this was dated by a wrong clock, and not written while we looked.
_LONGEST_LOOK_NS = 60_000_000_000


def settled_stamp(about: os.stat_result, now: int) -> int:
    """`now` is a moment before the file was looked at, in nanoseconds."""
    # A tool can put the modification time back, but not the change time.
    changed = about.st_ctime_ns
    age = now - changed
    if -_LONGEST_LOOK_NS < age < COARSE_TICK_NS and (age < _FINE_TICK_NS or changed % 10**9 == 0):
        return UNSETTLED
    return hash((about.st_size, about.st_mtime_ns, changed, about.st_ino)) or 1
