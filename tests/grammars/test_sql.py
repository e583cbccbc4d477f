import pytest
from support.language_cases import definitions, same_code
from support.use_cases import check_uses

from myc.anchors.core.document import Document

POSTGRES = """\
CREATE UNLOGGED TABLE IF NOT EXISTS shop."Order Lines" (
  id int, note text DEFAULT 'a;b');
create or replace function total(a int[]) returns int as $body$
begin
  if a[1] > 0 then return 1; end if; -- create table not_this (a int);
end; $body$ language plpgsql;
CREATE FUNCTION py() RETURNS int AS $$ return "it's" $$ LANGUAGE plpython3u;
DO $$ BEGIN
  CREATE TYPE mood AS ENUM ('sad');
END $$;
COPY a FROM stdin;
it's CREATE TABLE b (c int);
\\.
CREATE INDEX ON a (b);
GRANT CREATE TABLE TO someone;
CREATE TRIGGER total BEFORE UPDATE ON shop.orders EXECUTE FUNCTION total();
"""
MYSQL = """\
# it's a comment
CREATE TABLE `a` (b text DEFAULT 'it\\'s') ENGINE=InnoDB;
DELIMITER $$
CREATE DEFINER=`root`@`localhost` PROCEDURE fill()
BEGIN
  again: LOOP CREATE TEMPORARY TABLE scratch (c int); END LOOP again;
END$$
DELIMITER ;
/*!50001 CREATE ALGORITHM=UNDEFINED */ /*!50001 VIEW `v` AS select 1 */;
"""
SQLITE = """\
CREATE TRIGGER stamp AFTER INSERT ON a BEGIN
  UPDATE a SET b = CASE WHEN 1 THEN 2 END;
END;
CREATE VIRTUAL TABLE words USING fts5(body);
"""
T_SQL = """\
CREATE TABLE [dbo].[Orders] (Id int, Path varchar(9) DEFAULT 'C:\\')
INSERT Orders VALUES (1, '')
GO
CREATE OR ALTER PROC dbo.Clear @Id int AS
CREATE TABLE #gone (Id int);
IF @Id > 0 BEGIN TRAN;
DELETE Orders;
GO
ALTER VIEW Recent AS SELECT * FROM Orders"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            POSTGRES,
            "table shop.Order Lines 1-2, function total 3-6, function py 7-7, type mood 9-9,"
            " function orders.total 16-16",
        ),
        (MYSQL, "table a 2-2, function fill 4-7, view v 9-9"),
        (SQLITE, "function a.stamp 1-3, table words 4-4"),
        (T_SQL, "table dbo.Orders 1-1, function dbo.Clear 4-8, view Recent 9-9"),
    ],
    ids=["postgres", "mysql", "sqlite", "t-sql"],
)
def test_each_dialect_has_its_definitions_with_their_lines(text, expected):
    document = Document("a.sql", text)
    assert document.broken == []
    assert ", ".join(f"{u.kind} {u.qualified_name} {u.start}-{u.end}" for u in document.units) == expected


def test_an_open_quote_is_reported_and_costs_no_other_statement():
    text = "CREATE TABLE a (b int);\nSELECT 'open;\n;\nCREATE TABLE c (d int);\n"
    assert Document("a.sql", text).broken == [(2, 2)]
    assert definitions("a.sql", text) == [("a", "table"), ("c", "table")]


def test_uses_ignore_case_and_quotes_but_not_schemas(repo):
    check_uses(
        repo,
        """
        #- db/schema.sql
        CREATE TYPE Mood AS ENUM ('sad');
        CREATE TABLE Users (id int, feeling mood, orders int); -- => type Mood
        CREATE TABLE audit.users (id int REFERENCES public.users (id)); -- => read Users
        CREATE TABLE orders (id int) INHERITS (users); -- => extends Users
        CREATE INDEX by_id ON "users" (id); -- => read Users
        CREATE FUNCTION recent(m mood) RETURNS SETOF users AS $$ -- => type Mood, type Users
        DECLARE one USERS%ROWTYPE; -- => type Users
        BEGIN
          SELECT 'sad'::mood, extract(day FROM users) INTO users -- => type Mood
          FROM a, (users JOIN b ON users.id = 1); -- => read Users
          IF true THEN EXECUTE 'a' USING users; END IF;
        END $$ LANGUAGE plpgsql;
        #- db/queries.sql
        INSERT INTO [USERS] (id) SELECT id FROM audit.`Users`; -- => write Users, read audit.users
        UPDATE users SET id = 1; DELETE FROM auth.users; -- => write Users
        WITH users AS (SELECT * FROM users) SELECT users, mood FROM users; -- => read Users
        DROP INDEX by_id; SELECT 'FROM users'; -- => write by_id
        """,
    )


def test_a_target_is_found_in_any_case_and_encoding(repo):
    repo.write("a.sql", "\r\nCREATE PROC dbo.Größe AS\r\nRETURN\r\nGO\r\nEXEC größe\r\n".encode("utf-16"))
    assert [(call["line"], call["callee"]) for call in repo.json("callers", "DBO.GRößE")["calls"]] == [(5, "dbo.Größe")]


def test_the_nearest_definitions_count_and_rivals_are_only_possible(repo):
    check_uses(
        repo,
        """
        #- mysql/schema.sql
        CREATE PROCEDURE Tidy() BEGIN END;
        CALL tidy(); -- => call mysql/schema.sql::Tidy
        #- server/1.sql
        CREATE PROCEDURE dbo.Tidy AS RETURN
        #- server/2.sql
        ALTER PROCEDURE dbo.Tidy AS RETURN
        #- server/run.sql
        EXEC @result = TIDY -- => call? server/1.sql::dbo.Tidy, call? server/2.sql::dbo.Tidy
        """,
    )


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("select a from b", "SELECT A /* why */\n  FROM B -- how\n", True),
        ("insert into a values (1,'b')", "INSERT INTO a VALUES\n( 1, 'b' )", True),
        ("select 'a b'", "select 'A  b'", False),
        ('select "A"', 'select "a"', False),
        ("select 1 /*!50000 + 1 */", "select 1 /*!50000 + 2 */", False),
        ("do $$ begin a; end $$", "DO $$\nBEGIN A;\nEND $$", True),
        ("do $$ a $$ language plpython3u", "do $$ A $$ language plpython3u", False),
    ],
)
def test_what_counts_as_a_change(old, new, is_same):
    assert same_code("a.sql", "…;", old, new) == is_same
