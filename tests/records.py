"""A record as a server would give it, made without one."""

from fivehundred import Game, Rules, to_record
from fivehundred.bots import Steady
from fivehundred.records.verification import checksums
from fivehundred.shuffle import Shuffle, commitment_to

SECRET, ENTROPY = "5e" * 32, ("a1", None, "c3", "d4")


def served_record(hands=2, **options):
    game = Game(Rules(hands=hands, **options))
    entropy = (ENTROPY * 2)[: game.rules.players]
    shuffle = Shuffle(SECRET, entropy)
    while not game.outcome:
        if game.to_act is None:
            game = game.deal(shuffle.deal(len(game.sheet) + 1, game.rules, game.next_dealer))
        game = game.apply(Steady().choose(game.knowledge(game.to_act)))
    record = to_record(game)
    proof = {"version": 1, "commitment": commitment_to(SECRET), "secret": SECRET, "entropy": list(entropy)}
    return record | {"shuffle": proof | {"set_hands": 0}, "checksums": list(map(checksums, record["hands"]))}
