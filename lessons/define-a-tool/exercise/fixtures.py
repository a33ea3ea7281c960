def described(name):
    return bool(schema["parameters"]["properties"].get(name, {}).get("description", "").strip())
