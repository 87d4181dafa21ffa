"""Pieces of regexes for English, which the other modules build on."""

# An instruction starts a clause. After a subject ("it never deletes") the same words only describe.
CLAUSE = r"(?:^|[:;,(\u2014\u2013\u2192]\s*| -+ |\b(?:you|we|agents?|claude|please|and|but|so) )"
NEVER = (
    r"(?:(?:must |should |absolutely )?never(?: ever)?|do not|don't|(?:must|should) not|shouldn't|avoid|"
    r"under no circumstances|refrain from|steer clear of|are not (?:allowed|permitted) to)"
)
FORBIDDEN = r"(?:forbidden|prohibited|banned|disallowed|not (?:allowed|permitted)|off the table)"
# Words that leave a ban as wide as it was.
FILLER = (
    r"(?:the|a|an|any|bare|plain|raw|direct|just|ever|bother|manually|directly|global|native|system|new|simply|"
    r"deprecated|legacy|built-?in|standard|attempt to|try to)"
)
BRANCH = r"(?:`[^`]+`|main|master|develop|trunk)"
_SPAN = r"`[^`]+`"
_JOINT = rf"(?: \([^()`]*\))?(?:,? (?:or|and|nor) |, | ?/ ?)(?:{FILLER} |(?:anything|files) (?:in|under) )*"
SPANS = rf"{_SPAN}(?:{_JOINT}{_SPAN})*+"  # "`a`, `b` (slow) or the raw `c`"
