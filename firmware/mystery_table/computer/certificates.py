"""Makes the certificates with which a table encrypts, since no authority can vouch for a café."""

import re
from base64 import b64decode
from datetime import UTC, datetime

# A Pi may not know the date, so a certificate is valid whatever the clock says. Apple's limit on
# a certificate's life applies only to those that begin after June 2019.
_VALID = datetime(2019, 1, 1, tzinfo=UTC), datetime(2119, 1, 1, tzinfo=UTC)
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----\n?")


def self_signed(host: str) -> bytes:
    """Returns a new key and its certificate, as PEM. It cannot vouch for any other certificate."""
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Mystery Table")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *_VALID)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)


def certificate_in(pem: bytes) -> str:
    """Returns the certificate without its key, or "" if there is none."""
    found = _CERTIFICATE.search(pem.decode("ascii", "replace"))
    return found[0] if found else ""


def fingerprint(pem: bytes) -> str:
    """Returns the SHA-256 that a browser shows, in hex. Raises `ValueError` if there is none."""
    from hashlib import sha256

    if not (found := _CERTIFICATE.search(pem.decode("ascii"))):
        raise ValueError("there is no certificate")
    return sha256(b64decode(found[1])).hexdigest()
