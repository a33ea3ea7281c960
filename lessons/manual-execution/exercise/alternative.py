def run_calls(reply, tools):
    def find(name):
        return next(tool for tool in tools.values() if tool.name == name)

    return [find(call["name"]).invoke(call) for call in reversed(reply.tool_calls)]
