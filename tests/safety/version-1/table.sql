BEGIN TRANSACTION;
CREATE TABLE decks (id INTEGER PRIMARY KEY, cards TEXT NOT NULL UNIQUE);
INSERT INTO "decks" VALUES(1,'');
INSERT INTO "decks" VALUES(2,'card {"id": "scooby", "kind": "gang", "name": "Scooby"}
card {"id": "shaggy", "kind": "gang", "name": "Shaggy"}
card {"id": "velma", "kind": "gang", "name": "Velma"}
card {"id": "daphne", "kind": "gang", "name": "Daphne"}
card {"id": "fred", "kind": "gang", "name": "Fred"}
card {"id": "guest-1", "kind": "guest", "name": "The Magician"}
card {"id": "guest-2", "kind": "guest", "name": "The Sheriff"}
card {"id": "guest-3", "kind": "guest", "name": "The Drummer"}
card {"id": "guest-4", "kind": "guest", "name": "The Chef"}
card {"id": "guest-5", "kind": "guest", "name": "The Pilot"}
card {"id": "extra-1", "kind": "extra", "name": "Velma", "characters": ["Velma"]}
card {"id": "extra-2", "kind": "extra", "name": "Scooby", "characters": ["Scooby"]}
card {"id": "extra-3", "kind": "extra", "name": "Shaggy", "characters": ["Shaggy"]}
card {"id": "extra-4", "kind": "extra", "name": "Daphne", "characters": ["Daphne"]}
card {"id": "extra-5", "kind": "extra", "name": "Fred", "characters": ["Fred"]}
card {"id": "extra-6", "kind": "extra", "name": "The Magician", "characters": ["The Magician"]}
card {"id": "extra-7", "kind": "extra", "name": "The Sheriff", "characters": ["The Sheriff"]}
card {"id": "extra-8", "kind": "extra", "name": "The Drummer", "characters": ["The Drummer"]}
card {"id": "npc-1", "kind": "npc", "name": "The Caretaker", "effect": "monster+1"}
card {"id": "npc-2", "kind": "npc", "name": "The Land Agent", "effect": "location+1"}
card {"id": "npc-3", "kind": "npc", "name": "The Snack Seller", "effect": "bribe+1"}
card {"id": "npc-4", "kind": "npc", "name": "The Inventor", "effect": "trap+1"}
card {"id": "npc-5", "kind": "npc", "name": "The Night Watchman", "effect": "chase-1"}
card {"id": "npc-6", "kind": "npc", "name": "The Coach", "effect": "chase+1"}
card {"id": "place-1", "kind": "location", "name": "Old Mill"}
card {"id": "place-2", "kind": "location", "name": "Foggy Pier"}
card {"id": "place-3", "kind": "location", "name": "Wax Museum"}
card {"id": "place-4", "kind": "location", "name": "Shut Funfair"}
card {"id": "place-5", "kind": "location", "name": "Silver Mine"}
card {"id": "place-6", "kind": "location", "name": "Bell Tower"}
card {"id": "bribe-1", "kind": "bribe", "name": "Cold Pizza", "points": 2, "characters": ["Shaggy", "Fred", "The Chef"]}
card {"id": "bribe-2", "kind": "bribe", "name": "Jam Doughnut", "points": 3, "characters": ["Velma", "The Magician", "The Pilot"]}
card {"id": "bribe-3", "kind": "bribe", "name": "Rare Book", "points": 1, "characters": ["Daphne", "The Sheriff", "Scooby"]}
card {"id": "bribe-4", "kind": "bribe", "name": "New Scarf", "points": 2, "characters": ["Fred", "The Drummer", "Shaggy"]}
card {"id": "bribe-5", "kind": "bribe", "name": "Spare Rope", "points": 3, "characters": ["The Magician", "The Chef", "Velma"]}
card {"id": "bribe-6", "kind": "bribe", "name": "Front Seat", "points": 1, "characters": ["The Sheriff", "The Pilot", "Daphne"]}
card {"id": "bribe-7", "kind": "bribe", "name": "Tall Sandwich", "points": 2, "characters": ["The Drummer", "Scooby", "Fred"]}
card {"id": "bribe-8", "kind": "bribe", "name": "Popcorn Tub", "points": 3, "characters": ["The Chef", "Shaggy", "The Magician"]}
card {"id": "bribe-9", "kind": "bribe", "name": "Gold Star", "points": 1, "characters": ["The Pilot", "Velma", "The Sheriff"]}
card {"id": "bribe-10", "kind": "bribe", "name": "Hot Cocoa", "points": 2, "characters": ["Scooby", "Daphne", "The Drummer"]}
card {"id": "bribe-11", "kind": "bribe", "name": "Map of Exits", "points": 3, "characters": ["Shaggy", "Fred", "The Chef"]}
card {"id": "bribe-12", "kind": "bribe", "name": "Lucky Coin", "points": 1, "characters": ["Velma", "The Magician", "The Pilot"]}
card {"id": "bribe-13", "kind": "bribe", "name": "Pickle Jar", "points": 2, "characters": ["Daphne", "The Sheriff", "Scooby"]}
card {"id": "bribe-14", "kind": "bribe", "name": "Day Off", "points": 3, "characters": ["Fred", "The Drummer", "Shaggy"]}
card {"id": "bribe-15", "kind": "bribe", "name": "Torch Batteries", "points": 1, "characters": ["The Magician", "The Chef", "Velma"]}
card {"id": "bribe-16", "kind": "bribe", "name": "Cherry Pie", "points": 2, "characters": ["The Sheriff", "The Pilot", "Daphne"]}
card {"id": "bribe-17", "kind": "bribe", "name": "Signed Photo", "points": 3, "characters": ["The Drummer", "Scooby", "Fred"]}
card {"id": "bribe-18", "kind": "bribe", "name": "Last Biscuit", "points": 1, "characters": ["The Chef", "Shaggy", "The Magician"]}
card {"id": "trap-1", "kind": "trap", "name": "Soapy Floor", "points": 4, "characters": ["Shaggy", "Fred", "The Chef"]}
card {"id": "trap-2", "kind": "trap", "name": "Barrel and Net", "points": 5, "characters": ["Velma", "The Magician", "The Pilot"]}
card {"id": "trap-3", "kind": "trap", "name": "Rolled Carpet", "points": 3, "characters": ["Daphne", "The Sheriff", "Scooby"]}
card {"id": "trap-4", "kind": "trap", "name": "Trapdoor", "points": 4, "characters": ["Fred", "The Drummer", "Shaggy"]}
card {"id": "trap-5", "kind": "trap", "name": "Glue Bucket", "points": 5, "characters": ["The Magician", "The Chef", "Velma"]}
card {"id": "trap-6", "kind": "trap", "name": "Big Magnet", "points": 3, "characters": ["The Sheriff", "The Pilot", "Daphne"]}
card {"id": "trap-7", "kind": "trap", "name": "Laundry Chute", "points": 4, "characters": ["The Drummer", "Scooby", "Fred"]}
card {"id": "trap-8", "kind": "trap", "name": "Falling Tent", "points": 5, "characters": ["The Chef", "Shaggy", "The Magician"]}
card {"id": "trap-9", "kind": "trap", "name": "Roller Skate", "points": 3, "characters": ["The Pilot", "Velma", "The Sheriff"]}
card {"id": "trap-10", "kind": "trap", "name": "Giant Fan", "points": 4, "characters": ["Scooby", "Daphne", "The Drummer"]}
card {"id": "trap-11", "kind": "trap", "name": "Suit of Armour", "points": 5, "characters": ["Shaggy", "Fred", "The Chef"]}
card {"id": "trap-12", "kind": "trap", "name": "Fishing Line", "points": 3, "characters": ["Velma", "The Magician", "The Pilot"]}
card {"id": "trap-13", "kind": "trap", "name": "Revolving Door", "points": 4, "characters": ["Daphne", "The Sheriff", "Scooby"]}
card {"id": "trap-14", "kind": "trap", "name": "Flour Sack", "points": 5, "characters": ["Fred", "The Drummer", "Shaggy"]}
card {"id": "chase-1", "kind": "chase", "name": "Mine Cart", "points": 2, "everyone": true}
card {"id": "chase-2", "kind": "chase", "name": "Down the Banister", "points": 3, "characters": ["Velma", "The Magician", "The Pilot"]}
card {"id": "chase-3", "kind": "chase", "name": "Hide in a Vase", "points": 1, "characters": ["Daphne", "The Sheriff", "Scooby"]}
card {"id": "chase-4", "kind": "chase", "name": "Hall of Doors", "points": 2, "characters": ["Velma"], "everyone": true}
card {"id": "chase-5", "kind": "chase", "name": "Run!", "points": 1, "everyone": true}
card {"id": "chase-6", "kind": "chase", "name": "Barber Disguise", "points": 1, "characters": ["The Sheriff", "The Pilot", "Daphne"]}
card {"id": "chase-7", "kind": "chase", "name": "Dumbwaiter", "points": 2, "characters": ["The Drummer", "Scooby", "Fred"]}
card {"id": "chase-8", "kind": "chase", "name": "Same Corridor Again", "points": 3, "characters": ["The Chef", "Shaggy", "The Magician"]}
card {"id": "chase-9", "kind": "chase", "name": "Tiptoe", "points": 1, "everyone": true}
card {"id": "chase-10", "kind": "chase", "name": "Rowing Boat", "points": 2, "characters": ["Scooby", "Daphne", "The Drummer"]}
card {"id": "chase-11", "kind": "chase", "name": "Chandelier Swing", "points": 3, "characters": ["Shaggy", "Fred", "The Chef"]}
card {"id": "chase-12", "kind": "chase", "name": "Lost Glasses", "points": 1, "characters": ["Velma"], "everyone": true}
card {"id": "chase-13", "kind": "chase", "name": "Wrong Hand", "points": 2, "everyone": true}
card {"id": "chase-14", "kind": "chase", "name": "Tea Trolley", "points": 3, "characters": ["Fred", "The Drummer", "Shaggy"]}
card {"id": "chase-15", "kind": "chase", "name": "Up the Chimney", "points": 1, "characters": ["The Magician", "The Chef", "Velma"]}
card {"id": "chase-16", "kind": "chase", "name": "Play Statues", "points": 2, "characters": ["The Sheriff", "The Pilot", "Daphne"]}
card {"id": "accuse-a", "kind": "accusation", "name": "Muddy Boots", "letter": "A"}
card {"id": "acquit-a", "kind": "acquittal", "name": "Gardening", "letter": "A"}
card {"id": "accuse-b", "kind": "accusation", "name": "Glowing Paint", "letter": "B"}
card {"id": "acquit-b", "kind": "acquittal", "name": "Painting a Nursery", "letter": "B"}
card {"id": "accuse-c", "kind": "accusation", "name": "Torn Sheet", "letter": "C"}
card {"id": "acquit-c", "kind": "acquittal", "name": "Laundry Day", "letter": "C"}
card {"id": "accuse-d", "kind": "accusation", "name": "Hidden Projector", "letter": "D"}
card {"id": "acquit-d", "kind": "acquittal", "name": "Film Club", "letter": "D"}
card {"id": "accuse-e", "kind": "accusation", "name": "Rattling Chains", "letter": "E"}
card {"id": "acquit-e", "kind": "acquittal", "name": "Bicycle Repairs", "letter": "E"}
card {"id": "accuse-f", "kind": "accusation", "name": "Forged Deed", "letter": "F"}
card {"id": "acquit-f", "kind": "acquittal", "name": "Calligraphy Class", "letter": "F"}
');
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    joined INTEGER NOT NULL,
    played REAL NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,1,'2 play daphne-daphne',0,8.0);
INSERT INTO "entries" VALUES(1,2,'1 play daphne-van',0,16.0);
INSERT INTO "entries" VALUES(1,3,'2 play velma-daphne',0,24.0);
INSERT INTO "entries" VALUES(1,4,'1 play scooby-van',0,32.0);
INSERT INTO "entries" VALUES(1,5,'1 play scooby-ghost',0,40.0);
INSERT INTO "entries" VALUES(1,6,'1 play van-ghost',0,48.0);
INSERT INTO "entries" VALUES(1,7,'2 play scooby-velma',0,56.0);
INSERT INTO "entries" VALUES(1,8,'2 play scooby-fred',0,64.0);
INSERT INTO "entries" VALUES(1,9,'2 return',0,72.0);
INSERT INTO "entries" VALUES(2,1,'1 play npc-6',0,8.0);
INSERT INTO "entries" VALUES(2,2,'1 play bribe-3',0,16.0);
INSERT INTO "entries" VALUES(2,3,'1 end',0,24.0);
INSERT INTO "entries" VALUES(2,4,'2 play npc-1',0,32.0);
INSERT INTO "entries" VALUES(2,5,'2 play npc-5',0,40.0);
INSERT INTO "entries" VALUES(2,6,'2 end',0,48.0);
INSERT INTO "entries" VALUES(2,7,'3 end',0,56.0);
INSERT INTO "entries" VALUES(2,8,'4 monster place-4',0,64.0);
INSERT INTO "entries" VALUES(2,9,'undo',0,64.0);
CREATE TABLE facts (
    -- A fact that is replaced gets a new, higher id, so the ids tell what has changed.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    origin TEXT NOT NULL,
    state TEXT NOT NULL,
    header TEXT NOT NULL,
    deck INTEGER NOT NULL REFERENCES decks,
    box TEXT,
    rematch_of INTEGER REFERENCES games,
    -- UTC, for people to read. Nothing is ordered or decided by these: a Pi's clock jumps.
    started_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    ended_at TEXT,
    outcome TEXT
);
INSERT INTO "games" VALUES(1,'2ef0c731-0ff2-4d6c-a59b-b1dbc62bf984','dominoes','table','closed','game dominoes
format 1
rule branching all
rule bonus always
rule winner lowest
player Ana
player Ben
',1,'Red',NULL,'2026-12-25 13:40:02','2026-12-25 13:40:02','{"game": "dominoes", "players": ["Ana", "Ben"], "scores": [1, -2], "winners": [2], "ending": "out", "corrected": false, "moves": 9, "seconds": 72}');
INSERT INTO "games" VALUES(2,'7cdd351a-e6c1-4334-8bfc-2f2b5a033465','dooing','table','open','game dooing
format 1
rule everyone-but character
rule chase-laps many
rule loose-chase no
rule accuser-acquits yes
rule ending accusation
player Ann: velma, scooby, guest-1
player Ben: shaggy, guest-2, guest-3
player Cy: daphne, guest-4, extra-1
player Di: fred, guest-5, extra-2
',2,'Red',NULL,'2026-12-25 13:40:02',NULL,NULL);
CREATE TABLE other_tables (id TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE pieces (
    box TEXT NOT NULL,
    game TEXT NOT NULL,
    piece TEXT NOT NULL,
    uid TEXT UNIQUE,
    missing INTEGER NOT NULL,
    PRIMARY KEY (box, game, piece)
) WITHOUT ROWID;
INSERT INTO "pieces" VALUES('Red','dominoes','shaggy-shaggy','04A1B2C3D4E580',0);
INSERT INTO "pieces" VALUES('Red','dooing','npc-1','04A1B2FFEEDD80',0);
INSERT INTO "pieces" VALUES('Red','dooing','trap-2',NULL,1);
CREATE TABLE pieces_revision (id INTEGER PRIMARY KEY, number INTEGER NOT NULL);
INSERT INTO "pieces_revision" VALUES(1,3);
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "preferences" VALUES('staff.pin','"scrypt1$fe18d98750f317285e742808b6d897cf$06152f3675f43902cc2deb95a190a60fe5240c018297c0a72db6e96d16379300"');
INSERT INTO "preferences" VALUES('volume','40');
CREATE TABLE shared_games (uuid TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE shared_pieces (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE sightings (uid TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "sightings" VALUES('04A1B2C3D4E580',2);
CREATE TABLE slips (
    origin TEXT NOT NULL,
    game TEXT NOT NULL,
    -- The rule behind a refusal, or 'undo'.
    slip TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (origin, game, slip)
) WITHOUT ROWID;
INSERT INTO "slips" VALUES('table','dominoes','D4',2);
CREATE TABLE staff_cards (uid TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "staff_cards" VALUES('E0020755');
CREATE INDEX games_by_state ON games (origin, state);
CREATE INDEX games_by_box ON games (origin, game, box);
CREATE INDEX games_by_seconds ON games (origin, game, json_extract(outcome, '$.seconds')) WHERE json_extract(outcome, '$.corrected') = 0 AND json_extract(outcome, '$.ending') != 'called_off';
CREATE INDEX games_by_score ON games (origin, game, json_extract(outcome, '$.scores[' || (json_extract(outcome, '$.winners[0]') - 1) || ']')) WHERE json_extract(outcome, '$.corrected') = 0 AND json_extract(outcome, '$.ending') != 'called_off';
CREATE INDEX facts_by_topic ON facts (topic, key);
DELETE FROM "sqlite_sequence";
COMMIT;
PRAGMA user_version = 1;
