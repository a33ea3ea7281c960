from langchain_core.messages import AIMessage


class ScriptedModel:
    """Replies A1, A2 and so on, and keeps the texts of the last request."""

    def __init__(self):
        self.replies = 0
        self.last_request = []

    def invoke(self, messages):
        self.last_request = [message.content for message in messages]
        self.replies += 1
        return AIMessage(f"A{self.replies}")


model = ScriptedModel()
threads = {}
