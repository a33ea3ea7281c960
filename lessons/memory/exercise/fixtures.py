from langchain_core.messages import AIMessage, convert_to_messages


class ScriptedModel:
    """Replies A1, A2 and so on, and keeps the texts of the last request."""

    def __init__(self):
        self.replies = 0
        self.last_request = []

    def bind_tools(self, tools, **options):
        return self

    def invoke(self, input, config=None, **options):
        messages = convert_to_messages([input] if isinstance(input, str) else input)
        self.last_request = [message.content for message in messages]
        self.replies += 1
        return AIMessage(f"A{self.replies}")


model = ScriptedModel()
threads = {}
