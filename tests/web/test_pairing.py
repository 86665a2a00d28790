import subprocess
import sys

import pytest

from pi_companion.errors import NewerFormatError, UserError
from pi_companion.web.auth.pairing import SAYINGS, TRIES, Pairing, TooSoonError
from pi_companion.web.auth.pairing_file import MOST_PHONES
from pi_companion.web.auth.roles import GROWN_UP, ROLES


def guess_wrong(pairing, times):
    wrong = min({digit * 6 for digit in "0123"} - set(map(pairing.code, ROLES)))
    for _ in range(times):
        with pytest.raises(UserError, match="isn't the code"):
            pairing.pair(wrong)


@pytest.mark.parametrize("role", ROLES)
def test_a_roles_code_pairs_one_phone_which_is_remembered_after_a_restart(pairing, home, clock, role):
    code = pairing.code(role)
    token = pairing.pair(f" {code[:3]}-{code[3:]} ")
    with pytest.raises(UserError, match="isn't the code"):
        pairing.pair(code)
    assert Pairing(home, clock).phone_with(token).role == role
    assert token not in (home / "pairing.json").read_text()


@pytest.mark.parametrize("role", ROLES)
def test_a_roles_key_pairs_one_phone_and_leaves_the_other_roles_theirs(pairing, role):
    keys = {each: pairing.invite(each) for each in ROLES}
    assert pairing.phone_with(pairing.accept(keys[role])).role == role
    with pytest.raises(UserError, match="has been used"):
        pairing.accept(keys[role])
    assert [each for each in ROLES if pairing.invite(each) != keys[each]] == [role]


def test_wrong_tries_lock_out_even_the_right_code_for_longer_each_time(pairing, clock):
    for wait in (60, 120, 240):
        guess_wrong(pairing, TRIES)
        clock.advance(wait - 1)
        with pytest.raises(TooSoonError):
            pairing.pair(pairing.code(GROWN_UP))
        clock.advance(1)
    assert pairing.phone_with(pairing.pair(pairing.code(GROWN_UP)))


def test_a_slip_of_the_thumb_costs_no_try(pairing):
    for _ in range(2 * TRIES):
        with pytest.raises(UserError, match="6 digits"):
            pairing.pair("12345")
    assert pairing.phone_with(pairing.pair(pairing.code(GROWN_UP)))


def test_the_code_is_spoken_only_a_few_times_an_hour(pairing, clock):
    for _ in range(SAYINGS):
        pairing.claim_saying()
        clock.advance(60)
    with pytest.raises(TooSoonError, match="55 minutes"):
        pairing.claim_saying()
    clock.advance(55 * 60)
    pairing.claim_saying()


def test_the_oldest_phone_makes_room(pairing):
    tokens = [pairing.pair(pairing.code(GROWN_UP)) for _ in range(MOST_PHONES + 1)]
    assert [bool(pairing.phone_with(token)) for token in tokens] == [False] + [True] * MOST_PHONES
    assert pairing.why_forgotten(tokens[0]) == "to-make-room"


def test_another_process_reads_the_code_without_the_web_libraries(pairing, home):
    program = (
        "import sys, pathlib; from pi_companion.web.auth.pairing import Pairing;"
        "print(Pairing(pathlib.Path(sys.argv[1]), None).code('grown-up'), 'starlette' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, home], text=True)
    assert printed.split() == [pairing.code(GROWN_UP), "False"]


def test_a_damaged_record_falls_back_and_a_later_one_is_refused(pairing, home, clock):
    token = pairing.pair(pairing.code(GROWN_UP))
    (home / "pairing.json").write_text("")
    assert Pairing(home, clock).phone_with(token)
    (home / "pairing.json").write_text('{"version": 3}')
    with pytest.raises(NewerFormatError):
        Pairing(home, clock)


def test_pairing_works_on_a_disk_that_takes_nothing(tmp_path, clock):
    (tmp_path / "file").touch()
    pairing = Pairing(tmp_path / "file" / "home", clock)
    assert pairing.phone_with(pairing.pair(pairing.code(GROWN_UP)))
