import re
import socket
from contextlib import closing

import httpx
import pytest

from pi_companion.errors import UserError
from pi_companion.web.auth.addresses import home_network_address, is_our_host
from pi_companion.web.server import serve


@pytest.fixture
def start(remote, shelf, pairing, home):
    return lambda **options: closing(serve(remote, shelf, pairing, home, **options))


def fetch(url):
    return httpx.get(url, trust_env=False, timeout=60)


def test_off_the_pi_it_listens_on_loopback_with_no_pairing_and_frees_its_port(start):
    with start(public=False, port=0) as server:
        port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)", server.url)[1])
        assert fetch(f"{server.url}/api/view").json()["players"] == ["red", "blue"]
    socket.create_server(("127.0.0.1", port)).close()


def test_a_public_page_asks_even_this_machine_to_pair(start):
    with start(public=True, port=0, interface="127.0.0.1") as server:
        assert fetch(f"{server.url}/api/view").status_code == 401


def test_a_busy_port_gives_way_to_a_neighbour(start):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with start(public=False, port=port) as server:
            assert port < int(server.spoken_address.rpartition(":")[2]) < port + 10


def test_an_impossible_port_is_named(start):
    with pytest.raises(UserError, match="70000"):
        start(public=False, port=70_000)


def test_the_address_that_is_spoken_is_one_that_is_answered():
    address = home_network_address()
    assert is_our_host(address, public=True)
    assert not is_our_host(address, public=False)
