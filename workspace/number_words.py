"""The English words that stand for a number in a note."""

_UP_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen twenty"
)
NUMBER_WORDS: dict[str, float] = {
    **{word: value for value, word in enumerate(_UP_TO_TWENTY.split())},
    "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100,
    "thousand": 1000, "million": 10**6, "twice": 2, "double": 2, "doubles": 2, "thrice": 3, "third": 3, "half": 0.5,
}  # fmt: skip
