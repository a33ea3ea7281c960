shown = []


def show(text):
    shown.append(text)
