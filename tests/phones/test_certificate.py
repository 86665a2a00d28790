import ssl
import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from pi_companion.errors import UserError
from pi_companion.web.auth.certificate import certificate_for
from tests.store.disks import full_disk

AT_HOME, AWAY = ["192.168.1.23", "companion.local"], ["10.0.0.7", "companion.local"]


def test_it_is_what_apple_asks_for_and_its_key_is_private(home):
    path = certificate_for(home, AT_HOME)
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    extension = certificate.extensions.get_extension_for_class
    assert [str(name.value) for name in extension(x509.SubjectAlternativeName).value] == AT_HOME
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    if sys.platform != "win32":  # There, the user's own folder keeps others out.
        assert (path.stat().st_mode & 0o077, path.parent.stat().st_mode & 0o077) == (0, 0)


def test_it_is_kept_until_it_meets_a_new_address_or_nears_its_end(home):
    def made_for(hosts, days=0):
        return certificate_for(home, hosts, datetime.now(UTC) + timedelta(days)).read_bytes()

    first = made_for(AT_HOME)
    assert made_for(AT_HOME, days=700) == made_for(AT_HOME, days=-30) == first
    second = made_for(AWAY)
    assert made_for(AT_HOME) == second != first
    assert made_for(AT_HOME, days=815) != second


@pytest.mark.parametrize("kept", [0, 300, -100])
def test_a_damaged_one_is_made_again(home, kept):
    path = certificate_for(home, AT_HOME)
    path.write_bytes(path.read_bytes()[:kept])
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with pytest.raises(ssl.SSLError):
        server.load_cert_chain(path)
    server.load_cert_chain(certificate_for(home, AT_HOME))


def test_a_folder_that_cannot_be_written_is_named(home):
    (home / "https").write_text("in the way")
    with pytest.raises(UserError, match=r"can't be kept in .*https"):
        certificate_for(home, AT_HOME)


def test_on_a_full_disk_a_new_address_keeps_the_old_certificate_and_so_the_page(home):
    before = certificate_for(home, ["192.0.2.7"]).read_bytes()
    with full_disk():
        assert certificate_for(home, ["192.0.2.8"]).read_bytes() == before
