BEGIN TRANSACTION;
CREATE TABLE accounts (
	user_id VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	likeness VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	PRIMARY KEY (user_id), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES('67b3a90503bdc28a','Ada','ada','$argon2id$v=19$m=65536,t=3,p=1$H3M18vrThtJwjc/6S0itGQ$sgHcihtH720S7guelMnRnAHVOSj5I4DMDGeSoVtplmQ');
INSERT INTO "accounts" VALUES('775f02d5de51aa1a','Ben','ben','$argon2id$v=19$m=65536,t=3,p=1$ByaDr+WvRsXgpgDqRkLirg$4bvKaPBiAekrEg90YUv4t9VOItOZGhAI/+qgRfyItVk');
INSERT INTO "accounts" VALUES('c84b607d1899a120','Cleo','cleo','$argon2id$v=19$m=65536,t=3,p=1$Sb0/hUEhQUfHnzLKkLfIJA$FQFO4BbTz3nIUCcHQbtJaO4oPNRFFupHx4b83O2Ri5I');
INSERT INTO "accounts" VALUES('ccd2f99e639a3f9e','Dev','dev','$argon2id$v=19$m=65536,t=3,p=1$ltjrYCKqh2Xq5CTIlps9Nw$oj0etQLiTICu1I8l4W01tfvGipqLLgCnNErxybsBIw4');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE games (
	id VARCHAR NOT NULL, 
	finished_at BIGINT NOT NULL, 
	summary JSON NOT NULL, 
	record JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('zyxkyb969v',1800000041000,'{"players": [{"id": "67b3a90503bdc28a", "name": "Ada", "bot": false, "username": "Ada"}, {"id": "775f02d5de51aa1a", "name": "Ben", "bot": false, "username": "Ben"}, {"id": "c84b607d1899a120", "name": "Cleo", "bot": false, "username": "Cleo"}, {"id": "ccd2f99e639a3f9e", "name": "Dev", "bot": false, "username": "Dev"}], "scores": [0, 0], "winner": 0, "outcome": "conceded", "private": false, "rated": true, "hands": 1}','{"format": 1, "id": "zyxkyb969v", "rules": {"preset": "classic", "misere": "any", "open_misere": "below_nine", "win": "any", "joker_lead": "any", "joker_nomination": false, "joker_forced": false, "kitty": 3, "auction": "open", "inkles": false, "last_raise": false, "all_pass": "redeal", "slam": true, "trick_points": true, "hands": null}, "players": [{"id": "67b3a90503bdc28a", "name": "Ada", "bot": false, "username": "Ada"}, {"id": "775f02d5de51aa1a", "name": "Ben", "bot": false, "username": "Ben"}, {"id": "c84b607d1899a120", "name": "Cleo", "bot": false, "username": "Cleo"}, {"id": "ccd2f99e639a3f9e", "name": "Dev", "bot": false, "username": "Dev"}], "hands": [{"dealer": 1, "hands": [["KH", "TC", "8C", "9D", "6H", "AD", "8H", "QD", "8S", "6C"], ["QC", "JH", "5S", "JC", "QH", "4D", "AC", "6S", "JK", "JS"], ["7S", "AH", "5H", "7H", "JD", "KD", "KS", "5D", "QS", "KC"], ["AS", "TD", "7C", "4H", "5C", "TS", "TH", "9C", "8D", "9S"]], "kitty": ["9H", "7D", "6D"], "bids": [{"seat": 2, "bid": "9H"}], "discards": [], "plays": [], "ended_by": "concession", "points": [0, 0]}], "outcome": "conceded", "scores": [0, 0], "winner": 0, "substitutes": [], "started_at": 1800000041000, "finished_at": 1800000041000, "private": false, "set": false, "rated": true, "leavers": [], "shuffle": {"version": 1, "commitment": "5c3a82f9950d4ef40778b7b8c6d3a5fffc1d305d61829841e7f0f447ef30f498", "secret": "0df2596c65eb442046512304a5c5c6b3e64022dd03bb3fd40ae6a22f772fea0b", "entropy": ["0abc", "1abc", "2abc", "3abc"], "set_hands": 0}, "checksums": ["1364"]}');
CREATE TABLE ratings (
	user_id VARCHAR NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	PRIMARY KEY (user_id), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "ratings" VALUES('67b3a90503bdc28a',2.69642946218030630243e+01,8.17796260438999134123e+00,1);
INSERT INTO "ratings" VALUES('775f02d5de51aa1a',2.30357053781969369756e+01,8.17796260438999134123e+00,1);
INSERT INTO "ratings" VALUES('c84b607d1899a120',2.69642946218030630243e+01,8.17796260438999134123e+00,1);
INSERT INTO "ratings" VALUES('ccd2f99e639a3f9e',2.30357053781969369756e+01,8.17796260438999134123e+00,1);
CREATE TABLE results (
	game_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	finished_at BIGINT NOT NULL, 
	private BOOLEAN NOT NULL, 
	seat INTEGER NOT NULL, 
	result VARCHAR NOT NULL, 
	partner_id VARCHAR NOT NULL, 
	slams INTEGER NOT NULL, 
	suit_bid INTEGER NOT NULL, 
	suit_made INTEGER NOT NULL, 
	no_trumps_bid INTEGER NOT NULL, 
	no_trumps_made INTEGER NOT NULL, 
	misere_bid INTEGER NOT NULL, 
	misere_made INTEGER NOT NULL, 
	open_misere_bid INTEGER NOT NULL, 
	open_misere_made INTEGER NOT NULL, 
	rating INTEGER, 
	rating_change INTEGER, 
	PRIMARY KEY (game_id, user_id), 
	FOREIGN KEY(game_id) REFERENCES games (id), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES('zyxkyb969v','67b3a90503bdc28a',1800000041000,0,0,'won','c84b607d1899a120',0,0,0,0,0,0,0,0,0,1539,39);
INSERT INTO "results" VALUES('zyxkyb969v','ccd2f99e639a3f9e',1800000041000,0,3,'lost','775f02d5de51aa1a',0,0,0,0,0,0,0,0,0,1461,-39);
INSERT INTO "results" VALUES('zyxkyb969v','c84b607d1899a120',1800000041000,0,2,'won','67b3a90503bdc28a',0,0,0,0,0,0,0,0,0,1539,39);
INSERT INTO "results" VALUES('zyxkyb969v','775f02d5de51aa1a',1800000041000,0,1,'lost','ccd2f99e639a3f9e',0,0,0,0,0,0,0,0,0,1461,-39);
CREATE TABLE reviews (
	game_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	hand INTEGER NOT NULL, 
	due_at BIGINT, 
	review JSON, 
	PRIMARY KEY (game_id, version, hand), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "reviews" VALUES('zyxkyb969v',1,1,NULL,'{"hand": 1, "decisions": [{"hand": 1, "step": 1, "seat": 2, "move": {"label": "9\u2665", "bid": "9H"}, "grade": "blunder", "cost": 365, "noise": 114, "deals": 32, "reason": "9\u2665 makes in 7% of the deals that fit.", "better": {"label": "6\u2665", "bid": "6H"}}], "open_cards": null}');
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
INSERT INTO "tokens" VALUES('ddc8d7949f89abaad430b81b76067457e9ddd066ffc0c074a2dd39b85bc6af7d','67b3a90503bdc28a',1800000041000);
INSERT INTO "tokens" VALUES('5f64e3edaab9466584acc61b8018686ef898d9c2e1ac09d52faa206dbed5b74f','775f02d5de51aa1a',1800000041000);
INSERT INTO "tokens" VALUES('3e3ee6a44956f118622ec2dccc772f731c0edee398a4ffbcf879af8beee0bda1','c84b607d1899a120',1800000041000);
INSERT INTO "tokens" VALUES('599036a17f222f3ac56c2f77c97de7594d27350d46343540e222f33a221f534c','ccd2f99e639a3f9e',1800000041000);
INSERT INTO "tokens" VALUES('b77af1e051137c0af1ffc9098b5b40323d48bc47a201b7e848f8f91d70922991','bca9e27bbe20e4b7',1800000041000);
CREATE TABLE users (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	likeness VARCHAR NOT NULL, 
	bot BOOLEAN NOT NULL, 
	banned BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('315f91d02de93e9b','North','north',0,0,1800000000000);
INSERT INTO "users" VALUES('6511b80e1a939120','East','east',0,0,1800000000000);
INSERT INTO "users" VALUES('ca356802a0cb229e','South','south',0,0,1800000000000);
INSERT INTO "users" VALUES('0fa8196433acd8fc','West','west',0,0,1800000000000);
INSERT INTO "users" VALUES('5819275b97e99b35','West again','westagaln',0,0,1800000035000);
INSERT INTO "users" VALUES('beb557226371ef9e','North','north',0,0,1800000035000);
INSERT INTO "users" VALUES('c53163c6cc63174d','North','north',0,0,1800000036000);
INSERT INTO "users" VALUES('a98a26b649f24db5','East','east',0,0,1800000036000);
INSERT INTO "users" VALUES('fbb0a57ae92dc9d5','Newcomer','newcomer',0,0,1800000036000);
INSERT INTO "users" VALUES('67b3a90503bdc28a','Ada','ada',0,0,1800000041000);
INSERT INTO "users" VALUES('775f02d5de51aa1a','Ben','ben',0,0,1800000041000);
INSERT INTO "users" VALUES('c84b607d1899a120','Cleo','cleo',0,0,1800000041000);
INSERT INTO "users" VALUES('ccd2f99e639a3f9e','Dev','dev',0,0,1800000041000);
INSERT INTO "users" VALUES('bca9e27bbe20e4b7','Gus','gus',0,0,1800000041000);
CREATE INDEX ix_users_likeness ON users (likeness);
CREATE UNIQUE INDEX ix_accounts_likeness ON accounts (likeness);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_ratings_mu ON ratings (mu);
CREATE INDEX ix_results_history ON results (user_id, finished_at, game_id);
CREATE INDEX ix_reviews_due_at ON reviews (due_at);
COMMIT;
