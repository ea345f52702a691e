"""What a player reads of a `Bout`: the chat of its latest step, and a card's notes."""

from rules.fight.decisions import offers
from rules.fight.model.visibility import PUBLIC
from rules.fight.view.chat import chat_lines
from rules.fight.view.words import narrate


def chat(bout):
    """The public lines. Flavour is shown by its kind, since its words vary."""

    def said(event):
        return "(flavour)" if event.kind == "flavour" else str(narrate(bout.fight, event))

    lines = chat_lines(PUBLIC.events(bout.fight, bout.outcome.events))
    return [("-# " * (line[0].in_chat == "small")) + " ".join(map(said, line)) for line in lines]


def decision(bout, who):
    return offers.decision_of(bout.fight, bout[who].id)


def notes(bout, who):
    return " ".join(map(str, decision(bout, who).notes))
