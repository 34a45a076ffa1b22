BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE games (
	id VARCHAR NOT NULL, 
	finished_at BIGINT NOT NULL, 
	private BOOLEAN NOT NULL, 
	outcome VARCHAR NOT NULL, 
	winner INTEGER, 
	record JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('dgdv7fc5as',1800000036000,0,'conceded',1,'{"format": 1, "id": "dgdv7fc5as", "rules": {"preset": "classic", "misere": "any", "open_misere": "below_nine", "win": "any", "joker_lead": "any", "joker_nomination": false, "joker_forced": false, "kitty": 3, "auction": "open", "inkles": false, "last_raise": false, "all_pass": "redeal", "slam": true, "trick_points": true, "hands": null}, "players": [{"id": "beb557226371ef9e", "name": "North", "bot": false}, {"id": "bot:magpie", "name": "Magpie", "bot": true}, {"id": "bot:galah", "name": "Galah", "bot": true}, {"id": "bot:wren", "name": "Wren", "bot": true}], "hands": [{"dealer": 3, "hands": [["JK", "JH", "JD", "AH", "KH", "QH", "TH", "9H", "8H", "7H"], ["6S", "7S", "8S", "9S", "TS", "JS", "QS", "KS", "AS", "6C"], ["7C", "8C", "9C", "TC", "JC", "QC", "KC", "AC", "5D", "6D"], ["7D", "8D", "9D", "TD", "QD", "KD", "AD", "4H", "5H", "6H"]], "kitty": ["5S", "5C", "4D"], "bids": [{"seat": 0, "bid": "8H"}], "discards": [], "plays": [], "ended_by": "concession", "points": [0, 0]}], "outcome": "conceded", "scores": [0, 0], "winner": 1, "substitutes": [], "started_at": 1800000035000, "finished_at": 1800000036000, "private": false, "set": true}');
CREATE TABLE tokens (
	hash VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('82a9de5156549c622d71d66450f8415de1d9300816202c7d9776a69145aca159','315f91d02de93e9b',1800000000000);
INSERT INTO "tokens" VALUES('95d6d83dd130b7d714adcfd163ef9cf4edb2ec29171d927d6564fccd7dcecc32','6511b80e1a939120',1800000000000);
INSERT INTO "tokens" VALUES('707057262ac2d650da3dd673f8b41b413ae7dc7dee56b52ef702205e77128b52','ca356802a0cb229e',1800000000000);
INSERT INTO "tokens" VALUES('1bc3e1da7e958d32a3c1966679123268103895f737dd9347db7c24e933967ae2','0fa8196433acd8fc',1800000000000);
INSERT INTO "tokens" VALUES('06976346090536e8c2cf2ba604ddb1c4071b23a820855e7dfc6a9a5c92a4322a','5819275b97e99b35',1800000035000);
INSERT INTO "tokens" VALUES('dc1ecc837079acff791a384fcbc1d9a24d0fc07590d2b1b4e1309197d4ffdf06','beb557226371ef9e',1800000035000);
INSERT INTO "tokens" VALUES('74ee5fa85e1d923723ee2b99c5df958c7f5fad5f591dad30b7e62054bea84e1c','c53163c6cc63174d',1800000036000);
INSERT INTO "tokens" VALUES('ef047b191d32e11170b527cf0d2251f93ba57882401156e54a6c3336d0cfa9a4','a98a26b649f24db5',1800000036000);
INSERT INTO "tokens" VALUES('6cffcbf7705142badab7cc501101d655694e85bf857e67772832a410b95bbfe4','fbb0a57ae92dc9d5',1800000036000);
CREATE TABLE users (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	bot BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('315f91d02de93e9b','North',0,1800000000000);
INSERT INTO "users" VALUES('6511b80e1a939120','East',0,1800000000000);
INSERT INTO "users" VALUES('ca356802a0cb229e','South',0,1800000000000);
INSERT INTO "users" VALUES('0fa8196433acd8fc','West',0,1800000000000);
INSERT INTO "users" VALUES('5819275b97e99b35','West again',0,1800000035000);
INSERT INTO "users" VALUES('beb557226371ef9e','North',0,1800000035000);
INSERT INTO "users" VALUES('c53163c6cc63174d','North',0,1800000036000);
INSERT INTO "users" VALUES('a98a26b649f24db5','East',0,1800000036000);
INSERT INTO "users" VALUES('fbb0a57ae92dc9d5','Newcomer',0,1800000036000);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
COMMIT;
PRAGMA user_version = 0;
