"""Words that turn up in talk of any subject.

A large index tells these by how often it has them. A few notes or sections cannot, and there "time" looks as rare as
"backoff". That a text shares one of these with a question says little, and so does that it lacks one.
"""

from functools import cache

_WORDS = """
able accept access account act action actual add address affect age ago allow along already amount answer appear apply
approach area around ask available avoid away back bad bank base basic become begin behave behavior behaviour behind
best better big bit book bottom box break bring build business buy call car card care case cause change check child
choice city class clean clear close code common company complete concern consider contain continue control convention
copy correct cost count country course cover create current customer cut date day deal default define depend describe
design detail differ difference different do done drive drop duration early easy effect else end enough enter exactly
example exist expect explain fact fail failure fall far fast few field figure file fill find fine finish first five fix
follow form format four free front full game general good great group grow guideline half hand handle hard head hear
held help high history hold home hour house important include information input issue item job keep kept key kind large
last late lead learn least leave left less level life light limit line list little live load logic long look lose lot
low made main manage mark match matter max maximum mean measure mechanism meet method min minimum minute miss mode money
month move name near never new next normal note number offer office often old open option order output page paper part
pass pay people per period person pick piece place plan play policy position possible post power prefer present price
problem procedure process product program project proper provide purpose question quick range rate read real record
remove report represent require rest result return right room round rule run safe save say school second see seem select
sell send sent service set setup shop short show side sign simple single size slow small sort space stand start state
stay step stop store strategy support suppose sure system table talk team ten term text think three time today top total
track treat true try turn two type unit user value version wait walk watch water week well whole window word world write
written wrong year
"""
_ENDINGS = ("", "s", "es", "ed", "ing", "est", "ly")


def is_everyday(word: str) -> bool:
    """With any of the regular endings. A number is one too."""
    lower = word.lower()
    for ending in _ENDINGS:
        if lower.endswith(ending):
            stem = lower.removesuffix(ending)
            # As in "stored", "stopped" and "tried".
            undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
            stems = (stem, f"{stem}e", undoubled, f"{stem.removesuffix('i')}y") if ending else (stem,)
            if not _words().isdisjoint(stems):
                return True
    return lower.isdigit() and len(lower) < 3


@cache
def _words() -> frozenset[str]:
    return frozenset(_WORDS.split())
