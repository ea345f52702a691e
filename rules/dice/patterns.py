"""The notation's small pieces, as they look in plain text (see `cursor.plain`)."""

import re

COMPARISON = r"(?:<=|>=|=<|=>|==|<|>|=)"
DIE = r"[dtkw](?: *[0-9%(]|f(?![^\W\d]))"
_FUNCTION = r"(floor|ceil|round|abs) *\("
_SELECTOR = rf"{COMPARISON}?[0-9]+"
_MODIFIER = (
    rf"(?>[kdp][hl][0-9]*|oe[hl]?|(?:[kd]|min?|max?)[0-9]+"
    rf"|(?:r[or]?|i?e|c[sf]|[tf]){_SELECTOR}|!+(?:{_SELECTOR})?)"
)
_MODIFIERS = rf"{_MODIFIER}++(?:x[0-9]+)?(?!\w)"

TEST = re.compile(COMPARISON)
STARTS_DIE = re.compile(DIE)
STARTS_FUNCTION = re.compile(_FUNCTION)
STARTS_OPERAND = re.compile(rf"[ (+-]*(?:[0-9]|{DIE}|{_FUNCTION})")
# With two letters or more, a modifier after a space can't be another die or a label like `e2`.
SPACED_MODIFIER = re.compile(rf" +(?=[a-z]{{2}})(?={_MODIFIERS})")

_LIKE_DICE = re.compile(
    rf"{_MODIFIERS}|[kdp][hl][0-9]|(?:r[or]?|i?e|c[sf]|f|min|max|[kdp][hl]) *{COMPARISON}? *[0-9]"
    rf"(?![0-9]*[^\W\d])|t *{COMPARISON}|[\W_]*(?:[0-9¹²³¼-¾⁰-₉⅐-⅞①-⑳]|{DIE}|{_FUNCTION})"
)


def starts_like_dice(text: str, at: int = 0) -> bool:
    """Whether words can't be taken for a comment without the risk of dropping dice."""
    return _LIKE_DICE.match(text, at) is not None


def comparison(typed: str) -> str:
    return {"=<": "<=", "=>": ">=", "==": "="}.get(typed, typed)
