"""How connections to Discord are made: whose certificates count, and through which proxy."""

import ssl
from contextlib import suppress
from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import truststore
from aiohttp.connector import Connection
from yarl import URL

from bot.config import Settings, SetupError


class Connector(aiohttp.TCPConnector):
    """Every request and the gateway share this, so none of them can miss the proxy.

    Certificates are checked by the operating system, because python.org's Python on macOS comes
    with none of its own.
    """

    def __init__(self, settings: Settings) -> None:
        is_proxied = settings.proxy and settings.no_proxy != "*"
        self._proxy = _proxy_address(settings.proxy) if is_proxied else None
        self._exceptions = {"no": settings.no_proxy}
        super().__init__(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        """Connect through the proxy, unless NO_PROXY names the host."""
        if self._proxy:
            host = f"{req.url.host}:{req.url.port}"
            if not proxy_bypass_environment(host, self._exceptions):
                req.update_proxy(self._proxy, None, None)
        return await super().connect(req, *args, **kwargs)


def _proxy_address(text: str) -> URL:
    with suppress(ValueError):
        address = URL(text if "://" in text else f"http://{text}")
        if address.scheme in {"http", "https"} and address.host and address.path == "/":
            return address
    raise SetupError(
        "HTTPS_PROXY is not the address of an HTTP proxy. Write it as http://host:port, "
        "or set NO_PROXY=* to connect directly."
    )
