"""A crowd's board, with its tally, and what its voters are told."""

from bot.language import phrase, say
from bot.screens import commentary, gathering
from bot.screens.buttons import ID, INDEX, Form, number
from bot.screens.describing import moves_by_name
from bot.screens.gathering import START_CROWD
from bot.screens.looks import draw_pad, look_of
from bot.screens.refusals import Explanations, fill, saying
from bot.screens.screen import Button, Colour, Screen, mention, moment
from bot.screens.words import duration, name
from bot.sessions.crowds import Poll
from bot.sessions.request import Refusal
from bot.sessions.voting import tally
from bot.storage.gatherings import Crowd

HELP = Form("crowd:help", crowd_id=ID)
REPOST = Form("crowd:board", crowd_id=ID)
DESCRIBE = Form("crowd:describe", crowd_id=ID)
NAMED_VOTE = Form("crowd:named", game_id=ID, stamp=INDEX, square=number(0, 80))
ASK_TO_END = Form("crowd:ask-end", crowd_id=ID)
END = Form("crowd:end", crowd_id=ID)

_MOST_SQUARES = 9
_LATEST_VOTERS = 3


def draw_crowd(poll: Poll) -> Screen:
    """Draw the board that everybody shares."""
    crowd, game = poll.crowd, poll.game
    lines = (
        *commentary.heading(game),
        commentary.board_block(game),
        commentary.last_moves(game),
        *_status(poll),
        *commentary.guidance(game),
    )
    if crowd.is_over:
        controls = [_play_again(crowd)]
    else:
        controls = [
            Button(HELP.id(crowd_id=crowd.id), say("Help")),
            Button(REPOST.id(crowd_id=crowd.id), say("Repost")),
            Button(DESCRIBE.id(crowd_id=crowd.id), say("Describe")),
            Button(ASK_TO_END.id(crowd_id=crowd.id), say("End")),
        ]
    return Screen("\n".join(filter(None, lines)), (*draw_pad(game, None), controls))


def draw_small_board(poll: Poll, small: int) -> Screen:
    """Draw one person's own pad for a small board in Ultimate."""
    game = poll.game
    lines = (commentary.board_block(game, small), *commentary.guidance(game, small))
    return Screen("\n".join(filter(None, lines)), draw_pad(game, small))


def draw_in_words(poll: Poll, user_id: int) -> Screen:
    """Describe the game for a screen reader, with its moves by name."""
    game = poll.game
    position = look_of(game.rules).in_words(game)
    lines = (_own_vote(poll, user_id), commentary.last_moves(game), *_status(poll), *position)
    text = "\n".join(filter(None, lines))
    if game.ending:
        return Screen(text, ((_play_again(poll.crowd),),))
    stem = NAMED_VOTE.stem(game_id=game.id, stamp=game.stamp)
    moves = () if game.awaits_computer else moves_by_name(game, stem)
    return Screen(text, (*moves, (Button(DESCRIBE.id(crowd_id=game.id), say("Refresh")),)))


def draw_receipt(poll: Poll, user_id: int) -> Screen:
    """Confirm a vote that was not cast on the shared board."""
    return Screen(_own_vote(poll, user_id))


def draw_result(poll: Poll) -> Screen:
    """Say how the game ended, without its board."""
    return Screen(_result(poll))


def ask_to_end(crowd_id: int) -> Screen:
    """Ask the starter or an admin."""
    return gathering.ask_to_end(say("**End this game for everybody?**"), END.id(crowd_id=crowd_id))


def _play_again(crowd: Crowd) -> Button:
    again = START_CROWD.id(variant=crowd.variant, level=crowd.level, seconds=crowd.seconds)
    return Button(again, say("Play again"), colour=Colour.BLUE)


def _status(poll: Poll) -> tuple[str, ...]:
    """Give as many lines at every stage of the game, so that the pad stays under one's thumb."""
    game = poll.game
    if game.ending:
        return _result(poll), _best_voters(poll)
    invitation = say("Everybody here plays X. **Tap a square to vote.**")
    if not poll.votes:
        length = say("A vote stays open for {duration}.", duration=duration(poll.crowd.seconds))
        news = say("The computer is thinking…") if game.awaits_computer else say("No votes yet.")
        return invitation, news, length, "-# " + say("One vote each, which you can change.")
    counts = [f"**{name(game, square)}** {count}" for square, count in tally(poll.votes)]
    latest = [f"{mention(v.user_id)} {name(game, v.square)}" for v in poll.votes[-_LATEST_VOTERS:]]
    return (
        invitation,
        say("Votes: {tally}", tally=" · ".join(counts[:_MOST_SQUARES])),
        say("The vote closes {when}.", when=moment(poll.crowd.closes_at)),
        "-# " + say("Latest: {votes}", votes=", ".join(latest)),
    )


def _own_vote(poll: Poll, user_id: int) -> str:
    own = (name(poll.game, vote.square) for vote in poll.votes if vote.user_id == user_id)
    return "".join(say("Your vote is for **{square}**.", square=square) for square in own)


def _result(poll: Poll) -> str:
    if poll.crowd.cut_short == "idle":
        return say("**No result.** Nobody voted for ten minutes.")
    if poll.crowd.cut_short:
        return say("**Stopped.** This game was ended early, so nobody wins.")
    return commentary.result(poll.game)


def _best_voters(poll: Poll) -> str:
    voters = ", ".join(f"{mention(user_id)} ({count})" for user_id, count in poll.best_voters)
    return voters and say("Most votes for a best move: {voters}", voters=voters)


def _running(refusal: Refusal) -> Screen:
    assert refusal.game
    text = fill(phrase("A crowd is playing [a game]({link}) here. Join in!"), refusal)
    show = Button(REPOST.id(crowd_id=refusal.game.id), say("Show the board"), colour=Colour.BLUE)
    return Screen(text, ((show,),))


REFUSALS: Explanations = {
    "crowd running": _running,
    "no vote": saying(phrase("That can't be played now. Vote for a square such as `{example}`.")),
    "vote closed": saying(phrase("That vote had closed, so yours wasn't counted.")),
}
