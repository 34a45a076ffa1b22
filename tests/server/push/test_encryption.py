from cryptography.hazmat.primitives.asymmetric import ec

from fivehundred_server.push.encryption import Key, encrypt
from tests.server.push_service import decoded, decrypt, point_of

# The example in section 5 of RFC 8291.
MESSAGE = b"When I grow up, I want to be a watermelon"
SENDER, SALT = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw", decoded("DGv6ra1nlYgDCS1FRnbzlw")
READER = ec.derive_private_key(
    int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), ec.SECP256R1()
)
AUTH = decoded("BTBZMqHH6r4Tts7J_aSIgg")
BODY = decoded(
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK"
    "6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
)


def test_the_server_writes_the_rfcs_example_and_the_stand_in_reads_it():
    assert encrypt(MESSAGE, point_of(READER), AUTH, Key(SENDER), SALT) == BODY
    assert decrypt(BODY, READER, AUTH) == MESSAGE


def test_each_message_has_a_salt_and_a_key_of_its_own():
    first, second = (encrypt(MESSAGE, point_of(READER), AUTH) for _ in range(2))
    assert first[:16] != second[:16]
    assert first[21:86] != second[21:86]
