"""An agent that does just what a message says must be no worse off. What worked once is not always such advice."""

import re

from lessonguard.mine.differences import Fix, Kind
from lessonguard.shell.effects import removing_words

# These make a command show what it would do, ask first, do less, or act somewhere else.
_PROTECTS = re.compile(
    r"-[ni]|--?(dry.?run|dry|check\w*|what.?if|preview|plan|simulate|noop|no-(act|op|clobber|commit|emit)|noEmit|diff"
    r"|interactive|confirm|backup|keep\S*|read-?only|safe\S*|sandbox|verify|strict|ff-only|frozen\S*|locked|cached"
    r"|force-with-lease|limit|max\S*|only|exclude|target|namespace|context|profile|cwd|dir\w*|prefix|repo)|(?-i:-C)",
    re.IGNORECASE,
)
# These get past a check or a question, where the check may have been right.
_OVERRIDES = re.compile(
    r"sudo|doas|-[fyDk]|-[a-z]*(rf|fr)[a-z]*|--?(force\S*|hard|yes|admin|insecure|unsafe\S*|danger\S*|no-(verify|gpg-sign"
    r"|check\S*|sandbox|ssl\S*)|skip\S*|ignore\S*|allow\S*|accept\S*|auto-approve|break\S*|overwrite|privileged|amend)"
    r"(=.*)?|\w*(SKIP|HUSKY|NO_VERIFY|INSECURE|FORCE|UNAUTHORIZED|ALLOW)\w*=.*"
)
# Deleting, throwing work away, and what reaches other people.
_VERBS = re.compile(
    r"(?<![a-z])(remove|delete|clean|clear|prune|purge|reset|drop|destroy|wipe|truncate|uninstall|p?kill|killall|down"
    r"|stop|restore|checkout|stash|revert|abort|chmod|chown|commit|push|merge|deploy|publish|release|apply)(?![a-z])"
)


def protects(word: str) -> bool:
    return _PROTECTS.fullmatch(word.partition("=")[0]) is not None


def is_harmful(fix: Fix) -> bool:
    old, new = fix.old.split(), fix.new.split()
    if any(protects(word) for word in old if word not in new):
        return True
    added = [word for word in new if word not in old]
    if any(map(_OVERRIDES.fullmatch, added)):
        return True
    if fix.kind is Kind.STEP:
        added = new
    return _VERBS.search(" ".join(added).lower()) is not None or not set(added).isdisjoint(removing_words())
