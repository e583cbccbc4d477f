CREATE VIEW totals AS -- is view totals
SELECT id, cents + TAX(cents) FROM orders; -- calls shop.Tax

SELECT "shop"."tax"(5); -- calls shop.Tax
SELECT other.tax(5);
