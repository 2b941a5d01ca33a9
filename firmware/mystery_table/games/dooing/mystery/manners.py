"""How each suspect talks. A suspect talks the same way whether guilty or not."""

# Spoken.

from collections.abc import Mapping
from dataclasses import dataclass, field

from mystery_engine.phrase import Phrase, say


@dataclass(frozen=True)
class Manner:
    # For a crime on which they have no remark.
    greeting: Phrase
    # With the blank {place}.
    alibi: Phrase
    excuse: Phrase
    when_cleared: Phrase
    when_caught: Phrase
    # Better excuses for the shipped places, by their English names.
    excuses: Mapping[str, Phrase] = field(default_factory=dict)


# By the shipped cards' English names.
MANNERS = {
    "Caretaker Creak": Manner(
        say("Wipe your feet. Now wipe them again."),
        say("If you must know, I was at {place}."),
        say("It will not mop itself."),
        say("Me? Make a mess? On purpose?"),
        say("And I suppose that I have to mop my own cell."),
        {
            "Old Mill": say("Have you ever tried to mop flour? It turns into pancakes."),
            "Foggy Pier": say("Somebody keeps leaving water all round it."),
            "Wax Museum": say("Dusting the kings. They do not answer back."),
            "Shut Funfair": say("Oiling the ghost train. It was scaring people."),
            "Silver Mine": say("Nine miles of tunnel, and all of it dirt."),
            "Bell Tower": say("Three hundred steps, and I left my bucket at the bottom."),
        },
    ),
    "Land Agent Lotts": Manner(
        say("Darlings! Are you buying, or only snooping?"),
        say("I was showing a buyer round {place}."),
        say("It has such potential. One day it may have a roof."),
        say("In that costume? With these shoes? Darling, no."),
        say("A cell, you say? Compact, secure and very central!"),
        {
            "Old Mill": say("River views, if the river ever comes back."),
            "Foggy Pier": say("At high tide, it has an indoor pool."),
            "Wax Museum": say("Such quiet neighbours."),
            "Shut Funfair": say("The big wheel is really twenty small flats."),
            "Silver Mine": say("I call it a very generous basement."),
            "Bell Tower": say("It comes with its own doorbell."),
        },
    ),
    "Snack Seller Crumb": Manner(
        say("Roll up! Answers are free. Napkins are extra."),
        say("I had my cart at {place}."),
        say("I sold one peanut. On credit."),
        say("Scare off a customer? Before he has paid?"),
        say("I am toast. Which is two coins, with butter."),
        {
            "Old Mill": say("Free flour, if you shake the curtains."),
            "Foggy Pier": say("I put the fog on a stick and call it candyfloss."),
            "Wax Museum": say("A lovely long queue. It never moved."),
            "Shut Funfair": say("No customers, but no complaints."),
            "Silver Mine": say("In the dark, nobody can see the size of the sausage."),
            "Bell Tower": say("By the top step, they will pay anything for lemonade."),
        },
    ),
    "Professor Sprocket": Manner(
        say("Ah, volunteers! I mean, visitors."),
        say("My notes show that I was at {place}."),
        say("The experiment went well. Most of it is still standing."),
        say("Please! My monster would have had lasers."),
        say("Impossible! I allowed for everything but the dog."),
        {
            "Old Mill": say("I am turning bread back into wheat."),
            "Foggy Pier": say("I was teaching a crab to walk forwards."),
            "Wax Museum": say("Testing my heat ray. There is now one very wide king."),
            "Shut Funfair": say("The carousel now does two hundred miles an hour."),
            "Silver Mine": say("I was measuring the speed of dark."),
            "Bell Tower": say("Dropping things. Gravity is still on."),
        },
    ),
    "Watchman Winks": Manner(
        say("Halt! Who goes... sorry, what was I saying?"),
        say("I was on duty at {place}."),
        say("Nothing got past me. I was lying across the door."),
        say("All that running about? I am tired just hearing of it."),
        say("Ten years? In a bed? Oh, go on, then."),
        {
            "Old Mill": say("I kept a close watch on the softest sacks."),
            "Foggy Pier": say("That was not the foghorn. That was me."),
            "Wax Museum": say("I kept so still that they put a label on me."),
            "Shut Funfair": say("I counted the wooden horses. I got as far as four."),
            "Silver Mine": say("It looks just the same with your eyes shut."),
            "Bell Tower": say("A dreadful post. It wakes you every hour."),
        },
    ),
    "Coach Bellows": Manner(
        say("You call that a question? Ask it again, with your knees up!"),
        say("I was training at {place}!"),
        say("Fifty laps! And that was the warm-up!"),
        say("Foul! If I were chasing you, I would have caught you!"),
        say("Beaten by teamwork! I have never been so proud!"),
        {
            "Old Mill": say("Somebody has to run in that wheel!"),
            "Foggy Pier": say("Long jump! The pier was shorter than I thought!"),
            "Wax Museum": say("Laziest team that I ever shouted at!"),
            "Shut Funfair": say("I raced the carousel! It was a draw!"),
            "Silver Mine": say("At last, an echo! Somebody who talks sense!"),
            "Bell Tower": say("The bell asked me to keep it down!"),
        },
    ),
}

# For a café's own suspects: one each, for as many as a case can have.
OTHER_MANNERS = (
    Manner(
        say("Who sent you? I mean, hello. Is it hot in here?"),
        say("I was only at {place}, honestly."),
        say("I always shake like this."),
        say("It was not me? Oh, what a relief!"),
        say("Thank goodness. I was terrified in there."),
    ),
    Manner(
        say("You may address me. Briefly."),
        say("One was at {place}, naturally."),
        say("It was frightfully common."),
        say("You will be hearing from my butler."),
        say("Unhand that mask. It is an heirloom."),
    ),
    Manner(
        say("Oh, I love a chat! Have you met my sister? She has a boat."),
        say("Anyway, there I was at {place}."),
        say("Which reminds me of a much longer story."),
        say("Me, keep a secret? Ask anybody!"),
        say("I have been dying to tell somebody!"),
    ),
    Manner(
        say("Make it short."),
        say("Me? At {place}."),
        say("Hated it."),
        say("Wrong."),
        say("Bother."),
    ),
    Manner(
        say("An audience! At last!"),
        say("Picture me, by moonlight, at {place}."),
        say("I was magnificent."),
        say("Wounded! Betrayed! Is anybody writing this down?"),
        say("But tell me truly. Was I good?"),
    ),
    Manner(
        say("The tea leaves said that you would come."),
        say("The stars led me to {place}."),
        say("So did the number nine bus."),
        say("I foresee an apology."),
        say("Well. I did not see that coming."),
    ),
    Manner(
        say("Now, what did I come in here for?"),
        say("It says on my hand that I was at {place}."),
        say("It also says eggs."),
        say("I am sure that I would have remembered."),
        say("So that is why I had a tail on."),
    ),
    Manner(
        say("A real interview! Is this not fun?"),
        say("I had a lovely time at {place}."),
        say("I only fell in twice."),
        say("Never mind! It was a super guess."),
        say("Oh, well done! Shall we play again?"),
    ),
)
