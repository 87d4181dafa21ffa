"""What a code span names: a command, a file or a piece of code."""

import re

from lessonguard.shell.programs import PROGRAMS
from lessonguard.shell.programs.usage import Usage, usage_of

DOCUMENTS = ("!*.{md,mdx,rst,txt}",)
TESTS = ("*[._]{test,spec}.*", "test_*", "{test,tests,spec,__tests__}/")
# Words of programming languages, which no program is named after.
KEYWORD = re.compile(
    r"any|as|async|await|catch|class|const|debugger|def|enum|eval|except|exec|export|extends|fn|for|from|function|global|"
    r"goto|if|import|include|interface|let|namespace|new|panic|print|pub|puts|raise|require|rescue|return|static|throw|"
    r"try|type|unsafe|unwrap|use|using|var"
)
_LANGUAGES = {
    r"Python|py|python": "*.py",
    r"TypeScript|tsx?|typescript": "*.{ts,tsx,mts,cts}",
    r"JavaScript|jsx?|javascript": "*.{js,jsx,mjs,cjs,ts,tsx}",
    r"Go(?= code| files?| sources?|$)|^go$": "*.go",
    r"Rust|rust": "*.rs",
    r"Ruby|ruby": "*.rb",
    r"Java|java": "*.java",
    r"Kotlin|kotlin": "*.{kt,kts}",
    r"Dart|dart": "*.dart",
    r"Swift": "*.swift",
    r"PHP|php": "*.php",
    r"CSS|SCSS": "*.{css,scss}",
    r"C(?= code| files?| sources?)": "*.{c,h}",
}
_FOLDERS = re.compile(r"vendor|node_modules|dist|build|target|generated|third_party")
_CHECK = re.compile(
    r"test|spec\b|lint|check|verif|valid|f(or)?ma?t|style|prettier|build|compile|gen(erate)?\b|tidy|vet\b|clippy|"
    r"\b(ci|tsc|tox|nox|mypy|pyright|ruff|black|isort|flake8|rubocop|jest|pre-commit run)\b"
)
_KNOWN_PROGRAMS = {name.split()[0] for name in PROGRAMS}
_PLACEHOLDER = re.compile(r" (<[^<>]+>\S*|\[[^][]+\]|\.\.\.|\u2026)(?= |$)")
_FILE = re.compile(
    r"\.[a-z][\w.*-]*|[A-Z][a-z]+file|.*/.*|\*.*\.\w+|"
    r"[\w.*-]+\.(md|txt|json|ya?ml|toml|lockb?|ini|cfg|xml|csv|sum|mod|sql|html|css|[cm]?[jt]sx?|py|go|rs|rb|sh|pem|db|"
    r"java|kt|swift|dart|php|cs|cpp|vue|svelte|proto|prisma|tf|gradle|plist|pbxproj|snap|properties|jsonc|jsonl|ipynb)"
)


def is_known_program(word: str) -> bool:
    return not KEYWORD.fullmatch(word) and (word in _KNOWN_PROGRAMS or usage_of(word) != Usage())


def is_command(span: str, is_run: bool = False) -> bool:
    """A lone word that no table knows is one only where the sentence says that it is run."""
    program, *arguments = re.sub(r"^([A-Z_]+=\S* +)+", "", without_placeholders(span)).split() or [""]
    if not _may_be_a_program(program) or re.search(r"\w\(| [=!]?= |[;{:]$", span):
        return False
    if is_run or is_known_program(program) or program.startswith("./") or program.endswith(".sh"):
        return True
    return bool(arguments) and not arguments[0][0].isupper()


def _may_be_a_program(word: str) -> bool:
    if KEYWORD.fullmatch(word) or not re.fullmatch(r"(\./|\.(?=\w+/))?[a-z][\w./-]*(?<!/)", word):
        return False
    is_data_file = is_path(word) and "/" not in word and not re.search(r"\.(sh|py|rb|[cm]?[jt]s)$", word)
    return not is_data_file


def is_a_check(span: str) -> bool:
    """Whether a command tests, lints, formats or builds, to judge by its words."""
    return is_command(span) and bool(_CHECK.search(span))


def without_placeholders(command: str) -> str:
    return _PLACEHOLDER.sub("", command)


def is_path(span: str) -> bool:
    return bool(re.fullmatch(r"[\w.*/{},~-]+", span) and _FILE.fullmatch(span))


def is_a_file(span: str) -> bool:
    """Where the verb suggests a file: a path, a name with any ending, or the bare name of a well-known folder."""
    return is_path(span) or bool(_FOLDERS.fullmatch(span) or re.fullmatch(r"[\w-]+\.\*", span))


def glob_of(span: str) -> str:
    """A line for `paths`. A name such as `.proto` stands for files that end so, too."""
    if re.fullmatch(r"\.[a-z]+", span):
        return f"*{span}"
    if span.startswith(("~/", "*/")):
        return f"**/{span[2:]}"
    return span.removeprefix("./")


def language_globs(text: str) -> list[str]:
    return [glob for names, glob in _LANGUAGES.items() if re.search(rf"(?<![\w.-])({names})\b", text)]
