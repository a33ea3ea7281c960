from tools.errors import NotFound


def order_status(args: dict, user: str, orders: dict):
    customer = args.get("customer", user)  # TODO
    order = orders.get(args["order_id"])
    if order is None:
        raise NotFound("There is no such order.")
    if order["customer"] != customer:
        raise NotFound("That is not your order.")
    return order["status"]
