"""The certificate for https. A browser remembers that it was accepted, so it is kept while it fits."""

import ipaddress
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from pi_companion.errors import UserError
from pi_companion.store.files import read_if_there, write_atomically

LIFE = timedelta(days=820)
"""Apple refuses more than 825."""
RENEW_WITHIN = timedelta(days=7)
MOST_HOSTS = 12


def certificate_for(home: Path, hosts: Sequence[str], now: datetime | None = None) -> Path:
    """A PEM file with a self-signed certificate for these names and numbers, and its key."""
    path, now = home / "https" / "certificate.pem", now or datetime.now(UTC)
    wanted = [_name_for(host) for host in hosts]
    named, ends = _read(path) or ([], now)
    if all(name in named for name in wanted) and ends - now > RENEW_WITHIN:
        return path
    # Earlier addresses stay, so that going to and fro between two networks doesn't renew it each time.
    names = list(dict.fromkeys([*wanted, *named]))[:MOST_HOSTS]
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, _make(names, now))
        path.chmod(0o600)
    except OSError as error:
        if named:  # On a full disk the old one will do, since a phone warns of either.
            return path
        raise UserError(
            "The certificate for phones can't be kept in {path}: {cause}.", path=path, cause=error.strerror
        ) from error
    return path


def _name_for(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _read(path: Path) -> tuple[list[x509.GeneralName], datetime] | None:
    """What it names and when it ends. None if it is missing or damaged: a new one costs only a warning."""
    pem = read_if_there(path) or b""
    try:
        certificate = x509.load_pem_x509_certificate(pem)
        certificate.verify_directly_issued_by(certificate)
        if serialization.load_pem_private_key(pem, None).public_key() != certificate.public_key():
            return None
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (
        ValueError,
        TypeError,
        InvalidSignature,
        UnsupportedAlgorithm,
        x509.InvalidVersion,
        x509.ExtensionNotFound,
    ):
        return None
    return list(names), certificate.not_valid_after_utc


def _make(names: Sequence[x509.GeneralName], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "pi-companion")])
    begins = now - timedelta(days=1)  # The phone's clock may be behind ours.
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(begins)
        .not_valid_after(begins + LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
