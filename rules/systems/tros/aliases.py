"""The players' own words for actions, manners and aims."""

from rules.systems.tros.body import AIM_ALIASES, BODY, PART_ALIASES, ZONES

_ATTACKING = ("атака", "атаковать", "нападение", "напасть", "нападать")
_DEFENDING = ("защита", "защищаться")

# An alias counts only where its action is on offer, so a word may mean one thing in the secret
# choice and another after it. Capitals keep the two entries apart, and matching ignores them.
ACTIONS = {
    **dict.fromkeys(map(str.upper, _ATTACKING), "press"),
    **dict.fromkeys(map(str.upper, _DEFENDING), "wait"),
    **dict.fromkeys(("ждать", "подождать", "ожидать", "ожидание", "уйти в защиту"), "wait"),
    **dict.fromkeys((*_ATTACKING, "удар", "бить", "ударить", "удар в ответ"), "attack"),
    **dict.fromkeys((*_DEFENDING, "защита оружием", "парировать"), "parry"),
    **dict.fromkeys(("выкуп", "выкупать", "выкупить", "активация"), "seize"),
    **dict.fromkeys(("выкуп инициативы", "выкупать инициативу", "выкупить инициативу"), "seize"),
    **dict.fromkeys(("dodge", "уклониться"), "evade"),
}
HOWS = {
    **dict.fromkeys(("slash", "рубящий", "рубящий удар", "рубить", "рубануть", "рубанул"), "cut"),
    **dict.fromkeys(("stab", "колющий", "колющий удар", "укол", "колоть"), "thrust"),
    **dict.fromkeys(("ткнуть", "ткнули", "колотый", "колотая", "колотая рана"), "thrust"),
}

_ZONE_OF = {part: zone for zone, parts in ZONES.items() for part in parts}
# Naming a part aims at its zone.
AIMS = {
    **_ZONE_OF,
    **{alias: _ZONE_OF[part] for alias, part in PART_ALIASES.items()},
    **AIM_ALIASES,
    **dict.fromkeys(("шею", "в шею", "голову", "в голову"), "head"),
    **dict.fromkeys(("тело", "в грудь", "в корпус"), BODY),
    **dict.fromkeys(("руку", "в руку"), "arms"),
    **dict.fromkeys(("стопу", "в стопу", "ногу", "в ногу"), "legs"),
}
