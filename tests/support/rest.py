"""Discord's REST API and what it holds, which refuses what Discord refuses."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import payloads
from tests.support.payloads import BOT, TOKEN, Place, Rejected
from tests.support.seen import Seen

DISCORD_EPOCH = 1_420_070_400


@dataclass
class Message(Seen):
    id: int
    place: Place
    private: bool
    text: str = ""
    rows: list = field(default_factory=list)
    pinged: tuple = ()


@dataclass
class Interaction:
    id: int
    type: int
    place: Place
    pressed: Message | None
    created: float  # On the fake's clock, which a test can wind on.
    sent: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    took: float | None = None
    message: Message | None = None  # What the answer posted or edited.
    choices: list | None = None
    followups: list = field(default_factory=list)

    @property
    def notice(self):
        """The text that only the user was shown, if any."""
        said = (self.message, *self.followups)
        return " ".join(message.text for message in said if message and message.private)


@dataclass
class Fault:
    """Befalls the next `times` requests whose method and path match."""

    pattern: str
    status: int | None = None
    code: int = 0
    times: int = 1
    after_effect: bool = False
    drop: bool = False  # The connection breaks instead of bringing the status.
    ban: bool = False  # The status comes from Cloudflare, in HTML.
    hold: asyncio.Event | None = None  # The request does nothing until this is set.
    delay: float = 0
    struck: asyncio.Event = field(default_factory=asyncio.Event)


class Rest:
    def __init__(self):
        self.application = payloads.application()
        self.gateway_url = None
        self.shard_count = 1
        self.logins_left = 1000
        self.messages = {}
        self.interactions = {}
        self.commands = {}  # By server id; None for the global ones.
        self.requests = []
        self.faults = []
        self.deleted = set()  # The ids of channels and emojis that no longer exist.
        self.roles = set()
        self.invalid = []  # Bodies that Discord would have rejected.
        self.skipped = 0.0
        self.deadline = 3  # Seconds for an interaction's response.
        self.on_display = lambda message: None
        self._places = {}
        self._last_id = 0

    def clock(self):
        return time.time() + self.skipped

    def new_id(self):
        self._last_id = max(self._last_id + 1, int((self.clock() - DISCORD_EPOCH) * 1000) << 22)
        return self._last_id

    def place(self, kind="server", **details):
        in_server = kind in payloads.SERVER_KINDS
        details.setdefault("guild_id", 7 << 22 if in_server else None)
        place = Place(self.new_id(), kind, **details)
        return self._places.setdefault(place.id, place)

    def fail(self, pattern, status=None, **details):
        self.faults.append(fault := Fault(pattern, status, **details))
        return fault

    def forget(self):
        """Keep a long benchmark from filling the memory."""
        for record in (self.messages, self.interactions, self.requests, self._places):
            record.clear()

    def history(self, place):
        return [m for m in place.messages if m.id in self.messages and not m.private]

    def live_boards(self, place):
        return [message for message in self.history(place) if message.free_squares]

    async def serve(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        try:
            body = await request.json() if request.can_read_body else None
        except ConnectionError:  # The worker was killed in mid-sentence.
            return web.Response(status=400)
        self.requests.append(line)
        fault = next((f for f in self.faults if f.times and re.search(f.pattern, line)), None)
        if fault:
            fault.times -= 1
            fault.struck.set()
            await (fault.hold.wait() if fault.hold else asyncio.sleep(fault.delay))
        failing = fault and fault.status
        try:
            if not failing or fault.after_effect:
                answer = self._route(line, body, request.headers.get("Authorization"))
            if failing:
                raise Rejected(fault.status, fault.code, "Injected fault")
            status = 200
        except Rejected as rejected:
            status, code, why = rejected.args
            answer = {"code": code, "message": why, "retry_after": 0.05, "global": False}
            if code == 50035 and why != "Invalid emoji":
                self.invalid.append((line, why))
        if failing and fault.drop:
            request.transport.abort()
        if failing and fault.ban:
            return web.Response(text="<html>Error 1015</html>", status=status)
        if status == 200 and line.endswith("callback") and "with_response" not in request.query:
            return web.Response(status=204)
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(body=json.dumps(answer).encode(), status=status, headers=headers)

    def _route(self, line, body, authorization):
        method, _, path = line.partition(" /")
        match method, *path.split("/"):
            case "POST", "interactions", _, token, "callback":
                return self._callback(self._by_token(token), body)
            case "POST", "webhooks", _, token:
                return self._follow_up(self._usable(token), body)
            case "GET", "webhooks", _, token, "messages", "@original":
                return payloads.message(self._usable(token).message)
            case "PATCH", "webhooks", _, token, "messages", message_id:
                sent = self._usable(token)
                reach = {str(m.id): m.id for m in (sent.message, sent.pressed) if m}
                return self._edit((reach | {"@original": sent.message.id}).get(message_id), body)
        if authorization != f"Bot {TOKEN}":
            raise Rejected(401, 0, "401: Unauthorized")
        return self._route_with_bot_token(method, path.split("/"), body)

    def _route_with_bot_token(self, method, path, body):
        match method, *path:
            case "GET", "users", "@me":
                return BOT
            case "GET", "oauth2", "applications", "@me":
                return self.application
            case "GET", "gateway", "bot":
                return payloads.gateway(self.gateway_url, self.shard_count, self.logins_left)
            case _, "applications", _, *scope, "commands":
                guild_id = int(scope[1]) if scope else None
                if method == "PUT":
                    self.commands[guild_id] = payloads.registered(body, self.application)
                return self.commands.get(guild_id, [])
            case "GET", "guilds", _, "roles":
                return [{"id": str(role)} for role in self.roles]
            case "GET", "channels", channel_id:
                return {"id": str(self._reachable(channel_id).id)}
            case "POST", "channels", channel_id, "messages":
                return payloads.message(self._post(self._reachable(channel_id), body))
            case "PATCH", "channels", channel_id, "messages", message_id:
                self._reachable(channel_id)
                return self._edit(int(message_id), body)
        raise Rejected(404, 50035, "No such route")

    def _by_token(self, token):
        return self.interactions[int(token.removeprefix("secret-"))]

    def _usable(self, token):
        interaction = self._by_token(token)
        if not interaction.answered.is_set():
            raise Rejected(404, 10015, "Unknown Webhook")
        if self.clock() > interaction.created + 15 * 60:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        return interaction

    def _reachable(self, channel_id):
        if int(channel_id) in self.deleted:
            raise Rejected(404, 10003, "Unknown Channel")
        place = self._places.get(int(channel_id))
        if not place or place.kind in payloads.USER_INSTALL_KINDS:
            raise Rejected(403, 50001, "Missing Access")
        return place

    def _callback(self, interaction, body):
        took = time.monotonic() - interaction.sent
        if interaction.answered.is_set():
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if took > self.deadline:
            raise Rejected(404, 10062, "Unknown interaction")
        answer = {"interaction": {"id": str(interaction.id), "type": interaction.type}}
        match body["type"], interaction.type:
            case 4, 2 | 3:
                interaction.message = self._post(interaction.place, body["data"])
            case 5, 2 | 3:
                thinking = {"content": "…"} | body.get("data", {})
                interaction.message = self._post(interaction.place, thinking)
            case 7, 3:
                self._edit(interaction.pressed.id, body["data"])
                interaction.message = interaction.pressed
            case 8, 4 if len(body["data"]["choices"]) <= 25:
                interaction.choices = [choice["value"] for choice in body["data"]["choices"]]
            case _:
                raise Rejected(400, 50035, "Callback does not fit the interaction")
        if message := interaction.message:
            answer["interaction"]["response_message_id"] = str(message.id)
            answer["interaction"]["response_message_ephemeral"] = message.private
            answer["resource"] = {"type": body["type"], "message": payloads.message(message)}
        interaction.took = took
        interaction.answered.set()
        return answer

    def _follow_up(self, interaction, body):
        if len(interaction.followups) == 5:
            raise Rejected(400, 40094, "Too many follow-ups")
        interaction.followups.append(self._post(interaction.place, body))
        return payloads.message(interaction.followups[-1])

    def _check(self, body):
        payloads.check_message(body)
        if any(str(gone) in json.dumps(body.get("components")) for gone in self.deleted):
            raise Rejected(400, 50035, "Invalid emoji")

    def _post(self, place, body):
        self._check(body)
        private = place.forces_private or bool(body.get("flags", 0) & 64)
        rows, pinged = body.get("components", []), () if private else payloads.pinged(body)
        message = Message(self.new_id(), place, private, body["content"], rows, pinged)
        self.messages[message.id] = message
        place.messages.append(message)
        self.on_display(message)
        return message

    def _edit(self, message_id, body):
        self._check(body)
        if message_id not in self.messages:
            raise Rejected(404, 10008, "Unknown Message")
        message = self.messages[message_id]
        message.text, message.rows = body["content"], body.get("components", message.rows)
        self.on_display(message)
        return payloads.message(message)
