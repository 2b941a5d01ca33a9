"""What the monster did, and why. Each crime has one odd detail, which every motive explains.

A stored case names its crime and its motive by these keys, so a key is never changed or removed.
"""

# Spoken.

from collections.abc import Mapping
from dataclasses import dataclass

from mystery_engine.phrase import Phrase, say


@dataclass(frozen=True)
class Crime:
    titles: tuple[Phrase, ...]
    deed: Phrase
    oddity: Phrase
    # In the culprit's own words: what they wanted, then what the odd detail was for.
    motives: Mapping[str, tuple[Phrase, Phrase]]


CRIMES = {
    "pie": Crime(
        (say("The Pie That Vanished"), say("A Slice of Fright")),
        say("It ran off with the prize pie, on the eve of the town fair."),
        say("Strangely, it left the crust."),
        {
            "second": (
                say("Eleven years I have come second to that pie!"),
                say("I only needed the filling. My crust was always better."),
            ),
            "ring": (
                say("I dropped a stolen diamond in the filling!"),
                say("I had to eat my way to it. I had no room for the crust."),
            ),
        },
    ),
    "band": Crime(
        (say("The Night the Band Fell Silent"), say("Tuba or Not Tuba")),
        say("It scared off the brass band and took every instrument."),
        say("Every one, that is, but the triangle."),
        {
            "sleep": (
                say("They practise under my window. They know one tune!"),
                say("The triangle could stay. He never comes in on time."),
            ),
            "solo": (
                say("Twenty years in that band, and never a solo!"),
                say("And who do you think plays the triangle?"),
            ),
        },
    ),
    "mayor": Crime(
        (say("The Mayor Loses His Head"), say("Statue of Limitations")),
        say("It stole the head from the mayor's new statue."),
        say("In its place was a cabbage."),
        {
            "chocolate": (
                say("I was paid for bronze, and I made it of chocolate!"),
                say("The sun is due tomorrow. A cabbage does not melt."),
            ),
            "election": (
                say("I should have been mayor! I lost by one vote: my own."),
                say("As for the cabbage, it is a better likeness."),
            ),
        },
    ),
    "holes": Crime(
        (say("The Hole Truth"), say("Forty Holes Before Bedtime")),
        say("It chased everybody away and dug forty holes."),
        say("Beside each hole stood a little flag."),
        {
            "treasure": (
                say("There is pirate gold down there, and my map got wet!"),
                say("Without the flags, I kept digging the same hole."),
            ),
            "golf": (
                say("Nobody would sell me the land for my golf course!"),
                say("With forty holes, even I might get one in."),
            ),
        },
    ),
    "clocks": Crime(
        (say("No Time to Scream"), say("The Tick-Tock Terror")),
        say("It carried off a whole exhibition of alarm clocks."),
        say("It was heard to say “Shush” to each one."),
        {
            "monday": (
                say("If nobody wakes up, there can be no Monday!"),
                say("I shushed them out of habit. I do it every morning."),
            ),
            "roosters": (
                say("I have three hundred roosters to sell!"),
                say("I was not shushing the clocks. I had a sample in my coat."),
            ),
        },
    ),
    "wedding": Crime(
        (say("Something Borrowed, Something Boo"), say("Here Comes the Fright")),
        say("It burst in on a wedding, and the guests fled."),
        say("On its way out, it caught the bouquet."),
        {
            "invitation": (
                say("The whole town was invited. Even the goat. But not me!"),
                say("I have always wanted to catch the bouquet."),
            ),
            "speech": (
                say("I had to give a speech, and I had not written it!"),
                say("My only notes were on the ribbon of that bouquet."),
            ),
        },
    ),
    "books": Crime(
        (say("The Missing Last Page"), say("Who Done What?")),
        say("It raided the book sale, and tore the ending out of each book."),
        say("It touched only the detective stories."),
        {
            "endings": (
                say("I was going to sell the endings back, one by one!"),
                say("Nobody pays to learn how a cookery book ends."),
            ),
            "villains": (
                say("Just once, I wanted the villain to get away!"),
                say("It is always the last page. Always some clever detective."),
            ),
        },
    ),
    "ducks": Crime(
        (say("Fowl Play"), say("The Quack in the Dark")),
        say("It made off with a thousand ducks from the rubber duck race."),
        say("Number seven was left behind."),
        {
            "bet": (
                say("I bet my house on that race!"),
                say("With no other ducks, number seven had a real chance."),
            ),
            "raft": (
                say("I was building a raft, to sail away from my debts!"),
                say("Number seven has a leak."),
            ),
        },
    ),
    "portrait": Crime(
        (say("The Duchess Is Framed"), say("Brush with Doom")),
        say("It snatched the priceless portrait of the Duchess."),
        say("Then it brought the picture back, and kept the frame."),
        {
            "gold": (
                say("The picture is a fake. I should know: I painted it!"),
                say("But that frame is solid gold."),
            ),
            "cat": (
                say("I wanted the finest picture in town on my wall!"),
                say("It is of my cat. All that it needed was a frame."),
            ),
        },
    ),
    "fireworks": Crime(
        (say("The Damp Squib"), say("No Bang at Midnight")),
        say("It poured soup over all the festival fireworks."),
        say("The soup was still warm, and rather good."),
        {
            "puppy": (
                say("The bangs frighten my puppy!"),
                say("I had no water. So I gave up my supper for him."),
            ),
            "advert": (
                say("I am opening a restaurant, and nobody has heard of it!"),
                say("Now my soup is on the front page."),
            ),
        },
    ),
    "socks": Crime(
        (say("The Sock Snatcher"), say("Cold Feet")),
        say("It chased forty hikers, and ran off with their socks."),
        say("It took only one from each pair."),
        {
            "puppets": (
                say("My puppet opera needs a chorus of forty!"),
                say("One from each pair. I cannot abide twins on stage."),
            ),
            "shop": (
                say("I was about to open the world's first odd sock shop!"),
                say("Forty customers, and I had just what each one needed."),
            ),
        },
    ),
    "film": Crime(
        (say("Lights, Camera, Panic!"), say("The Uninvited Star")),
        say("It wrecked a film set, and sent the star up a tree."),
        say("Then it went out, and did it all again."),
        {
            "audition": (
                say("They said that I was not scary enough for the part!"),
                say("The first time, I felt I had rushed the roar."),
            ),
            "tunnel": (
                say("They were filming on top of my tunnel to the bank!"),
                say("Then the director shouted “Again!”, and I did not like to argue."),
            ),
        },
    ),
}

# For a case whose crime this release does not know.
UNKNOWN_CRIME = Crime(
    (say("The Monster at Nine"),),
    say("It frightened everybody away."),
    say("Nobody knows why."),
    {},
)
