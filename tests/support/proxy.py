"""An HTTP proxy on loopback, which only tunnels to the one address that it is given."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field


@dataclass
class Proxy:
    target: str
    address: str = ""
    refuses: bool = False
    greetings: list = field(default_factory=list)  # The head of each CONNECT.
    ports: set = field(default_factory=set)  # Those that the target sees it connect from.

    async def tunnel(self, reader, writer):
        self.greetings.append(greeting := (await reader.readuntil(b"\r\n\r\n")).decode())
        assert greeting.startswith(f"CONNECT {self.target} ")
        if self.refuses:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection(*self.target.split(":"))
        self.ports.add(far_writer.get_extra_info("sockname")[1])
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(_relay(reader, far_writer), _relay(far_reader, writer))


async def _relay(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@asynccontextmanager
async def proxy_to(target):
    proxy = Proxy(target)
    server = await asyncio.start_server(proxy.tunnel, "127.0.0.1", 0)
    proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield proxy
    finally:
        server.close()
