"""The system's proxy settings. Messages name a proxy by its host, and never show its password."""

from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import LocationParseError, ProxyError
from urllib3.util import Url, parse_url

from trackrecord.errors import InputError

LOGIN_REQUIRED = 407


def proxy_for(address: str) -> Url | None:
    url = parse_url(address)
    setting = getproxies().get(url.scheme or "")
    if not setting or proxy_bypass(url.netloc or ""):
        return None
    remedy = f"Set {url.scheme}_proxy to an HTTP proxy, as in http://HOST:PORT, or unset it."
    try:
        proxy = parse_url(setting if "://" in setting else f"http://{setting}")
    except LocationParseError:
        raise InputError(f"The system's proxy setting is not an address. {remedy}") from None
    if proxy.scheme not in ("http", "https"):
        raise InputError(f"The proxy {proxy.scheme}://{proxy.netloc} is not supported. {remedy}")
    return proxy


def connections_through(proxy: Url | None, timeout: float) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager(timeout=timeout)
    login = urllib3.make_headers(proxy_basic_auth=unquote(proxy.auth or "") or None)
    return urllib3.ProxyManager(proxy.url, proxy_headers=login, timeout=timeout)


def check_login(address: str, cause: int | Exception | None) -> None:
    """Stop if the proxy asks for a password, since trying again cannot help."""
    # For an https address the proxy's status is found only in the text of an error.
    in_tunnel = isinstance(cause, ProxyError) and f": {LOGIN_REQUIRED}" in str(cause.original_error)
    if (in_tunnel or cause == LOGIN_REQUIRED) and (proxy := proxy_for(address)):
        raise InputError(
            f"The proxy {proxy.netloc} asks for a valid name and password (status 407). Set "
            f"{parse_url(address).scheme}_proxy to {proxy.scheme}://NAME:PASSWORD@{proxy.netloc}"
        )
