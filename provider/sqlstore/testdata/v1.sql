-- A database of version 1, which every release must go on reading. Do not edit.
-- SQLite takes any name for a type, so this serves both databases.
CREATE TABLE samefind_schema (version INTEGER PRIMARY KEY);
INSERT INTO samefind_schema VALUES (1);

CREATE TABLE samefind_leases (pull_request TEXT PRIMARY KEY, token BIGINT NOT NULL, expires_ms BIGINT NOT NULL);
INSERT INTO samefind_leases VALUES ('example.com/acme/shop#12', 7, 1700000000000);
INSERT INTO samefind_leases VALUES ('leased until 2286', 1, 9999999999999);

CREATE TABLE samefind_publications (
	pull_request TEXT NOT NULL, review_key TEXT NOT NULL, action TEXT NOT NULL,
	claims BIGINT NOT NULL, published BOOLEAN NOT NULL,
	PRIMARY KEY (pull_request, review_key, action)
);
INSERT INTO samefind_publications VALUES ('example.com/acme/shop#12', 'key', 'review', 1, TRUE);
INSERT INTO samefind_publications VALUES ('example.com/acme/shop#12', 'key', 'check', 1, FALSE);

CREATE TABLE samefind_values (pull_request TEXT NOT NULL, name TEXT NOT NULL, value BYTEA, PRIMARY KEY (pull_request, name));
INSERT INTO samefind_values VALUES ('example.com/acme/shop#12', 'history', '{"version":1}');
