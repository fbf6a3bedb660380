"""The language to speak when `--lang` is not given."""

import os
import sys

from keeperlog.projections.wording import Lang

_VARIABLES = ("KEEPERLOG_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_JAPANESE = 0x11


def default_language() -> Lang:
    for variable in _VARIABLES:
        if value := os.environ.get(variable):
            return "ja" if value.lower().startswith("ja") else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_JAPANESE:
            return "ja"
    return "en"
