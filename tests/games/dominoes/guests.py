"""People with real tiles, who never look at the screen: they do what the host last told them."""

import re
from random import Random

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.games.dominoes.ghost.ghosts import GHOSTS
from mystery_table.sound.sentences import split_sentences

GHOST_NAMES = [ghost.name for ghost in GHOSTS]


class Guests:
    """`step` is one gesture. It fails if nothing that was said tells them what to do."""

    def __init__(self, people, seed, known):
        self.people, self.known, self.dice = people, known, Random(seed)
        self.transcript, self.presses, self.champion = [], 0, None
        self._told, self._up = None, None
        self._mix()

    def sit_at(self, party):
        self.party = party
        party.loop.on_outcome = self._hear

    def forget(self):
        self._told = None

    def __getstate__(self):
        return {name: value for name, value in vars(self).items() if name != "party"}

    def step(self):
        for _ in range(2):
            self.party.wait(1.1 + self.party.table.host.seconds_left(self.party.clock.now()))
        self.party.wait(self.party.table.host.seconds_left(self.party.clock.now()))
        assert self._told, self.transcript[-6:]
        (action, *details), self._told = self._told, None
        getattr(self, action)(*details)

    def _hear(self, outcome):
        for text in outcome.said:
            words = Translator()(text)
            self.transcript.append(words)
            for sentence in split_sentences(words):
                self._understand(sentence)

    def _understand(self, sentence):
        def said(pattern):
            return re.search(pattern, sentence, re.IGNORECASE)

        named = next((one for one in self.people + GHOST_NAMES if one in sentence), None)
        if found := said(r"lay it on number (\d+)"):
            if self._in_hand:
                self.mats.setdefault(self._up, {})[int(found[1])] = self._in_hand
            self._in_hand = None
        elif said("match goes to"):
            self.champion = named
        elif said("every tile goes back|all the tiles face down"):
            self._mix()
        elif said(
            r"(five tiles|draw a tile|draw one) for (?!you)|another\b(?! tile| go)|drawing|last one"
        ):
            self._up, self._told = named or self._up, ("_draw_for_the_ghost",)
        elif named and said("take five tiles\\.|tap your five"):
            self._up, self._told = named, ("_tap_five",)
        elif found := said(r"(turn over|take) number (\d+)"):
            self._told = ("_from_the_mat", int(found[2]), found[1].lower() == "take")
        elif said("turn it over"):
            self._told = ("_from_the_mat", None, False)
        elif said("a double|for yourself") and not said("same picture|takes a tile"):
            self._up, self._told = named, ("_open",)
        elif said("(next game|then press OK|, and press OK)") and not said(
            "put one back|each tile"
        ):
            self._told = ("_press", Button.OK)
        elif named and said(r"turn\b|over to|next|again|bonus for|opens|^\w+!$"):
            self._up = named
            if named in self.people:
                self._told = ("_take_a_turn", bool(said("again")))

    def _mix(self):
        self.pile = self.dice.sample(list(TILES), len(TILES))
        self.hands, self.mats, self._in_hand = {}, {}, None

    def _hand(self, who):
        if who not in self.hands:
            self.hands[who] = [self.pile.pop() for _ in range(5)]
        return self.hands[who]

    def _press(self, button):
        self.transcript.append(f"[{button.name}]")
        self.presses += 1
        self.party.press(button)

    def _tap(self, tile):
        self.transcript.append(f"[{tile}]")
        self.party.tap(tile)

    def _draw_for_the_ghost(self):
        self._in_hand = self.pile.pop()
        self._tap(self._in_hand)

    def _tap_five(self):
        for tile in self._hand(self._up):
            self._tap(tile)

    def _from_the_mat(self, number, to_the_pile):
        if self._in_hand:
            # It was drawn, and is wanted before it has been put down.
            tile, self._in_hand = self._in_hand, None
        else:
            tile = self.mats[self._up].pop(number)
        if to_the_pile:
            self.pile.insert(0, tile)
        self._tap(tile)

    def _open(self):
        hands = {who: self._hand(who) for who in ([self._up] if self._up else self.people)}
        for who, hand in hands.items():
            if tile := next((one for one in hand if TILES[one].double), None):
                hand.remove(tile)
                self._tap(tile)
                if getattr(self.party.screen.view, "items", None):
                    self._press(list(Button)[self.people.index(who)])
                return
        self._press(Button.OK)

    def _take_a_turn(self, bonus):
        # Which ends are open is plain from the tiles that lie on the table.
        hand, fits = self._hand(self._up), self.party.position.fits
        if playable := [tile for tile in hand if fits(tile)]:
            hand.remove(tile := self.dice.choice(playable))
            self._tap(tile)
            if len(fits(tile)) > 1:
                self._press(Button.LEFT)
        elif bonus:
            self.pile.insert(0, tile := hand.pop())
            self._tap(tile) if self.known else self._press(Button.OK)
        elif self.pile:
            hand.append(tile := self.pile.pop())
            self._told = ("_take_a_turn", False)
            self._tap(tile) if self.known else self._press(Button.OK)
        else:
            self._press(Button.OK)
