"""Autocomplete at a stand-in's table."""

_AUTOCOMPLETE = 4


async def suggested(table, user, path, option, typed, /, **filled):
    """Returns the suggestions as labels and values. Discord trims what is typed."""
    interaction = table.command(user, path, **filled, **{option: typed.strip()})
    interaction.payload["type"] = _AUTOCOMPLETE
    options = interaction.payload["data"]["options"]
    while "options" in options[0]:
        options = options[0]["options"]
    options[-1]["focused"] = True
    sent = await table.do(interaction)
    (answer,) = (r for r in table.requests("callback") if r.interaction is sent)
    return {choice["name"]: choice["value"] for choice in answer.body["data"]["choices"]}
