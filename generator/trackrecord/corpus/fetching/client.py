"""GET requests with time-outs and bounded retries. No message ever holds a key."""

import http.client
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from urllib.parse import urlencode, urlsplit

from trackrecord.errors import TrackrecordError
from trackrecord.textfile import MIB

MAX_REPLY_BYTES = 256 * MIB
MAX_WAIT_SECONDS = 300
_PASSING = frozenset({408, 429, 500, 502, 503, 504})


class FetchError(TrackrecordError):
    """A download that failed. `status` is the reply's, if there was one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Request:
    """Only `address` is ever shown, since the query and headers may hold a key."""

    address: str
    query: Mapping[str, str] = field(default_factory=dict, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    throttles_with_403: bool = False


@dataclass(frozen=True)
class Client:
    timeout: float
    retries: int
    tell: Callable[[str], None]
    sleep: Callable[[float], None] = time.sleep

    def get(self, request: Request) -> bytes:
        attempt = 0
        while True:
            status, wait = None, min(2.0**attempt, 60)
            try:
                return self._once(request)
            except urllib.error.HTTPError as error:
                error.close()
                status, cause = error.code, f"answered with status {error.code}"
                if status not in _PASSING and not (status == 403 and request.throttles_with_403):
                    raise FetchError(f"{request.address} {cause}.", status) from None
                asked = _retry_after(error.headers.get("Retry-After", ""))
                wait = wait if asked is None else asked
            except (http.client.InvalidURL, ValueError):
                raise FetchError(
                    f"{request.address} is not a usable address. Check [services] in report.toml."
                ) from None
            except (OSError, http.client.HTTPException) as error:
                cause = self._cause(error)
            if wait > MAX_WAIT_SECONDS:
                raise FetchError(
                    f"{request.address} {cause}, and asks for a wait of {wait:,.0f} seconds. "
                    "Fetch again after that.",
                    status,
                )
            attempt += 1
            if attempt > self.retries:
                tries = "1 try" if attempt == 1 else f"{attempt} tries"
                raise FetchError(
                    f"{request.address} {cause}, after {tries}. Check the connection, and fetch "
                    "again: files that are complete are kept.",
                    status,
                )
            self.tell(f"{request.address} {cause}; trying again in {wait:.0f} s.")
            self.sleep(wait)

    def _once(self, request: Request) -> bytes:
        if urlsplit(request.address).scheme not in ("http", "https"):
            raise ValueError(request.address)
        query = f"?{urlencode(request.query, safe=':,*')}" if request.query else ""
        agent = {"User-Agent": f"trackrecord/{version('trackrecord')}"}
        prepared = urllib.request.Request(request.address + query, headers=agent)
        for name, value in request.headers.items():  # a redirection must not take a key elsewhere
            prepared.add_unredirected_header(name, value)
        # The time-out is for each wait, so a reply that only drips needs a deadline as well.
        deadline = time.monotonic() + 10 * self.timeout
        body = bytearray()
        with urllib.request.urlopen(prepared, timeout=self.timeout) as reply:
            while chunk := reply.read1(MIB):
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise FetchError(
                        f"{request.address} sends more than the limit of "
                        f"{MAX_REPLY_BYTES // MIB} MiB. Check [services] in report.toml."
                    )
                if time.monotonic() > deadline:
                    raise TimeoutError
            if reply.length:
                raise http.client.IncompleteRead(b"")
        return bytes(body)

    def _cause(self, error: Exception) -> str:
        reason = error.reason if isinstance(error, urllib.error.URLError) else error
        if isinstance(reason, TimeoutError):
            return f"timed out (services.timeout is {self.timeout:g} s)"
        if isinstance(reason, http.client.HTTPException):
            return "broke off its reply"
        return f"could not be reached ({getattr(reason, 'strerror', None) or 'no connection'})"


def _retry_after(header: str) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    header = header.strip()
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    try:
        then = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (then.replace(tzinfo=then.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
