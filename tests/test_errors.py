import copy

from pi_companion.errors import Message, UserError, to_be_worded


def test_an_error_keeps_its_wording_and_facts_through_another():
    inner = UserError("There is no {thing}.", thing="die")
    outer = UserError(str(UserError("{file}: {problem}", file="mine.toml", problem=inner)))
    assert str(outer) == "mine.toml: There is no die."
    assert to_be_worded(copy.deepcopy(str(outer)))["facts"]["problem"] == {
        "wording": "There is no {thing}.",
        "facts": {"thing": {"wording": "die", "facts": {}}},
    }


def test_braces_in_somebodys_text_stay_text():
    assert Message("Hello, {name}.", name="{name.__class__} {") == "Hello, {name.__class__} {."
    assert str(UserError("{ not a wording")) == "{ not a wording"
