"""The `keeperlog` command. click reads the global options; a command's own words are read as any other line's are."""

import sys
from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, cast

import click

from keeperlog._reply import Reply, refused
from keeperlog.cli.console import Console
from keeperlog.cli.invocation import Invocation, exit_status
from keeperlog.cli.language import default_language
from keeperlog.cli.shell_words import parse_shell_words
from keeperlog.domain.names import fold, suggest
from keeperlog.domain.refusal import Invalid, Refusal
from keeperlog.notation.grammar import STATEMENTS, find_statement, statement_named
from keeperlog.notation.lines import END_OF_OPTIONS, Request, option_in
from keeperlog.notation.queries import Help, Program
from keeperlog.notation.quoting import split_line
from keeperlog.notation.usage import Usage
from keeperlog.projections.text import line

_CHOICES = {"lang": ("en", "ja"), "as": ("keeper", "players")}
_WITH_VALUE = ("db", "combat", *_CHOICES)
_FLAGS = ("json", "version", "help")


class LineCommand(click.Command):
    """A command as its declaration has it. A `Program` is run by `main` in the module of its own name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # a shell is asking for completions
            return super().parse_args(ctx, args)
        ctx.params["request"] = parse_shell_words([str(self.name), *args])
        return []

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return self._completing if ctx.resilient_parsing else []

    def get_short_help_str(self, limit: int = 45) -> str:
        return str(import_module("keeperlog.cli.completion").summary(self.name))

    @cached_property
    def _completing(self) -> list[click.Parameter]:
        from keeperlog.cli.completion import parameters

        return parameters(str(self.name))

    def invoke(self, ctx: click.Context) -> int:
        return _carry_out(ctx.obj, ctx.params["request"])


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(STATEMENTS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and not find_statement(cmd_name):
            return None
        return LineCommand(str(statement_named(cmd_name).__struct_config__.tag))


@click.group("keeperlog", cls=Commands, invoke_without_command=True, add_help_option=False)
@click.option("--db", envvar="KEEPERLOG_DB", type=click.Path(readable=False))
@click.option("--combat")
@click.option("--json", is_flag=True, expose_value=False)
@click.option("--lang", type=click.Choice(_CHOICES["lang"]), expose_value=False)
@click.option("--as", "viewer", type=click.Choice(_CHOICES["as"]), default="keeper")
@click.option("--version", is_flag=True)
@click.option("--help", is_flag=True, expose_value=False)
@click.pass_context
def keeperlog(ctx: click.Context, /, version: bool, **options: Any) -> int | None:
    invocation: Invocation = ctx.obj
    invocation.db, invocation.combat, invocation.viewer = options["db"], options["combat"], options["viewer"]
    if version:
        from importlib.metadata import version as version_of

        number = version_of("keeperlog")
        invocation.console.reply(Reply(lambda: {"version": number}, lambda: [line(f"keeperlog {number}")]))
        ctx.exit()
    return None if ctx.invoked_subcommand else _carry_out(invocation, Request(Help()))


def main(arguments: Sequence[str] | None = None) -> int:
    invocation = Invocation(Console(), default_language())
    try:
        words = _globals_first(sys.argv[1:] if arguments is None else arguments, invocation)
        return int(keeperlog.main(words, "keeperlog", standalone_mode=False, obj=invocation, windows_expand_args=False))
    except Refusal as refusal:
        reply = refused(refusal, invocation.lang, invocation.viewer)
        invocation.console.reply(reply)
        return exit_status(reply)
    except (click.Abort, KeyboardInterrupt):
        invocation.console.reply(refused(Invalid("cli.interrupted"), invocation.lang))
        return 130


def _carry_out(invocation: Invocation, request: Request) -> int:
    statement = request.statement
    if isinstance(statement, Program):
        return int(import_module(f"keeperlog.cli.{statement.verb}").main(invocation, statement))
    with invocation.open() as log:
        reply = log.play(statement, dry_run=request.dry_run)
        invocation.console.reply(reply)
    return exit_status(reply)


def _globals_first(arguments: Sequence[str], invocation: Invocation) -> list[str]:
    """Moves the global options before the command, where click expects them.

    They are checked here, and the language and `--json` take effect at once, so that even a complaint honours them.
    """
    found, others = _parted(arguments)
    if others and len(others[0].split()) > 1:  # the whole line came as one word
        later, others = _parted([*split_line(others[0]), *others[1:]])
        found |= later
    invocation.console.as_json = "json" in found
    if (lang := fold(found.get("lang") or "")) in _CHOICES["lang"]:
        invocation.lang = cast(Any, lang)
    options = [_checked(flag, value) for flag, value in found.items()]
    if others and (unknown := option_in(others[0])):
        nearest = suggest(f"--{unknown[0]}", (f"--{flag}" for flag in (*_WITH_VALUE, *_FLAGS)))
        raise Usage("cli.unknown_option", word=others[0], nearest=nearest)
    if others and others[0] in END_OF_OPTIONS:
        others = others[1:]
    return [*options, "--", *(["help", others[0]] if "help" in found and others else others)]


def _parted(arguments: Sequence[str]) -> tuple[dict[str, str | None], list[str]]:
    found: dict[str, str | None] = {}
    others: list[str] = []
    words = iter(arguments)
    for word in words:
        flag, value = option_in("--help" if word == "-h" else word) or ("", None)
        if word in END_OF_OPTIONS:
            others += [word, *words]
        elif flag in _WITH_VALUE:
            found[flag] = next(words, None) if value is None else value
        elif flag in _FLAGS:
            found[flag] = value
        elif flag == "why" and value is None:  # a reason may look like anything
            others += [word, *(reason for reason in [next(words, None)] if reason is not None)]
        else:
            others.append(word)
    return found, others


def _checked(flag: str, value: str | None) -> str:
    name = f"--{flag}"
    if flag in _FLAGS:
        if value is not None:
            raise Usage("line.flag_with_value", name=name)
        return name
    if not value or option_in(value):
        raise Usage("line.no_value", name=name)
    if choices := _CHOICES.get(flag):
        if fold(value) not in choices:
            nearest = suggest(value, choices)
            raise Usage("line.not_a_choice", name=name, word=value, nearest=nearest, choices=", ".join(choices))
        value = fold(value)
    return f"{name}={value}"
