"""What each shipped suspect thinks of each crime. Every one sounds guilty, whoever did it."""

# Spoken.

from mystery_engine.phrase import Phrase, say

# By the cards' English names, in the order in which they speak below.
SPEAKERS = (
    "Caretaker Creak",
    "Land Agent Lotts",
    "Snack Seller Crumb",
    "Professor Sprocket",
    "Watchman Winks",
    "Coach Bellows",
)
REMARKS = {
    "pie": (
        say("That pie dripped on my clean floor. I am glad it has gone."),
        say("An empty crust? Darling, I could sell that as a bungalow."),
        say("A free pie, next to my stall? Somebody had to stop it."),
        say("I did ask to borrow that pie. I wanted to see if it would fly."),
        say("I had a dream about a pie. I woke up sticky."),
        say("It ran that fast, holding a pie? What an athlete!"),
    ),
    "band": (
        say("Do you know what comes out of a trombone? I do. I mop it."),
        say("The band has gone? That street just doubled in price."),
        say("A tuba holds ninety doughnuts. Or so I hear."),
        say("A tragedy. Unrelated: I have just got a great deal of brass."),
        say("That drummer has woken me on three night shifts."),
        say("At last! I am the loudest thing in town again!"),
    ),
    "mayor": (
        say("No head, no pigeons. No pigeons, no scrubbing."),
        say("That head was blocking a very expensive view."),
        say("Is anybody going to eat that cabbage?"),
        say("I have always wanted a spare head. For science."),
        say("I never liked that statue. It watched me when I rested."),
        say("That statue has not moved all year! Lazy!"),
    ),
    "holes": (
        say("Forty holes! And guess who owns the only spade."),
        say("They are not holes, darling. They are forty garden flats."),
        say("I could use those holes. I have the doughnuts already."),
        say("Has anybody seen my robot mole? No reason."),
        say("I tried one of those holes. Very snug."),
        say("Forty holes in one night! Lovely shoulder work!"),
    ),
    "clocks": (
        say("Two hundred clocks, and I had to wind every one."),
        say("Nobody buys a house that ticks, darling."),
        say("With no clocks, it is always lunchtime!"),
        say("My time machine does need a few more clocks."),
        say("No alarm clocks? None at all? Oh, what a shame."),
        say("Who needs an alarm clock? This town has me!"),
    ),
    "wedding": (
        say("I hate weddings. Have you ever picked up rice?"),
        say("Two people, one house. Weddings are so bad for business."),
        say("They ordered their cake from somebody else. I forgive them. Mostly."),
        say("I told them that they were only twelve per cent compatible."),
        say("The bells, the cheering. It was the middle of my nap."),
        say("That bride ran a mile in four minutes! I want her on the team!"),
    ),
    "books": (
        say("In those books it is always the caretaker. It is an insult."),
        say("I only ever read the small print, darling. I write it."),
        say("A last page is just the size for wrapping chips."),
        say("I solve them on page two. Who needs the rest?"),
        say("Books have last pages? I have never got that far."),
        say("Books are for lifting! Ten more! Come on!"),
    ),
    "ducks": (
        say("A thousand ducks, and who fishes them out of the drain?"),
        say("All those ducks on the waterfront, and not one paid rent."),
        say("Can I interest you in a duck sandwich? It squeaks a little."),
        say("I need a great deal of rubber. I cannot say why."),
        say("I was asked to count those ducks. I got to six."),
        say("They call that a race? Not one of them was trying!"),
    ),
    "portrait": (
        say("Thirty years I dusted that Duchess, and never a thank you."),
        say("A big picture is so useful. It hides a big hole."),
        say("That mustard was on the Duchess before I came."),
        say("Her eyes follow you round the room. I fitted the motors."),
        say("She stays awake all night, that Duchess. It makes me look bad."),
        say("Two hundred years in one chair! Somebody had to get her moving!"),
    ),
    "fireworks": (
        say("What goes up comes down. On my lawn."),
        say("Fireworks light up the cracks, darling. I prefer it dark."),
        say("Good soup? Then you know that it was not mine."),
        say("Those little pops? I do better by accident."),
        say("No bangs tonight? I might get my twelve hours."),
        say("Only one thing goes off with a bang here! Me!"),
    ),
    "socks": (
        say("An old sock makes the best duster. Everybody knows that."),
        say("Those hikers sleep in tents. Tents! Where is my fee?"),
        say("My cheese has always smelled like this."),
        say("I have a theory about where odd socks go. It needs testing."),
        say("Forty socks would make a lovely pillow."),
        say("Now they will have to hop! Marvellous for the calves!"),
    ),
    "film": (
        say("Film people! They brought their own cobwebs."),
        say("I sold three of those houses. Then I saw that they had no backs."),
        say("They brought their own sandwiches. I call that a horror film."),
        say("The science in that film is all wrong. I have written to them."),
        say("They keep shouting “Action!”. I do not hold with it."),
        say("They said “Quiet on set”! To me! To me!"),
    ),
}


def remark_on(crime: str, suspect: str) -> Phrase | None:
    if crime in REMARKS and suspect in SPEAKERS:
        return REMARKS[crime][SPEAKERS.index(suspect)]
    return None
