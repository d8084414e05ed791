"""A link to a database on loopback that is slow, falls asleep or goes silent.

It runs in a thread of its own, so that it goes on while a test's loop is blocked.
"""

import asyncio
import time
from contextlib import contextmanager, suppress
from threading import Thread


class Link:
    def __init__(self, postgres, round_trip):
        self.round_trip = round_trip
        self.asleep_until = 0
        self.flights = 0  # How often the client has sent something.
        self.most_open = 0
        self._postgres = postgres
        self._open, self._silent = set(), set()

    def sleep(self, seconds):
        """Hold everything, new connections too, as a serverless database does while it wakes."""
        self.asleep_until = time.monotonic() + seconds

    def go_silent(self):
        """Swallow all that the open connections carry from now on. New ones work."""
        self._silent |= self._open

    async def listen(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._postgres.url.replace(f":{self._postgres.port}/", f":{port}/")

    async def _serve(self, reader, writer):
        self._open.add(writer)
        self.most_open = max(self.most_open, len(self._open))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._postgres.port)
        await asyncio.gather(
            self._carry(reader, far_writer, writer), self._carry(far_reader, writer, writer)
        )

    async def _carry(self, source, sink, client):
        queue = asyncio.Queue()
        delivering = asyncio.create_task(self._deliver(queue, sink))
        with suppress(ConnectionError):
            while data := await source.read(65536):
                self.flights += sink is not client
                if client not in self._silent:
                    queue.put_nowait((time.monotonic(), data))
        if sink is not client:
            self._open.discard(client)
        if client not in self._silent:
            queue.put_nowait((0, b""))
        await delivering

    async def _deliver(self, queue, sink):
        while True:
            sent, data = await queue.get()
            if not data:
                return sink.close()
            due = max(sent + self.round_trip / 2, self.asleep_until)
            await asyncio.sleep(due - time.monotonic())
            if not sink.is_closing():
                sink.write(data)

    async def close(self):
        self._server.close()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        for writer in self._open:
            writer.close()
        await asyncio.sleep(0.01)


@contextmanager
def link_to(postgres, round_trip=0.0):
    link, loop = Link(postgres, round_trip), asyncio.new_event_loop()
    loop.set_exception_handler(lambda *_: None)  # Cancelled connections have nothing to report.
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    asyncio.run_coroutine_threadsafe(link.listen(), loop).result()
    try:
        yield link
    finally:
        asyncio.run_coroutine_threadsafe(link.close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
