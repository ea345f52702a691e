"""Ready-made fighters of our own."""

FOES = {
    "goblin": "sil=8 obr=13 odl=8 lives=7 weapon=short-sword armour=padded",
    "bandit": "sil=12 obr=12 odl=11 lives=12 weapon=broadsword armour=leather",
    "orc": "sil=15 obr=10 odl=14 lives=16 weapon=war-axe armour=leather",
    "sentry": "class=warrior sil=13 obr=11 odl=13 lives=18 weapon=spear armour=scale shield=small",
    "archer": "obr=15 lives=10 weapon=short-bow armour=padded",
    "wolf": "sil=11 obr=14 odl=12 lives=11 body=simple oč=3 attacks.bite.úč=4 "
    "attacks.bite.damage=1",
}

DUEL = {
    "Jitka": "class=warrior sil=14 obr=14 odl=13 lives=30 weapon=broadsword shield=small "
    "armour=leather",
    "Bořek": "sil=15 obr=12 odl=13 lives=30 weapon=two-handed-sword armour=mail load=light",
}
