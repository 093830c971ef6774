"""GET requests with time-outs and bounded retries. No message ever holds a key."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from urllib.parse import urlencode

import urllib3
from urllib3 import exceptions
from urllib3.exceptions import HTTPError, InvalidHeader, MaxRetryError

from trackrecord.corpus.fetching.proxies import check_login, connections_through, proxy_for
from trackrecord.errors import TrackrecordError
from trackrecord.prose import counted
from trackrecord.textfile import MIB

MAX_REPLY_BYTES = 256 * MIB
MAX_WAIT_SECONDS = 300
_TEMPORARY = frozenset({408, 429, 500, 502, 503, 504})  # the statuses that are tried again


class FetchError(TrackrecordError):
    """A download that failed. `status` is the reply's, if there was one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class ServiceRequest:
    """Only `address` is ever shown, since the query and headers may hold a key."""

    address: str
    query: Mapping[str, str] = field(default_factory=dict, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Client:
    timeout: float
    retries: int
    announce_retry: Callable[[str], None]

    def get(self, request: ServiceRequest) -> bytes:
        query = f"?{urlencode(request.query, safe=':,*')}" if request.query else ""
        url, retry = request.address + query, self._retry(request)
        headers = {"User-Agent": f"trackrecord/{version('trackrecord')}", **request.headers}
        try:
            if not request.address.lower().startswith(("http://", "https://")):
                raise ValueError(request.address)
            with connections_through(proxy_for(request.address), self.timeout) as pool:
                while True:
                    reply = pool.urlopen(
                        "GET", url, headers=headers, retries=retry, preload_content=False
                    )
                    if reply.status >= 300:
                        raise self._failure(request, reply.status)
                    try:
                        return self._body(request, reply)
                    except HTTPError as error:  # a streamed body fails after `urlopen` returns
                        reply.close()
                        retry = (reply.retries or retry).increment("GET", error=error)
                        retry.sleep()
        except ValueError:
            raise FetchError(
                f"{request.address} is not a usable address. Check [services] in report.toml."
            ) from None
        except MaxRetryError as error:
            raise self._failure(request, error.reason) from None

    def _retry(self, request: ServiceRequest) -> urllib3.Retry:
        announce, describe = self.announce_retry, self._describe

        class AnnouncedRetry(urllib3.Retry):
            def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
                last, asked = self.history[-1], None
                check_login(request.address, last.error)
                with suppress(InvalidHeader):
                    asked = self.get_retry_after(response) if response else None
                failure = describe(request, last.status or last.error)
                wait = asked or self.get_backoff_time()
                if wait > MAX_WAIT_SECONDS:
                    remedy = f"asks for a wait of {wait:,.0f} seconds. Fetch again after that."
                    raise FetchError(f"{failure}, and {remedy}", last.status)
                announce(f"{failure}; trying again in {wait:.0f} s.")
                super().sleep(response if asked else None)

        return AnnouncedRetry(
            total=None,  # a total would count redirections too
            connect=self.retries,
            read=self.retries,
            status=self.retries,
            other=self.retries,
            redirect=10,
            status_forcelist=_TEMPORARY,
            raise_on_status=False,
            raise_on_redirect=False,
            backoff_factor=1,
            backoff_max=60,
            retry_after_max=10**9,  # a long wait is reported, not shortened
            remove_headers_on_redirect=list(request.headers),  # no key goes to another host
        )

    def _body(self, request: ServiceRequest, reply: urllib3.BaseHTTPResponse) -> bytes:
        # The time-out is for each wait, so a very slow reply needs a deadline as well.
        deadline, body = time.monotonic() + 10 * self.timeout, bytearray()
        while chunk := reply.read1(MIB):
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise FetchError(
                    f"{request.address} sends more than the limit of "
                    f"{MAX_REPLY_BYTES // MIB} MiB. Check [services] in report.toml."
                )
            if time.monotonic() > deadline:
                raise exceptions.TimeoutError
        return bytes(body)

    def _failure(self, request: ServiceRequest, cause: int | Exception | None) -> FetchError:
        check_login(request.address, cause)
        message, status = self._describe(request, cause), cause if isinstance(cause, int) else None
        if status is None or status in _TEMPORARY:
            message += f", after {counted(self.retries + 1, 'try', 'tries')}. Check the "
            message += "connection, and fetch again: files that are complete are kept"
        return FetchError(f"{message}.", status)

    def _describe(self, request: ServiceRequest, cause: int | Exception | None) -> str:
        """urllib3's own messages hold the query, and so may hold a key."""
        if isinstance(cause, int):
            return f"{request.address} answered with status {cause}"
        if isinstance(cause, exceptions.ProxyError) and (proxy := proxy_for(request.address)):
            return f"{request.address} could not be reached through the proxy {proxy.netloc}"
        if isinstance(cause, exceptions.ProtocolError):
            return f"{request.address} broke off its reply"
        if isinstance(cause, exceptions.SSLError):
            return f"{request.address} could not be reached securely ({cause})"
        reason = getattr(cause and cause.__cause__, "strerror", None)
        if isinstance(cause, exceptions.TimeoutError) and not reason:
            return f"{request.address} timed out (services.timeout is {self.timeout:g} s)"
        return f"{request.address} could not be reached ({reason or 'no connection'})"
