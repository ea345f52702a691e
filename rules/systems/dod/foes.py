"""Ready-made fighters of our own."""

FOES = {
    "bandit": "sty=12 sto=12 fys=11 smi=11 weapon=short-sword weapon.skill=10 armour=leather",
    "orc": "sty=15 sto=13 fys=13 smi=10 weapon=battle-axe weapon.skill=11 armour=leather",
    "sentry": "sty=14 sto=13 fys=13 smi=11 weapon=broadsword weapon.skill=13 offhand=shield "
    "offhand.skill=12 armour=padded",
    "archer": "sty=11 sto=10 fys=10 smi=14 weapon=short-bow weapon.skill=12",
    "wolf": "sty=10 sto=8 fys=11 smi=16 body=simple attacks.bite.skill=12 attacks.bite.kp=1d6+1 "
    "attacks.bite.sp=1d4 skills.dodge=9 armour.kp=1 armour.sp=1",
}

DUEL = {
    "Tanwar": "sty=14 sto=12 fys=13 smi=15 weapon=short-sword weapon.skill=15 offhand=shield "
    "offhand.skill=15",
    "Gorth": "sty=14 sto=12 fys=13 smi=19 weapon=short-sword weapon.skill=41",
}
