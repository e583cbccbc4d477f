from functools import partial

from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="c",
    extensions=(".c",),
    family="c",
    queries=("c/common", "c"),
    wrappers=("declaration", "template_declaration"),
    has_naming=True,
    preprocess=late("c.preprocessing.shown"),
    disguise=partial(late("c.containment.contained"), "c"),
    spelling=Spelling(labels=(("qualified_identifier", "name"),)),
)
