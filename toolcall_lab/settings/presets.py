"""Well-known servers that speak Chat Completions."""

from dataclasses import dataclass

from toolcall_lab.text import Language, say


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    base_url: str
    key_variable: str = ""
    key_url: str = ""

    @property
    def needs_key(self) -> bool:
        return bool(self.key_variable)

    def label(self, language: Language) -> str:
        """The title, translated where it is not a product's name."""
        return self.title if self.base_url else say("settings.custom_title", language)

    def hint(self, language: Language) -> str:
        """How to set this server up, in one line of Markdown."""
        return say(f"settings.hint_{self.name}", language)


PRESETS: dict[str, Preset] = {
    preset.name: preset
    for preset in (
        Preset(
            "openai",
            "OpenAI",
            "https://api.openai.com/v1",
            key_variable="OPENAI_API_KEY",
            key_url="https://platform.openai.com/settings/organization/api-keys",
        ),
        Preset("ollama", "Ollama", "http://localhost:11434/v1"),
        Preset("lmstudio", "LM Studio", "http://localhost:1234/v1"),
        Preset("llamacpp", "llama.cpp", "http://localhost:8080/v1"),
        Preset("vllm", "vLLM", "http://localhost:8000/v1"),
        Preset(
            "gemini",
            "Gemini",
            "https://generativelanguage.googleapis.com/v1beta/openai",
            key_variable="GEMINI_API_KEY",
            key_url="https://aistudio.google.com/apikey",
        ),
        Preset(
            "openrouter",
            "OpenRouter",
            "https://openrouter.ai/api/v1",
            key_variable="OPENROUTER_API_KEY",
            key_url="https://openrouter.ai/keys",
        ),
        Preset("custom", "Custom URL", ""),
    )
}
