PRAGMA application_id = 1752526945;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
        position INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        id TEXT NOT NULL,
        entry TEXT NOT NULL,
        photo BLOB,
        UNIQUE (game, id)
    );
INSERT INTO "entries" VALUES(1,1,'first','{"kind": "win", "changes": {"Ann": "-7/2", "Bo": "21", "小明": "-14", "Di": "-7/2"}, "player": "Bo", "discarder": "小明", "total": 7, "hand": {"concealed": "1233456788m", "win": "8m", "melds": [{"kind": "pung", "tiles": "999m", "turned": null}], "flowers": "", "self_drawn": false, "seat": "S", "round": "E", "discarder": "W", "flags": []}, "fans": ["Full Flush 7"], "note": "", "id": "first"}',X'70686F746F');
INSERT INTO "entries" VALUES(2,1,'second','{"kind": "penalty", "changes": {"Ann": "-2", "Bo": "0", "小明": "0", "Di": "0"}, "player": "Ann", "discarder": null, "total": null, "hand": null, "fans": [], "note": "late", "id": "second"}',NULL);
INSERT INTO "entries" VALUES(3,1,'third','{"kind": "draw", "changes": {"Ann": "0", "Bo": "0", "小明": "0", "Di": "0"}, "player": null, "discarder": null, "total": null, "hand": null, "fans": [], "note": "", "id": "third"}',NULL);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        players TEXT NOT NULL,
        rules TEXT NOT NULL,
        minutes INTEGER,
        ended_early INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "games" VALUES(1,'2026-12-25T02:44:50.605575+00:00','["Ann", "Bo", "小明", "Di"]','version = 1
extends = "letra"
name = "club"
title = "club, based on Letra club rules"
provisional = false
table = "replace"

minimum = 3
cap = "none"
bonus_counts_to_minimum = true
flowers = true
all_flowers_win = false
special_shapes = "none"
turned_tile = "none"
joker_source = "tiles"
joker_count = 4
joker_in_melds = false
claim_discarded_joker = false
fifth_copy = true
pay_self_draw = 1
pay_discarder = 2
pay_others = 0.5
false_win_penalty = 5

[[rule]]
pattern = "full_flush"
label = "Full Flush"
chinese = "清一色"
meaning = "One suit and no honours."
points = 7
excludes = []
enabled = true
',NULL,0);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
INSERT INTO "sqlite_sequence" VALUES('entries',3);
COMMIT;
