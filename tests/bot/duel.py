TANWAR = (
    "sty=14 sto=12 fys=13 smi=15 weapon=short-sword weapon.skill=15 offhand=shield offhand.skill=15"
)
GORTH = "sty=14 sto=12 fys=13 smi=19 weapon=short-sword weapon.skill=41"

SET_UP = f"""
gm: /fight start system:dod
gm: /fight add name:Tanwar player:anna stats:"{TANWAR}"
gm: /fight add name:Gorth stats:"{GORTH}"
"""
# Gorth is to act.
BEGUN = f"""{SET_UP}
gm: click "Start round 1"
dice Tanwar initiative 4
dice Gorth initiative 6
anna: click "Roll initiative"
gm: click "Roll initiative"
"""
# Tanwar is asked to parry a blow at his chest.
ATTACKED = f"""{BEGUN}
dice Gorth opening 15
gm: click "Attack Tanwar"
"""
# The blow hits for 5 KP and 3 SP.
HIT = """
dice Gorth attack 10
dice Tanwar parry 18
dice Gorth kp 4
dice Gorth sp 3
anna: click Parry
anna: click "Take the blow"
"""
