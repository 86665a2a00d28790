"""The everyday words that a child understands. None of this comes from a phrasebook."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    numbers: str
    """From one upwards, with any other form after a bar."""
    colours: Mapping[str, str]
    shapes: Mapping[str, str]
    """How each button looks."""
    things: Mapping[str, str]
    """What is printed on the board and under the trees."""
    myself: str
    meanings: Mapping[str, str]
    """A pattern for each method of `Children`. Its named groups are the arguments, and `#` is any number."""

    def understand(self, sentence: str) -> Iterator[tuple[str, dict[str, str | None]]]:
        number = rf"(?:{self.numbers.replace(' ', '|')}|\d+)\b"
        for meaning, pattern in self.meanings.items():
            if found := re.search(pattern.replace("#", number), sentence, re.IGNORECASE):
                yield meaning, found.groupdict()

    def number(self, word: str) -> int:
        spellings = enumerate((forms.split("|") for forms in self.numbers.split()), start=1)
        return int(word) if word.isdigit() else next(n for n, forms in spellings if word.lower() in forms)


def found_in(sentence: str, patterns: Mapping[str, str]) -> list[str]:
    return [key for key, pattern in patterns.items() if re.search(rf"\b(?:{pattern})\b", sentence)]


ENGLISH = Language(
    numbers="one two three four five six seven eight nine ten eleven twelve",
    colours={"red": "[Rr]ed", "blue": "[Bb]lue", "green": "[Gg]reen", "yellow": "[Yy]ellow"},
    shapes={"round": "[Rr]ound", "square": "[Ss]quare", "triangle": "[Tt]riangle", "go": "([Pp]ress|The) Go"},
    things={
        **{
            thing: thing
            for thing in ("fox", "owl", "snake", "riverbank", "card", "fence", "burrow", "finish")
        },
        **{picture: picture for picture in ("claws", "eyes", "teeth", "animals")},
        "gruffalo": "Gruffalo",
        "step-on": "stepping stone",
        "change": "circle",
        "start": "start",
    },
    myself="I|I'm|me|my|My",
    meanings={
        "set_out_pieces": r"^stand your pieces on the start|^for another game, go back to the start",
        "companion_takes": r"^I'll be (?P<colour>\w+)",
        "turn_of": r"^(your turn( again)?,|over to|now) \w+\.",
        "throw": r"^throw\b",
        "hop": r"^(please )?(move|hop|walk|fly|stomp|run|scurry|scamper|tiptoe)( me| my piece)?"
        r"( on| along|(?P<back> back))? (?P<count>#)",
        "go_to_space": r"^(go|please move me)\b.* to space (?P<space>#)",
        "go_to_start": r"^(go|please move me)\b.* to the start",
        "go_to_finish": r"^(go|please move me)\b.* to the (finish|castle)",
        "go_through_tunnel": r"pop (me )?out at the other end",
        "stop_on": r"^stop (on|at) (?P<thing>.+)",
        "turn_over_tree": r"^(please )?turn over a tree",
        "put_tree_back": r"^(put the tree back|hide the picture|swap any two trees)",
        "take_sword": r"^pick up the sword|^the sword is yours|^I've got the sword",
        "drop_sword": r"^lay the sword where",
        "lay_sword_at_home": r"lay the sword (back )?on its (own )?space",
        "agree": r"^is that true\?",
        "stop_playing": r"^the end\.",
    },
)

GERMAN = Language(
    numbers="eins|ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    colours={"red": "Rot", "blue": "Blau", "green": "Grün", "yellow": "Gelb"},
    shapes={"round": "[Rr]unde?n?", "square": "Viereck", "triangle": "Dreieck", "go": r"\w+ Los"},
    things={
        "fox": "Fuchs",
        "owl": "Eule",
        "snake": "Schlange",
        "riverbank": "Flussufer",
        "card": "Karte",
        "fence": "Zaun",
        "burrow": "Bau",
        "finish": "Ziel",
        "gruffalo": "Grüffelo",
        "step-on": "Trittstein",
        "change": "Zauberkreis",
        "start": "Start",
        "claws": "Klauen",
        "eyes": "Augen",
        "teeth": "Zähne",
        "animals": "Tiere",
    },
    myself="[Ii]ch|mich|meine",
    meanings={
        "set_out_pieces": r"^stellt eure Figuren auf den Start|^für ein neues Spiel geht zurück zum Start",
        "companion_takes": r"^ich nehme (?P<colour>\w+)",
        "turn_of": r"^(du bist dran,|jetzt kommt|jetzt) (?!ich)\w+\.",
        "throw": r"^würfle\b",
        "hop": r"^(geh|hüpf|zieh|lauf|flitz|husch|schleich|hoppel|flieg|stapf|setz (mich|meine Figur) bitte)"
        r"( noch)? (?P<count>#)( Feld(er)?)?(?P<back> zurück)?",
        "go_to_space": r"^(geh|setz mich)\b.* auf Feld (?P<space>#)",
        "go_to_start": r"^(geh|setz mich)\b.* auf den Start",
        "go_to_finish": r"^(geh|setz mich)\b.* (ins Ziel|zum Schloss)",
        "go_through_tunnel": r"ans andere Ende",
        "stop_on": r"^halt (?P<thing>(auf|am|bei|beim|im) .+)",
        "turn_over_tree": r"^dreh (bitte )?einen Baum",
        "put_tree_back": r"^(stell den Baum zurück|versteck das Bild|vertausche zwei Bäume)",
        "take_sword": r"^nimm das Schwert|^das Schwert gehört dir|^ich habe das Schwert",
        "drop_sword": r"^leg das Schwert hin",
        "lay_sword_at_home": r"^legt das Schwert .*auf sein Feld",
        "agree": r"^stimmt das\?",
        "stop_playing": r"^Ende\.",
    },
)

LANGUAGES = {"en": ENGLISH, "de": GERMAN}
