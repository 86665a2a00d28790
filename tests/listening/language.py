"""The everyday words that a child understands. None of this comes from a phrasebook."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace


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
    not_a_call: str
    """Where a name or a colour is only talked about."""
    twice: str
    everybody: str
    """Words that are meant for the whole table."""
    meanings: Mapping[str, str]
    """A pattern for each method of `Children`. Its named groups are the arguments, and `#` is any number."""
    whereabouts: Mapping[str, str] = field(default_factory=dict)
    """How one piece is told from its like."""

    def understand(self, sentence: str) -> Iterator[tuple[str, dict[str, str | None]]]:
        number = rf"(?:{self.numbers.replace(' ', '|')}|\d+)\b"
        for meaning, pattern in self.meanings.items():
            if found := re.search(pattern.replace("#", number), sentence, re.IGNORECASE):
                yield meaning, found.groupdict()

    def face(self, sentence: str) -> str:
        """The face of a die that a sentence names."""
        if things := found_in(sentence.lower(), {key: each.lower() for key, each in self.things.items()}):
            return " ".join(things * (2 if self.twice in sentence.lower() else 1))
        *before, last = sentence.rstrip(".").split()
        return f"to {self.number(last)}" if before else str(self.number(last))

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
        **{thing: thing for thing in ("ladder", "goose", "bridge", "inn", "well", "maze", "tower")},
        **{thing: thing for thing in ("whirlwind", "pond", "balloon", "rainbow", "star", "flower")},
        **{colour: colour for colour in ("red", "orange", "yellow", "green", "blue", "purple")},
        "gruffalo": "Gruffalo",
        "step-on": "arrow",
        "change": "circle",
        "start": "start",
    },
    myself="I|I'm|me|my|My",
    not_a_call=r"\b(where (my piece|\w+)|with \w+\.|\w+ space|shows \w+|Find \w+!)"
    r"|^\w+( twice)?\.$|and I'll throw",
    twice="twice",
    everybody=r"^Everybody,",
    meanings={
        "set_out_pieces": r"^stand your pieces on the start|^for another game, go back to the start",
        "companion_takes": r"^I'll be (?P<colour>\w+)",
        "turn_of": r"^(your turn( again)?,|over to|now) \w+\.",
        "throw": r"^throw\b(?! the other)",
        "throw_the_other": r"^throw the other die",
        "my_throw": r"^it's (my turn|me again)|^now it's me|^my rest is over|(I get|gives me) another go",
        "tap": r"^(now )?tap\b",
        "hop_to": r"^((hop|move|please move me) to )?the (next|(?P<second>second)) (?P<thing>.+)",
        "find": r"^find (?P<thing>(the )?\w+)!",
        "go_to_piece": r"^(please )?put \w+ piece where (?P<who>\w+) is",
        "go_to_where_it_just_was": r"to where (?P<who>.+) was just now",
        "go_to_where_it_came_from": r"to where (?P<who>.+) came from",
        "hop": r"^(please )?(move|hop|walk|fly|stomp|run|scurry|scamper|tiptoe)( me| my piece)?"
        r"( on| along|(?P<back> back))? (?P<count>#)",
        "go_to_space": r"^(go|please move me)\b.* to space (?P<space>#)",
        "go_to_start": r"^(go|please move me)\b.* to the start",
        "go_to_finish": r"^(go|please move me)\b.* to the (finish|castle|pond|rainbow)",
        "go_through_tunnel": r"the other end|top of the ladder|end of the snake's|(follow|along) the dotted",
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
        "ladder": "Leiter",
        "goose": "Gans",
        "bridge": "Brücke",
        "inn": "Gasthaus",
        "well": "Brunnen",
        "maze": "Irrgarten",
        "tower": "Turm",
        "whirlwind": "Wirbelwind",
        "pond": "Teich",
        "balloon": "Ballon",
        "rainbow": "Regenbogen",
        "star": "Stern",
        "flower": "Blume",
        "red": "rot(en)?",
        "orange": "orangen?",
        "yellow": "gelb(en)?",
        "green": "grün(en)?",
        "blue": "blau(en)?",
        "purple": "lila",
        "gruffalo": "Grüffelo",
        "step-on": "Pfeil",
        "change": "Zauberkreis",
        "start": "Start",
        "claws": "Klauen",
        "eyes": "Augen",
        "teeth": "Zähne",
        "animals": "Tiere",
    },
    myself="[Ii]ch|mich|meiner?",
    not_a_call=r"\b(wo (meine Figur|\w+)|mit \w+\.|liegt (zweimal )?\w+)|^(Zweimal )?\w+\.$|werfe ich",
    twice="zweimal",
    everybody=r"^Für alle",
    meanings={
        "set_out_pieces": r"^stellt eure Figuren auf den Start|^für ein neues Spiel geht zurück zum Start",
        "companion_takes": r"^ich nehme (?P<colour>\w+)",
        "turn_of": r"^(du bist (nochmal )?dran,|jetzt kommt|jetzt) (?!ich)\w+\.",
        "throw": r"^würfle\b(?! mit dem anderen)",
        "throw_the_other": r"^würfle mit dem anderen",
        "my_throw": r"^ich bin (nochmal )?dran|^jetzt komme ich|^meine Pause ist vorbei"
        r"|(ich darf|darf ich) nochmal",
        "tap": r"^tippe\b",
        "hop_to": r"^((hüpf|geh|setz mich bitte) )?zu[mr] (nächsten|(?P<second>zweiten)) (?P<thing>.+)",
        "go_to_piece": r"dahin, wo (?P<who>.+) steht",
        "go_to_where_it_just_was": r"dahin, wo (?P<who>.+) gerade noch stand",
        "go_to_where_it_came_from": r"dahin, wo (?P<who>.+) losgelaufen ist",
        "hop": r"^(geh|hüpf|zieh|lauf|flitz|husch|schleich|hoppel|flieg|stapf|setz (mich|meine Figur) bitte)"
        r"( noch)? (?P<count>#)( Feld(er)?)?(?P<back> zurück)?",
        "go_to_space": r"^(geh|setz mich)\b.* auf Feld (?P<space>#)",
        "go_to_start": r"^(geh|setz mich)\b.* auf den Start",
        "go_to_finish": r"^(geh|setz mich)\b.* (ins Ziel|zum (Schloss|Teich|Regenbogen))",
        "go_through_tunnel": r"ans (andere|obere) Ende|zur Schwanzspitze|der gepunkteten Linie",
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

_EVERY_GAMES = ("turn_of", "throw", "my_throw", "companion_takes", "agree", "stop_playing")


def _for_alike(
    language: Language, things: dict[str, str], whereabouts: dict[str, str], **meanings: str
) -> Language:
    shared = {meaning: language.meanings[meaning] for meaning in _EVERY_GAMES}
    talked_about = r"|\b(one|the|eine|\w+en) \w+ (fruit|ones?|Frucht)"
    return replace(
        language,
        things=things,
        whereabouts=whereabouts,
        not_a_call=language.not_a_call + talked_about + "|" + meanings.pop("not_a_call"),
        meanings=shared | meanings,
    )


FOR_ALIKE = {
    "en": _for_alike(
        ENGLISH,
        {name: name for name in ("red", "blue", "green", "yellow", "basket", "raven")},
        {word: word for word in ("lane", "path", "start", "front", "back", "second", "between")},
        not_a_call=r"(caught|catches|Hello,|Budge up,|choose|It's|be) \w+[.!]|^\w+ is there",
        set_out_pieces=r"^put the fruit on the trees|put the fruit and the raven back",
        stand_on_the_start=r"stand one piece on your start|set the pieces out again",
        tap=r"^(or )?tap\b",
        companion_helps=r"^I'll help too",
        is_playing=r"^is (?P<who>\w+) playing",
        is_younger=r"^younger rules for",
        two_pieces_each=r"^put the others aside",
        pick=r"pick one (?P<colour>\w+) fruit",
        pick_any=r"pick (any|your favourite|one more)",
        could_pick=r"^a (?P<colour>\w+) one\?",
        hop_the_raven=r"^hop the raven",
        take=r"^(please )?take (?P<which>(the|my|your) .+)",
        hop=r"^(please )?(move|hop)( it| my piece| along)? (?P<count>#)(?P<back> back)?",
        bring_out=r"^(please )?put (it|a new piece) on (your|my) start",
        send_back=r"put that piece back in (your|my) yard",
        back_to_the_yard=r"belongs in (your|my) yard",
        out_to_the_start=r"belongs on the board",
        number_is=r"^that's a (?P<count>#)",
        move_any=r"move any piece (?P<count>#)",
        could_move=r"^you can move (?P<which>.+)",
        could_bring_out=r"^you can bring a new piece out",
    ),
    "de": _for_alike(
        GERMAN,
        {
            "red": "rote?",
            "blue": "blaue?",
            "green": "grüne?",
            "yellow": "gelbe?",
            "basket": "korb",
            "raven": "rabe",
        },
        {
            "lane": "Gasse",
            "path": "Weg",
            "start": "Start",
            "front": "vorderste|vorne",
            "back": "hinterste|hinten",
            "second": "zweite",
            "between": "dazwischen",
        },
        not_a_call=r"\w+ gefangen|(fängt|Hallo,|Rutsch mal,|wähle|ist|zeigt|nur) \w+[.!]|^\w+ ist schon",
        set_out_pieces=r"^legt das Obst auf die Bäume|legt Obst und Raben zurück",
        stand_on_the_start=r"stellt eine Figur auf seinen Start|stellt die Figuren wieder auf",
        tap=r"^(oder )?tippe\b",
        companion_helps=r"^ich helfe mit",
        is_playing=r"^spielt (?P<who>\w+) mit",
        is_younger=r"^leichte Regeln",
        two_pieces_each=r"^legt die anderen zur Seite",
        pick=r"pflück (bitte )?eine (?P<colour>\w+) Frucht",
        pick_any=r"^such dir",
        could_pick=r"^eine (?P<colour>\w+)\?",
        hop_the_raven=r"^setz den Raben",
        take=r"^nimm (bitte )?(?P<which>(die|meine) .+)",
        hop=r"^(geh|hüpf|setz sie|setz meine Figur bitte) (?P<count>#)( Feld(er)?)?(?P<back> zurück)?",
        bring_out=r"^stell (sie|(bitte )?eine neue Figur) auf (deinen|meinen) Start",
        send_back=r"^stell die Figur (bitte )?zurück in",
        back_to_the_yard=r"gehört in (deine|meine) Ecke",
        out_to_the_start=r"gehört aufs Brett",
        number_is=r"^das ist eine (?P<count>#)",
        move_any=r"zieh irgendeine Figur (?P<count>#)",
        could_move=r"^du kannst (?P<which>.+) ziehen",
        could_bring_out=r"^du kannst eine neue Figur rausholen",
    ),
}
"""For the games whose pieces look alike."""
