"""One function in several versions, and another that is unlike it."""

TOTAL = """def total(items, rate):
    net = sum(item.price * item.quantity for item in items)
    if net < MINIMUM_ORDER:
        raise OrderTooSmall(net)
    return round(net * (1 + rate), 2)"""
SUBTOTAL = TOTAL.replace("def total", "def subtotal")
EDITED = SUBTOTAL.replace("net < ", "net <= ").replace(", 2)", ", DIGITS)")
OTHER = "def describe(order):\n    return ', '.join(line.title for line in order.lines)"
