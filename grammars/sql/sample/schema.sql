CREATE TABLE Orders (id integer PRIMARY KEY, cents integer); -- is table Orders
CREATE INDEX by_cents ON orders (cents); -- is index by_cents

CREATE FUNCTION shop.Tax(cents integer) RETURNS integer AS $$ -- is function shop.Tax
BEGIN
  RETURN cents * 19 / 100;
END;
$$ LANGUAGE plpgsql;
