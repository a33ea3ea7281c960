BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE answers (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	question TEXT NOT NULL, 
	choice TEXT NOT NULL, 
	PRIMARY KEY (learner_id, lesson, question), 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES(1,'your-own-agent','first-slip','raises');
INSERT INTO "answers" VALUES(1,'your-own-agent','all-green','safe');
INSERT INTO "answers" VALUES(1,'your-own-agent','which-tool','write');
INSERT INTO "answers" VALUES(2,'your-own-agent','first-slip','raises');
INSERT INTO "answers" VALUES(2,'your-own-agent','all-green','safe');
CREATE TABLE browsers (
	token_hash TEXT NOT NULL, 
	own_learner_id INTEGER, 
	adopted_learner_id INTEGER, 
	instructor_of INTEGER, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(own_learner_id) REFERENCES learners (id) ON DELETE SET NULL, 
	FOREIGN KEY(adopted_learner_id) REFERENCES learners (id) ON DELETE SET NULL, 
	FOREIGN KEY(instructor_of) REFERENCES classes (id) ON DELETE SET NULL
);
INSERT INTO "browsers" VALUES('1057a9604e04b274da5a4de0c8f4b4868d9b230989f8c8c6a28221143cc5a755',NULL,NULL,1);
INSERT INTO "browsers" VALUES('49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1',1,NULL,NULL);
INSERT INTO "browsers" VALUES('81b637d8fcd2c6da6359e6963113a1170de795e4b725b84d1e0b4cfd9ec58ce9',2,NULL,NULL);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	code TEXT NOT NULL, 
	link_code TEXT NOT NULL, 
	passcode_salt BLOB NOT NULL, 
	passcode_hash BLOB NOT NULL, 
	invitation JSON, 
	invitations_sent INTEGER DEFAULT '0' NOT NULL, 
	learner_budget BIGINT DEFAULT '0' NOT NULL, 
	class_budget BIGINT DEFAULT '0' NOT NULL, 
	tokens_spent BIGINT DEFAULT '0' NOT NULL
);
INSERT INTO "classes" VALUES(1,'VVR-NEN','6KBE8ES4JWJQU4PP',X'ACC2B846EA143FA3E0D8273F6E9C7F18',X'961FA4756335EBF1E4CE73E5A7A95212082894F4A12ECA1EDC91D0B5C9B487E5D2163B1D344C311780181F25D68C0E44A6B82DA0AC5D440E31A4B174A37B4BEB',NULL,0,0,0,0);
CREATE TABLE held_answers (
	class_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	question TEXT NOT NULL, stage TEXT DEFAULT 'voting' NOT NULL, 
	PRIMARY KEY (class_id, lesson, question), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE learners (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	last_lesson TEXT, 
	last_seen DOUBLE NOT NULL, 
	transfer_hash TEXT, 
	class_id INTEGER, 
	nickname TEXT, 
	nickname_key TEXT, 
	tokens_spent BIGINT DEFAULT '0' NOT NULL, 
	UNIQUE (transfer_hash), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	UNIQUE (nickname_key)
);
INSERT INTO "learners" VALUES(1,NULL,1.79889620636096119873e+09,NULL,1,'Ann','ann',0);
INSERT INTO "learners" VALUES(2,NULL,1.79889620637295031546e+09,NULL,1,'Bob','bob',0);
CREATE TABLE lesson_work (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	code TEXT, 
	failures INTEGER DEFAULT '0' NOT NULL, 
	passed BOOLEAN DEFAULT 0 NOT NULL, 
	completed BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (learner_id, lesson), 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE milestones (
	learner_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (learner_id, name), 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE reservations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	learner_id INTEGER, 
	tokens BIGINT NOT NULL, 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE SET NULL
);
CREATE TABLE tickets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	holder TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	UNIQUE (holder)
);
CREATE TABLE wrong_guesses (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	token_hash TEXT NOT NULL, 
	address_hash TEXT NOT NULL, 
	made_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX ix_learners_class_id ON learners (class_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('learners',2);
COMMIT;
