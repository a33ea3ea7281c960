from tools.errors import NotFound


def order_status(args, user, orders):
    mine = {key: order for key, order in orders.items() if order["customer"] == user}
    try:
        return mine[args["order_id"]]["status"]
    except KeyError as missing:
        raise NotFound(f"No order {missing}.") from None
