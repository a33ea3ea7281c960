from tools.errors import NotFound


def order_status(args: dict, user: str, orders: dict):
    order = orders.get(args["order_id"])
    if order is None or order["customer"] != user:
        raise NotFound("You have no such order.")
    return order["status"]
