from collections import Counter


def ending(messages, max_replies):
    left = max_replies - Counter(m.type for m in messages)["ai"]
    match (bool(messages[-1].tool_calls), left > 0):
        case (False, _):
            return "answered"
        case (True, False):
            return "limit"
