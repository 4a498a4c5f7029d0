# Orders are split befor shipping: https://example.org/manual/orders
MAX_BASKET_SIZE = 20
MANUALS = "https://example.org/manuals"
