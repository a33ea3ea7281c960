def clear_old(history: list, keep: int) -> list:
    sent = []
    for message in history:
        # TODO: clear all but the last `keep` results
        sent.append(message)
    return sent
