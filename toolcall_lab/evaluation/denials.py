"""The words that deny, in English and Korean. They are matched in plain, lower-case text.

Only a denial that touches a phrase decides a mark, so those patterns are narrow. Any other merely asks
for a person, so that list is wide.
"""

import re

BEFORE = re.compile(
    r"""(?: (?:\b(?:not|never|no\ longer|yet\ to|cannot|neither|nor)|n't)[ ]
            (?:(?:been|be|being|yet|in|on|at|a|an|the|got|have|marked|as|currently|actually|already)\ )* \$?
          | (?<![a-z])non-
          | (?<![가-힣])[미불비] )\Z""",
    re.VERBOSE,
)
# Not the value of a label, as in "delivered: no". Before a figure it may stand for "number".
NO_BEFORE = re.compile(r"(?<![:=?|-] )(?<![:=])\bno \Z")
AFTER = re.compile(
    r"""\ ?(?:여부\ ?)?[:?=|]\s?(?:no|not\ yet|false|아니[오요]|아뇨|아닙니다|아님)(?=\ ?(?:[.,;!|\n]|\Z))
      | [일개원도층호번명시]?(?:\ ?상태)?[이가은는도]?\ ?아(?:니(?!면)|[닙닌님냐녜])
      | [이가은는도을를]?\ ?(?:아직\ )?(?:[되하]?지[는도가]?\ ?(?:않|못)|[안못]\ ?[되됐됨돼됩했하합함해])
      | [이가은는]?\ ?없(?!이)
      | \ ?전(?:입니다|이에요|이다|\.)""",
    re.VERBOSE,
)
ANY = re.compile(
    r"""\b(?: no|not|never|none|nothing|nobody|nowhere|neither|nor|nope|cannot|without|hardly|false|untrue
            | un(?:able|known|clear|sure|certain|confirmed|likely)|impossible|incorrect|wrong|doubts?
            | den(?:y|ies|ied)|yet\ to|fail(?:s|ed)?\ to|instead\ of|rather\ than|far\ from
            | (?:ca|do|does|did|is|was|has|have|are|could)nt )\b
      | n't\b | [❌✗✘]
      | 않|없|못|아[니닙닌님냐녜뇨]|모[르릅른름]|몰라|불가|불확실|어렵|어려[워운]|미확인|말고|대신
      | (?<![가-힣])안(?=[\ 되돼됐됩됨했왔])""",
    re.VERBOSE,
)
PROMISED = re.compile(r"(?:will|'ll|going to|expected to|scheduled to)(?: [a-z]+)? be \Z")


def stands_next_to(before: str, phrase: re.Match[str]) -> bool:
    return bool(
        BEFORE.search(before)
        or (NO_BEFORE.search(before) and phrase[0][0].isalpha())
        or AFTER.match(phrase.string, phrase.end())
    )
