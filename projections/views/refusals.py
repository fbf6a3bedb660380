"""A refusal in words: what is wrong, and what to do about it."""

import re

from msgspec import Struct

from keeperlog.domain.refusal import Forbidden, Invalid, Refusal
from keeperlog.projections.text.layout import Line, Span, line
from keeperlog.projections.text.terms import is_worded, phrase
from keeperlog.projections.views.echoes import as_typed, did_you_mean
from keeperlog.projections.wording import Lang, say

_LONGEST_ECHO = 400
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class RefusalView(Struct, frozen=True):
    rule: str | None
    message: str
    hint: str
    reason: str  # the key of the message: the same in either language


def refusal_view(refusal: Refusal, lang: Lang) -> RefusalView:
    facts = {name: _echoed(fact) if isinstance(fact, str) else fact for name, fact in as_typed(refusal, lang).items()}
    hint_key = f"{refusal.reason}.hint"
    hint = phrase(lang, hint_key, **facts) if is_worded(hint_key) else ""
    hint = ("" if lang == "ja" else " ").join(filter(None, [_echoed(did_you_mean(refusal, lang)), hint]))
    if isinstance(refusal, Forbidden):
        hint = say(lang, "refusal.or_allow", hint=hint, rule=refusal.rule).strip()
    message = phrase(lang, refusal.reason, **facts)
    if isinstance(refusal, Invalid) and isinstance(cause := getattr(refusal, "cause", None), Refusal):
        inner = refusal_view(cause, lang)  # a mistake in a file: where it is, then what it is
        message, hint = f"{message} {inner.message}", f"{inner.hint} {hint}"
    return RefusalView(refusal.rule, message, hint, refusal.reason)


def refusal_text(view: RefusalView, lang: Lang) -> list[Line]:
    message = refusal_line(view)
    return [message, line(say(lang, "refusal.advice", hint=view.hint))] if view.hint else [message]


def refusal_line(view: RefusalView, mark: str = "") -> Line:
    return line(Span(mark + view.message, "bad"), Span(f" [{view.rule}]", "dim") if view.rule else "")


def _echoed(typed: str) -> str:
    """A refusal repeats what was typed, which no one has checked: it must not drive a terminal, or fill one."""
    short = typed if len(typed) <= _LONGEST_ECHO else f"{typed[:_LONGEST_ECHO]}..."
    return re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], short)
