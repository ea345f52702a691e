import socket

import pytest


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No test may reach Discord, or any other host."""
    resolve = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        assert host in ("127.0.0.1", "localhost", "::1", None), f"a test tried to reach {host}"
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
