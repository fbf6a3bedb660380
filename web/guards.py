"""What every request must pass, and the headers that every response bears."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request

from keeperlog.domain import limits
from keeperlog.domain.refusal import Fact, Refusal

BODY_BYTES = 2 * limits.DOCUMENT_BYTES  # room for the largest sheet, in base64
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
SAFE_HEADERS = {
    "content-security-policy": POLICY,
    "referrer-policy": "no-referrer",  # a link holds its token
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Rejected(Refusal):
    """The request is turned away before any line is read."""

    def __init__(self, status: int, reason: str, /, **facts: Fact) -> None:
        super().__init__(reason, **facts)
        self.status = status


class Hosts:
    """The names by which the server may be called. Any other is a stranger's, pointed at this machine."""

    def __init__(self, names: Collection[str] = (), *, any_address: bool = False) -> None:
        self._names = {name.lower() for name in (*LOOPBACK_NAMES, *names)}
        self._any_address = any_address

    def check(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            raise Rejected(403, "web.wrong_host", host=host)
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Rejected(403, "web.wrong_origin", origin=origin)

    def _is_ours(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or "@" in host or not parts.hostname:
                return False
            return parts.hostname in self._names or (self._any_address and bool(ip_address(parts.hostname)))
        except ValueError:
            return False


def token_of(request: Request) -> str:
    """A browser can put no header on a link or on a stream of events."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.query_params.get("token", "")


async def body_of(request: Request) -> bytes:
    declared, body = request.headers.get("content-length", ""), bytearray()
    too_large = Rejected(413, "web.too_large", limit=BODY_BYTES)
    if declared.isdecimal() and int(declared) > BODY_BYTES:
        raise too_large
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > BODY_BYTES:
                raise too_large
    except ClientDisconnect:
        raise Rejected(400, "web.cut_short") from None
    return bytes(body)
