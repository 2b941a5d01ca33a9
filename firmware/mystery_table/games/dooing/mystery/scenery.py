"""The colour around the monster and its traces, by the shipped cards' English names.

None of it is a clue: the sentence before it states the fact.
"""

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

# The first of each pair goes with a trace that is found, and the second with one that is not.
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
    "Old Mill": (
        say("Huge prints, in the flour."),
        say("The miller's parrot has had a dull night."),
    ),
    "Foggy Pier": (
        say("There is a monster-shaped hole in the fog."),
        say("The crabs are all fast asleep."),
    ),
    "Wax Museum": (
        say("The statues are all hiding their eyes."),
        say("Not one wax hair is out of place."),
    ),
    "Shut Funfair": (
        say("The photo booth has four pictures of a tail."),
        say("The ghost train would love some company."),
    ),
    "Silver Mine": (
        say("The echo is still screaming."),
        say("The canary is doing a crossword."),
    ),
    "Bell Tower": (
        say("The pigeons have turned white."),
        say("Three hundred steps, and dust on every one."),
    ),
}
OTHER_TRACES = (
    say("You get one good look, and wish that you had not."),
    say("Lightning flashes just as it turns round."),
    say("You are sure, although you were upside down at the time."),
)
NEAR_MISSES = (
    say("So close! You only got its elbow."),
    say("It looks terribly relieved, and then tries not to."),
    say("It clutches its sack, and whistles innocently."),
    say("You grab for its sack, and come away with a sandwich."),
)
# The mastermind leaves one of these after each case of a season but the last.
NOTES_IF_SOLVED = (
    say("Beginner's luck. I have a whole wardrobe of monsters."),
    say("That suit was hired, you know. You owe me the deposit."),
    say("I said good morning to you today, and you said it back."),
    say("You are getting warm. Kindly get cold again."),
    say("Good help is so hard to find. Next time, I wear the suit."),
)
NOTES_IF_NOT = (
    say("Was that your best? I laughed until my hat fell off."),
    say("Thank you for the night off. I did a jigsaw."),
    say("I stood right behind you. You need a haircut."),
    say("Do keep trying. I am selling tickets."),
    say("This looks like fun. Next time, I wear the suit."),
)
# The crime's odd detail clears the first suspect, and these clear the others.
ALIBIS = (
    say("While the monster howled, {suspect} was hiding behind you."),
    say("The Trap has caught {suspect} instead, and the monster is laughing."),
    say("The monster runs right over {suspect}, so they cannot be the same."),
    say("You see {suspect} and the monster scream at each other."),
)
