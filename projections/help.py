"""Help and the reference page, both made from the commands' declarations and their wording."""

from msgspec import Struct

from keeperlog.domain.commands import Command
from keeperlog.domain.words import Word, words_of
from keeperlog.notation.grammar import DRY_RUN, STATEMENTS, grammar_of, placeholder
from keeperlog.notation.vocabulary import japanese
from keeperlog.projections.text import Line, Span, flowed, indented, line, padded, paragraphs, width
from keeperlog.projections.wording import Lang, has_phrase, say

JOBS = {
    "setup": "new add weapon spell give terrain start next end",
    "fighting": "declare attack dodge parry take see-through damage cover counter hurt hold escape",
    "moving": "move face delay pass crouch rise stand flee sneak hide mount dismount",
    "items": "draw stow drop pick-up hand toss apply reload repair",
    "other": "help-up carry put-down heal taunt study chant cast summon",
    "keeper": "check sanity roll note rule effect reveal",
    "history": "undo redo rewind overturn amend insert branch",
    "reading": "show round log search why diff rules options stats sql verify",
    "store": "combats use rename archive export import backup tables",
    "programs": "play replay run serve demo completion help",
}
GLOBAL_OPTIONS = {
    "db": "FILE|URL", "combat": "TITLE", "json": "", "lang": "en|ja", "as": "keeper|players", "version": "", "help": "",
}  # fmt: skip
_COMMON = (*words_of(Command), DRY_RUN)
_WIDEST_TERM = 26
_COLUMNS = 80

Terms = dict[str, str]


class CommandHelp(Struct, frozen=True):
    command: str
    japanese: str
    usage: str
    summary: str
    more: str
    options: Terms
    common: Terms
    example: str


class Overview(Struct, frozen=True):
    jobs: dict[str, Terms]
    options: Terms


def overview(lang: Lang) -> Overview:
    jobs = {
        say(lang, f"help.job.{job}"): {verb: say(lang, f"help.{verb}") for verb in verbs.split()}
        for job, verbs in JOBS.items()
    }
    options = {
        f"--{flag} {value}".strip(): say(lang, f"help.global --{flag}") for flag, value in GLOBAL_OPTIONS.items()
    }
    return Overview(jobs, options)


def command_help(verb: str, lang: Lang) -> CommandHelp:
    grammar = grammar_of(STATEMENTS[verb])
    common = _COMMON if issubclass(STATEMENTS[verb], Command) else ()
    return CommandHelp(
        command=verb,
        japanese=japanese("command", verb),
        usage=grammar.usage,
        summary=say(lang, f"help.{verb}"),
        more=say(lang, f"help.{verb}.more") if has_phrase(f"help.{verb}.more") else "",
        options={_term(word): meaning(verb, word, lang) for word in grammar.options.values() if word not in common},
        common={_term(word): meaning(verb, word, lang) for word in common},
        example=say(lang, f"help.{verb}.example"),
    )


def meaning(verb: str, option: Word, lang: Lang) -> str:
    own = f"help.{verb} --{option.flag}"
    return say(lang, own if has_phrase(own) else f"help.--{option.flag}")


def overview_text(view: Overview, lang: Lang) -> list[Line]:
    def named(verb: str) -> str:
        return f"{verb:<12}{japanese('command', verb)}" if lang == "ja" and japanese("command", verb) != verb else verb

    return paragraphs(
        [line(Span(say(lang, "help.usage") + ": ", "heading"), "keeperlog [OPTIONS] COMMAND ...")],
        _wrapped("", say(lang, "help.about")),
        *(_section(job, {named(verb): text for verb, text in terms.items()}) for job, terms in view.jobs.items()),
        _section(say(lang, "help.global"), view.options),
        _wrapped("", say(lang, "help.footer")),
    )


def command_text(view: CommandHelp, lang: Lang) -> list[Line]:
    return paragraphs(
        [line(Span(say(lang, "help.usage") + ": ", "heading"), view.usage)],
        _wrapped("", view.summary) + _wrapped("", view.more),
        [line(say(lang, "help.example"), style="heading"), line("  ", view.example)],
        _section(say(lang, "help.options_title"), view.options),
        _section(say(lang, "help.common"), view.common),
    )


def _term(option: Word) -> str:
    return f"--{option.flag} {placeholder(option)}".strip()


def _section(title: str, terms: Terms) -> list[Line]:
    margin = max((width(term) for term in terms if width(term) <= _WIDEST_TERM), default=_WIDEST_TERM) + 2
    lines = []
    for term, text in terms.items():
        alone = width(term) > _WIDEST_TERM
        lines += [line(term, style="strong")] if alone else []
        lines += _wrapped(padded(Span("" if alone else term, "strong"), margin), text)
    return [line(title, style="heading"), *indented(lines)] if terms else []


def _wrapped(label: Line | str, text: str) -> list[Line]:
    """English breaks at spaces, and Japanese after its punctuation."""
    if text.isascii():
        return flowed(label, text.split(), " ", _COLUMNS - 2)
    for mark in "、。 ":
        text = text.replace(mark, mark + "\n")
    return flowed(label, filter(None, text.split("\n")), "", _COLUMNS - 2)
