"""Schedules that are known to be balanced. Each is a list of rounds, and a round lists who sits where."""

from collections.abc import Sequence
from string import ascii_lowercase

# A word is a round, and each four letters a table: north, east, south, west. A letter left over sits out.
# Each two are partners once and opponents twice. Of the many such, these were picked by a search for those
# whose first rounds are the most even.
_WHIST = {
    4: "abcd acdb adbc",
    5: "abcde cadeb dceba beacd edbac",
    8: "abcdefgh cfbgedha bdfhegac fgdaehcb dhgceabf gahbecfd hcafebdg",
    9: "abcdefghi bhcediagf afiebdhgc cahfbiged dbfehigca dheacbfig fcgdahbie icdebgfah hidfagecb",
    12: """abcdefghijkl dhcjbilfakge bkchjlagefid ejcbdgiklhfa jfckhaeidglb ldceakfjgbhi hgcfkedlbiaj
        gaclijhdkebf flcigbjehadk kicgfdbajleh iecalhkbfdjg""",
    13: """abcdefghijklm gkjacimedlfbh edkhbgclmfaij cafekmjbhigdl mflgjdhcabike hibmlaejgkdfc jgicfhlkedmab
        lmdjiebfcahgk fcmkgliabhjed ijhfmbdgkelca kegbajfdlmchi dleihkamfcbjg bhaldckijgemf""",
    16: """abcdefghijklmnop kfnapcihembjgldo njgckmdhapleoifb clmfajohdenipgbk pdkemalhjcofnbig
        eoaijdnhlfpbckgm mipjcebhfagdkoln jgelfikhbdmoapnc lminbgahkojpdecf fnjbdlphoicgemka
        bclkonehpgfmijad dkfoibmhglanjcpe ipdglochnbekfamj geomnpfhckiabdjl oabpgkjhmndclfei""",
    17: """abcdefghijklmnopq pndghaojkfmclebqi qegojpbfmaldchnik ihobfqnalpcgdjekm folcnjdeqhimkbgap
        jgmlbhcnpeqkiodfa hdkmoelbanpiqgcjf ecikgnmofbaqpdlhj kjbnaiepcqdogfhml nlqidbkgjofpacmeh
        bmpqcoidhgjaflkne mfnepkhqdigboajlc okaplgqcedhfjmibn cphjilfkombenqadg laehqmjigkonbpfcd
        dqjfkcamblnheipgo gifamdplncejhkqob""",
}
# A duplicate's first round, in which each two letters are a table: north-south, east-west. In the rounds that
# follow, each two pairs hold the same cards equally often if the number is a multiple of four. With any other
# that cannot be, and they are at most one off the average.
_HOWELL = {
    4: "cbad",
    6: "dcebaf",
    8: "dbfegcah",
    10: "ecfghbidaj",
    12: "cbgdhjiekfal",
    14: "cbfjgdhmiklean",
    16: "ebhcigkdmlnjofap",
    18: "dbfcgnhikqlpmeojar",
    20: "bceifdgnhpjsloqkrmat",
    22: "abcegdhpkomrqjsitnulfv",
    24: "bfchdkeogriwjlmuntqpsvax",
    26: "abcegdjnkpltmvouqxrhsfwiyz",
}


def has_whist(count: int) -> bool:
    return count in _WHIST


def whist(players: Sequence[int]) -> list[list[int]]:
    """Its first round has the players in the order given. It is empty for a number that has none."""
    rounds = _WHIST.get(len(players), "").split()
    return [[players[place] for place in _places(word)] for word in rounds]


def howell(lines: Sequence[int]) -> list[list[int]]:
    """A round robin of an even number: the last stays while the rest move round."""
    moving = len(lines) - 1
    across = [place for step in range(1, len(lines) // 2) for place in (step, moving - step)]
    first = _places(_HOWELL.get(len(lines), "")) or [0, moving, *across]
    return [
        [lines[place if place == moving else (place + turn) % moving] for place in first]
        for turn in range(moving)
    ]


def _places(word: str) -> list[int]:
    return [ascii_lowercase.index(letter) for letter in word]
