from tools.errors import NotFound

orders = {
    "A": {"customer": "mina", "status": "in transit"},
    "B": {"customer": "joon", "status": "delivered"},
}


def outcome(user, args, orders=orders):
    try:
        return "shown", order_status(args, user, orders)
    except NotFound as problem:
        return "not found", str(problem)
