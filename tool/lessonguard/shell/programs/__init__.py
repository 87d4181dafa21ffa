"""What we know about programs: which arguments are commands, which are data, and which are only names.

The hook loads this table whenever it reads a command. What only the proposer, the miner and the importers need is in
`usage.py` and `spellings.py`. To record something new, add a field to `Program` and set it in the rows that it is for.
"""

from lessonguard.lazy import cached_property
from lessonguard.shell.programs.windows import LOOKING_UP, PRINTING

# What a program's operands are.
ARGUMENTS = "arguments"  # nothing special
COMMAND = "command"  # a command to run: the program is a wrapper
SCRIPT = "script"  # joined, a shell script
SHELL = "shell"  # with -c the first is a script; with none, standard input is
SUBCOMMAND = "subcommand"  # the first picks a subcommand, and the options before it can be set aside
NAMES = "names"  # things that are only read or looked up
SEARCH = "search"  # a pattern or a program text, then names
DATA = "data"  # text to print
QUERY = "query"  # a database client: standard input counts as an argument


# In any program these take text that is meant for people.
_PROSE_FLAGS = ("--message", "--body", "--title", "--notes", "--description", "--comment")


class Program:
    """How a program, or one of its subcommands, reads its arguments. Flags are written with spaces between."""

    def __init__(
        self,
        operands: str,
        valued: str = "",
        *,
        data: str = "",
        script: str = "",
        optional: str = "",
        inert: str = "",
        starts: str = "",
        module: str = "",
        skip: int = 0,
        one_dash: bool = False,
    ) -> None:
        self.operands = operands
        self._valued = valued
        self._data = data
        self.script = script.split()  # their value is a shell script
        self.optional = optional.split()  # these take a value only if it is attached
        self.inert = inert.split()  # with one of these, the operands are not run
        self.starts = starts.split()  # a command follows, up to `;` or `+`
        self.module = module  # after this flag the program is a wrapper, as in `python -m pytest`
        self.skip = skip  # operands before the command, such as a host or a duration
        self.one_dash = one_dash  # its long flags have one dash, so `-race` is no cluster

    @cached_property
    def data(self) -> set[str]:
        """The flags whose value is only text."""
        return {*self._data.split(), *_PROSE_FLAGS}

    @cached_property
    def valued(self) -> set[str]:
        """All flags that take a value."""
        return {*self._valued.split(), *self.data, *self.script}


_CONTAINER = (
    "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --net --entrypoint "
    "--platform --mount -l --label -m --memory --cpus -h --hostname --add-host --restart --pull --gpus --index"
)
_COMPOSE = "-f --file -p --project-name --profile --env-file --project-directory --ansi --progress --parallel"
_GREP = (
    "-A -B -C -m -f -d -D --file --context --after-context --before-context --max-count --include --exclude "
    "--exclude-dir"
)
_UV = "--with --from -p --python --project --directory --package --extra --group --env-file --index --with-requirements"
_PACKAGES = "-r -e -c -i -t -p -w --python --index-url --group --filter --target"

_TABLE = {
    # Wrappers
    "sudo, doas": Program(COMMAND, "-u -g -h -p -C -D -R -T -U --user --group --chdir", inert="-l -e --list"),
    "env": Program(COMMAND, "-u -C --unset --chdir", script="-S --split-string"),
    "command": Program(COMMAND, inert="-v -V"),
    "builtin, nohup, setsid, unbuffer, chronic, noglob, coproc, busybox, winpty, rtk, rtk proxy": Program(COMMAND),
    "{, !, if, then, elif, else, while, until, do": Program(COMMAND),  # where the grammar took one for a program
    "exec": Program(COMMAND, "-a"),
    "time": Program(COMMAND, "-f -o --format --output"),
    "timeout, gtimeout": Program(COMMAND, "-k -s --kill-after --signal", skip=1),
    "nice, ionice": Program(COMMAND, "-n -c --adjustment"),
    "stdbuf": Program(COMMAND, "-i -o -e"),
    "strace, ltrace": Program(COMMAND, "-e -o -p -s"),
    "caffeinate": Program(COMMAND, "-t -w"),
    "xvfb-run": Program(COMMAND, "-s -n -e --server-args"),
    "taskset, chroot, gosu, su-exec, direnv exec, aws-vault exec": Program(COMMAND, skip=1),
    "flock": Program(COMMAND, "-w -E --timeout", script="-c --command", skip=1),
    "xargs": Program(COMMAND, "-I -n -P -L -s -d -E -a -J --max-args --max-procs --delimiter --arg-file"),
    "uv run, uvx, uv tool run": Program(COMMAND, _UV),
    "npx, bunx, pnpx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bun x": Program(
        COMMAND, "-p --package -w --workspace", script="-c --call"
    ),
    "poetry run, pipenv run, pdm run, hatch run, rye run, pipx run, bundle exec, rbenv exec, pyenv exec, asdf exec, "
    "cross-env, op run, doppler run, git bisect run": Program(COMMAND, "--spec"),
    "conda run, mamba run, micromamba run, pixi run, dotenv": Program(COMMAND, "-n -p -e --name --prefix"),
    "dotenvx run, env-cmd, infisical run, railway run": Program(COMMAND, "-f -e -s --env --env-file --service"),
    "heroku run": Program(COMMAND, "-a -r -s -e --app --remote --size --env"),
    "sshpass": Program(COMMAND, "-p -f -d"),
    "mise exec, mise x": Program(COMMAND, script="-c --command"),
    "docker exec, docker run, docker compose exec, docker compose run, docker-compose exec, docker-compose run, "
    "docker container exec, docker container run, podman exec, podman run, podman compose exec, podman-compose exec, "
    "nerdctl exec": Program(COMMAND, _CONTAINER, skip=1),
    "kubectl exec, oc exec": Program(COMMAND, "-n -c --namespace --container --context", skip=1),
    "pct exec, lxc exec, incus exec, multipass exec": Program(COMMAND, "--user --cwd --env", skip=1),
    "wsl": Program(COMMAND, "-d -u --distribution --user --cd --unregister --terminate"),
    "devcontainer exec": Program(COMMAND, "--workspace-folder --config --container-id"),
    # Programs that run a script
    "gcloud compute ssh, vagrant ssh, lando ssh": Program(ARGUMENTS, script="-c --command"),
    "fly ssh console, flyctl ssh console": Program(ARGUMENTS, script="-C --command"),
    "ansible": Program(ARGUMENTS, script="-a --args"),
    "tmux new, tmux new-session, tmux new-window": Program(SCRIPT, "-s -n -c -t -e -x -y"),
    "adb shell, ddev exec, railway ssh": Program(SCRIPT, "-s --service"),
    "bash, sh, zsh, dash, ksh, ash, fish": Program(SHELL, "-o -O --rcfile --init-file", inert="-n"),
    "eval, trap, git submodule foreach": Program(SCRIPT),
    "watch, parallel": Program(SCRIPT, "-n -j --interval --jobs"),
    "ssh": Program(SCRIPT, "-p -i -l -o -F -J -L -R -D -b -c -E -S -W", skip=1),
    "su, runuser, script": Program(ARGUMENTS, script="-c --command"),
    "nix-shell": Program(ARGUMENTS, script="--run --command"),
    "git rebase": Program(ARGUMENTS, script="-x --exec"),
    "python": Program(ARGUMENTS, "-c -m -W -X --check-hash-based-pycs", module="-m"),
    "find": Program(NAMES, starts="-exec -execdir -ok -okdir", one_dash=True),
    "fd": Program(NAMES, starts="-x -X --exec --exec-batch"),
    # Programs with subcommands
    "git": Program(SUBCOMMAND, "-C -c --git-dir --work-tree --namespace --config-env"),
    "docker, podman": Program(SUBCOMMAND, "-H -c -l --host --context --config --log-level"),
    "docker compose, docker-compose, podman compose, podman-compose": Program(SUBCOMMAND, _COMPOSE),
    "kubectl, oc, helm": Program(
        SUBCOMMAND, "-n -s --namespace --context --kube-context --kubeconfig --cluster --user --server --as"
    ),
    "npm": Program(SUBCOMMAND, "-w -C --workspace --prefix --registry --loglevel"),
    "pnpm, yarn, bun": Program(SUBCOMMAND, "-C -F --dir --filter --cwd"),
    "pip, pip3": Program(SUBCOMMAND, "--python --proxy --cache-dir --timeout --log"),
    "uv, poetry": Program(SUBCOMMAND, "-C -P --directory --project --config-file --cache-dir"),
    "cargo": Program(SUBCOMMAND, "-C -Z --config --color"),
    "go": Program(SUBCOMMAND, "-C", one_dash=True),
    "terraform, tofu": Program(SUBCOMMAND, one_dash=True),
    "aws, gcloud": Program(SUBCOMMAND, "--profile --region --output --endpoint-url --project --account"),
    "adb": Program(SUBCOMMAND, "-s -t -H -P"),
    "gsutil": Program(SUBCOMMAND, "-o -h -u -i"),
    "apt, apt-get": Program(SUBCOMMAND, "-o -t"),
    "gh, glab, gh pr, gh issue, gh release, glab mr, glab issue, hg, jj, svn": Program(SUBCOMMAND, "-R --repo"),
    "systemctl, brew, dnf, yum, apk, git stash, git submodule": Program(SUBCOMMAND),
    # Text that is only data
    "echo, printf, logger, say, notify-send, :, true": Program(DATA),
    "git commit, git tag, git merge, git notes, git stash push, git commit-tree, hg commit, svn commit, jj commit, "
    "jj describe, jj new": Program(ARGUMENTS, "-F -C -c", data="-m --trailer"),
    "git stash save": Program(DATA),
    "gh pr create, gh pr edit, gh pr comment, gh pr review, gh pr merge, gh issue create, gh issue edit, "
    "gh issue comment": Program(ARGUMENTS, data="-b -t --subject"),
    "gh pr close, gh issue close, gh release create, gh release edit": Program(ARGUMENTS, data="-c -n -t"),
    "gh pr list, gh issue list, gh pr view, gh issue view": Program(ARGUMENTS, data="-S -q --search --jq"),
    "gh search": Program(NAMES),
    "gh api": Program(ARGUMENTS, "-X -H", data="-f -F -q --field --raw-field --jq"),
    "glab mr create, glab mr note, glab mr update, glab issue create": Program(ARGUMENTS, data="-t -d -m"),
    "lessonguard": Program(DATA),
    # Searching, reading and looking up
    "grep, egrep, fgrep, zgrep, git grep": Program(SEARCH, _GREP, data="-e --regexp"),
    "rg, ag, ack": Program(SEARCH, f"{_GREP} -g -t -T -M -j --glob --type", data="-e -r --regexp --replace"),
    "sed, gsed": Program(SEARCH, "-f", data="-e --expression"),
    "awk, gawk, mawk": Program(SEARCH, "-F -v -f"),
    "jq": Program(SEARCH, "-f --indent"),
    "git log, git show, git diff, git blame, git shortlog, git rev-list": Program(
        NAMES, "-n", data="-S -G --grep --author --format"
    ),
    "cat, bat, tac, nl, head, tail, less, more, wc, ls, tree, stat, file, du, diff, cmp, sort, uniq, cut, tr, od, xxd, "
    "strings, readlink, realpath, basename, dirname, md5sum, sha256sum, shasum, test, cd, pushd, locate, "
    "which, whereis, type, hash, man, help, info, tldr, whatis, apropos, pgrep, pidof, ps, lsof, "
    "git status, git ls-files, git help, git check-ignore": Program(NAMES),
    "pip show, pip list, pip install, pip uninstall, pip3 show, pip3 install, uv pip, uv add, uv tool install, "
    "poetry add, poetry show, pipx install, npm view, npm info, npm ls, npm list, npm search, npm why, npm help, "
    "npm install, npm i, pnpm add, pnpm why, yarn add, yarn why, bun add, brew info, brew list, brew search, "
    "brew install, apt show, apt search, apt install, apt-get install, apt-cache, cargo search, "
    "cargo add": Program(NAMES, _PACKAGES),
    "go doc": Program(NAMES, "-C", one_dash=True),
    # PowerShell and cmd
    PRINTING: Program(DATA, one_dash=True),
    LOOKING_UP: Program(NAMES, one_dash=True),
    # Database clients
    "mysql, mariadb": Program(QUERY, "-u -h", optional="-p"),
    "mysqldump": Program(ARGUMENTS, "-u -h", optional="-p"),
    "sqlite3": Program(QUERY, one_dash=True),
    "psql, duckdb, mongosh, mongo, redis-cli, valkey-cli, clickhouse-client, cqlsh, sqlcmd, sqlplus, pgcli, mycli, "
    "usql, litecli, snowsql, cockroach, turso, cypher-shell, prisma db execute": Program(QUERY),
    # Of these we know only how they spell their flags
    "terragrunt, packer, vault, consul, nomad, java, javac, gcc, g++, clang, ffmpeg, openssl, xcodebuild, mvn, mvnw, "
    "flyway, keytool, convert, magick, cmake, pwsh": Program(ARGUMENTS, one_dash=True),
    "rm, cp, mv, ln, chmod, chown, tar, zip, unzip, curl, wget, scp, rsync, pytest": Program(ARGUMENTS),
}

UNKNOWN = Program(ARGUMENTS)
PROGRAMS: dict[str, Program] = {}
# Words that further words may follow to name an entry, such as `uv tool` of `uv tool run`.
PREFIXES: set[str] = set()
for _names, _program in _TABLE.items():
    for _name in _names.split(", "):
        PROGRAMS[_name] = _program
        while " " in _name:
            _name = _name.rpartition(" ")[0]
            PREFIXES.add(_name)


def is_python(name: str) -> bool:
    """With any version, as in `python3.12`."""
    return name.rstrip("0123456789.") in ("python", "pypy", "py")


def program_named(name: str) -> Program:
    if name in PROGRAMS:
        return PROGRAMS[name]
    if is_python(name):
        return PROGRAMS["python"]
    return UNKNOWN
