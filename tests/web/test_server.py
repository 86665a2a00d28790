import re
import socket
import ssl
import sys
from contextlib import closing

import httpx2
import pytest

from pi_companion.errors import UserError
from pi_companion.web.auth.addresses import home_network_address, is_our_host
from pi_companion.web.phones import Phones
from pi_companion.web.server import serve

ELSEWHERE = "127.0.0.2"
"""Stands in for this computer's address on the home network, without leaving the computer."""


@pytest.fixture
def start(remote, shelf, pairing, home):
    return lambda **options: closing(serve(remote, shelf, pairing, home, **options))


def fetch(url, **options):
    return httpx2.get(url, trust_env=False, timeout=60, **options)


def test_off_the_pi_it_listens_on_loopback_with_no_pairing_and_frees_its_port(start):
    with start(public=False, port=0) as server:
        port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)", server.url)[1])
        assert fetch(f"{server.url}/api/view").json()["players"] == ["red", "blue"]
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has more than one loopback address")
@pytest.mark.parametrize("public", [True, False], ids=["on a Pi", "on a laptop"])
def test_beyond_loopback_http_leads_on_to_https_and_serves_nothing(start, home, remote, public):
    with start(public=public, port=0, interface=ELSEWHERE, phones=Phones(invited=True)) as server:
        assert server.spoken_address == f"{ELSEWHERE}:{server.port}"
        typed, secure = f"http://{server.spoken_address}", server.url_for_phones
        for path in ("/", "/panel", "/api/view", "/api/camera/plain", "/api/pair", "/static/pair.js"):
            reply = fetch(typed + path)
            assert (reply.status_code, reply.headers["location"], reply.text) == (307, secure + path, "")
        assert fetch(typed, headers={"Host": "localhost"}).status_code == 307
        assert fetch(typed, headers={"Host": "elsewhere.example"}).status_code == 421
        trust = ssl.create_default_context(cafile=home / "https" / "certificate.pem")
        assert fetch(f"{secure}/api/view", verify=trust).status_code == 401
        if not public:
            assert fetch(f"{server.url}/api/view").status_code == 200
    assert remote.looks == 0


def test_a_public_page_asks_even_this_machine_to_pair(start):
    with start(public=True, port=0, interface="127.0.0.1") as server:
        assert (
            fetch(f"http://127.0.0.1:{server.port}/api/view").headers["location"] == f"{server.url}/api/view"
        )


def test_a_page_left_open_over_the_upgrade_is_made_to_reload(start):
    with start(public=True, port=0, interface="127.0.0.1") as server:
        old = {"Cookie": "pi-companion=from-before"}
        assert fetch(f"http://{server.spoken_address}/api/view", headers=old).status_code == 401
        assert fetch(f"http://{server.spoken_address}/", headers=old).status_code == 307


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
