"""The colour around each clue, by the shipped cards' English names, and for any other card.

None of it is evidence: the sentence that follows it states the fact.
"""

# Spoken.

from mystery_engine.phrase import say

ENTRANCES = {
    "Flour Phantom": (
        say("It rose in a white cloud, and sneezed."),
        say("It howled, and everybody was lightly dusted."),
    ),
    "Admiral Barnacle": (
        say("It squelched out of the fog, gargling orders."),
        say("It saluted with eight arms at once."),
    ),
    "The Drip": (
        say("It oozed under the door, which was open."),
        say("It gave a ghastly smile, which slid off."),
    ),
    "Dodgem Demon": (
        say("It came in a shower of sparks, without signalling."),
        say("It honked three times, and reversed over a hat."),
    ),
    "Pickaxe Ghoul": (
        say("First came the tapping. Then it came up through the floor."),
        say("Its lamp glowed green, and its whistling was dreadful."),
    ),
    "Ding-Dong Bat": (
        say("It swooped down, striking thirteen."),
        say("It hung from the rafters and went bong."),
    ),
}
OTHER_ENTRANCES = (
    say("The lights went out, and something laughed."),
    say("It was nine feet tall, and that was sitting down."),
    say("It groaned so loudly that the milk turned."),
)

WITNESSES = {
    "Old Mill": (
        say("The flour on the floor keeps every footprint."),
        say("The miller's parrot remembers every visitor."),
    ),
    "Foggy Pier": (
        say("An old fisherman has caught nothing, and missed nothing."),
        say("The lighthouse keeper writes everything down."),
    ),
    "Wax Museum": (
        say("One of the statues coughs. It is the ticket lady."),
        say("The wax pirate has a camera behind his eyepatch."),
    ),
    "Shut Funfair": (
        say("The photo booth has been flashing all night by itself."),
        say("Somebody is still stuck on the big wheel, with a fine view."),
    ),
    "Silver Mine": (
        say("The echo is slow tonight. It is still repeating nine o'clock."),
        say("The mine's canary is ready to sing."),
    ),
    "Bell Tower": (
        say("From her rope, the bell ringer sees everything. Up, and down."),
        say("Three hundred steps up, you find a pigeon spotter's diary."),
    ),
}
OTHER_WITNESSES = (
    say("A nosy neighbour has been at her curtains all night."),
    say("A boy with a new telescope saw it all."),
    say("A painter has been sketching here since sunset."),
)

# What shows that the monster has this evidence, then what shows that it has not.
TRACES = {
    "Muddy Boots": (
        say("Squelch, squelch! Brown footprints, right up the wall."),
        say("It runs over a white carpet, and leaves no mark."),
    ),
    "Glowing Paint": (
        say("It hides in a cupboard. The keyhole shines green."),
        say("The lights go out, and it walks into a door."),
    ),
    "Sheet with Eyeholes": (
        say("Two small circles of cotton flutter to the floor."),
        say("It stops at a washing line, and sighs with envy."),
    ),
    "Hidden Projector": (
        say("It trips, and somebody's holiday appears on the ceiling."),
        say("It has to do its own shadow puppets."),
    ),
    "Rattling Chains": (
        say("It tries to tiptoe. Clank. Clank. Clank."),
        say("It runs past a huge magnet, and nothing happens."),
    ),
    "Forged Deed": (
        say("It drops a corner of old parchment. The ink is still wet."),
        say("Its pockets spill out. Not one scrap of paper."),
    ),
}
OTHER_TRACES = (
    say("Its costume snags on a nail, and you get a good look."),
    say("Lightning flashes just as it turns round."),
    say("It trips, and everything falls out of its pockets."),
)
