"""Keys, against the cryptography package."""

import hashlib
import pickle
import warnings

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import fieldcurve as fc

KEY = fc.PrivateKey("P-256", 0xC0FFEE)


@pytest.mark.parametrize("name", ["P-256", "P-384", "P-521", "secp256k1", "brainpoolP256r1"])
def test_both_ways_with_cryptography(name):
    key, peer = fc.PrivateKey.generate(name), fc.PrivateKey(name, 12345)
    theirs = serialization.load_pem_private_key(key.to_pem("pass"), b"pass")
    assert theirs.private_numbers().private_value == key.scalar

    ecdsa = ec.ECDSA(hashes.SHA384(), deterministic_signing=True)
    signature = theirs.sign(b"message", ecdsa)
    assert key.sign(b"message", hash="sha384") == signature
    assert key.public_key.verify(signature, bytearray(b"message"), hash="sha384") is None

    their_peer = serialization.load_pem_public_key(peer.public_key.to_pem())
    assert key.exchange(peer.public_key) == theirs.exchange(ec.ECDH(), their_peer)

    pem = theirs.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.BestAvailableEncryption("pässword".encode()),
    )
    assert fc.load_private_key(pem, "pässword") == key
    assert fc.load_public_key(pem.decode(), "pässword".encode()) == key.public_key


def test_digests_and_fixed_width_signatures(tmp_path):
    signature = KEY.sign(hashlib.sha256(b"abc").digest(), prehashed=True, encoding="fixed")
    (tmp_path / "key.der").write_bytes(KEY.public_key.to_der())
    public = fc.load_public_key(tmp_path / "key.der")
    assert len(signature) == 64 and public.verify(signature, b"abc", encoding="fixed") is None
    for bad, message in [(signature, b"abc"), (KEY.sign(b"abc"), b"abd"), (b"", b"abc")]:
        with pytest.raises(fc.InvalidSignature):
            public.verify(bad, message)


def test_mqv_is_the_formula_of_the_standard():
    E = fc.Curve("B-283")
    a, x, b, y = (fc.PrivateKey(E, 3**k) for k in (100, 101, 102, 103))

    def implicit(static, ephemeral):
        half = 2 ** ((E.subgroup_order.bit_length() + 1) // 2)
        return ephemeral.scalar + (int(ephemeral.public_key.point.x) % half + half) * static.scalar

    shared = E.cofactor * implicit(a, x) * implicit(b, y) * E.generator
    assert a.mqv(x, b.public_key, y.public_key) == int(shared.x).to_bytes(36, "big")


def test_only_a_doubtful_curve_warns():
    with pytest.warns(fc.WeakCurveWarning, match="unfit"):
        key = fc.PrivateKey.generate(fc.Curve("smart-oef"))
    assert fc.load_private_key(key.to_pem()).curve == key.curve == key.public_key.point.curve
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        fc.PrivateKey.generate("P-256")


@pytest.mark.parametrize(
    ("error", "message", "action"),
    [
        (ValueError, "scalar", lambda: fc.PrivateKey("P-256", 0)),
        (ValueError, "scalar", lambda: fc.PrivateKey("P-256", -0xC0FFEE)),
        (ValueError, "scalar", lambda: fc.PrivateKey("P-256", 0xC0FFEE << 5000)),
        (TypeError, "not str", lambda: fc.PrivateKey("P-256", "0xc0ffee")),
        (ValueError, "infinity", lambda: fc.PublicKey(KEY.curve.infinity)),
        (ValueError, "subgroup", lambda: fc.PublicKey(fc.Curve("K-163").lift_x(0))),
        (ValueError, "curves", lambda: KEY.exchange(fc.PrivateKey("P-384", 1).public_key)),
        (ValueError, "unknown hash", lambda: KEY.sign(b"", hash="md5")),
        (TypeError, "must be bytes", lambda: KEY.sign("text")),
        (TypeError, "must be bytes", lambda: KEY.sign(5)),
        (ValueError, "needs its password", lambda: fc.load_private_key(KEY.to_pem("a"))),
        (ValueError, "password is wrong", lambda: fc.load_private_key(KEY.to_pem("a"), "b")),
        (TypeError, "to_pem", lambda: pickle.dumps(KEY)),
    ],
)
def test_refusals_hide_the_scalar(error, message, action):
    with pytest.raises(error, match=message) as refusal:
        action()
    shown = f"{refusal.value} {KEY} {KEY!r}".lower()
    assert "c0ffee" not in shown and str(0xC0FFEE) not in shown
