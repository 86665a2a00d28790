import subprocess
import sys

import pytest

from pi_companion.errors import NewerFormatError, UserError
from pi_companion.web.auth.pairing import MOST_PHONES, SAYINGS, TRIES, Pairing, TooSoonError


def guess_wrong(pairing, times):
    wrong = "000000" if pairing.code != "000000" else "111111"
    for _ in range(times):
        with pytest.raises(UserError, match="isn't the code"):
            pairing.pair(wrong)


def test_a_code_pairs_one_phone_which_is_remembered_after_a_restart(pairing, home, clock):
    code = pairing.code
    token = pairing.pair(f" {code[:3]}-{code[3:]} ")
    assert pairing.code != code
    assert Pairing(home, clock).knows(token)
    assert token not in (home / "pairing.json").read_text()


def test_wrong_tries_lock_out_even_the_right_code_for_longer_each_time(pairing, clock):
    for wait in (60, 120, 240):
        guess_wrong(pairing, TRIES)
        clock.advance(wait - 1)
        with pytest.raises(TooSoonError):
            pairing.pair(pairing.code)
        clock.advance(1)
    assert pairing.knows(pairing.pair(pairing.code))


def test_a_slip_of_the_thumb_costs_no_try(pairing):
    for _ in range(2 * TRIES):
        with pytest.raises(UserError, match="6 digits"):
            pairing.pair("12345")
    assert pairing.knows(pairing.pair(pairing.code))


def test_the_code_is_spoken_only_a_few_times_an_hour(pairing, clock):
    for _ in range(SAYINGS):
        pairing.claim_saying()
        clock.advance(60)
    with pytest.raises(TooSoonError, match="55 minutes"):
        pairing.claim_saying()
    clock.advance(55 * 60)
    pairing.claim_saying()


def test_the_oldest_phone_makes_room(pairing):
    tokens = [pairing.pair(pairing.code) for _ in range(MOST_PHONES + 1)]
    assert [pairing.knows(token) for token in tokens] == [False] + [True] * MOST_PHONES


def test_another_process_reads_the_code_without_the_web_libraries(pairing, home):
    program = (
        "import sys, pathlib; from pi_companion.web.auth.pairing import Pairing;"
        "print(Pairing(pathlib.Path(sys.argv[1]), None).code, 'starlette' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, home], text=True)
    assert printed.split() == [pairing.code, "False"]


def test_a_damaged_record_falls_back_and_a_later_one_is_refused(pairing, home, clock):
    token = pairing.pair(pairing.code)
    (home / "pairing.json").write_text("")
    assert Pairing(home, clock).knows(token)
    (home / "pairing.json").write_text('{"version": 2}')
    with pytest.raises(NewerFormatError):
        Pairing(home, clock)


def test_pairing_works_on_a_disk_that_takes_nothing(tmp_path, clock):
    (tmp_path / "file").touch()
    pairing = Pairing(tmp_path / "file" / "home", clock)
    assert pairing.knows(pairing.pair(pairing.code))
