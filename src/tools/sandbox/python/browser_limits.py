"""Makes what a browser cannot do fail in plain words, and gives asyncio a loop that can block."""

import asyncio
import errno
import socket
import subprocess
import threading
import time


def refusing(error_type, *details):
    def refuse(*args, **kwargs):
        raise error_type(*details)

    return refuse


class SleepingLoop(asyncio.BaseEventLoop):
    """With no sockets or threads to wait for, waiting is only sleeping."""

    def __init__(self):
        super().__init__()
        self._selector = self

    def select(self, timeout):
        if timeout is None:
            raise RuntimeError("Every task is waiting for something that cannot happen in the browser sandbox")
        time.sleep(timeout)
        return []

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


class SleepingPolicy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = SleepingLoop


def apply():
    no_network = refusing(OSError, errno.ENETUNREACH, "Scripts have no network in the browser sandbox")
    socket.getaddrinfo = socket.gethostbyname = no_network
    for name in ("connect", "connect_ex", "bind", "sendto"):
        setattr(socket.socket, name, no_network)
    subprocess.Popen.__init__ = refusing(
        OSError, errno.ENOTSUP, "A script cannot start other programs in the browser sandbox"
    )
    threading.Thread.start = refusing(RuntimeError, "Threads cannot run in the browser sandbox")

    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(SleepingPolicy())
    asyncio.run = asyncio.runners.run
