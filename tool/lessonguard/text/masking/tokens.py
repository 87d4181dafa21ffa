"""Secrets that their shape gives away, wherever they stand."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lessonguard.text.masking.names import Holds, holds
from lessonguard.text.masking.spans import Finding, Secret
from lessonguard.text.masking.values import is_made_up, looks_generated, looks_random

# The detectors that know a token by its shape alone. The others need a name beside it, or fire on commit hashes.
_DETECTORS = {
    "AWSKeyDetector": "an AWS key",
    "DiscordBotTokenDetector": "a Discord token",
    "GitHubTokenDetector": "a GitHub token",
    "GitLabTokenDetector": "a GitLab token",
    "MailchimpDetector": "a Mailchimp key",
    "PypiTokenDetector": "a PyPI token",
    "SendGridDetector": "a SendGrid key",
    "SlackDetector": "a Slack token",
    "SquareOAuthDetector": "a Square secret",
    "StripeDetector": "a Stripe key",
    "TelegramBotTokenDetector": "a Telegram token",
    "TwilioKeyDetector": "a Twilio key",
}
# Importing detect-secrets takes longer than most commands, so it is asked only about text that could hold such a token.
# Slack's can be short. Each of the others has a long word in it, which is neither a commit nor made of plain words.
_SLACK = re.compile(r"xox|hooks\.slack", re.IGNORECASE)
_TOKEN_SIZED = re.compile(r"[\w\\-]{20,}+")
_NO_TOKEN = re.compile(r"[0-9a-f]{40}|(?:(?:[a-z]{1,16}+\d{0,4}+|\d{1,8}+)?+(?:[\\_-]|\Z))++")
# Token shapes that detect-secrets lacks, or matches only in part or in quadratic time.
_EXTRA_TOKENS = (
    ("a model provider's key", r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20}|sk-[A-Za-z0-9]{32}"),
    ("a GitHub token", r"github_pat_\w{22}|gh[pousr]_[A-Za-z0-9]{20}"),
    ("a GitLab token", r"glpat-[\w-]{20}"),
    ("a Google key", r"AIza[\w-]{35}|ya29\.[\w-]{20}|GOCSPX-[\w-]{20}"),
    ("an API token", r"(?:hf_|npm_|gsk_|r8_|xai-|pplx-|whsec_|do[opr]_v1_|shp(?:at|ss)_|lin_api_)[A-Za-z0-9]{30}"),
    ("an API token", r"(?:ntn_|sbp_|sntry[su]_)[A-Za-z0-9]{30}"),
    ("an API token", r"(?:[rs]k_test_|dckr_pat_|hv[sb]\.|xapp-\d-|xox[ce]-|tskey-|AKCp|ATATT3)[\w-]{20}"),
    ("a private key", r"AGE-SECRET-KEY-1\w{20}"),
    ("a JSON web token", r"(?:(?<![\w-])|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))eyJ[\w-]{8,}+\.[\w-]{2}"),
)
_PRIVATE_KEY = re.compile(
    r"-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}"
    # The body is matched by its shape, because a key that was cut short has no END line.
    r"(?:(?:\s|\\+[nr])*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*+|[A-Za-z0-9+/=]{16,}+))*+"
    r"(?:(?:[\sA-Za-z0-9+/=]|\\+[nr]){0,200}+-{4,5} ?END [A-Z0-9 ]{1,50}-{4,5})?"
)
# A whole word. What is joined to a path or a file name is a temporary folder or the hash of a bundle.
_LONG_WORD = re.compile(r"""(?<![^\s"'`=:,(>])[A-Za-z0-9+][\w+/-]{11,}+={0,2}+(?![^\s"'`,;&|)<\\.@]|\.\w)""")
_NAME_BEFORE = re.compile(r"""(?<![\w-])([\w-]++)\\?["']?(?: ?[=:] ?| )\\?["']?$""")
_HASH_TALK = re.compile(r"md5|sum\b|hash|digest|etag|\bgis?t\b|\bdocker (?!run|login)", re.IGNORECASE)
_NO_SECRET = re.compile(r"sha\d+-|AAAA|h1:")  # A package's digest, or a public SSH key.


def find_known(text: str) -> Iterator[Finding]:
    for match in _PRIVATE_KEY.finditer(text):
        body = "".join(re.findall(r"(?:\\n)?([A-Za-z0-9+/]{16,})", match[0]))
        if body:  # The first line alone is how one searches for keys.
            yield Finding(Secret("a private key", *match.span()), sure=len(set(body)) > 4)
    pattern, kinds = _known_shapes(with_library=_may_hold_token(text))
    for match in pattern.finditer(text):
        yield Finding(Secret(kinds[str(match.lastgroup)], *match.span()), sure=not is_made_up(match[0]))


def find_random(text: str) -> Iterator[Finding]:
    """Random words in places of which nothing is known, such as the arguments of a script."""
    for match in _LONG_WORD.finditer(text):
        word = match[0]
        if _NO_SECRET.match(word) or not looks_generated(word) or _is_path_or_id(word):
            continue
        before = _NAME_BEFORE.search(text[max(0, match.start() - 60) : match.start()])
        if before and holds(before[1]) is Holds.PUBLIC:
            continue
        around = text[max(0, match.start() - 80) : match.end() + 80]
        if looks_random(word) or _is_key(word, around):
            yield Finding(Secret("a random-looking value", *match.span()), sure=False)


def _is_key(word: str, around: str) -> bool:
    """Words in one case are mostly hashes. Not so if git has no such length and nothing nearby speaks of hashes."""
    has_key_length = len(word) in (32, 36, 48, 50)
    return has_key_length and word.isalnum() and not _HASH_TALK.search(around)


def _is_path_or_id(word: str) -> bool:
    """Such as `SmolLM2-135M`, `build/Xk3Lq9ZpR2`, or an object's id with its type in front, as in `cus_Xk3Lq9ZpR2`."""
    if len(word) < 24 and not re.search(r"[A-Za-z0-9+]{12}", word):
        return True
    prefix = re.match(r"([a-z]{2,})[/_-]", word)
    return prefix is not None and prefix[1] not in ("sk", "api") and holds(prefix[1]) < Holds.MAYBE


def _may_hold_token(text: str) -> bool:
    if _SLACK.search(text):
        return True
    return not all(map(_NO_TOKEN.fullmatch, _TOKEN_SIZED.findall(text)))


@cache
def _known_shapes(with_library: bool) -> tuple[re.Pattern[str], dict[str, str]]:
    """One pattern for all shapes, and the kind of token that each of its groups stands for."""
    shapes = list(_EXTRA_TOKENS)
    if with_library:
        shapes += _library_shapes()
    kinds = {f"shape{number}": kind for number, (kind, _) in enumerate(shapes)}
    groups = "|".join(f"(?P<shape{number}>{shape})" for number, (_, shape) in enumerate(shapes))
    start = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})|(?<=/bot))"
    # Many shapes cover only the front of a token, so the match runs on to its end.
    return re.compile(rf"{start}(?:{groups})[\w-]*+(?:\.[\w-]++)*+"), kinds


def _library_shapes() -> Iterator[tuple[str, str]]:
    """Only the regexes of detect-secrets are used: its `verify` would send a token to the vendor."""
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

    by_secret_type: dict[str, Any] = get_mapping_from_secret_type_to_class()
    detectors = {detector.__name__: detector for detector in by_secret_type.values()}
    for name, kind in _DETECTORS.items():
        for regex in detectors[name].denylist:
            if not regex.pattern.startswith("aws"):  # This one includes the variable's name, which should stay.
                yield kind, _with_flags(regex)


def _with_flags(regex: re.Pattern[str]) -> str:
    flags = ""
    if regex.flags & re.IGNORECASE:
        flags += "i"
    if regex.flags & re.VERBOSE:
        flags += "x"
    return f"(?{flags}:{regex.pattern})"
