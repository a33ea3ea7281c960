def begins(index, name):
    return {"index": index, "name": name, "arguments": ""}


def piece(index, arguments):
    return {"index": index, "arguments": arguments}


def ends(reason):
    return {"finish_reason": reason}


words = [{"text": "Let me "}, {"text": "check."}]
one_call = [begins(0, "date"), piece(0, '{"days": 3'), piece(0, "00}")]
two_calls = [
    begins(0, "order"),
    begins(1, "date"),
    piece(0, '{"id": "OR'),
    piece(1, '{"days": 3'),
    piece(1, "00}"),
    piece(0, 'D-1"}'),
]
shown = []


def calls_in(*chunks):
    return read_stream(list(chunks), shown.append)
