"""The prompt's loop: read a line, ask what it still needs, play it, and show what changed."""

from contextlib import suppress

from prompt_toolkit.history import InMemoryHistory

from keeperlog._reply import Reply, refused
from keeperlog.cli.prompt.answers import Menu, chosen, menu_of, menu_text
from keeperlog.cli.prompt.asking import Asker, Cancelled
from keeperlog.cli.prompt.banner import banner
from keeperlog.cli.prompt.completer import LineCompleter
from keeperlog.cli.prompt.conflicts import settled
from keeperlog.cli.prompt.dice import TableDice, damage_text, totals_typed
from keeperlog.cli.prompt.keyboard import Keyboard, Question, keepers_history
from keeperlog.cli.prompt.seat import Seat, is_farewell
from keeperlog.cli.replay import replay_combat
from keeperlog.cli.run import run_file
from keeperlog.domain.commands import Add, Command, Damage
from keeperlog.domain.dice import DiceWithheld
from keeperlog.domain.history_commands import HistoryCommand, Revision
from keeperlog.domain.refusal import Refusal
from keeperlog.notation.grammar import find_statement
from keeperlog.notation.lines import Request, parse_line
from keeperlog.notation.queries import Replay, Run
from keeperlog.notation.quoting import is_blank
from keeperlog.projections.text import BLANK, Line, line
from keeperlog.projections.wording import say
from keeperlog.store.entry import Conflict, Stale


class Table:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._log = seat, seat.log
        self._invocation = invocation = seat.invocation
        self._console, self._lang = invocation.console, invocation.lang
        self._keeper = invocation.viewer == "keeper"
        history = keepers_history() if self._keeper else InMemoryHistory()
        self._keyboard = Keyboard(self._console, LineCompleter(seat), history)
        self._asker = Asker(self._keyboard, self._console, self._lang)
        self._menu: Menu = {}
        self._wants_total = False
        self._unsent = ""  # a line that was cancelled or overtaken comes back to be edited

    def sit(self) -> None:
        """Until the keeper leaves, which Ctrl-D does by raising EOFError."""
        title = [line(self._seat.combat.title, style="heading")] if self._seat.combat else []
        self._console.lines([*title, line(say(self._lang, "play.welcome"), style="dim")])
        while True:
            with suppress(KeyboardInterrupt):
                unsent, self._unsent = self._unsent, ""
                typed = self._keyboard.read_line(self._refreshed(), unsent, lambda: self._seat.behind, self._refreshed)
                if is_farewell(typed):
                    return
                self._play_all(typed)

    def _refreshed(self) -> Question:
        """Prints whatever has changed, and gives the question that now stands."""
        self._show(self._seat.news())
        self._show(self._seat.board(self._keyboard.columns))
        state, columns = self._seat.state, self._keyboard.columns
        lines = banner(state, self._invocation.viewer, self._lang, columns)
        self._menu = menu_of(state, self._lang) if self._keeper else {}
        self._wants_total = self._keeper and bool(state.hits) and state.hits[0].awaits_damage
        lines += damage_text(state, self._lang) if self._wants_total else menu_text(self._menu, columns)
        return Question([BLANK, *lines], keys=self._menu)

    def _show(self, lines: list[Line]) -> None:
        self._console.lines([BLANK, *lines] if lines else [])

    def _play_all(self, typed: str) -> None:
        """A paste of several lines stops at its first refusal, as a script does."""
        if answer := self._shorthand(typed):
            self._attempt(answer, "")
            return
        for text in typed.splitlines():
            if not is_blank(text) and not self._attempt(text, text):
                return

    def _shorthand(self, typed: str) -> Command | None:
        is_line = any(find_statement(verb) for verb in typed.split()[:1])  # a note may quote a result
        if self._wants_total and not is_line and (totals := totals_typed(typed)) is not None:
            return Damage(totals)
        return chosen(self._menu, typed)

    def _attempt(self, order: str | Command, typed: str) -> bool:
        combat_id = self._seat.combat_id
        try:
            return self._carry_out(parse_line(order) if isinstance(order, str) else Request(order), typed)
        except Refusal as refusal:
            self._console.reply(refused(refusal, self._lang, self._invocation.viewer))
        except Cancelled:
            self._console.lines([line(say(self._lang, "play.cancelled"), style="dim")])
            self._unsent = typed
        finally:
            if self._seat.combat_id != combat_id:
                self._seat.catch_up()
        return False

    def _carry_out(self, request: Request, typed: str) -> bool:
        statement = request.statement
        self._seat.session.columns = self._console.columns  # the window may have been resized
        if isinstance(statement, Replay):
            return replay_combat(self._console, self._seat.session, statement) == 0
        if isinstance(statement, Run):
            try:
                return run_file(self._invocation, self._log, statement) == 0
            finally:
                self._seat.catch_up()
        if request.dry_run or not self._keeper or not isinstance(statement, Command | HistoryCommand):
            reply = self._log.play(statement, dry_run=request.dry_run)
            self._console.reply(reply)
            return reply.ok
        combat_id = self._seat.combat_id
        reply = self._act(statement) if isinstance(statement, Command) else self._revise(statement)
        if reply.ok:
            self._tell(reply)
            self._show(self._seat.news(own=reply.data["entry"]) if self._seat.combat_id == combat_id else [])
        elif isinstance(reply.refusal, Stale):
            self._console.lines([line(say(self._lang, "play.overtaken"), style="bad")])
            self._unsent = typed
        else:
            self._console.reply(reply)
        return reply.ok

    def _act(self, command: Command) -> Reply:
        sheet = None
        if isinstance(command, Add) and command.sheet == "-":
            sheet = self._asker.until(Question([line(say(self._lang, "play.paste_sheet"), style="heading")]), str)
        state = self._seat.state
        dice = TableDice(command, state)
        while True:
            try:
                return self._log.play(dice.command, sheet=sheet, seen=self._seat.seen, withhold=dice.withhold)
            except DiceWithheld as withheld:
                dice.answer(withheld.need, self._asker.faces(withheld.need, withheld.missing, state))

    def _revise(self, command: HistoryCommand) -> Reply:
        asked: tuple[Revision, Conflict] | None = None
        while True:
            reply = self._log.play(command, seen=self._seat.seen)
            if isinstance(reply.refusal, Conflict) and isinstance(command, Revision):
                message, *changes, _hint = reply.lines  # the questions take the place of the hint
                repeated = any(reply.data["message"] in each.text for each in changes)
                self._console.lines(changes if repeated else [message, *changes])
                asked = command, reply.refusal
            elif reply.ok or asked is None or isinstance(reply.refusal, Stale):
                return reply
            else:  # the last answer would not do
                self._console.reply(reply)
            command = settled(*asked, self._seat.session.combat, self._asker)

    def _tell(self, reply: Reply) -> None:
        """Without its last lines, where the banner is about to say the same."""
        standing = {each.text for each in banner(self._seat.state, "keeper", self._lang, self._keyboard.columns)}
        lines = list(reply.lines)
        while len(lines) > 1 and lines[-1].text.strip() in standing:
            lines.pop()
        self._console.lines(lines)
