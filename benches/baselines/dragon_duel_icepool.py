"""The exact odds of benches/odds/long-duel.toml with icepool, as a designer would script them.

Prints the party's chance to win and the seconds that the solving took.
"""

import time

from icepool import Die

DURABILITY, HIT_POINTS, HEALTH = 300, 300, 198
BLOW = Die({9: 1, 27: 1})


def freds_turn(fred: int, dragon: int) -> Die:
    if fred == 0 or dragon == 0:
        return Die([(fred, dragon)])
    return Die([(fred, max(dragon - 6, 0)), (fred, dragon)], times=[9, 1])


def dragons_turn(fred: int, dragon: int) -> Die:
    if fred == 0 or dragon == 0:
        return Die([(fred, dragon)])
    hit = BLOW.map(lambda damage: (max(fred - damage, 0), dragon))
    return Die([hit, (fred, dragon)], times=[9, 1]) if fred > HIT_POINTS else hit


def one_round(fred: int, dragon: int) -> Die:
    return freds_turn(fred, dragon).map(dragons_turn, star=True)


started = time.perf_counter()
fresh = Die([(DURABILITY + HIT_POINTS, HEALTH)])
after_the_coin = Die([fresh, fresh.map(dragons_turn, star=True)])
end = after_the_coin.map(one_round, star=True, repeat=80)  # what is still open then is below 1e-12
party_wins = float(end.marginals[1].probability(0))
print(f"{party_wins:.12f} {time.perf_counter() - started:.4f}")
