"""Time limits: reminders, timeouts, and moves that the computer still owes."""

from bot.chat.feature import Feature
from bot.chat.responding import Responder
from bot.sessions import clocks
from bot.sessions.clocks import MoveOwed, RunningLow

feature = Feature(sweeps=(clocks.sweep,))


@feature.on(RunningLow)
def remind(responder: Responder, event: RunningLow) -> None:
    responder.spawn(responder.boards.remind(event.game))


@feature.on(MoveOwed)
def think_again(responder: Responder, event: MoveOwed) -> None:
    responder.thinker.consider(event.game)
